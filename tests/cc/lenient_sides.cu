// test: run
// flags: -w --extended-lambda
// nvcc lets the host and the device name each other's things wherever it generates no code for that.
// clang-format off
#include <cstdio>
#include <vector>

int on_host(int) noexcept;
int host_count;
struct Hosted { Hosted(); double &measure(); };
__device__ int increment(int x) { return x + 1; }
__device__ int decrement(int x) { return x - 1; }

template <class T> __device__ T never_used(T x) { return x + on_host(1); }
template <class T> __global__ void never_launched(T *out) { *out = rand(); }
static __device__ int nor_this() { return host_count; }

template <class T> struct Half {
    int hosted() { return 1; }
    __device__ int unused() { std::vector<int> list(hosted()); return list.size() + on_host(2); }
    __device__ int used() { return 2; }
};

__global__ void unevaluated()
{
    decltype(on_host(1)) bytes = sizeof(on_host(2)) + sizeof(Hosted().measure());
    printf("unevaluated %d %d %d\n", bytes, (int)noexcept(on_host(3)), Half<int>().used());
}

struct Point { float x; __device__ Point() : x(1) {} __device__ ~Point() { x = 0; } };
struct Ray { Point origin; int depth; };
struct Scene { Ray rays[2]; };

template <class Function> __global__ void run(Function function) { function(); }

void lambdas()
{
#ifndef __CUDA_ARCH__
    auto only_here = [] { return 1; };
    printf("host lambda %d\n", only_here());
#endif
    auto first = [] __device__ { printf("first\n"); };
    run<<<1, 1>>>(first);
    run<<<1, 1>>>([] __device__ { printf("second\n"); });
    cudaDeviceSynchronize();
    auto both = [] __host__ __device__ (int &x) mutable { x++; };
    auto device = [] __device__ (int &x, float) { x++; };
    printf("traits %d %d %d %d %d %d\n", __nv_is_extended_device_lambda_closure_type(decltype(first)),
           __nv_is_extended_device_lambda_closure_type(decltype(device)),
           __nv_is_extended_device_lambda_closure_type(decltype(both)), __nv_is_extended_device_lambda_closure_type(Ray),
           __nv_is_extended_host_device_lambda_closure_type(decltype(device)),
           __nv_is_extended_host_device_lambda_closure_type(int));
}

struct Entry { char tag; const char *name; const int *weight; };
__device__ const int weights[] = {4, 5, 6};
__device__ const char *const names[] = {"zero", "one"};
__constant__ const Entry entries[] = {{'a', "alpha", weights}, {'b', "beta", weights + 2}};
__host__ __device__ void look_up(int i) { printf("tables %s %c %s %d\n", names[i], entries[i].tag, entries[i].name, *entries[i].weight); }

__global__ void tables(int i) { look_up(i); }

int main(int one, char **)
{
    Scene scene;
    scene.rays[1].depth = 2;
    int (*up)(int) = increment, (*down)(int) = &decrement;
    decltype(increment(1)) depth = scene.rays[one].depth;
    printf("host %d %d %d\n", depth, up != nullptr, up == down);
    look_up(one);
    lambdas();
    unevaluated<<<1, 1>>>();
    tables<<<1, 1>>>(one);
    return cudaDeviceSynchronize();
}
