/* CUDA 3.2 widened addresses and sizes to 64 bits, and gave each call that it changed a new symbol. Programs that load
 * the driver by hand may insist on the old symbols without calling them, so they exist, and refuse. */
#include "base/log.h"
#include "loader/loader.h"

static CUresult refuse(const char *symbol)
{
    sw_say("%s takes 32-bit addresses and is not supported; use %s_v2", symbol, symbol);
    return CUDA_ERROR_NOT_SUPPORTED;
}

#define RETIRED(name)                                 \
    CUresult retired_##name(void) SW_EXPORTED(#name); \
    CUresult retired_##name(void) { return refuse(#name); }

#include "loader/retired.def"
