/* Random kernels whose results do not depend on scheduling, as PTX text. */
#pragma once
#include <stdint.h>

enum { INPUT_WORDS = 4096, OUTPUT_WORDS_PER_THREAD = 11, COUNTER_WORDS = 16 };

/* The kernel is `test(input, output, counters, salt)`. It always ends, and stays inside those buffers. */
struct random_kernel {
    char *ptx; /* from malloc */
    unsigned block[3], blocks, salt;
};

struct random_kernel generate_kernel(uint64_t seed);
