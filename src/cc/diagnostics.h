/* clang's errors and warnings, each with what its notes add. */
#pragma once
#include "cc/words.h"

struct location {
    const char *path;
    unsigned long line, column;
};

struct diagnostic {
    const char *message;
    struct location at, spelling, previous, instantiation; /* all but the first are from its notes */
    const char *crossing; /* the note, if any, that says that the host cannot call the device, or the reverse */
};

typedef SW_LIST(struct diagnostic) diagnostics;

diagnostics diagnostics_parse(const char *log);
