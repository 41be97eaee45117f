/* The types of the CUDA runtime API. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__
#include "host_defines.h"
#include "softwarp/runtime_errors.h"
#include "vector_types.h"
#include <limits.h>
#include <stddef.h>

/* Handles. Each points at the same object as its counterpart in the driver API. */
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUkern_st *cudaKernel_t;
typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef const struct cudaMipmappedArray *cudaMipmappedArray_const_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef struct CUexternalMemory_st *cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphDeviceUpdatableNode_st *cudaGraphDeviceNode_t;
typedef struct CUuserObject_st *cudaUserObject_t;

#include "softwarp/runtime/device_attributes.h"
#include "softwarp/runtime/device_types.h"
#include "softwarp/runtime/external_types.h"
#include "softwarp/runtime/launch_types.h"
#include "softwarp/runtime/memory_types.h"

/* Parts that build on those above. */
#include "softwarp/runtime/array_types.h"
#include "softwarp/runtime/graph_types.h"

#endif
