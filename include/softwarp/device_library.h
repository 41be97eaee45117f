/* The parts of the C library that kernels may call, and the standard headers that nvcc includes by itself. */
#pragma once
#include <stddef.h>

extern "C" {
__device__ int printf(const char *, ...);
__device__ int vprintf(const char *, const char *);
__device__ void *malloc(size_t) noexcept;
__device__ void *__cuda_syscall_aligned_malloc(size_t, size_t) noexcept;
__device__ void free(void *) noexcept;
__device__ __attribute__((noreturn)) void __assertfail(const char *, const char *, unsigned, const char *, size_t);
}

__SW_DEVICE void *__nv_aligned_device_malloc(size_t __bytes, size_t __alignment)
{
    return __cuda_syscall_aligned_malloc(__bytes, __alignment);
}

#ifdef __CUDACC_RTC__
/* NVRTC has no standard headers, and its programs declare such names as int64_t themselves. */
typedef long clock_t;
#ifdef NDEBUG
#define assert(test) ((void)0)
#else
#define assert(test) ((test) ? (void)0 : __assertfail(#test, __FILE__, __LINE__, __PRETTY_FUNCTION__, 1))
#endif
#if !__has_include(<new>)
__SW_METHOD void *operator new(size_t __bytes) { return malloc(__bytes); }
__SW_METHOD void *operator new[](size_t __bytes) { return malloc(__bytes); }
__SW_METHOD void *operator new(size_t, void *__place) noexcept { return __place; }
__SW_METHOD void *operator new[](size_t, void *__place) noexcept { return __place; }
__SW_METHOD void operator delete(void *__address) noexcept { free(__address); }
__SW_METHOD void operator delete[](void *__address) noexcept { free(__address); }
__SW_METHOD void operator delete(void *__address, size_t) noexcept { free(__address); }
__SW_METHOD void operator delete[](void *__address, size_t) noexcept { free(__address); }
#else
#include <new>
#endif
#else
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <new> /* clang adds the device's operators */
#include <type_traits>
#include <utility>

#ifdef __cpp_aligned_new
/* clang-format off */
#define __SW_ALIGNED(brackets) \
    __device__ inline void *operator new brackets(size_t __bytes, std::align_val_t __alignment) \
    { \
        return __nv_aligned_device_malloc(__bytes ? __bytes : 1, (size_t)__alignment); \
    } \
    __device__ inline void operator delete brackets(void *__address, std::align_val_t) noexcept { free(__address); } \
    __device__ inline void operator delete brackets(void *__address, size_t, std::align_val_t) noexcept { free(__address); }
__SW_ALIGNED()
__SW_ALIGNED([])
#undef __SW_ALIGNED
/* clang-format on */
#endif
#endif

#ifdef __CUDA_ARCH__
/* clang passes variable arguments, each at its own alignment, but refuses to fetch them. */
template <class _Type, class _List> __host__ __device__ __SW_INLINE _Type __sw_next_argument(_List &__list)
{
    char *&__next = (char *&)__list;
    __next = __builtin_align_up(__next, alignof(_Type)) + sizeof(_Type);
    return *(_Type *)(__next - sizeof(_Type));
}
#define __builtin_va_arg(list, ...) __sw_next_argument<__VA_ARGS__>(list)
#endif

extern "C" {
__SW_DEVICE __attribute__((noreturn)) void __assert_fail(const char *__test, const char *__file, unsigned __line,
                                                         const char *__function)
{
    __assertfail(__test, __file, __line, __function, 1);
}
/* Tables of virtual functions name these. */
__device__ __inline__ void __cxa_pure_virtual() { __builtin_trap(); }
__device__ __inline__ void __cxa_deleted_virtual() { __builtin_trap(); }
}

/* `softwarp cc` defines this for kernels that use constexpr code of the C++ library, such as array::at. */
#ifdef SOFTWARP_LIBRARY_THROWS
#define __SW_THROW(name, ...)                                                           \
    __device__ inline __attribute__((noreturn)) void __throw_##name(__VA_ARGS__)        \
    {                                                                                   \
        __assertfail("no exception: " #name, __FILE__, __LINE__, "the C++ library", 1); \
    }
namespace std
{
__SW_THROW(out_of_range, const char *)
__SW_THROW(out_of_range_fmt, const char *, ...)
__SW_THROW(length_error, const char *)
__SW_THROW(invalid_argument, const char *)
__SW_THROW(overflow_error, const char *)
__SW_THROW(bad_optional_access, void)
__SW_THROW(bad_variant_access, const char *)
__SW_THROW(bad_variant_access, bool)
__SW_THROW(bad_variant_access, unsigned)
} // namespace std
#undef __SW_THROW
#endif

__SW_DEVICE void *memcpy(void *__to, const void *__from, size_t __bytes)
{
    return __builtin_memcpy(__to, __from, __bytes);
}
__SW_DEVICE void *memset(void *__to, int __byte, size_t __bytes) { return __builtin_memset(__to, __byte, __bytes); }

/* The clobber keeps the work that is being timed between two readings. */
__SW_DEVICE long long clock64()
{
    long long __ticks;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(__ticks)::"memory");
    return __ticks;
}
__SW_DEVICE clock_t clock() { return clock64(); }
