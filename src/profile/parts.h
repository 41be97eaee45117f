/* What the parts of the counting observer share. */
#pragma once
#include "abi/probes.h"
#include "profile/records.h"

/* record_file.c. A record is zeroed, and is passed over until its kind is set. */
bool records_open(const char *folder); /* says why if it fails */
void *record_reserve(size_t bytes);    /* NULL, with the loss noted, if there is no room */
void records_note_loss(void);

/* caches.c */
enum { L1_SETS = 1024, L1_WAYS = 4 };

struct l1_cache {
    uint64_t tags[L1_SETS][L1_WAYS]; /* the latest first */
};

/* Who is asking. Nothing that one block brings into L1 serves another, nor anything in L2 another launch. */
struct cache_user {
    struct l1_cache *l1;
    uint64_t block, launch;
};

enum direction { LOAD, STORE, UPDATE };

void caches_visit(const struct cache_user *user, enum direction direction, const uint64_t *sectors, uint32_t count,
                  uint64_t *counts);

/* requests.c: what the hardware makes of the addresses of one warp. */
struct request {
    const uint64_t *addresses;
    uint32_t mask, lane_bytes;
    enum direction direction;
};

struct sectors {
    uint32_t count, ideal;
    uint64_t numbers[SW_WARP_SIZE];
};

struct wavefronts {
    uint32_t count, conflicts;
};

void request_sectors(const struct request *request, struct sectors *sectors);
struct wavefronts request_wavefronts(const struct request *request);
uint32_t request_collisions(const struct request *request); /* lanes whose address an earlier lane has too */

/* accesses.c */
void count_effect(const struct sw_block_frame *block, const struct cache_user *user, const struct sw_form *form,
                  uint32_t mask, const uint64_t (*arguments)[SW_WARP_SIZE], struct sw_site_record *site);

static inline uint32_t lane_count(uint32_t mask)
{
    return mask == UINT32_MAX ? SW_WARP_SIZE : (uint32_t)__builtin_popcount(mask);
}

#define EACH_LANE(lane, mask) \
    for (uint32_t left_ = (mask), lane; left_ && ((lane = (uint32_t)__builtin_ctz(left_)), true); left_ &= left_ - 1)
