/* What the parts of the compiler driver share. */
#pragma once
#include "base/map.h"
#include "cc/options.h"
#include "cc/repair.h"

#define IDENTITY_MACROS                                                                                    \
    "-D__SOFTWARP__", "-D__CUDACC_VER_MAJOR__=13", "-D__CUDACC_VER_MINOR__=0", "-D__CUDACC_VER_BUILD__=0", \
        "-D__CUDA_API_VER_MAJOR__=13", "-D__CUDA_API_VER_MINOR__=0"

struct build {
    struct options options;
    const char *home;    /* the installation, with a trailing slash */
    const char *scratch; /* a folder that is removed afterwards */
    sw_words *files_read;
    bool no_precompiled_prelude;
};

/* One source file on its way through the compilers. */
struct source {
    const char *path;
    const char *scratch; /* the prefix of its temporary files */
    sw_words dependencies;
    struct repairs repairs;
    bool calls_libdevice;
};

/* checking.c: the device pass of --for-checking, which writes PTX at `path`. */
bool checking_compile_ptx(struct build *build, struct source *source, const char *path);

/* tools.c. With `log`, the tool's messages are returned instead of printed. */
bool tool_run(const struct build *build, sw_words command, const char **log);
void tool_add_mpi_headers(struct build *build);
const char *tool_host_compiler(const struct build *build);
sw_words tool_host_macros(const struct build *build, const char *scratch); /* as NAME=VALUE */
const char *tool_clang(const struct build *build);
const char *tool_newer_clang(const struct build *build); /* 22 or later; NULL if there is none, or the user chose one */

/* clang_command.c. The command holds everything that bears on the prelude, and nothing that depends on the source. */
enum pass { PASS_DEVICE, PASS_HOST };
sw_words clang_command(const struct build *build, enum pass pass);
sw_words clang_back_end_command(const struct build *build, enum pass pass); /* from LLVM's IR on */
void clang_add_precision(const struct options *options, sw_words *command);
void clang_add_unit_id(const struct options *options, const struct source *source, sw_words *command);
bool clang_shows_warnings(const struct options *options, enum pass pass);

/* clang.c */
bool clang_run(struct build *build, struct source *source, enum pass pass, const sw_words *action);

/* precompiled.c: the prelude as clang parses it with `options`, and the files it holds; or NULL. */
const char *precompiled_prelude(const struct build *build, const sw_words *options, sw_words *files);

/* cuda.c */
const char *cuda_compile_ptx(struct build *build, struct source *source); /* or NULL */
const char *cuda_name_statics_plainly(const char *ptx);                   /* as nvcc does, for cuModuleGetGlobal */
const char *cuda_make_image(const struct build *build, const char *path, const char *ptx);
bool cuda_compile_host_source(struct build *build, struct source *source, const char *output);
bool cuda_compile_object(struct build *build, struct source *source, const char *object);

/* staged.c: a pass in two runs of clang, with LLVM's IR between them. `action` names the kind of output and its file.
 */
bool staged_start(struct build *build, struct source *source, enum pass pass, sw_words options, sw_words *lines);
bool staged_finish(const struct build *build, const struct source *source, enum pass pass, const sw_words *lines,
                   const sw_words *action, const char **log);
bool staged_device_pass(struct build *build, struct source *source, const sw_words *action);

/* The corrections of device code, each in the file that its name starts with. */
void conversions_correct(sw_words *lines);
void arguments_correct(struct build *build, struct source *source, sw_words *lines);
void asm_text_paste(sw_words *lines);
void string_functions_define(sw_words *lines);
void grid_constants_mark(sw_words *lines);

/* by_address.c. `classes` are the byval attributes of those that are known not to bear a bitwise copy. */
void by_address_add_entries(struct build *build, struct source *source, sw_words *lines, const sw_words *classes);

/* parameter_types.c: whether the function takes such a class by value. */
struct parameter_types {
    bool are_read;
    struct sw_map lines;
};
bool parameter_types_need_addresses(struct build *build, struct source *source, struct parameter_types *types,
                                    const char *function);

/* lambda_names.c: the PTX with its kernels named as the host's object expects, or NULL if they are. */
const char *lambda_names_as_on_host(const char *ptx, const char *object);

/* shadows.c: the host pass, with `action` and then -c -o `object`. The host can read const device variables. */
bool shadows_compile_object(struct build *build, struct source *source, const char *ptx, sw_words action,
                            const char *object);

/* constant_space.c: the PTX, made to pass the limit on constant memory unless __constant__ variables exceed it; or
 * NULL. */
const char *constant_space_excuse_tables(const struct build *build, struct source *source, const char *ptx);

/* object.c */
bool object_finish(const char *path);

/* host.c. Build systems ask the host compiler who it is through -Xcompiler, and name a source that need not exist. */
bool host_is_asked(const struct options *options);
bool host_answer(struct build *build);
bool host_compile(struct build *build, struct source *source, const sw_words *action);
bool host_link(struct build *build, const sw_words *objects, const char *output);
bool host_archive(struct build *build, const sw_words *objects, const char *output);

/* dependencies.c */
void dependencies_request(const struct build *build, const struct source *source, sw_words *command);
sw_words dependencies_found(const struct source *source); /* by the last run of a compiler */
void dependencies_warn_of_toolkit(const struct source *source);
void dependencies_collect(const struct build *build, struct source *source);
void dependencies_add(const struct build *build, struct source *source, const sw_words *files);
sw_words dependencies_parse(const char *rule);
const char *dependencies_rule(const struct build *build, const struct source *source, const char *target);
