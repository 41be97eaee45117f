/* Repairs of declarations. */
#include "cc/edits.h"

#include <string.h>

/* The name in the declarator that ends before `end`, unless that has an initialiser. */
static token_at declared_name(token_at end)
{
    token_at name = end - 1;
    while (cxx_is(name, "]") && cxx_partner(name)->kind != CXX_EDGE) name = cxx_partner(name) - 1;
    return name->kind == CXX_WORD && !cxx_is_one_of(name - 1, "=#") ? name : NULL;
}

/* The declaration may define the class too. */
static token_at declaration_start(token_at name)
{
    token_at start = cxx_statement_start(name);
    bool follows_class = cxx_is(start - 1, "}") && cxx_partner(start - 1)->kind != CXX_EDGE &&
                         (start == name || cxx_is_one_of(start + 1, ",["));
    return follows_class ? cxx_statement_start(cxx_partner(start - 1)) : start;
}

/* nvcc runs no constructor for `__shared__ S a, b[4];`. It becomes a typedef of each name's type, followed by
 * unconstructed storage and a reference to it. */
bool idiom_shared_object(struct place place)
{
    token_at start = declaration_start(place.token), last = cxx_find(place.token, ";="), shared = start;
    while (shared < place.token && !cxx_is(shared, "__shared__")) shared++;
    bool ends_macro = last->kind == CXX_EDGE && shared < place.token;
    if (start == place.token || (!cxx_is(last, ";") && !ends_macro) || cxx_is(start, "template")) return false;
    SW_LIST(token_at) names = {0};
    for (token_at end = cxx_find(start, ",;<"); end <= last; end = cxx_find(end + 1, ",;<")) {
        if (cxx_is(end, "<")) {
            end = cxx_partner(end);
            if (end >= last) return false;
            continue;
        }
        if (!declared_name(end)) return false;
        SW_PUSH(&sw_cc_arena, names, declared_name(end));
        if (end == last) break;
    }
    if (shared < place.token)
        replace(place, shared, "typedef");
    else /* a macro holds the __shared__, which means nothing in a typedef */
        before(place, start, "typedef ");
    for (token_at token = start; token < place.token; token++) {
        if (cxx_is(token, "{")) token = cxx_partner(token);
        if (cxx_is(token, "static") || cxx_is(token, "__device__")) replace(place, token, "");
        if (cxx_is(token, "alignas") || cxx_is(token, "_Alignas")) replace(place, token, "__align__");
    }
    SW_EACH (name, names) {
        replace(place, *name, SW_TEXT("__SOFTWARP_TYPE_OF(%s)", spelling(*name)));
        after(place, last - 1, SW_TEXT("; __SOFTWARP_SHARED(%s)", spelling(*name)));
    }
    return true;
}

/* Where the macro whose parameters open at `open` first uses parameter number `index`; or NULL. */
static token_at first_use(token_at open, size_t index)
{
    token_at parameter = open + 1 + 2 * index, close = cxx_partner(open);
    if (!cxx_is(close, ")") || parameter >= close) return NULL;
    for (token_at token = close; token->kind != CXX_EDGE; token++)
        if (cxx_are_same(token, parameter)) return token;
    return NULL;
}

enum { MOST_NESTED_MACROS = 8 }; /* ends the search where a macro names itself */

/* Follows an argument from macro to macro, to the one that declares it. */
static bool mend_declaring_macro(struct place place, int depth)
{
    token_at open = cxx_enclosing(place.token);
    if (!cxx_is(open, "(") || depth == MOST_NESTED_MACROS) return false;
    size_t index = 0;
    for (token_at comma = cxx_find(open + 1, ","); comma < place.token; comma = cxx_find(comma + 1, ",")) index++;
    bool changed = false;
    SW_EACH (file, place.repairs->files) {
        SW_EACH (name, (*file)->tokens) {
            bool is_defined = name->kind == CXX_WORD && cxx_are_same(name, open - 1) && cxx_is(name - 1, "define");
            token_at use = is_defined && cxx_is(name + 1, "(") ? first_use(name + 1, index) : NULL;
            struct place inner = {*file, use, place.repairs};
            if (use) changed |= mend_declaring_macro(inner, depth + 1) || idiom_shared_object(inner);
        }
    }
    return changed;
}

