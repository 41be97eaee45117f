/* Loading texels, and what their bits mean. */
#pragma once
#include "device/texture/unit.h"
#include <string.h>

#define NO_TEXEL UINT32_MAX /* the number of a texel in the border */

/* A row for each channel, widened to 32 bits but not converted. */
struct texels {
    union sw_row channels[4];
};

enum { RUN = SW_WARP_SIZE / 2 }; /* a row of a 16x16 block */

STAGE void load_texel(const void *texel, size_t texel_bytes, union sw_row *restrict words, size_t lane)
{
    if (texel_bytes == 1) words[0].words[lane] = *(const uint8_t *)texel;
    if (texel_bytes == 2) words[0].words[lane] = *(const uint16_t *)texel;
    for (size_t i = 0; i < texel_bytes / 4; i++) words[i].words[lane] = ((const uint32_t *)texel)[i];
}

/* Lanes often read texels that follow each other, which takes a few vector loads. */
STAGE void load_words(const uint8_t *restrict start, const union sw_row *numbers, size_t texel_bytes,
                      union sw_row *restrict words)
{
    for (size_t first = 0; first < SW_WARP_SIZE; first += RUN) {
        const uint32_t *run = numbers->words + first;
        uint32_t differences = 0;
#pragma GCC unroll 1
        for (uint32_t i = 0; i < RUN; i++) differences |= (run[i] - i) ^ run[0];
        if (differences) {
            for (size_t i = 0; i < RUN; i++) load_texel(start + run[i] * texel_bytes, texel_bytes, words, first + i);
            continue;
        }
        const uint8_t *texels = start + run[0] * texel_bytes;
#pragma GCC unroll 1
        for (size_t i = 0; i < RUN; i++) load_texel(texels + i * texel_bytes, texel_bytes, words, first + i);
    }
}

STAGE void split_channels(const struct sw_texture *texture, struct texels *texels)
{
    unsigned bits = 8 * texture->channel_bytes;
    uint32_t mask = (1U << bits) - 1;
    uint32_t sign = texture->encoding == SW_SIGNED || texture->encoding == SW_SNORM ? 1U << (bits - 1) : 0;
    for (unsigned channel = texture->channels; channel-- > 0;) {
        const uint32_t *words = texels->channels[channel * bits / 32].words;
        EACH_LANE (lane)
            texels->channels[channel].words[lane] = ((words[lane] >> channel * bits % 32 & mask) ^ sign) - sign;
    }
}

/* Only the lanes in `lanes` touch their own texel, because a buffer may claim more memory than it has. */
STAGE void load_texels(const struct sw_texture *texture, const union sw_row *numbers, uint32_t lanes,
                       const uint32_t border[4], struct texels *restrict texels)
{
    union sw_row safe;
    uint32_t any_border = 0;
    EACH_LANE (lane) {
        uint32_t is_border = -(uint32_t)(numbers->words[lane] == NO_TEXEL);
        safe.words[lane] = numbers->words[lane] & ~is_border & -(lanes >> lane & 1);
        any_border |= is_border;
    }
    const uint8_t *start = (const uint8_t *)texture->start;
    switch (texture->channels * texture->channel_bytes) {
    case 1: load_words(start, &safe, 1, texels->channels); break;
    case 2: load_words(start, &safe, 2, texels->channels); break;
    case 4: load_words(start, &safe, 4, texels->channels); break;
    case 8: load_words(start, &safe, 8, texels->channels); break;
    default: load_words(start, &safe, 16, texels->channels); break;
    }
    if (texture->channel_bytes < 4) split_channels(texture, texels);
    for (unsigned channel = 0; any_border && channel < texture->channels; channel++) {
        uint32_t *words = texels->channels[channel].words, outside = border[channel];
        EACH_LANE (lane) words[lane] = numbers->words[lane] == NO_TEXEL ? outside : words[lane];
    }
}

STAGE void widen_halves(union sw_row *row)
{
    union sw_row subnormal;
    EACH_LANE (lane) subnormal.floats[lane] = (float)(row->integers[lane] & 0x3ff) * 0x1p-24F;
    EACH_LANE (lane) {
        uint32_t half = row->words[lane], exponent = half >> 10 & 31;
        uint32_t normal = ((half & 0x7fff) << 13) + ((exponent == 31 ? 224U : 112U) << 23);
        row->words[lane] = (half & 0x8000) << 16 | (exponent ? normal : subnormal.words[lane]);
    }
}

STAGE void decode_srgb(union sw_row *row)
{
    EACH_LANE (lane) row->floats[lane] = (float)texture_srgb_levels[row->words[lane]] / SRGB_WHITE;
}

STAGE void normalise(union sw_row *row, int32_t largest)
{
    EACH_LANE (lane)
        row->floats[lane] = (float)(row->integers[lane] < -largest ? -largest : row->integers[lane]) / (float)largest;
}

/* To what an unfiltered fetch gives. */
STAGE void decode(enum sw_encoding encoding, unsigned bits, union sw_row *row)
{
    if (encoding == SW_UNORM) normalise(row, (1 << bits) - 1);
    if (encoding == SW_SNORM) normalise(row, (1 << (bits - 1)) - 1);
    if (encoding == SW_SRGB) decode_srgb(row);
    if (encoding == SW_HALF) widen_halves(row);
}
