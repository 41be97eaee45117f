/* Coalescing and bank conflicts. tests/profile/patterns.csv holds the hardware's counts that these rules come from. */
#include "profile/parts.h"

enum { WAVEFRONT_BYTES = SW_BANK_COUNT * SW_BANK_BYTES };

/* Whether all lanes are active and `stride` bytes apart. Most requests are, and need no search. */
static bool steps_by(const struct request *request, uint64_t stride)
{
    uint64_t differences = 0, expected = request->addresses[0];
    if (request->mask != UINT32_MAX || request->addresses[1] != expected + stride) return false;
    for (uint32_t lane = 0; lane < SW_WARP_SIZE; lane++, expected += stride)
        differences |= request->addresses[lane] ^ expected;
    return !differences;
}

static void list_span(uint64_t start, uint32_t bytes, struct sectors *sectors)
{
    uint64_t first = start / SW_SECTOR_BYTES;
    sectors->count = (uint32_t)((start + bytes - 1) / SW_SECTOR_BYTES - first + 1);
    if (sectors->count > SW_WARP_SIZE) sectors->count = SW_WARP_SIZE; /* misaligned, and about to fault */
    sectors->ideal = (bytes + SW_SECTOR_BYTES - 1) / SW_SECTOR_BYTES;
    for (uint32_t i = 0; i < sectors->count; i++) sectors->numbers[i] = first + i;
}

/* An access is aligned to its size, so it lies in one sector. */
void request_sectors(const struct request *request, struct sectors *sectors)
{
    if (steps_by(request, request->lane_bytes)) {
        list_span(request->addresses[0], SW_WARP_SIZE * request->lane_bytes, sectors);
        return;
    }
    uint32_t touched[SW_WARP_SIZE], lane_bits = (uint32_t)((UINT64_C(1) << request->lane_bytes) - 1), count = 0;
    uint32_t bytes = 0;
    uint64_t highest = 0;
    EACH_LANE (lane, request->mask) {
        uint64_t address = request->addresses[lane], number = address / SW_SECTOR_BYTES;
        uint32_t after = number > highest ? 0 : count;
        while (after > 0 && sectors->numbers[after - 1] != number) after--;
        if (!after) {
            sectors->numbers[count] = number;
            touched[count] = 0;
            after = ++count;
            if (number > highest) highest = number;
        }
        uint32_t bits = lane_bits << address % SW_SECTOR_BYTES;
        if (!(touched[after - 1] & bits)) bytes += request->lane_bytes;
        touched[after - 1] |= bits;
    }
    sectors->count = count;
    sectors->ideal = (bytes + SW_SECTOR_BYTES - 1) / SW_SECTOR_BYTES;
}

static bool has_conflict(const uint64_t *addresses, uint32_t mask)
{
    uint64_t last[SW_BANK_COUNT] = {0}, differences = 0;
    EACH_LANE (lane, mask) last[addresses[lane] / SW_BANK_BYTES % SW_BANK_COUNT] = addresses[lane];
    EACH_LANE (lane, mask) differences |= last[addresses[lane] / SW_BANK_BYTES % SW_BANK_COUNT] ^ addresses[lane];
    return differences >= SW_BANK_BYTES;
}

/* The most different words that these lanes want from one bank. A wide access is aligned, so its first word stands
 * for the rest. */
static uint32_t deepest_bank(const uint64_t *addresses, uint32_t mask)
{
    uint32_t words[SW_BANK_COUNT][SW_WARP_SIZE], deepest = 0;
    uint8_t depths[SW_BANK_COUNT] = {0};
    EACH_LANE (lane, mask) {
        uint32_t word = (uint32_t)(addresses[lane] / SW_BANK_BYTES), bank = word % SW_BANK_COUNT, place = 0;
        while (place < depths[bank] && words[bank][place] != word) place++;
        if (place < depths[bank]) continue;
        words[bank][depths[bank]++] = word;
        if (depths[bank] > deepest) deepest = depths[bank];
    }
    return deepest;
}

static bool neighbours_agree(const struct request *request, uint32_t distance)
{
    EACH_LANE (lane, request->mask) {
        uint32_t other = lane ^ distance;
        if ((request->mask >> other & 1) && request->addresses[lane] != request->addresses[other]) return false;
    }
    return true;
}

/* A wide request is served in phases of 128 bytes, and only lanes of one phase conflict. A load takes twice the lanes
 * a phase if every pair of them has one address between them. */
struct wavefronts request_wavefronts(const struct request *request)
{
    if (request->lane_bytes <= SW_BANK_BYTES && (steps_by(request, SW_BANK_BYTES) || steps_by(request, 0)))
        return (struct wavefronts){.count = 1};
    struct wavefronts wavefronts = {0};
    uint32_t lanes = request->lane_bytes > SW_BANK_BYTES ? WAVEFRONT_BYTES / request->lane_bytes : SW_WARP_SIZE;
    if (lanes < SW_WARP_SIZE && request->direction == LOAD &&
        (neighbours_agree(request, 1) || neighbours_agree(request, 2)))
        lanes *= 2;
    for (uint32_t first = 0; first < SW_WARP_SIZE; first += lanes) {
        uint32_t phase = request->mask & (uint32_t)((UINT64_C(1) << lanes) - 1) << first;
        if (!phase) continue;
        uint32_t depth = has_conflict(request->addresses, phase) ? deepest_bank(request->addresses, phase) : 1;
        wavefronts.count += depth;
        wavefronts.conflicts += depth - 1;
    }
    return wavefronts;
}

uint32_t request_collisions(const struct request *request)
{
    uint64_t seen[SW_WARP_SIZE];
    uint32_t count = 0;
    EACH_LANE (lane, request->mask) {
        uint32_t place = 0;
        while (place < count && seen[place] != request->addresses[lane]) place++;
        if (place == count) seen[count++] = request->addresses[lane];
    }
    return lane_count(request->mask) - count;
}
