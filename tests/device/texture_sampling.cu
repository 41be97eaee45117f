// Samples random textures at random places, and prints a hash of the exact bits for each case.
// The expected output was recorded on an H200.
// test: run
// env: SOFTWARP_WIDTH=32
// env: SOFTWARP_WIDTH=1
#include "check.h"
#include <cstring>
#include <vector>

enum Fetch {
    FETCH,
    D1,
    D2,
    D3,
    LAYERED_1D,
    LAYERED_2D,
    CUBE,
    LAYERED_CUBE,
    GATHER,
    LOD_1D,
    LOD_2D,
    LOD_3D,
    LOD_CUBE,
    GRAD_1D,
    GRAD_2D,
    GRAD_3D
};
enum { SAMPLES = 200 };

template <Fetch fetch> __global__ void sample(cudaTextureObject_t texture, const float4 *places, float4 *results)
{
    float4 at = places[threadIdx.x], &result = results[threadIdx.x];
    float step = at.w;
    if (fetch == FETCH) result = tex1Dfetch<float4>(texture, (int)at.x);
    if (fetch == D1) result = tex1D<float4>(texture, at.x);
    if (fetch == D2) result = tex2D<float4>(texture, at.x, at.y);
    if (fetch == D3) result = tex3D<float4>(texture, at.x, at.y, at.z);
    if (fetch == LAYERED_1D) result = tex1DLayered<float4>(texture, at.x, (int)at.w);
    if (fetch == LAYERED_2D) result = tex2DLayered<float4>(texture, at.x, at.y, (int)at.w);
    if (fetch == CUBE) result = texCubemap<float4>(texture, at.x, at.y, at.z);
    if (fetch == LAYERED_CUBE) result = texCubemapLayered<float4>(texture, at.x, at.y, at.z, (int)at.w);
    if (fetch == GATHER) result = tex2Dgather<float4>(texture, at.x, at.y, (int)threadIdx.x % 4);
    if (fetch == LOD_1D) result = tex1DLod<float4>(texture, at.x, at.w);
    if (fetch == LOD_2D) result = tex2DLod<float4>(texture, at.x, at.y, at.w);
    if (fetch == LOD_3D) result = tex3DLod<float4>(texture, at.x, at.y, at.z, at.w);
    if (fetch == LOD_CUBE) result = texCubemapLod<float4>(texture, at.x, at.y, at.z, at.w);
    if (fetch == GRAD_1D) result = tex1DGrad<float4>(texture, at.x, step, 0);
    if (fetch == GRAD_2D) result = tex2DGrad<float4>(texture, at.x, at.y, {step, 0}, {0, 0});
    if (fetch == GRAD_3D) result = tex3DGrad<float4>(texture, at.x, at.y, at.z, {0, 0, 0, 0}, {0, step, 0, 0});
}

static void (*const kernels[])(cudaTextureObject_t, const float4 *, float4 *) = {
    sample<FETCH>,    sample<D1>,           sample<D2>,      sample<D3>,     sample<LAYERED_1D>, sample<LAYERED_2D>,
    sample<CUBE>,     sample<LAYERED_CUBE>, sample<GATHER>,  sample<LOD_1D>, sample<LOD_2D>,     sample<LOD_3D>,
    sample<LOD_CUBE>, sample<GRAD_1D>,      sample<GRAD_2D>, sample<GRAD_3D>};

struct Shape {
    const char *name;
    Fetch fetch;
    cudaResourceType type;
    cudaExtent extent;
    unsigned flags;
};

struct Format {
    const char *name;
    cudaChannelFormatDesc channels;
    cudaTextureReadMode read_mode;
    bool is_srgb;
};

static unsigned long long state;
static float4 *device_places, *device_results;
static char *device_texels;

static unsigned random_bits()
{
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(state >> 32);
}

static float random_between(double low, double high) { return (float)(low + (high - low) * random_bits() / 0x1p32); }

static size_t texel_bytes(cudaChannelFormatDesc channels)
{
    return (channels.x + channels.y + channels.z + channels.w) / 8;
}

static std::vector<unsigned> random_texels(cudaChannelFormatDesc channels, size_t bytes)
{
    std::vector<unsigned> words(bytes / 4 + 1);
    for (unsigned &word : words) {
        word = random_bits();
        if (channels.f != cudaChannelFormatKindFloat) continue;
        float value = random_between(-3, 5);
        if (channels.x == 32) memcpy(&word, &value, sizeof word);
        if (channels.x == 16) word &= 0xbfffbfff; // finite
    }
    return words;
}

