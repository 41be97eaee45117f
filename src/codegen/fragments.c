/* Fragment layouts as the hardware has them, and calls to the routines that work on fragments. */
#include "codegen/fragments.h"

#include <stdlib.h>

enum { ROWS_BYTES = (3 * MAX_FRAGMENT_REGISTERS + 1) * SW_WARP_SIZE * 4 };

struct matrix_shape matrix_shape_of(const struct operation *op)
{
    if (!sw_form_has(op->form, SW_MOD_SYNC) || !sw_form_has(op->form, SW_MOD_ALIGNED)) refuse(op);
    struct matrix_shape shape = {0};
    for (unsigned i = 0; i < SW_FORM_MAX_MODIFIERS; i++) {
        const struct sw_modifier_row *row = &sw_modifiers[op->form->modifiers[i]];
        if (row->group != SW_GROUP_MATRIX || row->spelling[0] != 'm') continue;
        char *rest;
        shape.m = (unsigned)strtoul(row->spelling + 1, &rest, 10);
        shape.n = (unsigned)strtoul(rest + 1, &rest, 10);
        shape.k = *rest ? (unsigned)strtoul(rest + 1, NULL, 10) : 0;
    }
    return shape;
}

bool wmma_has(struct matrix_shape shape, enum matrix_role role, enum sw_type type)
{
    bool is_large = shape.m * shape.n == 256, is_small = shape.m * shape.n == 64, is_factor = role != MATRIX_C;
    switch (type) {
    case SW_TYPE_F16: return is_large && shape.k == 16;
    case SW_TYPE_BF16:
    case SW_TYPE_S8:
    case SW_TYPE_U8: return is_factor && is_large && shape.k == 16;
    case SW_TYPE_TF32: return is_factor && is_large && shape.k == 8;
    case SW_TYPE_F32: return !is_factor && is_large;
    case SW_TYPE_S32: return !is_factor && (is_large ? shape.k == 16 : is_small && shape.k >= 32);
    case SW_TYPE_F64: return is_small && shape.k == 4;
    default: return is_factor && is_small && shape.k * sw_type_bits(type) == 128;
    }
}

/* Single bits are taken a word at a time. */
struct fragment fragment_of(struct matrix_shape shape, enum matrix_role role, enum sw_type type, bool is_wmma)
{
    bool is_transposed = shape_is_transposed(shape);
    unsigned left = is_transposed ? shape.n : shape.m, right = is_transposed ? shape.m : shape.n;
    bool is_right = role == (is_transposed ? MATRIX_A : MATRIX_B);
    struct fragment fragment = {
        .type = type == SW_TYPE_B1 ? SW_TYPE_B32 : type,
        .lines = is_right ? right : left,
        .length = role == MATRIX_C     ? right
                  : type == SW_TYPE_B1 ? shape.k / 32
                                       : shape.k,
        .strip = is_right || left == TILE_LINES ? TILE_LINES : 2 * TILE_LINES,
        .lines_are_rows = role == MATRIX_A || (role == MATRIX_C && !is_transposed),
    };
    unsigned bits = sw_type_bits(fragment.type);
    fragment.run = role == MATRIX_C ? 2 : register_bits(&fragment) / bits;
    fragment.registers = fragment.lines * fragment.length * bits / (SW_WARP_SIZE * register_bits(&fragment));
    if (is_wmma && type == SW_TYPE_F16 && role != MATRIX_C) fragment.registers = MAX_FRAGMENT_REGISTERS;
    return fragment;
}

struct matrix_place tile_origin(const struct fragment *fragment, unsigned tile)
{
    unsigned down = fragment->strip / TILE_LINES, along = fragment->length / (QUAD * fragment->run);
    return (struct matrix_place){(tile / (down * along) * fragment->strip + tile % down * TILE_LINES) % fragment->lines,
                                 tile / down % along * QUAD * fragment->run};
}

void reject_registers(const struct operation *op)
{
    sw_program_fail(op->emitter->program, SW_REPLY_INVALID, &op->instruction->location,
                    "the operands of %s do not fit its shape and types", sw_form_spell(op->form).text);
}

