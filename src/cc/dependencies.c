/* The files that a source includes, in either pass, and the make rule that lists them. */
#include "cc/build.h"

#include "base/files.h"
#include "base/log.h"
#include <stdlib.h>
#include <string.h>

void dependencies_request(const struct build *build, const struct source *source, sw_words *command)
{
    SW_ADD(command, build->options.skip_system_dependencies ? "-MMD" : "-MD", "-MT", "target", "-MF",
           SW_TEXT("%s.d", source->scratch));
}

sw_words dependencies_parse(const char *rule)
{
    sw_words files = {0};
    char *word = sw_arena_allocate(&sw_cc_arena, strlen(rule) + 2), *out = word;
    for (const char *next = strchrnul(rule, ':'); *next++;) {
        if (next[0] == '\\' && next[1] == '\n') next++;
        if (*next && *next != ' ' && *next != '\n') {
            if ((next[0] == '\\' && (next[1] == ' ' || next[1] == '#')) || (next[0] == '$' && next[1] == '$')) next++;
            *out++ = *next;
        } else if (out > word) {
            SW_ADD(&files, word);
            word = ++out;
        }
    }
    return files;
}

sw_words dependencies_found(const struct source *source)
{
    char *rule = sw_read_file(SW_TEXT("%s.d", source->scratch), NULL);
    sw_words files = dependencies_parse(rule ? rule : "");
    free(rule);
    return files;
}

/* Some installations put the toolkit's headers in a system folder, where they stand in for any that we lack. */
void dependencies_warn_of_toolkit(const struct source *source)
{
    sw_words files = dependencies_found(source);
    SW_EACH (file, files) {
        const char *name = basename(*file);
        if (!sw_starts_with(*file, "/usr/") || !sw_starts_with_any(name, (const char *[]){"cu", "nv", "npp", NULL}) ||
            !strchr(name, '.') || sw_starts_with(name, "curs") ||
            !options_folder_is_nvidias(SW_TEXT("%.*s", (int)(name - *file), *file)))
            continue;
        sw_say("%s: warning: softwarp has no %s, so NVIDIA's was included from %s", source->path, name, *file);
        return;
    }
}

void dependencies_collect(const struct build *build, struct source *source)
{
    sw_words files = dependencies_found(source);
    dependencies_add(build, source, &files);
}

void dependencies_add(const struct build *build, struct source *source, const sw_words *files)
{
    SW_EACH (file, *files) {
        if (!strcmp(basename(*file), "prelude.pch")) continue;
        if (sw_starts_with(*file, build->scratch) || sw_words_hold(&source->dependencies, *file)) continue;
        if (build->options.skip_system_dependencies && sw_starts_with(*file, SW_TEXT("%sinclude/", build->home)))
            continue;
        SW_ADD(&source->dependencies, *file);
        if (build->files_read) SW_ADD(build->files_read, *file);
    }
}

static const char *escaped(const char *path)
{
    char *text = sw_arena_allocate(&sw_cc_arena, 2 * strlen(path) + 1);
    for (char *out = text; *path; *out++ = *path++)
        if (strchr(" #$", *path)) *out++ = *path == '$' ? '$' : '\\';
    return text;
}

const char *dependencies_rule(const struct build *build, const struct source *source, const char *target)
{
    const struct options *options = &build->options;
    sw_words parts = {0};
    SW_ADD(&parts, options->dependency_target ? options->dependency_target : escaped(target), " :");
    SW_EACH (file, source->dependencies)
        SW_ADD(&parts, file == source->dependencies.items ? " " : " \\\n    ", escaped(*file));
    SW_ADD(&parts, "\n");
    SW_EACH (file, source->dependencies)
        if (options->phony_dependencies && strcmp(*file, source->path) != 0)
            SW_ADD(&parts, "\n", escaped(*file), ":\n");
    return sw_words_join(&parts, "");
}
