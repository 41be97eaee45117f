# test: shell
# The headers of the small and complex types serve plain C and C++ too.
cat >types.c <<'END'
#include <cuComplex.h>
#include <cuda_fp8.h>
#include <math_constants.h>
int main(void)
{
    __half_raw one = {0x3c00};
    if (cuCabs(cuCmul(make_cuDoubleComplex(0, CUDART_ONE), make_cuDoubleComplex(3, 4))) != 5) return 1;
#ifdef __cplusplus
    half third = half(one) / half(3);
    return !((float)third == 0.333251953125f && (float)nv_bfloat16(third) == 0.333984375f &&
             (float)__nv_fp8_e4m3(third) == 0.34375f && __hisinf(-CUDART_INF_FP16) == -1);
#else
    return one.x != 0x3c00;
#endif
}
END
for compiler in "gcc -std=c99" "g++ -x c++ -std=c++11"; do
    $compiler -Wall -Wextra -Werror -I"$BUILD/include" types.c -o types -lm
    ./types
done
