/* Each 64-bit word loaded from the parameters has a bit, and each register the bits of the words that may reach it,
 * whatever the order of instructions. */
#include "ptx/addresses.h"

struct search {
    struct sw_ptx_addresses words;
    uint64_t *reaching; /* by register */
    bool *may_be_set;   /* by register: it may hold something other than 0 */
    uint64_t pointers, observed;
    bool has_changed;
};

static uint64_t words_in(const struct search *search, const struct sw_ptx_operand *operand)
{
    return operand->kind == SW_OPERAND_REGISTER ? search->reaching[operand->index] : 0;
}

static void pass_to(struct search *search, const struct sw_ptx_operand *result, uint64_t words)
{
    if (result->kind != SW_OPERAND_REGISTER) {
        search->observed |= words;
        return;
    }
    search->has_changed |= (words & ~search->reaching[result->index]) != 0;
    search->reaching[result->index] |= words;
}

static uint64_t word_at(struct search *search, uint32_t offset)
{
    uint32_t index = 0;
    while (index < search->words.count && search->words.offsets[index] != offset) index++;
    if (index == SW_PTX_MOST_ADDRESSES) return 0;
    if (index == search->words.count) search->words.offsets[search->words.count++] = offset;
    return UINT64_C(1) << index;
}

/* The words that overlap these bytes. */
static uint64_t words_within(const struct search *search, uint64_t start, uint64_t bytes)
{
    uint64_t words = 0;
    for (uint32_t i = 0; i < search->words.count; i++)
        if (search->words.offsets[i] < start + bytes && start < search->words.offsets[i] + 8) words |= UINT64_C(1) << i;
    return words;
}

static const struct sw_ptx_variable *parameter_in(const struct sw_ptx_function *kernel,
                                                  const struct sw_ptx_operand *operand)
{
    SW_EACH (parameter, kernel->parameters)
        if (operand->kind == SW_OPERAND_VARIABLE && operand->variable == parameter->variable) return operand->variable;
    return NULL;
}

static void follow_load(struct search *search, const struct sw_ptx_function *kernel,
                        const struct sw_ptx_instruction *load)
{
    const struct sw_ptx_operand *address = &load->operands[1];
    const struct sw_ptx_variable *parameter = address->count ? parameter_in(kernel, address->items) : NULL;
    if (!parameter) return;
    uint32_t offset = parameter->offset + (uint32_t)(address->value + address->items->value);
    uint64_t bytes = sw_type_bits(load->form.types[0]) / 8, length = sw_form_vector_length(&load->form);
    if (bytes == 8 && length == 1 && !parameter->address_taken && offset % 8 == 0 &&
        offset < kernel->parameter_bytes - 7)
        pass_to(search, &load->operands[0], word_at(search, offset));
    else
        search->observed |= words_within(search, offset, bytes * length);
}

/* Whether a pointer in that operand gives a pointer as the result. */
static bool carries(const struct sw_ptx_instruction *instruction, uint32_t operand)
{
    switch (instruction->form.opcode) {
    case SW_OP_MOV:
    case SW_OP_SELP:
    case SW_OP_ADD: return instruction->form.types[0] != SW_TYPE_F64;
    case SW_OP_CVTA: return sw_form_space(&instruction->form) == SW_SPACE_GLOBAL;
    case SW_OP_SUB: return operand == 1;
    case SW_OP_MAD: return operand == 3;
    default: return false;
    }
}

static bool is_null(const struct search *search, const struct sw_ptx_operand *operand)
{
    if (operand->kind == SW_OPERAND_REGISTER) return !search->may_be_set[operand->index];
    return operand->kind == SW_OPERAND_INTEGER && operand->value == 0;
}

static void mark_set(struct search *search, const struct sw_ptx_operand *result)
{
    for (uint32_t item = 0; item < result->count; item++) mark_set(search, &result->items[item]);
    if (result->kind != SW_OPERAND_REGISTER || search->may_be_set[result->index]) return;
    search->may_be_set[result->index] = search->has_changed = true;
}

/* clang converts a null pointer too, before it compares with it. */
static void follow_nulls(struct search *search, const struct sw_ptx_instruction *instruction)
{
    bool copies = instruction->form.opcode == SW_OP_MOV || instruction->form.opcode == SW_OP_CVTA;
    if (copies && is_null(search, &instruction->operands[1])) return;
    for (uint32_t i = 0; i < instruction->result_count; i++) mark_set(search, &instruction->operands[i]);
}

static bool tests_for_null(const struct search *search, const struct sw_ptx_instruction *instruction)
{
    return instruction->form.opcode == SW_OP_SETP && is_null(search, &instruction->operands[2]) &&
           (sw_form_has(&instruction->form, SW_MOD_EQ) || sw_form_has(&instruction->form, SW_MOD_NE));
}

static void follow(struct search *search, const struct sw_ptx_instruction *instruction)
{
    for (uint32_t i = instruction->result_count; i < instruction->operand_count; i++) {
        const struct sw_ptx_operand *operand = &instruction->operands[i];
        uint64_t words = words_in(search, operand);
        if (operand->kind == SW_OPERAND_ADDRESS && sw_form_space(&instruction->form) == SW_SPACE_GLOBAL) continue;
        for (uint32_t item = 0; item < operand->count; item++)
            search->observed |= words_in(search, &operand->items[item]);
        if (!words || tests_for_null(search, instruction)) continue;
        if (carries(instruction, i))
            pass_to(search, &instruction->operands[0], words);
        else
            search->observed |= words;
    }
}

struct sw_ptx_addresses sw_ptx_find_addresses(struct sw_arena *arena, const struct sw_ptx_function *kernel)
{
    struct search search = {.reaching = SW_NEW_ARRAY(arena, uint64_t, kernel->registers.count + 1),
                            .may_be_set = SW_NEW_ARRAY(arena, bool, kernel->registers.count + 1)};
    for (int round = 0; round < 2; round++) /* the second sees narrow loads of words that the first found later */
        SW_EACH (instruction, kernel->instructions)
            if (instruction->form.opcode == SW_OP_LD) follow_load(&search, kernel, instruction);

    /* An index is added to addresses too. What marks a pointer is that it is converted just as it was loaded. */
    SW_EACH (instruction, kernel->instructions)
        if (instruction->form.opcode == SW_OP_CVTA && sw_form_has(&instruction->form, SW_MOD_TO))
            search.pointers |= words_in(&search, &instruction->operands[1]);
    do {
        search.has_changed = false;
        SW_EACH (instruction, kernel->instructions) {
            follow_nulls(&search, instruction);
            follow(&search, instruction);
        }
    } while (search.has_changed);

    struct sw_ptx_addresses found = {0};
    for (uint32_t i = 0; i < search.words.count; i++)
        if ((search.pointers & ~search.observed) >> i & 1) found.offsets[found.count++] = search.words.offsets[i];
    return found;
}
