/* Loads and runs small pieces of PTX through the driver. */
#pragma once
#include "check.h"
#include <cuda.h>
#include <string.h>

static char jit_log[1024];

static inline void open_device(void)
{
    CUcontext context;
    CHECK_OK(cuInit(0));
    CHECK_OK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK_OK(cuCtxSetCurrent(context));
}

/* `top` is line 4 and `body` line 6 of the module. The kernel `test` stores r0, and `other` does nothing. */
static inline CUresult load(CUmodule *module, const char *top, const char *body)
{
    char text[4096];
    snprintf(text, sizeof text,
             ".version 8.5\n.target sm_80\n.address_size 64\n%s\n"
             ".entry test(.param .u64 out) { .reg .pred p, q; .reg .b16 h; .reg .b32 r<4>; .reg .b64 l<2>;\n%s\n"
             "ld.param.u64 l0, [out]; st.global.u32 [l0], r0; }\n.entry other() { ret; }\n",
             top, body);
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {jit_log, (void *)sizeof jit_log};
    jit_log[0] = '\0';
    return cuModuleLoadDataEx(module, text, 2, options, values);
}

/* On 32 threads, which must all compute the same. */
static inline CUresult run(CUmodule module, const char *name, unsigned *result)
{
    CUfunction kernel;
    CUdeviceptr out;
    CHECK_OK(cuMemAlloc(&out, sizeof *result));
    CUresult status = cuModuleGetFunction(&kernel, module, name);
    if (!status) status = cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, NULL, (void *[]){&out}, NULL);
    return status ? status : cuMemcpyDtoH(result, out, sizeof *result);
}
