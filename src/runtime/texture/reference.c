/* texture<> and surface<> variables: each is a .texref or .surfref of its module, which the driver binds. */
#include "runtime/texture/texture.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

struct binding {
    struct binding *next;
    const struct textureReference *variable;
    CUcontext context;
    struct textureReference applied; /* the variable as the driver last heard of it */
    CUDA_RESOURCE_DESC resource;
    size_t offset;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the list and its members */
static struct binding *bindings;
static atomic_bool any_was_bound;

static cudaError_t find_texture(const struct textureReference *variable, CUtexref *reference)
{
    CUmodule module;
    const char *name;
    SW_REQUIRE(sw_runtime_reference(variable, &module, &name) == cudaSuccess, cudaErrorInvalidTexture);
    SW_REQUIRE(sw_driver.cuModuleGetTexRef(reference, module, name) == CUDA_SUCCESS, cudaErrorInvalidTexture);
    return cudaSuccess;
}

static CUcontext current_context(void)
{
    CUcontext context = NULL;
    sw_driver.cuCtxGetCurrent(&context);
    return context;
}

/* The link that leads to the variable's binding in this context, or the list's end. */
static struct binding **link_to(const struct textureReference *variable)
{
    CUcontext context = current_context();
    struct binding **link = &bindings;
    while (*link && ((*link)->variable != variable || (*link)->context != context)) link = &(*link)->next;
    return link;
}

static cudaError_t apply_sampling(CUtexref reference, struct binding *binding)
{
    const struct textureReference *variable = binding->variable;
    struct cudaTextureDesc wanted = {
        .addressMode = {variable->addressMode[0], variable->addressMode[1], variable->addressMode[2]},
        .filterMode = variable->filterMode,
        .readMode = variable->__readMode,
        .sRGB = variable->sRGB,
        .normalizedCoords = variable->normalized,
        .disableTrilinearOptimization = variable->disableTrilinearOptimization,
    };
    CUDA_TEXTURE_DESC sampling;
    SW_TRY(sw_runtime_sampling(&wanted, &binding->resource, &sampling));
    for (int axis = 0; axis < 3; axis++)
        SW_TRY(SW_DRIVER(cuTexRefSetAddressMode(reference, axis, sampling.addressMode[axis])));
    SW_TRY(SW_DRIVER(cuTexRefSetFilterMode(reference, sampling.filterMode)));
    SW_TRY(SW_DRIVER(cuTexRefSetFlags(reference, sampling.flags)));
    SW_TRY(SW_DRIVER(cuTexRefSetMaxAnisotropy(reference, variable->maxAnisotropy)));
    SW_TRY(SW_DRIVER(cuTexRefSetMipmapFilterMode(reference, (CUfilter_mode)variable->mipmapFilterMode)));
    SW_TRY(SW_DRIVER(cuTexRefSetMipmapLevelBias(reference, variable->mipmapLevelBias)));
    SW_TRY(SW_DRIVER(
        cuTexRefSetMipmapLevelClamp(reference, variable->minMipmapLevelClamp, variable->maxMipmapLevelClamp)));
    binding->applied = *variable;
    return cudaSuccess;
}

static cudaError_t apply_pitched(CUtexref reference, struct binding *binding)
{
    __typeof__(binding->resource.res.pitch2D) pitched = binding->resource.res.pitch2D;
    CUdevice device;
    int alignment;
    SW_TRY(SW_DRIVER(cuCtxGetDevice(&device)));
    SW_TRY(SW_DRIVER(cuDeviceGetAttribute(&alignment, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, device)));
    binding->offset = pitched.devPtr % (unsigned)alignment;
    int channel_bits = sw_runtime_channel_format((struct sw_texel_format){pitched.format, pitched.numChannels}).x;
    size_t texels_before = binding->offset * 8 / pitched.numChannels / (unsigned)channel_bits;
    CUDA_ARRAY_DESCRIPTOR shape = {pitched.width + texels_before, pitched.height, pitched.format, pitched.numChannels};
    return SW_DRIVER(
        cuTexRefSetAddress2D_v3(reference, &shape, pitched.devPtr - binding->offset, pitched.pitchInBytes));
}

static cudaError_t apply_resource(CUtexref reference, struct binding *binding)
{
    const CUDA_RESOURCE_DESC *resource = &binding->resource;
    if (resource->resType == CU_RESOURCE_TYPE_ARRAY)
        return SW_DRIVER(cuTexRefSetArray(reference, resource->res.array.hArray, CU_TRSA_OVERRIDE_FORMAT));
    if (resource->resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY)
        return SW_DRIVER(
            cuTexRefSetMipmappedArray(reference, resource->res.mipmap.hMipmappedArray, CU_TRSA_OVERRIDE_FORMAT));
    SW_TRY(SW_DRIVER(cuTexRefSetFormat(reference, resource->res.linear.format, (int)resource->res.linear.numChannels)));
    if (resource->resType == CU_RESOURCE_TYPE_PITCH2D) return apply_pitched(reference, binding);
    return SW_DRIVER(cuTexRefSetAddress_v2(&binding->offset, reference, resource->res.linear.devPtr,
                                           resource->res.linear.sizeInBytes));
}

static cudaError_t remember(struct binding made)
{
    pthread_mutex_lock(&lock);
    struct binding **link = link_to(made.variable);
    if (!*link) *link = calloc(1, sizeof **link);
    struct binding *kept = *link;
    if (kept) {
        made.next = kept->next;
        *kept = made;
    }
    pthread_mutex_unlock(&lock);
    any_was_bound = true;
    return kept ? cudaSuccess : cudaErrorMemoryAllocation;
}

static cudaError_t bind(size_t *offset, const struct textureReference *variable,
                        const struct cudaResourceDesc *resource)
{
    CUtexref reference;
    struct binding binding = {.variable = variable, .context = current_context()};
    SW_TRY(find_texture(variable, &reference));
    SW_TRY(sw_runtime_resource(resource, &binding.resource));
    SW_TRY(apply_sampling(reference, &binding));
    SW_TRY(apply_resource(reference, &binding));
    SW_REQUIRE(offset || binding.offset == 0, cudaErrorInvalidValue);
    if (offset) *offset = binding.offset;
    return remember(binding);
}

static cudaError_t bind_linear(size_t *offset, const struct textureReference *variable, const void *address,
                               const struct cudaChannelFormatDesc *format, size_t bytes)
{
    SW_REQUIRE(format, cudaErrorInvalidChannelDescriptor);
    CUdeviceptr start;
    size_t allocated;
    if (sw_driver.cuMemGetAddressRange_v2(&start, &allocated, (CUdeviceptr)address) == CUDA_SUCCESS &&
        bytes > start + allocated - (CUdeviceptr)address)
        bytes = start + allocated - (CUdeviceptr)address; /* the default size means "all of it" */
    return bind(
        offset, variable,
        &(struct cudaResourceDesc){.resType = cudaResourceTypeLinear, .res.linear = {(void *)address, *format, bytes}});
}

static cudaError_t bind_pitched(size_t *offset, const struct textureReference *variable, const void *address,
                                const struct cudaChannelFormatDesc *format, size_t width, size_t height, size_t pitch)
{
    SW_REQUIRE(format, cudaErrorInvalidChannelDescriptor);
    return bind(offset, variable,
                &(struct cudaResourceDesc){.resType = cudaResourceTypePitch2D,
                                           .res.pitch2D = {(void *)address, *format, width, height, pitch}});
}

static cudaError_t unbind(const struct textureReference *variable)
{
    CUtexref reference;
    SW_TRY(find_texture(variable, &reference));
    pthread_mutex_lock(&lock);
    struct binding **link = link_to(variable), *binding = *link;
    if (binding) *link = binding->next;
    pthread_mutex_unlock(&lock);
    free(binding);
    return SW_DRIVER(cuTexRefSetAddress_v2(&(size_t){0}, reference, 0, 0));
}

static cudaError_t query_offset(size_t *offset, const struct textureReference *variable)
{
    CUtexref reference;
    SW_TRY(find_texture(variable, &reference));
    SW_REQUIRE(offset, cudaErrorInvalidValue);
    pthread_mutex_lock(&lock);
    const struct binding *binding = *link_to(variable);
    if (binding) *offset = binding->offset;
    pthread_mutex_unlock(&lock);
    return binding ? cudaSuccess : cudaErrorInvalidTextureBinding;
}

/* A variable is read only once it is found, since its library may be gone. */
cudaError_t sw_runtime_refresh_references(void)
{
    if (!any_was_bound) return cudaSuccess;
    cudaError_t result = cudaSuccess;
    CUcontext context = current_context();
    CUtexref reference;
    pthread_mutex_lock(&lock);
    for (struct binding *binding = bindings; binding && !result; binding = binding->next)
        if (binding->context == context && find_texture(binding->variable, &reference) == cudaSuccess &&
            memcmp((const char *)binding->variable, (const char *)&binding->applied, sizeof binding->applied) != 0)
            result = apply_sampling(reference, binding);
    pthread_mutex_unlock(&lock);
    return result == cudaErrorInvalidResourceHandle ? cudaSuccess : result; /* its array was freed */
}

static cudaError_t find_surface(const struct surfaceReference *variable, CUsurfref *reference)
{
    CUmodule module;
    const char *name;
    SW_REQUIRE(sw_runtime_reference(variable, &module, &name) == cudaSuccess, cudaErrorInvalidSurface);
    SW_REQUIRE(sw_driver.cuModuleGetSurfRef(reference, module, name) == CUDA_SUCCESS, cudaErrorInvalidSurface);
    return cudaSuccess;
}

static cudaError_t bind_surface(const struct surfaceReference *variable, cudaArray_const_t array)
{
    CUsurfref reference;
    SW_TRY(find_surface(variable, &reference));
    return SW_DRIVER(cuSurfRefSetArray(reference, (CUarray)array, 0));
}

cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference, const void *address,
                            const struct cudaChannelFormatDesc *format, size_t bytes)
{
    SW_RUN(bind_linear(offset, reference, address, format, bytes));
}

cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference, const void *address,
                              const struct cudaChannelFormatDesc *format, size_t width, size_t height, size_t pitch)
{
    SW_RUN(bind_pitched(offset, reference, address, format, width, height, pitch));
}

/* An array knows its own format. */
cudaError_t cudaBindTextureToArray(const struct textureReference *reference, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format)
{
    (void)format;
    SW_RUN(bind(NULL, reference,
                &(struct cudaResourceDesc){.resType = cudaResourceTypeArray, .res.array = {(cudaArray_t)array}}));
}

cudaError_t cudaBindTextureToMipmappedArray(const struct textureReference *reference, cudaMipmappedArray_const_t mipmap,
                                            const struct cudaChannelFormatDesc *format)
{
    (void)format;
    SW_RUN(bind(NULL, reference,
                &(struct cudaResourceDesc){.resType = cudaResourceTypeMipmappedArray,
                                           .res.mipmap = {(cudaMipmappedArray_t)mipmap}}));
}

cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *reference, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format)
{
    (void)format;
    SW_RUN(bind_surface(reference, array));
}

cudaError_t cudaUnbindTexture(const struct textureReference *reference) { SW_RUN(unbind(reference)); }

cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const struct textureReference *reference)
{
    SW_RUN(query_offset(offset, reference));
}

cudaError_t cudaGetTextureReference(const struct textureReference **reference, const void *symbol)
{
    if (reference) *reference = symbol;
    SW_RUN(reference ? find_texture(symbol, &(CUtexref){0}) : cudaErrorInvalidValue);
}

cudaError_t cudaGetSurfaceReference(const struct surfaceReference **reference, const void *symbol)
{
    if (reference) *reference = symbol;
    SW_RUN(reference ? find_surface(symbol, &(CUsurfref){0}) : cudaErrorInvalidValue);
}
