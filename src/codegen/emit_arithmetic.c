/* Integer arithmetic; floating-point forms are handed to emit_float.c.
 * No lane may ever produce LLVM's poison, whether it is active or not. */
#include "codegen/floats.h"

static bool is_float(const struct operation *op) { return sw_type_is_float(op->type); }
static bool is_signed(const struct operation *op) { return sw_type_is_signed(op->type); }

/* Ends an instruction with a + b, under .sat and with carries in and out. */
static void finish_sum(struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    LLVMValueRef sum = has(op, SW_MOD_SAT) ? binary(op, "llvm.sadd.sat", a, b) : plus(op, a, b);
    LLVMValueRef carry = has(op, SW_MOD_CC) ? LLVMBuildICmp(op->builder, LLVMIntULT, sum, a, "") : NULL;
    if (sw_form_is(op->form, SW_TRAIT_CARRY_IN)) {
        LLVMValueRef carry_in = argument(op, op->instruction->argument_count - 1);
        sum = plus(op, sum, resize(op->emitter, carry_in, bits_of(sum), false));
        if (carry) carry = either(op, carry, both(op, carry_in, compare(op->emitter, LLVMIntEQ, sum, 0)));
    }
    op->results[0] = sum;
    if (carry) op->results[1] = carry;
}

void emit_add(struct operation *op)
{
    if (is_float(op))
        float_add(op, false);
    else
        finish_sum(op, argument(op, 0), argument(op, 1));
}

/* The hardware adds the inverse, so after a subtraction the flag is set where there was no borrow. */
void emit_sub(struct operation *op)
{
    if (is_float(op)) {
        float_add(op, true);
    } else if (sw_form_is(op->form, SW_TRAIT_CARRY_IN)) {
        finish_sum(op, argument(op, 0), inverse(op, argument(op, 1)));
    } else {
        LLVMValueRef a = argument(op, 0), b = argument(op, 1);
        op->results[0] = has(op, SW_MOD_SAT) ? binary(op, "llvm.ssub.sat", a, b) : minus(op, a, b);
        if (has(op, SW_MOD_CC)) op->results[1] = LLVMBuildICmp(op->builder, LLVMIntUGE, a, b, "");
    }
}

/* Vectors have no 128-bit product, so it is made of four 64-bit ones. */
static LLVMValueRef high_product_by_halves(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    LLVMValueRef a_low = masked(op, a, UINT32_MAX), a_high = right_by(op, a, 32, false);
    LLVMValueRef b_low = masked(op, b, UINT32_MAX), b_high = right_by(op, b, 32, false);
    LLVMValueRef first = plus(op, times(op, a_high, b_low), right_by(op, times(op, a_low, b_low), 32, false));
    LLVMValueRef second = plus(op, times(op, a_low, b_high), masked(op, first, UINT32_MAX));
    LLVMValueRef high =
        plus(op, times(op, a_high, b_high), plus(op, right_by(op, first, 32, false), right_by(op, second, 32, false)));
    if (!is_signed(op)) return high;
    return minus(op, high, plus(op, both(op, right_by(op, a, 63, true), b), both(op, right_by(op, b, 63, true), a)));
}

static LLVMValueRef product(const struct operation *op)
{
    LLVMValueRef a = argument(op, 0), b = argument(op, 1);
    unsigned bits = bits_of(a);
    if (!has(op, SW_MOD_HI) && !has(op, SW_MOD_WIDE)) return times(op, a, b);
    if (bits == 64 && is_vector(a)) return high_product_by_halves(op, a, b);
    LLVMValueRef wide =
        times(op, resize(op->emitter, a, 2 * bits, is_signed(op)), resize(op->emitter, b, 2 * bits, is_signed(op)));
    return has(op, SW_MOD_WIDE) ? wide : resize(op->emitter, right_by(op, wide, bits, false), bits, false);
}

void emit_mul(struct operation *op)
{
    if (is_float(op))
        float_multiply(op);
    else
        op->results[0] = product(op);
}

void emit_mad(struct operation *op)
{
    if (is_float(op))
        float_multiply_add(op);
    else
        finish_sum(op, product(op), argument(op, 2));
}

/* .hi is the top 32 of the product's 48 bits. */
static LLVMValueRef product_of_24_bits(const struct operation *op)
{
    LLVMValueRef a = field_of(op, argument(op, 0), 0, 24, is_signed(op));
    LLVMValueRef b = field_of(op, argument(op, 1), 0, 24, is_signed(op));
    if (!has(op, SW_MOD_HI)) return times(op, a, b);
    LLVMValueRef wide = times(op, resize(op->emitter, a, 64, is_signed(op)), resize(op->emitter, b, 64, is_signed(op)));
    return resize(op->emitter, right_by(op, wide, 16, false), 32, false);
}

void emit_mul24(struct operation *op) { op->results[0] = product_of_24_bits(op); }

void emit_mad24(struct operation *op) { finish_sum(op, product_of_24_bits(op), argument(op, 2)); }

