/* nvcc pastes the text of a "C" operand into its asm string. idiom_text_operand has made each an "X" operand that holds
 * the text's address. */
#include "cc/build.h"

#include "cc/ir_text.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Still escaped as in the IR, where a $ of an asm string is doubled. NULL unless the operand is a constant string. */
static const char *text_of(const sw_words *lines, const char *operand)
{
    const char *name = strchr(operand, '@'), *definition = name ? ir_definition(lines, ir_name(name)) : NULL;
    if (!definition || !strstr(definition, " constant ")) return NULL;
    if (strstr(definition, " x i8] zeroinitializer")) return "";
    const char *at = strstr(definition, " x i8] c\""), *text = "";
    if (!at) return NULL;
    for (at = strchr(at, '"') + 1; *at != '"' && !sw_starts_with(at, "\\00"); at++)
        text = SW_TEXT("%s%.1s%s", text, at, *at == '$' ? "$" : "");
    return text;
}

static const char *paste(const char *string, uint32_t operand, const char *text)
{
    for (size_t at = 0; string[at += strcspn(string + at, "$")];) {
        char *end = NULL;
        if (isdigit((unsigned char)string[at + 1]) && strtoul(string + at + 1, &end, 10) == operand) {
            string = ir_splice(string, string + at, (size_t)(end - string) - at, text);
            at += strlen(text);
        } else {
            at += string[at + 1] == '$' ? 2 : 1;
        }
    }
    return string;
}

/* The line holds: asm "STRING", "CONSTRAINTS"(INPUTS). */
static const char *paste_operands(const sw_words *lines, const char *line, const char *statement)
{
    char *parts = SW_TEXT("%s", statement);
    const char *flags = strsep(&parts, "\""), *string = strsep(&parts, "\""), *rest;
    strsep(&parts, "\"");
    const char *listed = strsep(&parts, "\"");
    if (!parts || !strchr(listed, 'X')) return line;
    sw_words constraints = sw_words_split(listed, ","), inputs = ir_items(parts, &rest);
    for (uint32_t i = 0, input = 0; i < constraints.count && input < inputs.count; i++) {
        const char *text = !strcmp(constraints.items[i], "X") ? text_of(lines, inputs.items[input]) : NULL;
        if (text) {
            string = paste(string, i, text);
            constraints.items[i] = "n";
            inputs.items[input] = "i32 0";
        }
        input += *constraints.items[i] != '=' || strchr(constraints.items[i], '*');
    }
    return SW_TEXT("%.*s%s\"%s\", \"%s\"(%s)%s", (int)(statement - line), line, flags, string,
                   sw_words_join(&constraints, ","), sw_words_join(&inputs, ", "), rest);
}

void asm_text_paste(sw_words *lines)
{
    SW_EACH (line, *lines) {
        const char *statement = **line == ' ' ? strstr(*line, " asm ") : NULL;
        if (statement) *line = paste_operands(lines, *line, statement);
    }
}
