// test: run
// expect: assert.cu:9: void at_most(int): block: [1,0,0], thread: [2,1,0] Assertion `rank <= limit` failed.
#include "check.h"

/* The other threads must not be left waiting at the barrier. */
__global__ void at_most(int limit)
{
    int rank = blockIdx.x * 6 + threadIdx.y * 3 + threadIdx.x;
    assert(rank <= limit);
    __syncthreads();
}

int main()
{
    at_most<<<2, dim3(3, 2)>>>(11);
    CHECK_OK(cudaDeviceSynchronize());
    at_most<<<2, dim3(3, 2)>>>(10);
    CHECK_EQUAL(cudaDeviceSynchronize(), cudaErrorAssert);
    CHECK_EQUAL(cudaDeviceSynchronize(), cudaErrorAssert);
}
