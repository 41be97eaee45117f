// test: run
// flags: -Xcompiler -frounding-math
/* The functions with exact results and the intrinsics with a rounding mode, against the host's C library and FPU. */
#include "device_check.h"
#include <fenv.h>
#include <limits>
#include <random>
#include <vector>

constexpr int most_results = 80;

template <class Real> struct sample {
    Real x, y, z;
    long long n;
    unsigned long long results[most_results];
};

struct recorder {
    unsigned long long *next;
    __host__ __device__ void operator()(double x) { *next++ = x != x ? 1 : __builtin_bit_cast(unsigned long long, x); }
    __host__ __device__ void operator()(float x) { (*this)((double)x); }
    template <class Integer> __host__ __device__ void operator()(Integer x) { *next++ = x; }
};

/* C leaves open what CUDA fixes: the sign that fmin gives two zeros, and the exponents of special values. */
template <class Real> __host__ __device__ void library(Real x, Real y, Real z, int n, recorder &record)
{
    int exponent, quotient;
    Real whole, remains = remquo(x, y, &quotient);
    for (Real result : {std::floor(x), std::ceil(x), std::trunc(x), std::rint(x), std::nearbyint(x), std::fabs(x),
                        std::copysign(x, y), std::fma(x, y, z), std::nextafter(x, y), std::logb(x),
                        std::frexp(x, &exponent), std::modf(x, &whole), std::scalbn(x, n),
                        std::scalbln(x, (long)n << 30), remains, std::fmin(x, y) + 0, std::fmax(x, y) + 0})
        record(result);
    record(whole);
    record(isfinite(x) ? exponent : 0);
    record(isnan(remains) ? 0 : quotient % 8);
    record(isnan(x) ? 0 : ilogb(x));
    record(fabs(x) < 0x1p62 ? llrint(x) + 3 * llround(x) + 5 * lrint(x) + 7 * lround(x) : 0);
    record(isnan(x) + 2 * isinf(x) + 4 * std::isnormal(x) + 8 * (x == x && signbit(x)));
}

#ifdef __CUDA_ARCH__
#define IN_MODE(intrinsic, on_host, ...) record(intrinsic(__VA_ARGS__));
#define SET_MODE(mode)
#else
#define IN_MODE(intrinsic, on_host, ...) record(on_host);
#define SET_MODE fesetround
#endif

/* A NaN becomes zero only from float to 32 bits, and otherwise the top bit. */
template <class Integer, class Real> Integer saturated(Real x)
{
    using limits = std::numeric_limits<Integer>;
    long double whole = rintl(x);
    if (isnan(x)) return sizeof(Integer) + sizeof x == 8 ? 0 : Integer(1ULL << (8 * sizeof(Integer) - 1));
    return whole < limits::min() ? limits::min() : whole > limits::max() ? limits::max() : Integer(whole);
}

