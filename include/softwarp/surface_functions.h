/* The surf* functions on surface objects. They move raw bytes, and x counts bytes. */
#pragma once
#include "texture_functions.h"

/* X(name, shape, parameters, arguments, the geometry that serves it, its coordinates...)
 * The faces of a cubemap are layers. */
// clang-format off
#define __SW_EACH_SURFACE(X) \
    X(surf1D, 1D, (int x), (x), 1d, x, 0, 0) \
    X(surf2D, 2D, (int x, int y), (x, y), 2d, x, y, 0) \
    X(surf3D, 3D, (int x, int y, int z), (x, y, z), 3d, x, y, z) \
    X(surf1DLayered, 1DLayered, (int x, int layer), (x, layer), a1d, layer, x, 0) \
    X(surf2DLayered, 2DLayered, (int x, int y, int layer), (x, y, layer), a2d, layer, x, y) \
    X(surfCubemap, Cubemap, (int x, int y, int face), (x, y, face), a2d, face, x, y) \
    X(surfCubemapLayered, CubemapLayered, (int x, int y, int face), (x, y, face), a2d, face, x, y)
// clang-format on
#define __SW_BOUNDARY cudaSurfaceBoundaryMode boundary = cudaBoundaryModeTrap

/* One instruction for each geometry, size and boundary mode: clang has a builtin for none of them. Operands 0 to 3
 * are the words, 4 is the register of a narrower value, 5 the handle and the rest coordinates. */
#define __SW_SURFACE_ASM(text)                                                                         \
    asm volatile(text                                                                                  \
                 : "+r"(data.words[0]), "+r"(data.words[1]), "+r"(data.words[2]), "+r"(data.words[3]), \
                   "+h"(data.narrow)                                                                   \
                 : "l"(object), "r"(a), "r"(b), "r"(c))
#define __SW_SURFACE_LOAD(form, place, values) __SW_SURFACE_ASM("suld.b." form " " values ", [%5, " place "];")
#define __SW_SURFACE_STORE(form, place, values) __SW_SURFACE_ASM("sust.b." form " [%5, " place "], " values ";")
#define __SW_SURFACE_SIZES(ACCESS, geometry, place, mode)                \
    if (bytes == 1) ACCESS(geometry ".b8." mode, place, "{%4}");         \
    if (bytes == 2) ACCESS(geometry ".b16." mode, place, "{%4}");        \
    if (bytes == 4) ACCESS(geometry ".b32." mode, place, "{%0}");        \
    if (bytes == 8) ACCESS(geometry ".v2.b32." mode, place, "{%0, %1}"); \
    if (bytes == 16) ACCESS(geometry ".v4.b32." mode, place, "{%0, %1, %2, %3}");
#define __SW_SURFACE_ACCESS(verb, ACCESS, geometry, place)                                                       \
    template <size_t bytes>                                                                                      \
    __SW_DEVICE void __sw_##verb##_##geometry(__sw_surface_data &data, cudaSurfaceObject_t object, int a, int b, \
                                              int c, cudaSurfaceBoundaryMode boundary)                           \
    {                                                                                                            \
        static_assert(bytes <= 16 && !(bytes & (bytes - 1)), "a surface access moves 1, 2, 4, 8 or 16 bytes");   \
        if (boundary == cudaBoundaryModeZero) {                                                                  \
            __SW_SURFACE_SIZES(ACCESS, #geometry, place, "zero")                                                 \
        } else if (boundary == cudaBoundaryModeClamp) {                                                          \
            __SW_SURFACE_SIZES(ACCESS, #geometry, place, "clamp")                                                \
        } else {                                                                                                 \
            __SW_SURFACE_SIZES(ACCESS, #geometry, place, "trap")                                                 \
        }                                                                                                        \
    }
#define __SW_SURFACE_GEOMETRY(geometry, place)                    \
    __SW_SURFACE_ACCESS(load, __SW_SURFACE_LOAD, geometry, place) \
    __SW_SURFACE_ACCESS(store, __SW_SURFACE_STORE, geometry, place)

struct __sw_surface_data {
    unsigned words[4];
    unsigned short narrow;
    __SW_METHOD void *home(size_t bytes) { return bytes < 4 ? (void *)&narrow : (void *)words; }
};

__SW_SURFACE_GEOMETRY(1d, "{%6}")
__SW_SURFACE_GEOMETRY(2d, "{%6, %7}")
__SW_SURFACE_GEOMETRY(3d, "{%6, %7, %8, %8}")
__SW_SURFACE_GEOMETRY(a1d, "{%6, %7}")
__SW_SURFACE_GEOMETRY(a2d, "{%6, %7, %8, %8}")
#undef __SW_SURFACE_GEOMETRY
#undef __SW_SURFACE_ACCESS
#undef __SW_SURFACE_SIZES
#undef __SW_SURFACE_STORE
#undef __SW_SURFACE_LOAD
#undef __SW_SURFACE_ASM

#define __SW_SURFACE(name, shape, parameters, arguments, geometry, ...)                                          \
    template <class T>                                                                                           \
    __SW_DEVICE void name##read(T *value, cudaSurfaceObject_t object, __SW_LIST parameters, __SW_BOUNDARY)       \
    {                                                                                                            \
        __sw_surface_data data = {};                                                                             \
        __sw_load_##geometry<sizeof(T)>(data, object, __VA_ARGS__, boundary);                                    \
        __builtin_memcpy((void *)value, data.home(sizeof(T)), sizeof(T));                                        \
    }                                                                                                            \
    template <class T> __SW_DEVICE T name##read(cudaSurfaceObject_t object, __SW_LIST parameters, __SW_BOUNDARY) \
    {                                                                                                            \
        T value;                                                                                                 \
        name##read(&value, object, __SW_LIST arguments, boundary);                                               \
        return value;                                                                                            \
    }                                                                                                            \
    template <class T>                                                                                           \
    __SW_DEVICE void name##write(T value, cudaSurfaceObject_t object, __SW_LIST parameters, __SW_BOUNDARY)       \
    {                                                                                                            \
        __sw_surface_data data = {};                                                                             \
        __builtin_memcpy(data.home(sizeof(T)), (void *)&value, sizeof(T));                                       \
        __sw_store_##geometry<sizeof(T)>(data, object, __VA_ARGS__, boundary);                                   \
    }
__SW_EACH_SURFACE(__SW_SURFACE)
#undef __SW_SURFACE
