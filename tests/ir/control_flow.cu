// test: run
// env: SOFTWARP_VERBOSE=1
// env: SOFTWARP_WIDTH=1 SOFTWARP_THREADS=1
// expect-not: may wait for a lane
// Each function runs in every thread and on the host, and the two must agree.
#include "check.h"

#define BOTH __host__ __device__

BOTH __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

BOTH int recursion(int seed) { return fibonacci(seed % 11); }

BOTH int two_entries(int seed)
{
    int steps = 0;
    if (seed & 1) goto odd;
even:
    seed /= 2, steps += 3;
    if (seed < 2) return steps;
    if (seed % 2 == 0) goto even;
odd:
    seed = seed * 3 + 1, steps++;
    if (steps < 200) goto even;
    return -seed;
}

BOTH int table(int seed)
{
    switch (seed % 12) {
    case 0: return seed * 7;
    case 1: seed += 100; // fall through
    case 2: return seed ^ 0x55;
    case 3: return fibonacci(seed % 5);
    case 4: return seed / 3;
    case 5: return -seed;
    case 7: return seed << 4;
    case 8: return seed % 7;
    default: return 42;
    }
}

struct shape {
    BOTH virtual int area() const = 0;
};
struct square : shape {
    int side;
    BOTH square(int side) : side(side) {}
    BOTH int area() const override { return side * side; }
};
struct triangle : shape {
    short base, height;
    BOTH triangle(int size) : base(size), height(size / 2) {}
    BOTH int area() const override { return base * height / 2; }
};

BOTH __noinline__ int area_of(const shape &any) { return any.area(); }

BOTH int virtual_calls(int seed)
{
    square a(seed % 100);
    triangle b(seed % 100);
    return area_of(seed % 3 ? (const shape &)a : b);
}

BOTH int pointers(int seed)
{
    int (*const volatile choices[])(int) = {recursion, table, two_entries};
    return choices[seed % 3](seed);
}

BOTH int large_array(int seed)
{
    int words[3000];
    char bytes[50];
    double wide[20];
    for (int i = 0; i < 3000; i++) words[i] = i * seed;
    for (int i = 0; i < 50; i++) bytes[i] = (char)(words[(i * 61 + seed) % 3000] & 127);
    for (int i = 0; i < 20; i++) wide[(i + seed) % 20] = bytes[(i * 7 + seed) % 50];
    int sum = 0;
    for (int i = 0; i < seed % 20; i++) sum += (int)wide[i] + bytes[i + 1];
    return sum;
}

template <int (*function)(int)> __global__ void each(int *out) { out[threadIdx.x] = function(threadIdx.x); }

template <int (*function)(int)> static void compare(int *out, int threads)
{
    each<function><<<1, threads>>>(out);
    CHECK_OK(cudaDeviceSynchronize());
    for (int i = 0; i < threads; i++) CHECK_EQUAL(out[i], function(i));
}

__device__ __noinline__ int bottomless(volatile int *depth)
{
    volatile int own[8] = {*depth + 1};
    return own[0] < 0 ? 0 : bottomless(own) + own[1];
}

__global__ void overflow(int *out) { *out = bottomless(out); }

int main()
{
    int *out;
    CHECK_OK(cudaMallocManaged(&out, 1024 * sizeof *out));
    compare<recursion>(out, 100);
    compare<two_entries>(out, 256);
    compare<table>(out, 77);
    compare<virtual_calls>(out, 96);
    compare<pointers>(out, 64);
    compare<large_array>(out, 1024);
    /* More shapes than a kernel is specialised for. */
    for (int threads = 1; threads < 400; threads += 37) compare<two_entries>(out, threads);
    *out = 0;
    overflow<<<1, 40>>>(out);
    CHECK_EQUAL(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
}
