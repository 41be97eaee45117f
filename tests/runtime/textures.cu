// Arrays, their copies, surfaces, views, texture references and the errors of misuse.
// The expected output was recorded on an H200, with this program built by softwarp.
// test: run
#include "check.h"
#include <initializer_list>

#define SHOW(call) printf("%d %s\n", (int)(call), #call)

enum { WIDTH = 5, HEIGHT = 3, ROW = WIDTH * sizeof(int), COUNT = WIDTH * HEIGHT };

texture<float4> linear_reference;
static texture<unsigned char, 2, cudaReadModeNormalizedFloat> picture_reference;
surface<void, 2> surface_reference;
__device__ float floats[40];
__device__ int integers[40];

static int pattern[128], *memory;
static const cudaChannelFormatDesc int_format = cudaCreateChannelDesc<int>();

static void show_array(const char *what, cudaArray_t array)
{
    int texels[COUNT];
    CHECK_OK(cudaMemcpy2DFromArray(texels, ROW, array, 0, 0, ROW, HEIGHT, cudaMemcpyDeviceToHost));
    printf("%s:", what);
    for (int texel : texels) printf(" %x", texel);
    printf("\n");
}

template <class T> static void show_results(const char *what, const char *format, T (&symbol)[40], int count)
{
    T values[40];
    CHECK_OK(cudaGetLastError());
    CHECK_OK(cudaMemcpyFromSymbol(values, symbol, sizeof values));
    printf("%s:", what);
    for (int i = 0; i < count; i++) printf(format, values[i]);
    printf("\n");
}

static cudaArray_t new_array()
{
    cudaArray_t array;
    CHECK_OK(cudaMallocArray(&array, &int_format, WIDTH, HEIGHT, cudaArraySurfaceLoadStore));
    CHECK_OK(cudaMemcpy2DToArray(array, 0, 0, pattern, ROW, ROW, HEIGHT, cudaMemcpyHostToDevice));
    return array;
}

static cudaResourceDesc resource_of(cudaArray_t array)
{
    cudaResourceDesc resource = {cudaResourceTypeArray};
    resource.res.array.array = array;
    return resource;
}

