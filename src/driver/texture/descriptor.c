/* From the API's three descriptions of a texture to the descriptor that the texture unit reads. */
#include "driver/texture/texture.h"

enum { LONGEST_PITCH = 2097120, MOST_PITCHED_COLUMNS = 131072, MOST_PITCHED_ROWS = 65000 };

static void set_format(struct sw_texture *texture, struct texel_format format)
{
    texture->encoding = format.encoding;
    texture->channels = format.channels;
    texture->channel_bytes = format.channel_bytes;
}

static void describe_levels(const CUarray *levels, unsigned count, struct sw_texture *texture)
{
    const CUDA_ARRAY3D_DESCRIPTOR *shape = &levels[0]->shape;
    bool has_layers = shape_has_layers(shape);
    set_format(texture, levels[0]->format);
    texture->start = levels[0]->start;
    texture->extent[0] = (uint32_t)shape->Width;
    if (shape->Height) texture->extent[texture->axes++] = (uint32_t)shape->Height;
    if (shape->Depth && !has_layers) texture->extent[texture->axes++] = (uint32_t)shape->Depth;
    if (has_layers) texture->layers = (uint32_t)shape->Depth;
    texture->is_layered = shape->Flags & CUDA_ARRAY3D_LAYERED;
    texture->level_count = count;
    for (unsigned i = 0; i < count; i++)
        texture->level_starts[i] = (uint32_t)((levels[i]->start - texture->start) / texel_bytes(levels[0]->format));
}

