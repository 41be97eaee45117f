/* Recordings: lists of commands with jumps, which a channel runs as one command. They are what conditional graph nodes
 * are made of. A recording looks like a channel, so that any operation can be submitted to one. */
#include "device/parts.h"

#include <stdlib.h>

struct recording {
    struct sw_channel channel; /* first; the ring holds every command, and `get` stays 0 */
    _Atomic uint32_t count;
    uint32_t position;
    bool is_incomplete;
};

static struct recording *recording_of(struct sw_channel *channel) { return (struct recording *)channel; }

struct sw_channel *sw_recording_create(void)
{
    struct recording *recording = calloc(1, sizeof *recording);
    if (!recording) return NULL;
    recording->channel = (struct sw_channel){.doorbell = &recording->count, .is_recording = true};
    return &recording->channel;
}

static void destroy(void *data)
{
    struct recording *recording = data;
    for (uint32_t i = 0; i < recording->count; i++) command_retire(&recording->channel.ring[i]);
    free(recording->channel.ring);
    free(recording);
}

void sw_recording_destroy(struct sw_channel *channel) { destroy(channel); }

void recording_append(struct sw_channel *channel, const struct sw_command *command)
{
    struct recording *recording = recording_of(channel);
    if (recording->count == channel->ring_length) {
        uint32_t length = 2 * channel->ring_length + 8;
        struct sw_command *ring = reallocarray(channel->ring, length, sizeof *ring);
        if (!ring) {
            recording->is_incomplete = true;
            command_retire(command);
            return;
        }
        channel->ring = ring;
        channel->ring_length = length;
    }
    channel->ring[recording->count++] = *command;
}

uint32_t sw_recording_jump(struct sw_channel *channel, struct sw_jump jump)
{
    uint32_t index = recording_of(channel)->count;
    recording_append(channel, &(struct sw_command){.kind = SW_COMMAND_JUMP, .jump = jump});
    return index;
}

void sw_recording_land(struct sw_channel *channel, uint32_t jump)
{
    const struct recording *recording = recording_of(channel);
    if (!recording->is_incomplete) channel->ring[jump].jump.target = recording->count;
}

CUresult sw_recording_submit(struct sw_channel *recorded, struct sw_channel *channel)
{
    if (recording_of(recorded)->is_incomplete) {
        destroy(recorded);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    sw_channel_submit(channel, &(struct sw_command){.kind = SW_COMMAND_RECORDING, .data = recorded, .retire = destroy});
    return CUDA_SUCCESS;
}

static void do_nothing(void *data, CUresult fault) { (void)data, (void)fault; }

/* With no loop, no command comes twice. So more steps than commands mean a loop that gives the engines nothing, which
 * must not keep the scheduler's lock. */
const struct sw_command *recording_next(const struct sw_command *command)
{
    static const struct sw_command pause = {.kind = SW_COMMAND_HOST_CALL, .host_call = do_nothing};
    struct recording *recording = command->data;
    for (uint32_t steps = 0; recording->position < recording->count; steps++) {
        if (steps > recording->count) return &pause;
        const struct sw_command *next = &recording->channel.ring[recording->position++];
        if (next->kind != SW_COMMAND_JUMP) return next;
        const struct sw_jump *jump = &next->jump;
        if (!jump->word || *jump->word < jump->lowest || *jump->word > jump->highest)
            recording->position = jump->target;
    }
    return NULL;
}

uint64_t service_set_condition(struct sw_block_frame *block, uint32_t thread, const uint64_t *arguments)
{
    (void)block, (void)thread;
    *(_Atomic uint32_t *)arguments[0] = (uint32_t)arguments[1];
    return 0;
}
