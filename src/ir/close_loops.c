/* Makes values leave loops through phis. Lanes leave at different times, so each must keep its own last value.
 * Input:     SSA form with loops in normal form.
 * Output:    a value defined in a loop is used outside it only by phis in the loop's exit blocks.
 * Invariant: no block or edge changes. */
#include "ir/passes.h"

struct closing {
    struct sw_function *function;
    uint32_t depth, value_count;
    uint32_t *variables; /* by value id: one more than the variable that carries it out, or 0 */
    SW_LIST(struct sw_block *) exits;
};

static uint32_t carry_out(struct closing *closing, struct sw_value *value)
{
    struct sw_function *function = closing->function;
    const struct sw_block *home = value->definition->block;
    if (closing->variables[value->id]) return closing->variables[value->id] - 1;
    uint32_t variable = sw_new_variable(function, value->bits);
    closing->variables[value->id] = variable + 1;
    SW_EACH (entry, closing->exits) {
        struct sw_block *exit = *entry;
        if (!sw_loop_contains(home->loop, exit->dominator) || sw_loop_contains(home->loop, exit) ||
            !sw_dominates(home, exit))
            continue;
        struct sw_instruction *phi = sw_insert_phi(function, exit, value->bits);
        phi->arguments[0] = value;
        sw_set(sw_after_phis(function, exit), variable, phi->results);
    }
    return variable;
}

/* `before` is NULL for a use at the end of the block. */
static void close_use(struct closing *closing, struct sw_value **use, struct sw_block *block,
                      struct sw_instruction *before)
{
    if (!*use || (*use)->id >= closing->value_count) return;
    const struct sw_loop *loop = (*use)->definition->block->loop;
    if (!loop || loop->depth != closing->depth || sw_loop_contains(loop, block)) return;
    uint32_t variable = carry_out(closing, *use);
    *use = sw_get(before ? sw_before(closing->function, before) : sw_at_end(closing->function, block), variable);
}

static void close_uses(struct closing *closing, struct sw_block *block)
{
    SW_EACH_INSTRUCTION (instruction, block) {
        for (uint32_t i = 0; i < instruction->argument_count; i++)
            if (instruction->incoming)
                close_use(closing, &instruction->arguments[i], instruction->incoming[i], NULL);
            else
                close_use(closing, &instruction->arguments[i], block, instruction);
    }
    close_use(closing, &block->condition, block, NULL);
}

bool sw_close_loops(struct sw_function *function)
{
    struct sw_arena *arena = function->program->arena;
    struct closing closing = {.function = function};
    SW_EACH (loop, function->loops)
        if ((*loop)->depth > closing.depth) closing.depth = (*loop)->depth;
    SW_EACH_BLOCK (block, function)
        if (block->predecessors.count == 1 && !sw_loop_contains(block->dominator->loop, block))
            SW_PUSH(arena, closing.exits, block);

    bool changed = false;
    for (; closing.depth > 0; closing.depth--) {
        closing.value_count = function->value_count;
        closing.variables = SW_NEW_ARRAY(arena, uint32_t, function->value_count);
        SW_EACH_BLOCK (block, function) close_uses(&closing, block);
        if (!sw_promote_variables(function)) continue;
        sw_remove_dead_code(function);
        changed = true;
    }
    return changed;
}
