/* Each thread's last error, and the words for errors. Sticky errors are the driver's, which repeats them. */
#include "runtime/runtime.h"

static _Thread_local cudaError_t last_error;

cudaError_t sw_runtime_leave(cudaError_t result)
{
    if (result != cudaSuccess && result != cudaErrorNotReady) last_error = result;
    return result;
}

cudaError_t cudaPeekAtLastError(void) { return last_error; }

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

static const char *or_unrecognised(const char *text) { return text ? text : "unrecognized error code"; }

const char *cudaGetErrorName(cudaError_t error) { return or_unrecognised(sw_runtime_error_name((int)error)); }
const char *cudaGetErrorString(cudaError_t error) { return or_unrecognised(sw_runtime_error_message((int)error)); }
