/* Counts one effect of one warp: which memory it goes to, and what it costs there. */
#include "profile/parts.h"

enum { COUNTERS_A_DIRECTION = 3, MATRIX_ROWS = 8, MATRIX_ROW_BYTES = 16 };

static void keep_if_worst(struct sw_site_record *site, const struct request *request, bool is_shared, uint32_t waste)
{
    struct sw_sample *worst = &site->worst;
    if (worst->mask && waste <= worst->waste) return;
    *worst = (struct sw_sample){waste, request->mask, request->lane_bytes, is_shared, request->direction != LOAD, {0}};
    EACH_LANE (lane, request->mask) worst->addresses[lane] = request->addresses[lane];
}

static uint64_t bytes_of(const struct request *request)
{
    return (uint64_t)lane_count(request->mask) * request->lane_bytes;
}

static void count_global(const struct cache_user *user, const struct request *request, struct sw_site_record *site)
{
    if (!request->mask) return;
    struct sectors sectors;
    request_sectors(request, &sectors);
    uint64_t *counts = site->counts + (size_t)COUNTERS_A_DIRECTION * request->direction;
    counts[SW_COUNT_GLOBAL_LOAD_REQUESTS]++;
    counts[SW_COUNT_GLOBAL_LOAD_SECTORS] += sectors.count;
    counts[SW_COUNT_GLOBAL_LOAD_IDEAL_SECTORS] += sectors.ideal;
    site->counts[SW_COUNT_GLOBAL_BYTES] += bytes_of(request);
    caches_visit(user, request->direction, sectors.numbers, sectors.count, site->counts);
    keep_if_worst(site, request, false, sectors.count - sectors.ideal);
}

static void count_wavefronts(const struct request *request, struct sw_site_record *site)
{
    struct wavefronts wavefronts = request_wavefronts(request);
    uint64_t *counts = site->counts + (size_t)COUNTERS_A_DIRECTION * request->direction;
    counts[SW_COUNT_SHARED_LOAD_WAVEFRONTS] += wavefronts.count;
    counts[SW_COUNT_SHARED_LOAD_CONFLICTS] += wavefronts.conflicts;
    keep_if_worst(site, request, true, wavefronts.conflicts);
}

static void count_shared(const struct request *request, struct sw_site_record *site)
{
    if (!request->mask) return;
    site->counts[SW_COUNT_SHARED_LOAD_REQUESTS + COUNTERS_A_DIRECTION * request->direction]++;
    site->counts[SW_COUNT_SHARED_BYTES] += bytes_of(request);
    if (request->direction != UPDATE) count_wavefronts(request, site);
}

/* The lanes whose generic address lies in a window. */
static uint32_t lanes_within(const struct request *request, const uint8_t *start, uint64_t bytes)
{
    uint32_t mask = 0;
    EACH_LANE (lane, request->mask) mask |= (uint32_t)(request->addresses[lane] - (uintptr_t)start < bytes) << lane;
    return mask;
}

static void count_generic(const struct sw_block_frame *block, const struct cache_user *user, struct request request,
                          struct sw_site_record *site)
{
    uint64_t local_bytes = (uint64_t)block->launch->block_threads * block->launch->local_bytes, offsets[SW_WARP_SIZE];
    struct request shared = {offsets, lanes_within(&request, block->shared, SW_SHARED_WINDOW_BYTES), request.lane_bytes,
                             request.direction};
    uint32_t local = lanes_within(&request, block->local, local_bytes);
    EACH_LANE (lane, shared.mask) offsets[lane] = request.addresses[lane] - (uintptr_t)block->shared;
    count_shared(&shared, site);
    site->counts[SW_COUNT_LOCAL_BYTES] += (uint64_t)lane_count(local) * request.lane_bytes;
    request.mask &= ~(shared.mask | local);
    count_global(user, &request, site);
}

static uint32_t lane_bytes_of(const struct sw_form *form)
{
    return sw_type_bits(form->types[0]) / 8 * sw_form_vector_length(form);
}

