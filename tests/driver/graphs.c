// test: run
// flags: -lcuda
/* Graphs through the driver API: nested conditions, memory nodes, updates and stale handles. */
#include "check.h"
#include <cuda.h>
#include <string.h>

static const char ptx[] =
    ".version 8.3\n.target sm_80\n.address_size 64\n"
    ".extern .func cudaGraphSetConditional(.param .b64 handle, .param .b32 value);\n"
    ".entry count(.param .u64 counter, .param .u64 handle, .param .u32 mask) {\n"
    "  .reg .b64 at, h; .reg .b32 n, m; ld.param.u64 at, [counter]; ld.param.u64 h, [handle]; ld.param.u32 m, [mask];\n"
    "  ld.global.u32 n, [at]; add.u32 n, n, 1; st.global.u32 [at], n; and.b32 n, n, m;\n"
    "  { .param .b64 p0; .param .b32 p1; st.param.b64 [p0], h; st.param.b32 [p1], n;\n"
    "    call.uni cudaGraphSetConditional, (p0, p1); } ret; }\n";

static CUcontext context;
static CUfunction count;
static CUstream stream;
static CUdeviceptr words;

static CUgraph new_graph(void)
{
    CUgraph graph;
    CHECK_OK(cuGraphCreate(&graph, 0));
    return graph;
}

static CUgraphNode add(CUgraph graph, CUgraphNode after, CUgraphNodeParams *what)
{
    CUgraphNode node;
    CHECK_OK(cuGraphAddNode(&node, graph, &after, NULL, after != NULL, what));
    return node;
}

static CUgraphNode add_fill(CUgraph graph, CUgraphNode after, CUdeviceptr to, unsigned value)
{
    return add(graph, after,
               &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_MEMSET, .memset = {to, 0, value, 4, 1, 1, context}});
}

static CUgraphNode add_copy(CUgraph graph, CUgraphNode after, CUdeviceptr to, CUdeviceptr from)
{
    CUgraphNode node;
    CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                          .srcDevice = from,
                          .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                          .dstDevice = to,
                          .WidthInBytes = 4,
                          .Height = 1,
                          .Depth = 1};
    CHECK_OK(cuGraphAddMemcpyNode(&node, graph, &after, after != NULL, &copy, context));
    return node;
}

/* Adds 1 to the counter, and sets the condition to the sum's bits in `mask`. */
static CUgraphNode add_count(CUgraph graph, CUgraphNode after, CUdeviceptr counter, CUgraphConditionalHandle handle,
                             unsigned mask)
{
    void *parameters[] = {&counter, &handle, &mask};
    return add(graph, after,
               &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_KERNEL,
                                    .kernel = {count, 1, 1, 1, 1, 1, 1, .kernelParams = parameters}});
}

static CUgraph add_body(CUgraph graph, CUgraphNode after, CUgraphConditionalHandle handle,
                        CUgraphConditionalNodeType type)
{
    CUgraphNodeParams node = {CU_GRAPH_NODE_TYPE_CONDITIONAL, .conditional = {handle, type, 1, NULL, context}};
    add(graph, after, &node);
    return node.conditional.phGraph_out[0];
}

static CUgraphConditionalHandle new_condition(CUgraph graph, unsigned value)
{
    CUgraphConditionalHandle handle;
    CHECK_OK(cuGraphConditionalHandleCreate(&handle, graph, context, value, CU_GRAPH_COND_ASSIGN_DEFAULT));
    return handle;
}

static CUgraphExec instantiate(CUgraph graph)
{
    CUgraphExec exec;
    CHECK_OK(cuGraphInstantiate(&exec, graph, 0));
    return exec;
}

static unsigned word(CUdeviceptr index)
{
    unsigned value;
    CHECK_OK(cuMemcpyDtoH(&value, words + 4 * index, sizeof value));
    return value;
}

/* Eight turns a launch; the odd ones copy the turn's number. Both graphs are gone before the launches are over. */
static void nested_conditions(void)
{
    CUgraph graph = new_graph();
    CUgraphConditionalHandle goes_on = new_condition(graph, 1);
    CUgraph loop = add_body(graph, NULL, goes_on, CU_GRAPH_COND_TYPE_WHILE);
    CUgraphConditionalHandle is_odd = new_condition(loop, 0);
    CUgraphNode counted = add_count(loop, add_count(loop, NULL, words, goes_on, 7), words + 4, is_odd, 1);
    add_copy(add_body(loop, counted, is_odd, CU_GRAPH_COND_TYPE_IF), NULL, words + 8, words);
    CUgraphExec exec = instantiate(graph);
    CHECK_OK(cuGraphDestroy(graph));
    for (int i = 0; i < 3; i++) CHECK_OK(cuGraphLaunch(exec, stream));
    CHECK_OK(cuGraphExecDestroy(exec));
    CHECK(word(0) == 24 && word(2) == 23);
}

