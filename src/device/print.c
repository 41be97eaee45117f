/* printf in kernels. The text waits in the address space until the host synchronises, as on a GPU. */
#include "device/parts.h"

enum { LONGEST_TEXT = 16384 };

/* Arguments lie in a buffer, each aligned to its own size. */
static uint64_t next_argument(const uint8_t **next, size_t bytes)
{
    uint64_t value = 0;
    *next = (const uint8_t *)sw_align_up((uintptr_t)*next, bytes) + bytes;
    memcpy(&value, *next - bytes, bytes);
    return value;
}

static int convert(char *out, size_t room, const char *specification, char conversion, const uint8_t **next)
{
    bool is_long = strpbrk(specification, "lzjt");
    if (strchr("aAeEfFgG", conversion)) {
        double value;
        memcpy(&value, &(uint64_t){next_argument(next, sizeof value)}, sizeof value);
        return snprintf(out, room, specification, value);
    }
    if (conversion == 's' || conversion == 'p')
        return snprintf(out, room, specification, (void *)next_argument(next, 8));
    return is_long ? snprintf(out, room, specification, next_argument(next, 8))
                   : snprintf(out, room, specification, (uint32_t)next_argument(next, 4));
}

uint64_t service_print(struct sw_block_frame *block, uint32_t thread, const uint64_t *arguments)
{
    const char *format = (const char *)arguments[0];
    const uint8_t *next = (const uint8_t *)arguments[1];
    char text[LONGEST_TEXT], specification[32];
    size_t used = 0;
    uint64_t converted = 0;
    (void)thread;
    if (!format) return UINT32_MAX;
    while (*format && used < sizeof text - 1) {
        size_t length = *format == '%' ? 2 + strspn(format + 1, "-+ #0123456789.hlzjt") : 0;
        if (!length || length >= sizeof specification || !format[length - 1] ||
            !strchr("aAeEfFgGspcdiouxX", format[length - 1])) {
            text[used++] = *format;
            format += format[0] == '%' && format[1] == '%' ? 2 : 1;
            continue;
        }
        snprintf(specification, length + 1, "%s", format);
        int written = convert(text + used, sizeof text - used, specification, format[length - 1], &next);
        used += written < 0 ? 0 : (size_t)written < sizeof text - used ? (size_t)written : sizeof text - used - 1;
        format += length;
        converted++;
    }
    struct sw_address_space *space = ((struct block *)block)->job->space;
    pthread_mutex_lock(&space->lock);
    if (!space->output) space->output = open_memstream(&space->output_text, &space->output_bytes);
    if (space->output) fwrite(text, 1, used, space->output);
    pthread_mutex_unlock(&space->lock);
    return converted;
}
