/* Shuffles and votes. These always see all 32 lanes, at width 1 too. */
#include "codegen/emitter.h"

/* Element by element, which LLVM turns into a constant or variable permute. */
static LLVMValueRef permute(const struct operation *op, LLVMValueRef values, LLVMValueRef sources)
{
    LLVMValueRef result = values;
    for (int lane = 0; lane < SW_WARP_SIZE; lane++) {
        LLVMValueRef index = lane_numbers(op->emitter, lane),
                     source = LLVMBuildExtractElement(op->builder, sources, index, "");
        result = LLVMBuildInsertElement(op->builder, result, LLVMBuildExtractElement(op->builder, values, source, ""),
                                        index, "");
    }
    return result;
}

static LLVMValueRef five_bits(const struct operation *op, LLVMValueRef value, unsigned shift)
{
    return LLVMBuildAnd(op->builder, LLVMBuildLShr(op->builder, value, integer_like(value, shift), ""),
                        integer_like(value, 31), "");
}

void emit_shfl(struct operation *op)
{
    LLVMBuilderRef builder = op->builder;
    LLVMValueRef lane = lane_numbers(op->emitter, ALL_LANES), b = five_bits(op, argument(op, 1), 0),
                 c = argument(op, 2);
    LLVMValueRef fixed = five_bits(op, c, 8), free = LLVMBuildNot(builder, fixed, ""),
                 first = LLVMBuildAnd(builder, lane, fixed, "");
    LLVMValueRef bound = LLVMBuildOr(builder, first, LLVMBuildAnd(builder, five_bits(op, c, 0), free, ""), ""), source;
    switch (sw_form_pick(op->form, SW_GROUP_SHUFFLE)) {
    case SW_MOD_UP: source = LLVMBuildSub(builder, lane, b, ""); break;
    case SW_MOD_DOWN: source = LLVMBuildAdd(builder, lane, b, ""); break;
    case SW_MOD_BFLY: source = LLVMBuildXor(builder, lane, b, ""); break;
    case SW_MOD_IDX: source = LLVMBuildOr(builder, first, LLVMBuildAnd(builder, b, free, ""), ""); break;
    default: refuse(op);
    }
    LLVMValueRef in_range =
        LLVMBuildICmp(builder, sw_form_has(op->form, SW_MOD_UP) ? LLVMIntSGE : LLVMIntSLE, source, bound, "");
    op->results[0] = permute(op, argument(op, 0), LLVMBuildSelect(builder, in_range, source, lane, ""));
    if (op->instruction->result_count == 2) op->results[1] = in_range;
}

/* The active lanes that each lane names: a scalar if all name the same. */
static LLVMValueRef voters(const struct operation *op)
{
    uint32_t last = op->instruction->argument_count - 1;
    if (!sw_form_has(op->form, SW_MOD_SYNC)) return op->mask;
    if (!op->supplied && sw_shape_is_uniform(op->instruction->arguments[last]->shape))
        return LLVMBuildAnd(op->builder, op->mask, common_argument(op, last), "");
    return LLVMBuildAnd(op->builder, spread(op, op->mask), argument(op, last), "");
}

void emit_vote(struct operation *op)
{
    LLVMBuilderRef builder = op->builder;
    LLVMValueRef members = voters(op), ayes = lanes_to_mask(op->emitter, argument(op, 0));
    ayes = LLVMBuildAnd(builder, members, is_vector(members) ? spread(op, ayes) : ayes, "");
    LLVMValueRef all = LLVMBuildICmp(builder, LLVMIntEQ, ayes, members, ""),
                 any = compare(op->emitter, LLVMIntNE, ayes, 0);
    enum sw_modifier mode = sw_form_has(op->form, SW_MOD_UNI) ? SW_MOD_UNI : sw_form_pick(op->form, SW_GROUP_VOTE);
    if (!mode || (mode == SW_MOD_BALLOT) != (op->type == SW_TYPE_B32)) refuse(op);
    op->results[0] = mode == SW_MOD_BALLOT ? ayes
                     : mode == SW_MOD_ALL  ? all
                     : mode == SW_MOD_ANY  ? any
                                           : LLVMBuildOr(builder, all, LLVMBuildNot(builder, any, ""), "");
}

void emit_activemask(struct operation *op) { op->results[0] = op->mask; }

/* Lanes in lock step are in order already, and at width 1 the rendezvous has done the waiting. */
void emit_bar_warp(struct operation *op) { (void)op; }
