/* Finding the driver, and each thread's context and last error. */
#include "runtime/runtime.h"

#include "base/paths.h"
#include "base/settings.h"
#include <dlfcn.h>
#include <pthread.h>

struct sw_driver_calls sw_driver;
static cudaError_t loading = cudaErrorInsufficientDriver;
static _Thread_local cudaError_t last_error;

static void *open_driver(void)
{
    const char *homes[] = {sw_setting_text(SW_SETTING_HOME), SW_BUILD_HOME};
    for (size_t i = 0; i < 2; i++) {
        struct sw_path path;
        void *library = homes[i] && sw_path_format(&path, "%s/lib64/libsoftwarp-cuda.so.1", homes[i])
                            ? dlopen(path.text, RTLD_NOW)
                            : NULL;
        if (library) return library;
    }
    return dlopen("libsoftwarp-cuda.so.1", RTLD_NOW);
}

static void load_driver(void)
{
    void *library = open_driver();
    if (!library) {
        sw_say("cannot find libsoftwarp-cuda.so.1; set SOFTWARP_HOME to the folder that holds softwarp's lib64");
        return;
    }
#define SW_CALL(name, suffix, ...) *(void **)&sw_driver.name##suffix = dlsym(library, #name #suffix);
#include "loader/calls.def"
#undef SW_CALL
    loading = (cudaError_t)sw_driver.cuInit(0);
}

cudaError_t sw_runtime_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_driver);
    SW_TRY(loading);
    CUcontext context;
    SW_TRY((cudaError_t)sw_driver.cuCtxGetCurrent(&context));
    if (context) return cudaSuccess;
    SW_TRY((cudaError_t)sw_driver.cuDevicePrimaryCtxRetain(&context, 0));
    return (cudaError_t)sw_driver.cuCtxSetCurrent(context);
}

cudaError_t sw_runtime_leave(cudaError_t result)
{
    if (result != cudaSuccess && result != cudaErrorNotReady) last_error = result;
    return result;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

const char *cudaGetErrorString(cudaError_t error) { return error == cudaSuccess ? "no error" : "a CUDA call failed"; }
