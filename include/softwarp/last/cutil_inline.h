/* The later spellings of the checks in cutil.h. */
#pragma once
#include <cutil.h>

#define cutilSafeCall(call) __cut_check((call), #call, __FILE__, __LINE__)
#define cutilSafeCallNoSync(call) cutilSafeCall(call)
#define cutilCheckMsg(message) __cut_check(cudaGetLastError(), (message), __FILE__, __LINE__)
#define cutilCheckError(call) __cut_require((call) == CUTTrue, #call, "failed", __FILE__, __LINE__)
#define cutilDeviceSynchronize cudaDeviceSynchronize
#define cutilDeviceReset cudaDeviceReset
#define cutilExit(...) exit(EXIT_SUCCESS)
