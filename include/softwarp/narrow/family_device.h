/* Part of family.h: math functions and shuffles. The loads and stores with cache hints are templates elsewhere. */

/* clang-format off */
#define __SW_THROUGH_FLOAT(name, function) \
    __SW_METHOD __SW_ONE h##name(const __SW_ONE __a) { return __SW_NAME(__float2, )(function(__SW_FLOAT(__a))); } \
    __SW_METHOD __SW_TWO h2##name(const __SW_TWO __a) \
    { \
        return __SW_NAME(__floats2, 2_rn)(function(__SW_FLOAT(__a.x)), function(__SW_FLOAT(__a.y))); \
    }

__SW_THROUGH_FLOAT(ceil, ceilf)   __SW_THROUGH_FLOAT(floor, floorf)
__SW_THROUGH_FLOAT(rint, rintf)   __SW_THROUGH_FLOAT(trunc, truncf)
__SW_THROUGH_FLOAT(rcp, 1 /)      __SW_THROUGH_FLOAT(sqrt, sqrtf) __SW_THROUGH_FLOAT(rsqrt, rsqrtf)
__SW_THROUGH_FLOAT(exp, expf)     __SW_THROUGH_FLOAT(exp2, exp2f) __SW_THROUGH_FLOAT(exp10, exp10f)
__SW_THROUGH_FLOAT(log, logf)     __SW_THROUGH_FLOAT(log2, log2f) __SW_THROUGH_FLOAT(log10, log10f)
__SW_THROUGH_FLOAT(sin, sinf)     __SW_THROUGH_FLOAT(cos, cosf)
__SW_THROUGH_FLOAT(tanh, tanhf)   __SW_THROUGH_FLOAT(tanh_approx, __tanhf)

#define __SW_SHUFFLE(name, lane_type) \
    __SW_METHOD __SW_TWO name##_sync(unsigned __mask, const __SW_TWO __a, lane_type __lane, int __width = 32) \
    { \
        return __SW_AS_TWO(name##_sync(__mask, __SW_WORD(__a), __lane, __width)); \
    } \
    __SW_METHOD __SW_ONE name##_sync(unsigned __mask, const __SW_ONE __a, lane_type __lane, int __width = 32) \
    { \
        return __SW_AS_ONE((unsigned short)name##_sync(__mask, (unsigned)__SW_BITS(__a), __lane, __width)); \
    } \
    __SW_REPLACEABLE __SW_TWO name(const __SW_TWO __a, lane_type __lane, int __width = 32) \
    { \
        return name##_sync(__activemask(), __a, __lane, __width); \
    } \
    __SW_REPLACEABLE __SW_ONE name(const __SW_ONE __a, lane_type __lane, int __width = 32) \
    { \
        return name##_sync(__activemask(), __a, __lane, __width); \
    }

__SW_SHUFFLE(__shfl, int) __SW_SHUFFLE(__shfl_xor, int)
__SW_SHUFFLE(__shfl_up, unsigned) __SW_SHUFFLE(__shfl_down, unsigned)
/* clang-format on */

#undef __SW_THROUGH_FLOAT
#undef __SW_SHUFFLE
