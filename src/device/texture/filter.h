/* Linear filtering, bit for bit as the hardware does it. A fetch is a sum of up to four quads: 2x2 texels of one slice
 * of one level. The weights of all its texels are integers that add up to ONE. */
#pragma once
#include "device/texture/coordinates.h"
#include "device/texture/texels.h"

enum { CORNERS = 4, FLOAT_EXPONENT_MAX = 255, SMALLEST_HALF_EXPONENT = 127 - 14, SMALLEST_SRGB_EXPONENT = 127 - 7 };

/* Bit 0 of a corner's number picks the end along x, and bit 1 along y. */
struct quad {
    union sw_row numbers[CORNERS], weights[CORNERS];
    struct texels texels[CORNERS];
};

/* One channel's sum so far. Normalised integers need only the first row. */
struct sum {
    union sw_row integers;
    union {
        double values[SW_WARP_SIZE];
        uint64_t bits[SW_WARP_SIZE];
    };
};

STAGE int32_t share_of(int32_t total, int32_t weight) { return (total * weight + HALF) >> 8; }

STAGE void weigh_corners(const union sw_row *total, const union sw_row *along_x, const union sw_row *along_y,
                         union sw_row *restrict weights)
{
    EACH_LANE (lane) {
        int32_t right = share_of(total->integers[lane], along_x->integers[lane]), left = total->integers[lane] - right;
        weights[0].integers[lane] = share_of(left, ONE - along_y->integers[lane]);
        weights[2].integers[lane] = left - weights[0].integers[lane];
        weights[3].integers[lane] = share_of(right, along_y->integers[lane]);
        weights[1].integers[lane] = right - weights[3].integers[lane];
    }
}

/* The sum starts as -0, which only a fetch of nothing but -0 keeps. */
STAGE void begin_sum(enum sw_encoding encoding, struct sum *sum)
{
    fill_row(&sum->integers, 0);
    if (encoding >= SW_SRGB)
        EACH_LANE (lane) sum->values[lane] = -0.0;
}

STAGE uint32_t exponent_of(uint32_t bits) { return bits >> 23 & FLOAT_EXPONENT_MAX; }

/* Decodes a corner, with zero for a texel of no weight, and raises `largest` to its exponent. Each eight sRGB codes
 * share an exponent. */
STAGE void prepare_corner(enum sw_encoding encoding, union sw_row *restrict texels, const union sw_row *weights,
                          union sw_row *restrict largest)
{
    union sw_row leaders;
    if (encoding == SW_SRGB) {
        EACH_LANE (lane) leaders.words[lane] = texels->words[lane] | 7;
        decode_srgb(&leaders);
    }
    decode(encoding, 0, texels);
    const union sw_row *source = encoding == SW_SRGB ? &leaders : texels;
    EACH_LANE (lane) {
        uint32_t used = -(uint32_t)(weights->words[lane] != 0), exponent = exponent_of(source->words[lane] & used);
        largest->words[lane] = exponent > largest->words[lane] ? exponent : largest->words[lane];
        texels->words[lane] = (texels->words[lane] & used) | (~used & SIGN_BIT);
    }
}

/* Infinities, NaNs and the sign of zero follow the ordinary rules. */
STAGE void add_special_values(const struct quad *quad, unsigned channel, const union sw_row *largest,
                              struct sum *restrict sum)
{
    EACH_LANE (lane) {
        double plain = -0.0;
        for (unsigned corner = 0; corner < CORNERS; corner++)
            plain += quad->texels[corner].channels[channel].floats[lane];
        if (largest->words[lane] == FLOAT_EXPONENT_MAX) sum->values[lane] += plain;
    }
}

