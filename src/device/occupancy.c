#include "device/occupancy.h"

#include "abi/kernel.h"
#include "base/arena.h"

struct sw_occupancy sw_occupancy_of(const struct sw_registers *registers, uint64_t threads, uint64_t shared_bytes)
{
    struct sw_occupancy occupancy = {(uint32_t)(registers->max_threads_per_sm / sw_align_up(threads, SW_WARP_SIZE)),
                                     SW_LIMITED_BY_WARPS};
    if (registers->max_blocks_per_sm < occupancy.blocks)
        occupancy = (struct sw_occupancy){registers->max_blocks_per_sm, SW_LIMITED_BY_BLOCKS};
    uint64_t taken = sw_align_up(shared_bytes + registers->reserved_shared_bytes, SW_SHARED_GRAIN_BYTES);
    if (taken && registers->shared_bytes_per_sm / taken < occupancy.blocks)
        occupancy = (struct sw_occupancy){(uint32_t)(registers->shared_bytes_per_sm / taken), SW_LIMITED_BY_SHARED};
    return occupancy;
}
