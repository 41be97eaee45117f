// test: run
// flags: -w
// What cooperative groups have from libcu++ without an include of it, and their forms that take a pipeline.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cstdio>

namespace cg = cooperative_groups;

enum { THREADS = 64 };
__device__ int source[THREADS];

template <class Group> __device__ int count_members(const Group &group, int &counter)
{
    cuda::atomic_ref<int, Group::thread_scope>(counter)++;
    group.sync();
    return counter;
}

__global__ void kinds()
{
    __shared__ int counter, copy[THREADS];
    auto block = cg::this_thread_block();
    auto tile = cg::tiled_partition<8>(block);
    source[threadIdx.x] = 3 * threadIdx.x;
    if (threadIdx.x == 0) counter = 0;
    block.sync();
    int members = count_members(block, counter);

    nvcuda::experimental::pipeline copies;
    cg::memcpy_async(block, copy, THREADS, source, THREADS, copies);
    cg::wait_prior<0>(block, copies);
    if (threadIdx.x != 41) return;
    printf("members %d, copied %d\n", members, copy[7]);
    printf("scopes %d %d %d %d %d %d\n", cg::thread_group::thread_scope, cg::grid_group::thread_scope,
           block.thread_scope, tile.thread_scope, cg::coalesced_group::thread_scope,
           cg::thread_block_tile<64>::thread_scope);
    printf("types %u %u\n", block.get_type(), cg::coalesced_threads().get_type());
    printf("tile %u of %u\n", decltype(tile)::meta_group_rank(), decltype(tile)::meta_group_size());
}

int main()
{
    kinds<<<1, THREADS>>>();
    return cudaDeviceSynchronize();
}
