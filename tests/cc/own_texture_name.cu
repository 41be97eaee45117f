// The names of the legacy texture and surface templates are free for a program that wants them, as since CUDA 12.
// test: run
#include "check.h"

class texture
{
  public:
    __device__ int value() const { return 7; }
};

unsigned surface;
__device__ unsigned result;

__global__ void shade() { result = texture().value(); }

int main()
{
    shade<<<1, 1>>>();
    CHECK_OK(cudaMemcpyFromSymbol(&surface, result, sizeof surface));
    CHECK_EQUAL(surface, 7);
}
