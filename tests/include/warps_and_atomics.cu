// test: run
// env: SOFTWARP_THREADS=2
// env: SOFTWARP_WIDTH=1
#include "device_check.h"

/* Programs for old GPUs bring their own versions of what those lacked. */
__device__ double __shfl_xor(double, int, int) { return 42; }

template <class T> __device__ void shuffles(T scale)
{
    int lane = threadIdx.x % 32;
    T own = lane * scale;
    EXPECT(__shfl_sync(~0u, own, 5) == 5 * scale && __shfl_sync(~0u, own, 9, 8) == (lane / 8 * 8 + 1) * scale);
    T above = __shfl_down_sync(~0u, own, 3, 16), below = __shfl_up_sync(~0u, own, 3, 16);
    EXPECT(above == (lane % 16 < 13 ? lane + 3 : lane) * scale && below == (lane % 16 >= 3 ? lane - 3 : lane) * scale);
    EXPECT(__shfl_xor_sync(~0u, own, 6) == (lane ^ 6) * scale);
    int same;
    EXPECT(__match_any_sync(~0u, (T)(lane / 8 * scale)) == 0xffu << lane / 8 * 8);
    EXPECT(__match_all_sync(~0u, own, &same) == 0 && !same);
}

__global__ void warps()
{
    int lane = threadIdx.x % 32;
    shuffles(-3);
    shuffles(0.5f);
    shuffles(0x100000001ull);
    shuffles(0.25);
    EXPECT(__ballot_sync(~0u, lane < 4) == 15 && __any_sync(~0u, lane == 9) && !__all_sync(~0u, lane));
    EXPECT(__uni_sync(~0u, false) && !__uni_sync(~0u, lane));
    EXPECT(__reduce_add_sync(~0u, lane) == 496 && __reduce_min_sync(~0u, -lane) == -31);
    EXPECT(__reduce_max_sync(~0u, (unsigned)-lane) == ~0u && __reduce_or_sync(~0u, 1u << lane) == ~0u);
    EXPECT(__syncthreads_count(lane < 3) == 6);
    EXPECT(__syncthreads_or(threadIdx.x == 40));
    EXPECT(!__syncthreads_and(threadIdx.x != 40));
}

__global__ void without_sync()
{
    int lane = threadIdx.x;
    unsigned low = __ballot(lane < 4);
    int any = __any(lane == 9), all = __all(lane), fifth = __shfl(lane, 5);
    float next = __shfl_down((float)lane, 1);
    EXPECT(low == 15 && any && !all && fifth == 5 && next == (lane < 31 ? lane + 1 : lane));
    EXPECT(__shfl_xor(1.0, 1, 32) == 42);
}

struct Totals {
    int sum, difference, least, swapped;
    unsigned greatest, bits, up, down;
    unsigned long long wide;
    long long wide_least;
    float real, exchanged;
    double wide_real;
    unsigned short narrow[2];
};

#define UPDATE(totals, scope)                                                                                   \
    do {                                                                                                        \
        int i = threadIdx.x;                                                                                    \
        atomicAdd##scope(&totals.sum, i);                                                                       \
        atomicSub##scope(&totals.difference, 2);                                                                \
        atomicMin##scope(&totals.least, -i);                                                                    \
        atomicMax##scope(&totals.greatest, -i);                                                                 \
        atomicOr##scope(&totals.bits, 1u << i % 8);                                                             \
        atomicInc##scope(&totals.up, 6);                                                                        \
        atomicDec##scope(&totals.down, 6);                                                                      \
        atomicXor##scope(&totals.wide, 1ull << i);                                                              \
        atomicMin##scope(&totals.wide_least, -(1ll << i));                                                      \
        atomicAdd##scope(&totals.real, 0.5f);                                                                   \
        atomicAdd##scope(&totals.wide_real, 0.25);                                                              \
        atomicExch##scope(&totals.exchanged, 7.0f);                                                             \
        for (int seen = 0, old; (old = atomicCAS##scope(&totals.swapped, seen, seen + 3)) != seen;) seen = old; \
        __syncthreads();                                                                                        \
        check_totals(totals);                                                                                   \
    } while (0)

__device__ void check_totals(const volatile Totals &totals)
{
    EXPECT(totals.sum == 780 && totals.difference == -80 && totals.least == -39 && totals.greatest == ~0u);
    EXPECT(totals.bits == 255 && totals.up == 5 && totals.down == 2 && totals.swapped == 120);
    EXPECT(totals.wide == (1ull << 40) - 1 && totals.wide_least == -(1ll << 39));
    EXPECT(totals.real == 20 && totals.wide_real == 10 && totals.exchanged == 7);
}

__device__ Totals on_device, on_system;

__global__ void atomics()
{
    __shared__ Totals in_block;
    if (threadIdx.x == 0) in_block = {};
    __syncthreads();
    UPDATE(on_device, );
    UPDATE(in_block, _block);
    UPDATE(on_system, _system);
    EXPECT(__syncthreads_count(atomicCAS(&on_device.narrow[1], 0, 9) == 0) == 1 && on_device.narrow[0] == 0);
}

int main()
{
    warps<<<2, 64>>>();
    FINISH();
    if (!getenv("SOFTWARP_WIDTH")) { /* lanes that run one by one promise nothing about who is active */
        without_sync<<<1, 32>>>();
        FINISH();
    }
    atomics<<<1, 40>>>();
    FINISH();
}
