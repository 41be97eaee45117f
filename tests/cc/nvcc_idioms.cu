// test: run
// flags: -w
// expect: nvcc_idioms.cu:
// expect: device code does not call host code
// Code that nvcc accepts and clang alone does not.
// clang-format off
#include "check.h"
#include <ostream>
#include <vector>

#define READ_LANE(x) asm("mov.u32 %0, %laneid;" : "=r"(x))

struct Counter {
    int value = 100;
    __device__ void add(int amount);
    __host__ __device__ Counter();
    __host__ __device__ int *address();
};
__device__ int lane_plus(int);
__global__ void fill(int *);
template <class T> __device__ T same(T);
int twice(int);

void Counter::add(int amount) { atomicAdd(&value, amount); }
Counter::Counter() {}
int *Counter::address() { return &value; }
template <class T> T same(T x) { return x; }
__host__ __device__ int twice(int x) { return 2 * x; }

int lane_plus(int amount)
{
    int lane, x;
    READ_LANE(lane);
    asm volatile("{ .reg .u32 %t1; mov.u32 %t1, %tid.x;\n"
                 "  sub.u32 %0, %t1, %tid.x; }" : "=r"(x));
    asm("add.s32 %0, %1, %2;" : "=r"(x) : "r"(x) "r"(amount));
    return lane + x;
}

int host_calls;
int on_host(int x) { return host_calls++ + x; }
std::ostream *stream;

__host__ __device__ int checked(int x)
{
    if (x == -1) exit(3);
    if (x == -2) *stream << x << std::endl;
    else if (x == -3) {
        std::vector<int> list(3, 7);
        for (int item : list) { x += item; }
    }
    return x == -4 ? ::on_host(on_host(x)) : x;
}

template <class A, class B> struct Pair { A a = 1; B b = 2; };

void fill(int *out)
{
    __shared__ Counter total, each[2][2];
    static __shared__ __align__(64) Pair<int, char> pair;
    if (threadIdx.x + threadIdx.y == 0) total.value = each[1][1].value = pair.a = 0;
    __syncthreads();
    [=] { total.add(lane_plus(1)); }();
    each[1][1].add(same(twice(checked(1))));
    __syncthreads();
    out[blockIdx.y] = *total.address() * 1000 + each[1][1].value + pair.a + sizeof each + (size_t)&pair % 64;
}

__global__ void reach_host_code(int x) { checked(x); }

int main()
{
    int *out, got[2];
    CHECK_OK(cudaMalloc(&out, sizeof got));
    fill<<<{1, 2}, {4, 2}>>>(out);
    CHECK_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQUAL(got[1], 36 * 1000 + 16 + 16);
    CHECK_EQUAL(__LINE__, 78);
    CHECK_EQUAL(checked(-3), 18);
    CHECK_EQUAL(checked(-4), -3);
    reach_host_code << <1, {1, 1} >> > (-4);
    CHECK_EQUAL(cudaDeviceSynchronize(), cudaErrorAssert);
}
