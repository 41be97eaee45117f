/* Kernels of other kinds, taken from what real programs do. One text serves CUDA and OpenCL. */
#include "constants.h"

#ifdef __OPENCL_VERSION__
#define KERNEL(x, y) __kernel __attribute__((reqd_work_group_size(x, y, 1))) void
#define GLOBAL __global
#define __shared__ __local
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
#define THREAD(axis) ((int)get_local_id(axis))
#define BLOCK(axis) ((int)get_group_id(axis))
#define INDEX(axis) ((int)get_global_id(axis))
#define READ_HALF(array, i) vload_half(i, array)
#define WRITE_HALF(array, i, value) vstore_half(value, i, array)
#define fmaxf fmax
typedef ulong uint64_t;
#else
#include <cstdint>
#include <cuda_fp16.h>
#include <mma.h>
#define KERNEL(x, y) __global__ void
#define GLOBAL
#define THREAD(axis) ((int)(axis ? threadIdx.y : threadIdx.x))
#define BLOCK(axis) ((int)(axis ? blockIdx.y : blockIdx.x))
#define INDEX(axis) ((int)(axis ? blockIdx.y * blockDim.y + threadIdx.y : blockIdx.x * blockDim.x + threadIdx.x))
#define READ_HALF(array, i) __half2float(array[i])
#define WRITE_HALF(array, i, value) (array[i] = __float2half(value))
#endif

/* Register tiling: a block makes 128 x 128 results, a thread 8 x 8. */
KERNEL(16, 16) sgemm(GLOBAL const float *a, GLOBAL const float *b, GLOBAL float *c, int n)
{
    __shared__ float as[128][8], bs[8][128];
    int tx = THREAD(0), ty = THREAD(1), t = ty * 16 + tx, top = BLOCK(1) * 128, left = BLOCK(0) * 128;
    float sum[8][8] = {{0}};
    for (int base = 0; base < n; base += 8) {
#pragma unroll
        for (int i = 0; i < 4; i++) {
            as[t / 8 + 32 * i][t % 8] = a[(top + t / 8 + 32 * i) * n + base + t % 8];
            bs[t / 128 + 2 * i][t % 128] = b[(base + t / 128 + 2 * i) * n + left + t % 128];
        }
        __syncthreads();
        for (int k = 0; k < 8; k++) {
#pragma unroll
            for (int i = 0; i < 8; i++)
#pragma unroll
                for (int j = 0; j < 8; j++) sum[i][j] += as[ty + 16 * i][k] * bs[k][tx + 16 * j];
        }
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < 8; i++)
#pragma unroll
        for (int j = 0; j < 8; j++) c[(top + ty + 16 * i) * n + left + tx + 16 * j] = sum[i][j];
}

/* Vector loads. */
KERNEL(256, 1) relu4(GLOBAL const float4 *a, GLOBAL const float4 *b, GLOBAL float4 *out, int n)
{
    int i = INDEX(0);
    if (i >= n) return;
    float4 x = a[i], y = b[i];
    x.x = fmaxf(x.x + y.x, 0.0f), x.y = fmaxf(x.y + y.y, 0.0f), x.z = fmaxf(x.z + y.z, 0.0f),
    x.w = fmaxf(x.w + y.w, 0.0f);
    out[i] = x;
}

