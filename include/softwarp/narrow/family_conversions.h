/* Part of family.h: conversions, and the packing of pairs. */

/* clang-format off */
#define __SW_FROM(name, type, mode) \
    __SW_ANYWHERE __SW_ONE __SW_NAME(__##name##2, _##mode)(const type __a) \
    { \
        return __SW_AS_ONE(__SW_OPERATIONS::convert(__a, __sw_narrow::mode)); \
    }
#define __SW_TO(name, type, mode) \
    __SW_ANYWHERE type __SW_NAME(__, 2##name##_##mode)(const __SW_ONE __a) \
    { \
        return __sw_narrow::to_integer<type>(__SW_FLOAT(__a), __sw_narrow::mode); \
    }
#define __SW_IN_EACH_MODE(X, name, type) X(name, type, rn) X(name, type, rz) X(name, type, ru) X(name, type, rd)
#define __SW_BOTH_WAYS(name, type) __SW_IN_EACH_MODE(__SW_FROM, name, type) __SW_IN_EACH_MODE(__SW_TO, name, type)

__SW_IN_EACH_MODE(__SW_FROM, float, float)
__SW_BOTH_WAYS(short, short)  __SW_BOTH_WAYS(ushort, unsigned short)
__SW_BOTH_WAYS(int, int)      __SW_BOTH_WAYS(uint, unsigned)
__SW_BOTH_WAYS(ll, long long) __SW_BOTH_WAYS(ull, unsigned long long)
__SW_TO(char, signed char, rz) __SW_TO(uchar, unsigned char, rz)

#undef __SW_FROM
#undef __SW_TO
#undef __SW_IN_EACH_MODE
#undef __SW_BOTH_WAYS

__SW_ANYWHERE __SW_ONE __SW_NAME(__float2, )(const float __a) { return __SW_AS_ONE(__SW_OPERATIONS::convert(__a)); }
__SW_ANYWHERE __SW_ONE __SW_NAME(__double2, )(const double __a) { return __SW_AS_ONE(__SW_OPERATIONS::convert(__a)); }
__SW_ANYWHERE float __SW_NAME(__, 2float)(const __SW_ONE __a) { return __SW_FLOAT(__a); }

__SW_ANYWHERE short __SW_NAME(__, _as_short)(const __SW_ONE __a) { return static_cast<short>(__SW_BITS(__a)); }
__SW_ANYWHERE unsigned short __SW_NAME(__, _as_ushort)(const __SW_ONE __a) { return __SW_BITS(__a); }
__SW_ANYWHERE __SW_ONE __SW_NAME(__short_as_, )(short __a) { return __SW_AS_ONE(static_cast<unsigned short>(__a)); }
__SW_ANYWHERE __SW_ONE __SW_NAME(__ushort_as_, )(const unsigned short __a) { return __SW_AS_ONE(__a); }

__SW_ANYWHERE __SW_TWO __SW_NAME(__floats2, 2_rn)(const float __a, const float __b)
{
    return __SW_AS_TWO(__SW_OPERATIONS::narrow_pair(__a, __b));
}
__SW_ANYWHERE __SW_TWO __SW_NAME(__float2, 2_rn)(const float __a)
{
    return __SW_TWO(__SW_NAME(__float2, )(__a), __SW_NAME(__float2, )(__a));
}
__SW_ANYWHERE __SW_TWO __SW_NAME(__float22, 2_rn)(const float2 __a) { return __SW_NAME(__floats2, 2_rn)(__a.x, __a.y); }
__SW_ANYWHERE float2 __SW_NAME(__, 22float2)(__SW_TWO __a) { return float2{__SW_FLOAT(__a.x), __SW_FLOAT(__a.y)}; }
__SW_ANYWHERE float __low2float(const __SW_TWO __a) { return __SW_FLOAT(__a.x); }
__SW_ANYWHERE float __high2float(const __SW_TWO __a) { return __SW_FLOAT(__a.y); }

__SW_ANYWHERE __SW_ONE __SW_NAME(__low2, )(const __SW_TWO __a) { return __a.x; }
__SW_ANYWHERE __SW_ONE __SW_NAME(__high2, )(const __SW_TWO __a) { return __a.y; }
__SW_ANYWHERE __SW_TWO __SW_NAME(__low2, 2)(const __SW_TWO __a) { return __SW_TWO(__a.x, __a.x); }
__SW_ANYWHERE __SW_TWO __SW_NAME(__high2, 2)(const __SW_TWO __a) { return __SW_TWO(__a.y, __a.y); }
__SW_ANYWHERE __SW_TWO __SW_NAME(__lows2, 2)(const __SW_TWO __a, const __SW_TWO __b) { return __SW_TWO(__a.x, __b.x); }
__SW_ANYWHERE __SW_TWO __SW_NAME(__highs2, 2)(const __SW_TWO __a, const __SW_TWO __b) { return __SW_TWO(__a.y, __b.y); }
__SW_ANYWHERE __SW_TWO __SW_NAME(__halves2, 2)(const __SW_ONE __a, const __SW_ONE __b) { return __SW_TWO(__a, __b); }
__SW_ANYWHERE __SW_TWO __SW_NAME(make_, 2)(const __SW_ONE __a, const __SW_ONE __b) { return __SW_TWO(__a, __b); }
__SW_ANYWHERE __SW_TWO __lowhigh2highlow(const __SW_TWO __a) { return __SW_TWO(__a.y, __a.x); }
/* clang-format on */
