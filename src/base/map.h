/* A map from byte strings to pointers, in an arena. Keys are not copied. Zero-initialise to start. */
#pragma once
#include "base/arena.h"

struct sw_map {
    struct sw_map_entry *entries;
    uint32_t count, capacity;
};

void *sw_map_find(const struct sw_map *map, const void *key, size_t key_bytes);
void sw_map_set(struct sw_arena *arena, struct sw_map *map, const void *key, size_t key_bytes, void *value);
