/* Filling memory with a value. */
#include "driver/operation.h"

static CUresult check(const struct fill *fill, struct sw_range *range)
{
    uint64_t row_bytes, span;
    SW_REQUIRE(fill->element_bytes == 1 || fill->element_bytes == 2 || fill->element_bytes == 4,
               CUDA_ERROR_INVALID_VALUE);
    if (!fill->width || !fill->height) return CUDA_SUCCESS;
    SW_REQUIRE(!__builtin_mul_overflow(fill->width, fill->element_bytes, &row_bytes) &&
                   !__builtin_mul_overflow(fill->height - 1, fill->pitch, &span) &&
                   !__builtin_add_overflow(span, row_bytes, &span),
               CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(fill->height == 1 || (fill->pitch >= row_bytes && fill->pitch % fill->element_bytes == 0),
               CUDA_ERROR_INVALID_VALUE);
    bool is_held = memory_holds(fill->start, span, range);
    if (!is_held) SW_OBSERVE(refused, fill->start, span, true);
    SW_REQUIRE(fill->start % fill->element_bytes == 0 && is_held, CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(range->kind != SW_MEMORY_MAPPED || mappings_allow(fill->start, span, CU_MEM_ACCESS_FLAGS_PROT_READWRITE),
               CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

CUresult fill_check(const struct fill *fill)
{
    struct sw_range range;
    return check(fill, &range);
}

CUresult fill_run(CUstream stream, const struct fill *fill, enum call_style style)
{
    static const uint32_t repeaters[] = {[1] = 0x01010101, [2] = 0x00010001, [4] = 1};
    struct sw_range range = {0};
    SW_TRY(check(fill, &range));
    if (!range.bytes) return CUDA_SUCCESS;
    uint32_t element = fill->value & (UINT32_MAX >> (32 - 8 * fill->element_bytes));
    struct sw_command command = {.kind = SW_COMMAND_FILL,
                                 .transfer = {.to = {.start = fill->start, .row_pitch = fill->pitch},
                                              .row_bytes = fill->width * fill->element_bytes,
                                              .height = fill->height,
                                              .depth = 1,
                                              .pattern = element * repeaters[fill->element_bytes]}};
    bool waits = style == CALL_BLOCKING && (memory_is_host(range.kind) || range.kind == SW_MEMORY_MANAGED);
    return transfer_run(stream, &command, waits);
}

static CUresult submit(struct fill fill, enum call_style style, CUstream stream)
{
    return stream_submit(stream, &(struct operation){.kind = OPERATION_FILL, .style = style, .fill = fill});
}

CUresult cuMemsetD8(CUdeviceptr start, unsigned char value, size_t count)
{
    return submit((struct fill){start, 0, count, 1, value, sizeof value}, CALL_BLOCKING, NULL);
}

CUresult cuMemsetD8Async(CUdeviceptr start, unsigned char value, size_t count, CUstream stream)
{
    return submit((struct fill){start, 0, count, 1, value, sizeof value}, CALL_ASYNC, stream);
}

CUresult cuMemsetD16(CUdeviceptr start, unsigned short value, size_t count)
{
    return submit((struct fill){start, 0, count, 1, value, sizeof value}, CALL_BLOCKING, NULL);
}

CUresult cuMemsetD16Async(CUdeviceptr start, unsigned short value, size_t count, CUstream stream)
{
    return submit((struct fill){start, 0, count, 1, value, sizeof value}, CALL_ASYNC, stream);
}

CUresult cuMemsetD32(CUdeviceptr start, unsigned value, size_t count)
{
    return submit((struct fill){start, 0, count, 1, value, sizeof value}, CALL_BLOCKING, NULL);
}

CUresult cuMemsetD32Async(CUdeviceptr start, unsigned value, size_t count, CUstream stream)
{
    return submit((struct fill){start, 0, count, 1, value, sizeof value}, CALL_ASYNC, stream);
}

CUresult cuMemsetD2D8(CUdeviceptr start, size_t pitch, unsigned char value, size_t width, size_t height)
{
    return submit((struct fill){start, pitch, width, height, value, sizeof value}, CALL_BLOCKING, NULL);
}

CUresult cuMemsetD2D8Async(CUdeviceptr start, size_t pitch, unsigned char value, size_t width, size_t height,
                           CUstream stream)
{
    return submit((struct fill){start, pitch, width, height, value, sizeof value}, CALL_ASYNC, stream);
}

CUresult cuMemsetD2D16(CUdeviceptr start, size_t pitch, unsigned short value, size_t width, size_t height)
{
    return submit((struct fill){start, pitch, width, height, value, sizeof value}, CALL_BLOCKING, NULL);
}

CUresult cuMemsetD2D16Async(CUdeviceptr start, size_t pitch, unsigned short value, size_t width, size_t height,
                            CUstream stream)
{
    return submit((struct fill){start, pitch, width, height, value, sizeof value}, CALL_ASYNC, stream);
}

CUresult cuMemsetD2D32(CUdeviceptr start, size_t pitch, unsigned value, size_t width, size_t height)
{
    return submit((struct fill){start, pitch, width, height, value, sizeof value}, CALL_BLOCKING, NULL);
}

CUresult cuMemsetD2D32Async(CUdeviceptr start, size_t pitch, unsigned value, size_t width, size_t height,
                            CUstream stream)
{
    return submit((struct fill){start, pitch, width, height, value, sizeof value}, CALL_ASYNC, stream);
}
