// test: run
// env: SOFTWARP_THREADS=3
// env: SOFTWARP_WIDTH=1
/* The kernels that every course teaches, each compared with a plain loop on the host. */
#include "check.h"
#include <cuda_fp16.h>
#include <vector>

template <class T> struct Array {
    std::vector<T> host;
    T *device;

    template <class Element> Array(int count, Element element)
    {
        for (int i = 0; i < count; i++) host.push_back(element(i));
        CHECK_OK(cudaMalloc(&device, count * sizeof(T)));
        CHECK_OK(cudaMemcpy(device, host.data(), count * sizeof(T), cudaMemcpyHostToDevice));
    }
    explicit Array(int count) : Array(count, [](int) { return T(); }) {}
    ~Array() { CHECK_OK(cudaFree(device)); }

    const std::vector<T> &fetch()
    {
        CHECK_OK(cudaGetLastError());
        CHECK_OK(cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDeviceToHost));
        return host;
    }
};

template <class T, int Tile> __global__ void multiply(const T *a, const T *b, T *c, int n)
{
    __shared__ T a_tile[Tile][Tile], b_tile[Tile][Tile];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;
    T sum = 0;
    for (int start = 0; start < n; start += Tile) {
        a_tile[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
        b_tile[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
        __syncthreads();
        for (int k = 0; k < Tile; k++) sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    if (row < n && column < n) c[row * n + column] = sum;
}

template <class T, int Tile> void check_multiply(int n)
{
    Array<T> a(n * n, [](int i) { return i % 7 - 3; }), b(n * n, [](int i) { return i % 11; }), c(n * n);
    int tiles = (n + Tile - 1) / Tile;
    multiply<T, Tile><<<dim3(tiles, tiles), dim3(Tile, Tile)>>>(a.device, b.device, c.device, n);
    c.fetch();
    for (int i = 0; i < n * n; i++) {
        T sum = 0;
        for (int k = 0; k < n; k++) sum += a.host[i / n * n + k] * b.host[k * n + i % n];
        CHECK(c.host[i] == sum);
    }
}

struct Volume {
    int3 size;
    const int *cells;

    __host__ __device__ int at(int x, int y, int z) const
    {
        bool inside = x >= 0 && x < size.x && y >= 0 && y < size.y && z >= 0 && z < size.z;
        return inside ? cells[(z * size.y + y) * size.x + x] : 0;
    }
    __host__ __device__ int smooth(int x, int y, int z, int4 weights) const
    {
        return weights.w * at(x, y, z) + weights.x * at(x - 1, y, z) + weights.y * at(x, y + 1, z) +
               weights.z * at(x, y, z - 1);
    }
};

__global__ void stencil(Volume volume, int4 weights, int *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y,
        z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= volume.size.x || y >= volume.size.y || z >= volume.size.z) return;
    out[(z * volume.size.y + y) * volume.size.x + x] = volume.smooth(x, y, z, weights);
}

void check_stencil()
{
    Array<int> in(13 * 7 * 5, [](int i) { return i * i % 31; }), out(13 * 7 * 5);
    int4 weights = make_int4(2, 3, 5, 7);
    stencil<<<dim3(3, 3, 2), dim3(5, 3, 3)>>>(Volume{{13, 7, 5}, in.device}, weights, out.device);
    out.fetch();
    Volume volume{{13, 7, 5}, in.host.data()};
    for (int i = 0; i < 13 * 7 * 5; i++) CHECK_EQUAL(out.host[i], volume.smooth(i % 13, i / 13 % 7, i / 91, weights));
}

/* Lanes loop for different times, and index an array of their own. */
__host__ __device__ unsigned commonest_digit_of_collatz(unsigned n)
{
    unsigned counts[10] = {}, best = 0;
    for (; n > 1; n = n % 2 ? 3 * n + 1 : n / 2) counts[n % 10]++;
    for (unsigned digit = 1; digit < 10; digit++)
        if (counts[digit] > counts[best]) best = digit;
    return best;
}

__device__ unsigned histogram[10];

__global__ void count_digits(unsigned limit)
{
    __shared__ unsigned bins[10];
    if (threadIdx.x < 10) bins[threadIdx.x] = 0;
    __syncthreads();
    for (unsigned n = blockIdx.x * blockDim.x + threadIdx.x; n < limit; n += gridDim.x * blockDim.x)
        atomicAdd(&bins[commonest_digit_of_collatz(n)], 1);
    __syncthreads();
    if (threadIdx.x < 10) atomicAdd(&histogram[threadIdx.x], bins[threadIdx.x]);
}

void check_histogram()
{
    unsigned got[10], wanted[10] = {};
    count_digits<<<7, 50>>>(3000);
    for (unsigned n = 0; n < 3000; n++) wanted[commonest_digit_of_collatz(n)]++;
    CHECK_OK(cudaMemcpyFromSymbol(got, histogram, sizeof got));
    for (int digit = 0; digit < 10; digit++) CHECK_EQUAL(got[digit], wanted[digit]);
}

__global__ void prefix_sums(int *values)
{
    extern __shared__ int warp_sums[];
    int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize, sum = values[threadIdx.x];
    for (int step = 1; step < warpSize; step *= 2) {
        int earlier = __shfl_up_sync(~0u, sum, step);
        if (lane >= step) sum += earlier;
    }
    if (lane == warpSize - 1) warp_sums[warp] = sum;
    __syncthreads();
    for (int earlier = 0; earlier < warp; earlier++) sum += warp_sums[earlier];
    values[threadIdx.x] = sum;
}

void check_scan()
{
    Array<int> values(1024, [](int i) { return i; });
    prefix_sums<<<1, 1024, 32 * sizeof(int)>>>(values.device);
    values.fetch();
    for (int i = 0; i < 1024; i++) CHECK_EQUAL(values.host[i], i * (i + 1) / 2);
}

template <class T> __host__ __device__ T wave(T x)
{
    return exp(-x) * sin(3 * x) + sqrt(x) * log(x + 2) + pow(x, T(1.5));
}

__global__ void evaluate(double *wide, float *narrow, float *through_half)
{
    int i = threadIdx.x;
    wide[i] = wave(i / 8.0);
    narrow[i] = wave(i / 8.0f);
    through_half[i] = __half2float(__hfma(__float2half(i), __float2half(0.5f), __float2half(3)));
}

void check_math()
{
    Array<double> wide(100);
    Array<float> narrow(100), through_half(100);
    evaluate<<<1, 100>>>(wide.device, narrow.device, through_half.device);
    wide.fetch(), narrow.fetch(), through_half.fetch();
    for (int i = 0; i < 100; i++) {
        double wanted = wave(i / 8.0);
        CHECK(fabs(wide.host[i] - wanted) <= 1e-14 * wanted && fabs(narrow.host[i] - wanted) <= 1e-5 * wanted);
        CHECK(through_half.host[i] == i * 0.5f + 3);
    }
}

int main()
{
    check_multiply<float, 16>(50);
    check_multiply<double, 6>(20);
    check_stencil();
    check_histogram();
    check_scan();
    check_math();
}
