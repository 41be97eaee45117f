/* Modules: parsed PTX, and its variables in one context. */
#include "driver/driver.h"

#include <stdlib.h>

static bool needs_memory(const struct sw_ptx_variable *variable)
{
    return variable->space != SW_SPACE_SHARED && variable->linkage != SW_LINKAGE_EXTERN;
}

static void initialise_variable(CUmodule module, const struct sw_ptx_variable *variable)
{
    uint8_t *bytes = (uint8_t *)module->variables[variable->index];
    memset(bytes, 0, variable->bytes);
    if (variable->initial.count) memcpy(bytes, variable->initial.items, variable->initial.count);
    SW_EACH (relocation, variable->relocations) {
        uint64_t value = relocation->function ? sw_ptx_function_id(relocation->function)
                                              : module->variables[relocation->variable->index];
        value = (value + (uint64_t)relocation->addend) >> relocation->shift_bits;
        memcpy(bytes + relocation->offset, &value, relocation->bytes);
    }
}

static CUresult load(CUcontext context, CUmodule module, const char *text)
{
    struct sw_message error;
    enum sw_ptx_status status = sw_ptx_parse(text, &module->ptx, &error);
    if (status != SW_PTX_OK) {
        sw_say("%s", error.text);
        return status == SW_PTX_MALFORMED ? CUDA_ERROR_INVALID_PTX : CUDA_ERROR_OUT_OF_MEMORY;
    }
    module->text = strdup(text);
    module->hash = sw_hash_add_text((struct sw_hash){0}, text);
    module->variables = calloc(module->ptx->variables.count + 1, sizeof *module->variables);
    module->functions = calloc(module->ptx->functions.count + 1, sizeof *module->functions);
    SW_REQUIRE(module->text && module->variables && module->functions, CUDA_ERROR_OUT_OF_MEMORY);
    SW_EACH (function, module->ptx->functions)
        module->functions[(*function)->index] =
            (struct CUfunc_st){.module = module, .ptx = *function, .lock = PTHREAD_MUTEX_INITIALIZER};
    SW_EACH (variable, module->ptx->variables)
        if (needs_memory(*variable))
            SW_TRY(sw_space_allocate(context->space, SW_MEMORY_VARIABLE, (*variable)->bytes ? (*variable)->bytes : 1,
                                     &module->variables[(*variable)->index]));
    SW_EACH (variable, module->ptx->variables)
        if (needs_memory(*variable)) initialise_variable(module, *variable);
    return CUDA_SUCCESS;
}

static void unload(CUcontext context, CUmodule module)
{
    for (uint32_t i = 0; module->variables && i < module->ptx->variables.count; i++)
        sw_space_free(context->space, module->variables[i]);
    sw_ptx_module_free(module->ptx);
    free(module->text);
    free(module->variables);
    free(module->functions);
    free(module);
}

CUresult cuModuleLoadData(CUmodule *loaded, const void *image)
{
    CUcontext context;
    SW_TRY(context_current(&context));
    SW_REQUIRE(loaded && image, CUDA_ERROR_INVALID_VALUE);
    CUmodule module = calloc(1, sizeof *module);
    SW_REQUIRE(module, CUDA_ERROR_OUT_OF_MEMORY);
    CUresult result = load(context, module, image);
    if (result == CUDA_SUCCESS)
        *loaded = module;
    else
        unload(context, module);
    return result;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    SW_REQUIRE(function && module && name, CUDA_ERROR_INVALID_VALUE);
    const struct sw_ptx_function *found = sw_ptx_find_function(module->ptx, name);
    SW_REQUIRE(found && found->is_kernel && found->is_defined, CUDA_ERROR_NOT_FOUND);
    *function = &module->functions[found->index];
    return CUDA_SUCCESS;
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name)
{
    SW_REQUIRE(module && name, CUDA_ERROR_INVALID_VALUE);
    const struct sw_ptx_variable *found = sw_ptx_find_variable(module->ptx, name);
    SW_REQUIRE(found && needs_memory(found), CUDA_ERROR_NOT_FOUND);
    if (address) *address = module->variables[found->index];
    if (bytes) *bytes = found->bytes;
    return CUDA_SUCCESS;
}
