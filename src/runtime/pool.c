/* Stream-ordered allocation. */
#include "runtime/runtime.h"

cudaError_t cudaMallocAsync(void **address, size_t bytes, cudaStream_t stream)
{
    SW_FORWARD(cuMemAllocAsync((CUdeviceptr *)address, bytes, stream));
}

cudaError_t cudaMallocFromPoolAsync(void **address, size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
{
    SW_FORWARD(cuMemAllocFromPoolAsync((CUdeviceptr *)address, bytes, pool, stream));
}

cudaError_t cudaFreeAsync(void *address, cudaStream_t stream)
{
    SW_RUN(address ? SW_DRIVER(cuMemFreeAsync((CUdeviceptr)address, stream)) : cudaSuccess);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device)
{
    SW_FORWARD(cuDeviceGetDefaultMemPool(pool, device));
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) { SW_FORWARD(cuDeviceGetMemPool(pool, device)); }

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) { SW_FORWARD(cuDeviceSetMemPool(device, pool)); }

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties)
{
    SW_FORWARD(cuMemPoolCreate(pool, (const CUmemPoolProps *)properties));
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) { SW_FORWARD(cuMemPoolDestroy(pool)); }

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept_bytes) { SW_FORWARD(cuMemPoolTrimTo(pool, kept_bytes)); }

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    SW_FORWARD(cuMemPoolSetAttribute(pool, (CUmemPool_attribute)attribute, value));
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    SW_FORWARD(cuMemPoolGetAttribute(pool, (CUmemPool_attribute)attribute, value));
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *rights, size_t count)
{
    SW_FORWARD(cuMemPoolSetAccess(pool, (const CUmemAccessDesc *)rights, count));
}

cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *rights, cudaMemPool_t pool, struct cudaMemLocation *location)
{
    SW_FORWARD(cuMemPoolGetAccess((CUmemAccess_flags *)rights, pool, (CUmemLocation *)location));
}

cudaError_t cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool, enum cudaMemAllocationHandleType type,
                                               unsigned flags)
{
    SW_FORWARD(cuMemPoolExportToShareableHandle(handle, pool, (CUmemAllocationHandleType)type, flags));
}

cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                 enum cudaMemAllocationHandleType type, unsigned flags)
{
    SW_FORWARD(cuMemPoolImportFromShareableHandle(pool, handle, (CUmemAllocationHandleType)type, flags));
}

cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *exported, void *address)
{
    SW_FORWARD(cuMemPoolExportPointer((CUmemPoolPtrExportData *)exported, (CUdeviceptr)address));
}

cudaError_t cudaMemPoolImportPointer(void **address, cudaMemPool_t pool, struct cudaMemPoolPtrExportData *exported)
{
    SW_FORWARD(cuMemPoolImportPointer((CUdeviceptr *)address, pool, (CUmemPoolPtrExportData *)exported));
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                                     enum cudaMemAllocationType type)
{
    SW_FORWARD(cuMemGetDefaultMemPool(pool, (CUmemLocation *)location, (CUmemAllocationType)type));
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location, enum cudaMemAllocationType type)
{
    SW_FORWARD(cuMemGetMemPool(pool, (CUmemLocation *)location, (CUmemAllocationType)type));
}

cudaError_t cudaMemSetMemPool(struct cudaMemLocation *location, enum cudaMemAllocationType type, cudaMemPool_t pool)
{
    SW_FORWARD(cuMemSetMemPool((CUmemLocation *)location, (CUmemAllocationType)type, pool));
}
