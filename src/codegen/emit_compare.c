/* Comparison and selection. */
#include "codegen/emitter.h"

static LLVMValueRef comparison(const struct operation *op)
{
    static const struct {
        LLVMIntPredicate if_signed, if_unsigned;
        LLVMRealPredicate if_float;
    } predicates[SW_MOD_COUNT] = {
        [SW_MOD_EQ] = {LLVMIntEQ, LLVMIntEQ, LLVMRealOEQ},
        [SW_MOD_NE] = {LLVMIntNE, LLVMIntNE, LLVMRealONE},
        [SW_MOD_LT] = {LLVMIntSLT, LLVMIntULT, LLVMRealOLT},
        [SW_MOD_LE] = {LLVMIntSLE, LLVMIntULE, LLVMRealOLE},
        [SW_MOD_GT] = {LLVMIntSGT, LLVMIntUGT, LLVMRealOGT},
        [SW_MOD_GE] = {LLVMIntSGE, LLVMIntUGE, LLVMRealOGE},
        [SW_MOD_LO] = {.if_unsigned = LLVMIntULT},
        [SW_MOD_LS] = {.if_unsigned = LLVMIntULE},
        [SW_MOD_HI] = {.if_unsigned = LLVMIntUGT},
        [SW_MOD_HS] = {.if_unsigned = LLVMIntUGE},
        [SW_MOD_EQU] = {.if_float = LLVMRealUEQ},
        [SW_MOD_NEU] = {.if_float = LLVMRealUNE},
        [SW_MOD_LTU] = {.if_float = LLVMRealULT},
        [SW_MOD_LEU] = {.if_float = LLVMRealULE},
        [SW_MOD_GTU] = {.if_float = LLVMRealUGT},
        [SW_MOD_GEU] = {.if_float = LLVMRealUGE},
        [SW_MOD_NUM] = {.if_float = LLVMRealORD},
        [SW_MOD_NAN] = {.if_float = LLVMRealUNO},
    };
    uint16_t test = op->form->modifiers[0];
    LLVMValueRef a = typed_argument(op, 0, op->type), b = typed_argument(op, 1, op->type);
    LLVMIntPredicate on_integers =
        sw_type_is_signed(op->type) ? predicates[test].if_signed : predicates[test].if_unsigned;
    if (sw_type_is_float(op->type) ? !predicates[test].if_float : !on_integers) refuse(op);
    return sw_type_is_float(op->type) ? LLVMBuildFCmp(op->builder, predicates[test].if_float, a, b, "")
                                      : LLVMBuildICmp(op->builder, on_integers, a, b, "");
}

void emit_setp(struct operation *op)
{
    enum sw_modifier logic = sw_form_pick(op->form, SW_GROUP_LOGIC);
    if ((logic != SW_MOD_NONE) != (op->instruction->argument_count == 3)) refuse(op);
    LLVMValueRef holds = comparison(op);
    for (uint32_t i = 0; i < op->instruction->result_count; i++) {
        op->results[i] = i ? LLVMBuildNot(op->builder, holds, "") : holds;
        if (logic)
            op->results[i] = LLVMBuildBinOp(op->builder,
                                            logic == SW_MOD_AND  ? LLVMAnd
                                            : logic == SW_MOD_OR ? LLVMOr
                                                                 : LLVMXor,
                                            op->results[i], argument(op, 2), "");
    }
}

void emit_selp(struct operation *op)
{
    op->results[0] = LLVMBuildSelect(op->builder, argument(op, 2), argument(op, 0), argument(op, 1), "");
}
