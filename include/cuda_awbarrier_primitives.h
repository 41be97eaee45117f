/* Arrive/wait barriers in shared memory, as plain functions. */
#pragma once
#include "host_defines.h"
#include <stdint.h>

#ifdef __CUDACC__
typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

static __host__ __device__ __inline__ uint32_t __mbarrier_maximum_count() { return (1U << 20) - 1; }

__SW_DEVICE void __mbarrier_init(__mbarrier_t *barrier, uint32_t expected)
{
    asm volatile("mbarrier.init.b64 [%0], %1;" ::"l"(barrier), "r"(expected) : "memory");
}

__SW_DEVICE void __mbarrier_inval(__mbarrier_t *barrier)
{
    asm volatile("mbarrier.inval.b64 [%0];" ::"l"(barrier) : "memory");
}

__SW_DEVICE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier)
{
    __mbarrier_token_t token;
    asm volatile("mbarrier.arrive.b64 %0, [%1];" : "=l"(token) : "l"(barrier) : "memory");
    return token;
}

__SW_DEVICE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier)
{
    __mbarrier_token_t token;
    asm volatile("mbarrier.arrive_drop.b64 %0, [%1];" : "=l"(token) : "l"(barrier) : "memory");
    return token;
}

__SW_DEVICE bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token)
{
    unsigned is_over;
    asm volatile("{ .reg .pred p; mbarrier.test_wait.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(is_over)
                 : "l"(barrier), "l"(token)
                 : "memory");
    return is_over;
}

__SW_DEVICE bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity)
{
    unsigned is_over;
    asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(is_over)
                 : "l"(barrier), "r"((unsigned)parity)
                 : "memory");
    return is_over;
}

/* The time is an upper limit on the wait, so one test will do. */
__SW_DEVICE bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token, uint32_t)
{
    return __mbarrier_test_wait(barrier, token);
}

__SW_DEVICE bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity, uint32_t)
{
    return __mbarrier_test_wait_parity(barrier, parity);
}

__SW_DEVICE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token)
{
    uint32_t count;
    asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(count) : "l"(token));
    return count;
}
#endif
