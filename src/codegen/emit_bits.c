/* Logic, shifts and bit fields. */
#include "codegen/emitter.h"

void emit_and(struct operation *op)
{
    op->results[0] = LLVMBuildAnd(op->builder, argument(op, 0), argument(op, 1), "");
}

void emit_or(struct operation *op) { op->results[0] = LLVMBuildOr(op->builder, argument(op, 0), argument(op, 1), ""); }

void emit_xor(struct operation *op)
{
    op->results[0] = LLVMBuildXor(op->builder, argument(op, 0), argument(op, 1), "");
}

void emit_not(struct operation *op) { op->results[0] = LLVMBuildNot(op->builder, argument(op, 0), ""); }

/* Shifting by the width or more moves every bit out. */
static LLVMValueRef shift(const struct operation *op, LLVMOpcode direction, LLVMValueRef value, LLVMValueRef amount)
{
    unsigned bits = bits_of(value);
    if (direction == LLVMAShr)
        amount = intrinsic(op->emitter, "llvm.umin", amount, integer_like(amount, bits - 1), NULL);
    LLVMValueRef shifted = LLVMBuildBinOp(op->builder, direction, value, resize(op->emitter, amount, bits, false), "");
    return LLVMBuildSelect(op->builder, compare(op->emitter, LLVMIntULT, amount, bits), shifted, integer_like(value, 0),
                           "");
}

static LLVMOpcode rightwards(const struct operation *op) { return sw_type_is_signed(op->type) ? LLVMAShr : LLVMLShr; }

void emit_shl(struct operation *op) { op->results[0] = shift(op, LLVMShl, argument(op, 0), argument(op, 1)); }

void emit_shr(struct operation *op) { op->results[0] = shift(op, rightwards(op), argument(op, 0), argument(op, 1)); }

void emit_bfe(struct operation *op)
{
    LLVMValueRef start = argument(op, 1), length = argument(op, 2), byte = integer_like(start, 0xff);
    start = LLVMBuildAnd(op->builder, start, byte, "");
    length = LLVMBuildAnd(op->builder, length, byte, "");
    LLVMValueRef spare =
        intrinsic(op->emitter, "llvm.usub.sat", integer_like(length, sw_type_bits(op->type)), length, NULL);
    LLVMValueRef lowered = shift(op, rightwards(op), argument(op, 0), start);
    op->results[0] = shift(op, rightwards(op), shift(op, LLVMShl, lowered, spare), spare);
}

void emit_popc(struct operation *op)
{
    op->results[0] = resize(op->emitter, intrinsic(op->emitter, "llvm.ctpop", argument(op, 0), NULL, NULL), 32, false);
}

void emit_clz(struct operation *op)
{
    op->results[0] =
        resize(op->emitter, intrinsic(op->emitter, "llvm.ctlz", argument(op, 0), LLVMConstNull(op->emitter->i1), NULL),
               32, false);
}

void emit_brev(struct operation *op)
{
    op->results[0] = intrinsic(op->emitter, "llvm.bitreverse", argument(op, 0), NULL, NULL);
}
