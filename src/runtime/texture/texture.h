/* What the runtime's files on arrays and textures share. */
#pragma once
#include "runtime/runtime.h"

struct sw_texel_format {
    CUarray_format format;
    unsigned channels;
};

/* format.c */
cudaError_t sw_runtime_texel_format(const struct cudaChannelFormatDesc *channels, struct sw_texel_format *format);
struct cudaChannelFormatDesc sw_runtime_channel_format(struct sw_texel_format format);
cudaError_t sw_runtime_texel_bytes(cudaArray_const_t array, size_t *bytes);

/* texture.c: checks that the texels of `resource` can be read in that way, and gives it in the driver's terms. */
cudaError_t sw_runtime_sampling(const struct cudaTextureDesc *wanted, const CUDA_RESOURCE_DESC *resource,
                                CUDA_TEXTURE_DESC *sampling);
cudaError_t sw_runtime_resource(const struct cudaResourceDesc *wanted, CUDA_RESOURCE_DESC *resource);

/* reference.c: a program may change a bound texture<> variable at any time, and the next launch sees the change. */
cudaError_t sw_runtime_refresh_references(void);
