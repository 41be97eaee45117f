// Texture and surface instructions that only PTX reaches, on references that the driver API binds.
// The expected output was recorded on an H200.
// test: run
// flags: -lcuda
#include "check.h"
#include <cuda.h>

#define SHOW(call) printf("%d %s\n", (int)(call), #call)

static const char ptx[] = ".version 8.0\n.target sm_80\n.address_size 64\n"
                          ".global .texref picture;\n.global .surfref counters;\n"
                          ".visible .entry fetch(.param .u64 results) {\n"
                          "  .reg .b32 %r<32>; .reg .b64 %out;\n"
                          "  ld.param.u64 %out, [results];\n"
                          "  tex.2d.v4.f32.f32 {%r0, %r1, %r2, %r3}, [picture, {0f40200000, 0f3fc00000}], {-2, 1};\n"
                          "  tex.2d.v4.f32.s32 {%r4, %r5, %r6, %r7}, [picture, {3, 2}];\n"
                          "  tld4.g.2d.v4.f32.f32 {%r8, %r9, %r10, %r11}, [picture, {0f40000000, 0f3f800000}];\n"
                          "  tex.2d.v2.f16x2.f32 {%r12, %r13}, [picture, {0f3fc00000, 0f3fc00000}];\n"
                          "  txq.width.b32 %r14, [picture];\n"
                          "  txq.height.b32 %r15, [picture];\n"
                          "  st.v4.b32 [%out], {%r0, %r1, %r2, %r3};\n"
                          "  st.v4.b32 [%out+16], {%r4, %r5, %r6, %r7};\n"
                          "  st.v4.b32 [%out+32], {%r8, %r9, %r10, %r11};\n"
                          "  st.v4.b32 [%out+48], {%r12, %r13, %r14, %r15};\n"
                          "  ret;\n}\n"
                          ".visible .entry count(.param .u64 results) {\n"
                          "  .reg .b32 %lane, %value;\n"
                          "  mov.u32 %lane, %tid.x;\n"
                          "  sub.s32 %value, %lane, 7;\n"
                          "  sured.b.add.1d.u32.trap [counters, {0}], %lane;\n"
                          "  sured.b.min.1d.s32.trap [counters, {4}], %value;\n"
                          "  sured.b.max.1d.u32.trap [counters, {8}], %value;\n"
                          "  sured.b.or.1d.b32.trap [counters, {12}], %lane;\n"
                          "  suq.width.b32 %value, [counters];\n"
                          "  sured.b.add.1d.u32.clamp [counters, {400}], %value;\n"
                          "  ret;\n}\n"
                          ".visible .entry stray(.param .u64 results) {\n"
                          "  sust.b.1d.b32.trap [counters, {20}], {1};\n"
                          "  ret;\n}\n";

static CUmodule module;
static CUdeviceptr results;

static CUresult run(const char *kernel, unsigned threads)
{
    CUfunction function;
    CHECK_OK(cuModuleGetFunction(&function, module, kernel));
    CHECK_OK(cuLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, NULL, (void *[]){&results}, NULL));
    return cuCtxSynchronize();
}

static void show(const unsigned *words, unsigned count)
{
    for (unsigned i = 0; i < count; i++) printf("%x%c", words[i], i + 1 < count ? ' ' : '\n');
}

static void test_texture(void)
{
    float texels[24];
    for (int i = 0; i < 24; i++) texels[i] = (float)i;
    CUarray array, bound;
    CUtexref picture;
    CHECK_OK(cuArrayCreate(&array, &(CUDA_ARRAY_DESCRIPTOR){4, 3, CU_AD_FORMAT_FLOAT, 2}));
    CHECK_OK(cuMemcpy2D(&(CUDA_MEMCPY2D){.srcMemoryType = CU_MEMORYTYPE_HOST,
                                         .srcHost = texels,
                                         .srcPitch = 32,
                                         .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                                         .dstArray = array,
                                         .WidthInBytes = 32,
                                         .Height = 3}));
    SHOW(cuModuleGetTexRef(&picture, module, "absent"));
    SHOW(cuModuleGetTexRef(&picture, module, "counters"));
    CHECK_OK(cuModuleGetTexRef(&picture, module, "picture"));
    CUaddress_mode mode;
    unsigned flags;
    CHECK_OK(cuTexRefGetAddressMode(&mode, picture, 0));
    CHECK_OK(cuTexRefGetFlags(&flags, picture));
    printf("defaults: mode %d, flags %u\n", mode, flags);
    SHOW(cuTexRefGetArray(&bound, picture));
    SHOW(cuTexRefSetAddressMode(picture, 3, CU_TR_ADDRESS_MODE_CLAMP));
    CHECK_OK(cuTexRefSetArray(picture, array, CU_TRSA_OVERRIDE_FORMAT));
    CHECK_OK(cuTexRefGetArray(&bound, picture));
    CHECK(bound == array);
    CHECK_OK(run("fetch", 1));
    unsigned words[16];
    CHECK_OK(cuMemcpyDtoH(words, results, sizeof words));
    show(words, 16);
}

static void test_surface(void)
{
    unsigned words[5] = {0};
    CUarray array;
    CUsurfref counters;
    CHECK_OK(cuArray3DCreate(
        &array, &(CUDA_ARRAY3D_DESCRIPTOR){5, 0, 0, CU_AD_FORMAT_UNSIGNED_INT32, 1, CUDA_ARRAY3D_SURFACE_LDST}));
    CHECK_OK(cuMemcpyHtoA(array, 0, words, sizeof words));
    SHOW(cuMemcpyHtoA(array, 4, words, sizeof words));
    CHECK_OK(cuModuleGetSurfRef(&counters, module, "counters"));
    CHECK_OK(cuSurfRefSetArray(counters, array, 0));
    CHECK_OK(run("count", 40));
    CHECK_OK(cuMemcpyAtoH(words, array, 0, sizeof words));
    show(words, 5);
    SHOW(run("stray", 1));
}

int main(void)
{
    CUcontext context;
    CHECK_OK(cuInit(0));
    CHECK_OK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK_OK(cuCtxSetCurrent(context));
    CHECK_OK(cuModuleLoadData(&module, ptx));
    CHECK_OK(cuMemAlloc(&results, 64));
    test_texture();
    test_surface();
}
