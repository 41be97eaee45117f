/* What `softwarp cc` writes into its copy of code that nvcc accepts and clang does not. */
#pragma once
#pragma clang system_header

template <class T> union __softwarp_unconstructed {
    T value;
    __device__ __softwarp_unconstructed() {}
    __device__ ~__softwarp_unconstructed() {}
};

#define __SOFTWARP_TYPE_OF(name) __softwarp_type_##name

/* A static reference is not captured, so a lambda sees the shared object and no copy. */
#define __SOFTWARP_SHARED(name)                                                                                    \
    __shared__                                                                                                     \
        __attribute__((aligned(alignof(__softwarp_type_##name)))) __softwarp_unconstructed<__softwarp_type_##name> \
            __softwarp_shared_##name;                                                                              \
    __attribute__((nodebug)) static constexpr __softwarp_type_##name &name = __softwarp_shared_##name.value

#define __SOFTWARP_ZERO(array, element)                                                                     \
    static_assert(__is_trivial(__typeof__(element)), "use a std::vector for a variable number of objects"); \
    __builtin_memset(array, 0, sizeof array)

#define __SOFTWARP_FILL(array, ...)                                                                         \
    do {                                                                                                    \
        __typeof__(array[0]) __values[] = __VA_ARGS__;                                                      \
        __builtin_memcpy(array, __values, sizeof __values < sizeof array ? sizeof __values : sizeof array); \
    } while (0)

#define __SOFTWARP__GNUC_PREREQ(major, minor) \
    (__SOFTWARP__GNUC__ > (major) || (__SOFTWARP__GNUC__ == (major) && __SOFTWARP__GNUC_MINOR__ >= (minor)))

template <const char *Text> struct __softwarp_asm_text {
    static constexpr const char *address = Text;
};
#define __SOFTWARP_ASM_TEXT(...) (::__softwarp_asm_text<(__VA_ARGS__)>::address)

#define __SOFTWARP_FOLD(...) (__builtin_constant_p((__VA_ARGS__)) ? (__VA_ARGS__) : (__VA_ARGS__))

#define __SW_EITHER_SIDE __host__ __device__ __SW_INLINE

/* The name may also be a variable of the program's own. */
template <class T> __SW_EITHER_SIDE T &&__softwarp_built_in(T &&other) { return static_cast<T &&>(other); }
__SW_METHOD uint3 __softwarp_built_in(const __sw_threadIdx &index) { return index; }
__SW_METHOD uint3 __softwarp_built_in(const __sw_blockIdx &index) { return index; }
__SW_METHOD dim3 __softwarp_built_in(const __sw_blockDim &size) { return {size.x, size.y, size.z}; }
__SW_METHOD dim3 __softwarp_built_in(const __sw_gridDim &size) { return {size.x, size.y, size.z}; }

/* `p + n` becomes `p + __softwarp_bytes() + n`, and `p += n` becomes `p += __softwarp_bytes() = n`. In a template or
 * macro, p may point to other types too. */
template <class T, long Bytes = sizeof(T)> __SW_EITHER_SIDE long __softwarp_step(T *) { return Bytes; }
__SW_EITHER_SIDE long __softwarp_step(const volatile void *) { return 1; }

template <class T> struct __softwarp_pointer {
    T *at;
    __SW_EITHER_SIDE T *operator+(long count) const { return (T *)((char *)at + count * __softwarp_step(at)); }
    __SW_EITHER_SIDE T *operator-(long count) const { return *this + -count; }
    template <class Other> __SW_EITHER_SIDE long operator-(Other *from) const
    {
        return ((char *)at - (char *)from) / __softwarp_step(at);
    }
};

struct __softwarp_bytes {
    long count;
    __SW_EITHER_SIDE __softwarp_bytes operator=(long given) const { return {given}; }
};

template <class T> __SW_EITHER_SIDE __softwarp_pointer<T> operator+(T *at, __softwarp_bytes) { return {at}; }
template <class T> __SW_EITHER_SIDE T *&operator+=(T *&at, __softwarp_bytes by)
{
    return at = __softwarp_pointer<T>{at} + by.count;
}
template <class T> __SW_EITHER_SIDE T *&operator-=(T *&at, __softwarp_bytes by)
{
    return at = __softwarp_pointer<T>{at} - by.count;
}

/* nvcc hands printf an object's bytes. */
template <class T, bool = __is_class(T) || __is_union(T)> struct __softwarp_printed {
    static __SW_EITHER_SIDE T as_scalar(T value) { return value; }
};
template <class T> struct __softwarp_printed<T, true> {
    static_assert(sizeof(T) <= 4 || (sizeof(T) == 8 && alignof(T) == 8), "pass printf the object's members");
    static __SW_EITHER_SIDE auto as_scalar(const T &value) -> decltype(__builtin_choose_expr(sizeof(T) == 8, 0ULL, 0U))
    {
        unsigned long long bits = 0;
        __builtin_memcpy(&bits, (const void *)&value, sizeof value);
        return bits;
    }
};
template <class... Types> __SW_EITHER_SIDE int __softwarp_printf(const char *format, Types... values)
{
    return printf(format, __softwarp_printed<Types>::as_scalar(values)...);
}
namespace std
{
using ::__softwarp_printf;
}

/* clang reports a call of the host from a __host__ __device__ function only if it generates that function. */
__host__ void __softwarp_other_side();
__SW_EITHER_SIDE void __softwarp_unused() { __softwarp_other_side(); }
template <class Call> __SW_EITHER_SIDE auto __softwarp_unused(Call call) -> decltype(call())
{
    __softwarp_other_side();
}
#define __SOFTWARP_UNUSED_CODE(...) ::__softwarp_unused();
#define __SOFTWARP_UNUSED_CALL(...) ::__softwarp_unused([&]() -> decltype(auto) { return __VA_ARGS__; })

/* A class has no side. */
#define __SOFTWARP_UNEVALUATED(...)                                             \
    (({                                                                         \
        struct __call {                                                         \
            typedef decltype(__VA_ARGS__) __type;                               \
            enum { __is_noexcept = noexcept(__VA_ARGS__) };                     \
        };                                                                      \
        (typename __call::__type(*)() noexcept(__call::__is_noexcept)) nullptr; \
    })())
#undef __SW_EITHER_SIDE

#ifdef __CUDA_ARCH__
template <class T> __device__ __attribute__((noreturn)) T __softwarp_host_only(const char *file, unsigned line)
{
    __assertfail("device code does not call host code", file, line, "a __host__ __device__ function", 1);
}
#define __SOFTWARP_HOST_CALL(...) ::__softwarp_host_only<decltype(__VA_ARGS__)>(__FILE__, __LINE__)
#define __SOFTWARP_HOST_CODE(...) ::__softwarp_host_only<void>(__FILE__, __LINE__);
#define __SOFTWARP_DEVICE_FUNCTION(...) __VA_ARGS__
#define __SOFTWARP_DEVICE_CALL(...) __VA_ARGS__
#define __SOFTWARP_DEVICE_CODE(...) __VA_ARGS__
#else
template <class T> __attribute__((noreturn)) T __softwarp_device_only(const char *file, unsigned line)
{
    fprintf(stderr, "%s:%u: the host has reached device code in a __host__ __device__ function\n", file, line);
    abort();
}
constexpr size_t __softwarp_hash(const char *name) { return *name ? *name + 131 * __softwarp_hash(name + 1) : 0; }
template <size_t Name, class Result, class... Types> Result __softwarp_stand_in(Types...)
{
    fputs("the host has called a __device__ function through its address\n", stderr);
    abort();
}
template <size_t Name, class Result, class... Types>
constexpr auto __softwarp_stand_in_for(Result (*)(Types...)) -> Result (&)(Types...)
{
    return __softwarp_stand_in<Name, Result, Types...>;
}
#define __SOFTWARP_DEVICE_FUNCTION(...) \
    ::__softwarp_stand_in_for<::__softwarp_hash(#__VA_ARGS__)>((decltype(&__VA_ARGS__))nullptr)
#define __SOFTWARP_DEVICE_CALL(...) ::__softwarp_device_only<decltype(__VA_ARGS__)>(__FILE__, __LINE__)
#define __SOFTWARP_DEVICE_CODE(...) ::__softwarp_device_only<void>(__FILE__, __LINE__);
#define __SOFTWARP_HOST_CALL(...) __VA_ARGS__
#define __SOFTWARP_HOST_CODE(...) __VA_ARGS__
#endif
