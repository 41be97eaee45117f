/* Barriers, fences, and the ways in which a thread pauses or stops. __syncthreads is built into clang. */
#pragma once

__SW_DEVICE int __syncthreads_count(int __predicate) { return __nvvm_bar0_popc(__predicate); }
__SW_DEVICE int __syncthreads_and(int __predicate) { return __nvvm_bar0_and(__predicate); }
__SW_DEVICE int __syncthreads_or(int __predicate) { return __nvvm_bar0_or(__predicate); }
__SW_REPLACEABLE int syncthreads_count(bool __predicate) { return __syncthreads_count(__predicate); }
__SW_REPLACEABLE bool syncthreads_and(bool __predicate) { return __syncthreads_and(__predicate); }
__SW_REPLACEABLE bool syncthreads_or(bool __predicate) { return __syncthreads_or(__predicate); }
__SW_DEVICE void __syncwarp(unsigned __mask = ~0u) { __nvvm_bar_warp_sync(__mask); }
__SW_DEVICE void __barrier_sync(unsigned __id) { __nvvm_barrier_sync(__id); }
__SW_DEVICE void __barrier_sync_count(unsigned __id, unsigned __threads) { __nvvm_barrier_sync_cnt(__id, __threads); }

__SW_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__SW_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__SW_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }

__SW_DEVICE void __nanosleep(unsigned __ns) { asm volatile("nanosleep.u32 %0;" ::"r"(__ns)); }
__attribute__((noreturn)) __SW_DEVICE void __trap() { __builtin_trap(); }
__SW_DEVICE void __brkpt(int = 0) { asm volatile("brkpt;"); }
#define __SW_COUNTER(name) \
    __SW_DEVICE unsigned __##name() { return __nvvm_read_ptx_sreg_##name(); }
__SW_COUNTER(pm0)
__SW_COUNTER(pm1)
__SW_COUNTER(pm2)
__SW_COUNTER(pm3)
#undef __SW_COUNTER
#define __prof_trigger(counter) asm volatile("pmevent %0;" ::"n"(counter))
