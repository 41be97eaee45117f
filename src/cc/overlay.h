/* The file for clang's -ivfsoverlay, which shows it files under other names. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

struct sw_overlay_file {
    const char *name;     /* the absolute path that clang sees and reports */
    const char *contents; /* the file that it reads instead */
};

bool sw_overlay_write(const char *path, const struct sw_overlay_file *files, size_t count);
