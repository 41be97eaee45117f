/* Takes each input as far as the command line asks, and then combines them. */
#include "cc/cc.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/process.h"
#include "cc/build.h"
#include "ptx/link.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *output_or(const struct options *options, const char *name)
{
    if (options->output) return options->output;
    return options->output_folder ? SW_TEXT("%s/%s", options->output_folder, name) : name;
}

static const char *output_for(const struct options *options, const struct source *source, const char *suffix)
{
    return output_or(options, sw_with_suffix(basename(source->path), suffix));
}

static bool write_output(const struct build *build, const char *path, const char *text, size_t bytes)
{
    if (build->options.dry_run) return true;
    if (strcmp(path, "-") != 0) return sw_cc_write(path, text, bytes);
    return fwrite(text, 1, bytes, stdout) == bytes && fflush(stdout) == 0;
}

static bool write_dependencies(const struct build *build, const struct source *source, const char *target)
{
    const struct options *options = &build->options;
    if (!options->write_dependencies) return true;
    const char *rule = dependencies_rule(build, source, target);
    return write_output(build, options->dependency_file ? options->dependency_file : sw_with_suffix(target, ".d"), rule,
                        strlen(rule));
}

static bool is_cuda(const struct build *build, const struct source *source)
{
    return options_language_of(&build->options, source->path) == LANGUAGE_CUDA;
}

static bool make_object(struct build *build, struct source *source, const char *object)
{
    sw_words action = {0};
    SW_ADD(&action, "-c", "-o", object);
    return is_cuda(build, source) ? cuda_compile_object(build, source, object) : host_compile(build, source, &action);
}

static bool preprocess(struct build *build, struct source *source, enum pass pass, const char *output)
{
    sw_words action = {0};
    SW_ADD(&action, "-E", "-o", output);
    return is_cuda(build, source) ? clang_run(build, source, pass, &action) : host_compile(build, source, &action);
}

/* A repair makes the pass run again, so only a file holds its output once. */
static bool print_preprocessed(struct build *build, struct source *source)
{
    const char *path = SW_TEXT("%s.ii", source->scratch), *output = build->options.output;
    if (!preprocess(build, source, PASS_DEVICE, path)) return false;
    size_t bytes = 0;
    const char *text = build->options.dry_run ? "" : sw_cc_read(path, &bytes);
    return text && write_output(build, output ? output : "-", text, bytes);
}

static bool list_dependencies(struct build *build, struct source *source)
{
    const struct options *options = &build->options;
    if (is_cuda(build, source) && !preprocess(build, source, PASS_DEVICE, "/dev/null")) return false;
    if (!preprocess(build, source, PASS_HOST, "/dev/null")) return false;
    const char *target = sw_with_suffix(basename(source->path), ".o");
    if (options->output_folder) target = SW_TEXT("%s/%s", options->output_folder, target);
    const char *rule = dependencies_rule(build, source, target);
    const char *output = options->dependency_file ? options->dependency_file : options->output;
    return write_output(build, output ? output : "-", rule, strlen(rule));
}

static bool make_module(struct build *build, struct source *source)
{
    enum goal goal = build->options.goal;
    const char *suffix = goal == GOAL_PTX ? ".ptx" : goal == GOAL_CUBIN ? ".cubin" : ".fatbin";
    const char *output = output_for(&build->options, source, suffix);
    const char *text = is_cuda(build, source) ? cuda_compile_ptx(build, source) : sw_cc_read_text(source->path);
    if (text && is_cuda(build, source) && !build->options.relocatable) text = cuda_name_statics_plainly(text);
    if (text && goal != GOAL_PTX) text = cuda_make_image(build, source->path, text);
    return text && write_output(build, output, text, strlen(text) + (goal != GOAL_PTX)) &&
           write_dependencies(build, source, output);
}

/* Adds to `objects` whatever is left to combine. */
static bool process(struct build *build, struct source *source, sw_words *objects)
{
    const struct options *options = &build->options;
    const char *object = output_for(options, source, ".o");
    switch (options->goal) {
    case GOAL_PREPROCESS: return print_preprocessed(build, source);
    case GOAL_HOST_SOURCE: return cuda_compile_host_source(build, source, output_for(options, source, ".cu.cpp.ii"));
    case GOAL_DEPENDENCIES: return list_dependencies(build, source);
    case GOAL_PTX:
    case GOAL_CUBIN:
    case GOAL_FATBIN: return make_module(build, source);
    case GOAL_OBJECT: return make_object(build, source, object) && write_dependencies(build, source, object);
    default:
        SW_ADD(objects, SW_TEXT("%s.o", source->scratch));
        return make_object(build, source, objects->items[objects->count - 1]) &&
               write_dependencies(build, source, object);
    }
}

/* Units register themselves and are linked when the program loads them, so this object has nothing to hold. */
static bool make_empty_object(struct build *build, const char *output)
{
    sw_words command = {0};
    SW_ADD(&command, tool_host_compiler(build), "-x", "c", "-c", "/dev/null", "-o", output);
    return tool_run(build, command, NULL);
}

static int combine(struct build *build, const sw_words *objects)
{
    const struct options *options = &build->options;
    if (options->goal == GOAL_DEVICE_LINK) return !make_empty_object(build, output_or(options, "a_dlink.o"));
    if (options->goal == GOAL_ARCHIVE) return !host_archive(build, objects, output_or(options, "a.a"));
    if (options->goal != GOAL_PROGRAM && options->goal != GOAL_RUN) return EXIT_SUCCESS;
    const char *program = output_or(options, "a.out");
    if (!host_link(build, objects, program)) return EXIT_FAILURE;
    if (options->goal != GOAL_RUN || options->dry_run) return EXIT_SUCCESS;
    sw_words command = {0};
    SW_ADD(&command, SW_TEXT("%s%s", strchr(program, '/') ? "" : "./", program));
    sw_words_append(&command, &options->run_arguments);
    return sw_process_run(sw_words_terminated(&command), (struct sw_streams){0});
}

