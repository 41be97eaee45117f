/* Finding and running the compilers. */
#include "cc/build.h"

#include "base/log.h"
#include "base/process.h"
#include "base/settings.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_interrupted(void)
{
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, SIGINT);
}

bool tool_run(const struct build *build, sw_words command, const char **log)
{
    if (build->options.verbose || build->options.dry_run) {
        fputs("#$", stderr);
        SW_EACH (word, command) fprintf(stderr, " %s", *word);
        fputc('\n', stderr);
    }
    if (log) *log = "";
    if (build->options.dry_run) return true;
    if (is_interrupted()) return false;

    int messages = log ? memfd_create("messages", MFD_CLOEXEC) : -1;
    int status =
        sw_process_run(sw_words_terminated(&command), (struct sw_streams){.error = messages < 0 ? 0 : messages});
    if (log && messages >= 0) {
        const char *text = sw_cc_read(SW_TEXT("/proc/self/fd/%d", messages), NULL);
        if (text) *log = text;
        close(messages);
    }
    struct rlimit stack;
    bool lacks_stack = status == 128 + SIGSEGV && getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_max < 8 << 20;
    if (status > 128 && !is_interrupted())

        sw_say("%s ended with signal %d%s", command.items[0], status - 128,
               lacks_stack ? "; it may need more stack than `ulimit -s` allows" : "");
    return status == 0;
}

const char *tool_host_compiler(const struct build *build)
{
    const char *chosen = build->options.host_compiler;
    struct stat status;
    if (!chosen) return "g++";
    return stat(chosen, &status) == 0 && S_ISDIR(status.st_mode) ? SW_TEXT("%s/g++", chosen) : chosen;
}

/* With `-ccbin mpicxx`, nvcc finds mpi.h because the host compiler reads its sources. clang must be told. */
void tool_add_mpi_headers(struct build *build)
{
    const char *wrapper = tool_host_compiler(build);
    int answer = sw_starts_with(basename(wrapper), "mpi") ? memfd_create("answer", MFD_CLOEXEC) : -1;
    if (answer < 0) return;
    bool answers = sw_process_run((const char *[]){wrapper, "-show", NULL}, (struct sw_streams){.output = answer}) == 0;
    const char *command = answers ? sw_cc_read(SW_TEXT("/proc/self/fd/%d", answer), NULL) : NULL;
    close(answer);
    sw_words words = sw_words_split(command ? command : "", " \n");
    SW_EACH (word, words)
        if (sw_starts_with(*word, "-I")) SW_ADD(&build->options.preprocessor, *word);
}

sw_words tool_host_macros(const struct build *build, const char *scratch)
{
    const char *path = SW_TEXT("%s.macros", scratch);
    sw_words command = {0}, macros = {0};
    SW_ADD(&command, tool_host_compiler(build), "-dM", "-E", "-x", "c++", "/dev/null", "-o", path);
    char *rest = tool_run(build, command, NULL) ? sw_cc_read(path, NULL) : NULL;
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        strsep(&line, " ");
        const char *name = strsep(&line, " ");
        if (line) SW_ADD(&macros, SW_TEXT("%s=%s", name, line));
    }
    return macros;
}

const char *tool_clang(const struct build *build)
{
    const char *chosen = build->options.clang_path ? build->options.clang_path : sw_setting_text(SW_SETTING_CLANG);
    return chosen ? chosen : SW_CLANG;
}

const char *tool_newer_clang(const struct build *build)
{
    enum { OLDEST = 22, NEWEST = 40 };
    const char *path = getenv("PATH");
    if (build->options.clang_path || sw_setting_text(SW_SETTING_CLANG) || !path) return NULL;
    for (int version = OLDEST; version <= NEWEST; version++) {
        for (char *rest = SW_TEXT("%s", path); rest;) {
            const char *clang = SW_TEXT("%s/clang++-%d", strsep(&rest, ":"), version);
            if (access(clang, X_OK) == 0) return clang;
        }
    }
    return NULL;
}
