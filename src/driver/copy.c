/* The one path of every copy: finding its two sides, and deciding what the calling thread waits for. */
#include "driver/operation.h"

#include "driver/texture/texture.h"
#include <stdlib.h>

enum {
    LARGEST_DIRECT_BYTES = 256 << 10, /* below this, waking a worker takes longer than the transfer */
    LARGEST_STAGED_BYTES = 16 << 20,
    LOWEST_HOST_ADDRESS = 4096,
};

/* One side of a CUDA_MEMCPY3D. */
struct side {
    CUmemorytype type;
    uint64_t address;
    CUarray array;
    size_t x_bytes, y, z, pitch, height;
};

enum reach { DEVICE_ONLY, SHARED_WITH_HOST, PAGEABLE };

struct plan {
    struct sw_transfer transfer;
    enum reach from, to;
    bool is_between_hosts;
};

static bool add_product(uint64_t *sum, uint64_t first, uint64_t second)
{
    uint64_t product;
    return !__builtin_mul_overflow(first, second, &product) && !__builtin_add_overflow(*sum, product, sum);
}

static CUresult locate_linear(const struct side *given, const CUDA_MEMCPY3D *copy, struct sw_box *box, uint64_t *span)
{
    struct side filled = *given, *side = &filled;
    if (!side->pitch) side->pitch = side->x_bytes + copy->WidthInBytes;
    if (!side->height) side->height = side->y + copy->Height;
    bool has_rows = copy->Height > 1 || copy->Depth > 1, has_slices = copy->Depth > 1;
    SW_REQUIRE(side->pitch >= copy->WidthInBytes && (!has_rows || side->pitch - copy->WidthInBytes >= side->x_bytes),
               CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(!has_slices || (side->height >= copy->Height && side->height - copy->Height >= side->y),
               CUDA_ERROR_INVALID_VALUE);
    *box = (struct sw_box){.start = side->address, .row_pitch = side->pitch};
    *span = copy->WidthInBytes;
    SW_REQUIRE(add_product(&box->slice_pitch, side->pitch, side->height) &&
                   add_product(&box->start, side->x_bytes, 1) && add_product(&box->start, side->y, side->pitch) &&
                   add_product(&box->start, side->z, box->slice_pitch) &&
                   add_product(span, copy->Height - 1, side->pitch) &&
                   add_product(span, copy->Depth - 1, box->slice_pitch) && *span <= INT64_MAX,
               CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

static CUresult locate(const struct side *side, const CUDA_MEMCPY3D *copy, CUmemAccess_flags access, struct sw_box *box,
                       enum reach *reach, bool *is_host)
{
    struct sw_range range = {.kind = SW_MEMORY_REGISTERED};
    uint64_t span;
    *reach = DEVICE_ONLY;
    *is_host = false;
    if (side->type == CU_MEMORYTYPE_ARRAY) return array_locate(side->array, side->x_bytes, side->y, side->z, copy, box);
    SW_REQUIRE(side->type >= CU_MEMORYTYPE_HOST && side->type <= CU_MEMORYTYPE_UNIFIED, CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(side->address >= LOWEST_HOST_ADDRESS, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(locate_linear(side, copy, box, &span));
    if (memory_holds(box->start, span, &range)) {
        SW_REQUIRE(range.kind != SW_MEMORY_MAPPED || mappings_allow(box->start, span, access),
                   CUDA_ERROR_INVALID_VALUE);
        *is_host = memory_is_host(range.kind);
        if (*is_host || range.kind == SW_MEMORY_MANAGED) *reach = SHARED_WITH_HOST;
        return CUDA_SUCCESS;
    }
    /* It is the program's own memory, unless it overruns an allocation or has been freed. */
    bool is_pageable = !range.bytes && side->type != CU_MEMORYTYPE_DEVICE && !sw_is_device_address(box->start) &&
                       !reservation_holds(box->start);
    if (!is_pageable) SW_OBSERVE(refused, box->start, span, access == CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    SW_REQUIRE(is_pageable, CUDA_ERROR_INVALID_VALUE);
    *reach = PAGEABLE;
    *is_host = true;
    return CUDA_SUCCESS;
}

static bool is_empty(const CUDA_MEMCPY3D *copy) { return !copy->WidthInBytes || !copy->Height || !copy->Depth; }

static CUresult make_plan(const CUDA_MEMCPY3D *copy, struct plan *plan)
{
    struct side from = {
        copy->srcMemoryType, copy->srcMemoryType == CU_MEMORYTYPE_HOST ? (uintptr_t)copy->srcHost : copy->srcDevice,
        copy->srcArray,      copy->srcXInBytes,
        copy->srcY,          copy->srcZ,
        copy->srcPitch,      copy->srcHeight};
    struct side to = {
        copy->dstMemoryType, copy->dstMemoryType == CU_MEMORYTYPE_HOST ? (uintptr_t)copy->dstHost : copy->dstDevice,
        copy->dstArray,      copy->dstXInBytes,
        copy->dstY,          copy->dstZ,
        copy->dstPitch,      copy->dstHeight};
    bool from_host, to_host;
    plan->transfer =
        (struct sw_transfer){.row_bytes = copy->WidthInBytes, .height = copy->Height, .depth = copy->Depth};
    SW_TRY(locate(&from, copy, CU_MEM_ACCESS_FLAGS_PROT_READ, &plan->transfer.from, &plan->from, &from_host));
    SW_TRY(locate(&to, copy, CU_MEM_ACCESS_FLAGS_PROT_READWRITE, &plan->transfer.to, &plan->to, &to_host));
    plan->is_between_hosts = from_host && to_host;
    return CUDA_SUCCESS;
}

CUresult copy_check(const CUDA_MEMCPY3D *copy)
{
    struct plan plan;
    SW_REQUIRE(copy, CUDA_ERROR_INVALID_VALUE);
    return is_empty(copy) ? CUDA_SUCCESS : make_plan(copy, &plan);
}

static uint64_t bytes_of(const struct sw_transfer *transfer)
{
    return transfer->row_bytes * transfer->height * transfer->depth;
}

CUresult transfer_run(CUstream stream, const struct sw_command *command, bool waits)
{
    struct sw_channel *channel = stream->queue->channel;
    bool is_small = bytes_of(&command->transfer) <= LARGEST_DIRECT_BYTES && !sw_order_is_observed();
    if (is_small && waits) sw_channel_wait(channel);
    if (is_small && (waits || sw_channel_is_idle(channel))) {
        if (!sw_space_fault(stream->context->space)) sw_transfer_now(command->kind, &command->transfer);
    } else {
        sw_channel_submit(channel, command);
        if (waits) sw_channel_wait(channel);
    }
    return waits ? context_finish_wait(stream->context) : CUDA_SUCCESS;
}

/* Reads the source now, so that the caller may change it, without waiting for the stream. */
static bool stage(CUstream stream, struct sw_transfer transfer)
{
    void *buffer = bytes_of(&transfer) <= LARGEST_STAGED_BYTES ? malloc(bytes_of(&transfer)) : NULL;
    if (!buffer) return false;
    struct sw_transfer first_half = transfer;
    first_half.to = transfer.from =
        (struct sw_box){(uintptr_t)buffer, transfer.row_bytes, transfer.row_bytes * transfer.height};
    sw_transfer_now(SW_COMMAND_COPY, &first_half);
    sw_channel_submit(
        stream->queue->channel,
        &(struct sw_command){.kind = SW_COMMAND_COPY, .transfer = transfer, .data = buffer, .retire = free});
    return true;
}

CUresult copy_run(CUstream stream, const CUDA_MEMCPY3D *copy, enum call_style style)
{
    struct plan plan;
    if (is_empty(copy)) return CUDA_SUCCESS;
    SW_TRY(make_plan(copy, &plan));
    if (style == CALL_ASYNC && plan.from == PAGEABLE && !plan.is_between_hosts &&
        (!sw_channel_is_idle(stream->queue->channel) || sw_order_is_observed()) && stage(stream, plan.transfer))
        return CUDA_SUCCESS;
    enum reach widest = plan.from > plan.to ? plan.from : plan.to;
    bool waits = style == CALL_BLOCKING ? widest != DEVICE_ONLY
                                        : style == CALL_ASYNC && (widest == PAGEABLE || plan.is_between_hosts);
    return transfer_run(stream, &(struct sw_command){.kind = SW_COMMAND_COPY, .transfer = plan.transfer}, waits);
}

CUresult copy_submit(const CUDA_MEMCPY3D *copy, enum call_style style, CUstream handle)
{
    SW_REQUIRE(copy, CUDA_ERROR_INVALID_VALUE);
    return stream_submit(handle, &(struct operation){.kind = OPERATION_COPY, .style = style, .copy = copy});
}
