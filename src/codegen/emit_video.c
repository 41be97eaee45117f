/* The video instructions. Each takes parts of words, widens them so that nothing overflows, and puts the result back.
 * Where a GPU departs from the PTX manual in the scalar ones, as the comments note, we follow the GPU. */
#include "codegen/expressions.h"

#include "ptx/video.h"

static const struct sw_ptx_operand *written(const struct operation *op, unsigned position)
{
    return &op->instruction->source->operands[position];
}

/* The last two types are those of the first two sources. */
static bool source_is_signed(const struct operation *op, unsigned index)
{
    return sw_type_is_signed(op->form->types[(op->form->types[2] ? 1 : 0) + index]);
}

static unsigned selected_bits(const char *selector) { return !selector ? 32 : selector[0] == 'b' ? 8 : 16; }

static unsigned selected_start(const char *selector)
{
    return selector ? selected_bits(selector) * (unsigned)(selector[1] - '0') : 0;
}

static LLVMValueRef scalar_source(const struct operation *op, unsigned index)
{
    const char *selector = written(op, index + 1)->selector;
    bool is_signed = source_is_signed(op, index);
    LLVMValueRef part = field_of(op, argument(op, index), selected_start(selector), selected_bits(selector), is_signed);
    return resize(op->emitter, part, 64, is_signed);
}

static LLVMValueRef shift_amount(const struct operation *op, LLVMValueRef amount)
{
    return has(op, SW_MOD_WRAP) ? masked(op, amount, 31) : binary(op, "llvm.umin", amount, integer_like(amount, 32));
}

static LLVMValueRef comparison(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    static const LLVMIntPredicate predicates[SW_MOD_COUNT] = {
        [SW_MOD_EQ] = LLVMIntEQ,  [SW_MOD_NE] = LLVMIntNE,  [SW_MOD_LT] = LLVMIntSLT,
        [SW_MOD_LE] = LLVMIntSLE, [SW_MOD_GT] = LLVMIntSGT, [SW_MOD_GE] = LLVMIntSGE,
    };
    LLVMValueRef holds = LLVMBuildICmp(op->builder, predicates[sw_form_pick(op->form, SW_GROUP_COMPARE)], a, b, "");
    return resize(op->emitter, holds, bits_of(a), false);
}

/* A tie goes away from zero. */
static LLVMValueRef average(const struct operation *op, LLVMValueRef sum)
{
    return right_by(op, pick(op, has_sign(op, sum), sum, plus(op, sum, integer_like(sum, 1))), 1, true);
}

static LLVMValueRef apply(const struct operation *op, LLVMValueRef a, LLVMValueRef b)
{
    switch (op->form->opcode) {
    case SW_OP_VADD:
    case SW_OP_VADD2:
    case SW_OP_VADD4: return plus(op, a, b);
    case SW_OP_VSUB:
    case SW_OP_VSUB2:
    case SW_OP_VSUB4: return minus(op, a, b);
    case SW_OP_VABSDIFF:
    case SW_OP_VABSDIFF2:
    case SW_OP_VABSDIFF4: return magnitude(op, minus(op, a, b));
    case SW_OP_VMIN:
    case SW_OP_VMIN2:
    case SW_OP_VMIN4: return binary(op, "llvm.smin", a, b);
    case SW_OP_VMAX:
    case SW_OP_VMAX2:
    case SW_OP_VMAX4: return binary(op, "llvm.smax", a, b);
    case SW_OP_VAVRG2:
    case SW_OP_VAVRG4: return average(op, plus(op, a, b));
    case SW_OP_VSHL: return LLVMBuildShl(op->builder, a, shift_amount(op, b), "");
    case SW_OP_VSHR: return LLVMBuildAShr(op->builder, a, shift_amount(op, b), "");
    default: return comparison(op, a, b);
    }
}

static LLVMValueRef with_field(const struct operation *op, LLVMValueRef word, LLVMValueRef part, unsigned start,
                               unsigned length)
{
    uint64_t mask = sw_low_bits(length) << start;
    return either(op, masked(op, word, ~mask), masked(op, left_by(op, part, start), mask));
}

static bool is_shift(const struct operation *op) { return has(op, SW_MOD_WRAP) || has(op, SW_MOD_CLAMP); }

/* A shift saturates from 34 bits to a word, whatever part it fills. Of the others, a negative result gives a part its
 * highest value, and an unsigned word has no upper limit. */
