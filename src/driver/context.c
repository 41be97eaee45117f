/* Initialisation and contexts. */
#include "driver/driver.h"

static struct CUctx_st primary;
static CUresult initialisation = CUDA_ERROR_NOT_INITIALIZED;
static _Thread_local CUcontext current;

static CUresult open_primary(void)
{
    SW_TRY(sw_device_open(0, &primary.device));
    SW_TRY(sw_space_create(primary.device, &primary.space));
    return sw_channel_create(primary.space, 0, &primary.null_channel);
}

static void initialise(void) { initialisation = open_primary(); }

CUresult cuInit(unsigned flags)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    SW_REQUIRE(flags == 0, CUDA_ERROR_INVALID_VALUE);
    pthread_once(&once, initialise);
    return initialisation;
}

CUresult context_current(CUcontext *context)
{
    SW_TRY(initialisation);
    SW_REQUIRE(current, CUDA_ERROR_INVALID_CONTEXT);
    *context = current;
    return sw_space_fault(current->space);
}

CUresult context_synchronise(CUcontext context)
{
    sw_channel_wait(context->null_channel);
    sw_space_flush_output(context->space);
    return sw_space_fault(context->space);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    SW_TRY(initialisation);
    SW_REQUIRE(device == 0, CUDA_ERROR_INVALID_DEVICE);
    *context = &primary;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context)
{
    current = context;
    return initialisation;
}

CUresult cuCtxGetCurrent(CUcontext *context)
{
    *context = current;
    return initialisation;
}

CUresult cuCtxSynchronize(void)
{
    SW_REQUIRE(current, CUDA_ERROR_INVALID_CONTEXT);
    return context_synchronise(current);
}
