/* Our libcuda. It picks the software driver or NVIDIA's at the first call, and forwards every call to it. */
#pragma once
#include <cuda.h>
#include <stdbool.h>

/* A function of this library, whatever cuda.h's macros make of its name. */
#define SW_EXPORTED(symbol) __asm__(symbol) __attribute__((visibility("default")))

/* choice.c */
CUresult driver_find(const char *symbol, void *_Atomic *target); /* says so if the driver lacks it */
void *nvidia_function(const char *symbol);                       /* NULL on the software driver */

/* The software driver has no _ptsz and _ptds symbols. It is told which default stream the next calls mean. */
CUresult driver_find_per_thread(const char *symbol, const char *per_thread_symbol, void *_Atomic *target);
void driver_use_thread_stream(bool is_default);