static void test_copies()
{
    cudaArray_t first = new_array(), second = new_array(), narrow;
    CHECK_OK(cudaMemcpyToArray(first, 8, 0, pattern + 20, 36, cudaMemcpyHostToDevice));
    show_array("across rows", first);
    CHECK_OK(cudaMemcpy2DArrayToArray(second, 4, 1, first, 8, 0, 12, 2));
    show_array("rectangle", second);
    CHECK_OK(cudaMallocArray(&narrow, &int_format, 2, 6));
    CHECK_OK(cudaMemcpyArrayToArray(narrow, 4, 0, first, 0, 0, 44));
    CHECK_OK(cudaMemcpyFromArrayAsync(memory, narrow, 0, 1, 40, cudaMemcpyDeviceToDevice));
    CHECK_OK(cudaMemcpy2DToArrayAsync(second, 0, 0, memory, 16, 16, 2, cudaMemcpyDefault));
    show_array("through another shape", second);

    SHOW(cudaMemcpy2DToArray(first, 0, 0, pattern, 24, 24, 1, cudaMemcpyDefault));
    SHOW(cudaMemcpy2DToArray(first, 0, 1, pattern, ROW, ROW, HEIGHT, cudaMemcpyDefault));
    SHOW(cudaMemcpy2DToArray(first, 0, 0, pattern, 8, ROW, HEIGHT, cudaMemcpyDefault));
    SHOW(cudaMemcpy2DToArray(first, 0, 0, pattern, ROW, ROW, HEIGHT, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy2DToArray(nullptr, 0, 0, pattern, ROW, 4, 1, cudaMemcpyDefault));
    SHOW(cudaMemcpyToArray(first, 8, 0, pattern, 56, cudaMemcpyDefault));
    for (cudaArray_t array : {first, second, narrow}) CHECK_OK(cudaFreeArray(array));
}

static cudaError_t try_array(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0)
{
    cudaArray_t array;
    cudaError_t result = cudaMalloc3DArray(&array, &format, extent, flags);
    return result ? result : cudaFreeArray(array);
}

static cudaError_t try_texture(cudaResourceDesc resource, cudaTextureDesc sampling = {})
{
    cudaTextureObject_t object;
    cudaError_t result = cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
    return result ? result : cudaDestroyTextureObject(object);
}

static cudaResourceDesc pitched(void *start, size_t pitch)
{
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {start, int_format, 4, 2, pitch};
    return resource;
}

static void test_misuse()
{
    SHOW(try_array({8, 8, 8, 0, cudaChannelFormatKindUnsigned}, {4, 4, 0}));
    SHOW(try_array({8, 16, 0, 0, cudaChannelFormatKindUnsigned}, {4, 4, 0}));
    SHOW(try_array(cudaCreateChannelDesc<double>(), {4, 4, 0}));
    SHOW(try_array(int_format, {0, 4, 0}));
    SHOW(try_array(int_format, {4, 0, 4}));
    SHOW(try_array(int_format, {4, 4, 0}, cudaArrayLayered));
    SHOW(try_array(int_format, {4, 5, 6}, cudaArrayCubemap));
    SHOW(try_array(int_format, {4, 4, 7}, cudaArrayCubemap | cudaArrayLayered));
    SHOW(try_array(int_format, {4, 4, 4}, cudaArrayTextureGather));
    SHOW(try_array(int_format, {131073, 0, 0}));
    SHOW(try_array(int_format, {4, 65537, 0}));
    SHOW(try_array(int_format, {4, 4, 2049}, cudaArrayLayered));
    SHOW(try_array(int_format, {4, 4, 16385}));
    SHOW(try_array(int_format, {4, 4, 0}, 0x1000));
    SHOW(cudaFreeArray(nullptr));
    SHOW(cudaDestroyTextureObject(0));
    SHOW(cudaDestroyTextureObject(999));
    cudaResourceDesc resource;
    SHOW(cudaGetTextureObjectResourceDesc(&resource, 999));

    cudaArray_t array = new_array(), level;
    SHOW(try_texture(resource_of(nullptr)));
    SHOW(try_texture(resource_of(array), {{}, cudaFilterModeLinear}));
    SHOW(try_texture(resource_of(array), {{}, cudaFilterModePoint, cudaReadModeNormalizedFloat}));
    SHOW(try_texture(pitched(memory, 32)));
    SHOW(try_texture(pitched(memory, 16)));
    SHOW(try_texture(pitched(memory + 8, 32)));
    SHOW(try_texture(pitched(nullptr, 32)));
    CHECK_OK(cudaFreeArray(array));

    cudaMipmappedArray_t mipmap;
    CHECK_OK(cudaMallocMipmappedArray(&mipmap, &int_format, {8, 8, 0}, 9));
    SHOW(cudaGetMipmappedArrayLevel(&level, mipmap, 3));
    SHOW(cudaGetMipmappedArrayLevel(&level, mipmap, 4));
    CHECK_OK(cudaFreeMipmappedArray(mipmap));
}

__global__ void read_surface(cudaSurfaceObject_t object)
{
    int i = threadIdx.x, x = 8 * i - 8, *out = integers + 8 * i;
    out[0] = surf2Dread<int>(object, x, 1, cudaBoundaryModeZero);
    out[1] = surf2Dread<int>(object, x, 2 * i - 1, cudaBoundaryModeClamp);
    out[2] = surf2Dread<signed char>(object, x + 1, 1, cudaBoundaryModeClamp);
    out[3] = surf2Dread<unsigned short>(object, x + 2, 2, cudaBoundaryModeZero);
    *(int2 *)&out[4] = surf2Dread<int2>(object, x, 1, cudaBoundaryModeZero);
    *(int2 *)&out[6] = surf2Dread<int2>(object, x, 1, cudaBoundaryModeClamp);
}

__global__ void write_surface(cudaSurfaceObject_t object)
{
    int i = threadIdx.x;
    if (i < 2) surf2Dwrite(make_short4(i, 2, 3, 4), object, 8 * i, 0);
    surf2Dwrite((char)(0xf0 + i), object, 7 * i, 1, cudaBoundaryModeZero);
    if (i == 3) surf2Dwrite(0x77, surface_reference, 40, 9, cudaBoundaryModeClamp);
}

__global__ void through_layers(cudaSurfaceObject_t layers, cudaSurfaceObject_t volume, cudaSurfaceObject_t cube)
{
    int i = threadIdx.x;
    surf2DLayeredwrite(10 + i, layers, 4, 1, i);
    surf3Dwrite(20 + i, volume, 4, 1, i);
    surfCubemapwrite(30 + i, cube, 4, 1, i);
    __syncthreads();
    integers[i] = surf2DLayeredread<int>(layers, 4, 1, 6 - i, cudaBoundaryModeZero);
    integers[6 + i] = surf3Dread<int>(volume, 4, 1, 7 - i, cudaBoundaryModeClamp);
    integers[12 + i] = surfCubemapread<int>(cube, 4, 1, 5 - i);
}

static cudaSurfaceObject_t new_surface(unsigned flags)
{
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaSurfaceObject_t object;
    CHECK_OK(cudaMalloc3DArray(&resource.res.array.array, &int_format, {2, 2, 6}, flags | cudaArraySurfaceLoadStore));
    CHECK_OK(cudaCreateSurfaceObject(&object, &resource));
    return object;
}

static void test_surfaces()
{
    cudaArray_t array = new_array();
    cudaResourceDesc resource = resource_of(array);
    cudaSurfaceObject_t object;
    CHECK_OK(cudaCreateSurfaceObject(&object, &resource));
    read_surface<<<1, 5>>>(object);
    show_results("surface reads", " %x", integers, 40);
    through_layers<<<1, 6>>>(new_surface(cudaArrayLayered), new_surface(0), new_surface(cudaArrayCubemap));
    show_results("layers", " %d", integers, 18);
    CHECK_OK(cudaBindSurfaceToArray(surface_reference, array));
    write_surface<<<1, 4>>>(object);
    show_array("surface writes", array);
}

__global__ void read_own_texture(const cudaTextureObject_t *objects)
{
    integers[threadIdx.x] = tex2DLayered<short2>(objects[threadIdx.x % 3], 1, 0, threadIdx.x / 3).y;
}

// Each lane has its own object, and each object sees other layers of one array, in another format.
static void test_views()
{
    cudaMemcpy3DParms copy = {};
    copy.extent = {2, 2, 6};
    copy.srcPtr = make_cudaPitchedPtr(pattern, 8, 2, 2);
    copy.kind = cudaMemcpyHostToDevice;
    CHECK_OK(cudaMalloc3DArray(&copy.dstArray, &int_format, copy.extent, cudaArrayLayered));
    CHECK_OK(cudaMemcpy3D(&copy));
    cudaResourceDesc resource = resource_of(copy.dstArray);
    cudaTextureDesc sampling = {};
    cudaTextureObject_t objects[3];
    for (unsigned i = 0; i < 3; i++) {
        cudaResourceViewDesc view = {cudaResViewFormatSignedShort2, 2, 2, 6, 0, 0, 2 * i, 2 * i + 1};
        CHECK_OK(cudaCreateTextureObject(&objects[i], &resource, &sampling, &view));
    }
    CHECK_OK(cudaMemcpy(memory, objects, sizeof objects, cudaMemcpyHostToDevice));
    read_own_texture<<<1, 9>>>((cudaTextureObject_t *)memory);
    show_results("views", " %x", integers, 9);
    cudaResourceViewDesc view;
    CHECK_OK(cudaGetTextureObjectResourceViewDesc(&view, objects[1]));
    CHECK_OK(cudaGetTextureObjectResourceDesc(&resource, objects[1]));
    CHECK(view.firstLayer == 2 && resource.res.array.array == copy.dstArray);
}

__global__ void read_linear(int first, int to)
{
    floats[to + threadIdx.x] = tex1Dfetch(linear_reference, first + threadIdx.x).y;
}

__global__ void read_picture(int to)
{
    floats[to + threadIdx.x] = tex2D(picture_reference, 1.25F * threadIdx.x, 0.75F);
}

// Nothing waits between the launches: each must keep the binding that it was made with.
static void test_references()
{
    float counting[256];
    for (int i = 0; i < 256; i++) counting[i] = i;
    CHECK_OK(cudaMemcpy(memory, counting, sizeof counting, cudaMemcpyHostToDevice));
    size_t offset;
    CHECK_OK(cudaBindTexture(nullptr, linear_reference, memory, 48));
    read_linear<<<1, 4>>>(0, 0);
    CHECK_OK(cudaBindTexture(&offset, linear_reference, memory + 140));
    read_linear<<<1, 4>>>(offset / sizeof(float4), 4);
    show_results("linear reference", " %g", floats, 8);
    SHOW(cudaBindTexture(nullptr, linear_reference, memory + 4, 48));
    SHOW(cudaUnbindTexture(linear_reference));
    SHOW(cudaGetTextureAlignmentOffset(&offset, linear_reference));
    cudaGetLastError();

    cudaArray_t array;
    CHECK_OK(cudaMallocArray(&array, &picture_reference.channelDesc, 4, 2));
    CHECK_OK(cudaMemcpyToArray(array, 0, 0, pattern + 9, 8, cudaMemcpyHostToDevice));
    CHECK_OK(cudaBindTextureToArray(picture_reference, array));
    read_picture<<<1, 5>>>(0);
    picture_reference.filterMode = cudaFilterModeLinear;
    picture_reference.addressMode[0] = cudaAddressModeBorder;
    read_picture<<<1, 5>>>(5);
    CHECK_OK(cudaMemcpy(memory, pattern, sizeof pattern, cudaMemcpyHostToDevice));
    CHECK_OK(cudaBindTexture2D(nullptr, picture_reference, memory, 4, 2, 64));
    read_picture<<<1, 5>>>(10);
    show_results("picture reference", " %.9g", floats, 15);
}

int main()
{
    for (unsigned i = 0; i < 128; i++) pattern[i] = (int)(0x04030201U + i * 0x04040404U);
    CHECK_OK(cudaMalloc(&memory, 4096));
    test_copies();
    test_misuse();
    cudaGetLastError();
    test_views();
    test_surfaces();
    test_references();
}
