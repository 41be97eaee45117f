#include "cc/overlay.h"

#include <stdio.h>

/* The file is YAML, whose double quotes allow escapes. */
static void write_quoted(FILE *out, const char *text)
{
    fputc('"', out);
    for (; *text; text++)
        fprintf(out, *text == '"' || *text == '\\' || (unsigned char)*text < ' ' ? "\\x%02x" : "%c", *text);
    fputc('"', out);
}

bool sw_overlay_write(const char *path, const struct sw_overlay_file *files, size_t count, bool reveal)
{
    FILE *out = fopen(path, "we");
    if (!out) return false;
    fprintf(out, "{version: 0, use-external-names: %s, roots: [\n", reveal ? "true" : "false");
    for (size_t i = 0; i < count; i++) {
        fputs("{type: file, name: ", out);
        write_quoted(out, files[i].name);
        fputs(", external-contents: ", out);
        write_quoted(out, files[i].contents);
        fputs("},\n", out);
    }
    fputs("]}\n", out);
    bool written = !ferror(out);
    return fclose(out) == 0 && written;
}
