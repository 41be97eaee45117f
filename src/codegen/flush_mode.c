/* Whether a kernel can leave .ftz to the processor. x86 has a mode that flushes exactly as a GPU does, and costs
 * nothing where flushing by instructions takes several times the arithmetic itself. It applies to everything, so
 * nothing in the kernel may need denormals, as is usual under --use_fast_math. The device turns it on. */
#include "codegen/floats.h"

static bool has_type(const struct sw_form *form, enum sw_type type)
{
    for (unsigned i = 0; i < SW_FORM_MAX_TYPES; i++)
        if (form->types[i] == type) return true;
    return false;
}

static bool is_directed(const struct sw_form *form)
{
    enum sw_modifier rounding = sw_form_pick(form, SW_GROUP_ROUND);
    return rounding && rounding != SW_MOD_RN;
}

static bool conversion_needs_denormals(const struct sw_form *form)
{
    enum sw_type to = form->types[0], from = form->types[1];
    if (!sw_type_is_float(from) || from == SW_TYPE_F16) return false;
    if (from != SW_TYPE_F32 || is_directed(form)) return true;
    return !sw_form_has(form, SW_MOD_FTZ) && to != SW_TYPE_F16 && to != SW_TYPE_F16X2;
}

/* An f16 is computed on as an f32 that is never denormal. */
static bool needs_denormals(const struct sw_form *form)
{
    switch (form->opcode) {
    case SW_OP_SERVICE: return true;
    case SW_OP_CVT: return conversion_needs_denormals(form);
    case SW_OP_LD:
    case SW_OP_LDU:
    case SW_OP_ST:
    case SW_OP_SELP:
    case SW_OP_COPYSIGN:
    case SW_OP_CANONICAL: return false;
    default: break;
    }
    if (has_type(form, SW_TYPE_F64) || has_type(form, SW_TYPE_BF16) || has_type(form, SW_TYPE_BF16X2)) return true;
    return has_type(form, SW_TYPE_F32) && (!sw_form_has(form, SW_MOD_FTZ) || is_directed(form));
}

bool can_flush_by_mode(const struct sw_program *program, struct target_traits target)
{
    bool flushes = false;
    SW_EACH (function, program->functions) {
        SW_EACH_BLOCK (block, *function) {
            SW_EACH_INSTRUCTION (instruction, block) {
                if (needs_denormals(&instruction->form)) return false;
                flushes |= sw_form_has(&instruction->form, SW_MOD_FTZ);
            }
        }
    }
    return flushes && target.is_x86 && target.converts_halves;
}

/* The others hand on an operand's bits, or look at them. */
bool is_flushed_by_mode(const struct operation *op, enum sw_type type)
{
    enum sw_opcode opcode = op->form->opcode;
    return op->emitter->flushes_by_mode && type == SW_TYPE_F32 && sw_form_is(op->form, SW_TRAIT_NUMERIC) &&
           opcode != SW_OP_ABS && opcode != SW_OP_NEG && opcode != SW_OP_MIN && opcode != SW_OP_MAX;
}
