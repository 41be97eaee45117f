/* Conversions. The IR also uses cvt between bit types of any size, to truncate or to extend with zeros. */
#include "codegen/emitter.h"

static LLVMValueRef round_to_integer(const struct operation *op, LLVMValueRef value)
{
    switch (sw_form_pick(op->form, SW_GROUP_ROUND_INTEGER)) {
    case SW_MOD_RNI: return intrinsic(op->emitter, "llvm.roundeven", value, NULL, NULL);
    case SW_MOD_RMI: return intrinsic(op->emitter, "llvm.floor", value, NULL, NULL);
    case SW_MOD_RPI: return intrinsic(op->emitter, "llvm.ceil", value, NULL, NULL);
    case SW_MOD_RZI: return intrinsic(op->emitter, "llvm.trunc", value, NULL, NULL);
    default: return value;
    }
}

void emit_cvt(struct operation *op)
{
    enum sw_type to = op->type, from = op->form->types[1];
    enum sw_modifier rounding = sw_form_pick(op->form, SW_GROUP_ROUND);
    if (rounding && rounding != SW_MOD_RN) refuse(op);
    LLVMValueRef value = typed_argument(op, 0, from);
    LLVMTypeRef type = type_like(value, element_type(op->emitter, to));
    if (!sw_type_is_float(from))
        op->results[0] =
            !sw_type_is_float(to)
                ? resize(op->emitter, value, sw_type_bits(to), sw_type_is_signed(from))
                : (sw_type_is_signed(from) ? LLVMBuildSIToFP : LLVMBuildUIToFP)(op->builder, value, type, "");
    else if (sw_type_is_float(to))
        op->results[0] = LLVMBuildFPCast(op->builder, round_to_integer(op, value), type, "");
    else
        op->results[0] =
            call_intrinsic(op->emitter, sw_type_is_signed(to) ? "llvm.fptosi.sat" : "llvm.fptoui.sat",
                           TYPES(type, LLVMTypeOf(value)), (LLVMValueRef[]){round_to_integer(op, value)}, 1);
}
