// test: run
// flags: -arch=sm_13 -O2
/* A program in the style of the first CUDA courses: no CUDA header, cutil.h, __mul24, and a last warp that needs no
 * barrier. */
#include <cutil.h>
#include <stdio.h>

#define N 5000
#define THREADS 128

__constant__ int weights[4];

__global__ void weigh(int *values, int n)
{
    register int i = __mul24(blockIdx.x, blockDim.x) + threadIdx.x;
    if (i < n) values[i] *= weights[i & 3];
}

__global__ void sum(const int *values, int *sums, int n)
{
    extern __shared__ int partial[];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    partial[t] = i < n ? values[i] : 0;
    __syncthreads();
    for (unsigned step = blockDim.x / 2; step > 32; step >>= 1) {
        if (t < step) partial[t] += partial[t + step];
        __syncthreads();
    }
    if (t < 32) {
        volatile int *warp = partial;
        for (int step = 32; step; step /= 2) warp[t] += warp[t + step];
    }
    if (t == 0) sums[blockIdx.x] = partial[0];
}

int main()
{
    const int blocks = (N + THREADS - 1) / THREADS, host_weights[4] = {1, -2, 3, 5};
    int values[N], sums[blocks], *device_values, *device_sums, wanted = 0, got = 0;
    for (int i = 0; i < N; i++) wanted += (values[i] = i % 97) * host_weights[i & 3];

    CUDA_SAFE_CALL(cudaMalloc((void **)&device_values, sizeof values));
    CUDA_SAFE_CALL(cudaMalloc((void **)&device_sums, sizeof sums));
    CUDA_SAFE_CALL(cudaMemcpy(device_values, values, sizeof values, cudaMemcpyHostToDevice));
    CUDA_SAFE_CALL(cudaMemcpyToSymbol(weights, host_weights, sizeof host_weights));
    weigh<<<blocks, THREADS>>>(device_values, N);
    sum<<<blocks, THREADS, THREADS * sizeof(int)>>>(device_values, device_sums, N);
    CUT_CHECK_ERROR("sum");
    CUDA_SAFE_CALL(cudaThreadSynchronize());
    CUDA_SAFE_CALL(cudaMemcpy(sums, device_sums, sizeof sums, cudaMemcpyDeviceToHost));

    for (int i = 0; i < blocks; i++) got += sums[i];
    printf("%d, and the host has %d\n", got, wanted);
    return got != wanted;
}
