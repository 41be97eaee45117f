/* Content hashes, for cache keys and tables. */
#pragma once
#define XXH_INLINE_ALL
#include <stdint.h>
#include <string.h>
#include <xxhash.h>

struct sw_hash {
    uint64_t low, high;
};

#define SW_HASH_FORMAT "%016llx%016llx"
#define SW_HASH_ARGUMENTS(hash) (unsigned long long)(hash).high, (unsigned long long)(hash).low

/* The hash of everything in `so_far` followed by `bytes`. Start from {0}. */
static inline struct sw_hash sw_hash_add(struct sw_hash so_far, const void *bytes, size_t count)
{
    XXH128_hash_t part = XXH3_128bits(bytes, count);
    uint64_t both[] = {so_far.low, so_far.high, part.low64, part.high64};
    XXH128_hash_t whole = XXH3_128bits(both, sizeof both);
    return (struct sw_hash){whole.low64, whole.high64};
}

static inline struct sw_hash sw_hash_add_text(struct sw_hash so_far, const char *text)
{
    return sw_hash_add(so_far, text, strlen(text));
}
