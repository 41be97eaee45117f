/* Complex numbers for C and C++, on the host and the device. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_
#include "vector_types.h"
#ifndef __CUDACC_RTC__
#include <math.h>
#endif

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __SW_COMPLEX_FUNCTION static __host__ __device__ __inline__

/* clang-format off */
#define __SW_COMPLEX(type, part, f) \
    __SW_COMPLEX_FUNCTION type make_##type(part __real_part, part __imaginary_part) \
    { \
        type __z = {__real_part, __imaginary_part}; \
        return __z; \
    } \
    __SW_COMPLEX_FUNCTION part cuCreal##f(type __z) { return __z.x; } \
    __SW_COMPLEX_FUNCTION part cuCimag##f(type __z) { return __z.y; } \
    __SW_COMPLEX_FUNCTION part cuCabs##f(type __z) { return hypot##f(__z.x, __z.y); } \
    __SW_COMPLEX_FUNCTION type cuConj##f(type __z) { return make_##type(__z.x, -__z.y); } \
    __SW_COMPLEX_FUNCTION type cuCadd##f(type __a, type __b) { return make_##type(__a.x + __b.x, __a.y + __b.y); } \
    __SW_COMPLEX_FUNCTION type cuCsub##f(type __a, type __b) { return make_##type(__a.x - __b.x, __a.y - __b.y); } \
    __SW_COMPLEX_FUNCTION type cuCmul##f(type __a, type __b) \
    { \
        return make_##type(__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x); \
    } \
    __SW_COMPLEX_FUNCTION type cuCfma##f(type __a, type __b, type __c) \
    { \
        return make_##type(__a.x * __b.x + __c.x - __a.y * __b.y, __a.x * __b.y + __c.y + __a.y * __b.x); \
    } \
    /* Smith's method, which squares nothing and so seldom overflows. */ \
    __SW_COMPLEX_FUNCTION type cuCdiv##f(type __a, type __b) \
    { \
        int __turn = fabs##f(__b.x) < fabs##f(__b.y); \
        type __n = __turn ? make_##type(__a.y, -__a.x) : __a, __d = __turn ? make_##type(__b.y, -__b.x) : __b; \
        part __slope = __d.y / __d.x, __size = __d.x + __d.y * __slope; \
        return make_##type((__n.x + __n.y * __slope) / __size, (__n.y - __n.x * __slope) / __size); \
    }

__SW_COMPLEX(cuFloatComplex, float, f)
__SW_COMPLEX(cuDoubleComplex, double, )
/* clang-format on */

__SW_COMPLEX_FUNCTION cuComplex make_cuComplex(float __x, float __y) { return make_cuFloatComplex(__x, __y); }
__SW_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex __z)
{
    return make_cuDoubleComplex((double)__z.x, (double)__z.y);
}
__SW_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex __z)
{
    return make_cuFloatComplex((float)__z.x, (float)__z.y);
}

#undef __SW_COMPLEX
#undef __SW_COMPLEX_FUNCTION
#endif
