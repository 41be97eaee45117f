/* The entry points that copy. Each describes its copy as a 3D one. */
#include "driver/operation.h"

#include <assert.h>

static CUresult linear(CUmemorytype to_type, uint64_t to, CUmemorytype from_type, uint64_t from, size_t bytes,
                       enum call_style style, CUstream stream)
{
    CUDA_MEMCPY3D copy = {.srcMemoryType = from_type,
                          .srcHost = (const void *)from,
                          .srcDevice = from,
                          .srcPitch = bytes,
                          .srcHeight = 1,
                          .dstMemoryType = to_type,
                          .dstHost = (void *)to,
                          .dstDevice = to,
                          .dstPitch = bytes,
                          .dstHeight = 1,
                          .WidthInBytes = bytes,
                          .Height = 1,
                          .Depth = 1};
    return copy_submit(&copy, style, stream);
}

static CUresult planar(const CUDA_MEMCPY2D *plane, enum call_style style, CUstream stream)
{
    SW_REQUIRE(plane, CUDA_ERROR_INVALID_VALUE);
    CUDA_MEMCPY3D copy = {.srcXInBytes = plane->srcXInBytes,
                          .srcY = plane->srcY,
                          .srcMemoryType = plane->srcMemoryType,
                          .srcHost = plane->srcHost,
                          .srcDevice = plane->srcDevice,
                          .srcArray = plane->srcArray,
                          .srcPitch = plane->srcPitch,
                          .dstXInBytes = plane->dstXInBytes,
                          .dstY = plane->dstY,
                          .dstMemoryType = plane->dstMemoryType,
                          .dstHost = plane->dstHost,
                          .dstDevice = plane->dstDevice,
                          .dstArray = plane->dstArray,
                          .dstPitch = plane->dstPitch,
                          .WidthInBytes = plane->WidthInBytes,
                          .Height = plane->Height,
                          .Depth = 1};
    return copy_submit(&copy, style, stream);
}

/* Addresses are unified, so the contexts say nothing new; but their work comes before a copy that is not async. */
static CUresult check_peers(CUcontext to, CUcontext from, enum call_style style)
{
    SW_TRY(context_find(to, &to));
    SW_TRY(context_find(from, &from));
    if (style == CALL_ASYNC) return CUDA_SUCCESS;
    SW_TRY(stream_synchronise(to->null_stream));
    return stream_synchronise(from->null_stream);
}

static CUresult between_peers(const CUDA_MEMCPY3D_PEER *peers, enum call_style style, CUstream stream)
{
    CUDA_MEMCPY3D copy;
    static_assert(sizeof copy == sizeof *peers, "the contexts take the place of reserved fields");
    SW_REQUIRE(peers, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(check_peers(peers->dstContext, peers->srcContext, style));
    memcpy(&copy, peers, sizeof copy);
    copy.reserved0 = copy.reserved1 = NULL;
    return copy_submit(&copy, style, stream);
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    return linear(CU_MEMORYTYPE_UNIFIED, to, CU_MEMORYTYPE_UNIFIED, from, bytes, CALL_BLOCKING, NULL);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    return linear(CU_MEMORYTYPE_UNIFIED, to, CU_MEMORYTYPE_UNIFIED, from, bytes, CALL_ASYNC, stream);
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes)
{
    return linear(CU_MEMORYTYPE_DEVICE, to, CU_MEMORYTYPE_HOST, (uintptr_t)from, bytes, CALL_BLOCKING, NULL);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream)
{
    return linear(CU_MEMORYTYPE_DEVICE, to, CU_MEMORYTYPE_HOST, (uintptr_t)from, bytes, CALL_ASYNC, stream);
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes)
{
    return linear(CU_MEMORYTYPE_HOST, (uintptr_t)to, CU_MEMORYTYPE_DEVICE, from, bytes, CALL_BLOCKING, NULL);
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    return linear(CU_MEMORYTYPE_HOST, (uintptr_t)to, CU_MEMORYTYPE_DEVICE, from, bytes, CALL_ASYNC, stream);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    return linear(CU_MEMORYTYPE_DEVICE, to, CU_MEMORYTYPE_DEVICE, from, bytes, CALL_BLOCKING, NULL);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    return linear(CU_MEMORYTYPE_DEVICE, to, CU_MEMORYTYPE_DEVICE, from, bytes, CALL_ASYNC, stream);
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes)
{
    SW_TRY(check_peers(to_context, from_context, CALL_BLOCKING));
    return linear(CU_MEMORYTYPE_DEVICE, to, CU_MEMORYTYPE_DEVICE, from, bytes, CALL_BLOCKING, NULL);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes,
                           CUstream stream)
{
    SW_TRY(check_peers(to_context, from_context, CALL_ASYNC));
    return linear(CU_MEMORYTYPE_DEVICE, to, CU_MEMORYTYPE_DEVICE, from, bytes, CALL_ASYNC, stream);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) { return planar(copy, CALL_BLOCKING, NULL); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) { return planar(copy, CALL_ASYNC, stream); }

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { return cuMemcpy2D(copy); }

CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) { return copy_submit(copy, CALL_BLOCKING, NULL); }

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) { return copy_submit(copy, CALL_ASYNC, stream); }

CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy) { return between_peers(copy, CALL_BLOCKING, NULL); }

CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream)
{
    return between_peers(copy, CALL_ASYNC, stream);
}

CUresult cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *bytes, size_t count,
                            CUmemcpyAttributes *attributes, size_t *first_uses, size_t attribute_count, CUstream stream)
{
    SW_REQUIRE(to && from && bytes && count && attributes && first_uses && attribute_count, CUDA_ERROR_INVALID_VALUE);
    for (size_t i = 0; i < count; i++) SW_TRY(cuMemcpyAsync(to[i], from[i], bytes[i], stream));
    return CUDA_SUCCESS;
}
