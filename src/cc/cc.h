/* The compiler driver. */
#pragma once
#include "cc/words.h"

enum { SW_EXIT_BAD_OPTION = 2 };

/* `words` is nvcc's command line without the program's name, ending with NULL. Returns the exit status.
 * Unless NULL, `files_read` receives every file that the result depends on. */
int sw_cc_main(const char *const *words, sw_words *files_read);

/* Whether the name is that of a CUDA, C++ or C source file. */
bool sw_cc_is_source(const char *path);
