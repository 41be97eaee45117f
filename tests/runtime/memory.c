// Data arrives where copies and fills of every shape should put it, on one device and between two.
// test: run
// flags: -lcuda
// expect: cudaDestroyExternalMemory is not supported
// env: SOFTWARP_DEVICES=2
#include "check.h"
#include <cuda.h>
#include <cuda_runtime.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 10, HEIGHT = 6, DEPTH = 4 };
static unsigned char source[DEPTH][HEIGHT][WIDTH], wanted[DEPTH][HEIGHT][WIDTH], found[DEPTH][HEIGHT][WIDTH];

static struct cudaPitchedPtr packed(void *box) { return make_cudaPitchedPtr(box, WIDTH, WIDTH, HEIGHT); }

static void expect_box(struct cudaPitchedPtr device)
{
    CHECK_OK(cudaMemcpy2D(found, WIDTH, device.ptr, device.pitch, WIDTH, HEIGHT * DEPTH, cudaMemcpyDeviceToHost));
    CHECK_OK(memcmp(found, wanted, sizeof found));
}

static struct cudaPitchedPtr boxes(void)
{
    struct cudaPitchedPtr device;
    CHECK_OK(cudaMalloc3D(&device, make_cudaExtent(WIDTH, HEIGHT, DEPTH)));
    CHECK(device.pitch >= WIDTH && device.xsize == WIDTH && device.ysize == HEIGHT);
    CHECK_OK(cudaMemset3D(device, 1, make_cudaExtent(WIDTH, HEIGHT, DEPTH)));
    CHECK_OK(cudaMemset3DAsync(device, 2, make_cudaExtent(3, 2, 3), 0));
    memset(wanted, 1, sizeof wanted);
    for (int z = 0; z < 3; z++)
        for (int y = 0; y < 2; y++) memset(wanted[z][y], 2, 3);
    expect_box(device);

    struct cudaMemcpy3DParms copy = {.srcPtr = packed(source),
                                     .srcPos = {1, 2, 0},
                                     .dstPtr = device,
                                     .dstPos = {4, 1, 2},
                                     .extent = {5, 3, 2},
                                     .kind = cudaMemcpyDefault};
    CHECK_OK(cudaMemcpy3D(&copy));
    for (int z = 0; z < 2; z++)
        for (int y = 0; y < 3; y++) memcpy(&wanted[2 + z][1 + y][4], &source[z][2 + y][1], 5);
    expect_box(device);
    return device;
}

static void peers(struct cudaPitchedPtr first)
{
    int count, can, device;
    CHECK_OK(cudaGetDeviceCount(&count));
    int last = count - 1;
    struct cudaPitchedPtr second;
    struct cudaPointerAttributes attributes;
    CHECK_OK(cudaSetDevice(last));
    CHECK_OK(cudaGetDevice(&device));
    CHECK_EQUAL(device, last);
    CHECK_OK(cudaMalloc3D(&second, make_cudaExtent(WIDTH, HEIGHT, DEPTH)));
    CHECK_OK(cudaPointerGetAttributes(&attributes, second.ptr));
    CHECK_EQUAL(attributes.device, last);
    struct cudaMemcpy3DPeerParms copy = {
        .srcPtr = first, .dstPtr = second, .dstDevice = last, .extent = {WIDTH, HEIGHT, DEPTH}};
    CHECK_OK(cudaMemcpy3DPeer(&copy));
    expect_box(second);
    CHECK_OK(cudaMemcpyPeer(second.ptr, last, (char *)first.ptr + 2 * first.pitch, 0, WIDTH));
    memcpy(wanted[0][0], wanted[0][2], WIDTH);
    expect_box(second);

    CHECK_OK(cudaDeviceCanAccessPeer(&can, last, 0));
    if (can) {
        CHECK_OK(cudaDeviceEnablePeerAccess(0, 0));
        CHECK_EQUAL(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessAlreadyEnabled);
        CHECK_OK(cudaDeviceDisablePeerAccess(0));
        CHECK_EQUAL(cudaDeviceDisablePeerAccess(0), cudaErrorPeerAccessNotEnabled);
    }
    CHECK_OK(cudaSetDevice(0));
}

static void note_status(cudaStream_t stream, cudaError_t status, void *data)
{
    (void)stream;
    *(int *)data = status == cudaSuccess && !memcmp(found, source, sizeof found);
}

