/* The calls for each kind of node, in terms of the general ones. */
#include "driver/graph.h"

#include <string.h>

typedef const CUgraphNode *nodes;

CUresult cuGraphAddNode(CUgraphNode *node, CUgraph graph, nodes after, const CUgraphEdgeData *edges, size_t count,
                        CUgraphNodeParams *described)
{
    SW_TRY(graph_check(graph));
    SW_REQUIRE(node, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(nodes_check(graph, after, edges, count));
    return graph_add(graph, after, count, described, node);
}

CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *described)
{
    SW_TRY(node_check(node));
    return work_replace(node, described);
}

CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type)
{
    SW_TRY(node_check(node));
    SW_REQUIRE(type, CUDA_ERROR_INVALID_VALUE);
    *type = node_type(node);
    return CUDA_SUCCESS;
}

/* Each call's own struct is the start of its member of the general one, except for a copy's. */
static size_t offset_of_details(CUgraphNodeType type)
{
    return type == CU_GRAPH_NODE_TYPE_MEMCPY ? offsetof(CUgraphNodeParams, memcpy.copyParams)
                                             : offsetof(CUgraphNodeParams, reserved1);
}

/* NULL if `details` is. */
static CUgraphNodeParams *describe(CUgraphNodeParams *described, const void *details, size_t bytes)
{
    if (details) memcpy((char *)described + offset_of_details(described->type), details, bytes);
    return details ? described : NULL;
}

static CUresult get(CUgraphNode node, CUgraphNodeType type, void *details, size_t bytes)
{
    SW_TRY(node_check(node));
    SW_REQUIRE(details && node_type(node) == type, CUDA_ERROR_INVALID_VALUE);
    memcpy(details, (const char *)&node->work.described + offset_of_details(type), bytes);
    return CUDA_SUCCESS;
}

#define DESCRIBE(kind, details)                                                                \
    describe(&(CUgraphNodeParams){.type = CU_GRAPH_NODE_TYPE_##kind}, (const void *)(details), \
             sizeof(__typeof__(*(details))))
#define GET(node, kind, details) get(node, CU_GRAPH_NODE_TYPE_##kind, (void *)(details), sizeof(__typeof__(*(details))))

CUresult cuGraphAddEmptyNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count)
{
    return cuGraphAddNode(node, graph, after, NULL, count, &(CUgraphNodeParams){.type = CU_GRAPH_NODE_TYPE_EMPTY});
}

CUresult cuGraphAddMemAllocNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count,
                                CUDA_MEM_ALLOC_NODE_PARAMS *request)
{
    CUgraphNodeParams *described = DESCRIBE(MEM_ALLOC, request);
    SW_REQUIRE(described, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(cuGraphAddNode(node, graph, after, NULL, count, described));
    request->dptr = described->alloc.dptr;
    return CUDA_SUCCESS;
}

CUresult cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *child)
{
    SW_TRY(node_check(node));
    SW_REQUIRE(child && node_type(node) == CU_GRAPH_NODE_TYPE_GRAPH, CUDA_ERROR_INVALID_VALUE);
    *child = node->work.graphs[0];
    return CUDA_SUCCESS;
}

CUresult cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID id, CUkernelNodeAttrValue *value)
{
    CUkernelNodeAttrValue *kept;
    SW_TRY(node_check(node));
    SW_REQUIRE(value, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(work_attribute(&node->work, id, &kept));
    *value = *kept;
    return CUDA_SUCCESS;
}

CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID id, const CUkernelNodeAttrValue *value)
{
    CUkernelNodeAttrValue *kept;
    SW_TRY(node_check(node));
    SW_REQUIRE(value, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(work_attribute(&node->work, id, &kept));
    *kept = *value;
    return CUDA_SUCCESS;
}

CUresult cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from)
{
    CUkernelNodeAttrValue *first;
    SW_TRY(node_check(to));
    SW_TRY(node_check(from));
    SW_TRY(work_attribute(&to->work, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &first));
    SW_TRY(work_attribute(&from->work, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &first));
    memmove(to->work.attributes, from->work.attributes, KERNEL_ATTRIBUTE_COUNT * sizeof *first);
    return CUDA_SUCCESS;
}

/* Addresses are unified, so the context that a copy or fill names only has to exist. */
static CUresult check_context(CUcontext context) { return context_find(context, &context); }

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count,
                              const CUDA_KERNEL_NODE_PARAMS *details)
{
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(KERNEL, details));
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *details)
{
    return cuGraphNodeSetParams(node, DESCRIBE(KERNEL, details));
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec exec, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *details)
{
    return cuGraphExecNodeSetParams(exec, node, DESCRIBE(KERNEL, details));
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *details)
{
    return GET(node, KERNEL, details);
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count, const CUDA_MEMCPY3D *details,
                              CUcontext context)
{
    SW_TRY(check_context(context));
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(MEMCPY, details));
}

CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D *details)
{
    return cuGraphNodeSetParams(node, DESCRIBE(MEMCPY, details));
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec exec, CUgraphNode node, const CUDA_MEMCPY3D *details,
                                        CUcontext context)
{
    SW_TRY(check_context(context));
    return cuGraphExecNodeSetParams(exec, node, DESCRIBE(MEMCPY, details));
}

CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *details) { return GET(node, MEMCPY, details); }

CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count,
                              const CUDA_MEMSET_NODE_PARAMS *details, CUcontext context)
{
    SW_TRY(check_context(context));
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(MEMSET, details));
}

CUresult cuGraphMemsetNodeSetParams(CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *details)
{
    return cuGraphNodeSetParams(node, DESCRIBE(MEMSET, details));
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec exec, CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *details,
                                        CUcontext context)
{
    SW_TRY(check_context(context));
    return cuGraphExecNodeSetParams(exec, node, DESCRIBE(MEMSET, details));
}

CUresult cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *details)
{
    return GET(node, MEMSET, details);
}

CUresult cuGraphAddHostNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count,
                            const CUDA_HOST_NODE_PARAMS *details)
{
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(HOST, details));
}

CUresult cuGraphHostNodeSetParams(CUgraphNode node, const CUDA_HOST_NODE_PARAMS *details)
{
    return cuGraphNodeSetParams(node, DESCRIBE(HOST, details));
}

CUresult cuGraphExecHostNodeSetParams(CUgraphExec exec, CUgraphNode node, const CUDA_HOST_NODE_PARAMS *details)
{
    return cuGraphExecNodeSetParams(exec, node, DESCRIBE(HOST, details));
}

CUresult cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS *details) { return GET(node, HOST, details); }

CUresult cuGraphAddBatchMemOpNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count,
                                  const CUDA_BATCH_MEM_OP_NODE_PARAMS *details)
{
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(BATCH_MEM_OP, details));
}

CUresult cuGraphBatchMemOpNodeSetParams(CUgraphNode node, const CUDA_BATCH_MEM_OP_NODE_PARAMS *details)
{
    return cuGraphNodeSetParams(node, DESCRIBE(BATCH_MEM_OP, details));
}

CUresult cuGraphExecBatchMemOpNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                            const CUDA_BATCH_MEM_OP_NODE_PARAMS *details)
{
    return cuGraphExecNodeSetParams(exec, node, DESCRIBE(BATCH_MEM_OP, details));
}

CUresult cuGraphBatchMemOpNodeGetParams(CUgraphNode node, CUDA_BATCH_MEM_OP_NODE_PARAMS *details)
{
    return GET(node, BATCH_MEM_OP, details);
}

CUresult cuGraphAddChildGraphNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count, CUgraph child)
{
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(GRAPH, &child));
}

CUresult cuGraphExecChildGraphNodeSetParams(CUgraphExec exec, CUgraphNode node, CUgraph child)
{
    return cuGraphExecNodeSetParams(exec, node, DESCRIBE(GRAPH, &child));
}

CUresult cuGraphAddEventRecordNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count, CUevent event)
{
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(EVENT_RECORD, &event));
}

CUresult cuGraphEventRecordNodeSetEvent(CUgraphNode node, CUevent event)
{
    return cuGraphNodeSetParams(node, DESCRIBE(EVENT_RECORD, &event));
}

CUresult cuGraphExecEventRecordNodeSetEvent(CUgraphExec exec, CUgraphNode node, CUevent event)
{
    return cuGraphExecNodeSetParams(exec, node, DESCRIBE(EVENT_RECORD, &event));
}

CUresult cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent *event) { return GET(node, EVENT_RECORD, event); }

CUresult cuGraphAddEventWaitNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count, CUevent event)
{
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(WAIT_EVENT, &event));
}

CUresult cuGraphEventWaitNodeSetEvent(CUgraphNode node, CUevent event)
{
    return cuGraphNodeSetParams(node, DESCRIBE(WAIT_EVENT, &event));
}

CUresult cuGraphExecEventWaitNodeSetEvent(CUgraphExec exec, CUgraphNode node, CUevent event)
{
    return cuGraphExecNodeSetParams(exec, node, DESCRIBE(WAIT_EVENT, &event));
}

CUresult cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent *event) { return GET(node, WAIT_EVENT, event); }

CUresult cuGraphMemAllocNodeGetParams(CUgraphNode node, CUDA_MEM_ALLOC_NODE_PARAMS *details)
{
    return GET(node, MEM_ALLOC, details);
}

CUresult cuGraphAddMemFreeNode(CUgraphNode *node, CUgraph graph, nodes after, size_t count, CUdeviceptr address)
{
    return cuGraphAddNode(node, graph, after, NULL, count, DESCRIBE(MEM_FREE, &address));
}

CUresult cuGraphMemFreeNodeGetParams(CUgraphNode node, CUdeviceptr *address) { return GET(node, MEM_FREE, address); }