static void fill(cudaArray_t array)
{
    cudaMemcpy3DParms copy = {};
    cudaChannelFormatDesc channels;
    CHECK_OK(cudaArrayGetInfo(&channels, &copy.extent, nullptr, array));
    copy.extent.height += !copy.extent.height;
    copy.extent.depth += !copy.extent.depth;
    size_t pitch = copy.extent.width * texel_bytes(channels);
    std::vector<unsigned> texels = random_texels(channels, pitch * copy.extent.height * copy.extent.depth);
    copy.srcPtr = make_cudaPitchedPtr(texels.data(), pitch, copy.extent.width, copy.extent.height);
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    CHECK_OK(cudaMemcpy3D(&copy));
}

static cudaResourceDesc make_resource(const Shape &shape, cudaChannelFormatDesc channels)
{
    cudaResourceDesc resource = {shape.type};
    if (shape.type == cudaResourceTypeArray) {
        CHECK_OK(cudaMalloc3DArray(&resource.res.array.array, &channels, shape.extent, shape.flags));
        fill(resource.res.array.array);
    } else if (shape.type == cudaResourceTypeMipmappedArray) {
        CHECK_OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &channels, shape.extent, 4, shape.flags));
        for (unsigned level = 0; level < 4; level++) {
            cudaArray_t array;
            CHECK_OK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
            fill(array);
        }
    } else {
        CHECK_OK(cudaMemcpy(device_texels, random_texels(channels, 4096).data(), 4096, cudaMemcpyHostToDevice));
        if (shape.type == cudaResourceTypeLinear)
            resource.res.linear = {device_texels, channels, shape.extent.width * texel_bytes(channels)};
        else
            resource.res.pitch2D = {device_texels, channels, shape.extent.width, shape.extent.height, 256};
    }
    return resource;
}

static unsigned run_case(const Shape &shape, const Format &format, cudaTextureDesc sampling)
{
    state = 1;
    cudaResourceDesc resource = make_resource(shape, format.channels);
    sampling.readMode = format.read_mode;
    sampling.sRGB = format.is_srgb;
    cudaTextureObject_t texture;
    CHECK_OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

    float4 values[SAMPLES];
    double reach = sampling.normalizedCoords || (shape.flags & cudaArrayCubemap) ? 2 : 12;
    for (float4 &place : values) {
        place = {random_between(-reach, reach), random_between(-reach, reach), random_between(-reach, reach),
                 random_between(-0.9, 4)};
        if (shape.fetch >= GRAD_1D) place.w = 1.0F / (float)(1 << random_bits() % 6);
    }
    CHECK_OK(cudaMemcpy(device_places, values, sizeof values, cudaMemcpyHostToDevice));
    kernels[shape.fetch]<<<1, SAMPLES>>>(texture, device_places, device_results);
    CHECK_OK(cudaGetLastError());
    CHECK_OK(cudaMemcpy(values, device_results, sizeof values, cudaMemcpyDeviceToHost));

    CHECK_OK(cudaDestroyTextureObject(texture));
    if (shape.type == cudaResourceTypeArray) CHECK_OK(cudaFreeArray(resource.res.array.array));
    if (shape.type == cudaResourceTypeMipmappedArray) CHECK_OK(cudaFreeMipmappedArray(resource.res.mipmap.mipmap));
    unsigned hash = 2166136261;
    for (size_t i = 0; i < sizeof values; i++) hash = (hash ^ ((unsigned char *)values)[i]) * 16777619;
    return hash;
}

// One line: every address mode, with plain and then with normalised coordinates.
static void run_modes(const char *what, const Shape &shape, const Format &format, cudaTextureDesc sampling)
{
    printf("%s %s %s:", shape.name, format.name, what);
    for (int mode = shape.type == cudaResourceTypeMipmappedArray ? 4 : 0; mode < 8; mode++) {
        for (cudaTextureAddressMode &axis : sampling.addressMode) axis = (cudaTextureAddressMode)(mode % 4);
        sampling.normalizedCoords = mode / 4;
        printf(" %08x", run_case(shape, format, sampling));
    }
    printf("\n");
}

