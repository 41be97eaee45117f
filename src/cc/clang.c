/* Runs a pass of clang, and runs it again after whatever its messages show can be mended. */
#include "cc/build.h"

#include <stdio.h>

/* Forgets the host options that clang's messages reject, provided that the host compiler knows them. */
static bool drop_gcc_options(struct build *build, const char *log)
{
    sw_words kept = {0};
    SW_EACH (word, build->options.host) {
        const char *mention = strstr(log, SW_TEXT("'%s'", *word)), *ignored;
        const char *line = mention ? memrchr(log, '\n', (size_t)(mention - log)) : NULL;
        sw_words probe = {0};
        SW_ADD(&probe, tool_host_compiler(build), *word, "-E", "-x", "c++", "/dev/null", "-o", "/dev/null");
        bool rejected = mention && sw_starts_with_any(line ? line + 1 : log, (const char *[]){"clang", "error:", NULL});
        if (!rejected || !tool_run(build, probe, &ignored)) SW_ADD(&kept, *word);
    }
    bool dropped = kept.count < build->options.host.count;
    build->options.host = kept;
    return dropped;
}

struct attempt {
    struct build *build;
    struct source *source;
    enum pass pass;
    const sw_words *action;
    const char *log;
    const char *unmended; /* the complete messages of the code as it now is, if known */
    sw_words precompiled_files;
};

static void add_first_includes(struct attempt *attempt, sw_words *command)
{
    const struct build *build = attempt->build;
    const struct options *options = &build->options;
    /* NVRTC's own options for clang only add the program's headers, which are no concern of the prelude's. */
    bool is_plain = options->clang.count == 0 || options->for_nvrtc;
    bool may_precompile = !build->no_precompiled_prelude && !options->dry_run && is_plain &&
                          options->goal != GOAL_PREPROCESS && options->goal != GOAL_DEPENDENCIES;
    attempt->precompiled_files.count = 0;
    const char *precompiled = may_precompile ? precompiled_prelude(build, command, &attempt->precompiled_files) : NULL;
    if (precompiled)
        SW_ADD(command, "-include-pch", precompiled);
    else
        SW_ADD(command, "-include", SW_TEXT("%sinclude/softwarp/prelude.h", build->home));
    if (attempt->source->repairs.overlay)
        SW_ADD(command, "-ivfsoverlay", attempt->source->repairs.overlay, "-include",
               SW_TEXT("%sinclude/softwarp/repairs.h", build->home));
    sw_words_append(command, &options->clang); /* NVRTC's overlay must lie on top of the repairs */
    SW_EACH (word, options->preprocessor)
        if (sw_starts_with(*word, "-include")) SW_ADD(command, *word);
}

/* It may have been evicted meanwhile, or come from a clang that has since been updated. */
static bool blames_precompiled_prelude(const char *log)
{
    return strstr(log, "prelude.pch") || strstr(log, "PCH file") || strstr(log, "precompiled") ||
           strstr(log, "AST file");
}

/* To locate repairs, messages must be complete and give true positions, whatever #line says. */
static bool attempt_pass(struct attempt *attempt, bool to_locate)
{
    sw_words command = clang_command(attempt->build, attempt->pass);
    sw_words_append(&command, &attempt->source->repairs.options);
    add_first_includes(attempt, &command);
    if (attempt->build->options.relocatable) clang_add_unit_id(&attempt->build->options, attempt->source, &command);
    if (to_locate)
        SW_ADD(&command, "-ferror-limit=0", "-fmacro-backtrace-limit=0", "-fno-caret-diagnostics", "-Xclang",
               "-fno-diagnostics-use-presumed-location");
    if (to_locate && attempt->pass == PASS_DEVICE) SW_ADD(&command, "-Wvla-cxx-extension");
    if (attempt->source->calls_libdevice && attempt->pass == PASS_DEVICE)
        SW_ADD(&command, "-Xclang", "-mlink-builtin-bitcode", "-Xclang",
               SW_TEXT("%snvvm/libdevice/libdevice.10.bc", attempt->build->home));
    dependencies_request(attempt->build, attempt->source, &command);
    sw_words_append(&command, attempt->action);
    SW_ADD(&command, "-fno-color-diagnostics", attempt->source->path);
    if (tool_run(attempt->build, command, &attempt->log)) return true;
    if (attempt->build->no_precompiled_prelude || !blames_precompiled_prelude(attempt->log)) return false;
    attempt->build->no_precompiled_prelude = true;
    return attempt_pass(attempt, to_locate);
}

/* clang lists no files if one is missing, unless it is told to pass over those. */
static sw_words files_read(const struct attempt *attempt)
{
    if (strstr(attempt->log, "' file not found")) {
        sw_words action = {0};
        SW_ADD(&action, "-fsyntax-only", "-Xclang", "-MG");
        struct attempt probe = *attempt;
        probe.action = &action;
        probe.precompiled_files = (sw_words){0};
        attempt_pass(&probe, false);
    }
    return dependencies_found(attempt->source);
}

static bool define_nvcc_macro(const struct attempt *attempt)
{
    const struct options *options = &attempt->build->options;
    if (attempt->pass != PASS_DEVICE || options->for_nvrtc || sw_words_hold(&options->preprocessor, "-U__NVCC__") ||
        sw_words_hold(&options->preprocessor, "-D__NVCC__"))
        return false;
    sw_words files = files_read(attempt);
    return repair_nvcc_macro(&attempt->source->repairs, &files, attempt->source->path, attempt->build->home,
                             attempt->source->scratch);
}

/* Where an option is the repair. Since CUDA 12 a program may have a global `texture` or `surface` of its own, and then
 * it gets no legacy references. Device code may cast a pointer to an int, and use library code that throws. NVIDIA's
 * cooperative_groups.h brings in libcu++, which takes a second. */
