/* The group whose kind is known only at run time, and what all kinds are made of. */
#pragma once

/* `softwarp cc` defines this for code that needs libcu++, which is slow to compile. */
#ifdef SOFTWARP_GROUPS_WITH_ATOMICS
#include <cuda/atomic>
#include <cuda/std/functional>
#define __SW_GROUP_SCOPE(scope) static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_##scope;
#else
#define __SW_GROUP_SCOPE(scope)
#endif

namespace cooperative_groups
{
namespace __v1
{
namespace __sw
{
template <class _Value> __device__ _Value __by_value(_Value);
template <class _Value> __device__ _Value &&__some();
template <class _Value> using __plain = decltype(__by_value(__some<_Value>()));

__SW_METHOD unsigned __lane() { return __nvvm_read_ptx_sreg_laneid(); }
__SW_METHOD unsigned __first_lanes(unsigned __count) { return __count >= 32 ? ~0u : (1u << __count) - 1; }
__SW_METHOD unsigned __rank_among(unsigned __lanes) { return __popc(__lanes & __nvvm_read_ptx_sreg_lanemask_lt()); }

__SW_METHOD unsigned __block_size() { return blockDim.x * blockDim.y * blockDim.z; }
__SW_METHOD unsigned __rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__SW_METHOD unsigned long long __block_count() { return (unsigned long long)gridDim.x * (gridDim.y * gridDim.z); }
__SW_METHOD unsigned long long __block_rank()
{
    return (unsigned long long)(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
__SW_METHOD unsigned long long __grid_size() { return __block_count() * __block_size(); }
__SW_METHOD unsigned long long __rank_in_grid() { return __block_rank() * __block_size() + __rank_in_block(); }

/* Applies a shuffle to each word of a value. */
template <class _Value, class _Shuffle> __SW_METHOD _Value __shuffle(_Value __value, _Shuffle __move)
{
    unsigned __words[(sizeof(_Value) + 3) / 4] = {};
    __builtin_memcpy(__words, (const void *)&__value, sizeof __value);
    for (unsigned &__word : __words) __word = __move(__word);
    __builtin_memcpy((void *)&__value, __words, sizeof __value);
    return __value;
}

/* The driver gives a cooperative launch one of these, and every other launch a null pointer. */
struct __workspace {
    unsigned __bytes, __arrivals;
};

__SW_METHOD __workspace *__grid_workspace()
{
    unsigned __high, __low;
    asm("mov.u32 %0, %%envreg1;" : "=r"(__high));
    asm("mov.u32 %0, %%envreg2;" : "=r"(__low));
    return (__workspace *)((unsigned long long)__high << 32 | __low);
}

/* The blocks' shares add up to 2^31: the last to arrive flips the top bit and leaves the rest zero for the next use. */
__SW_METHOD unsigned __arrive_in_grid()
{
    __syncthreads();
    if (__rank_in_block() != 0) return 0;
    assert(__grid_workspace() && "a grid can synchronise only after cudaLaunchCooperativeKernel");
    if (!__grid_workspace()) __trap();
    __threadfence();
    return atomicAdd(&__grid_workspace()->__arrivals,
                     __block_rank() ? 1 : (1u << 31) - (unsigned)(__block_count() - 1));
}

__SW_METHOD void __wait_in_grid(unsigned __before)
{
    if (__rank_in_block() == 0) {
        const volatile unsigned *__arrivals = &__grid_workspace()->__arrivals;
        while ((*__arrivals ^ __before) >> 31 == 0) {
        }
        __threadfence();
    }
    __syncthreads();
}

enum class __kind { __lanes, __block, __grid };
} // namespace __sw

class thread_group
{
  public:
    __SW_GROUP_SCOPE(device)
    __sw::__kind __kind;
    unsigned __mask; /* of a group of lanes */

    __SW_METHOD thread_group(__sw::__kind __of, unsigned __lanes) : __kind(__of), __mask(__lanes) {}

    __SW_METHOD unsigned get_type() const
    {
        return __kind == __sw::__kind::__lanes ? 1 : __kind == __sw::__kind::__grid ? 3 : 4;
    }
    __SW_METHOD void sync() const
    {
        switch (__kind) {
        case __sw::__kind::__lanes: return __syncwarp(__mask);
        case __sw::__kind::__block: return __syncthreads();
        case __sw::__kind::__grid: return __sw::__wait_in_grid(__sw::__arrive_in_grid());
        }
    }
    __SW_METHOD unsigned long long thread_rank() const
    {
        return __kind == __sw::__kind::__lanes   ? __sw::__rank_among(__mask)
               : __kind == __sw::__kind::__block ? __sw::__rank_in_block()
                                                 : __sw::__rank_in_grid();
    }
    __SW_METHOD unsigned long long num_threads() const
    {
        return __kind == __sw::__kind::__lanes   ? __popc(__mask)
               : __kind == __sw::__kind::__block ? __sw::__block_size()
                                                 : __sw::__grid_size();
    }
    __SW_METHOD unsigned long long size() const { return num_threads(); }
};

/* `__size` is a power of two, at most 32. */
__SW_METHOD thread_group tiled_partition(const thread_group &__parent, unsigned __size)
{
    if (__parent.__kind == __sw::__kind::__lanes)
        return {__sw::__kind::__lanes, __match_any_sync(__parent.__mask, __sw::__rank_among(__parent.__mask) / __size)};
    unsigned __present = __sw::__first_lanes(__sw::__block_size() - (__sw::__rank_in_block() & ~31u));
    return {__sw::__kind::__lanes, __sw::__first_lanes(__size) << (__sw::__lane() & -__size) & __present};
}
} // namespace __v1
using namespace __v1; /* libcu++ declares the groups in there */
} // namespace cooperative_groups