static void memory_is_reused(void)
{
    CUgraph graph = new_graph();
    CUgraphNode node = NULL;
    size_t free_bytes, total_bytes;
    CHECK_OK(cuMemGetInfo(&free_bytes, &total_bytes));
    CUgraphNodeParams request = {
        CU_GRAPH_NODE_TYPE_MEM_ALLOC,
        .alloc = {{CU_MEM_ALLOCATION_TYPE_PINNED, .location = {CU_MEM_LOCATION_TYPE_DEVICE, 0}}, .bytesize = 16 << 20}};
    CUdeviceptr addresses[2];
    for (unsigned i = 0; i < 2; i++) {
        node = add(graph, node, &request);
        addresses[i] = request.alloc.dptr;
        node = add_copy(graph, add_fill(graph, node, addresses[i], 5 + i), words + 4ULL * i, addresses[i]);
        CHECK_OK(cuGraphAddMemFreeNode(&node, graph, &node, 1, addresses[i]));
    }
    CHECK_EQUAL(addresses[0], addresses[1]);
    CUgraphExec exec = instantiate(graph);
    CHECK_OK(cuGraphLaunch(exec, stream));
    CHECK(word(0) == 5 && word(1) == 6);
    CHECK_OK(cuGraphExecDestroy(exec));
    CHECK_OK(cuGraphDestroy(graph));
    CHECK_OK(cuDeviceGraphMemTrim(0));
    size_t free_after;
    CHECK_OK(cuMemGetInfo(&free_after, &total_bytes));
    CHECK(free_after + request.alloc.bytesize / 2 > free_bytes);
}

/* Nodes pair up by their edges, not by the order they were added in. */
static void update_with_nodes_in_another_order(void)
{
    CUgraph first = new_graph(), second = new_graph(), outer = new_graph();
    CUgraphNode child, copy = add_copy(second, NULL, words + 4, words), fill = add_fill(second, NULL, words, 2);
    add_copy(first, add_fill(first, NULL, words, 1), words + 4, words);
    CHECK_OK(cuGraphAddDependencies(second, &fill, &copy, NULL, 1));
    CUgraphExec exec = instantiate(first);
    CHECK_OK(cuGraphExecUpdate(exec, second, &(CUgraphExecUpdateResultInfo){0}));
    CHECK_OK(cuGraphLaunch(exec, stream));
    CHECK_EQUAL(word(1), 2);

    CHECK_OK(cuGraphAddChildGraphNode(&child, outer, NULL, 0, second));
    exec = instantiate(outer);
    CHECK_EQUAL(cuGraphExecChildGraphNodeSetParams(exec, child, new_graph()), CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE);
    CHECK_OK(cuGraphClone(&first, second));
    CHECK_OK(cuGraphNodeFindInClone(&fill, fill, first));
    CHECK_OK(cuGraphMemsetNodeSetParams(fill, &(CUDA_MEMSET_NODE_PARAMS){words, 0, 1, 4, 1, 1}));
    CHECK_OK(cuGraphExecChildGraphNodeSetParams(exec, child, first));
    CHECK_OK(cuGraphLaunch(exec, stream));
    CHECK_EQUAL(word(1), 1);
}

static void captured_values_and_external_events(void)
{
    CUgraph graph;
    CUevent start, end;
    float milliseconds;
    CHECK_OK(cuEventCreate(&start, 0));
    CHECK_OK(cuEventCreate(&end, 0));
    CHECK_OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
    CHECK_OK(cuEventRecordWithFlags(start, stream, CU_EVENT_RECORD_EXTERNAL));
    CHECK_OK(cuStreamWriteValue32(stream, words, 77, 0));
    CHECK_OK(cuEventRecordWithFlags(end, stream, CU_EVENT_RECORD_EXTERNAL));
    CHECK_OK(cuStreamEndCapture(stream, &graph));
    CHECK(word(0) != 77);
    CHECK_OK(cuGraphLaunch(instantiate(graph), stream));
    CHECK_OK(cuEventSynchronize(end));
    CHECK_OK(cuEventElapsedTime(&milliseconds, start, end));
    CHECK_EQUAL(word(0), 77);
}

