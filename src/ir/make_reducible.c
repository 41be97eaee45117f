/* Gives every cycle one entry.
 * Input:     a function whose values stay within their blocks (variables carry the rest).
 * Output:    each cycle that had several entries has a new header, which sends a thread on by a variable.
 * Invariant: no instruction is copied, so the size stays linear. */
#include "ir/passes.h"

enum { REACHED = 1, REACHES = 2, IN_CYCLE = REACHED | REACHES };

/* Order is reverse postorder, or an order made from it that keeps forward edges forward. */
static struct sw_block *find_side_entry(const struct sw_function *function)
{
    SW_EACH_BLOCK (block, function)
        SW_EACH (from, block->predecessors)
            if ((*from)->order >= block->order && !sw_dominates(block, *from)) return block;
    return NULL;
}

/* Stays strictly below `top`, so that enclosing loops are not taken for part of the cycle. */
static void mark(struct sw_block *block, const struct sw_block *top, uint8_t *marks, uint8_t direction)
{
    if (block == top || !sw_dominates(top, block) || (marks[block->id] & direction)) return;
    marks[block->id] |= direction;
    if (direction == REACHED)
        for (uint32_t i = 0; i < block->successor_count; i++) mark(block->successors[i], top, marks, direction);
    else
        SW_EACH (from, block->predecessors) mark(*from, top, marks, direction);
}

static bool is_entry(const struct sw_block *block, const uint8_t *marks)
{
    if (marks[block->id] != IN_CYCLE) return false;
    SW_EACH (from, block->predecessors)
        if (marks[(*from)->id] != IN_CYCLE) return true;
    return false;
}

static void merge_entries(struct sw_function *function, struct sw_block *member)
{
    uint8_t *marks = SW_NEW_ARRAY(function->program->arena, uint8_t, function->block_count);
    mark(member, member->dominator, marks, REACHED);
    mark(member, member->dominator, marks, REACHES);

    uint32_t choice = sw_new_variable(function, 32);
    struct sw_block *header = sw_new_block(function), *test = header, *previous = NULL;
    SW_EACH_BLOCK (entry, function) {
        if (!is_entry(entry, marks)) continue;
        SW_EACH (from, entry->predecessors) {
            struct sw_block *edge = sw_new_block(function);
            sw_set(sw_at_end(function, edge), choice, sw_constant(function, 32, entry->id));
            sw_jump(edge, header);
            sw_redirect(*from, entry, edge);
        }
        if (previous) {
            struct sw_cursor at = sw_at_end(function, test);
            struct sw_block *otherwise = sw_new_block(function);
            sw_branch(test, sw_compare(at, SW_MOD_EQ, sw_get(at, choice), previous->id), previous, otherwise);
            test = otherwise;
        }
        previous = entry;
    }
    sw_jump(test, previous);
}

bool sw_make_reducible(struct sw_function *function)
{
    bool changed = false;
    for (struct sw_block *member; (member = find_side_entry(function)) != NULL; changed = true) {
        merge_entries(function, member);
        sw_analyse_flow(function);
    }
    return changed;
}
