/* The functions with exact results: rounding, exponents and remainders. */
#pragma once
#include "format.h"

namespace __sw_math
{

__SW_GENERIC _Fp nearbyint(_Fp x) { return rint(x); }

/* With a full half, the number just below one half would round up in the addition. */
__SW_GENERIC _Fp round(_Fp x) { return trunc(x + copysign(by_format<_Fp>(0x1.fffffep-2, 0x1.fffffffffffffp-2), x)); }

__SW_DEVICE long long llrint(float x) { return __float2ll_rn(x); }
__SW_DEVICE long long llrint(double x) { return __double2ll_rn(x); }
__SW_GENERIC long long llround(_Fp x) { return llrint(round(x)); }
__SW_GENERIC long lrint(_Fp x) { return llrint(x); }
__SW_GENERIC long lround(_Fp x) { return llround(x); }

__SW_GENERIC _Fp fdim(_Fp x, _Fp y) { return x <= y ? 0 : x - y; }

__SW_GENERIC _Fp modf(_Fp x, _Fp *whole)
{
    *whole = trunc(x);
    return copysign(is_infinite(x) ? 0 : x - trunc(x), x);
}

__SW_GENERIC _Fp nextafter(_Fp x, _Fp y)
{
    if (!(x < y || x > y)) return x == y ? y : x + y;
    if (x == 0) return copysign(from_bits((typename format<_Fp>::word)1), y);
    return from_bits((x < y) == (x > 0) ? bits_of(x) + 1 : bits_of(x) - 1);
}

__SW_GENERIC _Fp frexp(_Fp x, int *exponent)
{
    typedef format<_Fp> form;
    bool is_tiny = fabs(x) < form::least_normal, is_ordinary = x != 0 && is_finite(x);
    auto bits = bits_of(is_tiny ? x * _Fp(0x1p64) : x), field = bits & bits_of(form::infinity);
    *exponent = is_ordinary ? (int)(field >> form::fraction_bits) - (form::bias - 1) - (is_tiny ? 64 : 0) : 0;
    return is_ordinary ? from_bits(bits - field + bits_of(_Fp(0.5))) : x;
}

__SW_GENERIC int ilogb(_Fp x)
{
    int exponent;
    frexp(x, &exponent);
    return is_infinite(x) ? __INT_MAX__ : x == 0 || x != x ? -__INT_MAX__ - 1 : exponent - 1;
}

__SW_GENERIC _Fp logb(_Fp x) { return x == 0 ? -format<_Fp>::infinity : is_finite(x) ? (_Fp)ilogb(x) : fabs(x); }

template <class _Int> __SW_DEVICE int clamped(_Int n, int limit)
{
    return n < -limit ? -limit : n > limit ? limit : (int)n;
}

/* The first product is exact, so a subnormal result is rounded once. */
__SW_GENERIC _Fp ldexp(_Fp x, int n)
{
    int exponent;
    _Fp fraction = frexp(x, &exponent);
    exponent = clamped(exponent + clamped(n, 4096), 2 * format<_Fp>::bias - 8);
    return times(times(fraction, power_of_two<_Fp>(exponent >> 1)), power_of_two<_Fp>(exponent - (exponent >> 1)));
}

__SW_GENERIC _Fp scalbn(_Fp x, int n) { return ldexp(x, n); }
__SW_GENERIC _Fp scalbln(_Fp x, long n) { return ldexp(x, clamped(n, 4096)); }

/* For positive numbers whose quotient is well within the integers of the format. It is at most one too large. */
__SW_GENERIC _Fp remove_multiples(_Fp x, _Fp y)
{
    _Fp rest = fma(-trunc(over(x, y)), y, x);
    return rest < 0 ? rest + y : rest;
}

__SW_GENERIC _Fp fmod(_Fp x, _Fp y)
{
    constexpr int step_bits = format<_Fp>::fraction_bits - 4;
    _Fp rest = fabs(x), divisor = fabs(y), reach = divisor * power_of_two<_Fp>(step_bits + 1);
    if (__SW_RARELY(!(rest < reach))) {
        if (!is_finite(x) || !(divisor > 0)) return format<_Fp>::not_a_number;
        do rest = remove_multiples(rest, ldexp(divisor, ilogb(rest) - ilogb(divisor) - step_bits));
        while (rest >= reach);
    }
    return rest < divisor ? copysign(rest, x) : copysign(remove_multiples(rest, divisor), x);
}

/* The quotient is right in its low three bits. */
__SW_GENERIC _Fp remquo(_Fp x, _Fp y, int *quotient)
{
    _Fp divisor = fabs(y), rest = fmod(fabs(x), 8 * divisor);
    int count = 0;
#pragma unroll
    for (int multiple = 4; multiple > 0; multiple /= 2) {
        _Fp step = times(divisor, (_Fp)multiple);
        count += rest >= step ? multiple : 0;
        rest -= rest >= step ? step : 0;
    }
    bool rounds_up = rest > divisor - rest || (rest == divisor - rest && (count & 1));
    count = (count + rounds_up) & 7;
    rest -= rounds_up ? divisor : 0;
    *quotient = has_sign(x) != has_sign(y) ? -count : count;
    return has_sign(x) ? -rest : rest;
}

__SW_GENERIC _Fp remainder(_Fp x, _Fp y)
{
    int quotient;
    return remquo(x, y, &quotient);
}

} // namespace __sw_math
