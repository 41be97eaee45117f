/* Directed rounding without changing the processor's mode: round to nearest, find on which side the exact result
 * lies, and step to the neighbour if need be. Rounding to odd first makes a second, coarser rounding harmless. */
#include "codegen/floats.h"

#include <math.h>

struct exact_sum {
    LLVMValueRef high, low;
};

enum rounding rounding_of(const struct operation *op)
{
    switch (sw_form_pick(op->form, SW_GROUP_ROUND)) {
    case SW_MOD_RZ: return TO_ZERO;
    case SW_MOD_RM: return DOWNWARD;
    case SW_MOD_RP: return UPWARD;
    default: return TO_NEAREST;
    }
}

LLVMValueRef settle(const struct operation *op, struct rounded result, enum rounding rounding)
{
    LLVMValueRef bits = bits_in(op, result.nearest), is_negative = has_sign(op, bits), one = integer_like(bits, 1);
    if (rounding == TO_NEAREST) return bits;
    if (rounding == UPWARD || rounding == DOWNWARD) {
        LLVMValueRef step_up = either(op, right_by(op, bits, bits_of(bits) - 1, true), one);
        return rounding == UPWARD ? pick(op, result.above, plus(op, bits, step_up), bits)
                                  : pick(op, result.below, minus(op, bits, step_up), bits);
    }
    bits = pick(op, pick(op, is_negative, result.above, result.below), minus(op, bits, one), bits);
    return rounding == TO_ODD ? pick(op, either(op, result.above, result.below), either(op, bits, one), bits) : bits;
}

/* `excess` has the sign of the exact result less the nearest; it is zero or NaN where they are equal. */
static LLVMValueRef settle_by(const struct operation *op, LLVMValueRef nearest, LLVMValueRef excess,
                              enum rounding rounding)
{
    struct rounded result = {nearest, relate_to(op, LLVMRealOGT, excess, 0), relate_to(op, LLVMRealOLT, excess, 0)};
    return float_from(op, settle(op, result, rounding));
}

/* With the larger operand first nothing overflows unless the sum does. */
static struct exact_sum add_exactly(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    LLVMValueRef sum = plus(op, a, b), a_leads = relate(op, LLVMRealOGE, magnitude(op, a), magnitude(op, b));
    return (struct exact_sum){sum, minus(op, pick(op, a_leads, b, a), minus(op, sum, pick(op, a_leads, a, b)))};
}

/* Rounding down is the mirror image of rounding up, down to the sign of an exact zero. */
static LLVMValueRef mirrored(const struct operation *op, LLVMValueRef result, LLVMValueRef result_of_negatives)
{
    return pick(op, relate_to(op, LLVMRealOEQ, result, 0), negative_of(op, result_of_negatives), result);
}

LLVMValueRef rounded_sum(const struct operation *op, LLVMValueRef a, LLVMValueRef b, enum rounding rounding)
{
    if (rounding == TO_NEAREST) return plus(op, a, b);
    struct exact_sum sum = add_exactly(op, a, b);
    if (rounding == DOWNWARD) sum.high = mirrored(op, sum.high, minus(op, negative_of(op, a), b));
    return settle_by(op, sum.high, sum.low, rounding);
}

/* Whether a * b < c, exactly. A difference too small to hold keeps its sign, and an exact zero is positive. */
static LLVMValueRef product_is_less(const struct operation *op, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c)
{
    LLVMValueRef difference = fused(op, a, b, negative_of(op, c));
    return both(op, has_sign(op, difference), inverse(op, is_nan(op, difference)));
}

static LLVMValueRef product_is_more(const struct operation *op, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c)
{
    return product_is_less(op, negative_of(op, a), b, negative_of(op, c));
}

LLVMValueRef rounded_product(const struct operation *op, LLVMValueRef a, LLVMValueRef b, enum rounding rounding)
{
    LLVMValueRef product = times(op, a, b);
    if (rounding == TO_NEAREST) return product;
    struct rounded result = {product, product_is_more(op, a, b, product), product_is_less(op, a, b, product)};
    return float_from(op, settle(op, result, rounding));
}

LLVMValueRef rounded_quotient(const struct operation *op, LLVMValueRef a, LLVMValueRef b, enum rounding rounding)
{
    LLVMValueRef quotient = over(op, a, b);
    if (rounding == TO_NEAREST) return quotient;
    a = pick(op, has_sign(op, b), negative_of(op, a), a);
    b = magnitude(op, b);
    struct rounded result = {quotient, product_is_less(op, quotient, b, a), product_is_more(op, quotient, b, a)};
    return float_from(op, settle(op, result, rounding));
}

LLVMValueRef rounded_root(const struct operation *op, LLVMValueRef a, enum rounding rounding)
{
    LLVMValueRef root = unary(op, "llvm.sqrt", a), size = magnitude(op, a);
    if (rounding == TO_NEAREST) return root;
    struct rounded result = {root, product_is_less(op, root, root, size), product_is_more(op, root, root, size)};
    return float_from(op, settle(op, result, rounding));
}

