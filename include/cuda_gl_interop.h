/* The runtime API together with OpenGL. */
#ifndef __CUDA_GL_INTEROP_H__
#define __CUDA_GL_INTEROP_H__
#include "cuda_runtime_api.h"
#include <GL/gl.h>
#endif
