/* The tex* functions on texture objects. A fetch gives four 32-bit words, whatever the texel's type. */
#pragma once
#include "../channel_descriptor.h"

#define __SW_LIST(...) __VA_ARGS__

/* X(name, shape, parameters, arguments, the instruction's form, its operands after the handle, their values...) */
// clang-format off
#define __SW_EACH_FETCH(X) \
    X(tex1Dfetch, 1D, (int x), (x), "1d.v4.f32.s32", "{%5}]", "r"(x)) \
    __SW_FETCHES(X, tex1D, 1D, (float x), (x), float, "1d", "{%5}]", "%6", "{%6}, {%7}", ("f"(dx), "f"(dy)), "f"(x)) \
    __SW_FETCHES(X, tex2D, 2D, (float x, float y), (x, y), float2, "2d", "{%5, %6}]", "%7", "{%7, %8}, {%9, %10}", \
                 __SW_GRADIENTS_2D, "f"(x), "f"(y)) \
    __SW_FETCHES(X, tex3D, 3D, (float x, float y, float z), (x, y, z), float4, "3d", "{%5, %6, %7, %7}]", "%8", \
                 "{%8, %9, %10, %10}, {%11, %12, %13, %13}", __SW_GRADIENTS_3D, "f"(x), "f"(y), "f"(z)) \
    __SW_FETCHES(X, tex1DLayered, 1DLayered, (float x, int layer), (x, layer), float, "a1d", "{%5, %6}]", "%7", \
                 "{%7}, {%8}", ("f"(dx), "f"(dy)), "r"(layer), "f"(x)) \
    __SW_FETCHES(X, tex2DLayered, 2DLayered, (float x, float y, int layer), (x, y, layer), float2, "a2d", \
                 "{%5, %6, %7, %7}]", "%8", "{%8, %9}, {%10, %11}", __SW_GRADIENTS_2D, "r"(layer), "f"(x), "f"(y)) \
    __SW_FETCHES(X, texCubemap, Cubemap, (float x, float y, float z), (x, y, z), float4, "cube", "{%5, %6, %7, %7}]", \
                 "%8", "{%8, %9, %10, %10}, {%11, %12, %13, %13}", __SW_GRADIENTS_3D, "f"(x), "f"(y), "f"(z)) \
    __SW_FETCHES(X, texCubemapLayered, CubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer), \
                 float4, "acube", "{%5, %6, %7, %8}]", "%9", "{%9, %10, %11, %11}, {%12, %13, %14, %14}", \
                 __SW_GRADIENTS_3D, "r"(layer), "f"(x), "f"(y), "f"(z))
#define __SW_GRADIENTS_2D ("f"(dx.x), "f"(dx.y), "f"(dy.x), "f"(dy.y))
#define __SW_GRADIENTS_3D ("f"(dx.x), "f"(dx.y), "f"(dx.z), "f"(dy.x), "f"(dy.y), "f"(dy.z))
#define __SW_FETCHES(X, name, shape, parameters, arguments, gradient, geometry, place, level_text, gradient_text, \
                     gradients, ...) \
    X(name, shape, parameters, arguments, geometry ".v4.f32.f32", place, __VA_ARGS__) \
    X(name##Lod, shape, (__SW_LIST parameters, float level), (__SW_LIST arguments, level), \
      "level." geometry ".v4.f32.f32", place ", " level_text, __VA_ARGS__, "f"(level)) \
    X(name##Grad, shape, (__SW_LIST parameters, gradient dx, gradient dy), (__SW_LIST arguments, dx, dy), \
      "grad." geometry ".v4.f32.f32", place ", " gradient_text, __VA_ARGS__, __SW_LIST gradients)
// clang-format on

template <class T> __SW_DEVICE T __sw_texel_of(const float *words)
{
    typedef __sw_texel<T> texel;
    static_assert(texel::count != 0, "a texel has 1, 2 or 4 channels of float, or of an integer of up to 32 bits");
    typename texel::channel channels[texel::count];
    for (int i = 0; i < texel::count; i++) __builtin_memcpy(&channels[i], &words[i], sizeof channels[i]);
    return __builtin_bit_cast(T, channels);
}

#define __SW_WORDS "=f"(words[0]), "=f"(words[1]), "=f"(words[2]), "=f"(words[3])
#define __SW_FETCH(name, shape, parameters, arguments, form, operands, ...)                               \
    template <class T> __SW_DEVICE T name(cudaTextureObject_t object, __SW_LIST parameters)               \
    {                                                                                                     \
        float words[4];                                                                                   \
        asm("tex." form " {%0, %1, %2, %3}, [%4, " operands ";" : __SW_WORDS : "l"(object), __VA_ARGS__); \
        return __sw_texel_of<T>(words);                                                                   \
    }                                                                                                     \
    template <class T> __SW_DEVICE void name(T *texel, cudaTextureObject_t object, __SW_LIST parameters)  \
    {                                                                                                     \
        *texel = name<T>(object, __SW_LIST arguments);                                                    \
    }
__SW_EACH_FETCH(__SW_FETCH)
#undef __SW_FETCH

template <class T> __SW_DEVICE T tex2Dgather(cudaTextureObject_t object, float x, float y, int channel = 0)
{
    float words[4];
#define __SW_GATHER(letter) \
    asm("tld4." letter ".2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}];" : __SW_WORDS : "l"(object), "f"(x), "f"(y))
    switch (channel) {
    case 1: __SW_GATHER("g"); break;
    case 2: __SW_GATHER("b"); break;
    case 3: __SW_GATHER("a"); break;
    default: __SW_GATHER("r"); break;
    }
    return __sw_texel_of<T>(words);
}
#undef __SW_GATHER
#undef __SW_WORDS

template <class T>
__SW_DEVICE void tex2Dgather(T *texels, cudaTextureObject_t object, float x, float y, int channel = 0)
{
    *texels = tex2Dgather<T>(object, x, y, channel);
}
