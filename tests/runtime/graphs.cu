// test: run
// env: SOFTWARP_THREADS=1
// env: SOFTWARP_THREADS=4
/* Graphs of every kind of node, built by hand and by capture, run, updated and cloned. It passes on a GPU too. */
#include "check.h"
#include <atomic>
#include <string.h>
#include <unistd.h>

/* Appends a decimal digit, so that the value shows the order in which nodes ran. */
__global__ void append(int *to, int digit) { *to = *to * 10 + digit; }
__global__ void decide(cudaGraphConditionalHandle handle, const int *value, int below)
{
    cudaGraphSetConditional(handle, *value < below);
}
__device__ int symbol[2];

static int *data, *pinned;
static cudaStream_t stream, side;

struct Append {
    int *to, digit;
    void *arguments[2] = {&to, &digit};
    cudaKernelNodeParams node = {(void *)append, dim3(1), dim3(1), 0, arguments, NULL};
    Append(int *to, int digit) : to(to), digit(digit) {}
};

static cudaGraphNode_t add_append(cudaGraph_t graph, cudaGraphNode_t after, int digit, int *to = data)
{
    cudaGraphNode_t node;
    Append call(to, digit);
    CHECK_OK(cudaGraphAddKernelNode(&node, graph, &after, after != NULL, &call.node));
    return node;
}

static cudaGraph_t new_graph()
{
    cudaGraph_t graph;
    CHECK_OK(cudaGraphCreate(&graph, 0));
    return graph;
}

static cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags = 0)
{
    cudaGraphExec_t exec;
    CHECK_OK(cudaGraphInstantiate(&exec, graph, flags));
    return exec;
}

static int run(cudaGraphExec_t exec, int times = 1)
{
    int value;
    CHECK_OK(cudaMemsetAsync(data, 0, 2 * sizeof *data, stream));
    for (int i = 0; i < times; i++) CHECK_OK(cudaGraphLaunch(exec, stream));
    CHECK_OK(cudaMemcpyAsync(&value, data, sizeof value, cudaMemcpyDeviceToHost, stream));
    CHECK_OK(cudaStreamSynchronize(stream));
    return value;
}

static void edit_update_and_clone()
{
    cudaGraph_t graph = new_graph(), clone;
    cudaGraphNode_t last = add_append(graph, NULL, 3), first = add_append(graph, NULL, 1),
                    middle = add_append(graph, first, 2);
    CHECK_OK(cudaGraphAddDependencies(graph, &middle, &last, NULL, 1));
    cudaGraphExec_t exec = instantiate(graph);
    CHECK_EQUAL(run(exec, 2), 123123);

    cudaGraphNode_t nodes[4], ends[4];
    size_t count = 4;
    CHECK_OK(cudaGraphGetNodes(graph, nodes, &count));
    CHECK(count == 3 && nodes[0] == last && nodes[3] == NULL);
    CHECK_OK(cudaGraphGetRootNodes(graph, nodes, &count));
    CHECK(count == 1 && nodes[0] == first);
    CHECK_OK(cudaGraphNodeGetDependentNodes(middle, nodes, NULL, &count));
    CHECK(count == 1 && nodes[0] == last);
    count = 4;
    CHECK_OK(cudaGraphGetEdges(graph, nodes, ends, NULL, &count));
    CHECK_EQUAL(count, 2);
    cudaKernelNodeParams got;
    CHECK_OK(cudaGraphKernelNodeGetParams(middle, &got));
    CHECK(got.func == (void *)append && *(int *)got.kernelParams[1] == 2);

    /* A change to an executable graph leaves the launches already made alone. */
    Append seven(data, 7), eight(data, 8);
    int value;
    CHECK_OK(cudaMemsetAsync(data, 0, sizeof *data, stream));
    CHECK_OK(cudaGraphLaunch(exec, stream));
    CHECK_OK(cudaGraphExecKernelNodeSetParams(exec, middle, &seven.node));
    CHECK_OK(cudaGraphLaunch(exec, stream));
    CHECK_OK(cudaMemcpy(&value, data, sizeof value, cudaMemcpyDeviceToHost));
    CHECK_EQUAL(value, 123173);
    CHECK_OK(cudaGraphNodeSetEnabled(exec, first, 0));
    CHECK_EQUAL(run(exec), 73);

    CHECK_OK(cudaGraphClone(&clone, graph));
    CHECK_OK(cudaGraphNodeFindInClone(nodes, last, clone));
    CHECK_OK(cudaGraphKernelNodeSetParams(nodes[0], &eight.node));
    cudaGraphExecUpdateResultInfo info;
    CHECK_OK(cudaGraphExecUpdate(exec, clone, &info));
    CHECK_OK(cudaGraphNodeSetEnabled(exec, first, 1));
    CHECK_OK(cudaGraphDestroyNode(last));
    CHECK_EQUAL(run(instantiate(graph)), 12);
    CHECK_OK(cudaGraphDestroy(graph));
    CHECK_OK(cudaGraphDestroy(clone));
    CHECK_EQUAL(run(exec), 128);
    CHECK_OK(cudaGraphExecDestroy(exec));
}

