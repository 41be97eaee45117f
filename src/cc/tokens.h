/* C++ source as tokens, before preprocessing: just enough structure to place a repair. */
#pragma once
#include "cc/words.h"

enum cxx_kind {
    CXX_EDGE, /* either end of the file or of a #define; other directives leave no token */
    CXX_WORD,
    CXX_STRING,
    CXX_OTHER,
};

struct cxx_token {
    enum cxx_kind kind;
    const char *text;
    size_t length;
};

typedef SW_LIST(struct cxx_token) cxx_tokens;

/* Starts and ends with an edge, at which every search stops. */
cxx_tokens cxx_tokenise(const char *text, size_t bytes);

bool cxx_is(const struct cxx_token *token, const char *text);
bool cxx_are_same(const struct cxx_token *left, const struct cxx_token *right);
bool cxx_is_one_of(const struct cxx_token *token, const char *characters);

/* The partner of an opening or closing bracket, `<` and `>` included; or an edge. */
const struct cxx_token *cxx_partner(const struct cxx_token *bracket);

/* The first token from `token` on, outside any brackets that open meanwhile, that is one of `characters`, an edge or
 * an unmatched closing bracket. */
const struct cxx_token *cxx_find(const struct cxx_token *token, const char *characters);

/* The opening bracket that `token` stands in, or an edge. */
const struct cxx_token *cxx_enclosing(const struct cxx_token *token);

/* The first token of the qualified name that ends with `name`, such as a::b<int>::~c. */
const struct cxx_token *cxx_name_start(const struct cxx_token *name);

/* The token after the previous `;`, `{`, `}` or label, or after the head of an if, else or loop. */
const struct cxx_token *cxx_statement_start(const struct cxx_token *token);
