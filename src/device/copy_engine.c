/* Copies and fills, cut into pieces so that several threads can share one. */
#include "device/parts.h"

enum { PIECE_BYTES = 1 << 20 };

uint64_t copy_engine_unit_count(const struct sw_transfer *transfer)
{
    uint64_t bytes = transfer->row_bytes * transfer->height * transfer->depth;
    return bytes ? (bytes + PIECE_BYTES - 1) / PIECE_BYTES : 1;
}

static uint8_t *place_in(const struct sw_box *box, const struct sw_transfer *transfer, uint64_t row, uint64_t column)
{
    return (uint8_t *)(box->start + row / transfer->height * box->slice_pitch +
                       row % transfer->height * box->row_pitch + column);
}

static void fill(uint8_t *to, uint32_t pattern, uint64_t bytes)
{
    if (pattern == (pattern & 0xff) * 0x01010101U) {
        memset(to, (uint8_t)pattern, bytes);
        return;
    }
    uint64_t done = 0;
    for (; done + sizeof pattern <= bytes; done += sizeof pattern) memcpy(to + done, &pattern, sizeof pattern);
    memcpy(to + done, &pattern, bytes - done);
}

/* Bytes are counted through the rows in turn. */
static void move(enum sw_command_kind kind, const struct sw_transfer *transfer, uint64_t done, uint64_t most_bytes)
{
    uint64_t total = transfer->row_bytes * transfer->height * transfer->depth;
    uint64_t end = total - done < most_bytes ? total : done + most_bytes;
    while (done < end) {
        uint64_t row = done / transfer->row_bytes, column = done % transfer->row_bytes;
        uint64_t bytes = transfer->row_bytes - column < end - done ? transfer->row_bytes - column : end - done;
        uint8_t *to = place_in(&transfer->to, transfer, row, column);
        if (kind == SW_COMMAND_FILL)
            fill(to, transfer->pattern, bytes);
        else
            memmove(to, place_in(&transfer->from, transfer, row, column), bytes);
        done += bytes;
    }
}

void copy_engine_run(struct job *job)
{
    for (uint64_t piece; (piece = job->next_unit++) < job->unit_count;)
        move(job->command.kind, &job->command.transfer, piece * PIECE_BYTES, PIECE_BYTES);
}

void sw_transfer_now(enum sw_command_kind kind, const struct sw_transfer *transfer)
{
    SW_OBSERVE(transferring, kind, transfer);
    sw_aperture_open();
    move(kind, transfer, 0, UINT64_MAX);
    sw_aperture_close();
}
