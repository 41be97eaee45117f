// The driver API: one module loaded into two contexts, each with its own variables, chosen by the context stack.
//     softwarp run examples/contexts_and_modules.cu -lcuda
#include <cstdio>
#include <cstdlib>
#include <cuda.h>

static void check(CUresult result)
{
    if (result == CUDA_SUCCESS) return;
    const char *message = "unknown";
    cuGetErrorString(result, &message);
    fprintf(stderr, "CUDA error: %s\n", message);
    exit(EXIT_FAILURE);
}

// `softwarp cc -ptx` makes such text from CUDA source, and cuModuleLoad reads it from a file.
static const char ptx[] = R"(
.version 7.0
.target sm_75
.address_size 64
.visible .global .u32 visits;
.visible .entry visit()
{
    red.global.add.u32 [visits], 1;
    ret;
}
)";

struct Workspace {
    CUcontext context;
    CUmodule module;
};

static Workspace open_workspace(CUdevice device)
{
    Workspace workspace;
    check(cuCtxCreate(&workspace.context, nullptr, 0, device)); // this also pushes it
    check(cuModuleLoadData(&workspace.module, ptx));
    check(cuCtxPopCurrent(nullptr));
    return workspace;
}

// Calls go to the context on top of this thread's stack. Pushing and popping leaves the caller's as it was.
static unsigned visit(Workspace workspace, unsigned threads)
{
    CUfunction kernel;
    CUdeviceptr variable;
    unsigned visits;
    check(cuCtxPushCurrent(workspace.context));
    check(cuModuleGetFunction(&kernel, workspace.module, "visit"));
    check(cuModuleGetGlobal(&variable, nullptr, workspace.module, "visits"));
    check(cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr, nullptr, nullptr));
    check(cuMemcpyDtoH(&visits, variable, sizeof visits));
    check(cuCtxPopCurrent(nullptr));
    return visits;
}

int main()
{
    CUdevice device;
    check(cuInit(0));
    check(cuDeviceGet(&device, 0));
    Workspace first = open_workspace(device), second = open_workspace(device);
    visit(first, 100);
    unsigned in_second = visit(second, 7), in_first = visit(first, 100);
    printf("%u visits in the first context and %u in the second\n", in_first, in_second);
    check(cuCtxDestroy(first.context)); // with its module and all its memory
    check(cuCtxDestroy(second.context));
    return in_first == 200 && in_second == 7 ? EXIT_SUCCESS : EXIT_FAILURE;
}
