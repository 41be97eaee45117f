/* clang copies every object that device code passes by value, bit for bit, and then destroys the original. So what the
 * callee moves out of it is freed twice, and a pointer to itself goes astray. As C++ wants, a class with a destructor
 * or a copy constructor goes by address. clang has always made a temporary for it, so that is all the change. */
#include "cc/build.h"

#include "base/log.h"
#include "cc/ir_text.h"
#include <string.h>

static const char by_value[] = " byval(";

/* The temporaries of one function, by their names, as in " %7". */
struct temporaries {
    sw_words copied;            /* by a constructor */
    sw_words passed, passed_as; /* the second has each one's attribute, " byval(%struct.S)" */
};

static const char *value_at(const char *at) { return SW_TEXT("%.*s", (int)strcspn(at, ",)"), at); }

/* The first argument, if the line calls a function whose mangled name holds one of `parts`. */
static const char *object_of_call(const char *line, const char *const *parts)
{
    const char *name = strstr(line, "@_Z"), *list = name ? strchr(name, '(') : NULL;
    const char *value = list ? strstr(list, " %") : NULL;
    for (; value && *parts; parts++)
        if (memmem(name, (size_t)(list + 1 - name), *parts, strlen(*parts))) return value_at(value);
    return NULL;
}

static void add_once(sw_words *list, const char *word)
{
    if (!sw_words_hold(list, word)) SW_ADD(list, word);
}

static void follow_line(const char *line, struct temporaries *seen, sw_words *destroyed, sw_words *copied)
{
    const char *made = object_of_call(line, (const char *[]){"C1ERKS", "C2ERKS", "C1EOS", "C2EOS", NULL});
    const char *ended = object_of_call(line, (const char *[]){"D1Ev(", "D2Ev(", NULL});
    if (made) SW_ADD(&seen->copied, made);
    for (const char *at = line, *end; (at = strstr(at, by_value)) && (end = strstr(at, ") align ")); at = end) {
        const char *attribute = SW_TEXT("%.*s", (int)(end + 1 - at), at);
        const char *value = value_at(strchrnul(end + strlen(") align "), ' '));
        SW_ADD(&seen->passed, value);
        SW_ADD(&seen->passed_as, attribute);
        if (sw_words_hold(&seen->copied, value)) add_once(copied, attribute);
    }
    for (uint32_t i = 0; ended && i < seen->passed.count; i++)
        if (!strcmp(seen->passed.items[i], ended)) add_once(destroyed, seen->passed_as.items[i]);
}

static void pass_by_address(sw_words *lines, const char *attribute)
{
    SW_EACH (line, *lines) {
        if (!strstr(*line, attribute) || ir_defines_kernel(lines, *line)) continue;
        char *text = SW_TEXT("%s", *line);
        for (char *at = text; (at = strstr(at, attribute)) != NULL;) memset(at, ' ', strlen(attribute));
        *line = text;
    }
}

static void warn_of_copy(const struct source *source, const sw_words *lines, const char *attribute)
{
    bool remains = false;
    SW_EACH (line, *lines) remains |= **line == ' ' && strstr(*line, attribute);
    const char *name = strchrnul(attribute, '.');
    name += *name != '\0';
    if (remains)
        sw_say("%s: warning: with -rdc=true, a virtual, variadic or pointed-to device function gets a bitwise copy of "
               "%.*s, whose destructor does not see the function's changes; pass it by reference if there are any",
               source->path, (int)strcspn(name, ".\")"), name);
}

void arguments_correct(struct build *build, struct source *source, sw_words *lines)
{
    sw_words destroyed = {0}, copied = {0};
    struct temporaries seen = {0};
    SW_EACH (line, *lines) {
        if (**line == '}') seen.copied.count = seen.passed.count = seen.passed_as.count = 0;
        if (**line == ' ') follow_line(*line, &seen, &destroyed, &copied);
    }
    SW_EACH (attribute, destroyed) add_once(&copied, *attribute);
    if (!build->options.relocatable) {
        SW_EACH (attribute, copied) pass_by_address(lines, *attribute);
        return;
    }
    by_address_add_entries(build, source, lines, &copied);
    SW_EACH (attribute, destroyed)
        if (!build->options.no_warnings) warn_of_copy(source, lines, *attribute);
}
