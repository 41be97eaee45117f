/* The texture unit, as the driver sees it. A texture or surface handle is an index into a pool of descriptors. */
#pragma once
#include <cuda.h>
#include <stdbool.h>

enum { SW_MAX_LEVELS = 18, SW_TEXTURE_HANDLES = 1 << 20, SW_CUBE_FACES = 6 };

/* What a channel's bits mean to a fetch. The first two give integers, and the rest floats. */
enum sw_encoding { SW_UNSIGNED, SW_SIGNED, SW_UNORM, SW_SNORM, SW_SRGB, SW_HALF, SW_FLOAT };

/* A level is layers of slices of rows. Each level halves the extents, but keeps the layers. Texels are numbered in 32
 * bits. A descriptor of zeros has no texels, and every fetch from it gives zero. */
struct sw_texture {
    uint64_t start;
    uint32_t extent[3];   /* 1 for an axis that it lacks */
    uint32_t layers;      /* the faces of a cubemap count */
    uint32_t row_padding; /* texels; only without mipmaps */
    uint32_t level_count, level_starts[SW_MAX_LEVELS];
    uint32_t channels, channel_bytes;
    enum sw_encoding encoding;
    uint32_t axes;
    CUaddress_mode address_modes[3];
    uint32_t border[4]; /* as channels of a texel, widened to 32 bits */
    float level_bias, lowest_level, highest_level;
    bool is_buffer; /* linear memory */
    bool is_normalised, filters_texels, filters_levels, is_seamless;
    bool is_layered, is_anisotropic;
};

static inline uint32_t sw_level_extent(uint32_t extent, uint32_t level)
{
    return extent >> level ? extent >> level : 1;
}

/* The last of several sRGB channels is alpha, which is linear. */
static inline enum sw_encoding sw_channel_encoding(const struct sw_texture *texture, unsigned channel)
{
    return texture->encoding == SW_SRGB && channel > 0 && channel + 1 >= texture->channels ? SW_UNORM
                                                                                           : texture->encoding;
}

/* texture/colours.c. The texture's format must be set already. */
void sw_texture_set_border(struct sw_texture *texture, const float colour[4]);

/* texture/pool.c. Handle 0 has no texels. No kernel may be using a handle that is written or released. */
CUresult sw_texture_acquire(uint32_t *handle);
void sw_texture_release(uint32_t handle);
struct sw_texture *sw_texture_at(uint32_t handle);
