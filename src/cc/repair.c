/* From clang's messages to the repairs that fit them. */
#include "cc/repair.h"

#include "base/files.h"
#include <stdlib.h>
#include <string.h>

enum method {
    AT_MESSAGE,
    AT_NOTE,
    AT_OTHER_SIDE,   /* at the function that the host or device may not call */
    AT_USE,          /* at the message, and where the template that it is in is used */
    LAST_RESORT,     /* at the message, once nothing else helps; all of the user's files are open */
    ADVISE,          /* there is no repair */
    RECONCILE,       /* two declarations disagree */
    FOLLOW_TEMPLATE, /* a specialisation disagrees with its template */
};

static const struct rule {
    const char *start, *part; /* of the message */
    enum method method;
    bool (*apply)(struct place place);
    const char *advice; /* for when the repair is not possible */
} rules[] = {
#define RULE(start, part, method, apply, advice) {start, part, method, apply, advice},
#include "cc/repairs.def"
};

static bool fits(const struct rule *rule, const struct diagnostic *diagnostic)
{
    return sw_starts_with(diagnostic->message, rule->start) &&
           (strstr(diagnostic->message, rule->part) ||
            (rule->method == LAST_RESORT && diagnostic->crossing && strstr(diagnostic->crossing, rule->part)));
}

#define EACH_RULE(rule, diagnostic)                                                  \
    for (const struct rule *rule = rules; rule < rules + SW_COUNT_OF(rules); rule++) \
        if (fits(rule, diagnostic))

static bool is_users(struct location location, const char *home)
{
    return location.path && !sw_starts_with(location.path, SW_TEXT("%sinclude/", home)) &&
           !sw_starts_with_any(location.path, (const char *[]){"/usr/include/", "/usr/lib/", "/usr/bin/", "<built-in>",
                                                               "<command line>", "<scratch space>", NULL});
}

static bool concerns_user(const struct diagnostic *diagnostic, const struct rule *rule, const char *home)
{
    if (rule->method == ADVISE || rule->method == LAST_RESORT || !is_users(diagnostic->at, home)) return false;
    if (rule->method == AT_OTHER_SIDE && !diagnostic->crossing) return false;
    /* Programs redeclare functions such as __heq as they once were, before the host had them too. */
    bool redeclares_ours = rule->method == RECONCILE && diagnostic->previous.path &&
                           sw_starts_with(diagnostic->previous.path, SW_TEXT("%sinclude/", home)) &&
                           strstr(diagnostic->message, "cannot overload __host__ __device__");
    return rule->method == AT_MESSAGE || rule->method == AT_USE || redeclares_ours ||
           is_users(diagnostic->previous, home);
}

bool repair_may_help(const char *log, const char *home)
{
    diagnostics found = diagnostics_parse(log);
    SW_EACH (diagnostic, found)
        EACH_RULE (rule, diagnostic)
            if (concerns_user(diagnostic, rule, home)) return true;
    return false;
}

bool repair_last_resort_may_help(const char *log)
{
    diagnostics found = diagnostics_parse(log);
    SW_EACH (diagnostic, found)
        EACH_RULE (rule, diagnostic)
            if (rule->method == LAST_RESORT) return true;
    return false;
}

bool repair_needs_newer_clang(const char *log)
{
    return strstr(log, "reference to __global__ function") || strstr(log, "call to __global__ function from __");
}

static void advise(sw_words *lines, const char *advice)
{
    const char *line = advice ? SW_TEXT("softwarp: %s\n", advice) : NULL;
    if (line && !sw_words_hold(lines, line)) SW_ADD(lines, line);
}

const char *repair_advice(const char *log)
{
    sw_words lines = {0};
    diagnostics found = diagnostics_parse(log);
    SW_EACH (diagnostic, found) {
        EACH_RULE (rule, diagnostic) advise(&lines, rule->advice);
        if (diagnostic->crossing) advise(&lines, "mark the function __host__ __device__ to call it from both sides");
    }
    if (repair_needs_newer_clang(log) || strstr(log, "kernel launch from __device__ or __global__"))
        SW_ADD(&lines, "softwarp: device code that launches a kernel needs -rdc=true and clang 22 or later: install "
                       "clang-22, or name such a clang++ with --clang or SOFTWARP_CLANG\n");
    return sw_words_join(&lines, "");
}

/* The specifiers that `*text` names next, as in "__host__ __device__ function". */
static const char *next_specifiers(const char **text)
{
    static const char *const kinds[] = {"__host__ __device__", "__host__", "__device__", "__global__"};
    for (; **text; ++*text) {
        for (size_t i = 0; i < SW_COUNT_OF(kinds); i++) {
            if (!sw_starts_with(*text, kinds[i]) || !sw_starts_with(*text + strlen(kinds[i]), " function")) continue;
            *text += strlen(kinds[i]);
            return kinds[i];
        }
    }
    return "";
}

