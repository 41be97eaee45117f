// test: run
// flags: -O1
/* Half, bfloat16 and fp8: conversions and exact arithmetic, on every 16-bit value of the first argument. Prints a
 * digest of each group's results, which the host's must equal too. narrow.expected is what this program prints when
 * nvcc builds it (docs/math.md). */
#include "check.h"
#include <cuda_fp8.h>
#include <string.h>

typedef unsigned long long word;
#define BOTH static __host__ __device__ inline

template <class To, class From> BOTH To as(From from)
{
    To to;
    memset((void *)&to, 0, sizeof to);
    memcpy((void *)&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
    return to;
}

BOTH word scramble(word x)
{
    x = (x ^ x >> 31) * 0x9e3779b97f4a7c15;
    return (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
}

struct inputs {
    unsigned short a, b, c;
    float f;
    double d;
    long long n;
};

/* Equal, opposite, close and special partners; and wider numbers on, next to and between the ties of rounding. */
BOTH inputs inputs_for(unsigned index)
{
    word random = scramble(index + 1), more = scramble(random);
    unsigned short a = index, edge = (0x7fff7f807c000000ULL >> (more >> 60 & 3) * 16) ^ (more >> 32 & 0x8000);
    unsigned kind = random >> 61, nudge = (random >> 57 & 3) - 1;
    unsigned short b = kind == 0   ? a
                       : kind == 1 ? a ^ 0x8000
                       : kind == 2 ? edge
                       : kind < 6  ? a ^ (random >> 20 & 0x87ff)
                                   : random >> 20;
    unsigned wide = index >> 16 == 0 ? (index << 16) + nudge : (index << 16 | (random >> 40 & 0xf000)) + nudge;
    if (kind == 7) wide ^= more >> 20 & 0xffff;
    float f = as<float>(wide);
    double d = f != f                 ? 1e300
               : f == 0 || f - f != 0 ? f
                                      : as<double>(as<long long>((double)f) + (long long)(more >> 50 & 3) - 1);
    word n = ((more >> 52 << 52) >> (random >> 34 & 63)) + (int)nudge;
    return {a, b, (unsigned short)(more >> 63 ? more >> 8 : edge), f, d, (long long)(random >> 33 & 1 ? 0 - n : n)};
}

/* Where CUDA leaves the bits of a NaN open. */
template <class Number> BOTH word any_nan(Number x) { return x != x ? ~0ULL : as<word>(x); }

template <class Number> BOTH Number stepped(Number x)
{
    Number old = x++;
    return --x -= old;
}

template <class... Results> BOTH word digest(word sum, Results... results)
{
    ((sum = sum * 0x100000001b3 + as<word>(results)), ...);
    return scramble(sum);
}

template <class One, class Two, class Four, class Sink>
BOTH void fp8_classes(const inputs &in, unsigned index, Sink &sink, const char *name)
{
    One x = as<One>(in.a);
    __half h = as<__half>(in.a);
    __nv_bfloat16 b = as<__nv_bfloat16>(in.a);
    sink(name, "constructors",
         digest(index, One(in.f), One(in.d), One(h), One(b), One((int)in.n), One(in.n), One(in.b)));
    sink(name, "packed constructors",
         digest(index, Two(make_float2(in.f, 1)), Two(__half2(h, __half(2))), Four(make_float4(3, in.f, 5, 6)),
                Four(__nv_bfloat162(b, 1), __nv_bfloat162(2, b))));
    sink(name, "to floats",
         digest(index, any_nan((float)x), any_nan((double)x), any_nan((__half)x), any_nan((__nv_bfloat16)x),
                any_nan(float2(as<Two>(in.a)).y), any_nan(float4(as<Four>(in.f)).z)));
    sink(
        name, "to integers",
        digest(index, (bool)x, (signed char)x, (unsigned char)x, (short)x, (int)x, (unsigned)x, (long long)x, (word)x));
}

#define SPELL(...) #__VA_ARGS__
#define ANYWHERE(...) sink(family, SPELL(__VA_ARGS__), digest(index, __VA_ARGS__));
#ifdef __CUDA_ARCH__
#define ON_DEVICE ANYWHERE
#else
#define ON_DEVICE(...) sink(family, SPELL(__VA_ARGS__), 0);
#endif

template <class Sink> BOTH void visit(unsigned index, Sink sink)
{
    const inputs in = inputs_for(index);
    {
        const char *family = "half";
#define ONE __half
#define TWO __half2
#define SIBLING __nv_bfloat16
#define NAME(before, after) before##half##after
#include "narrow.def"
    }
    {
        const char *family = "bfloat16";
#define ONE __nv_bfloat16
#define TWO __nv_bfloat162
#define SIBLING __half
#define NAME(before, after) before##bfloat16##after
#include "narrow.def"
    }
    const char *family = "fp8";
    const auto saturation = __nv_saturation_t(in.b >> 3 & 1);
    const auto kind = __nv_fp8_interpretation_t(index >> 16 & 1);
    const auto mode = index >> 16 & 1 ? cudaRoundZero : cudaRoundPosInf;
    ANYWHERE(__nv_cvt_float_to_fp8(in.f, saturation, kind),
             __nv_cvt_double2_to_fp8x2(make_double2(1, in.d), saturation, kind))
    ANYWHERE(__nv_cvt_halfraw_to_fp8(as<__half_raw>(in.a), saturation, kind))
    ANYWHERE(__nv_cvt_bfloat16raw2_to_fp8x2(as<__nv_bfloat162_raw>(in.f), saturation, kind))
    ANYWHERE(__nv_cvt_fp8x2_to_halfraw2(in.a, kind), __nv_cvt_e8m0x2_to_bf162raw(in.a))
    ANYWHERE(__nv_cvt_float_to_e8m0(in.f, saturation, mode), __nv_cvt_double_to_e8m0(in.d, saturation, mode))
    ANYWHERE(__nv_cvt_bfloat162raw_to_e8m0x2(as<__nv_bfloat162_raw>(in.f), saturation, mode))
    fp8_classes<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>(in, index, sink, "e4m3");
    fp8_classes<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>(in, index, sink, "e5m2");
    fp8_classes<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>(in, index, sink, "e8m0");
}

constexpr unsigned samples = 2 << 16, threads = 256, most_groups = 100;

struct adder {
    word *next;
    __host__ __device__ void operator()(const char *, const char *, word value)
    {
        *next += value;
        next += threads;
    }
};

__global__ void visit_all(word *sums)
{
    for (unsigned index = threadIdx.x; index < samples; index += threads) visit(index, adder{sums + threadIdx.x});
}

static word on_host[most_groups * threads], from_device[most_groups * threads];
static bool host_agrees = true;

struct reporter {
    unsigned group;
    __host__ __device__ void operator()(const char *family, const char *text, word)
    {
#ifndef __CUDA_ARCH__
        word sum = 0, host_sum = 0;
        for (unsigned i = group * threads; i < (group + 1) * threads; i++)
            sum += from_device[i], host_sum += on_host[i];
        printf("%016llx %s: %.*s\n", sum, family, (int)strcspn(text, "("), text);
        if (host_sum != 0 && host_sum != sum) {
            fprintf(stderr, "the host has %016llx for %s: %s\n", host_sum, family, text);
            host_agrees = false;
        }
        group++;
#endif
    }
};

int main()
{
    for (unsigned index = 0; index < samples; index++) visit(index, adder{on_host});
    word *sums;
    CHECK_OK(cudaMalloc(&sums, sizeof from_device));
    CHECK_OK(cudaMemset(sums, 0, sizeof from_device));
    visit_all<<<1, threads>>>(sums);
    CHECK_OK(cudaMemcpy(from_device, sums, sizeof from_device, cudaMemcpyDeviceToHost));
    visit(0, reporter{0});
    CHECK(host_agrees);
}
