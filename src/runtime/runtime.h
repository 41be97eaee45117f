/* What the files of libcudart share. It reaches the driver only through the public API, in the table `sw_driver`.
 * Flags, enums, handles and many structs are the same in both APIs, and are passed on as they are. */
#pragma once
#include "base/errors.h"
#include "base/try.h"
#include "profile/trace_log.h"
#include <cuda.h>
#include <cuda_runtime_api.h>

struct sw_driver_calls {
#define SW_CALL(name, suffix, ...) __typeof__(name##suffix) *name##suffix;
#include "loader/calls.def"
#undef SW_CALL
};
extern struct sw_driver_calls sw_driver;

/* A driver call, with its result as a runtime error. */
#define SW_DRIVER(call) sw_runtime_error(sw_driver.call)

static inline cudaError_t sw_runtime_error(CUresult result)
{
    return result == CUDA_SUCCESS ? cudaSuccess : (cudaError_t)sw_runtime_error_of((int)result);
}

/* Loads and initialises the driver. Enough for calls that need no context. */
cudaError_t sw_runtime_start(void);

/* Loads the driver, and makes sure that this thread has a context. */
cudaError_t sw_runtime_enter(void);

/* Keeps a failure as this thread's last error. Every entry point returns through it. */
cudaError_t sw_runtime_leave(cudaError_t result);

/* The whole body of an entry point. `work` is usually a static function, which may use SW_TRY and SW_REQUIRE. */
#define SW_RUN(work) SW_RUN_AFTER(sw_runtime_enter, (work))
#define SW_RUN_WITHOUT_CONTEXT(work) SW_RUN_AFTER(sw_runtime_start, work)
#define SW_RUN_AFTER(enter, work)          \
    do {                                   \
        sw_trace_call(__func__);           \
        cudaError_t outcome_ = enter();    \
        if (!outcome_) outcome_ = (work);  \
        sw_trace_return();                 \
        return sw_runtime_leave(outcome_); \
    } while (0)

/* The whole body of an entry point that is one driver call. */
#define SW_FORWARD(call) SW_RUN(SW_DRIVER(call))

/* The whole body of an entry point that we have not built. */
#define SW_NOT_SUPPORTED()                              \
    do {                                                \
        sw_say("%s is not supported", __func__);        \
        return sw_runtime_leave(cudaErrorNotSupported); \
    } while (0)

/* All that follows needs sw_runtime_enter first, and leaves the last error alone. */

/* The current context's function for a kernel's host stub or a cudaKernel_t, loading its module if need be. */
cudaError_t sw_runtime_function(const void *kernel, CUfunction *function);

/* The way back: the host stub, or NULL if the function is not one of the runtime's. */
const void *sw_runtime_stub(CUfunction function);

/* The device address of `bytes` at `offset` in a __device__ or __constant__ variable. */
cudaError_t sw_runtime_symbol_range(const void *symbol, size_t offset, size_t bytes, void **address);

/* The bytes that one step of a copy's position or extent stands for: an array's element, or 1 if `array` is NULL. */
cudaError_t sw_runtime_copy_unit(cudaArray_t array, size_t *bytes);

/* Checks a copy and gives it in the driver's terms. Either side may be an array. */
cudaError_t sw_runtime_describe_copy(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *described);

/* The current context's module that holds a registered texture or surface reference, and its name there. */
cudaError_t sw_runtime_reference(const void *host_variable, CUmodule *module, const char **name);

cudaError_t sw_runtime_check_device(int device);

/* A device's primary context, which the runtime holds from its first use on. */
cudaError_t sw_runtime_primary_context(int device, CUcontext *context);
