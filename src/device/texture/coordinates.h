/* From a fetch's coordinates and level of detail to texel indices and weights, with the hardware's roundings. */
#pragma once
#include "device/texture/unit.h"
#include <float.h>
#include <math.h>

enum { ONE = 256, HALF = ONE / 2 }; /* weights and levels have eight fractional bits */

/* The mipmap level of each lane. */
struct level {
    union sw_row extent[3], start;
};

/* The two texels around a coordinate, or for point sampling only the first. An index of -1 means the border. */
struct span {
    union sw_row ends[2], weight; /* of the second */
};

/* NaN and subnormal numbers count as zero. It works on bits, because GCC makes branches of float comparisons. */
STAGE float bounded(float value, float limit)
{
    uint32_t bits = bits_of_float(value), size = bits & ~SIGN_BIT, most = bits_of_float(limit);
    uint32_t counts = -(uint32_t)(size - bits_of_float(FLT_MIN) <= bits_of_float(INFINITY) - bits_of_float(FLT_MIN));
    return float_of_bits(((size < most ? size : most) | (bits & SIGN_BIT)) & counts);
}

STAGE int32_t round_down(float value)
{
    int32_t whole = (int32_t)value;
    return whole - ((float)whole > value);
}

STAGE int32_t clamp(int32_t value, int32_t lowest, int32_t highest)
{
    value = value > lowest ? value : lowest;
    return value < highest ? value : highest;
}

STAGE void first_level(const struct sw_texture *texture, struct level *level)
{
    for (unsigned axis = 0; axis < 3; axis++) fill_row(&level->extent[axis], texture->extent[axis]);
    fill_row(&level->start, texture->level_starts[0]);
}

STAGE void other_level(const struct sw_texture *texture, const union sw_row *numbers, struct level *level)
{
    for (unsigned axis = 0; axis < 3; axis++)
        EACH_LANE (lane) level->extent[axis].words[lane] = sw_level_extent(texture->extent[axis], numbers->words[lane]);
    EACH_LANE (lane) level->start.words[lane] = texture->level_starts[numbers->words[lane]];
}

/* To texels with nine fractional bits. A normalised coordinate is first cut to 21 bits, or more in large textures. */
STAGE void scale_normalised(const union sw_row *place, const union sw_row *extent, uint32_t full_extent,
                            CUaddress_mode mode, union sw_row *restrict position)
{
    unsigned bits = 21U + (full_extent > 8192) + (full_extent > 65536);
    float unit = (float)(1 << bits);
    if (mode == CU_TR_ADDRESS_MODE_WRAP || mode == CU_TR_ADDRESS_MODE_MIRROR) {
        uint32_t period = (mode == CU_TR_ADDRESS_MODE_MIRROR ? 2U : 1U) << bits;
        EACH_LANE (lane) {
            float value = bounded(place->floats[lane], 0x1p25F);
            int32_t whole = (int32_t)(value * 0.5F) * 2; /* even, so that a mirror keeps its side */
            position->words[lane] = (uint32_t)round_down((value - (float)whole) * unit) & (period - 1);
        }
    } else {
        EACH_LANE (lane) position->integers[lane] = round_down(bounded(place->floats[lane], 16) * unit);
    }
    EACH_LANE (lane)
        position->words[lane] =
            (uint32_t)((uint64_t)((int64_t)position->integers[lane] * extent->integers[lane]) >> (bits - 9));
}

/* An index is at most one period outside. */
STAGE void address(union sw_row *restrict index, const union sw_row *extent, CUaddress_mode mode)
{
    int32_t *at = index->integers;
    const int32_t *size = extent->integers;
    if (mode == CU_TR_ADDRESS_MODE_CLAMP) {
        EACH_LANE (lane) at[lane] = clamp(at[lane], 0, size[lane] - 1);
    } else if (mode == CU_TR_ADDRESS_MODE_BORDER) {
        EACH_LANE (lane) at[lane] = (uint32_t)at[lane] < (uint32_t)size[lane] ? at[lane] : -1;
    } else {
        EACH_LANE (lane) {
            int32_t period = size[lane] << (mode == CU_TR_ADDRESS_MODE_MIRROR);
            int32_t folded = at[lane] + (at[lane] < 0 ? period : 0) - (at[lane] >= period ? period : 0);
            at[lane] = folded < size[lane] ? folded : period - 1 - folded;
        }
    }
}

STAGE void shift_by_offsets(union sw_row *restrict index, const union sw_row *offsets, const union sw_row *extent,
                            CUaddress_mode mode)
{
    EACH_LANE (lane) index->integers[lane] += (int32_t)((offsets->words[lane] + 8) & 15) - 8;
    if (mode == CU_TR_ADDRESS_MODE_WRAP || mode == CU_TR_ADDRESS_MODE_MIRROR)
        EACH_LANE (lane) index->integers[lane] %= extent->integers[lane] << (mode == CU_TR_ADDRESS_MODE_MIRROR);
}

/* The first texel and the weight of the second, before any address mode. */
STAGE void split_position(const union sw_row *position, bool is_linear, struct span *restrict span)
{
    if (!is_linear) {
        EACH_LANE (lane) span->ends[0].integers[lane] = position->integers[lane] >> 9;
        return;
    }
    EACH_LANE (lane) {
        int32_t from_centre = ((position->integers[lane] + 1) >> 1) - HALF;
        span->ends[0].integers[lane] = from_centre >> 8;
        span->weight.integers[lane] = from_centre & (ONE - 1);
    }
}

