// Launches, device and managed variables, and their use before main, after main and after a reset.
// test: run
// env: SOFTWARP_DEVICES=2
#include "check.h"
#include <pthread.h>

struct Mixed {
    char letter;
    double weight;
    short pair[2];
};

__device__ int counter = 5;
__constant__ int table[4] = {1, 2, 3, 4};
static __device__ int hidden;
__managed__ int ret[4] = {7, -8}; // also the name of an instruction
__device__ __managed__ float scale = 1.5f;
static __managed__ Mixed mixed = {'x', -2.25, {3, -4}};
__managed__ long long total;
__managed__ bool flag = true;

__global__ void add(int amount) { atomicAdd(&counter, amount); }
__global__ void look_up(int *out) { out[threadIdx.x] = table[threadIdx.x] + hidden; }
__global__ void set_total(int value) { total = value; }
template <class T> __global__ void put(T *out, T value) { out[blockIdx.x * blockDim.x + threadIdx.x] = value; }

__global__ void use_managed(int **address)
{
    ret[threadIdx.x] += flag ? (int)(2 * scale) : 0;
    atomicAdd((unsigned long long *)&total, mixed.pair[1] + 5);
    __syncthreads();
    if (threadIdx.x == 0) mixed.weight *= ret[3];
    *address = &ret[2];
}

static int read_counter()
{
    int value = -1;
    CHECK_OK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    return value;
}

static struct Lifetime {
    Lifetime()
    {
        CHECK_EQUAL(ret[1], -8);
        add<<<1, 1>>>(10);
        CHECK_EQUAL(read_counter(), 15);
    }
    ~Lifetime()
    {
        int before = read_counter();
        add<<<1, 2>>>(1);
        if (read_counter() != before + 2) _Exit(EXIT_FAILURE);
    }
} lifetime;

static void variables()
{
    int *out, values[2] = {30, 40}, one = 1;
    CHECK_OK(cudaMallocManaged(&out, sizeof table));
    CHECK_OK(cudaMemcpyToSymbol(table, values, sizeof values, 2 * sizeof(int)));
    CHECK_OK(cudaMemcpyToSymbolAsync(hidden, &one, sizeof one));
    look_up<<<1, 4>>>(out);
    CHECK_OK(cudaDeviceSynchronize());
    CHECK(out[0] == 2 && out[1] == 3 && out[2] == 31 && out[3] == 41);
    CHECK_OK(cudaMemcpyToSymbol("hidden", values, sizeof(int))); // as before CUDA 5
    CHECK_OK(cudaMemcpyFromSymbol(&one, hidden, sizeof one));
    CHECK_EQUAL(one, 30);
    CHECK_OK(cudaFree(out));
}

static void managed_variables()
{
    CHECK(mixed.letter == 'x' && mixed.pair[0] == 3 && scale == 1.5f && flag);
    int **address, first = ret[0], last = ret[3];
    double weight = mixed.weight;
    total = 100;
    CHECK_OK(cudaMallocManaged(&address, sizeof *address));
    CHECK_OK(cudaMemPrefetchAsync(ret, sizeof ret, 0));
    use_managed<<<1, 4>>>(address);
    CHECK_OK(cudaDeviceSynchronize());
    CHECK_EQUAL(ret[0], first + 3);
    CHECK_EQUAL(total, 104);
    CHECK(mixed.weight == weight * (last + 3));
    CHECK(*address == &ret[2]);
    put<<<1, 1>>>(&total, 9LL);
    long long copied = 0;
    CHECK_OK(cudaMemcpyFromSymbol(&copied, total, sizeof copied));
    CHECK_EQUAL(copied, 9);
    cudaPointerAttributes attributes;
    CHECK_OK(cudaPointerGetAttributes(&attributes, &scale));
    CHECK_EQUAL(attributes.type, cudaMemoryTypeManaged);
}

static int launch_and_give(int amount)
{
    add<<<3, 1>>>(100);
    return amount;
}

static void ways_to_launch()
{
    int before = read_counter(), amount = 1;
    add<<<1, 2>>>(launch_and_give(1));
    CHECK_EQUAL(read_counter() - before, 302);

    void *parameters[] = {&amount};
    cudaKernel_t handle;
    CHECK_OK(cudaLaunchKernel(add, 1, 4, parameters));
    CHECK_OK(cudaLaunchCooperativeKernel(add, 2, 4, parameters));
    CHECK_OK(cudaGetKernel(&handle, add));
    CHECK_OK(cudaLaunchKernel((const void *)handle, 1, 16, parameters, 0, 0));
    CHECK_EQUAL(read_counter() - before, 330);

    double *out;
    CHECK_OK(cudaMallocHost(&out, 6 * sizeof *out));
    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t configuration = {dim3(2), dim3(3), 0, 0, &attribute, 1};
    CHECK_OK(cudaLaunchKernelEx(&configuration, put<double>, out, 7)); // the int becomes a double
    CHECK_OK(cudaDeviceSynchronize());
    CHECK(out[0] == 7 && out[5] == 7);

    size_t offset, bytes;
    CHECK_OK(cudaFuncGetParamInfo((const void *)put<double>, 1, &offset, &bytes));
    CHECK(offset == 8 && bytes == 8);
    int grid, block;
    CHECK_OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, add,
                                                            [](int threads) { return threads > 96 ? 1 << 20 : 0; }));
    CHECK(grid > 0 && block > 0 && block <= 96);
}

static void *add_often(void *)
{
    for (int i = 0; i < 100; i++) add<<<1, 1>>>(1);
    CHECK_OK(cudaGetLastError());
    return NULL;
}

static void many_threads()
{
    int before = read_counter();
    pthread_t threads[4];
    CHECK_EQUAL(cudaSetDevice(-1), cudaErrorInvalidDevice); // the last error is this thread's alone
    for (pthread_t &thread : threads) CHECK_OK(pthread_create(&thread, NULL, add_often, NULL));
    for (pthread_t thread : threads) CHECK_OK(pthread_join(thread, NULL));
    CHECK_EQUAL(cudaGetLastError(), cudaErrorInvalidDevice);
    CHECK_EQUAL(read_counter() - before, 400);
}

// Each device has its own __device__ variables, and all share the managed ones.
static void other_devices()
{
    int count;
    CHECK_OK(cudaGetDeviceCount(&count));
    for (int device = count - 1; device > 0; device--) {
        CHECK_OK(cudaSetDevice(device));
        CHECK_EQUAL(read_counter(), 5);
        managed_variables();
        CHECK_OK(cudaSetDevice(0));
        CHECK_OK(cudaDeviceReset());
        CHECK_OK(cudaSetDevice(device));
        managed_variables();
    }
    CHECK_OK(cudaSetDevice(0));
}

static void first_use_inside_a_capture()
{
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK_OK(cudaDeviceReset());
    CHECK_OK(cudaStreamCreate(&stream));
    CHECK_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    set_total<<<1, 1, 0, stream>>>(77);
    CHECK_OK(cudaStreamEndCapture(stream, &graph));
    CHECK_OK(cudaGraphInstantiate(&executable, graph));
    CHECK_OK(cudaGraphLaunch(executable, stream));
    CHECK_OK(cudaStreamSynchronize(stream));
    CHECK_EQUAL(total, 77);
}

int main()
{
    variables();
    managed_variables();
    ways_to_launch();
    many_threads();
    other_devices();
    first_use_inside_a_capture();
    CHECK_OK(cudaThreadExit());
    CHECK_EQUAL(read_counter(), 5);
    managed_variables();
}
