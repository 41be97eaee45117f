// test: run
/* What graph and capture calls return for ordinary misuse. The expected output was recorded on a GPU. */
#include "check.h"
#include <thread>

#define SHOW(call) (printf("%s: %d\n", #call, (int)(call)), (void)cudaGetLastError())

__global__ void add(int *to, int amount) { *to += amount; }

static int *data, amount = 1;
static void *arguments[] = {&data, &amount};
static cudaGraph_t graph, other;
static cudaGraphExec_t exec;
static cudaGraphNode_t first, second, foreign, node;
static cudaStream_t stream, side;
static cudaEvent_t event;

static cudaKernelNodeParams kernel(unsigned threads)
{
    return {(void *)add, dim3(1), dim3(threads), 0, arguments, NULL};
}
static void nothing(void *) {}

static int status(cudaStream_t of)
{
    cudaStreamCaptureStatus value;
    cudaError_t error = cudaStreamIsCapturing(of, &value);
    return error ? -(int)error : (int)value;
}

static void building()
{
    cudaKernelNodeParams good = kernel(1), huge = kernel(2048), unknown = kernel(1);
    unknown.func = NULL;
    SHOW(cudaGraphCreate(NULL, 0));
    SHOW(cudaGraphCreate(&graph, 1));
    SHOW(cudaGraphDestroy(NULL));
    CHECK_OK(cudaGraphCreate(&graph, 0));
    CHECK_OK(cudaGraphCreate(&other, 0));
    CHECK_OK(cudaGraphAddEmptyNode(&foreign, other, NULL, 0));
    CHECK_OK(cudaGraphAddKernelNode(&first, graph, NULL, 0, &good));
    CHECK_OK(cudaGraphAddEmptyNode(&second, graph, &first, 1));
    cudaGraphNode_t twice[] = {first, first};
    SHOW(cudaGraphAddEmptyNode(&node, graph, NULL, 1));
    SHOW(cudaGraphAddEmptyNode(&node, graph, &foreign, 1));
    SHOW(cudaGraphAddEmptyNode(&node, graph, twice, 2));
    SHOW(cudaGraphAddKernelNode(&node, graph, NULL, 0, NULL));
    SHOW(cudaGraphAddKernelNode(&node, graph, NULL, 0, &huge));
    SHOW(cudaGraphAddKernelNode(&node, graph, NULL, 0, &unknown));
    SHOW(cudaGraphKernelNodeGetParams(second, &huge));
    SHOW(cudaGraphKernelNodeSetParams(second, &good));
    cudaMemsetParams odd = {data, 0, 0, 3, 1, 1}, past = {data, 0, 0, 4, 1 << 24, 1};
    SHOW(cudaGraphAddMemsetNode(&node, graph, NULL, 0, &odd));
    SHOW(cudaGraphAddMemsetNode(&node, graph, NULL, 0, &past));
    SHOW(cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, NULL, data, 4, cudaMemcpyDeviceToDevice));
    cudaHostNodeParams no_function = {NULL, NULL};
    SHOW(cudaGraphAddHostNode(&node, graph, NULL, 0, &no_function));
    SHOW(cudaGraphAddEventRecordNode(&node, graph, NULL, 0, NULL));
    SHOW(cudaGraphAddChildGraphNode(&node, graph, NULL, 0, NULL));
    SHOW(cudaGraphAddDependencies(graph, &first, &second, NULL, 1));
    SHOW(cudaGraphAddDependencies(graph, &first, &first, NULL, 1));
    SHOW(cudaGraphAddDependencies(graph, &first, &foreign, NULL, 1));
    SHOW(cudaGraphRemoveDependencies(graph, &second, &first, NULL, 1));
    SHOW(cudaGraphNodeFindInClone(&node, first, other));
    SHOW(cudaGraphAddDependencies(graph, &second, &first, NULL, 1));
    cudaGraphInstantiateParams how = {};
    SHOW(cudaGraphInstantiateWithParams(&exec, graph, &how));
    SHOW(how.result_out);
    SHOW(cudaGraphRemoveDependencies(graph, &second, &first, NULL, 1));
    SHOW(cudaGraphInstantiate(&exec, graph, 1024));
    SHOW(cudaGraphInstantiate(&exec, graph, cudaGraphInstantiateFlagUpload));
    SHOW(cudaGraphLaunch(NULL, stream));
    SHOW(cudaGraphExecDestroy(NULL));
}

