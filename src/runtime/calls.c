/* Runtime calls that are one driver call each. */
#include "runtime/runtime.h"

cudaError_t cudaDeviceSynchronize(void) { SW_FORWARD(cuCtxSynchronize()); }
cudaError_t cudaMalloc(void **address, size_t bytes) { SW_FORWARD(cuMemAlloc((CUdeviceptr *)address, bytes)); }
cudaError_t cudaFree(void *address) { SW_FORWARD(cuMemFree((CUdeviceptr)address)); }
cudaError_t cudaMemset(void *to, int value, size_t bytes)
{
    SW_FORWARD(cuMemsetD8((CUdeviceptr)to, (unsigned char)value, bytes));
}
cudaError_t cudaEventCreate(cudaEvent_t *event) { SW_FORWARD(cuEventCreate(event, 0)); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) { SW_FORWARD(cuEventRecord(event, stream)); }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { SW_FORWARD(cuEventSynchronize(event)); }
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    SW_FORWARD(cuEventElapsedTime(milliseconds, start, end));
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    (void)kind;
    SW_FORWARD(cuMemcpy((CUdeviceptr)to, (CUdeviceptr)from, bytes));
}
