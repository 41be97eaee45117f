/* Launching kernels. For <<<>>> the compiler pushes the configuration, evaluates the arguments and calls the kernel's
 * host stub, which pops the configuration and calls cudaLaunchKernel. */
#include "runtime/runtime.h"
#include "runtime/texture/texture.h"

/* An argument's expression may launch kernels of its own, so configurations form a stack. It is a ring, because an
 * argument that throws leaves its configuration behind for good. */
enum { MOST_NESTED = 32 };

struct configuration {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
};

static _Thread_local struct configuration pending[MOST_NESTED];
static _Thread_local unsigned top, pending_count;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    pending[++top % MOST_NESTED] = (struct configuration){grid, block, shared_bytes, stream};
    if (pending_count < MOST_NESTED) pending_count++;
    return 0;
}

/* The stub ignores the result. With no configuration it gets an empty grid, which cannot launch. */
__attribute__((visibility("default"))) unsigned __cudaPopCallConfiguration(dim3 *grid, dim3 *block,
                                                                           size_t *shared_bytes, cudaStream_t *stream)
{
    struct configuration popped = {0};
    if (pending_count > 0) {
        popped = pending[top-- % MOST_NESTED];
        pending_count--;
    } else {
        sw_say("a kernel was called without <<<>>>, or launches were nested more than %d deep", MOST_NESTED);
    }
    *grid = popped.grid;
    *block = popped.block;
    *shared_bytes = popped.shared_bytes;
    *stream = popped.stream;
    return 0;
}

static cudaError_t launch(const void *kernel, struct configuration how, void **parameters, bool cooperative)
{
    CUfunction function;
    SW_TRY(sw_runtime_function(kernel, &function));
    SW_TRY(sw_runtime_refresh_references());
    SW_REQUIRE(how.shared_bytes <= UINT_MAX, cudaErrorInvalidValue);
    dim3 grid = how.grid, block = how.block;
    if (cooperative)
        return SW_DRIVER(cuLaunchCooperativeKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                                   (unsigned)how.shared_bytes, how.stream, parameters));
    return SW_DRIVER(cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                    (unsigned)how.shared_bytes, how.stream, parameters, NULL));
}

static cudaError_t translate(const cudaLaunchConfig_t *from, const void *kernel, CUlaunchConfig *to,
                             CUfunction *function)
{
    SW_REQUIRE(from && from->dynamicSmemBytes <= UINT_MAX, cudaErrorInvalidValue);
    *to = (CUlaunchConfig){from->gridDim.x,
                           from->gridDim.y,
                           from->gridDim.z,
                           from->blockDim.x,
                           from->blockDim.y,
                           from->blockDim.z,
                           (unsigned)from->dynamicSmemBytes,
                           from->stream,
                           (CUlaunchAttribute *)from->attrs,
                           from->numAttrs};
    return sw_runtime_function(kernel, function);
}

static cudaError_t launch_with_attributes(const cudaLaunchConfig_t *configuration, const void *kernel,
                                          void **parameters)
{
    CUlaunchConfig translated;
    CUfunction function;
    SW_TRY(translate(configuration, kernel, &translated, &function));
    SW_TRY(sw_runtime_refresh_references());
    return SW_DRIVER(cuLaunchKernelEx(&translated, function, parameters, NULL));
}

static cudaError_t ask_about_clusters(__typeof__(cuOccupancyMaxActiveClusters) *ask, int *answer, const void *kernel,
                                      const cudaLaunchConfig_t *configuration)
{
    CUlaunchConfig translated;
    CUfunction function;
    SW_TRY(translate(configuration, kernel, &translated, &function));
    return sw_runtime_error(ask(answer, function, &translated));
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **parameters, size_t shared_bytes,
                             cudaStream_t stream)
{
    SW_RUN(launch(kernel, (struct configuration){grid, block, shared_bytes, stream}, parameters, false));
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **parameters,
                                        size_t shared_bytes, cudaStream_t stream)
{
    SW_RUN(launch(kernel, (struct configuration){grid, block, shared_bytes, stream}, parameters, true));
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *configuration, const void *kernel, void **parameters)
{
    SW_RUN(launch_with_attributes(configuration, kernel, parameters));
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int *blocks, const void *kernel,
                                                 const cudaLaunchConfig_t *configuration)
{
    SW_RUN(ask_about_clusters(sw_driver.cuOccupancyMaxPotentialClusterSize, blocks, kernel, configuration));
}

cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *kernel, const cudaLaunchConfig_t *configuration)
{
    SW_RUN(ask_about_clusters(sw_driver.cuOccupancyMaxActiveClusters, clusters, kernel, configuration));
}
