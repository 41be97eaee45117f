/* Races: an access conflicts with a trace of an earlier one that does not happen before it. A word keeps its latest
 * plain write and two other traces, so a race can be missed where more are needed, but none is invented. */
#include "check/checker.h"

static bool is_same_job(const struct access *access, const struct trace *trace)
{
    if (!access->step) return trace->block == access->trace.block;
    const struct deed *deed = &access->step->block->run->deed;
    return trace->block - deed->first_block < deed->block_count;
}

static inline bool precedes(const struct trace *trace, const struct access *access)
{
    if (access->step && trace->block == access->trace.block && trace->time < access->step->block->barrier_time)
        return true;
    if (!is_same_job(access, trace)) return order_precedes(trace->block, access->stamp);
    return !access->step || sync_precedes(trace, access->step->block, access->trace.thread);
}

/* A loop around a compare-and-swap starts from a plain read, and copes with a stale one. */
static bool conflict(enum mode a, enum mode b)
{
    if (a == MODE_WRITE || b == MODE_WRITE) return true;
    return (a == MODE_READ && b == MODE_STRONG_WRITE) || (a == MODE_STRONG_WRITE && b == MODE_READ);
}

/* A probe comes before its store, so an earlier lane's value is in the arguments, and any other is in memory. */
static bool stores_same_value(const struct access *access, const struct trace *earlier, uint64_t word)
{
    const struct step *step = access->step;
    if (!step || step->site->facts->form.opcode != SW_OP_ST || !mode_writes(earlier->mode) ||
        !order_deed_of(earlier->block)->kernel)
        return false;
    uint32_t lane = access->trace.thread % SW_WARP_SIZE, other = earlier->thread % SW_WARP_SIZE;
    bool is_pending = earlier->block == access->trace.block && earlier->thread / SW_WARP_SIZE == step->warp &&
                      earlier->place == access->trace.place && other < lane && (step->mask >> other & 1) &&
                      step->arguments[0][other] == step->arguments[0][lane];
    const uint8_t *memory =
        access->allocation ? (const uint8_t *)access->address : step->block->frame->shared + access->offset;
    unsigned element_bytes = sw_type_bits(step->site->facts->form.types[0]) / 8;
    for (uint64_t i = 0; i < access->bytes; i++) {
        if ((access->offset + i) / 4 != word) continue;
        uint64_t element = 1 + i / element_bytes, shift = i % element_bytes * 8;
        if (element >= step->site->facts->argument_count || shift >= 64) return false;
        uint8_t there = is_pending ? (uint8_t)(step->arguments[element][other] >> shift) : memory[i];
        if (there != (uint8_t)(step->arguments[element][lane] >> shift)) return false;
    }
    return true;
}

static void report(const struct access *whole, const struct trace *earlier, uint64_t word)
{
    static const struct {
        const char *who, *hint;
    } cases[] = {
        {"two streams", "order them with an event and cudaStreamWaitEvent, or put both in one stream"},
        {"two blocks", "use atomics, split the kernel in two, or call __threadfence() before setting a flag or lock"},
        {"two warps", "put __syncthreads() between the two, or use atomics"},
        {"two lanes of a warp", "put __syncwarp() between the two, or use atomics; lanes do not run in lock step"},
    };
    struct access access = *whole;
    unsigned nearness = !is_same_job(whole, earlier)                                           ? 0
                        : earlier->block != access.trace.block                                 ? 1
                        : earlier->thread / SW_WARP_SIZE != access.trace.thread / SW_WARP_SIZE ? 2
                                                                                               : 3;
    struct sw_finding *finding = access_finding(whole, nearness ? SW_FINDING_RACE : SW_FINDING_STREAM_RACE,
                                                earlier->place, cases[nearness].hint);
    if (!finding) return;
    if (4 * word > access.offset) access.offset = 4 * word;
    WORD(finding->message, "%s use %s in no order: a %s and a %s", cases[nearness].who, access_target(&access).text,
         mode_verb(access.trace.mode), mode_verb(earlier->mode));
    WORD(finding->sides[1].role, "%s by %s", mode_verb(earlier->mode),
         order_describe(earlier->block, earlier->thread).text);
}

static inline void compare(const struct access *access, const struct trace *trace, const struct trace *earlier,
                           uint64_t word)
{
    if ((earlier->bytes & trace->bytes) && conflict(earlier->mode, trace->mode) && !precedes(earlier, access) &&
        !stores_same_value(access, earlier, word))
        report(access, earlier, word);
}

/* How little is lost by forgetting `old`. */
static inline unsigned dispensability(const struct access *access, const struct trace *trace, const struct trace *old)
{
    if (!old->bytes) return 3;
    if (!precedes(old, access)) return 0;
    if (old->mode == trace->mode && !(old->bytes & ~trace->bytes)) return 4;
    return is_same_job(access, old) ? 1 : 2;
}

static void keep_other(const struct access *access, struct cell *cell, const struct trace *trace)
{
    unsigned first = dispensability(access, trace, &cell->others[0]);
    cell->others[first < 4 && first <= dispensability(access, trace, &cell->others[1])] = *trace;
}

/* What a strong read has seen is done, fence or no fence: so the last block may reset the counter that chose it. */
static void forget_observed(const struct access *access, struct cell *cell, const struct trace *trace)
{
    for (struct trace *other = cell->others; other < cell->others + SW_COUNT_OF(cell->others); other++)
        if (other->mode >= MODE_STRONG_WRITE && is_same_job(access, other))
            other->bytes &= ~(unsigned)trace->bytes & 15;
}

static bool is_fresh_read(const struct trace *trace, const struct block_state *block)
{
    return trace->block == block->id && trace->time == block->now && trace->mode == MODE_READ && trace->bytes == 15;
}

/* A word that the block wrote before its last barrier, and that two threads are reading, has nothing to add or find. */
bool races_ignore_read(struct shadow *shadow, uint64_t word, const struct block_state *block)
{
    const struct cell *cell = shadow_cell(shadow, word);
    return is_fresh_read(&cell->others[0], block) && is_fresh_read(&cell->others[1], block) &&
           cell->write.block == block->id && cell->write.time < block->barrier_time;
}

static void check_word(const struct access *access, const struct trace *trace, uint64_t word)
{
    struct cell *cell = shadow_cell(access->shadow, word);
    compare(access, trace, &cell->write, word);
    for (size_t i = 0; i < SW_COUNT_OF(cell->others); i++) compare(access, trace, &cell->others[i], word);
    if (trace->mode >= MODE_STRONG_READ && access->step->site->reads) forget_observed(access, cell, trace);
    if (trace->mode != MODE_WRITE) {
        keep_other(access, cell, trace);
        return;
    }
    unsigned kept = ~(unsigned)trace->bytes;
    for (size_t i = 0; i < SW_COUNT_OF(cell->others); i++) cell->others[i].bytes &= kept & 15;
    if ((cell->write.bytes &= kept & 15) != 0) keep_other(access, cell, &cell->write);
    cell->write = *trace;
}

void races_check(const struct access *access)
{
    struct trace trace = access->trace;
    uint64_t end = access->offset + access->bytes;
    for (uint64_t word = access->offset / 4; 4 * word < end; word++) {
        trace.bytes = bytes_in_word(word, access->offset, end) & 15;
        check_word(access, &trace, word);
    }
}
