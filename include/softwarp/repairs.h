/* What `softwarp cc` writes into its copy of code that nvcc accepts and clang does not. */
#pragma once
#pragma clang system_header

template <class T> union __softwarp_unconstructed {
    T value;
    __device__ __softwarp_unconstructed() {}
    __device__ ~__softwarp_unconstructed() {}
};

/* A static reference is not captured, so a lambda sees the shared object and no copy. */
#define __SOFTWARP_SHARED(name)                                                                                    \
    __shared__                                                                                                     \
        __attribute__((aligned(alignof(__softwarp_type_##name)))) __softwarp_unconstructed<__softwarp_type_##name> \
            __softwarp_shared_##name;                                                                              \
    __attribute__((nodebug)) static constexpr __softwarp_type_##name &name = __softwarp_shared_##name.value

#define __SOFTWARP_ZERO(array, element)                                                                     \
    static_assert(__is_trivial(__typeof__(element)), "use a std::vector for a variable number of objects"); \
    __builtin_memset(array, 0, sizeof array)

#ifdef __CUDA_ARCH__
template <class T> __device__ __attribute__((noreturn)) T __softwarp_host_only(const char *file, unsigned line)
{
    __assertfail("device code does not call host code", file, line, "a __host__ __device__ function", 1);
}
#define __SOFTWARP_HOST_CALL(...) ::__softwarp_host_only<decltype(__VA_ARGS__)>(__FILE__, __LINE__)
#define __SOFTWARP_HOST_CODE(...) ::__softwarp_host_only<void>(__FILE__, __LINE__);
#define __SOFTWARP_DEVICE_CALL(...) __VA_ARGS__
#define __SOFTWARP_DEVICE_CODE(...) __VA_ARGS__
#else
template <class T> __attribute__((noreturn)) T __softwarp_device_only(const char *file, unsigned line)
{
    fprintf(stderr, "%s:%u: the host has reached device code in a __host__ __device__ function\n", file, line);
    abort();
}
#define __SOFTWARP_DEVICE_CALL(...) ::__softwarp_device_only<decltype(__VA_ARGS__)>(__FILE__, __LINE__)
#define __SOFTWARP_DEVICE_CODE(...) ::__softwarp_device_only<void>(__FILE__, __LINE__);
#define __SOFTWARP_HOST_CALL(...) __VA_ARGS__
#define __SOFTWARP_HOST_CODE(...) __VA_ARGS__
#endif
