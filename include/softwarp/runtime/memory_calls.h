/* Runtime calls about memory. Part of cuda_runtime_api.h. */
#pragma once

cudaError_t cudaMalloc(void **address, size_t bytes);
cudaError_t cudaMallocPitch(void **address, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent);
cudaError_t cudaFree(void *address);
cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *address);

cudaError_t cudaMallocHost(void **address, size_t bytes);
cudaError_t cudaHostAlloc(void **address, size_t bytes, unsigned flags);
cudaError_t cudaFreeHost(void *address);
cudaError_t cudaHostRegister(void *address, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void *address);
cudaError_t cudaHostGetDevicePointer(void **device_address, void *host_address, unsigned flags);
cudaError_t cudaHostGetFlags(unsigned *flags, void *address);

cudaError_t cudaMallocManaged(void **address, size_t bytes, unsigned flags __SW_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaMemAdvise(const void *address, size_t bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
cudaError_t cudaMemPrefetchAsync(const void *address, size_t bytes, struct cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream __SW_DEFAULT(0)) __SW_PTSZ(cudaMemPrefetchAsync);
cudaError_t cudaMemPrefetchBatchAsync(void **addresses, size_t *bytes, size_t count, struct cudaMemLocation *locations,
                                      size_t *location_starts, size_t location_count, unsigned long long flags,
                                      cudaStream_t stream) __SW_PTSZ(cudaMemPrefetchBatchAsync);
cudaError_t cudaMemDiscardBatchAsync(void **addresses, size_t *bytes, size_t count, unsigned long long flags,
                                     cudaStream_t stream) __SW_PTSZ(cudaMemDiscardBatchAsync);
cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void **addresses, size_t *bytes, size_t count,
                                                struct cudaMemLocation *locations, size_t *location_starts,
                                                size_t location_count, unsigned long long flags, cudaStream_t stream)
    __SW_PTSZ(cudaMemDiscardAndPrefetchBatchAsync);
cudaError_t cudaMemRangeGetAttribute(void *value, size_t value_bytes, enum cudaMemRangeAttribute attribute,
                                     const void *address, size_t bytes);
cudaError_t cudaMemRangeGetAttributes(void **values, size_t *value_bytes, enum cudaMemRangeAttribute *attributes,
                                      size_t count, const void *address, size_t bytes);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *address, size_t bytes __SW_DEFAULT(0),
                                     unsigned flags __SW_DEFAULT(cudaMemAttachSingle))
    __SW_PTSZ(cudaStreamAttachMemAsync);

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) __SW_PTDS(cudaMemcpy);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream __SW_DEFAULT(0)) __SW_PTSZ(cudaMemcpyAsync);
cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *bytes, size_t count,
                                 struct cudaMemcpyAttributes *attributes, size_t *attribute_starts,
                                 size_t attribute_count, cudaStream_t stream) __SW_PTSZ(cudaMemcpyBatchAsync);
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                         enum cudaMemcpyKind kind) __SW_PTDS(cudaMemcpy2D);
cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream __SW_DEFAULT(0))
    __SW_PTSZ(cudaMemcpy2DAsync);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) __SW_PTDS(cudaMemcpy3D);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream __SW_DEFAULT(0))
    __SW_PTSZ(cudaMemcpy3DAsync);
cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies, unsigned long long flags,
                                   cudaStream_t stream) __SW_PTSZ(cudaMemcpy3DBatchAsync);
cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t bytes);
cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t bytes,
                                cudaStream_t stream __SW_DEFAULT(0)) __SW_PTSZ(cudaMemcpyPeerAsync);
cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy) __SW_PTDS(cudaMemcpy3DPeer);
cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream __SW_DEFAULT(0))
    __SW_PTSZ(cudaMemcpy3DPeerAsync);

cudaError_t cudaMemset(void *to, int value, size_t bytes) __SW_PTDS(cudaMemset);
cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream __SW_DEFAULT(0))
    __SW_PTSZ(cudaMemsetAsync);
cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) __SW_PTDS(cudaMemset2D);
cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream __SW_DEFAULT(0)) __SW_PTSZ(cudaMemset2DAsync);
cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent) __SW_PTDS(cudaMemset3D);
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                              cudaStream_t stream __SW_DEFAULT(0)) __SW_PTSZ(cudaMemset3DAsync);

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset __SW_DEFAULT(0),
                               enum cudaMemcpyKind kind __SW_DEFAULT(cudaMemcpyHostToDevice))
    __SW_PTDS(cudaMemcpyToSymbol);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset __SW_DEFAULT(0),
                                 enum cudaMemcpyKind kind __SW_DEFAULT(cudaMemcpyDeviceToHost))
    __SW_PTDS(cudaMemcpyFromSymbol);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream __SW_DEFAULT(0))
    __SW_PTSZ(cudaMemcpyToSymbolAsync);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream __SW_DEFAULT(0))
    __SW_PTSZ(cudaMemcpyFromSymbolAsync);

cudaError_t cudaMallocAsync(void **address, size_t bytes, cudaStream_t stream) __SW_PTSZ(cudaMallocAsync);
cudaError_t cudaMallocFromPoolAsync(void **address, size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
    __SW_PTSZ(cudaMallocFromPoolAsync);
cudaError_t cudaFreeAsync(void *address, cudaStream_t stream) __SW_PTSZ(cudaFreeAsync);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool);
cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                                     enum cudaMemAllocationType type);
cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location, enum cudaMemAllocationType type);
cudaError_t cudaMemSetMemPool(struct cudaMemLocation *location, enum cudaMemAllocationType type, cudaMemPool_t pool);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept_bytes);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *rights, size_t count);
cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *rights, cudaMemPool_t pool, struct cudaMemLocation *location);
cudaError_t cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool, enum cudaMemAllocationHandleType type,
                                               unsigned flags);
cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                 enum cudaMemAllocationHandleType type, unsigned flags);
cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *exported, void *address);
cudaError_t cudaMemPoolImportPointer(void **address, cudaMemPool_t pool, struct cudaMemPoolPtrExportData *exported);

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *address);
cudaError_t cudaIpcOpenMemHandle(void **address, cudaIpcMemHandle_t handle, unsigned flags);
cudaError_t cudaIpcCloseMemHandle(void *address);

cudaError_t cudaImportExternalMemory(cudaExternalMemory_t *memory,
                                     const struct cudaExternalMemoryHandleDesc *description);
cudaError_t cudaExternalMemoryGetMappedBuffer(void **address, cudaExternalMemory_t memory,
                                              const struct cudaExternalMemoryBufferDesc *description);
cudaError_t cudaDestroyExternalMemory(cudaExternalMemory_t memory);
