/* The sampler, compiled for each width of vector. */
#include "device/texture/sampler.h"

#define VARIANT(name, ...)                                                                                        \
    __VA_ARGS__ static void name(const struct sw_texture *texture, const struct sw_texture_form *form,            \
                                 const struct sw_texture_request *request, uint32_t lanes, union sw_row *results) \
    {                                                                                                             \
        sample(texture, form, request, lanes, results);                                                           \
    }
VARIANT(with_avx512, __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl"))))
VARIANT(with_avx2, __attribute__((target("avx2"))))
VARIANT(with_sse2, )

texture_sampler *texture_best_sampler(void)
{
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return with_avx512;
    return __builtin_cpu_supports("avx2") ? with_avx2 : with_sse2;
}
