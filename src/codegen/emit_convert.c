/* Conversions. The IR also uses cvt between bit types of any size, to truncate or to extend with zeros. */
#include "codegen/floats.h"

#include <math.h>

static LLVMValueRef integer_to_integer(const struct operation *op, enum sw_type to, enum sw_type from)
{
    LLVMValueRef value = argument(op, 0);
    unsigned to_bits = sw_type_bits(to), from_bits = sw_type_bits(from);
    bool to_signed = sw_type_is_signed(to), from_signed = sw_type_is_signed(from);
    if (has(op, SW_MOD_SAT)) {
        uint64_t highest = sw_low_bits(to_bits - to_signed);
        if (highest < sw_low_bits(from_bits - from_signed))
            value = binary(op, from_signed ? "llvm.smin" : "llvm.umin", value, integer_like(value, highest));
        if (from_signed && (!to_signed || to_bits < from_bits))
            value = binary(op, "llvm.smax", value, integer_like(value, to_signed ? ~highest : 0));
    }
    return resize(op->emitter, value, to_bits, from_signed);
}

/* To f32 or f64. For a directed rounding the bits that do not fit are cut off first, so that the rest is exact. */
static LLVMValueRef integer_to_float(const struct operation *op, enum sw_type to, enum sw_type from,
                                     enum rounding rounding)
{
    LLVMValueRef value = argument(op, 0);
    LLVMTypeRef type = type_like(value, element_type(op->emitter, to));
    unsigned precision = to == SW_TYPE_F64 ? 53 : 24;
    bool is_signed = sw_type_is_signed(from);
    if (rounding == TO_NEAREST || bits_of(value) <= precision)
        return (is_signed ? LLVMBuildSIToFP : LLVMBuildUIToFP)(op->builder, value, type, "");
    LLVMValueRef size = is_signed ? magnitude(op, value) : value;
    LLVMValueRef spare = LLVMBuildLShr(op->builder, integer_like(size, sw_low_bits(bits_of(size) - precision)),
                                       leading_zeros(op, either(op, size, integer_like(size, 1))), "");
    LLVMValueRef lost = both(op, size, spare), is_inexact = compare(op->emitter, LLVMIntNE, lost, 0);
    LLVMValueRef kept = LLVMBuildUIToFP(op->builder, minus(op, size, lost), type, "");
    LLVMValueRef is_negative = is_signed ? has_sign(op, value) : integer_like(is_inexact, 0);
    struct rounded result = {pick(op, is_negative, negative_of(op, kept), kept),
                             both(op, is_inexact, inverse(op, is_negative)), both(op, is_inexact, is_negative)};
    return float_from(op, settle(op, result, rounding));
}

static LLVMValueRef round_to_whole(const struct operation *op, LLVMValueRef value)
{
    switch (sw_form_pick(op->form, SW_GROUP_ROUND_INTEGER)) {
    case SW_MOD_RNI: return unary(op, "llvm.rint", value);
    case SW_MOD_RMI: return unary(op, "llvm.floor", value);
    case SW_MOD_RPI: return unary(op, "llvm.ceil", value);
    case SW_MOD_RZI: return unary(op, "llvm.trunc", value);
    default: return value;
    }
}

/* In a conversion .ftz is about f32 alone, and the hardware ignores it on the way to f16. */
static LLVMValueRef float_source(const struct operation *op, unsigned index, enum sw_type from)
{
    if (from == SW_TYPE_F32 && op->type != SW_TYPE_F16) return float_argument(op, index, from);
    return is_half(from) ? widen_half(op, argument(op, index), from) : typed_argument(op, index, from);
}

/* Always saturates. LLVM's own saturating conversion works lane by lane; here what is out of range is never chosen. */
static LLVMValueRef float_to_integer(const struct operation *op, enum sw_type to, enum sw_type from)
{
    LLVMValueRef value = float_source(op, 0, from);
    if (!has(op, SW_MOD_RZI)) value = round_to_whole(op, value);
    unsigned bits = sw_type_bits(to), held_bits = bits < 32 ? 32 : bits;
    bool is_signed = sw_type_is_signed(to);
    uint64_t highest = sw_low_bits(bits - is_signed);
    double limit = ldexp(1, (int)(bits - is_signed)), lowest = is_signed ? -limit : 0;
    LLVMValueRef above_lowest = pick(op, relate_to(op, LLVMRealOGT, value, lowest), value, float_like(value, lowest));
    LLVMValueRef result = LLVMBuildCast(op->builder, is_signed || bits < 32 ? LLVMFPToSI : LLVMFPToUI, above_lowest,
                                        type_like(value, integer_type(op->emitter, held_bits)), "");
    result = pick(op, relate_to(op, LLVMRealOGE, value, limit), integer_like(result, highest), result);
    uint64_t for_nan = from == SW_TYPE_F64 || bits == 64 ? sw_low_bits(bits - 1) + 1 : 0;
    return resize(op->emitter, pick(op, is_nan(op, value), integer_like(result, for_nan), result), bits, false);
}

