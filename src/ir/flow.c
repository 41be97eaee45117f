/* Block order, dominators and loops. */
#include "ir/analyses.h"

static void list_postorder(struct sw_function *function, struct sw_block *block, bool *seen)
{
    seen[block->id] = true;
    /* Backwards, so that the first successor comes first in the reversed list. */
    for (uint32_t i = block->successor_count; i-- > 0;)
        if (!seen[block->successors[i]->id]) list_postorder(function, block->successors[i], seen);
    SW_PUSH(function->program->arena, function->blocks, block);
}

static void list_blocks(struct sw_function *function)
{
    struct sw_arena *arena = function->program->arena;
    function->blocks.count = 0;
    list_postorder(function, function->entry, SW_NEW_ARRAY(arena, bool, function->block_count));
    struct sw_block **blocks = function->blocks.items;
    for (uint32_t i = 0, j = function->blocks.count - 1; i < j; i++, j--) {
        struct sw_block *swapped = blocks[i];
        blocks[i] = blocks[j];
        blocks[j] = swapped;
    }
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        blocks[i]->order = i;
        blocks[i]->predecessors.count = blocks[i]->children.count = 0;
        blocks[i]->dominator = blocks[i]->anchor = NULL;
        blocks[i]->loop = NULL;
    }
    SW_EACH_BLOCK (block, function)
        for (uint32_t i = 0; i < block->successor_count; i++) SW_PUSH(arena, block->successors[i]->predecessors, block);
}

static struct sw_block *common_dominator(struct sw_block *a, struct sw_block *b)
{
    while (a && b && a != b)
        if (a->order > b->order)
            a = a->dominator;
        else
            b = b->dominator;
    return a;
}

static void number_tree(struct sw_block *block, uint32_t *clock)
{
    block->tree_enter = (*clock)++;
    SW_EACH (child, block->children) number_tree(*child, clock);
    block->tree_leave = (*clock)++;
}

static void find_dominators(struct sw_function *function)
{
    for (bool changed = true; changed;) {
        changed = false;
        SW_EACH_BLOCK (block, function) {
            struct sw_block *found = NULL;
            /* Latest first: each then meets the answer so far after a few steps, even at a join of thousands. */
            for (uint32_t i = block->predecessors.count; i-- > 0;) {
                struct sw_block *from = block->predecessors.items[i];
                if (from->dominator || from == function->entry) found = found ? common_dominator(found, from) : from;
            }
            changed |= found != block->dominator;
            block->dominator = found;
        }
    }
    SW_EACH_BLOCK (block, function)
        if (block->dominator) SW_PUSH(function->program->arena, block->dominator->children, block);
    uint32_t clock = 0;
    number_tree(function->entry, &clock);
}

/* Walks backwards from a latch. Inner loops are already found, and are stepped over by their headers. */
static void claim_for_loop(struct sw_loop *loop, struct sw_block *block)
{
    if (block->loop) {
        struct sw_loop *inner = block->loop;
        while (inner->outer) inner = inner->outer;
        if (inner == loop) return;
        inner->outer = loop;
        block = inner->header;
    } else {
        block->loop = loop;
    }
    SW_EACH (from, block->predecessors) claim_for_loop(loop, *from);
}

static void find_loop_at(struct sw_function *function, struct sw_block *header)
{
    struct sw_loop *loop = NULL;
    struct sw_block *entering = NULL, *latch = NULL;
    SW_EACH (from, header->predecessors) {
        if (!sw_dominates(header, *from)) {
            entering = *from;
            continue;
        }
        if (!loop) {
            header->loop = loop = SW_NEW(function->program->arena, struct sw_loop);
            loop->header = header;
            SW_PUSH(function->program->arena, function->loops, loop);
        }
        latch = *from;
        claim_for_loop(loop, latch);
    }
    if (loop && entering && header->predecessors.count == 2 && entering->successor_count == 1 &&
        latch->successor_count == 1) {
        loop->preheader = entering;
        loop->latch = latch;
    }
}

static void list_subtree(struct sw_function *function, struct sw_block *block, struct sw_block *const *first_anchored,
                         struct sw_block *const *next_anchored)
{
    block->order = function->blocks.count;
    function->blocks.items[function->blocks.count++] = block;
    for (struct sw_block *child = first_anchored[block->id]; child; child = next_anchored[child->id])
        list_subtree(function, child, first_anchored, next_anchored);
}

static void order_by_anchors(struct sw_function *function)
{
    struct sw_arena *arena = function->program->arena;
    struct sw_block **first_anchored = SW_NEW_ARRAY(arena, struct sw_block *, function->block_count);
    struct sw_block **next_anchored = SW_NEW_ARRAY(arena, struct sw_block *, function->block_count);
    for (uint32_t i = function->blocks.count; i-- > 1;) {
        struct sw_block *block = function->blocks.items[i], *anchor = block->dominator;
        while (!sw_loop_contains(anchor->loop, block)) anchor = anchor->loop->preheader;
        block->anchor = anchor;
        next_anchored[block->id] = first_anchored[anchor->id];
        first_anchored[anchor->id] = block;
    }
    function->blocks.count = 0;
    list_subtree(function, function->entry, first_anchored, next_anchored);
}

void sw_analyse_flow(struct sw_function *function)
{
    list_blocks(function);
    find_dominators(function);
    function->loops.count = 0;
    for (uint32_t i = function->blocks.count; i-- > 0;) find_loop_at(function, function->blocks.items[i]);
    bool is_normal = true;
    for (uint32_t i = function->loops.count; i-- > 0;) {
        struct sw_loop *loop = function->loops.items[i];
        loop->depth = loop->outer ? loop->outer->depth + 1 : 1;
        is_normal &= loop->preheader != NULL;
    }
    if (is_normal) order_by_anchors(function);
}

bool sw_loop_contains(const struct sw_loop *loop, const struct sw_block *block)
{
    const struct sw_loop *inner = block->loop;
    while (inner && inner != loop) inner = inner->outer;
    return inner == loop;
}

void sw_spread_marks(const struct sw_function *function, bool *marked)
{
    for (bool changed = true; changed;) {
        changed = false;
        SW_EACH_BLOCK (block, function) {
            SW_EACH_INSTRUCTION (instruction, block) {
                bool any = false;
                for (uint32_t i = 0; i < instruction->argument_count; i++) any |= marked[instruction->arguments[i]->id];
                for (uint32_t i = 0; any && i < instruction->result_count; i++) {
                    changed |= !marked[instruction->results[i].id];
                    marked[instruction->results[i].id] = true;
                }
            }
        }
    }
}
