/* Memory and events shared with other processes. */
#include "driver/ipc.h"

#include "base/paths.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 50 };

struct counters {
    _Atomic uint64_t recorded, done;
};

struct shared_event {
    _Atomic uint32_t references;
    int descriptor;
    struct counters *counters;
};

uint64_t ipc_inode(int descriptor)
{
    struct stat file;
    return fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) ? file.st_ino : 0;
}

static void write_handle(struct ipc_handle contents, char handle[CU_IPC_HANDLE_SIZE])
{
    contents.inode = ipc_inode(contents.descriptor);
    contents.process = getpid();
    memset(handle, 0, CU_IPC_HANDLE_SIZE);
    memcpy(handle, &contents, sizeof contents);
}

static CUresult open_handle(const char handle[CU_IPC_HANDLE_SIZE], uint64_t kind, struct ipc_handle *contents,
                            int *descriptor)
{
    struct sw_path path;
    struct stat file;
    memcpy(contents, handle, sizeof *contents);
    SW_REQUIRE(contents->kind == kind, CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(contents->process != getpid(), CUDA_ERROR_INVALID_CONTEXT);
    sw_path_format(&path, "/proc/%d/fd/%d", contents->process, contents->descriptor);
    /* The exporter may have ended, and the number may now mean something else. */
    SW_REQUIRE(stat(path.text, &file) == 0 && file.st_ino == contents->inode, CUDA_ERROR_INVALID_HANDLE);
    *descriptor = open(path.text, O_RDWR | O_CLOEXEC);
    SW_REQUIRE(*descriptor >= 0, CUDA_ERROR_OPERATING_SYSTEM);
    return CUDA_SUCCESS;
}

CUresult ipc_export_range(const struct sw_range *range, uint64_t kind, char handle[CU_IPC_HANDLE_SIZE])
{
    struct ipc_handle contents = {.kind = kind, .bytes = range->bytes};
    SW_TRY(sw_device_file(range->device, &contents.descriptor));
    SW_TRY(sw_range_share(range, &contents.offset));
    write_handle(contents, handle);
    return CUDA_SUCCESS;
}

CUresult cuIpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr address)
{
    CUcontext context;
    struct sw_range range;
    SW_TRY(context_current(&context));
    SW_REQUIRE(handle && sw_range_find(address, &range), CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(range.kind == SW_MEMORY_DEVICE && !range.owner, CUDA_ERROR_INVALID_VALUE);
    return ipc_export_range(&range, IPC_MEMORY, handle->reserved);
}

CUresult cuIpcOpenMemHandle(CUdeviceptr *address, CUipcMemHandle handle, unsigned flags)
{
    CUcontext context;
    struct ipc_handle contents;
    int descriptor;
    SW_TRY(context_current(&context));
    SW_REQUIRE(address && flags <= CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(open_handle(handle.reserved, IPC_MEMORY, &contents, &descriptor));
    struct sw_range range = {.bytes = contents.bytes, .device = context->device, .space = context->space};
    CUresult result = sw_range_import(descriptor, contents.offset, &range);
    close(descriptor);
    if (result == CUDA_SUCCESS) *address = range.start;
    return result;
}

CUresult cuIpcCloseMemHandle(CUdeviceptr address)
{
    CUcontext context;
    struct sw_range range;
    SW_TRY(context_current(&context));
    SW_REQUIRE(sw_range_find(address, &range) && range.kind == SW_MEMORY_IMPORTED && !range.owner,
               CUDA_ERROR_INVALID_VALUE);
    SW_TRY(context_synchronise(context));
    SW_REQUIRE(sw_range_free(address), CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

/* Takes over the descriptor. */
static CUresult map_event(int descriptor, struct shared_event **mapped)
{
    struct shared_event *shared = malloc(sizeof *shared);
    struct counters *counters = shared && ftruncate(descriptor, sizeof *counters) == 0
                                    ? mmap(NULL, sizeof *counters, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                                    : MAP_FAILED;
    if (counters == MAP_FAILED) {
        free(shared);
        close(descriptor);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    *shared = (struct shared_event){1, descriptor, counters};
    *mapped = shared;
    return CUDA_SUCCESS;
}

CUresult shared_event_create(struct shared_event **shared)
{
    int descriptor = memfd_create("softwarp-event", MFD_CLOEXEC);
    SW_REQUIRE(descriptor >= 0, CUDA_ERROR_OPERATING_SYSTEM);
    return map_event(descriptor, shared);
}

void shared_event_drop(void *object)
{
    struct shared_event *shared = object;
    if (--shared->references > 0) return;
    munmap(shared->counters, sizeof *shared->counters);
    close(shared->descriptor);
    free(shared);
}

static void submit(struct shared_event *shared, struct sw_channel *channel, enum sw_command_kind kind, uint64_t count)
{
    struct sw_value value = {
        .address = (uintptr_t)&shared->counters->done, .value = count, .is_wide = true, .only_rises = true};
    shared->references++;
    sw_channel_submit(channel,
                      &(struct sw_command){.kind = kind, .value = value, .data = shared, .retire = shared_event_drop});
}

void shared_event_record(struct shared_event *shared, struct sw_channel *channel)
{
    submit(shared, channel, SW_COMMAND_WRITE_VALUE, ++shared->counters->recorded);
}

void shared_event_wait(struct shared_event *shared, struct sw_channel *channel)
{
    uint64_t recorded = shared->counters->recorded;
    if (channel) submit(shared, channel, SW_COMMAND_WAIT_VALUE, recorded);
    while (!channel && shared->counters->done < recorded) usleep(POLL_MICROSECONDS);
}

bool shared_event_is_done(const struct shared_event *shared)
{
    return shared->counters->done >= shared->counters->recorded;
}

CUresult cuIpcGetEventHandle(CUipcEventHandle *handle, CUevent event)
{
    SW_TRY(event_check(event));
    SW_REQUIRE(handle, CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(event->shared, CUDA_ERROR_INVALID_HANDLE);
    write_handle((struct ipc_handle){.kind = IPC_EVENT, .descriptor = event->shared->descriptor}, handle->reserved);
    return CUDA_SUCCESS;
}

CUresult cuIpcOpenEventHandle(CUevent *event, CUipcEventHandle handle)
{
    CUcontext context;
    struct ipc_handle contents;
    struct shared_event *shared;
    int descriptor;
    SW_TRY(context_current(&context));
    SW_REQUIRE(event, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(open_handle(handle.reserved, IPC_EVENT, &contents, &descriptor));
    SW_TRY(map_event(descriptor, &shared));
    return event_create(context, CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING, shared, event);
}
