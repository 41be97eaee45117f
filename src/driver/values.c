/* Stream memory operations: waiting for a word in memory, and writing one. */
#include "driver/operation.h"

enum { LONGEST_BATCH = 255 };

static bool is_wait(CUstreamBatchMemOpType type)
{
    return type == CU_STREAM_MEM_OP_WAIT_VALUE_32 || type == CU_STREAM_MEM_OP_WAIT_VALUE_64;
}

static bool is_wide(CUstreamBatchMemOpType type)
{
    return type == CU_STREAM_MEM_OP_WAIT_VALUE_64 || type == CU_STREAM_MEM_OP_WRITE_VALUE_64;
}

/* Waits and writes have the same layout. */
static CUresult check_item(const struct CUstreamMemOpWaitValueParams_st *item)
{
    struct sw_range range;
    uint64_t bytes = is_wide(item->operation) ? 8 : 4;
    SW_REQUIRE(item->operation >= CU_STREAM_MEM_OP_WAIT_VALUE_32 && item->operation <= CU_STREAM_MEM_OP_BARRIER,
               CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(item->operation != CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES, CUDA_ERROR_NOT_SUPPORTED);
    if (item->operation == CU_STREAM_MEM_OP_BARRIER) return CUDA_SUCCESS;
    SW_REQUIRE(!(item->flags & CU_STREAM_WAIT_VALUE_FLUSH), CUDA_ERROR_NOT_SUPPORTED);
    SW_REQUIRE(item->flags <= (is_wait(item->operation) ? 3U : 1U), CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(item->address % bytes == 0 && memory_holds(item->address, bytes, &range), CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

CUresult values_check(struct value_batch batch)
{
    SW_REQUIRE(batch.items && batch.count > 0 && batch.count <= LONGEST_BATCH, CUDA_ERROR_INVALID_VALUE);
    for (unsigned i = 0; i < batch.count; i++) SW_TRY(check_item(&batch.items[i].waitValue));
    return CUDA_SUCCESS;
}

void values_run(CUstream stream, struct value_batch batch)
{
    for (unsigned i = 0; i < batch.count; i++) {
        const struct CUstreamMemOpWaitValueParams_st *item = &batch.items[i].waitValue;
        if (item->operation == CU_STREAM_MEM_OP_BARRIER) continue; /* every command is one */
        bool wide = is_wide(item->operation);
        struct sw_command command = {.kind = is_wait(item->operation) ? SW_COMMAND_WAIT_VALUE : SW_COMMAND_WRITE_VALUE,
                                     .value = {item->address, wide ? item->value64 : item->value, wide,
                                               (CUstreamWaitValue_flags)item->flags, false}};
        sw_channel_submit(stream->queue->channel, &command);
    }
}

CUresult cuStreamBatchMemOp(CUstream stream, unsigned count, CUstreamBatchMemOpParams *items, unsigned flags)
{
    struct operation operation = {.kind = OPERATION_VALUES, .values = {items, count}};
    SW_TRY(stream_find(stream, &stream));
    SW_REQUIRE(!flags, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(values_check(operation.values));
    return stream_submit(stream, &operation);
}

static CUresult submit_one(CUstreamBatchMemOpType type, CUstream stream, CUdeviceptr address, uint64_t value,
                           unsigned flags)
{
    CUstreamBatchMemOpParams item = {
        .waitValue = {.operation = type, .address = address, .value64 = value, .flags = flags}};
    return cuStreamBatchMemOp(stream, 1, &item, 0);
}

CUresult cuStreamWaitValue32(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags)
{
    return submit_one(CU_STREAM_MEM_OP_WAIT_VALUE_32, stream, address, value, flags);
}

CUresult cuStreamWaitValue64(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags)
{
    return submit_one(CU_STREAM_MEM_OP_WAIT_VALUE_64, stream, address, value, flags);
}

CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags)
{
    return submit_one(CU_STREAM_MEM_OP_WRITE_VALUE_32, stream, address, value, flags);
}

CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags)
{
    return submit_one(CU_STREAM_MEM_OP_WRITE_VALUE_64, stream, address, value, flags);
}
