/* Logarithms and powers. */
#pragma once
#include "exponential.h"

namespace __sw_math
{

/* x = 2^exponent (1 + f), with 1 + f between sqrt(1/2) and sqrt(2). Where the logarithm is infinite or NaN, so is the
 * exponent, and f is finite: the special results then need no code of their own. */
template <class _Fp> struct log_parts {
    _Fp exponent, f;
};

__SW_GENERIC log_parts<_Fp> split_for_log(_Fp x)
{
    typedef format<_Fp> form;
    _Fp offset = 0;
    if (__SW_RARELY(bits_of(x) - bits_of(form::least_normal) >=
                    bits_of(form::infinity) - bits_of(form::least_normal))) {
        offset = x == 0 ? -form::infinity : x < 0 ? form::not_a_number : x < 1 ? -64 : x;
        x *= _Fp(0x1p64);
    }
    auto bits = bits_of(x), above = bits - bits_of(constants<_Fp>::sqrt_half);
    int exponent = (int)(above >> (8 * sizeof x - 32)) >> (form::fraction_bits % 32);
    return {(_Fp)exponent + offset, from_bits(bits - (above >> form::fraction_bits << form::fraction_bits)) - 1};
}

/* log(1 + f) - f + addend */
__SW_DEVICE float log_correction(float f, float addend) { return fma(log_tail(f) * f, f, addend); }
__SW_DEVICE double log_correction(double f, double addend)
{
    double s = f / (2 + f), square = s * s, half = 0.5 * f;
    return fma(-half, f, fma(s, fma(half, f, square * atanh_tail(square)), addend));
}

/* In float, log(2) is so close to its rounded value that the low part is not needed. */
__SW_DEVICE float log_of(log_parts<float> x)
{
    return fma(x.exponent, constants<float>::ln2, log_correction(x.f, x.f));
}
__SW_DEVICE double log_of(log_parts<double> x)
{
    typedef constants<double> known;
    return fma(x.exponent, known::ln2, x.f + log_correction(x.f, x.exponent * known::ln2_low));
}

__SW_GENERIC _Fp log(_Fp x) { return log_of(split_for_log(x)); }

__SW_GENERIC _Fp log2(_Fp x)
{
    typedef constants<_Fp> known;
    log_parts<_Fp> parts = split_for_log(x);
    _Fp low = fma(log_correction(parts.f, _Fp(0)), known::log2_e, parts.f * known::log2_e_low);
    return parts.exponent + fma(parts.f, known::log2_e, low);
}

__SW_GENERIC _Fp log10(_Fp x)
{
    typedef constants<_Fp> known;
    log_parts<_Fp> parts = split_for_log(x);
    _Fp low = fma(parts.f, known::log10_e_low, parts.exponent * known::log10_2_low);
    low = fma(log_correction(parts.f, _Fp(0)), known::log10_e, low);
    return fma(parts.exponent, known::log10_2, fma(parts.f, known::log10_e, low));
}

__SW_GENERIC _Fp log1p(_Fp x)
{
    _Fp sum = 1 + x;
    log_parts<_Fp> parts = split_for_log(sum);
    _Fp lost = fma(parts.exponent, constants<_Fp>::ln2_low, (x - (sum - 1)) / sum);
    lost = is_finite(parts.exponent) ? lost : 0;
    return sum == 1 ? x : fma(parts.exponent, constants<_Fp>::ln2, parts.f + log_correction(parts.f, lost));
}

/* log(1 + f) = 2s + s^3 (2/3 + s^2 P(s^2)) with s = f / (2 + f), to about 12 bits more than the format has. */
__SW_GENERIC wide<_Fp> wide_log(log_parts<_Fp> x)
{
    typedef constants<_Fp> known;
    _Fp inverse = 1 / (2 + x.f), s = times(x.f, inverse), s_low = times(fma(-s, x.f, fma(s, -2, x.f)), inverse);
    wide<_Fp> square = exact_product(s, s);
    wide<_Fp> series = exact_sum(known::two_thirds, fma(square.high, pow_tail(square.high), known::two_thirds_low));
    wide<_Fp> tail = wide_product(wide_product(square, s), series);
    wide<_Fp> whole = exact_product(x.exponent, known::ln2);
    wide<_Fp> fraction = exact_sum(s + s, tail.high), sum = exact_sum(whole.high, fraction.high);
    _Fp low = fma(s_low + s_low, fma(square.high, square.high, square.high) + 1, tail.low) + fraction.low;
    return {sum.high, low + (sum.low + fma(x.exponent, known::ln2_low, whole.low))};
}

__SW_GENERIC _Fp pow(_Fp x, _Fp y)
{
    typedef format<_Fp> form;
    if (__builtin_constant_p(y) && y == 2) return times(x, x);
    _Fp result = times_exp(_Fp(1), wide_product(wide_log(split_for_log(fabs(x))), y));
    if (__SW_RARELY(!(x > 0 && x < form::infinity && is_finite(y)))) {
        bool is_whole = trunc(y) == y, is_odd = is_whole && trunc(y / 2) != y / 2;
        if (x == 0 || is_infinite(x))
            result = (x == 0) == (y < 0) ? form::infinity : 0;
        else if (x < 0 && !is_whole)
            result = form::not_a_number;
        if (is_odd) result = copysign(result, x);
        if (x != x || y != y) result = x + y;
        if (x == 1 || y == 0 || (x == -1 && is_infinite(y))) result = 1;
    }
    return result;
}

} // namespace __sw_math