static void in_stream_order(void)
{
    cudaStream_t stream;
    cudaMemPool_t pool;
    void *device;
    int seen = 0;
    struct cudaMemPoolProps properties = {.allocType = cudaMemAllocationTypePinned,
                                          .location = {cudaMemLocationTypeDevice, 0}};
    CHECK_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CHECK_OK(cudaMemPoolCreate(&pool, &properties));
    CHECK_OK(cudaHostRegister(found, sizeof found, cudaHostRegisterDefault));
    CHECK_OK(cudaMallocFromPoolAsync(&device, sizeof source, pool, stream));
    CHECK_OK(cudaMemcpyAsync(device, source, sizeof source, cudaMemcpyHostToDevice, stream));
    CHECK_OK(cudaMemcpyAsync(found, device, sizeof found, cudaMemcpyDeviceToHost, stream));
    CHECK_OK(cudaFreeAsync(device, stream));
    CHECK_OK(cudaStreamAddCallback(stream, note_status, &seen, 0));
    CHECK_OK(cudaStreamSynchronize(stream));
    CHECK(seen);
    CHECK_OK(cudaHostUnregister(found));
    CHECK_OK(cudaMemPoolDestroy(pool));
    CHECK_OK(cudaStreamDestroy(stream));
}

/* The runtime works in whatever context the driver API made current, and recovers from its resets. */
static void beside_the_driver_api(void)
{
    CUcontext own, owner;
    void *address;
    CHECK_OK(cuCtxCreate(&own, NULL, 0, 0));
    CHECK_OK(cudaMalloc(&address, 4));
    CHECK_OK(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_CONTEXT, (CUdeviceptr)address));
    CHECK(owner == own);
    CHECK_OK(cuCtxDestroy(own));
    CHECK_OK(cuDevicePrimaryCtxReset(0));
    CHECK_OK(cudaMalloc(&address, 4));

    CUresult (*get_count)(int *) = NULL;
    int count = 0;
    CHECK_OK(cudaGetDriverEntryPointByVersion("cuDeviceGetCount", (void **)&get_count, 12000, cudaEnableDefault, NULL));
    CHECK(get_count && get_count(&count) == CUDA_SUCCESS && count > 0);
}

static void properties(void)
{
    struct cudaDeviceProp device;
    int clock, chosen = -1;
    CHECK_OK(cudaGetDeviceProperties(&device, 0));
    CHECK_OK(cudaDeviceGetAttribute(&clock, cudaDevAttrClockRate, 0));
    CHECK(device.name[0] && device.totalGlobalMem > 0 && device.warpSize == 32 && device.maxThreadsDim[2] == 64);
    CHECK(device.clockRate == clock && clock > 0 && device.deviceOverlap == 1);
    CHECK_OK(cudaChooseDevice(&chosen, &device));
    CHECK_EQUAL(chosen, 0);
    CHECK_EQUAL(cudaDestroyExternalMemory(NULL), cudaErrorNotSupported);
}

/* The child is forked before either process uses CUDA, as it must be. */
static void between_processes(void)
{
    int pipe_ends[2], status;
    void *device;
    struct {
        cudaIpcMemHandle_t memory;
        cudaIpcEventHandle_t event;
    } handles;
    cudaEvent_t filled;
    CHECK_OK(pipe(pipe_ends));
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        close(pipe_ends[1]);
        CHECK_EQUAL(read(pipe_ends[0], &handles, sizeof handles), sizeof handles);
        CHECK_OK(cudaIpcOpenMemHandle(&device, handles.memory, cudaIpcMemLazyEnablePeerAccess));
        CHECK_OK(cudaIpcOpenEventHandle(&filled, handles.event));
        CHECK_OK(cudaEventSynchronize(filled));
        CHECK_OK(cudaMemcpy((char *)device + 4, device, 4, cudaMemcpyDeviceToDevice));
        CHECK_OK(cudaDeviceSynchronize());
        CHECK_OK(cudaIpcCloseMemHandle(device));
        exit(EXIT_SUCCESS);
    }
    CHECK_OK(cudaMalloc(&device, 8));
    CHECK_OK(cudaEventCreateWithFlags(&filled, cudaEventInterprocess | cudaEventDisableTiming));
    CHECK_OK(cudaIpcGetMemHandle(&handles.memory, device));
    CHECK_OK(cudaIpcGetEventHandle(&handles.event, filled));
    CHECK_OK(cudaMemsetAsync(device, 'a', 4, 0));
    CHECK_OK(cudaEventRecord(filled, 0));
    CHECK_EQUAL(write(pipe_ends[1], &handles, sizeof handles), sizeof handles);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    char text[8];
    CHECK_OK(cudaMemcpy(text, device, sizeof text, cudaMemcpyDeviceToHost));
    CHECK_OK(memcmp(text, "aaaaaaaa", sizeof text));
}

int main(void)
{
    between_processes();
    for (size_t i = 0; i < sizeof source; i++) ((unsigned char *)source)[i] = (unsigned char)(i + 3);
    peers(boxes());
    in_stream_order();
    beside_the_driver_api();
    properties();
    return 0;
}
