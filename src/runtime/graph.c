/* Graphs as a whole, stream capture and user objects. All that they take has the same layout in both APIs. */
#include "runtime/runtime.h"

typedef const cudaGraphNode_t *nodes;
typedef const cudaGraphEdgeData *edges;

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) { SW_FORWARD(cuGraphCreate(graph, flags)); }

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { SW_FORWARD(cuGraphDestroy(graph)); }

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) { SW_FORWARD(cuGraphClone(clone, graph)); }

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *found, cudaGraphNode_t node, cudaGraph_t clone)
{
    SW_FORWARD(cuGraphNodeFindInClone(found, node, clone));
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) { SW_FORWARD(cuGraphDestroyNode(node)); }

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type)
{
    SW_FORWARD(cuGraphNodeGetType(node, (CUgraphNodeType *)type));
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *found, size_t *count)
{
    SW_FORWARD(cuGraphGetNodes(graph, found, count));
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *found, size_t *count)
{
    SW_FORWARD(cuGraphGetRootNodes(graph, found, count));
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, cudaGraphEdgeData *data,
                              size_t *count)
{
    SW_FORWARD(cuGraphGetEdges(graph, from, to, (CUgraphEdgeData *)data, count));
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *found, cudaGraphEdgeData *data,
                                         size_t *count)
{
    SW_FORWARD(cuGraphNodeGetDependencies(node, found, (CUgraphEdgeData *)data, count));
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *found, cudaGraphEdgeData *data,
                                           size_t *count)
{
    SW_FORWARD(cuGraphNodeGetDependentNodes(node, found, (CUgraphEdgeData *)data, count));
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, nodes from, nodes to, edges data, size_t count)
{
    SW_FORWARD(cuGraphAddDependencies(graph, from, to, (const CUgraphEdgeData *)data, count));
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, nodes from, nodes to, edges data, size_t count)
{
    SW_FORWARD(cuGraphRemoveDependencies(graph, from, to, (const CUgraphEdgeData *)data, count));
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags)
{
    SW_FORWARD(cuGraphDebugDotPrint(graph, path, flags | CU_GRAPH_DEBUG_DOT_FLAGS_RUNTIME_TYPES));
}

static cudaError_t create_handle(cudaGraphConditionalHandle *handle, cudaGraph_t graph, unsigned value, unsigned flags)
{
    CUcontext context;
    SW_TRY(SW_DRIVER(cuCtxGetCurrent(&context)));
    return SW_DRIVER(cuGraphConditionalHandleCreate((CUgraphConditionalHandle *)handle, graph, context, value, flags));
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph, unsigned value,
                                             unsigned flags)
{
    SW_RUN(create_handle(handle, graph, value, flags));
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags)
{
    SW_FORWARD(cuGraphInstantiateWithFlags(exec, graph, flags));
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags)
{
    return cudaGraphInstantiate(exec, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *exec, cudaGraph_t graph, cudaGraphInstantiateParams *how)
{
    SW_FORWARD(cuGraphInstantiateWithParams(exec, graph, (CUDA_GRAPH_INSTANTIATE_PARAMS *)how));
}

/* Its stream is inside a struct, so per_thread.def cannot make this one. */
__attribute__((visibility("default"))) cudaError_t cudaGraphInstantiateWithParams_ptsz(cudaGraphExec_t *exec,
                                                                                       cudaGraph_t graph,
                                                                                       cudaGraphInstantiateParams *how)
{
    if (!how || how->uploadStream) return cudaGraphInstantiateWithParams(exec, graph, how);
    how->uploadStream = cudaStreamPerThread;
    cudaError_t result = cudaGraphInstantiateWithParams(exec, graph, how);
    how->uploadStream = NULL;
    return result;
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long *flags)
{
    SW_FORWARD(cuGraphExecGetFlags(exec, (cuuint64_t *)flags));
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *info)
{
    SW_FORWARD(cuGraphExecUpdate(exec, graph, (CUgraphExecUpdateResultInfo *)info));
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned is_enabled)
{
    SW_FORWARD(cuGraphNodeSetEnabled(exec, node, is_enabled));
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned *is_enabled)
{
    SW_FORWARD(cuGraphNodeGetEnabled(exec, node, is_enabled));
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) { SW_FORWARD(cuGraphUpload(exec, stream)); }

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) { SW_FORWARD(cuGraphLaunch(exec, stream)); }

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) { SW_FORWARD(cuGraphExecDestroy(exec)); }

cudaError_t cudaDeviceGraphMemTrim(int device) { SW_FORWARD(cuDeviceGraphMemTrim(device)); }

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType which, void *value)
{
    SW_FORWARD(cuDeviceGetGraphMemAttribute(device, (CUgraphMem_attribute)which, value));
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType which, void *value)
{
    SW_FORWARD(cuDeviceSetGraphMemAttribute(device, (CUgraphMem_attribute)which, value));
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    SW_FORWARD(cuStreamBeginCapture(stream, (CUstreamCaptureMode)mode));
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph, nodes after, edges data, size_t count,
                                          enum cudaStreamCaptureMode mode)
{
    SW_FORWARD(cuStreamBeginCaptureToGraph(stream, graph, after, (const CUgraphEdgeData *)data, count,
                                           (CUstreamCaptureMode)mode));
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    SW_FORWARD(cuStreamEndCapture(stream, graph));
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
{
    SW_FORWARD(cuStreamIsCapturing(stream, (CUstreamCaptureStatus *)status));
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status, unsigned long long *id,
                                     cudaGraph_t *graph, nodes *after, edges *data, size_t *count)
{
    SW_FORWARD(cuStreamGetCaptureInfo(stream, (CUstreamCaptureStatus *)status, (cuuint64_t *)id, graph, after,
                                      (const CUgraphEdgeData **)data, count));
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *after, edges data, size_t count,
                                                unsigned flags)
{
    SW_FORWARD(cuStreamUpdateCaptureDependencies(stream, after, (const CUgraphEdgeData *)data, count, flags));
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode)
{
    SW_RUN_WITHOUT_CONTEXT(SW_DRIVER(cuThreadExchangeStreamCaptureMode((CUstreamCaptureMode *)mode)));
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, void *pointer, cudaHostFn_t destroy, unsigned references,
                                 unsigned flags)
{
    SW_FORWARD(cuUserObjectCreate(object, pointer, destroy, references, flags));
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count)
{
    SW_FORWARD(cuUserObjectRetain(object, count));
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count)
{
    SW_FORWARD(cuUserObjectRelease(object, count));
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count, unsigned flags)
{
    SW_FORWARD(cuGraphRetainUserObject(graph, object, count, flags));
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count)
{
    SW_FORWARD(cuGraphReleaseUserObject(graph, object, count));
}
