/* Written by tools/fit_math.py. */
#pragma once
#include "../format.h"

namespace __sw_math
{

/* erf(x) / x - 1, with t = x^2, for t in [0, 1]. */
__SW_DEVICE float erf_near(float t)
{
    return horner(t, 0x1.4c2f4cp-14f, -0x1.a5099ep-11f, 0x1.542deep-8f, -0x1.b7fe8ep-6f, 0x1.ce2d5p-4f, -0x1.81274p-2f,
                  0x1.06eba8p-3f);
}
__SW_DEVICE double erf_near(double t)
{
    return horner(t, -0x1.abe1004c263f1p-31, 0x1.d7298f0290a9p-27, -0x1.5c08c58c8dedp-23, 0x1.b97ffcd589cc3p-20,
                  -0x1.f4ca4de40ff53p-17, 0x1.f9a2ba5a675fap-14, -0x1.c02db035571f1p-11, 0x1.565bccf8bd912p-8,
                  -0x1.b82ce311f49a9p-6, 0x1.ce2f21a040a5ep-4, -0x1.812746b0379b4p-2, 0x1.06eba8214db68p-3);
}

/* log(erfc(1 + t)), for t in [0, 3]. */
__SW_DEVICE float erf_far(float t)
{
    return horner(t, 0x1.7290eap-13f, -0x1.d4edap-10f, 0x1.423d3cp-7f, -0x1.53a786p-5f, -0x1.afaec8p-1f,
                  -0x1.51c99ep+1f, -0x1.d97fcp+0f);
}

/* log(erfc(1 + t)), for t in [0, 5]. */
__SW_DEVICE double erf_far(double t)
{
    return horner(t, -0x1.5510a3cca9dc6p-38, 0x1.0590c4a37ae5cp-33, -0x1.69a45094fe9a7p-30, 0x1.24152a89e77dep-27,
                  -0x1.1e519fe3ebda7p-25, 0x1.f13b9571c9441p-25, 0x1.b82f48bd1735p-23, -0x1.1e2847d246157p-19,
                  0x1.4483ed59c3b6bp-17, -0x1.c851d1f338f03p-16, 0x1.b92cf0f3ae639p-16, 0x1.f1b05ca7639a1p-13,
                  -0x1.033f5a846b154p-9, 0x1.48c9d386ba1d6p-7, -0x1.5477f099f84c8p-5, -0x1.afabc11a2aaa3p-1,
                  -0x1.51c9b0006c226p+1, -0x1.d97fbf27aa2a1p+0);
}

/* (1 + 2x) erfcx(x) - 1, with t = (x - 4) / (x + 4), for t in [-1, 1]. */
__SW_DEVICE float erfcx_scaled(float t)
{
    return horner(t, 0x1.e5dd6ep-14f, -0x1.042f0ep-12f, -0x1.769268p-11f, 0x1.4d033cp-8f, -0x1.09cf58p-6f,
                  0x1.30434p-5f, -0x1.0fa8bep-4f, 0x1.7ff538p-4f, -0x1.9ddbe2p-4f, 0x1.16ec2p-4f, 0x1.f7f5ap-7f,
                  -0x1.1df1aap-3f, 0x1.dd2c8cp-3f);
}
__SW_DEVICE double erfcx_scaled(double t)
{
    return horner(t, 0x1.001a5108cf61fp-30, 0x1.aff246d11c00bp-30, -0x1.a8579f5d7764cp-27, -0x1.1906bd23c3a14p-26,
                  0x1.c8c1706da9c6bp-24, 0x1.3173c61896b99p-24, -0x1.b8d3f744bcc24p-21, 0x1.400af17a3c87ep-22,
                  0x1.7ef6eaa3f0f09p-18, -0x1.78a7457488cbcp-17, -0x1.99538ddc9a65dp-16, 0x1.3be12c65f3db2p-13,
                  -0x1.a1df5d4974bddp-13, -0x1.8d4aaaa7fe0adp-11, 0x1.49c672df1ac9p-8, -0x1.0962386d643bep-6,
                  0x1.3079edf524bfp-5, -0x1.0fb06dfee77dep-4, 0x1.7fee004e1e5e5p-4, -0x1.9ddb23c3e0717p-4,
                  0x1.16ecefcfa4d75p-4, 0x1.f7f5df66fbf92p-7, -0x1.1df1ad154a287p-3, 0x1.dd2c8b74febf8p-3);
}

/* erfinv(x) / x - 1, with t = -log(1 - x^2), for t in [0, 5]. */
__SW_DEVICE float erfinv_near(float t)
{
    return horner(t, -0x1.329e3ap-27f, 0x1.e11f08p-23f, -0x1.0d1876p-19f, 0x1.1510d6p-18f, 0x1.7233cap-15f,
                  -0x1.09c022p-13f, -0x1.320f4ap-9f, 0x1.7a7046p-7f, 0x1.db2a06p-3f, -0x1.d203b8p-4f);
}

/* the same, with t = -log(1 - x^2) - 2, for t in [-2, 3]. */
__SW_DEVICE double erfinv_near(double t)
{
    return horner(t, 0x1.7e3af9dcdb026p-63, 0x1.f55c856a4f5e2p-61, -0x1.919dadc5d3a6fp-55, 0x1.1a14e7d6afed7p-52,
                  0x1.8b0b5d23d1cc2p-50, -0x1.5b12fc0a76ab9p-46, 0x1.28e8e7f5f4477p-46, 0x1.dac90f7608b27p-41,
                  -0x1.308c1fe8fa611p-38, -0x1.757646cbb73d4p-36, 0x1.432876fd5c9f7p-32, -0x1.19d8fa9f881e7p-32,
                  -0x1.bb1ab03761dc7p-27, 0x1.289ea59d900ecp-24, 0x1.545097b634f9bp-22, -0x1.471ec4dfeba3fp-18,
                  0x1.fcca0b377965dp-18, 0x1.c4dab7c6144b8p-13, -0x1.bb9627a1f3b46p-10, -0x1.01f7f04aa4449p-9,
                  0x1.ff8666bb14614p-3, 0x1.8244b4540a1adp-2);
}

/* erfinv(x) / (x sqrt(w)), with w = -log(1 - x^2) and t = log(w) - 2.5, for t in [-0.9, 0.5]. */
__SW_DEVICE float erfinv_far(float t)
{
    return horner(t, 0x1.c15e98p-12f, 0x1.93654ep-11f, -0x1.77d0b8p-11f, -0x1.81c1fp-11f, 0x1.b4f98ep-10f,
                  -0x1.fafecp-10f, 0x1.1496ep-9f, -0x1.0feb6p-9f, -0x1.fe9698p-9f, 0x1.be21c2p-6f, 0x1.e7db6p-1f);
}
__SW_DEVICE double erfinv_far(double t)
{
    return horner(t, 0x1.1f4af4208af2dp-20, 0x1.03a764295b31dp-18, -0x1.e5c9b1e192698p-21, -0x1.1e300152e076fp-16,
                  -0x1.7d2617f69a9d8p-20, 0x1.9b84a39612e22p-15, -0x1.08f324a7f25c1p-17, -0x1.e4b0d55905bd8p-14,
                  0x1.3e9153fe83a8bp-14, 0x1.a95293a978ab1p-13, -0x1.364050e19358cp-12, -0x1.47322446bb9a4p-13,
                  0x1.6731506d91852p-11, -0x1.cc9527b9ea6b8p-12, -0x1.474d4b6f18841p-11, 0x1.a98a28a552fe8p-10,
                  -0x1.00e0066882d2ap-9, 0x1.14ce3f3893f5cp-9, -0x1.0fa76a20e5a3fp-9, -0x1.fe933a8bcbb45p-9,
                  0x1.be2195383fefbp-6, 0x1.e7db5fd9671b2p-1);
}

/* erfinv(x) / (x sqrt(w)), with w = -log(1 - x^2) and t = log(w) - 5, for t in [-2, 1.62]. */
__SW_DEVICE float erfinv_farthest(float t)
{
    return horner(t, 0x1.12f4c2p-23f, -0x1.85208p-21f, 0x1.4e9528p-19f, -0x1.29cff8p-19f, -0x1.d92bp-15f,
                  0x1.07977ep-11f, -0x1.32ff6ap-9f, 0x1.a090ap-8f, 0x1.fbe33ap-1f);
}
__SW_DEVICE double erfinv_farthest(double t)
{
    return horner(t, -0x1.d2ed9aafdd7cp-51, -0x1.445852cdecce1p-49, 0x1.16411ed6b748fp-46, 0x1.88443372bfccp-45,
                  -0x1.28f6f1ff85c3dp-43, -0x1.ab2128d70b66ep-42, 0x1.77721b53201d1p-41, 0x1.143f46b810b85p-39,
                  -0x1.397121c452d74p-39, -0x1.d7c0e62275b01p-38, 0x1.6cddc106e93bdp-38, 0x1.178b6efdd0ee4p-36,
                  -0x1.30db5d2fff609p-37, -0x1.d6c277fa74ea7p-36, 0x1.73ff57890b51bp-37, 0x1.1bd5b87cf103fp-35,
                  -0x1.7b288650193a9p-37, -0x1.26af57c3ad564p-36, -0x1.c14006931ce94p-35, 0x1.9deb800ac6a77p-33,
                  0x1.03b3e72b486f8p-31, -0x1.9cc16799a0798p-27, 0x1.d14ac5c091e48p-24, -0x1.61a47a5fa4c0cp-21,
                  0x1.5cfdd5f468a92p-19, -0x1.3b06d4d4ed81p-19, -0x1.dad8605d3425cp-15, 0x1.07a44383e3c2ep-11,
                  -0x1.32fae6a7e9423p-9, 0x1.a0904b36b4b6p-8, 0x1.fbe3393a81411p-1);
}

} // namespace __sw_math
