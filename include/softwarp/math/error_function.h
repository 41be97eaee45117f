/* The error function and its relatives. */
#pragma once
#include "fitted/error_function.h"
#include "logarithm.h"

namespace __sw_math
{

__SW_GENERIC _Fp erf(_Fp x)
{
    _Fp a = fabs(x), near = fma(erf_near(a * a), a, a);
    _Fp far = 1 - exp(erf_far(at_most(a - 1, by_format<_Fp>(3, 5))));
    return copysign(a < 1 ? near : far, x);
}

/* For a >= 0. Both quotients are corrected by their residues, as their divisors are rounded sums. */
__SW_GENERIC _Fp positive_erfcx(_Fp a)
{
    _Fp limited = at_most(a, 0x1p60), inverse = 1 / (limited + 4), t = (limited - 4) * inverse;
    t = fma(fma(-t, limited, fma(t + 1, -4, limited)), inverse, t);
    _Fp excess = erfcx_scaled(t), share = _Fp(0.5) / (a + _Fp(0.5)), result = fma(excess, share, share);
    return is_infinite(a) ? 0 : fma(fma(fma(-result, a, 0.5), 2, excess - result), share, result);
}

__SW_GENERIC _Fp erfcx(_Fp x)
{
    _Fp result = positive_erfcx(fabs(x));
    if (x < 0) result = times_exp(_Fp(2), exact_product(x, x)) - result;
    return result;
}

__SW_GENERIC _Fp erfc(_Fp x)
{
    _Fp tail = times_exp(positive_erfcx(fabs(x)), exact_product(-x, x));
    return x < 0 ? 2 - tail : tail;
}

__SW_GENERIC _Fp normcdf(_Fp x)
{
    _Fp tail = times_exp(positive_erfcx(times(fabs(x), constants<_Fp>::sqrt_half)) / 2, exact_product(x / -2, x));
    return x > 0 ? 1 - tail : tail;
}

/* erfinv(x), given 1 - x^2 without cancellation. */
__SW_GENERIC _Fp inverse_erf(_Fp x, _Fp complement)
{
    _Fp w = -log(complement), result = fma(erfinv_near(w - by_format<_Fp>(0, 2)), x, x);
    if (__SW_RARELY(w > 5)) {
        _Fp t = log(w), ratio = t < 3 ? erfinv_far(t - _Fp(2.5)) : erfinv_farthest(t - 5);
        result = x * (is_infinite(w) ? w : sqrt(w) * ratio);
    }
    return x == 0 ? x : result;
}

__SW_GENERIC _Fp erfinv(_Fp x) { return inverse_erf(x, fma(-x, x, 1)); }
__SW_GENERIC _Fp erfcinv(_Fp y) { return inverse_erf(1 - y, y < 1 ? fma(-y, y, y + y) : y * (2 - y)); }
__SW_GENERIC _Fp normcdfinv(_Fp p) { return fma(erfcinv(p + p), -2 * constants<_Fp>::sqrt_half, 0); }

} // namespace __sw_math
