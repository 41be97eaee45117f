/* Programs include this name; every CUDA source file has its contents already. */
#pragma once
#include "cuda_runtime.h"
