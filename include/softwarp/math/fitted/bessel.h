/* Written by tools/fit_math.py. */
#pragma once
#include "../format.h"

namespace __sw_math
{

/* j0(x), with t = x^2, for t in [0, 4]. */
__SW_DEVICE double j0_small(double t)
{
    return horner(t, -0x1.fc2fb595d681fp-56, 0x1.51bbca7b60d62p-47, -0x1.52284180dbadbp-39, 0x1.02e8566eff3acp-31,
                  -0x1.23456776bb297p-24, 0x1.c71c71c6d1727p-18, -0x1.c71c71c71bd58p-12, 0x1.ffffffffffffp-7, -0x1p-2,
                  0x1p+0);
}

static constexpr double j0_zero_1 = 0x1.33d152e971b4p+1, j0_zero_1_low = -0x1.0f539d7da258ep-53;

/* j0(x) / t, with t = x - j0_zero_1, for t in [-0.4048, 1.595]. */
__SW_DEVICE double j0_near_zero_1(double t)
{
    return horner(t, 0x1.3bdbcff506f48p-39, -0x1.da95040953eb7p-36, -0x1.59856dff49e53p-32, 0x1.2932ad7dcd6d6p-28,
                  0x1.7ffa0a334217dp-25, -0x1.1cce1db8bbc35p-21, -0x1.232c78cf9d68ap-18, 0x1.6ed3b9e80fd74p-15,
                  0x1.15382ba0f23a8p-12, -0x1.1f992590cab94p-9, -0x1.1bb1cbe1a44d2p-7, 0x1.cfae864368cap-5,
                  0x1.ba1deea029498p-4, -0x1.09cdb3655128p-1);
}

static constexpr double j0_zero_2 = 0x1.6148f5b2c2e45p+2, j0_zero_2_low = 0x1.75054cd60a517p-54;

/* j0(x) / t, with t = x - j0_zero_2, for t in [-1.52, 2.48]. */
__SW_DEVICE double j0_near_zero_2(double t)
{
    return horner(t, -0x1.bd3aaaf6f5a39p-56, 0x1.e63a995a53a38p-52, 0x1.94a13f05b6883p-48, -0x1.10907d3e52439p-43,
                  -0x1.84a0b9d485614p-40, 0x1.e2f5dfd9434e8p-36, 0x1.1d0430dc2c649p-32, -0x1.41d733c224e49p-28,
                  -0x1.2da37dec39db2p-25, 0x1.32e6d9ad145fp-21, 0x1.ad77d746b023dp-19, -0x1.863f481a78e9ep-15,
                  -0x1.6f641f4190063p-13, 0x1.27e31fe9a9dc4p-9, 0x1.2f7ffe90255f1p-8, -0x1.b2150cb41e8d8p-5,
                  -0x1.f8f72e7a848dcp-6, 0x1.5c6e60a097823p-2);
}

/* (y0(x) - 2 / pi (log(x) j0(x))), with t = x^2, for t in [0, 0.36]. */
__SW_DEVICE double y0_small(double t)
{
    return horner(t, -0x1.a4a02cadb8694p-31, 0x1.bce31e16484c8p-24, -0x1.3e99790990beap-17, 0x1.1a6206b808613p-11,
                  -0x1.075b1bbf41b8ap-6, 0x1.6bbcb41034296p-3, -0x1.2e4d699cbd01fp-4);
}

static constexpr double y0_zero_1 = 0x1.c982eb8d417eap-1, y0_zero_1_low = 0x1.ea9d270347f83p-56;

/* y0(x) / t, with t = x - y0_zero_1, for t in [-0.2936, 1.106]. */
__SW_DEVICE double y0_near_zero_1(double t)
{
    return horner(
        t, 0x1.238833e7e6c79p-13, -0x1.d116158c6fce8p-10, 0x1.59c4f4e23b8fp-7, -0x1.3e7972ac671abp-5,
        0x1.97f0c377bbbe6p-4, -0x1.8393a92e19205p-3, 0x1.1de3e9a5bbf4fp-2, -0x1.55bf17e52e6fbp-2, 0x1.5c93ac70ccdccp-2,
        -0x1.445136dfcf545p-2, 0x1.26ff7ea689783p-2, -0x1.1147307e3e144p-2, 0x1.023dee88f5c03p-2, -0x1.ebba64cab4007p-3,
        0x1.d51ed2e087985p-3, -0x1.c0f34ede1abc7p-3, 0x1.afc4ac059b0dap-3, -0x1.a1b5c5c47f57cp-3, 0x1.96de5fc95ef94p-3,
        -0x1.8f7e38f397b08p-3, 0x1.8c08d306f6dffp-3, -0x1.8d35b487c4366p-3, 0x1.9424b9216148p-3, -0x1.a396a804eb5bep-3,
        0x1.c068086c538a2p-3, -0x1.cf18e6a4b5accp-3, 0x1.c3b1338af3bbfp-3, -0x1.f7e38a46d70f6p-2, 0x1.c24371844b88ap-1);
}

static constexpr double y0_zero_2 = 0x1.fa9534d98569cp+1, y0_zero_2_low = -0x1.f06ae7804384ep-54;

/* y0(x) / t, with t = x - y0_zero_2, for t in [-1.958, 1.542]. */
__SW_DEVICE double y0_near_zero_2(double t)
{
    return horner(t, 0x1.fc2d7f6e6372fp-52, 0x1.2f60b7b0555p-51, -0x1.57a387427c52ap-48, -0x1.c180308001214p-47,
                  0x1.59c145971260ep-45, 0x1.2a057d7ef5467p-45, 0x1.b208bdc224fcap-45, -0x1.e1ceb83fd524ep-41,
                  0x1.802e50b42e72bp-39, -0x1.6109288c81384p-37, 0x1.865bd51230279p-35, -0x1.9b326a9f159c3p-33,
                  0x1.a5c2a316c563cp-31, -0x1.f675a5309fbdap-29, 0x1.452e071fb941fp-26, -0x1.7772bae6747c7p-26,
                  -0x1.3b216480ef5a7p-22, -0x1.486370f715e62p-18, 0x1.ab2c1feadd875p-15, 0x1.9982764fc1be6p-13,
                  -0x1.1e32bc4ef7412p-9, -0x1.c116fdc596b34p-8, 0x1.df6d59bf50e9dp-5, 0x1.a09c9290367dap-5,
                  -0x1.9c34256a12a0cp-2);
}

static constexpr double y0_zero_3 = 0x1.c581dc4e72103p+2, y0_zero_3_low = -0x1.9774a495f56cfp-54;

/* y0(x) / t, with t = x - y0_zero_3, for t in [-1.586, 0.9139]. */
__SW_DEVICE double y0_near_zero_3(double t)
{
    return horner(t, -0x1.17a46ae23e982p-43, -0x1.6fb1d61d7d0f6p-40, 0x1.f1c2efcbbc775p-36, 0x1.fa6f534b339a7p-33,
                  -0x1.442ad86eaccccp-28, -0x1.0a281d506d75bp-25, 0x1.34aa765c0cbfap-21, 0x1.6a92274f8028cp-19,
                  -0x1.8177e50006305p-15, -0x1.26dd71e3b73ccp-13, 0x1.1d35e85fe01b5p-9, 0x1.b2f14a9552da2p-9,
                  -0x1.8969c64cbf499p-5, -0x1.5aef611fc4d6p-6, 0x1.334cca0697a5bp-2);
}

/* P of Hankel's expansion of order 0, times sqrt(2 / pi), with t = 1 / x^2, for t in [0, 0.01562]. */
__SW_DEVICE double hankel_p0(double t)
{
    return horner(t, 0x1.384644ed56e03p+28, -0x1.0c1714bd9779ep+25, 0x1.c12dd1060fd5fp+20, -0x1.07fa32feb0c51p+16,
                  0x1.18dc9d6c7993bp+11, -0x1.5be734426a674p+6, 0x1.3603f933fece6p+2, -0x1.d3bfa7918352ep-2,
                  0x1.6e873861fb135p-4, -0x1.cb94dda4bb4e5p-5, 0x1.9884533d4365p-1);
}

/* x Q of Hankel's expansion of order 0, times sqrt(2 / pi), with t = 1 / x^2, for t in [0, 0.01562]. */
__SW_DEVICE double hankel_q0(double t)
{
    return horner(t, -0x1.d83fc4bb37321p+30, 0x1.9eb3c8c848c5cp+27, -0x1.5f0f9067be518p+23, 0x1.9559d87c2ae57p+18,
                  -0x1.91c933618c039p+13, 0x1.af6831ae1bd09p+8, -0x1.36c94be1650bbp+4, 0x1.60e3214b04eb6p+0,
                  -0x1.731c1357c24f5p-3, 0x1.debb1185f4b66p-5, -0x1.9884533d43448p-4);
}

/* i0(x), with t = x^2, for t in [0, 36]. */
__SW_DEVICE double i0_small(double t)
{
    return horner(t, 0x1.488b95ddd0a26p-91, 0x1.2f6599786244fp-82, 0x1.6c045b169d809p-73, 0x1.55d4b9a3033e6p-64,
                  0x1.0b3395e3831b9p-55, 0x1.522a16cd756c6p-47, 0x1.522a4648360adp-39, 0x1.02e85bf3a19b9p-31,
                  0x1.2345678aa90a5p-24, 0x1.c71c71c70d3cbp-18, 0x1.c71c71c71cfadp-12, 0x1.fffffffffffb2p-7,
                  0x1.0000000000001p-2, 0x1p+0);
}

/* i0(x) sqrt(x) / e^x, with t = 1 / x - 1 / 16, for t in [-0.06111, 0.1042]. */
__SW_DEVICE double i0_far(double t)
{
    return horner(t, -0x1.09a032f30a7d3p+72, 0x1.5ae726b16a279p+71, -0x1.3ef09f1ebde0ep+69, 0x1.fc0b91d63c549p+64,
                  0x1.6014f4957cd5ep+63, -0x1.b9d96576f01aap+60, -0x1.a564021dced49p+54, 0x1.76e3fe2d6301p+54,
                  -0x1.cc94afab8571ap+49, -0x1.6650a6a9c77c2p+47, 0x1.951427b98948p+43, 0x1.f59b64962e548p+39,
                  -0x1.7d8672d0e410ep+36, -0x1.5645050184addp+32, 0x1.f3adbd3c3f5bfp+28, 0x1.1b3df22fae984p+25,
                  -0x1.7043f62c8ad0dp+20, -0x1.d43ad370828cdp+17, -0x1.d07141debb7cap+12, 0x1.052376fa43ce4p+9,
                  0x1.723cfab358de4p+6, 0x1.51c17264621e6p+3, 0x1.7d0ea91fe23e1p+0, 0x1.3f49c68ef009cp-2,
                  0x1.8e513b21570bfp-4, 0x1.75e5ee6905161p-5, 0x1.1daa72b5d254ep-5, 0x1.b87969bb93cf6p-5,
                  0x1.9bd428ad249a5p-2);
}

/* j1(x) / x, with t = x^2, for t in [0, 4]. */
__SW_DEVICE double j1_small(double t)
{
    return horner(t, 0x1.1dcc2ace81efap-51, -0x1.51bb482fca45p-43, 0x1.27e338d32593ep-35, -0x1.845c81b78f89dp-28,
                  0x1.6c16c154fb8f1p-21, -0x1.c71c71c6d51d5p-15, 0x1.5555555554e9fp-9, -0x1.ffffffffffff2p-5, 0x1p-1);
}

static constexpr double j1_zero_1 = 0x1.ea75575af6f09p+1, j1_zero_1_low = -0x1.60155a9d1b256p-53;

/* j1(x) / t, with t = x - j1_zero_1, for t in [-1.832, 1.668]. */
__SW_DEVICE double j1_near_zero_1(double t)
{
    return horner(t, -0x1.f2c902908fa2fp-52, -0x1.5a133399d6347p-48, 0x1.17f25d684ec02p-43, 0x1.5e828f193b7afp-40,
                  -0x1.ec65bb38e7373p-36, -0x1.03b92b1e8fde4p-32, 0x1.4569bbbdf9331p-28, 0x1.17068fde7c229p-25,
                  -0x1.33825ceedd44dp-21, -0x1.9799d4c18b41ep-19, 0x1.83a06e311d6fdp-15, 0x1.6e4c2d5343e92p-13,
                  -0x1.24b340995998p-9, -0x1.537544c331bep-8, 0x1.b589d1da1391ep-5, 0x1.ae8a39f51adp-5,
                  -0x1.9c6cf582cbf7fp-2);
}

static constexpr double j1_zero_2 = 0x1.c0ff5f3b4725p+2, j1_zero_2_low = -0x1.b226d9d243827p-54;

/* j1(x) / t, with t = x - j1_zero_2, for t in [-1.516, 0.9844]. */
__SW_DEVICE double j1_near_zero_2(double t)
{
    return horner(t, -0x1.346d59607311ap-43, -0x1.3c480641f6afbp-40, 0x1.ed5368c5b502cp-36, 0x1.c6412a591ddd8p-33,
                  -0x1.4464367400285p-28, -0x1.d48e0eb538824p-26, 0x1.3026e1120dabbp-21, 0x1.4255b06d0dfefp-19,
                  -0x1.796a751ec0c78p-15, -0x1.07358bbe2e17ap-13, 0x1.13fbc7d69649p-9, 0x1.9a4b292e3ecf7p-9,
                  -0x1.80c83bdeee562p-5, -0x1.5e70dc60362d1p-6, 0x1.33518b3874e8ap-2);
}

/* (y1(x) - 2 / pi (log(x) j1(x) - 1 / x)) / x, with t = x^2, for t in [0, 2.25]. */
__SW_DEVICE double y1_small(double t)
{
    return horner(t, 0x1.20c80dcd71b34p-42, -0x1.f0895ecfeee5bp-35, 0x1.32e5234f35ea3p-27, -0x1.0a7809ba1f3fap-20,
                  0x1.2c7dbffa82d71p-14, -0x1.835b978946cb6p-9, 0x1.bd3975c75b428p-5, -0x1.91866143cbc8ap-3);
}

static constexpr double y1_zero_1 = 0x1.193bed4dff243p+1, y1_zero_1_low = -0x1.bd1e50d219bfdp-55;

/* y1(x) / t, with t = x - y1_zero_1, for t in [-0.6971, 1.803]. */
__SW_DEVICE double y1_near_zero_1(double t)
{
    return horner(t, 0x1.c700a0439e95dp-40, -0x1.ef1c0f66cc644p-36, 0x1.eeaccb1bc99edp-33, -0x1.2e667b66e96d9p-30,
                  0x1.007b5d7df4a1dp-28, -0x1.4aa6605142fd4p-27, 0x1.668ac793731e2p-26, -0x1.707cc6d12e9dp-25,
                  0x1.86e6918394dcap-24, -0x1.adc5323217e91p-23, 0x1.db5291e5fdb82p-22, -0x1.055833dc6ce9ap-20,
                  0x1.1e8e1dfbe0d47p-19, -0x1.3a26a44dc1218p-18, 0x1.58630b0e9572dp-17, -0x1.79565c53521ap-16,
                  0x1.9d17719bffff3p-15, -0x1.c3faebf2ab702p-14, 0x1.eea7bad5300dp-13, -0x1.0b2d875119b31p-11,
                  0x1.17ab4afb2d7a2p-10, -0x1.5429dc5b2ae1bp-9, 0x1.e671c7d120f29p-8, -0x1.3a6dec3724fe9p-8,
                  -0x1.0d2af4e93245ep-5, -0x1.e56f82217b8fcp-4, 0x1.0aa48442f014bp-1);
}

static constexpr double y1_zero_2 = 0x1.5b7fe4e87b02ep+2, y1_zero_2_low = 0x1.dfe7bac228e8cp-52;

/* y1(x) / t, with t = x - y1_zero_2, for t in [-1.43, 2.57]. */
__SW_DEVICE double y1_near_zero_2(double t)
{
    return horner(t, 0x1.29c2a173e13cp-57, -0x1.563d210ccac31p-53, 0x1.709269ba85cabp-50, -0x1.0a6f847c1aef2p-47,
                  0x1.4c2518cf334eep-45, -0x1.bd280a34b064ep-43, 0x1.47aafc63e8d69p-40, -0x1.3811a04848a74p-38,
                  0x1.422ed12d49fbfp-39, -0x1.a7f204766774ep-32, 0x1.80b178b32f349p-28, 0x1.b62ce8e94c6dep-26,
                  -0x1.255e6ce2c9e6dp-21, -0x1.8061916de186dp-19, 0x1.85b940ebce385p-15, 0x1.337c7e13caa3cp-13,
                  -0x1.1be6db9924dc5p-9, -0x1.10a329e2c2913p-8, 0x1.a15d92dfe3e66p-5, 0x1.00b9f8571ca27p-5,
                  -0x1.5c7c556f0c19ap-2);
}

/* P of Hankel's expansion of order 1, times sqrt(2 / pi), with t = 1 / x^2, for t in [0, 0.01562]. */
__SW_DEVICE double hankel_p1(double t)
{
    return horner(t, -0x1.4eff5c9aad0bap+28, 0x1.1fd61b05535efp+25, -0x1.e32c1e30fb903p+20, 0x1.1d1fa3a17d03p+16,
                  -0x1.31e80da526b7p+11, 0x1.80adb9c914588p+6, -0x1.5f5cecc3c8bcdp+2, 0x1.1465b01ca24e9p-1,
                  -0x1.d740242e0ecdbp-4, 0x1.7efc0e09569f2p-4, 0x1.9884533d43651p-1);
}

/* x Q of Hankel's expansion of order 1, times sqrt(2 / pi), with t = 1 / x^2, for t in [0, 0.01562]. */
__SW_DEVICE double hankel_q1(double t)
{
    return horner(t, 0x1.f83568a3ec2dbp+30, -0x1.bb4c6ecfbb789p+27, 0x1.780a3f804787bp+23, -0x1.b3d1d4a11eee6p+18,
                  0x1.b2fde9fe91c1dp+13, -0x1.d8c8a2d38feacp+8, 0x1.5b600665cb1cfp+4, -0x1.972dd38b9d06ap+0,
                  0x1.c594193d224ap-3, -0x1.4f1c8c4527139p-4, 0x1.32633e6df2832p-2);
}

/* i1(x) / x, with t = x^2, for t in [0, 36]. */
__SW_DEVICE double i1_small(double t)
{
    return horner(t, 0x1.0b6e6787ccd44p-86, 0x1.c6d53c401c9c7p-78, 0x1.f48b9cb9f928cp-69, 0x1.ab49ff484e265p-60,
                  0x1.2c99fbc050932p-51, 0x1.522a18e92e036p-43, 0x1.27e4fd50fc55dp-35, 0x1.845c89f228675p-28,
                  0x1.6c16c16d08e1ep-21, 0x1.c71c71c712973p-15, 0x1.555555555587cp-9, 0x1.fffffffffffeap-5, 0x1p-1);
}

/* i1(x) sqrt(x) / e^x, with t = 1 / x - 1 / 16, for t in [-0.06111, 0.1042]. */
__SW_DEVICE double i1_far(double t)
{
    return horner(t, 0x1.1db13b96be7a6p+72, -0x1.737116b59eb9p+71, 0x1.53dcb473ae66ap+69, -0x1.0ba436677ebf9p+65,
                  -0x1.770cb90d843adp+63, 0x1.d4ef2b45cf156p+60, 0x1.b5aaf9cec765dp+54, -0x1.8c383774c55e4p+54,
                  0x1.f0a482e3323b5p+49, 0x1.768c2ebe859efp+47, -0x1.b221c7eb9298ep+43, -0x1.012fecd4fd6f4p+40,
                  0x1.980ad26746615p+36, 0x1.594572660aa18p+32, -0x1.0ca79bc3d6d8cp+29, -0x1.2050212c796f8p+25,
                  0x1.9afce8852b525p+20, 0x1.ea524d6063fabp+17, 0x1.ce2f6af894749p+12, -0x1.23409c878c99ep+9,
                  -0x1.9184b5fe3fce1p+6, -0x1.726c44f3856b4p+3, -0x1.ad8db33482cdp+0, -0x1.76139f7b05f33p-2,
                  -0x1.ec8e1006c9b8ep-4, -0x1.f89c22fd6a5c9p-5, -0x1.cbc54df1ef3ap-5, -0x1.3f796198ee686p-3,
                  0x1.8ebe783a8403p-2);
}

} // namespace __sw_math
