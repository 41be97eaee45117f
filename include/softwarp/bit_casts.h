/* The bits of a floating-point number as integers, and back. */
#pragma once

__SW_DEVICE int __float_as_int(float __x) { return __builtin_bit_cast(int, __x); }
__SW_DEVICE unsigned __float_as_uint(float __x) { return __builtin_bit_cast(unsigned, __x); }
__SW_DEVICE float __int_as_float(int __x) { return __builtin_bit_cast(float, __x); }
__SW_DEVICE float __uint_as_float(unsigned __x) { return __builtin_bit_cast(float, __x); }
__SW_DEVICE long long __double_as_longlong(double __x) { return __builtin_bit_cast(long long, __x); }
__SW_DEVICE double __longlong_as_double(long long __x) { return __builtin_bit_cast(double, __x); }

__SW_DEVICE int __double2hiint(double __x) { return (int)(__double_as_longlong(__x) >> 32); }
__SW_DEVICE int __double2loint(double __x) { return (int)__double_as_longlong(__x); }
__SW_DEVICE double __hiloint2double(int __high, int __low)
{
    return __builtin_bit_cast(double, (unsigned long long)__high << 32 | (unsigned)__low);
}
