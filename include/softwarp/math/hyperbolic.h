/* Hyperbolic functions and their inverses. */
#pragma once
#include "logarithm.h"

namespace __sw_math
{

__SW_GENERIC _Fp sinh(_Fp x)
{
    _Fp a = fabs(x), half = exp(a, -1);
    return copysign(a < 1 ? fma(sinh_tail(a * a) * (a * a), a, a) : fma(1 / half, -0.25, half), x);
}

__SW_GENERIC _Fp cosh(_Fp x)
{
    _Fp half = exp(fabs(x), -1);
    return fma(1 / half, 0.25, half);
}

__SW_GENERIC _Fp tanh(_Fp x)
{
    _Fp a = fabs(x), near = fma(tanh_tail(a * a) * (a * a), a, a), far = fma(1 / (exp(a + a) + 1), -2, 1);
    return copysign(a < _Fp(0.625) ? near : far, x);
}

/* From here on, sqrt(x^2 + 1) and sqrt(x^2 - 1) are x to within the precision. */
__SW_GENERIC bool dwarfs_one(_Fp x) { return x > by_format<_Fp>(0x1p13, 0x1p27); }

__SW_GENERIC _Fp asinh(_Fp x)
{
    _Fp a = fabs(x), result = log1p(dwarfs_one(a) ? a - 1 : fma(a / (1 + sqrt(fma(a, a, 1))), a, a));
    return copysign(dwarfs_one(a) ? result + constants<_Fp>::ln2 : result, x);
}

__SW_GENERIC _Fp acosh(_Fp x)
{
    _Fp t = x - 1, result = log1p(dwarfs_one(x) ? t : t + sqrt(fma(t, t, t + t)));
    return x < 1 ? format<_Fp>::not_a_number : dwarfs_one(x) ? result + constants<_Fp>::ln2 : result;
}

__SW_GENERIC _Fp atanh(_Fp x)
{
    _Fp a = fabs(x);
    return a > 1 ? format<_Fp>::not_a_number : copysign(log1p(2 * fma(a / (1 - a), a, a)) / 2, x);
}

} // namespace __sw_math
