// test: run
// env: SOFTWARP_VERBOSE=1 SOFTWARP_CACHE_DIR=cache
// expect: block 32x1x1: width 32, regions, compiled quickly in
// expect: block 32x1x1: width 32, regions, compiled in
// A long kernel's first tiny launches get a quick build, and later ones the full one, with the same results.
#include "check.h"

__host__ __device__ unsigned scramble(unsigned x)
{
#pragma unroll
    for (unsigned round = 0; round < 200; round++) x = (x ^ x >> 13) * 2654435761U + round;
    return x;
}

__global__ void each(unsigned *out, unsigned seed) { out[threadIdx.x] = scramble(threadIdx.x + seed); }

int main()
{
    unsigned *out;
    CHECK_OK(cudaMallocManaged(&out, 32 * sizeof *out));
    for (unsigned seed = 0; seed < 10; seed++) {
        each<<<1, 32>>>(out, seed);
        CHECK_OK(cudaDeviceSynchronize());
        for (unsigned i = 0; i < 32; i++) CHECK_EQUAL(out[i], scramble(i + seed));
    }
}
