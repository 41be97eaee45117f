/* The sizes, inputs and launch shapes of the problems. */
#include "constants.h"
#include "problems.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uint32_t random_bits(void)
{
    static uint64_t state = 12345;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static struct buffer zeros(size_t size)
{
    struct buffer buffer = {aligned_alloc(4096, (size + 4095) / 4096 * 4096), size};
    if (!buffer.bytes) abort();
    memset(buffer.bytes, 0, size);
    return buffer;
}

static void *input(struct problem *p, size_t size) { return (p->inputs[p->input_count++] = zeros(size)).bytes; }

static void floats(struct problem *p, size_t count, float low, float high)
{
    float *values = input(p, count * sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = low + (high - low) * (float)(random_bits() >> 8) / 16777216;
}

static void bytes(struct problem *p, size_t count)
{
    uint8_t *values = input(p, count);
    for (size_t i = 0; i < count; i++) values[i] = (uint8_t)random_bits();
}

/* Of either sign, from 0.125 to 2. */
static void halves(struct problem *p, size_t count)
{
    uint16_t *values = input(p, count * sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = (uint16_t)((random_bits() & 0x8fff) | 0x3000);
}

static int round_up(double value, int multiple) { return ((int)fmax(value, 1) + multiple - 1) / multiple * multiple; }

static void cover(struct problem *p, int width, int height, int block_x, int block_y)
{
    p->block[0] = (unsigned)block_x;
    p->block[1] = (unsigned)block_y;
    p->grid[0] = (unsigned)(round_up(width, block_x) / block_x);
    p->grid[1] = (unsigned)(round_up(height, block_y) / block_y);
}

/* A thread for each of about `count` elements. Returns the exact number. */
static size_t line(struct problem *p, double count, size_t output_bytes_each)
{
    p->n = (int)count + 3;
    cover(p, p->n, 1, 256, 1);
    p->output = zeros((size_t)p->n * output_bytes_each);
    return (size_t)p->n;
}

static size_t square(struct problem *p, int side, int block_x, int block_y)
{
    p->n = p->m = side;
    cover(p, side, side, block_x, block_y);
    p->output = zeros((size_t)side * (size_t)side * 4);
    return (size_t)side * (size_t)side;
}

static void resize_output(struct problem *p, size_t size)
{
    free(p->output.bytes);
    p->output = zeros(size);
}

void make_saxpy(struct problem *p, double scale)
{
    floats(p, line(p, 16e6 * scale, 4), -1, 1);
    for (int i = 0; i < p->n; i++) ((float *)p->output.bytes)[i] = (float)(i & 7);
    p->factor = 1.5F;
}

void make_gridstride(struct problem *p, double scale)
{
    size_t count = line(p, 8e6 * scale, 4);
    for (int i = 0; i < 2; i++) floats(p, count, -1, 1);
    p->grid[0] = 1024;
}

static void product(struct problem *p, int side)
{
    size_t count = square(p, side, 16, 16);
    for (int i = 0; i < 2; i++) floats(p, count, -1, 1);
    p->m = 0;
}

void make_matmul(struct problem *p, double scale) { product(p, (int)lround(512 * cbrt(scale))); }

void make_reduce(struct problem *p, double scale)
{
    floats(p, line(p, 4e6 * scale, 1), 0, 1);
    resize_output(p, p->grid[0] * sizeof(float));
}

void make_softmax(struct problem *p, double scale)
{
    p->n = (int)(8192 * scale);
    p->m = 512;
    floats(p, (size_t)p->n * 512, -4, 4);
    p->output = zeros(p->inputs[0].size);
    cover(p, p->n * 32, 1, 256, 1);
}

void make_stencil(struct problem *p, double scale) { floats(p, square(p, (int)(3000 * sqrt(scale)), 16, 16), 0, 1); }

void make_transpose(struct problem *p, double scale)
{
    floats(p, square(p, (int)(3000 * sqrt(scale)), 32, 32), 0, 1);
    p->block[1] = 8;
}

void make_histogram(struct problem *p, double scale)
{
    bytes(p, line(p, 8e6 * scale, 1));
    resize_output(p, 256 * sizeof(unsigned));
    p->grid[0] = 512;
}

void make_nbody(struct problem *p, double scale)
{
    floats(p, 4 * line(p, round_up(5120 * sqrt(scale), 256) - 3, 16), 0.1F, 1);
}

void make_blackscholes(struct problem *p, double scale)
{
    size_t count = line(p, 2e6 * scale, 8);
    floats(p, count, 5, 30);
    floats(p, count, 1, 100);
    floats(p, count, 0.25F, 10);
}

void make_mandelbrot(struct problem *p, double scale) { square(p, (int)(1000 * sqrt(scale)), 16, 16); }

/* 4 to 28 entries a row, within 16384 columns of the diagonal. */
void make_spmv(struct problem *p, double scale)
{
    size_t count = line(p, 4e5 * scale, 4);
    int *starts = input(p, (count + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[i + 1] = starts[i] + 4 + (int)(random_bits() % 25);
    int *columns = input(p, (size_t)starts[count] * sizeof *columns);
    for (int i = 0; i < p->n; i++)
        for (int j = starts[i]; j < starts[i + 1]; j++)
            columns[j] = abs(i + (int)(random_bits() % 32768) - 16384) % p->n;
    floats(p, (size_t)starts[count], -1, 1);
    floats(p, count, -1, 1);
}

void make_sgemm(struct problem *p, double scale)
{
    product(p, round_up(1024 * cbrt(scale), 128));
    p->grid[0] = p->grid[1] = (unsigned)p->n / 128;
}

void make_relu4(struct problem *p, double scale)
{
    size_t count = line(p, 1e6 * scale, 16);
    for (int i = 0; i < 2; i++) floats(p, 4 * count, -1, 1);
}

void make_scan(struct problem *p, double scale) { bytes(p, 4 * line(p, 2e6 * scale, 4)); }

void make_bitonic(struct problem *p, double scale)
{
    bytes(p, 4 * line(p, 3e5 * scale, 4));
    cover(p, p->n, 1, SORT_RUN, 1);
}

/* Rates at which the map settles, so that rounding errors shrink. */
void make_logistic(struct problem *p, double scale) { floats(p, line(p, 1e6 * scale, 4), 1.5F, 2.9F); }

void make_hash64(struct problem *p, double scale) { bytes(p, 8 * line(p, 2e6 * scale, 8)); }

void make_grey(struct problem *p, double scale) { bytes(p, 3 * line(p, 8e6 * scale, 1)); }

void make_bounce(struct problem *p, double scale)
{
    floats(p, 6 * line(p, 1e6 * scale, sizeof(struct particle)), -1, 1);
}

void make_blur(struct problem *p, double scale) { floats(p, square(p, (int)(1500 * sqrt(scale)), 30, 6), 0, 1); }

void make_bias(struct problem *p, double scale)
{
    int rows = round_up(4000 * scale, 1), columns = 1000;
    floats(p, line(p, rows * columns - 3, 4), -1, 1);
    floats(p, (size_t)columns, -1, 1);
    floats(p, (size_t)rows, -1, 1);
    p->n = rows;
    p->m = columns;
}

void make_halves(struct problem *p, double scale)
{
    size_t count = line(p, 8e6 * scale, 2);
    for (int i = 0; i < 2; i++) halves(p, count);
}

void make_hgemm(struct problem *p, double scale)
{
    size_t count = square(p, round_up(512 * cbrt(scale), 64), 16, 64);
    for (int i = 0; i < 2; i++) halves(p, count);
    p->m = 0;
    p->block[0] = 32;
    p->block[1] = 4;
}
