/* Events: each record is a new semaphore. */
#include "driver/driver.h"

#include <stdlib.h>

struct CUevent_st {
    struct sw_semaphore *latest;
};

CUresult cuEventCreate(CUevent *event, unsigned flags)
{
    SW_REQUIRE(event && !flags, CUDA_ERROR_INVALID_VALUE);
    *event = calloc(1, sizeof **event);
    return *event ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuEventRecord(CUevent event, CUstream stream)
{
    CUcontext context;
    SW_TRY(context_current(&context));
    SW_REQUIRE(event && !stream, CUDA_ERROR_INVALID_HANDLE);
    sw_semaphore_drop(event->latest);
    event->latest = sw_semaphore_create();
    SW_REQUIRE(event->latest, CUDA_ERROR_OUT_OF_MEMORY);
    sw_channel_submit(context->null_channel,
                      &(struct sw_command){.kind = SW_COMMAND_RELEASE, .semaphore = event->latest});
    return CUDA_SUCCESS;
}

CUresult cuEventSynchronize(CUevent event)
{
    CUcontext context;
    SW_REQUIRE(event, CUDA_ERROR_INVALID_HANDLE);
    if (event->latest) sw_semaphore_wait(event->latest);
    return context_current(&context);
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end)
{
    SW_REQUIRE(start && end && start->latest && end->latest, CUDA_ERROR_INVALID_HANDLE);
    uint64_t start_ns = sw_semaphore_released_ns(start->latest), end_ns = sw_semaphore_released_ns(end->latest);
    SW_REQUIRE(start_ns && end_ns, CUDA_ERROR_NOT_READY);
    *milliseconds = (float)(int64_t)(end_ns - start_ns) / 1e6F;
    return CUDA_SUCCESS;
}
