// test: run
// env: SOFTWARP_THREADS=4
// env: SOFTWARP_THREADS=4 SOFTWARP_WIDTH=1
// The last block to finish reads the histogram of all. Without the barrier that cmake/cccl.cmake adds, some blocks
// count as finished too early, so the selection is repeated until that would have happened.
#include "cccl/host_data.h"
#include <cub/device/device_topk.cuh>

int main()
{
    constexpr int COUNT = 1 << 16, K = 500, ROUNDS = 200;
    namespace execution = cuda::execution;
    auto in_any_order =
        execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted);
    std::vector<int> host = random_numbers<int>(COUNT, 1 << 30);
    int *in = upload(host), *out = zeros<int>(K);
    std::sort(host.begin(), host.end());
    std::vector<int> greatest(host.end() - K, host.end());

    for (int round = 0; round < ROUNDS; round++) {
        CUB(DeviceTopK::MaxKeys, in, out, COUNT, K, in_any_order);
        std::vector<int> found = download(out, K);
        std::sort(found.begin(), found.end());
        CHECK(found == greatest);
    }
}
