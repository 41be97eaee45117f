/* The intrinsics of float and double: fast approximations, arithmetic with a chosen rounding, and conversions. */
#pragma once
#include "../../host_defines.h"

/* A float instruction, in its .ftz form under -ftz=true. */
#define __SW_FLUSHING(name, ...) \
    (__nvvm_reflect("__CUDA_FTZ") ? __nvvm_##name##_ftz_f(__VA_ARGS__) : __nvvm_##name##_f(__VA_ARGS__))

__SW_DEVICE float __sinf(float x) { return __SW_FLUSHING(sin_approx, x); }
__SW_DEVICE float __cosf(float x) { return __SW_FLUSHING(cos_approx, x); }
__SW_DEVICE float __log2f(float x) { return __SW_FLUSHING(lg2_approx, x); }
__SW_DEVICE float __exp2f(float x) { return __SW_FLUSHING(ex2_approx, x); }
__SW_DEVICE float __fdividef(float x, float y) { return __SW_FLUSHING(div_approx, x, y); }
__SW_DEVICE float __saturatef(float x) { return __SW_FLUSHING(saturate, x); }
__SW_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
__SW_DEVICE float __logf(float x) { return __log2f(x) * 0.693147182f; }
__SW_DEVICE float __log10f(float x) { return __log2f(x) * 0.30103001f; }
__SW_DEVICE float __expf(float x) { return __exp2f(x * 1.44269502f); }
__SW_DEVICE float __exp10f(float x) { return __exp2f(x * 3.32192802f); }
__SW_DEVICE float __powf(float x, float y) { return __exp2f(y * __log2f(x)); }

__SW_DEVICE void __sincosf(float x, float *sine, float *cosine)
{
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

__SW_DEVICE float __tanhf(float x)
{
    asm("tanh.approx.f32 %0, %0;" : "+f"(x));
    return x;
}

/* The three roundings change no result, but only just: a test tries every significand. */
__SW_DEVICE float __frsqrt_rn(float x) { return (float)(1 / __builtin_sqrt((double)x)); }

__SW_DEVICE double fdivide(double x, double y) { return x / y; }
#ifdef __USE_FAST_MATH__
__SW_DEVICE float fdividef(float x, float y) { return __fdividef(x, y); }
#else
__SW_DEVICE float fdividef(float x, float y) { return x / y; }
#endif

/* In assembly, because LLVM turns its _rz builtins into casts: those do not saturate, and round integers to nearest. */
#define __SW_CONVERSION(result, to, name, source, from, rounding, types)                  \
    __SW_DEVICE result name(source x)                                                     \
    {                                                                                     \
        result converted;                                                                 \
        if (__is_same(source, float) && __nvvm_reflect("__CUDA_FTZ"))                     \
            asm("cvt." #rounding ".ftz." types " %0, %1;" : "=" to(converted) : from(x)); \
        else                                                                              \
            asm("cvt." #rounding "." types " %0, %1;" : "=" to(converted) : from(x));     \
        return converted;                                                                 \
    }

/* CUDA's name of the rounding mode, then PTX's. */
#define __SW_WITH_ROUNDING(mode, ptx)                                                                        \
    __SW_DEVICE float __fadd_##mode(float x, float y) { return __SW_FLUSHING(add_##ptx, x, y); }             \
    __SW_DEVICE float __fsub_##mode(float x, float y) { return __SW_FLUSHING(add_##ptx, x, -y); }            \
    __SW_DEVICE float __fmul_##mode(float x, float y) { return __SW_FLUSHING(mul_##ptx, x, y); }             \
    __SW_DEVICE float __fdiv_##mode(float x, float y) { return __SW_FLUSHING(div_##ptx, x, y); }             \
    __SW_DEVICE float __frcp_##mode(float x) { return __SW_FLUSHING(rcp_##ptx, x); }                         \
    __SW_DEVICE float __fsqrt_##mode(float x) { return __SW_FLUSHING(sqrt_##ptx, x); }                       \
    __SW_DEVICE float __fmaf_##mode(float x, float y, float z) { return __SW_FLUSHING(fma_##ptx, x, y, z); } \
    __SW_DEVICE float __fmaf_ieee_##mode(float x, float y, float z)                                          \
    {                                                                                                        \
        asm("fma." #ptx ".f32 %0, %0, %1, %2;" : "+f"(x) : "f"(y), "f"(z));                                  \
        return x;                                                                                            \
    }                                                                                                        \
    __SW_DEVICE double __dadd_##mode(double x, double y) { return __nvvm_add_##ptx##_d(x, y); }              \
    __SW_DEVICE double __dsub_##mode(double x, double y) { return __nvvm_add_##ptx##_d(x, -y); }             \
    __SW_DEVICE double __dmul_##mode(double x, double y) { return __nvvm_mul_##ptx##_d(x, y); }              \
    __SW_DEVICE double __ddiv_##mode(double x, double y) { return __nvvm_div_##ptx##_d(x, y); }              \
    __SW_DEVICE double __drcp_##mode(double x) { return __nvvm_rcp_##ptx##_d(x); }                           \
    __SW_DEVICE double __dsqrt_##mode(double x) { return __nvvm_sqrt_##ptx##_d(x); }                         \
    __SW_DEVICE double __fma_##mode(double x, double y, double z) { return __nvvm_fma_##ptx##_d(x, y, z); }  \
    __SW_DEVICE float __double2float_##mode(double x)                                                        \
    {                                                                                                        \
        return __nvvm_reflect("__CUDA_FTZ") ? __nvvm_d2f_##ptx##_ftz(x) : __nvvm_d2f_##ptx(x);               \
    }                                                                                                        \
    __SW_CONVERSION(int, "r", __float2int_##mode, float, "f", ptx##i, "s32.f32")                             \
    __SW_CONVERSION(unsigned, "r", __float2uint_##mode, float, "f", ptx##i, "u32.f32")                       \
    __SW_CONVERSION(long long, "l", __float2ll_##mode, float, "f", ptx##i, "s64.f32")                        \
    __SW_CONVERSION(unsigned long long, "l", __float2ull_##mode, float, "f", ptx##i, "u64.f32")              \
    __SW_CONVERSION(int, "r", __double2int_##mode, double, "d", ptx##i, "s32.f64")                           \
    __SW_CONVERSION(unsigned, "r", __double2uint_##mode, double, "d", ptx##i, "u32.f64")                     \
    __SW_CONVERSION(long long, "l", __double2ll_##mode, double, "d", ptx##i, "s64.f64")                      \
    __SW_CONVERSION(unsigned long long, "l", __double2ull_##mode, double, "d", ptx##i, "u64.f64")            \
    __SW_CONVERSION(float, "f", __int2float_##mode, int, "r", ptx, "f32.s32")                                \
    __SW_CONVERSION(float, "f", __uint2float_##mode, unsigned, "r", ptx, "f32.u32")                          \
    __SW_CONVERSION(float, "f", __ll2float_##mode, long long, "l", ptx, "f32.s64")                           \
    __SW_CONVERSION(double, "d", __ll2double_##mode, long long, "l", ptx, "f64.s64")                         \
    __SW_CONVERSION(float, "f", __ull2float_##mode, unsigned long long, "l", ptx, "f32.u64")                 \
    __SW_CONVERSION(double, "d", __ull2double_##mode, unsigned long long, "l", ptx, "f64.u64")
__SW_WITH_ROUNDING(rn, rn)
__SW_WITH_ROUNDING(rz, rz)
__SW_WITH_ROUNDING(ru, rp)
__SW_WITH_ROUNDING(rd, rm)
#undef __SW_WITH_ROUNDING
#undef __SW_CONVERSION

__SW_DEVICE double __int2double_rn(int x) { return x; }
__SW_DEVICE double __uint2double_rn(unsigned x) { return x; }
