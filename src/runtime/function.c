/* Kernels' attributes and occupancy, and libraries loaded by the program. */
#include "runtime/runtime.h"

/* The whole body of an entry point that is one driver call about `function`. */
#define FORWARD_FUNCTION(kernel, call)                              \
    do {                                                            \
        CUfunction function = NULL;                                 \
        cudaError_t found = sw_runtime_enter();                     \
        if (!found) found = sw_runtime_function(kernel, &function); \
        return sw_runtime_leave(found ? found : SW_DRIVER(call));   \
    } while (0)

static cudaError_t get_attributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    SW_REQUIRE(attributes, cudaErrorInvalidValue);
    CUfunction function;
    SW_TRY(sw_runtime_function(kernel, &function));
    int values[CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE + 1];
    for (unsigned i = 0; i < sizeof values / sizeof *values; i++)
        SW_TRY(SW_DRIVER(cuFuncGetAttribute(&values[i], (CUfunction_attribute)i, function)));
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = (size_t)values[CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES],
        .constSizeBytes = (size_t)values[CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES],
        .localSizeBytes = (size_t)values[CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES],
        .maxThreadsPerBlock = values[CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK],
        .numRegs = values[CU_FUNC_ATTRIBUTE_NUM_REGS],
        .ptxVersion = values[CU_FUNC_ATTRIBUTE_PTX_VERSION],
        .binaryVersion = values[CU_FUNC_ATTRIBUTE_BINARY_VERSION],
        .cacheModeCA = values[CU_FUNC_ATTRIBUTE_CACHE_MODE_CA],
        .maxDynamicSharedSizeBytes = values[CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES],
        .preferredShmemCarveout = values[CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT],
        .clusterDimMustBeSet = values[CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET],
        .requiredClusterWidth = values[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH],
        .requiredClusterHeight = values[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT],
        .requiredClusterDepth = values[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH],
        .clusterSchedulingPolicyPreference = values[CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE],
        .nonPortableClusterSizeAllowed = values[CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED],
    };
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    SW_RUN(get_attributes(attributes, kernel));
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel)
{
    SW_RUN(function ? sw_runtime_function(kernel, function) : cudaErrorInvalidValue);
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    FORWARD_FUNCTION(kernel, cuFuncSetAttribute(function, (CUfunction_attribute)attribute, value));
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache configuration)
{
    FORWARD_FUNCTION(kernel, cuFuncSetCacheConfig(function, (CUfunc_cache)configuration));
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig configuration)
{
    FORWARD_FUNCTION(kernel, cuFuncSetSharedMemConfig(function, (CUsharedconfig)configuration));
}

cudaError_t cudaFuncGetName(const char **name, const void *kernel)
{
    FORWARD_FUNCTION(kernel, cuFuncGetName(name, function));
}

cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *bytes)
{
    FORWARD_FUNCTION(kernel, cuFuncGetParamInfo(function, index, offset, bytes));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads,
                                                          size_t shared_bytes)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads, shared_bytes, 0);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel, int threads,
                                                                   size_t shared_bytes, unsigned flags)
{
    FORWARD_FUNCTION(
        kernel, cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads, shared_bytes, flags));
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared_bytes, const void *kernel, int blocks, int threads)
{
    FORWARD_FUNCTION(kernel, cuOccupancyAvailableDynamicSMemPerBlock(shared_bytes, function, blocks, threads));
}

/* The driver's callback has no room for data, but is called on this thread before the driver returns. */
static _Thread_local struct {
    size_t (*function)(void *data, int threads);
    void *data;
} sizer;

static size_t call_sizer(int threads) { return sizer.function(sizer.data, threads); }

/* Behind the cudaOccupancyMaxPotentialBlockSize templates. */
__attribute__((visibility("default"))) cudaError_t __sw_best_block_size(int *grid, int *block, const void *kernel,
                                                                        size_t (*shared_bytes)(void *data, int threads),
                                                                        void *data, int thread_limit, unsigned flags)
{
    if (!grid || !block) return cudaErrorInvalidValue; /* CUDA does not keep this one as the last error */
    sizer.function = shared_bytes;
    sizer.data = data;
    FORWARD_FUNCTION(
        kernel, cuOccupancyMaxPotentialBlockSizeWithFlags(grid, block, function, call_sizer, 0, thread_limit, flags));
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image, enum cudaJitOption *jit_options,
                                void **jit_values, unsigned jit_count, enum cudaLibraryOption *options, void **values,
                                unsigned count)
{
    SW_FORWARD(cuLibraryLoadData(library, image, (CUjit_option *)jit_options, jit_values, jit_count,
                                 (CUlibraryOption *)options, values, count));
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path, enum cudaJitOption *jit_options,
                                    void **jit_values, unsigned jit_count, enum cudaLibraryOption *options,
                                    void **values, unsigned count)
{
    SW_FORWARD(cuLibraryLoadFromFile(library, path, (CUjit_option *)jit_options, jit_values, jit_count,
                                     (CUlibraryOption *)options, values, count));
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) { SW_FORWARD(cuLibraryUnload(library)); }

cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name)
{
    SW_FORWARD(cuLibraryGetKernel(kernel, library, name));
}

cudaError_t cudaLibraryGetGlobal(void **address, size_t *bytes, cudaLibrary_t library, const char *name)
{
    SW_FORWARD(cuLibraryGetGlobal((CUdeviceptr *)address, bytes, library, name));
}

cudaError_t cudaLibraryGetManaged(void **address, size_t *bytes, cudaLibrary_t library, const char *name)
{
    SW_FORWARD(cuLibraryGetManaged((CUdeviceptr *)address, bytes, library, name));
}

cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library)
{
    SW_FORWARD(cuLibraryGetKernelCount(count, library));
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count, cudaLibrary_t library)
{
    SW_FORWARD(cuLibraryEnumerateKernels(kernels, count, library));
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute, int value,
                                            int device)
{
    SW_FORWARD(cuKernelSetAttribute((CUfunction_attribute)attribute, value, kernel, device));
}

cudaError_t cudaLibraryGetUnifiedFunction(void **function, cudaLibrary_t library, const char *name)
{
    SW_FORWARD(cuLibraryGetUnifiedFunction(function, library, name));
}