static const char *objection_to(const struct options *options, const char *path)
{
    struct stat input, output;
    if (stat(path, &input) != 0 || access(path, R_OK) != 0) return strerror(errno);
    if (S_ISDIR(input.st_mode)) return "it is a folder";
    if (options->output && stat(options->output, &output) == 0 && S_ISREG(input.st_mode) &&
        input.st_dev == output.st_dev && input.st_ino == output.st_ino)
        return "-o would overwrite it";
    enum language language = options_language_of(options, path);
    bool to_module = options_want_module(options);
    if (language == LANGUAGE_BY_NAME) return "its name does not tell its language; name that with -x cu, c++ or c";
    bool needs_cuda = options->goal == GOAL_HOST_SOURCE || (to_module && language != LANGUAGE_PTX);
    if (needs_cuda && language != LANGUAGE_CUDA) return "it holds no CUDA source; try -x cu";
    if (!to_module && language == LANGUAGE_PTX) return "PTX can only be made into a -cubin or -fatbin";
    return NULL;
}

static bool check_inputs(const struct options *options)
{
    uint32_t sources = 0;
    SW_EACH (path, options->inputs) {
        const char *objection = objection_to(options, *path);
        if (objection) {
            sw_say("cannot build %s: %s", *path, objection);
            return false;
        }
        sources += options_language_of(options, *path) != LANGUAGE_OBJECT;
    }
    bool one_each = options->goal >= GOAL_OBJECT && options->goal <= GOAL_DEPENDENCIES;
    if (one_each ? sources == 0 : options->inputs.count == 0) {
        sw_say("no input files; see `softwarp cc --help`");
        return false;
    }
    if (one_each && sources > 1 && options->output) {
        sw_say("-o names one file, but %u sources each give their own", sources);
        return false;
    }
    return true;
}

static int build_all(struct build *build)
{
    sw_words objects = {0};
    for (uint32_t i = 0; i < build->options.inputs.count; i++) {
        const char *path = build->options.inputs.items[i];
        struct source source = {.path = path};
        char *name = SW_TEXT("%.100s", sw_with_suffix(basename(path), ""));
        for (char *next = name; *next; next++)
            if (*next < ' ' || *next > '~' || strchr("\"\\", *next)) *next = '_';
        source.scratch = SW_TEXT("%s/%u-%s", build->scratch, i, name);
        if (options_language_of(&build->options, path) == LANGUAGE_OBJECT)
            SW_ADD(&objects, path);
        else if (!process(build, &source, &objects))
            return EXIT_FAILURE;
    }
    return combine(build, &objects);
}

/* Build systems look for nvcc's own words in the version text. */
static bool answer_question(enum goal goal)
{
    if (goal == GOAL_HELP) options_print_help();
    if (goal == GOAL_LIST_ARCHITECTURES) puts("compute_70\ncompute_72\ncompute_75\ncompute_80");
    if (goal == GOAL_LIST_CODES) puts("sm_70\nsm_72\nsm_75\nsm_80");
    if (goal == GOAL_VERSION)
        puts("softwarp cc " SW_VERSION ", which takes the options of nvcc: NVIDIA (R) Cuda compiler driver\n"
             "Cuda compilation tools, release 13.0, V13.0.0");
    return goal >= GOAL_HELP;
}

/* CMake learns the toolkit's layout from these lines of nvcc -v. */
static void describe_toolkit(const struct build *build)
{
    const char *home = build->home;
    fprintf(stderr,
            "#$ TOP=%.*s\n#$ PATH=%sbin\n#$ INCLUDES=\"-I%sinclude\"\n#$ LIBRARIES=-L%slib64\n#$ -arch compute_%u\n",
            (int)strlen(home) - 1, home, home, home, home, options_architecture(&build->options));
}

bool sw_cc_is_source(const char *path)
{
    enum language language = options_language_of(&(struct options){0}, path);
    return *path != '-' && (language == LANGUAGE_CUDA || language == LANGUAGE_CXX || language == LANGUAGE_C);
}

int sw_cc_main(const char *const *words, sw_words *files_read)
{
    struct build build = {.files_read = files_read};
    if (!options_parse(words, &build.options)) return SW_EXIT_BAD_OPTION;
    tool_add_mpi_headers(&build);
    if (answer_question(build.options.goal)) return EXIT_SUCCESS;
    struct sw_path home;
    if (!sw_home_path("", &home)) {
        sw_say("cannot find softwarp's own folder: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    build.home = SW_TEXT("%s", home.text);
    if (build.options.verbose || build.options.dry_run) describe_toolkit(&build);
    if (host_is_asked(&build.options)) return host_answer(&build) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (!check_inputs(&build.options)) return EXIT_FAILURE;
    if (files_read) sw_words_append(files_read, &build.options.options_files);
    struct sw_path scratch;
    if (!sw_make_temporary_folder(&scratch)) {
        sw_say("cannot make the folder %s: %s", scratch.text, strerror(errno));
        return EXIT_FAILURE;
    }
    build.scratch = SW_TEXT("%s", scratch.text);
    /* Ctrl-C ends the tool that is running, and us once the scratch folder is gone. */
    sigset_t interrupt, before;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    sigprocmask(SIG_BLOCK, &interrupt, &before);
    int status = build_all(&build);
    sw_remove_tree(build.scratch);
    sigprocmask(SIG_SETMASK, &before, NULL);

    return status;
}
