// test: run
// flags: -O3
/* A check on the host that overflows an int wraps as the kernel does, which is what GCC makes of it under nvcc. */
#include "check.h"

enum { COUNT = 100000 };

__global__ void squares(int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = (unsigned)i * i;
}

int main()
{
    static int results[COUNT];
    int *on_device;
    CHECK_OK(cudaMalloc(&on_device, sizeof results));
    squares<<<COUNT / 100, 100>>>(on_device);
    CHECK_OK(cudaMemcpy(results, on_device, sizeof results, cudaMemcpyDeviceToHost));
    for (int i = 0; i < COUNT; i++) CHECK(results[i] == i * i);
}
