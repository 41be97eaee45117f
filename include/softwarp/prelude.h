/* Included before every CUDA source file: what nvcc provides without an #include. */
#pragma once
#pragma clang system_header
#include "../host_defines.h"

/* These two declare device overloads ahead of the C++ library, whose `using ::name` takes only what it has seen. */
#include "device_library.h"
#include "math_forward.h"

#include "../device_launch_parameters.h"
#include "../vector_functions.h"

#include "atomics.h"
#include "bit_casts.h"
#include "integer_intrinsics.h"
#include "lambda_traits.h"
#include "memory_intrinsics.h"
#include "ordered_atomics.h"
#include "packed_intrinsics.h"
#include "synchronisation.h"
#include "warp_intrinsics.h"

#include "math.h"

#include "../cuda_runtime.h"
#include "texture_references.h"

#ifdef __CUDACC_RTC__
#include "nvrtc_builtins.h"
#endif
