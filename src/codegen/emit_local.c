/* Local memory in interleaved form: as on a GPU, the same 32-bit word of all lanes lies together, so an access at a
 * uniform offset is a plain vector access. It is used when the kernel makes no generic address of local memory. */
#include "codegen/emitter.h"

enum { ROW_BYTES = 4 * SW_WARP_SIZE };

/* Where lane 0 has the word that holds `offset`. Both may be vectors. */
static LLVMValueRef row_at(const struct operation *op, LLVMValueRef offset)
{
    const struct emitter *emitter = op->emitter;
    LLVMValueRef word = LLVMBuildAShr(op->builder, offset, integer_like(offset, 2), "");
    return LLVMBuildGEP2(op->builder, LLVMArrayType2(emitter->i8, ROW_BYTES), space_base(emitter, SW_SPACE_LOCAL, 0),
                         VALUES(word), "");
}

/* Inactive lanes own their words too, so they are read, and written back as they were. */
static LLVMValueRef access_row(const struct operation *op, LLVMValueRef offset, unsigned bits, LLVMValueRef stored)
{
    const struct emitter *emitter = op->emitter;
    LLVMBuilderRef builder = op->builder;
    LLVMValueRef row = row_at(op, offset),
                 old = load_aligned(emitter, LLVMVectorType(emitter->i32, SW_WARP_SIZE), row, 4);
    LLVMValueRef byte = LLVMBuildAnd(builder, offset, int32(emitter, bits < 32 ? 3 : 0), "");
    LLVMValueRef shift = spread(op, LLVMBuildShl(builder, byte, int32(emitter, 3), ""));
    if (!stored) return resize(emitter, LLVMBuildLShr(builder, old, shift, ""), bits, false);
    LLVMValueRef others =
        LLVMBuildNot(builder, LLVMBuildShl(builder, integer_like(old, sw_low_bits(bits)), shift, ""), "");
    LLVMValueRef word = LLVMBuildOr(builder, LLVMBuildAnd(builder, old, others, ""),
                                    LLVMBuildShl(builder, resize(emitter, stored, 32, false), shift, ""), "");
    store_aligned(emitter, LLVMBuildSelect(builder, mask_to_lanes(emitter, op->mask), word, old, ""), row, 4);
    return NULL;
}

static LLVMValueRef access_by_lane(const struct operation *op, LLVMValueRef offsets, unsigned bits, LLVMValueRef stored)
{
    const struct emitter *emitter = op->emitter;
    LLVMBuilderRef builder = op->builder;
    LLVMValueRef rows = LLVMBuildShl(builder, LLVMBuildAnd(builder, offsets, integer_like(offsets, ~UINT64_C(3)), ""),
                                     integer_like(offsets, 5), "");
    LLVMValueRef within =
        LLVMBuildOr(builder, LLVMBuildShl(builder, lane_numbers(emitter, ALL_LANES), integer_like(offsets, 2), ""),
                    LLVMBuildAnd(builder, offsets, integer_like(offsets, 3), ""), "");
    LLVMValueRef base = space_base(emitter, SW_SPACE_LOCAL, 0);
    struct lane_loop loop = {.op = op};
    struct lane_addresses addresses = {{.base = base, .scale = 1, .is_signed = true},
                                       lane_row_of(&loop, LLVMBuildOr(builder, rows, within, ""))};
    struct lane_row data = stored ? lane_row_of(&loop, stored) : lane_row_for(&loop, integer_type(emitter, bits));
    lane_loop_begin(&loop);
    if (stored)
        store_aligned(emitter, lane_read(&loop, data), lane_address(&loop, addresses), 1);
    else
        lane_write(&loop, data, load_aligned(emitter, data.type, lane_address(&loop, addresses), 1));
    lane_loop_end(&loop);
    return stored ? NULL : lane_row_value(&loop, data);
}

void access_interleaved(struct operation *op, bool is_store)
{
    struct emitter *emitter = op->emitter;
    LLVMBuilderRef builder = op->builder;
    bool is_uniform = sw_shape_is_uniform(op->instruction->arguments[0]->shape);
    LLVMValueRef start = is_uniform ? common_argument(op, 0) : argument(op, 0);
    unsigned bits = sw_type_bits(op->type), piece_bits = bits < 32 ? bits : 32;
    for (unsigned element = 0; element < sw_form_vector_length(op->form); element++) {
        LLVMValueRef whole = is_store ? argument(op, 1 + element)
                                      : LLVMConstNull(LLVMVectorType(integer_type(emitter, bits), SW_WARP_SIZE));
        for (unsigned bit = 0; bit < bits; bit += piece_bits) {
            LLVMValueRef offset = LLVMBuildAdd(builder, start, integer_like(start, (element * bits + bit) / 8), ""),
                         shift = integer_like(whole, bit);
            LLVMValueRef stored =
                is_store ? resize(emitter, LLVMBuildLShr(builder, whole, shift, ""), piece_bits, false) : NULL;
            LLVMValueRef loaded = (is_uniform ? access_row : access_by_lane)(op, offset, piece_bits, stored);
            if (loaded)
                whole = LLVMBuildOr(builder, whole,
                                    LLVMBuildShl(builder, resize(emitter, loaded, bits, false), shift, ""), "");
        }
        if (!is_store) op->results[element] = whole;
    }
}
