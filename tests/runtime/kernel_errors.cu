// What the runtime returns for misuse of kernels and symbols, and how a fault in a kernel sticks.
// test: run
#include "show.h"
#include <assert.h>

__device__ int numbers[4];
int host_numbers[4];

__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void store(int *address) { *address = numbers[0]; }
__global__ void trap() { __trap(); }
__global__ void insist(int value) { assert(value); }
void no_kernel() {}

#define SHOW_LAUNCH(...) (__VA_ARGS__, show(#__VA_ARGS__, cudaPeekAtLastError()))

static void launches()
{
    SHOW_LAUNCH(nothing<<<0, 1>>>());
    SHOW_LAUNCH(nothing<<<1, 0>>>());
    SHOW_LAUNCH(nothing<<<1, 1025>>>());
    SHOW_LAUNCH(nothing<<<1, dim3(32, 33)>>>());
    SHOW_LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
    SHOW_LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
    SHOW_LAUNCH(nothing<<<0x80000000U, 1>>>());
    SHOW_LAUNCH(bounded<<<1, 65>>>());
    SHOW_LAUNCH(nothing<<<1, 1, 49152>>>());
    SHOW_LAUNCH(nothing<<<1, 1, 49153>>>());
    SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
    SHOW_LAUNCH(nothing<<<1, 1, 65536>>>());
    SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    SHOW(cudaFuncSetAttribute(nothing, (cudaFuncAttribute)1, 1));
    SHOW(cudaFuncSetCacheConfig(nothing, (cudaFuncCache)9));
    SHOW(cudaLaunchKernel((const void *)store, 1, 1, NULL, 0, 0));
    SHOW(cudaLaunchKernel((const void *)NULL, 1, 1, NULL, 0, 0));
    SHOW(cudaLaunchCooperativeKernel(nothing, 1 << 20, 1024, NULL));
    SHOW(cudaLaunchCooperativeKernel(nothing, 1, 2048, NULL));
    cudaLaunchConfig_t empty = {};
    empty.gridDim.x = 0;
    SHOW(cudaLaunchKernelEx(&empty, nothing));

    cudaFuncAttributes attributes;
    int blocks = -1, grid = -1, block = -1;
    SHOW(cudaFuncGetAttributes(&attributes, bounded));
    SHOW_VALUE(attributes.maxThreadsPerBlock);
    SHOW_VALUE(attributes.maxDynamicSharedSizeBytes);
    SHOW(cudaFuncGetAttributes(NULL, nothing));
    SHOW(cudaFuncGetAttributes(&attributes, (const void *)NULL));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 0, 0));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 2048, 0));
    SHOW_VALUE(blocks);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 256, 1 << 20));
    SHOW_VALUE(blocks);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 256, 0));
    SHOW_VALUE(blocks);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(NULL, nothing, 256, 0));
    SHOW(cudaOccupancyMaxPotentialBlockSize(&grid, &block, nothing));
    SHOW_VALUE(block);
    SHOW(cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded));
    SHOW_VALUE(block);
    SHOW(cudaOccupancyMaxPotentialBlockSize(&grid, &block, nothing, 0, 100));
    SHOW_VALUE(block);
    SHOW(cudaOccupancyMaxPotentialBlockSize(NULL, &block, nothing));
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaFuncGetAttributes(&attributes, no_kernel));
    SHOW(cudaFuncSetCacheConfig(no_kernel, cudaFuncCachePreferL1));
    SHOW(cudaLaunchKernel(no_kernel, 1, 1, NULL));
}

static void symbols()
{
    void *address;
    size_t bytes = 0;
    SHOW(cudaGetSymbolSize(&bytes, numbers));
    SHOW_VALUE(bytes);
    SHOW(cudaGetSymbolSize(&bytes, host_numbers));
    SHOW(cudaGetSymbolAddress(&address, host_numbers));
    SHOW(cudaGetSymbolAddress(&address, (const void *)NULL));
    SHOW(cudaGetSymbolAddress(&address, (const void *)nothing));
    SHOW(cudaMemcpyToSymbol(host_numbers, host_numbers, 4));
    SHOW(cudaMemcpyToSymbol(host_numbers, host_numbers, 0));
    SHOW(cudaMemcpyToSymbol(&numbers, host_numbers, 4));
    SHOW(cudaMemcpyToSymbol(numbers, host_numbers, 17));
    SHOW(cudaMemcpyToSymbol(numbers, host_numbers, 4, 13));
    SHOW(cudaMemcpyToSymbol(numbers, NULL, 4));
    SHOW(cudaMemcpyToSymbol(numbers, host_numbers, 4, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToSymbol(numbers, host_numbers, 4, 0, cudaMemcpyDefault));
    SHOW(cudaMemcpyFromSymbol(host_numbers, numbers, 4, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyFromSymbol(host_numbers, numbers, 4, 16));
    SHOW(cudaMemcpy(numbers, host_numbers, 4, cudaMemcpyHostToDevice));
    CHECK_OK(cudaGetSymbolAddress(&address, numbers));
    SHOW(cudaFree(address));
}

static void illegal_address()
{
    int number, *device, *other;
    size_t bytes;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaDeviceProp properties;
    CHECK_OK(cudaMalloc(&device, 4));
    CHECK_OK(cudaStreamCreate(&stream));
    CHECK_OK(cudaEventCreate(&event));
    SHOW_LAUNCH(store<<<1, 1>>>(NULL));
    SHOW(cudaDeviceSynchronize());
    SHOW_VALUE(cudaPeekAtLastError());
    SHOW_VALUE(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    SHOW_LAUNCH(nothing<<<1, 1>>>());
    SHOW(cudaMalloc(&other, 4));
    SHOW(cudaMemcpy(&number, device, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToSymbol(numbers, host_numbers, 4));
    SHOW(cudaMemset(device, 0, 4));
    SHOW(cudaMemGetInfo(&bytes, &bytes));
    SHOW(cudaStreamQuery(stream));
    SHOW(cudaStreamSynchronize(stream));
    SHOW(cudaEventRecord(event));
    SHOW(cudaEventQuery(event));
    SHOW(cudaEventDestroy(event));
    SHOW(cudaStreamDestroy(stream));
    SHOW(cudaFree(NULL));
    SHOW(cudaFree(device));
    SHOW(cudaGetDevice(&number));
    SHOW(cudaGetDeviceCount(&number));
    SHOW(cudaGetDeviceProperties(&properties, 0));
    SHOW(cudaSetDevice(0));
    SHOW(cudaDeviceReset());
    SHOW(cudaMalloc(&device, 4));
    SHOW_LAUNCH(store<<<1, 1>>>(device));
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaSetDevice(0));
}

static void trapped()
{
    trap<<<1, 1>>>();
    SHOW(cudaStreamSynchronize(0));
    SHOW(cudaDeviceSynchronize());
}

static void failed_assertion()
{
    insist<<<1, 1>>>(0);
    SHOW(cudaMemcpyFromSymbol(host_numbers, numbers, 4));
    SHOW(cudaDeviceSynchronize());
}

int main()
{
    RUN_ALONE(launches);
    RUN_ALONE(symbols);
    RUN_ALONE(illegal_address);
    RUN_ALONE(trapped);
    RUN_ALONE(failed_assertion);
}