static void updating()
{
    cudaKernelNodeParams good = kernel(1);
    cudaGraphExecUpdateResultInfo info;
    CHECK_OK(cudaGraphInstantiate(&exec, graph));
    SHOW(cudaGraphExecKernelNodeSetParams(exec, second, &good));
    SHOW(cudaGraphExecKernelNodeSetParams(exec, foreign, &good));
    SHOW(cudaGraphNodeSetEnabled(exec, second, 0));
    SHOW(cudaGraphExecUpdate(exec, other, &info));
    SHOW(info.result);
    CHECK_OK(cudaGraphAddEmptyNode(&node, other, &foreign, 1));
    SHOW(cudaGraphExecUpdate(exec, other, &info));
    SHOW(info.result);
    SHOW(info.errorNode == foreign);
    CHECK_OK(cudaGraphAddChildGraphNode(&node, graph, NULL, 0, other));
    CHECK_OK(cudaGraphChildGraphNodeGetGraph(node, &other));
    SHOW(cudaGraphDestroy(other));
    CHECK_OK(cudaGraphExecDestroy(exec));
    CHECK_OK(cudaGraphDestroy(graph));
}

static void memory_nodes()
{
    cudaMemAllocNodeParams request = {};
    request.poolProps.allocType = cudaMemAllocationTypePinned;
    request.poolProps.location.type = cudaMemLocationTypeDevice;
    CHECK_OK(cudaGraphCreate(&graph, 0));
    SHOW(cudaGraphAddMemAllocNode(&first, graph, NULL, 0, &request));
    request.bytesize = 256;
    CHECK_OK(cudaGraphAddMemAllocNode(&first, graph, NULL, 0, &request));
    SHOW(cudaGraphAddMemFreeNode(&node, graph, &first, 1, data));
    SHOW(cudaGraphClone(&other, graph));
    SHOW(cudaGraphDestroyNode(first));
    CHECK_OK(cudaGraphCreate(&other, 0));
    SHOW(cudaGraphAddChildGraphNode(&node, other, NULL, 0, graph));
    cudaGraphExec_t again;
    SHOW(cudaGraphInstantiate(&exec, graph));
    SHOW(cudaGraphInstantiate(&again, graph));
    SHOW(cudaGraphLaunch(exec, stream));
    SHOW(cudaGraphLaunch(exec, stream));
    SHOW(cudaFreeAsync(request.dptr, stream));
    SHOW(cudaGraphLaunch(exec, stream));
    SHOW(cudaStreamSynchronize(stream));
    SHOW(cudaFree(request.dptr));
    SHOW(cudaFree(request.dptr));
    SHOW(cudaGraphAddMemFreeNode(&node, graph, &first, 1, request.dptr));
    SHOW(cudaGraphAddMemFreeNode(&node, graph, &first, 1, request.dptr));
}

static void conditional_nodes()
{
    cudaGraphNodeParams branch = {cudaGraphNodeTypeConditional};
    cudaGraphInstantiateParams how = {};
    cudaHostNodeParams call = {nothing, NULL};
    CHECK_OK(cudaGraphCreate(&graph, 0));
    SHOW(cudaGraphConditionalHandleCreate(&branch.conditional.handle, graph, 0, 2));
    CHECK_OK(cudaGraphConditionalHandleCreate(&branch.conditional.handle, graph, 0, 0));
    SHOW(cudaGraphInstantiateWithParams(&exec, graph, &how));
    SHOW(how.result_out);
    branch.conditional.size = 3;
    SHOW(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &branch));
    branch.conditional.size = 1;
    CHECK_OK(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &branch));
    cudaGraph_t body = branch.conditional.phGraph_out[0];
    branch.conditional.phGraph_out = NULL;
    SHOW(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &branch));
    SHOW(cudaGraphClone(&other, graph));
    SHOW(cudaGraphAddHostNode(&node, body, NULL, 0, &call));
    SHOW(cudaGraphInstantiateWithParams(&exec, graph, &how));
    SHOW(how.result_out);
}

