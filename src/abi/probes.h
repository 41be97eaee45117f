/* Probes: calls that a kernel makes, if it was compiled with them, to say what a warp is about to do. */
#pragma once
#include "abi/kernel.h"
#include "ptx/form.h"

enum sw_probe_kind {
    SW_PROBE_EFFECT = 1 << 0, /* before each access, atomic, fence, barrier and warp exchange */
    SW_PROBE_BRANCH = 1 << 1, /* before each conditional branch; the one argument is its condition */
    SW_PROBE_LINE = 1 << 2,   /* before each run of instructions from one source line */
};

enum { SW_MAX_PROBE_ARGUMENTS = 6 };

/* One place in a kernel. Its address identifies it for as long as the process lives. */
struct sw_probe_site {
    const char *path; /* of the source file, or NULL if the PTX names none */
    struct sw_probe_facts {
        enum sw_probe_kind kind;
        uint32_t line, column, ptx_line;
        uint32_t index;            /* counts the kernel's sites from 0 */
        uint32_t argument_count;   /* the instruction's first ones, in written order, an address being one */
        uint32_t instructions;     /* of a line's run */
        uint32_t float_operations; /* of a line's run, a thread: fma counts two */
        struct sw_form form;       /* of an effect */
    } facts;
};

/* arguments[i][lane] is zero-extended, and means something only for the lanes of `mask`. Shared and local addresses
 * are offsets into the block's and the thread's memory. At width 1 the mask has the one lane that is running. */
typedef void sw_probe(struct sw_block_frame *block, const struct sw_probe_site *site, uint32_t warp, uint32_t mask,
                      const uint64_t (*arguments)[SW_WARP_SIZE]);
