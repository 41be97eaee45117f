/* make_char1 to make_double4. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__
#include "vector_types.h"

#ifdef __CUDA__
#define __SW_MAKER static __host__ __device__ __SW_INLINE
#else
#define __SW_MAKER static __inline__
#endif

/* clang-format off */
#define __SW_MAKE(vector, parameters, ...) \
    __SW_MAKER vector make_##vector parameters { vector __made = {__VA_ARGS__}; return __made; }
#define __SW_MAKE_4(vector, type) __SW_MAKE(vector, (type __x, type __y, type __z, type __w), __x, __y, __z, __w)

#define __SW_MAKERS(name, type) \
    __SW_MAKE(name##1, (type __x), __x) \
    __SW_MAKE(name##2, (type __x, type __y), __x, __y) \
    __SW_MAKE(name##3, (type __x, type __y, type __z), __x, __y, __z) \
    __SW_MAKE_4(name##4, type)
#define __SW_WIDE_MAKERS(name, type) __SW_MAKE_4(name##4_16a, type) __SW_MAKE_4(name##4_32a, type)

__SW_EACH_VECTOR_FAMILY(__SW_MAKERS)
__SW_EACH_WIDE_VECTOR_FAMILY(__SW_WIDE_MAKERS)
/* clang-format on */

#undef __SW_MAKER
#undef __SW_MAKE
#undef __SW_MAKE_4
#undef __SW_MAKERS
#undef __SW_WIDE_MAKERS
#endif
