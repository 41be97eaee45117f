/* Happens-before inside a launch. Each block has a clock that moves at every synchronisation. Barriers of a whole block
 * or warp only note a time; everything else hands on knowledge.
 *
 * A probe comes before its instruction, so a thread is seen to arrive at a barrier but not to leave. The barrier is
 * known to have opened when one of its threads comes to its next probe. */
#include "check/checker.h"

static uint32_t tick(struct block_state *block)
{
    if (block->now == UINT32_MAX) checker_stop("one block synchronises more than 4 billion times");
    return ++block->now;
}

static void learn(struct block_state *block, knowledge *known, knowledge more)
{
    *known = knowledge_join(block->run, *known, more);
}

/* All that happens before this point of the thread. The clock must have moved since its last access. */
static knowledge past_of(struct block_state *block, uint32_t thread)
{
    struct run *run = block->run;
    uint32_t index = thread / SW_WARP_SIZE;
    const struct warp_state *warp = &block->warps[index];
    block->known = knowledge_add(run, block->known, block->id, PART_WHOLE, block->barrier_time);
    knowledge past = knowledge_join(run, thread_of(block, thread)->known, block->known);
    if (warp->sync_time > block->barrier_time)
        past = knowledge_add(run, past, block->id, PART_FIRST_WARP + index, warp->sync_time);
    for (uint32_t lane = 0; warp->seen && lane < SW_WARP_SIZE; lane++) {
        uint32_t time = warp->seen[thread % SW_WARP_SIZE][lane];
        if (time > block->barrier_time && time > warp->sync_time)
            past = knowledge_add(run, past, block->id, index * SW_WARP_SIZE + lane, time);
    }
    return knowledge_add(run, past, block->id, thread, block->now);
}

static void pool(struct block_state *block, struct thread_state *into, const struct thread_state *from)
{
    learn(block, &into->known, from->known);
    for (unsigned scope = 0; scope < SCOPE_COUNT; scope++) learn(block, &into->released[scope], from->released[scope]);
}

static void open_barrier(struct block_state *block)
{
    barriers_check_opening(block);
    block->barrier_time = tick(block);
    for (uint32_t warp = 0; warp < block->warp_count; warp++) block->warps[warp].at_block = 0;
    if (!block->threads_know) return;
    struct thread_state all = {0};
    for (uint32_t i = 0; i < block->frame->launch->block_threads; i++) {
        struct thread_state *thread = thread_of(block, i);
        pool(block, &all, thread);
        thread->known = thread->released[SCOPE_BLOCK] = thread->released[SCOPE_DEVICE] = NULL;
    }
    learn(block, &block->known, all.known);
    learn(block, &block->released, all.released[SCOPE_DEVICE]);
    block->threads_know = false;
}

static void meet_in_part(struct warp_state *warp, uint32_t lanes, uint32_t time)
{
    uint32_t latest[SW_WARP_SIZE] = {0};
    if (!warp->seen) warp->seen = shadow_allocate(SW_WARP_SIZE * sizeof *warp->seen);
    EACH_LANE (lane, lanes) {
        for (uint32_t other = 0; other < SW_WARP_SIZE; other++)
            if (warp->seen[lane][other] > latest[other]) latest[other] = warp->seen[lane][other];
        latest[lane] = time;
    }
    EACH_LANE (lane, lanes) memcpy(warp->seen[lane], latest, sizeof latest);
}

static void open_warp_barrier(struct block_state *block, uint32_t index, uint32_t members)
{
    struct warp_state *warp = &block->warps[index];
    uint32_t lanes = 0;
    EACH_LANE (lane, warp->at_warp) lanes |= (uint32_t)(warp->threads[lane].awaited == members) << lane;
    warp->at_warp &= ~lanes;
    if (lanes == lanes_of_warp(block, index))
        warp->sync_time = tick(block);
    else
        meet_in_part(warp, lanes, tick(block));
    if (!block->threads_know) return;
    struct thread_state all = {0};
    EACH_LANE (lane, lanes) pool(block, &all, &warp->threads[lane]);
    EACH_LANE (lane, lanes) {
        warp->threads[lane].known = all.known;
        memcpy(warp->threads[lane].released, all.released, sizeof all.released);
    }
}

void sync_resume(const struct step *step)
{
    struct block_state *block = step->block;
    struct warp_state *warp = &block->warps[step->warp];
    if (warp->at_block & step->mask) open_barrier(block);
    while (warp->at_warp & step->mask)
        open_warp_barrier(block, step->warp, warp->threads[__builtin_ctz(warp->at_warp & step->mask)].awaited);
    EACH_LANE (lane, warp->at_part & step->mask) {
        learn(block, &warp->threads[lane].known, block->at_barriers[warp->threads[lane].awaited]);
        block->threads_know = true;
    }
    warp->at_part &= ~step->mask;
}

