// test: run
// expect: uses z, hh or .*
/* The host's printf is the reference: a GPU hands its formats to the same function. */
#include "device_check.h"
#include <unistd.h>

#define EIGHT 1, 2, 3, 4, 5, 6, 7, 8
#define EIGHT_FORMATS "%d%d%d%d%d%d%d%d"

__host__ __device__ void print_all()
{
    printf("plain, 100%%\n");
    printf("%d %i %u %o %x %X %c|\n", -1, 2, 3000000000u, 8, 255, 255, 'z');
    printf("%hd %hu %ld %lu %lld %llx\n", 0x1ffff, -1, -1L << 40, ~0UL, -5LL, 0x123456789abcLL);
    printf("%c%lld%c%f%d%s\n", 'a', 1LL, 'b', 2.0f, 3, "mixed alignment");
    printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%#x] [%#o] [%.4d] [%3c]\n", 1, 2, 3, 4, 5, 6, 7, 8, 'c');
    printf("%f %.2f %10.3e %E %g %G %a %A %lf %.0f\n", 1.5, 2.345f, 1e10, -1e-10, 1e-5, 1e20, 1.0, 0.5, 0.1, 2.5);
    printf("%f %f %.3f\n", __builtin_inf(), -0.0, 1e300);
    printf("[%s] [%8s] [%-8s] [%.2s] %p\n", "", "right", "left", "cut", (void *)0x1234);
    printf("[%*d] [%*d]\n", 6, 1, -6, 2);
    printf(EIGHT_FORMATS EIGHT_FORMATS EIGHT_FORMATS EIGHT_FORMATS "\n", EIGHT, EIGHT, EIGHT, EIGHT);
    char on_stack[4] = {'a', 'b', 'c', 0};
    printf("%s %20000d\n", on_stack, 9);
}

__global__ void formats() { print_all(); }

__global__ void results(const char *none)
{
    EXPECT(printf("none\n") == 0 && printf("%d %s\n", 1, "two") == 2);
    EXPECT(printf(none) == -1);
}

__global__ void lanes()
{
    if (threadIdx.x % 2) printf("%02d;", threadIdx.x);
}

__global__ void sizes() { printf("%jd %td|", 1L, 2L), printf("%zu", sizeof(short)); }

template <class Action> char *output_of(Action action)
{
    FILE *file = tmpfile();
    int original = dup(STDOUT_FILENO);
    fflush(stdout);
    dup2(fileno(file), STDOUT_FILENO);
    action();
    CHECK_OK(cudaDeviceSynchronize());
    fflush(stdout);
    dup2(original, STDOUT_FILENO);
    char *text = (char *)calloc(1, 1 << 16);
    CHECK(pread(fileno(file), text, (1 << 16) - 1, 0) > 0);
    return text;
}

int main()
{
    char *from_kernel = output_of([] { formats<<<1, 1>>>(); }), *from_host = output_of([] { print_all(); });
    if (strcmp(from_kernel, from_host)) fprintf(stderr, "%.1200s\n%.1200s\n", from_kernel, from_host);
    CHECK(!strcmp(from_kernel, from_host));
    CHECK(!strcmp(output_of([] { lanes<<<1, 8>>>(); }), "01;03;05;07;"));
    CHECK(!strcmp(output_of([] { sizes<<<1, 1>>>(); }), "%jd %td|2"));
    results<<<1, 1>>>(nullptr);
    FINISH();
}
