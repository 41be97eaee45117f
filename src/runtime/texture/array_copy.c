/* Copies to and from arrays in one and two dimensions. A NULL for the stream's address means blocking. */
#include "runtime/texture/texture.h"

struct side {
    bool is_array;
    const void *object; /* the array, or the memory */
    size_t x, y, pitch;
};

static struct side in_array(cudaArray_const_t array, size_t x, size_t y) { return (struct side){true, array, x, y, 0}; }

static struct side in_memory(const void *start, size_t pitch) { return (struct side){false, start, 0, 0, pitch}; }

static cudaError_t memory_type(struct side side, enum cudaMemcpyKind kind, enum cudaMemcpyKind kind_if_host,
                               CUmemorytype *type)
{
    bool is_host = kind == cudaMemcpyHostToHost || kind == kind_if_host;
    SW_REQUIRE(!side.is_array || side.object, cudaErrorInvalidResourceHandle);
    SW_REQUIRE((unsigned)kind <= cudaMemcpyDefault && !(side.is_array && is_host), cudaErrorInvalidMemcpyDirection);
    *type = is_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
    if (kind == cudaMemcpyDefault) *type = CU_MEMORYTYPE_UNIFIED;
    if (side.is_array) *type = CU_MEMORYTYPE_ARRAY;
    return cudaSuccess;
}

static cudaError_t copy_rows(struct side to, struct side from, size_t width, size_t height, enum cudaMemcpyKind kind,
                             const cudaStream_t *stream)
{
    if (width == 0 || height == 0) return cudaSuccess;
    SW_REQUIRE(height == 1 || ((to.is_array || to.pitch >= width) && (from.is_array || from.pitch >= width)),
               cudaErrorInvalidPitchValue);
    CUDA_MEMCPY2D copy = {
        .srcXInBytes = from.x,
        .srcY = from.y,
        .srcHost = from.object,
        .srcDevice = (CUdeviceptr)from.object,
        .srcArray = (CUarray)from.object,
        .srcPitch = height == 1 ? width : from.pitch,
        .dstXInBytes = to.x,
        .dstY = to.y,
        .dstHost = (void *)to.object,
        .dstDevice = (CUdeviceptr)to.object,
        .dstArray = (CUarray)to.object,
        .dstPitch = height == 1 ? width : to.pitch,
        .WidthInBytes = width,
        .Height = height,
    };
    SW_TRY(memory_type(from, kind, cudaMemcpyHostToDevice, &copy.srcMemoryType));
    SW_TRY(memory_type(to, kind, cudaMemcpyDeviceToHost, &copy.dstMemoryType));
    return stream ? SW_DRIVER(cuMemcpy2DAsync_v2(&copy, *stream)) : SW_DRIVER(cuMemcpy2DUnaligned_v2(&copy));
}

/* Sets an array's pitch to the bytes of its row, and checks that `bytes` fit from its position on. */
static cudaError_t measure(struct side *side, size_t bytes)
{
    if (!side->is_array) return cudaSuccess;
    CUDA_ARRAY3D_DESCRIPTOR shape;
    size_t texel_bytes;
    SW_TRY(SW_DRIVER(cuArray3DGetDescriptor_v2(&shape, (CUarray)side->object)));
    SW_TRY(sw_runtime_texel_bytes(side->object, &texel_bytes));
    size_t rows = shape.Height ? shape.Height : 1;
    side->pitch = shape.Width * texel_bytes;
    SW_REQUIRE(side->x < side->pitch && side->y < rows && bytes <= (rows - side->y) * side->pitch - side->x,
               cudaErrorInvalidValue);
    return cudaSuccess;
}

static size_t fitting_in_row(struct side side, size_t bytes)
{
    return side.is_array && side.pitch - side.x < bytes ? side.pitch - side.x : bytes;
}

static bool has_rows_of(struct side side, size_t width) { return !side.is_array || side.pitch == width; }

