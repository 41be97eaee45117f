/* The host's own tools: its compiler for C and C++ files, its linker and its archiver. */
#include "cc/build.h"

#include <string.h>
#include <unistd.h>

bool host_is_asked(const struct options *options)
{
    SW_EACH (word, options->host)
        if (!strcmp(*word, "--version") || !strcmp(*word, "-dumpversion") || !strcmp(*word, "-dumpfullversion") ||
            !strcmp(*word, "-dumpmachine") || sw_starts_with(*word, "-print-"))
            return true;
    return false;
}

bool host_answer(struct build *build)
{
    sw_words command = {0};
    SW_ADD(&command, tool_host_compiler(build));
    sw_words_append(&command, &build->options.host);
    return tool_run(build, command, NULL);
}

bool host_compile(struct build *build, struct source *source, const sw_words *action)
{
    const struct options *options = &build->options;
    bool is_c = options_language_of(options, source->path) == LANGUAGE_C;
    sw_words command = {0};
    SW_ADD(&command, tool_host_compiler(build), "-x", is_c ? "c" : "c++", "-D__NVCC__", IDENTITY_MACROS);
    if (options->standard && is_c == !strchr(options->standard, '+'))
        SW_ADD(&command, SW_TEXT("-std=%s", options->standard));
    if (options->shared) SW_ADD(&command, "-fPIC");
    if (options->no_warnings) SW_ADD(&command, "-w");
    sw_words_append(&command, &options->host);
    SW_ADD(&command, "-isystem", SW_TEXT("%sinclude", build->home));
    SW_ADD(&command, "-idirafter", SW_TEXT("%sinclude/softwarp/last", build->home));
    sw_words_append(&command, &options->preprocessor);
    dependencies_request(build, source, &command);
    sw_words_append(&command, action);
    SW_ADD(&command, source->path);
    if (!tool_run(build, command, NULL)) return false;
    dependencies_warn_of_toolkit(source);
    dependencies_collect(build, source);
    return true;
}

/* ld escapes nothing in its rule. But after an empty line it repeats each file as a target, on a line of its own. */
static void note_linked_files(const struct build *build, const char *list)
{
    char *rule = sw_cc_read(list, NULL), *rest = rule ? strstr(rule, "\n\n") : NULL;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;)
        if (*line && !sw_starts_with(line, build->scratch))
            SW_ADD(build->files_read, SW_TEXT("%.*s", (int)strlen(line) - 1, line));
}

bool host_link(struct build *build, const sw_words *objects, const char *output)
{
    const struct options *options = &build->options;
    const char *libraries = SW_TEXT("%slib64", build->home);
    sw_words command = {0};
    SW_ADD(&command, tool_host_compiler(build), "-o", output, SW_TEXT("-L%s", libraries));
    SW_ADD(&command, "-Xlinker", "-rpath", "-Xlinker", libraries);
    if (options->shared) SW_ADD(&command, "-shared");
    sw_words_append(&command, &options->host);
    SW_ADD(&command, "-Wl,--start-group");
    sw_words_append(&command, objects);
    sw_words_append(&command, &options->libraries);
    if (!strcmp(options->runtime, "static")) SW_ADD(&command, "-lcudadevrt", "-lcudart_static");
    if (!strcmp(options->runtime, "shared")) SW_ADD(&command, "-lcudart");
    SW_ADD(&command, "-Wl,--end-group", "-lstdc++", "-lm", "-lpthread", "-ldl", "-lrt");
    const char *list = SW_TEXT("%s/link.d", build->scratch);
    if (build->files_read) SW_ADD(&command, "-Xlinker", SW_TEXT("--dependency-file=%s", list));
    if (!tool_run(build, command, NULL)) return false;
    if (build->files_read && !options->dry_run) note_linked_files(build, list);
    return true;
}

bool host_archive(struct build *build, const sw_words *objects, const char *output)
{
    sw_words command = {0};
    SW_ADD(&command, "ar", "qcs", output);
    sw_words_append(&command, objects);
    if (!build->options.dry_run) unlink(output);
    return tool_run(build, command, NULL);
}
