# test: shell
# The driver API finds a module's static variables by their names in the source.
cat > module.cu <<'END'
static __constant__ int factor[2];
static __device__ int product;
static __device__ __noinline__ int scaled(int x) { return x * factor[1]; }
extern "C" __global__ void scale() { product = scaled(product); }
END
cat > main.c <<'END'
#include "check.h"
#include <cuda.h>
int main(void)
{
    CUcontext context;
    CUmodule module;
    CUfunction scale;
    CUdeviceptr factor, product;
    int result;
    CHECK_OK(cuInit(0));
    CHECK_OK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK_OK(cuCtxSetCurrent(context));
    CHECK_OK(cuModuleLoad(&module, "module.cubin"));
    CHECK_OK(cuModuleGetGlobal(&factor, NULL, module, "factor"));
    CHECK_OK(cuModuleGetGlobal(&product, NULL, module, "product"));
    CHECK_OK(cuModuleGetFunction(&scale, module, "scale"));
    CHECK_OK(cuMemsetD32(factor, 6, 2));
    CHECK_OK(cuMemsetD32(product, 7, 1));
    CHECK_OK(cuLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL));
    CHECK_OK(cuMemcpyDtoH(&result, product, sizeof result));
    CHECK_EQUAL(result, 42);
}
END
"$SOFTWARP" cc -cubin module.cu
"$SOFTWARP" cc main.c -I"$TESTS" -lcuda -o main
./main
