/* The transcendental instructions, as short polynomials. Each is at least as accurate as PTX promises, and gives the
 * same bits for scalars and vectors. The coefficients interpolate at Chebyshev nodes. */
#include "codegen/floats.h"

#include <math.h>

static LLVMValueRef operand(const struct operation *op) { return float_argument(op, 0, op->type); }

/* The constant term comes first. */
static LLVMValueRef polynomial(const struct operation *op, LLVMValueRef x, const double *terms, size_t count)
{
    LLVMValueRef sum = float_like(x, terms[count - 1]);
    while (--count) sum = fused(op, sum, x, float_like(x, terms[count - 1]));
    return sum;
}

static LLVMValueRef power_of_two(const struct operation *op, LLVMValueRef x)
{
    static const double terms[] = {
        1, 0x1.62e430p-1, 0x1.ebfbe0p-3, 0x1.c6af6cp-5, 0x1.3b2a54p-7, 0x1.5f0890p-10, 0x1.44138ap-13};
    /* Below -151 the clamp's own result is chosen at the end: an underflow on the way would be slow. */
    LLVMValueRef vanishes = relate_to(op, LLVMRealOLT, x, has(op, SW_MOD_FTZ) ? -126 : -151), zero = float_like(x, 0);
    x = pick(op, vanishes, zero, pick(op, relate_to(op, LLVMRealOGT, x, 129), float_like(x, 129), x));
    /* The sum holds the nearest integer in its low bits, with twice the exponent's bias added. */
    LLVMValueRef shifter = float_like(x, 0x1.8p23 + 254), shifted = plus(op, x, shifter);
    LLVMValueRef power = polynomial(op, minus(op, x, minus(op, shifted, shifter)), terms, SW_COUNT_OF(terms));
    LLVMValueRef whole = bits_in(op, shifted), half = right_by(op, whole, 1, false);
    power = times(op, power, float_from(op, left_by(op, half, 23)));
    return pick(op, vanishes, zero, times(op, power, float_from(op, left_by(op, minus(op, whole, half), 23))));
}

void emit_ex2(struct operation *op) { set_float_result(op, power_of_two(op, operand(op))); }

/* With x = m * 2^e and m near 1, log m = 2 artanh((m - 1) / (m + 1)). */
void emit_lg2(struct operation *op)
{
    static const double terms[] = {0x1.715476p+1, 0x1.ec70e6p-1, 0x1.27472ep-1, 0x1.ba15e0p-2};
    LLVMValueRef x = operand(op), one = float_like(x, 1), bits = bits_in(op, x);
    if (!has(op, SW_MOD_FTZ)) {
        LLVMValueRef scaled = bits_in(op, times(op, x, float_like(x, 0x1p24)));
        bits = pick(op, relate_to(op, LLVMRealOLT, x, 0x1p-126), minus(op, scaled, integer_like(bits, 24 << 23)), bits);
    }
    LLVMValueRef exponent = right_by(op, minus(op, bits, bits_in(op, float_like(x, M_SQRT1_2))), 23, true);
    LLVMValueRef m = float_from(op, minus(op, bits, left_by(op, exponent, 23)));
    LLVMValueRef t = over(op, minus(op, m, one), plus(op, m, one));
    LLVMValueRef result = fused(op, t, polynomial(op, times(op, t, t), terms, SW_COUNT_OF(terms)),
                                LLVMBuildSIToFP(op->builder, exponent, LLVMTypeOf(x), ""));
    result = pick(op, relate_to(op, LLVMRealOEQ, x, INFINITY), x, result);
    result = pick(op, relate_to(op, LLVMRealOEQ, x, 0), float_like(x, -INFINITY), result);
    op->results[0] = pick(op, relate_to(op, LLVMRealULT, x, 0), float_like(x, NAN), result);
}

/* How far an angle's size is past the nearest whole turn, in turns. */
static LLVMValueRef part_of_turn(const struct operation *op, LLVMValueRef angle)
{
    LLVMValueRef turns = times(op, magnitude(op, angle), float_like(angle, 0.5 / M_PI));
    return minus(op, turns, unary(op, "llvm.rint", turns));
}

/* For up to a quarter of a turn either way. */
static LLVMValueRef sine_of_turns(const struct operation *op, LLVMValueRef turns)
{
    static const double terms[] = {0x1.921fb6p+2, -0x1.4abbc4p+5, 0x1.4668f0p+6, -0x1.32531ep+6, 0x1.3e1420p+5};
    return times(op, turns, polynomial(op, times(op, turns, turns), terms, SW_COUNT_OF(terms)));
}

void emit_sin(struct operation *op)
{
    LLVMValueRef x = operand(op), part = part_of_turn(op, x), size = magnitude(op, part);
    LLVMValueRef reflected = minus(op, float_like(x, 0.5), size);
    LLVMValueRef sine = sine_of_turns(op, pick(op, relate(op, LLVMRealOLT, size, reflected), size, reflected));
    LLVMValueRef sign = masked(op, differ(op, bits_in(op, x), bits_in(op, part)), sign_bit(x));
    set_float_result(op, float_from(op, differ(op, bits_in(op, sine), sign)));
}

void emit_cos(struct operation *op)
{
    LLVMValueRef part = part_of_turn(op, typed_argument(op, 0, op->type));
    op->results[0] = sine_of_turns(op, minus(op, float_like(part, 0.25), magnitude(op, part)));
}

void emit_tanh(struct operation *op)
{
    LLVMValueRef x = operand(op), size = magnitude(op, x), one = float_like(x, 1);
    LLVMValueRef bounded = pick(op, relate_to(op, LLVMRealOGT, size, 10), float_like(x, 10), size);
    LLVMValueRef decay = power_of_two(op, times(op, bounded, float_like(x, -2 * M_LOG2E)));
    LLVMValueRef result = binary(op, "llvm.copysign", over(op, minus(op, one, decay), plus(op, one, decay)), x);
    set_float_result(op, pick(op, relate_to(op, LLVMRealOLT, size, 0x1p-8), x, result));
}
