/* Runs the problems as CUDA kernels. softwarp and nvcc both build it. */
#include "added.cuh"
#include "problems.h"
#include "textbook.cuh"
#include <cstdio>

#define CHECK(call)                                                    \
    if (cudaError_t error = (call)) {                                  \
        fprintf(stderr, "%s: %s\n", #call, cudaGetErrorString(error)); \
        exit(2);                                                       \
    }

static const void *const kernels[] = {
#define PROBLEM(name, ...) (const void *)name,
#include "problems.def"
#undef PROBLEM
};

static void *buffers[MAX_INPUTS + 1];
static cudaEvent_t start, end;

static bool open_problem(const problem *p)
{
    for (int i = 0; i <= p->input_count; i++) {
        buffer host = i < p->input_count ? p->inputs[i] : p->output;
        CHECK(cudaMalloc(&buffers[i], host.size));
        CHECK(cudaMemcpy(buffers[i], host.bytes, host.size, cudaMemcpyHostToDevice));
    }
    return true;
}

template <class Work> static double time_ms(Work work)
{
    float elapsed_ms;
    CHECK(cudaEventRecord(start));
    CHECK(work());
    CHECK(cudaEventRecord(end));
    CHECK(cudaEventSynchronize(end));
    CHECK(cudaEventElapsedTime(&elapsed_ms, start, end));
    return elapsed_ms;
}

static double run_ms(const problem *p)
{
    const void *arguments[MAX_INPUTS + 4], **next = arguments;
    for (int i = 0; i <= p->input_count; i++) *next++ = &buffers[i];
    *next++ = &p->n;
    if (p->m) *next++ = &p->m;
    *next = &p->factor;
    return time_ms([&] {
        return cudaLaunchKernel(kernels[p->index], dim3(p->grid[0], p->grid[1]), dim3(p->block[0], p->block[1]),
                                (void **)arguments, 0, 0);
    });
}

static void read_output(const problem *p, void *bytes)
{
    CHECK(cudaMemcpy(bytes, buffers[p->input_count], p->output.size, cudaMemcpyDeviceToHost));
}

static void close_problem(const problem *p)
{
    for (int i = 0; i <= p->input_count; i++) CHECK(cudaFree(buffers[i]));
}

static void launch_empty() { empty<<<1, 1>>>(); }

static void synchronise() { CHECK(cudaDeviceSynchronize()); }

static void measure_copy()
{
    const size_t bytes = 256 << 20;
    char *both;
    double best_ms = INFINITY;
    CHECK(cudaMalloc(&both, 2 * bytes));
    CHECK(cudaMemset(both, 1, 2 * bytes));
    for (int run = 0; run < 7; run++)
        best_ms =
            fmin(best_ms, time_ms([&] { return cudaMemcpy(both, both + bytes, bytes, cudaMemcpyDeviceToDevice); }));
    CHECK(cudaFree(both));
    printf("copy_gbs %.2f\n", 2.0 * bytes / best_ms / 1e6);
}

int main(int count, char **arguments)
{
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&end));
    runner cuda = {open_problem, run_ms, read_output, close_problem, launch_empty, synchronise, measure_copy};
    return run_benchmark(&cuda, count, arguments);
}
