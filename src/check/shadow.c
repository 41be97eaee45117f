/* Shadow memory and its limit. Cells come in pages, made when first touched. */
#include "check/checker.h"

#include "base/settings.h"
#include <stdlib.h>
#include <unistd.h>

enum { PAGE_BYTES = PAGE_WORDS * sizeof(struct cell), ALL_BYTES = 15, LONGEST_SCAN_BYTES = 128 };

static int64_t room_bytes;

bool shadow_read_limit(void)
{
    uint64_t megabytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)getpagesize() / 2 >> 20;
    if (!sw_setting_number(SW_SETTING_CHECK_MEMORY, 1, UINT32_MAX, &megabytes)) return false;
    room_bytes = (int64_t)(megabytes << 20);
    return true;
}

void shadow_charge(int64_t bytes)
{
    if ((room_bytes -= bytes) < 0)
        checker_stop("shadow memory would pass its limit; use a smaller input, leave race and stream-race out with "
                     "--only, or raise SOFTWARP_CHECK_MEMORY");
}

void *shadow_allocate(size_t bytes)
{
    shadow_charge((int64_t)bytes);
    void *memory = calloc(1, bytes);
    if (!memory) checker_stop("there is no memory left for shadow memory");
    return memory;
}

void shadow_free(void *memory, size_t bytes)
{
    if (memory) shadow_charge(-(int64_t)bytes);
    free(memory);
}

static uint64_t word_count(const struct shadow *shadow) { return shadow->bytes / 4 + 1; }
static uint64_t page_count(const struct shadow *shadow) { return word_count(shadow) / PAGE_WORDS + 1; }

struct shadow shadow_open(uint64_t bytes, bool starts_unwritten)
{
    struct shadow shadow = {.bytes = bytes};
    if (starts_unwritten && wants(SW_FINDING_UNINITIALIZED)) shadow.written = shadow_allocate(word_count(&shadow));
    return shadow;
}

void shadow_close(struct shadow *shadow)
{
    for (uint64_t i = 0; shadow->pages && i < page_count(shadow); i++) shadow_free(shadow->pages[i], PAGE_BYTES);
    shadow_free(shadow->pages, page_count(shadow) * sizeof *shadow->pages);
    shadow_free(shadow->written, word_count(shadow));
    *shadow = (struct shadow){0};
}

void shadow_add_page(struct shadow *shadow, uint64_t page)
{
    if (!shadow->pages) shadow->pages = shadow_allocate(page_count(shadow) * sizeof *shadow->pages);
    shadow->pages[page] = shadow_allocate(PAGE_BYTES);
}

bool shadow_all_written(const struct shadow *shadow, uint64_t offset, uint64_t bytes)
{
    uint8_t common = bytes <= LONGEST_SCAN_BYTES ? ALL_BYTES : 0;
    for (uint64_t word = offset / 4; common == ALL_BYTES && 4 * word < offset + bytes; word++)
        common &= shadow->written[word];
    return common == ALL_BYTES;
}

void shadow_mark_written(struct shadow *shadow, uint64_t offset, uint64_t bytes)
{
    for (uint64_t word = offset / 4; shadow->written && 4 * word < offset + bytes; word++)
        shadow->written[word] |= (uint8_t)bytes_in_word(word, offset, offset + bytes);
}

bool shadow_any_written(const struct shadow *shadow, uint64_t offset, uint64_t bytes)
{
    if (!shadow->written) return true;
    uint64_t end = offset + bytes < shadow->bytes ? offset + bytes : shadow->bytes;
    for (uint64_t word = offset / 4; 4 * word < end; word++)
        if (shadow->written[word] & bytes_in_word(word, offset, end)) return true;
    return false;
}

void shadow_copy_unwritten(struct shadow *to, uint64_t to_offset, const struct shadow *from, uint64_t from_offset,
                           uint64_t bytes)
{
    for (uint64_t i = 0; to->written && from->written && i < bytes; i++) {
        uint64_t source = from_offset + i, target = to_offset + i;
        if (from->written[source / 4] == ALL_BYTES)
            i += 3 - source % 4;
        else if (!(from->written[source / 4] >> source % 4 & 1))
            to->written[target / 4] &= (uint8_t)~(1U << target % 4);
    }
}
