/* Questions about an address, answered from the page table. */
#include "driver/driver.h"

static bool is_known(CUpointer_attribute attribute)
{
    return attribute >= CU_POINTER_ATTRIBUTE_CONTEXT && attribute <= CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE &&
           attribute != CU_POINTER_ATTRIBUTE_P2P_TOKENS;
}

static bool host_can_reach(const struct sw_range *range)
{
    return memory_is_host(range->kind) || range->kind == SW_MEMORY_MANAGED;
}

static uint64_t value_of(const struct sw_range *range, uint64_t address, CUpointer_attribute attribute)
{
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT: return (uintptr_t)context_of_space(range->space);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return memory_is_host(range->kind) ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return address;
    case CU_POINTER_ATTRIBUTE_HOST_POINTER: return host_can_reach(range) ? address : 0;
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS: return range->syncs_operations || range->kind == SW_MEMORY_MANAGED;
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
    case CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID: return range->id;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED: return range->kind == SW_MEMORY_MANAGED;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return (uint64_t)device_ordinal(range->device);
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE: return range->kind == SW_MEMORY_DEVICE && !range->owner;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR: return range->start;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    case CU_POINTER_ATTRIBUTE_MAPPING_SIZE: return range->bytes;
    case CU_POINTER_ATTRIBUTE_MAPPED: return true;
    case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES: return range->owner ? range->flags : 0;
    case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: return (uintptr_t)pool_of_range(range);
    case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
        if (range->kind != SW_MEMORY_MAPPED || mappings_allow(address, 1, CU_MEM_ACCESS_FLAGS_PROT_READWRITE))
            return CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
        return mappings_allow(address, 1, CU_MEM_ACCESS_FLAGS_PROT_READ);
    default: return 0;
    }
}

static void store(void *answer, CUpointer_attribute attribute, uint64_t value)
{
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    case CU_POINTER_ATTRIBUTE_MAPPED:
    case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
    case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
        memcpy(answer, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
        break;
    default: memcpy(answer, &value, sizeof value);
    }
}

CUresult cuPointerGetAttribute(void *answer, CUpointer_attribute attribute, CUdeviceptr address)
{
    struct sw_range range;
    SW_TRY(driver_is_initialised());
    SW_REQUIRE(answer && is_known(attribute) && sw_range_find(address, &range), CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || host_can_reach(&range), CUDA_ERROR_INVALID_VALUE);
    store(answer, attribute, value_of(&range, address, attribute));
    return CUDA_SUCCESS;
}

/* Unlike the call above, this one has answers for memory that CUDA does not know. */
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **answers, CUdeviceptr address)
{
    struct sw_range range;
    SW_TRY(driver_is_initialised());
    SW_REQUIRE(count && attributes && answers, CUDA_ERROR_INVALID_VALUE);
    bool is_found = sw_range_find(address, &range);
    for (unsigned i = 0; i < count; i++) {
        SW_REQUIRE(answers[i] && is_known(attributes[i]), CUDA_ERROR_INVALID_VALUE);
        if (!is_found && (attributes[i] == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR ||
                          attributes[i] == CU_POINTER_ATTRIBUTE_RANGE_SIZE))
            continue;
        uint64_t unknown = attributes[i] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL ? (uint64_t)CU_DEVICE_INVALID : 0;
        if (attributes[i] == CU_POINTER_ATTRIBUTE_HOST_POINTER) unknown = address;
        store(answers[i], attributes[i], is_found ? value_of(&range, address, attributes[i]) : unknown);
    }
    return CUDA_SUCCESS;
}

CUresult cuPointerSetAttribute(const void *value, CUpointer_attribute attribute, CUdeviceptr address)
{
    struct sw_range range;
    SW_TRY(driver_is_initialised());
    SW_REQUIRE(value && attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS && sw_range_find(address, &range),
               CUDA_ERROR_INVALID_VALUE);
    sw_range_set_syncs(address, *(const unsigned *)value);
    return CUDA_SUCCESS;
}