#define WHILE_CAPTURING(mode, call)                                                  \
    do {                                                                             \
        CHECK_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureMode##mode));       \
        int result = (call), after = status(stream);                                 \
        int end = cudaStreamEndCapture(stream, &graph);                              \
        printf("%s, %s: %d, status %d, end %d\n", #mode, #call, result, after, end); \
        (void)cudaGetLastError();                                                    \
    } while (0)

template <class Call> static int on_another_thread(Call call)
{
    int result;
    std::thread([&] { result = call(); }).join();
    return result;
}

static int launch(cudaStream_t in) { return cudaLaunchKernel((void *)add, 1, 1, arguments, 0, in); }
static int fork_side() { return cudaEventRecord(event, stream) | cudaStreamWaitEvent(side, event); }
static void callback(cudaStream_t, cudaError_t, void *) {}

static void capturing()
{
    void *more;
    cudaEvent_t outside;
    CHECK_OK(cudaEventCreate(&outside));
    CHECK_OK(cudaEventRecord(outside, side));
    SHOW(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamBeginCapture(stream, (cudaStreamCaptureMode)3));
    SHOW(cudaStreamEndCapture(stream, &graph));
    SHOW(cudaStreamUpdateCaptureDependencies(stream, NULL, NULL, 0, 0));
    WHILE_CAPTURING(Global, cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    WHILE_CAPTURING(Global, cudaStreamSynchronize(stream));
    WHILE_CAPTURING(Global, cudaStreamQuery(stream));
    WHILE_CAPTURING(Global, (cudaStreamQuery(stream), launch(stream)));
    WHILE_CAPTURING(Global, cudaStreamSynchronize(side));
    WHILE_CAPTURING(Relaxed, cudaStreamSynchronize(side));
    WHILE_CAPTURING(Global, cudaEventSynchronize(outside));
    WHILE_CAPTURING(Global, cudaEventQuery(outside));
    WHILE_CAPTURING(Relaxed, cudaDeviceSynchronize());
    WHILE_CAPTURING(Relaxed, launch(cudaStreamLegacy));
    WHILE_CAPTURING(Relaxed, status(cudaStreamLegacy));
    WHILE_CAPTURING(Relaxed, cudaMemcpy(&amount, data, 4, cudaMemcpyDeviceToHost));
    WHILE_CAPTURING(Relaxed, cudaMemcpyAsync(data, &amount, 4, cudaMemcpyHostToDevice, stream));
    WHILE_CAPTURING(Relaxed, cudaStreamAddCallback(stream, callback, NULL, 0));
    WHILE_CAPTURING(Global, cudaLaunchKernel((void *)add, 1, 2048, arguments, 0, stream));
    WHILE_CAPTURING(Global, cudaMalloc(&more, 4));
    WHILE_CAPTURING(Global, cudaMallocHost(&more, 4));
    WHILE_CAPTURING(ThreadLocal, cudaMalloc(&more, 4));
    WHILE_CAPTURING(Relaxed, cudaMalloc(&more, 4));
    WHILE_CAPTURING(Global, cudaFree(more));
    WHILE_CAPTURING(Global, on_another_thread([&] { return cudaMalloc(&more, 4); }));
    WHILE_CAPTURING(ThreadLocal, on_another_thread([&] { return cudaMalloc(&more, 4); }));
    WHILE_CAPTURING(Global, on_another_thread([&] { return cudaStreamEndCapture(stream, &graph); }));
    WHILE_CAPTURING(Global, cudaStreamWaitEvent(stream, outside));
    WHILE_CAPTURING(Global, fork_side());
    WHILE_CAPTURING(Global, (fork_side(), launch(side)));
    WHILE_CAPTURING(Global, (fork_side(), cudaStreamEndCapture(side, &graph)));
    WHILE_CAPTURING(Relaxed, (cudaEventRecord(event, stream), cudaEventQuery(event)));
    WHILE_CAPTURING(Relaxed, (cudaEventRecord(event, stream), cudaEventSynchronize(event)));
    WHILE_CAPTURING(Relaxed, (cudaEventRecord(event, stream), cudaStreamWaitEvent(cudaStreamLegacy, event)));
    WHILE_CAPTURING(Global, cudaEventRecord(event, stream));
    SHOW(cudaEventQuery(event));
    SHOW(cudaStreamWaitEvent(side, event));
    SHOW(status(side));
    CHECK_OK(cudaGraphInstantiate(&exec, graph));
    WHILE_CAPTURING(Global, cudaGraphLaunch(exec, stream));
    CHECK_OK(cudaStreamBeginCapture(side, cudaStreamCaptureModeRelaxed));
    WHILE_CAPTURING(Relaxed, fork_side());
    SHOW(cudaStreamEndCapture(side, &graph));
}

int main()
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    CHECK_OK(cudaMalloc(&data, sizeof *data));
    CHECK_OK(cudaStreamCreate(&stream));
    CHECK_OK(cudaStreamCreate(&side));
    CHECK_OK(cudaEventCreate(&event));
    building();
    updating();
    memory_nodes();
    conditional_nodes();
    capturing();
}
