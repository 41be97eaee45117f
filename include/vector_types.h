/* char1 to double4, and dim3. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__
#include "host_defines.h"

/* clang-format off */
#define __SW_EACH_VECTOR_FAMILY(X) \
    X(char, signed char)   X(uchar, unsigned char) \
    X(short, short)        X(ushort, unsigned short) \
    X(int, int)            X(uint, unsigned) \
    X(long, long)          X(ulong, unsigned long) \
    X(longlong, long long) X(ulonglong, unsigned long long) \
    X(float, float)        X(double, double)

/* Families whose four elements fill 32 bytes, and so come in two alignments. */
#define __SW_EACH_WIDE_VECTOR_FAMILY(X) \
    X(long, long)          X(ulong, unsigned long) \
    X(longlong, long long) X(ulonglong, unsigned long long) \
    X(double, double)

#define __SW_VECTORS(name, type) \
    typedef struct name##1 { type x; } name##1; \
    typedef struct __align__(2 * sizeof(type)) name##2 { type x, y; } name##2; \
    typedef struct name##3 { type x, y, z; } name##3; \
    typedef struct __align__(sizeof(type) < 4 ? 4 * sizeof(type) : 16) name##4 { type x, y, z, w; } name##4;

#define __SW_WIDE_VECTORS(name, type) \
    typedef struct __align__(16) name##4_16a { type x, y, z, w; } name##4_16a; \
    typedef struct __align__(32) name##4_32a { type x, y, z, w; } name##4_32a;

__SW_EACH_VECTOR_FAMILY(__SW_VECTORS)
__SW_EACH_WIDE_VECTOR_FAMILY(__SW_WIDE_VECTORS)
#undef __SW_VECTORS
#undef __SW_WIDE_VECTORS
/* clang-format on */

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __SW_DIM3_METHOD __host__ __device__ constexpr
#else
#define __SW_DIM3_METHOD __host__ __device__
#endif

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __SW_DIM3_METHOD dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1) : x(__x), y(__y), z(__z) {}
    __SW_DIM3_METHOD dim3(uint3 __size) : x(__size.x), y(__size.y), z(__size.z) {}
#if __cplusplus >= 201103L
    __SW_DIM3_METHOD operator uint3() const { return uint3{x, y, z}; }
#endif
#endif
} dim3;
#undef __SW_DIM3_METHOD

#endif
