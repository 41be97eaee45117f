/* Kernels may use constexpr code of the C++ library, such as std::string_view. With values that are not constant it
 * calls these functions, for which device code has no library. */
#include "cc/build.h"

#include <string.h>

/* Steps %i from 0 while `before` and `after` it leave %go true. `result` follows, and may use %i. */
#define SCAN(head, before, load, after, result)                                                            \
    "define internal " head " {\nentry:\n  br label %test\ntest:\n"                                        \
    "  %i = phi i64 [0, %entry], [%next, %read]\n  %next = add i64 %i, 1\n"                                \
    "  %more = " before "\n  br i1 %more, label %read, label %end\nread:\n"                                \
    "  %at = getelementptr i8, ptr %text, i64 %i\n  %byte = load i8, ptr %at\n" load "  %go = " after "\n" \
    "  br i1 %go, label %test, label %found\n" result "\n}"

static const struct function {
    const char *name, *definition;
} functions[] = {
    {" @strlen(", SCAN("i64 @strlen(ptr %text)", "icmp ne i64 %i, -1", "", "icmp ne i8 %byte, 0",
                       "found:\n  ret i64 %i\nend:\n  unreachable")},
    {" @memchr(", SCAN("ptr @memchr(ptr %text, i32 %wide, i64 %count)", "icmp ult i64 %i, %count",
                       "  %wanted = trunc i32 %wide to i8\n", "icmp ne i8 %byte, %wanted",
                       "found:\n  ret ptr %at\nend:\n  ret ptr null")},
    {" @memcmp(", SCAN("i32 @memcmp(ptr %text, ptr %others, i64 %count)", "icmp ult i64 %i, %count",
                       "  %there = getelementptr i8, ptr %others, i64 %i\n  %other = load i8, ptr %there\n",
                       "icmp eq i8 %byte, %other",
                       "found:\n  %less = icmp ult i8 %byte, %other\n  %order = select i1 %less, i32 -1, i32 1\n"
                       "  ret i32 %order\nend:\n  ret i32 0")},
};

void string_functions_define(sw_words *lines)
{
    SW_EACH (line, *lines)
        for (size_t i = 0; sw_starts_with(*line, "declare") && i < SW_COUNT_OF(functions); i++)
            if (strstr(*line, functions[i].name)) *line = functions[i].definition;
}
