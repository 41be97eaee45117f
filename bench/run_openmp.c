/* Times the plain loops, and measures this machine's bandwidth and FMA peak on all cores. */
#include "problems.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static void (*const loops[])(const struct problem *, void *) = {
#define PROBLEM(name, ...) loop_##name,
#include "problems.def"
#undef PROBLEM
};

static void *output;

static bool open_problem(const struct problem *problem)
{
    output = aligned_alloc(4096, (problem->output.size + 4095) / 4096 * 4096);
    return output && memcpy(output, problem->output.bytes, problem->output.size);
}

static double run_ms(const struct problem *problem)
{
    double start_ms = now_ms();
    loops[problem->index](problem, output);
    return now_ms() - start_ms;
}

static void read_output(const struct problem *problem, void *bytes) { memcpy(bytes, output, problem->output.size); }

static void close_problem(const struct problem *problem)
{
    (void)problem;
    free(output);
}

/* A triad over arrays far larger than any cache, in huge pages. It counts three arrays' bytes. */
static double bandwidth_gbs(void)
{
    enum { COUNT = 64 << 20 };
    size_t bytes = sizeof(float) * 3 * COUNT;
    float *a = aligned_alloc(2 << 20, bytes), *b = a + COUNT, *c = b + COUNT;
    if (!a) abort();
    madvise(a, bytes, MADV_HUGEPAGE);
    memset(a, 0x3c, bytes);
    double best_ms = INFINITY;
    for (int run = 0; run < 7; run++) {
        double start_ms = now_ms();
#pragma omp parallel for
        for (int i = 0; i < COUNT; i++) c[i] = a[i] + 2 * b[i];
        best_ms = fmin(best_ms, now_ms() - start_ms);
    }
    free(a);
    return (double)bytes / best_ms / 1e6;
}

#ifdef __AVX512F__
enum { VECTOR_FLOATS = 16 };
#else
enum { VECTOR_FLOATS = 8 };
#endif

static double fma_gflops(void)
{
    typedef float vector __attribute__((vector_size(4 * VECTOR_FLOATS)));
    enum { CHAINS = 12, STEPS = 2000000 };
    static volatile float opaque = 0.5F;
    int threads = 0;
    double best_ms = INFINITY;
    for (int run = 0; run < 7; run++) {
        double start_ms = now_ms();
        threads = 0;
#pragma omp parallel reduction(+ : threads)
        {
            threads++;
            vector sums[CHAINS], factor = (vector){0} + opaque, total = {0};
            for (int i = 0; i < CHAINS; i++) sums[i] = factor + (float)i;
            for (int step = 0; step < STEPS; step++)
#pragma GCC unroll 12
                for (int i = 0; i < CHAINS; i++) sums[i] = sums[i] * factor + factor;
            for (int i = 0; i < CHAINS; i++) total += sums[i];
            for (int i = 0; i < VECTOR_FLOATS; i++)
                if (total[i] < 0) abort();
        }
        best_ms = fmin(best_ms, now_ms() - start_ms);
    }
    return 2.0 * VECTOR_FLOATS * CHAINS * STEPS * threads / best_ms / 1e6;
}

static void measure_machine(void) { printf("bandwidth_gbs %.2f\nfma_gflops %.1f\n", bandwidth_gbs(), fma_gflops()); }

int main(int count, char **arguments)
{
    return run_benchmark(
        &(struct runner){open_problem, run_ms, read_output, close_problem, NULL, NULL, measure_machine}, count,
        arguments);
}
