/* The plain OpenMP loops that a CPU programmer would write. They are a peer, and the reference for every result. */
#include "constants.h"
#include "problems.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define PARALLEL _Pragma("omp parallel for")
#define INPUT(type, index) ((const type *)p->inputs[index].bytes)

static long least(long a, long b) { return a < b ? a : b; }
static long clamp(long value, long limit) { return value < 0 ? 0 : least(value, limit - 1); }

void loop_saxpy(const struct problem *p, void *output)
{
    const float *x = INPUT(float, 0), factor = p->factor;
    float *y = output;
    PARALLEL for (int i = 0; i < p->n; i++) y[i] += factor * x[i];
}

void loop_gridstride(const struct problem *p, void *output)
{
    const float *a = INPUT(float, 0), *b = INPUT(float, 1);
    PARALLEL for (int i = 0; i < p->n; i++)((float *)output)[i] = a[i] + b[i];
}

static void multiply(const float *a, const float *b, float *c, long n)
{
    PARALLEL for (long i = 0; i < n; i++)
    {
        memset(c + i * n, 0, (size_t)n * sizeof *c);
        for (long k = 0; k < n; k++) {
            float factor = a[i * n + k];
            for (long j = 0; j < n; j++) c[i * n + j] += factor * b[k * n + j];
        }
    }
}

void loop_matmul(const struct problem *p, void *output) { multiply(INPUT(float, 0), INPUT(float, 1), output, p->n); }

void loop_reduce(const struct problem *p, void *output)
{
    const float *in = INPUT(float, 0);
    PARALLEL for (long start = 0; start < p->n; start += 256)
    {
        float sum = 0;
        long end = least(start + 256, p->n);
#pragma omp simd reduction(+ : sum)
        for (long i = start; i < end; i++) sum += in[i];
        ((float *)output)[start / 256] = sum;
    }
}

void loop_softmax(const struct problem *p, void *output)
{
    long m = p->m;
    PARALLEL for (long row = 0; row < p->n; row++)
    {
        const float *x = INPUT(float, 0) + row * m;
        float *y = (float *)output + row * m, highest = -INFINITY, sum = 0;
        for (long j = 0; j < m; j++) highest = x[j] > highest ? x[j] : highest;
        for (long j = 0; j < m; j++) sum += y[j] = expf(x[j] - highest);
        for (long j = 0; j < m; j++) y[j] *= 1 / sum;
    }
}

void loop_stencil(const struct problem *p, void *output)
{
    long n = p->n;
    PARALLEL for (long y = 0; y < p->m; y++)
    {
        const float *in = INPUT(float, 0) + y * n;
        float *out = (float *)output + y * n;
        out[0] = in[0];
        out[n - 1] = in[n - 1];
        if (y == 0 || y == p->m - 1)
            memcpy(out, in, (size_t)n * sizeof *out);
        else
            for (long x = 1; x < n - 1; x++) out[x] = 0.2F * (in[x] + in[x - 1] + in[x + 1] + in[x - n] + in[x + n]);
    }
}

void loop_transpose(const struct problem *p, void *output)
{
    const float *in = INPUT(float, 0);
    long n = p->n, m = p->m;
    PARALLEL for (long left = 0; left < n; left += 32)
    {
        for (long top = 0; top < m; top += 32)
            for (long x = left; x < least(left + 32, n); x++)
                for (long y = top; y < least(top + 32, m); y++) ((float *)output)[x * m + y] = in[y * n + x];
    }
}

void loop_histogram(const struct problem *p, void *output)
{
    const uint8_t *data = INPUT(uint8_t, 0);
    unsigned *bins = output;
#pragma omp parallel for reduction(+ : bins[ : 256])
    for (int i = 0; i < p->n; i++) bins[data[i]]++;
}

void loop_nbody(const struct problem *p, void *output)
{
    const float(*bodies)[4] = p->inputs[0].bytes;
    int n = p->n;
    PARALLEL for (int i = 0; i < n; i++)
    {
        float ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
        for (int j = 0; j < n; j++) {
            float dx = bodies[j][0] - bodies[i][0], dy = bodies[j][1] - bodies[i][1], dz = bodies[j][2] - bodies[i][2];
            float r = 1 / sqrtf(dx * dx + dy * dy + dz * dz + 0.01F), f = bodies[j][3] * r * r * r;
            ax += dx * f, ay += dy * f, az += dz * f;
        }
        memcpy((float(*)[4])output + i, (float[]){ax, ay, az, 0}, sizeof *bodies);
    }
}

static inline float normal_distribution(float d)
{
    float k = 1 / (1 + 0.2316419F * fabsf(d));
    float c = 0.39894228F * expf(-0.5F * d * d) * k *
              (0.31938153F + k * (-0.356563782F + k * (1.781477937F + k * (-1.821255978F + k * 1.330274429F))));
    return d > 0 ? 1 - c : c;
}

void loop_blackscholes(const struct problem *p, void *output)
{
    float *calls = output, *puts = calls + p->n;
    PARALLEL for (int i = 0; i < p->n; i++)
    {
        float price = INPUT(float, 0)[i], strike = INPUT(float, 1)[i], years = INPUT(float, 2)[i],
              spread = VOL * sqrtf(years);
        float d = (logf(price / strike) + (RATE + 0.5F * VOL * VOL) * years) / spread;
        float first = normal_distribution(d), second = normal_distribution(d - spread),
              present = strike * expf(-RATE * years);
        calls[i] = price * first - present * second;
        puts[i] = present * (1 - second) - price * (1 - first);
    }
}

