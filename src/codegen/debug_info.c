/* Line tables, which give a fault its source line and let debuggers and profilers name one. */
#include "codegen/emitter.h"

#include <string.h>

struct debug_info {
    LLVMDIBuilderRef builder;
    LLVMMetadataRef unit, function, scope;
    uint32_t scope_file;
};

/* Code without .loc is placed in a file called "PTX", by its line there. */
static LLVMMetadataRef file_numbered(const struct emitter *emitter, uint32_t number)
{
    const char *path = sw_ptx_file_path(emitter->program->module, number);
    if (!path) path = "PTX";
    return LLVMDIBuilderCreateFile(emitter->debug->builder, path, strlen(path), "", 0);
}

void debug_begin_module(struct emitter *emitter)
{
    struct debug_info *debug = emitter->debug = SW_NEW(emitter->program->arena, struct debug_info);
    debug->builder = LLVMCreateDIBuilder(emitter->module);
    debug->unit = LLVMDIBuilderCreateCompileUnit(debug->builder, LLVMDWARFSourceLanguageC_plus_plus,
                                                 file_numbered(emitter, 0), "softwarp", 8, true, "", 0, 0, "", 0,
                                                 LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
    LLVMAddModuleFlag(emitter->module, LLVMModuleFlagBehaviorWarning, "Debug Info Version", 18,
                      LLVMValueAsMetadata(int32(emitter, LLVMDebugMetadataVersion())));
}

void debug_begin_function(const struct emitter *emitter)
{
    struct debug_info *debug = emitter->debug;
    const struct sw_ptx_function *source = emitter->function->source;
    struct sw_location start =
        source->instructions.count ? source->instructions.items[0].location : (struct sw_location){0};
    LLVMMetadataRef file = file_numbered(emitter, start.file);
    LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(debug->builder, file, NULL, 0, LLVMDIFlagZero);
    size_t length = strlen(source->name);
    debug->function = debug->scope =
        LLVMDIBuilderCreateFunction(debug->builder, file, source->name, length, source->name, length, file, start.line,
                                    type, true, true, start.line, LLVMDIFlagZero, true);
    debug->scope_file = start.file;
    LLVMSetSubprogram(emitter->code, debug->function);
    debug_set_location(emitter, start);
}

void debug_set_location(const struct emitter *emitter, struct sw_location location)
{
    struct debug_info *debug = emitter->debug;
    if (location.file != debug->scope_file)
        debug->scope = LLVMDIBuilderCreateLexicalBlockFile(debug->builder, debug->function,
                                                           file_numbered(emitter, location.file), 0);
    debug->scope_file = location.file;
    uint32_t line = location.file ? location.line : location.ptx_line;
    LLVMSetCurrentDebugLocation2(emitter->builder, LLVMDIBuilderCreateDebugLocation(
                                                       emitter->context, line, location.column, debug->scope, NULL));
}

void debug_end_module(const struct emitter *emitter)
{
    LLVMDIBuilderFinalize(emitter->debug->builder);
    LLVMDisposeDIBuilder(emitter->debug->builder);
}
