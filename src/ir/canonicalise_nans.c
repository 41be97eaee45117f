/* Gives f32 NaNs the bits that a GPU gives them. Its arithmetic always makes 0x7fffffff, where a CPU hands on a
 * payload. Putting that right after each instruction would double the work, so it is done only where the bits can be
 * seen. Phis and selp are looked through: a loop's accumulator pays once, after the loop.
 * Input:     SSA form, loops not yet closed.
 * Output:    a `canonical` instruction between each such result and each use that could tell the difference.
 * Invariant: no block or edge changes. */
#include "ir/passes.h"

/* What a value may hold when it is a NaN; a choice among values may hold what any of them does. */
enum { COMPUTED = 1, COPIED = 2, REPAIRED = 4 };

struct pass {
    struct sw_function *function;
    uint8_t *states; /* by value */
    uint32_t value_count;
};

/* How many arguments, from the first on, an instruction chooses its result among. */
static uint32_t choices(const struct sw_instruction *instruction)
{
    enum sw_opcode opcode = instruction->form.opcode;
    return opcode == SW_OP_PHI ? instruction->argument_count : opcode == SW_OP_SELP || opcode == SW_OP_SLCT ? 2 : 0;
}

/* A conversion to or from f64, bf16 or tf32 keeps what it can of a payload, and a bare one is a copy. */
static bool converts_as_number(const struct sw_form *form)
{
    enum sw_type to = form->types[0], from = form->types[1];
    if (to == SW_TYPE_F32 && from == SW_TYPE_F32) return form->modifiers[0];
    if (to == SW_TYPE_F32) return from == SW_TYPE_F16;
    return from == SW_TYPE_F32 && to != SW_TYPE_F64 && to != SW_TYPE_TF32;
}

static bool ignores_payloads(const struct sw_form *form)
{
    if (form->opcode == SW_OP_CVT) return converts_as_number(form);
    return sw_form_is(form, SW_TRAIT_NUMERIC) && form->types[form->types[1] ? 1 : 0] == SW_TYPE_F32;
}

static uint8_t state_of_result(const struct sw_instruction *instruction)
{
    const struct sw_form *form = &instruction->form;
    if (choices(instruction) || form->opcode == SW_OP_UNDEFINED) return 0;
    if (form->opcode == SW_OP_CONSTANT) return (instruction->immediate & INT32_MAX) > 0x7f800000 ? COPIED : 0;
    if (instruction->results->bits != 32 || form->types[0] != SW_TYPE_F32) return COPIED;
    if (sw_form_has(form, SW_MOD_SAT) || (form->opcode == SW_OP_CVT && !sw_type_is_float(form->types[1]))) return 0;
    return ignores_payloads(form) ? COMPUTED : COPIED;
}

static bool spread_states(const struct pass *pass)
{
    bool changed = false;
    SW_EACH_BLOCK (block, pass->function) {
        SW_EACH_INSTRUCTION (instruction, block) {
            for (uint32_t i = 0; i < choices(instruction); i++) {
                uint8_t *state = &pass->states[instruction->results->id];
                changed |= (pass->states[instruction->arguments[i]->id] & ~*state) != 0;
                *state |= pass->states[instruction->arguments[i]->id];
            }
        }
    }
    return changed;
}

/* A choice between a computed value and a copied one must keep the copy's payload, so its inputs are repaired. */
static void repair(const struct pass *pass, struct sw_instruction *user, uint32_t index)
{
    struct sw_value *value = user->arguments[index];
    uint8_t state = value->id < pass->value_count ? pass->states[value->id] : 0;
    if (state == COMPUTED) {
        struct sw_function *function = pass->function;
        struct sw_cursor at = user->incoming ? sw_at_end(function, user->incoming[index]) : sw_before(function, user);
        user->arguments[index] = sw_compute(at, SW_FORM(CANONICAL, {SW_TYPE_F32}), 32, value, NULL, NULL);
    } else if (state == (COMPUTED | COPIED)) {
        pass->states[value->id] |= REPAIRED;
        for (uint32_t i = 0; i < choices(value->definition); i++) repair(pass, value->definition, i);
    }
}

bool sw_canonicalise_nans(struct sw_function *function)
{
    uint32_t count = function->value_count;
    struct pass pass = {function, SW_NEW_ARRAY(function->program->arena, uint8_t, count), count};
    SW_EACH_BLOCK (block, function)
        SW_EACH_INSTRUCTION (instruction, block)
            for (uint32_t i = 0; i < instruction->result_count; i++)
                pass.states[instruction->results[i].id] = state_of_result(instruction);
    while (spread_states(&pass)) continue;
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (instruction, block) {
            if (ignores_payloads(&instruction->form)) continue;
            for (uint32_t i = choices(instruction); i < instruction->argument_count; i++) repair(&pass, instruction, i);
        }
    }
    return function->value_count != count;
}