/* nvcc takes the two for one function, with the specifiers of both. clang calls a function without any __host__. */
static void reconcile(struct repairs *repairs, const struct diagnostic *diagnostic)
{
    const char *text = diagnostic->message, *later = next_specifiers(&text), *earlier = next_specifiers(&text);
    bool fix_later = !strcmp(later, "__host__") || (!strcmp(later, "__device__") && strcmp(earlier, "__host__") != 0);
    struct place place;
    if (copies_find_place(repairs, fix_later ? diagnostic->at : diagnostic->previous, &place))
        idiom_missing_specifier(place, fix_later ? earlier : later);
}

static void apply_rule(struct repairs *repairs, const struct diagnostic *diagnostic, const struct rule *rule,
                       const char *home)
{
    struct place place;
    bool applied = is_users(diagnostic->spelling, home) && copies_find_place(repairs, diagnostic->spelling, &place) &&
                   rule->apply(place);
    if (!applied) applied = copies_find_place(repairs, diagnostic->at, &place) && rule->apply(place);
    if (applied && rule->apply == idiom_host_code_in_device_code)
        SW_ADD(&repairs->warnings, SW_TEXT("%s:%lu: warning: %s; a kernel that gets here fails\n", diagnostic->at.path,
                                           diagnostic->at.line, diagnostic->message));
}

static void follow_rule(struct repairs *repairs, const struct diagnostic *diagnostic, const struct rule *rule,
                        const char *home)
{
    struct place place, noted;
    struct location note = rule->method == AT_USE ? diagnostic->instantiation : diagnostic->previous;
    bool has_note = rule->method != AT_MESSAGE && is_users(note, home) && copies_find_place(repairs, note, &noted);
    if (rule->method == AT_MESSAGE || rule->method == AT_USE) apply_rule(repairs, diagnostic, rule, home);
    if (rule->method == RECONCILE) reconcile(repairs, diagnostic);
    if ((rule->method == AT_NOTE || rule->method == AT_OTHER_SIDE || rule->method == AT_USE) && has_note)
        rule->apply(noted);
    if (rule->method == FOLLOW_TEMPLATE && has_note && copies_find_place(repairs, diagnostic->at, &place))
        idiom_specialisation(place, noted);
}

bool repair_from_log(struct repairs *repairs, const char *log, const char *home, const char *scratch)
{
    diagnostics found = diagnostics_parse(log);
    SW_EACH (diagnostic, found)
        EACH_RULE (rule, diagnostic)
            if (concerns_user(diagnostic, rule, home)) follow_rule(repairs, diagnostic, rule, home);
    return copies_finish_round(repairs, scratch);
}

void repair_open_files(struct repairs *repairs, const sw_words *files, const char *home)
{
    SW_EACH (path, *files)
        if (is_users((struct location){.path = *path}, home)) copies_open(repairs, *path);
}

bool repair_as_last_resort(struct repairs *repairs, const char *log, const char *home, const char *scratch)
{
    diagnostics found = diagnostics_parse(log);
    for (const struct rule *rule = rules; rule < rules + SW_COUNT_OF(rules); rule++) {
        if (rule->method != LAST_RESORT) continue;
        SW_EACH (diagnostic, found)
            if (fits(rule, diagnostic) && is_users(diagnostic->at, home)) apply_rule(repairs, diagnostic, rule, home);
        if (copies_finish_round(repairs, scratch)) return true;
    }
    return false;
}

/* A header that knows of clang is misled by __NVCC__ beside __clang__, as Eigen is. Other code only asks whether it is
 * being compiled as CUDA, and must be told yes. */
bool repair_nvcc_macro(struct repairs *repairs, const sw_words *files, const char *source, const char *home,
                       const char *scratch)
{
    SW_EACH (path, *files) {
        char *text = is_users((struct location){.path = *path}, home) ? sw_read_file(*path, NULL) : NULL;
        bool asks = text && strstr(text, "__NVCC__") &&
                    (!strcmp(basename(*path), basename(source)) || !strstr(text, "__clang__"));
        free(text);
        struct repaired_file *file = asks ? copies_open(repairs, *path) : NULL;
        if (file) idiom_rename_in_conditions(file, "__NVCC__", "__CUDACC__");
    }
    return copies_finish_round(repairs, scratch);
}

/* clang calls itself GCC 4, and the system's headers need that. The user's may hear the host compiler's version. */
bool repair_gnuc_macros(struct repairs *repairs, const char *scratch)
{
    static const char *const names[] = {"__GNUC__", "__GNUG__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__",
                                        "__GNUC_PREREQ"};
    SW_EACH (file, repairs->files)
        for (size_t i = 0; i < SW_COUNT_OF(names); i++)
            idiom_rename_macro(*file, names[i], SW_TEXT("__SOFTWARP%s", names[i]));
    return copies_finish_round(repairs, scratch);
}
