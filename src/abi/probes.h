/* Probes: calls that a kernel makes, if it was compiled with them, to say what a warp is about to do. */
#pragma once
#include "abi/kernel.h"
#include "ptx/form.h"

enum sw_probe_kind {
    SW_PROBE_EFFECT = 1 << 0, /* before each access, atomic, fence, barrier, warp exchange and service */
    SW_PROBE_BRANCH = 1 << 1, /* before each conditional branch; the one argument is its condition */
    SW_PROBE_LINE = 1 << 2,   /* before each run of instructions from one source line */
};

/* May join a set of kinds. It adds no probe: shared variables lie apart, as sw_ptx_space_shared puts them. */
enum { SW_PROBE_SPACING = 1 << 7 };

/* A variable that marks PTX from `softwarp cc --for-checking`. */
#define SW_BUILT_FOR_CHECKING "__softwarp_built_for_checking"

enum { SW_MAX_PROBE_ARGUMENTS = 6 };

/* One place in a kernel. Its address identifies it for as long as the process lives. */
struct sw_probe_site {
    const char *path; /* of the source file, or NULL if the PTX names none */
    struct sw_probe_facts {
        enum sw_probe_kind kind;
        uint32_t line, column, ptx_line;
        uint32_t index;            /* counts the kernel's sites from 0 */
        uint32_t argument_count;   /* the instruction's first ones, in written order, an address being one;
                                      wmma.store leaves out its fragment */
        uint32_t instructions;     /* of a line's run */
        uint32_t float_operations; /* of a line's run, a thread: fma counts two */
        uint16_t predicates;       /* a bit for each argument that is one */
        uint16_t is_only_stored;   /* of an effect: its results are just copied to memory */
        struct sw_form form;       /* of an effect */
    } facts;
};

/* arguments[i][lane] is zero-extended, and means something only for the lanes of `mask`. Shared and local addresses
 * are offsets into the block's and the thread's memory. At width 1 the mask has the one lane that is running. */
typedef void sw_probe(struct sw_block_frame *block, const struct sw_probe_site *site, uint32_t warp, uint32_t mask,
                      const uint64_t (*arguments)[SW_WARP_SIZE]);
