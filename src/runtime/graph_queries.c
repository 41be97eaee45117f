/* What a graph node holds, back in the runtime's terms, and the attributes of kernel nodes. */
#include "runtime/runtime.h"

static cudaError_t get_kernel(cudaGraphNode_t node, struct cudaKernelNodeParams *launch)
{
    CUDA_KERNEL_NODE_PARAMS held;
    SW_REQUIRE(launch, cudaErrorInvalidValue);
    SW_TRY(SW_DRIVER(cuGraphKernelNodeGetParams(node, &held)));
    const void *stub = sw_runtime_stub(held.func);
    SW_REQUIRE(stub, cudaErrorInvalidDeviceFunction);
    *launch = (struct cudaKernelNodeParams){(void *)stub,
                                            {held.gridDimX, held.gridDimY, held.gridDimZ},
                                            {held.blockDimX, held.blockDimY, held.blockDimZ},
                                            held.sharedMemBytes,
                                            held.kernelParams,
                                            held.extra};
    return cudaSuccess;
}

static void *pointer_of(CUmemorytype type, const void *host, CUdeviceptr device)
{
    return type == CU_MEMORYTYPE_ARRAY ? NULL : type == CU_MEMORYTYPE_HOST ? (void *)host : (void *)device;
}

static enum cudaMemcpyKind kind_of(CUmemorytype from, CUmemorytype to)
{
    if (from == CU_MEMORYTYPE_UNIFIED || to == CU_MEMORYTYPE_UNIFIED) return cudaMemcpyDefault;
    if (from == CU_MEMORYTYPE_HOST) return to == CU_MEMORYTYPE_HOST ? cudaMemcpyHostToHost : cudaMemcpyHostToDevice;
    return to == CU_MEMORYTYPE_HOST ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
}

static cudaError_t get_copy(cudaGraphNode_t node, struct cudaMemcpy3DParms *copy)
{
    CUDA_MEMCPY3D held;
    SW_REQUIRE(copy, cudaErrorInvalidValue);
    SW_TRY(SW_DRIVER(cuGraphMemcpyNodeGetParams(node, &held)));
    cudaArray_t from = held.srcMemoryType == CU_MEMORYTYPE_ARRAY ? (cudaArray_t)held.srcArray : NULL,
                to = held.dstMemoryType == CU_MEMORYTYPE_ARRAY ? (cudaArray_t)held.dstArray : NULL;
    size_t from_unit, to_unit;
    SW_TRY(sw_runtime_copy_unit(from, &from_unit));
    SW_TRY(sw_runtime_copy_unit(to, &to_unit));
    size_t width = held.WidthInBytes / (from ? from_unit : to_unit);
    *copy = (struct cudaMemcpy3DParms){
        .srcArray = from,
        .srcPos = {held.srcXInBytes / from_unit, held.srcY, held.srcZ},
        .srcPtr = {pointer_of(held.srcMemoryType, held.srcHost, held.srcDevice), held.srcPitch, width, held.srcHeight},
        .dstArray = to,
        .dstPos = {held.dstXInBytes / to_unit, held.dstY, held.dstZ},
        .dstPtr = {pointer_of(held.dstMemoryType, held.dstHost, held.dstDevice), held.dstPitch, width, held.dstHeight},
        .extent = {width, held.Height, held.Depth},
        .kind = kind_of(held.srcMemoryType, held.dstMemoryType),
    };
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *launch)
{
    SW_RUN(get_kernel(node, launch));
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, struct cudaMemcpy3DParms *copy)
{
    SW_RUN(get_copy(node, copy));
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, struct cudaMemsetParams *fill)
{
    SW_FORWARD(cuGraphMemsetNodeGetParams(node, (CUDA_MEMSET_NODE_PARAMS *)fill));
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, struct cudaHostNodeParams *call)
{
    SW_FORWARD(cuGraphHostNodeGetParams(node, (CUDA_HOST_NODE_PARAMS *)call));
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child)
{
    SW_FORWARD(cuGraphChildGraphNodeGetGraph(node, child));
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event)
{
    SW_FORWARD(cuGraphEventRecordNodeGetEvent(node, event));
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event)
{
    SW_FORWARD(cuGraphEventWaitNodeGetEvent(node, event));
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, struct cudaMemAllocNodeParams *request)
{
    SW_FORWARD(cuGraphMemAllocNodeGetParams(node, (CUDA_MEM_ALLOC_NODE_PARAMS *)request));
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *address)
{
    SW_FORWARD(cuGraphMemFreeNodeGetParams(node, address));
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID which,
                                            cudaLaunchAttributeValue *value)
{
    SW_FORWARD(cuGraphKernelNodeGetAttribute(node, (CUkernelNodeAttrID)which, (CUkernelNodeAttrValue *)value));
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID which,
                                            const cudaLaunchAttributeValue *value)
{
    SW_FORWARD(cuGraphKernelNodeSetAttribute(node, (CUkernelNodeAttrID)which, (const CUkernelNodeAttrValue *)value));
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from)
{
    SW_FORWARD(cuGraphKernelNodeCopyAttributes(to, from));
}
