/* Constant expressions, with C's operators and precedence. */
#include "ptx/parser.h"

static struct sw_ptx_operand integer(uint64_t value)
{
    return (struct sw_ptx_operand){.kind = SW_OPERAND_INTEGER, .value = (int64_t)value};
}

static uint64_t integer_value(struct parser *parser, const struct token *at, struct sw_ptx_operand operand)
{
    if (operand.kind != SW_OPERAND_INTEGER) parser_fail(parser, at, "this constant must be an integer");
    return (uint64_t)operand.value;
}

static struct sw_ptx_operand negated(struct sw_ptx_operand operand)
{
    if (operand.kind == SW_OPERAND_INTEGER) return integer(-(uint64_t)operand.value);
    operand.value ^= operand.kind == SW_OPERAND_FLOAT ? INT64_C(1) << 31 : INT64_MIN;
    return operand;
}

static struct sw_ptx_operand parse_unary(struct parser *parser)
{
    struct token token = parser->token;
    struct sw_ptx_operand result = integer(token.bits);
    parser_enter(parser);
    if (parser_accept(parser, "-")) {
        result = negated(parse_unary(parser));
    } else if (parser_accept(parser, "+")) {
        result = parse_unary(parser);
    } else if (parser_accept(parser, "~")) {
        result = integer(~integer_value(parser, &token, parse_unary(parser)));
    } else if (parser_accept(parser, "!")) {
        result = integer(!integer_value(parser, &token, parse_unary(parser)));
    } else if (parser_accept(parser, "(")) {
        result = parse_constant(parser);
        parser_expect(parser, ")");
    } else if (parser_accept(parser, "WARP_SZ")) {
        result = integer(32);
    } else if (token.kind == TOKEN_FLOAT || token.kind == TOKEN_DOUBLE) {
        result.kind = parser_take(parser).kind == TOKEN_FLOAT ? SW_OPERAND_FLOAT : SW_OPERAND_DOUBLE;
    } else {
        parser_expect_kind(parser, TOKEN_INTEGER, "an operand");
    }
    parser->nesting--;
    return result;
}

static unsigned precedence(const struct token *token)
{
    static const char *const levels[][4] = {
        {"||"},       {"&&"},     {"|"},          {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="},
        {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
    if (token->kind != TOKEN_PUNCTUATION || token->text[0] == ',' || token->text[0] == ';') return 0;
    for (unsigned level = 0; level < SW_COUNT_OF(levels); level++)
        for (unsigned i = 0; i < 4 && levels[level][i]; i++)
            if (token_is(token, levels[level][i])) return level + 1;
    return 0;
}

static uint64_t apply(struct parser *parser, const struct token *operation, uint64_t a, uint64_t b)
{
    char first = operation->text[0];
    bool doubled = operation->length == 2 && operation->text[1] == first, or_equal = operation->length == 2;
    if ((first == '/' || first == '%') && !b) parser_fail(parser, operation, "division by zero in a constant");
    switch (first) {
    case '|': return doubled ? a || b : a | b;
    case '&': return doubled ? a && b : a & b;
    case '^': return a ^ b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return doubled ? a << (b & 63) : (int64_t)a < (int64_t)b || (or_equal && a == b);
    case '>': return doubled ? (uint64_t)((int64_t)a >> (b & 63)) : (int64_t)a > (int64_t)b || (or_equal && a == b);
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    default: return a % b;
    }
}

static struct sw_ptx_operand parse_binary(struct parser *parser, unsigned lowest)
{
    struct sw_ptx_operand left = parse_unary(parser);
    while (precedence(&parser->token) >= lowest) {
        struct token operation = parser_take(parser);
        uint64_t right = integer_value(parser, &operation, parse_binary(parser, precedence(&operation) + 1));
        left = integer(apply(parser, &operation, integer_value(parser, &operation, left), right));
    }
    return left;
}

struct sw_ptx_operand parse_constant(struct parser *parser)
{
    struct token start = parser->token;
    struct sw_ptx_operand condition = parse_binary(parser, 1);
    if (!parser_accept(parser, "?")) return condition;
    parser_enter(parser);
    struct sw_ptx_operand if_true = parse_constant(parser);
    parser_expect(parser, ":");
    struct sw_ptx_operand if_false = parse_constant(parser);
    parser->nesting--;
    return integer_value(parser, &start, condition) ? if_true : if_false;
}

int64_t parse_integer(struct parser *parser)
{
    struct token start = parser->token;
    return (int64_t)integer_value(parser, &start, parse_constant(parser));
}

uint64_t sw_ptx_constant_bits(const struct sw_ptx_operand *constant, enum sw_type type)
{
    union {
        uint64_t bits;
        double as_double;
        float as_float;
    } from = {(uint64_t)constant->value}, to = {0};
    bool is_integer = constant->kind == SW_OPERAND_INTEGER, is_float = constant->kind == SW_OPERAND_FLOAT;
    if (type == SW_TYPE_PRED) return from.bits != 0;
    if ((type == SW_TYPE_F32 && !is_float) || (type == SW_TYPE_B32 && constant->kind == SW_OPERAND_DOUBLE))
        to.as_float = is_integer ? (float)constant->value : (float)from.as_double;
    else if (type == SW_TYPE_F64 && constant->kind != SW_OPERAND_DOUBLE)
        to.as_double = is_integer ? (double)constant->value : from.as_float;
    else
        to = from;
    return to.bits;
}