/* Turns a direction into a face, and normalised coordinates on it. */
STAGE void project_on_cube(const float direction[3], int32_t *face, float *s, float *t)
{
    float x = direction[0], y = direction[1], z = direction[2];
    bool is_z = (fabsf(z) >= fabsf(x)) & (fabsf(z) >= fabsf(y)), is_y = !is_z & (fabsf(y) >= fabsf(x));
    float major = is_y ? y : x;
    major = is_z ? z : major;
    float sign = major < 0 ? -1.0F : 1.0F, scale = 1 / fabsf(major), across = is_y ? x : -sign * z;
    *face = 4 * is_z + 2 * is_y + (major < 0);
    *s = bounded((is_z ? sign * x : across) * scale, 1) * 0.5F + 0.5F;
    *t = bounded((is_y ? sign * z : -y) * scale, 1) * 0.5F + 0.5F;
}

/* The hardware's estimate of a vector's length. */
STAGE float rough_length(float x, float y, float z)
{
    x = fabsf(x), y = fabsf(y), z = fabsf(z);
    float high = x > y ? x : y, low = x > y ? y : x;
    float longest = high > z ? high : z, shortest = low < z ? low : z, middle = z < high ? z : high;
    middle = middle > low ? middle : low;
    return longest + middle * (11.0F / 32) + shortest * 0.25F;
}

/* log2 with eight fractional bits, from the middle of the interval that the mantissa's first eight bits give. */
STAGE int32_t rough_log2(float value)
{
    uint32_t bits = bits_of_float(value);
    uint32_t interval = bits >> 15 & 255;
    float ratio = ((float)interval + 0.5F) / ((float)interval + 512.5F), square = ratio * ratio;
    float fraction = ratio * (1 + square * (1.0F / 3 + square * (1.0F / 5 + square * (1.0F / 7 + square / 9))));
    return ((int32_t)(bits >> 23 & 255) - 127) * ONE +
           (interval ? (int32_t)(fraction * (2 * ONE / (float)M_LN2) + 0.5F) : 0);
}

/* How a cube's face coordinates change, from how the direction does. The major axis comes out as zero. */
STAGE void project_gradient(const union sw_row place[3], union sw_row *restrict gradient)
{
    EACH_LANE (lane) {
        float major = place[0].floats[lane], change = gradient[0].floats[lane];
        for (unsigned axis = 1; axis < 3; axis++) {
            bool is_larger = fabsf(place[axis].floats[lane]) >= fabsf(major);
            change = is_larger ? gradient[axis].floats[lane] : change;
            major = is_larger ? place[axis].floats[lane] : major;
        }
        for (unsigned axis = 0; axis < 3; axis++)
            gradient[axis].floats[lane] =
                (gradient[axis].floats[lane] - place[axis].floats[lane] * change / major) / (2 * major);
    }
}

/* From the longest of the footprint's two sides and two diagonals. */
STAGE void level_from_gradients(const struct sw_texture *texture, const struct sw_texture_form *form,
                                const struct sw_texture_request *request, union sw_row *restrict level)
{
    union sw_row steps[2][3];
    for (unsigned side = 0; side < 2; side++) {
        for (unsigned axis = form->axes; axis < 3; axis++) fill_row(&steps[side][axis], 0);
        for (unsigned axis = 0; axis < form->axes; axis++) {
            float scale = texture->is_normalised ? (float)texture->extent[form->is_cube ? 0 : axis] : 1;
            EACH_LANE (lane) steps[side][axis].floats[lane] = request->gradients[side][axis].floats[lane] * scale;
            EACH_LANE (lane) steps[side][axis].words[lane] &= ~0x3fffU; /* ten significant bits */
        }
        if (form->is_cube) project_gradient(request->place, steps[side]);
    }
    EACH_LANE (lane) {
        float a[3], b[3];
        for (unsigned axis = 0; axis < 3; axis++)
            a[axis] = steps[0][axis].floats[lane], b[axis] = steps[1][axis].floats[lane];
        float lengths[] = {rough_length(a[0], a[1], a[2]), rough_length(b[0], b[1], b[2]),
                           rough_length(a[0] + b[0], a[1] + b[1], a[2] + b[2]) * (11.0F / 16),
                           rough_length(a[0] - b[0], a[1] - b[1], a[2] - b[2]) * (11.0F / 16)};
        for (unsigned i = 1; i < 4; i++) lengths[0] = lengths[i] > lengths[0] ? lengths[i] : lengths[0];
        level->integers[lane] = rough_log2(lengths[0]);
    }
}

STAGE int32_t fixed_level(float level) { return (int32_t)(bounded(level, 64) * ONE); }

/* A fetch that gives no level ignores the bias, but not the clamps. */
STAGE void choose_level(const struct sw_texture *texture, const struct sw_texture_form *form,
                        const struct sw_texture_request *request, union sw_row *restrict level)
{
    int32_t bias = form->level_source == SW_LEVEL_BASE ? 0 : fixed_level(texture->level_bias);
    int32_t lowest = fixed_level(texture->lowest_level), highest = fixed_level(texture->highest_level);
    int32_t last = (int32_t)(texture->level_count - 1) * ONE;
    if (form->level_source == SW_LEVEL_FROM_GRADIENTS)
        level_from_gradients(texture, form, request, level);
    else if (form->level_source == SW_LEVEL_GIVEN)
        EACH_LANE (lane) level->integers[lane] = fixed_level(request->level.floats[lane]);
    else
        fill_row(level, 0);
    EACH_LANE (lane) level->integers[lane] = clamp(clamp(level->integers[lane] + bias, lowest, highest), 0, last);
}
