/* Part of cuda_fp8.h: the classes of one, two and four numbers. Their constructors saturate. */
#pragma once

/* clang-format off */
#ifdef __CUDA_NO_FP8_CONVERSIONS__
#define __SW_CONSTRUCTORS(...)
#else
#define __SW_CONSTRUCTORS(...) __VA_ARGS__
#endif
#if defined(__CUDA_NO_FP8_CONVERSIONS__) || defined(__CUDA_NO_FP8_CONVERSION_OPERATORS__)
#define __SW_CASTS(...)
#else
#define __SW_CASTS(...) __VA_ARGS__
#endif

#define __SW_BYTE(kind, number) __sw_narrow::kind::encode(__sw_narrow::source_of(number))
#define __SW_BYTES(kind, low, high) __sw_narrow::two_bytes(__SW_BYTE(kind, low), __SW_BYTE(kind, high))
#define __SW_ELEMENT(kind, index) __sw_narrow::kind::decode(static_cast<unsigned char>(__x >> 8 * index))

#define __SW_FROM_1(kind, type) __SW_ANYWHERE explicit __nv_fp8_##kind(const type __a) : __x(__SW_BYTE(kind, __a)) {}
#define __SW_FROM_2(kind, type) \
    __SW_ANYWHERE explicit __nv_fp8x2_##kind(const type __a) : __x(__SW_BYTES(kind, __a.x, __a.y)) {}
#define __SW_FROM_4(kind, type) \
    __SW_ANYWHERE explicit __nv_fp8x4_##kind(const type __a) \
        : __x(__sw_narrow::pair_of(__SW_BYTES(kind, __a.x, __a.y), __SW_BYTES(kind, __a.z, __a.w))) {}
#define __SW_FROM_PAIRS(kind, type) \
    __SW_ANYWHERE explicit __nv_fp8x4_##kind(const type __a, const type __b) \
        : __x(__sw_narrow::pair_of(__SW_BYTES(kind, __a.x, __a.y), __SW_BYTES(kind, __b.x, __b.y))) {}
#define __SW_TO_INTEGER(kind, type) \
    __SW_ANYWHERE explicit operator type() const \
    { \
        return __sw_narrow::to_integer<type>(__SW_ELEMENT(kind, 0), __sw_narrow::rz); \
    }
#define __SW_EACH_INTEGER(X, kind) \
    X(kind, short) X(kind, unsigned short) X(kind, int) X(kind, unsigned) \
    X(kind, long) X(kind, unsigned long) X(kind, long long) X(kind, unsigned long long)

#define __SW_CLASSES(kind) \
    struct __nv_fp8_##kind { \
        __nv_fp8_storage_t __x; \
        __nv_fp8_##kind() = default; \
        __SW_CONSTRUCTORS(__SW_FROM_1(kind, __half) __SW_FROM_1(kind, __nv_bfloat16) __SW_FROM_1(kind, float) \
                          __SW_FROM_1(kind, double) __SW_EACH_INTEGER(__SW_FROM_1, kind)) \
        __SW_CASTS( \
            __SW_ANYWHERE explicit operator float() const { return __SW_ELEMENT(kind, 0); } \
            __SW_ANYWHERE explicit operator double() const { return __SW_ELEMENT(kind, 0); } \
            __SW_ANYWHERE explicit operator __half() const { return __float2half(__SW_ELEMENT(kind, 0)); } \
            __SW_ANYWHERE explicit operator __nv_bfloat16() const { return __float2bfloat16(__SW_ELEMENT(kind, 0)); } \
            __SW_ANYWHERE explicit operator bool() const { return __SW_ELEMENT(kind, 0) != 0; } \
            __SW_TO_INTEGER(kind, char) __SW_TO_INTEGER(kind, signed char) __SW_TO_INTEGER(kind, unsigned char) \
            __SW_EACH_INTEGER(__SW_TO_INTEGER, kind)) \
    }; \
    struct __nv_fp8x2_##kind { \
        __nv_fp8x2_storage_t __x; \
        __nv_fp8x2_##kind() = default; \
        __SW_CONSTRUCTORS(__SW_FROM_2(kind, __half2) __SW_FROM_2(kind, __nv_bfloat162) __SW_FROM_2(kind, float2) \
                          __SW_FROM_2(kind, double2)) \
        __SW_CASTS( \
            __SW_ANYWHERE explicit operator float2() const \
                { return float2{__SW_ELEMENT(kind, 0), __SW_ELEMENT(kind, 1)}; } \
            __SW_ANYWHERE explicit operator __half2() const { return __float22half2_rn(float2(*this)); } \
            __SW_ANYWHERE explicit operator __nv_bfloat162() const { return __float22bfloat162_rn(float2(*this)); }) \
    }; \
    struct __nv_fp8x4_##kind { \
        __nv_fp8x4_storage_t __x; \
        __nv_fp8x4_##kind() = default; \
        __SW_CONSTRUCTORS(__SW_FROM_PAIRS(kind, __half2) __SW_FROM_PAIRS(kind, __nv_bfloat162) \
                          __SW_FROM_4(kind, float4) __SW_FROM_4(kind, double4) \
                          __SW_FROM_4(kind, double4_16a) __SW_FROM_4(kind, double4_32a)) \
        __SW_CASTS(__SW_ANYWHERE explicit operator float4() const \
        { \
            return float4{__SW_ELEMENT(kind, 0), __SW_ELEMENT(kind, 1), __SW_ELEMENT(kind, 2), __SW_ELEMENT(kind, 3)}; \
        }) \
    };

__SW_CLASSES(e4m3)
__SW_CLASSES(e5m2)
__SW_CLASSES(e8m0)
/* clang-format on */

#undef __SW_CONSTRUCTORS
#undef __SW_CASTS
#undef __SW_BYTE
#undef __SW_BYTES
#undef __SW_ELEMENT
#undef __SW_FROM_1
#undef __SW_FROM_2
#undef __SW_FROM_4
#undef __SW_FROM_PAIRS
#undef __SW_TO_INTEGER
#undef __SW_EACH_INTEGER
#undef __SW_CLASSES
