// test: run
// env: SOFTWARP_WIDTH=32
// env: SOFTWARP_WIDTH=1
/* cp.async with its groups and zero fill, and mbarrier between warps and between lanes. It passes on a GPU too. */
#include "check.h"
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>

enum { THREADS = 96, ROUNDS = 5 };

__global__ void copy(const int *in, int *out)
{
    __shared__ __align__(16) int tile[THREADS][8];
    int t = threadIdx.x, *own = tile[t];
    __pipeline_memcpy_async(own, in + 4 * t, 16, 4 * (t % 5));
    __pipeline_commit();
    __pipeline_memcpy_async(own + 4, in + 2 * t, 8);
    __pipeline_memcpy_async(own + 6, in + t, 4);
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; cp.async.ca.shared.global.L2::128B [%0], [%1], 4, p; }" ::"r"(
                     (unsigned)__cvta_generic_to_shared(own + 7)),
                 "l"(in + t), "r"(t % 2)
                 : "memory");
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    for (int i = 0; i < 8; i++) out[8 * (THREADS - 1 - t) + i] = tile[THREADS - 1 - t][i];
}

/* The last `producers` threads hand a value a round to the others, which come first and so have to wait. */
__global__ void hand_over(const int *in, int *out, int producers)
{
    __shared__ __mbarrier_t full, empty;
    __shared__ int slots[THREADS];
    int t = threadIdx.x, consumers = THREADS - producers, sum = 0;
    if (t == 0) __mbarrier_init(&full, THREADS), __mbarrier_init(&empty, THREADS);
    __syncthreads();
    for (int round = 0; round < ROUNDS; round++) {
        if (t < consumers) {
            (void)__mbarrier_arrive(&empty);
            __mbarrier_token_t token = __mbarrier_arrive(&full);
            while (!__mbarrier_test_wait(&full, token)) continue;
            sum += slots[consumers + t % producers];
        } else {
            (void)__mbarrier_arrive(&empty);
            while (!__mbarrier_test_wait_parity(&empty, round % 2)) continue;
            __pipeline_memcpy_async(&slots[t], in + round * THREADS + t, 4);
            __pipeline_arrive_on(&full);
            __mbarrier_token_t token = __mbarrier_arrive(&full);
            while (!__mbarrier_test_wait(&full, token)) continue;
        }
    }
    out[t] = sum;
}

__global__ void count_down(int *out)
{
    __shared__ __mbarrier_t barrier;
    __mbarrier_token_t token;
    __mbarrier_init(&barrier, 5);
    asm volatile("mbarrier.arrive.noComplete.b64 %0, [%1], 3;" : "=l"(token) : "l"(&barrier) : "memory");
    out[0] = (int)__mbarrier_token_pending_count(token);
    (void)__mbarrier_arrive_and_drop(&barrier);
    out[1] = __mbarrier_test_wait(&barrier, token);
    (void)__mbarrier_arrive(&barrier);
    out[2] = __mbarrier_test_wait(&barrier, token);
    asm volatile("mbarrier.arrive.noComplete.b64 %0, [%1], 1;" : "=l"(token) : "l"(&barrier) : "memory");
    out[3] = (int)__mbarrier_token_pending_count(token);
    __mbarrier_inval(&barrier);
}

int main()
{
    int *in, *out, host[8 * THREADS];
    for (int i = 0; i < 8 * THREADS; i++) host[i] = i + 1;
    CHECK_OK(cudaMalloc((void **)&in, sizeof host));
    CHECK_OK(cudaMalloc((void **)&out, sizeof host));
    CHECK_OK(cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice));

    copy<<<1, THREADS>>>(in, out);
    CHECK_OK(cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
    for (int t = 0; t < THREADS; t++) {
        for (int i = 0; i < 4; i++) CHECK_EQUAL(host[8 * t + i], i < 4 - t % 5 ? 4 * t + i + 1 : 0);
        CHECK_EQUAL(host[8 * t + 5], 2 * t + 2);
        CHECK_EQUAL(host[8 * t + 6], t + 1);
        CHECK_EQUAL(host[8 * t + 7], t % 2 ? 0 : t + 1);
    }

    for (int producers = 32; producers > 0; producers -= 27) {
        hand_over<<<1, THREADS>>>(in, out, producers);
        CHECK_OK(cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
        for (int t = 0; t < THREADS - producers; t++)
            CHECK_EQUAL(host[t],
                        ROUNDS * (THREADS - producers + t % producers + 1) + THREADS * ROUNDS * (ROUNDS - 1) / 2);
    }

    count_down<<<1, 1>>>(out);
    CHECK_OK(cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
    CHECK(host[0] == 5 && host[1] == 0 && host[2] == 1 && host[3] == 4);

    copy<<<1, THREADS>>>(in + 1, out);
    CHECK_EQUAL(cudaDeviceSynchronize(), cudaErrorMisalignedAddress);
}
