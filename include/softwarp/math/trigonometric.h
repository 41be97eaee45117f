/* Trigonometric functions and their inverses. */
#pragma once
#include "fitted/elementary.h"

namespace __sw_math
{

/* An angle as a number of quarter turns, of which the low two bits count, and a rest of at most about pi / 4. */
template <class _Fp> struct angle {
    _Fp rest;
    unsigned quarters;
};

/* For |x| >= 2^-10. Of 2 / pi, only 192 bits matter: earlier ones add whole turns, and later ones too little. */
static __device__ __inline__ __attribute__((noinline, const)) angle<double> reduce_huge_angle(double x)
{
    typedef unsigned long long word;
    if (!is_finite(x)) return {x - x, 0};
    word significand = (bits_of(x) & ((1ULL << 52) - 1)) | 1ULL << 52, high = 0, low = 0, carry = 0;
    unsigned first_bit = (unsigned)(bits_of(fabs(x)) >> 52) - 1075 + 62, shift = first_bit % 64;
#pragma nounroll
    for (unsigned index = first_bit / 64 + 3; index > first_bit / 64; index--) {
        word digit = two_over_pi_word(index - 1) << shift | two_over_pi_word(index) >> 1 >> (63 - shift);
        low = high;
        high = digit * significand + carry;
        carry = __nvvm_mulhi_ull(digit, significand) + (high < carry);
    }
    /* high and low are now a fraction of a turn. Two pieces of 53 bits convert exactly. */
    unsigned quarters = (unsigned)((high + (1ULL << 61)) >> 62);
    long long top = (long long)(high << 2) >> 11, next = (long long)((high << 55 | low >> 9) >> 11);
    wide<double> quarter = {constants<double>::quarter_turn, constants<double>::quarter_turn_low};
    wide<double> rest = wide_product(exact_sum((double)top * 0x1p-53, (double)next * 0x1p-106), quarter);
    return {x < 0 ? -(rest.high + rest.low) : rest.high + rest.low, x < 0 ? 0 - quarters : quarters};
}

__SW_GENERIC angle<_Fp> reduce_angle(_Fp x)
{
    typedef constants<_Fp> known;
    _Fp sum = fma(x, known::two_over_pi, format<_Fp>::rounder), n = sum - format<_Fp>::rounder;
    _Fp rest = fma(n, -known::quarter_turn_lowest, fma(n, -known::quarter_turn_low, fma(n, -known::quarter_turn, x)));
    if (__SW_RARELY(fabs(x) > by_format<_Fp>(0x1p16, 0x1p36))) {
        angle<double> reduced = reduce_huge_angle(x);
        return {(_Fp)reduced.rest, reduced.quarters};
    }
    return {rest, (unsigned)bits_of(sum)};
}

/* Adding zero keeps the sine of -0 negative. */
__SW_GENERIC _Fp sin_near_zero(_Fp r) { return fma(fma(sin_tail(r * r), r * r, 0), r, r); }
__SW_GENERIC _Fp cos_near_zero(_Fp r) { return fma(cos_tail(r * r), r * r, 1); }

/* The sine of an angle, from the sine and cosine of its rest. */
__SW_GENERIC _Fp turned(_Fp sine, _Fp cosine, unsigned quarters)
{
    auto sign = (typename format<_Fp>::word)(quarters & 2) << (8 * sizeof sine - 2);
    return from_bits(bits_of(quarters & 1 ? cosine : sine) ^ sign);
}

__SW_GENERIC void sincos(_Fp x, _Fp *sine, _Fp *cosine)
{
    angle<_Fp> reduced = reduce_angle(x);
    _Fp s = sin_near_zero(reduced.rest), c = cos_near_zero(reduced.rest);
    *sine = turned(s, c, reduced.quarters);
    *cosine = turned(s, c, reduced.quarters + 1);
}

__SW_GENERIC void sincospi(_Fp x, _Fp *sine, _Fp *cosine)
{
    _Fp half_turns = fma(rint(x / 2), -2, x), sum = fma(half_turns, 2, format<_Fp>::rounder);
    _Fp rest = fma(sum - format<_Fp>::rounder, -0.5, half_turns);
    wide<_Fp> r = wide_product(wide<_Fp>{constants<_Fp>::pi, constants<_Fp>::pi_low}, rest);
    _Fp square = r.high * r.high;
    _Fp s = r.high + fma(sin_tail(square) * square, r.high, r.low);
    _Fp c = 1 + fma(cos_tail(square), square, -r.high * r.low);
    _Fp result = turned(s, c, (unsigned)bits_of(sum));
    *sine = result == 0 ? copysign(result, x) : result;
    *cosine = turned(s, c, (unsigned)bits_of(sum) + 1) + 0;
}

#define __SW_ONE_OF_TWO(name, both, wanted) \
    __SW_GENERIC _Fp name(_Fp x)            \
    {                                       \
        _Fp sine, cosine;                   \
        both(x, &sine, &cosine);            \
        return wanted;                      \
    }
__SW_ONE_OF_TWO(sin, sincos, sine)
__SW_ONE_OF_TWO(cos, sincos, cosine)
__SW_ONE_OF_TWO(sinpi, sincospi, sine)
__SW_ONE_OF_TWO(cospi, sincospi, cosine)
#undef __SW_ONE_OF_TWO

__SW_DEVICE float tan(float x)
{
    angle<float> reduced = reduce_angle(x);
    float s = sin_near_zero(reduced.rest), c = cos_near_zero(reduced.rest);
    return (reduced.quarters & 1 ? -c : s) / (reduced.quarters & 1 ? s : c);
}

/* The bound is tighter in double, so the sine and cosine are not rounded before the division. */
__SW_DEVICE double tan(double x)
{
    angle<double> reduced = reduce_angle(x);
    double r = reduced.rest, square = r * r;
    wide<double> s = exact_sum(r, sin_tail(square) * square * r), c = exact_sum(1.0, cos_tail(square) * square);
    bool is_odd = reduced.quarters & 1;
    return copysign(wide_quotient(is_odd ? c : s, is_odd ? s : c), is_odd ? -r : r);
}

/* quarters pi / 2 + x */
__SW_GENERIC _Fp add_quarter_turns(_Fp quarters, _Fp x)
{
    return fma(quarters, constants<_Fp>::pi / 2, fma(quarters, constants<_Fp>::pi_low / 2, x));
}

/* asin(|x|) up to one half, and beyond that acos(|x|) / 2. */
__SW_GENERIC _Fp reduced_asin(_Fp x)
{
    bool is_far = fabs(x) > _Fp(0.5);
    _Fp square = is_far ? fma(fabs(x), -0.5, 0.5) : x * x, s = is_far ? sqrt(square) : fabs(x);
    return fma(asin_tail(square) * square, s, s);
}

__SW_GENERIC _Fp asin(_Fp x)
{
    _Fp r = reduced_asin(x);
    return copysign(fabs(x) > _Fp(0.5) ? fma(r, -2, constants<_Fp>::pi / 2) + constants<_Fp>::pi_low / 2 : r, x);
}

__SW_GENERIC _Fp acos(_Fp x)
{
    _Fp r = copysign(reduced_asin(x), x);
    bool is_far = fabs(x) > _Fp(0.5);
    return add_quarter_turns<_Fp>(is_far ? (x < 0 ? 2 : 0) : 1, is_far ? r + r : -r);
}

__SW_GENERIC _Fp atan_up_to_one(_Fp t) { return fma(atan_tail(t * t) * (t * t), t, t); }

__SW_GENERIC _Fp atan(_Fp x)
{
    bool is_steep = fabs(x) > 1;
    _Fp r = atan_up_to_one(is_steep ? 1 / fabs(x) : fabs(x));
    return copysign(is_steep ? add_quarter_turns(_Fp(1), -r) : r, x);
}

__SW_GENERIC _Fp atan2(_Fp y, _Fp x)
{
    _Fp rise = fabs(y), run = fabs(x);
    bool is_steep = rise > run;
    _Fp slope = (is_steep ? run : rise) / (is_steep ? rise : run);
    _Fp r = atan_up_to_one(rise == run ? (run == 0 ? _Fp(0) : _Fp(1)) : slope);
    return copysign(add_quarter_turns<_Fp>(is_steep ? 1 : has_sign(x) ? 2 : 0, is_steep != has_sign(x) ? -r : r), y);
}

} // namespace __sw_math
