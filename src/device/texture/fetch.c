/* tex and tld4: sorts the lanes by texture, and runs the sampler for each. */
#include "device/parts.h"
#include "device/texture/unit.h"

static void warn_of_anisotropy(void)
{
    static atomic_flag was_said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&was_said))
        sw_say("anisotropic filtering is not supported: fetches with gradients act as if maxAnisotropy were 1");
}

/* On a GPU, tex1Dfetch reads only linear memory, nothing else does, and a mismatch gives zeros. */
static bool can_fetch(const struct sw_texture *texture, const struct sw_texture_form *form)
{
    return texture->extent[0] &&
           texture->is_buffer == (form->has_integer_place && form->axes == 1 && !form->is_layered);
}

void texture_sample(struct sw_block_frame *block, const struct sw_texture_form *form,
                    struct sw_texture_request *request, uint32_t waiting)
{
    (void)block;
    for (uint32_t all = waiting, lanes; waiting;) {
        const struct sw_texture *texture = texture_for_next_lanes(&request->handle, &waiting, &lanes, CALLING_PLACE());
        if (texture->is_anisotropic && form->level_source == SW_LEVEL_FROM_GRADIENTS) warn_of_anisotropy();
        union sw_row own[4], *results = lanes == all ? request->data : own;
        if (can_fetch(texture, form))
            texture_best_sampler()(texture, form, request, lanes, results);
        else
            memset(results, 0, sizeof own);
        for (; results == own && lanes; lanes &= lanes - 1)
            for (unsigned i = 0; i < 4; i++)
                request->data[i].words[__builtin_ctz(lanes)] = own[i].words[__builtin_ctz(lanes)];
    }
}