/* An inclusive scan of each block. */
KERNEL(256, 1) scan(GLOBAL const unsigned *in, GLOBAL unsigned *out, int n)
{
    __shared__ unsigned sums[256];
    int t = THREAD(0), i = INDEX(0);
    sums[t] = i < n ? in[i] : 0;
    for (int step = 1; step < 256; step *= 2) {
        __syncthreads();
        unsigned earlier = t >= step ? sums[t - step] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    if (i < n) out[i] = sums[t];
}

/* A bitonic sort of each run. */
KERNEL(SORT_RUN, 1) bitonic(GLOBAL const unsigned *in, GLOBAL unsigned *out, int n)
{
    __shared__ unsigned keys[SORT_RUN];
    int t = THREAD(0), i = INDEX(0);
    keys[t] = i < n ? in[i] : ~0u;
    __syncthreads();
    for (int size = 2; size <= SORT_RUN; size *= 2) {
        for (int gap = size / 2; gap > 0; gap /= 2) {
            int other = t ^ gap;
            if (other > t) {
                unsigned mine = keys[t], theirs = keys[other];
                if ((mine > theirs) == ((t & size) == 0)) keys[t] = theirs, keys[other] = mine;
            }
            __syncthreads();
        }
    }
    if (i < n) out[i] = keys[t];
}

/* Double precision. */
KERNEL(256, 1) logistic(GLOBAL const float *rate, GLOBAL float *out, int n)
{
    int i = INDEX(0);
    if (i >= n) return;
    double r = rate[i], x = 0.5, sum = 0;
    for (int step = 0; step < LOGISTIC_STEPS; step++) x = r * x * (1 - x), sum += x * x;
    out[i] = (float)sqrt(sum);
}

/* 64-bit integers. */
KERNEL(256, 1) hash64(GLOBAL const uint64_t *in, GLOBAL uint64_t *out, int n)
{
    int i = INDEX(0);
    if (i >= n) return;
    uint64_t x = in[i];
    for (int round = 0; round < HASH_ROUNDS; round++) x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9UL + round;
    out[i] = x;
}

/* Bytes. */
KERNEL(256, 1) grey(GLOBAL const unsigned char *rgb, GLOBAL unsigned char *out, int n)
{
    int i = INDEX(0);
    if (i < n) out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

/* An array of structs. */
KERNEL(256, 1) bounce(GLOBAL const struct particle *in, GLOBAL struct particle *out, int n)
{
    int i = INDEX(0);
    if (i >= n) return;
    struct particle p = in[i];
    p.x += 0.125f * p.vx, p.y += 0.125f * p.vy, p.z += 0.125f * p.vz;
    if (p.z < 0) p.z = -p.z, p.vz *= -0.5f;
    out[i] = p;
}

/* A ragged block shape, and clamped indices. */
KERNEL(30, 6) blur(GLOBAL const float *in, GLOBAL float *out, int w, int h)
{
    int x = INDEX(0), y = INDEX(1);
    if (x >= w || y >= h) return;
    float sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) sum += in[min(max(y + dy, 0), h - 1) * w + min(max(x + dx, 0), w - 1)];
    out[y * w + x] = sum * (1.0f / 9);
}

/* Indices by division, as in a neural network's bias layer. */
KERNEL(256, 1)
bias(GLOBAL const float *in, GLOBAL const float *by_column, GLOBAL const float *by_row, GLOBAL float *out, int n, int m)
{
    int i = INDEX(0);
    if (i < n * m) out[i] = in[i] * by_row[i / m] + by_column[i % m];
}

/* Half precision in memory. */
KERNEL(256, 1) halves(GLOBAL const half *a, GLOBAL const half *b, GLOBAL half *out, int n)
{
    int i = INDEX(0);
    if (i < n) WRITE_HALF(out, i, READ_HALF(a, i) * READ_HALF(b, i) + 0.5f);
}

/* Tensor cores: a warp makes 16 x 16 results. OpenCL has none, so there each of its 32 threads makes 8. */
KERNEL(32, 4) hgemm(GLOBAL const half *a, GLOBAL const half *b, GLOBAL float *c, int n)
{
    int top = INDEX(1) * 16, left = BLOCK(0) * 16;
#ifdef __OPENCL_VERSION__
    int column = left + THREAD(0) % 16, row = top + THREAD(0) / 16 * 8;
    float sum[8] = {0};
    for (int k = 0; k < n; k++) {
        float factor = READ_HALF(b, k * n + column);
#pragma unroll
        for (int i = 0; i < 8; i++) sum[i] += READ_HALF(a, (row + i) * n + k) * factor;
    }
#pragma unroll
    for (int i = 0; i < 8; i++) c[(row + i) * n + column] = sum[i];
#else
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> from_a;
    fragment<matrix_b, 16, 16, 16, half, row_major> from_b;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0.0f);
    for (int k = 0; k < n; k += 16) {
        load_matrix_sync(from_a, a + top * n + k, n);
        load_matrix_sync(from_b, b + k * n + left, n);
        mma_sync(sum, from_a, from_b, sum);
    }
    store_matrix_sync(c + top * n + left, sum, n, mem_row_major);
#endif
}
