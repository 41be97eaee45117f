/* PTX text to tokens. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum token_kind {
    TOKEN_END,
    TOKEN_NAME,      /* add, %r1, $L__BB0_2 */
    TOKEN_DIRECTIVE, /* .reg, .shared::cta, .2d: the text includes the dot */
    TOKEN_INTEGER,
    TOKEN_FLOAT,  /* `bits` are a float's */
    TOKEN_DOUBLE, /* `bits` are a double's */
    TOKEN_STRING, /* the text includes the quotes */
    TOKEN_PUNCTUATION,
    TOKEN_INVALID,
};

struct token {
    enum token_kind kind;
    const char *text;
    size_t length;
    uint64_t bits;
    uint32_t line, column;
};

struct lexer {
    const char *next, *line_start;
    uint32_t line;
};

struct lexer lexer_start(const char *text);
struct token lexer_read(struct lexer *lexer);
bool token_is(const struct token *token, const char *text);
