/* The state of launches and blocks while they run, and the progress line. */
#include "check/checker.h"

#include "base/clock.h"
#include "ptx/footprint.h"
#include <stdio.h>
#include <unistd.h>

enum { PROGRESS_INTERVAL_NS = 1000000000 };

static struct sw_map layouts; /* by loaded kernel */

/* A variable inside a function is spelled function(arguments)::name. */
struct sw_message plain_name(const char *symbol)
{
    struct sw_message whole = sw_kernel_display_name(symbol), name;
    const char *colon = strrchr(whole.text, ':');
    sw_message_set(&name, "%.200s", colon ? colon + 1 : whole.text);
    return name;
}

static const struct layout *layout_of(const struct sw_loaded_kernel *kernel, const struct sw_ptx_module *module)
{
    struct layout *layout = sw_map_find(&layouts, kernel->path, strlen(kernel->path));
    if (layout) return layout;
    struct sw_arena scratch = {0};
    const struct sw_ptx_function *source = sw_ptx_find_function(module, kernel->name);
    struct sw_ptx_footprint footprint = sw_ptx_measure(&scratch, module, source);
    sw_ptx_space_shared(module, &footprint);
    layout = SW_NEW(&lasting_arena, struct layout);
    layout->dynamic_offset = (uint32_t)footprint.dynamic_shared_offset;
    layout->parameter_bytes = source->parameter_bytes;
    layout->is_optimised = !sw_ptx_find_variable(module, SW_BUILT_FOR_CHECKING);
    SW_EACH (entry, module->variables) {
        const struct sw_ptx_variable *variable = *entry;
        if (!footprint.is_used[variable->index] || variable->space != SW_SPACE_SHARED) continue;
        const char *name = sw_arena_format(&lasting_arena, "%s", plain_name(variable->name).text);
        if (sw_ptx_is_dynamic_shared(variable))
            layout->dynamic_name = name;
        else
            SW_PUSH(
                &lasting_arena, layout->arrays,
                ((struct shared_array){name, footprint.shared_offsets[variable->index], (uint32_t)variable->bytes}));
    }
    sw_arena_release(&scratch);
    sw_map_set(&lasting_arena, &layouts, kernel->path, strlen(kernel->path), layout);
    return layout;
}

void run_begin(const struct stamp *stamp, struct sw_command *job)
{
    const struct sw_launch *launch = &job->launch;
    if (launch->module) stamp->timeline->module = launch->module;
    struct run *run = job->note = shadow_allocate(sizeof *run);
    *run = (struct run){.deed = order_add_deed(stamp, launch),
                        .stamp = stamp,
                        .launch = launch,
                        .module = stamp->timeline->module,
                        .layout = layout_of(launch->kernel, stamp->timeline->module),
                        .next_progress_ns = sw_now_ns() + PROGRESS_INTERVAL_NS};
    if (run->layout->is_optimised) note_gap(SW_GAP_OPTIMISED);
    if (launch->children) note_gap(SW_GAP_CHILD_KERNELS);
    journal->launches++;
}

void *run_allocate(struct run *run, size_t bytes)
{
    int64_t taken = (int64_t)sw_align_up(bytes, sizeof(max_align_t));
    shadow_charge(taken);
    run->arena_bytes += taken;
    return sw_arena_allocate(&run->arena, bytes);
}

void run_end(struct run *run)
{
    if (run->shows_progress) fputs("\r\033[K", stderr);
    sw_arena_release(&run->arena);
    shadow_charge(-run->arena_bytes);
    shadow_free(run, sizeof *run);
}

static size_t state_bytes(uint32_t warps) { return sizeof(struct block_state) + warps * sizeof(struct warp_state); }

void block_begin(struct run *run, struct sw_block_frame *frame)
{
    const struct sw_launch_frame *launch = frame->launch;
    uint32_t warps = (launch->block_threads + SW_WARP_SIZE - 1) / SW_WARP_SIZE;
    struct block_state *block = frame->note = shadow_allocate(state_bytes(warps));
    block->run = run;
    block->frame = frame;
    block->id = run->deed.first_block + frame->index[0] +
                launch->grid[0] * (frame->index[1] + launch->grid[1] * frame->index[2]);
    block->warp_count = warps;
    block->shared = shadow_open((uint64_t)run->layout->dynamic_offset + launch->dynamic_shared_bytes, true);
}

static void show_progress(struct run *run)
{
    uint64_t now_ns = sw_now_ns();
    if (now_ns < run->next_progress_ns) return;
    run->next_progress_ns = now_ns + PROGRESS_INTERVAL_NS;
    run->shows_progress = isatty(STDERR_FILENO);
    if (run->shows_progress)
        fprintf(stderr, "\rsoftwarp: checking %.30s, block %u of %u\033[K",
                sw_kernel_display_name(run->deed.kernel).text, run->blocks_done, run->deed.block_count);
}

void block_end(struct block_state *block)
{
    block->run->blocks_done++;
    show_progress(block->run);
    for (uint32_t i = 0; i < block->warp_count; i++)
        shadow_free(block->warps[i].seen, SW_WARP_SIZE * sizeof *block->warps[i].seen);
    shadow_close(&block->shared);
    shadow_free(block, state_bytes(block->warp_count));
}
