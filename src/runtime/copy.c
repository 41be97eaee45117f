/* Copies and fills. A blocking call and its Async form share one function, which takes the address of the stream:
 * NULL means blocking. */
#include "runtime/runtime.h"
#include "runtime/texture/texture.h"

#define SUBMIT(stream, blocking, queued, ...) \
    ((stream) ? SW_DRIVER(queued(__VA_ARGS__, *(stream))) : SW_DRIVER(blocking(__VA_ARGS__)))

static cudaError_t copy_bytes(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                              const cudaStream_t *stream)
{
    if (bytes == 0) return cudaSuccess;
    CUdeviceptr to_address = (CUdeviceptr)to, from_address = (CUdeviceptr)from;
    switch (kind) {
    case cudaMemcpyHostToDevice: return SUBMIT(stream, cuMemcpyHtoD_v2, cuMemcpyHtoDAsync_v2, to_address, from, bytes);
    case cudaMemcpyDeviceToHost: return SUBMIT(stream, cuMemcpyDtoH_v2, cuMemcpyDtoHAsync_v2, to, from_address, bytes);
    case cudaMemcpyDeviceToDevice:
        return SUBMIT(stream, cuMemcpyDtoD_v2, cuMemcpyDtoDAsync_v2, to_address, from_address, bytes);
    case cudaMemcpyHostToHost:
    case cudaMemcpyDefault: return SUBMIT(stream, cuMemcpy, cuMemcpyAsync, to_address, from_address, bytes);
    }
    return cudaErrorInvalidMemcpyDirection;
}

static cudaError_t copy_to_symbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                                  enum cudaMemcpyKind kind, const cudaStream_t *stream)
{
    if (bytes == 0) return cudaSuccess;
    void *to;
    SW_TRY(sw_runtime_symbol_range(symbol, offset, bytes, &to));
    SW_REQUIRE(kind != cudaMemcpyDeviceToHost && kind != cudaMemcpyHostToHost, cudaErrorInvalidMemcpyDirection);
    return copy_bytes(to, from, bytes, kind, stream);
}

static cudaError_t copy_from_symbol(void *to, const void *symbol, size_t bytes, size_t offset, enum cudaMemcpyKind kind,
                                    const cudaStream_t *stream)
{
    if (bytes == 0) return cudaSuccess;
    void *from;
    SW_TRY(sw_runtime_symbol_range(symbol, offset, bytes, &from));
    SW_REQUIRE(kind != cudaMemcpyHostToDevice && kind != cudaMemcpyHostToHost, cudaErrorInvalidMemcpyDirection);
    return copy_bytes(to, from, bytes, kind, stream);
}

static cudaError_t copy_between_devices(void *to, int to_device, const void *from, int from_device, size_t bytes,
                                        const cudaStream_t *stream)
{
    if (bytes == 0) return cudaSuccess;
    CUcontext to_context, from_context;
    SW_TRY(sw_runtime_primary_context(to_device, &to_context));
    SW_TRY(sw_runtime_primary_context(from_device, &from_context));
    return SUBMIT(stream, cuMemcpyPeer, cuMemcpyPeerAsync, (CUdeviceptr)to, to_context, (CUdeviceptr)from, from_context,
                  bytes);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    SW_RUN(copy_bytes(to, from, bytes, kind, NULL));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SW_RUN(copy_bytes(to, from, bytes, kind, &stream));
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind)
{
    SW_RUN(copy_to_symbol(symbol, from, bytes, offset, kind, NULL));
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SW_RUN(copy_to_symbol(symbol, from, bytes, offset, kind, &stream));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset, enum cudaMemcpyKind kind)
{
    SW_RUN(copy_from_symbol(to, symbol, bytes, offset, kind, NULL));
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SW_RUN(copy_from_symbol(to, symbol, bytes, offset, kind, &stream));
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t bytes)
{
    SW_RUN(copy_between_devices(to, to_device, from, from_device, bytes, NULL));
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t bytes,
                                cudaStream_t stream)
{
    SW_RUN(copy_between_devices(to, to_device, from, from_device, bytes, &stream));
}

cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *bytes, size_t count,
                                 struct cudaMemcpyAttributes *attributes, size_t *attribute_starts,
                                 size_t attribute_count, cudaStream_t stream)
{
    SW_FORWARD(cuMemcpyBatchAsync_v2((CUdeviceptr *)to, (CUdeviceptr *)from, (size_t *)bytes, count,
                                     (CUmemcpyAttributes *)attributes, attribute_starts, attribute_count, stream));
}

