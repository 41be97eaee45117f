#include "cc/diagnostics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Splits "path:line:column: kind: message". */
static const char *parse_line(char *line, const char *kind, struct location *location)
{
    char *end = strstr(line, kind), *number = end;
    unsigned long numbers[2];
    for (size_t i = 0; end && i < 2; i++) {
        number = memrchr(line, ':', (size_t)(number - line));
        if (!number || !isdigit((unsigned char)number[1])) return NULL;
        numbers[i] = strtoul(number + 1, NULL, 10);
    }
    if (!end) return NULL;
    *location = (struct location){SW_TEXT("%.*s", (int)(number - line), line), numbers[1], numbers[0]};
    return end + strlen(kind);
}

diagnostics diagnostics_parse(const char *log)
{
    diagnostics found = {0};
    char *rest = SW_TEXT("%s", log);
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        struct location at;
        const char *text;
        if ((text = parse_line(line, ": error: ", &at)) || (text = parse_line(line, ": warning: ", &at))) {
            SW_PUSH(&sw_cc_arena, found, ((struct diagnostic){.message = text, .at = at}));
        } else if (found.count > 0 && (text = parse_line(line, ": note: ", &at))) {
            struct diagnostic *last = &found.items[found.count - 1];
            if (sw_starts_with(text, "expanded from macro") && !last->previous.path) last->spelling = at;
            if (sw_starts_with(text, "in instantiation of")) last->instantiation = at;
            bool crosses_sides = strstr(text, " not viable: call to __") != NULL;
            if (crosses_sides) last->crossing = text;
            if (crosses_sides ||
                sw_starts_with_any(text, (const char *[]){"previous declaration", "declared here", "'~",
                                                          "jump bypasses variable initialization",
                                                          "candidate template ignored: target attr", NULL}))
                last->previous = at;
        }
    }
    return found;
}
