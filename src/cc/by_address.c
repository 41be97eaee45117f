/* With -rdc=true, a function that takes objects by address (see arguments.c) must still link with units of the first
 * releases, which pass bitwise copies. So its own name goes on taking copies, and a second entry takes addresses. A
 * unit that only calls that entry defines a weak one, which passes copies, in case the function's own unit has none. */
#include "cc/build.h"

#include "base/map.h"
#include "cc/ir_text.h"
#include "ptx/link.h"
#include <ctype.h>
#include <string.h>

/* `define LINKAGE RESULT NAME(PARAMETERS) TAIL {` */
struct head {
    const char *linkage, *result, *name, *tail;
    sw_words parameters;
};

static const char *skip_word(const char *at) { return strchrnul(at, ' ') + (strchr(at, ' ') != NULL); }

static struct head read_head(const char *line)
{
    static const char *const linkages[] = {
        "linkonce",   "weak",    "internal ",  "private ",     "available_externally ",
        "dso_local ", "hidden ", "protected ", "extern_weak ", NULL};
    const char *linkage = skip_word(line), *result = linkage, *name = strchrnul(line, '@');
    while (sw_starts_with_any(result, linkages)) result = skip_word(result);
    struct head head = {.linkage = SW_TEXT("%.*s", (int)(result - linkage), linkage),
                        .result = SW_TEXT("%.*s", (int)(name - result), result),
                        .name = ir_name(name)};
    head.parameters = ir_items(name + strlen(head.name), &head.tail);
    return head;
}

/* The result's type, after its attributes. */
static const char *type_of(const char *result)
{
    static const char *const types[] = {"%",      "{",       "<",     "[",       "void ", "ptr ",
                                        "float ", "double ", "half ", "bfloat ", NULL};
    while (*result && !sw_starts_with_any(result, types) && !(*result == 'i' && isdigit((unsigned char)result[1])))
        result = skip_word(result);
    return result;
}

static const char *without(const char *text, const char *attribute)
{
    for (const char *at; (at = strstr(text, attribute)) != NULL;) {
        const char *end = at + strlen(attribute);
        if (*end == '(') ir_items(end, &end);
        text = ir_splice(text, at, (size_t)(end - at), "");
    }
    return text;
}

static const char *with_suffix(const char *name, const char *suffix)
{
    return ir_splice(name, strchr(name, '\0') - (name[1] == '"'), 0, suffix);
}

/* A function that only calls another. It has no line table, so the other must not be inlined. */
static const char *forwarder(const struct head *head, const char *linkage, const char *name, const char *parameters,
                             const char *before, const char *callee, const char *arguments)
{
    const char *type = type_of(head->result);
    bool is_void = sw_starts_with(type, "void ");
    return SW_TEXT("define %s%s%s(%s) convergent nounwind {\n%s  %scall %s%s(%s) noinline\n  ret %s%s\n}", linkage,
                   head->result, name, parameters, before, is_void ? "" : "%.result = ", head->result, callee,
                   arguments, type, is_void ? "" : "%.result");
}

/* Returns the name that this unit's calls use. */
static const char *split_definition(const char **line, struct head *head, sw_words *added)
{
    const char *copies = sw_words_join(&head->parameters, ", "), *addresses = without(copies, " byval");
    const char *body = with_suffix(head->name, "$body");
    const char *linkage = sw_starts_with(head->linkage, "available") ? "linkonce_odr " : head->linkage;
    *line = SW_TEXT("define internal %s%s(%s)%s", head->result, body, addresses, without(head->tail, " comdat"));
    SW_ADD(added, forwarder(head, linkage, head->name, copies, "", body, addresses),
           forwarder(head, linkage, with_suffix(head->name, SW_BY_ADDRESS_SUFFIX), addresses, "", body, addresses));
    return body;
}

static const char *add_fallback(struct head *head, sw_words *added)
{
    for (uint32_t i = 0; i < head->parameters.count; i++)
        head->parameters.items[i] = SW_TEXT("%s %%.%u", head->parameters.items[i], i);
    const char *copies = sw_words_join(&head->parameters, ", "), *entry = with_suffix(head->name, SW_BY_ADDRESS_SUFFIX);
    SW_ADD(added, forwarder(head, "weak ", entry, without(copies, " byval"),
                            "  call void asm sideeffect \"" SW_FALLBACK_MARK "\", \"\"()\n", head->name, copies));
    return entry;
}

static bool holds_any(const char *line, const sw_words *parts)
{
    SW_EACH (part, *parts)
        if (strstr(line, *part)) return true;
    return false;
}

static bool is_exported(const char *line)
{
    return sw_starts_with(line, "define") &&
           !sw_starts_with_any(skip_word(line),
                               (const char *[]){"linkonce", "internal ", "private ", "available", NULL});
}

void by_address_add_entries(struct build *build, struct source *source, sw_words *lines, const sw_words *classes)
{
    struct sw_map callees = {0};
    struct parameter_types types = {0};
    sw_words added = {0};
    SW_EACH (line, *lines) {
        if (**line != 'd' || !strstr(*line, " byval(") || strstr(*line, ", ...)") || ir_defines_kernel(lines, *line))
            continue;
        struct head head = read_head(*line);
        if (!holds_any(*line, classes) &&
            !(is_exported(*line) && parameter_types_need_addresses(build, source, &types, head.name)))
            continue;
        const char *callee =
            sw_starts_with(*line, "define") ? split_definition(line, &head, &added) : add_fallback(&head, &added);
        sw_map_set(&sw_cc_arena, &callees, head.name, strlen(head.name), SW_TEXT("%s", callee));
    }
    SW_EACH (line, *lines) {
        const char *at = **line == ' ' && strstr(*line, " byval(") ? strchr(*line, '@') : NULL;
        const char *name = at ? ir_name(at) : "";
        const char *callee = at && at[strlen(name)] == '(' ? sw_map_find(&callees, name, strlen(name)) : NULL;
        if (callee) *line = without(ir_splice(*line, at, strlen(name), callee), " byval");
    }
    sw_words_append(lines, &added);
}
