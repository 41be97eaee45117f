/* Words in memory that a channel waits for or writes. The scheduler does both, on whatever thread it is running. */
#include "device/parts.h"

bool value_has_come(const struct sw_value *wanted)
{
    bool was_admitted = aperture_admit_thread(true);
    uint64_t found = wanted->is_wide ? *(_Atomic uint64_t *)wanted->address : *(_Atomic uint32_t *)wanted->address;
    aperture_admit_thread(was_admitted);
    uint64_t all_bits = wanted->is_wide ? UINT64_MAX : UINT32_MAX;
    switch (wanted->test) {
    case CU_STREAM_WAIT_VALUE_EQ: return found == wanted->value;
    case CU_STREAM_WAIT_VALUE_AND: return found & wanted->value;
    case CU_STREAM_WAIT_VALUE_NOR: return (found | wanted->value) != all_bits;
    default: return ((found - wanted->value) & all_bits) <= all_bits / 2; /* at least, for counters that wrap */
    }
}

void value_write(const struct sw_value *value)
{
    bool was_admitted = aperture_admit_thread(true);
    SW_OBSERVE(written, value->address, value->is_wide ? 8 : 4);
    _Atomic uint64_t *wide = (_Atomic uint64_t *)value->address;
    if (value->only_rises) {
        for (uint64_t found = *wide; found < value->value;) atomic_compare_exchange_weak(wide, &found, value->value);
    } else if (value->is_wide) {
        *wide = value->value;
    } else {
        *(_Atomic uint32_t *)value->address = (uint32_t)value->value;
    }
    aperture_admit_thread(was_admitted);
}
