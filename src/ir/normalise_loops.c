/* Puts loops in normal form.
 * Input:     a reducible function without phis.
 * Output:    each loop has a preheader and a latch, each with the header as its only successor, and every edge that
 *            leaves a loop goes to a block with no other predecessor.
 * Invariant: only empty blocks are added. */
#include "ir/passes.h"

bool sw_normalise_loops(struct sw_function *function)
{
    if (!function->loops.count) return false;
    SW_EACH (entry, function->loops) {
        struct sw_block *header = (*entry)->header, *preheader = sw_new_block(function),
                        *latch = sw_new_block(function);
        SW_EACH (from, header->predecessors)
            sw_redirect(*from, header, sw_dominates(header, *from) ? latch : preheader);
        sw_jump(preheader, header);
        sw_jump(latch, header);
    }
    sw_analyse_flow(function);
    SW_EACH_BLOCK (block, function) {
        for (uint32_t i = 0; i < block->successor_count; i++) {
            struct sw_block *target = block->successors[i];
            if (sw_loop_contains(block->loop, target) || target->predecessors.count == 1) continue;
            block->successors[i] = sw_new_block(function);
            sw_jump(block->successors[i], target);
        }
    }
    sw_analyse_flow(function);
    return true;
}
