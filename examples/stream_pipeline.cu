// Sends an array through the device in chunks, so that copies of one chunk overlap the kernel of another.
//     softwarp run examples/stream_pipeline.cu
#include <cstdio>
#include <cstdlib>

static void check(cudaError_t error)
{
    if (error == cudaSuccess) return;
    fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

__host__ __device__ unsigned scramble(unsigned value)
{
    for (int round = 0; round < 8; round++) value = (value ^ value >> 15) * 2654435761U;
    return value;
}

__global__ void scramble_all(unsigned *values)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = scramble(values[i]);
}

int main()
{
    const int lanes = 3, chunks = 12, chunk = 1 << 16, count = chunks * chunk, threads = 256;
    const size_t chunk_bytes = chunk * sizeof(unsigned);

    // Only copies of page-locked ("pinned") memory leave the host free to queue more work.
    unsigned *values, *buffers[lanes];
    check(cudaMallocHost(&values, chunks * chunk_bytes));
    for (int i = 0; i < count; i++) values[i] = i;
    cudaStream_t streams[lanes];
    for (int lane = 0; lane < lanes; lane++) {
        check(cudaStreamCreate(&streams[lane]));
        check(cudaMalloc(&buffers[lane], chunk_bytes));
    }

    // The default stream waits for the others and they wait for it, so its events bracket the whole pipeline.
    cudaEvent_t start, end;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&end));
    check(cudaEventRecord(start));
    for (int i = 0; i < chunks; i++) {
        // A stream works in order, so its buffer is free again by the time its next chunk arrives.
        cudaStream_t stream = streams[i % lanes];
        unsigned *buffer = buffers[i % lanes], *part = values + i * chunk;
        check(cudaMemcpyAsync(buffer, part, chunk_bytes, cudaMemcpyHostToDevice, stream));
        scramble_all<<<chunk / threads, threads, 0, stream>>>(buffer);
        check(cudaGetLastError());
        check(cudaMemcpyAsync(part, buffer, chunk_bytes, cudaMemcpyDeviceToHost, stream));
    }
    check(cudaEventRecord(end));
    check(cudaEventSynchronize(end));

    float milliseconds;
    check(cudaEventElapsedTime(&milliseconds, start, end));
    int right = 0;
    for (int i = 0; i < count; i++) right += values[i] == scramble(i);
    printf("%d of %d values are right, after %.1f ms on %d streams\n", right, count, milliseconds, lanes);

    for (int lane = 0; lane < lanes; lane++) {
        check(cudaStreamDestroy(streams[lane]));
        check(cudaFree(buffers[lane]));
    }
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(end));
    check(cudaFreeHost(values));
    return right == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
