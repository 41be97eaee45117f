/* Tiles whose size is known at compile time: a part of a warp, or several whole warps. */
#pragma once
#include "blocks_and_grids.h"

namespace cooperative_groups
{
namespace __v1
{
namespace __sw
{
template <unsigned _Size, bool _InOneWarp = (_Size <= 32)> class __tile;

template <unsigned _Size> class __tile<_Size, true> : public thread_group
{
    __SW_DEVICE unsigned __first() { return _Size == 32 ? 0 : __lane() & -_Size; }
    __SW_DEVICE unsigned __lanes() { return __first_lanes(_Size) << __first(); }

  public:
    __SW_METHOD __tile() : thread_group(__kind::__lanes, __lanes()) {}

    __SW_DEVICE void __prepare(const thread_block &) {}
    __SW_DEVICE void sync() { __syncwarp(__lanes()); }
    __SW_DEVICE unsigned thread_rank() { return __lane() % _Size; }

#define __SW_TILE_SHUFFLE(name)                                                                                \
    template <class _Value> __SW_DEVICE _Value name(_Value __value, unsigned __where)                          \
    {                                                                                                          \
        return __shuffle(__value,                                                                              \
                         [=](unsigned __word) { return __##name##_sync(__lanes(), __word, __where, _Size); }); \
    }
    __SW_TILE_SHUFFLE(shfl)
    __SW_TILE_SHUFFLE(shfl_up)
    __SW_TILE_SHUFFLE(shfl_down)
    __SW_TILE_SHUFFLE(shfl_xor)
#undef __SW_TILE_SHUFFLE

    __SW_DEVICE int any(int __vote) { return __any_sync(__lanes(), __vote); }
    __SW_DEVICE int all(int __vote) { return __all_sync(__lanes(), __vote); }
    __SW_DEVICE unsigned ballot(int __vote) { return (__ballot_sync(__lanes(), __vote) & __lanes()) >> __first(); }
    template <class _Value> __SW_DEVICE unsigned match_any(_Value __value)
    {
        return __match_any_sync(__lanes(), __value) >> __first();
    }
    template <class _Value> __SW_DEVICE unsigned match_all(_Value __value, int &__same)
    {
        return __match_all_sync(__lanes(), __value, &__same) >> __first();
    }
};

/* A block can hold 31 tiles of several warps at once, which is more than it has barriers, so they count arrivals. */
struct __tile_memory {
    unsigned long long __posts[32]; /* by warp */
    unsigned __arrivals[32];        /* by tile, laid out as a binary heap */
};

__SW_METHOD __tile_memory &__shared_by_tiles()
{
    __shared__ __tile_memory __memory;
    return __memory;
}

template <unsigned _Size> class __tile<_Size, false>
{
  public:
    static constexpr unsigned __warps = _Size / 32;

    __SW_DEVICE void __prepare(const thread_block &)
    {
        __syncthreads(); /* tiles of an earlier partition may still be waiting */
        if (__rank_in_block() < 32) __shared_by_tiles().__arrivals[__lane()] = 0;
        __syncthreads();
    }

    __SW_DEVICE void sync()
    {
        unsigned *__arrivals = &__shared_by_tiles().__arrivals[(1024 + __rank_in_block()) / _Size], __before = 0;
        __threadfence_block();
        __syncwarp();
        if (__lane() == 0) __before = atomicAdd(__arrivals, 1);
        unsigned __complete = (__shfl_sync(~0u, __before, 0) | (__warps - 1)) + 1;
        while (__any_sync(~0u, (int)(*(volatile unsigned *)__arrivals - __complete) < 0)) {
        }
        __threadfence_block();
    }

    __SW_DEVICE unsigned thread_rank() { return __rank_in_block() % _Size; }

    /* One lane of each warp posts its value. Every thread gets those of the first `__count` warps, combined. */
    template <class _Value, class _Combine>
    __SW_DEVICE _Value __fold_warps(_Value __value, unsigned __poster, unsigned __count, _Combine &&__combine)
    {
        static_assert(sizeof(_Value) <= 8, "a tile of more than 32 threads exchanges values of at most 8 bytes");
        unsigned long long *__posts = &__shared_by_tiles().__posts[__rank_in_block() / _Size * __warps];
        if (__lane() == __poster) __builtin_memcpy(&__posts[thread_rank() / 32], (void *)&__value, sizeof __value);
        sync();
        _Value __total = __value;
        for (unsigned __warp = 0; __warp < __count; __warp++) {
            __builtin_memcpy((void *)&__value, &__posts[__warp], sizeof __value);
            __total = __warp ? __combine(__total, __value) : __value;
        }
        sync();
        return __total;
    }

    /* All threads name the same rank. */
    template <class _Value> __SW_DEVICE _Value shfl(_Value __value, unsigned __rank)
    {
        return __fold_warps(__value, __rank % 32, __rank % _Size / 32 + 1,
                            [](_Value, _Value __last) { return __last; });
    }
    __SW_DEVICE int any(int __vote)
    {
        return __fold_warps(__any_sync(~0u, __vote), 0, __warps, [](int __x, int __y) { return __x | __y; });
    }
    __SW_DEVICE int all(int __vote) { return !any(!__vote); }
};
} // namespace __sw

template <unsigned _Size, class _Parent = void> class thread_block_tile;

template <unsigned _Size> class thread_block_tile<_Size, void> : public __sw::__tile<_Size>
{
    static_assert(_Size && _Size <= 1024 && !(_Size & (_Size - 1)), "a tile's size is a power of two, at most 1024");
    unsigned __meta_rank, __meta_size;

  public:
    __SW_GROUP_SCOPE(block)

    __SW_METHOD thread_block_tile(unsigned __rank, unsigned __count) : __meta_rank(__rank), __meta_size(__count) {}

    __SW_DEVICE constexpr unsigned num_threads() { return _Size; }
    __SW_DEVICE constexpr unsigned size() { return _Size; }
    __SW_METHOD unsigned meta_group_rank() const { return __meta_rank; }
    __SW_METHOD unsigned meta_group_size() const { return __meta_size; }
};

template <unsigned _Size, class _Parent> class thread_block_tile : public thread_block_tile<_Size>
{
  public:
    __SW_METHOD thread_block_tile() : thread_block_tile<_Size>(meta_group_rank(), meta_group_size()) {}

    __SW_DEVICE unsigned meta_group_rank() { return _Parent::thread_rank() / _Size; }
    __SW_DEVICE unsigned meta_group_size() { return (_Parent::size() + _Size - 1) / _Size; }
};

template <unsigned _Size, class _Parent = thread_block>
__SW_METHOD thread_block_tile<_Size, thread_block> tiled_partition(const thread_block &__parent)
{
    __sw::__tile<_Size>::__prepare(__parent);
    return {};
}

template <unsigned _Size, unsigned _ParentSize, class _Grandparent>
__SW_METHOD thread_block_tile<_Size, thread_block_tile<_ParentSize, _Grandparent>>
tiled_partition(const thread_block_tile<_ParentSize, _Grandparent> &)
{
    static_assert(_Size <= _ParentSize, "a tile cannot be larger than its parent");
    return {};
}

__SW_METHOD thread_block_tile<1> this_thread() { return {0, 1}; }
} // namespace __v1
} // namespace cooperative_groups
