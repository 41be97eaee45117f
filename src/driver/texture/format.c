/* The formats that a texel can have. */
#include "driver/texture/texture.h"

static const struct format_row {
    CUarray_format first;
    CUresourceViewFormat first_view;
    enum sw_encoding encoding;
    uint32_t channel_bytes;
} rows[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, CU_RES_VIEW_FORMAT_UINT_1X8, SW_UNSIGNED, 1},
    {CU_AD_FORMAT_UNSIGNED_INT16, CU_RES_VIEW_FORMAT_UINT_1X16, SW_UNSIGNED, 2},
    {CU_AD_FORMAT_UNSIGNED_INT32, CU_RES_VIEW_FORMAT_UINT_1X32, SW_UNSIGNED, 4},
    {CU_AD_FORMAT_SIGNED_INT8, CU_RES_VIEW_FORMAT_SINT_1X8, SW_SIGNED, 1},
    {CU_AD_FORMAT_SIGNED_INT16, CU_RES_VIEW_FORMAT_SINT_1X16, SW_SIGNED, 2},
    {CU_AD_FORMAT_SIGNED_INT32, CU_RES_VIEW_FORMAT_SINT_1X32, SW_SIGNED, 4},
    {CU_AD_FORMAT_HALF, CU_RES_VIEW_FORMAT_FLOAT_1X16, SW_HALF, 2},
    {CU_AD_FORMAT_FLOAT, CU_RES_VIEW_FORMAT_FLOAT_1X32, SW_FLOAT, 4},
    {CU_AD_FORMAT_UNORM_INT8X1, CU_RES_VIEW_FORMAT_NONE, SW_UNORM, 1},
    {CU_AD_FORMAT_UNORM_INT16X1, CU_RES_VIEW_FORMAT_NONE, SW_UNORM, 2},
    {CU_AD_FORMAT_SNORM_INT8X1, CU_RES_VIEW_FORMAT_NONE, SW_SNORM, 1},
    {CU_AD_FORMAT_SNORM_INT16X1, CU_RES_VIEW_FORMAT_NONE, SW_SNORM, 2},
};

static CUresult refuse_format(void)
{
    sw_say("block-compressed, packed and planar texel formats are not supported");
    return CUDA_ERROR_NOT_SUPPORTED;
}

/* Formats that name their number of channels, as views and the normalised ones do, come in runs: 1, 2 and 4. */
CUresult texel_format_find(CUarray_format format, unsigned channels, struct texel_format *found)
{
    SW_REQUIRE(channels == 1 || channels == 2 || channels == 4, CUDA_ERROR_INVALID_VALUE);
    for (const struct format_row *row = rows; row < rows + SW_COUNT_OF(rows); row++) {
        *found = (struct texel_format){row->encoding, channels, row->channel_bytes};
        if (format == row->first + (row->first_view ? 0 : channels / 2)) return CUDA_SUCCESS;
    }
    SW_REQUIRE(format == CU_AD_FORMAT_UNORM_INT_101010_2 ||
                   (format >= CU_AD_FORMAT_BC1_UNORM && format < CU_AD_FORMAT_UNORM_INT8X1),
               CUDA_ERROR_INVALID_VALUE);
    return refuse_format();
}

CUresult texel_format_of_view(CUresourceViewFormat format, struct texel_format *found)
{
    SW_REQUIRE(format <= CU_RES_VIEW_FORMAT_UNSIGNED_BC7, CUDA_ERROR_INVALID_VALUE);
    for (const struct format_row *row = rows; row < rows + SW_COUNT_OF(rows); row++) {
        if (!row->first_view || format < row->first_view || format > row->first_view + 2) continue;
        *found = (struct texel_format){row->encoding, 1U << (format - row->first_view), row->channel_bytes};
        return CUDA_SUCCESS;
    }
    return refuse_format();
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t *texels, CUarray_format format, unsigned channels, CUdevice device)
{
    struct texel_format found;
    SW_TRY(device_find(device, NULL));
    SW_REQUIRE(texels, CUDA_ERROR_INVALID_VALUE);
    SW_TRY(texel_format_find(format, channels, &found));
    *texels = MOST_LINEAR_TEXELS;
    return CUDA_SUCCESS;
}
