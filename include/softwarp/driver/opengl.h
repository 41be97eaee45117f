/* Driver API: OpenGL. Its names and enums are plain `unsigned` here, so that this part needs no OpenGL header. */
#pragma once

typedef enum CUGLDeviceList_enum {
    CU_GL_DEVICE_LIST_ALL = 0x01,
    CU_GL_DEVICE_LIST_CURRENT_FRAME = 0x02,
    CU_GL_DEVICE_LIST_NEXT_FRAME = 0x03,
} CUGLDeviceList;

typedef enum CUGLmap_flags_enum {
    CU_GL_MAP_RESOURCE_FLAGS_NONE = 0x00,
    CU_GL_MAP_RESOURCE_FLAGS_READ_ONLY = 0x01,
    CU_GL_MAP_RESOURCE_FLAGS_WRITE_DISCARD = 0x02,
} CUGLmap_flags;

#define cuGLGetDevices cuGLGetDevices_v2
#define cuGLCtxCreate cuGLCtxCreate_v2
#define cuGLMapBufferObject cuGLMapBufferObject_v2
#define cuGLMapBufferObjectAsync cuGLMapBufferObjectAsync_v2

CUresult cuGraphicsGLRegisterBuffer(CUgraphicsResource *, unsigned, unsigned);
CUresult cuGraphicsGLRegisterImage(CUgraphicsResource *, unsigned, unsigned, unsigned);
CUresult cuGLGetDevices_v2(unsigned *, CUdevice *, unsigned, CUGLDeviceList);
CUresult cuGLInit(void);
CUresult cuGLCtxCreate_v2(CUcontext *, unsigned, CUdevice);
CUresult cuGLRegisterBufferObject(unsigned);
CUresult cuGLUnregisterBufferObject(unsigned);
CUresult cuGLSetBufferObjectMapFlags(unsigned, unsigned);
CUresult cuGLMapBufferObject_v2(CUdeviceptr *, size_t *, unsigned) SOFTWARP_PER_THREAD(cuGLMapBufferObject_v2, _ptds);
CUresult cuGLMapBufferObjectAsync_v2(CUdeviceptr *, size_t *, unsigned, CUstream)
    SOFTWARP_PER_THREAD(cuGLMapBufferObjectAsync_v2, _ptsz);
CUresult cuGLUnmapBufferObject(unsigned);
CUresult cuGLUnmapBufferObjectAsync(unsigned, CUstream);
