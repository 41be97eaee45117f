// test: run
// expect: freed a pointer twice
#include "check.h"

__device__ void *volatile buffer;

__global__ void free_twice()
{
    buffer = malloc(100);
    free(buffer);
    free(buffer);
}

int main()
{
    free_twice<<<1, 1>>>();
    CHECK_EQUAL(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
}
