/* With nvcc the host can read a const device variable, as a __host__ __device__ function does with a table. clang
 * leaves the host's shadow of it undefined, so the value is copied there from the PTX. */
#include "cc/build.h"

#include "cc/ir_text.h"
#include "ptx/link.h"
#include "ptx/outline.h"
#include <stdio.h>
#include <string.h>

/* A variable that host code names is never internal. */
static bool may_be_read_by_host(const char *ptx)
{
    struct sw_ptx_outline outline;
    struct sw_message ignored;
    if (!strstr(ptx, " = ") || !sw_ptx_outline(&sw_cc_arena, ptx, &outline, &ignored)) return false;
    SW_EACH (item, outline.items)
        if (item->is_initialised && item->linkage != SW_LINKAGE_INTERNAL &&
            (item->is_constant || sw_ptx_name_is_file_static(item->name)))
            return true;
    return false;
}

/* With -rdc=true the name of a static one has a suffix. */
static const struct sw_ptx_variable *shadowed(const struct sw_ptx_module *module, const char *name, size_t length)
{
    SW_EACH (variable, module->variables) {
        const char *own = (*variable)->name;
        if (!strncmp(own, name, length) && (!own[length] || sw_starts_with(own + length, "__static__")))
            return *variable;
    }
    return NULL;
}

struct shadows {
    const struct sw_ptx_module *module;
    const sw_words *lines;
    sw_words copies; /* of variables that only addresses in others lead to, such as strings */
    sw_words copied;
};

static const char *value_of(struct shadows *shadows, const struct sw_ptx_variable *variable);

static bool host_has_function(const sw_words *lines, const char *name)
{
    const char *head = SW_TEXT(" @%s(", name);
    SW_EACH (line, *lines)
        if (**line == 'd' && strstr(*line, head)) return true;
    return false;
}

static const char *address_of(struct shadows *shadows, const struct sw_ptx_relocation *target)
{
    if (target->function)
        return host_has_function(shadows->lines, target->function->name) ? SW_TEXT("@%s", target->function->name)
                                                                         : "null";
    const char *name = SW_TEXT("@%s", target->variable->name);
    if (!ir_definition(shadows->lines, name)) {
        name = SW_TEXT("@device.%s", target->variable->name);
        if (!sw_words_hold(&shadows->copied, name)) {
            SW_ADD(&shadows->copied, name);
            const char *value = value_of(shadows, target->variable);
            SW_ADD(&shadows->copies,
                   SW_TEXT("%s = private constant %s, align %u", name, value, target->variable->alignment));
        }
    }
    return SW_TEXT("getelementptr (i8, ptr %s, i64 %lld)", name, (long long)target->addend);
}

static void add_bytes(const struct sw_ptx_variable *variable, uint64_t start, uint64_t end, sw_words *types,
                      sw_words *values)
{
    char *bytes = sw_arena_allocate(&sw_cc_arena, 3 * (end - start) + 1);
    for (uint64_t i = start; i < end; i++)
        snprintf(bytes + 3 * (i - start), sizeof "\\00", "\\%02X",
                 i < variable->initial.count ? variable->initial.items[i] : 0);
    SW_ADD(types, SW_TEXT("[%llu x i8]", (unsigned long long)(end - start)));
    SW_ADD(values, SW_TEXT("%s c\"%s\"", types->items[types->count - 1], bytes));
}

/* With its type. In a packed struct each byte of an address has a relocation, and the first stands for all. */
static const char *value_of(struct shadows *shadows, const struct sw_ptx_variable *variable)
{
    sw_words types = {0}, values = {0};
    uint64_t done = 0;
    SW_EACH (target, variable->relocations) {
        if (target->offset < done) continue;
        add_bytes(variable, done, target->offset, &types, &values);
        SW_ADD(&types, "ptr");
        SW_ADD(&values, SW_TEXT("ptr %s", address_of(shadows, target)));
        done = target->offset + sizeof(void *);
    }
    add_bytes(variable, done, done < variable->bytes ? variable->bytes : done, &types, &values);
    return SW_TEXT("<{%s}> <{%s}>", sw_words_join(&types, ", "), sw_words_join(&values, ", "));
}

/* The line is `@name = internal constant TYPE undef, ...`. */
static const char *give_value(struct shadows *shadows, const char *line)
{
    if (*line != '@') return line;
    const char *type = strstr(line, " constant "), *rest = type ? strstr(type, " undef,") : NULL;
    const struct sw_ptx_variable *variable = rest ? shadowed(shadows->module, line + 1, strcspn(line + 1, " ")) : NULL;
    if (!variable) return line;
    return SW_TEXT("%.*s constant %s%s", (int)(type - line), line, value_of(shadows, variable),
                   rest + strlen(" undef"));
}

bool shadows_compile_object(struct build *build, struct source *source, const char *ptx, sw_words action,
                            const char *object)
{
    struct sw_ptx_module *module;
    struct sw_message ignored;
    if (!may_be_read_by_host(ptx) || sw_ptx_parse(ptx, &module, &ignored) != SW_PTX_OK) {
        SW_ADD(&action, "-c", "-o", object);
        return clang_run(build, source, PASS_HOST, &action);
    }
    sw_words lines = {0}, finish = {0};
    SW_ADD(&finish, "-c", "-o", object);
    bool good = staged_start(build, source, PASS_HOST, action, &lines);
    struct shadows shadows = {.module = module, .lines = &lines};
    SW_EACH (line, lines) *line = give_value(&shadows, *line);
    sw_words_append(&lines, &shadows.copies);
    good = good && staged_finish(build, source, PASS_HOST, &lines, &finish, NULL);
    sw_ptx_module_free(module);
    return good;
}
