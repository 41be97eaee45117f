// test: run
// expect: kernel scale(float*, float const*, int) used an illegal address
// expect: host memory that CUDA did not allocate
// A kernel that follows a malloc pointer faults, as on a GPU. One that only holds or compares it does not.
#include "check.h"

__global__ void scale(float *out, const float *in, int count)
{
    if (in && threadIdx.x < count) out[threadIdx.x] = 2 * in[threadIdx.x];
}

__global__ void keep(const float **out, const float *kept, bool follow) { *out = follow && *kept > 0 ? nullptr : kept; }

__global__ void offset_by(char *base, size_t distance) { base[distance] = 1; }

int main()
{
    float *host = (float *)calloc(32, sizeof *host), *device;
    const float **seen;
    CHECK_OK(cudaMalloc(&device, 32 * sizeof *device));
    CHECK_OK(cudaMallocManaged(&seen, sizeof *seen));
    keep<<<1, 1>>>(seen, host, false);
    scale<<<1, 32>>>(device, host, 0);
    offset_by<<<1, 1>>>((char *)device - (1 << 30), 1 << 30);
    CHECK_OK(cudaDeviceSynchronize());
    CHECK(*seen == host);

    CHECK_OK(cudaHostRegister(host, 32 * sizeof *host, cudaHostRegisterMapped));
    scale<<<1, 32>>>(device, host, 32);
    CHECK_OK(cudaDeviceSynchronize());
    CHECK_OK(cudaHostUnregister(host));

    scale<<<1, 32>>>(device, host, 32);
    CHECK_EQUAL(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
}
