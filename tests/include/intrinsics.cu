// test: run
/* Integer, packed and memory intrinsics. Operands pass through `hidden`, so that the device computes each result. */
#include "device_check.h"

static_assert(sizeof(char3) == 3 && alignof(char4) == 4 && alignof(short4) == 8 && alignof(int2) == 8, "");
static_assert(alignof(float3) == 4 && alignof(float4) == 16 && alignof(long2) == 16 && alignof(double4) == 16, "");
static_assert(sizeof(double4) == 32 && alignof(double4_32a) == 32 && sizeof(dim3) == 12, "");

template <class T> __device__ T hidden(T value)
{
    volatile T copy = value;
    return copy;
}

__global__ void built_in_variables()
{
    auto thread = threadIdx;
    uint3 block = blockIdx;
    dim3 extent = blockDim, grid(gridDim);
    EXPECT(thread.y == threadIdx.y && block.z == blockIdx.z && extent.y == 3 && grid.z == 2 && warpSize == 32);
    EXPECT(make_uchar4(1, 2, 3, 4).w == 4 && make_double2(1, 2).y == 2);
}

__global__ void integers()
{
    EXPECT(__popc(hidden(0xf0f0u)) == 8 && __popcll(hidden(~0ull)) == 64);
    EXPECT(__clz(hidden(0)) == 32 && __clz(hidden(-1)) == 0 && __clzll(hidden(1ll)) == 63 &&
           __clzll(hidden(0ll)) == 64);
    EXPECT(__ffs(hidden(0)) == 0 && __ffs(hidden(8)) == 4 && __ffsll(hidden(1ll << 40)) == 41);
    EXPECT(__brev(hidden(3u)) == 0xc0000000 && __brevll(hidden(1ull)) == 1ull << 63);
    EXPECT(__fns(hidden(0xaau), 0, 3) == 5 && __fns(hidden(0xaau), 0, 5) == ~0u);
    EXPECT(__byte_perm(0x83828180, 0x87868584, hidden(0x0f41u)) == 0x80878481);
    EXPECT(__mul24(hidden(0x7fffffff), 3) == -3 && __umul24(hidden(0xff000002), 3) == 6);
    EXPECT(__mulhi(hidden(-2), 3) == -1 && __umulhi(hidden(~1u), 3) == 2);
    EXPECT(__mul64hi(hidden(-2ll), 3) == -1 && __umul64hi(hidden(~1ull), 3) == 2);
    EXPECT(__sad(hidden(-2), 3, 10) == 15 && __usad(hidden(2u), 7, 1) == 6);
    EXPECT(__hadd(hidden(INT_MAX), INT_MAX - 1) == INT_MAX - 1 && __rhadd(hidden(-3), 0) == -1);
    EXPECT(__uhadd(hidden(~0u), 2) == 0x80000000 && __urhadd(hidden(~0u), 2) == 0x80000001);
    EXPECT(__funnelshift_l(0xa0000000, 1, hidden(36u)) == 0x1a && __funnelshift_lc(5, 1, hidden(36u)) == 5);
    EXPECT(__funnelshift_r(0x10, 2, hidden(36u)) == 0x20000001 && __funnelshift_rc(5, 1, hidden(36u)) == 1);
    EXPECT(__dp4a(make_char4(-1, 2, 3, 4), make_char4(5, 6, 7, 8), 100) == 160 && __dp4a(0xffu, 2u, 1u) == 511);
    EXPECT(__dp2a_lo(make_short2(-300, 2), make_char4(1, 2, 3, 4), 0) == -296);
    EXPECT(__dp2a_hi(make_ushort2(300, 2), make_uchar4(1, 2, 3, 4), 1u) == 909);
    EXPECT(__float_as_uint(hidden(-2.0f)) == 0xc0000000 && __int_as_float(hidden(0x3f800000)) == 1);
    EXPECT(__double2hiint(hidden(-2.0)) == (int)0xc0000000 && __double2loint(__hiloint2double(hidden(1), -5)) == -5);
}

__global__ void packed()
{
    unsigned a = hidden(0x80ff7f01u), b = hidden(0x8001027fu);
    EXPECT(__vadd4(a, b) == 0x00008180 && __vaddss4(a, b) == 0x80007f7f && __vaddus4(a, b) == 0xffff8180);
    EXPECT(__vsub2(a, b) == 0x00fe7c82 && __vsubus4(a, b) == 0x00fe7d00 &&
           __vsubss2(0x80000000, 0x10000) == 0x80000000);
    EXPECT(__vabs4(a) == 0x80017f01 && __vabsss4(a) == 0x7f017f01);
    EXPECT(__vneg4(a) == 0x800181ff && __vnegss4(a) == 0x7f0181ff);
    EXPECT(__vavgs4(a, 0x00000000) == 0xc0ff4001 && __vavgu4(a, b) == 0x80804140 && __vhaddu4(a, b) == 0x80804040);
    EXPECT(__vabsdiffs4(a, b) == 0x00027d7e && __vabsdiffu4(a, b) == 0x00fe7d7e);
    EXPECT(__vsads4(a, b) == 0x02 + 0x7d + 0x7e && __vsadu2(a, b) == 0xfe + 0x7c82);
    EXPECT(__vmaxs4(a, b) == 0x80017f7f && __vminu4(a, b) == 0x80010201);
    EXPECT(__vcmpeq4(a, b) == 0xff000000 && __vcmplts4(a, b) == 0x00ff00ff && __vsetgeu4(a, b) == 0x01010100);
    EXPECT(__vimax3_s32(hidden(-1), -2, -3) == -1 && __vimax3_s32_relu(hidden(-1), -2, -3) == 0);
    EXPECT(__viaddmin_u32(hidden(1u), 2, 4) == 3 && __viaddmax_s16x2(a, 0x00010001, b) == 0x81007f02);
    bool high, low;
    EXPECT(__vibmin_s16x2(a, 0x00000001, &high, &low) == 0x80ff0001 && high && !low);
}

__constant__ int in_constant = 1;
__device__ float4 vectors[2] = {{1, 2, 3, 4}};
__device__ signed char bytes[3] = {-7, 0, 9};

__global__ void memory()
{
    __shared__ int in_shared;
    int in_local;
    EXPECT(__isShared(hidden(&in_shared)) && __isLocal(hidden(&in_local)) && __isGlobal(hidden(&vectors[0])));
    EXPECT(!__isGlobal(hidden(&in_shared)) && !__isShared(hidden(&in_constant)) && !__isLocal(hidden(&vectors[0])));
    EXPECT(__cvta_shared_to_generic(hidden(__cvta_generic_to_shared(&in_shared))) == &in_shared);
    __stcs(&vectors[1], __ldcg(&vectors[0]));
    __stwt(&bytes[1], __ldcv(&bytes[0]));
    EXPECT(__ldca(&vectors[1].w) == 4 && __ldcs(&bytes[1]) == -7 && __ldg(&bytes[2]) == 9);

    long long start = clock64();
    __nanosleep(1000);
    EXPECT(clock64() > start);
}

int main()
{
    built_in_variables<<<dim3(1, 1, 2), dim3(2, 3)>>>();
    FINISH();
    integers<<<1, 1>>>();
    FINISH();
    packed<<<1, 1>>>();
    FINISH();
    memory<<<1, 1>>>();
    FINISH();
}
