/* The routines that clang calls to multiply and divide _Complex numbers, and so std::complex. As in C's annex G, a
 * number with an infinite part is infinite even if its other part is NaN. */
#pragma once
#include "exact.h"

namespace __sw_math
{

template <class _Fp> struct complex_parts {
    _Fp x, y;
};

__SW_GENERIC bool is_infinite(complex_parts<_Fp> z) { return is_infinite(z.x) || is_infinite(z.y); }
__SW_GENERIC bool is_lost(complex_parts<_Fp> z) { return z.x != z.x && z.y != z.y; }

/* What is left to multiply an infinity by: the direction of an infinite number, and of others all but their NaNs. */
__SW_GENERIC complex_parts<_Fp> direction(complex_parts<_Fp> z)
{
    if (is_infinite(z)) return {copysign((_Fp)is_infinite(z.x), z.x), copysign((_Fp)is_infinite(z.y), z.y)};
    return {z.x == z.x ? z.x : 0, z.y == z.y ? z.y : 0};
}

__SW_GENERIC complex_parts<_Fp> scaled_product(complex_parts<_Fp> a, complex_parts<_Fp> b, decltype(a.x) factor)
{
    return {factor * (a.x * b.x - a.y * b.y), factor * (a.x * b.y + a.y * b.x)};
}

__SW_GENERIC complex_parts<_Fp> complex_product(complex_parts<_Fp> a, complex_parts<_Fp> b)
{
    complex_parts<_Fp> product = scaled_product(a, b, 1);
    if (__SW_RARELY(is_lost(product) && (is_infinite(a) || is_infinite(b))))
        return scaled_product(direction(a), direction(b), format<_Fp>::infinity);
    return product;
}

__SW_GENERIC complex_parts<_Fp> complex_quotient(complex_parts<_Fp> a, complex_parts<_Fp> b)
{
    constexpr _Fp infinity = format<_Fp>::infinity;
    int exponent;
    frexp(fmax(fabs(b.x), fabs(b.y)), &exponent);
    _Fp factor = power_of_two<_Fp>(-clamped(exponent, format<_Fp>::bias - 1));
    complex_parts<_Fp> conjugate = {b.x * factor, -b.y * factor}, quotient = scaled_product(a, conjugate, 1);
    _Fp square = conjugate.x * conjugate.x + conjugate.y * conjugate.y;
    quotient = {quotient.x / square * factor, quotient.y / square * factor};
    if (__SW_RARELY(is_lost(quotient))) {
        if (square == 0) return {copysign(infinity, b.x) * a.x, copysign(infinity, b.x) * a.y};
        if (is_infinite(a) && is_finite(square)) return scaled_product(direction(a), conjugate, infinity);
        if (is_infinite(b)) return scaled_product(a, direction(conjugate), 0);
    }
    return quotient;
}

} // namespace __sw_math

#define __SW_COMPLEX_ROUTINE(name, type, operation)                                                              \
    extern "C" __device__ __inline__ __attribute__((nodebug)) _Complex type name(type a, type b, type c, type d) \
    {                                                                                                            \
        __sw_math::complex_parts<type> result = __sw_math::operation<type>({a, b}, {c, d});                      \
        return __builtin_complex(result.x, result.y);                                                            \
    }
__SW_COMPLEX_ROUTINE(__mulsc3, float, complex_product)
__SW_COMPLEX_ROUTINE(__muldc3, double, complex_product)
__SW_COMPLEX_ROUTINE(__divsc3, float, complex_quotient)
__SW_COMPLEX_ROUTINE(__divdc3, double, complex_quotient)
#undef __SW_COMPLEX_ROUTINE
