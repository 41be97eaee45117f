/* Parallel regions and synchronisation. */
#include "libs/openmp/openmp.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

void GOMP_parallel(void (*body)(void *), void *data, unsigned threads, unsigned flags);
void GOMP_parallel_start(void (*body)(void *), void *data, unsigned threads);
void GOMP_parallel_end(void);
void GOMP_critical_name_start(void **lock);
void GOMP_critical_name_end(void **lock);
bool GOMP_single_start(void);
void *GOMP_single_copy_start(void);
void GOMP_single_copy_end(void *data);

enum { MOST_CAPTURES = 256 };

/* A region's body takes a parameter for each variable it captures, and ignores any beyond. */
#define FOUR(f, i) f(i), f((i) + 1), f((i) + 2), f((i) + 3)
#define SIXTEEN(f, i) FOUR(f, i), FOUR(f, (i) + 4), FOUR(f, (i) + 8), FOUR(f, (i) + 12)
#define SIXTY_FOUR(f, i) SIXTEEN(f, i), SIXTEEN(f, (i) + 16), SIXTEEN(f, (i) + 32), SIXTEEN(f, (i) + 48)
#define ALL(f) SIXTY_FOUR(f, 0), SIXTY_FOUR(f, 64), SIXTY_FOUR(f, 128), SIXTY_FOUR(f, 192)
#define PARAMETER(i) void *
#define CAPTURE(i) region->captures[i]

typedef void region_body(int32_t *thread, int32_t *thread_in_team, ALL(PARAMETER));

struct region {
    region_body *body;
    void *captures[MOST_CAPTURES];
};

/* The loop that a one-thread region interrupted. */
struct suspended_loop {
    struct shared_loop loop;
    struct suspended_loop *outer;
};

MERGED _Thread_local unsigned __softwarp_omp_next_team_size;
MERGED _Thread_local struct suspended_loop *__softwarp_omp_suspended;

static void run_region(void *data)
{
    const struct region *region = data;
    struct shared_loop outer = __softwarp_omp_loop;
    int32_t thread = omp_get_thread_num();
    region->body(&thread, &thread, ALL(CAPTURE));
    __softwarp_omp_loop = outer;
}

MERGED void __kmpc_fork_call(__attribute__((unused)) const void *place, int32_t count, region_body *body, ...)
{
    if (count > MOST_CAPTURES) {
        fprintf(stderr, "softwarp: an OpenMP region in a .cu file can share at most %d variables\n", MOST_CAPTURES);
        abort();
    }
    struct region region = {.body = body};
    va_list captures;
    va_start(captures, body);
    for (int32_t i = 0; i < count; i++) region.captures[i] = va_arg(captures, void *);
    va_end(captures);
    unsigned threads = __softwarp_omp_next_team_size;
    __softwarp_omp_next_team_size = 0;
    GOMP_parallel(run_region, &region, threads, 0);
}

MERGED void __kmpc_serialized_parallel(SITE)
{
    struct suspended_loop *suspended = malloc(sizeof *suspended);
    if (!suspended) abort();
    *suspended = (struct suspended_loop){__softwarp_omp_loop, __softwarp_omp_suspended};
    __softwarp_omp_suspended = suspended;
    __softwarp_omp_next_team_size = 0;
    GOMP_parallel_start(NULL, NULL, 1);
}

MERGED void __kmpc_end_serialized_parallel(SITE)
{
    GOMP_parallel_end();
    struct suspended_loop *suspended = __softwarp_omp_suspended;
    __softwarp_omp_loop = suspended->loop;
    __softwarp_omp_suspended = suspended->outer;
    free(suspended);
}

MERGED int32_t __kmpc_global_thread_num(__attribute__((unused)) const void *place) { return 0; }
MERGED void __kmpc_push_num_threads(SITE, int32_t count) { __softwarp_omp_next_team_size = (unsigned)count; }
MERGED void __kmpc_push_proc_bind(SITE, __attribute__((unused)) int32_t policy) {}

MERGED void __kmpc_barrier(SITE) { GOMP_barrier(); }
MERGED void __kmpc_flush(__attribute__((unused)) const void *place) { atomic_thread_fence(memory_order_seq_cst); }
MERGED void __kmpc_critical(SITE, void **lock) { GOMP_critical_name_start(lock); }
MERGED void __kmpc_critical_with_hint(SITE, void **lock) { GOMP_critical_name_start(lock); }
MERGED void __kmpc_end_critical(SITE, void **lock) { GOMP_critical_name_end(lock); }
MERGED int32_t __kmpc_master(SITE) { return omp_get_thread_num() == 0; }
MERGED void __kmpc_end_master(SITE) {}
MERGED int32_t __kmpc_masked(SITE, int32_t chosen) { return omp_get_thread_num() == chosen; }
MERGED void __kmpc_end_masked(SITE) {}
MERGED int32_t __kmpc_single(SITE) { return GOMP_single_start(); }
MERGED void __kmpc_end_single(SITE) {}

/* Whichever thread comes first lends the team a slot, through which the thread that has the values shows them. */
MERGED void __kmpc_copyprivate(SITE, __attribute__((unused)) size_t bytes, void *values,
                               void (*copy)(void *to, void *from), int32_t has_them)
{
    void *own = NULL, **slot = GOMP_single_copy_start();
    if (!slot) GOMP_single_copy_end(slot = &own);
    if (has_them) *slot = values;
    GOMP_barrier();
    if (!has_them) copy(values, *slot);
    GOMP_barrier();
}

/* The result 1 tells the caller to add its own part now, and then to call the matching end. */
#define REDUCTION                                                                                                      \
    __attribute__((unused)) int32_t count, __attribute__((unused)) size_t bytes, __attribute__((unused)) void *values, \
        __attribute__((unused)) void *combine

MERGED int32_t __kmpc_reduce_nowait(SITE, REDUCTION, void **lock)
{
    GOMP_critical_name_start(lock);
    return 1;
}

MERGED int32_t __kmpc_reduce(SITE, REDUCTION, void **lock) __attribute__((alias("__kmpc_reduce_nowait")));
MERGED void __kmpc_end_reduce_nowait(SITE, void **lock) { GOMP_critical_name_end(lock); }

MERGED void __kmpc_end_reduce(SITE, void **lock)
{
    GOMP_critical_name_end(lock);
    GOMP_barrier();
}
