/* Decides whether lanes can safely run in lock step.
 * Input:     shapes and divergence.
 * Output:    the program's width is 1, with the reason, if running lanes may have to wait for parked ones.
 * Invariant: the function does not change. */
#include "ir/passes.h"

static bool is_synchronising_write(const struct sw_instruction *instruction)
{
    const struct sw_form *form = &instruction->form;
    if (form->opcode == SW_OP_CALL || form->opcode == SW_OP_ATOM || form->opcode == SW_OP_RED) return true;
    return form->opcode == SW_OP_ST && sw_form_pick(form, SW_GROUP_ORDER);
}

/* Parked lanes cannot pass a barrier before the running ones come to it, so the search stops there. */
static bool may_write_from(const struct sw_block *block, bool *seen)
{
    if (seen[block->id]) return false;
    seen[block->id] = true;
    SW_EACH_INSTRUCTION (instruction, block) {
        if (sw_form_is(&instruction->form, SW_TRAIT_BARRIER)) return false;
        if (is_synchronising_write(instruction)) return true;
    }
    for (uint32_t i = 0; i < block->successor_count; i++)
        if (may_write_from(block->successors[i], seen)) return true;
    return false;
}

static bool may_be_lock(const struct sw_function *function, const struct sw_loop *loop)
{
    if (!loop->header->parked.count || !sw_loop_waits_on_memory(function, loop)) return false;
    bool *seen = SW_NEW_ARRAY(function->program->arena, bool, function->block_count);
    SW_EACH (parked, loop->header->parked)
        if (may_write_from(parked->at, seen)) return true;
    return false;
}

bool sw_choose_width(struct sw_function *function)
{
    struct sw_program *program = function->program;
    SW_EACH (loop, function->loops) {
        if (program->width == 1 || !may_be_lock(function, *loop)) continue;
        struct sw_location location = sw_at_end(function, (*loop)->header).location;
        program->width = 1;
        program->width_reason = sw_arena_format(program->arena, "the loop at %s may wait for a lane of its own warp",
                                                sw_describe_location(program, &location));
    }
    return false;
}
