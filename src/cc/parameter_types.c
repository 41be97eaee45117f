/* A unit that only receives an object never constructs or destroys it, so its code does not show whether the class may
 * be copied bit for bit. Its debug information does, at the price of one more run of clang's front end. */
#include "cc/build.h"

#include "cc/ir_text.h"
#include <string.h>

static void read_types(struct build *build, struct source *source, struct parameter_types *types)
{
    sw_words options = {0}, lines = {0};
    SW_ADD(&options, "-w", "-g", "-fstandalone-debug", "--cuda-noopt-device-debug");
    types->are_read = true;
    if (!staged_start(build, source, PASS_DEVICE, options, &lines)) return;
    SW_EACH (line, lines) {
        if (**line != '!' && !sw_starts_with(*line, "define")) continue;
        const char *name = ir_name(strpbrk(*line, "!@"));
        sw_map_set(&sw_cc_arena, &types->lines, name, strlen(name), (void *)*line);
    }
}

static const char *line_of(const struct parameter_types *types, const char *name)
{
    const char *line = sw_map_find(&types->lines, name, strlen(name));
    return line ? line : "";
}

static const char *follow(const struct parameter_types *types, const char *line, const char *field)
{
    const char *at = strstr(line, field);
    return at ? line_of(types, ir_name(at + strlen(field))) : "";
}

static bool is_other_name(const char *type)
{
    return strstr(type, "(tag: DW_TAG_typedef") || strstr(type, "(tag: DW_TAG_const_type") ||
           strstr(type, "(tag: DW_TAG_volatile_type");
}

bool parameter_types_need_addresses(struct build *build, struct source *source, struct parameter_types *types,
                                    const char *function)
{
    if (!types->are_read) read_types(build, source, types);
    const char *described = follow(types, line_of(types, function), " !dbg ");
    sw_words listed = ir_items(strchrnul(follow(types, follow(types, described, " type: "), "types: "), '{'), NULL);
    for (uint32_t i = 1; i < listed.count; i++) { /* the first is the result */
        const char *type = line_of(types, listed.items[i]);
        while (is_other_name(type)) type = follow(types, type, " baseType: ");
        if (strstr(type, "DIFlagTypePassByReference")) return true;
    }
    return false;
}
