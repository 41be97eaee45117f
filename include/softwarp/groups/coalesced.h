/* Groups of any lanes of a warp, ranked in lane order, and the partitions that make them. */
#pragma once
#include "thread_group.h"

namespace cooperative_groups
{
namespace __v1
{
class coalesced_group : public thread_group
{
    unsigned __meta_rank, __meta_size;

    template <class _Value> __SW_METHOD _Value __from_rank(_Value __value, unsigned __rank) const
    {
        unsigned __lanes = __mask, __source = __rank < size() ? __fns(__lanes, 0, __rank + 1) : __sw::__lane();
        return __sw::__shuffle(__value, [=](unsigned __word) { return __shfl_sync(__lanes, __word, __source); });
    }

    /* From a bit for each lane to a bit for each rank. */
    __SW_METHOD unsigned __by_rank(unsigned __lanes) const
    {
        unsigned __ranks = 0, __bit = 1;
        for (unsigned __rest = __mask; __rest; __rest &= __rest - 1, __bit <<= 1)
            if (__lanes & __rest & -__rest) __ranks |= __bit;
        return __ranks;
    }

  public:
    __SW_GROUP_SCOPE(block)

    __SW_METHOD explicit coalesced_group(unsigned __lanes, unsigned __rank = 0, unsigned __count = 1)
        : thread_group(__sw::__kind::__lanes, __lanes), __meta_rank(__rank), __meta_size(__count)
    {
    }

    __SW_METHOD void sync() const { __syncwarp(__mask); }
    __SW_METHOD unsigned thread_rank() const { return __sw::__rank_among(__mask); }
    __SW_METHOD unsigned num_threads() const { return __popc(__mask); }
    __SW_METHOD unsigned size() const { return num_threads(); }
    __SW_METHOD unsigned meta_group_rank() const { return __meta_rank; }
    __SW_METHOD unsigned meta_group_size() const { return __meta_size; }

    template <class _Value> __SW_METHOD _Value shfl(_Value __value, unsigned __rank) const
    {
        return __from_rank(__value, __rank);
    }
    template <class _Value> __SW_METHOD _Value shfl_up(_Value __value, unsigned __delta) const
    {
        return __from_rank(__value, thread_rank() - __delta);
    }
    template <class _Value> __SW_METHOD _Value shfl_down(_Value __value, unsigned __delta) const
    {
        return __from_rank(__value, thread_rank() + __delta);
    }

    __SW_METHOD int any(int __vote) const { return __any_sync(__mask, __vote); }
    __SW_METHOD int all(int __vote) const { return __all_sync(__mask, __vote); }
    __SW_METHOD unsigned ballot(int __vote) const { return __by_rank(__ballot_sync(__mask, __vote)); }
    template <class _Value> __SW_METHOD unsigned match_any(_Value __value) const
    {
        return __by_rank(__match_any_sync(__mask, __value));
    }
    template <class _Value> __SW_METHOD unsigned match_all(_Value __value, int &__same) const
    {
        return __by_rank(__match_all_sync(__mask, __value, &__same));
    }
};

__SW_METHOD coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

__SW_METHOD coalesced_group tiled_partition(const coalesced_group &__parent, unsigned __size)
{
    unsigned __tile = __parent.thread_rank() / __size;
    return coalesced_group(__match_any_sync(__parent.__mask, __tile), __tile, (__parent.size() + __size - 1) / __size);
}

/* The parts are ranked by their first lanes. */
template <class _Group, class _Label>
__SW_METHOD coalesced_group labeled_partition(const _Group &__parent, _Label __label)
{
    unsigned __lanes = __match_any_sync(__parent.__mask, (unsigned long long)__label);
    unsigned __leaders = __ballot_sync(__parent.__mask, __sw::__rank_among(__lanes) == 0);
    return coalesced_group(__lanes, __popc(__leaders & ((__lanes & -__lanes) - 1)), __popc(__leaders));
}

template <class _Group> __SW_METHOD coalesced_group binary_partition(const _Group &__parent, bool __side)
{
    unsigned __chosen = __ballot_sync(__parent.__mask, __side);
    if (__chosen == 0 || __chosen == __parent.__mask) return coalesced_group(__parent.__mask);
    return coalesced_group(__side ? __chosen : __parent.__mask & ~__chosen, __side, 2);
}
} // namespace __v1
} // namespace cooperative_groups