static LLVMValueRef saturated(const struct operation *op, LLVMValueRef result, unsigned bits)
{
    bool is_signed = sw_type_is_signed(op->type);
    if (is_shift(op)) return clamp_to_bits(op, field_of(op, result, 0, 34, true), 32, is_signed);
    if (bits < 32) return binary(op, "llvm.umin", result, integer_like(result, sw_low_bits(bits - is_signed)));
    return is_signed ? clamp_to_bits(op, result, 32, true) : binary(op, "llvm.smax", result, integer_like(result, 0));
}

/* .min and .max see a sum or a saturated shift as a signed word, yet compare as the result's type says. */
static LLVMValueRef second_operation(const struct operation *op, LLVMValueRef result)
{
    static const char *const names[2][2] = {{"llvm.umin", "llvm.umax"}, {"llvm.smin", "llvm.smax"}};
    bool is_signed = sw_type_is_signed(op->type);
    LLVMValueRef c = resize(op->emitter, argument(op, 2), 64, is_signed);
    if (has(op, SW_MOD_ADD)) return plus(op, result, c);
    if (op->form->opcode == SW_OP_VADD || op->form->opcode == SW_OP_VSUB || (is_shift(op) && has(op, SW_MOD_SAT)))
        result = field_of(op, result, 0, 32, true);
    return binary(op, names[is_signed][has(op, SW_MOD_MAX)], result, c);
}

void emit_video(struct operation *op)
{
    const char *selector = written(op, 0)->selector;
    unsigned start = selected_start(selector), bits = selected_bits(selector);
    LLVMValueRef a = scalar_source(op, 0), result = apply(op, a, scalar_source(op, 1));
    if (has(op, SW_MOD_SAT)) result = saturated(op, result, bits);
    if (sw_form_pick(op->form, SW_GROUP_OPERATION)) result = second_operation(op, result);
    result = resize(op->emitter, result, 32, false);
    if (bits == 16) result = right_by(op, result, start, false); /* .h1 takes the result's upper half */
    op->results[0] = selector ? with_field(op, argument(op, 2), result, start, bits) : result;
}

/* Whole words count as signed in the product and the sum, whatever their type. */
void emit_video_mad(struct operation *op)
{
    bool negates_product = written(op, 1)->negated != written(op, 2)->negated, negates_addend = written(op, 3)->negated;
    bool is_signed = source_is_signed(op, 0) || source_is_signed(op, 1) || negates_product || negates_addend;
    LLVMValueRef a = field_of(op, scalar_source(op, 0), 0, 32, true);
    LLVMValueRef sum = times(op, a, field_of(op, scalar_source(op, 1), 0, 32, true));
    if (negates_product) sum = negative_of(op, sum);
    sum = (negates_addend ? minus : plus)(op, sum, resize(op->emitter, argument(op, 2), 64, true));
    if (has(op, SW_MOD_PO)) sum = plus(op, sum, integer_like(sum, 1));
    sum = right_by(op, sum, has(op, SW_MOD_SHR7) ? 7 : has(op, SW_MOD_SHR15) ? 15 : 0, is_signed);
    if (has(op, SW_MOD_SAT)) sum = clamp_to_bits(op, sum, 32, is_signed);
    op->results[0] = resize(op->emitter, sum, 32, false);
}

/* A selector numbers the parts of both sources together, and names the highest part first. */
static LLVMValueRef packed_source(const struct operation *op, unsigned index, unsigned part, unsigned parts)
{
    const char *selector = written(op, index + 1)->selector;
    unsigned number = selector ? (unsigned)(selector[parts - part] - '0') : index * parts + part, bits = 32 / parts;
    return field_of(op, argument(op, number / parts), number % parts * bits, bits, source_is_signed(op, index));
}

void emit_video_packed(struct operation *op)
{
    const char *mask = written(op, 0)->selector;
    unsigned parts = sw_video_parts(op->form->opcode), bits = 32 / parts;
    LLVMValueRef word = argument(op, 2);
    for (unsigned part = 0; part < parts; part++) {
        if (mask && !strchr(mask, (int)('0' + part))) continue;
        LLVMValueRef a = packed_source(op, 0, part, parts), result = apply(op, a, packed_source(op, 1, part, parts));
        if (has(op, SW_MOD_SAT)) result = clamp_to_bits(op, result, bits, sw_type_is_signed(op->type));
        word = has(op, SW_MOD_ADD) ? plus(op, word, result) : with_field(op, word, result, part * bits, bits);
    }
    op->results[0] = word;
}
