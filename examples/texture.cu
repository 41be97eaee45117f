// Enlarges a small picture through a texture, which interpolates between its texels and repeats it past its edges.
//     softwarp run examples/texture.cu
#include <cmath>
#include <cstdio>
#include <cstdlib>

static void check(cudaError_t error)
{
    if (error == cudaSuccess) return;
    fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

const int side = 4, columns = 64, rows = 16;

// Normalised coordinates run from 0 to 1 across the texture, so this shows it twice side by side.
__global__ void enlarge(cudaTextureObject_t picture, float *brightness)
{
    float x = 2.0F * threadIdx.x / columns, y = (float)blockIdx.x / rows;
    brightness[blockIdx.x * columns + threadIdx.x] = tex2D<float>(picture, x, y);
}

int main()
{
    const unsigned char texels[side][side] = {{0, 0, 0, 0}, {0, 255, 128, 0}, {0, 128, 255, 0}, {0, 0, 0, 64}};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned char>();
    cudaArray_t array;
    check(cudaMallocArray(&array, &format, side, side));
    check(cudaMemcpy2DToArray(array, 0, 0, texels, side, side, side, cudaMemcpyHostToDevice));

    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeWrap;
    sampling.filterMode = cudaFilterModeLinear;
    sampling.readMode = cudaReadModeNormalizedFloat; // bytes arrive as floats from 0 to 1
    sampling.normalizedCoords = 1;
    cudaTextureObject_t picture;
    check(cudaCreateTextureObject(&picture, &resource, &sampling, nullptr));

    float *brightness;
    check(cudaMallocManaged(&brightness, rows * columns * sizeof(float)));
    enlarge<<<rows, columns>>>(picture, brightness);
    check(cudaDeviceSynchronize());
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++)
            putchar(" .:-=+*#%@"[lroundf(9 * brightness[row * columns + column])]);
        putchar('\n');
    }

    // The middle of the second copy lies evenly between four texels.
    float middle = brightness[rows / 2 * columns + 3 * columns / 4];
    check(cudaDestroyTextureObject(picture));
    check(cudaFreeArray(array));
    check(cudaFree(brightness));
    return fabsf(middle - (255 + 128) / 510.0F) < 1e-4F ? EXIT_SUCCESS : EXIT_FAILURE;
}
