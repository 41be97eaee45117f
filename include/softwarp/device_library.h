/* The parts of the C library that kernels may call. */
#pragma once
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern "C" {
__device__ int printf(const char *format, ...);
__device__ void *malloc(size_t bytes) noexcept;
__device__ void free(void *address) noexcept;
__device__ void __assertfail(const char *test, const char *file, unsigned line, const char *function,
                             size_t char_bytes);
__SW_DEVICE void __assert_fail(const char *test, const char *file, unsigned line, const char *function)
{
    __assertfail(test, file, line, function, 1);
}
}
