/* C++ forms of the memory calls. Part of cuda_runtime.h. They are static because what they call depends on each
 * file's choice of default stream. */
#pragma once

template <class T> static inline cudaError_t cudaMalloc(T **address, size_t bytes)
{
    return ::cudaMalloc((void **)address, bytes);
}

template <class T> static inline cudaError_t cudaMallocPitch(T **address, size_t *pitch, size_t width, size_t height)
{
    return ::cudaMallocPitch((void **)address, pitch, width, height);
}

template <class T>
static inline cudaError_t cudaMallocManaged(T **address, size_t bytes, unsigned flags = cudaMemAttachGlobal)
{
    return ::cudaMallocManaged((void **)address, bytes, flags);
}

template <class T> static inline cudaError_t cudaMallocHost(T **address, size_t bytes, unsigned flags = 0)
{
    return ::cudaHostAlloc((void **)address, bytes, flags);
}

template <class T> static inline cudaError_t cudaHostAlloc(T **address, size_t bytes, unsigned flags)
{
    return ::cudaHostAlloc((void **)address, bytes, flags);
}

template <class T>
static inline cudaError_t cudaHostGetDevicePointer(T **device_address, void *host_address, unsigned flags)
{
    return ::cudaHostGetDevicePointer((void **)device_address, host_address, flags);
}

template <class T> static inline cudaError_t cudaMallocAsync(T **address, size_t bytes, cudaStream_t stream)
{
    return ::cudaMallocAsync((void **)address, bytes, stream);
}

template <class T>
static inline cudaError_t cudaMallocAsync(T **address, size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
{
    return ::cudaMallocFromPoolAsync((void **)address, bytes, pool, stream);
}

template <class T>
static inline cudaError_t cudaMallocFromPoolAsync(T **address, size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
{
    return ::cudaMallocFromPoolAsync((void **)address, bytes, pool, stream);
}

template <class T>
static inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *address, size_t bytes = 0,
                                                   unsigned flags = cudaMemAttachSingle)
{
    return ::cudaStreamAttachMemAsync(stream, (void *)address, bytes, flags);
}

template <class T> static inline cudaError_t cudaGetSymbolAddress(void **address, const T &symbol)
{
    return ::cudaGetSymbolAddress(address, (const void *)__builtin_addressof(symbol));
}

template <class T> static inline cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol)
{
    return ::cudaGetSymbolSize(bytes, (const void *)__builtin_addressof(symbol));
}

template <class T>
static inline cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return ::cudaMemcpyToSymbol((const void *)__builtin_addressof(symbol), from, bytes, offset, kind);
}

template <class T>
static inline cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                                                  cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0)
{
    return ::cudaMemcpyToSymbolAsync((const void *)__builtin_addressof(symbol), from, bytes, offset, kind, stream);
}

template <class T>
static inline cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return ::cudaMemcpyFromSymbol(to, (const void *)__builtin_addressof(symbol), bytes, offset, kind);
}

template <class T>
static inline cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                                    cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                    cudaStream_t stream = 0)
{
    return ::cudaMemcpyFromSymbolAsync(to, (const void *)__builtin_addressof(symbol), bytes, offset, kind, stream);
}

/* Before CUDA 13 these took a device number, and the forms with a location ended in _v2. */
static inline cudaMemLocation __sw_location_of(int device)
{
    cudaMemLocation host = {cudaMemLocationTypeHost, 0}, numbered = {cudaMemLocationTypeDevice, device};
    return device == cudaCpuDeviceId ? host : numbered;
}

static inline cudaError_t cudaMemAdvise(const void *address, size_t bytes, cudaMemoryAdvise advice, int device)
{
    return ::cudaMemAdvise(address, bytes, advice, __sw_location_of(device));
}

static inline cudaError_t cudaMemPrefetchAsync(const void *address, size_t bytes, int device, cudaStream_t stream = 0)
{
    return ::cudaMemPrefetchAsync(address, bytes, __sw_location_of(device), 0, stream);
}

#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