LLVMValueRef rounded_to_single(const struct operation *op, LLVMValueRef wide, enum rounding rounding)
{
    LLVMValueRef single = float_cast(op, wide, SW_TYPE_F32);
    if (rounding == TO_NEAREST) return single;
    return settle_by(op, single, minus(op, wide, float_cast(op, single, SW_TYPE_F64)), rounding);
}

/* A finite double as its sign and fraction, and the exponent that goes with them. */
struct parts {
    LLVMValueRef value, exponent;
};

static struct parts take_apart(const struct operation *op, LLVMValueRef value)
{
    LLVMValueRef is_tiny = relate_to(op, LLVMRealOLT, magnitude(op, value), 0x1p-1022);
    value = pick(op, is_tiny, times(op, value, float_like(value, 0x1p64)), value);
    LLVMValueRef bits = bits_in(op, value);
    LLVMValueRef bias = pick(op, is_tiny, integer_like(bits, 1023 + 64), integer_like(bits, 1023));
    return (struct parts){value, minus(op, field_of(op, bits, 52, 11, false), bias)};
}

/* Divides by two to the power `by`. Beyond 2^200 either way only the order of sizes matters, so it stops there. */
static LLVMValueRef rescale(const struct operation *op, struct parts parts, LLVMValueRef by)
{
    LLVMValueRef exponent = minus(op, parts.exponent, by);
    exponent = binary(op, "llvm.smin", exponent, integer_like(by, 200));
    exponent = binary(op, "llvm.smax", exponent, integer_like(by, (uint64_t)-200));
    LLVMValueRef bits = either(op, masked(op, bits_in(op, parts.value), ~(UINT64_C(0x7ff) << 52)),
                               left_by(op, plus(op, exponent, integer_like(by, 1023)), 52));
    return pick(op, relate_to(op, LLVMRealOEQ, parts.value, 0), parts.value, float_from(op, bits));
}

/* The sign of a * b + c - nearest, for finite doubles. Scaled so that nothing underflows, the four terms are summed
 * into parts that do not overlap; the largest that is not zero decides. */
static LLVMValueRef fma_excess(const struct operation *op, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c,
                               LLVMValueRef nearest)
{
    struct parts first = take_apart(op, a), second = take_apart(op, b);
    LLVMValueRef scale = plus(op, first.exponent, second.exponent);
    a = rescale(op, first, first.exponent);
    b = rescale(op, second, second.exponent);
    LLVMValueRef product = times(op, a, b);
    LLVMValueRef terms[] = {fused(op, a, b, negative_of(op, product)), product, rescale(op, take_apart(op, c), scale),
                            negative_of(op, rescale(op, take_apart(op, nearest), scale))};
    for (unsigned next = 2; next < SW_COUNT_OF(terms); next++) {
        for (unsigned i = 0; i < next; i++) {
            struct exact_sum sum = add_exactly(op, terms[next], terms[i]);
            terms[i] = sum.low;
            terms[next] = sum.high;
        }
    }
    LLVMValueRef excess = terms[0];
    for (unsigned i = 1; i < SW_COUNT_OF(terms); i++)
        excess = pick(op, relate_to(op, LLVMRealOEQ, terms[i], 0), excess, terms[i]);
    return excess;
}

static LLVMValueRef is_finite(const struct operation *op, LLVMValueRef value)
{
    return relate_to(op, LLVMRealOLT, magnitude(op, value), INFINITY);
}

/* The product of two halves is exact in an f32, unless it is too large or too small to have a say in the rounding. */
LLVMValueRef odd_fma_of_halves(const struct operation *op, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c)
{
    return settle_by(op, fused(op, a, b, c), add_exactly(op, times(op, a, b), c).low, TO_ODD);
}

LLVMValueRef rounded_fma(const struct operation *op, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c,
                         enum rounding rounding)
{
    LLVMValueRef nearest = fused(op, a, b, c);
    if (rounding == TO_NEAREST) return nearest;
    if (rounding == DOWNWARD) nearest = mirrored(op, nearest, fused(op, negative_of(op, a), b, negative_of(op, c)));
    if (bits_of(a) == 32) {
        LLVMValueRef product = times(op, float_cast(op, a, SW_TYPE_F64), float_cast(op, b, SW_TYPE_F64));
        LLVMValueRef exact = rounded_sum(op, product, float_cast(op, c, SW_TYPE_F64), TO_ODD);
        return settle_by(op, nearest, minus(op, exact, float_cast(op, nearest, SW_TYPE_F64)), rounding);
    }
    LLVMValueRef excess = pick(op, is_finite(op, nearest), fma_excess(op, a, b, c, nearest), negative_of(op, nearest));
    LLVMValueRef all_finite = both(op, both(op, is_finite(op, a), is_finite(op, b)), is_finite(op, c));
    return settle_by(op, nearest, pick(op, all_finite, excess, float_like(a, 0)), rounding);
}
