/* The copies within an array's first row. All others are in copy_calls.c. */
#include "driver/operation.h"

#define TO_ARRAY(array, offset) .dstMemoryType = CU_MEMORYTYPE_ARRAY, .dstArray = (array), .dstXInBytes = (offset)
#define FROM_ARRAY(array, offset) .srcMemoryType = CU_MEMORYTYPE_ARRAY, .srcArray = (array), .srcXInBytes = (offset)
#define TO_HOST(address) .dstMemoryType = CU_MEMORYTYPE_HOST, .dstHost = (address)
#define FROM_HOST(address) .srcMemoryType = CU_MEMORYTYPE_HOST, .srcHost = (address)
#define TO_DEVICE(address) .dstMemoryType = CU_MEMORYTYPE_DEVICE, .dstDevice = (address)
#define FROM_DEVICE(address) .srcMemoryType = CU_MEMORYTYPE_DEVICE, .srcDevice = (address)
#define ROW(bytes, ...) \
    &(CUDA_MEMCPY3D) { .WidthInBytes = (bytes), .Height = 1, .Depth = 1, __VA_ARGS__ }

CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void *from, size_t bytes)
{
    return copy_submit(ROW(bytes, TO_ARRAY(to, offset), FROM_HOST(from)), CALL_BLOCKING, NULL);
}

CUresult cuMemcpyHtoAAsync(CUarray to, size_t offset, const void *from, size_t bytes, CUstream stream)
{
    return copy_submit(ROW(bytes, TO_ARRAY(to, offset), FROM_HOST(from)), CALL_ASYNC, stream);
}

CUresult cuMemcpyAtoH(void *to, CUarray from, size_t offset, size_t bytes)
{
    return copy_submit(ROW(bytes, TO_HOST(to), FROM_ARRAY(from, offset)), CALL_BLOCKING, NULL);
}

CUresult cuMemcpyAtoHAsync(void *to, CUarray from, size_t offset, size_t bytes, CUstream stream)
{
    return copy_submit(ROW(bytes, TO_HOST(to), FROM_ARRAY(from, offset)), CALL_ASYNC, stream);
}

CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t bytes)
{
    return copy_submit(ROW(bytes, TO_ARRAY(to, offset), FROM_DEVICE(from)), CALL_BLOCKING, NULL);
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t bytes)
{
    return copy_submit(ROW(bytes, TO_DEVICE(to), FROM_ARRAY(from, offset)), CALL_BLOCKING, NULL);
}

CUresult cuMemcpyAtoA(CUarray to, size_t to_offset, CUarray from, size_t from_offset, size_t bytes)
{
    return copy_submit(ROW(bytes, TO_ARRAY(to, to_offset), FROM_ARRAY(from, from_offset)), CALL_BLOCKING, NULL);
}
