/* Logic, shifts and bit fields. */
#include "codegen/expressions.h"

void emit_and(struct operation *op) { op->results[0] = both(op, argument(op, 0), argument(op, 1)); }

void emit_or(struct operation *op) { op->results[0] = either(op, argument(op, 0), argument(op, 1)); }

void emit_xor(struct operation *op) { op->results[0] = differ(op, argument(op, 0), argument(op, 1)); }

void emit_not(struct operation *op) { op->results[0] = inverse(op, argument(op, 0)); }

void emit_cnot(struct operation *op)
{
    LLVMValueRef a = argument(op, 0);
    op->results[0] = resize(op->emitter, compare(op->emitter, LLVMIntEQ, a, 0), bits_of(a), false);
}

/* The bits of `a` where `mask` is set, and of `b` elsewhere. */
static LLVMValueRef merge(const struct operation *op, LLVMValueRef mask, LLVMValueRef a, LLVMValueRef b)
{
    return differ(op, b, both(op, mask, differ(op, a, b)));
}

/* The function of the operands from `first` on whose truth table is the low bits of `table`. */
static LLVMValueRef look_up(const struct operation *op, uint64_t table, unsigned first)
{
    if (first == 3) return integer_like(argument(op, 0), table & 1 ? UINT64_MAX : 0);
    return merge(op, argument(op, first), look_up(op, table >> (4U >> first), first + 1),
                 look_up(op, table, first + 1));
}

void emit_lop3(struct operation *op)
{
    op->results[0] = look_up(op, op->instruction->arguments[3]->definition->immediate, 0);
    if (op->instruction->result_count == 1) return;
    LLVMValueRef any = compare(op->emitter, LLVMIntNE, op->results[0], 0);
    op->results[1] = (has(op, SW_MOD_AND) ? both : either)(op, any, argument(op, 4));
}

/* Shifting by the width or more moves every bit out. */
static LLVMValueRef shift(const struct operation *op, LLVMOpcode direction, LLVMValueRef value, LLVMValueRef amount)
{
    unsigned bits = bits_of(value);
    if (direction == LLVMAShr) amount = binary(op, "llvm.umin", amount, integer_like(amount, bits - 1));
    LLVMValueRef shifted = LLVMBuildBinOp(op->builder, direction, value, resize(op->emitter, amount, bits, false), "");
    return pick(op, compare(op->emitter, LLVMIntULT, amount, bits), shifted, integer_like(value, 0));
}

static LLVMOpcode rightwards(const struct operation *op) { return sw_type_is_signed(op->type) ? LLVMAShr : LLVMLShr; }

void emit_shl(struct operation *op) { op->results[0] = shift(op, LLVMShl, argument(op, 0), argument(op, 1)); }

void emit_shr(struct operation *op) { op->results[0] = shift(op, rightwards(op), argument(op, 0), argument(op, 1)); }

void emit_shf(struct operation *op)
{
    LLVMValueRef low = argument(op, 0), high = argument(op, 1), amount = argument(op, 2);
    bool is_left = has(op, SW_MOD_L);
    op->results[0] = intrinsic(op->emitter, is_left ? "llvm.fshl" : "llvm.fshr", high, low, amount);
    if (has(op, SW_MOD_CLAMP))
        op->results[0] = pick(op, compare(op->emitter, LLVMIntULT, amount, 32), op->results[0], is_left ? low : high);
}

/* A mode stands for four selectors, of which the operand's low two bits choose one. */
static LLVMValueRef byte_selector(const struct operation *op)
{
    static const uint64_t selectors[SW_MOD_COUNT] = {
        [SW_MOD_F4E] = 0x6543543243213210, [SW_MOD_B4E] = 0x0123701267015670, [SW_MOD_RC8] = 0x3333222211110000,
        [SW_MOD_ECL] = 0x3333322232113210, [SW_MOD_ECR] = 0x3210221011100000, [SW_MOD_RC16] = 0x3232101032321010,
    };
    uint64_t four = selectors[op->form->modifiers[0]];
    LLVMValueRef given = argument(op, 2);
    if (!four) return given;
    LLVMValueRef two = pick(op, compare(op->emitter, LLVMIntEQ, masked(op, given, 2), 0), integer_like(given, four),
                            integer_like(given, four >> 32));
    return LLVMBuildLShr(op->builder, two, left_by(op, masked(op, given, 1), 4), "");
}

void emit_prmt(struct operation *op)
{
    LLVMValueRef low = argument(op, 0), high = argument(op, 1), selector = byte_selector(op);
    LLVMValueRef result = integer_like(low, 0);
    for (unsigned i = 0; i < 4; i++) {
        LLVMValueRef digit = right_by(op, selector, 4 * i, false);
        LLVMValueRef word = pick(op, compare(op->emitter, LLVMIntEQ, masked(op, digit, 4), 0), low, high);
        LLVMValueRef byte = LLVMBuildLShr(op->builder, word, left_by(op, masked(op, digit, 3), 3), "");
        byte = pick(op, compare(op->emitter, LLVMIntEQ, masked(op, digit, 8), 0), byte, field_of(op, byte, 7, 1, true));
        result = either(op, result, left_by(op, masked(op, byte, 0xff), 8 * i));
    }
    op->results[0] = result;
}

