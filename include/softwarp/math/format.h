/* What the math functions are made of: the two formats, their single instructions, and sums of two numbers. */
#pragma once
#include "../math_forward.h"
#include "intrinsics.h"

/* One definition for float and double. */
#define __SW_GENERIC template <class _Fp> __SW_DEVICE
#define __SW_RARELY(condition) __builtin_expect(!!(condition), 0)

namespace __sw_math
{

/* The NaNs are those that a GPU's arithmetic makes. */
template <class _Fp> struct format;
template <> struct format<float> {
    typedef unsigned word;
    typedef int signed_word;
    static constexpr int fraction_bits = 23, bias = 127;
    static constexpr float infinity = __builtin_inff(), not_a_number = __builtin_nanf("0x3fffff"),
                           least_normal = 0x1p-126f;
    /* Adding this rounds a small number to an integer, which the sum holds in its low bits. */
    static constexpr float rounder = 0x1.8p23f;
};
template <> struct format<double> {
    typedef unsigned long long word;
    typedef long long signed_word;
    static constexpr int fraction_bits = 52, bias = 1023;
    static constexpr double infinity = __builtin_inf(), not_a_number = -__builtin_nan(""), least_normal = 0x1p-1022;
    static constexpr double rounder = 0x1.8p52;
};

__SW_GENERIC constexpr _Fp by_format(double if_float, double if_double)
{
    return sizeof(_Fp) == 4 ? if_float : if_double;
}

__SW_DEVICE unsigned bits_of(float x) { return __builtin_bit_cast(unsigned, x); }
__SW_DEVICE unsigned long long bits_of(double x) { return __builtin_bit_cast(unsigned long long, x); }
__SW_DEVICE float from_bits(unsigned bits) { return __builtin_bit_cast(float, bits); }
__SW_DEVICE double from_bits(unsigned long long bits) { return __builtin_bit_cast(double, bits); }

#define __SW_INSTRUCTION(name, parameters, arguments)                                  \
    __SW_DEVICE float name parameters(float) { return __builtin_##name##f arguments; } \
    __SW_DEVICE double name parameters(double) { return __builtin_##name arguments; }
__SW_INSTRUCTION(fabs, __SW_X, (x))
__SW_INSTRUCTION(floor, __SW_X, (x))
__SW_INSTRUCTION(ceil, __SW_X, (x))
__SW_INSTRUCTION(trunc, __SW_X, (x))
__SW_INSTRUCTION(rint, __SW_X, (x))
__SW_INSTRUCTION(sqrt, __SW_X, (x))
__SW_INSTRUCTION(fmin, __SW_XY, (x, y))
__SW_INSTRUCTION(fmax, __SW_XY, (x, y))
__SW_INSTRUCTION(copysign, __SW_XY, (x, y))
#undef __SW_INSTRUCTION

/* The first argument decides the type, so that the others may be plain numbers. */
__SW_GENERIC _Fp fma(_Fp x, decltype(x) y, decltype(x) z) { return __builtin_elementwise_fma(x, y, z); }

/* A product that is never fused with a later sum. */
__SW_DEVICE float times(float x, float y) { return __fmul_rn(x, y); }
__SW_DEVICE double times(double x, double y) { return __dmul_rn(x, y); }

/* A quotient that stays correctly rounded under -prec-div=false. */
__SW_DEVICE float over(float x, float y) { return __fdiv_rn(x, y); }
__SW_DEVICE double over(double x, double y) { return x / y; }

/* Unlike fmin and fmax, these keep a NaN. */
__SW_GENERIC _Fp at_most(_Fp x, decltype(x) limit) { return x > limit ? limit : x; }
__SW_GENERIC _Fp at_least(_Fp x, decltype(x) limit) { return x < limit ? limit : x; }

__SW_GENERIC bool is_finite(_Fp x) { return fabs(x) < format<_Fp>::infinity; }
__SW_GENERIC bool is_infinite(_Fp x) { return fabs(x) == format<_Fp>::infinity; }
__SW_GENERIC bool has_sign(_Fp x) { return (typename format<_Fp>::signed_word)bits_of(x) < 0; }

/* For the exponents of normal numbers. */
__SW_GENERIC _Fp power_of_two(int exponent)
{
    return from_bits((typename format<_Fp>::word)(exponent + format<_Fp>::bias) << format<_Fp>::fraction_bits);
}

/* The coefficients start with that of the highest power. */
template <class _Fp, class... _Rest> __SW_DEVICE _Fp horner(_Fp t, _Fp sum, _Rest... coefficients)
{
    ((sum = __builtin_elementwise_fma(sum, t, coefficients)), ...);
    return sum;
}

/* A number with twice the precision: high + low. */
template <class _Fp> struct wide {
    _Fp high, low;
};

__SW_GENERIC wide<_Fp> exact_product(_Fp x, decltype(x) y)
{
    _Fp high = times(x, y);
    return {high, fma(x, y, -high)};
}

/* The first term is zero, or its exponent is no less than the second's. */
__SW_GENERIC wide<_Fp> exact_sum(_Fp larger, decltype(larger) smaller)
{
    _Fp high = larger + smaller;
    return {high, (larger - high) + smaller};
}

__SW_GENERIC wide<_Fp> wide_product(wide<_Fp> x, _Fp y)
{
    wide<_Fp> product = exact_product(x.high, y);
    return {product.high, fma(x.low, y, product.low)};
}

__SW_GENERIC wide<_Fp> wide_product(wide<_Fp> x, wide<_Fp> y)
{
    wide<_Fp> product = wide_product(x, y.high);
    return {product.high, fma(x.high, y.low, product.low)};
}

__SW_GENERIC _Fp wide_quotient(wide<_Fp> x, wide<_Fp> y)
{
    _Fp inverse = 1 / y.high, quotient = times(x.high, inverse);
    return fma(fma(-quotient, y.low, fma(-quotient, y.high, x.high) + x.low), inverse, quotient);
}

} // namespace __sw_math
