/* Asynchronous copies from global to shared memory, as plain functions. */
#pragma once
#include "cuda_awbarrier_primitives.h"
#include <stddef.h>

#ifdef __CUDACC__
template <int Bytes> __SW_DEVICE void __sw_copy_async(void *to, const void *from, unsigned zeros)
{
    unsigned shared = (unsigned)__cvta_generic_to_shared(to);
    size_t global = __cvta_generic_to_global(from);
    if (__builtin_constant_p(zeros) && !zeros)
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(shared), "l"(global), "n"(Bytes) : "memory");
    else
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(shared), "l"(global), "n"(Bytes),
                     "r"(Bytes - zeros)
                     : "memory");
}

/* `bytes` is 4, 8 or 16, and both addresses are aligned to it. The last `zeros` bytes are cleared, not copied. */
__SW_DEVICE void __pipeline_memcpy_async(void *__restrict__ to, const void *__restrict__ from, size_t bytes,
                                         size_t zeros = 0)
{
    switch (bytes) {
    case 4: return __sw_copy_async<4>(to, from, (unsigned)zeros);
    case 8: return __sw_copy_async<8>(to, from, (unsigned)zeros);
    case 16: return __sw_copy_async<16>(to, from, (unsigned)zeros);
    default: __trap();
    }
}

__SW_DEVICE void __pipeline_commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }

/* The instruction takes a constant. Past `Most`, this waits for more groups than it must. */
template <int Most> __SW_DEVICE void __sw_wait_for_groups(size_t pending)
{
    if (pending >= Most)
        asm volatile("cp.async.wait_group %0;" ::"n"(Most) : "memory");
    else if (Most > 0)
        __sw_wait_for_groups<(Most > 0 ? Most - 1 : 0)>(pending);
}

__SW_DEVICE void __pipeline_wait_prior(size_t pending) { __sw_wait_for_groups<8>(pending); }

__SW_DEVICE void __pipeline_arrive_on(__mbarrier_t *barrier)
{
    asm volatile("cp.async.mbarrier.arrive.b64 [%0];" ::"l"(barrier) : "memory");
}
#endif
