/* The symbols that code built with a default stream per thread binds to. */
#include "runtime/runtime.h"

#include "loader/signatures.h"

static void redirect(cudaStream_t *stream)
{
    if (stream && !*stream) *stream = cudaStreamPerThread;
}

static unsigned long long redirect_lookup(unsigned long long flags)
{
    return flags == cudaEnableDefault ? cudaEnablePerThreadDefaultStream : flags;
}

#pragma GCC visibility push(default)

#define REDIRECTED(type, n) (redirect(_Generic(a##n, cudaStream_t: &a##n, default: NULL)), a##n)

#define SW_PTSZ(name, ...) \
    cudaError_t name##_ptsz(SW_PARAMETERS(_, __VA_ARGS__)) { return name(SW_EACH_TYPE(REDIRECTED, , __VA_ARGS__)); }
#define SW_PTDS(name, ...)                                                      \
    cudaError_t name##_ptds(SW_PARAMETERS(_, __VA_ARGS__))                      \
    {                                                                           \
        SW_TRY(name##Async(SW_ARGUMENTS(_, __VA_ARGS__), cudaStreamPerThread)); \
        return cudaStreamSynchronize(cudaStreamPerThread);                      \
    }
#include "runtime/per_thread.def"

unsigned __cudaPushCallConfiguration_ptsz(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    redirect(&stream);
    return __cudaPushCallConfiguration(grid, block, shared_bytes, stream);
}

cudaError_t cudaLaunchKernelExC_ptsz(const cudaLaunchConfig_t *configuration, const void *kernel, void **parameters)
{
    if (!configuration) return sw_runtime_leave(cudaErrorInvalidValue);
    cudaLaunchConfig_t redirected = *configuration;
    redirect(&redirected.stream);
    return cudaLaunchKernelExC(&redirected, kernel, parameters);
}

cudaError_t cudaGetDriverEntryPoint_ptsz(const char *name, void **function, unsigned long long flags,
                                         enum cudaDriverEntryPointQueryResult *status)
{
    return cudaGetDriverEntryPoint(name, function, redirect_lookup(flags), status);
}

cudaError_t cudaGetDriverEntryPointByVersion_ptsz(const char *name, void **function, unsigned version,
                                                  unsigned long long flags,
                                                  enum cudaDriverEntryPointQueryResult *status)
{
    return cudaGetDriverEntryPointByVersion(name, function, version, redirect_lookup(flags), status);
}

#pragma GCC visibility pop
