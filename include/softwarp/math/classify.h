/* Classification. isnan and its kin come from <cmath>, whose constexpr forms work on the device. */
#pragma once
#include "../../host_defines.h"

#ifdef __CUDACC_RTC__
template <class _Fp> __SW_DEVICE bool isnan(_Fp x) { return __builtin_isnan(x + 0.0f); }
template <class _Fp> __SW_DEVICE bool isinf(_Fp x) { return __builtin_isinf(x + 0.0f); }
template <class _Fp> __SW_DEVICE bool isfinite(_Fp x) { return __builtin_isfinite(x + 0.0f); }
template <class _Fp> __SW_DEVICE bool signbit(_Fp x) { return __builtin_signbit(x * 1.0f); }
#endif

__SW_DEVICE int __isnanf(float x) { return __builtin_isnan(x); }
__SW_DEVICE int __isnan(double x) { return __builtin_isnan(x); }
__SW_DEVICE int __isinff(float x) { return __builtin_isinf(x); }
__SW_DEVICE int __isinf(double x) { return __builtin_isinf(x); }
__SW_DEVICE int __finitef(float x) { return __builtin_isfinite(x); }
__SW_DEVICE int __finite(double x) { return __builtin_isfinite(x); }
__SW_DEVICE int __signbitf(float x) { return __builtin_signbit(x); }
__SW_DEVICE int __signbit(double x) { return __builtin_signbit(x); }
