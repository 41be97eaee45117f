/* Graph nodes. Each call describes a node in the general form, and then adds it, or sets it in a graph or in an
 * executable graph. */
#include "runtime/runtime.h"

#include <string.h>

typedef const cudaGraphNode_t *nodes;
typedef struct cudaGraphNodeParams description;

struct target {
    enum { ADD, SET, SET_IN_EXEC } action;
    cudaGraphNode_t node, *added;
    cudaGraphExec_t exec;
    cudaGraph_t graph;
    nodes after;
    const cudaGraphEdgeData *edges;
    size_t count;
};

static struct target added_to(cudaGraphNode_t *added, cudaGraph_t graph, nodes after, size_t count)
{
    return (struct target){ADD, .added = added, .graph = graph, .after = after, .count = count};
}

static struct target in_graph(cudaGraphNode_t node) { return (struct target){SET, .node = node}; }

static struct target in_exec(cudaGraphExec_t exec, cudaGraphNode_t node)
{
    return (struct target){SET_IN_EXEC, .node = node, .exec = exec};
}

static cudaError_t translate_kernel(const struct cudaKernelNodeParamsV2 *from, CUDA_KERNEL_NODE_PARAMS_v3 *to)
{
    dim3 grid = from->gridDim, block = from->blockDim;
    *to = (CUDA_KERNEL_NODE_PARAMS_v3){NULL,
                                       grid.x,
                                       grid.y,
                                       grid.z,
                                       block.x,
                                       block.y,
                                       block.z,
                                       from->sharedMemBytes,
                                       from->kernelParams,
                                       .extra = from->extra};
    SW_REQUIRE(from->func, cudaErrorInvalidDeviceFunction);
    return sw_runtime_function(from->func, &to->func);
}

/* Most kinds have the same layout in both APIs, except that the driver's may end in a context. */
static cudaError_t translate(const description *from, CUgraphNodeParams *to)
{
    CUcontext context;
    SW_TRY(SW_DRIVER(cuCtxGetCurrent(&context)));
    _Static_assert(sizeof *from == sizeof *to, "the two forms differ");
    memcpy(to, from, sizeof *to);
    if (from->type == cudaGraphNodeTypeKernel) return translate_kernel(&from->kernel, &to->kernel);
    if (from->type == cudaGraphNodeTypeMemset) to->memset.ctx = context;
    if (from->type == cudaGraphNodeTypeConditional) to->conditional.ctx = context;
    if (from->type != cudaGraphNodeTypeMemcpy) return cudaSuccess;
    to->memcpy.copyCtx = context;
    return sw_runtime_describe_copy(&from->memcpy.copyParams, &to->memcpy.copyParams);
}

static cudaError_t apply(struct target target, description *what)
{
    CUgraphNodeParams translated;
    SW_REQUIRE(what, cudaErrorInvalidValue);
    SW_TRY(translate(what, &translated));
    if (target.action == SET) return SW_DRIVER(cuGraphNodeSetParams(target.node, &translated));
    if (target.action == SET_IN_EXEC) return SW_DRIVER(cuGraphExecNodeSetParams(target.exec, target.node, &translated));
    SW_TRY(SW_DRIVER(cuGraphAddNode(target.added, target.graph, target.after, (const CUgraphEdgeData *)target.edges,
                                    target.count, &translated)));
    if (what->type == cudaGraphNodeTypeMemAlloc) what->alloc.dptr = (void *)translated.alloc.dptr;
    if (what->type == cudaGraphNodeTypeConditional) what->conditional.phGraph_out = translated.conditional.phGraph_out;
    return cudaSuccess;
}

