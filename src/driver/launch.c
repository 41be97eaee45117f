/* Launching a kernel: choosing its compiled variant, and copying its parameters. */
#include "driver/driver.h"

#include "base/settings.h"
#include <stdlib.h>

static const struct sw_loaded_kernel *find_variant(CUfunction function, struct sw_specialisation *wanted)
{
    for (uint32_t i = 0; i < function->variant_count; i++)
        if (i == MAX_SHAPED_VARIANTS ||
            !memcmp(function->variants[i].specialisation.block, wanted->block, sizeof wanted->block))
            return function->variants[i].kernel;
    if (function->variant_count == MAX_SHAPED_VARIANTS) memset(wanted->block, 0, sizeof wanted->block);
    return NULL;
}

static CUresult variant_for(CUfunction function, const uint32_t block[3], const struct sw_loaded_kernel **kernel)
{
    struct sw_specialisation wanted = {.block = {block[0], block[1], block[2]}};
    pthread_mutex_lock(&function->lock);
    *kernel = find_variant(function, &wanted);
    pthread_mutex_unlock(&function->lock);
    if (*kernel) return CUDA_SUCCESS;

    const char *width = sw_setting_text(SW_SETTING_WIDTH);
    if (width && !strcmp(width, "1")) wanted.width = 1;
    struct sw_kernel_source source = {function->module->text, function->ptx->name, function->module->hash};
    struct sw_message why_not;
    CUresult result = sw_kernel_load(&source, wanted, kernel, &why_not);
    if (result != CUDA_SUCCESS) {
        sw_say("kernel %s cannot run: %s", source.name, why_not.text);
        return result;
    }
    pthread_mutex_lock(&function->lock);
    if (function->variant_count < MAX_SHAPED_VARIANTS + (wanted.block[0] ? 0U : 1U)) {
        function->variants[function->variant_count].specialisation = wanted;
        function->variants[function->variant_count++].kernel = *kernel;
    }
    pthread_mutex_unlock(&function->lock);
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream, void **parameters,
                        void **extra)
{
    CUcontext context;
    SW_TRY(context_current(&context));
    SW_REQUIRE(function, CUDA_ERROR_INVALID_HANDLE);
    SW_REQUIRE(!stream && !extra, CUDA_ERROR_NOT_SUPPORTED);
    uint64_t threads = (uint64_t)block_x * block_y * block_z;
    SW_REQUIRE(grid_x && grid_y && grid_z && threads && threads <= SW_MAX_BLOCK_THREADS, CUDA_ERROR_INVALID_VALUE);
    struct sw_command command = {.kind = SW_COMMAND_LAUNCH, .retire = free};
    command.launch.stack_limit_bytes = 1024;
    command.launch.frame = (struct sw_launch_frame){.variables = function->module->variables,
                                                    .grid = {grid_x, grid_y, grid_z},
                                                    .block = {block_x, block_y, block_z},
                                                    .dynamic_shared_bytes = shared_bytes};
    SW_TRY(variant_for(function, command.launch.frame.block, &command.launch.kernel));

    /* Padded, because kernels read parameters in whole words. */
    uint8_t *buffer = calloc(1, function->ptx->parameter_bytes + 4);
    SW_REQUIRE(buffer, CUDA_ERROR_OUT_OF_MEMORY);
    SW_EACH (parameter, function->ptx->parameters)
        memcpy(buffer + parameter->variable->offset, *parameters++, parameter->variable->bytes);
    command.launch.frame.parameters = command.data = buffer;
    sw_channel_submit(context->null_channel, &command);
    return CUDA_SUCCESS;
}