static LLVMValueRef extreme(const struct operation *op, bool is_maximum)
{
    static const char *const names[2][2] = {{"llvm.umin", "llvm.umax"}, {"llvm.smin", "llvm.smax"}};
    return binary(op, names[is_signed(op)][is_maximum], argument(op, 0), argument(op, 1));
}

void emit_sad(struct operation *op)
{
    finish_sum(op, minus(op, extreme(op, true), extreme(op, false)), argument(op, 2));
}

void emit_dot(struct operation *op)
{
    unsigned count = op->form->opcode == SW_OP_DP4A ? 4 : 2, bits = 32 / count, first = has(op, SW_MOD_HI) ? 2 : 0;
    LLVMValueRef a = argument(op, 0), b = argument(op, 1), sum = argument(op, 2);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef byte = field_of(op, b, 8 * (first + i), 8, sw_type_is_signed(op->form->types[1]));
        sum = plus(op, sum, times(op, field_of(op, a, bits * i, bits, is_signed(op)), byte));
    }
    op->results[0] = sum;
}

/* Vectors have no integer division, but a double's quotient of 32-bit integers truncates to the right one. */
static LLVMValueRef quotient_by_floats(const struct operation *op, LLVMValueRef a, LLVMValueRef b, bool has_signs)
{
    LLVMBuilderRef builder = op->builder;
    LLVMTypeRef real = type_like(a, element_type(op->emitter, bits_of(a) == 32 ? SW_TYPE_F64 : SW_TYPE_F32));
    LLVMOpcode to_real = has_signs ? LLVMSIToFP : LLVMUIToFP;
    LLVMValueRef dividend = LLVMBuildCast(builder, to_real, a, real, "");
    LLVMValueRef ratio = over(op, dividend, LLVMBuildCast(builder, to_real, b, real, ""));
    return LLVMBuildCast(builder, has_signs ? LLVMFPToSI : LLVMFPToUI, ratio, LLVMTypeOf(a), "");
}

/* 64-bit operands are mostly small indices, which need not be divided lane by lane. */
static LLVMValueRef quotient(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    const struct emitter *emitter = op->emitter;
    LLVMOpcode divide = is_signed(op) ? LLVMSDiv : LLVMUDiv;
    if (!is_vector(a) || (bits_of(a) < 64 && sw_is(op->instruction->arguments[1], SW_OP_CONSTANT)))
        return LLVMBuildBinOp(op->builder, divide, a, b, "");
    if (bits_of(a) < 64) return quotient_by_floats(op, a, b, is_signed(op));
    LLVMValueRef large = lanes_to_mask(emitter, compare(emitter, LLVMIntUGT, either(op, a, b), INT32_MAX));
    struct fork fork = fork_if(emitter, compare(emitter, LLVMIntEQ, large, 0), LIKELY);
    LLVMValueRef small_a = resize(emitter, a, 32, false), small_b = resize(emitter, b, 32, false);
    LLVMValueRef result = resize(emitter, quotient_by_floats(op, small_a, small_b, true), 64, false);
    fork_else(emitter, &fork);
    LLVMValueRef general = LLVMBuildBinOp(op->builder, divide, a, b, "");
    fork_join(emitter, &fork, &result, &general, 1);
    return result;
}

/* Dividing by zero gives all ones. Neither it nor the one signed overflow may reach the CPU, which would trap. */
static void divide_integers(struct operation *op, bool wants_remainder)
{
    LLVMValueRef a = argument(op, 0), b = argument(op, 1);
    LLVMValueRef by_zero = compare(op->emitter, LLVMIntEQ, b, 0), unsafe = by_zero;
    if (is_signed(op))
        unsafe = either(
            op, unsafe,
            both(op, compare(op->emitter, LLVMIntEQ, a, sign_bit(a)), compare(op->emitter, LLVMIntEQ, b, UINT64_MAX)));
    b = pick(op, unsafe, integer_like(b, 1), b);
    LLVMValueRef result = quotient(op, a, b);
    if (wants_remainder) result = minus(op, a, times(op, result, b));
    op->results[0] = pick(op, by_zero, integer_like(a, UINT64_MAX), result);
}

void emit_div(struct operation *op)
{
    if (is_float(op))
        float_divide(op);
    else
        divide_integers(op, false);
}

void emit_rem(struct operation *op) { divide_integers(op, true); }

void emit_abs(struct operation *op)
{
    if (is_float(op))
        float_change_sign(op, false);
    else
        op->results[0] = magnitude(op, argument(op, 0));
}

void emit_neg(struct operation *op)
{
    if (is_float(op))
        float_change_sign(op, true);
    else
        op->results[0] = negative_of(op, argument(op, 0));
}

void emit_min(struct operation *op)
{
    if (is_float(op))
        float_extreme(op, false);
    else
        op->results[0] = extreme(op, false);
}

void emit_max(struct operation *op)
{
    if (is_float(op))
        float_extreme(op, true);
    else
        op->results[0] = extreme(op, true);
}
