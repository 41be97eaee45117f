#include "base/settings.h"

#include "base/log.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *sw_setting_name(enum sw_setting setting)
{
    static const char *const names[] = {
#define SW_SETTING(id, summary) "SOFTWARP_" #id,
#include "base/settings.def"
#undef SW_SETTING
    };
    return names[setting];
}

const char *sw_setting_text(enum sw_setting setting)
{
    const char *text = getenv(sw_setting_name(setting));
    return text && *text ? text : NULL;
}

bool sw_setting_is_on(enum sw_setting setting)
{
    const char *text = sw_setting_text(setting);
    return text && strcmp(text, "0") != 0;
}

bool sw_setting_number(enum sw_setting setting, uint64_t lowest, uint64_t highest, uint64_t *value)
{
    const char *text = sw_setting_text(setting);
    if (!text) return true;
    char *end;
    uint64_t number = strtoull(text, &end, 10);
    if (*end || number < lowest || number > highest) {
        sw_say("%s is \"%s\"; it must be a whole number from %" PRIu64 " to %" PRIu64, sw_setting_name(setting), text,
               lowest, highest);
        return false;
    }
    *value = number;
    return true;
}
