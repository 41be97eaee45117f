/* Included before every CUDA source file: what nvcc provides without an #include. */
#pragma once
#include "../cuda_runtime.h"
#include "device_functions.h"
#include "device_library.h"
