/* bfloat16: float's 8 bits of exponent, and 7 of fraction. */
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__
#pragma GCC system_header
#include "cuda_fp16.h"

typedef struct __align__(2) {
    unsigned short x;
} __nv_bfloat16_raw;

typedef struct __align__(4) {
    unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus
#define __SW_ONE __nv_bfloat16
#define __SW_TWO __nv_bfloat162
#define __SW_RAW __nv_bfloat16_raw
#define __SW_RAW_TWO __nv_bfloat162_raw
#define __SW_SIBLING __half
#define __SW_NAME(before, after) before##bfloat16##after
#define __SW_OPERATIONS __sw_narrow::bfloat16_operations
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __SW_CONVERTS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __SW_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __SW_PAIR_OPERATORS
#endif
#include "softwarp/narrow/family.h"

__SW_ANYWHERE __nv_bfloat162 __bfloat162bfloat162(const __nv_bfloat16 __a) { return __nv_bfloat162(__a, __a); }

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
__SW_ANYWHERE __nv_bfloat16::__nv_bfloat16(const __half __value) : __nv_bfloat16(__half2float(__value)) {}
#endif
#ifndef __CUDA_NO_HALF_CONVERSIONS__
__SW_ANYWHERE __half::__half(const __nv_bfloat16 __value) : __half(__bfloat162float(__value)) {}
#endif

#ifdef __CUDA__
/* sm_80 has no instruction for it. */
template <class _Word, class _Number> __SW_METHOD _Number __sw_add_by_swapping(_Number *__address, _Number __value)
{
    _Word __found = *(volatile _Word *)__address, __expected, __addend = __sw_narrow::reinterpret<_Word>(__value);
    do {
        __expected = __found;
        __found =
            atomicCAS((_Word *)__address, __expected, __sw_narrow::bfloat16_operations::add(__expected, __addend));
    } while (__found != __expected);
    return __sw_narrow::reinterpret<_Number>(__found);
}

__SW_REPLACEABLE __nv_bfloat16 atomicAdd(__nv_bfloat16 *const __address, const __nv_bfloat16 __value)
{
    return __sw_add_by_swapping<unsigned short>(__address, __value);
}

__SW_REPLACEABLE __nv_bfloat162 atomicAdd(__nv_bfloat162 *const __address, const __nv_bfloat162 __value)
{
    return __sw_add_by_swapping<unsigned>(__address, __value);
}
#endif

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#endif
#endif
