/* Binding a texture<> or surface<> variable by name. Include <cuda_runtime.h>, not this part. */
#pragma once

static inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference, const void *address,
                                          const cudaChannelFormatDesc &format, size_t bytes = UINT_MAX)
{
    return cudaBindTexture(offset, &reference, address, &format, bytes);
}

static inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference, const void *address,
                                          size_t bytes = UINT_MAX)
{
    return cudaBindTexture(offset, &reference, address, &reference.channelDesc, bytes);
}

static inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference, const void *address,
                                            const cudaChannelFormatDesc &format, size_t width, size_t height,
                                            size_t pitch)
{
    return cudaBindTexture2D(offset, &reference, address, &format, width, height, pitch);
}

static inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference, const void *address,
                                            size_t width, size_t height, size_t pitch)
{
    return cudaBindTexture2D(offset, &reference, address, &reference.channelDesc, width, height, pitch);
}

static inline cudaError_t cudaBindTextureToArray(const textureReference &reference, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc &format)
{
    return cudaBindTextureToArray(&reference, array, &format);
}

static inline cudaError_t cudaBindTextureToArray(const textureReference &reference, cudaArray_const_t array)
{
    return cudaBindTextureToArray(&reference, array, NULL);
}

static inline cudaError_t cudaBindTextureToMipmappedArray(const textureReference &reference,
                                                          cudaMipmappedArray_const_t mipmap,
                                                          const cudaChannelFormatDesc &format)
{
    return cudaBindTextureToMipmappedArray(&reference, mipmap, &format);
}

static inline cudaError_t cudaBindTextureToMipmappedArray(const textureReference &reference,
                                                          cudaMipmappedArray_const_t mipmap)
{
    return cudaBindTextureToMipmappedArray(&reference, mipmap, NULL);
}

static inline cudaError_t cudaUnbindTexture(const textureReference &reference) { return cudaUnbindTexture(&reference); }

static inline cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const textureReference &reference)
{
    return cudaGetTextureAlignmentOffset(offset, &reference);
}

static inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &reference, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc &format)
{
    return cudaBindSurfaceToArray(&reference, array, &format);
}

static inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &reference, cudaArray_const_t array)
{
    return cudaBindSurfaceToArray(&reference, array, NULL);
}
