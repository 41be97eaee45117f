/* Repairs of what clang holds to belong to the host or to the device. */
#include "cc/edits.h"

#include <string.h>

bool idiom_missing_specifier(struct place place, const char *specifiers)
{
    token_at start = cxx_name_start(place.token);
    if (!*specifiers || cxx_is(start - 1, specifiers)) return false;
    before(place, start, SW_TEXT(" %s ", specifiers));
    return true;
}

/* A specialisation or instantiation takes the specifiers of its template. */
bool idiom_specialisation(struct place place, struct place original)
{
    static const char *const words[] = {"__host__", "__device__", "__global__"};
    sw_words missing = {0};
    for (size_t i = 0; i < SW_COUNT_OF(words); i++)
        if (specifier(original, words[i]) && !specifier(place, words[i])) SW_ADD(&missing, words[i]);
    return idiom_missing_specifier(place, sw_words_join(&missing, " "));
}

static bool make_two_sided(struct place place)
{
    sw_words missing = {0};
    if (!specifier(place, "__host__")) SW_ADD(&missing, "__host__");
    if (!specifier(place, "__device__")) SW_ADD(&missing, "__device__");
    return idiom_missing_specifier(place, sw_words_join(&missing, " "));
}

/* nvcc asks for no side of a deduction guide, a defaulted function, or a constexpr one in a constant expression. */
bool idiom_sideless_function(struct place place)
{
    token_at end = cxx_find(place.token, ";{"), name = place.token;
    bool is_guide = cxx_is(name + 1, "(") && cxx_is(cxx_partner(name + 1), ")") &&
                    cxx_is(cxx_partner(name + 1) + 1, "->") && cxx_is(cxx_partner(name + 1) + 2, spelling(name));
    if (!is_guide && !specifier(place, "constexpr") && !(cxx_is(end, ";") && cxx_is(end - 1, "default"))) return false;
    return make_two_sided(place);
}

/* `virtual ~Shape() {}` in a class whose objects kernels make and never destroy. */
bool idiom_empty_destructor(struct place place)
{
    token_at body = cxx_find(place.token, ";{");
    return cxx_is(place.token, "~") && cxx_is(body, "{") && cxx_is(body + 1, "}") && make_two_sided(place);
}

static bool defines_class(const struct repaired_file *file, token_at name)
{
    SW_EACH (token, file->tokens)
        if (token->kind == CXX_WORD && cxx_are_same(token, name) &&
            (cxx_is(token - 1, "struct") || cxx_is(token - 1, "class") || cxx_is(token - 1, ")")) &&
            (cxx_is_one_of(token + 1, ":{") || cxx_is(token + 1, "final")))
            return true;
    return false;
}

/* The host may make or destroy an object whose members have only __device__ constructors or destructors. The message
 * does not say which members, so those of all classes get a host side. */
bool idiom_implicit_member(struct place place)
{
    bool changed = false;
    SW_EACH (file, place.repairs->files) {
        SW_EACH (name, (*file)->tokens) {
            struct place member = {*file, name, place.repairs};
            if (name->kind != CXX_WORD || !cxx_is(name + 1, "(") || !specifier(member, "__device__")) continue;
            bool is_special = cxx_is(name + 2, ")") || cxx_are_same(name + 2 + cxx_is(name + 2, "const"), name);
            if (is_special && cxx_find(cxx_statement_start(name), "(=") == name + 1 && defines_class(*file, name))
                changed |= make_two_sided(member);
        }
    }
    return changed;
}

static token_at postfix_start(token_at token)
{
    for (;;) {
        while (cxx_is_one_of(token, ")]") && cxx_partner(token)->kind != CXX_EDGE) {
            token = cxx_partner(token);
            if (cxx_statement_start(token) == token || cxx_is(token - 1, "return")) return token;
            if (token[-1].kind != CXX_WORD && !cxx_is_one_of(token - 1, ")]")) return token;
            token--;
        }
        token = cxx_name_start(token);
        if ((!cxx_is(token - 1, ".") && !cxx_is(token - 1, "->")) || token[-2].kind == CXX_EDGE) return token;
        token -= 2;
    }
}

static bool starts_expression(token_at token)
{
    return token[-1].kind != CXX_WORD ? !cxx_is(token - 1, ">") || token[-1].text[-1] == ' '
                                      : cxx_is(token - 1, "return") || cxx_statement_start(token) == token;
}

