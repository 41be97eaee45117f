/* Sparse vector clocks, as hash tries that share their unchanged parts. Joining two costs only as much as they differ,
 * so a counter that every block of a grid passes through stays cheap. */
#include "check/checker.h"

enum { BRANCH_BITS = 2, BRANCHES = 1 << BRANCH_BITS };

struct knowledge_node {
    uint64_t key; /* 0 in a fork */
    union {
        uint32_t time;
        knowledge children[BRANCHES];
    };
};

/* Both steps can be undone, so different parts have different keys, and none has 0. */
static uint64_t key_of(uint32_t block, uint32_t part)
{
    uint64_t key = ((uint64_t)block << 32 | part) * UINT64_C(0x9e3779b97f4a7c15);
    return key ^ key >> 32;
}

static unsigned branch_of(uint64_t key, unsigned depth) { return key >> depth * BRANCH_BITS & (BRANCHES - 1); }

/* A leaf stands for a fork that holds only it. */
static knowledge child_of(knowledge node, unsigned branch, unsigned depth)
{
    if (!node->key) return node->children[branch];
    return branch_of(node->key, depth) == branch ? node : NULL;
}

/* Where they are equal the result is `b`, so that clocks that meet often come to share their nodes. */
static knowledge join(struct run *run, knowledge a, knowledge b, unsigned depth)
{
    if (!a || a == b) return b;
    if (!b) return a;
    if (a->key && a->key == b->key) return a->time > b->time ? a : b;
    struct knowledge_node fork = {0};
    for (unsigned i = 0; i < BRANCHES; i++)
        fork.children[i] = join(run, child_of(a, i, depth), child_of(b, i, depth), depth + 1);
    if (!b->key && !memcmp(b->children, fork.children, sizeof fork.children)) return b;
    if (!a->key && !memcmp(a->children, fork.children, sizeof fork.children)) return a;
    return memcpy(run_allocate(run, sizeof fork), &fork, sizeof fork);
}

knowledge knowledge_join(struct run *run, knowledge a, knowledge b) { return join(run, a, b, 0); }

static uint32_t time_of(knowledge node, uint32_t block, uint32_t part)
{
    uint64_t key = key_of(block, part);
    for (unsigned depth = 0; node && !node->key; depth++) node = node->children[branch_of(key, depth)];
    return node && node->key == key ? node->time : 0;
}

knowledge knowledge_add(struct run *run, knowledge known, uint32_t block, uint32_t part, uint32_t time)
{
    if (time <= time_of(known, block, part)) return known;
    struct knowledge_node *leaf = run_allocate(run, sizeof *leaf);
    *leaf = (struct knowledge_node){.key = key_of(block, part), .time = time};
    return join(run, known, leaf, 0);
}

bool knowledge_covers(knowledge known, const struct trace *trace)
{
    uint32_t thread = trace->thread;
    return known && (trace->time < time_of(known, trace->block, PART_WHOLE) ||
                     trace->time < time_of(known, trace->block, thread) ||
                     trace->time < time_of(known, trace->block, PART_FIRST_WARP + thread / SW_WARP_SIZE));
}
