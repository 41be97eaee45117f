// Descriptors outlive the kernels that use them, are reused in the end, and go with their context. What softwarp
// lacks is refused by name.
// test: run
// env: FAULT=misaligned
// env: FAULT=handle
// expect: block-compressed, packed and planar channel formats are not supported
// expect: sparse arrays and arrays with deferred mapping are not supported
#include "check.h"

enum { ROUNDS = 3000, TEXELS_APART = 128 };

texture<int> unbound;
__device__ int total;

__global__ void add_texel(cudaTextureObject_t object) { total += tex1Dfetch<int>(object, 0) + tex1Dfetch(unbound, 0); }

__global__ void store(cudaSurfaceObject_t object, int x) { surf1Dwrite(1, object, x); }

// Each object is destroyed while its kernel is still queued, and the next one reads other memory.
static void test_reuse()
{
    static int values[2 * TEXELS_APART] = {1};
    values[TEXELS_APART] = ROUNDS;
    int *memory, sum;
    CHECK_OK(cudaMalloc(&memory, sizeof values));
    CHECK_OK(cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice));
    cudaTextureObject_t object;
    for (int round = 0; round < ROUNDS; round++) {
        cudaResourceDesc resource = {cudaResourceTypeLinear};
        cudaTextureDesc sampling = {};
        resource.res.linear = {memory + round % 2 * TEXELS_APART, cudaCreateChannelDesc<int>(), sizeof(int)};
        CHECK_OK(cudaCreateTextureObject(&object, &resource, &sampling, nullptr));
        CHECK(object < ROUNDS / 2);
        add_texel<<<1, 1>>>(object);
        CHECK_OK(cudaDestroyTextureObject(object));
    }
    add_texel<<<1, 1>>>(0);
    CHECK_OK(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
    CHECK_EQUAL(sum, ROUNDS / 2 * (ROUNDS + 1));
}

static void test_refusals()
{
    cudaArray_t array;
    cudaChannelFormatDesc compressed = {8, 8, 8, 8, cudaChannelFormatKindUnsignedBlockCompressed1};
    cudaChannelFormatDesc plain = cudaCreateChannelDesc<int>();
    CHECK_EQUAL(cudaMallocArray(&array, &compressed, 4, 4), cudaErrorNotSupported);
    CHECK_EQUAL(cudaMallocArray(&array, &plain, 4, 4, cudaArraySparse), cudaErrorNotSupported);
    CHECK_OK(cudaMallocArray(&array, &plain, 4, 4));
    CHECK_OK(cudaFreeArray(array));
    CHECK_EQUAL(cudaFreeArray(array), cudaErrorInvalidResourceHandle);
}

static cudaSurfaceObject_t new_surface(cudaArray_t *level)
{
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaMipmappedArray_t mipmap;
    cudaSurfaceObject_t object;
    CHECK_OK(cudaMallocMipmappedArray(&mipmap, &format, {8, 0, 0}, 3, cudaArraySurfaceLoadStore));
    CHECK_OK(cudaGetMipmappedArrayLevel(level, mipmap, 1));
    resource.res.array.array = *level;
    CHECK_OK(cudaCreateSurfaceObject(&object, &resource));
    return object;
}

static void test_reset()
{
    cudaArray_t level;
    cudaResourceDesc resource;
    cudaSurfaceObject_t object = new_surface(&level);
    CHECK_OK(cudaDeviceReset());
    CHECK_EQUAL(cudaArrayGetInfo(nullptr, nullptr, nullptr, level), cudaErrorInvalidResourceHandle);
    CHECK_EQUAL(cudaGetSurfaceObjectResourceDesc(&resource, object), cudaErrorInvalidValue);
}

int main()
{
    test_reuse();
    test_refusals();
    test_reset();
    cudaArray_t level;
    bool is_misaligned = *getenv("FAULT") == 'm';
    store<<<1, 1>>>(is_misaligned ? new_surface(&level) : 0xabcdef, is_misaligned);
    CHECK_EQUAL(cudaDeviceSynchronize(), is_misaligned ? cudaErrorMisalignedAddress : cudaErrorIllegalAddress);
}
