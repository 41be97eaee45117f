/* Assertions for kernels. A failed one records its line, and FINISH reports it on the host. */
#pragma once
#include "check.h"

static __device__ int failed_line, checks_made;

#define EXPECT(...)                                 \
    do {                                            \
        checks_made = 1;                            \
        if (!(__VA_ARGS__)) failed_line = __LINE__; \
    } while (0)

static __global__ void collect_checks(int *results)
{
    results[0] = failed_line;
    results[1] = checks_made;
    checks_made = 0;
}

/* Call after a launch. */
static inline void finish(const char *file, int line)
{
    int *on_device, results[2];
    check_equal(cudaGetLastError(), cudaSuccess, "the launch", file, line);
    check_equal(cudaMalloc(&on_device, sizeof results), cudaSuccess, "the allocation", file, line);
    collect_checks<<<1, 1>>>(on_device);
    check_equal(cudaMemcpy(results, on_device, sizeof results, cudaMemcpyDeviceToHost), cudaSuccess, "the run", file,
                line);
    check_equal(results[0], 0, "the line of the failed EXPECT", file, line);
    check_equal(results[1], 1, "whether anything was checked", file, line);
    cudaFree(on_device);
}
#define FINISH() finish(__FILE__, __LINE__)
