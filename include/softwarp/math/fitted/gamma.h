/* Written by tools/fit_math.py. */
#pragma once
#include "../format.h"

namespace __sw_math
{

/* (1 / gamma(1 + t) - 1) / t, for t in [-0.5, 0.5]. */
__SW_DEVICE double reciprocal_gamma_tail(double t)
{
    return horner(t, 0x1.79dbe04ac1e61p-28, -0x1.af69ea8b0d273p-23, 0x1.3024ee1ad380dp-20, -0x1.5027e53839f7fp-20,
                  -0x1.51ce4a3bff679p-16, 0x1.0c8aa7c797ca8p-13, -0x1.c3650062c3594p-13, -0x1.31711368a1665p-10,
                  0x1.d919c52973b39p-8, -0x1.3b4af2837e3a1p-7, -0x1.59af103c35d8bp-5, 0x1.5512320b4399p-3,
                  -0x1.5815e8fa2700cp-5, -0x1.4fcf4026afa2bp-1, 0x1.2788cfc6fb619p-1);
}

/* lgamma(1 + t) / t, for t in [-0.3, 0.7]. */
__SW_DEVICE double lgamma_near_1(double t)
{
    return horner(t, 0x1.8efcdc2f57a93p-10, -0x1.2c1d918ab4fefp-7, 0x1.9edabbae3b0e4p-6, -0x1.63f9243a94b04p-5,
                  0x1.bb37d0354f78fp-5, -0x1.cd881d8a4dfbep-5, 0x1.cde6fab8890e6p-5, -0x1.deab350a1d5a3p-5,
                  0x1.fde5c9928ff7bp-5, -0x1.110231a540c02p-4, 0x1.24b036377734cp-4, -0x1.3b238a986655p-4,
                  0x1.5569de53e6ba1p-4, -0x1.748bbd607ef81p-4, 0x1.9a01e41ca670bp-4, -0x1.c80674d6c004cp-4,
                  0x1.010b36ce3ece8p-3, -0x1.2703a1d1e5aa2p-3, 0x1.5b40cb0f2f8f3p-3, -0x1.a8b9c17ac0bd5p-3,
                  0x1.151322ac7e8dep-2, -0x1.9a4d55beab214p-2, 0x1.a51a6625307cep-1, -0x1.2788cfc6fb619p-1);
}

/* lgamma(2 + t) / t, for t in [-0.5, 1]. */
__SW_DEVICE double lgamma_near_2(double t)
{
    return horner(t, -0x1.25b23a2974165p-28, 0x1.031b77085447p-25, -0x1.b0bcf3b54047ap-24, 0x1.eec407385939cp-23,
                  -0x1.f0fd099e8976dp-22, 0x1.ff019caf1ccf5p-21, -0x1.10a1efb324313p-19, 0x1.257ec776e18adp-18,
                  -0x1.3ccde7132aee2p-17, 0x1.581113e3e4d62p-16, -0x1.78ddc8ed78d6ap-15, 0x1.a127887621324p-14,
                  -0x1.d3fd4f102dfd6p-13, 0x1.0b36b0072ee61p-11, -0x1.38ac5c28d2f57p-10, 0x1.7add6eac0b2e1p-9,
                  -0x1.e404fc2194ae6p-8, 0x1.51322ac7d98a8p-6, -0x1.13e001a5575e3p-4, 0x1.4a34cc4a60fa4p-2,
                  0x1.b0ee6072093cep-2);
}

/* x times what Stirling's formula lacks of lgamma(x), with t = 1 / x^2, for t in [0, 0.01562]. */
__SW_DEVICE double stirling_tail(double t)
{
    return horner(t, -0x1.b169cba812eebp-10, 0x1.b6fe62ec1bceep-11, -0x1.380ecd0a87638p-11, 0x1.a019fd4d7600ep-11,
                  -0x1.6c16c16bba497p-9, 0x1.5555555555553p-4);
}

} // namespace __sw_math