static void double_it(void *value) { *(int *)value *= 2; }

static void other_kinds_of_node()
{
    cudaGraph_t graph = new_graph(), child = new_graph();
    cudaGraphNode_t node, fill;
    cudaEvent_t done;
    CHECK_OK(cudaEventCreate(&done));
    add_append(child, add_append(child, NULL, 4), 5);
    cudaMemsetParams three = {data, 0, 3, 4, 1, 1};
    cudaHostNodeParams call = {double_it, pinned};
    CHECK_OK(cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &three));
    CHECK_OK(cudaGraphAddChildGraphNode(&node, graph, &fill, 1, child));
    CHECK_OK(cudaGraphAddMemcpyNode1D(&node, graph, &node, 1, pinned, data, 4, cudaMemcpyDeviceToHost));
    CHECK_OK(cudaGraphAddHostNode(&node, graph, &node, 1, &call));
    CHECK_OK(cudaGraphAddEmptyNode(&node, graph, &node, 1));
    CHECK_OK(cudaGraphAddMemcpyNodeToSymbol(&node, graph, &node, 1, symbol, pinned, 4, 4, cudaMemcpyHostToDevice));
    CHECK_OK(cudaGraphAddMemcpyNodeFromSymbol(&node, graph, &node, 1, data, symbol, 4, 4, cudaMemcpyDeviceToDevice));
    CHECK_OK(cudaGraphAddEventRecordNode(&node, graph, &node, 1, done));
    cudaGraphExec_t exec = instantiate(graph);
    CHECK_EQUAL(run(exec), 690);

    cudaGraph_t waiter = new_graph();
    CHECK_OK(cudaGraphAddEventWaitNode(&node, waiter, NULL, 0, done));
    add_append(waiter, node, 1);
    cudaGraphExec_t waiting = instantiate(waiter);
    three.value = 1;
    CHECK_OK(cudaGraphExecMemsetNodeSetParams(exec, fill, &three));
    CHECK_OK(cudaGraphLaunch(exec, stream));
    CHECK_OK(cudaGraphLaunch(waiting, side));
    CHECK_OK(cudaMemcpyAsync(pinned + 1, data, 4, cudaMemcpyDeviceToHost, side));
    CHECK_OK(cudaStreamSynchronize(side));
    CHECK_EQUAL(pinned[1], 2901);

    char text[4096] = "";
    CHECK_OK(cudaGraphDebugDotPrint(graph, "graph.dot", cudaGraphDebugDotFlagsVerbose));
    FILE *dot = fopen("graph.dot", "r");
    CHECK(fread(text, 1, sizeof text - 1, dot) && strstr(text, "digraph") && strstr(text, "MEMSET"));
    fclose(dot);
}

static void capture_with_a_fork()
{
    cudaEvent_t event;
    cudaGraph_t graph;
    int *scratch;
    CHECK_OK(cudaEventCreate(&event));
    CHECK_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK_OK(cudaMallocAsync(&scratch, sizeof *scratch, stream));
    CHECK_OK(cudaMemsetAsync(scratch, 0, sizeof *scratch, stream));
    CHECK_OK(cudaEventRecord(event, stream));
    CHECK_OK(cudaStreamWaitEvent(side, event));
    append<<<1, 1, 0, stream>>>(data, 1);
    append<<<1, 1, 0, side>>>(scratch, 2);
    CHECK_OK(cudaMemcpyAsync(pinned, scratch, sizeof *scratch, cudaMemcpyDeviceToHost, side));
    CHECK_OK(cudaLaunchHostFunc(side, double_it, pinned));
    CHECK_OK(cudaEventRecord(event, side));
    CHECK_OK(cudaStreamWaitEvent(stream, event));
    CHECK_OK(cudaFreeAsync(scratch, stream));
    append<<<1, 1, 0, stream>>>(data, 3);
    CHECK_OK(cudaStreamEndCapture(stream, &graph));
    size_t count;
    CHECK_OK(cudaGraphGetNodes(graph, NULL, &count));
    CHECK_EQUAL(count, 8);
    CHECK_EQUAL(run(instantiate(graph), 3), 131313);
    CHECK_EQUAL(pinned[0], 4);
}

