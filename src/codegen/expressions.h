/* Short names for LLVM's operations, for emitters that are mostly formulas. All work on scalars and vectors, and
 * arithmetic on integers and floats alike. */
#pragma once
#include "codegen/emitter.h"

static inline bool holds_floats(LLVMValueRef a) { return LLVMGetTypeKind(element_of(a)) != LLVMIntegerTypeKind; }
static inline bool has(const struct operation *op, enum sw_modifier modifier)
{
    return sw_form_has(op->form, modifier);
}

static inline LLVMValueRef plus(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildBinOp(op->builder, holds_floats(a) ? LLVMFAdd : LLVMAdd, a, b, "");
}
static inline LLVMValueRef minus(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildBinOp(op->builder, holds_floats(a) ? LLVMFSub : LLVMSub, a, b, "");
}
static inline LLVMValueRef times(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildBinOp(op->builder, holds_floats(a) ? LLVMFMul : LLVMMul, a, b, "");
}
static inline LLVMValueRef over(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildFDiv(op->builder, a, b, "");
}
static inline LLVMValueRef fused(const struct operation *op, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c)
{
    return intrinsic(op->emitter, "llvm.fma", a, b, c);
}
static inline LLVMValueRef negative_of(const struct operation *op, LLVMValueRef a)
{
    return (holds_floats(a) ? LLVMBuildFNeg : LLVMBuildNeg)(op->builder, a, "");
}
static inline LLVMValueRef unary(const struct operation *op, const char *name, LLVMValueRef a)
{
    return intrinsic(op->emitter, name, a, NULL, NULL);
}
static inline LLVMValueRef binary(const struct operation *op, const char *name, LLVMValueRef a, LLVMValueRef b)
{
    return intrinsic(op->emitter, name, a, b, NULL);
}
/* The lowest integer is its own magnitude. */
static inline LLVMValueRef magnitude(const struct operation *op, LLVMValueRef a)
{
    return holds_floats(a) ? unary(op, "llvm.fabs", a) : binary(op, "llvm.abs", a, LLVMConstNull(op->emitter->i1));
}
static inline LLVMValueRef leading_zeros(const struct operation *op, LLVMValueRef a)
{
    return binary(op, "llvm.ctlz", a, LLVMConstNull(op->emitter->i1));
}

static inline LLVMValueRef both(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildAnd(op->builder, a, b, "");
}
static inline LLVMValueRef either(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildOr(op->builder, a, b, "");
}
static inline LLVMValueRef differ(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildXor(op->builder, a, b, "");
}
static inline LLVMValueRef inverse(const struct operation *op, LLVMValueRef a)
{
    return LLVMBuildNot(op->builder, a, "");
}
static inline LLVMValueRef masked(const struct operation *op, LLVMValueRef a, uint64_t mask)
{
    return both(op, a, integer_like(a, mask));
}
static inline LLVMValueRef left_by(const struct operation *op, LLVMValueRef a, unsigned amount)
{
    return LLVMBuildShl(op->builder, a, integer_like(a, amount), "");
}
static inline LLVMValueRef right_by(const struct operation *op, LLVMValueRef a, unsigned amount, bool is_signed)
{
    return LLVMBuildBinOp(op->builder, is_signed ? LLVMAShr : LLVMLShr, a, integer_like(a, amount), "");
}
/* `length` bits from `start`, extended to the size of `a`. */
static inline LLVMValueRef field_of(const struct operation *op, LLVMValueRef a, unsigned start, unsigned length,
                                    bool is_signed)
{
    if (!is_signed) return masked(op, right_by(op, a, start, false), sw_low_bits(length));
    return right_by(op, left_by(op, a, bits_of(a) - start - length), bits_of(a) - length, true);
}
/* Limits a signed value to what `bits` bits can hold. They are fewer than its own. */
static inline LLVMValueRef clamp_to_bits(const struct operation *op, LLVMValueRef a, unsigned bits, bool is_signed)
{
    uint64_t highest = sw_low_bits(bits - is_signed);
    a = binary(op, "llvm.smin", a, integer_like(a, highest));
    return binary(op, "llvm.smax", a, integer_like(a, is_signed ? ~highest : 0));
}

static inline LLVMValueRef pick(const struct operation *op, LLVMValueRef condition, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildSelect(op->builder, condition, a, b, "");
}
static inline LLVMValueRef relate(const struct operation *op, LLVMRealPredicate test, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildFCmp(op->builder, test, a, b, "");
}
static inline LLVMValueRef relate_to(const struct operation *op, LLVMRealPredicate test, LLVMValueRef a, double b)
{
    return relate(op, test, a, float_like(a, b));
}
static inline LLVMValueRef is_nan(const struct operation *op, LLVMValueRef a) { return relate(op, LLVMRealUNO, a, a); }

static inline LLVMValueRef bits_in(const struct operation *op, LLVMValueRef a) { return as_integer(op->emitter, a); }
static inline LLVMValueRef float_from(const struct operation *op, LLVMValueRef bits)
{
    return as_type(op->emitter, bits, sw_type_of(SW_KIND_FLOAT, bits_of(bits)));
}
static inline uint64_t sign_bit(LLVMValueRef a) { return UINT64_C(1) << (bits_of(a) - 1); }
static inline LLVMValueRef has_sign(const struct operation *op, LLVMValueRef a)
{
    return compare(op->emitter, LLVMIntSLT, bits_in(op, a), 0);
}
static inline LLVMValueRef float_cast(const struct operation *op, LLVMValueRef a, enum sw_type type)
{
    return LLVMBuildFPCast(op->builder, a, type_like(a, element_type(op->emitter, type)), "");
}