/* `details` has the layout of the union's member for `type`. The driver wants all other bytes zero. */
static cudaError_t apply_kind(struct target target, enum cudaGraphNodeType type, const void *details, size_t bytes)
{
    SW_REQUIRE(details, cudaErrorInvalidValue);
    description what = {.type = type};
    memcpy(what.reserved1, details, bytes);
    return apply(target, &what);
}
#define APPLY(target, kind, details) SW_RUN(apply_kind(target, cudaGraphNodeType##kind, details, sizeof *(details)))
#define APPLY_HANDLE(target, kind, handle) \
    SW_RUN(apply_kind(target, cudaGraphNodeType##kind, &(handle), sizeof(void *)))

static cudaError_t apply_box(struct target target, const struct cudaMemcpy3DParms *copy)
{
    SW_REQUIRE(copy, cudaErrorInvalidValue);
    description what = {.type = cudaGraphNodeTypeMemcpy};
    what.memcpy.copyParams = *copy;
    return apply(target, &what);
}

static cudaError_t apply_copy(struct target target, void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    return apply_box(target, &(struct cudaMemcpy3DParms){.srcPtr = {(void *)from, bytes, bytes, 1},
                                                         .dstPtr = {to, bytes, bytes, 1},
                                                         .extent = {bytes, 1, 1},
                                                         .kind = kind});
}

static cudaError_t apply_to_symbol(struct target target, const void *symbol, const void *from, size_t bytes,
                                   size_t offset, enum cudaMemcpyKind kind)
{
    void *to;
    SW_REQUIRE(kind != cudaMemcpyHostToHost && kind != cudaMemcpyDeviceToHost, cudaErrorInvalidMemcpyDirection);
    SW_TRY(sw_runtime_symbol_range(symbol, offset, bytes, &to));
    return apply_copy(target, to, from, bytes, kind);
}

static cudaError_t apply_from_symbol(struct target target, void *to, const void *symbol, size_t bytes, size_t offset,
                                     enum cudaMemcpyKind kind)
{
    void *from;
    SW_REQUIRE(kind != cudaMemcpyHostToHost && kind != cudaMemcpyHostToDevice, cudaErrorInvalidMemcpyDirection);
    SW_TRY(sw_runtime_symbol_range(symbol, offset, bytes, &from));
    return apply_copy(target, to, from, bytes, kind);
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, const cudaGraphEdgeData *edges,
                             size_t count, description *what)
{
    struct target target = added_to(node, graph, after, count);
    target.edges = edges;
    SW_RUN(apply(target, what));
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, description *what) { SW_RUN(apply(in_graph(node), what)); }

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node, description *what)
{
    SW_RUN(apply(in_exec(exec, node), what));
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                   const struct cudaKernelNodeParams *launch)
{
    APPLY(added_to(node, graph, after, count), Kernel, launch);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const struct cudaKernelNodeParams *launch)
{
    APPLY(in_graph(node), Kernel, launch);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *launch)
{
    APPLY(in_exec(exec, node), Kernel, launch);
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                   const struct cudaMemsetParams *fill)
{
    APPLY(added_to(node, graph, after, count), Memset, fill);
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const struct cudaMemsetParams *fill)
{
    APPLY(in_graph(node), Memset, fill);
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *fill)
{
    APPLY(in_exec(exec, node), Memset, fill);
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                 const struct cudaHostNodeParams *call)
{
    APPLY(added_to(node, graph, after, count), Host, call);
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const struct cudaHostNodeParams *call)
{
    APPLY(in_graph(node), Host, call);
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *call)
{
    APPLY(in_exec(exec, node), Host, call);
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                   const struct cudaMemcpy3DParms *copy)
{
    SW_RUN(apply_box(added_to(node, graph, after, count), copy));
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const struct cudaMemcpy3DParms *copy)
{
    SW_RUN(apply_box(in_graph(node), copy));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *copy)
{
    SW_RUN(apply_box(in_exec(exec, node), copy));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count, void *to,
                                     const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    SW_RUN(apply_copy(added_to(node, graph, after, count), to, from, bytes, kind));
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from, size_t bytes,
                                           enum cudaMemcpyKind kind)
{
    SW_RUN(apply_copy(in_graph(node), to, from, bytes, kind));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t exec, cudaGraphNode_t node, void *to, const void *from,
                                               size_t bytes, enum cudaMemcpyKind kind)
{
    SW_RUN(apply_copy(in_exec(exec, node), to, from, bytes, kind));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                           const void *symbol, const void *from, size_t bytes, size_t offset,
                                           enum cudaMemcpyKind kind)
{
    SW_RUN(apply_to_symbol(added_to(node, graph, after, count), symbol, from, bytes, offset, kind));
}

cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void *symbol, const void *from,
                                                 size_t bytes, size_t offset, enum cudaMemcpyKind kind)
{
    SW_RUN(apply_to_symbol(in_graph(node), symbol, from, bytes, offset, kind));
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node, const void *symbol,
                                                     const void *from, size_t bytes, size_t offset,
                                                     enum cudaMemcpyKind kind)
{
    SW_RUN(apply_to_symbol(in_exec(exec, node), symbol, from, bytes, offset, kind));
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                             void *to, const void *symbol, size_t bytes, size_t offset,
                                             enum cudaMemcpyKind kind)
{
    SW_RUN(apply_from_symbol(added_to(node, graph, after, count), to, symbol, bytes, offset, kind));
}

cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to, const void *symbol, size_t bytes,
                                                   size_t offset, enum cudaMemcpyKind kind)
{
    SW_RUN(apply_from_symbol(in_graph(node), to, symbol, bytes, offset, kind));
}

cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node, void *to,
                                                       const void *symbol, size_t bytes, size_t offset,
                                                       enum cudaMemcpyKind kind)
{
    SW_RUN(apply_from_symbol(in_exec(exec, node), to, symbol, bytes, offset, kind));
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                       cudaGraph_t child)
{
    APPLY_HANDLE(added_to(node, graph, after, count), Graph, child);
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node, cudaGraph_t child)
{
    APPLY_HANDLE(in_exec(exec, node), Graph, child);
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                        cudaEvent_t event)
{
    APPLY_HANDLE(added_to(node, graph, after, count), EventRecord, event);
}

cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event)
{
    APPLY_HANDLE(in_graph(node), EventRecord, event);
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t exec, cudaGraphNode_t node, cudaEvent_t event)
{
    APPLY_HANDLE(in_exec(exec, node), EventRecord, event);
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                      cudaEvent_t event)
{
    APPLY_HANDLE(added_to(node, graph, after, count), WaitEvent, event);
}

cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event)
{
    APPLY_HANDLE(in_graph(node), WaitEvent, event);
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t exec, cudaGraphNode_t node, cudaEvent_t event)
{
    APPLY_HANDLE(in_exec(exec, node), WaitEvent, event);
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count, void *address)
{
    APPLY_HANDLE(added_to(node, graph, after, count), MemFree, address);
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count,
                                     struct cudaMemAllocNodeParams *request)
{
    SW_FORWARD(cuGraphAddMemAllocNode(node, graph, after, count, (CUDA_MEM_ALLOC_NODE_PARAMS *)request));
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, nodes after, size_t count)
{
    SW_FORWARD(cuGraphAddEmptyNode(node, graph, after, count));
}
