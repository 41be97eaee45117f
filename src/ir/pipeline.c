/* The order of the passes. Each runs on every function before the next starts. */
#include "ir/lower.h"
#include "ir/passes.h"

static bool find_shapes(struct sw_function *function)
{
    sw_analyse_shapes(function);
    return true;
}

static const struct {
    const char *name;
    bool (*run)(struct sw_function *function);
} pipeline[] = {
    {"make reducible", sw_make_reducible},
    {"normalise loops", sw_normalise_loops},
    {"promote variables", sw_promote_variables},
    {"simplify", sw_simplify},
    {"narrow offsets", sw_narrow_offsets},
    {"remove dead code", sw_remove_dead_code},
    {"canonicalise NaNs", sw_canonicalise_nans},
    {"split inductions", sw_split_inductions},
    {"close loops", sw_close_loops},
    {"shapes", find_shapes},
    {"insert yields", sw_insert_yields},
    {"choose width", sw_choose_width},
    {"serialise loops", sw_serialise_loops},
    {"merge accesses", sw_merge_accesses},
    {"prefetch next block", sw_prefetch_next_block},
    {"interleave strides", sw_interleave_strides},
    {"linearise", sw_linearise},
    {"promote masks", sw_promote_variables},
    {"simplify masks", sw_simplify},
    {"remove dead masks", sw_remove_dead_code},
    {"final shapes", find_shapes},
    {"choose form", sw_choose_form},
    {"cut regions", sw_cut_regions},
};

static void inspect(struct sw_function *function, const char *pass, bool changed, struct sw_pipeline_options options)
{
    if (changed && options.print_to) sw_ir_print(function, pass, options.print_to);
    if (options.validate) sw_ir_validate(function, pass);
}

void sw_run_pipeline(struct sw_program *program, const struct sw_ptx_function *kernel,
                     struct sw_pipeline_options options)
{
    program->width = program->specialisation.width == 1 ? 1 : SW_WARP_SIZE;
    program->width_reason = program->width == 1 ? "SOFTWARP_WIDTH asks for it" : "";
    sw_lower_program(program, kernel);
    SW_EACH (function, program->functions) inspect(*function, "lowering", true, options);
    for (size_t i = 0; i < SW_COUNT_OF(pipeline); i++)
        SW_EACH (function, program->functions)
            inspect(*function, pipeline[i].name, pipeline[i].run(*function), options);
}