static LLVMValueRef limit_size(const struct operation *op, LLVMValueRef value, double largest)
{
    value = pick(op, relate_to(op, LLVMRealOGT, value, largest), float_like(value, largest), value);
    return pick(op, relate_to(op, LLVMRealOLT, value, -largest), float_like(value, -largest), value);
}

/* Rounds a tie away from zero. .satfinite takes one step down from all that is not finite, even from a NaN. */
static LLVMValueRef to_tensor_float(const struct operation *op)
{
    LLVMValueRef bits = argument(op, 0), is_number = inverse(op, is_nan(op, float_from(op, bits)));
    bits = masked(op, pick(op, is_number, plus(op, bits, integer_like(bits, 0x1000)), bits), ~UINT64_C(0x1fff));
    if (!has(op, SW_MOD_SATFINITE)) return bits;
    LLVMValueRef is_finite = compare(op->emitter, LLVMIntULT, masked(op, bits, INT32_MAX), 0x7f800000);
    return pick(op, is_finite, bits, minus(op, bits, integer_like(bits, 0x2000)));
}

static LLVMValueRef from_double(const struct operation *op, LLVMValueRef value, enum rounding rounding)
{
    LLVMValueRef single = rounded_to_single(op, value, rounding);
    return has(op, SW_MOD_FTZ) ? flush_result(op, single, rounded_to_single(op, plus(op, value, value), rounding))
                               : single;
}

/* Only from f64 does a NaN keep its sign and the top of its payload. */
static LLVMValueRef with_payload(const struct operation *op, LLVMValueRef half, LLVMValueRef single)
{
    LLVMValueRef bits = bits_in(op, single);
    LLVMValueRef kept =
        either(op, masked(op, right_by(op, bits, 16, false), 0x8000), field_of(op, bits, 13, 15, false));
    return pick(op, is_nan(op, single), resize(op->emitter, kept, 16, false), half);
}

/* An integer that an f32 cannot hold is far too large for an f16, so that alone is not rounded to odd first. */
static LLVMValueRef to_float(const struct operation *op, unsigned index, enum sw_type to, enum sw_type from)
{
    enum sw_type held = to == SW_TYPE_F64 ? to : SW_TYPE_F32;
    enum rounding rounding = rounding_of(op), first_rounding = is_half(to) ? TO_ODD : rounding;
    LLVMValueRef value = sw_type_is_float(from) ? round_to_whole(op, float_source(op, index, from))
                                                : integer_to_float(op, held, from, is_half(to) ? TO_NEAREST : rounding);
    if (to == SW_TYPE_F64 && has(op, SW_MOD_FTZ)) value = float_from(op, with_canonical_nan(op, value));
    value = bits_of(value) > sw_type_bits(held) ? from_double(op, value, first_rounding) : float_cast(op, value, held);
    if (has(op, SW_MOD_SAT)) value = saturate_float(op, value);
    if (has(op, SW_MOD_RELU)) value = pick(op, relate_to(op, LLVMRealOLE, value, 0), float_like(value, 0), value);
    if (has(op, SW_MOD_SATFINITE)) value = limit_size(op, value, is_brain(to) ? 0x1.fep127 : 0x1.ffcp15);
    if (!is_half(to)) return value;
    LLVMValueRef half = narrow_to_half(op, value, to, rounding);
    return from == SW_TYPE_F64 ? with_payload(op, half, value) : half;
}

void emit_cvt(struct operation *op)
{
    enum sw_type to = op->type, from = op->form->types[1];
    if (!sw_type_is_float(to)) {
        op->results[0] = (sw_type_is_float(from) ? float_to_integer : integer_to_integer)(op, to, from);
    } else if (to == SW_TYPE_TF32) {
        op->results[0] = to_tensor_float(op);
    } else if (sw_types[to].elements == 1) {
        op->results[0] = to_float(op, 0, to, from);
    } else {
        LLVMValueRef high = resize(op->emitter, to_float(op, 0, to, from), 32, false);
        op->results[0] = either(op, left_by(op, high, 16), resize(op->emitter, to_float(op, 1, to, from), 32, false));
    }
}

/* The second operand goes lowest, then the first, then what there is room for of the third. */
void emit_cvt_pack(struct operation *op)
{
    unsigned bits = sw_type_bits(op->type);
    LLVMValueRef packed = op->instruction->argument_count == 3 ? argument(op, 2) : integer_like(argument(op, 0), 0);
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef part = clamp_to_bits(op, argument(op, i), bits, sw_type_is_signed(op->type));
        packed = either(op, left_by(op, packed, bits), masked(op, part, sw_low_bits(bits)));
    }
    op->results[0] = packed;
}
