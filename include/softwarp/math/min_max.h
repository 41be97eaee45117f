/* min and max, for the host and the device. They are templates only so that a program's own definition wins. */
#pragma once
#include "../../host_defines.h"

#define __SW_CHOICE template <int = 0> static __host__ __device__ __inline__ __attribute__((always_inline, nodebug))

#define __SW_INTEGER_CHOICES(prefix, result, first, second)                                     \
    __SW_CHOICE result prefix##min(first x, second y) { return (result)y < (result)x ? y : x; } \
    __SW_CHOICE result prefix##max(first x, second y) { return (result)y > (result)x ? y : x; }
#define __SW_CHOICES_OF_WIDTH(type)                                     \
    __SW_INTEGER_CHOICES(, type, type, type)                            \
    __SW_INTEGER_CHOICES(, unsigned type, unsigned type, unsigned type) \
    __SW_INTEGER_CHOICES(, unsigned type, type, unsigned type)          \
    __SW_INTEGER_CHOICES(, unsigned type, unsigned type, type)
#define __SW_REAL_CHOICES(result, suffix, first, second)                               \
    __SW_CHOICE result min(first x, second y) { return __builtin_fmin##suffix(x, y); } \
    __SW_CHOICE result max(first x, second y) { return __builtin_fmax##suffix(x, y); }

__SW_CHOICES_OF_WIDTH(int)
__SW_CHOICES_OF_WIDTH(long)
__SW_CHOICES_OF_WIDTH(long long)
__SW_INTEGER_CHOICES(u, unsigned, unsigned, unsigned)
__SW_INTEGER_CHOICES(ll, long long, long long, long long)
__SW_INTEGER_CHOICES(ull, unsigned long long, unsigned long long, unsigned long long)
__SW_REAL_CHOICES(float, f, float, float)
__SW_REAL_CHOICES(double, , double, double)
__SW_REAL_CHOICES(double, , float, double)
__SW_REAL_CHOICES(double, , double, float)

#undef __SW_CHOICE
#undef __SW_INTEGER_CHOICES
#undef __SW_CHOICES_OF_WIDTH
#undef __SW_REAL_CHOICES
