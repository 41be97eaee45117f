/* Repairs of kernel launches. */
#include "cc/edits.h"

/* k<<<{2, 2}, 32>>> becomes k<<<dim3{2, 2}, 32>>>. */
static bool name_braced_sizes(struct place place)
{
    token_at size = place.token;
    while (size[-1].kind != CXX_EDGE && !cxx_is(size - 1, ";") &&
           !(cxx_is(size - 1, "<") && cxx_is(size - 2, "<") && cxx_is(size - 3, "<")))
        size--;
    if (!cxx_is(place.token, "{") || !cxx_is(size - 1, "<")) return false;
    uint32_t edits = place.file->edits.count;
    token_at comma = cxx_find(size, ",;");
    if (cxx_is(size, "{")) before(place, size, " ::dim3");
    if (cxx_is(comma, ",") && cxx_is(comma + 1, "{")) before(place, comma + 1, " ::dim3");
    return place.file->edits.count > edits;
}

static bool starts_triple(token_at token, const char *chevron)
{
    return cxx_is(token, chevron) && cxx_is(token + 1, chevron) && cxx_is(token + 2, chevron);
}

static void join_triple(struct place place, token_at first)
{
    if (first[2].text == first->text + 2) return;
    replace(place, first, SW_TEXT("%c%c%c", *first->text, *first->text, *first->text));
    replace(place, first + 1, "");
    replace(place, first + 2, "");
}

/* Editors format a launch as `k << <a, b >> > (x)`. Every launch of the file is mended at once. */
static bool join_chevrons(struct place place)
{
    uint32_t edits = place.file->edits.count;
    SW_EACH (opening, place.file->tokens) {
        if (!starts_triple(opening, "<") || cxx_is(opening - 1, "operator")) continue;
        token_at closing = cxx_find(opening, ">;");
        while (cxx_is(closing, ">") && !(starts_triple(closing, ">") && !cxx_is(closing + 3, ">")))
            closing = cxx_find(closing + 1, ">;");
        if (!cxx_is(closing, ">")) continue;
        join_triple(place, opening);
        join_triple(place, closing);
    }
    return place.file->edits.count > edits;
}

bool idiom_launch_syntax(struct place place) { return join_chevrons(place) || name_braced_sizes(place); }
