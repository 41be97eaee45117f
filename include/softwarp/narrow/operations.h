/* The operations of half and bfloat16, on the bits of one number (unsigned short) or of a pair (unsigned). Each has a
 * portable form, which an instruction replaces where the target has one. */
#pragma once
#include "small_float.h"

namespace __sw_narrow
{

typedef unsigned short single;
__SW_ANYWHERE single low_of(unsigned pair) { return static_cast<single>(pair); }
__SW_ANYWHERE single high_of(unsigned pair) { return static_cast<single>(pair >> 16); }
__SW_ANYWHERE unsigned pair_of(single low, single high) { return low | static_cast<unsigned>(high) << 16; }

/* The product is exact in double. What the sum loses moves it by far less than a float's last bit. */
__SW_ANYWHERE float fused_to_odd(double x, double y, double z)
{
    double product = x * y, sum = product + z, taken = sum - product, lost = (product - (sum - taken)) + (z - taken);
    bool is_hidden = (lost < 0 || lost > 0) && reinterpret<unsigned long long>(sum) % 2 == 0;
    return to_odd(is_hidden ? reinterpret<double>(reinterpret<long long>(sum) + ((lost < 0) == (sum < 0) ? 1 : -1))
                            : sum);
}

__SW_ANYWHERE float saturated(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
__SW_ANYWHERE float rectified(float x) { return x <= 0 ? 0 : x; }

/* -0 is less than +0, and a NaN loses. */
__SW_ANYWHERE float lesser(float x, float y)
{
    return x < y || __builtin_isnan(y) || (x <= y && __builtin_signbitf(x)) ? x : y;
}
__SW_ANYWHERE float greater(float x, float y) { return -lesser(-x, -y); }

/* clang-format off */
#define __SW_PORTABLE(name, expression) \
    static __SW_ANYWHERE single name(single a, single b = 0, single c = 0) \
    { \
        __attribute__((unused)) float x = _Self::widen(a), y = _Self::widen(b), z = _Self::widen(c); \
        return _Self::narrow(expression); \
    } \
    static __SW_ANYWHERE unsigned name(unsigned a, unsigned b = 0, unsigned c = 0) \
    { \
        return pair_of(name(low_of(a), low_of(b), low_of(c)), name(high_of(a), high_of(b), high_of(c))); \
    }

/* Float has over twice the bits of either format, so rounding to it first changes no sum, product or quotient. */
template <class _Self, class _Format> struct portable {
    typedef _Format format;
    static constexpr single one = _Format::bias * ((_Format::infinity ^ (_Format::sign - 1)) + 1);
    static __SW_ANYWHERE float widen(single a) { return _Format::decode(a); }
    static __SW_ANYWHERE single narrow(float x, rounding mode = rn) { return _Format::encode(x, mode); }
    static __SW_ANYWHERE unsigned narrow_pair(float x, float y) { return pair_of(_Self::narrow(x), _Self::narrow(y)); }
    template <class _Number> static __SW_ANYWHERE single convert(_Number x, rounding mode = rn)
    {
        /* Half overflows before float loses a bit of an integer. */
        bool is_exact_enough = _Format::bias < 24 && static_cast<_Number>(0.5) <= 0;
        return _Self::narrow(is_exact_enough ? static_cast<float>(x) : to_odd(x), mode);
    }
    __SW_PORTABLE(add, x + y)
    __SW_PORTABLE(sub, x - y)
    __SW_PORTABLE(mul, x * y)
    __SW_PORTABLE(divide, x / y)
    __SW_PORTABLE(fused, fused_to_odd(x, y, z))
    __SW_PORTABLE(add_rn, x + y)
    __SW_PORTABLE(sub_rn, x - y)
    __SW_PORTABLE(mul_rn, x * y)
    __SW_PORTABLE(add_sat, saturated(x + y))
    __SW_PORTABLE(sub_sat, saturated(x - y))
    __SW_PORTABLE(mul_sat, saturated(x * y))
    __SW_PORTABLE(fused_sat, saturated(fused_to_odd(x, y, z)))
    __SW_PORTABLE(fused_relu, rectified(fused_to_odd(x, y, z)))
    __SW_PORTABLE(negate, -x)
    __SW_PORTABLE(absolute, __builtin_fabsf(x))
    __SW_PORTABLE(minimum, lesser(x, y))
    __SW_PORTABLE(maximum, greater(x, y))
    __SW_PORTABLE(minimum_nan, __builtin_isunordered(x, y) ? x + y : lesser(x, y))
    __SW_PORTABLE(maximum_nan, __builtin_isunordered(x, y) ? x + y : greater(x, y))
};
#undef __SW_PORTABLE

#define __SW_OPERANDS_1(kind) " %0, %1;" : "=" kind(a) : kind(a)
#define __SW_OPERANDS_2(kind) " %0, %1, %2;" : "=" kind(a) : kind(a), kind(b)
#define __SW_OPERANDS_3(kind) " %0, %1, %2, %3;" : "=" kind(a) : kind(a), kind(b), kind(c)
#define __SW_NATIVE(name, instruction, count) \
    static __SW_ANYWHERE single name(single a, single b = 0, single c = 0) \
    { \
        asm(instruction __SW_OPERANDS_##count("h")); \
        return a; \
    } \
    static __SW_ANYWHERE unsigned name(unsigned a, unsigned b = 0, unsigned c = 0) \
    { \
        asm(instruction "x2" __SW_OPERANDS_##count("r")); \
        return a; \
    }
#define __SW_NATIVE_SINCE_80(type) \
    __SW_NATIVE(fused_relu, "fma.rn.relu." type, 3) \
    __SW_NATIVE(minimum, "min." type, 2) \
    __SW_NATIVE(maximum, "max." type, 2) \
    __SW_NATIVE(minimum_nan, "min.NaN." type, 2) \
    __SW_NATIVE(maximum_nan, "max.NaN." type, 2) \
    static __SW_ANYWHERE unsigned narrow_pair(float x, float y) \
    { \
        unsigned pair; \
        asm("cvt.rn." type "x2.f32 %0, %2, %1;" : "=r"(pair) : "f"(x), "f"(y)); \
        return pair; \
    }
/* In assembly: around a cast LLVM would do the float arithmetic in 16 bits, and then fuse it. */
#define __SW_NARROW_IF(wanted, instruction) \
    if (mode == wanted) asm(instruction ".f32 %0, %1;" : "=h"(a) : "f"(x))

struct half_operations : portable<half_operations, small_float<5, 10>> {
#ifdef __CUDA_ARCH__
    static __SW_ANYWHERE float widen(single a) { return __builtin_bit_cast(_Float16, a); }
    static __SW_ANYWHERE single narrow(float x, rounding mode = rn)
    {
        if (__builtin_constant_p(x)) return format::encode(x, mode);
        single a = 0;
        __SW_NARROW_IF(rn, "cvt.rn.f16");
        __SW_NARROW_IF(rz, "cvt.rz.f16");
        __SW_NARROW_IF(ru, "cvt.rp.f16");
        __SW_NARROW_IF(rd, "cvt.rm.f16");
        return a;
    }
    __SW_NATIVE(add, "add.f16", 2)
    __SW_NATIVE(sub, "sub.f16", 2)
    __SW_NATIVE(mul, "mul.f16", 2)
    __SW_NATIVE(fused, "fma.rn.f16", 3)
    __SW_NATIVE(add_rn, "add.rn.f16", 2)
    __SW_NATIVE(sub_rn, "sub.rn.f16", 2)
    __SW_NATIVE(mul_rn, "mul.rn.f16", 2)
    __SW_NATIVE(add_sat, "add.rn.sat.f16", 2)
    __SW_NATIVE(sub_sat, "sub.rn.sat.f16", 2)
    __SW_NATIVE(mul_sat, "mul.rn.sat.f16", 2)
    __SW_NATIVE(fused_sat, "fma.rn.sat.f16", 3)
    __SW_NATIVE(negate, "neg.f16", 1)
    __SW_NATIVE(absolute, "abs.f16", 1)
#if __CUDA_ARCH__ >= 800
    __SW_NATIVE_SINCE_80("f16")
#endif
#endif
};

/* sm_80 adds and multiplies bfloat16 only with fma. */
#define __SW_BY_FMA(name, ...) \
    template <class _Word> static __SW_ANYWHERE _Word name(_Word a, _Word b) \
    { \
        const _Word unit = (_Word)pair_of(one, one), minus = (_Word)0x80008000; \
        return fused(__VA_ARGS__); \
    } \
    template <class _Word> static __SW_ANYWHERE _Word name##_rn(_Word a, _Word b) { return name(a, b); }

struct bfloat16_operations : portable<bfloat16_operations, small_float<8, 7>> {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    static __SW_ANYWHERE single narrow(float x, rounding mode = rn)
    {
        if (__builtin_constant_p(x) || mode == ru || mode == rd) return format::encode(x, mode);
        single a = 0;
        __SW_NARROW_IF(rn, "cvt.rn.bf16");
        __SW_NARROW_IF(rz, "cvt.rz.bf16");
        return a;
    }
    __SW_NATIVE(fused, "fma.rn.bf16", 3)
    __SW_NATIVE(negate, "neg.bf16", 1)
    __SW_NATIVE(absolute, "abs.bf16", 1)
    __SW_NATIVE_SINCE_80("bf16")
    __SW_BY_FMA(add, a, unit, b)
    __SW_BY_FMA(sub, b, (_Word)(unit | minus), a)
    __SW_BY_FMA(mul, a, b, minus)
#endif
};
/* clang-format on */

#undef __SW_OPERANDS_1
#undef __SW_OPERANDS_2
#undef __SW_OPERANDS_3
#undef __SW_NATIVE
#undef __SW_NATIVE_SINCE_80
#undef __SW_NARROW_IF
#undef __SW_BY_FMA

} // namespace __sw_narrow
