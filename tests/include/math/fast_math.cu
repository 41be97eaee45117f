// test: run
// flags: -use_fast_math
/* The fast intrinsics keep CUDA's bounds, and -use_fast_math puts them in place of the float functions. */
#include "device_check.h"

__device__ bool within_ulp(float x, double truth, double ulp)
{
    return fabs(x - truth) <= ldexp(ulp + 0.5, ilogb(truth) - 23);
}

__global__ void check_bounds(float tiny)
{
    float unit = (blockIdx.x * blockDim.x + threadIdx.x + 0.37f) / (gridDim.x * blockDim.x);
    float angle = (2 * unit - 1) * 3.14159f, x = angle * 20, near_one = 0.5f + 1.5f * unit, large = 2 + 1e6f * unit;
    EXPECT(fabs(__sinf(angle) - sin((double)angle)) <= exp2(-21.41) &&
           fabs(__cosf(angle) - cos((double)angle)) <= exp2(-21.19));
    EXPECT(within_ulp(__expf(x), exp((double)x), 2 + floor(fabs(1.173 * x))));
    EXPECT(within_ulp(__exp10f(angle), exp10((double)angle), 2 + floor(fabs(2.97 * angle))));
    EXPECT(fabs(__logf(near_one) - log((double)near_one)) <= exp2(-21.41) &&
           within_ulp(__logf(large), log((double)large), 3));
    EXPECT(within_ulp(__log2f(large), log2((double)large), 2) && within_ulp(__log10f(large), log10((double)large), 3));
    EXPECT(within_ulp(__fdividef(x, large), (double)x / large, 2) &&
           within_ulp(__tanhf(angle), tanh((double)angle), 1 << 13));
    EXPECT(sinf(x) == __sinf(x) && std::cos(x) == __cosf(x) && tanf(x) == __tanf(x) && exp(x) == __expf(x));
    EXPECT(logf(large) == __logf(large) && powf(large, unit) == __powf(large, unit));

    /* What stays exact despite the approximate division, and what is flushed. */
    float whole = threadIdx.x + 1;
    EXPECT(fmodf(whole * 7, whole) == 0 && fmodf(large, 0x1p-100f) == 0);
    EXPECT(__float_as_int(__fmul_rn(tiny, 1)) == 0 && __float2int_ru(tiny) == 0 &&
           __float_as_int(__fmaf_ieee_rn(tiny, 1, 0)) != 0);
}

int main()
{
    check_bounds<<<32, 128>>>(0x1p-140f);
    FINISH();
}
