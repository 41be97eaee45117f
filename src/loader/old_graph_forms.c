/* Graph and capture calls whose parameters have changed since an older toolkit, in terms of today's. */
#include "loader/loader.h"

#include <string.h>

/* The start of a function that is exported as `symbol`. */
#define OLD(symbol, ...)                                     \
    CUresult old_##symbol(__VA_ARGS__) SW_EXPORTED(#symbol); \
    CUresult old_##symbol(__VA_ARGS__)

/* NULL if `old` is. */
static CUDA_KERNEL_NODE_PARAMS *widen(const CUDA_KERNEL_NODE_PARAMS_v1 *old, CUDA_KERNEL_NODE_PARAMS *room)
{
    return old ? memcpy(room, old, sizeof *old) : NULL;
}
#define WIDENED(old) widen(old, &(CUDA_KERNEL_NODE_PARAMS){0})

OLD(cuGraphAddKernelNode, CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
    const CUDA_KERNEL_NODE_PARAMS_v1 *launch)
{
    return cuGraphAddKernelNode(node, graph, after, count, WIDENED(launch));
}

OLD(cuGraphKernelNodeGetParams, CUgraphNode node, CUDA_KERNEL_NODE_PARAMS_v1 *launch)
{
    CUDA_KERNEL_NODE_PARAMS whole;
    CUresult result = launch ? cuGraphKernelNodeGetParams(node, &whole) : CUDA_ERROR_INVALID_VALUE;
    if (result == CUDA_SUCCESS) memcpy(launch, &whole, sizeof *launch);
    return result;
}

OLD(cuGraphKernelNodeSetParams, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1 *launch)
{
    return cuGraphKernelNodeSetParams(node, WIDENED(launch));
}

OLD(cuGraphExecKernelNodeSetParams, CUgraphExec exec, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1 *launch)
{
    return cuGraphExecKernelNodeSetParams(exec, node, WIDENED(launch));
}

OLD(cuGraphAddNode, CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, CUgraphNodeParams *what)
{
    return cuGraphAddNode(node, graph, after, NULL, count, what);
}

OLD(cuGraphGetEdges, CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count)
{
    return cuGraphGetEdges(graph, from, to, NULL, count);
}

OLD(cuGraphNodeGetDependencies, CUgraphNode node, CUgraphNode *found, size_t *count)
{
    return cuGraphNodeGetDependencies(node, found, NULL, count);
}

OLD(cuGraphNodeGetDependentNodes, CUgraphNode node, CUgraphNode *found, size_t *count)
{
    return cuGraphNodeGetDependentNodes(node, found, NULL, count);
}

OLD(cuGraphAddDependencies, CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count)
{
    return cuGraphAddDependencies(graph, from, to, NULL, count);
}

OLD(cuGraphRemoveDependencies, CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count)
{
    return cuGraphRemoveDependencies(graph, from, to, NULL, count);
}

OLD(cuGraphInstantiate_v2, CUgraphExec *exec, CUgraph graph, CUgraphNode *error_node, char *log, size_t log_bytes)
{
    CUDA_GRAPH_INSTANTIATE_PARAMS how = {0};
    CUresult result = cuGraphInstantiateWithParams(exec, graph, &how);
    if (error_node) *error_node = how.hErrNode_out;
    if (log && log_bytes) *log = '\0';
    return result;
}

OLD(cuGraphInstantiate, CUgraphExec *exec, CUgraph graph, CUgraphNode *error_node, char *log, size_t log_bytes)
{
    return old_cuGraphInstantiate_v2(exec, graph, error_node, log, log_bytes);
}

OLD(cuGraphExecUpdate, CUgraphExec exec, CUgraph graph, CUgraphNode *error_node, CUgraphExecUpdateResult *outcome)
{
    CUgraphExecUpdateResultInfo info = {.result = CU_GRAPH_EXEC_UPDATE_ERROR};
    CUresult result = cuGraphExecUpdate(exec, graph, &info);
    if (error_node) *error_node = info.errorNode;
    if (outcome) *outcome = info.result;
    return result;
}

static CUstream own(CUstream stream) { return stream ? stream : CU_STREAM_PER_THREAD; }

/* Both symbols of a call whose first parameter is `stream`. */
#define LIST(...) __VA_ARGS__
#define OLD_WITH_STREAM(symbol, today, arguments, ...)                           \
    CUresult old_##symbol(__VA_ARGS__) SW_EXPORTED(#symbol);                     \
    CUresult old_##symbol(__VA_ARGS__) { return today(stream, LIST arguments); } \
    OLD(symbol##_ptsz, __VA_ARGS__) { return today(own(stream), LIST arguments); }

// clang-format off
OLD_WITH_STREAM(cuStreamBeginCapture, cuStreamBeginCapture, (CU_STREAM_CAPTURE_MODE_GLOBAL), CUstream stream)
OLD_WITH_STREAM(cuStreamGetCaptureInfo, cuStreamGetCaptureInfo, (status, id, NULL, NULL, NULL, NULL),
                CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id)
OLD_WITH_STREAM(cuStreamGetCaptureInfo_v2, cuStreamGetCaptureInfo, (status, id, graph, after, NULL, count),
                CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id, CUgraph *graph,
                const CUgraphNode **after, size_t *count)
OLD_WITH_STREAM(cuStreamUpdateCaptureDependencies, cuStreamUpdateCaptureDependencies, (after, NULL, count, flags),
                CUstream stream, CUgraphNode *after, size_t count, unsigned flags)
// clang-format on