/* The last token of the code that cannot run without the statement at `start`: a declaration takes the rest of its
 * block with it. */
static token_at dependent_end(token_at start)
{
    token_at end = cxx_find(start, ";");
    if (!cxx_is_one_of(start - 1, ";{}")) return end;
    while (cxx_is(end, ";") && !cxx_is(end + 1, "}") && !cxx_is(end + 1, "case") && !cxx_is(end + 1, "default")) {
        token_at next = cxx_find(end + 1, ";");
        end = cxx_is(next, "}") ? next - 1 : next;
    }
    return end;
}

static bool is_wrapped(struct place place, token_at token, const char *opener)
{
    size_t offset = (size_t)(token->text - place.file->text);
    SW_EACH (opening, place.file->edits)
        if (!strcmp(opening->inserted, opener) && opening->offset <= offset && offset <= opening[1].offset) return true;
    return false;
}

/* nvcc lets a __host__ __device__ function hold code of one side only. In the other side's pass the call, or failing
 * that the statement, becomes a failed assertion. */
static bool confine_to_side(struct place place, const char *call_macro, const char *code_macro)
{
    if (is_wrapped(place, place.token, SW_TEXT(" %s(", code_macro))) return false;
    token_at start = postfix_start(place.token), end = place.token + 1;
    if (place.token->kind == CXX_WORD && cxx_is(end, "<") && cxx_partner(end)->kind != CXX_EDGE)
        end = cxx_partner(end) + 1;
    bool is_call = place.token->kind == CXX_WORD && cxx_is(end, "(") && starts_expression(start);
    if (is_call) {
        end = cxx_partner(end);
        if (cxx_is(start - 1, "(") && cxx_is(start - 2, call_macro)) return false;
    } else {
        start = cxx_statement_start(place.token);
        end = dependent_end(start);
        if (!cxx_is_one_of(end, ";}") || cxx_is(start, code_macro)) return false;
    }
    if (end->kind == CXX_EDGE || start[-1].kind == CXX_EDGE) return false;
    before(place, start, SW_TEXT(" %s(", is_call ? call_macro : code_macro));
    /* Closers at one offset must differ, or they count as one edit. */
    after(place, end, SW_TEXT("\t/*%zu*/)", (size_t)(start->text - place.file->text)));
    return true;
}

bool idiom_host_code_in_device_code(struct place place)
{
    return confine_to_side(place, "__SOFTWARP_HOST_CALL", "__SOFTWARP_HOST_CODE");
}

bool idiom_device_code_in_host_code(struct place place)
{
    return confine_to_side(place, "__SOFTWARP_DEVICE_CALL", "__SOFTWARP_DEVICE_CODE");
}

static bool is_unevaluated(token_at token)
{
    for (token = cxx_enclosing(token); cxx_is_one_of(token, "(["); token = cxx_enclosing(token)) {
        static const char *const keywords[] = {"decltype", "sizeof", "noexcept", "typeof", "__typeof__", "__typeof"};
        for (size_t i = 0; i < SW_COUNT_OF(keywords); i++)
            if (cxx_is(token - 1, keywords[i])) return true;
    }
    return false;
}

bool idiom_unevaluated_call(struct place place)
{
    return is_unevaluated(place.token) && confine_to_side(place, "__SOFTWARP_UNEVALUATED", "__SOFTWARP_UNUSED_CODE");
}

/* nvcc minds host code only in the device functions that it generates: not in a template, inline or static one that
 * nothing uses. What takes the code's place is an error in the same cases. */
bool idiom_unused_host_code(struct place place)
{
    return confine_to_side(place, "__SOFTWARP_UNUSED_CALL", "__SOFTWARP_UNUSED_CODE");
}

/* The host may take a device function's address, though neither it nor a kernel can call that. */
bool idiom_device_address(struct place place)
{
    token_at start = cxx_name_start(place.token);
    if (place.token->kind != CXX_WORD || !cxx_is_one_of(place.token + 1, ";,)}:=!") || cxx_is(start - 1, "<"))
        return false;
    before(place, start, " __SOFTWARP_DEVICE_FUNCTION(");
    after(place, place.token, ")");
    return true;
}
