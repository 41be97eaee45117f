/* The file for clang's -ivfsoverlay, which shows it files under other names. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

struct sw_overlay_file {
    const char *name;     /* the absolute path that clang asks for */
    const char *contents; /* the file that it reads instead */
};

/* With `reveal`, clang's messages name the files that it really read. */
bool sw_overlay_write(const char *path, const struct sw_overlay_file *files, size_t count, bool reveal);
