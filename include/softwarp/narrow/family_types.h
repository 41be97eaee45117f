/* Part of family.h: the classes of a 16-bit number and of a pair. */

/* clang-format off */
#define __SW_FROM(type) \
    __SW_ANYWHERE __SW_ONE(const type __value) : __x(__SW_OPERATIONS::convert(__value)) {} \
    __SW_ANYWHERE __SW_ONE &operator=(const type __value) { return *this = __SW_ONE(__value); }
#define __SW_TO(type) \
    __SW_ANYWHERE operator type() const { return __sw_narrow::to_integer<type>(*this, __sw_narrow::rz); }

struct __SW_SIBLING;

struct __align__(2) __SW_ONE {
  protected:
    unsigned short __x;

  public:
    __SW_ONE() = default;
    __SW_ANYWHERE constexpr __SW_ONE(const __SW_RAW &__raw) : __x(__raw.x) {}
    __SW_ANYWHERE __SW_ONE &operator=(const __SW_RAW &__raw) { return *this = __SW_ONE(__raw); }
    __SW_ANYWHERE volatile __SW_ONE &operator=(const __SW_RAW &__raw) volatile { __x = __raw.x; return *this; }
    __SW_ANYWHERE volatile __SW_ONE &operator=(const volatile __SW_RAW &__raw) volatile { __x = __raw.x; return *this; }
    __SW_ANYWHERE operator __SW_RAW() const { return __SW_RAW{__x}; }
    __SW_ANYWHERE operator __SW_RAW() const volatile { return __SW_RAW{__x}; }

#ifdef __SW_CONVERTS
    __SW_ANYWHERE explicit __SW_ONE(const __SW_SIBLING __value); /* in cuda_bf16.h */
    __SW_FROM(float) __SW_FROM(double)
    __SW_FROM(short) __SW_FROM(unsigned short) __SW_FROM(int) __SW_FROM(unsigned)
    __SW_FROM(long) __SW_FROM(unsigned long) __SW_FROM(long long) __SW_FROM(unsigned long long)

    __SW_ANYWHERE operator float() const { return __SW_OPERATIONS::widen(__x); }
    __SW_ANYWHERE constexpr operator bool() const { return (__x & 0x7fff) != 0; }
    __SW_TO(char) __SW_TO(signed char) __SW_TO(unsigned char)
    __SW_TO(short) __SW_TO(unsigned short) __SW_TO(int) __SW_TO(unsigned)
    __SW_TO(long) __SW_TO(unsigned long) __SW_TO(long long) __SW_TO(unsigned long long)
#endif
};

struct __align__(4) __SW_TWO {
    __SW_ONE x, y;

    __SW_TWO() = default;
    __SW_ANYWHERE constexpr __SW_TWO(const __SW_ONE &__low, const __SW_ONE &__high) : x(__low), y(__high) {}
    __SW_ANYWHERE constexpr __SW_TWO(const __SW_RAW_TWO &__raw) : x(__SW_RAW{__raw.x}), y(__SW_RAW{__raw.y}) {}
    __SW_ANYWHERE operator __SW_RAW_TWO() const { return __sw_narrow::reinterpret<__SW_RAW_TWO>(*this); }
};
/* clang-format on */

#undef __SW_FROM
#undef __SW_TO
