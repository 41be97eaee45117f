/* Atomics. Lanes apply in order. A block stays on one worker, so shared ones are plain operations. */
#include "codegen/emitter.h"

static enum sw_modifier operation_of(const struct operation *op)
{
    enum sw_modifier logic = sw_form_pick(op->form, SW_GROUP_LOGIC);
    return logic ? logic : sw_form_pick(op->form, SW_GROUP_OPERATION);
}

static LLVMValueRef updated(const struct operation *op, LLVMValueRef old, LLVMValueRef b, LLVMValueRef c)
{
    const struct emitter *emitter = op->emitter;
    LLVMBuilderRef builder = op->builder;
    LLVMValueRef one = integer_like(old, 1), zero = integer_like(old, 0);
    bool is_signed = sw_type_is_signed(op->type);
    if (sw_type_is_float(op->type)) {
        if (operation_of(op) != SW_MOD_ADD) refuse(op);
        return as_integer(emitter,
                          LLVMBuildFAdd(builder, as_type(emitter, old, op->type), as_type(emitter, b, op->type), ""));
    }
    switch (operation_of(op)) {
    case SW_MOD_ADD: return LLVMBuildAdd(builder, old, b, "");
    case SW_MOD_AND: return LLVMBuildAnd(builder, old, b, "");
    case SW_MOD_OR: return LLVMBuildOr(builder, old, b, "");
    case SW_MOD_XOR: return LLVMBuildXor(builder, old, b, "");
    case SW_MOD_MIN: return intrinsic(emitter, is_signed ? "llvm.smin" : "llvm.umin", old, b, NULL);
    case SW_MOD_MAX: return intrinsic(emitter, is_signed ? "llvm.smax" : "llvm.umax", old, b, NULL);
    case SW_MOD_EXCH: return b;
    case SW_MOD_CAS: return LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntEQ, old, b, ""), c, old, "");
    case SW_MOD_INC:
        return LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntUGE, old, b, ""), zero,
                               LLVMBuildAdd(builder, old, one, ""), "");
    case SW_MOD_DEC: return intrinsic(emitter, "llvm.umin", LLVMBuildSub(builder, old, one, ""), b, NULL);
    default: refuse(op);
    }
}

static LLVMValueRef update_atomically(const struct operation *op, LLVMValueRef pointer, LLVMValueRef b, LLVMValueRef c)
{
    const struct emitter *emitter = op->emitter;
    LLVMBuilderRef builder = op->builder;
    LLVMAtomicOrdering order = LLVMAtomicOrderingSequentiallyConsistent;
    if (operation_of(op) == SW_MOD_ADD && !sw_type_is_float(op->type))
        return LLVMBuildAtomicRMW(builder, LLVMAtomicRMWBinOpAdd, pointer, b, order, false);
    LLVMValueRef first = load_aligned(emitter, LLVMTypeOf(b), pointer, bits_of(b) / 8);
    LLVMSetOrdering(first, LLVMAtomicOrderingMonotonic);
    LLVMBasicBlockRef before = LLVMGetInsertBlock(builder), retry = new_block(emitter), done = new_block(emitter);
    LLVMBuildBr(builder, retry);
    LLVMPositionBuilderAtEnd(builder, retry);
    LLVMValueRef old = LLVMBuildPhi(builder, LLVMTypeOf(b), "");
    LLVMValueRef outcome = LLVMBuildAtomicCmpXchg(builder, pointer, old, updated(op, old, b, c), order, order, false);
    LLVMAddIncoming(old, (LLVMValueRef[]){first, LLVMBuildExtractValue(builder, outcome, 0, "")},
                    (LLVMBasicBlockRef[]){before, LLVMGetInsertBlock(builder)}, 2);
    branch(emitter, LLVMBuildExtractValue(builder, outcome, 1, ""), LIKELY, done, retry);
    LLVMPositionBuilderAtEnd(builder, done);
    return old;
}

void emit_atomic(struct operation *op)
{
    const struct emitter *emitter = op->emitter;
    enum sw_space space = sw_form_space(op->form);
    bool swaps = op->instruction->argument_count == 3, returns = op->instruction->result_count;
    if (swaps != (operation_of(op) == SW_MOD_CAS)) refuse(op);
    struct lane_loop loop = {.op = op};
    struct lane_row pointers = lane_row_of(&loop, lane_pointers(op, 0, space, op->lane)),
                    first = lane_row_of(&loop, argument(op, 1));
    struct lane_row second = swaps ? lane_row_of(&loop, argument(op, 2)) : first;
    struct lane_row olds = lane_row_for(&loop, integer_type(emitter, sw_type_bits(op->type)));
    lane_loop_begin(&loop);
    LLVMValueRef pointer = lane_read(&loop, pointers), b = lane_read(&loop, first), c = lane_read(&loop, second), old;
    if (space == SW_SPACE_SHARED) {
        old = load_aligned(emitter, LLVMTypeOf(b), pointer, 1);
        store_aligned(emitter, updated(op, old, b, c), pointer, 1);
    } else {
        old = update_atomically(op, pointer, b, c);
    }
    if (returns) lane_write(&loop, olds, old);
    lane_loop_end(&loop);
    if (returns) op->results[0] = lane_row_value(&loop, olds);
}
