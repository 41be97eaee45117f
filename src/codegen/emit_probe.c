/* Probes: a constant site for each, and a call with the arguments of all lanes. */
#include "codegen/emitter.h"

static LLVMValueRef site_of(const struct operation *op)
{
    const struct emitter *emitter = op->emitter;
    const struct sw_instruction *probe = op->instruction;
    const char *path = sw_ptx_file_path(emitter->program->module, probe->location.file);
    LLVMValueRef facts =
        LLVMConstStringInContext2(emitter->context, (const char *)probe->facts, sizeof *probe->facts, true);
    return constant_global(
        emitter, LLVMConstStructInContext(
                     emitter->context,
                     VALUES(path ? constant_text(emitter, path) : LLVMConstNull(emitter->pointer), facts), false));
}

void emit_probe(struct operation *op)
{
    struct emitter *emitter = op->emitter;
    LLVMValueRef *rows = &emitter->probe_rows, warp = emitter->unit, mask = op->mask;
    if (!*rows)
        *rows = stack_slot(emitter, LLVMArrayType2(emitter->i64, (uint64_t)SW_MAX_PROBE_ARGUMENTS * SW_WARP_SIZE));
    LLVMValueRef place = *rows;
    if (op->lane != ALL_LANES) {
        LLVMValueRef lane = LLVMBuildURem(op->builder, emitter->unit, int32(emitter, SW_WARP_SIZE), "");
        warp = LLVMBuildUDiv(op->builder, emitter->unit, int32(emitter, SW_WARP_SIZE), "");
        mask = LLVMBuildShl(op->builder, int32(emitter, 1), lane, "");
        place = LLVMBuildGEP2(op->builder, emitter->i64, place, VALUES(lane), "");
    }
    for (uint32_t i = 0; i < op->instruction->argument_count; i++)
        store_aligned(emitter, resize(emitter, argument(op, i), 64, false),
                      offset_pointer(emitter, place, sizeof(uint64_t) * SW_WARP_SIZE * i), 8);
    LLVMValueRef arguments[] = {emitter->block_frame, site_of(op), warp, mask, *rows};
    LLVMTypeRef type = LLVMFunctionType(
        LLVMVoidTypeInContext(emitter->context),
        TYPES(emitter->pointer, emitter->pointer, emitter->i32, emitter->i32, emitter->pointer), false);
    LLVMBuildCall2(op->builder, type, LAUNCH_FIELD(emitter, pointer, probe), arguments, SW_COUNT_OF(arguments), "");
}

/* It exists for the probe before it. */
void emit_bounds(struct operation *op) { (void)op; }
