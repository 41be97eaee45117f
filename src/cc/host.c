/* The host's own tools: its compiler for C and C++ files, its linker and its archiver. */
#include "cc/build.h"

#include <string.h>
#include <unistd.h>

bool host_compile(struct build *build, struct source *source, const sw_words *action)
{
    const struct options *options = &build->options;
    bool is_c = options_language_of(options, source->path) == LANGUAGE_C;
    sw_words command = {0};
    SW_ADD(&command, tool_host_compiler(build), "-x", is_c ? "c" : "c++", "-D__SOFTWARP__", "-D__NVCC__",
           "-D__CUDACC_VER_MAJOR__=13", "-D__CUDACC_VER_MINOR__=0", "-D__CUDACC_VER_BUILD__=0");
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
    if (build->files_read) {
        const char *list = SW_TEXT("%s/link.d", build->scratch);
        SW_ADD(&command, "-Xlinker", SW_TEXT("--dependency-file=%s", list));
        if (!tool_run(build, command, NULL)) return false;
        const char *rule = options->dry_run ? NULL : sw_cc_read(list, NULL);
        sw_words lines = sw_words_split(rule ? rule : "", "\n"), files = {0};
        SW_EACH (line, lines) /* ld escapes nothing, but repeats each file as a target on a line of its own */
            if (line != lines.items) SW_ADD(&files, SW_TEXT("%.*s", (int)strlen(*line) - 1, *line));
        SW_EACH (file, files)
            if (!sw_starts_with(*file, build->scratch)) SW_ADD(build->files_read, *file);
        return true;
    }
    return tool_run(build, command, NULL);
}

bool host_archive(struct build *build, const sw_words *objects, const char *output)
{
    sw_words command = {0};
    SW_ADD(&command, "ar", "qcs", output);
    sw_words_append(&command, objects);
    if (!build->options.dry_run) unlink(output);
    return tool_run(build, command, NULL);
}
