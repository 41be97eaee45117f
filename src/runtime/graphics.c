/* Resources shared with OpenGL. */
#include "runtime/runtime.h"

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer, unsigned flags)
{
    SW_FORWARD(cuGraphicsGLRegisterBuffer((CUgraphicsResource *)resource, buffer, flags));
}

cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned image, unsigned target,
                                        unsigned flags)
{
    SW_FORWARD(cuGraphicsGLRegisterImage((CUgraphicsResource *)resource, image, target, flags));
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource)
{
    SW_FORWARD(cuGraphicsUnregisterResource((CUgraphicsResource)resource));
}

cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags)
{
    SW_FORWARD(cuGraphicsResourceSetMapFlags_v2((CUgraphicsResource)resource, flags));
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources, cudaStream_t stream)
{
    SW_FORWARD(cuGraphicsMapResources(count < 0 ? 0 : (unsigned)count, (CUgraphicsResource *)resources, stream));
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources, cudaStream_t stream)
{
    SW_FORWARD(cuGraphicsUnmapResources(count < 0 ? 0 : (unsigned)count, (CUgraphicsResource *)resources, stream));
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void **address, size_t *bytes, cudaGraphicsResource_t resource)
{
    SW_FORWARD(cuGraphicsResourceGetMappedPointer_v2((CUdeviceptr *)address, bytes ? bytes : &(size_t){0},
                                                     (CUgraphicsResource)resource));
}

cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array, cudaGraphicsResource_t resource, unsigned layer,
                                                  unsigned level)
{
    SW_FORWARD(cuGraphicsSubResourceGetMappedArray((CUarray *)array, (CUgraphicsResource)resource, layer, level));
}

cudaError_t cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t *mipmap, cudaGraphicsResource_t resource)
{
    SW_FORWARD(cuGraphicsResourceGetMappedMipmappedArray((CUmipmappedArray *)mipmap, (CUgraphicsResource)resource));
}

cudaError_t cudaGLGetDevices(unsigned *count, int *devices, unsigned capacity, enum cudaGLDeviceList list)
{
    SW_RUN_WITHOUT_CONTEXT(SW_DRIVER(cuGLGetDevices_v2(count, devices, capacity, (CUGLDeviceList)list)));
}

cudaError_t cudaGLSetGLDevice(int device) { return cudaSetDevice(device); }

cudaError_t cudaGLRegisterBufferObject(unsigned buffer) { SW_FORWARD(cuGLRegisterBufferObject(buffer)); }

cudaError_t cudaGLUnregisterBufferObject(unsigned buffer) { SW_FORWARD(cuGLUnregisterBufferObject(buffer)); }

cudaError_t cudaGLSetBufferObjectMapFlags(unsigned buffer, unsigned flags)
{
    SW_FORWARD(cuGLSetBufferObjectMapFlags(buffer, flags));
}

cudaError_t cudaGLMapBufferObject(void **address, unsigned buffer)
{
    SW_FORWARD(cuGLMapBufferObject_v2((CUdeviceptr *)address, &(size_t){0}, buffer));
}

cudaError_t cudaGLMapBufferObjectAsync(void **address, unsigned buffer, cudaStream_t stream)
{
    SW_FORWARD(cuGLMapBufferObjectAsync_v2((CUdeviceptr *)address, &(size_t){0}, buffer, stream));
}

cudaError_t cudaGLUnmapBufferObject(unsigned buffer) { SW_FORWARD(cuGLUnmapBufferObject(buffer)); }

cudaError_t cudaGLUnmapBufferObjectAsync(unsigned buffer, cudaStream_t stream)
{
    SW_FORWARD(cuGLUnmapBufferObjectAsync(buffer, stream));
}
