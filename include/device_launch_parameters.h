/* threadIdx, blockIdx, blockDim, gridDim and warpSize. */
#ifndef __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#include "vector_types.h"

#ifdef __CUDA__
/* Each member is a property that reads a special register, so the objects are empty and a copy works as well. */
/* clang-format off */
#define __SW_AXIS(axis, special) \
    __declspec(property(get = __read_##axis)) unsigned axis; \
    __SW_DEVICE unsigned __read_##axis() { return __nvvm_read_ptx_sreg_##special##_##axis(); }

#define __SW_BUILT_IN(name, special) \
    struct __sw_##name { \
        __SW_AXIS(x, special) __SW_AXIS(y, special) __SW_AXIS(z, special) \
        __SW_METHOD operator uint3() const { return uint3{x, y, z}; } \
        __SW_METHOD operator dim3() const { return dim3(x, y, z); } \
    }; \
    constexpr __sw_##name name{};

__SW_BUILT_IN(threadIdx, tid)
__SW_BUILT_IN(blockIdx, ctaid)
__SW_BUILT_IN(blockDim, ntid)
__SW_BUILT_IN(gridDim, nctaid)
#undef __SW_AXIS
#undef __SW_BUILT_IN
/* clang-format on */

constexpr int warpSize = 32;
#else
/* For editors, and host compilers that see a kernel template but never use it. */
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
#endif

#endif
