/* The CUDA driver API. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__
#include "softwarp/driver_errors.h"
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

/* Where each thread has its own default stream, calls that may use it bind to symbols of their own. */
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define SOFTWARP_PER_THREAD(symbol, variant) __asm__(#symbol #variant)
#else
#define SOFTWARP_PER_THREAD(symbol, variant)
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// clang-format off: each part needs those before it
#include "softwarp/driver/handles.h"
#include "softwarp/driver/device.h"
#include "softwarp/driver/context.h"
#include "softwarp/driver/memory.h"
#include "softwarp/driver/copy.h"
#include "softwarp/driver/virtual_memory.h"
#include "softwarp/driver/pool.h"
#include "softwarp/driver/module.h"
#include "softwarp/driver/launch.h"
#include "softwarp/driver/stream.h"
#include "softwarp/driver/array.h"
#include "softwarp/driver/texture.h"
#include "softwarp/driver/graphics.h"
#include "softwarp/driver/opengl.h"
#include "softwarp/driver/graph.h"
#include "softwarp/driver/external.h"
#include "softwarp/driver/green_context.h"
#include "softwarp/driver/tensor_map.h"
// clang-format on

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
