/* The runtime API with its C++ conveniences. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__
#include "channel_descriptor.h"
#include "cuda_device_runtime_api.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __cplusplus
extern "C++" { /* some programs include this file inside extern "C" */
#include "softwarp/runtime/graph_overloads.h"
#include "softwarp/runtime/launch_overloads.h"
#include "softwarp/runtime/managed_variables.h"
#include "softwarp/runtime/memory_overloads.h"
#include "softwarp/runtime/reference_overloads.h"
}
#endif
#endif
