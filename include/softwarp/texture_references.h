/* texture<> and surface<> variables, which CUDA 12 dropped. In device code clang turns each into a handle.
 * `softwarp cc` turns them off for a file that has a global `texture` or `surface` of its own. */
#pragma once
#include "surface_functions.h"
#include "texture_functions.h"

#ifndef SOFTWARP_NO_TEXTURE_REFERENCES
template <class T, int shape = cudaTextureType1D, cudaTextureReadMode mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
    __host__ texture(int is_normalised = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                     cudaTextureAddressMode address = cudaAddressModeClamp,
                     cudaChannelFormatDesc format = cudaCreateChannelDesc<T>())
        : textureReference()
    {
        normalized = is_normalised;
        __readMode = mode;
        filterMode = filter;
        addressMode[0] = addressMode[1] = addressMode[2] = address;
        channelDesc = format;
    }
};

template <class T, int shape = cudaSurfaceType1D>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {
    __host__ surface(cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) { channelDesc = format; }
};

template <class T, cudaTextureReadMode mode> struct __sw_fetched {
    typedef T type;
};
template <class T> struct __sw_fetched<T, cudaReadModeNormalizedFloat> {
    typedef typename __sw_texel<T>::normalised type;
};

template <class Reference> __SW_DEVICE unsigned long long __sw_handle(Reference reference)
{
    unsigned long long handle;
    asm("mov.b64 %0, %1;" : "=l"(handle) : "l"(reference));
    return handle;
}

#define __SW_BY_REFERENCE(name, shape, parameters, arguments, ...)                                            \
    template <class T, cudaTextureReadMode mode>                                                              \
    __SW_DEVICE typename __sw_fetched<T, mode>::type name(texture<T, cudaTextureType##shape, mode> reference, \
                                                          __SW_LIST parameters)                               \
    {                                                                                                         \
        return name<typename __sw_fetched<T, mode>::type>(__sw_handle(reference), __SW_LIST arguments);       \
    }
__SW_EACH_FETCH(__SW_BY_REFERENCE)
#undef __SW_BY_REFERENCE

template <class T> struct __sw_four;
#define __SW_FOUR(channel, name)            \
    template <> struct __sw_four<channel> { \
        typedef name type;                  \
    };
__SW_FOUR(char, char4)
__SW_FOUR(signed char, char4)
__SW_FOUR(unsigned char, uchar4)
__SW_FOUR(short, short4)
__SW_FOUR(unsigned short, ushort4)
__SW_FOUR(int, int4)
__SW_FOUR(unsigned, uint4)
__SW_FOUR(float, float4)
#undef __SW_FOUR

template <class T, cudaTextureReadMode mode,
          class Four = typename __sw_four<typename __sw_texel<typename __sw_fetched<T, mode>::type>::channel>::type>
__SW_DEVICE Four tex2Dgather(texture<T, cudaTextureType2D, mode> reference, float x, float y, int channel = 0)
{
    return tex2Dgather<Four>(__sw_handle(reference), x, y, channel);
}

#define __SW_BY_REFERENCE(name, shape, parameters, arguments, ...)                                                 \
    template <class T>                                                                                             \
    __SW_DEVICE T name##read(surface<void, cudaSurfaceType##shape> reference, __SW_LIST parameters, __SW_BOUNDARY) \
    {                                                                                                              \
        return name##read<T>(__sw_handle(reference), __SW_LIST arguments, boundary);                               \
    }                                                                                                              \
    template <class T>                                                                                             \
    __SW_DEVICE void name##read(T *value, surface<void, cudaSurfaceType##shape> reference, __SW_LIST parameters,   \
                                __SW_BOUNDARY)                                                                     \
    {                                                                                                              \
        name##read(value, __sw_handle(reference), __SW_LIST arguments, boundary);                                  \
    }                                                                                                              \
    template <class T>                                                                                             \
    __SW_DEVICE void name##write(T value, surface<void, cudaSurfaceType##shape> reference, __SW_LIST parameters,   \
                                 __SW_BOUNDARY)                                                                    \
    {                                                                                                              \
        name##write(value, __sw_handle(reference), __SW_LIST arguments, boundary);                                 \
    }
__SW_EACH_SURFACE(__SW_BY_REFERENCE)
#undef __SW_BY_REFERENCE
#endif
