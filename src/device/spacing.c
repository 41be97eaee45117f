/* Keeps allocations apart in space and in time, for an observer that must tell which one an address means. */
#include "device/parts.h"

enum { LEAST_MARGIN_BYTES = 4096, MOST_MARGIN_BYTES = 1 << 20, MOST_RESTING = 4096, MOST_RESTING_BYTES = 256 << 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards all below */
static struct resting {
    struct heap *heap;
    uint64_t start, bytes;
} resting[MOST_RESTING];
static uint64_t oldest, count, resting_bytes;

uint64_t sw_range_margin_bytes(uint64_t bytes)
{
    if (!sw_ranges_are_spaced()) return 0;
    return bytes < LEAST_MARGIN_BYTES ? LEAST_MARGIN_BYTES : bytes < MOST_MARGIN_BYTES ? bytes : MOST_MARGIN_BYTES;
}

static void free_oldest(void)
{
    const struct resting *freed = &resting[oldest++ % MOST_RESTING];
    heap_free(freed->heap, freed->start, freed->bytes);
    resting_bytes -= freed->bytes;
    count--;
}

/* Half the margin lies before the allocation, so that running off either end meets no other. */
static uint64_t lead_bytes(uint64_t bytes) { return heap_footprint(sw_range_margin_bytes(bytes) / 2); }

uint64_t spacing_allocate(struct heap *heap, uint64_t bytes)
{
    if (!sw_ranges_are_spaced()) return heap_allocate(heap, bytes);
    uint64_t lead = lead_bytes(bytes), start;
    pthread_mutex_lock(&lock);
    while (!(start = heap_allocate(heap, bytes + 2 * lead)) && count) free_oldest();
    pthread_mutex_unlock(&lock);
    return start ? start + lead : 0;
}

void spacing_free(struct heap *heap, uint64_t start, uint64_t bytes)
{
    if (!sw_ranges_are_spaced()) {
        heap_free(heap, start, bytes);
        return;
    }
    uint64_t lead = lead_bytes(bytes);
    pthread_mutex_lock(&lock);
    while (count == MOST_RESTING || resting_bytes > MOST_RESTING_BYTES) free_oldest();
    resting[(oldest + count++) % MOST_RESTING] = (struct resting){heap, start - lead, bytes + 2 * lead};
    resting_bytes += bytes + 2 * lead;
    pthread_mutex_unlock(&lock);
}
