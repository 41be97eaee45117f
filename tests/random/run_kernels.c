/* run_kernels FIRST COUNT prints a hash of what each seed's kernel wrote. run_kernels SEED prints its PTX. */
#include "check.h"
#include "generator.h"
#include <cuda.h>

enum { OUTPUT_WORDS = 3 * 256 * OUTPUT_WORDS_PER_THREAD + COUNTER_WORDS };

static uint64_t run(const struct random_kernel *kernel, CUdeviceptr input, CUdeviceptr counters)
{
    static uint32_t words[OUTPUT_WORDS];
    CUmodule module;
    CUfunction function;
    CUdeviceptr output = counters + sizeof(uint32_t) * COUNTER_WORDS;
    unsigned salt = kernel->salt;
    /* When it optimises, NVIDIA's compiler crashes on a few of these kernels and miscompiles a few more. */
    CHECK_OK(
        cuModuleLoadDataEx(&module, kernel->ptx, 1, (CUjit_option[]){CU_JIT_OPTIMIZATION_LEVEL}, (void *[]){NULL}));
    CHECK_OK(cuModuleGetFunction(&function, module, "test"));
    CHECK_OK(cuMemsetD8(counters, 0, sizeof words));
    CHECK_OK(cuLaunchKernel(function, kernel->blocks, 1, 1, kernel->block[0], kernel->block[1], kernel->block[2], 0,
                            NULL, (void *[]){&input, &output, &counters, &salt}, NULL));
    CHECK_OK(cuMemcpy((CUdeviceptr)words, counters, sizeof words));
    CHECK_OK(cuModuleUnload(module));
    uint64_t hash = 14695981039346656037U;
    for (size_t i = 0; i < OUTPUT_WORDS; i++) hash = (hash ^ words[i]) * 1099511628211U;
    return hash;
}

int main(int count, char **arguments)
{
    CHECK(count == 2 || count == 3);
    unsigned long long first = strtoull(arguments[1], NULL, 10);
    if (count == 2) {
        struct random_kernel kernel = generate_kernel(first);
        printf("// block %u %u %u\n%s", kernel.block[0], kernel.block[1], kernel.block[2], kernel.ptx);
        free(kernel.ptx);
        return 0;
    }
    static uint32_t words[INPUT_WORDS];
    for (uint32_t i = 0; i < INPUT_WORDS; i++) words[i] = i * 2654435761U >> i % 27;
    CUcontext context;
    CUdeviceptr input, counters;
    CHECK_OK(cuInit(0));
    CHECK_OK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK_OK(cuCtxSetCurrent(context));
    CHECK_OK(cuMemAlloc(&input, sizeof words));
    CHECK_OK(cuMemAlloc(&counters, sizeof(uint32_t) * OUTPUT_WORDS));
    CHECK_OK(cuMemcpy(input, (CUdeviceptr)words, sizeof words));
    for (unsigned long long seed = first; seed < first + strtoull(arguments[2], NULL, 10); seed++) {
        struct random_kernel kernel = generate_kernel(seed);
        printf("%llu %016llx\n", seed, (unsigned long long)run(&kernel, input, counters));
        fflush(stdout);
        free(kernel.ptx);
    }
    return 0;
}
