# test: shell
# __isGridConstant is right with every clang.
. "$TESTS/lib.sh"
cat >ask.cu <<'END'
#include <curand_philox4x32_x.h>
#include <math_functions.h>
__device__ __noinline__ int read(const int *at) { return *at; }
__global__ void ask(int4 copied, const __grid_constant__ int4 parameter, const __grid_constant__ int2 other)
{
    int local = copied.x++;
    printf("%u %u %u %u %d", __isGridConstant(&local), __isGridConstant(&copied), __isGridConstant(&parameter),
           __isGridConstant(&other.y), read(&parameter.z) + other.y);
}
int main()
{
    ask<<<1, 1>>>({}, {1, 2, 3, 4}, {0, 4});
    return cudaDeviceSynchronize() != cudaSuccess;
}
END
"$SOFTWARP" cc -M ask.cu >rule
holds rule "$BUILD/include/math_functions.h"
for option in -O2 -G; do
    "$SOFTWARP" cc $option ask.cu
    same "$(./a.out)" '0 0 1 1 7'
done
