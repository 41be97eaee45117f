/* A kernel cannot reach the program's own memory on a GPU, but here it could. So a pointer to it is moved into the
 * operating system's half of the address space, where any access faults. */
#include "device/parts.h"

static const uint64_t unreachable = UINT64_C(0xffff) << 48 | UINT64_C(1) << 47;

static bool is_near(const struct heap *heap, uint64_t address)
{
    return address >= heap->start - HEAP_MARGIN_BYTES && address < heap->end + HEAP_MARGIN_BYTES;
}

/* A pointer may lie outside its allocation, to be used with an offset, so one near any range is left alone. */
uint64_t sw_address_for_kernel(uint64_t address)
{
    for (const struct sw_device *device = open_devices; device; device = device->next)
        if (is_near(&device->heap, address)) return address;
    if (!address || address & unreachable || is_near(&host_heap, address) || !aperture_is_guarded()) return address;
    return ranges_outside_heaps() ? address : address | unreachable;
}

uint64_t host_pointer_behind(uint64_t address)
{
    /* Small negative numbers come from null pointers. */
    return (address & unreachable) == unreachable && address < -HEAP_MARGIN_BYTES ? address & ~unreachable : 0;
}
