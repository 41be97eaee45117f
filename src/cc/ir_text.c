#include "cc/ir_text.h"

#include <string.h>

sw_words ir_items(const char *opening, const char **rest)
{
    sw_words items = {0};
    const char *start = opening + (*opening != '\0'), *at = start;
    for (int depth = 1; depth > 0 && *at; at++) {
        if (*at == '"' && strchr(at + 1, '"')) at = strchr(at + 1, '"');
        depth += (strchr("([{<", *at) != NULL) - (strchr(")]}>", *at) != NULL);
        if (depth > (*at == ',')) continue;
        start += strspn(start, " ");
        if (at > start) SW_ADD(&items, SW_TEXT("%.*s", (int)(at - start), start));
        start = at + 1;
    }
    if (rest) *rest = at;
    return items;
}

const char *ir_name(const char *at)
{
    size_t length = at[1] == '"' ? strcspn(at + 2, "\"") + 3 : strcspn(at, " ,()}]");
    return SW_TEXT("%.*s", (int)length, at);
}

const char *ir_splice(const char *line, const char *at, size_t length, const char *inserted)
{
    return SW_TEXT("%.*s%s%s", (int)(at - line), line, inserted, at + length);
}

const char *ir_definition(const sw_words *lines, const char *name)
{
    const char *start = SW_TEXT("%s = ", name);
    SW_EACH (line, *lines)
        if (sw_starts_with(*line, start)) return *line;
    return NULL;
}

/* Before clang 20 only an annotation tells a kernel. */
bool ir_defines_kernel(const sw_words *lines, const char *line)
{
    const char *name = strchr(line, '@');
    if (!sw_starts_with(line, "define") || !name) return false;
    const char *annotation = SW_TEXT("%s, !\"kernel\"", ir_name(name));
    SW_EACH (other, *lines)
        if (**other == '!' && strstr(*other, annotation)) return true;
    return strstr(line, " ptx_kernel ") != NULL;
}
