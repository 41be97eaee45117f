/* IEEE half precision: 5 bits of exponent and 10 of fraction. */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#pragma GCC system_header
#include "vector_types.h"

typedef struct __align__(2) {
    unsigned short x;
} __half_raw;

typedef struct __align__(4) {
    unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus
#define __SW_ONE __half
#define __SW_TWO __half2
#define __SW_RAW __half_raw
#define __SW_RAW_TWO __half2_raw
#define __SW_SIBLING __nv_bfloat16
#define __SW_NAME(before, after) before##half##after
#define __SW_OPERATIONS __sw_narrow::half_operations
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __SW_CONVERTS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __SW_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __SW_PAIR_OPERATORS
#endif
#include "softwarp/narrow/family.h"

__SW_ANYWHERE __half2 __half2half2(const __half __a) { return __half2(__a, __a); }

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#ifdef __CUDA__
__SW_REPLACEABLE __half atomicAdd(__half *const __address, const __half __value)
{
    unsigned short __old, __bits = __half_as_ushort(__value);
    asm volatile("atom.add.noftz.f16 %0, [%1], %2;" : "=h"(__old) : "l"(__address), "h"(__bits) : "memory");
    return __ushort_as_half(__old);
}

__SW_REPLACEABLE __half2 atomicAdd(__half2 *const __address, const __half2 __value)
{
    unsigned __old, __bits = __sw_narrow::reinterpret<unsigned>(__value);
    asm volatile("atom.add.noftz.f16x2 %0, [%1], %2;" : "=r"(__old) : "l"(__address), "r"(__bits) : "memory");
    return __sw_narrow::reinterpret<__half2>(__old);
}
#endif

typedef __half __nv_half, nv_half;
typedef __half2 __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif

#endif
#endif
