/* Repairs of values that are constant to nvcc and not to C++. */
#include "cc/edits.h"

/* A constexpr variable may be computed from a float that is only const. */
bool idiom_constant_operand(struct place place)
{
    token_at word = specifier(place, "const");
    if (!word || !cxx_is(place.token + 1, "=") || cxx_is_one_of(place.token - 1, "*&")) return false;
    replace(place, word, "constexpr");
    return true;
}

/* To nvcc `const int n = scale * 4;` is a constant even if `scale` is a float that is only const. */
bool idiom_foldable_constant(struct place place)
{
    token_at end = cxx_find(place.token, ",;<{"); /* a template's comma or a braced list would break the macro */
    if (!specifier(place, "const") || !cxx_is(place.token + 1, "=") || !cxx_is_one_of(end, ",;") ||
        cxx_is(place.token + 2, "__SOFTWARP_FOLD"))
        return false;
    after(place, place.token + 1, " __SOFTWARP_FOLD(");
    before(place, end, ")");
    return true;
}

/* Such a constant is the argument of a function template, and the message says nothing of where it is defined. */
bool idiom_constant_argument(struct place place)
{
    bool changed = false;
    token_at end = cxx_is(place.token + 1, "<") ? cxx_partner(place.token + 1) : place.token;
    for (token_at argument = place.token + 2; argument < end; argument++)
        SW_EACH (file, place.repairs->files)
            SW_EACH (name, (*file)->tokens)
                if (name->kind == CXX_WORD && cxx_are_same(name, argument))
                    changed |= idiom_foldable_constant((struct place){*file, name, place.repairs});
    return changed;
}
