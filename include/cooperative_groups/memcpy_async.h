/* Copies shared out among a group's threads. Each thread's part is done when the call returns, so waiting is a sync. */
#ifndef _COOPERATIVE_GROUPS_MEMCPY_ASYNC
#define _COOPERATIVE_GROUPS_MEMCPY_ASYNC
#include "../cooperative_groups.h"
#ifdef __CUDA__
#include "../cuda_pipeline.h"

namespace cooperative_groups
{
namespace __v1
{
namespace __sw
{
template <size_t _Bytes, class _Group>
__SW_METHOD void __copy_in_pieces(const _Group &__group, char *__to, const char *__from, size_t __bytes)
{
    struct __attribute__((may_alias, aligned(_Bytes))) _Piece {
        char __content[_Bytes];
    };
    for (size_t __piece = __group.thread_rank(); __piece < __bytes / _Bytes; __piece += __group.size())
        ((_Piece *)__to)[__piece] = ((const _Piece *)__from)[__piece];
}
} // namespace __sw

template <class _Group, class _Element, class _Size>
__SW_METHOD void memcpy_async(const _Group &__group, _Element *__to, const _Element *__from, const _Size &__size)
{
    size_t __bytes = __size;
    if (((size_t)__to | (size_t)__from | __bytes) % 4 == 0)
        __sw::__copy_in_pieces<4>(__group, (char *)__to, (const char *)__from, __bytes);
    else
        __sw::__copy_in_pieces<1>(__group, (char *)__to, (const char *)__from, __bytes);
}

/* Sizes are in elements here, and the smaller counts. */
template <class _Group, class _Element, class _ToSize, class _FromSize>
__SW_METHOD void memcpy_async(const _Group &__group, _Element *__to, const _ToSize &__room, const _Element *__from,
                              const _FromSize &__count)
{
    cooperative_groups::memcpy_async(__group, __to, __from, __sw_lesser<size_t>(__room, __count) * sizeof(_Element));
}

template <class _Group> __SW_METHOD void wait(const _Group &__group) { __group.sync(); }
template <unsigned _Pending, class _Group> __SW_METHOD void wait_prior(const _Group &__group) { __group.sync(); }

/* The forms of CUDA 11.0. */
template <class _Group, class _Element>
__SW_METHOD void memcpy_async(const _Group &__group, _Element *__to, size_t __room, const _Element *__from,
                              size_t __count, nvcuda::experimental::pipeline &__pipeline)
{
    cooperative_groups::memcpy_async(__group, __to, __room, __from, __count);
    __pipeline.commit();
}
template <class _Group>
__SW_METHOD void wait(const _Group &__group, nvcuda::experimental::pipeline &__pipeline, size_t __batch)
{
    __pipeline.wait(__batch);
    __group.sync();
}
template <unsigned _Pending, class _Group>
__SW_METHOD void wait_prior(const _Group &__group, nvcuda::experimental::pipeline &__pipeline)
{
    __pipeline.wait_prior<_Pending>();
    __group.sync();
}
} // namespace __v1
} // namespace cooperative_groups

#endif
#endif
