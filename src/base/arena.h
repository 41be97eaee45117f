/* Memory for things that die together, and growable lists that live in it. */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define SW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zero-initialise to start. Allocation never returns NULL: it jumps to `on_exhausted`, which code inside a user's
 * process must set. Our own programs leave it NULL and exit with a message. */
struct sw_arena {
    struct sw_arena_chunk *chunks;
    char *next, *end;
    jmp_buf *on_exhausted;
};

void *sw_arena_allocate(struct sw_arena *arena, size_t bytes); /* zeroed, aligned for any type */
void sw_arena_release(struct sw_arena *arena);
char *sw_arena_copy_text(struct sw_arena *arena, const char *text, size_t length);
char *sw_arena_format(struct sw_arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *sw_arena_format_list(struct sw_arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void *sw_arena_grow(struct sw_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_bytes);

#define SW_NEW(arena, type) ((type *)sw_arena_allocate(arena, sizeof(type)))
#define SW_NEW_ARRAY(arena, type, count) ((type *)sw_arena_allocate(arena, sizeof(type) * (size_t)(count)))

#define SW_LIST(type)             \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

#define SW_PUSH(arena, list, item)                                                                                   \
    do {                                                                                                             \
        __typeof__(*(list).items) pushed_ = (item);                                                                  \
        if ((list).count == (list).capacity)                                                                         \
            (list).items = sw_arena_grow(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items); \
        (list).items[(list).count++] = pushed_;                                                                      \
    } while (0)

/* `item` points at each element in turn. The list must not grow meanwhile. */
#define SW_EACH(item, list) \
    for (__typeof__(*(list).items) *item = (list).items; item && item < (list).items + (list).count; item++)

static inline uint64_t sw_align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) / alignment * alignment;
}
