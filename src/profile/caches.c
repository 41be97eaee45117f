/* A model of the caches, in sectors: 128 KiB of four-way L1 that only loads fill, over 32 MiB of direct-mapped L2.
 * A tag names its owner too, which empties a cache for the next owner at no cost. */
#include "profile/parts.h"

#include <stdatomic.h>

enum { L2_SECTORS = 1 << 20, SECTOR_BITS = 43 };

static const uint64_t dirty = UINT64_C(1) << 63;
static _Atomic uint64_t l2_tags[L2_SECTORS];

static uint64_t tag_of(uint64_t owner, uint64_t sector) { return (owner << SECTOR_BITS ^ sector) & ~dirty; }

/* The index is folded so that a power-of-two stride spreads over the sets. */
static bool l1_holds(const struct cache_user *user, uint64_t sector)
{
    uint64_t *set = user->l1->tags[(sector ^ sector / L1_SETS ^ sector / L1_SETS / L1_SETS) % L1_SETS];
    uint64_t tag = tag_of(user->block, sector), moved = tag;
    for (unsigned way = 0; way < L1_WAYS; way++) {
        uint64_t found = set[way];
        set[way] = moved;
        if (found == tag) return true;
        moved = found;
    }
    return false;
}

/* A sector crosses to DRAM when a read misses, and once more if it is written. */
static void visit_l2(const struct cache_user *user, enum direction direction, uint64_t sector, uint64_t *counts)
{
    _Atomic uint64_t *entry = &l2_tags[sector % L2_SECTORS];
    uint64_t tag = tag_of(user->launch, sector), found = atomic_load_explicit(entry, memory_order_relaxed);
    bool hits = (found & ~dirty) == tag, soils = direction != LOAD && found != (tag | dirty);
    if (!hits || soils) atomic_store_explicit(entry, soils ? tag | dirty : tag, memory_order_relaxed);
    counts[SW_COUNT_L2_LOOKUPS]++;
    counts[SW_COUNT_L2_HITS] += hits;
    counts[SW_COUNT_DRAM_BYTES] += SW_SECTOR_BYTES * ((uint64_t)(!hits && direction != STORE) + soils);
}

void caches_visit(const struct cache_user *user, enum direction direction, const uint64_t *sectors, uint32_t count,
                  uint64_t *counts)
{
    for (uint32_t i = 0; i < count; i++) {
        if (direction == LOAD && l1_holds(user, sectors[i]))
            counts[SW_COUNT_L1_HITS]++;
        else
            visit_l2(user, direction, sectors[i], counts);
    }
}
