/* Cuts a kernel at the points where a warp waits, so that one call can run all warps a region at a time.
 * Input:     a linear function with shapes.
 * Output:    each instruction that waits ends its block, and values that are alive across one are marked saved.
 * Invariant: a value that is not saved is defined, on every path, after the last wait before its use. */
#include "ir/passes.h"

struct cutting {
    struct sw_function *function;
    uint32_t *searched_for; /* by block id: one more than the id of the value last followed through it */
    bool *follows_wait;     /* by block id */
};

static bool ends_with_wait(const struct sw_block *block)
{
    return block->last && sw_form_is(&block->last->form, SW_TRAIT_WAITS);
}

static struct sw_block *split_after(struct sw_function *function, struct sw_instruction *last)
{
    struct sw_block *head = last->block, *tail = sw_new_block(function);
    if (last->next) {
        tail->first = last->next;
        tail->last = head->last;
        last->next = tail->first->previous = NULL;
        head->last = last;
    }
    SW_EACH_INSTRUCTION (instruction, tail) instruction->block = tail;
    tail->condition = head->condition;
    tail->successor_count = head->successor_count;
    for (uint32_t i = 0; i < head->successor_count; i++) {
        tail->successors[i] = head->successors[i];
        for (struct sw_instruction *phi = head->successors[i]->first; phi && phi->incoming; phi = phi->next)
            for (uint32_t edge = 0; edge < phi->argument_count; edge++)
                if (phi->incoming[edge] == head) phi->incoming[edge] = tail;
    }
    sw_jump(head, tail);
    return tail;
}

static void mark_following(const struct cutting *cutting, const struct sw_block *block)
{
    for (uint32_t i = 0; i < block->successor_count; i++) {
        if (cutting->follows_wait[block->successors[i]->id]) continue;
        cutting->follows_wait[block->successors[i]->id] = true;
        mark_following(cutting, block->successors[i]);
    }
}

static bool waits_before(const struct cutting *cutting, const struct sw_value *value, const struct sw_block *block)
{
    if (block == value->definition->block || !cutting->follows_wait[block->id] ||
        cutting->searched_for[block->id] == value->id + 1)
        return false;
    cutting->searched_for[block->id] = value->id + 1;
    SW_EACH (from, block->predecessors)
        if ((ends_with_wait(*from) && (*from)->last != value->definition) || waits_before(cutting, value, *from))
            return true;
    return false;
}

/* The one block that the loop leads to, if it is that block's only way in and the loop never waits; else NULL. */
static struct sw_block *quiet_exit(const struct sw_function *function, const struct sw_loop *loop)
{
    struct sw_block *exit = NULL;
    SW_EACH_BLOCK (block, function) {
        if (!sw_loop_contains(loop, block)) continue;
        if (ends_with_wait(block)) return NULL;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            if (sw_loop_contains(loop, block->successors[i])) continue;
            if (exit || block->successors[i]->predecessors.count > 1) return NULL;
            exit = block->successors[i];
        }
    }
    return exit;
}

/* A value is saved where it is defined. Through a phi behind its loop that happens once, not at each iteration. */
static void copy_out_of_loops(struct sw_function *function)
{
    struct sw_arena *arena = function->program->arena;
    struct sw_block **exits = SW_NEW_ARRAY(arena, struct sw_block *, function->block_count); /* by header id */
    struct sw_value **copies = SW_NEW_ARRAY(arena, struct sw_value *, function->value_count);
    uint32_t old_count = function->value_count;
    SW_EACH (loop, function->loops) exits[(*loop)->header->id] = quiet_exit(function, *loop);
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (instruction, block) {
            for (uint32_t i = 0; i < instruction->argument_count; i++) {
                struct sw_value *value = instruction->arguments[i];
                const struct sw_loop *loop = value->definition->block->loop;
                if (!loop || !exits[loop->header->id] || value->id >= old_count || sw_is_deferred(value) ||
                    sw_loop_contains(loop, instruction->incoming ? instruction->incoming[i] : block))
                    continue;
                if (!copies[value->id]) {
                    struct sw_instruction *copy = sw_insert_phi(function, exits[loop->header->id], value->bits);
                    copy->arguments[0] = value;
                    copy->results->shape = value->shape;
                    copies[value->id] = copy->results;
                }
                instruction->arguments[i] = copies[value->id];
            }
        }
    }
}

static uint32_t saved_size(const struct sw_value *value)
{
    if (sw_shape_is_varying(value->shape)) return value->bits * SW_WARP_SIZE / 8U;
    return (value->bits + 7U) / 8 * (SW_WARP_SIZE / value->shape.segment);
}

static void note_use(const struct cutting *cutting, struct sw_value *value, const struct sw_block *block)
{
    if (!value || value->is_saved) return;
    if (!sw_is_deferred(value)) value->is_saved = waits_before(cutting, value, block);
    for (uint32_t i = 0; sw_is_deferred(value) && i < value->definition->argument_count; i++)
        note_use(cutting, value->definition->arguments[i], block);
}

/* Sizes are powers of two, so placing the largest first aligns them all. */
static void place_saved_values(struct sw_function *function, uint32_t size)
{
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (instruction, block) {
            for (uint32_t i = 0; i < instruction->result_count; i++) {
                struct sw_value *value = &instruction->results[i];
                if (!value->is_saved || saved_size(value) != size) continue;
                value->saved_offset = function->saved_bytes;
                function->saved_bytes += size;
            }
        }
    }
}

bool sw_cut_regions(struct sw_function *function)
{
    if (function->program->form != SW_FORM_REGIONS) return false;
    uint32_t uncut_count = function->block_count;
    SW_EACH_BLOCK (block, function)
        for (struct sw_instruction *instruction = block->first; instruction;)
            instruction = sw_form_is(&instruction->form, SW_TRAIT_WAITS) ? split_after(function, instruction)->first
                                                                         : instruction->next;
    if (function->block_count == uncut_count) return false;
    sw_analyse_flow(function);
    copy_out_of_loops(function);

    struct sw_arena *arena = function->program->arena;
    struct cutting cutting = {function, SW_NEW_ARRAY(arena, uint32_t, function->block_count),
                              SW_NEW_ARRAY(arena, bool, function->block_count)};
    SW_EACH_BLOCK (block, function)
        if (ends_with_wait(block)) mark_following(&cutting, block);
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (instruction, block) {
            for (uint32_t i = 0; i < instruction->argument_count; i++)
                note_use(&cutting, instruction->arguments[i], instruction->incoming ? instruction->incoming[i] : block);
            note_use(&cutting, instruction->mask, block);
        }
        note_use(&cutting, block->condition, block);
    }
    for (uint32_t size = 128 * SW_WARP_SIZE / 8; size > 0; size /= 2) place_saved_values(function, size);
    function->saved_bytes = (uint32_t)sw_align_up(function->saved_bytes, 64);
    return true;
}