static void advance(struct side *side, size_t bytes)
{
    if (!side->is_array) {
        side->object = (const char *)side->object + bytes;
        return;
    }
    side->y += (side->x + bytes) / side->pitch;
    side->x = (side->x + bytes) % side->pitch;
}

static cudaError_t copy_bytes(struct side to, struct side from, size_t bytes, enum cudaMemcpyKind kind,
                              const cudaStream_t *stream)
{
    if (bytes == 0) return cudaSuccess;
    SW_TRY(measure(&to, bytes));
    SW_TRY(measure(&from, bytes));
    while (bytes > 0) {
        size_t width = fitting_in_row(to, fitting_in_row(from, bytes));
        size_t height = has_rows_of(to, width) && has_rows_of(from, width) ? bytes / width : 1;
        if (!to.is_array) to.pitch = width;
        if (!from.is_array) from.pitch = width;
        SW_TRY(copy_rows(to, from, width, height, kind, stream));
        advance(&to, width * height);
        advance(&from, width * height);
        bytes -= width * height;
    }
    return cudaSuccess;
}

static cudaError_t then_wait(cudaError_t submitted)
{
    return submitted ? submitted : SW_DRIVER(cuStreamSynchronize(cudaStreamPerThread));
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
                                size_t height, enum cudaMemcpyKind kind)
{
    SW_RUN(copy_rows(in_array(to, x, y), in_memory(from, pitch), width, height, kind, NULL));
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
                                     size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SW_RUN(copy_rows(in_array(to, x, y), in_memory(from, pitch), width, height, kind, &stream));
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                  size_t height, enum cudaMemcpyKind kind)
{
    SW_RUN(copy_rows(in_memory(to, pitch), in_array(from, x, y), width, height, kind, NULL));
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                       size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SW_RUN(copy_rows(in_memory(to, pitch), in_array(from, x, y), width, height, kind, &stream));
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x,
                                     size_t from_y, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    SW_RUN(copy_rows(in_array(to, to_x, to_y), in_array(from, from_x, from_y), width, height, kind, NULL));
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              enum cudaMemcpyKind kind)
{
    SW_RUN(copy_bytes(in_array(to, x, y), in_memory(from, 0), bytes, kind, NULL));
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                                   enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SW_RUN(copy_bytes(in_array(to, x, y), in_memory(from, 0), bytes, kind, &stream));
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                enum cudaMemcpyKind kind)
{
    SW_RUN(copy_bytes(in_memory(to, 0), in_array(from, x, y), bytes, kind, NULL));
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                     enum cudaMemcpyKind kind, cudaStream_t stream)
{
    SW_RUN(copy_bytes(in_memory(to, 0), in_array(from, x, y), bytes, kind, &stream));
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x,
                                   size_t from_y, size_t bytes, enum cudaMemcpyKind kind)
{
    SW_RUN(copy_bytes(in_array(to, to_x, to_y), in_array(from, from_x, from_y), bytes, kind, NULL));
}

/* These two have no Async form, from which per_thread.c could make them. */
#pragma GCC visibility push(default)

cudaError_t cudaMemcpy2DArrayToArray_ptds(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                          size_t from_x, size_t from_y, size_t width, size_t height,
                                          enum cudaMemcpyKind kind)
{
    cudaStream_t own = cudaStreamPerThread;
    SW_RUN(then_wait(copy_rows(in_array(to, to_x, to_y), in_array(from, from_x, from_y), width, height, kind, &own)));
}

cudaError_t cudaMemcpyArrayToArray_ptds(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x,
                                        size_t from_y, size_t bytes, enum cudaMemcpyKind kind)
{
    cudaStream_t own = cudaStreamPerThread;
    SW_RUN(then_wait(copy_bytes(in_array(to, to_x, to_y), in_array(from, from_x, from_y), bytes, kind, &own)));
}

#pragma GCC visibility pop
