/* Votes, shuffles, matches and reductions within a warp. The forms without _sync act on the lanes that are active. */
#pragma once

__SW_DEVICE unsigned __activemask()
{
    unsigned __mask;
    asm volatile("activemask.b32 %0;" : "=r"(__mask));
    return __mask;
}

__SW_DEVICE unsigned __ballot_sync(unsigned __mask, int __vote) { return __nvvm_vote_ballot_sync(__mask, __vote); }
__SW_DEVICE int __all_sync(unsigned __mask, int __vote) { return __nvvm_vote_all_sync(__mask, __vote); }
__SW_DEVICE int __any_sync(unsigned __mask, int __vote) { return __nvvm_vote_any_sync(__mask, __vote); }
__SW_DEVICE int __uni_sync(unsigned __mask, int __vote) { return __nvvm_vote_uni_sync(__mask, __vote); }
__SW_REPLACEABLE unsigned __ballot(int __vote) { return __ballot_sync(__activemask(), __vote); }
__SW_REPLACEABLE int __all(int __vote) { return __all_sync(__activemask(), __vote); }
__SW_REPLACEABLE int __any(int __vote) { return __any_sync(__activemask(), __vote); }

/* clang-format off */
#define __SW_EACH_WORD_TYPE(X, ...) X(int, __VA_ARGS__) X(unsigned, __VA_ARGS__) X(float, __VA_ARGS__)
#define __SW_EACH_PAIR_TYPE(X, ...) \
    X(long, __VA_ARGS__) X(unsigned long, __VA_ARGS__) X(long long, __VA_ARGS__) X(unsigned long long, __VA_ARGS__) \
    X(double, __VA_ARGS__)

/* The last operand of shfl holds the lane bits that pick a segment, and the lane at which a segment ends. */
#define __SW_SHUFFLE_WORD(type, name, mode, lane_type, end) \
    __SW_DEVICE type name##_sync(unsigned __mask, type __value, lane_type __lane, int __width = 32) \
    { \
        int __word = __builtin_bit_cast(int, __value); \
        return __builtin_bit_cast(type, __nvvm_shfl_sync_##mode##_i32(__mask, __word, __lane, (32 - __width) << 8 | end)); \
    }
#define __SW_SHUFFLE_PAIR(type, name, lane_type) \
    __SW_DEVICE type name##_sync(unsigned __mask, type __value, lane_type __lane, int __width = 32) \
    { \
        unsigned long long __bits = __builtin_bit_cast(unsigned long long, __value); \
        unsigned long long __low = name##_sync(__mask, (unsigned)__bits, __lane, __width); \
        unsigned long long __high = name##_sync(__mask, (unsigned)(__bits >> 32), __lane, __width); \
        return __builtin_bit_cast(type, __high << 32 | __low); \
    }
#define __SW_SHUFFLE_ACTIVE(type, name, lane_type) \
    __SW_REPLACEABLE type name(type __value, lane_type __lane, int __width = 32) \
    { \
        return name##_sync(__activemask(), __value, __lane, __width); \
    }
#define __SW_SHUFFLES(name, mode, lane_type, end) \
    __SW_EACH_WORD_TYPE(__SW_SHUFFLE_WORD, name, mode, lane_type, end) \
    __SW_EACH_PAIR_TYPE(__SW_SHUFFLE_PAIR, name, lane_type) \
    __SW_EACH_WORD_TYPE(__SW_SHUFFLE_ACTIVE, name, lane_type) \
    __SW_EACH_PAIR_TYPE(__SW_SHUFFLE_ACTIVE, name, lane_type)

__SW_SHUFFLES(__shfl, idx, int, 31)
__SW_SHUFFLES(__shfl_up, up, unsigned, 0)
__SW_SHUFFLES(__shfl_down, down, unsigned, 31)
__SW_SHUFFLES(__shfl_xor, bfly, int, 31)

#define __SW_MATCH(type, bits, bits_type) \
    __SW_DEVICE unsigned __match_any_sync(unsigned __mask, type __value) \
    { \
        return __nvvm_match_any_sync_i##bits(__mask, __builtin_bit_cast(bits_type, __value)); \
    } \
    __SW_DEVICE unsigned __match_all_sync(unsigned __mask, type __value, int *__same) \
    { \
        return __nvvm_match_all_sync_i##bits##p(__mask, __builtin_bit_cast(bits_type, __value), __same); \
    }

__SW_EACH_WORD_TYPE(__SW_MATCH, 32, unsigned)
__SW_EACH_PAIR_TYPE(__SW_MATCH, 64, long long)

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define __SW_REDUCE(name, type, operation) \
    __SW_DEVICE type __reduce_##name##_sync(unsigned __mask, type __value) \
    { \
        type __result; \
        asm volatile("redux.sync." #name "." #operation " %0, %1, %2;" : "=r"(__result) : "r"(__value), "r"(__mask)); \
        return __result; \
    }

__SW_REDUCE(add, int, s32) __SW_REDUCE(add, unsigned, u32)
__SW_REDUCE(min, int, s32) __SW_REDUCE(min, unsigned, u32)
__SW_REDUCE(max, int, s32) __SW_REDUCE(max, unsigned, u32)
__SW_REDUCE(and, unsigned, b32) __SW_REDUCE(or, unsigned, b32) __SW_REDUCE(xor, unsigned, b32)
#undef __SW_REDUCE
#endif
/* clang-format on */

#undef __SW_EACH_WORD_TYPE
#undef __SW_EACH_PAIR_TYPE
#undef __SW_SHUFFLE_WORD
#undef __SW_SHUFFLE_PAIR
#undef __SW_SHUFFLE_ACTIVE
#undef __SW_SHUFFLES
#undef __SW_MATCH
