#include "ptx/module.h"

#include <stdlib.h>
#include <string.h>

void sw_ptx_module_free(struct sw_ptx_module *module)
{
    if (module) sw_arena_release(&module->arena);
    free(module);
}

struct sw_ptx_function *sw_ptx_find_function(const struct sw_ptx_module *module, const char *name)
{
    return sw_map_find(&module->functions_by_name, name, strlen(name));
}

struct sw_ptx_variable *sw_ptx_find_variable(const struct sw_ptx_module *module, const char *name)
{
    return sw_map_find(&module->variables_by_name, name, strlen(name));
}

const char *sw_ptx_file_path(const struct sw_ptx_module *module, uint32_t number)
{
    SW_EACH (file, module->files)
        if (file->number == number) return file->path;
    return NULL;
}
