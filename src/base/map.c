#include "base/map.h"

#include "base/hash.h"

struct sw_map_entry {
    const void *key;
    size_t key_bytes;
    void *value;
};

static struct sw_map_entry *slot_for(const struct sw_map *map, const void *key, size_t key_bytes)
{
    for (uint64_t index = XXH3_64bits(key, key_bytes);; index++) {
        struct sw_map_entry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->key || (entry->key_bytes == key_bytes && !memcmp(entry->key, key, key_bytes))) return entry;
    }
}

void *sw_map_find(const struct sw_map *map, const void *key, size_t key_bytes)
{
    return map->count ? slot_for(map, key, key_bytes)->value : NULL;
}

void sw_map_set(struct sw_arena *arena, struct sw_map *map, const void *key, size_t key_bytes, void *value)
{
    if (2 * map->count >= map->capacity) {
        struct sw_map grown = {.count = map->count, .capacity = map->capacity ? 4 * map->capacity : 8};
        grown.entries = SW_NEW_ARRAY(arena, struct sw_map_entry, grown.capacity);
        for (uint32_t i = 0; i < map->capacity; i++) {
            const struct sw_map_entry *old = &map->entries[i];
            if (old->key) *slot_for(&grown, old->key, old->key_bytes) = *old;
        }
        *map = grown;
    }
    struct sw_map_entry *entry = slot_for(map, key, key_bytes);
    map->count += !entry->key;
    *entry = (struct sw_map_entry){key, key_bytes, value};
}
