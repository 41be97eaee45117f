#include "cc/tokens.h"

#include <ctype.h>
#include <string.h>

static bool continues_word(char c) { return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80); }

static size_t splice_length(const char *at)
{
    return sw_starts_with(at, "\\\n") ? 2 : sw_starts_with(at, "\\\r\n") ? 3 : 0;
}

/* Past blanks and comments, up to the end of the line. */
static const char *skip_blanks(const char *at)
{
    for (const char *end;;) {
        if (splice_length(at)) {
            at += splice_length(at);
        } else if (*at != '\n' && isspace((unsigned char)*at)) {
            at++;
        } else if (sw_starts_with(at, "//")) {
            while (*at && *at != '\n') at += splice_length(at) ? splice_length(at) : 1;
        } else if (sw_starts_with(at, "/*") && (end = strstr(at + 2, "*/")) != NULL) {
            at = end + 2;
        } else {
            return at;
        }
    }
}

static const char *skip_quoted(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += splice_length(at) ? splice_length(at) : *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static struct cxx_token read_token(const char *at)
{
    const char *end = at + 1;
    enum cxx_kind kind = CXX_OTHER;
    if (sw_starts_with(at, "R\"")) {
        const char *closing = SW_TEXT(")%.*s\"", (int)strcspn(at + 2, "(\n"), at + 2), *found = strstr(at, closing);
        if (found) end = found + strlen(closing);
        kind = CXX_STRING;
    } else if (*at == '"' || *at == '\'') {
        end = skip_quoted(at);
        if (*at == '"') kind = CXX_STRING;
    } else if (continues_word(*at)) {
        bool is_number = isdigit((unsigned char)*at);
        while (continues_word(*end) || (is_number && (*end == '\'' || *end == '.'))) end++;
        if (!is_number) kind = CXX_WORD;
    } else if (sw_starts_with(at, "::") || sw_starts_with(at, "->")) {
        end++;
    }
    return (struct cxx_token){kind, at, (size_t)(end - at)};
}

cxx_tokens cxx_tokenise(const char *text, size_t bytes)
{
    enum { LINE_START, CODE, DEFINITION, OTHER_DIRECTIVE } state = LINE_START;
    cxx_tokens tokens = {0};
    const char *at = text + sw_byte_order_mark_bytes(text);
    SW_PUSH(&sw_cc_arena, tokens, ((struct cxx_token){CXX_EDGE, text, 0}));
    while ((at = skip_blanks(at)) < text + bytes) {
        struct cxx_token token = read_token(at);
        at += token.length;
        bool keep = state != OTHER_DIRECTIVE;
        if (*token.text == '\n') {
            keep = state == DEFINITION;
            token = (struct cxx_token){CXX_EDGE, token.text, 0};
            state = LINE_START;
        } else if (state == LINE_START && *token.text == '#') {
            keep = sw_starts_with(skip_blanks(at), "define");
            token = (struct cxx_token){CXX_EDGE, token.text, 0};
            state = keep ? DEFINITION : OTHER_DIRECTIVE;
        } else if (state == LINE_START) {
            state = CODE;
        }
        if (keep) SW_PUSH(&sw_cc_arena, tokens, token);
    }
    SW_PUSH(&sw_cc_arena, tokens, ((struct cxx_token){CXX_EDGE, text + bytes, 0}));
    return tokens;
}

bool cxx_is(const struct cxx_token *token, const char *text)
{
    return token->length == strlen(text) && !memcmp(token->text, text, token->length);
}

bool cxx_are_same(const struct cxx_token *left, const struct cxx_token *right)
{
    return left->length == right->length && !memcmp(left->text, right->text, left->length);
}

bool cxx_is_one_of(const struct cxx_token *token, const char *characters)
{
    return token->length == 1 && *token->text && strchr(characters, *token->text);
}

const struct cxx_token *cxx_partner(const struct cxx_token *bracket)
{
    static const char pairs[] = "()[]{}<>";
    size_t index = (size_t)(strchrnul(pairs, *bracket->text) - pairs);
    const char own[] = {*bracket->text, 0}, other[] = {pairs[(index ^ 1) % strlen(pairs)], 0};
    for (int depth = 0; bracket->kind != CXX_EDGE; bracket += index % 2 ? -1 : 1) {
        depth += cxx_is(bracket, own) - cxx_is(bracket, other);
        if (depth == 0) break;
    }
    return bracket;
}

const struct cxx_token *cxx_find(const struct cxx_token *token, const char *characters)
{
    while (token->kind != CXX_EDGE && !cxx_is_one_of(token, characters) && !cxx_is_one_of(token, ")]}")) {
        if (cxx_is_one_of(token, "([{")) token = cxx_partner(token);
        if (token->kind != CXX_EDGE) token++;
    }
    return token;
}

const struct cxx_token *cxx_enclosing(const struct cxx_token *token)
{
    while (token->kind != CXX_EDGE && !cxx_is_one_of(--token, "([{"))
        if (cxx_is_one_of(token, ")]}")) token = cxx_partner(token);
    return token;
}

const struct cxx_token *cxx_name_start(const struct cxx_token *name)
{
    if (cxx_is(name - 1, "~")) name--;
    while (cxx_is(name - 1, "::")) {
        const struct cxx_token *scope = name - 2;
        if (cxx_is(scope, ">") && cxx_partner(scope)->kind != CXX_EDGE) scope = cxx_partner(scope) - 1;
        if (scope->kind != CXX_WORD || cxx_is(scope, "return") || cxx_is(scope, "else")) return name - 1;
        name = scope;
    }
    return name;
}

static bool ends_head(const struct cxx_token *token)
{
    if (cxx_is(token, "else") || cxx_is(token, "do")) return true;
    if (!cxx_is(token, ")") || cxx_partner(token)->kind == CXX_EDGE) return false;
    const struct cxx_token *keyword = cxx_partner(token) - 1;
    return cxx_is(keyword, "if") || cxx_is(keyword, "constexpr") || cxx_is(keyword, "for") || cxx_is(keyword, "while");
}

const struct cxx_token *cxx_statement_start(const struct cxx_token *token)
{
    const struct cxx_token *start = token;
    while (start[-1].kind != CXX_EDGE && !cxx_is_one_of(start - 1, ";{}") && !ends_head(start - 1)) {
        start--;
        if (cxx_is_one_of(start, ")]") && cxx_partner(start)->kind != CXX_EDGE) start = cxx_partner(start);
    }
    while (cxx_is(start, "case") || cxx_is(start, "default")) {
        const struct cxx_token *colon = cxx_find(start, ":");
        if (colon >= token) break;
        start = colon + 1;
    }
    return start;
}
