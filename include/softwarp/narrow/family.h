/* What half and bfloat16 have in common, which is nearly all. The includer defines these, and this file undefines them:
 *   __SW_ONE, __SW_TWO, __SW_RAW, __SW_RAW_TWO   the types of a number and of a pair, and their plain structs
 *   __SW_SIBLING                                 the other 16-bit type
 *   __SW_NAME(before, after)                     a function's name around "half" or "bfloat16"
 *   __SW_OPERATIONS                              the struct of operations.h
 *   __SW_CONVERTS, __SW_OPERATORS, __SW_PAIR_OPERATORS   defined unless the program has turned these off */
#include "../../vector_functions.h"
#include "operations.h"

#define __SW_BITS(number) __sw_narrow::reinterpret<unsigned short>(number)
#define __SW_WORD(pair) __sw_narrow::reinterpret<unsigned>(pair)
#define __SW_AS_ONE(bits) (__sw_narrow::reinterpret<__SW_ONE, unsigned short>(bits))
#define __SW_AS_TWO(word) (__sw_narrow::reinterpret<__SW_TWO, unsigned>(word))
#define __SW_FLOAT(number) __SW_OPERATIONS::widen(__SW_BITS(number))

#include "family_types.h"

#include "family_arithmetic.h"
#include "family_conversions.h"
#ifdef __CUDA__
#include "family_device.h"
#endif

#undef __SW_BITS
#undef __SW_WORD
#undef __SW_AS_ONE
#undef __SW_AS_TWO
#undef __SW_FLOAT
#undef __SW_ONE
#undef __SW_TWO
#undef __SW_RAW
#undef __SW_RAW_TWO
#undef __SW_SIBLING
#undef __SW_NAME
#undef __SW_OPERATIONS
#undef __SW_CONVERTS
#undef __SW_OPERATORS
#undef __SW_PAIR_OPERATORS
