/* Declares the device math functions. It must come before any C++ library header: a constexpr function of <cmath>
 * counts as device code unless a device function of its signature is known already, and its body cannot run there. */
#pragma once
#pragma clang system_header
#include "../host_defines.h"

namespace __sw_math
{
/* As in <cmath>, a call with integers or with mixed types is a call with doubles. */
template <bool _Promotes, class _Result> struct enable {
};
template <class _Result> struct enable<true, _Result> {
    typedef _Result type;
};
template <class... _Types> struct arguments {
    static constexpr bool are_numbers = ((__is_integral(_Types) || __is_floating_point(_Types)) && ...);
    static constexpr bool promote = are_numbers && !(__is_same(_Types, float) && ...);
};
template <class _Result, class... _Types>
using if_promoted = typename enable<arguments<_Types...>::promote, _Result>::type;
} // namespace __sw_math

#define __SW_FORM(type, spelling, result, name, parameters, arguments) \
    __SW_DEVICE result(type)                                           \
    spelling parameters(type);
#define __SW_PROMOTING(result, name, types, parameters, arguments)                         \
    template <__SW_CLASSES_##types>                                                        \
    __SW_DEVICE __sw_math::if_promoted<result(double), __SW_NAMES_##types> name parameters \
    {                                                                                      \
        return name arguments;                                                             \
    }
#define __SW_STANDARD(name) \
    namespace std           \
    {                       \
    using ::name;           \
    using ::name##f;        \
    }
#include "math/functions.def"

__SW_DEVICE int abs(int x) { return x < 0 ? (int)(0U - (unsigned)x) : x; }
__SW_DEVICE long long llabs(long long x) { return x < 0 ? (long long)(0ULL - (unsigned long long)x) : x; }
__SW_DEVICE long labs(long x) { return llabs(x); }
__SW_DEVICE long abs(long x) { return llabs(x); }
__SW_DEVICE long long abs(long long x) { return llabs(x); }
__SW_DEVICE float abs(float x) { return __builtin_fabsf(x); }
__SW_DEVICE double abs(double x) { return __builtin_fabs(x); }
__SW_DEVICE float nanf(const char *) { return __builtin_nanf(""); }
__SW_DEVICE double nan(const char *) { return __builtin_nan(""); }
namespace std
{
using ::abs;
using ::labs;
using ::llabs;
using ::nan;
using ::nanf;
} // namespace std
