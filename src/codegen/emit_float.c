/* Floating-point arithmetic with exactly defined results. Which NaN an f32 result is, is left to canonicalise_nans.c.
 */
#include "codegen/floats.h"

static LLVMValueRef operand(const struct operation *op, unsigned index) { return float_argument(op, index, op->type); }

/* An f32 has more than twice the bits of a half, so rounding a sum or a product twice does no harm. */
void float_add(struct operation *op, bool subtracts)
{
    LLVMValueRef a = operand(op, 0), b = operand(op, 1);
    set_float_result(op, rounded_sum(op, a, subtracts ? negative_of(op, b) : b, rounding_of(op)));
}

void float_multiply(struct operation *op)
{
    LLVMValueRef a = operand(op, 0), b = operand(op, 1);
    set_float_result(op, rounded_product(op, a, b, rounding_of(op)));
}

void float_multiply_add(struct operation *op)
{
    LLVMValueRef a = operand(op, 0), b = operand(op, 1), c = operand(op, 2);
    if (is_half(op->type) && !is_brain(op->type))
        set_float_result(op, rounded_sum(op, times(op, a, b), c, TO_ODD)); /* the product is exact */
    else
        set_float_result(op, rounded_fma(op, a, b, c, is_brain(op->type) ? TO_ODD : rounding_of(op)));
}

void float_divide(struct operation *op)
{
    LLVMValueRef a = operand(op, 0), b = operand(op, 1);
    /* div.approx multiplies by a reciprocal, which is flushed to zero if it is denormal. */
    if (has(op, SW_MOD_APPROX))
        b = pick(op, relate_to(op, LLVMRealOGT, magnitude(op, b), 0x1p126), times(op, b, float_like(b, 4)), b);
    set_float_result(op, rounded_quotient(op, a, b, rounding_of(op)));
}

void float_change_sign(struct operation *op, bool negates)
{
    set_float_result(op, (negates ? negative_of : magnitude)(op, operand(op, 0)));
}

/* A constant against which no operand's sign of zero can matter. */
static bool is_plain_bound(const struct operation *op, unsigned index, bool is_maximum)
{
    const struct sw_value *value = op->instruction->arguments[index];
    if (!sw_is(value, SW_OP_CONSTANT) || is_half(op->type) || has(op, SW_MOD_PROPAGATE_NAN)) return false;
    uint64_t bits = value->definition->immediate;
    uint64_t exponent = value->bits == 64 ? (bits >> 52) & 0x7ff : (bits >> 23) & 0xff;
    return bits ? exponent && exponent != (value->bits == 64 ? 0x7ffU : 0xffU) : is_maximum;
}

/* A NaN loses unless .NaN is given, and -0 is less than +0. */
void float_extreme(struct operation *op, bool is_maximum)
{
    unsigned last = is_plain_bound(op, 0, is_maximum) ? 0 : 1;
    LLVMValueRef a = operand(op, 1 - last), b = operand(op, last);
    LLVMValueRef result = pick(op, relate(op, is_maximum ? LLVMRealOGT : LLVMRealOLT, a, b), a, b);
    if (!is_plain_bound(op, last, is_maximum)) {
        LLVMValueRef tie = float_from(op, (is_maximum ? both : either)(op, bits_in(op, a), bits_in(op, b)));
        result = pick(op, relate(op, LLVMRealOEQ, a, b), tie, result);
        result = pick(op, is_nan(op, has(op, SW_MOD_PROPAGATE_NAN) ? a : b), a, result);
    }
    set_float_result(op, result);
}

void emit_copysign(struct operation *op)
{
    op->results[0] = binary(op, "llvm.copysign", operand(op, 1), operand(op, 0));
}

/* The approximate f64 forms with .ftz see and give only the upper 32 bits. */
static LLVMValueRef coarsened(const struct operation *op, LLVMValueRef value)
{
    if (op->type != SW_TYPE_F64 || !has(op, SW_MOD_APPROX) || !has(op, SW_MOD_FTZ)) return value;
    LLVMValueRef bits = bits_in(op, value);
    bits = pick(op, is_nan(op, value), integer_like(bits, INT64_MAX), bits);
    return float_from(op, masked(op, bits, ~(uint64_t)UINT32_MAX));
}

void emit_rcp(struct operation *op)
{
    LLVMValueRef a = coarsened(op, operand(op, 0));
    set_float_result(op, coarsened(op, rounded_quotient(op, float_like(a, 1), a, rounding_of(op))));
}

void emit_sqrt(struct operation *op) { set_float_result(op, rounded_root(op, operand(op, 0), rounding_of(op))); }

void emit_rsqrt(struct operation *op)
{
    LLVMValueRef a = coarsened(op, operand(op, 0));
    set_float_result(op, coarsened(op, over(op, float_like(a, 1), unary(op, "llvm.sqrt", a))));
}
