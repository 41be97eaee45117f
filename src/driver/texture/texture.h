/* Arrays, and the descriptors that let kernels read them. */
#pragma once
#include "device/texture.h"
#include "driver/module.h"

enum { TEXTURE_ALIGNMENT = 512, PITCH_ALIGNMENT = 32, MOST_LINEAR_TEXELS = 1 << 28 };

/* format.c */
struct texel_format {
    enum sw_encoding encoding;
    uint32_t channels, channel_bytes;
};

CUresult texel_format_find(CUarray_format format, unsigned channels, struct texel_format *found);
CUresult texel_format_of_view(CUresourceViewFormat format, struct texel_format *found);

static inline uint32_t texel_bytes(struct texel_format format) { return format.channels * format.channel_bytes; }

/* array.c. Texels lie in rows and slices with no padding. */
struct CUarray_st {
    CUcontext context;
    CUDA_ARRAY3D_DESCRIPTOR shape;
    struct texel_format format;
    uint64_t start;
    CUmipmappedArray whole; /* that it is a part of, and dies with; or NULL */
    CUarray next_part;
};

/* The levels follow each other in one allocation. */
struct CUmipmappedArray_st {
    CUcontext context;
    unsigned level_count;
    CUarray levels[SW_MAX_LEVELS];
    CUarray parts;  /* the levels, and the layers that were asked for */
    bool is_shared; /* it belongs to a graphics resource */
};

CUresult array_check(CUarray array);
uint64_t array_bytes(CUarray array);
CUresult array_locate(CUarray array, size_t x_bytes, size_t y, size_t z, const CUDA_MEMCPY3D *copy, struct sw_box *box);
CUresult mipmap_check(CUmipmappedArray mipmap);
CUresult mipmap_layer(CUmipmappedArray mipmap, unsigned layer, unsigned level, CUarray *array); /* as a 2D array */
void mipmap_destroy(void *mipmap);

static inline bool shape_has_layers(const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    return shape->Flags & (CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_CUBEMAP);
}

/* descriptor.c. `view` may be NULL. */
CUresult descriptor_make(const CUDA_RESOURCE_DESC *resource, const CUDA_TEXTURE_DESC *sampling,
                         const CUDA_RESOURCE_VIEW_DESC *view, struct sw_texture *texture);

/* reference.c: a module's .texref and .surfref variables. */
void references_destroy(CUmodule module);
