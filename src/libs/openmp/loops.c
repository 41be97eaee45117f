/* Work-sharing loops. clang numbers a loop's iterations from 0 in steps of 1, and its upper bounds are inclusive. */
#include "libs/openmp/openmp.h"

typedef bool chunked_start(bool up, iteration from, iteration to, iteration step, iteration chunk, iteration *start,
                           iteration *end);
typedef bool runtime_start(bool up, iteration from, iteration to, iteration step, iteration *start, iteration *end);
chunked_start GOMP_loop_ull_dynamic_start, GOMP_loop_ull_guided_start, GOMP_loop_ull_ordered_static_start,
    GOMP_loop_ull_ordered_dynamic_start, GOMP_loop_ull_ordered_guided_start;
runtime_start GOMP_loop_ull_runtime_start, GOMP_loop_ull_ordered_runtime_start;
bool GOMP_loop_ull_runtime_next(iteration *start, iteration *end); /* these two serve any schedule */
bool GOMP_loop_ull_ordered_runtime_next(iteration *start, iteration *end);
void GOMP_loop_end_nowait(void);
void GOMP_ordered_start(void);
void GOMP_ordered_end(void);

enum { STATIC_CHUNKED = 33, STATIC = 34, DYNAMIC = 35, RUNTIME = 37, ORDERED = 32, WITHOUT_MODIFIERS = 0xff };

MERGED _Thread_local struct shared_loop __softwarp_omp_loop;

struct share {
    iteration start, end, stride;
    bool has_last;
};

static struct share static_share(int32_t schedule, iteration count, iteration chunk)
{
    iteration me = (iteration)omp_get_thread_num(), team = (iteration)omp_get_num_threads();
    if ((schedule & WITHOUT_MODIFIERS) != STATIC) {
        chunk = chunk < 1 ? 1 : chunk > count ? count : chunk;
        iteration chunks = (count - 1) / chunk + 1, start = (me < chunks ? me : chunks) * chunk;
        return (struct share){start, start + chunk, chunk * (team < chunks ? team : chunks), (chunks - 1) % team == me};
    }
    iteration least = count / team, extra = count % team;
    iteration start = me * least + (me < extra ? me : extra), end = start + least + (me < extra);
    return (struct share){start, end, count, start < end && end == count};
}

static void start_shared(int32_t schedule, iteration from, iteration limit, iteration chunk)
{
    struct shared_loop loop = {.limit = limit};
    int kind = schedule & WITHOUT_MODIFIERS;
    loop.ordered = kind >= STATIC_CHUNKED + ORDERED;
    if (loop.ordered) kind -= ORDERED;
    chunked_start *start = loop.ordered ? GOMP_loop_ull_ordered_guided_start : GOMP_loop_ull_guided_start;
    if (kind == DYNAMIC) start = loop.ordered ? GOMP_loop_ull_ordered_dynamic_start : GOMP_loop_ull_dynamic_start;
    if (kind <= STATIC && loop.ordered) start = GOMP_loop_ull_ordered_static_start;
    runtime_start *start_as_set = loop.ordered ? GOMP_loop_ull_ordered_runtime_start : GOMP_loop_ull_runtime_start;
    loop.has_first = kind == RUNTIME ? start_as_set(true, from, limit, 1, &loop.start, &loop.end)
                                     : start(true, from, limit, 1, kind == STATIC ? 0 : chunk, &loop.start, &loop.end);
    __softwarp_omp_loop = loop;
}

static bool next_chunk(struct shared_loop *loop)
{
    bool found = loop->has_first;
    if (loop->started)
        found =
            (loop->ordered ? GOMP_loop_ull_ordered_runtime_next : GOMP_loop_ull_runtime_next)(&loop->start, &loop->end);
    loop->started = true;
    if (!found) GOMP_loop_end_nowait();
    return found;
}

#define LOOPS(suffix, type)                                                                                          \
    MERGED void __kmpc_for_static_init_##suffix(SITE, int32_t schedule, int32_t *has_last, type *lower, type *upper, \
                                                type *stride, __attribute__((unused)) type step, type chunk)         \
    {                                                                                                                \
        struct share share = static_share(schedule, (iteration) * upper + 1, (iteration)chunk);                      \
        *has_last = share.has_last;                                                                                  \
        *lower = (type)share.start;                                                                                  \
        *upper = (type)(share.end - 1);                                                                              \
        *stride = (type)share.stride;                                                                                \
    }                                                                                                                \
    MERGED void __kmpc_dispatch_init_##suffix(SITE, int32_t schedule, type lower, type upper,                        \
                                              __attribute__((unused)) type step, type chunk)                         \
    {                                                                                                                \
        start_shared(schedule, (iteration)lower, (iteration)upper + 1, (iteration)chunk);                            \
    }                                                                                                                \
    MERGED int32_t __kmpc_dispatch_next_##suffix(SITE, int32_t *has_last, type *lower, type *upper, type *stride)    \
    {                                                                                                                \
        struct shared_loop *loop = &__softwarp_omp_loop;                                                             \
        if (!next_chunk(loop)) return 0;                                                                             \
        *has_last = loop->end == loop->limit;                                                                        \
        *lower = (type)loop->start;                                                                                  \
        *upper = (type)(loop->end - 1);                                                                              \
        *stride = 1;                                                                                                 \
        return 1;                                                                                                    \
    }                                                                                                                \
    MERGED void __kmpc_dispatch_fini_##suffix(SITE) {}

LOOPS(4, int32_t)
LOOPS(4u, uint32_t)
LOOPS(8, int64_t)
LOOPS(8u, uint64_t)

MERGED void __kmpc_for_static_fini(SITE) {}
MERGED void __kmpc_dispatch_deinit(SITE) {}
MERGED void __kmpc_ordered(SITE) { GOMP_ordered_start(); }
MERGED void __kmpc_end_ordered(SITE) { GOMP_ordered_end(); }
