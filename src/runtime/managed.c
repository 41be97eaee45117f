/* Where __managed__ variables are, on the host and in each context. */
#include "runtime/managed.h"

#include <dlfcn.h>
#include <string.h>

struct section {
    struct section *next;
    char *start, *end;
    const struct link_map *object;
    bool was_mapped;
};

struct managed_binding {
    struct managed_binding *next;
    unsigned long long context_id;
    CUdeviceptr addresses[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct section *sections; /* under `lock` */

static struct section *section_of(const void *address)
{
    struct section *section = sections;
    while (section && (uintptr_t)address - (uintptr_t)section->start >= (size_t)(section->end - section->start))
        section = section->next;
    return section;
}

bool sw_managed_holds(const void *address)
{
    pthread_mutex_lock(&lock);
    bool held = section_of(address) != NULL;
    pthread_mutex_unlock(&lock);
    return held;
}

bool managed_add_section(char *start, char *end)
{
    if (start == end || sw_managed_holds(start)) return false;
    struct section *section = calloc(1, sizeof *section);
    if (!section) {
        sw_say("out of memory: __managed__ variables will not be shared with the device");
        return false;
    }
    Dl_info unused;
    dladdr1(start, &unused, (void **)&section->object, RTLD_DL_LINKMAP);
    section->start = start;
    section->end = end;
    pthread_mutex_lock(&lock);
    section->next = sections;
    sections = section;
    pthread_mutex_unlock(&lock);
    return true;
}

void managed_remove_section(const struct link_map *object)
{
    pthread_mutex_lock(&lock);
    struct section **link = &sections;
    while (*link && (*link)->object != object) link = &(*link)->next;
    struct section *section = *link;
    if (section) *link = section->next;
    pthread_mutex_unlock(&lock);
    if (section && section->was_mapped) sw_driver.cuMemHostUnregister(section->start);
    free(section);
}

/* A mapping serves every context but dies with the one that made it, so it is checked at each use. */
static cudaError_t device_address(const void *host, CUdeviceptr *address)
{
    if (sw_driver.cuMemHostGetDevicePointer_v2(address, (void *)host, 0) == CUDA_SUCCESS) return cudaSuccess;
    pthread_mutex_lock(&lock);
    struct section *section = section_of(host);
    cudaError_t result = cudaErrorInvalidSymbol;
    if (section) {
        result = SW_DRIVER(cuMemHostRegister_v2(section->start, (size_t)(section->end - section->start),
                                                CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP));
        section->was_mapped = true;
    }
    pthread_mutex_unlock(&lock);
    if (result != cudaErrorHostMemoryAlreadyRegistered) SW_TRY(result);
    return SW_DRIVER(cuMemHostGetDevicePointer_v2(address, (void *)host, 0));
}

cudaError_t managed_table_add(struct managed_table **table, const char *name, const void *host)
{
    if (!*table) {
        *table = malloc(sizeof **table);
        SW_REQUIRE(*table, cudaErrorMemoryAllocation);
        **table = (struct managed_table){.lock = PTHREAD_MUTEX_INITIALIZER};
    }
    struct managed_variable *variables = reallocarray((*table)->variables, (*table)->count + 1, sizeof *variables);
    SW_REQUIRE(variables, cudaErrorMemoryAllocation);
    (*table)->variables = variables;
    variables[(*table)->count] = (struct managed_variable){strdup(name), host};
    SW_REQUIRE(variables[(*table)->count].name, cudaErrorMemoryAllocation);
    (*table)->count++;
    return cudaSuccess;
}

void managed_table_destroy(struct managed_table *table)
{
    if (!table) return;
    while (table->bindings) {
        struct managed_binding *binding = table->bindings;
        table->bindings = binding->next;
        free(binding);
    }
    for (size_t i = 0; i < table->count; i++) free(table->variables[i].name);
    free(table->variables);
    free(table);
}

/* On a stream of its own, so that it waits for none of the program's work. */
static cudaError_t upload(CUlibrary library, const CUdeviceptr *addresses)
{
    CUdeviceptr to;
    size_t bytes;
    CUstream stream;
    SW_TRY(SW_DRIVER(cuLibraryGetGlobal(&to, &bytes, library, MANAGED_TABLE_NAME)));
    SW_TRY(SW_DRIVER(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING)));
    cudaError_t result = SW_DRIVER(cuMemcpyHtoDAsync_v2(to, addresses, bytes, stream));
    if (result == cudaSuccess) result = SW_DRIVER(cuStreamSynchronize(stream));
    sw_driver.cuStreamDestroy_v2(stream);
    return result;
}

static cudaError_t bind(struct managed_table *table, CUlibrary library)
{
    unsigned long long id;
    SW_TRY(SW_DRIVER(cuCtxGetId(NULL, &id)));
    struct managed_binding *binding = table->bindings;
    while (binding && binding->context_id != id) binding = binding->next;
    if (!binding) {
        binding = calloc(1, sizeof *binding + table->count * sizeof(CUdeviceptr));
        SW_REQUIRE(binding, cudaErrorMemoryAllocation);
        binding->next = table->bindings;
        binding->context_id = id;
        table->bindings = binding;
    }
    bool changed = false;
    cudaError_t result = cudaSuccess;
    for (size_t i = 0; i < table->count && result == cudaSuccess; i++) {
        CUdeviceptr before = binding->addresses[i];
        result = device_address(table->variables[i].host, &binding->addresses[i]);
        changed |= before != binding->addresses[i];
    }
    if (changed && result == cudaSuccess) result = upload(library, binding->addresses);
    if (result != cudaSuccess) binding->addresses[0] = 0; /* so that the next call tries again */
    return result;
}

cudaError_t managed_bind(struct managed_table *table, CUlibrary library)
{
    /* A kernel's first use may fall inside a stream capture, which would otherwise forbid this work. */
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    SW_TRY(SW_DRIVER(cuThreadExchangeStreamCaptureMode(&mode)));
    pthread_mutex_lock(&table->lock);
    cudaError_t result = bind(table, library);
    pthread_mutex_unlock(&table->lock);
    sw_driver.cuThreadExchangeStreamCaptureMode(&mode);
    return result;
}
