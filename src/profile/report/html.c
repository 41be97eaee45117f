/* The profile as one page: page.html, the source files as text, the JSON report, and page.js, which draws them. */
#include "profile/report/report.h"

#include "base/files.h"
#include <string.h>
#include <sys/stat.h>

#define EMBED(name, path)                                                                   \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const char name[] __attribute__((visibility("hidden")))

EMBED(page_html, PAGE ".html");
EMBED(page_js, PAGE ".js");

enum { LARGEST_SOURCE_BYTES = 8 << 20 };

static void write_escaped(const char *text, size_t bytes, FILE *out)
{
    for (size_t i = 0; i < bytes; i++) {
        if (text[i] == '<' || text[i] == '&' || text[i] == '"' || !text[i])
            fprintf(out, "&#%d;", text[i]);
        else
            fputc(text[i], out);
    }
}

static void write_source(const char *path, FILE *out)
{
    struct stat status;
    size_t bytes;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_SOURCE_BYTES) return;
    char *text = sw_read_file(path, &bytes);
    if (!text) return;
    json_t *name = json_text(path);
    fputs("<div hidden data-path=\"", out);
    write_escaped(json_string_value(name), json_string_length(name), out);
    fputs("\">", out);
    write_escaped(text, bytes, out);
    fputs("</div>\n", out);
    json_decref(name);
    free(text);
}

static int write_piece(const char *text, size_t bytes, void *out)
{
    write_escaped(text, bytes, out);
    return 0;
}

void sw_write_html(const struct sw_profile *profile, FILE *out)
{
    struct sw_map written = {0};
    fputs(page_html, out);
    SW_EACH (kernel, profile->kernels)
        SW_EACH (line, (*kernel)->lines) {
            const char *path = (*line)->path;
            if (sw_map_find(&written, path, strlen(path))) continue;
            sw_map_set(&report_arena, &written, path, strlen(path), *line);
            write_source(path, out);
        }
    json_t *report = profile_as_json(profile);
    fputs("<div hidden id=\"report\">", out);
    json_dump_callback(report, write_piece, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
    fprintf(out, "</div>\n<script>\n%s</script>\n", page_js);
    json_decref(report);
}
