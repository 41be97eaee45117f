/* Opening a device: its register page and its memory. */
#include "device/parts.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

CUresult sw_device_open(uint32_t ordinal, struct sw_device **opened)
{
    uint32_t worker_count;
    if (!threads_count_workers(&worker_count)) return CUDA_ERROR_INVALID_VALUE;
    uint64_t memory_bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 2;
    struct sw_registers *registers =
        mmap(NULL, sizeof *registers, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct sw_device *device = calloc(1, sizeof *device);
    if (registers == MAP_FAILED || !device || !heap_open(&device->heap, memory_bytes)) {
        if (registers != MAP_FAILED) munmap(registers, sizeof *registers);
        free(device);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    snprintf(registers->name, sizeof registers->name, "softwarp CPU device");
    registers->ordinal = ordinal;
    registers->capability = 80;
    registers->sm_count = 32;
    registers->clock_khz = 1000000;
    registers->max_threads_per_sm = 2048;
    registers->max_blocks_per_sm = 32;
    registers->shared_bytes_per_block = 48 * 1024;
    registers->shared_bytes_opt_in = 163 * 1024;
    registers->shared_bytes_per_sm = 164 * 1024;
    registers->worker_count = worker_count;
    registers->memory_bytes = memory_bytes;
    device->registers = registers;
    *opened = device;
    return CUDA_SUCCESS;
}

const struct sw_registers *sw_device_registers(const struct sw_device *device) { return device->registers; }

uint64_t sw_device_free_bytes(struct sw_device *device)
{
    pthread_mutex_lock(&device->heap.lock);
    uint64_t bytes = device->heap.limit_bytes - device->heap.used_bytes;
    pthread_mutex_unlock(&device->heap.lock);
    return bytes;
}
