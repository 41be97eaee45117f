/* How a repair is written down. The macros that repairs use are in include/softwarp/repairs.h. */
#pragma once
#include "cc/repair.h"

typedef const struct cxx_token *token_at;

static inline void edit(struct place place, const char *at, size_t removed, const char *inserted)
{
    SW_PUSH(&sw_cc_arena, place.file->edits, ((struct edit){(size_t)(at - place.file->text), removed, inserted}));
}

static inline void before(struct place place, token_at token, const char *text) { edit(place, token->text, 0, text); }
static inline void after(struct place place, token_at token, const char *text)
{
    edit(place, token->text + token->length, 0, text);
}
static inline void replace(struct place place, token_at token, const char *text)
{
    edit(place, token->text, token->length, text);
}
static inline const char *spelling(token_at token) { return SW_TEXT("%.*s", (int)token->length, token->text); }

/* The last `word` of the declaration, at or before the place; or NULL. */
static inline token_at specifier(struct place place, const char *word)
{
    token_at start = cxx_statement_start(place.token), token = cxx_find(place.token, ";=[(");
    while (token > start && !cxx_is(token, word)) token--;
    return cxx_is(token, word) ? token : NULL;
}

static inline bool remove_specifier(struct place place, const char *word)
{
    token_at token = specifier(place, word);
    if (token) replace(place, token, "");
    return token != NULL;
}
