/* The program's own functions, run in stream order. */
#include "driver/operation.h"

#include <stdlib.h>

static _Thread_local bool is_running;

/* A callback that called CUDA could wait for itself. */
bool callback_is_running(void) { return is_running; }

static void call_program(void *data, CUresult fault)
{
    const struct host_call *call = data;
    is_running = true;
    if (call->callback)
        call->callback(call->handle, fault, call->data);
    else if (fault == CUDA_SUCCESS)
        call->function(call->data);
    is_running = false;
}

CUresult host_call_run(CUstream stream, const struct host_call *call)
{
    struct host_call *kept = malloc(sizeof *kept);
    SW_REQUIRE(kept, CUDA_ERROR_OUT_OF_MEMORY);
    *kept = *call;
    sw_channel_submit(
        stream->queue->channel,
        &(struct sw_command){.kind = SW_COMMAND_HOST_CALL, .host_call = call_program, .data = kept, .retire = free});
    return CUDA_SUCCESS;
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data)
{
    SW_REQUIRE(function, CUDA_ERROR_INVALID_VALUE);
    return stream_submit(
        stream, &(struct operation){.kind = OPERATION_HOST_CALL, .host_call = {.function = function, .data = data}});
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data, unsigned flags)
{
    SW_REQUIRE(callback && !flags, CUDA_ERROR_INVALID_VALUE);
    return stream_submit(stream,
                         &(struct operation){.kind = OPERATION_HOST_CALL,
                                             .host_call = {.callback = callback, .handle = stream, .data = data}});
}