/* Linear and pitched resources begin alike. As on a GPU, either may claim more than its allocation holds. */
static CUresult describe_memory(const CUDA_RESOURCE_DESC *resource, struct sw_texture *texture)
{
    struct texel_format format;
    struct sw_range range;
    texture->start = resource->res.linear.devPtr;
    SW_TRY(texel_format_find(resource->res.linear.format, resource->res.linear.numChannels, &format));
    SW_REQUIRE(texture->start % TEXTURE_ALIGNMENT == 0 && memory_holds(texture->start, 1, &range),
               CUDA_ERROR_INVALID_VALUE);
    set_format(texture, format);
    if (resource->resType == CU_RESOURCE_TYPE_LINEAR) {
        size_t texels = resource->res.linear.sizeInBytes / texel_bytes(format);
        SW_REQUIRE(texels <= MOST_LINEAR_TEXELS, CUDA_ERROR_INVALID_VALUE);
        texture->extent[0] = (uint32_t)texels;
        texture->is_buffer = true;
        return CUDA_SUCCESS;
    }
    size_t width = resource->res.pitch2D.width, height = resource->res.pitch2D.height,
           pitch = resource->res.pitch2D.pitchInBytes;
    SW_REQUIRE(pitch % PITCH_ALIGNMENT == 0 && pitch <= LONGEST_PITCH, CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(width <= MOST_PITCHED_COLUMNS && height <= MOST_PITCHED_ROWS, CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(pitch / texel_bytes(format) * height + width < UINT32_MAX, CUDA_ERROR_NOT_SUPPORTED);
    texture->axes = 2;
    texture->extent[0] = height ? (uint32_t)width : 0;
    texture->extent[1] = (uint32_t)height;
    texture->row_padding = (uint32_t)(pitch / texel_bytes(format) - width);
    return CUDA_SUCCESS;
}

/* A view of some layers or levels starts at its first of each. */
static CUresult apply_view(const CUDA_RESOURCE_VIEW_DESC *view, bool is_mipmapped, struct sw_texture *texture)
{
    if (view->format != CU_RES_VIEW_FORMAT_NONE) {
        struct texel_format format;
        SW_TRY(texel_format_of_view(view->format, &format));
        SW_REQUIRE(texel_bytes(format) == texture->channels * texture->channel_bytes, CUDA_ERROR_INVALID_VALUE);
        set_format(texture, format);
    }
    SW_REQUIRE(view->width == texture->extent[0], CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(view->firstMipmapLevel <= view->lastMipmapLevel && view->lastMipmapLevel < texture->level_count,
               CUDA_ERROR_INVALID_VALUE);
    SW_REQUIRE(view->firstLayer <= view->lastLayer && view->lastLayer < texture->layers, CUDA_ERROR_INVALID_VALUE);
    if (texture->is_layered) texture->layers = view->lastLayer - view->firstLayer + 1;
    if (is_mipmapped) texture->level_count = view->lastMipmapLevel - view->firstMipmapLevel + 1;
    for (unsigned axis = 0; axis < 3; axis++)
        texture->extent[axis] = sw_level_extent(texture->extent[axis], view->firstMipmapLevel);
    for (unsigned i = 0; i < texture->level_count; i++) {
        uint32_t layer_texels = sw_level_extent(texture->extent[0], i) * sw_level_extent(texture->extent[1], i);
        texture->level_starts[i] = texture->level_starts[view->firstMipmapLevel + i] +
                                   (texture->is_layered ? view->firstLayer * layer_texels : 0);
    }
    return CUDA_SUCCESS;
}

static enum sw_encoding encoding_as_read(const struct sw_texture *texture, unsigned flags)
{
    enum sw_encoding encoding = texture->encoding;
    if (encoding <= SW_SIGNED && texture->channel_bytes < 4 && !(flags & CU_TRSF_READ_AS_INTEGER))
        encoding = encoding == SW_SIGNED ? SW_SNORM : SW_UNORM;
    return encoding == SW_UNORM && texture->channel_bytes == 1 && (flags & CU_TRSF_SRGB) ? SW_SRGB : encoding;
}

static CUresult apply_sampling(const CUDA_TEXTURE_DESC *sampling, struct sw_texture *texture)
{
    SW_REQUIRE(sampling->filterMode <= CU_TR_FILTER_MODE_LINEAR &&
                   sampling->mipmapFilterMode <= CU_TR_FILTER_MODE_LINEAR,
               CUDA_ERROR_INVALID_VALUE);
    texture->encoding = encoding_as_read(texture, sampling->flags);
    if (texture->is_buffer) return CUDA_SUCCESS;
    for (unsigned axis = 0; axis < 3; axis++) { /* programs often leave the modes of unused axes unset */
        SW_REQUIRE(axis >= texture->axes || sampling->addressMode[axis] <= CU_TR_ADDRESS_MODE_BORDER,
                   CUDA_ERROR_INVALID_VALUE);
        texture->address_modes[axis] = sampling->addressMode[axis] & 3;
    }
    sw_texture_set_border(texture, sampling->borderColor);
    texture->level_bias = sampling->mipmapLevelBias;
    texture->lowest_level = sampling->minMipmapLevelClamp;
    texture->highest_level = sampling->maxMipmapLevelClamp;
    texture->is_normalised |= (sampling->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
    texture->is_seamless = sampling->flags & CU_TRSF_SEAMLESS_CUBEMAP;
    texture->filters_texels = sampling->filterMode == CU_TR_FILTER_MODE_LINEAR && texture->encoding > SW_SIGNED;
    texture->filters_levels = sampling->mipmapFilterMode == CU_TR_FILTER_MODE_LINEAR && texture->encoding > SW_SIGNED;
    texture->is_anisotropic = sampling->maxAnisotropy > 1;
    return CUDA_SUCCESS;
}

CUresult descriptor_make(const CUDA_RESOURCE_DESC *resource, const CUDA_TEXTURE_DESC *sampling,
                         const CUDA_RESOURCE_VIEW_DESC *view, struct sw_texture *texture)
{
    SW_REQUIRE(resource && sampling && resource->resType <= CU_RESOURCE_TYPE_PITCH2D, CUDA_ERROR_INVALID_VALUE);
    memset(texture, 0, sizeof *texture); /* with its padding, since descriptors are compared as bytes */
    texture->axes = texture->extent[1] = texture->extent[2] = texture->layers = texture->level_count = 1;
    bool is_mipmapped = resource->resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
    if (is_mipmapped) {
        CUmipmappedArray mipmap = resource->res.mipmap.hMipmappedArray;
        SW_TRY(mipmap_check(mipmap));
        describe_levels(mipmap->levels, mipmap->level_count, texture);
        texture->is_normalised = true; /* whatever the flags say */
    } else if (resource->resType == CU_RESOURCE_TYPE_ARRAY) {
        SW_TRY(array_check(resource->res.array.hArray));
        describe_levels(&resource->res.array.hArray, 1, texture);
    } else {
        SW_REQUIRE(!view, CUDA_ERROR_INVALID_VALUE);
        SW_TRY(describe_memory(resource, texture));
    }
    if (view) SW_TRY(apply_view(view, is_mipmapped, texture));
    return apply_sampling(sampling, texture);
}
