/* The words that CUDA adds to C++. Outside CUDA source they mean nothing.
 *
 * __noinline__ is missing on purpose: clang knows it as a keyword, and a macro would break the C++ library's
 * __attribute__((__noinline__)). */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDA__
#define __location__(where) __attribute__((where))
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
/* The driver API fills a module's constants unseen, and clang would take a static one for its initial value.
 * After clang 19 it does so even for one that is marked as used, so there they go in global memory. */
#ifdef __SW_CONSTANT_ALIGNMENT /* see src/cc/constant_space.c */
#define __constant__ __attribute__((constant, used, aligned(__SW_CONSTANT_ALIGNMENT)))
#elif defined(__SOFTWARP_MODULE__) && __clang_major__ > 19
#define __constant__ __attribute__((device, used))
#elif defined(__SOFTWARP_MODULE__)
#define __constant__ __attribute__((constant, used))
#else
#define __constant__ __attribute__((constant))
#endif
#define __managed__ __attribute__((device, section("sw_managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#if __has_attribute(grid_constant)
#define __grid_constant__ __attribute__((grid_constant))
#elif defined(__CUDA_ARCH__)
#define __grid_constant__ __attribute__((annotate("__sw_grid_constant")))
#else
#define __grid_constant__
#endif
#else
#define __location__(where)
/* Code that also builds without CUDA often defines these two itself. */
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __grid_constant__
#endif

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __no_return__ __attribute__((noreturn))
#define __nv_pure__ __attribute__((pure))

/* Hints to NVIDIA's compiler, which change no result. */
#define __inline_hint__
#define __maxnreg__(registers)
#define __local_maxnreg__(registers)
#define __device_builtin__
#define __cudart_builtin__

/* sm_80 has none of the features that can be asked for. */
#define __CUDA_ARCH_HAS_FEATURE__(feature) 0

#define CUDARTAPI
#define CUDARTAPI_CDECL

/* For our own small functions. Without debug information of their own, they take their caller's source line. */
#define __SW_INLINE __inline__ __attribute__((always_inline, nodebug))
#define __SW_DEVICE static __device__ __SW_INLINE
#define __SW_METHOD __device__ __SW_INLINE
/* For functions that old GPUs lacked, so that programs bring their own: theirs wins over a template. */
#define __SW_REPLACEABLE template <int = 0> __SW_DEVICE

#endif
