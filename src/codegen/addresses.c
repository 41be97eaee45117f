/* From an address operand to host pointers. */
#include "codegen/emitter.h"

LLVMValueRef lane_pointers(const struct operation *op, unsigned index, enum sw_space space, int lane)
{
    struct emitter *emitter = op->emitter;
    LLVMValueRef address =
        op->supplied ? op->supplied[index] : value_in(emitter, op->instruction->arguments[index], lane);
    if (!sw_space_is_window(space))
        return LLVMBuildIntToPtr(op->builder, address, type_like(address, emitter->pointer), "");
    /* The offset is signed, so that a leader just below 0 still leads to the right place for the lanes after it. */
    return LLVMBuildGEP2(op->builder, emitter->i8, space_base(emitter, space, lane), VALUES(address), "");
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
