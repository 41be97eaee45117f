/* The channel format of a C++ type. */
#pragma once
#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {
/* A type that no texel can have gets no channels. */
template <class T> struct __sw_texel {
    enum { bits = 0, count = 0, kind = cudaChannelFormatKindNone };
};

#define __SW_TEXEL(type, channel_type, channels, of_kind, floats)                                     \
    template <> struct __sw_texel<type> {                                                             \
        typedef channel_type channel;                                                                 \
        typedef floats normalised;                                                                    \
        enum { bits = 8 * sizeof(channel), count = channels, kind = cudaChannelFormatKind##of_kind }; \
    };
#define __SW_TEXELS(name, channel, kind)          \
    __SW_TEXEL(channel, channel, 1, kind, float)  \
    __SW_TEXEL(name##1, channel, 1, kind, float1) \
    __SW_TEXEL(name##2, channel, 2, kind, float2) \
    __SW_TEXEL(name##4, channel, 4, kind, float4)
#ifdef __CHAR_UNSIGNED__
__SW_TEXEL(char, char, 1, Unsigned, float)
#else
__SW_TEXEL(char, char, 1, Signed, float)
#endif
__SW_TEXELS(char, signed char, Signed)
__SW_TEXELS(uchar, unsigned char, Unsigned)
__SW_TEXELS(short, short, Signed)
__SW_TEXELS(ushort, unsigned short, Unsigned)
__SW_TEXELS(int, int, Signed)
__SW_TEXELS(uint, unsigned, Unsigned)
__SW_TEXELS(float, float, Float)
#undef __SW_TEXELS
#undef __SW_TEXEL

static inline cudaChannelFormatDesc __sw_channels(int bits, int count, int kind)
{
    cudaChannelFormatDesc format = {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
                                    (cudaChannelFormatKind)kind};
    return format;
}

template <class T> inline cudaChannelFormatDesc cudaCreateChannelDesc()
{
    return __sw_channels(__sw_texel<T>::bits, __sw_texel<T>::count, __sw_texel<T>::kind);
}

/* The normalised kinds run 8X1, 8X2, 8X4, 16X1, 16X2, 16X4: unsigned, then signed. */
template <cudaChannelFormatKind kind> inline cudaChannelFormatDesc cudaCreateChannelDesc()
{
    const int nth = kind - cudaChannelFormatKindUnsignedNormalized8X1;
    if (nth < 0 || kind > cudaChannelFormatKindSignedNormalized16X4)
        return __sw_channels(0, 0, cudaChannelFormatKindNone);
    return __sw_channels(nth % 6 < 3 ? 8 : 16, 1 << (unsigned)nth % 3, kind);
}

static inline cudaChannelFormatDesc cudaCreateChannelDescHalf()
{
    return __sw_channels(16, 1, cudaChannelFormatKindFloat);
}
static inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
static inline cudaChannelFormatDesc cudaCreateChannelDescHalf2()
{
    return __sw_channels(16, 2, cudaChannelFormatKindFloat);
}
static inline cudaChannelFormatDesc cudaCreateChannelDescHalf4()
{
    return __sw_channels(16, 4, cudaChannelFormatKindFloat);
}
}
#endif