static void *old_form(const char *name)
{
    void *function;
    CHECK_OK(cuGetProcAddress(name, &function, 11000, CU_GET_PROC_ADDRESS_DEFAULT, NULL));
    CHECK(function);
    return function;
}

/* Python clients still call these. */
static void calls_of_cuda_11(void)
{
    CUresult (*add_kernel)(CUgraphNode *, CUgraph, const CUgraphNode *, size_t, const CUDA_KERNEL_NODE_PARAMS_v1 *) =
        old_form("cuGraphAddKernelNode");
    CUresult (*instantiate_with_log)(CUgraphExec *, CUgraph, CUgraphNode *, char *, size_t) =
        old_form("cuGraphInstantiate");
    CUresult (*capture_info)(CUstream, CUstreamCaptureStatus *, cuuint64_t *) = old_form("cuStreamGetCaptureInfo");
    CUgraph graph = new_graph();
    CUgraphExec exec;
    CUgraphConditionalHandle handle = new_condition(graph, 0);
    unsigned mask = 0;
    CUgraphNode node = add_fill(graph, NULL, words, 40);
    CHECK_OK(add_kernel(
        &node, graph, &node, 1,
        &(CUDA_KERNEL_NODE_PARAMS_v1){count, 1, 1, 1, 1, 1, 1, .kernelParams = (void *[]){&words, &handle, &mask}}));
    add_body(graph, node, handle, CU_GRAPH_COND_TYPE_IF);
    CHECK_OK(instantiate_with_log(&exec, graph, NULL, NULL, 0));
    CHECK_OK(cuGraphLaunch(exec, stream));
    CHECK_EQUAL(word(0), 41);
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_ACTIVE;
    CHECK_OK(capture_info(stream, &status, NULL));
    CHECK_EQUAL(status, CU_STREAM_CAPTURE_STATUS_NONE);
}

/* NVIDIA's driver makes no promise about these. */
static void stale_handles(void)
{
    CUgraph graph = new_graph();
    CUevent event;
    CUgraphNode node;
    CHECK_OK(cuEventCreate(&event, 0));
    CHECK_OK(cuGraphAddEventRecordNode(&node, graph, NULL, 0, event));
    CUgraphExec exec = instantiate(graph);
    CHECK_OK(cuEventDestroy(event));
    CHECK_EQUAL(cuGraphLaunch(exec, stream), CUDA_ERROR_INVALID_HANDLE);
    CHECK_OK(cuGraphDestroy(graph));
    CHECK_OK(cuGraphExecDestroy(exec));
    CHECK_EQUAL(cuGraphDestroy(graph), CUDA_ERROR_INVALID_VALUE);
    CHECK_EQUAL(cuGraphDestroyNode(node), CUDA_ERROR_INVALID_VALUE);
    CHECK_EQUAL(cuGraphLaunch(exec, stream), CUDA_ERROR_INVALID_VALUE);

    CUstream doomed;
    CUdeviceptr more;
    CHECK_OK(cuStreamCreate(&doomed, 0));
    CHECK_OK(cuStreamBeginCapture(doomed, CU_STREAM_CAPTURE_MODE_GLOBAL));
    CHECK_OK(cuStreamDestroy(doomed));
    CHECK_OK(cuMemAlloc(&more, 4));
}

static void a_fault_ends_an_endless_loop(void)
{
    CUgraph graph = new_graph();
    CUgraphConditionalHandle goes_on = new_condition(graph, 1);
    add_count(add_body(graph, NULL, goes_on, CU_GRAPH_COND_TYPE_WHILE), NULL, 0, goes_on, 1);
    CHECK_OK(cuGraphLaunch(instantiate(graph), stream));
    CHECK_EQUAL(cuStreamSynchronize(stream), CUDA_ERROR_ILLEGAL_ADDRESS);
}

int main(void)
{
    CUmodule module;
    CHECK_OK(cuInit(0));
    CHECK_OK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK_OK(cuCtxSetCurrent(context));
    CHECK_OK(cuModuleLoadData(&module, ptx));
    CHECK_OK(cuModuleGetFunction(&count, module, "count"));
    CHECK_OK(cuStreamCreate(&stream, 0));
    CHECK_OK(cuMemAlloc(&words, 16));
    CHECK_OK(cuMemsetD8(words, 0, 16));
    nested_conditions();
    update_with_nodes_in_another_order();
    captured_values_and_external_events();
    memory_is_reused();
    calls_of_cuda_11();
    char name[256];
    CHECK_OK(cuDeviceGetName(name, sizeof name, 0));
    if (!strstr(name, "softwarp")) return 0;
    stale_handles();
    a_fault_ends_an_endless_loop();
    return 0;
}
