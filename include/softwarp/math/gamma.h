/* The gamma function and its logarithm. The float forms round these results. */
#pragma once
#include "fitted/gamma.h"
#include "logarithm.h"
#include "trigonometric.h"

namespace __sw_math
{

/* Steps to gamma(1 + t) with |t| <= 1/2. The factors are exact and their product is wide, so factorials come out
 * right. It starts small, since gamma(x) is still above zero where the product would overflow. */
__SW_DEVICE double tgamma(double x)
{
    if (fabs(x) < 0x1p-60) return 1 / x;
    double whole = rint(x), t = x - whole;
    if (x < 0 && !(fabs(t) > 0)) return format<double>::not_a_number;
    if (x < -185) return copysign(0.0, sinpi(x));
    if (!(x < 172)) return x * format<double>::infinity;
    wide<double> product = {0x1p-200, 0}, inverse = exact_sum(1.0, times(reciprocal_gamma_tail(t), t));
    for (double k = fmin(whole, 1.0); k < fmax(whole, 1.0); k++) product = wide_product(product, t + k);
    if (whole >= 1) return times(wide_quotient(product, inverse), 0x1p200);
    return times(wide_quotient(wide<double>{1, 0}, wide_product(product, inverse)), 0x1p-200);
}

__SW_DEVICE double positive_lgamma(double x)
{
    if (x >= 8) {
        constexpr double half_log_two_pi_less_half = 0.41893853320467274;
        double inverse = 1 / x;
        return fma(x - 0.5, log(x) - 1, fma(stirling_tail(inverse * inverse), inverse, half_log_two_pi_less_half));
    }
    if (x < 1.5) {
        double t = x < 0.7 ? x : x - 1;
        return fma(lgamma_near_1(t), t, x < 0.7 ? -log(x) : 0);
    }
    double product = 1;
    while (x >= 3) product *= --x;
    return fma(lgamma_near_2(x - 2), x - 2, log(product));
}

__SW_DEVICE double lgamma(double x)
{
    double result = positive_lgamma(fabs(x));
    if (x < -0x1p-60) {
        double sine = sinpi(x);
        result = fabs(sine) > 0 ? log(constants<double>::pi / fabs(x * sine)) - result : format<double>::infinity;
    }
    return result;
}

} // namespace __sw_math
