/* The benchmark's problems, and the harness that the CUDA, OpenCL and OpenMP programs share.
 * Each program takes [SCALE [NAME...]], where SCALE multiplies the work, and prints lines of `name value`. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_INPUTS = 4, QUEUED_LAUNCHES = 10000 };

struct buffer {
    void *bytes;
    size_t size;
};

struct problem {
    const char *name;
    int index; /* in problems.def */
    int input_count, n, m;
    float factor;
    unsigned grid[2], block[2];
    struct buffer inputs[MAX_INPUTS], output; /* the output holds its first contents */
};

/* One way of running problems. */
struct runner {
    bool (*open)(const struct problem *problem); /* false if it has no such kernel */
    double (*run_ms)(const struct problem *problem);
    void (*read_output)(const struct problem *problem, void *bytes);
    void (*close)(const struct problem *problem);
    void (*launch_empty)(void);
    void (*wait)(void);
    void (*measure_extras)(void);
};

/* Checks every result against the plain loops, and returns the exit status. */
int run_benchmark(const struct runner *runner, int count, char **arguments);
double now_ms(void);

#define PROBLEM(name, ...) \
    void make_##name(struct problem *problem, double scale), loop_##name(const struct problem *problem, void *output);
#include "problems.def"
#undef PROBLEM

#ifdef __cplusplus
}
#endif
