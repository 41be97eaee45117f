// test: run
/* The names and overloads that programs use, with and without std, and the host's forms of CUDA's own functions. */
#include "device_check.h"
#include <algorithm>
#include <complex>
#include <cuComplex.h>
#include <math_constants.h>

#define HAS_TYPE(type, ...) static_assert(std::is_same<decltype(__VA_ARGS__), type>::value, #__VA_ARGS__)

__host__ __device__ bool near(double x, double y) { return fabs(x - y) <= 1e-6 * fabs(y); }

/* A program's own definitions win over ours. */
static int umin(unsigned, unsigned) { return 42; }
__device__ float norm(int, const float *) { return 42; }

namespace with_std
{
using namespace std;
__host__ __device__ double mixed(int two, float half)
{
    return min(two, 3) + max(half, 0.25f) + abs(-half) + sqrt(two * two) + pow(two, 3);
}
} // namespace with_std

/* `two` is unknown to the compiler, so that nothing is folded. */
__host__ __device__ bool holds_anywhere(int two)
{
    float half = 1.0f / two, sine, cosine;
    HAS_TYPE(float, sqrt(half));
    HAS_TYPE(float, std::exp(half));
    HAS_TYPE(double, sqrt(two));
    HAS_TYPE(double, std::log(two));
    HAS_TYPE(double, pow(half, two));
    HAS_TYPE(double, std::atan2(half, 1.0));
    HAS_TYPE(float, std::fma(half, half, half));
    HAS_TYPE(double, max(half, 1.0));
    HAS_TYPE(unsigned, min(two, 1U));
    HAS_TYPE(size_t, max(sizeof two, sizeof half));
    HAS_TYPE(int, min('a', 'b'));
    HAS_TYPE(float, abs(half));
    HAS_TYPE(long long, std::abs(1LL));
    HAS_TYPE(float, rsqrt(half));
    sincospif(half / 3, &sine, &cosine);
    cuDoubleComplex z = cuCdiv(make_cuDoubleComplex(1e300 * two, 1e300), make_cuDoubleComplex(1e300, 2e300));
    cuComplex w = cuCfmaf(make_cuComplex(two, 1), cuConjf(make_cuComplex(two, 1)), make_cuComplex(-2, 4));
    return max(half, 0.25f) == half && min(-two, 1U) == 1 && max(CUDART_NAN_F, half) == half && llmin(-two, 1) == -2 &&
           with_std::mixed(two, half) == 13 && near(rsqrtf(2 * two), 0.5) && near(rcbrt(4.0 * two), 0.5) &&
           near(sine, 0.5) && cospi(1.0 / two) == 0 && near(erf(erfinv(half)), 0.5) &&
           near(normcdf(normcdfinv(1e-30 * two)), 2e-30) && near(erfcx(50.0 * two), 0.005641613783) &&
           near(erfc(erfcinvf(1.5f)), 1.5) && near(z.x, 0.8) && near(z.y, -0.6) && cuCabsf(w) == 5;
}

template <class Real> __device__ void check_complex(Real two)
{
    std::complex<Real> z(3, two * two), infinite(INFINITY, NAN);
    EXPECT(z * z == std::complex<Real>(-7, 24) && near(abs(z), 5) && near((z / conj(z)).imag(), 0.96));
    EXPECT(near(exp(log(z)).real(), 3) && near(sqrt(z).real(), 2) && near(arg(std::polar(two, two)), 2));
    EXPECT(isinf((infinite * z).real()) && z / infinite == Real(0) && isinf((z / std::complex<Real>(two - 2)).real()));
}

__global__ void on_device(int two)
{
    float x = two, values[] = {1, x, x, 4, 12, 0}, sine, cosine;
    EXPECT(holds_anywhere(two));
    EXPECT(norm(6, values) == 42 && normf(6, values) == 13 && near(rnormf(5, values), 1.0 / 13) &&
           std::hypot(x + 1, 4) == 5 && std::min(x, 1.0f) == 1);
    EXPECT(pow(-x, 3.0f) == -8 && powf(x, 2) == 4 && tgamma(two * 11.5) == 1124000727777607680000.0 &&
           log10(500.0 * two) == 3);
    EXPECT(exp10f(x) == 100 && cbrt(13.5 * two) == 3 && log2f(x * 512) == 10 && ilogbf(x - x) == INT_MIN &&
           isnan(nanf("")));
    sincos(x, &sine, &cosine);
    EXPECT(sine == sinf(x) && cosine == std::cos(x) && __isnanf(sqrtf(-x)) && __signbit(-0.0 * two));
    EXPECT(__saturatef(x) == 1 && __saturatef(-x) == 0 && __frsqrt_rn(x * 8) == 0.25f &&
           __fmaf_ieee_ru(x, x, 1e-20f) > 4);
    EXPECT(__ull2float_rd(-two) < 0x1p64f && __uint2float_ru(-two) == 0x1p32f && __ull2double_rz(-two) < 0x1p64);
    check_complex<float>(two);
    check_complex<double>(two);
}

int main(int count, char **)
{
    CHECK(holds_anywhere(count + 1));
    CHECK_EQUAL(umin(1U, 2U), 42);
    on_device<<<1, 1>>>(count + 1);
    FINISH();
}
