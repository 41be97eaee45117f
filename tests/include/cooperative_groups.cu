// test: run
// env: SOFTWARP_THREADS=1
// env: SOFTWARP_WIDTH=1
#include "device_check.h"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__device__ unsigned sum_below(unsigned n) { return n * (n - 1) / 2; }

/* Takes a group of any kind, and gives each thread the value of the next. */
__device__ int rotate(cg::thread_group group, int *room, int value)
{
    room[group.thread_rank()] = value;
    group.sync();
    value = room[(group.thread_rank() + 1) % group.size()];
    cg::sync(group);
    return value;
}

__global__ void blocks()
{
    __shared__ int room[48];
    cg::thread_block block = cg::this_thread_block();
    int rank = block.thread_rank();
    EXPECT(rank == threadIdx.x + 4 * threadIdx.y + 12 * threadIdx.z && block.size() == 48);
    EXPECT(block.group_index().y == blockIdx.y && block.dim_threads().z == 4);
    EXPECT(rotate(block, room, rank) == (rank + 1) % 48);
    cg::thread_group eight = cg::tiled_partition(block, 8);
    EXPECT(rotate(eight, room + rank / 8 * 8, rank) == rank / 8 * 8 + (rank + 1) % 8);
    EXPECT(cg::tiled_partition(eight, 2).thread_rank() == rank % 2);

    cg::grid_group grid = cg::this_grid();
    EXPECT(grid.size() == 6 * 48 && grid.thread_rank() == (blockIdx.y * 3 + blockIdx.x) * 48 + rank);
    EXPECT(cg::this_thread().size() == 1);
}

template <class Group> __device__ void collectives(const Group &group)
{
    unsigned rank = group.thread_rank(), size = group.size();
    EXPECT(group.shfl(rank * 1.5, size - 1) == (size - 1) * 1.5);
    EXPECT(group.any(rank == size - 1) && !group.any(false) && group.all(true) && !group.all(rank != 0));
    EXPECT(cg::reduce(group, rank, cg::plus<unsigned>()) == sum_below(size));
    EXPECT(cg::reduce(group, -(float)rank, cg::less<float>()) == 1.0f - size);
    EXPECT(cg::inclusive_scan(group, rank) == sum_below(rank + 1));
    EXPECT(cg::exclusive_scan(group, rank + 1, cg::greater<unsigned>()) == rank);
    EXPECT(cg::invoke_one_broadcast(group, [](int x) { return x + 1; }, 6) == 7);
}

template <class Group> __device__ void lane_collectives(const Group &group)
{
    unsigned rank = group.thread_rank(), size = group.size(), everyone = ~0u >> (32 - size);
    int same;
    collectives(group);
    EXPECT(group.shfl(make_int3(0, 1, rank), (rank + 1) % size).z == (rank + 1) % size);
    unsigned above = group.shfl_down(rank, 2), below = group.shfl_up(rank, 1);
    EXPECT((rank + 2 >= size || above == rank + 2) && (rank == 0 || below == rank - 1));
    EXPECT(group.ballot(rank % 2) == (0xaaaaaaaa & everyone));
    EXPECT(group.match_any(rank % 2) == (0x55555555u << rank % 2 & everyone));
    EXPECT(group.match_all(7, same) == everyone && same);
}

__global__ void tiles()
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    cg::thread_block_tile<4> four = cg::tiled_partition<4>(warp);
    EXPECT(warp.meta_group_rank() == threadIdx.x / 32 && warp.meta_group_size() == 2);
    EXPECT(four.meta_group_rank() == threadIdx.x % 32 / 4 && four.meta_group_size() == 8);
    EXPECT(four.shfl_xor(threadIdx.x, 3) == (threadIdx.x ^ 3));
    lane_collectives(warp);
    lane_collectives(four);
}

__global__ void partitions()
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    unsigned lane = warp.thread_rank();
    cg::coalesced_group third = cg::labeled_partition(warp, lane % 3);
    EXPECT(third.thread_rank() == lane / 3 && third.size() == (lane % 3 == 2 ? 10 : 11));
    EXPECT(third.meta_group_rank() == lane % 3 && third.meta_group_size() == 3);
    lane_collectives(third);
    cg::coalesced_group side = cg::binary_partition(warp, lane >= 5);
    EXPECT(side.size() == (lane >= 5 ? 27 : 5) && side.meta_group_size() == 2);
    EXPECT(cg::tiled_partition(third, 4).thread_rank() == lane / 3 % 4);
    if (lane % 4 == 1) {
        cg::coalesced_group active = cg::coalesced_threads();
        EXPECT(cg::reduce(active, lane % 4, cg::plus<unsigned>()) == active.size());
    }
}

__global__ void large_tiles()
{
    __shared__ cg::block_tile_memory<256> memory;
    auto half = cg::tiled_partition<128>(cg::this_thread_block(memory));
    auto quarter = cg::tiled_partition<64>(half);
    EXPECT(quarter.meta_group_rank() == threadIdx.x / 64 % 2);
    if (threadIdx.x < 64) collectives(quarter); /* while its neighbour already waits for the larger tile */
    collectives(half);
}

__global__ void copies()
{
    __shared__ int from[100], to[100];
    auto block = cg::this_thread_block();
    for (int i = threadIdx.x; i < 100; i += blockDim.x) from[i] = i * 0x01010101, to[i] = -1;
    block.barrier_wait(block.barrier_arrive());
    cg::memcpy_async(block, to, 90, from, 70);
    cg::memcpy_async(block, (char *)(to + 80), (const char *)(from + 5), 3);
    cg::wait(block);
    EXPECT(to[threadIdx.x] == from[threadIdx.x] && to[69] == from[69] && to[70] == -1 && to[80] == (int)0xff050505);
}

int main()
{
    blocks<<<dim3(3, 2), dim3(4, 3, 4)>>>();
    FINISH();
    tiles<<<2, 64>>>();
    FINISH();
    partitions<<<1, 64>>>();
    FINISH();
    large_tiles<<<3, 256>>>();
    FINISH();
    copies<<<1, 40>>>();
    FINISH();
}
