/* A CUDA source becomes PTX in one pass of clang, and then an object that embeds it in a second. */
#include "cc/build.h"

#include "ptx/constant_space.h"
#include "ptx/link.h"
#include "ptx/outline.h"
#include <stdlib.h>
#include <string.h>

/* Unoptimised, the references that repairs.h declares remain as unused variables, and PTX allows them no such value. */
static void remove_shared_references(char *ptx)
{
    for (char *line = ptx, *end; *line; line = end + (*end != '\0')) {
        end = strchrnul(line, '\n');
        const char *value = *line == '.' ? memchr(line, '=', (size_t)(end - line)) : NULL;
        if (value && memmem(value, (size_t)(end - value), "__softwarp_shared_", strlen("__softwarp_shared_")))
            memset(line, ' ', (size_t)(end - line));
    }
}

static bool imports_libdevice(const char *ptx)
{
    struct sw_ptx_outline outline;
    struct sw_message ignored;
    if (!strstr(ptx, " __nv_") || !sw_ptx_outline(&sw_cc_arena, ptx, &outline, &ignored)) return false;
    SW_EACH (item, outline.items)
        if (sw_ptx_item_is_import(item) && sw_starts_with(item->name, "__nv_")) return true;
    return false;
}

static char *run_device_pass(struct build *build, struct source *source, const char *path)
{
    sw_words action = {0};
    SW_ADD(&action, "-S", "-o", path);
    if (!(build->options.for_checking ? checking_compile_ptx(build, source, path)
                                      : staged_device_pass(build, source, &action)))
        return NULL;
    return build->options.dry_run ? SW_TEXT(".version 8.5 .target sm_80") : sw_cc_read(path, NULL);
}

const char *cuda_compile_ptx(struct build *build, struct source *source)
{
    const char *path = SW_TEXT("%s.ptx", source->scratch);
    char *compiled = run_device_pass(build, source, path);
    source->calls_libdevice = compiled && imports_libdevice(compiled);
    if (source->calls_libdevice) compiled = run_device_pass(build, source, path);
    if (!compiled) return NULL;
    if (source->repairs.overlay) remove_shared_references(compiled);
    const char *ptx = constant_space_excuse_tables(build, source, compiled);
    if (!ptx || !build->options.keep || build->options.dry_run) return ptx;
    const char *folder = build->options.keep_folder ? build->options.keep_folder : ".";
    const char *kept = SW_TEXT("%s/%s", folder, sw_with_suffix(basename(source->path), ".ptx"));
    return sw_cc_write(kept, ptx, strlen(ptx)) ? ptx : NULL;
}

/* clang calls `static int total` _ZL5total. A function's name goes on after that, and so stays. */
const char *cuda_name_statics_plainly(const char *ptx)
{
    static const char name_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$";
    char *text = SW_TEXT("%s", ptx);
    for (char *mangled = text; (mangled = strstr(mangled, "_ZL")); mangled++) {
        char *name;
        size_t length = strtoul(mangled + strlen("_ZL"), &name, 10);
        bool starts_word = mangled == text || !strchr(name_characters, mangled[-1]);
        if (starts_word && length && strspn(name, name_characters) == length)
            memset(mangled, ' ', (size_t)(name - mangled));
    }
    return text;
}

static bool outline_of(const char *path, const char *ptx, struct sw_ptx_outline *outline)
{
    struct sw_message error;
    if (sw_ptx_outline(&sw_cc_arena, ptx, outline, &error)) return true;
    sw_say("in the PTX of %s, %s", path, error.text);
    return false;
}

const char *cuda_make_image(const struct build *build, const char *path, const char *ptx)
{
    struct sw_ptx_outline outline;
    struct sw_message why_not;
    if (!outline_of(path, ptx, &outline)) return NULL;
    if (!sw_ptx_text_constants_fit(ptx, &why_not)) {
        sw_say("%s: %s; make some of its __constant__ variables __device__", path, why_not.text);
        return NULL;
    }
    if (sw_ptx_is_image(ptx)) ptx = strchrnul(ptx, '\n');
    if (build->options.relocatable) return SW_TEXT(SW_RELOCATABLE_IMAGE_HEADER "%s", ptx);
    char *image = SW_TEXT(SW_IMAGE_HEADER "%s", ptx);
    bool good = true;
    SW_EACH (item, outline.items) {
        if (!sw_ptx_item_is_import(item)) continue;
        if (item->kind == SW_ITEM_VARIABLE && item->bytes) {
            sw_say("%s: warning: without -rdc=true the extern device variable '%s' is this file's own", path,
                   item->name);
            memset(image + strlen(SW_IMAGE_HEADER) + (item->start - ptx), ' ', strlen(".extern"));
            continue;
        }
        sw_say("%s: device code uses '%s', which this file does not define; if another does, build both with -rdc=true",
               path, item->name);
        good = false;
    }
    return good ? image : NULL;
}

