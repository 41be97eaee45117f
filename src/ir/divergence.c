/* Where a warp's other lanes are while it runs a block.
 *
 * A warp always runs the earliest block, in the order of sw_analyse_flow, that has lanes waiting. So lanes that split
 * meet again at the first block they share, and a loop ends only when its last lane has left. This file finds, for
 * each block, the later blocks at which lanes may be parked meanwhile.
 *
 * `since` says when the latest of them left: 2n+1 for the end of the block of order n, and 2n for an earlier
 * iteration of the loop whose header has order n. */
#include "ir/analyses.h"

struct analysis {
    struct sw_arena *arena;
    bool changed;
};

static void raise_flag(struct analysis *analysis, bool *flag)
{
    analysis->changed |= !*flag;
    *flag = true;
}

static uint32_t place_for(const struct sw_block *running, const struct sw_block *at)
{
    uint32_t low = 0, high = running->parked.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (running->parked.items[middle].at->order < at->order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool sw_is_parked(const struct sw_block *running, const struct sw_block *at)
{
    uint32_t place = place_for(running, at);
    return place < running->parked.count && running->parked.items[place].at == at;
}

static void park(struct analysis *analysis, struct sw_block *running, struct sw_parked parked)
{
    if (parked.at == running) return;
    uint32_t place = place_for(running, parked.at);
    if (!sw_is_parked(running, parked.at)) {
        SW_PUSH(analysis->arena, running->parked, parked);
        for (uint32_t i = running->parked.count - 1; i > place; i--)
            running->parked.items[i] = running->parked.items[i - 1];
    } else if (running->parked.items[place].since >= parked.since) {
        return;
    }
    running->parked.items[place] = parked;
    analysis->changed = true;
}

struct sw_block *sw_next_to_run(const struct sw_block *block, struct sw_block *const *targets, uint32_t count)
{
    struct sw_block *next = block->parked.count ? block->parked.items[0].at : NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!next || targets[i]->order < next->order) next = targets[i];
    return next;
}

static void leave(struct analysis *analysis, struct sw_block *block, struct sw_block *const *targets, uint32_t count)
{
    struct sw_block *next = sw_next_to_run(block, targets, count);
    bool goes_back = next->order <= block->order;
    SW_EACH (parked, block->parked) {
        uint32_t since = goes_back && parked->since > 2 * next->order ? 2 * next->order : parked->since;
        park(analysis, next, (struct sw_parked){parked->at, since});
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sw_is_parked(block, targets[i])) targets[i]->joins_lanes = true;
        park(analysis, next, (struct sw_parked){targets[i], 2 * block->order + 1});
    }
    if (count != 1 || next != targets[0]) raise_flag(analysis, &next->may_be_empty);
}

static bool has_all_lanes(const struct sw_block *block)
{
    SW_EACH (parked, block->parked)
        if (parked->since > 2 * block->anchor->order) return false;
    return true;
}

void sw_analyse_divergence(struct sw_function *function)
{
    SW_EACH_BLOCK (block, function) {
        block->parked.count = 0;
        block->joins_lanes = block->may_be_empty = false;
    }
    struct analysis analysis = {function->program->arena, true};
    while (analysis.changed) {
        analysis.changed = false;
        SW_EACH_BLOCK (block, function) {
            block->has_all_lanes = has_all_lanes(block);
            if (block->may_be_empty && !block->has_all_lanes) leave(&analysis, block, NULL, 0);
            if (block->branch_diverges)
                leave(&analysis, block, block->successors, 2);
            else
                for (uint32_t i = 0; i < block->successor_count; i++) leave(&analysis, block, &block->successors[i], 1);
        }
    }
    SW_EACH_BLOCK (block, function) block->may_be_empty &= !block->has_all_lanes;
}
