/* What the files of libcudart share. It reaches the driver only through the public API, in the table `sw_driver`.
 * It may be linked statically into users' programs, so every name that leaves a file starts with sw_. */
#pragma once
#include "base/try.h"
#include <cuda.h>
#include <cuda_runtime_api.h>

struct sw_driver_calls {
#define SW_CALL(name, suffix, ...) __typeof__(name##suffix) *name##suffix;
#include "loader/calls.def"
#undef SW_CALL
};
extern struct sw_driver_calls sw_driver;

/* Loads the driver, and makes sure that this thread has a context. */
cudaError_t sw_runtime_enter(void);

/* Keeps a failure as this thread's last error. */
cudaError_t sw_runtime_leave(cudaError_t result);

/* The whole body of a call that is one driver call. Errors have the same numbers in both APIs. */
#define SW_FORWARD(call)                                                            \
    do {                                                                            \
        cudaError_t entered_ = sw_runtime_enter();                                  \
        return sw_runtime_leave(entered_ ? entered_ : (cudaError_t)sw_driver.call); \
    } while (0)