static bool add_excusing_option(const struct attempt *attempt)
{
    static const char references[] = "texture_references.h", no_references[] = "-DSOFTWARP_NO_TEXTURE_REFERENCES";
    static const char with_atomics[] = "-DSOFTWARP_GROUPS_WITH_ATOMICS";
    static const struct excuse {
        const char *message, *beside, *option;
    } excuses[] = {
        {"redefinition of 'texture'", references, no_references},
        {"redefinition of 'surface'", references, no_references},
        {"reference to 'texture' is ambiguous", references, no_references},
        {"reference to 'surface' is ambiguous", references, no_references},
        {"error: cast from pointer to smaller type", "", "-fms-extensions"},
        {"reference to __host__ function '__throw_", "", "-DSOFTWARP_LIBRARY_THROWS"},
        {"no member named 'thread_scope'", "", with_atomics},
        {"undeclared identifier 'cuda'", "", with_atomics},
        {" in namespace 'cuda", "", with_atomics},
    };
    sw_words *options = &attempt->source->repairs.options;
    for (const struct excuse *excuse = excuses; excuse < excuses + SW_COUNT_OF(excuses); excuse++) {
        if (!strstr(attempt->log, excuse->message) || !strstr(attempt->log, excuse->beside) ||
            sw_words_hold(options, excuse->option))
            continue;
        SW_ADD(options, excuse->option);
        return true;
    }
    return false;
}

static bool tell_gcc_version(const struct attempt *attempt)
{
    struct repairs *repairs = &attempt->source->repairs;
    if (!repair_gnuc_macros(repairs, attempt->source->scratch)) return false;
    sw_words macros = tool_host_macros(attempt->build, attempt->source->scratch);
    SW_EACH (macro, macros)
        if (sw_starts_with_any(*macro, (const char *[]){"__GNUC_", "__GNUG_", NULL}))
            SW_ADD(&repairs->options, SW_TEXT("-D__SOFTWARP%s", *macro));
    return true;
}

static bool try_last_resort(const struct attempt *attempt)
{
    struct source *source = attempt->source;
    return repair_as_last_resort(&source->repairs, attempt->unmended, attempt->build->home, source->scratch) ||
           tell_gcc_version(attempt);
}

static bool repair_in_rounds(struct attempt *attempt, bool with_last_resorts)
{
    enum { MOST_ROUNDS = 12 };
    struct source *source = attempt->source;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool good = attempt_pass(attempt, true);
        bool mended = repair_from_log(&source->repairs, attempt->log, attempt->build->home, source->scratch);
        mended |= add_excusing_option(attempt);
        mended |= define_nvcc_macro(attempt);
        attempt->unmended = mended ? NULL : attempt->log;
        if (!mended && (good || !with_last_resorts || !try_last_resort(attempt))) return good;
    }
    return false;
}

static void show_warnings(const struct attempt *attempt)
{
    SW_EACH (warning, attempt->source->repairs.warnings)
        if (!attempt->build->options.no_warnings) fputs(*warning, stderr);
    attempt->source->repairs.warnings.count = 0;
}

/* Last resorts are guesses. If they fail, the user hears of the code as it was before. */
static bool repair_by_last_resorts(struct attempt *attempt)
{
    struct repairs *repairs = &attempt->source->repairs;
    const char *refusal = attempt->log;
    sw_words files = dependencies_found(attempt->source);
    repair_open_files(repairs, &files, attempt->build->home);
    bool may_help = attempt->unmended ? try_last_resort(attempt)
                                      : repair_last_resort_may_help(attempt->log) || tell_gcc_version(attempt);
    if (may_help && repair_in_rounds(attempt, true)) {
        show_warnings(attempt);
        return true;
    }
    attempt->log = refusal;
    return false;
}

/* Code that builds before its repair and not after it was written for clang, and is left as it was. */
static bool repair(struct attempt *attempt, bool built_before)
{
    struct source *source = attempt->source;
    bool good = repair_in_rounds(attempt, false);
    if (!good && built_before && attempt->pass == PASS_DEVICE)
        source->repairs = (struct repairs){.options = source->repairs.options};
    show_warnings(attempt);
    return good || attempt_pass(attempt, false);
}

/* Before version 22, clang lets device code neither launch a kernel nor take its address. */
static bool switch_to_newer_clang(const struct attempt *attempt)
{
    struct options *options = &attempt->build->options;
    if (!options->relocatable || !repair_needs_newer_clang(attempt->log)) return false;
    const char *newer = tool_newer_clang(attempt->build);
    if (newer) options->clang_path = newer;
    return newer != NULL;
}

bool clang_run(struct build *build, struct source *source, enum pass pass, const sw_words *action)
{
    struct attempt attempt = {.build = build, .source = source, .pass = pass, .action = action, .log = ""};
    bool good;
    do good = attempt_pass(&attempt, false);
    while (!good && (drop_gcc_options(build, attempt.log) || add_excusing_option(&attempt)));
    if (!good && switch_to_newer_clang(&attempt)) good = attempt_pass(&attempt, false);
    if (define_nvcc_macro(&attempt) || repair_may_help(attempt.log, build->home)) good = repair(&attempt, good);
    if (!good) good = repair_by_last_resorts(&attempt);
    if (!good || clang_shows_warnings(&build->options, pass)) fputs(attempt.log, stderr);
    if (!good || pass == PASS_HOST) dependencies_warn_of_toolkit(source);
    if (!good) {
        fputs(repair_advice(attempt.log), stderr);
        return false;
    }
    dependencies_collect(build, source);
    if (!build->options.skip_system_dependencies) dependencies_add(build, source, &attempt.precompiled_files);
    return true;
}
