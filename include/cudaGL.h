/* The driver API together with OpenGL. */
#ifndef CUDAGL_H
#define CUDAGL_H
#include "cuda.h"
#include <GL/gl.h>
#endif