/* Gives every device symbol of a relocatable unit a host symbol. The host's linker then pulls in the archive members
 * and shared libraries that device code needs, and reports what is missing or defined twice, whoever runs it. */
static bool write_link_symbols(const char *source, const char *ptx, const char *path)
{
    struct sw_ptx_outline outline;
    if (!outline_of(source, ptx, &outline)) return false;
    sw_words lines = {0};
    SW_ADD(&lines, "asm(R\"(.pushsection .data.rel.ro.device_symbols, \"aw\"\n.balign 8\n");
    SW_EACH (item, outline.items) {
        if (item->kind > SW_ITEM_VARIABLE || sw_ptx_name_is_file_static(item->name)) continue;
        const char *name = SW_TEXT("__device__.%s", item->name);
        if (sw_ptx_item_is_import(item)) SW_ADD(&lines, SW_TEXT(".quad %s\n", name));
        if (!item->is_definition || item->linkage == SW_LINKAGE_INTERNAL) continue;
        SW_ADD(&lines, SW_TEXT("%s %s\n", item->linkage == SW_LINKAGE_WEAK ? ".weak" : ".globl", name),
               SW_TEXT(".type %s, %%object\n.size %s, 8\n%s: .quad 0\n", name, name, name));
    }
    SW_ADD(&lines, ".popsection)\");\n");
    const char *text = sw_words_join(&lines, "");
    return sw_cc_write(path, text, strlen(text));
}

static bool merge_openmp(const struct build *build, const char *input, const char *output)
{
    sw_words command = {0};
    SW_ADD(&command, "ld", "-r", input, SW_TEXT("%slibexec/libsoftwarp-openmp.a", build->home), "-o", output);
    return tool_run(build, command, NULL);
}

/* Gives the options with which the host pass embeds the PTX. */
static bool prepare_host_pass(struct build *build, struct source *source, const char *ptx, sw_words *action)
{
    const char *image = cuda_make_image(build, source->path, ptx);
    const char *image_path = SW_TEXT("%s.image", source->scratch), *symbols = SW_TEXT("%s.symbols.h", source->scratch);
    if (!image || !sw_cc_write(image_path, image, strlen(image) + 1)) return false; /* clang embeds no length */
    SW_ADD(action, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", image_path);
    SW_ADD(action, "-include", SW_TEXT("%sinclude/softwarp/registration.h", build->home));
    if (!build->options.relocatable) return true;
    SW_ADD(action, "-iquote", build->scratch, "-include",
           basename(symbols)); /* clang cannot -include a path with a quote */
    return write_link_symbols(source->path, ptx, symbols);
}

static bool run_host_pass(struct build *build, struct source *source, const char *ptx, const char *object)
{
    sw_words action = {0};
    return prepare_host_pass(build, source, ptx, &action) && shadows_compile_object(build, source, ptx, action, object);
}

bool cuda_compile_object(struct build *build, struct source *source, const char *object)
{
    bool openmp = options_use_openmp(&build->options);
    const char *compiled = openmp ? SW_TEXT("%s.host.o", source->scratch) : object;
    const char *ptx = cuda_compile_ptx(build, source);
    if (!ptx || !run_host_pass(build, source, ptx, compiled)) return false;
    const char *renamed = lambda_names_as_on_host(ptx, compiled);
    if (renamed && !run_host_pass(build, source, renamed, compiled)) return false;
    return (build->options.dry_run || object_finish(compiled)) && (!openmp || merge_openmp(build, compiled, object));
}

/* clang cannot turn CUDA into plain C++, so the file is the host pass's assembly in one asm declaration. */
bool cuda_compile_host_source(struct build *build, struct source *source, const char *output)
{
    if (build->options.relocatable || options_use_openmp(&build->options)) {
        sw_say("-cuda cannot be combined with -rdc=true or -fopenmp; use -c");
        return false;
    }
    const char *path = SW_TEXT("%s.s", source->scratch);
    sw_words action = {0}, parts = {0};
    const char *ptx = cuda_compile_ptx(build, source);
    if (!ptx || !prepare_host_pass(build, source, ptx, &action)) return false;
    SW_ADD(&action, "-S", "-g0", "-fno-addrsig", "-fno-integrated-as", "-o", path);
    if (!clang_run(build, source, PASS_HOST, &action)) return false;
    char *assembly = build->options.dry_run ? NULL : sw_cc_read(path, NULL);
    if (!assembly) return build->options.dry_run;
    SW_ADD(&parts, "asm(R\"softwarp(\n");
    for (const char *line; (line = strsep(&assembly, "\n")) != NULL;) {
        if (!strcmp(line, "\t.quad\t__cuda_module_ctor")) /* see register_early in object.c */
            line = ".pushsection .init_array.100, \"aw\"\n.quad __cuda_module_ctor\n.popsection";
        SW_ADD(&parts, line, "\n");
    }
    SW_ADD(&parts, ".text\n)softwarp\");\n");
    const char *text = sw_words_join(&parts, "");
    return sw_cc_write(output, text, strlen(text));
}
