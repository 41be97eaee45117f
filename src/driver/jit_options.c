/* The options of calls that compile. Only the logs and the time matter: the rest tune NVIDIA's code generator. */
#include "driver/module.h"

#include "base/clock.h"
#include <stdio.h>

CUresult jit_options_read(unsigned count, const CUjit_option *names, void **values, struct jit_options *options)
{
    *options = (struct jit_options){0};
    SW_REQUIRE(!count || (names && values), CUDA_ERROR_INVALID_VALUE);
    for (unsigned i = 0; i < count; i++) {
        bool is_info = names[i] == CU_JIT_INFO_LOG_BUFFER || names[i] == CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES;
        struct jit_log *log = is_info ? &options->info : &options->error;
        switch (names[i]) {
        case CU_JIT_INFO_LOG_BUFFER:
        case CU_JIT_ERROR_LOG_BUFFER: log->buffer = values[i]; break;
        case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
        case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
            log->capacity = (unsigned)(uintptr_t)values[i];
            log->filled = &values[i];
            break;
        case CU_JIT_WALL_TIME: options->wall_time = &values[i]; break;
        case CU_JIT_GLOBAL_SYMBOL_NAMES:
            sw_say("the option CU_JIT_GLOBAL_SYMBOL_NAMES is not supported on this device");
            return CUDA_ERROR_NOT_SUPPORTED;
        default: SW_REQUIRE(names[i] < CU_JIT_NUM_OPTIONS, CUDA_ERROR_INVALID_VALUE);
        }
    }
    return CUDA_SUCCESS;
}

static bool write_log(const struct jit_log *log, const char *text)
{
    if (!log->buffer || !log->capacity) return false;
    snprintf(log->buffer, log->capacity, "%s", text);
    *log->filled = (void *)strlen(log->buffer);
    return true;
}

CUresult jit_report(const struct jit_options *options, uint64_t start_ns, CUresult result, const char *why_not)
{
    float milliseconds = (float)(sw_now_ns() - start_ns) / 1e6F;
    if (options->wall_time) memcpy((void *)options->wall_time, &milliseconds, sizeof milliseconds);
    write_log(&options->info, "");
    bool is_logged = write_log(&options->error, result ? why_not : "");
    /* Programs seldom print the log for an image that is for another GPU. */
    if (result && (!is_logged || result == CUDA_ERROR_NO_BINARY_FOR_GPU)) sw_say("%s", why_not);
    return result;
}
