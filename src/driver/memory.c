/* Device memory, copies and fills. */
#include "driver/driver.h"

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes)
{
    CUcontext context;
    uint64_t start;
    SW_TRY(context_current(&context));
    SW_REQUIRE(address && bytes > 0, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(sw_space_allocate(context->space, SW_MEMORY_DEVICE, bytes, &start));
    *address = start;
    return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address)
{
    CUcontext context;
    SW_TRY(context_current(&context));
    SW_TRY(context_synchronise(context));
    SW_REQUIRE(!address || sw_space_free(context->space, address), CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

static CUresult transfer(enum sw_command_kind kind, struct sw_transfer what)
{
    CUcontext context;
    SW_TRY(context_current(&context));
    what.height = what.depth = 1;
    sw_channel_submit(context->null_channel, &(struct sw_command){.kind = kind, .transfer = what});
    return context_synchronise(context);
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    return transfer(SW_COMMAND_COPY, (struct sw_transfer){.to.start = to, .from.start = from, .row_bytes = bytes});
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count)
{
    return transfer(SW_COMMAND_FILL,
                    (struct sw_transfer){.to.start = to, .row_bytes = count, .pattern = value * 0x01010101U});
}
