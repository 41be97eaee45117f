/* Driver API: copies and fills. Include <cuda.h>, not this part. */
#pragma once

typedef struct CUDA_MEMCPY2D_st {
    size_t srcXInBytes;
    size_t srcY;
    CUmemorytype srcMemoryType;
    const void *srcHost;
    CUdeviceptr srcDevice;
    CUarray srcArray;
    size_t srcPitch;
    size_t dstXInBytes;
    size_t dstY;
    CUmemorytype dstMemoryType;
    void *dstHost;
    CUdeviceptr dstDevice;
    CUarray dstArray;
    size_t dstPitch;
    size_t WidthInBytes;
    size_t Height;
} CUDA_MEMCPY2D_v2;
typedef CUDA_MEMCPY2D_v2 CUDA_MEMCPY2D;

typedef struct CUDA_MEMCPY3D_st {
    size_t srcXInBytes;
    size_t srcY;
    size_t srcZ;
    size_t srcLOD;
    CUmemorytype srcMemoryType;
    const void *srcHost;
    CUdeviceptr srcDevice;
    CUarray srcArray;
    void *reserved0;
    size_t srcPitch;
    size_t srcHeight;
    size_t dstXInBytes;
    size_t dstY;
    size_t dstZ;
    size_t dstLOD;
    CUmemorytype dstMemoryType;
    void *dstHost;
    CUdeviceptr dstDevice;
    CUarray dstArray;
    void *reserved1;
    size_t dstPitch;
    size_t dstHeight;
    size_t WidthInBytes;
    size_t Height;
    size_t Depth;
} CUDA_MEMCPY3D_v2;
typedef CUDA_MEMCPY3D_v2 CUDA_MEMCPY3D;

typedef struct CUDA_MEMCPY3D_PEER_st {
    size_t srcXInBytes;
    size_t srcY;
    size_t srcZ;
    size_t srcLOD;
    CUmemorytype srcMemoryType;
    const void *srcHost;
    CUdeviceptr srcDevice;
    CUarray srcArray;
    CUcontext srcContext;
    size_t srcPitch;
    size_t srcHeight;
    size_t dstXInBytes;
    size_t dstY;
    size_t dstZ;
    size_t dstLOD;
    CUmemorytype dstMemoryType;
    void *dstHost;
    CUdeviceptr dstDevice;
    CUarray dstArray;
    CUcontext dstContext;
    size_t dstPitch;
    size_t dstHeight;
    size_t WidthInBytes;
    size_t Height;
    size_t Depth;
} CUDA_MEMCPY3D_PEER_v1;
typedef CUDA_MEMCPY3D_PEER_v1 CUDA_MEMCPY3D_PEER;

typedef enum CUmemcpyFlags_enum {
    CU_MEMCPY_FLAG_DEFAULT = 0x0,
    CU_MEMCPY_FLAG_PREFER_OVERLAP_WITH_COMPUTE = 0x1,
} CUmemcpyFlags;

typedef enum CUmemcpySrcAccessOrder_enum {
    CU_MEMCPY_SRC_ACCESS_ORDER_INVALID = 0x0,
    CU_MEMCPY_SRC_ACCESS_ORDER_STREAM = 0x1,
    CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL = 0x2,
    CU_MEMCPY_SRC_ACCESS_ORDER_ANY = 0x3,
    CU_MEMCPY_SRC_ACCESS_ORDER_MAX = 0x7FFFFFFF,
} CUmemcpySrcAccessOrder;

typedef struct CUmemcpyAttributes_st {
    CUmemcpySrcAccessOrder srcAccessOrder;
    CUmemLocation srcLocHint;
    CUmemLocation dstLocHint;
    unsigned int flags;
} CUmemcpyAttributes_v1;
typedef CUmemcpyAttributes_v1 CUmemcpyAttributes;

typedef enum CUmemcpy3DOperandType_enum {
    CU_MEMCPY_OPERAND_TYPE_POINTER = 0x1,
    CU_MEMCPY_OPERAND_TYPE_ARRAY = 0x2,
    CU_MEMCPY_OPERAND_TYPE_MAX = 0x7FFFFFFF,
} CUmemcpy3DOperandType;

