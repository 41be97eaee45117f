/* Asks early for the memory that a later block will use. A 2D block with barriers touches many short rows, which no
 * hardware prefetcher follows, and it cannot be run a row of blocks at a time.
 * Input:     SSA form with shapes.
 * Output:    before each affine global access outside loops whose address follows from the indices and parameters
 *            alone, a prefetch of that address as computed for the next block.
 * Invariant: a prefetch changes no value and never faults. */
#include "ir/passes.h"

enum { LONGEST_CHAIN = 10, MOST_PREFETCHES = 32 };

struct cloning {
    struct sw_cursor at;
    struct sw_value **clones; /* by value id */
};

static bool follows_from_indices(const struct sw_value *value, unsigned depth)
{
    const struct sw_instruction *definition = value->definition;
    if (depth > LONGEST_CHAIN || !sw_form_is(&definition->form, SW_TRAIT_PURE) || definition->result_count != 1)
        return false;
    for (uint32_t i = 0; i < definition->argument_count; i++)
        if (!follows_from_indices(definition->arguments[i], depth + 1)) return false;
    return true;
}

static struct sw_value *in_next_block(const struct cloning *cloning, struct sw_value *value)
{
    const struct sw_instruction *definition = value->definition;
    struct sw_value **clone = &cloning->clones[value->id], *arguments[3] = {0};
    if (*clone && (*clone)->definition->block == cloning->at.block) return *clone;
    if (definition->form.opcode == SW_OP_SPECIAL && definition->immediate == SW_SPECIAL_CTAID_X)
        return *clone = sw_add(cloning->at, value, sw_constant(cloning->at.function, 32, 1));
    bool differs = false;
    for (uint32_t i = 0; i < definition->argument_count && definition->argument_count <= 3; i++) {
        arguments[i] = in_next_block(cloning, definition->arguments[i]);
        differs |= arguments[i] != definition->arguments[i];
    }
    if (!differs) return value;
    *clone = sw_compute(cloning->at, definition->form, value->bits, arguments[0], arguments[1], arguments[2]);
    (*clone)->definition->source = definition->source;
    return *clone;
}

static bool has_barrier(const struct sw_function *function)
{
    SW_EACH_BLOCK (block, function)
        SW_EACH_INSTRUCTION (instruction, block)
            if (sw_form_is(&instruction->form, SW_TRAIT_BARRIER)) return true;
    return false;
}

bool sw_prefetch_next_block(struct sw_function *function)
{
    const struct sw_program *program = function->program;
    if (function->index > 0 || program->width == 1 || program->specialisation.block[1] <= 1 || !has_barrier(function))
        return false;
    struct cloning cloning = {.clones = SW_NEW_ARRAY(program->arena, struct sw_value *, function->value_count)};
    unsigned count = 0;
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (access, block) {
            bool is_access = access->form.opcode == SW_OP_LD || access->form.opcode == SW_OP_ST;
            if (block->loop || !is_access || sw_form_space(&access->form) != SW_SPACE_GLOBAL ||
                count == MOST_PREFETCHES)
                continue;
            struct sw_value *address = access->arguments[0];
            if (address->shape.stride <= 0 || address->shape.stride > 16 || !follows_from_indices(address, 0)) continue;
            cloning.at = sw_before(function, access);
            struct sw_value *next = in_next_block(&cloning, address);
            if (next == address) continue;
            sw_insert(cloning.at, SW_FORM(WARM), 0, 1)->arguments[0] = next;
            count++;
        }
    }
    if (count) sw_analyse_shapes(function);
    return count > 0;
}
