/* Which of a kernel's parameters it uses as addresses and as nothing else. */
#pragma once
#include "ptx/module.h"

enum { SW_PTX_MOST_ADDRESSES = 64 };

struct sw_ptx_addresses {
    uint32_t count;
    uint32_t offsets[SW_PTX_MOST_ADDRESSES]; /* of eight bytes in the parameter buffer */
};

/* The kernel may add to these, test them for null and access memory through them. It never stores them, passes them on
 * or looks at their bits, so nothing but its accesses can tell one value from another. */
struct sw_ptx_addresses sw_ptx_find_addresses(struct sw_arena *arena, const struct sw_ptx_function *kernel);
