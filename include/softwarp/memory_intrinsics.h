/* Address spaces, and loads and stores with cache hints. */
#pragma once

/* clang-format off */
#define __SW_SPACE(test, name, ptx_name, number) \
    __SW_DEVICE unsigned test(const void *__address) { return __nvvm_isspacep_##ptx_name(__address); } \
    __SW_DEVICE size_t __cvta_generic_to_##name(const void *__address) \
    { \
        return (size_t)(const void __attribute__((address_space(number))) *)__address; \
    } \
    __SW_DEVICE void *__cvta_##name##_to_generic(size_t __offset) \
    { \
        return (void *)(void __attribute__((address_space(number))) *)__offset; \
    }

__SW_SPACE(__isGlobal, global, global, 1)
__SW_SPACE(__isShared, shared, shared, 3)
__SW_SPACE(__isConstant, constant, const, 4)
__SW_SPACE(__isLocal, local, local, 5)
#undef __SW_SPACE

__SW_DEVICE unsigned __isGridConstant(const void *__address)
{
unsigned __answer;
    asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(__answer) : "l"(__address));
    return __answer;
}
__SW_DEVICE size_t __cvta_generic_to_grid_constant(const void *__address)
{
    size_t __offset;
    asm("cvta.to.param.u64 %0, %1;" : "=l"(__offset) : "l"(__address));
    return __offset;
}
__SW_DEVICE void *__cvta_grid_constant_to_generic(size_t __offset)
{
    void *__address;
    asm("cvta.param.u64 %0, %1;" : "=l"(__address) : "l"(__offset));
    return __address;
}

/* Matrix libraries declare this one themselves. */
extern "C" __SW_METHOD unsigned __nvvm_get_smem_pointer(void *__address) { return __cvta_generic_to_shared(__address); }

/* A plain load: LLVM takes the read-only path by itself where it can. The template is for __half and the like, and
 * its empty pack lets a program's own template for other types win. */
template <class _Value, class... _None> __SW_DEVICE _Value __ldg(const _Value *__address, _None...) { return *__address; }
#define __SW_LOAD(type) __SW_REPLACEABLE type __ldg(const type *__address) { return *__address; }
#define __SW_LOADS(name, type) __SW_LOAD(type) __SW_LOAD(name##2) __SW_LOAD(name##4)
__SW_LOAD(char)
__SW_EACH_VECTOR_FAMILY(__SW_LOADS)
#undef __SW_LOAD
#undef __SW_LOADS

/* The registers that carry a value of some size. PTX has none of one byte. */
template <size_t _Bytes> struct __sw_carrier;
template <> struct __sw_carrier<1> { unsigned short __word; };
template <> struct __sw_carrier<2> { unsigned short __word; };
template <> struct __sw_carrier<4> { unsigned __word; };
template <> struct __sw_carrier<8> { unsigned long long __word; };
template <> struct __sw_carrier<16> { uint4 __word; };
template <class _Value> struct __sw_same { typedef _Value __type; };

#define __SW_LOAD_WORD(hint, bytes, constraint, suffix) \
    __SW_DEVICE void __sw_load_##hint(const void *__address, __sw_carrier<bytes> &__to) \
    { \
        asm volatile("ld.global." #hint suffix " %0, [%1];" : "=" constraint(__to.__word) : "l"(__address) : "memory"); \
    }
#define __SW_HINTED_LOAD(hint) \
    __SW_LOAD_WORD(hint, 1, "h", ".u8") __SW_LOAD_WORD(hint, 2, "h", ".b16") \
    __SW_LOAD_WORD(hint, 4, "r", ".b32") __SW_LOAD_WORD(hint, 8, "l", ".b64") \
    __SW_DEVICE void __sw_load_##hint(const void *__address, __sw_carrier<16> &__to) \
    { \
        asm volatile("ld.global." #hint ".v4.b32 {%0, %1, %2, %3}, [%4];" \
                     : "=r"(__to.__word.x), "=r"(__to.__word.y), "=r"(__to.__word.z), "=r"(__to.__word.w) \
                     : "l"(__address) : "memory"); \
    } \
    template <class _Value> __SW_DEVICE _Value __ld##hint(const _Value *__address) \
    { \
        __sw_carrier<sizeof(_Value)> __carrier; \
        _Value __value; \
        __sw_load_##hint(__address, __carrier); \
        __builtin_memcpy((void *)&__value, &__carrier, sizeof __value); \
        return __value; \
    }
__SW_HINTED_LOAD(ca) __SW_HINTED_LOAD(cg) __SW_HINTED_LOAD(cs) __SW_HINTED_LOAD(lu) __SW_HINTED_LOAD(cv)
#undef __SW_LOAD_WORD
#undef __SW_HINTED_LOAD

#define __SW_STORE_WORD(hint, bytes, constraint, suffix) \
    __SW_DEVICE void __sw_store_##hint(void *__address, __sw_carrier<bytes> __from) \
    { \
        asm volatile("st.global." #hint suffix " [%0], %1;" :: "l"(__address), constraint(__from.__word) : "memory"); \
    }
#define __SW_HINTED_STORE(hint) \
    __SW_STORE_WORD(hint, 1, "h", ".u8") __SW_STORE_WORD(hint, 2, "h", ".b16") \
    __SW_STORE_WORD(hint, 4, "r", ".b32") __SW_STORE_WORD(hint, 8, "l", ".b64") \
    __SW_DEVICE void __sw_store_##hint(void *__address, __sw_carrier<16> __from) \
    { \
        asm volatile("st.global." #hint ".v4.b32 [%0], {%1, %2, %3, %4};" \
                     :: "l"(__address), "r"(__from.__word.x), "r"(__from.__word.y), "r"(__from.__word.z), \
                        "r"(__from.__word.w) : "memory"); \
    } \
    template <class _Value> __SW_DEVICE void __st##hint(_Value *__address, typename __sw_same<_Value>::__type __value) \
    { \
        __sw_carrier<sizeof(_Value)> __carrier = {}; \
        __builtin_memcpy(&__carrier, (const void *)&__value, sizeof __value); \
        __sw_store_##hint(__address, __carrier); \
    }
__SW_HINTED_STORE(wb) __SW_HINTED_STORE(cg) __SW_HINTED_STORE(cs) __SW_HINTED_STORE(wt)
#undef __SW_STORE_WORD
#undef __SW_HINTED_STORE

/* For cuda::annotated_ptr. A cache policy changes no result, so the pointer carries none. */
__SW_DEVICE void *__nv_associate_access_property(const void *__pointer, unsigned long long)
{
    return const_cast<void *>(__pointer);
}
/* clang-format on */
