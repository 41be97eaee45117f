/* Arrive/wait barriers in shared memory, as the class that came before libcu++'s cuda::barrier. */
#pragma once
#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__
namespace nvcuda
{
namespace experimental
{
class awbarrier
{
  public:
    struct arrival_token {
        __mbarrier_token_t __state;

        /* The arrivals that were missing before this one. */
        __SW_METHOD uint32_t pending_count() const { return __mbarrier_token_pending_count(__state); }
    };
    __mbarrier_t __state;

    awbarrier() = default;
    awbarrier(const awbarrier &) = delete;
    awbarrier &operator=(const awbarrier &) = delete;

    static __host__ __device__ constexpr uint32_t(max)() { return (1U << 14) - 1; }

    __SW_METHOD arrival_token arrive() { return {__mbarrier_arrive(&__state)}; }
    __SW_METHOD arrival_token arrive_and_drop() { return {__mbarrier_arrive_and_drop(&__state)}; }
    __SW_METHOD void arrive_and_wait() { wait(arrive()); }
    __SW_METHOD void wait(arrival_token __token)
    {
        while (!__mbarrier_test_wait(&__state, __token.__state)) {
        }
    }

    __SW_METHOD bool try_wait(arrival_token __token, uint32_t __ns)
    {
        return __mbarrier_try_wait(&__state, __token.__state, __ns);
    }
    __SW_METHOD bool try_wait_parity(bool __parity, uint32_t __ns)
    {
        return __mbarrier_try_wait_parity(&__state, __parity, __ns);
    }
    __SW_METHOD bool timed_wait(arrival_token __token, uint32_t __cycles) { return try_wait(__token, __cycles); }
    __SW_METHOD bool timed_wait_parity(bool __parity, uint32_t __cycles) { return try_wait_parity(__parity, __cycles); }
};

__SW_METHOD void init(awbarrier *__barrier, uint32_t __expected) { __mbarrier_init(&__barrier->__state, __expected); }
__SW_METHOD void inval(awbarrier *__barrier) { __mbarrier_inval(&__barrier->__state); }
} // namespace experimental
} // namespace nvcuda
#endif
