/* The observer that counts. Each worker has its own record for each probe that it has passed, so none needs a lock. */
#include "profile/parts.h"

#include "profile/profile.h"
#include "ptx/module.h"
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* One worker's records of one variant. A block stays on one worker, and its note points here. */
struct tally {
    uint32_t kernel;
    struct sw_site_record *sites[]; /* by index */
};

/* A compiled kernel, launched with one size of block and of shared memory. It lives until the process ends. */
struct variant {
    struct variant_key {
        const struct sw_loaded_kernel *kernel;
        uint32_t block_threads, shared_bytes;
    } key;
    struct sw_kernel_record *record;
    struct tally *tallies[]; /* by worker */
};

static _Thread_local struct l1_cache *own_l1;

static int compare_keys(const void *a, const void *b) { return memcmp(a, b, sizeof(struct variant_key)); }

static struct sw_kernel_record *describe(const struct variant_key *key, const struct sw_registers *registers)
{
    static uint32_t count;
    const struct sw_loaded_kernel *kernel = key->kernel;
    struct sw_message shown = sw_kernel_display_name(kernel->name);
    const char *texts[] = {kernel->name, shown.text, kernel->code->width_reason};
    struct sw_kernel_record *record =
        record_reserve(sizeof *record + strlen(texts[0]) + strlen(texts[1]) + strlen(texts[2]) + SW_COUNT_OF(texts));
    if (!record) return NULL;
    record->id = count++;
    record->block_threads = key->block_threads;
    record->shared_bytes = key->shared_bytes;
    record->occupancy = sw_occupancy_of(registers, key->block_threads, key->shared_bytes);
    record->max_warps_per_sm = registers->max_threads_per_sm / SW_WARP_SIZE;
    char *next = record->texts;
    for (size_t i = 0; i < SW_COUNT_OF(texts); i++) next = stpcpy(next, texts[i]) + 1;
    record->head.kind = SW_RECORD_KERNEL;
    return record;
}

static struct variant *variant_of(const struct sw_launch *launch, const struct sw_registers *registers)
{
    static void *tree;
    struct variant_key key = {launch->kernel, launch->frame.block_threads,
                              launch->static_shared_bytes + launch->frame.dynamic_shared_bytes};
    struct variant **found = tfind(&key, &tree, compare_keys);
    if (found) return *found;
    struct variant *variant = calloc(1, sizeof *variant + registers->worker_count * sizeof(void *));
    if (!variant) return NULL;
    variant->key = key;
    variant->record = describe(&key, registers);
    if (variant->record && tsearch(variant, &tree, compare_keys)) return variant;
    free(variant);
    return NULL;
}

static void job_begins(const struct sw_channel *channel, const struct sw_command *head, struct sw_command *job)
{
    (void)head;
    if (job->kind != SW_COMMAND_LAUNCH) return;
    struct variant *variant = job->note = variant_of(&job->launch, sw_channel_registers(channel));
    const uint32_t *grid = job->launch.frame.grid;
    if (!variant) {
        records_note_loss();
        return;
    }
    variant->record->launches++;
    variant->record->blocks += (uint64_t)grid[0] * grid[1] * grid[2];
}

static void block_begins(const struct sw_command *job, struct sw_block_frame *block)
{
    static _Atomic uint32_t worker_count;
    static _Thread_local uint32_t worker;
    struct variant *variant = job->note;
    block->note = NULL;
    if (!own_l1 && (own_l1 = calloc(1, sizeof *own_l1)) != NULL) worker = worker_count++;
    if (variant && own_l1) {
        struct tally **tally = &variant->tallies[worker];
        if (!*tally) *tally = calloc(1, sizeof **tally + sizeof(void *) * job->launch.kernel->code->probe_count);
        if (*tally) (*tally)->kernel = variant->record->id;
        block->note = *tally;
    }
    if (!block->note) records_note_loss();
}

