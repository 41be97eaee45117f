// test: run
// env: SOFTWARP_THREADS=1
// env: SOFTWARP_THREADS=4
#include "device_check.h"
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

enum { BLOCKS = 12, THREADS = 48, COUNT = BLOCKS * THREADS, ROUNDS = 5 };

__device__ int values[COUNT];

/* In each round every value moves one block along. */
__global__ void pass_along()
{
    cg::grid_group grid = cg::this_grid();
    int rank = grid.thread_rank(), value = rank;
    EXPECT(grid.is_valid());
    for (int round = 0; round < ROUNDS; round++) {
        values[rank] = value;
        grid.sync();
        value = values[(rank + THREADS) % COUNT];
        grid.barrier_wait(grid.barrier_arrive());
    }
    EXPECT(value == (rank + ROUNDS * THREADS) % COUNT);
}

__global__ void not_cooperative() { EXPECT(!cg::this_grid().is_valid()); }

int main()
{
    for (int launch = 0; launch < 2; launch++) {
        CHECK_OK(cudaLaunchCooperativeKernel((void *)pass_along, dim3(BLOCKS / 2, 2), THREADS, nullptr));
        FINISH();
    }
    not_cooperative<<<1, 1>>>();
    FINISH();
}
