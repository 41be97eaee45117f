/* Written by tools/fit_math.py. */
#pragma once
#include "../format.h"

namespace __sw_math
{

/* Each constant is the sum of its parts. They are rounded down, and so all positive, where an infinity
 * or the sign of a zero must pass through them. */
template <class _Fp> struct constants;
template <> struct constants<float> {
    static constexpr float ln2 = 0x1.62e43p-1f, ln2_low = -0x1.05c61p-29f;
    static constexpr float log2_e = 0x1.715476p+0f, log2_e_low = 0x1.4ae0cp-26f;
    static constexpr float log2_10 = 0x1.a934fp+1f;
    static constexpr float log10_2 = 0x1.344134p-2f, log10_2_low = 0x1.09f79ep-26f;
    static constexpr float log10_e = 0x1.bcb7b2p-2f, log10_e_low = -0x1.5b235ep-27f;
    static constexpr float pi = 0x1.921fb6p+1f, pi_low = -0x1.777a5cp-24f;
    static constexpr float quarter_turn = 0x1.921fb4p+0f, quarter_turn_low = 0x1.4442dp-24f,
                           quarter_turn_lowest = 0x1.846988p-48f;
    static constexpr float two_over_pi = 0x1.45f306p-1f;
    static constexpr float two_thirds = 0x1.555556p-1f, two_thirds_low = -0x1.555556p-26f;
    static constexpr float sqrt_half = 0x1.6a09e6p-1f;
};
template <> struct constants<double> {
    static constexpr double ln2 = 0x1.62e42fefa39efp-1, ln2_low = 0x1.abc9e3b39803fp-56;
    static constexpr double log2_e = 0x1.71547652b82fep+0, log2_e_low = 0x1.777d0ffda0d24p-56;
    static constexpr double log2_10 = 0x1.a934f0979a371p+1;
    static constexpr double log10_2 = 0x1.34413509f79fep-2, log10_2_low = 0x1.e623e2566b02dp-55;
    static constexpr double log10_e = 0x1.bcb7b1526e50ep-2, log10_e_low = 0x1.95355baaafad3p-57;
    static constexpr double pi = 0x1.921fb54442d18p+1, pi_low = 0x1.1a62633145c07p-53;
    static constexpr double quarter_turn = 0x1.921fb54442d18p+0, quarter_turn_low = 0x1.1a62633145c06p-54,
                            quarter_turn_lowest = 0x1.c1cd129024e08p-107;
    static constexpr double two_over_pi = 0x1.45f306dc9c883p-1;
    static constexpr double two_thirds = 0x1.5555555555555p-1, two_thirds_low = 0x1.5555555555555p-55;
    static constexpr double sqrt_half = 0x1.6a09e667f3bcdp-1;
};

/* The bits of 2 / pi, from 64 places before the binary point. */
__SW_DEVICE unsigned long long two_over_pi_word(unsigned index)
{
    static const unsigned long long words[] = {
        0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
        0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
        0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
    return words[index];
}

/* (e^t - 1 - t) / t^2, for t in [-0.347, 0.347]. */
__SW_DEVICE float exp_tail(float t)
{
    return horner(t, 0x1.685028p-10f, 0x1.123bf8p-7f, 0x1.555b9ap-5f, 0x1.55548ep-3f, 0x1.fffff8p-2f);
}
__SW_DEVICE double exp_tail(double t)
{
    return horner(t, 0x1.adfa6c5016e11p-26, 0x1.28b0e29c32f38p-22, 0x1.71ded71995d62p-19, 0x1.a01995d717e69p-16,
                  0x1.a01a014dba786p-13, 0x1.6c16c185fb3e8p-10, 0x1.11111111211a7p-7, 0x1.555555554fe35p-5,
                  0x1.5555555555515p-3, 0x1.000000000000cp-1);
}

/* (e^t - 1 - t) / t^2, for t in [-0.41, 0.41]. */
__SW_DEVICE float expm1_tail(float t)
{
    return horner(t, 0x1.a256e4p-13f, 0x1.6dbab6p-10f, 0x1.110ff8p-7f, 0x1.55549p-5f, 0x1.555556p-3f, 0x1p-1f);
}
__SW_DEVICE double expm1_tail(double t)
{
    return horner(t, 0x1.1fc16e0e83229p-29, 0x1.afc3823a3e8ep-26, 0x1.27e4a7786c488p-22, 0x1.71ddb877f9d14p-19,
                  0x1.a01a01bf0f245p-16, 0x1.a01a01cbbd386p-13, 0x1.6c16c16c11941p-10, 0x1.111111110aa7bp-7,
                  0x1.555555555555fp-5, 0x1.5555555555569p-3, 0x1p-1);
}

/* (2^t - 1) / t, for t in [-0.5, 0.5]. */
__SW_DEVICE float exp2_tail(float t)
{
    return horner(t, 0x1.3f906cp-13f, 0x1.5f0a66p-10f, 0x1.3b30bp-7f, 0x1.c6af78p-5f, 0x1.ebfbd8p-3f, 0x1.62e43p-1f);
}
__SW_DEVICE double exp2_tail(double t)
{
    return horner(t, 0x1.e9471c875b804p-32, 0x1.e61c1058a1947p-28, 0x1.b5253f6036401p-24, 0x1.62bfc71ea7788p-20,
                  0x1.ffcbfc595bcf6p-17, 0x1.4309130f139cbp-13, 0x1.5d87fe78a111cp-10, 0x1.3b2ab6fb9ffb3p-7,
                  0x1.c6b08d704a122p-5, 0x1.ebfbdff82c5a5p-3, 0x1.62e42fefa39efp-1);
}

/* (10^t - 1) / t, for t in [-0.151, 0.151]. */
__SW_DEVICE float exp10_tail(float t)
{
    return horner(t, 0x1.a4864ep-3f, 0x1.156c0ep-1f, 0x1.2bdbe8p+0f, 0x1.046f9ap+1f, 0x1.535248p+1f, 0x1.26bb1cp+1f);
}
__SW_DEVICE double exp10_tail(double t)
{
    return horner(t, 0x1.f76f9b7e56663p-13, 0x1.2f75d2a145818p-10, 0x1.4899df5ad2eabp-8, 0x1.41165d3babf9ap-6,
                  0x1.16e4deeb34253p-4, 0x1.a7ed70a287711p-3, 0x1.1429ffd21fd07p-1, 0x1.2bd7609fd4d0fp+0,
                  0x1.0470591de2b47p+1, 0x1.53524c73cea78p+1, 0x1.26bb1bbb55516p+1);
}

/* (log(1 + t) - t) / t^2, for t in [-0.293, 0.4143]. */
__SW_DEVICE float log_tail(float t)
{
    return horner(t, -0x1.387332p-4f, 0x1.086db8p-3f, -0x1.0f3dccp-3f, 0x1.226c4ap-3f, -0x1.5425c8p-3f, 0x1.99a428p-3f,
                  -0x1.000432p-2f, 0x1.55555p-2f, -0x1.fffff8p-2f);
}

/* (2 atanh(s) - 2s) / s^3, with t = s^2, for t in [0, 0.02944]. */
__SW_DEVICE double atanh_tail(double t)
{
    return horner(t, 0x1.2f0d55470728ep-3, 0x1.39a0dec3b57d7p-3, 0x1.7466485abee29p-3, 0x1.c71c51d52a896p-3,
                  0x1.249249423c5aap-2, 0x1.999999997f72ep-2, 0x1.5555555555594p-1);
}

/* (2 atanh(s) - 2s - 2s^3 / 3) / s^5, with t = s^2, for t in [0, 0.02944]. */
__SW_DEVICE float pow_tail(float t) { return horner(t, 0x1.dfbd08p-3f, 0x1.2451d4p-2f, 0x1.999a02p-2f); }
__SW_DEVICE double pow_tail(double t)
{
    return horner(t, 0x1.0e5ad9b219212p-3, 0x1.0f7d1a0468b6ep-3, 0x1.3b1f0db477fb2p-3, 0x1.745ce915184a7p-3,
                  0x1.c71c72300a8a1p-3, 0x1.2492492455aa3p-2, 0x1.9999999999b46p-2);
}

/* (sin(x) - x) / x^3, with t = x^2, for t in [0, 0.6241]. */
__SW_DEVICE float sin_tail(float t) { return horner(t, -0x1.992462p-13f, 0x1.1106d6p-7f, -0x1.555544p-3f); }
__SW_DEVICE double sin_tail(double t)
{
    return horner(t, 0x1.5d83719d1cbd4p-33, -0x1.ae5e30013acfep-26, 0x1.71de353164643p-19, -0x1.a01a019bbe97cp-13,
                  0x1.111111110f5c9p-7, -0x1.5555555555547p-3);
}

/* (cos(x) - 1) / x^2, with t = x^2, for t in [0, 0.6241]. */
__SW_DEVICE float cos_tail(float t) { return horner(t, 0x1.99e5c8p-16f, -0x1.6c0c24p-10f, 0x1.55554ap-5f, -0x1p-1f); }
__SW_DEVICE double cos_tail(double t)
{
    return horner(t, -0x1.8f9c0fe672385p-37, 0x1.1ee9c76e712f8p-29, -0x1.27e4f7d2e990dp-22, 0x1.a01a019c62da7p-16,
                  -0x1.6c16c16c14e2cp-10, 0x1.555555555554ap-5, -0x1p-1);
}

/* (asin(x) - x) / x^3, with t = x^2, for t in [0, 0.25]. */
__SW_DEVICE float asin_tail(float t)
{
    return horner(t, 0x1.58f46p-5f, 0x1.8caecep-6f, 0x1.747212p-5f, 0x1.330246p-4f, 0x1.5555c8p-3f);
}
__SW_DEVICE double asin_tail(double t)
{
    return horner(t, 0x1.04975b2137fa3p-5, -0x1.075a90079030dp-6, 0x1.3e5cdb40af60fp-6, 0x1.ae2946e15bc09p-8,
                  0x1.8e7ce740fc94ep-7, 0x1.c70876a6feda2p-7, 0x1.1c6b575742861p-6, 0x1.6e89fd4d337c6p-6,
                  0x1.f1c72bdb3836fp-6, 0x1.6db6db438bf1dp-5, 0x1.333333336d0c6p-4, 0x1.5555555555399p-3);
}

/* (atan(x) - x) / x^3, with t = x^2, for t in [0, 1]. */
__SW_DEVICE float atan_tail(float t)
{
    return horner(t, -0x1.c7dc84p-10f, 0x1.5d871ap-7f, -0x1.f722e6p-6f, 0x1.d6de14p-5f, -0x1.5709bap-4f, 0x1.c0317ep-4f,
                  -0x1.24177ap-3f, 0x1.9991p-3f, -0x1.55553ap-2f);
}
__SW_DEVICE double atan_tail(double t)
{
    return horner(t, 0x1.af3c2a9a965ccp-17, -0x1.37417a0ff51ecp-13, 0x1.aac07ebff3d86p-11, -0x1.73a83b984ef2fp-9,
                  0x1.d14dfd9d85a16p-8, -0x1.c2ff51fdfd16cp-7, 0x1.65cb8622058a2p-6, -0x1.e7f86ec5a95ebp-6,
                  0x1.2b8aa9f506f5cp-5, -0x1.5952abd1e9b9ep-5, 0x1.82bb6365a8f4dp-5, -0x1.ae55096997cb9p-5,
                  0x1.e1b97f3da4f64p-5, -0x1.110e21d2aa6f8p-4, 0x1.3b1360a94707cp-4, -0x1.745d112838a0ep-4,
                  0x1.c71c7177f1d86p-4, -0x1.249249235b8ddp-3, 0x1.9999999994b2ap-3, -0x1.555555555551dp-2);
}

/* (sinh(x) - x) / x^3, with t = x^2, for t in [0, 1]. */
__SW_DEVICE float sinh_tail(float t)
{
    return horner(t, 0x1.76771ep-19f, 0x1.a01c22p-13f, 0x1.1110eap-7f, 0x1.555556p-3f);
}
__SW_DEVICE double sinh_tail(double t)
{
    return horner(t, 0x1.b52ea7510497dp-41, 0x1.6118dfb2fe615p-33, 0x1.ae646b4cd4e38p-26, 0x1.71de3a4056daap-19,
                  0x1.a01a01a0318d3p-13, 0x1.111111111104p-7, 0x1.5555555555556p-3);
}

/* (tanh(x) - x) / x^3, with t = x^2, for t in [0, 0.3906]. */
__SW_DEVICE float tanh_tail(float t)
{
    return horner(t, -0x1.7567ecp-8f, 0x1.52095ep-6f, -0x1.b8378p-5f, 0x1.1106fep-3f, -0x1.555532p-2f);
}
__SW_DEVICE double tanh_tail(double t)
{
    return horner(t, -0x1.0d1ca4041bdf4p-16, 0x1.4345fb3785c34p-14, -0x1.df32372eccf59p-13, 0x1.3361643c7a234p-11,
                  -0x1.7d67dd1e84383p-10, 0x1.d6cf12fb7eabfp-9, -0x1.226e157319413p-7, 0x1.664f4772eeaap-6,
                  -0x1.ba1ba1b4d37dep-5, 0x1.111111110a79dp-3, -0x1.55555555554f9p-2);
}

/* t^(-1/3), to 13 bits, for t in [1, 2]. */
__SW_DEVICE float rcbrt_estimate(float t)
{
    return horner(t, 0x1.c9cd22p-6f, -0x1.bd14a2p-3f, 0x1.5fa3c6p-1f, -0x1.2a1b38p+0f, 0x1.aac1dcp+0f);
}

} // namespace __sw_math