/* clang-format off */
#define INTRINSICS(mode, host_mode, letter, type, fused) \
    SET_MODE(host_mode); \
    IN_MODE(__##letter##add_##mode, x + y, x, y) IN_MODE(__##letter##sub_##mode, x - y, x, y) \
    IN_MODE(__##letter##mul_##mode, x * y, x, y) IN_MODE(__##letter##div_##mode, x / y, x, y) \
    IN_MODE(__##letter##rcp_##mode, 1 / x, x) IN_MODE(__##letter##sqrt_##mode, sqrt(x), x) \
    IN_MODE(fused##_##mode, fma(x, y, z), x, y, z) IN_MODE(__double2float_##mode, (float)x, x) \
    IN_MODE(__##type##2int_##mode, saturated<int>(x), x) IN_MODE(__##type##2uint_##mode, saturated<unsigned>(x), x) \
    IN_MODE(__##type##2ll_##mode, saturated<long long>(x), x) \
    IN_MODE(__##type##2ull_##mode, saturated<unsigned long long>(x), x) \
    IN_MODE(__ll2##type##_##mode, (type)n, n) IN_MODE(__int2float_##mode, (float)(int)n, n)
#define ALL_MODES(letter, type, fused) \
    __host__ __device__ void intrinsics(volatile type x, volatile type y, volatile type z, volatile long long n, \
                                        recorder &record) \
    { \
        INTRINSICS(rz, FE_TOWARDZERO, letter, type, fused) INTRINSICS(ru, FE_UPWARD, letter, type, fused) \
        INTRINSICS(rd, FE_DOWNWARD, letter, type, fused) INTRINSICS(rn, FE_TONEAREST, letter, type, fused) \
    }
ALL_MODES(f, float, __fmaf)
ALL_MODES(d, double, __fma)
/* clang-format on */

template <class Real> __host__ __device__ void compute(sample<Real> &s)
{
    recorder record = {s.results};
    library(s.x, s.y, s.z, (int)(s.n % 300), record);
    intrinsics(s.x, s.y, s.z, s.n, record);
}

template <class Real> __global__ void compute_all(sample<Real> *samples)
{
    compute(samples[blockIdx.x * blockDim.x + threadIdx.x]);
}

template <class Real> static void compare()
{
    using limits = std::numeric_limits<Real>;
    std::mt19937_64 random(1);
    const Real edges[] = {0,
                          0.5,
                          1,
                          2.5,
                          0x1p31,
                          0x1p63,
                          limits::denorm_min(),
                          limits::min(),
                          limits::max(),
                          limits::infinity(),
                          limits::quiet_NaN()};
    auto draw = [&]() -> Real {
        Real sign = random() % 2 ? 1 : -1, fraction = sign * Real(random() >> 8) * Real(0x1p-56);
        switch (random() % 4) {
        case 0: return sign * edges[random() % std::size(edges)];
        case 1: return ldexp(fraction, int(random() % (2 * limits::max_exponent + 20)) - limits::max_exponent - 20);
        case 2: return ldexp(fraction, int(random() % 70));
        default: return sign * Real(random() % 64) / 4;
        }
    };
    std::vector<sample<Real>> samples(8192), results(samples.size());
    for (sample<Real> &s : samples) s = {draw(), draw(), draw(), (long long)random() >> random() % 64, {}};
    sample<Real> *on_device;
    size_t bytes = samples.size() * sizeof samples[0];
    CHECK_OK(cudaMalloc(&on_device, bytes));
    CHECK_OK(cudaMemcpy(on_device, samples.data(), bytes, cudaMemcpyHostToDevice));
    compute_all<<<samples.size() / 128, 128>>>(on_device);
    CHECK_OK(cudaMemcpy(results.data(), on_device, bytes, cudaMemcpyDeviceToHost));
    bool failed[most_results] = {}, any_failed = false;
    for (size_t i = 0; i < samples.size(); i++) {
        sample<Real> &s = samples[i];
        compute(s);
        for (int k = 0; k < most_results; k++) {
            if (s.results[k] == results[i].results[k] || failed[k]) continue;
            fprintf(stderr, "result %d of %a, %a, %a, %lld in %zu bytes is %llx, not %llx\n", k, s.x, s.y, s.z, s.n,
                    sizeof(Real), results[i].results[k], s.results[k]);
            failed[k] = any_failed = true;
        }
    }
    CHECK(!any_failed);
}

/* Every float in [1, 4). The true result must lie between the midpoints on both sides, which square exactly. */
__global__ void check_reciprocal_root()
{
    float x = __int_as_float(__float_as_int(1) + blockIdx.x * blockDim.x + threadIdx.x), root = __frsqrt_rn(x);
    double below = root - 0x1p-25, above = root + 0x1p-25;
    EXPECT(fma(below * below, (double)x, -1.0) < 0 && fma(above * above, (double)x, -1.0) > 0);
}

int main()
{
    check_reciprocal_root<<<1 << 16, 256>>>();
    FINISH();
    compare<float>();
    compare<double>();
}