static void memory_that_outlives_a_launch()
{
    cudaGraph_t maker = new_graph(), taker = new_graph();
    cudaGraphNode_t node;
    cudaMemAllocNodeParams request = {};
    request.poolProps.allocType = cudaMemAllocationTypePinned;
    request.poolProps.location.type = cudaMemLocationTypeDevice;
    request.bytesize = 1 << 20;
    CHECK_OK(cudaGraphAddMemAllocNode(&node, maker, NULL, 0, &request));
    cudaMemsetParams nine = {request.dptr, 0, 9, 4, 1, 1};
    CHECK_OK(cudaGraphAddMemsetNode(&node, maker, &node, 1, &nine));
    CHECK_OK(cudaGraphAddMemcpyNode1D(&node, taker, NULL, 0, data, request.dptr, 4, cudaMemcpyDeviceToDevice));
    CHECK_OK(cudaGraphAddMemFreeNode(&node, taker, &node, 1, request.dptr));
    run(instantiate(maker, cudaGraphInstantiateFlagAutoFreeOnLaunch), 2);
    unsigned long long used;
    CHECK_OK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &used));
    CHECK(used >= request.bytesize);
    CHECK_EQUAL(run(instantiate(taker)), 9);
    CHECK_OK(cudaDeviceGraphMemTrim(0));
    CHECK_OK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemCurrent, &used));
    CHECK_EQUAL(used, 0);
}

static cudaGraph_t *add_conditional(cudaGraph_t graph, cudaGraphNode_t *after, cudaGraphConditionalHandle handle,
                                    cudaGraphConditionalNodeType type, unsigned size)
{
    cudaGraphNodeParams node = {cudaGraphNodeTypeConditional};
    node.conditional = {handle, type, size, NULL};
    CHECK_OK(cudaGraphAddNode(after, graph, after, NULL, *after != NULL, &node));
    return node.conditional.phGraph_out;
}

static void conditions()
{
    cudaGraph_t graph = new_graph();
    cudaGraphConditionalHandle loop, choice, which;
    cudaGraphNode_t node = NULL;
    CHECK_OK(cudaGraphConditionalHandleCreate(&loop, graph, 1, cudaGraphCondAssignDefault));
    CHECK_OK(cudaGraphConditionalHandleCreate(&choice, graph, 0, cudaGraphCondAssignDefault));
    CHECK_OK(cudaGraphConditionalHandleCreate(&which, graph, 2, cudaGraphCondAssignDefault));
    cudaGraph_t body = add_conditional(graph, &node, loop, cudaGraphCondTypeWhile, 1)[0];
    CHECK_OK(cudaStreamBeginCaptureToGraph(stream, body, NULL, NULL, 0, cudaStreamCaptureModeRelaxed));
    append<<<1, 1, 0, stream>>>(data, 1);
    decide<<<1, 1, 0, stream>>>(loop, data, 100);
    decide<<<1, 1, 0, stream>>>(choice, data, 1000);
    CHECK_OK(cudaStreamEndCapture(stream, NULL));
    cudaGraph_t *bodies = add_conditional(graph, &node, choice, cudaGraphCondTypeIf, 2);
    for (int i = 0; i < 2; i++) add_append(bodies[i], NULL, 2 + i);
    bodies = add_conditional(graph, &node, which, cudaGraphCondTypeSwitch, 3);
    for (int i = 0; i < 3; i++) add_append(bodies[i], NULL, 4 + i);
    add_append(graph, node, 7);
    CHECK_EQUAL(run(instantiate(graph), 1), 111267);
    CHECK_EQUAL(run(instantiate(new_graph())), 0);
}

static std::atomic<int> destroyed;

static void user_objects()
{
    cudaGraph_t graph = new_graph();
    cudaUserObject_t object;
    add_append(graph, NULL, 1);
    CHECK_OK(cudaUserObjectCreate(&object, &destroyed, [](void *) { destroyed++; }, 1, cudaUserObjectNoDestructorSync));
    CHECK_OK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    cudaGraphExec_t exec = instantiate(graph);
    CHECK_OK(cudaGraphDestroy(graph));
    CHECK_EQUAL(run(exec), 1);
    CHECK_EQUAL(destroyed, 0);
    CHECK_OK(cudaGraphExecDestroy(exec));
    for (int i = 0; i < 10000 && !destroyed; i++) usleep(1000);
    CHECK_EQUAL(destroyed, 1);
}

int main()
{
    CHECK_OK(cudaMalloc(&data, 2 * sizeof *data));
    CHECK_OK(cudaMallocHost(&pinned, 2 * sizeof *pinned));
    CHECK_OK(cudaStreamCreate(&stream));
    CHECK_OK(cudaStreamCreate(&side));
    edit_update_and_clone();
    other_kinds_of_node();
    capture_with_a_fork();
    memory_that_outlives_a_launch();
    conditions();
    user_objects();
}
