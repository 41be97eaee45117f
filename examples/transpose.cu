// A matrix transpose in three steps, each following what `softwarp profile` says of the one before.
#include <cstdio>
#include <vector>

constexpr int SIDE = 512, TILE = 32;

__global__ void naive(const float *in, float *out)
{
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    out[x * SIDE + y] = in[y * SIDE + x];
}

template <int PADDING> __global__ void tiled(const float *in, float *out)
{
    __shared__ float tile[TILE][TILE + PADDING];
    int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    tile[y][x] = in[(top + y) * SIDE + left + x];
    __syncthreads();
    out[(left + y) * SIDE + top + x] = tile[x][y];
}

int main()
{
    std::vector<float> matrix(SIDE * SIDE), result(SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) matrix[i] = i;
    size_t bytes = matrix.size() * sizeof(float);
    float *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemcpy(in, matrix.data(), bytes, cudaMemcpyHostToDevice);

    int wrong = 0;
    for (auto kernel : {naive, tiled<0>, tiled<1>}) {
        cudaMemset(out, 0, bytes);
        kernel<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(in, out);
        cudaMemcpy(result.data(), out, bytes, cudaMemcpyDeviceToHost);
        for (int i = 0; i < SIDE * SIDE; i++) wrong += result[i] != matrix[i % SIDE * SIDE + i / SIDE];
    }
    printf("%d wrong\n", wrong);
    cudaFree(in);
    cudaFree(out);
    return wrong != 0;
}
