/* Built-in variables and device functions. */
#pragma once
#include <__clang_cuda_builtin_vars.h>

__SW_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) { return __nvvm_vote_ballot_sync(mask, predicate); }
__SW_DEVICE int __shfl_down_sync(unsigned mask, int value, unsigned delta)
{
    return __nvvm_shfl_sync_down_i32(mask, value, delta, 31);
}
__SW_DEVICE int __popc(unsigned value) { return __builtin_popcount(value); }
__SW_DEVICE int atomicAdd(int *address, int value) { return __nvvm_atom_add_gen_i(address, value); }
__SW_DEVICE int atomicMax(int *address, int value) { return __nvvm_atom_max_gen_i(address, value); }
