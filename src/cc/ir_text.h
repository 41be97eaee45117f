/* Reading and editing lines of LLVM's IR, as clang prints it. */
#pragma once
#include "cc/words.h"

/* The comma-separated items after the bracket at `opening`. `*rest`, if wanted, is what follows the closing one. */
sw_words ir_items(const char *opening, const char **rest);

/* The name at `at`, with its sigil: @f, %7 or !12. */
const char *ir_name(const char *at);

/* `line` with `length` characters at `at` replaced. */
const char *ir_splice(const char *line, const char *at, size_t length, const char *inserted);

/* The line that defines the variable or metadata of that name, or NULL. */
const char *ir_definition(const sw_words *lines, const char *name);

bool ir_defines_kernel(const sw_words *lines, const char *line);
