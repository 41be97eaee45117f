/* Channel formats, to and from the driver's terms. */
#include "runtime/texture/texture.h"

#include "base/arena.h"

static const struct format_row {
    enum cudaChannelFormatKind kind;
    int bits;
    unsigned channels; /* 0 for any */
    CUarray_format format;
} rows[] = {
    {cudaChannelFormatKindUnsigned, 8, 0, CU_AD_FORMAT_UNSIGNED_INT8},
    {cudaChannelFormatKindUnsigned, 16, 0, CU_AD_FORMAT_UNSIGNED_INT16},
    {cudaChannelFormatKindUnsigned, 32, 0, CU_AD_FORMAT_UNSIGNED_INT32},
    {cudaChannelFormatKindSigned, 8, 0, CU_AD_FORMAT_SIGNED_INT8},
    {cudaChannelFormatKindSigned, 16, 0, CU_AD_FORMAT_SIGNED_INT16},
    {cudaChannelFormatKindSigned, 32, 0, CU_AD_FORMAT_SIGNED_INT32},
    {cudaChannelFormatKindFloat, 16, 0, CU_AD_FORMAT_HALF},
    {cudaChannelFormatKindFloat, 32, 0, CU_AD_FORMAT_FLOAT},
#define NORMALISED(sign, prefix, bits, channels)                                 \
    {cudaChannelFormatKind##sign##Normalized##bits##X##channels, bits, channels, \
     CU_AD_FORMAT_##prefix##_INT##bits##X##channels}
    NORMALISED(Unsigned, UNORM, 8, 1),
    NORMALISED(Unsigned, UNORM, 8, 2),
    NORMALISED(Unsigned, UNORM, 8, 4),
    NORMALISED(Unsigned, UNORM, 16, 1),
    NORMALISED(Unsigned, UNORM, 16, 2),
    NORMALISED(Unsigned, UNORM, 16, 4),
    NORMALISED(Signed, SNORM, 8, 1),
    NORMALISED(Signed, SNORM, 8, 2),
    NORMALISED(Signed, SNORM, 8, 4),
    NORMALISED(Signed, SNORM, 16, 1),
    NORMALISED(Signed, SNORM, 16, 2),
    NORMALISED(Signed, SNORM, 16, 4),
#undef NORMALISED
};

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

/* 0 unless there are 1, 2 or 4 of one size. */
static unsigned channel_count(const struct cudaChannelFormatDesc *channels)
{
    if (channels->y == channels->x && channels->z == channels->x && channels->w == channels->x) return 4;
    if (channels->z || channels->w) return 0;
    return channels->y == channels->x ? 2 : channels->y == 0;
}

cudaError_t sw_runtime_texel_format(const struct cudaChannelFormatDesc *channels, struct sw_texel_format *format)
{
    SW_REQUIRE(channels, cudaErrorInvalidValue);
    unsigned count = channel_count(channels);
    for (const struct format_row *row = rows; count && row < rows + SW_COUNT_OF(rows); row++) {
        if (row->kind != channels->f || row->bits != channels->x || (row->channels && row->channels != count)) continue;
        *format = (struct sw_texel_format){row->format, count};
        return cudaSuccess;
    }
    if (channels->f != cudaChannelFormatKindNV12 && channels->f < cudaChannelFormatKindUnsignedBlockCompressed1)
        return cudaErrorInvalidChannelDescriptor;
    sw_say("block-compressed, packed and planar channel formats are not supported");
    return cudaErrorNotSupported;
}

struct cudaChannelFormatDesc sw_runtime_channel_format(struct sw_texel_format format)
{
    for (const struct format_row *row = rows; row < rows + SW_COUNT_OF(rows); row++) {
        if (row->format != format.format) continue;
        int second = format.channels > 1 ? row->bits : 0, rest = format.channels > 2 ? row->bits : 0;
        return cudaCreateChannelDesc(row->bits, second, rest, rest, row->kind);
    }
    return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
}

cudaError_t sw_runtime_texel_bytes(cudaArray_const_t array, size_t *bytes)
{
    CUDA_ARRAY3D_DESCRIPTOR shape;
    SW_TRY(SW_DRIVER(cuArray3DGetDescriptor_v2(&shape, (CUarray)array)));
    int bits = sw_runtime_channel_format((struct sw_texel_format){shape.Format, shape.NumChannels}).x;
    SW_REQUIRE(bits, cudaErrorNotSupported);
    *bytes = (size_t)bits / 8 * shape.NumChannels;
    return cudaSuccess;
}
