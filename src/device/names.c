/* Kernels' names in messages. */
#include "device/device.h"

#include <stdlib.h>

char *demangle(const char *name, char *buffer, size_t *length, int *status) __asm__("__cxa_demangle");

struct sw_message sw_kernel_display_name(const char *name)
{
    /* The demangler reads other names as types: "f" would become "float". */
    char *readable = strncmp(name, "_Z", 2) == 0 ? demangle(name, NULL, NULL, NULL) : NULL;
    struct sw_message shown;
    sw_message_set(&shown, "%s", readable ? readable : name);
    free(readable);
    return shown;
}
