// Smooths a signal with every kind of device memory: constant, global, shared, local and registers.
//     softwarp run examples/memory_hierarchy.cu
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cudaError_t error)
{
    if (error == cudaSuccess) return;
    fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

constexpr int radius = 2, taps = 2 * radius + 1, threads = 128;

__constant__ int weights[taps]; // constant: set by the host, read by every thread
__device__ int brightest;       // global: one for the whole device

__global__ void smooth(const int *signal, int *smoothed, int count)
{
    __shared__ int tile[threads + 2 * radius]; // shared: one for each block, so each sample is fetched once
    int first = blockIdx.x * threads;          // registers: a thread's scalars
    for (int i = threadIdx.x; i < threads + 2 * radius; i += threads)
        tile[i] = signal[min(max(first + i - radius, 0), count - 1)];
    __syncthreads();

    int products[taps]; // local: a thread's own array
    for (int tap = 0; tap < taps; tap++) products[tap] = weights[tap] * tile[threadIdx.x + tap];
    int sum = 0;
    for (int product : products) sum += product;
    if (first + threadIdx.x >= count) return;
    smoothed[first + threadIdx.x] = sum;
    atomicMax(&brightest, sum);
}

int main()
{
    const int count = 100000, host_weights[taps] = {1, 4, 6, 4, 1};
    const size_t bytes = count * sizeof(int);
    std::vector<int> signal(count), smoothed(count);
    for (int i = 0; i < count; i++) signal[i] = i * 7919 % 256;

    int *device_signal, *device_smoothed, peak;
    check(cudaMalloc(&device_signal, bytes));
    check(cudaMalloc(&device_smoothed, bytes));
    check(cudaMemcpy(device_signal, signal.data(), bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpyToSymbol(weights, host_weights, sizeof host_weights));
    smooth<<<(count + threads - 1) / threads, threads>>>(device_signal, device_smoothed, count);
    check(cudaGetLastError());
    check(cudaMemcpy(smoothed.data(), device_smoothed, bytes, cudaMemcpyDeviceToHost));
    check(cudaMemcpyFromSymbol(&peak, brightest, sizeof peak));
    check(cudaFree(device_signal));
    check(cudaFree(device_smoothed));

    int right = 0, host_peak = 0;
    for (int i = 0; i < count; i++) {
        int sum = 0;
        for (int tap = 0; tap < taps; tap++)
            sum += host_weights[tap] * signal[min(max(i + tap - radius, 0), count - 1)];
        right += smoothed[i] == sum;
        host_peak = max(host_peak, sum);
    }
    printf("%d of %d samples are right, and the peak is %d\n", right, count, peak);
    return right == count && peak == host_peak ? EXIT_SUCCESS : EXIT_FAILURE;
}
