/* Integer and floating-point arithmetic. No lane may ever produce LLVM's poison, whether it is active or not. */
#include "codegen/emitter.h"

static LLVMValueRef operand(const struct operation *op, unsigned index)
{
    enum sw_modifier rounding = sw_form_pick(op->form, SW_GROUP_ROUND);
    if (rounding && rounding != SW_MOD_RN) refuse(op);
    return typed_argument(op, index, op->type);
}

static bool is_float(const struct operation *op) { return sw_type_is_float(op->type); }

void emit_add(struct operation *op)
{
    op->results[0] = LLVMBuildBinOp(op->builder, is_float(op) ? LLVMFAdd : LLVMAdd, operand(op, 0), operand(op, 1), "");
}

void emit_sub(struct operation *op)
{
    op->results[0] = LLVMBuildBinOp(op->builder, is_float(op) ? LLVMFSub : LLVMSub, operand(op, 0), operand(op, 1), "");
}

void emit_mul(struct operation *op)
{
    LLVMValueRef a = operand(op, 0), b = operand(op, 1);
    unsigned bits = sw_type_bits(op->type);
    bool is_signed = sw_type_is_signed(op->type), is_high = sw_form_has(op->form, SW_MOD_HI);
    if (is_high || sw_form_has(op->form, SW_MOD_WIDE)) {
        a = resize(op->emitter, a, 2 * bits, is_signed);
        b = resize(op->emitter, b, 2 * bits, is_signed);
    }
    LLVMValueRef product = LLVMBuildBinOp(op->builder, is_float(op) ? LLVMFMul : LLVMMul, a, b, "");
    op->results[0] =
        is_high ? resize(op->emitter, LLVMBuildLShr(op->builder, product, integer_like(product, bits), ""), bits, false)
                : product;
}

void emit_mad(struct operation *op)
{
    if (is_float(op)) {
        op->results[0] = intrinsic(op->emitter, "llvm.fma", operand(op, 0), operand(op, 1), operand(op, 2));
        return;
    }
    emit_mul(op);
    op->results[0] = LLVMBuildAdd(op->builder, op->results[0], argument(op, 2), "");
}

/* Dividing by zero gives all ones. Neither it nor the one signed overflow may reach the CPU, which would trap. */
static void divide_integers(struct operation *op, LLVMOpcode if_signed, LLVMOpcode if_unsigned)
{
    LLVMBuilderRef builder = op->builder;
    LLVMValueRef a = argument(op, 0), b = argument(op, 1), by_zero = compare(op->emitter, LLVMIntEQ, b, 0),
                 unsafe = by_zero;
    bool is_signed = sw_type_is_signed(op->type);
    if (is_signed) {
        LLVMValueRef lowest = compare(op->emitter, LLVMIntEQ, a, UINT64_C(1) << (bits_of(a) - 1));
        unsafe = LLVMBuildOr(builder, unsafe,
                             LLVMBuildAnd(builder, lowest, compare(op->emitter, LLVMIntEQ, b, UINT64_MAX), ""), "");
    }
    LLVMValueRef result = LLVMBuildBinOp(builder, is_signed ? if_signed : if_unsigned, a,
                                         LLVMBuildSelect(builder, unsafe, integer_like(b, 1), b, ""), "");
    op->results[0] = LLVMBuildSelect(builder, by_zero, integer_like(a, UINT64_MAX), result, "");
}

void emit_div(struct operation *op)
{
    if (is_float(op))
        op->results[0] = LLVMBuildFDiv(op->builder, operand(op, 0), operand(op, 1), "");
    else
        divide_integers(op, LLVMSDiv, LLVMUDiv);
}

void emit_rem(struct operation *op) { divide_integers(op, LLVMSRem, LLVMURem); }

void emit_abs(struct operation *op)
{
    op->results[0] = intrinsic(op->emitter, is_float(op) ? "llvm.fabs" : "llvm.abs", operand(op, 0),
                               is_float(op) ? NULL : LLVMConstNull(op->emitter->i1), NULL);
}

void emit_neg(struct operation *op)
{
    op->results[0] = (is_float(op) ? LLVMBuildFNeg : LLVMBuildNeg)(op->builder, operand(op, 0), "");
}

static void choose(struct operation *op, const char *if_float, const char *if_signed, const char *if_unsigned)
{
    op->results[0] = intrinsic(op->emitter,
                               is_float(op)                  ? if_float
                               : sw_type_is_signed(op->type) ? if_signed
                                                             : if_unsigned,
                               operand(op, 0), operand(op, 1), NULL);
}

void emit_min(struct operation *op) { choose(op, "llvm.minnum", "llvm.smin", "llvm.umin"); }

void emit_max(struct operation *op) { choose(op, "llvm.maxnum", "llvm.smax", "llvm.umax"); }

static LLVMValueRef reciprocal(const struct operation *op, LLVMValueRef value)
{
    return LLVMBuildFDiv(op->builder, float_like(value, 1), value, "");
}

void emit_rcp(struct operation *op) { op->results[0] = reciprocal(op, operand(op, 0)); }

void emit_sqrt(struct operation *op)
{
    op->results[0] = intrinsic(op->emitter, "llvm.sqrt", operand(op, 0), NULL, NULL);
}

void emit_rsqrt(struct operation *op)
{
    op->results[0] = reciprocal(op, intrinsic(op->emitter, "llvm.sqrt", operand(op, 0), NULL, NULL));
}