static void count_access(const struct sw_block_frame *block, const struct cache_user *user, const struct sw_form *form,
                         struct request request, struct sw_site_record *site)
{
    request.lane_bytes = lane_bytes_of(form);
    request.direction = !sw_form_is(form, SW_TRAIT_WRITES) ? LOAD : form->opcode == SW_OP_ST ? STORE : UPDATE;
    if (request.direction == UPDATE) {
        site->counts[SW_COUNT_ATOMICS] += lane_count(request.mask);
        site->counts[SW_COUNT_ATOMIC_COLLISIONS] += request_collisions(&request);
    }
    if (request.lane_bytes > SW_SECTOR_BYTES) {
        site->counts[SW_COUNT_UNCOUNTED_REQUESTS]++;
        return;
    }
    switch (sw_form_space(form)) {
    case SW_SPACE_GENERIC: count_generic(block, user, request, site); break;
    case SW_SPACE_GLOBAL: count_global(user, &request, site); break;
    case SW_SPACE_SHARED: count_shared(&request, site); break;
    case SW_SPACE_LOCAL: site->counts[SW_COUNT_LOCAL_BYTES] += bytes_of(&request); break;
    case SW_SPACE_CONST:
    case SW_SPACE_PARAM: site->counts[SW_COUNT_CONSTANT_BYTES] += bytes_of(&request); break;
    }
}

/* Each 8x8 matrix is a phase, whose rows eight lanes name. Phases do not merge, as with a store. */
static void count_matrix_load(const struct sw_form *form, struct request request, struct sw_site_record *site)
{
    uint32_t rows = MATRIX_ROWS * (sw_form_has(form, SW_MOD_X4) ? 4 : sw_form_has(form, SW_MOD_X2) ? 2 : 1);
    request.mask &= (uint32_t)((UINT64_C(1) << rows) - 1);
    request.lane_bytes = MATRIX_ROW_BYTES;
    request.direction = STORE;
    struct wavefronts wavefronts = request_wavefronts(&request);
    site->counts[SW_COUNT_SHARED_LOAD_REQUESTS]++;
    site->counts[SW_COUNT_SHARED_LOAD_WAVEFRONTS] += wavefronts.count;
    site->counts[SW_COUNT_SHARED_LOAD_CONFLICTS] += wavefronts.conflicts;
    site->counts[SW_COUNT_SHARED_BYTES] += bytes_of(&request);
    request.direction = LOAD;
    keep_if_worst(site, &request, true, wavefronts.conflicts);
}

void count_effect(const struct sw_block_frame *block, const struct cache_user *user, const struct sw_form *form,
                  uint32_t mask, const uint64_t (*arguments)[SW_WARP_SIZE], struct sw_site_record *site)
{
    struct request request = {.addresses = arguments[0], .mask = mask};
    if (sw_form_is_access(form)) {
        count_access(block, user, form, request, site);
        return;
    }
    switch (form->opcode) {
    case SW_OP_LDMATRIX: count_matrix_load(form, request, site); break;
    case SW_OP_CP_ASYNC: {
        uint32_t bytes = (uint32_t)arguments[2][__builtin_ctz(mask)];
        count_global(user, &(struct request){arguments[1], mask, bytes, LOAD}, site);
        count_shared(&(struct request){arguments[0], mask, bytes, STORE}, site);
        break;
    }
    case SW_OP_TEX:
    case SW_OP_TLD4_R:
    case SW_OP_TLD4_G:
    case SW_OP_TLD4_B:
    case SW_OP_TLD4_A:
    case SW_OP_SULD:
    case SW_OP_SUST:
    case SW_OP_SURED:
    case SW_OP_SURED_P:
        site->counts[SW_COUNT_TEXTURE_REQUESTS]++;
        site->counts[SW_COUNT_TEXTURE_BYTES] += (uint64_t)lane_count(mask) * lane_bytes_of(form);
        break;
    case SW_OP_WMMA_LOAD_A:
    case SW_OP_WMMA_LOAD_B:
    case SW_OP_WMMA_LOAD_C:
    case SW_OP_WMMA_STORE: site->counts[SW_COUNT_UNCOUNTED_REQUESTS]++; break;
    default: site->counts[SW_COUNT_BARRIERS] += sw_form_is(form, SW_TRAIT_BARRIER);
    }
}
