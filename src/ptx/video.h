/* What the parser and the code generator both know about the video instructions. */
#pragma once
#include "ptx/form.h"
#include <string.h>

/* How many parts of a word an instruction works on at once: 1, 2 or 4. Its name ends in the number. */
static inline unsigned sw_video_parts(enum sw_opcode opcode)
{
    const char *spelling = sw_opcodes[opcode].spelling;
    char last = spelling[strlen(spelling) - 1];
    return last == '2' || last == '4' ? (unsigned)(last - '0') : 1;
}