static CUmemorytype memory_type(const void *array, enum cudaMemcpyKind kind, enum cudaMemcpyKind kind_if_host)
{
    if (array) return CU_MEMORYTYPE_ARRAY;
    if (kind == cudaMemcpyDefault) return CU_MEMORYTYPE_UNIFIED;
    return kind == cudaMemcpyHostToHost || kind == kind_if_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
}

/* Widths and x positions count an array's elements, and bytes of anything else. */
cudaError_t sw_runtime_copy_unit(cudaArray_t array, size_t *bytes)
{
    *bytes = 1;
    return array ? sw_runtime_texel_bytes(array, bytes) : cudaSuccess;
}

static cudaError_t check_pitch(const struct cudaPitchedPtr *side, struct cudaPos position, const CUDA_MEMCPY3D *copy)
{
    SW_REQUIRE(!side->ptr || (copy->Height <= 1 && copy->Depth <= 1) || side->pitch >= copy->WidthInBytes,
               cudaErrorInvalidPitchValue);
    SW_REQUIRE(!side->ptr || copy->Depth <= 1 || side->ysize >= position.y + copy->Height, cudaErrorInvalidPitchValue);
    return cudaSuccess;
}

cudaError_t sw_runtime_describe_copy(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *described)
{
    SW_REQUIRE(copy, cudaErrorInvalidValue);
    SW_REQUIRE((unsigned)copy->kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    SW_REQUIRE(!copy->srcArray != !copy->srcPtr.ptr && !copy->dstArray != !copy->dstPtr.ptr, cudaErrorInvalidValue);
    SW_REQUIRE(!copy->srcArray || memory_type(NULL, copy->kind, cudaMemcpyHostToDevice) != CU_MEMORYTYPE_HOST,
               cudaErrorInvalidMemcpyDirection);
    SW_REQUIRE(!copy->dstArray || memory_type(NULL, copy->kind, cudaMemcpyDeviceToHost) != CU_MEMORYTYPE_HOST,
               cudaErrorInvalidMemcpyDirection);
    size_t from_unit, to_unit;
    SW_TRY(sw_runtime_copy_unit(copy->srcArray, &from_unit));
    SW_TRY(sw_runtime_copy_unit(copy->dstArray, &to_unit));
    SW_REQUIRE(!copy->srcArray || !copy->dstArray || from_unit == to_unit, cudaErrorInvalidValue);
    *described = (CUDA_MEMCPY3D){
        .srcXInBytes = copy->srcPos.x * from_unit,
        .srcY = copy->srcPos.y,
        .srcZ = copy->srcPos.z,
        .srcMemoryType = memory_type(copy->srcArray, copy->kind, cudaMemcpyHostToDevice),
        .srcHost = copy->srcPtr.ptr,
        .srcDevice = (CUdeviceptr)copy->srcPtr.ptr,
        .srcArray = (CUarray)copy->srcArray,
        .srcPitch = copy->srcPtr.pitch,
        .srcHeight = copy->srcPtr.ysize,
        .dstXInBytes = copy->dstPos.x * to_unit,
        .dstY = copy->dstPos.y,
        .dstZ = copy->dstPos.z,
        .dstMemoryType = memory_type(copy->dstArray, copy->kind, cudaMemcpyDeviceToHost),
        .dstHost = copy->dstPtr.ptr,
        .dstDevice = (CUdeviceptr)copy->dstPtr.ptr,
        .dstArray = (CUarray)copy->dstArray,
        .dstPitch = copy->dstPtr.pitch,
        .dstHeight = copy->dstPtr.ysize,
        .WidthInBytes = copy->extent.width * (copy->srcArray ? from_unit : to_unit),
        .Height = copy->extent.height,
        .Depth = copy->extent.depth,
    };
    SW_TRY(check_pitch(&copy->srcPtr, copy->srcPos, described));
    return check_pitch(&copy->dstPtr, copy->dstPos, described);
}

static bool is_empty(struct cudaExtent extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

static cudaError_t copy_box(const struct cudaMemcpy3DParms *copy, const cudaStream_t *stream)
{
    if (copy && is_empty(copy->extent)) return cudaSuccess;
    CUDA_MEMCPY3D described;
    SW_TRY(sw_runtime_describe_copy(copy, &described));
    return SUBMIT(stream, cuMemcpy3D_v2, cuMemcpy3DAsync_v2, &described);
}

static cudaError_t copy_box_between_devices(const struct cudaMemcpy3DPeerParms *copy, const cudaStream_t *stream)
{
    SW_REQUIRE(copy, cudaErrorInvalidValue);
    if (is_empty(copy->extent)) return cudaSuccess;
    struct cudaMemcpy3DParms local = {copy->srcArray, copy->srcPos, copy->srcPtr, copy->dstArray,
                                      copy->dstPos,   copy->dstPtr, copy->extent, cudaMemcpyDeviceToDevice};
    union { /* they differ only in that one has contexts where the other has reserved fields */
        CUDA_MEMCPY3D local;
        CUDA_MEMCPY3D_PEER peer;
    } described;
    SW_TRY(sw_runtime_describe_copy(&local, &described.local));
    SW_TRY(sw_runtime_primary_context(copy->srcDevice, &described.peer.srcContext));
    SW_TRY(sw_runtime_primary_context(copy->dstDevice, &described.peer.dstContext));
    return SUBMIT(stream, cuMemcpy3DPeer, cuMemcpy3DPeerAsync, &described.peer);
}

static cudaError_t copy_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                             size_t height, enum cudaMemcpyKind kind, const cudaStream_t *stream)
{
    if (width == 0 || height == 0) return cudaSuccess;
    SW_REQUIRE(height == 1 || (width <= to_pitch && width <= from_pitch), cudaErrorInvalidPitchValue);
    /* A single row may go without a pitch, but not have one that is too small. */
    SW_REQUIRE((!to_pitch || width <= to_pitch) && (!from_pitch || width <= from_pitch), cudaErrorInvalidValue);
    SW_REQUIRE((unsigned)kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    CUDA_MEMCPY2D copy = {
        .srcMemoryType = memory_type(NULL, kind, cudaMemcpyHostToDevice),
        .srcHost = from,
        .srcDevice = (CUdeviceptr)from,
        .srcPitch = from_pitch,
        .dstMemoryType = memory_type(NULL, kind, cudaMemcpyDeviceToHost),
        .dstHost = to,
        .dstDevice = (CUdeviceptr)to,
        .dstPitch = to_pitch,
        .WidthInBytes = width,
        .Height = height,
    };
    return SUBMIT(stream, cuMemcpy2DUnaligned_v2, cuMemcpy2DAsync_v2, &copy);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                         enum cudaMemcpyKind kind)
{
    SW_RUN(copy_rows(to, to_pitch, from, from_pitch, width, height, kind, NULL));
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SW_RUN(copy_rows(to, to_pitch, from, from_pitch, width, height, kind, &stream));
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) { SW_RUN(copy_box(copy, NULL)); }

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    SW_RUN(copy_box(copy, &stream));
}

cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy) { SW_RUN(copy_box_between_devices(copy, NULL)); }

cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream)
{
    SW_RUN(copy_box_between_devices(copy, &stream));
}

cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies, unsigned long long flags,
                                   cudaStream_t stream)
{
    SW_FORWARD(cuMemcpy3DBatchAsync_v2(count, (CUDA_MEMCPY3D_BATCH_OP *)copies, flags, stream));
}

static cudaError_t fill_bytes(void *to, int value, size_t bytes, const cudaStream_t *stream)
{
    if (bytes == 0) return cudaSuccess;
    return SUBMIT(stream, cuMemsetD8_v2, cuMemsetD8Async, (CUdeviceptr)to, (unsigned char)value, bytes);
}

static cudaError_t fill_rows(void *to, size_t pitch, int value, size_t width, size_t height, const cudaStream_t *stream)
{
    if (width == 0 || height == 0) return cudaSuccess;
    return SUBMIT(stream, cuMemsetD2D8_v2, cuMemsetD2D8Async, (CUdeviceptr)to, pitch, (unsigned char)value, width,
                  height);
}

static cudaError_t fill_box(struct cudaPitchedPtr to, int value, struct cudaExtent extent, const cudaStream_t *stream)
{
    if (is_empty(extent)) return cudaSuccess;
    SW_REQUIRE(extent.depth == 1 || extent.height <= to.ysize, cudaErrorInvalidValue);
    size_t rows;
    SW_REQUIRE(!__builtin_mul_overflow(extent.height, extent.depth, &rows), cudaErrorInvalidValue);
    if (extent.height == to.ysize) return fill_rows(to.ptr, to.pitch, value, extent.width, rows, stream);
    for (size_t z = 0; z < extent.depth; z++)
        SW_TRY(
            fill_rows((char *)to.ptr + z * to.ysize * to.pitch, to.pitch, value, extent.width, extent.height, stream));
    return cudaSuccess;
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) { SW_RUN(fill_bytes(to, value, bytes, NULL)); }

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream)
{
    SW_RUN(fill_bytes(to, value, bytes, &stream));
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height)
{
    SW_RUN(fill_rows(to, pitch, value, width, height, NULL));
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream)
{
    SW_RUN(fill_rows(to, pitch, value, width, height, &stream));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent)
{
    SW_RUN(fill_box(to, value, extent, NULL));
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent, cudaStream_t stream)
{
    SW_RUN(fill_box(to, value, extent, &stream));
}
