#include "ptx/footprint.h"

static void reach(struct sw_arena *arena, struct sw_ptx_footprint *footprint, bool *reached,
                  const struct sw_ptx_function *function)
{
    if (reached[function->index]) return;
    reached[function->index] = true;
    SW_PUSH(arena, footprint->functions, function);
}

static void find_functions(struct sw_arena *arena, const struct sw_ptx_module *module,
                           const struct sw_ptx_function *kernel, struct sw_ptx_footprint *footprint)
{
    bool *reached = SW_NEW_ARRAY(arena, bool, module->functions.count), pointers_followed = false;
    reach(arena, footprint, reached, kernel);
    for (uint32_t i = 0; i < footprint->functions.count; i++) {
        const struct sw_ptx_function *function = footprint->functions.items[i];
        SW_EACH (callee, function->callees) reach(arena, footprint, reached, *callee);
        if (!function->calls_indirectly || pointers_followed) continue;
        pointers_followed = true;
        SW_EACH (target, module->functions)
            if ((*target)->address_taken && !(*target)->is_kernel) reach(arena, footprint, reached, *target);
    }
}

struct sw_ptx_footprint sw_ptx_measure(struct sw_arena *arena, const struct sw_ptx_module *module,
                                       const struct sw_ptx_function *kernel)
{
    struct sw_ptx_footprint footprint = {.shared_offsets = SW_NEW_ARRAY(arena, uint32_t, module->variables.count)};
    find_functions(arena, module, kernel, &footprint);

    bool *used = footprint.is_used = SW_NEW_ARRAY(arena, bool, module->variables.count);
    SW_EACH (function, footprint.functions) {
        if (!footprint.refusal) footprint.refusal = (*function)->refusal;
        SW_EACH (variable, (*function)->uses) used[(*variable)->index] = true;
        SW_EACH (variable, (*function)->variables)
            if ((*variable)->space == SW_SPACE_LOCAL) footprint.local_bytes += (*variable)->bytes;
    }

    uint64_t dynamic_alignment = 16;
    SW_EACH (entry, module->variables) {
        const struct sw_ptx_variable *variable = *entry;
        if (!used[variable->index] || variable->space != SW_SPACE_SHARED) continue;
        if (sw_ptx_is_dynamic_shared(variable)) {
            if (variable->alignment > dynamic_alignment) dynamic_alignment = variable->alignment;
            continue;
        }
        uint64_t offset = sw_align_up(footprint.static_shared_bytes, variable->alignment);
        footprint.shared_offsets[variable->index] = (uint32_t)offset;
        footprint.static_shared_bytes = offset + variable->bytes;
    }
    footprint.dynamic_shared_offset = sw_align_up(footprint.static_shared_bytes, dynamic_alignment);
    return footprint;
}

/* A gap keeps any alignment up to its own size. Together they take at most what the shared window has to spare. */
void sw_ptx_space_shared(const struct sw_ptx_module *module, struct sw_ptx_footprint *footprint)
{
    enum { SPARE_BYTES = 64 << 10, WIDEST_GAP_BYTES = 8 << 10 };
    uint32_t gaps = 1, gap_bytes = WIDEST_GAP_BYTES, moved = 0;
    SW_EACH (variable, module->variables)
        gaps += footprint->is_used[(*variable)->index] && (*variable)->space == SW_SPACE_SHARED;
    while ((uint64_t)gaps * gap_bytes > SPARE_BYTES) gap_bytes /= 2;
    SW_EACH (entry, module->variables) {
        const struct sw_ptx_variable *variable = *entry;
        if (footprint->is_used[variable->index] && variable->space == SW_SPACE_SHARED &&
            !sw_ptx_is_dynamic_shared(variable))
            footprint->shared_offsets[variable->index] += moved += gap_bytes;
    }
    footprint->dynamic_shared_offset += moved + gap_bytes;
}
