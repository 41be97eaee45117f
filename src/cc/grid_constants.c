/* clang 19 lacks __grid_constant__, and copies such a parameter to local memory if its address is taken. Its back end
 * knows better when told, so host_defines.h annotates them. It is told only in units that could see the difference,
 * since that part of it is young. */
#include "cc/build.h"

#include "cc/ir_text.h"
#include <string.h>

static uint32_t position_of(const char *head, const char *value)
{
    const char *name = strchrnul(head, '@');
    sw_words parameters = ir_items(name + strlen(ir_name(name)), NULL);
    for (uint32_t i = 0; i < parameters.count; i++)
        if (!strcmp(strrchr(parameters.items[i], ' '), strrchr(value, ' '))) return i + 1;
    return 0;
}

void grid_constants_mark(sw_words *lines)
{
    enum { FREE_NUMBERS = 2000000000 };
    const char *annotation = NULL, *head = "";
    bool is_visible = false;
    SW_EACH (line, *lines) {
        if (**line == '@' && strstr(*line, "c\"__sw_grid_constant\\00\"")) annotation = SW_TEXT(" %s,", ir_name(*line));
        is_visible |= annotation && (strstr(*line, "isspacep.param") || strstr(*line, "cvta.to.param"));
    }
    if (!annotation) return;
    sw_words positions = {0}, added = {0};
    SW_EACH (line, *lines) {
        const char *call = strstr(*line, "@llvm.var.annotation");
        if (sw_starts_with(*line, "define")) head = *line;
        if (call && strstr(call, annotation)) {
            uint32_t position = position_of(head, ir_items(strchrnul(call, '('), NULL).items[0]);
            if (position && is_visible) SW_ADD(&positions, SW_TEXT("i32 %u", position));
            *line = "";
        }
        if (**line != '}' || !positions.count) continue;
        SW_ADD(&added,
               SW_TEXT("!%1$u = !{ptr %2$s, !\"grid_constant\", !{%3$s}}\n!nvvm.annotations = !{!%1$u}",
                       FREE_NUMBERS + added.count, ir_name(strchrnul(head, '@')), sw_words_join(&positions, ", ")));
        positions.count = 0;
    }
    sw_words_append(lines, &added);
}