/* A quad's texels are cut to a fixed number of bits below its largest exponent, and then summed exactly. */
STAGE void add_floats(enum sw_encoding encoding, struct quad *quad, unsigned channel, struct sum *restrict sum)
{
    static const uint32_t kept_bits[] = {[SW_SRGB] = 8, [SW_HALF] = 15, [SW_FLOAT] = 28};
    static const uint32_t smallest[] = {
        [SW_SRGB] = SMALLEST_SRGB_EXPONENT, [SW_HALF] = SMALLEST_HALF_EXPONENT, [SW_FLOAT] = 1};
    uint32_t kept = kept_bits[encoding], any_special = 0;
    union sw_row largest;
    struct sum total;
    fill_row(&largest, smallest[encoding]);
    begin_sum(encoding, &total);
    for (unsigned corner = 0; corner < CORNERS; corner++)
        prepare_corner(encoding, &quad->texels[corner].channels[channel], &quad->weights[corner], &largest);
    for (unsigned corner = 0; corner < CORNERS; corner++) {
        EACH_LANE (lane) {
            uint32_t bits = quad->texels[corner].channels[channel].words[lane];
            uint32_t shift = largest.words[lane] - exponent_of(bits) + 28 - kept;
            uint32_t mantissa = ((bits & 0x7fffff) | 0x800000) << 4 & -(uint32_t)(exponent_of(bits) != 0);
            float weight =
                float_of_bits(bits_of_float((float)quad->weights[corner].integers[lane]) | (bits & SIGN_BIT));
            total.values[lane] += (double)(int32_t)(mantissa >> (shift < 31 ? shift : 31)) * weight;
        }
    }
    struct sum scale;
    EACH_LANE (lane) scale.bits[lane] = (uint64_t)(largest.words[lane] + 1023 - 127 - (kept - 1) - 8) << 52;
    EACH_LANE (lane) sum->values[lane] += total.values[lane] * scale.values[lane];
    EACH_LANE (lane) any_special |= largest.words[lane] == FLOAT_EXPONENT_MAX;
    if (any_special) add_special_values(quad, channel, &largest, sum);
}

STAGE void add_quad(enum sw_encoding encoding, struct quad *quad, unsigned channel, struct sum *restrict sum)
{
    if (encoding >= SW_SRGB) {
        add_floats(encoding, quad, channel, sum);
        return;
    }
    for (unsigned corner = 0; corner < CORNERS; corner++)
        EACH_LANE (lane)
            sum->integers.integers[lane] +=
                quad->texels[corner].channels[channel].integers[lane] * quad->weights[corner].integers[lane];
}

/* The result has the texels' own precision, with ties away from zero; sRGB has a half's. */
STAGE void round_floats(enum sw_encoding encoding, struct sum *sum, union sw_row *restrict result)
{
    unsigned dropped_bits = encoding == SW_FLOAT ? 53 - 24 : 53 - 11;
    uint64_t half_unit = UINT64_C(1) << (dropped_bits - 1);
    uint32_t not_a_number = encoding == SW_FLOAT ? 0x7fffffff : 0x7fffe000;
    union sw_row exact;
    EACH_LANE (lane) exact.floats[lane] = (float)sum->values[lane];
    EACH_LANE (lane) sum->bits[lane] = (sum->bits[lane] + half_unit) & -(2 * half_unit);
    EACH_LANE (lane) result->floats[lane] = (float)sum->values[lane];
    uint32_t smallest_normal = bits_of_float(encoding == SW_FLOAT ? FLT_MIN : 0x1p-14F);
    float half_steps = encoding == SW_FLOAT ? 0 : 0x1p25F; /* floats have no subnormal results, but halves do */
    EACH_LANE (lane) {
        uint32_t size = exact.words[lane] & ~SIGN_BIT, is_small = -(uint32_t)(size < smallest_normal);
        float subnormal = (float)(((int32_t)(float_of_bits(size & is_small) * half_steps) + 1) >> 1) * 0x1p-24F;
        uint32_t bits = bits_of_float(subnormal) | (exact.words[lane] & SIGN_BIT) | (result->words[lane] & ~is_small);
        result->words[lane] = size > bits_of_float(INFINITY) ? not_a_number : bits;
    }
}

/* Normalised integers come out with 16 bits. */
STAGE void finish_sum(enum sw_encoding encoding, unsigned bits, struct sum *sum, union sw_row *restrict result)
{
    const int32_t *total = sum->integers.integers;
    if (encoding >= SW_SRGB) {
        round_floats(encoding, sum, result);
        return;
    }
    if (encoding == SW_SNORM && bits == 8)
        EACH_LANE (lane) result->integers[lane] = total[lane] + ((257 * (total[lane] >> 4) + 1024) >> 11);
    else
        EACH_LANE (lane) result->integers[lane] = (total[lane] * (bits == 8 ? 257 : 1) + HALF) >> 8;
    decode(encoding, 16, result);
}
