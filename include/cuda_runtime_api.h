/* The CUDA runtime API, for C and C++. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__
#include "builtin_types.h"

#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION

/* With a default stream per thread, calls that take a stream (PTSZ) or imply one (PTDS) bind to other symbols. */
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __CUDART_API_PER_THREAD_DEFAULT_STREAM
#define __SW_PTSZ(name) __asm__(#name "_ptsz")
#define __SW_PTDS(name) __asm__(#name "_ptds")
#else
#define __SW_PTSZ(name)
#define __SW_PTDS(name)
#endif

#ifdef __cplusplus
#define __SW_DEFAULT(value) = value
extern "C" {
#else
#define __SW_DEFAULT(value)
#endif
#pragma GCC visibility push(default)

#include "softwarp/runtime/array_calls.h"
#include "softwarp/runtime/device_calls.h"
#include "softwarp/runtime/graph_calls.h"
#include "softwarp/runtime/launch_calls.h"
#include "softwarp/runtime/memory_calls.h"
#include "softwarp/runtime/stream_calls.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
