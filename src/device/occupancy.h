/* How many blocks fit on an SM. Registers are never the limit, since every kernel reports the same modest number. */
#pragma once
#include "device/registers.h"

struct sw_occupancy {
    uint32_t blocks;
    enum sw_limiter { SW_LIMITED_BY_WARPS, SW_LIMITED_BY_BLOCKS, SW_LIMITED_BY_SHARED } limiter;
};

enum { SW_SHARED_GRAIN_BYTES = 128 };

struct sw_occupancy sw_occupancy_of(const struct sw_registers *registers, uint64_t threads, uint64_t shared_bytes);
