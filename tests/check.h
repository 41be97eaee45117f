/* Assertions for test programs. A failed one prints its line and ends the test. */
#pragma once
#include <stdio.h>
#include <stdlib.h>

static inline void check_equal(long long got, long long wanted, const char *text, const char *file, int line)
{
    if (got == wanted) return;
    fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, text, got, wanted);
    exit(EXIT_FAILURE);
}

#define CHECK_EQUAL(got, wanted) check_equal((long long)(got), (long long)(wanted), #got, __FILE__, __LINE__)
#define CHECK(condition) check_equal(!!(condition), 1, #condition, __FILE__, __LINE__)
#define CHECK_OK(call) check_equal((call), 0, #call, __FILE__, __LINE__)
