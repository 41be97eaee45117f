/* Code that nvcc accepts and clang does not is repaired where clang's messages point. The user's files stay as they
 * are: clang reads corrected copies through an overlay, and every line keeps its number. */
#pragma once
#include "cc/diagnostics.h"
#include "cc/tokens.h"

struct edit {
    size_t offset, removed;
    const char *inserted;
};

struct repaired_file {
    const char *real_path, *text;
    size_t bytes;
    cxx_tokens tokens;
    sw_words names;             /* its absolute paths, as clang spells them */
    SW_LIST(struct edit) edits; /* for the next round, in no order */
    bool changed;
};

struct repairs {
    SW_LIST(struct repaired_file *) files;
    const char *overlay; /* NULL until something is repaired */
    sw_words warnings;
    sw_words options; /* for clang, where one of those is the repair */
};

/* repair.c. `home` is our installation, and `scratch` the prefix of temporary files. */
bool repair_may_help(const char *log, const char *home);
bool repair_from_log(struct repairs *repairs, const char *log, const char *home, const char *scratch); /* any change? */
bool repair_nvcc_macro(struct repairs *repairs, const sw_words *files, const char *source, const char *home,
                       const char *scratch);
bool repair_last_resort_may_help(const char *log);
void repair_open_files(struct repairs *repairs, const sw_words *files, const char *home); /* for the next two */
bool repair_as_last_resort(struct repairs *repairs, const char *log, const char *home, const char *scratch);
bool repair_gnuc_macros(struct repairs *repairs, const char *scratch);
bool repair_needs_newer_clang(const char *log);
const char *repair_advice(const char *log); /* for what is left in the log; may be empty */

/* A token that a message points at. */
struct place {
    struct repaired_file *file;
    const struct cxx_token *token;
    const struct repairs *repairs;
};

/* copies.c */
struct repaired_file *copies_open(struct repairs *repairs, const char *path); /* or NULL */
bool copies_find_place(struct repairs *repairs, struct location location, struct place *place);
bool copies_finish_round(struct repairs *repairs, const char *scratch); /* applies the edits, if there are any */

/* idioms_*.c. Each adds edits if the code at `place` is the idiom it knows, and tells whether it did. */
bool idiom_single_percent(struct place place);
bool idiom_operands_without_comma(struct place place);
bool idiom_shared_object(struct place place);
bool idiom_shared_object_in_macro(struct place place);
bool idiom_launch_syntax(struct place place);
bool idiom_host_code_in_device_code(struct place place);

bool idiom_missing_specifier(struct place place, const char *specifiers);
bool idiom_specialisation(struct place place, struct place original);
bool idiom_device_code_in_host_code(struct place place);
bool idiom_copied_built_in(struct place place);
bool idiom_stray_unroll(struct place place);
bool idiom_sized_extern_shared(struct place place);
bool idiom_device_shared(struct place place);
bool idiom_late_alignas(struct place place);
bool idiom_implicit_int_main(struct place place);
bool idiom_initialised_variable_array(struct place place);
bool idiom_bypassed_initialiser(struct place place);
bool idiom_parameter_space(struct place place);
bool idiom_sideless_function(struct place place);
bool idiom_empty_destructor(struct place place);
bool idiom_late_attribute(struct place place);
bool idiom_constant_operand(struct place place);
bool idiom_size_of_void(struct place place);
bool idiom_foldable_constant(struct place place);
bool idiom_built_in_operand(struct place place);
bool idiom_built_in_reference(struct place place);
bool idiom_void_arithmetic(struct place place);
bool idiom_null_comparison(struct place place);
bool idiom_printed_object(struct place place);

bool idiom_unevaluated_call(struct place place);
bool idiom_unused_host_code(struct place place);
bool idiom_missing_template(struct place place);
bool idiom_device_address(struct place place);
bool idiom_implicit_member(struct place place);
bool idiom_constant_argument(struct place place);
bool idiom_hidden_parameter(struct place place);
bool idiom_using_enum(struct place place);
bool idiom_text_operand(struct place place);

void idiom_rename_in_conditions(struct repaired_file *file, const char *name, const char *replacement);
void idiom_rename_macro(struct repaired_file *file, const char *name, const char *replacement);
