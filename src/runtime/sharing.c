/* Memory and events shared with other processes, or with other APIs. */
#include "runtime/runtime.h"

union event_handle {
    cudaIpcEventHandle_t runtime;
    CUipcEventHandle driver;
};

union memory_handle {
    cudaIpcMemHandle_t runtime;
    CUipcMemHandle driver;
};

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event)
{
    SW_FORWARD(cuIpcGetEventHandle((CUipcEventHandle *)handle, event));
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle)
{
    SW_FORWARD(cuIpcOpenEventHandle(event, (union event_handle){handle}.driver));
}

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *address)
{
    SW_FORWARD(cuIpcGetMemHandle((CUipcMemHandle *)handle, (CUdeviceptr)address));
}

cudaError_t cudaIpcOpenMemHandle(void **address, cudaIpcMemHandle_t handle, unsigned flags)
{
    SW_FORWARD(cuIpcOpenMemHandle_v2((CUdeviceptr *)address, (union memory_handle){handle}.driver, flags));
}

cudaError_t cudaIpcCloseMemHandle(void *address) { SW_FORWARD(cuIpcCloseMemHandle((CUdeviceptr)address)); }

cudaError_t cudaImportExternalMemory(cudaExternalMemory_t *memory,
                                     const struct cudaExternalMemoryHandleDesc *description)
{
    (void)memory;
    (void)description;
    SW_NOT_SUPPORTED();
}

cudaError_t cudaExternalMemoryGetMappedBuffer(void **address, cudaExternalMemory_t memory,
                                              const struct cudaExternalMemoryBufferDesc *description)
{
    (void)address;
    (void)memory;
    (void)description;
    SW_NOT_SUPPORTED();
}

cudaError_t cudaDestroyExternalMemory(cudaExternalMemory_t memory)
{
    (void)memory;
    SW_NOT_SUPPORTED();
}

cudaError_t cudaImportExternalSemaphore(cudaExternalSemaphore_t *semaphore,
                                        const struct cudaExternalSemaphoreHandleDesc *description)
{
    (void)semaphore;
    (void)description;
    SW_NOT_SUPPORTED();
}

cudaError_t cudaSignalExternalSemaphoresAsync(const cudaExternalSemaphore_t *semaphores,
                                              const struct cudaExternalSemaphoreSignalParams *parameters,
                                              unsigned count, cudaStream_t stream)
{
    (void)semaphores;
    (void)parameters;
    (void)count;
    (void)stream;
    SW_NOT_SUPPORTED();
}

cudaError_t cudaWaitExternalSemaphoresAsync(const cudaExternalSemaphore_t *semaphores,
                                            const struct cudaExternalSemaphoreWaitParams *parameters, unsigned count,
                                            cudaStream_t stream)
{
    (void)semaphores;
    (void)parameters;
    (void)count;
    (void)stream;
    SW_NOT_SUPPORTED();
}

cudaError_t cudaDestroyExternalSemaphore(cudaExternalSemaphore_t semaphore)
{
    (void)semaphore;
    SW_NOT_SUPPORTED();
}
