/* Part of family.h: arithmetic, comparisons and operators. */

/* clang-format off */
#define __SW_UNARY(name, operation) \
    __SW_ANYWHERE __SW_ONE name(__SW_ONE __a) { return __SW_AS_ONE(__SW_OPERATIONS::operation(__SW_BITS(__a))); } \
    __SW_ANYWHERE __SW_TWO name##2(__SW_TWO __a) { return __SW_AS_TWO(__SW_OPERATIONS::operation(__SW_WORD(__a))); }
#define __SW_BINARY_NAMED(name, pair_name, operation) \
    __SW_ANYWHERE __SW_ONE name(const __SW_ONE __a, const __SW_ONE __b) \
    { \
        return __SW_AS_ONE(__SW_OPERATIONS::operation(__SW_BITS(__a), __SW_BITS(__b))); \
    } \
    __SW_ANYWHERE __SW_TWO pair_name(const __SW_TWO __a, const __SW_TWO __b) \
    { \
        return __SW_AS_TWO(__SW_OPERATIONS::operation(__SW_WORD(__a), __SW_WORD(__b))); \
    }
#define __SW_BINARY(name, operation, variant) __SW_BINARY_NAMED(name##variant, name##2##variant, operation##variant)
#define __SW_FUSED(variant) \
    __SW_ANYWHERE __SW_ONE __hfma##variant(const __SW_ONE __a, const __SW_ONE __b, const __SW_ONE __c) \
    { \
        return __SW_AS_ONE(__SW_OPERATIONS::fused##variant(__SW_BITS(__a), __SW_BITS(__b), __SW_BITS(__c))); \
    } \
    __SW_ANYWHERE __SW_TWO __hfma2##variant(const __SW_TWO __a, const __SW_TWO __b, const __SW_TWO __c) \
    { \
        return __SW_AS_TWO(__SW_OPERATIONS::fused##variant(__SW_WORD(__a), __SW_WORD(__b), __SW_WORD(__c))); \
    }

__SW_UNARY(__hneg, negate) __SW_UNARY(__habs, absolute)
__SW_BINARY(__hadd, add, ) __SW_BINARY(__hadd, add, _rn) __SW_BINARY(__hadd, add, _sat)
__SW_BINARY(__hsub, sub, ) __SW_BINARY(__hsub, sub, _rn) __SW_BINARY(__hsub, sub, _sat)
__SW_BINARY(__hmul, mul, ) __SW_BINARY(__hmul, mul, _rn) __SW_BINARY(__hmul, mul, _sat)
__SW_BINARY(__hmin, minimum, ) __SW_BINARY(__hmin, minimum, _nan)
__SW_BINARY(__hmax, maximum, ) __SW_BINARY(__hmax, maximum, _nan)
__SW_BINARY_NAMED(__hdiv, __h2div, divide)
__SW_FUSED() __SW_FUSED(_sat) __SW_FUSED(_relu)

/* a b + c, with pairs as complex numbers. */
__SW_ANYWHERE __SW_TWO __hcmadd(const __SW_TWO __a, const __SW_TWO __b, const __SW_TWO __c)
{
    return __SW_TWO(__hfma(__hneg(__a.y), __b.y, __hfma(__a.x, __b.x, __c.x)),
                    __hfma(__a.y, __b.x, __hfma(__a.x, __b.y, __c.y)));
}

/* Of pairs: 1.0 or 0.0 for each number, all bits or none for each, and whether both hold. */
#define __SW_COMPARISON(name, test) \
    __SW_ANYWHERE bool __h##name(const __SW_ONE __a, const __SW_ONE __b) \
    { \
        float __x = __SW_FLOAT(__a), __y = __SW_FLOAT(__b); \
        return test; \
    } \
    __SW_ANYWHERE unsigned __h##name##2_mask(const __SW_TWO __a, const __SW_TWO __b) \
    { \
        return (__h##name(__a.x, __b.x) ? 0xffffU : 0) | (__h##name(__a.y, __b.y) ? 0xffff0000U : 0); \
    } \
    __SW_ANYWHERE __SW_TWO __h##name##2(const __SW_TWO __a, const __SW_TWO __b) \
    { \
        return __SW_AS_TWO(__h##name##2_mask(__a, __b) & __SW_OPERATIONS::one * 0x10001U); \
    } \
    __SW_ANYWHERE bool __hb##name##2(const __SW_TWO __a, const __SW_TWO __b) \
    { \
        return __h##name(__a.x, __b.x) && __h##name(__a.y, __b.y); \
    }

__SW_COMPARISON(eq, __x == __y) __SW_COMPARISON(equ, !__builtin_islessgreater(__x, __y))
__SW_COMPARISON(ne, __builtin_islessgreater(__x, __y)) __SW_COMPARISON(neu, __x != __y)
__SW_COMPARISON(lt, __x < __y)  __SW_COMPARISON(ltu, !(__x >= __y))
__SW_COMPARISON(le, __x <= __y) __SW_COMPARISON(leu, !(__x > __y))
__SW_COMPARISON(gt, __x > __y)  __SW_COMPARISON(gtu, !(__x <= __y))
__SW_COMPARISON(ge, __x >= __y) __SW_COMPARISON(geu, !(__x < __y))

__SW_ANYWHERE bool __hisnan(__SW_ONE __a) { return (__SW_BITS(__a) & 0x7fffU) > __SW_OPERATIONS::format::infinity; }
__SW_ANYWHERE __SW_TWO __hisnan2(const __SW_TWO __a) { return __hneu2(__a, __a); }
__SW_ANYWHERE int __hisinf(const __SW_ONE __a)
{
    return (__SW_BITS(__a) & 0x7fffU) != __SW_OPERATIONS::format::infinity ? 0 : __SW_BITS(__a) >> 15 ? -1 : 1;
}

#define __SW_ARITHMETIC(type, symbol, function) \
    __SW_ANYWHERE type operator symbol(const type &__a, const type &__b) { return function(__a, __b); } \
    __SW_ANYWHERE type &operator symbol##=(type &__a, const type &__b) { return __a = function(__a, __b); }
#define __SW_STEP(type, twice, symbol, unit) \
    __SW_ANYWHERE type &operator twice(type &__a) { return __a = __a symbol unit; } \
    __SW_ANYWHERE type operator twice(type &__a, int) { type __old = __a; twice __a; return __old; }
#define __SW_RELATION(type, symbol, function) \
    __SW_ANYWHERE bool operator symbol(const type &__a, const type &__b) { return function(__a, __b); }
#define __SW_ALL_OPERATORS(type, both, two, unit) \
    __SW_ARITHMETIC(type, +, __hadd##two) __SW_ARITHMETIC(type, -, __hsub##two) \
    __SW_ARITHMETIC(type, *, __hmul##two) __SW_ARITHMETIC(type, /, __h##two##div) \
    __SW_STEP(type, ++, +, unit) __SW_STEP(type, --, -, unit) \
    __SW_ANYWHERE type operator+(const type &__a) { return __a; } \
    __SW_ANYWHERE type operator-(const type &__a) { return __hneg##two(__a); } \
    __SW_RELATION(type, ==, both##eq##two) __SW_RELATION(type, !=, both##neu##two) \
    __SW_RELATION(type, <, both##lt##two) __SW_RELATION(type, <=, both##le##two) \
    __SW_RELATION(type, >, both##gt##two) __SW_RELATION(type, >=, both##ge##two)

#ifdef __SW_OPERATORS
__SW_ALL_OPERATORS(__SW_ONE, __h, , __SW_ONE(__SW_RAW{__SW_OPERATIONS::one}))
#endif
#ifdef __SW_PAIR_OPERATORS
__SW_ALL_OPERATORS(__SW_TWO, __hb, 2, __SW_AS_TWO(__SW_OPERATIONS::one * 0x10001U))
#endif
/* clang-format on */

#undef __SW_UNARY
#undef __SW_BINARY_NAMED
#undef __SW_BINARY
#undef __SW_FUSED
#undef __SW_COMPARISON
#undef __SW_ARITHMETIC
#undef __SW_STEP
#undef __SW_RELATION
#undef __SW_ALL_OPERATORS
