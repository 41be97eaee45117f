/* Bessel functions. The float forms round these results. Up to 8, each piece has one zero of the function as a factor,
 * which keeps the relative error small. Beyond, the error is small in absolute terms. */
#pragma once
#include "fitted/bessel.h"
#include "logarithm.h"
#include "trigonometric.h"

namespace __sw_math
{

#define __SW_NEAR_ZERO(name, number, x)                                                 \
    (name##_near_zero_##number(x - name##_zero_##number - name##_zero_##number##_low) * \
     (x - name##_zero_##number - name##_zero_##number##_low))

/* (P cos(phase) - Q sin(phase)) / sqrt(x), where the phase is x - pi / 4 less some quarter turns. */
__SW_DEVICE double hankel(double x, int order, unsigned quarters_behind)
{
    double inverse = 1 / x, t = inverse * inverse;
    double p = order ? hankel_p1(t) : hankel_p0(t), q = (order ? hankel_q1(t) : hankel_q0(t)) * inverse;
    angle<double> reduced = reduce_angle(x);
    double s = sin_near_zero(reduced.rest), c = cos_near_zero(reduced.rest);
    unsigned quarters = reduced.quarters - quarters_behind;
    double wave = fma(p + q, turned(s, c, quarters + 1), (p - q) * turned(s, c, quarters));
    return is_infinite(x) ? 0 : wave * constants<double>::sqrt_half / sqrt(x);
}

__SW_DEVICE double j0(double x)
{
    double a = fabs(x);
    if (a >= 8) return hankel(a, 0, 0);
    return a < 2 ? j0_small(a * a) : a < 4 ? __SW_NEAR_ZERO(j0, 1, a) : __SW_NEAR_ZERO(j0, 2, a);
}

__SW_DEVICE double j1(double x)
{
    double a = fabs(x);
    if (a < 2) return x * j1_small(a * a);
    double result = a >= 8 ? hankel(a, 1, 1) : a < 5.5 ? __SW_NEAR_ZERO(j1, 1, a) : __SW_NEAR_ZERO(j1, 2, a);
    return x < 0 ? -result : result;
}

__SW_DEVICE double y0(double x)
{
    if (x >= 8) return hankel(x, 0, 1);
    if (x < 0.6) return fma(constants<double>::two_over_pi * j0_small(x * x), log(x), y0_small(x * x));
    return x < 2 ? __SW_NEAR_ZERO(y0, 1, x) : x < 5.5 ? __SW_NEAR_ZERO(y0, 2, x) : __SW_NEAR_ZERO(y0, 3, x);
}

__SW_DEVICE double y1(double x)
{
    constexpr double factor = constants<double>::two_over_pi;
    if (x == 0) return -format<double>::infinity;
    if (x >= 8) return hankel(x, 1, 2);
    if (x < 1.5) return fma(fma(factor * j1_small(x * x), log(x), y1_small(x * x)), x, -factor / x);
    return x < 4 ? __SW_NEAR_ZERO(y1, 1, x) : __SW_NEAR_ZERO(y1, 2, x);
}
#undef __SW_NEAR_ZERO

/* From orders 0 and 1 to order n. */
__SW_DEVICE double recur_upwards(int n, double x, double current, double next)
{
    for (int k = 0; k < n; k++) {
        double after = is_infinite(next) ? next : fma(2 * (k + 1.0) / x, next, -current);
        current = next;
        next = after;
    }
    return current;
}

__SW_DEVICE double yn(int n, double x)
{
    return n < 0 ? format<double>::not_a_number : recur_upwards(n, x, y0(x), y1(x));
}

/* Past order x the recurrence is stable only downwards. There it gives the ratios of neighbouring orders. */
__SW_DEVICE double jn(int n, double x)
{
    if (n < 0) return format<double>::not_a_number;
    double a = fabs(x);
    int stable = a < n ? (int)a : n;
    double result = recur_upwards(stable, a, j0(a), j1(a)), ratio = 0;
    if (stable < n) {
        for (double k = n + floor(sqrt(60.0 * n)) + 8; k > stable; k--) {
            ratio = a / fma(-a, ratio, 2 * k);
            if (k <= n) result *= ratio;
        }
    }
    return has_sign(x) && (n & 1) ? -result : result;
}

__SW_DEVICE double modified_bessel(double x, int order)
{
    double a = fabs(x);
    if (!(a >= 6)) return order ? a * i1_small(a * a) : i0_small(a * a);
    a = fmin(a, 720.0);
    double t = 1 / a - 0.0625;
    return times_exp((order ? i1_far(t) : i0_far(t)) / sqrt(a), wide<double>{a, 0});
}

__SW_DEVICE double cyl_bessel_i0(double x) { return modified_bessel(x, 0); }
__SW_DEVICE double cyl_bessel_i1(double x) { return copysign(modified_bessel(x, 1), x); }

} // namespace __sw_math
