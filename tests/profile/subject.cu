// The program of reports.sh, which finds lines by the names in their comments.
// This must stay text: </div></script><img src=x onerror="alert(1)"> &amp;
#include <cstdlib>
#include <nvtx3/nvToolsExt.h>

__constant__ float weights[2] = {2, 3};

__global__ void spread(float *data, int *total)
{
    __shared__ float column[32][32];
    int t = threadIdx.x;
    column[t % 32][t / 32] = data[t * 8]; // STRIDED
    __syncthreads();
    data[t] = fmaf(column[t % 32][0], weights[t % 2], 1); // ARITHMETIC
    if (t % 4 == 0)                                       // BRANCH
        atomicAdd(total, t);                              // QUARTER
    if (t == 1000)                                        // no thread has that number
        *total = 0;                                       // NEVER
}

__device__ __noinline__ float fetch(const float *place) { return *place; }

__global__ void generic(float *data)
{
    __shared__ float cells[64];
    int t = threadIdx.x;
    cells[t] = cells[t + 32] = t;
    __syncthreads();
    data[t] = fetch(t < 16 ? data + t : cells + 32 * (t % 2));
}

__global__ void twice(volatile float *data) { data[threadIdx.x] = data[threadIdx.x] + data[threadIdx.x]; }

__global__ void unlaunched(int *total) { *total = 1; } // UNLAUNCHED

int main(int count, char **)
{
    float *data;
    int *total, result;
    cudaStream_t stream;
    cudaMalloc(&data, 4096);
    cudaMalloc(&total, sizeof *total);
    cudaMemset(data, 0, 4096);
    cudaStreamCreate(&stream);
    nvtxEventAttributes_t event = {NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE};
    event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    event.message.registered = nvtxDomainRegisterStringA(nullptr, "started");
    nvtxRangeId_t range = nvtxDomainRangeStartEx(nullptr, &event);
    nvtxRangePushA("\"pushed\"");
    spread<<<1, 64>>>(data, total);
    nvtxRangeEnd(range);
    nvtxRangePop();
    nvtxMarkW(L"marked");
    generic<<<1, 32>>>(data);
    twice<<<1, 32, 40000, stream>>>(data);
    cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
    nvtxRangePushA("never popped");
    if (count > 1) abort();
    return 3;
}
