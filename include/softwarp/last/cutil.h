/* The error checks and timers that tutorials took from the early CUDA SDK. This folder is searched last, so a
 * project's own cutil.h wins. */
#pragma once
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef enum CUTBoolean { CUTFalse = 0, CUTTrue = 1 } CUTBoolean;

static inline void __cut_require(int holds, const char *what, const char *why, const char *file, int line)
{
    if (holds) return;
    fprintf(stderr, "%s:%d: %s: %s\n", file, line, what, why);
    exit(EXIT_FAILURE);
}

static inline void __cut_check(cudaError_t error, const char *what, const char *file, int line)
{
    if (error != cudaSuccess) __cut_require(0, what, cudaGetErrorString(error), file, line);
}

#define CUDA_SAFE_CALL(call)                            \
    {                                                   \
        __cut_check((call), #call, __FILE__, __LINE__); \
    }
#define CUDA_SAFE_CALL_NO_SYNC(call) CUDA_SAFE_CALL(call)
#define CUDA_SAFE_THREAD_SYNC() CUDA_SAFE_CALL(cudaDeviceSynchronize())
#define CUT_CHECK_ERROR(message)                                             \
    {                                                                        \
        __cut_check(cudaGetLastError(), (message), __FILE__, __LINE__);      \
        __cut_check(cudaDeviceSynchronize(), (message), __FILE__, __LINE__); \
    }
#define CUT_SAFE_CALL(call)                                                    \
    {                                                                          \
        __cut_require((call) == CUTTrue, #call, "failed", __FILE__, __LINE__); \
    }
#define CUT_SAFE_MALLOC(call)                                                      \
    {                                                                              \
        __cut_require((call) != NULL, #call, "out of memory", __FILE__, __LINE__); \
    }
#define CUT_CONDITION(condition)                                                       \
    {                                                                                  \
        __cut_require(!!(condition), #condition, "does not hold", __FILE__, __LINE__); \
    }
#define CUT_DEVICE_INIT(...) CUDA_SAFE_CALL(cudaSetDevice(0))
#define CUT_EXIT(...) exit(EXIT_SUCCESS);

struct __cut_timer {
    double total_ms, started_ms;
    unsigned runs;
    int exists, running;
};

/* Weak, so that all files of a program share the timers. A timer's name is its index plus one. */
__attribute__((weak)) struct __cut_timer *__cut_timers;
__attribute__((weak)) unsigned __cut_timer_count;

static inline double __cut_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static inline struct __cut_timer *__cut_timer_named(unsigned name)
{
    return name - 1 < __cut_timer_count && __cut_timers[name - 1].exists ? &__cut_timers[name - 1] : NULL;
}

static inline CUTBoolean cutCreateTimer(unsigned *name)
{
    const struct __cut_timer fresh = {0, 0, 0, 1, 0};
    unsigned index = 0;
    while (index < __cut_timer_count && __cut_timers[index].exists) index++;
    if (index == __cut_timer_count) {
        void *grown = realloc(__cut_timers, (index + 1) * sizeof fresh);
        if (!grown) return CUTFalse;
        __cut_timers = (struct __cut_timer *)grown;
        __cut_timer_count++;
    }
    __cut_timers[index] = fresh;
    *name = index + 1;
    return CUTTrue;
}

static inline CUTBoolean cutDeleteTimer(unsigned name)
{
    struct __cut_timer *timer = __cut_timer_named(name);
    if (!timer) return CUTFalse;
    timer->exists = 0;
    return CUTTrue;
}

static inline CUTBoolean cutStartTimer(unsigned name)
{
    struct __cut_timer *timer = __cut_timer_named(name);
    if (!timer) return CUTFalse;
    timer->started_ms = __cut_now_ms();
    timer->running = 1;
    return CUTTrue;
}

/* Milliseconds over all runs since the last reset, the current one included. */
static inline float cutGetTimerValue(unsigned name)
{
    const struct __cut_timer *timer = __cut_timer_named(name);
    if (!timer) return 0;
    return (float)(timer->total_ms + (timer->running ? __cut_now_ms() - timer->started_ms : 0));
}

static inline float cutGetAverageTimerValue(unsigned name)
{
    const struct __cut_timer *timer = __cut_timer_named(name);
    return timer && timer->runs ? (float)(timer->total_ms / timer->runs) : 0;
}

static inline CUTBoolean cutStopTimer(unsigned name)
{
    struct __cut_timer *timer = __cut_timer_named(name);
    if (!timer) return CUTFalse;
    if (!timer->running) return CUTTrue;
    timer->total_ms += __cut_now_ms() - timer->started_ms;
    timer->runs++;
    timer->running = 0;
    return CUTTrue;
}

static inline CUTBoolean cutResetTimer(unsigned name)
{
    struct __cut_timer *timer = __cut_timer_named(name);
    if (!timer) return CUTFalse;
    timer->total_ms = 0;
    timer->runs = 0;
    timer->started_ms = __cut_now_ms();
    return CUTTrue;
}
