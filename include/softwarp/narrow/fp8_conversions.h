/* Part of cuda_fp8.h: conversions on the bits. sm_80 has no instruction for them. */
#pragma once

namespace __sw_narrow
{

/* Any source, as a float that rounds to 8 bits as the source would. */
template <class _Number> __SW_ANYWHERE float source_of(_Number x) { return to_odd(x); }
__SW_ANYWHERE float source_of(__half x) { return __half2float(x); }
__SW_ANYWHERE float source_of(__half_raw x) { return __half2float(x); }
__SW_ANYWHERE float source_of(__nv_bfloat16 x) { return __bfloat162float(x); }
__SW_ANYWHERE float source_of(__nv_bfloat16_raw x) { return __bfloat162float(x); }

/* The code after the largest finite one is NaN in e4m3, which has no infinity, and infinity in e5m2. */
template <class _Format, unsigned _Largest> __SW_ANYWHERE unsigned char to_fp8(float x, __nv_saturation_t saturation)
{
    unsigned code = _Format::magnitude(x, rn), most = saturation == __NV_SATFINITE ? _Largest : _Largest + 1;
    return static_cast<unsigned char>(__builtin_isnan(x) ? 0x7f : (code < most ? code : most) | _Format::sign_of(x));
}

struct e4m3 {
    static __SW_ANYWHERE unsigned char encode(float x, __nv_saturation_t saturation = __NV_SATFINITE)
    {
        return to_fp8<small_float<4, 3>, 0x7e>(x, saturation);
    }
    static __SW_ANYWHERE float decode(unsigned char code)
    {
        return (code & 0x7f) == 0x7f ? reinterpret<float>(0x7fffffffU) : small_float<4, 3>::decode_finite(code);
    }
};

struct e5m2 {
    static __SW_ANYWHERE unsigned char encode(float x, __nv_saturation_t saturation = __NV_SATFINITE)
    {
        return to_fp8<small_float<5, 2>, 0x7b>(x, saturation);
    }
    static __SW_ANYWHERE float decode(unsigned char code)
    {
        return half_operations::widen(static_cast<single>(code << 8));
    }
};

/* Code c stands for 2^(c - 127), and 0xff for NaN. The sign is dropped. */
struct e8m0 {
    static __SW_ANYWHERE unsigned char encode(float x, __nv_saturation_t saturation = __NV_SATFINITE,
                                              cudaRoundMode mode = cudaRoundPosInf)
    {
        unsigned size = reinterpret<unsigned>(x) & 0x7fffffff;
        unsigned code = (size + (mode == cudaRoundPosInf && size > 0x400000 ? 0x7fffff : 0)) >> 23;
        return static_cast<unsigned char>(__builtin_isnan(x)                             ? 0xff
                                          : code == 0xff && saturation == __NV_SATFINITE ? 0xfe
                                                                                         : code);
    }
    static __SW_ANYWHERE float decode(unsigned char code)
    {
        return reinterpret<float>(code == 0xff ? 0x7fffffffU
                                  : code == 0  ? 0x400000U
                                               : static_cast<unsigned>(code) << 23);
    }
};

__SW_ANYWHERE unsigned short two_bytes(unsigned char low, unsigned char high)
{
    return static_cast<unsigned short>(low | high << 8);
}

} // namespace __sw_narrow

/* clang-format off */
#define __SW_FROM(name, type, pair_name, pair_type) \
    __SW_ANYWHERE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(const type __a, const __nv_saturation_t __saturation, \
                                                              const __nv_fp8_interpretation_t __kind) \
    { \
        float __x = __sw_narrow::source_of(__a); \
        return __kind == __NV_E4M3 ? __sw_narrow::e4m3::encode(__x, __saturation) \
                                   : __sw_narrow::e5m2::encode(__x, __saturation); \
    } \
    __SW_ANYWHERE __nv_fp8x2_storage_t __nv_cvt_##pair_name##_to_fp8x2(const pair_type __a, \
        const __nv_saturation_t __saturation, const __nv_fp8_interpretation_t __kind) \
    { \
        return __sw_narrow::two_bytes(__nv_cvt_##name##_to_fp8(type{__a.x}, __saturation, __kind), \
                                      __nv_cvt_##name##_to_fp8(type{__a.y}, __saturation, __kind)); \
    }
#define __SW_SCALE_FROM(name, type, pair_name, pair_type) \
    __SW_ANYWHERE __nv_fp8_storage_t __nv_cvt_##name##_to_e8m0(const type __a, const __nv_saturation_t __saturation, \
                                                               const cudaRoundMode __mode) \
    { \
        return __sw_narrow::e8m0::encode(__sw_narrow::source_of(__a), __saturation, __mode); \
    } \
    __SW_ANYWHERE __nv_fp8x2_storage_t __nv_cvt_##pair_name##_to_e8m0x2(const pair_type __a, \
        const __nv_saturation_t __saturation, const cudaRoundMode __mode) \
    { \
        return __sw_narrow::two_bytes(__nv_cvt_##name##_to_e8m0(type{__a.x}, __saturation, __mode), \
                                      __nv_cvt_##name##_to_e8m0(type{__a.y}, __saturation, __mode)); \
    }

__SW_FROM(float, float, float2, float2)
__SW_FROM(double, double, double2, double2)
__SW_FROM(halfraw, __half_raw, halfraw2, __half2_raw)
__SW_FROM(bfloat16raw, __nv_bfloat16_raw, bfloat16raw2, __nv_bfloat162_raw)
__SW_SCALE_FROM(float, float, float2, float2)
__SW_SCALE_FROM(double, double, double2, double2)
__SW_SCALE_FROM(bfloat16raw, __nv_bfloat16_raw, bfloat162raw, __nv_bfloat162_raw)
#undef __SW_FROM
#undef __SW_SCALE_FROM
/* clang-format on */

__SW_ANYWHERE __half_raw __nv_cvt_fp8_to_halfraw(const __nv_fp8_storage_t __a, const __nv_fp8_interpretation_t __kind)
{
    return __float2half(__kind == __NV_E4M3 ? __sw_narrow::e4m3::decode(__a) : __sw_narrow::e5m2::decode(__a));
}

__SW_ANYWHERE __half2_raw __nv_cvt_fp8x2_to_halfraw2(const __nv_fp8x2_storage_t __a,
                                                     const __nv_fp8_interpretation_t __kind)
{
    return __half2_raw{__nv_cvt_fp8_to_halfraw(__a & 0xff, __kind).x, __nv_cvt_fp8_to_halfraw(__a >> 8, __kind).x};
}

__SW_ANYWHERE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(const __nv_fp8_storage_t __a)
{
    return __nv_bfloat16_raw{__sw_narrow::high_of(__sw_narrow::reinterpret<unsigned>(__sw_narrow::e8m0::decode(__a)))};
}

__SW_ANYWHERE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(const __nv_fp8x2_storage_t __a)
{
    return __nv_bfloat162_raw{__nv_cvt_e8m0_to_bf16raw(__a & 0xff).x, __nv_cvt_e8m0_to_bf16raw(__a >> 8).x};
}
