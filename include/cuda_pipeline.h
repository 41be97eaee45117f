/* Asynchronous copies, as the class that came before libcu++'s cuda::pipeline. */
#pragma once
#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

#ifdef __CUDACC__
namespace nvcuda
{
namespace experimental
{
class pipeline
{
    size_t __committed = 0;

  public:
    __SW_METHOD pipeline() {}
    pipeline(const pipeline &) = delete;
    pipeline &operator=(const pipeline &) = delete;

    /* Returns the batch's number. */
    __SW_METHOD size_t commit()
    {
        __pipeline_commit();
        return __committed++;
    }
    __SW_METHOD void wait(size_t __batch)
    {
        __pipeline_wait_prior(__batch < __committed ? __committed - 1 - __batch : 0);
    }
    __SW_METHOD void commit_and_wait() { wait(commit()); }
    template <unsigned _Pending> __SW_METHOD void wait_prior() { __pipeline_wait_prior(_Pending); }
    __SW_METHOD void arrive_on(awbarrier &__barrier) { __pipeline_arrive_on(&__barrier.__state); }
    template <class _Barrier> __SW_METHOD void arrive_on(_Barrier &__barrier) /* a cuda::barrier of a block */
    {
        __pipeline_arrive_on(reinterpret_cast<__mbarrier_t *>(&__barrier));
    }
};

template <size_t _Count, class _Element> __SW_METHOD auto segment(_Element *__first) -> _Element (*)[_Count]
{
    return (_Element(*)[_Count])__first;
}

/* What the instruction cannot copy is copied at once. */
template <class _Element> __SW_METHOD void memcpy_async(_Element &__to, const _Element &__from, pipeline &)
{
    constexpr size_t __bytes = sizeof(_Element);
    if ((__bytes == 4 || __bytes == 8 || __bytes == 16) && ((size_t)&__to | (size_t)&__from) % __bytes == 0 &&
        __isShared(&__to) && __isGlobal(&__from))
        __pipeline_memcpy_async(&__to, &__from, __bytes);
    else
        __to = __from;
}

/* Elements past the source's end are cleared. */
template <class _Element, size_t _Room, size_t _Count>
__SW_METHOD void memcpy_async(_Element (*__to)[_Room], const _Element (*__from)[_Count], pipeline &__pipeline)
{
    static_assert(_Count <= _Room, "the source is larger than the destination");
    for (size_t __i = 0; __i < _Count; __i++) experimental::memcpy_async((*__to)[__i], (*__from)[__i], __pipeline);
    __builtin_memset(*__to + _Count, 0, (_Room - _Count) * sizeof(_Element));
}
} // namespace experimental
} // namespace nvcuda
#endif