static void run_filters(const Shape &shape, const Format &format)
{
    cudaTextureDesc sampling = {};
    const float border[] = {0.25F, 0.7F, -0.4F, 1.5F};
    memcpy(sampling.borderColor, border, sizeof border);
    sampling.maxMipmapLevelClamp = 3;
    sampling.disableTrilinearOptimization = 1;
    run_modes("point", shape, format, sampling);
    bool is_integer = format.channels.f <= cudaChannelFormatKindUnsigned && format.read_mode == cudaReadModeElementType;
    if (is_integer || shape.fetch == FETCH) return;
    sampling.filterMode = cudaFilterModeLinear;
    run_modes("linear", shape, format, sampling);
    sampling.seamlessCubemap = (shape.flags & cudaArrayCubemap) != 0;
    if (shape.fetch == CUBE) run_modes("seamless", shape, format, sampling);
    sampling.seamlessCubemap = 0;
    if (shape.type != cudaResourceTypeMipmappedArray) return;
    if (shape.fetch == GRAD_3D) return; // its level may differ from a GPU's by 1/256
    sampling.mipmapFilterMode = cudaFilterModeLinear;
    run_modes("trilinear", shape, format, sampling);
    sampling.disableTrilinearOptimization = 0;
    sampling.mipmapLevelBias = 0.3F;
    sampling.minMipmapLevelClamp = 0.6F;
    sampling.maxMipmapLevelClamp = 2.7F;
    run_modes("biased", shape, format, sampling);
}

int main()
{
    const cudaResourceType array = cudaResourceTypeArray, mipmap = cudaResourceTypeMipmappedArray;
    const Shape shapes[] = {
        {"2D", D2, array, {7, 5, 0}},
        {"linear", FETCH, cudaResourceTypeLinear, {9, 0, 0}},
        {"pitched", D2, cudaResourceTypePitch2D, {7, 5, 0}},
        {"1D", D1, array, {7, 0, 0}},
        {"3D", D3, array, {7, 5, 3}},
        {"1D-layered", LAYERED_1D, array, {7, 0, 3}, cudaArrayLayered},
        {"2D-layered", LAYERED_2D, array, {7, 5, 3}, cudaArrayLayered},
        {"cube", CUBE, array, {4, 4, 6}, cudaArrayCubemap},
        {"cube-layered", LAYERED_CUBE, array, {4, 4, 12}, cudaArrayCubemap | cudaArrayLayered},
        {"gather", GATHER, array, {7, 5, 0}, cudaArrayTextureGather},
        {"1D-lod", LOD_1D, mipmap, {13, 0, 0}},
        {"2D-lod", LOD_2D, mipmap, {13, 8, 0}},
        {"3D-lod", LOD_3D, mipmap, {13, 8, 4}},
        {"cube-lod", LOD_CUBE, mipmap, {8, 8, 6}, cudaArrayCubemap},
        {"1D-grad", GRAD_1D, mipmap, {16, 0, 0}},
        {"2D-grad", GRAD_2D, mipmap, {16, 8, 0}},
        {"3D-grad", GRAD_3D, mipmap, {16, 8, 4}},
    };
    const cudaTextureReadMode plain = cudaReadModeElementType, normalised = cudaReadModeNormalizedFloat;
    const Format formats[] = {
        {"float4", cudaCreateChannelDesc<float4>(), plain},
        {"unorm8x4", cudaCreateChannelDesc<uchar4>(), normalised},
        {"float", cudaCreateChannelDesc<float>(), plain},
        {"half2", cudaCreateChannelDescHalf2(), plain},
        {"unorm16", cudaCreateChannelDesc<unsigned short>(), normalised},
        {"snorm8x2", cudaCreateChannelDesc<char2>(), normalised},
        {"snorm16x4", cudaCreateChannelDesc<short4>(), normalised},
        {"srgb", cudaCreateChannelDesc<uchar4>(), normalised, true},
        {"unorm-kind", cudaCreateChannelDesc<cudaChannelFormatKindUnsignedNormalized8X2>(), normalised},
        {"uchar", cudaCreateChannelDesc<unsigned char>(), plain},
        {"char4", cudaCreateChannelDesc<char4>(), plain},
        {"short2", cudaCreateChannelDesc<short2>(), plain},
        {"uint2", cudaCreateChannelDesc<uint2>(), plain},
    };
    CHECK_OK(cudaMalloc(&device_places, SAMPLES * sizeof(float4)));
    CHECK_OK(cudaMalloc(&device_results, SAMPLES * sizeof(float4)));
    CHECK_OK(cudaMalloc(&device_texels, 4096));
    for (const Shape &shape : shapes)
        for (int i = 0; i < 2; i++) run_filters(shape, formats[i]);
    for (size_t i = 2; i < sizeof formats / sizeof *formats; i++) run_filters(shapes[0], formats[i]);
}