static LLVMValueRef row_place(const struct routine *routine, unsigned row)
{
    return offset_pointer(routine->op->emitter, routine->rows, (uint64_t)row * SW_WARP_SIZE * routine->bits / 8);
}

static LLVMTypeRef row_type(const struct routine *routine)
{
    return LLVMVectorType(integer_type(routine->op->emitter, routine->bits), SW_WARP_SIZE);
}

LLVMValueRef routine_read(const struct routine *routine, unsigned row)
{
    return load_aligned(routine->op->emitter, row_type(routine), row_place(routine, row), 64);
}

void routine_write(const struct routine *routine, unsigned row, LLVMValueRef value)
{
    store_aligned(routine->op->emitter, LLVMBuildBitCast(routine->op->builder, value, row_type(routine), ""),
                  row_place(routine, row), 64);
}

static LLVMValueRef define_routine(struct routine routine, void (*build)(const struct routine *), const char *name)
{
    struct emitter *emitter = routine.op->emitter;
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(emitter->context),
                                        TYPES(emitter->pointer, emitter->pointer, emitter->i64), false);
    LLVMValueRef caller = emitter->code, code = LLVMAddFunction(emitter->module, name, type);
    LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    LLVMSetLinkage(code, LLVMInternalLinkage);
    LLVMAddAttributeAtIndex(code, whole, attribute(emitter, "nounwind", 0));
    LLVMAddAttributeAtIndex(code, whole, attribute(emitter, "uwtable", 2));
    LLVMAddAttributeAtIndex(code, whole, attribute(emitter, "null_pointer_is_valid", 0));
    LLVMAddAttributeAtIndex(code, 1, attribute(emitter, "noalias", 0));
    LLVMAddTargetDependentFunctionAttr(code, "prefer-vector-width", "512");

    LLVMBasicBlockRef resume = LLVMGetInsertBlock(emitter->builder);
    LLVMMetadataRef location = LLVMGetCurrentDebugLocation2(emitter->builder);
    emitter->code = code;
    LLVMPositionBuilderAtEnd(emitter->builder, new_block(emitter));
    LLVMSetCurrentDebugLocation2(emitter->builder, NULL);
    routine.rows = LLVMGetParam(code, 0);
    routine.memory = LLVMGetParam(code, 1);
    routine.stride = LLVMGetParam(code, 2);
    build(&routine);
    LLVMBuildRetVoid(emitter->builder);
    emitter->code = caller;
    LLVMPositionBuilderAtEnd(emitter->builder, resume);
    LLVMSetCurrentDebugLocation2(emitter->builder, location);
    return code;
}

void routine_call(struct routine routine, void (*build)(const struct routine *), unsigned first, unsigned count)
{
    const struct operation *op = routine.op;
    struct emitter *emitter = op->emitter;
    const char *name = sw_arena_format(emitter->program->arena, "%s.%u", sw_form_spell(op->form).text, routine.variant);
    LLVMValueRef code = LLVMGetNamedFunction(emitter->module, name);
    if (!code) code = define_routine(routine, build, name);

    /* All calls in a function share their rows, which then stay in the cache. */
    if (!emitter->fragment_rows ||
        LLVMGetBasicBlockParent(LLVMGetInstructionParent(emitter->fragment_rows)) != emitter->code)
        emitter->fragment_rows = stack_slot(emitter, LLVMArrayType2(emitter->i8, ROWS_BYTES));
    routine.rows = emitter->fragment_rows;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef value = argument(op, first + i);
        if (bits_of(value) != routine.bits && !sw_is(op->instruction->arguments[first + i], SW_OP_CONSTANT))
            reject_registers(op);
        routine_write(&routine, i, resize(emitter, value, routine.bits, false));
    }
    LLVMBuildCall2(op->builder, LLVMGlobalGetValueType(code), code,
                   VALUES(routine.rows, routine.memory ? routine.memory : LLVMConstNull(emitter->pointer),
                          routine.stride ? routine.stride : LLVMConstNull(emitter->i64)),
                   "");
    for (uint32_t i = 0; i < op->instruction->result_count; i++) {
        unsigned bits = op->instruction->results[i].bits;
        if (bits != 32 && bits != 64) reject_registers(op);
        op->results[i] = routine_read(&(struct routine){op, bits, .rows = routine.rows}, i);
    }
}