/* `DECLARE(S, a);`. clang 22 points at the argument, and does not say where the macro is defined. */
bool idiom_shared_object_in_macro(struct place place) { return mend_declaring_macro(place, 0); }

/* nvcc takes an extern __shared__ variable of known size for a definition. */
bool idiom_sized_extern_shared(struct place place) { return remove_specifier(place, "extern"); }

bool idiom_device_shared(struct place place)
{
    return specifier(place, "__shared__") && remove_specifier(place, "__device__");
}

/* `__shared__ alignas(16) int a[4];`. C's spelling may stand among the specifiers. */
bool idiom_late_alignas(struct place place)
{
    if (!cxx_is(place.token, "alignas")) return false;
    replace(place, place.token, "_Alignas");
    return true;
}

bool idiom_implicit_int_main(struct place place)
{
    if (!cxx_is(place.token, "main") || cxx_statement_start(place.token) != place.token) return false;
    before(place, place.token, "int ");
    return true;
}

static bool is_all_zero(token_at token, token_at end)
{
    for (; token < end; token++)
        if (!cxx_is_one_of(token, "={},") && !cxx_is(token, "false") && !cxx_is(token, "NULL") &&
            !cxx_is(token, "nullptr") && (*token->text != '0' || strspn(token->text, "0.fFuUlL") < token->length))
            return false;
    return true;
}

/* `int a[n] = {0};` becomes `int a[n];` and a memset. Other values are then copied in. */
bool idiom_initialised_variable_array(struct place place)
{
    token_at name = place.token, end = cxx_find(place.token, ",;");
    /* The message points at the name or, in some versions, into the size. */
    if (!cxx_is(name + 1, "[") || cxx_is(end, "]")) {
        while (cxx_is_one_of(end, ")")) end = cxx_find(end + 1, ",;");
        if (!cxx_is(end, "]") || cxx_partner(end)->kind == CXX_EDGE) return false;
        for (name = end; cxx_is(name, "]") && cxx_partner(name)->kind != CXX_EDGE;) name = cxx_partner(name) - 1;
    }
    if (name->kind != CXX_WORD) return false;
    const char *element = spelling(name);
    token_at value = name + 1, last = cxx_find(name, ";");
    for (; cxx_is(value, "[") && cxx_partner(value)->kind != CXX_EDGE; value = cxx_partner(value) + 1)
        element = SW_TEXT("%s[0]", element);
    end = cxx_find(value, ",;");
    if (!cxx_is(last, ";") || value == end) return false;
    const char *clear = SW_TEXT(" __SOFTWARP_ZERO(%s, %s);", spelling(name), element);
    if (is_all_zero(value, end)) {
        for (token_at token = value; token < end; token++) replace(place, token, "");
        after(place, last, clear);
        return true;
    }
    if (end != last) return false;
    edit(place, value->text, cxx_is(value, "="), SW_TEXT(";%s __SOFTWARP_FILL(%s, ", clear, spelling(name)));
    before(place, end, ")");
    return true;
}

/* nvcc ignores a memory space on a parameter. */
bool idiom_parameter_space(struct place place)
{
    bool is_space = cxx_is(place.token, "__device__") || cxx_is(place.token, "__constant__");
    token_at end = cxx_find(place.token, ";");
    if (!is_space || !cxx_is(end, ")")) return false;
    replace(place, place.token, "");
    return true;
}

/* `__device__ [[nodiscard]] static int f();`. No standard attribute that may stand there changes a result. */
bool idiom_late_attribute(struct place place)
{
    token_at first = place.token;
    while (first->kind == CXX_WORD || cxx_is(first, ",") || (cxx_is(first, "[") && cxx_is(first - 1, "["))) first--;
    if (!cxx_is(first, "[") || !cxx_is(first + 1, "[") || !cxx_is(cxx_partner(first), "]")) return false;
    for (token_at token = first; token <= cxx_partner(first); token++) replace(place, token, "");
    return true;
}