void loop_mandelbrot(const struct problem *p, void *output)
{
#pragma omp parallel for schedule(dynamic)
    for (int y = 0; y < p->m; y++) {
        for (int x = 0; x < p->n; x++) {
            float cr = -2 + 3 * (float)x / (float)p->n, ci = -1.5F + 3 * (float)y / (float)p->m, zr = 0, zi = 0;
            int steps = 0;
            for (; steps < MAXIT && zr * zr + zi * zi < 4; steps++) {
                float next = zr * zr - zi * zi + cr;
                zi = 2 * zr * zi + ci;
                zr = next;
            }
            ((int *)output)[y * p->n + x] = steps;
        }
    }
}

void loop_spmv(const struct problem *p, void *output)
{
    const int *starts = INPUT(int, 0), *columns = INPUT(int, 1);
    const float *values = INPUT(float, 2), *x = INPUT(float, 3);
    PARALLEL for (int i = 0; i < p->n; i++)
    {
        float sum = 0;
        for (int j = starts[i]; j < starts[i + 1]; j++) sum += values[j] * x[columns[j]];
        ((float *)output)[i] = sum;
    }
}

void loop_sgemm(const struct problem *p, void *output) { loop_matmul(p, output); }

void loop_relu4(const struct problem *p, void *output)
{
    const float *a = INPUT(float, 0), *b = INPUT(float, 1);
    PARALLEL for (int i = 0; i < 4 * p->n; i++)((float *)output)[i] = a[i] + b[i] > 0 ? a[i] + b[i] : 0;
}

void loop_scan(const struct problem *p, void *output)
{
    const unsigned *in = INPUT(unsigned, 0);
    PARALLEL for (long start = 0; start < p->n; start += 256)
    {
        unsigned sum = 0;
        for (long i = start, end = least(start + 256, p->n); i < end; i++) ((unsigned *)output)[i] = sum += in[i];
    }
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const unsigned *)a > *(const unsigned *)b) - (*(const unsigned *)a < *(const unsigned *)b);
}

void loop_bitonic(const struct problem *p, void *output)
{
    PARALLEL for (long start = 0; start < p->n; start += SORT_RUN)
    {
        size_t count = (size_t)least(SORT_RUN, p->n - start);
        qsort(memcpy((unsigned *)output + start, INPUT(unsigned, 0) + start, count * sizeof(unsigned)), count,
              sizeof(unsigned), compare_keys);
    }
}

void loop_logistic(const struct problem *p, void *output)
{
    PARALLEL for (int i = 0; i < p->n; i++)
    {
        double rate = INPUT(float, 0)[i], x = 0.5, sum = 0;
        for (int step = 0; step < LOGISTIC_STEPS; step++) x = rate * x * (1 - x), sum += x * x;
        ((float *)output)[i] = (float)sqrt(sum);
    }
}

void loop_hash64(const struct problem *p, void *output)
{
    const uint64_t *in = INPUT(uint64_t, 0);
    PARALLEL for (int i = 0; i < p->n; i++)
    {
        uint64_t x = in[i];
        for (unsigned round = 0; round < HASH_ROUNDS; round++) x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9U + round;
        ((uint64_t *)output)[i] = x;
    }
}

void loop_grey(const struct problem *p, void *output)
{
    const uint8_t *rgb = INPUT(uint8_t, 0);
    PARALLEL for (long i = 0; i < p->n; i++)((uint8_t *)output)[i] =
        (uint8_t)((77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8);
}

void loop_bounce(const struct problem *p, void *output)
{
    const struct particle *in = INPUT(struct particle, 0);
    PARALLEL for (int i = 0; i < p->n; i++)
    {
        struct particle q = in[i];
        q.x += 0.125F * q.vx, q.y += 0.125F * q.vy, q.z += 0.125F * q.vz;
        if (q.z < 0) q.z = -q.z, q.vz *= -0.5F;
        ((struct particle *)output)[i] = q;
    }
}

void loop_blur(const struct problem *p, void *output)
{
    const float *in = INPUT(float, 0);
    long n = p->n, m = p->m;
    PARALLEL for (long y = 0; y < m; y++)
    {
        for (long x = 0; x < n; x++) {
            float sum = 0;
            for (long dy = -1; dy <= 1; dy++)
                for (long dx = -1; dx <= 1; dx++) sum += in[clamp(y + dy, m) * n + clamp(x + dx, n)];
            ((float *)output)[y * n + x] = sum * (1.0F / 9);
        }
    }
}

void loop_bias(const struct problem *p, void *output)
{
    const float *in = INPUT(float, 0), *by_column = INPUT(float, 1), *by_row = INPUT(float, 2);
    long m = p->m;
    PARALLEL for (long row = 0; row < p->n; row++)
    {
        for (long column = 0; column < m; column++)
            ((float *)output)[row * m + column] = in[row * m + column] * by_row[row] + by_column[column];
    }
}

void loop_halves(const struct problem *p, void *output)
{
    const _Float16 *a = INPUT(_Float16, 0), *b = INPUT(_Float16, 1);
    PARALLEL for (int i = 0; i < p->n; i++)((_Float16 *)output)[i] = (_Float16)((float)a[i] * (float)b[i] + 0.5F);
}

void loop_hgemm(const struct problem *p, void *output)
{
    long count = (long)p->n * p->n;
    float *widened = calloc(2 * (size_t)count, sizeof *widened);
    if (!widened) abort();
    PARALLEL for (long i = 0; i < count; i++) widened[i] = INPUT(_Float16, 0)[i],
                                              widened[count + i] = INPUT(_Float16, 1)[i];
    multiply(widened, widened + count, output, p->n);
    free(widened);
}
