/* The softwarp command. Under the name nvcc it is `softwarp cc`. */
#include "base/log.h"
#include "cc/cc.h"
#include "cli/commands.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct command {
    const char *name;
    int (*run)(const char *const *words);
    const char *usage, *summary;
} commands[] = {
#define COMMAND(name, function, usage, summary) {name, function, usage, summary},
#include "cli/commands.def"
#undef COMMAND
};

int command_cc(const char *const *words) { return sw_cc_main(words, NULL); }

static void print_command(FILE *out, const struct command *command)
{
    const char *form = command->usage;
    do {
        int length = (int)strcspn(form, "\n");
        fprintf(out, "  softwarp %s%s%.*s\n", command->name, length ? " " : "", length, form);
        form += length;
    } while (*form++);
    fprintf(out, "      %s\n", command->summary);
}

static void print_help(FILE *out)
{
    fputs("softwarp builds and runs CUDA programs, on any CPU or on an NVIDIA GPU.\n\nCommands:\n", out);
    for (size_t i = 0; i < SW_COUNT_OF(commands); i++) print_command(out, &commands[i]);
    fputs("  softwarp --help\n  softwarp --version\n\nSettings, from the environment:\n", out);
#define SW_SETTING(id, summary) fprintf(out, "  %-28s %s\n", "SOFTWARP_" #id, summary);
#include "base/settings.def"
#undef SW_SETTING
}

static bool asks_for_help(const char *word) { return word && (!strcmp(word, "--help") || !strcmp(word, "-h")); }

int main(int count, char **arguments)
{
    const char *const *words = (const char *const *)arguments;
    if (count > 0 && !strcmp(basename(words[0]), "nvcc")) return command_cc(words + 1);
    if (count < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (asks_for_help(words[1]) || !strcmp(words[1], "help")) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (!strcmp(words[1], "--version")) {
        puts("softwarp " SW_VERSION);
        return EXIT_SUCCESS;
    }
    for (const struct command *command = commands; command < commands + SW_COUNT_OF(commands); command++) {
        if (strcmp(words[1], command->name) != 0) continue;
        if (command->run == command_cc || !asks_for_help(words[2])) return command->run(words + 2);
        print_command(stdout, command);
        return EXIT_SUCCESS;
    }
    sw_say("unknown %s '%s'; see `softwarp --help`", *words[1] == '-' ? "option" : "command", words[1]);
    return EXIT_USAGE;
}
