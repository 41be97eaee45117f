/* Launches as they were before CUDA 4.0: the block shape and the parameters are set on the function first. */
#include "driver/module.h"

#include <stdlib.h>

struct old_launch {
    unsigned block[3], shared_bytes;
    size_t parameter_bytes;
    uint8_t parameters[4096];
};

static CUresult state_of(CUfunction function, struct old_launch **state)
{
    SW_TRY(function_find(function, NULL, &function));
    if (!function->old_launch) function->old_launch = calloc(1, sizeof **state);
    *state = function->old_launch;
    return *state ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuFuncSetBlockShape(CUfunction function, int x, int y, int z)
{
    struct old_launch *state;
    SW_TRY(state_of(function, &state));
    SW_REQUIRE(x > 0 && y > 0 && z > 0, CUDA_ERROR_INVALID_VALUE);
    memcpy(state->block, (int[]){x, y, z}, sizeof state->block);
    return CUDA_SUCCESS;
}

CUresult cuFuncSetSharedSize(CUfunction function, unsigned bytes)
{
    struct old_launch *state;
    SW_TRY(state_of(function, &state));
    state->shared_bytes = bytes;
    return CUDA_SUCCESS;
}

CUresult cuParamSetSize(CUfunction function, unsigned bytes)
{
    struct old_launch *state;
    SW_TRY(state_of(function, &state));
    SW_REQUIRE(bytes <= sizeof state->parameters, CUDA_ERROR_INVALID_VALUE);
    state->parameter_bytes = bytes;
    return CUDA_SUCCESS;
}

CUresult cuParamSetv(CUfunction function, int offset, void *value, unsigned bytes)
{
    struct old_launch *state;
    SW_TRY(state_of(function, &state));
    SW_REQUIRE(value && offset >= 0 && (size_t)offset + bytes <= sizeof state->parameters, CUDA_ERROR_INVALID_VALUE);
    memcpy(state->parameters + offset, value, bytes);
    return CUDA_SUCCESS;
}

CUresult cuParamSeti(CUfunction function, int offset, unsigned value)
{
    return cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cuParamSetf(CUfunction function, int offset, float value)
{
    return cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream)
{
    struct old_launch *state;
    SW_TRY(state_of(function, &state));
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, state->parameters, CU_LAUNCH_PARAM_BUFFER_SIZE,
                     &state->parameter_bytes, CU_LAUNCH_PARAM_END};
    return cuLaunchKernel(function, (unsigned)width, (unsigned)height, 1, state->block[0], state->block[1],
                          state->block[2], state->shared_bytes, stream, NULL, extra);
}

CUresult cuLaunchGrid(CUfunction function, int width, int height)
{
    return cuLaunchGridAsync(function, width, height, NULL);
}

CUresult cuLaunch(CUfunction function) { return cuLaunchGrid(function, 1, 1); }
