// Access patterns whose counts are recorded on a GPU by tools/record-profile, and compared by counts.sh.
#include <cstdio>

#define KERNEL extern "C" __global__ void
#ifdef __clang__
typedef float quad __attribute__((ext_vector_type(4))); // clang copies a float4 in pieces; see docs/profile.md
#else
typedef float4 quad;
#endif
enum { SIDE = 64, TILE = 32 };

// The lanes for which `active` holds copy the element `index`.
#define GLOBAL(name, T, index, active)                  \
    KERNEL name(const char *in, char *out)              \
    {                                                   \
        unsigned t = threadIdx.x, i = index;            \
        if (active) ((T *)out)[i] = ((const T *)in)[i]; \
    }

// They store it in shared memory, and after a barrier load it.
#define SHARED(name, T, index, active)        \
    KERNEL name(const char *in, char *out)    \
    {                                         \
        __shared__ T cells[2048];             \
        unsigned t = threadIdx.x, i = index;  \
        T value = ((const T *)in)[t];         \
        if (active) cells[i] = value;         \
        __syncthreads();                      \
        if (active) ((T *)out)[t] = cells[i]; \
    }

#define PATTERNS(X, space)                                          \
    X(space##_1_dense, char, t, true)                               \
    X(space##_1_stride_32, char, t * 32, true)                      \
    X(space##_2_dense, short, t, true)                              \
    X(space##_4_dense, float, t, true)                              \
    X(space##_4_shifted, float, t + 1, true)                        \
    X(space##_4_stride_2, float, t * 2, true)                       \
    X(space##_4_stride_3, float, t * 3, true)                       \
    X(space##_4_stride_32, float, t * 32, true)                     \
    X(space##_4_same, float, t / 32, true)                          \
    X(space##_4_pairs, float, t / 2 * 32, true)                     \
    X(space##_4_scattered, float, t *t * 7 % 1021, true)            \
    X(space##_4_some_lanes, float, t * 16, t % 3 == 0)              \
    X(space##_4_one_warp, float, t, t < 5)                          \
    X(space##_8_dense, double, t, true)                             \
    X(space##_8_stride_2, double, t * 2, true)                      \
    X(space##_8_stride_16, double, t * 16, true)                    \
    X(space##_8_same, double, t / 32, true)                         \
    X(space##_8_halves_alike, double, t % 16, true)                 \
    X(space##_8_interleaved, double, t % 2 * 16 + t % 32 / 2, true) \
    X(space##_8_pairs, double, t / 2, true)                         \
    X(space##_8_pairs_apart, double, t / 2 * 2, true)               \
    X(space##_8_pairs_far, double, t / 2 * 16, true)                \
    X(space##_8_alternate, double, t % 2 * 16, true)                \
    X(space##_8_scattered, double, t *t * 7 % 1021, true)           \
    X(space##_8_some_lanes, double, t * 4, t % 3 == 0)              \
    X(space##_8_even_lanes, double, t, t % 2 == 0)                  \
    X(space##_8_low_half, double, t * 2, t % 32 < 16)               \
    X(space##_16_dense, quad, t, true)                              \
    X(space##_16_stride_2, quad, t * 2, true)                       \
    X(space##_16_stride_8, quad, t * 8, true)                       \
    X(space##_16_same, quad, t / 32, true)                          \
    X(space##_16_quarters_alike, quad, t % 8, true)                 \
    X(space##_16_interleaved, quad, t % 4 * 8 + t % 32 / 4, true)   \
    X(space##_16_pairs, quad, t / 2, true)                          \
    X(space##_16_pairs_apart, quad, t / 2 * 2, true)                \
    X(space##_16_pairs_far, quad, t / 2 * 8, true)                  \
    X(space##_16_alternate, quad, t % 2 * 8, true)                  \
    X(space##_16_scattered, quad, t *t * 7 % 1021, true)            \
    X(space##_16_some_lanes, quad, t * 4, t % 3 == 0)               \
    X(space##_16_even_lanes, quad, t, t % 2 == 0)                   \
    X(space##_16_low_quarter, quad, t * 2, t % 32 < 8)

PATTERNS(GLOBAL, global)
PATTERNS(SHARED, shared)
GLOBAL(short_block_4, float, t, true)
GLOBAL(short_block_16, quad, t, true)
SHARED(short_block_shared, float, t * 8, true)

KERNEL fields(const char *in, char *out)
{
    const float3 point = ((const float3 *)in)[threadIdx.x];
    ((float *)out)[threadIdx.x] = point.x * point.y + point.z;
}

KERNEL read_only(const char *in, char *out) { ((int *)out)[threadIdx.x] = __ldg((const int *)in + 5 * threadIdx.x); }

KERNEL atomics_apart(const char *in, char *out) { atomicAdd((int *)out + threadIdx.x * 2, in[threadIdx.x]); }

KERNEL uneven_loop(const char *in, char *out)
{
    float sum = 0;
#pragma unroll 1
    for (unsigned i = 0; i <= threadIdx.x % 7; i++) sum += ((const float *)in)[i * 64 + threadIdx.x];
    __syncwarp();
    ((float *)out)[threadIdx.x] = sum;
}

KERNEL transpose_naive(const float *in, float *out)
{
    unsigned x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    out[x * SIDE + y] = in[y * SIDE + x];
}

template <int PADDING> __device__ void transpose(const float *in, float *out)
{
    __shared__ float tile[TILE][TILE + PADDING];
    unsigned x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    tile[y][x] = in[(top + y) * SIDE + left + x];
    __syncthreads();
    out[(left + y) * SIDE + top + x] = tile[x][y];
}

KERNEL transpose_tiled(const float *in, float *out) { transpose<0>(in, out); }
KERNEL transpose_padded(const float *in, float *out) { transpose<1>(in, out); }

int main()
{
    char *in, *out;
    cudaMalloc(&in, 1 << 16);
    cudaMalloc(&out, 1 << 16);
    cudaMemset(in, 0, 1 << 16);
#define LAUNCH(name, ...) name<<<1, 64>>>(in, out);
    PATTERNS(LAUNCH, global)
    PATTERNS(LAUNCH, shared)
    LAUNCH(fields)
    LAUNCH(read_only)
    LAUNCH(atomics_apart)
    LAUNCH(uneven_loop)
    short_block_4<<<3, 45>>>(in, out);
    short_block_16<<<1, 11>>>(in, out);
    short_block_shared<<<1, 45>>>(in, out);
    dim3 grid(SIDE / TILE, SIDE / TILE), block(TILE, TILE);
    transpose_naive<<<grid, block>>>((float *)in, (float *)out);
    transpose_tiled<<<grid, block>>>((float *)in, (float *)out);
    transpose_padded<<<grid, block>>>((float *)in, (float *)out);
    return cudaDeviceSynchronize();
}
