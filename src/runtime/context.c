/* Which context a thread's calls go to. It is the driver's current one; a thread without one gets the primary
 * context of its device. */
#include "runtime/runtime.h"

#include <pthread.h>

enum { MOST_DEVICES = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static CUcontext primaries[MOST_DEVICES]; /* under `lock` */
static bool held[MOST_DEVICES];           /* under `lock`: whether we have our one reference */
static _Thread_local int chosen_device;

cudaError_t sw_runtime_check_device(int device)
{
    int count = 0;
    SW_TRY(SW_DRIVER(cuDeviceGetCount(&count)));
    SW_REQUIRE(device >= 0 && device < count && device < MOST_DEVICES, cudaErrorInvalidDevice);
    return cudaSuccess;
}

/* A primary context that was reset keeps its handle, and comes back to life when it is retained again. */
static cudaError_t hold_primary(int device)
{
    unsigned flags;
    int active = 0;
    SW_TRY(SW_DRIVER(cuDevicePrimaryCtxGetState(device, &flags, &active)));
    if (held[device] && active) return cudaSuccess;
    if (held[device]) sw_driver.cuDevicePrimaryCtxRelease_v2(device);
    CUcontext context;
    cudaError_t result = SW_DRIVER(cuDevicePrimaryCtxRetain(&context, device));
    held[device] = result == cudaSuccess;
    if (held[device]) primaries[device] = context;
    /* A reset does not cure a fault: the device is lost to this process. */
    return sw_error_is_sticky((int)result) ? cudaErrorDevicesUnavailable : result;
}

cudaError_t sw_runtime_primary_context(int device, CUcontext *context)
{
    SW_TRY(sw_runtime_check_device(device));
    pthread_mutex_lock(&lock);
    cudaError_t result = hold_primary(device);
    *context = primaries[device];
    pthread_mutex_unlock(&lock);
    return result;
}

static cudaError_t use_device(int device)
{
    CUcontext context;
    SW_TRY(sw_runtime_primary_context(device, &context));
    SW_TRY(SW_DRIVER(cuCtxSetCurrent(context)));
    chosen_device = device;
    return cudaSuccess;
}

/* The device of the current context if that is a primary one or there is none; -1 for one made by cuCtxCreate. */
static int primary_device(void)
{
    CUcontext current = NULL;
    sw_driver.cuCtxGetCurrent(&current);
    int device = current ? -1 : chosen_device;
    pthread_mutex_lock(&lock);
    for (int i = 0; device < 0 && i < MOST_DEVICES; i++)
        if (primaries[i] == current) device = i;
    pthread_mutex_unlock(&lock);
    return device;
}

cudaError_t sw_runtime_enter(void)
{
    SW_TRY(sw_runtime_start());
    unsigned long long id;
    cudaError_t state = SW_DRIVER(cuCtxGetId(NULL, &id));
    if (state == cudaSuccess || sw_error_is_sticky((int)state)) return cudaSuccess; /* the call itself will say */
    int device = primary_device();
    return device < 0 ? state : use_device(device);
}

static cudaError_t current_device(int *device)
{
    SW_REQUIRE(device, cudaErrorInvalidValue);
    if (sw_driver.cuCtxGetDevice(device) == CUDA_SUCCESS) return cudaSuccess;
    int primary = primary_device();
    *device = primary < 0 ? chosen_device : primary;
    return cudaSuccess;
}

static cudaError_t set_flags(int device, unsigned flags)
{
    unsigned schedule = flags & cudaDeviceScheduleMask;
    SW_REQUIRE(!(flags & ~(unsigned)cudaDeviceMask) && !(schedule & (schedule - 1)), cudaErrorInvalidValue);
    return SW_DRIVER(cuDevicePrimaryCtxSetFlags_v2(device, flags & ~(unsigned)cudaDeviceMapHost));
}

static cudaError_t set_current_flags(unsigned flags)
{
    int device;
    SW_TRY(current_device(&device));
    return set_flags(device, flags);
}

static cudaError_t get_flags(unsigned *flags)
{
    SW_REQUIRE(flags, cudaErrorInvalidValue);
    int device, active;
    SW_TRY(current_device(&device));
    SW_TRY(SW_DRIVER(cuDevicePrimaryCtxGetState(device, flags, &active)));
    CUcontext current = NULL;
    sw_driver.cuCtxGetCurrent(&current);
    bool is_primary = primary_device() >= 0, was_reset = current && is_primary && !active;
    if (!is_primary) SW_TRY(SW_DRIVER(cuCtxGetFlags(flags)));
    /* Host memory can always be mapped. Straight after a reset, CUDA leaves that unsaid. */
    *flags = was_reset ? *flags & ~(unsigned)cudaDeviceMapHost : *flags | cudaDeviceMapHost;
    return cudaSuccess;
}

static cudaError_t initialise_device(int device, unsigned device_flags, unsigned flags)
{
    SW_TRY(sw_runtime_check_device(device));
    SW_REQUIRE(flags <= cudaInitDeviceFlagsAreValid, cudaErrorInvalidValue);
    if (flags) SW_TRY(set_flags(device, device_flags));
    CUcontext context;
    return sw_runtime_primary_context(device, &context);
}

static cudaError_t set_valid_devices(const int *devices, int count)
{
    SW_REQUIRE(count == 0 || (count > 0 && devices), cudaErrorInvalidValue);
    for (int i = 0; i < count; i++) SW_TRY(sw_runtime_check_device(devices[i]));
    chosen_device = count ? devices[0] : 0;
    return cudaSuccess;
}

static cudaError_t reset(void)
{
    int device;
    SW_TRY(current_device(&device));
    pthread_mutex_lock(&lock);
    cudaError_t result = SW_DRIVER(cuDevicePrimaryCtxReset_v2(device));
    pthread_mutex_unlock(&lock);
    return result;
}

cudaError_t cudaSetDevice(int device) { SW_RUN_WITHOUT_CONTEXT(use_device(device)); }
cudaError_t cudaGetDevice(int *device) { SW_RUN_WITHOUT_CONTEXT(current_device(device)); }
cudaError_t cudaSetDeviceFlags(unsigned flags) { SW_RUN_WITHOUT_CONTEXT(set_current_flags(flags)); }
cudaError_t cudaGetDeviceFlags(unsigned *flags) { SW_RUN_WITHOUT_CONTEXT(get_flags(flags)); }
cudaError_t cudaSetValidDevices(int *devices, int count) { SW_RUN_WITHOUT_CONTEXT(set_valid_devices(devices, count)); }
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags)
{
    SW_RUN_WITHOUT_CONTEXT(initialise_device(device, device_flags, flags));
}
cudaError_t cudaDeviceReset(void) { SW_RUN_WITHOUT_CONTEXT(reset()); }
cudaError_t cudaDeviceSynchronize(void) { SW_FORWARD(cuCtxSynchronize()); }

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) { SW_FORWARD(cuCtxSetLimit((CUlimit)limit, value)); }
cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    SW_FORWARD(cuCtxGetLimit(value, (CUlimit)limit));
}
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache configuration)
{
    SW_FORWARD(cuCtxSetCacheConfig((CUfunc_cache)configuration));
}
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *configuration)
{
    SW_FORWARD(cuCtxGetCacheConfig((CUfunc_cache *)configuration));
}
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig configuration)
{
    SW_FORWARD(cuCtxSetSharedMemConfig((CUsharedconfig)configuration));
}
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *configuration)
{
    SW_FORWARD(cuCtxGetSharedMemConfig((CUsharedconfig *)configuration));
}
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    SW_FORWARD(cuCtxGetStreamPriorityRange(least, greatest));
}
cudaError_t cudaCtxResetPersistingL2Cache(void) { SW_FORWARD(cuCtxResetPersistingL2Cache()); }
cudaError_t cudaDeviceFlushGPUDirectRDMAWrites(enum cudaFlushGPUDirectRDMAWritesTarget target,
                                               enum cudaFlushGPUDirectRDMAWritesScope scope)
{
    SW_FORWARD(
        cuFlushGPUDirectRDMAWrites((CUflushGPUDirectRDMAWritesTarget)target, (CUflushGPUDirectRDMAWritesScope)scope));
}

cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) { return cudaDeviceGetLimit(value, limit); }
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache configuration)
{
    return cudaDeviceSetCacheConfig(configuration);
}
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *configuration)
{
    return cudaDeviceGetCacheConfig(configuration);
}