typedef struct CUoffset3D_st {
    size_t x;
    size_t y;
    size_t z;
} CUoffset3D_v1;
typedef CUoffset3D_v1 CUoffset3D;

typedef struct CUextent3D_st {
    size_t width;
    size_t height;
    size_t depth;
} CUextent3D_v1;
typedef CUextent3D_v1 CUextent3D;

typedef struct CUmemcpy3DOperand_st {
    CUmemcpy3DOperandType type;
    union {
        struct {
            CUdeviceptr ptr;
            size_t rowLength;
            size_t layerHeight;
            CUmemLocation locHint;
        } ptr;
        struct {
            CUarray array;
            CUoffset3D offset;
        } array;
    } op;
} CUmemcpy3DOperand_v1;
typedef CUmemcpy3DOperand_v1 CUmemcpy3DOperand;

typedef struct CUDA_MEMCPY3D_BATCH_OP_st {
    CUmemcpy3DOperand src;
    CUmemcpy3DOperand dst;
    CUextent3D extent;
    CUmemcpySrcAccessOrder srcAccessOrder;
    unsigned int flags;
} CUDA_MEMCPY3D_BATCH_OP_v1;
typedef CUDA_MEMCPY3D_BATCH_OP_v1 CUDA_MEMCPY3D_BATCH_OP;

#define cuMemcpyHtoD cuMemcpyHtoD_v2
#define cuMemcpyDtoH cuMemcpyDtoH_v2
#define cuMemcpyDtoD cuMemcpyDtoD_v2
#define cuMemcpy2D cuMemcpy2D_v2
#define cuMemcpy2DUnaligned cuMemcpy2DUnaligned_v2
#define cuMemcpy3D cuMemcpy3D_v2
#define cuMemcpyHtoDAsync cuMemcpyHtoDAsync_v2
#define cuMemcpyDtoHAsync cuMemcpyDtoHAsync_v2
#define cuMemcpyDtoDAsync cuMemcpyDtoDAsync_v2
#define cuMemcpy2DAsync cuMemcpy2DAsync_v2
#define cuMemcpy3DAsync cuMemcpy3DAsync_v2
#define cuMemcpyBatchAsync cuMemcpyBatchAsync_v2
#define cuMemcpy3DBatchAsync cuMemcpy3DBatchAsync_v2
#define cuMemsetD8 cuMemsetD8_v2
#define cuMemsetD16 cuMemsetD16_v2
#define cuMemsetD32 cuMemsetD32_v2
#define cuMemsetD2D8 cuMemsetD2D8_v2
#define cuMemsetD2D16 cuMemsetD2D16_v2
#define cuMemsetD2D32 cuMemsetD2D32_v2

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) SOFTWARP_PER_THREAD(cuMemcpy, _ptds);
CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes)
    SOFTWARP_PER_THREAD(cuMemcpyPeer, _ptds);
CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t bytes) SOFTWARP_PER_THREAD(cuMemcpyHtoD_v2, _ptds);
CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t bytes) SOFTWARP_PER_THREAD(cuMemcpyDtoH_v2, _ptds);
CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes) SOFTWARP_PER_THREAD(cuMemcpyDtoD_v2, _ptds);
CUresult cuMemcpy2D_v2(const CUDA_MEMCPY2D *copy) SOFTWARP_PER_THREAD(cuMemcpy2D_v2, _ptds);
CUresult cuMemcpy2DUnaligned_v2(const CUDA_MEMCPY2D *copy) SOFTWARP_PER_THREAD(cuMemcpy2DUnaligned_v2, _ptds);
CUresult cuMemcpy3D_v2(const CUDA_MEMCPY3D *copy) SOFTWARP_PER_THREAD(cuMemcpy3D_v2, _ptds);
CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy) SOFTWARP_PER_THREAD(cuMemcpy3DPeer, _ptds);
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
    SOFTWARP_PER_THREAD(cuMemcpyAsync, _ptsz);
CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes,
                           CUstream stream) SOFTWARP_PER_THREAD(cuMemcpyPeerAsync, _ptsz);
CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t bytes, CUstream stream)
    SOFTWARP_PER_THREAD(cuMemcpyHtoDAsync_v2, _ptsz);
CUresult cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t bytes, CUstream stream)
    SOFTWARP_PER_THREAD(cuMemcpyDtoHAsync_v2, _ptsz);
CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
    SOFTWARP_PER_THREAD(cuMemcpyDtoDAsync_v2, _ptsz);
CUresult cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D *copy, CUstream stream) SOFTWARP_PER_THREAD(cuMemcpy2DAsync_v2, _ptsz);
CUresult cuMemcpy3DAsync_v2(const CUDA_MEMCPY3D *copy, CUstream stream) SOFTWARP_PER_THREAD(cuMemcpy3DAsync_v2, _ptsz);
CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream)
    SOFTWARP_PER_THREAD(cuMemcpy3DPeerAsync, _ptsz);
CUresult cuMemcpyBatchAsync_v2(CUdeviceptr *to, CUdeviceptr *from, size_t *bytes, size_t count,
                               CUmemcpyAttributes *attributes, size_t *first_uses, size_t attribute_count,
                               CUstream stream) SOFTWARP_PER_THREAD(cuMemcpyBatchAsync_v2, _ptsz);
CUresult cuMemcpy3DBatchAsync_v2(size_t, CUDA_MEMCPY3D_BATCH_OP *, unsigned long long, CUstream)
    SOFTWARP_PER_THREAD(cuMemcpy3DBatchAsync_v2, _ptsz);
CUresult cuMemsetD8_v2(CUdeviceptr start, unsigned char value, size_t count) SOFTWARP_PER_THREAD(cuMemsetD8_v2, _ptds);
CUresult cuMemsetD16_v2(CUdeviceptr start, unsigned short value, size_t count)
    SOFTWARP_PER_THREAD(cuMemsetD16_v2, _ptds);
CUresult cuMemsetD32_v2(CUdeviceptr start, unsigned value, size_t count) SOFTWARP_PER_THREAD(cuMemsetD32_v2, _ptds);
CUresult cuMemsetD2D8_v2(CUdeviceptr start, size_t pitch, unsigned char value, size_t width, size_t height)
    SOFTWARP_PER_THREAD(cuMemsetD2D8_v2, _ptds);
CUresult cuMemsetD2D16_v2(CUdeviceptr start, size_t pitch, unsigned short value, size_t width, size_t height)
    SOFTWARP_PER_THREAD(cuMemsetD2D16_v2, _ptds);
CUresult cuMemsetD2D32_v2(CUdeviceptr start, size_t pitch, unsigned value, size_t width, size_t height)
    SOFTWARP_PER_THREAD(cuMemsetD2D32_v2, _ptds);
CUresult cuMemsetD8Async(CUdeviceptr start, unsigned char value, size_t count, CUstream stream)
    SOFTWARP_PER_THREAD(cuMemsetD8Async, _ptsz);
CUresult cuMemsetD16Async(CUdeviceptr start, unsigned short value, size_t count, CUstream stream)
    SOFTWARP_PER_THREAD(cuMemsetD16Async, _ptsz);
CUresult cuMemsetD32Async(CUdeviceptr start, unsigned value, size_t count, CUstream stream)
    SOFTWARP_PER_THREAD(cuMemsetD32Async, _ptsz);
CUresult cuMemsetD2D8Async(CUdeviceptr start, size_t pitch, unsigned char value, size_t width, size_t height,
                           CUstream stream) SOFTWARP_PER_THREAD(cuMemsetD2D8Async, _ptsz);
CUresult cuMemsetD2D16Async(CUdeviceptr start, size_t pitch, unsigned short value, size_t width, size_t height,
                            CUstream stream) SOFTWARP_PER_THREAD(cuMemsetD2D16Async, _ptsz);
CUresult cuMemsetD2D32Async(CUdeviceptr start, size_t pitch, unsigned value, size_t width, size_t height,
                            CUstream stream) SOFTWARP_PER_THREAD(cuMemsetD2D32Async, _ptsz);
