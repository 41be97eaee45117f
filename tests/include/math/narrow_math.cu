// test: run
/* The math functions of half and bfloat16 on every argument, their loads and stores, and their atomic additions. */
#include "device_check.h"
#include <cuda_bf16.h>
#include <initializer_list>

#define EACH_FUNCTION(X)  \
    X(rcp, 1 / x)         \
    X(sqrt, sqrt(x))      \
    X(rsqrt, 1 / sqrt(x)) \
    X(exp, exp(x))        \
    X(exp2, exp2(x))      \
    X(exp10, exp10(x)) X(log, log(x)) X(log2, log2(x)) X(log10, log10(x)) X(sin, sin(x)) X(cos, cos(x)) X(tanh, tanh(x))
constexpr unsigned function_count = 12, values = 1 << 16;

template <class One> __host__ __device__ One from_bits(unsigned bits)
{
    return __builtin_bit_cast(One, (unsigned short)bits);
}

template <class One, class Two> __global__ void evaluate(Two *results)
{
    unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    One x = from_bits<One>(index);
#define STORE(name, truth)                                   \
    results[index] = Two(h##name(x), h2##name(Two(1, x)).y); \
    results += values;
    EACH_FUNCTION(STORE)
}

template <class One, class Two> static void check_functions(const char *type)
{
    static Two results[function_count][values];
    Two *on_device, *next = results[0];
    CHECK_OK(cudaMalloc(&on_device, sizeof results));
    evaluate<One><<<values / 256, 256>>>(on_device);
    CHECK_OK(cudaMemcpy(results, on_device, sizeof results, cudaMemcpyDeviceToHost));
    unsigned misrounded = 0;
#define COMPARE(name, truth)                                                                          \
    for (unsigned index = 0; index < values; index++, next++) {                                       \
        double x = (float)from_bits<One>(index);                                                      \
        int got = __builtin_bit_cast(short, next->x), wanted = __builtin_bit_cast(short, One(truth)); \
        CHECK_EQUAL(__builtin_bit_cast(short, next->y), got);                                         \
        CHECK(abs(got - wanted) <= 1);                                                                \
        misrounded += got != wanted;                                                                  \
    }
    EACH_FUNCTION(COMPARE)
    printf("%s: %u of %u results are not correctly rounded\n", type, misrounded, function_count * values);
    CHECK(misrounded < 50);
}

template <class One, class Two> __global__ void use_memory(Two *global)
{
    __shared__ Two shared[2];
    if (threadIdx.x < 2) shared[threadIdx.x] = global[threadIdx.x] = Two(0, 100);
    __syncthreads();
    for (Two *pairs : {global, &shared[0]}) {
        EXPECT(atomicAdd(&pairs[0].x, One(1)) < One(64));
        atomicAdd(&pairs[1], Two(2, -1));
        __syncthreads();
        EXPECT(pairs[0] == Two(64, 100) && pairs[1] == Two(128, 36));
    }
    __stcs(&global[2 + threadIdx.x], Two(threadIdx.x, 7));
    __stwt(&global[2 + threadIdx.x].y, One(9));
    EXPECT(__ldcg(&global[2 + threadIdx.x]) == Two(threadIdx.x, 9) && __ldcv(&global[2 + threadIdx.x].y) == One(9));
    volatile One *legacy = &global[2 + threadIdx.x].x;
    *legacy = htanh_approx(One(0.5f));
    EXPECT(fabsf((float)One(*legacy) - 0.4621f) < 0.004f);
}

int main()
{
    check_functions<half, half2>("half");
    check_functions<nv_bfloat16, nv_bfloat162>("bfloat16");
    half2 *memory;
    CHECK_OK(cudaMalloc(&memory, 66 * sizeof *memory));
    use_memory<half><<<1, 64>>>(memory);
    FINISH();
    use_memory<nv_bfloat16><<<1, 64>>>((nv_bfloat162 *)memory);
    FINISH();
}
