/* Roots and Euclidean norms. */
#pragma once
#include "exact.h"
#include "fitted/elementary.h"

namespace __sw_math
{

__SW_DEVICE float rsqrt(float x) { return __SW_FLUSHING(rsqrt_approx, x); }
__SW_DEVICE double rsqrt(double x) { return __nvvm_rsqrt_approx_d(x); }

/* |x| = value 8^thirds, with the value in [1, 8). The inverse root of the value has over half the precision. */
template <class _Fp> struct cube {
    _Fp value, inverse_root;
    int thirds;
};

__SW_GENERIC cube<_Fp> split_cube(_Fp x)
{
    int exponent;
    _Fp fraction = 2 * frexp(fabs(x), &exponent);
    int thirds = (int)((unsigned)(exponent - 1 + 1200) / 3) - 400, left = exponent - 1 - 3 * thirds;
    _Fp value = fraction * power_of_two<_Fp>(left);
    _Fp root = rcbrt_estimate((float)fraction) * (left == 0 ? 1 : left == 1 ? 0.79370053f : 0.62996052f);
    if (sizeof x == 8) {
        _Fp residue = fma(-value * root, root * root, 1);
        root = fma(fma(residue, 2.0 / 9, 1.0 / 3) * residue, root, root);
    }
    return {value, root, thirds};
}

__SW_GENERIC _Fp cbrt(_Fp x)
{
    cube<_Fp> parts = split_cube(x);
    _Fp slope = parts.inverse_root * parts.inverse_root, root = times(parts.value, slope);
    wide<_Fp> square = exact_product(root, root);
    root = fma(fma(-square.low, root, fma(-square.high, root, parts.value)), slope * _Fp(1.0 / 3), root);
    return x == 0 || !is_finite(x) ? x : copysign(root * power_of_two<_Fp>(parts.thirds), x);
}

__SW_GENERIC _Fp rcbrt(_Fp x)
{
    cube<_Fp> parts = split_cube(x);
    _Fp root = parts.inverse_root;
    wide<_Fp> power = wide_product(exact_product(root, root), root);
    root = fma(fma(-power.low, parts.value, fma(-power.high, parts.value, 1)), root * _Fp(1.0 / 3), root);
    return x == 0 || !is_finite(x) ? 1 / x : copysign(root * power_of_two<_Fp>(-parts.thirds), x);
}

/* The sum of squares of values times a power of two that keeps it from overflow and underflow. */
template <class _Fp> struct squares {
    wide<_Fp> sum;
    _Fp factor, largest;
};

__SW_GENERIC squares<_Fp> sum_squares(int n, const _Fp *values)
{
    _Fp largest = 0;
    for (int i = 0; i < n; i++) largest = fmax(largest, fabs(values[i]));
    constexpr _Fp big = by_format<_Fp>(0x1p40, 0x1p400), shift = by_format<_Fp>(0x1p100, 0x1p700);
    _Fp factor = largest > big ? 1 / shift : largest < 1 / big ? shift : 1;
    wide<_Fp> sum = {0, 0};
    for (int i = 0; i < n; i++) {
        _Fp scaled = values[i] * factor;
        wide<_Fp> square = exact_product(scaled, scaled);
        _Fp high = sum.high + square.high, taken = high - sum.high;
        sum = {high, sum.low + square.low + ((sum.high - (high - taken)) + (square.high - taken))};
    }
    return {sum, factor, largest};
}

/* Up to four values need no low part. */
__SW_GENERIC _Fp norm(int n, const _Fp *values)
{
    squares<_Fp> total = sum_squares(n, values);
    _Fp root = sqrt(n > 4 ? total.sum.high + total.sum.low : total.sum.high);
    _Fp inverse_factor = from_bits(2 * bits_of(_Fp(1)) - bits_of(total.factor));
    return is_infinite(total.largest) ? total.largest : times(root, inverse_factor);
}

__SW_GENERIC _Fp rnorm(int n, const _Fp *values)
{
    squares<_Fp> total = sum_squares(n, values);
    _Fp root = 1 / sqrt(total.sum.high);
    wide<_Fp> one = wide_product(wide_product(total.sum, root), root);
    _Fp refined = fma((1 - one.high) - one.low, root / 2, root);
    return is_infinite(total.largest) ? 0 : total.largest == 0 ? root : times(refined, total.factor);
}

#define __SW_NORM(name, parameters, ...)                \
    __SW_GENERIC _Fp name parameters(_Fp)               \
    {                                                   \
        _Fp values[] = {__VA_ARGS__};                   \
        return norm(sizeof values / sizeof x, values);  \
    }                                                   \
    __SW_GENERIC _Fp r##name parameters(_Fp)            \
    {                                                   \
        _Fp values[] = {__VA_ARGS__};                   \
        return rnorm(sizeof values / sizeof x, values); \
    }
__SW_NORM(hypot, __SW_XY, x, y)
__SW_NORM(norm3d, __SW_XYZ, x, y, z)
__SW_NORM(norm4d, __SW_XYZW, x, y, z, w)
#undef __SW_NORM

} // namespace __sw_math
