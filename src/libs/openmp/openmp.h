/* The calls that clang makes for OpenMP directives, on GCC's runtime.
 *
 * Programs link with g++ -fopenmp and mix .cu files with ones that GCC compiled, so there must be one runtime and it
 * must be GCC's. `softwarp cc` merges this library into each object that needs it; so everything here is weak. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MERGED __attribute__((weak))

/* Every call starts with its place in the source and the caller's number, and we need neither. */
#define SITE __attribute__((unused)) const void *place, __attribute__((unused)) int32_t thread

typedef unsigned long long iteration;

/* The calling thread's progress through a loop whose chunks are handed out at run time. */
struct shared_loop {
    iteration start, end, limit;
    bool ordered, started, has_first;
};
extern _Thread_local struct shared_loop __softwarp_omp_loop;

int omp_get_thread_num(void);
int omp_get_num_threads(void);
void GOMP_barrier(void);
