/* A context's address space. Kernels use plain addresses; the page table answers questions about them. */
#include "device/parts.h"

#include <search.h>
#include <stdlib.h>

/* Ranges that overlap compare equal, so a one-byte range finds the one that holds it. */
static int compare_ranges(const void *first, const void *second)
{
    const struct sw_range *a = first, *b = second;
    return a->start + a->bytes <= b->start ? -1 : b->start + b->bytes <= a->start;
}

CUresult sw_space_create(struct sw_device *device, struct sw_address_space **space)
{
    *space = malloc(sizeof **space);
    if (!*space) return CUDA_ERROR_OUT_OF_MEMORY;
    **space = (struct sw_address_space){.device = device, .lock = PTHREAD_MUTEX_INITIALIZER};
    return CUDA_SUCCESS;
}

void sw_space_destroy(struct sw_address_space *space)
{
    sw_space_flush_output(space);
    while (space->ranges) sw_space_free(space, (*(const struct sw_range **)space->ranges)->start);
    free(space);
}

CUresult sw_space_allocate(struct sw_address_space *space, enum sw_memory_kind kind, uint64_t bytes, uint64_t *start)
{
    struct sw_range *range = malloc(sizeof *range);
    *start = range ? heap_allocate(&space->device->heap, bytes) : 0;
    if (*start) {
        *range = (struct sw_range){*start, bytes, kind};
        pthread_mutex_lock(&space->lock);
        bool entered = tsearch(range, &space->ranges, compare_ranges);
        pthread_mutex_unlock(&space->lock);
        if (entered) return CUDA_SUCCESS;
        heap_free(&space->device->heap, *start, bytes);
    }
    free(range);
    return CUDA_ERROR_OUT_OF_MEMORY;
}

static struct sw_range *range_holding(struct sw_address_space *space, uint64_t address)
{
    struct sw_range **found = tfind(&(struct sw_range){.start = address, .bytes = 1}, &space->ranges, compare_ranges);
    return found ? *found : NULL;
}

bool sw_space_free(struct sw_address_space *space, uint64_t start)
{
    pthread_mutex_lock(&space->lock);
    struct sw_range *range = range_holding(space, start);
    bool is_start = range && range->start == start;
    if (is_start) tdelete(range, &space->ranges, compare_ranges);
    pthread_mutex_unlock(&space->lock);
    if (!is_start) return false;
    heap_free(&space->device->heap, range->start, range->bytes);
    free(range);
    return true;
}

bool sw_space_find(struct sw_address_space *space, uint64_t address, struct sw_range *range)
{
    pthread_mutex_lock(&space->lock);
    const struct sw_range *found = range_holding(space, address);
    if (found) *range = *found;
    pthread_mutex_unlock(&space->lock);
    return found;
}

CUresult sw_space_fault(const struct sw_address_space *space) { return space->fault; }

void sw_space_flush_output(struct sw_address_space *space)
{
    pthread_mutex_lock(&space->lock);
    if (space->output) {
        fclose(space->output);
        fwrite(space->output_text, 1, space->output_bytes, stdout);
        fflush(stdout);
        free(space->output_text);
        space->output = NULL;
    }
    pthread_mutex_unlock(&space->lock);
}
