// test: run
// flags: -lcuda
// expect: cuMemFree takes 32-bit addresses
// expect: NVIDIA cubin or fatbin
/* Libraries, linking, logs, the forms of launch, and finding entry points. */
#include "common.h"

static void libraries(void)
{
    static const char ptx[] = PTX_HEADER ".visible .global .attribute(.managed) .u32 common = 1;\n"
                                         ".visible .global .u32 own = 2;\n"
                                         ".visible .entry step() { .reg .b32 a, b; ld.global.u32 a, [own];\n"
                                         "  red.global.add.u32 [common], a; st.global.u32 [own], 100; ret; }";
    CUlibrary library;
    CUkernel kernel;
    CUdeviceptr common;
    int bytes;
    CHECK_OK(cuLibraryLoadData(&library, ptx, NULL, NULL, 0, NULL, NULL, 0));
    CHECK_OK(cuLibraryGetKernel(&kernel, library, "step"));
    CHECK_OK(cuLibraryGetManaged(&common, NULL, library, "common"));
    CHECK_OK(cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 60000, kernel, 0));
    for (int round = 0; round < 2; round++) {
        CUcontext context = open_context(0);
        CUlaunchConfig config = {1, 1, 1, 1, 1, 1, 60000, NULL, NULL, 0};
        CHECK_OK(cuLaunchKernelEx(&config, (CUfunction)kernel, NULL, NULL));
        CHECK_OK(cuCtxSynchronize());
        CHECK_OK(cuCtxDestroy(context));
    }
    CHECK_EQUAL(*(unsigned *)common, 5);
    CHECK_OK(cuKernelGetAttribute(&bytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kernel, 0));
    CHECK_EQUAL(bytes, 60000);
    CHECK_OK(cuLibraryUnload(library));
}

static void linking(void)
{
    static char caller[] = PTX_HEADER ".extern .func (.param .b32 r) seven();\n"
                                      ".visible .entry k(.param .u64 p) { .reg .b64 a; .reg .b32 v; .param .b32 r;\n"
                                      "  call (r), seven, (); ld.param.b32 v, [r]; ld.param.u64 a, [p];\n"
                                      "  st.global.u32 [a], v; ret; }";
    static char callee[] = PTX_HEADER ".visible .func (.param .b32 r) seven() { st.param.b32 [r], 7; ret; }";
    CUlinkState link;
    void *image;
    CUdeviceptr word = allocate_zeros(4);
    CHECK_OK(cuLinkCreate(0, NULL, NULL, &link));
    CHECK_OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, caller, sizeof caller, "caller", 0, NULL, NULL));
    CHECK_OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, callee, sizeof callee, "callee", 0, NULL, NULL));
    CHECK_OK(cuLinkComplete(link, &image, NULL));
    CUfunction function = load_kernel(image, "k");
    CHECK_OK(cuLinkDestroy(link));
    CHECK_OK(launch_one(function, NULL, word, 0));
    CHECK_EQUAL(read_word(word), 7);
}

static void old_launch(void)
{
    CUfunction append = load_kernel(kernels_ptx, "append");
    CUdeviceptr word = allocate_zeros(4);
    CHECK_OK(cuFuncSetBlockShape(append, 1, 1, 1));
    CHECK_OK(cuParamSetv(append, 0, &word, 8));
    CHECK_OK(cuParamSeti(append, 8, 4));
    CHECK_OK(cuParamSetSize(append, 12));
    CHECK_OK(cuLaunchGrid(append, 1, 1));
    CHECK_OK(cuLaunch(append));
    CHECK_EQUAL(read_word(word), 44);
}

