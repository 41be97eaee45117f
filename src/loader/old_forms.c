/* Calls whose parameters have changed since an older toolkit, in terms of today's. */
#include "loader/loader.h"

CUresult old_create_context(CUcontext *context, unsigned flags, CUdevice device) SW_EXPORTED("cuCtxCreate_v2");
CUresult old_create_context_with_affinity(CUcontext *context, CUexecAffinityParam *affinities, int count,
                                          unsigned flags, CUdevice device) SW_EXPORTED("cuCtxCreate_v3");
CUresult old_get_address(const char *name, void **function, int version, cuuint64_t flags)
    SW_EXPORTED("cuGetProcAddress");
CUresult old_advise(CUdeviceptr start, size_t bytes, CUmem_advise advice, CUdevice device) SW_EXPORTED("cuMemAdvise");
CUresult old_prefetch(CUdeviceptr start, size_t bytes, CUdevice device, CUstream stream)
    SW_EXPORTED("cuMemPrefetchAsync");
CUresult old_prefetch_per_thread(CUdeviceptr start, size_t bytes, CUdevice device, CUstream stream)
    SW_EXPORTED("cuMemPrefetchAsync_ptsz");

CUresult old_create_context(CUcontext *context, unsigned flags, CUdevice device)
{
    return cuCtxCreate(context, NULL, flags, device);
}

CUresult old_create_context_with_affinity(CUcontext *context, CUexecAffinityParam *affinities, int count,
                                          unsigned flags, CUdevice device)
{
    return cuCtxCreate(context, count ? &(CUctxCreateParams){affinities, count, NULL} : NULL, flags, device);
}

CUresult old_get_address(const char *name, void **function, int version, cuuint64_t flags)
{
    CUresult result = cuGetProcAddress(name, function, version, flags, NULL);
    return result == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : result;
}

static CUmemLocation location_of(CUdevice device)
{
    if (device == CU_DEVICE_CPU) return (CUmemLocation){CU_MEM_LOCATION_TYPE_HOST, 0};
    return (CUmemLocation){CU_MEM_LOCATION_TYPE_DEVICE, device};
}

CUresult old_advise(CUdeviceptr start, size_t bytes, CUmem_advise advice, CUdevice device)
{
    return cuMemAdvise(start, bytes, advice, location_of(device));
}

CUresult old_prefetch(CUdeviceptr start, size_t bytes, CUdevice device, CUstream stream)
{
    return cuMemPrefetchAsync(start, bytes, location_of(device), 0, stream);
}

CUresult old_prefetch_per_thread(CUdeviceptr start, size_t bytes, CUdevice device, CUstream stream)
{
    return old_prefetch(start, bytes, device, stream ? stream : CU_STREAM_PER_THREAD);
}