static LLVMValueRef extend_low_bits(const struct operation *op, LLVMValueRef value, LLVMValueRef length)
{
    LLVMValueRef spare = binary(op, "llvm.usub.sat", integer_like(length, bits_of(value)), length);
    return shift(op, rightwards(op), shift(op, LLVMShl, value, spare), spare);
}

static LLVMValueRef field_mask(const struct operation *op, LLVMValueRef model, LLVMValueRef start, LLVMValueRef length)
{
    return shift(op, LLVMShl, inverse(op, shift(op, LLVMShl, integer_like(model, UINT64_MAX), length)), start);
}

/* A field's position or length. PTX allows 0 to 255; past that the 32-bit forms wrap and the 64-bit ones do not. */
static LLVMValueRef extent(const struct operation *op, unsigned index)
{
    LLVMValueRef given = argument(op, index);
    if (has(op, SW_MOD_CLAMP) || sw_type_bits(op->type) == 64) return given;
    return masked(op, given, has(op, SW_MOD_WRAP) ? 31 : 0xff);
}

void emit_bfe(struct operation *op)
{
    op->results[0] = extend_low_bits(op, shift(op, rightwards(op), argument(op, 0), extent(op, 1)), extent(op, 2));
}

void emit_bfi(struct operation *op)
{
    LLVMValueRef base = argument(op, 1), start = extent(op, 2);
    op->results[0] =
        merge(op, field_mask(op, base, start, extent(op, 3)), shift(op, LLVMShl, argument(op, 0), start), base);
}

void emit_bmsk(struct operation *op)
{
    LLVMValueRef start = extent(op, 0);
    op->results[0] = field_mask(op, start, start, extent(op, 1));
}

void emit_szext(struct operation *op) { op->results[0] = extend_low_bits(op, argument(op, 0), extent(op, 1)); }

void emit_bfind(struct operation *op)
{
    LLVMValueRef a = argument(op, 0);
    unsigned top = bits_of(a) - 1;
    if (sw_type_is_signed(op->type)) a = differ(op, a, right_by(op, a, top, true));
    LLVMValueRef zeros = resize(op->emitter, leading_zeros(op, a), 32, false);
    op->results[0] = has(op, SW_MOD_SHIFTAMT)
                         ? pick(op, compare(op->emitter, LLVMIntEQ, a, 0), integer_like(zeros, UINT64_MAX), zeros)
                         : minus(op, integer_like(zeros, top), zeros);
}

/* A search downwards is one upwards in the reversed word. Offset 0 asks about the base bit alone. */
void emit_fns(struct operation *op)
{
    LLVMValueRef word = argument(op, 0), base = argument(op, 1), offset = argument(op, 2);
    LLVMValueRef downwards = has_sign(op, offset), last = integer_like(base, 31), one = integer_like(base, 1);
    LLVMValueRef position = pick(op, downwards, minus(op, last, base), base);
    word = shift(op, LLVMLShr, pick(op, downwards, unary(op, "llvm.bitreverse", word), word), position);
    word = pick(op, compare(op->emitter, LLVMIntEQ, offset, 0), both(op, word, one), word);
    LLVMValueRef to_skip = binary(op, "llvm.usub.sat", magnitude(op, offset), one);
    LLVMValueRef exists = LLVMBuildICmp(op->builder, LLVMIntULT, to_skip, unary(op, "llvm.ctpop", word), "");
    for (unsigned step = 16; step; step /= 2) {
        LLVMValueRef count = unary(op, "llvm.ctpop", masked(op, word, sw_low_bits(step)));
        LLVMValueRef is_beyond = LLVMBuildICmp(op->builder, LLVMIntUGE, to_skip, count, "");
        to_skip = pick(op, is_beyond, minus(op, to_skip, count), to_skip);
        word = pick(op, is_beyond, right_by(op, word, step, false), word);
        position = pick(op, is_beyond, plus(op, position, integer_like(base, step)), position);
    }
    position =
        pick(op, exists, pick(op, downwards, minus(op, last, position), position), integer_like(base, UINT64_MAX));
    /* The hardware's answer for the one offset that has no magnitude. */
    op->results[0] =
        pick(op, compare(op->emitter, LLVMIntEQ, offset, sign_bit(offset)), integer_like(base, 0), position);
}

void emit_popc(struct operation *op)
{
    op->results[0] = resize(op->emitter, unary(op, "llvm.ctpop", argument(op, 0)), 32, false);
}

void emit_clz(struct operation *op)
{
    op->results[0] = resize(op->emitter, leading_zeros(op, argument(op, 0)), 32, false);
}

void emit_brev(struct operation *op) { op->results[0] = unary(op, "llvm.bitreverse", argument(op, 0)); }