void sync_arrive(const struct step *step)
{
    struct block_state *block = step->block;
    struct warp_state *warp = &block->warps[step->warp];
    const struct sw_probe_facts *facts = step->site->facts;
    uint32_t first = (uint32_t)__builtin_ctz(step->mask), number = step->arguments[0][first] % SW_BARRIER_COUNT;
    bool waits = !sw_form_has(&facts->form, SW_MOD_ARRIVE);
    bool has_count = facts->argument_count > 1 && !(facts->predicates >> 1 & 1) && step->arguments[1][first];
    if (waits && !has_count) {
        barriers_check_arrival(step);
        warp->at_block |= step->mask;
        return;
    }
    if (!wants(SW_FINDING_RACE)) return;
    tick(block);
    EACH_LANE (lane, step->mask) {
        learn(block, &block->at_barriers[number], past_of(block, step->warp * SW_WARP_SIZE + lane));
        warp->threads[lane].awaited = number;
    }
    if (waits) warp->at_part |= step->mask;
}

void sync_arrive_in_warp(const struct step *step)
{
    struct warp_state *warp = &step->block->warps[step->warp];
    EACH_LANE (lane, step->mask) warp->threads[lane].awaited = (uint32_t)step->arguments[0][lane];
    warp->at_warp |= step->mask;
}

void sync_fence(const struct step *step)
{
    struct block_state *block = step->block;
    if (!wants(SW_FINDING_RACE)) return;
    tick(block);
    block->threads_know = true;
    EACH_LANE (lane, step->mask)
        block->warps[step->warp].threads[lane].released[step->site->scope] =
            past_of(block, step->warp * SW_WARP_SIZE + lane);
}

struct flag {
    struct flag_key {
        uint64_t address, block; /* block 0 is for the whole launch */
    } key;
    knowledge released;
};

/* Blocks that run one after another have their shared memory at the same address. */
static bool is_shared(const struct block_state *block, uint64_t address)
{
    return address - (uintptr_t)block->frame->shared < SW_SHARED_WINDOW_BYTES;
}

static struct flag_key key_of(const struct block_state *block, uint64_t address, enum scope scope)
{
    return (struct flag_key){address, scope == SCOPE_BLOCK || is_shared(block, address) ? block->id : 0};
}

/* No fence is asked of the reader: CUDA's own last-block reduction has none. */
void sync_acquire(struct block_state *block, uint32_t index, uint64_t address)
{
    struct thread_state *thread = thread_of(block, index);
    for (enum scope scope = 0; block->run->flags.count && scope < SCOPE_COUNT; scope++) {
        struct flag_key key = key_of(block, address, scope);
        const struct flag *flag = sw_map_find(&block->run->flags, &key, sizeof key);
        if (!flag || flag->released == thread->last_acquired) continue;
        learn(block, &thread->known, thread->last_acquired = flag->released);
        block->threads_know = true;
    }
}

static void publish(struct block_state *block, struct flag_key key, knowledge released)
{
    if (!released) return;
    struct flag *flag = sw_map_find(&block->run->flags, &key, sizeof key);
    if (!flag) {
        flag = run_allocate(block->run, sizeof *flag);
        flag->key = key;
        sw_map_set(&block->run->arena, &block->run->flags, &flag->key, sizeof key, flag);
    }
    learn(block, &flag->released, released);
}

/* A fence counts for the threads that have met its thread since, as where each thread fences and one sets the flag. */
void sync_release(struct block_state *block, uint32_t index, uint64_t address)
{
    for (enum scope scope = 0; scope < SCOPE_COUNT; scope++)
        publish(block, key_of(block, address, scope), thread_of(block, index)->released[scope]);
    publish(block, key_of(block, address, SCOPE_DEVICE), block->released);
}

bool sync_precedes(const struct trace *earlier, struct block_state *block, uint32_t thread)
{
    if (earlier->block == block->id) {
        if (earlier->thread == thread || earlier->time < block->barrier_time) return true;
        const struct warp_state *warp = &block->warps[thread / SW_WARP_SIZE];
        if (earlier->thread / SW_WARP_SIZE == thread / SW_WARP_SIZE &&
            (earlier->time < warp->sync_time ||
             (warp->seen && earlier->time < warp->seen[thread % SW_WARP_SIZE][earlier->thread % SW_WARP_SIZE])))
            return true;
    }
    return knowledge_covers(block->known, earlier) ||
           (block->threads_know && knowledge_covers(thread_of(block, thread)->known, earlier));
}
