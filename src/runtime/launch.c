/* What compiled CUDA source calls: registration of its PTX and kernels, and launches. */
#include "runtime/runtime.h"

#include "base/map.h"
#include <pthread.h>

struct unit {
    const char *ptx;
    CUmodule module;
};

struct kernel {
    const void *stub;
    struct unit *unit;
    const char *name;
    CUfunction function;
};

struct configuration {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct sw_arena arena;
static struct sw_map kernels; /* by the address of the host stub */
static _Thread_local struct configuration pending;

#pragma GCC visibility push(default)

struct unit *__cudaRegisterFatBinary(const void *const *wrapper)
{
    pthread_mutex_lock(&lock);
    struct unit *unit = SW_NEW(&arena, struct unit);
    pthread_mutex_unlock(&lock);
    unit->ptx = wrapper[1];
    return unit;
}

void __cudaRegisterFatBinaryEnd(struct unit *unit) { (void)unit; }
void __cudaUnregisterFatBinary(struct unit *unit) { (void)unit; }

void __cudaRegisterFunction(struct unit *unit, const void *stub, const char *name)
{
    pthread_mutex_lock(&lock);
    struct kernel *kernel = SW_NEW(&arena, struct kernel);
    *kernel = (struct kernel){.stub = stub, .unit = unit, .name = name};
    sw_map_set(&arena, &kernels, &kernel->stub, sizeof stub, kernel);
    pthread_mutex_unlock(&lock);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    pending = (struct configuration){grid, block, shared_bytes, stream};
    return 0;
}

unsigned __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, cudaStream_t *stream)
{
    *grid = pending.grid;
    *block = pending.block;
    *shared_bytes = pending.shared_bytes;
    *stream = pending.stream;
    return 0;
}

#pragma GCC visibility pop

static cudaError_t find_function(const void *stub, CUfunction *function)
{
    struct kernel *kernel = sw_map_find(&kernels, &stub, sizeof stub);
    SW_REQUIRE(kernel, cudaErrorInvalidDeviceFunction);
    if (!kernel->unit->module)
        SW_TRY((cudaError_t)sw_driver.cuModuleLoadData(&kernel->unit->module, kernel->unit->ptx));
    if (!kernel->function)
        SW_TRY((cudaError_t)sw_driver.cuModuleGetFunction(&kernel->function, kernel->unit->module, kernel->name));
    *function = kernel->function;
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **parameters, size_t shared_bytes,
                             cudaStream_t stream)
{
    CUfunction function = NULL;
    SW_TRY(sw_runtime_leave(sw_runtime_enter()));
    pthread_mutex_lock(&lock);
    cudaError_t result = find_function(kernel, &function);
    pthread_mutex_unlock(&lock);
    SW_TRY(sw_runtime_leave(result));
    SW_FORWARD(cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z, (unsigned)shared_bytes,
                              stream, parameters, NULL));
}
