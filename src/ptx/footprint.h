/* What one kernel reaches in its module, and where its shared variables lie. */
#pragma once
#include "ptx/module.h"

struct sw_ptx_footprint {
    SW_LIST(const struct sw_ptx_function *) functions; /* the kernel first */
    uint32_t *shared_offsets;                          /* by variable index */
    bool *is_used;                                     /* by variable index */
    uint64_t static_shared_bytes, dynamic_shared_offset;
    uint64_t local_bytes; /* of all its functions together */
    const char *refusal;  /* the first that one of its functions has */
};

struct sw_ptx_footprint sw_ptx_measure(struct sw_arena *arena, const struct sw_ptx_module *module,
                                       const struct sw_ptx_function *kernel);

/* Moves the shared variables apart, so that running off one does not land in the next. */
void sw_ptx_space_shared(const struct sw_ptx_module *module, struct sw_ptx_footprint *footprint);

/* An extern shared array, whose size the launch gives. */
static inline bool sw_ptx_is_dynamic_shared(const struct sw_ptx_variable *variable)
{
    return variable->space == SW_SPACE_SHARED && variable->linkage == SW_LINKAGE_EXTERN;
}
