/* Conversions between float and the formats of 8 and 16 bits, in plain C++ for the host and the device. */
#pragma once
#include "../../host_defines.h"

#ifdef __CUDA__
#define __SW_ANYWHERE __host__ __device__ __SW_INLINE
#else
#define __SW_ANYWHERE inline
#endif

namespace __sw_narrow
{

/* Named as the intrinsics' suffixes: to nearest, towards zero, up and down. */
enum rounding { rn, rz, ru, rd };

template <class _To, class _From> __SW_ANYWHERE _To reinterpret(const _From &from)
{
    static_assert(sizeof(_To) == sizeof(_From), "the sizes differ");
    _To to;
    __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

/* To float, rounding to odd: an inexact result has its last bit set, so that rounding it again to fewer bits gives
 * what rounding the original would have. */
__SW_ANYWHERE float to_odd(float x) { return x; }
__SW_ANYWHERE float to_odd(short x) { return x; }
__SW_ANYWHERE float to_odd(unsigned short x) { return x; }

__SW_ANYWHERE float to_odd(double x)
{
    float nearest = static_cast<float>(x);
    double error = __builtin_fabs(static_cast<double>(nearest)) - __builtin_fabs(x);
    return reinterpret<float>((reinterpret<unsigned>(nearest) - (error > 0)) | (error > 0 || error < 0));
}

template <class _Int> __SW_ANYWHERE float to_odd(_Int x)
{
    bool is_negative = x < 1 && x != 0;
    unsigned long long size = is_negative ? 0 - static_cast<unsigned long long>(x) : static_cast<unsigned long long>(x);
    unsigned long long dropped = size >> 24 ? ~0ULL >> (__builtin_clzll(size) + 24) : 0;
    float odd = static_cast<float>((size | ((size & dropped) + dropped)) & ~dropped);
    return is_negative ? -odd : odd;
}

/* Saturates. As on a GPU, NaN gives zero, or the top bit alone in 64 bits. */
template <class _Int> __SW_ANYWHERE _Int to_integer(float x, rounding mode)
{
    const bool is_signed = static_cast<_Int>(-1) < 1;
    const unsigned long long top = 1ULL << (8 * sizeof(_Int) - 1), most = is_signed ? top - 1 : top - 1 + top;
    const float limit = static_cast<float>(top) * (is_signed ? 1 : 2);
    x = mode == rn ? __builtin_rintf(x) : mode == ru ? __builtin_ceilf(x) : mode == rd ? __builtin_floorf(x) : x;
    if (__builtin_isnan(x)) return static_cast<_Int>(sizeof(_Int) == 8 ? top : 0);
    if (x <= (is_signed ? -limit : 0)) return static_cast<_Int>(is_signed ? top : 0);
    return x >= limit ? static_cast<_Int>(most) : static_cast<_Int>(x);
}

template <unsigned _ExponentBits, unsigned _FractionBits> struct small_float {
    static constexpr unsigned sign = 1U << (_ExponentBits + _FractionBits), not_a_number = sign - 1;
    static constexpr unsigned infinity = sign - (1U << _FractionBits), bias = (1U << (_ExponentBits - 1)) - 1;

    /* The code of |x| as if the exponent had no upper limit. */
    static __SW_ANYWHERE unsigned magnitude(float x, rounding mode)
    {
        const unsigned least_normal = 128 - bias, bits = reinterpret<unsigned>(x), size = bits & 0x7fffffff;
        unsigned exponent = size >> 23 ? size >> 23 : 1, significand = size - ((exponent - 1) << 23);
        unsigned below = exponent < least_normal ? least_normal - exponent : 0, shift = 23 - _FractionBits + below;
        shift = shift < 30 ? shift : 30;
        unsigned increment = mode == rn                       ? (1U << (shift - 1)) - 1 + (significand >> shift & 1)
                             : mode == (bits >> 31 ? rd : ru) ? (1U << shift) - 1
                                                              : 0;
        return ((exponent + below - least_normal) << _FractionBits) + ((significand + increment) >> shift);
    }

    static __SW_ANYWHERE unsigned sign_of(float x) { return reinterpret<unsigned>(x) >> 31 ? sign : 0; }

    static __SW_ANYWHERE unsigned short encode(float x, rounding mode = rn)
    {
        bool may_overflow = mode == rn || mode == (x < 0 ? rd : ru) || __builtin_isinf(x);
        unsigned code = magnitude(x, mode), most = infinity - !may_overflow;
        return static_cast<unsigned short>(__builtin_isnan(x) ? not_a_number
                                                              : (code < most ? code : most) | sign_of(x));
    }

    /* Takes the highest exponent for an ordinary one. */
    static __SW_ANYWHERE float decode_finite(unsigned code)
    {
        unsigned size = code & (sign - 1);
        float value = reinterpret<float>((size << (23 - _FractionBits)) + ((127 - bias) << 23));
        if (size >> _FractionBits == 0) value = 2 * value - reinterpret<float>((128 - bias) << 23);
        return code & sign ? -value : value;
    }

    static __SW_ANYWHERE float decode(unsigned code)
    {
        if (_ExponentBits == 8) return reinterpret<float>(code << 16);
        if ((code & (sign - 1)) < infinity) return decode_finite(code);
        return (code & (sign - 1)) > infinity ? reinterpret<float>(0x7fffffffU)
               : code & sign                  ? -__builtin_inff()
                                              : __builtin_inff();
    }
};

} // namespace __sw_narrow
