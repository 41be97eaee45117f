/* The report for programs: our own JSON, and SARIF 2.1.0. */
#include "check/report/report.h"

#include "base/log.h"
#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <string.h>

static const char *uri_of(const char *path)
{
    sw_words parts = {0};
    if (*path == '/') SW_ADD(&parts, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        SW_ADD(&parts, SW_TEXT(isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at));
    return sw_words_join(&parts, "");
}

/* JSON cannot hold a path that is not UTF-8, so that is written as a URI. */
static json_t *text_of(const char *text)
{
    json_t *value = json_string(text);
    return value ? value : json_string(uri_of(text));
}

static bool write_file(json_t *document, const char *path)
{
    bool is_written = document && json_dump_file(document, path, JSON_INDENT(2)) == 0;
    if (!is_written) sw_say("cannot write %s: %s", path, strerror(errno));
    json_decref(document);
    return is_written;
}

bool sw_report_write_json(const struct sw_report *report, const char *path)
{
    json_t *findings = json_array(), *kinds = json_array(), *unchecked = json_array();
    SW_EACH (finding, report->findings) {
        json_t *locations = json_array();
        SW_EACH (location, finding->locations)
            json_array_append_new(locations, json_pack("{so sI so}", "file", text_of(location->file), "line",
                                                       (json_int_t)location->line, "role", text_of(location->role)));
        json_array_append_new(findings, json_pack("{ss so so sI ss}", "kind", sw_finding_kinds[finding->kind].name,
                                                  "message", text_of(finding->message), "locations", locations, "count",
                                                  (json_int_t)finding->count, "hint", finding->hint));
    }
    for (unsigned kind = 0; kind < SW_FINDING_KIND_COUNT; kind++)
        if (report->kinds >> kind & 1) json_array_append_new(kinds, json_string(sw_finding_kinds[kind].name));
    SW_EACH (gap, report->unchecked) json_array_append_new(unchecked, json_string(*gap));
    return write_file(json_pack("{si so sb so so sI sI}", "version", 1, "findings", findings, "complete",
                                !report->is_cut_short, "kinds", kinds, "unchecked", unchecked, "suppressed",
                                (json_int_t)report->suppressed, "launches", (json_int_t)report->launches),
                      path);
}

/* In a SARIF message, brackets make links and braces make placeholders. */
static json_t *sarif_message(const char *text)
{
    sw_words parts = {0};
    for (const char *at = text; *at; at++)
        SW_ADD(&parts, strchr("{}", *at) ? SW_TEXT("%c%c", *at, *at) : SW_TEXT(strchr("[]", *at) ? "\\%c" : "%c", *at));
    return json_pack("{so}", "text", text_of(sw_words_join(&parts, "")));
}

static json_t *sarif_location(const struct sw_report_location *location)
{
    json_t *region = location->line ? json_pack("{sI}", "startLine", (json_int_t)location->line) : NULL;
    return json_pack("{s{s{ss} so*} so}", "physicalLocation", "artifactLocation", "uri", uri_of(location->file),
                     "region", region, "message", sarif_message(location->role));
}

static json_t *sarif_result(const struct sw_report_finding *finding)
{
    json_t *first = json_array(), *related = json_array();
    SW_EACH (location, finding->locations)
        json_array_append_new(location == finding->locations.items ? first : related, sarif_location(location));
    return json_pack("{ss ss so so so sI}", "ruleId", sw_finding_kinds[finding->kind].name, "level", "error", "message",
                     sarif_message(SW_TEXT("%s. Hint: %s.", finding->message, finding->hint)), "locations", first,
                     "relatedLocations", related, "occurrenceCount", (json_int_t)finding->count);
}

bool sw_report_write_sarif(const struct sw_report *report, const char *path)
{
    json_t *rules = json_array(), *results = json_array(), *notes = json_array();
    for (unsigned kind = 0; kind < SW_FINDING_KIND_COUNT; kind++)
        json_array_append_new(rules, json_pack("{ss so}", "id", sw_finding_kinds[kind].name, "shortDescription",
                                               sarif_message(sw_finding_kinds[kind].meaning)));
    SW_EACH (finding, report->findings) json_array_append_new(results, sarif_result(finding));
    SW_EACH (gap, report->unchecked)
        json_array_append_new(notes, json_pack("{ss so}", "level", "note", "message", sarif_message(*gap)));
    return write_file(json_pack("{ss s[{s{s{ss ss so}} s[{sb so}] so}]}", "version", "2.1.0", "runs", "tool", "driver",
                                "name", "softwarp check", "version", SW_VERSION, "rules", rules, "invocations",
                                "executionSuccessful", !report->is_cut_short, "toolExecutionNotifications", notes,
                                "results", results),
                      path);
}
