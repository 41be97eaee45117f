/* Repairs of where a name can be seen. */
#include "cc/edits.h"

static bool is_member(token_at name)
{
    return cxx_is(name - 1, ".") || cxx_is(name - 1, "->") || cxx_is(name - 1, "::");
}

static bool is_label(token_at token)
{
    return cxx_is_one_of(token - 1, ";{}") &&
           (cxx_is(token, "case") || (token->kind == CXX_WORD && cxx_is(token + 1, ":")));
}

/* Errs on the side of yes. */
static bool may_be_declared(token_at name)
{
    return name->kind == CXX_WORD && cxx_is_one_of(name + 1, "=;,[]({") &&
           (name[-1].kind == CXX_WORD || cxx_is_one_of(name - 1, "*&>,[}"));
}

static bool is_mentioned(token_at name, token_at from, token_at end)
{
    for (; from < end; from++)
        if (cxx_are_same(from, name) && !is_member(from)) return true;
    return false;
}

/* Puts braces around the code from a declaration to the next label, unless its names are needed after that. */
static bool close_before_label(struct place place)
{
    token_at start = cxx_statement_start(place.token), end = cxx_find(start, ""), label = start;
    if (!cxx_is(end, "}")) return false;
    for (; label < end && (label <= place.token || !is_label(label)); label++) {
        if (may_be_declared(label) && is_mentioned(label, label + 1, end)) {
            token_at next = label;
            while (next < end && (next <= place.token || !is_label(next)))
                next = (cxx_is_one_of(next, "({") ? cxx_partner(next) : next) + 1;
            if (is_mentioned(label, next, end)) return false;
        }
        if (cxx_is_one_of(label, "({")) label = cxx_partner(label);
    }
    if (label >= end) return false;
    before(place, start, "{");
    before(place, label, SW_TEXT("/*%zu*/}", (size_t)(start->text - place.file->text))); /* see confine_to_side */
    return true;
}

/* Device code may jump past `int x = 1;`, which becomes `int x; x = 1;`. */
bool idiom_bypassed_initialiser(struct place place)
{
    if (!cxx_is(place.token + 1, "=") || cxx_is(place.token + 2, "{") || cxx_is(place.token - 1, "&") ||
        !cxx_is(cxx_find(cxx_statement_start(place.token), ",;"), ";") || specifier(place, "auto"))
        return close_before_label(place);
    bool is_pointer = cxx_is(place.token - 1, "*");
    if (!is_pointer) remove_specifier(place, "const");
    after(place, place.token, SW_TEXT("; %s", spelling(place.token)));
    return true;
}

/* Where the scope of a variable ends, which may be a loop's; or NULL if that is hard to tell. */
static token_at scope_end(token_at name)
{
    token_at end = cxx_find(name, "");
    if (!cxx_is(end, ")")) return end;
    end = cxx_find(end + 1, ";{");
    if (cxx_is(end, "{")) end = cxx_partner(end);
    return end->kind == CXX_EDGE || cxx_is(end + 1, "else") || cxx_is(end + 1, "while") ||
                   cxx_is_one_of(end + 1, ".,+-*/")
               ? NULL
               : end;
}

/* The innermost template parameter of that name, and the end of its template. */
static token_at hidden_parameter(token_at name, token_at *end)
{
    for (token_at head = name; head->kind != CXX_EDGE; head--) {
        token_at closing = cxx_is(head, "template") && cxx_is(head + 1, "<") ? cxx_partner(head + 1) : head;
        if (!cxx_is(closing, ">") || !is_mentioned(name, head, closing)) continue;
        token_at body = cxx_find(closing, ";{");
        *end = cxx_is(body, "{") ? cxx_partner(body) : body;
        return *end > name ? head : NULL;
    }
    return NULL;
}

/* In device code a variable may hide a template parameter. It is the parameter that gets a new name: a macro that
 * meant it then fails to compile, whereas one that meant the variable would quietly get the parameter. */
bool idiom_hidden_parameter(struct place place)
{
    token_at end = NULL, head = hidden_parameter(place.token, &end), hidden_until = scope_end(place.token);
    if (!head || !hidden_until) return false;
    SW_EACH (other, place.file->edits) /* one variable at a time */
        if (place.file->text + other->offset > head->text && place.file->text + other->offset < end->text) return false;
    for (token_at token = head; token < end; token++)
        if (cxx_are_same(token, place.token) && !is_member(token) && (token < place.token || token > hidden_until))
            after(place, token, "_parameter");
    return true;
}

/* `using enum E;` where a template defines E becomes a constant for each of its names. */
bool idiom_using_enum(struct place place)
{
    token_at start = cxx_statement_start(place.token), name = start + 2, definition = start;
    if (!cxx_is(start, "using") || !cxx_is(name + 1, ";")) return false;
    while (definition->kind != CXX_EDGE && !(cxx_are_same(definition, name) && cxx_is_one_of(definition + 1, ":{") &&
                                             cxx_is(cxx_statement_start(definition), "enum")))
        definition--;
    token_at token = cxx_find(definition, "{");
    if (!cxx_is(token, "{")) return false;
    for (; cxx_is_one_of(token, "{,") && token[1].kind == CXX_WORD; token = cxx_find(token + 1, ","))
        after(place, name + 1,
              SW_TEXT(" static constexpr %2$s %1$s = %2$s::%1$s;", spelling(token + 1), spelling(name)));
    for (token = start; token <= name + 1; token++) replace(place, token, "");
    return true;
}

/* In device code `Cast<T>::apply<4>(x)` needs no `template`. */
bool idiom_missing_template(struct place place)
{
    uint32_t edits = place.file->edits.count;
    for (token_at name = cxx_statement_start(place.token); name->kind != CXX_EDGE && !cxx_is(name, ";"); name++) {
        if (name->kind != CXX_WORD || !is_member(name) || !cxx_is(name + 1, "<")) continue;
        token_at end = cxx_partner(name + 1);
        if (end < cxx_find(name, ";") && cxx_is(end + 1, "(") && !cxx_is(end + 2, ")"))
            before(place, name, "template ");
    }
    return place.file->edits.count > edits;
}