/* As many blocks as fit all wait for each other, on the workspace that cooperative groups use. */
static void cooperative_launch(void)
{
    static const char ptx[] =
        PTX_HEADER ".visible .entry meet(.param .u64 p) { .reg .b32 high, low, n, v, t; .reg .b64 w, a; .reg .pred q;\n"
                   "  mov.u32 t, %tid.x; setp.ne.u32 q, t, 0; @q ret;\n"
                   "  mov.u32 high, %envreg1; mov.u32 low, %envreg2; mov.b64 w, {low, high}; mov.u32 n, %nctaid.x;\n"
                   "  red.add.u32 [w+4], 1;\n"
                   "  again: ld.volatile.u32 v, [w+4]; setp.lt.u32 q, v, n; @q bra again;\n"
                   "  ld.param.u64 a, [p]; red.global.add.u32 [a], v; ret; }";
    CUfunction meet = load_kernel(ptx, "meet");
    CUdeviceptr sum = allocate_zeros(4);
    int blocks, threads;
    CHECK_OK(cuOccupancyMaxPotentialBlockSize(&blocks, &threads, meet, NULL, 0, 0));
    CHECK_EQUAL(threads, 1024);
    unsigned count = (unsigned)blocks;
    CHECK_OK(cuLaunchCooperativeKernel(meet, count, 1, 1, 1024, 1, 1, 0, NULL, (void *[]){&sum}));
    CHECK_EQUAL(read_word(sum), count * count);
    CHECK_EQUAL(cuLaunchCooperativeKernel(meet, count + 1, 1, 1, 1024, 1, 1, 0, NULL, (void *[]){&sum}),
                CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);
}

static void *find(const char *name, int version, cuuint64_t flags)
{
    void *function;
    CHECK_OK(cuGetProcAddress(name, &function, version, flags, NULL));
    CHECK(function);
    return function;
}

CUresult retired_free(unsigned address) __asm__("cuMemFree");

static void entry_points(void)
{
    CHECK_EQUAL(retired_free(0), CUDA_ERROR_NOT_SUPPORTED);
    typedef CUresult get_id(CUstream, unsigned long long *);
    unsigned long long ids[4];
    CHECK_OK(((get_id *)find("cuStreamGetId", 12000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM))(NULL, &ids[0]));
    CHECK_OK(cuStreamGetId(CU_STREAM_PER_THREAD, &ids[1]));
    CHECK_OK(((get_id *)find("cuStreamGetId", 12000, 0))(NULL, &ids[2]));
    CHECK_OK(cuStreamGetId(CU_STREAM_LEGACY, &ids[3]));
    CHECK(ids[0] == ids[1] && ids[1] != ids[2] && ids[2] == ids[3]);
    CUcontext context;
    unsigned flags;
    CHECK_OK(
        ((CUresult(*)(CUcontext *, unsigned, CUdevice))find("cuCtxCreate", 11000, 0))(&context, CU_CTX_SCHED_YIELD, 0));
    CHECK_OK(cuCtxGetFlags(&flags));
    CHECK_EQUAL(flags & CU_CTX_SCHED_MASK, CU_CTX_SCHED_YIELD);
    CHECK_OK(((CUresult(*)(CUcontext))find("cuCtxDestroy", 3000, 0))(context));
}

static void bad_images(void)
{
    static const char cubin[64] = "\177ELF\2\1\1";
    char log[256] = "";
    CUmodule module;
    CUjit_option names[] = {CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_ERROR_LOG_BUFFER};
    void *values[] = {(void *)sizeof log, log};
    CHECK_EQUAL(cuModuleLoadDataEx(&module, PTX_HEADER ".entry k() {\n  nonsense; }", 2, names, values),
                CUDA_ERROR_INVALID_PTX);
    CHECK(strstr(log, "line 5, column 3") && (size_t)values[0] == strlen(log));
    CHECK_EQUAL(cuModuleLoadData(&module, cubin), CUDA_ERROR_NO_BINARY_FOR_GPU);
}

int main(void)
{
    open_context(0);
    libraries();
    linking();
    old_launch();
    cooperative_launch();
    entry_points();
    bad_images();
}
