/* Exponentials. Each splits its result into 2^n and a factor near 1, which a polynomial gives. */
#pragma once
#include "fitted/elementary.h"

namespace __sw_math
{

/* An integer n, also held as the sum of two biased exponents. In two factors, 2^n reaches subnormals and infinity. */
template <class _Fp> struct binary_exponent {
    _Fp n;
    typename format<_Fp>::word biased;
};

__SW_GENERIC binary_exponent<_Fp> nearest_exponent(_Fp x, _Fp log2_of_base)
{
    constexpr _Fp offset = format<_Fp>::rounder + 2 * format<_Fp>::bias;
    _Fp sum = fma(x, log2_of_base, offset);
    return {sum - offset, bits_of(sum)};
}

/* x 2^(n + extra) */
__SW_GENERIC _Fp scale(_Fp x, binary_exponent<_Fp> exponent, int extra = 0)
{
    auto halved = (exponent.biased + extra) << (format<_Fp>::fraction_bits - 1);
    auto first = halved & bits_of(format<_Fp>::infinity);
    return times(x * from_bits(first), from_bits(halved + halved - first));
}

__SW_GENERIC _Fp within(_Fp x, _Fp limit) { return at_most(at_least(x, -limit), limit); }

/* Beyond this, e^x is zero or infinite even after a few doublings. */
__SW_GENERIC constexpr _Fp exp_limit() { return by_format<_Fp>(110, 750); }

__SW_GENERIC _Fp exp_near_zero(_Fp r) { return fma(fma(exp_tail(r), r, 1), r, 1); }

/* e^x 2^extra */
__SW_GENERIC _Fp exp(_Fp x, int extra = 0)
{
    typedef constants<_Fp> known;
    x = within(x, exp_limit<_Fp>());
    binary_exponent<_Fp> exponent = nearest_exponent(x, known::log2_e);
    return scale(exp_near_zero(fma(exponent.n, -known::ln2_low, fma(exponent.n, -known::ln2, x))), exponent, extra);
}

/* factor e^x, with one rounding to a subnormal result. */
__SW_GENERIC _Fp times_exp(_Fp factor, wide<_Fp> x)
{
    typedef constants<_Fp> known;
    _Fp high = within(x.high, exp_limit<_Fp>()), low = high == x.high ? x.low : 0;
    binary_exponent<_Fp> exponent = nearest_exponent(high, known::log2_e);
    _Fp r = fma(exponent.n, -known::ln2, high) + fma(exponent.n, -known::ln2_low, low);
    return scale(fma(fma(exp_tail(r), r, 1), r * factor, factor), exponent);
}

__SW_GENERIC _Fp exp2(_Fp x)
{
    x = within(x, by_format<_Fp>(160, 1090));
    binary_exponent<_Fp> exponent = nearest_exponent(x, _Fp(1));
    _Fp r = x - exponent.n;
    return scale(fma(exp2_tail(r), r, 1), exponent);
}

__SW_GENERIC _Fp exp10(_Fp x)
{
    typedef constants<_Fp> known;
    x = within(x, by_format<_Fp>(48, 330));
    binary_exponent<_Fp> exponent = nearest_exponent(x, known::log2_10);
    _Fp r = fma(exponent.n, -known::log10_2_low, fma(exponent.n, -known::log10_2, x));
    return scale(fma(exp10_tail(r), r, 1), exponent);
}

/* n stays zero up to log(1.5): with n = 1 the subtraction would cancel there. */
__SW_GENERIC _Fp expm1(_Fp x)
{
    typedef constants<_Fp> known;
    bool is_small = fabs(x) < _Fp(0.41);
    _Fp limited = at_most(at_least(x, -40), by_format<_Fp>(89, 710));
    binary_exponent<_Fp> exponent = nearest_exponent(is_small ? 0 : limited, known::log2_e);
    _Fp high = fma(exponent.n, -known::ln2, limited), low = times(exponent.n, -known::ln2_low), r = high + low;
    _Fp reduced = high + fma(expm1_tail(r) * r, r, low);
    _Fp half_power = from_bits((exponent.biased - format<_Fp>::bias - 1) << format<_Fp>::fraction_bits);
    return copysign(is_small ? reduced : 2 * fma(half_power, reduced, half_power - _Fp(0.5)), x);
}

} // namespace __sw_math
