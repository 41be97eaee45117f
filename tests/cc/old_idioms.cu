// test: run
// flags: -w
// More code that nvcc accepts and clang alone does not.
// clang-format off
#include "check.h"

template <class T> __device__ int width(T) { return 0; }
template <> int width<char>(char) { return blockDim.x; }
template <class T> __global__ void compute(T *);

__device__ int on_device(int x) { return x + 1; }
__host__ __device__ int either(int x)
{
    if (x == 1) return on_device(x);
    if (x == 2) x += threadIdx.x + 1;
    return x;
}

template <> void compute<int>(int *out)
{
    extern __shared__ int sized[4];
    __device__ __shared__ int both;
#pragma unroll
    sized[3] = both = 10;
    switch (*out) {
    case 0:
        const int step = 100;
        *out = step;
        break;
    case 1: *out = -1;
    }
    asm("add.u32 %0, %0, 1000;" : "+r"((unsigned)*out));
    *out += sized[3] + both + width('c') + either(1) + either(2);
}

__attribute__((noinline)) int sum_of_zeros(int n)
{
    int sum = 0, list[n + 1] = {0};
    float table[2][n] = {{0.0f}};
    for (int i = 0; i < n; i++) sum += list[i] + table[1][i], list[i] = table[1][i] = 7;
    return sum;
}

main()
{
    int *out, got = 0;
    CHECK_OK(cudaMalloc(&out, sizeof got));
    CHECK_OK(cudaMemset(out, 0, sizeof got));
    compute<<<1, 1>>>(out);
    CHECK_OK(cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQUAL(got, 1100 + 20 + 1 + 2 + 3);
    CHECK_EQUAL(either(5), 5);
    CHECK_EQUAL(sum_of_zeros(9) + sum_of_zeros(9), 0);
}
