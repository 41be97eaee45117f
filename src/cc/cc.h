/* The compiler driver. */
#pragma once

/* `words` is nvcc's command line without the program's name, ending with NULL. Returns the exit status. */
int sw_cc_main(char **words);
