/* Arrays and mipmapped arrays. */
#include "runtime/texture/texture.h"

static cudaError_t describe(const struct cudaChannelFormatDesc *channels, struct cudaExtent extent, unsigned flags,
                            CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    struct sw_texel_format format;
    SW_TRY(sw_runtime_texel_format(channels, &format));
    *shape =
        (CUDA_ARRAY3D_DESCRIPTOR){extent.width, extent.height, extent.depth, format.format, format.channels, flags};
    return cudaSuccess;
}

static cudaError_t create_array(cudaArray_t *array, const struct cudaChannelFormatDesc *channels,
                                struct cudaExtent extent, unsigned flags)
{
    SW_REQUIRE(array, cudaErrorInvalidValue);
    *array = NULL;
    CUDA_ARRAY3D_DESCRIPTOR shape;
    SW_TRY(describe(channels, extent, flags, &shape));
    return SW_DRIVER(cuArray3DCreate_v2((CUarray *)array, &shape));
}

static cudaError_t create_mipmap(cudaMipmappedArray_t *mipmap, const struct cudaChannelFormatDesc *channels,
                                 struct cudaExtent extent, unsigned levels, unsigned flags)
{
    SW_REQUIRE(mipmap, cudaErrorInvalidValue);
    *mipmap = NULL;
    CUDA_ARRAY3D_DESCRIPTOR shape;
    SW_TRY(describe(channels, extent, flags, &shape));
    return SW_DRIVER(cuMipmappedArrayCreate((CUmipmappedArray *)mipmap, &shape, levels));
}

static cudaError_t query(cudaArray_const_t array, struct cudaChannelFormatDesc *channels, struct cudaExtent *extent,
                         unsigned *flags)
{
    CUDA_ARRAY3D_DESCRIPTOR shape;
    SW_TRY(SW_DRIVER(cuArray3DGetDescriptor_v2(&shape, (CUarray)array)));
    if (channels) *channels = sw_runtime_channel_format((struct sw_texel_format){shape.Format, shape.NumChannels});
    if (extent) *extent = (struct cudaExtent){shape.Width, shape.Height, shape.Depth};
    if (flags) *flags = shape.Flags;
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format, size_t width, size_t height,
                            unsigned flags)
{
    SW_RUN(create_array(array, format, (struct cudaExtent){width, height, 0}, flags));
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format, struct cudaExtent extent,
                              unsigned flags)
{
    SW_RUN(create_array(array, format, extent, flags));
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap, const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned levels, unsigned flags)
{
    SW_RUN(create_mipmap(mipmap, format, extent, levels, flags));
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap, unsigned level)
{
    SW_FORWARD(cuMipmappedArrayGetLevel((CUarray *)array, (CUmipmappedArray)mipmap, level));
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    SW_RUN(array ? SW_DRIVER(cuArrayDestroy((CUarray)array)) : cudaSuccess);
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap)
{
    SW_RUN(mipmap ? SW_DRIVER(cuMipmappedArrayDestroy((CUmipmappedArray)mipmap)) : cudaSuccess);
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent, unsigned *flags,
                             cudaArray_t array)
{
    SW_RUN(query(array, format, extent, flags));
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    SW_RUN(format ? query(array, format, NULL, NULL) : cudaErrorInvalidValue);
}
