/* Builds CUDA source with two passes of clang: one to PTX, and one for the host that embeds it. */
#include "cc/cc.h"

#include "base/arena.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/process.h"
#include <stdlib.h>
#include <string.h>

typedef SW_LIST(const char *) word_list;

static struct sw_arena arena;

static void add(word_list *list, const char *const *words)
{
    while (*words) SW_PUSH(&arena, *list, *words++);
}
#define ADD(list, ...) add(list, (const char *[]){__VA_ARGS__, NULL})

static bool run(word_list command)
{
    SW_PUSH(&arena, command, NULL);
    return sw_process_run(command.items, (struct sw_streams){0}) == 0;
}

/* Without --cuda-path clang finds an installed toolkit. It knows no SDK after 12.5, and falls back to an old launch
 * ABI. */
static word_list clang_for(const char *source, const char *home, const word_list *flags)
{
    word_list command = {0};
    ADD(&command, SW_CLANG, "-x", "cuda", "--cuda-path=/nonexistent", "-nocudainc", "-nocudalib",
        "--cuda-gpu-arch=sm_80", "-O3", "-std=c++17", "-isystem", sw_arena_format(&arena, "%sinclude", home),
        "-include", "softwarp/prelude.h", "-D__CUDACC__", "-Xclang", "-target-sdk-version=12.0", source);
    SW_EACH (flag, *flags) ADD(&command, *flag);
    return command;
}

static bool compile(const char *source, const char *home, const word_list *flags, const char *object)
{
    const char *ptx = sw_arena_format(&arena, "%s.ptx", object);
    word_list device = clang_for(source, home, flags), host = clang_for(source, home, flags);
    ADD(&device, "--cuda-device-only", "--cuda-feature=+ptx85", "-gline-directives-only", "-S", "-o", ptx);
    ADD(&host, "--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", ptx, "-c", "-o", object);
    size_t bytes;
    char *text = run(device) ? sw_read_file(ptx, &bytes) : NULL;
    bool terminated = text && sw_write_file(ptx, text, bytes + 1); /* clang embeds the file without its length */
    free(text);
    return terminated && run(host);
}

int sw_cc_main(char **words)
{
    struct sw_path home;
    char scratch[] = "/tmp/softwarp-XXXXXX";
    if (!sw_home_path("", &home) || !mkdtemp(scratch)) return EXIT_FAILURE;
    word_list sources = {0}, flags = {0}, link = {0};
    ADD(&link, SW_CLANG);
    bool good = true;
    for (; *words && good; words++) {
        if (!strcmp(*words, "-o") && words[1]) {
            ADD(&link, "-o", *++words);
        } else if (!strncmp(*words, "-D", 2) || !strncmp(*words, "-I", 2)) {
            ADD(&flags, *words);
        } else if (**words == '-') {
            sw_say("unknown option %s", *words);
            good = false;
        } else {
            ADD(&sources, *words);
        }
    }
    for (uint32_t i = 0; good && i < sources.count; i++) {
        const char *object = sw_arena_format(&arena, "%s/%u.o", scratch, i);
        good = compile(sources.items[i], home.text, &flags, object);
        ADD(&link, object);
    }
    ADD(&link, sw_arena_format(&arena, "%slib64/libcudart_static.a", home.text));
    good = good && run(link);
    sw_remove_tree(scratch);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
