/* Where no option makes clang do as nvcc does, a pass stops at LLVM's IR as text, which is corrected line by line. */
#include "cc/build.h"

#include "cc/ir_text.h"
#include <string.h>

static const char *path_of_ir(const struct source *source) { return SW_TEXT("%s.ll", source->scratch); }

bool staged_start(struct build *build, struct source *source, enum pass pass, sw_words options, sw_words *lines)
{
    SW_ADD(&options, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", path_of_ir(source));
    if (!clang_run(build, source, pass, &options)) return false;
    char *rest = build->options.dry_run ? SW_TEXT("%s", "") : sw_cc_read(path_of_ir(source), NULL);
    if (!rest) return false;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;) SW_ADD(lines, line);
    return true;
}

bool staged_finish(const struct build *build, const struct source *source, enum pass pass, const sw_words *lines,
                   const sw_words *action, const char **log)
{
    sw_words command = clang_back_end_command(build, pass);
    const char *text = sw_words_join(lines, "\n");
    sw_words_append(&command, action);
    SW_ADD(&command, "-x", "ir", path_of_ir(source));
    return sw_cc_write(path_of_ir(source), text, strlen(text)) && tool_run(build, command, log);
}

/* clang passes the table for virtual bases with a cast that it cannot read back. */
static void correct_virtual_bases(sw_words *lines)
{
    SW_EACH (line, *lines) {
        const char *cast = **line == ' ' && strstr(*line, " @_ZTT") ? strstr(*line, " bitcast (ptr ") : NULL;
        if (cast) *line = ir_splice(*line, cast, strlen(" bitcast"), " addrspacecast");
    }
}

static bool run_device_stages(struct build *build, struct source *source, const sw_words *action, bool *started,
                              const char **log)
{
    sw_words options = {0}, lines = {0};
    SW_ADD(&options, "-fno-strict-float-cast-overflow"); /* each conversion becomes a call */
    *started = staged_start(build, source, PASS_DEVICE, options, &lines);
    if (!*started) return false;
    correct_virtual_bases(&lines);
    conversions_correct(&lines);
    asm_text_paste(&lines);
    string_functions_define(&lines);
    grid_constants_mark(&lines);
    arguments_correct(build, source, &lines);
    return staged_finish(build, source, PASS_DEVICE, &lines, action, log);
}

/* The second stage knows no place in the source. So if it fails, a whole pass gives the message or finds the repair. */
bool staged_device_pass(struct build *build, struct source *source, const sw_words *action)
{
    bool started;
    const char *ignored;
    if (run_device_stages(build, source, action, &started, &ignored)) return true;
    return started && clang_run(build, source, PASS_DEVICE, action) &&
           run_device_stages(build, source, action, &started, NULL);
}
