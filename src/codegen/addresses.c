/* From an address operand to host pointers. */
#include "codegen/emitter.h"

/* A small constant added to an offset can be added to the pointer instead, where it costs nothing: a valid offset is
 * itself small, so neither sum wraps. */
static int32_t peel_constant(const struct emitter *emitter, const struct sw_value **offset)
{
    const struct sw_instruction *add = (*offset)->definition;
    if (add->form.opcode != SW_OP_ADD || add->form.modifiers[0] || sw_type_is_float(add->form.types[0]) || add->block != emitter->block ||
        !sw_is(add->arguments[1], SW_OP_CONSTANT))
        return 0;
    int32_t constant = (int32_t)add->arguments[1]->definition->immediate;
    if (constant > 1 << 24 || constant < -(1 << 24)) return 0;
    *offset = add->arguments[0];
    return constant;
}

LLVMValueRef lane_pointers(const struct operation *op, unsigned index, enum sw_space space, int lane)
{
    struct emitter *emitter = op->emitter;
    const struct sw_value *value = op->instruction->arguments[index];
    int64_t constant = sw_space_is_window(space) && !op->supplied ? peel_constant(emitter, &value) : 0;
    LLVMValueRef address = op->supplied ? op->supplied[index] : value_in(emitter, value, lane);
    if (!sw_space_is_window(space)) return LLVMBuildIntToPtr(op->builder, address, type_like(address, emitter->pointer), "");
    /* The offset is signed, so that a leader just below 0 still leads to the right place for the lanes after it. */
    LLVMValueRef base = space_base(emitter, space, lane);
    if (is_vector(address)) return LLVMBuildGEP2(op->builder, emitter->i8, offset_pointer(emitter, base, (uint64_t)constant), VALUES(address), "");
    return offset_pointer(emitter, LLVMBuildGEP2(op->builder, emitter->i8, base, VALUES(address), ""), (uint64_t)constant);
}

/* A window's offsets are half the size of its pointers. */
struct lane_addresses lane_addresses_of(struct lane_loop *loop, unsigned index, enum sw_space space)
{
    const struct operation *op = loop->op;
    if (space == SW_SPACE_SHARED)
        return (struct lane_addresses){space_base(op->emitter, space, 0), lane_row_of_argument(loop, index)};
    return (struct lane_addresses){NULL, lane_row_of(loop, lane_pointers(op, index, space, op->lane))};
}

LLVMValueRef lane_address(const struct lane_loop *loop, struct lane_addresses addresses)
{
    LLVMValueRef own = lane_read(loop, addresses.row);
    return addresses.base ? LLVMBuildGEP2(loop->op->builder, loop->op->emitter->i8, addresses.base, VALUES(own), "")
                          : own;
}

void keep_memory_order(const struct emitter *emitter)
{
    LLVMBuildFence(emitter->builder, LLVMAtomicOrderingSequentiallyConsistent, true, "");
}

static LLVMValueRef is_in_window(const struct operation *op, LLVMValueRef address, enum sw_space space)
{
    const struct emitter *emitter = op->emitter;
    LLVMValueRef base = as_integer(emitter, space_base(emitter, space, op->lane));
    LLVMValueRef size =
        space == SW_SPACE_LOCAL ? LAUNCH_FIELD(emitter, i32, local_bytes) : int32(emitter, SW_SHARED_WINDOW_BYTES);
    LLVMValueRef offset = LLVMBuildSub(op->builder, address, is_vector(base) ? base : spread(op, base), "");
    return LLVMBuildICmp(op->builder, LLVMIntULT, offset, spread(op, resize(emitter, size, 64, false)), "");
}

void emit_isspacep(struct operation *op)
{
    enum sw_space space = sw_form_space(op->form);
    LLVMValueRef address = argument(op, 0);
    if (sw_space_is_window(space))
        op->results[0] = is_in_window(op, address, space);
    else if (space == SW_SPACE_GLOBAL)
        op->results[0] = LLVMBuildNot(op->builder,
                                      LLVMBuildOr(op->builder, is_in_window(op, address, SW_SPACE_SHARED),
                                                  is_in_window(op, address, SW_SPACE_LOCAL), ""),
                                      "");
    else
        refuse(op);
}

void emit_warm(struct operation *op)
{
    const struct emitter *emitter = op->emitter;
    struct sw_shape shape = op->instruction->arguments[0]->shape;
    uint64_t span = (uint64_t)shape.stride * shape.segment;
    for (int leader = 0; shape.stride > 0 && leader < SW_WARP_SIZE; leader += shape.segment) {
        LLVMValueRef start = lane_pointers(op, 0, SW_SPACE_GLOBAL, leader);
        for (uint64_t offset = 0; offset < span + 64; offset += 64)
            call_intrinsic(emitter, "llvm.prefetch", TYPES(emitter->pointer),
                           VALUES(offset_pointer(emitter, start, offset < span ? offset : span - 1), int32(emitter, 0), int32(emitter, 3), int32(emitter, 1)));
    }
}
