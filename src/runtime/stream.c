/* Streams and events. */
#include "runtime/runtime.h"

cudaError_t cudaStreamCreate(cudaStream_t *stream) { SW_FORWARD(cuStreamCreate(stream, 0)); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    SW_FORWARD(cuStreamCreate(stream, flags));
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    SW_FORWARD(cuStreamCreateWithPriority(stream, flags, priority));
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) { SW_FORWARD(cuStreamDestroy_v2(stream)); }

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) { SW_FORWARD(cuStreamGetFlags(stream, flags)); }

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    SW_FORWARD(cuStreamGetPriority(stream, priority));
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) { SW_FORWARD(cuStreamGetId(stream, id)); }

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) { SW_FORWARD(cuStreamGetDevice(stream, device)); }

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue *value)
{
    SW_FORWARD(cuStreamGetAttribute(stream, (CUstreamAttrID)attribute, (CUstreamAttrValue *)value));
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, const cudaStreamAttrValue *value)
{
    SW_FORWARD(cuStreamSetAttribute(stream, (CUstreamAttrID)attribute, (const CUstreamAttrValue *)value));
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from)
{
    SW_FORWARD(cuStreamCopyAttributes(to, from));
}

cudaError_t cudaStreamQuery(cudaStream_t stream) { SW_FORWARD(cuStreamQuery(stream)); }

cudaError_t cudaStreamSynchronize(cudaStream_t stream) { SW_FORWARD(cuStreamSynchronize(stream)); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    SW_FORWARD(cuStreamWaitEvent(stream, event, flags));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    SW_FORWARD(cuLaunchHostFunc(stream, function, data));
}

/* The status that a callback can get has the same number in both APIs. */
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags)
{
    SW_FORWARD(cuStreamAddCallback(stream, (CUstreamCallback)(void (*)(void))callback, data, flags));
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { SW_FORWARD(cuEventCreate(event, 0)); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) { SW_FORWARD(cuEventCreate(event, flags)); }

cudaError_t cudaEventDestroy(cudaEvent_t event) { SW_FORWARD(cuEventDestroy_v2(event)); }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) { SW_FORWARD(cuEventRecord(event, stream)); }

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags)
{
    SW_FORWARD(cuEventRecordWithFlags(event, stream, flags));
}

cudaError_t cudaEventQuery(cudaEvent_t event) { SW_FORWARD(cuEventQuery(event)); }

cudaError_t cudaEventSynchronize(cudaEvent_t event) { SW_FORWARD(cuEventSynchronize(event)); }

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    SW_RUN(milliseconds ? SW_DRIVER(cuEventElapsedTime_v2(milliseconds, start, end)) : cudaErrorInvalidValue);
}
