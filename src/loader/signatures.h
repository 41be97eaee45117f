/* Turns a list of types into named parameters, or into the arguments that pass them on.
 * The list may be empty, so it comes after a first argument, which is ignored. */
#pragma once

#define SW_PARAMETERS(version, ...) SW_EACH_TYPE(SW_PARAMETER, void, ##__VA_ARGS__)
#define SW_ARGUMENTS(version, ...) SW_EACH_TYPE(SW_ARGUMENT, , ##__VA_ARGS__)

#define SW_PARAMETER(type, n) type a##n
#define SW_ARGUMENT(type, n) a##n
#define SW_EACH_TYPE(f, none, ...)                                                                                    \
    SW_PICK(_, ##__VA_ARGS__, SW_MAP16, SW_MAP15, SW_MAP14, SW_MAP13, SW_MAP12, SW_MAP11, SW_MAP10, SW_MAP9, SW_MAP8, \
            SW_MAP7, SW_MAP6, SW_MAP5, SW_MAP4, SW_MAP3, SW_MAP2, SW_MAP1, SW_MAP0)(f, none, ##__VA_ARGS__)
#define SW_PICK(_, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15, t16, chosen, ...) chosen
#define SW_MAP0(f, none, ...) none
#define SW_MAP1(f, none, type) f(type, 1)
#define SW_MAP2(f, none, type, ...) f(type, 2), SW_MAP1(f, none, __VA_ARGS__)
#define SW_MAP3(f, none, type, ...) f(type, 3), SW_MAP2(f, none, __VA_ARGS__)
#define SW_MAP4(f, none, type, ...) f(type, 4), SW_MAP3(f, none, __VA_ARGS__)
#define SW_MAP5(f, none, type, ...) f(type, 5), SW_MAP4(f, none, __VA_ARGS__)
#define SW_MAP6(f, none, type, ...) f(type, 6), SW_MAP5(f, none, __VA_ARGS__)
#define SW_MAP7(f, none, type, ...) f(type, 7), SW_MAP6(f, none, __VA_ARGS__)
#define SW_MAP8(f, none, type, ...) f(type, 8), SW_MAP7(f, none, __VA_ARGS__)
#define SW_MAP9(f, none, type, ...) f(type, 9), SW_MAP8(f, none, __VA_ARGS__)
#define SW_MAP10(f, none, type, ...) f(type, 10), SW_MAP9(f, none, __VA_ARGS__)
#define SW_MAP11(f, none, type, ...) f(type, 11), SW_MAP10(f, none, __VA_ARGS__)
#define SW_MAP12(f, none, type, ...) f(type, 12), SW_MAP11(f, none, __VA_ARGS__)
#define SW_MAP13(f, none, type, ...) f(type, 13), SW_MAP12(f, none, __VA_ARGS__)
#define SW_MAP14(f, none, type, ...) f(type, 14), SW_MAP13(f, none, __VA_ARGS__)
#define SW_MAP15(f, none, type, ...) f(type, 15), SW_MAP14(f, none, __VA_ARGS__)
#define SW_MAP16(f, none, type, ...) f(type, 16), SW_MAP15(f, none, __VA_ARGS__)
