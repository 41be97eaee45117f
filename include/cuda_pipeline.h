/* Asynchronous copies. The C++ interface, cuda::pipeline, is part of libcu++. */
#pragma once
#include "cuda_pipeline_primitives.h"
