// test: run
// nvcuda::experimental's awbarrier and pipeline. It passes on a GPU too; with NVIDIA's headers, build it for that GPU's
// capability.
#include "device_check.h"
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

using namespace nvcuda::experimental;

enum { THREADS = 64 };
__device__ __align__(16) int source[4 * THREADS];

__global__ void fill() { source[threadIdx.x] = threadIdx.x + 1; }

__global__ void exchange()
{
    __shared__ awbarrier barrier;
    __shared__ __align__(16) int slots[2][THREADS], rows[THREADS][4];
    int own = threadIdx.x, other = THREADS - 1 - own;
    if (own == 0) init(&barrier, THREADS);
    __syncthreads();

    pipeline copies;
    memcpy_async(slots[0][own], source[own], copies);
    size_t first = copies.commit();
    memcpy_async(segment<4>(rows[own]), segment<2>((const int *)source + 4 * own), copies);
    copies.commit();
    copies.wait(first + 1); // NVIDIA's waits only for the batches before the one named
    EXPECT(slots[0][own] == own + 1);
    copies.wait_prior<0>();
    barrier.arrive_and_wait();
    EXPECT(rows[other][1] == 4 * other + 2 && rows[other][2] == 0);

    memcpy_async(slots[1][own], source[THREADS + own], copies);
    copies.arrive_on(barrier);
    barrier.wait(barrier.arrive());
    EXPECT(slots[1][other] == THREADS + other + 1);
}

// Threads take turns, since a GPU gives lanes that arrive together one count. The first then drops out.
__global__ void count_arrivals()
{
    __shared__ awbarrier barrier;
    unsigned own = threadIdx.x;
    if (own == 0) init(&barrier, THREADS);
    for (unsigned phase = 0; phase < 2; phase++) {
        for (unsigned turn = phase; turn < THREADS; turn++) {
            __syncthreads();
            if (own != turn) continue;
            auto token = own == 0 ? barrier.arrive_and_drop() : barrier.arrive();
            EXPECT(token.pending_count() == THREADS - own);
        }
    }
}

int main()
{
    fill<<<1, 4 * THREADS>>>();
    exchange<<<1, THREADS>>>();
    count_arrivals<<<1, THREADS>>>();
    FINISH();
}