static struct sw_site_record *record_for(struct tally *tally, const struct sw_probe_site *site)
{
    struct sw_site_record **place = &tally->sites[site->facts.index];
    if (*place) return *place;
    const char *path = site->path ? site->path : "";
    struct sw_site_record *record = *place = record_reserve(sizeof *record + strlen(path) + 1);
    if (!record) return NULL;
    record->kernel = tally->kernel;
    record->line = site->facts.line;
    record->ptx_line = site->facts.ptx_line;
    memcpy(record->path, path, strlen(path) + 1);
    record->head.kind = SW_RECORD_SITE;
    return record;
}

static struct cache_user cache_user_of(const struct sw_block_frame *block)
{
    const struct sw_launch_frame *launch = block->launch;
    uint64_t row = (uint64_t)block->index[2] * launch->grid[1] + block->index[1];
    return (struct cache_user){own_l1, launch->grid_id * 0x9e3779b1U + row * launch->grid[0] + block->index[0],
                               launch->grid_id};
}

static void probe(struct sw_block_frame *block, const struct sw_probe_site *site, uint32_t warp, uint32_t mask,
                  const uint64_t (*arguments)[SW_WARP_SIZE])
{
    (void)warp;
    struct sw_site_record *record = mask && block->note ? record_for(block->note, site) : NULL;
    if (!record) return;
    const struct sw_probe_facts *facts = &site->facts;
    uint64_t *counts = record->counts, lanes = lane_count(mask), taken = 0;
    switch (facts->kind) {
    case SW_PROBE_LINE:
        record->threads += lanes;
        counts[SW_COUNT_INSTRUCTIONS] += facts->instructions;
        counts[SW_COUNT_THREAD_INSTRUCTIONS] += lanes * facts->instructions;
        counts[SW_COUNT_FLOAT_OPERATIONS] += lanes * facts->float_operations;
        break;
    case SW_PROBE_BRANCH:
        EACH_LANE (lane, mask) taken += arguments[0][lane] & 1;
        counts[SW_COUNT_BRANCHES]++;
        counts[SW_COUNT_DIVERGENT_BRANCHES] += taken > 0 && taken < lanes;
        break;
    case SW_PROBE_EFFECT: {
        struct cache_user user = cache_user_of(block);
        count_effect(block, &user, &facts->form, mask, arguments, record);
    }
    }
}

static void module_parsed(const struct sw_ptx_module *module)
{
    struct sw_lines_record *record = NULL;
    uint32_t file = 0;
    SW_EACH (function, module->functions)
        SW_EACH (instruction, (*function)->instructions) {
            const struct sw_location *at = &instruction->location;
            if (!at->line || (record && at->file == file && at->line == record->lines[record->count - 1])) continue;
            if (!record || at->file != file || record->count == SW_COUNT_OF(record->lines)) {
                const char *path = sw_ptx_file_path(module, file = at->file);
                record = path ? record_reserve(sizeof *record + strlen(path) + 1) : NULL;
                if (!record) continue;
                memcpy(record->path, path, strlen(path) + 1);
                record->head.kind = SW_RECORD_LINES;
            }
            record->lines[record->count++] = at->line;
        }
}

const struct sw_observer *sw_profile_start(const char *folder)
{
    static const struct sw_observer observer = {.probes = SW_PROBE_LINE | SW_PROBE_BRANCH | SW_PROBE_EFFECT,
                                                .probe = probe,
                                                .job_begins = job_begins,
                                                .block_begins = block_begins};
    return records_open(folder) ? &observer : NULL;
}

const struct sw_observer *sw_coverage_start(const char *folder)
{
    static const struct sw_observer observer = {.probes = SW_PROBE_LINE,
                                                .probe = probe,
                                                .job_begins = job_begins,
                                                .block_begins = block_begins,
                                                .module_parsed = module_parsed};
    return records_open(folder) ? &observer : NULL;
}
