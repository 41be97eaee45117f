/* thread_block and grid_group. */
#pragma once
#include "thread_group.h"

namespace cooperative_groups
{
namespace __v1
{
class thread_block : public thread_group
{
  public:
    __SW_GROUP_SCOPE(block)
    struct arrival_token {
    };

    __SW_METHOD thread_block() : thread_group(__sw::__kind::__block, 0) {}

    __SW_DEVICE void sync() { __syncthreads(); }
    /* Waiting does all the work: the split only allows an overlap, and promises none. */
    __SW_DEVICE arrival_token barrier_arrive() { return {}; }
    __SW_DEVICE void barrier_wait(arrival_token && = {}) { __syncthreads(); }

    __SW_DEVICE unsigned thread_rank() { return __sw::__rank_in_block(); }
    __SW_DEVICE unsigned num_threads() { return __sw::__block_size(); }
    __SW_DEVICE unsigned size() { return num_threads(); }
    __SW_DEVICE dim3 group_index() { return blockIdx; }
    __SW_DEVICE dim3 thread_index() { return threadIdx; }
    __SW_DEVICE dim3 dim_threads() { return blockDim; }
    __SW_DEVICE dim3 group_dim() { return blockDim; }
};

/* Large tiles have shared memory of their own, so this is only a name. */
template <unsigned _MostThreads = 1024> struct block_tile_memory {
};

__SW_METHOD thread_block this_thread_block() { return {}; }
template <unsigned _MostThreads> __SW_METHOD thread_block this_thread_block(block_tile_memory<_MostThreads> &)
{
    return {};
}

class grid_group : public thread_group
{
  public:
    using arrival_token = unsigned;

    __SW_METHOD grid_group() : thread_group(__sw::__kind::__grid, 0) {}

    __SW_DEVICE bool is_valid() { return __sw::__grid_workspace(); }
    __SW_DEVICE void sync() { barrier_wait(barrier_arrive()); }
    __SW_DEVICE arrival_token barrier_arrive() { return __sw::__arrive_in_grid(); }
    __SW_DEVICE void barrier_wait(arrival_token &&__token) { __sw::__wait_in_grid(__token); }

    __SW_DEVICE unsigned long long thread_rank() { return __sw::__rank_in_grid(); }
    __SW_DEVICE unsigned long long num_threads() { return __sw::__grid_size(); }
    __SW_DEVICE unsigned long long size() { return num_threads(); }
    __SW_DEVICE unsigned long long block_rank() { return __sw::__block_rank(); }
    __SW_DEVICE unsigned long long num_blocks() { return __sw::__block_count(); }
    __SW_DEVICE dim3 block_index() { return blockIdx; }
    __SW_DEVICE dim3 dim_blocks() { return gridDim; }
    __SW_DEVICE dim3 group_dim() { return gridDim; }
    __SW_DEVICE dim3 dim_threads()
    {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }
    __SW_DEVICE dim3 thread_index()
    {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
};

__SW_METHOD grid_group this_grid() { return {}; }
} // namespace __v1
} // namespace cooperative_groups
