// test: run
// env: SOFTWARP_WIDTH=32
// env: SOFTWARP_WIDTH=1
/* mma.h on random matrices, against a product in double. It passes on a GPU too. */
#include "check.h"
#include <math.h>
#include <mma.h>
#include <type_traits>

using namespace nvcuda::wmma;
enum { SIDE = 32, COUNT = SIDE * SIDE };

template <int M, int N, int K, class Tag, class T, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(const T *a, const T *b, Sum *c)
{
    int row = threadIdx.y / (SIDE / N) * M, column = threadIdx.y % (SIDE / N) * N;
    fragment<matrix_a, M, N, K, Tag, LayoutA> left;
    fragment<matrix_b, M, N, K, Tag, LayoutB> right;
    fragment<accumulator, M, N, K, Sum> sum, old;
    fill_fragment(sum, Sum(0.0f));
    for (int k = 0; k < SIDE; k += K) {
        load_matrix_sync(left, a + (std::is_same<LayoutA, row_major>::value ? row * SIDE + k : k * SIDE + row), SIDE);
        load_matrix_sync(right, b + (std::is_same<LayoutB, row_major>::value ? k * SIDE + column : column * SIDE + k),
                         SIDE);
        mma_sync(sum, left, right, sum);
    }
    load_matrix_sync(old, c + row * SIDE + column, SIDE, mem_row_major);
    for (int i = 0; i < sum.num_elements; i++) sum.x[i] = sum.x[i] + old.x[i];
    store_matrix_sync(c + row * SIDE + column, sum, SIDE, mem_row_major);
}

template <class T> static T *random_matrix(T *host, float scale)
{
    T *device;
    for (int i = 0; i < COUNT; i++) host[i] = T(scale * (float)(rand() % 2001 - 1000) / 1000);
    CHECK_OK(cudaMalloc((void **)&device, COUNT * sizeof(T)));
    CHECK_OK(cudaMemcpy(device, host, COUNT * sizeof(T), cudaMemcpyHostToDevice));
    return device;
}

static double number(double value) { return value; }
static double number(half value) { return __half2float(value); }
static double number(__nv_bfloat16 value) { return __bfloat162float(value); }

/* `error` is relative to the sum of the terms' magnitudes. */
template <int M, int N, int K, class Tag, class T, class Sum, class LayoutA, class LayoutB>
static void check(float scale, double error)
{
    T a[COUNT], b[COUNT];
    Sum c[COUNT], d[COUNT], *sums = random_matrix(c, scale);
    multiply<M, N, K, Tag, T, Sum, LayoutA, LayoutB>
        <<<1, dim3(32, COUNT / (M * N))>>>(random_matrix(a, scale), random_matrix(b, scale), sums);
    CHECK_OK(cudaMemcpy(d, sums, sizeof d, cudaMemcpyDeviceToHost));
    for (int i = 0; i < COUNT; i++) {
        double wanted = number(c[i]), magnitude = fabs(wanted);
        for (int row = i / SIDE, column = i % SIDE, k = 0; k < SIDE; k++) {
            double term = number(a[std::is_same<LayoutA, row_major>::value ? row * SIDE + k : k * SIDE + row]) *
                          number(b[std::is_same<LayoutB, row_major>::value ? k * SIDE + column : column * SIDE + k]);
            wanted += term;
            magnitude += fabs(term);
        }
        CHECK(fabs(number(d[i]) - wanted) <= error * magnitude);
    }
}

__global__ void packed(int *out)
{
    fragment<matrix_a, 8, 8, 32, experimental::precision::s4, row_major> a;
    fragment<matrix_b, 8, 8, 32, experimental::precision::s4, col_major> b;
    fragment<accumulator, 8, 8, 32, int> sum;
    fill_fragment(a, -3), fill_fragment(b, 7), fill_fragment(sum, 1);
    mma_sync(sum, a, b, sum);
    fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> ones;
    fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> zeros;
    fragment<accumulator, 8, 8, 128, int> count;
    fill_fragment(ones, 1), fill_fragment(zeros, 0), fill_fragment(count, sum.x[1]);
    bmma_sync(count, ones, zeros, count);
    store_matrix_sync(out, count, 8, mem_col_major);
}

int main()
{
    check<16, 16, 16, half, half, float, row_major, col_major>(1, 0x1p-20);
    check<32, 8, 16, half, half, half, col_major, row_major>(1, 0x1p-9);
    check<8, 32, 16, __nv_bfloat16, __nv_bfloat16, float, row_major, row_major>(1, 0x1p-20);
    check<16, 16, 8, precision::tf32, float, float, col_major, col_major>(1, 0x1p-9);
    check<16, 16, 16, signed char, signed char, int, row_major, col_major>(127, 0);
    check<8, 8, 4, double, double, double, row_major, col_major>(1, 0x1p-49);
    int host[COUNT], *out = random_matrix(host, 1);
    packed<<<1, 32>>>(out);
    CHECK_OK(cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 64; i++) CHECK_EQUAL(host[i], 1 - 3 * 7 * 32 + 128);
}
