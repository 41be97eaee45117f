/* Passing failures up. Both work on CUresult and on cudaError_t; use neither while holding a lock. */
#pragma once
#include "base/log.h"

#define SW_TRY(call)                        \
    do {                                    \
        __auto_type failure_ = (call);      \
        if (failure_ != 0) return failure_; \
    } while (0)

#define SW_REQUIRE(condition, error)                                                \
    do {                                                                            \
        if (!(condition)) {                                                         \
            sw_say_verbose("%s: %s, for want of %s", __func__, #error, #condition); \
            return error;                                                           \
        }                                                                           \
    } while (0)
