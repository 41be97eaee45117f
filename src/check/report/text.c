/* The report for people, on stderr. */
#include "check/report/report.h"

#include "base/files.h"
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sources and their names must not drive the terminal. */
static void print_line(char *text)
{
    for (char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = ' ';
    fprintf(stderr, "%s\n", text);
}

static void print_source(const struct sw_report_location *location)
{
    char *text = sw_read_file(location->file, NULL), *rest = text, *line = NULL;
    for (uint32_t i = 0; i < location->line; i++) line = strsep(&rest, "\n");
    if (line) print_line(SW_TEXT("    %5u | %.200s", location->line, line + strspn(line, " \t")));
    free(text);
}

static const char *place_of(const struct sw_report_location *location)
{
    if (location->line) return SW_TEXT("%s:%u", location->file, location->line);
    return *location->file ? SW_TEXT("%s (no line)", location->file) : "(no line)";
}

static void print_finding(const struct sw_report_finding *finding)
{
    print_line(SW_TEXT("%s: %s: %s%s", finding->locations.count ? place_of(finding->locations.items) : "softwarp",
                       sw_finding_kinds[finding->kind].name, finding->message,
                       finding->count > 1 ? SW_TEXT(" (%" PRIu64 " times)", finding->count) : ""));
    SW_EACH (location, finding->locations) {
        print_line(SW_TEXT("  %s: %s", place_of(location), location->role));
        if (location->line) print_source(location);
    }
    fprintf(stderr, "  hint: %s\n\n", finding->hint);
}

void sw_report_print(const struct sw_report *report)
{
    sw_words skipped = {0};
    uint32_t count = report->findings.count;
    SW_EACH (finding, report->findings) print_finding(finding);
    fprintf(stderr, "softwarp check: %s%u finding%s%s in %" PRIu64 " launch%s\n",
            report->is_cut_short ? "incomplete, with " : "", count, count == 1 ? "" : "s",
            report->suppressed ? SW_TEXT(" (and %u suppressed)", report->suppressed) : "", report->launches,
            report->launches == 1 ? "" : "es");
    for (unsigned kind = 0; kind < SW_FINDING_KIND_COUNT; kind++)
        if (!(report->kinds >> kind & 1)) SW_ADD(&skipped, sw_finding_kinds[kind].name);
    if (skipped.count) fprintf(stderr, "  note: --only left out %s\n", sw_words_join(&skipped, ", "));
    SW_EACH (gap, report->unchecked) fprintf(stderr, "  note: %s\n", *gap);
}
