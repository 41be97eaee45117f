/* Repairs of directives and macros. */
#include "cc/edits.h"

#include <ctype.h>
#include <string.h>

static bool starts_line(const char *text, const char *at)
{
    if (*--at != '\n') return false;
    if (at > text && at[-1] == '\r') at--;
    return at == text || at[-1] != '\\';
}

/* Directives leave no tokens, so this looks at the text of each conditional. */
void idiom_rename_in_conditions(struct repaired_file *file, const char *name, const char *replacement)
{
    for (const char *at = file->text; (at = strstr(at, name)) != NULL; at += strlen(name)) {
        const char *line = at, *next = at + strlen(name);
        while (line > file->text && !starts_line(file->text, line)) line--;
        line += strspn(line, " \t\xEF\xBB\xBF");
        bool is_test =
            *line == '#' && sw_starts_with_any(line + strspn(line, "# \t"), (const char *[]){"if", "elif", NULL});
        if (is_test && !isalnum((unsigned char)at[-1]) && at[-1] != '_' && !isalnum((unsigned char)*next) &&
            *next != '_')
            edit((struct place){.file = file}, at, strlen(name), replacement);
    }
}

void idiom_rename_macro(struct repaired_file *file, const char *name, const char *replacement)
{
    idiom_rename_in_conditions(file, name, replacement);
    SW_EACH (token, file->tokens)
        if (cxx_is(token, name)) replace((struct place){.file = file}, token, replacement);
}

/* nvcc ignores a #pragma unroll that has a negative count, or that another follows or no loop does. */
bool idiom_stray_unroll(struct place place)
{
    const char *gap = place.token[-1].text + place.token[-1].length;
    for (const char *word = gap; (word = memmem(word, (size_t)(place.token->text - word), "unroll", strlen("unroll")));
         word++) {
        const char *pragma = word;
        while (pragma > gap && isblank((unsigned char)pragma[-1])) pragma--;
        if (pragma == word || pragma[-1] != 'a') continue; /* not after `pragma` */
        edit(place, word, 0, "ignored_");
        return true;
    }
    return false;
}
