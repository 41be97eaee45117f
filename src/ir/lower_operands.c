/* Lowering of operands: registers, constants, special registers and the addresses of variables. */
#include "ir/lower.h"

static struct known_variable *known_slot(struct lowering *lowering, uint32_t variable)
{
    while (lowering->known.count <= variable)
        SW_PUSH(lowering->program->arena, lowering->known, (struct known_variable){0});
    return &lowering->known.items[variable];
}

struct sw_value *lower_get(struct lowering *lowering, uint32_t variable)
{
    struct known_variable *known = known_slot(lowering, variable);
    if (known->block != lowering->at.block)
        *known = (struct known_variable){lowering->at.block, sw_get(lowering->at, variable)};
    return known->value;
}

void lower_set(struct lowering *lowering, uint32_t variable, struct sw_value *value)
{
    sw_set(lowering->at, variable, value);
    *known_slot(lowering, variable) = (struct known_variable){lowering->at.block, value};
}

unsigned lower_operand_bits(const struct lowering *lowering, const struct sw_ptx_operand *operand)
{
    if (operand->kind == SW_OPERAND_REGISTER)
        return sw_type_bits(lowering->body->source->registers.items[operand->index]);
    return operand->kind == SW_OPERAND_DOUBLE ? 64 : 32;
}

struct sw_value *lower_frame_address(struct lowering *lowering, uint64_t offset)
{
    struct sw_function *function = lowering->function;
    struct sw_value *address = sw_constant(function, 32, offset);
    return function->index ? sw_add(lowering->at, sw_free_value(function, SW_OP_FRAME, 32, 0), address) : address;
}

static struct sw_value *address_of(struct lowering *lowering, const struct sw_ptx_variable *variable)
{
    struct sw_function *function = lowering->function;
    const struct sw_ptx_function *source = lowering->body->source;
    if (sw_ptx_is_dynamic_shared(variable))
        return sw_constant(function, 32, lowering->program->footprint.dynamic_shared_offset);
    if (variable->linkage == SW_LINKAGE_EXTERN)
        sw_program_fail(lowering->program, SW_REPLY_INVALID, &lowering->at.location, "the variable %s is not defined",
                        variable->name);
    if (variable->space == SW_SPACE_SHARED)
        return sw_constant(function, 32, lowering->program->footprint.shared_offsets[variable->index]);
    if (variable->space == SW_SPACE_GLOBAL || variable->space == SW_SPACE_CONST)
        return sw_free_value(function, SW_OP_VARIABLE, 64, variable->index);
    if (source->is_kernel && variable->index < source->parameters.count)
        return sw_add(lowering->at, sw_free_value(function, SW_OP_SPACE_BASE, 64, SW_SPACE_PARAM),
                      sw_constant(function, 64, variable->offset));
    return lower_frame_address(lowering, lowering->body->homes[variable->index].frame_offset);
}

static struct sw_value *address_of_element(struct lowering *lowering, const struct sw_ptx_operand *operand)
{
    struct sw_value *address = address_of(lowering, operand->variable);
    if (!operand->count) return address;
    unsigned bits = address->bits;
    struct sw_value *index = lower_get(lowering, lowering->body->first_register + operand->index);
    return sw_compute(lowering->at, SW_FORM(MAD, {sw_type_of(SW_KIND_SIGNED, bits)}, {SW_MOD_LO}), bits,
                      sw_resize(lowering->at, index, bits, true), sw_constant(lowering->function, bits, operand->count),
                      address);
}

static struct sw_value *read_special(struct lowering *lowering, enum sw_special special)
{
    const uint32_t *block = lowering->program->specialisation.block;
    unsigned bits = sw_specials[special].bits;
    if (block[0] && special >= SW_SPECIAL_NTID_X && special <= SW_SPECIAL_NTID_Z)
        return sw_constant(lowering->function, bits, block[special - SW_SPECIAL_NTID_X]);
    if (sw_specials[special].varies == SW_VARIES_WITH_NOTHING) return sw_constant(lowering->function, bits, 0);
    if (sw_specials[special].varies != SW_VARIES_WITH_TIME)
        return sw_free_value(lowering->function, SW_OP_SPECIAL, bits, special);
    struct sw_value *time = sw_compute(lowering->at, SW_FORM(TIME), bits, NULL, NULL, NULL);
    time->definition->immediate = special;
    return time;
}

/* With type NONE the value has the operand's own size. A negated register is left to the instruction. */
struct sw_value *lower_read(struct lowering *lowering, const struct sw_ptx_operand *operand, enum sw_type type)
{
    struct sw_function *function = lowering->function;
    unsigned bits = type ? sw_type_bits(type) : lower_operand_bits(lowering, operand);
    struct sw_value *value;
    switch (operand->kind) {
    case SW_OPERAND_REGISTER: value = lower_get(lowering, lowering->body->first_register + operand->index); break;
    case SW_OPERAND_SPECIAL: value = read_special(lowering, operand->index); break;
    case SW_OPERAND_VARIABLE: value = address_of_element(lowering, operand); break;
    case SW_OPERAND_FUNCTION: return sw_constant(function, bits, sw_ptx_function_id(operand->function));
    default: return sw_constant(function, bits, sw_ptx_constant_bits(operand, type));
    }
    if ((value->bits == 1) != (bits == 1))
        sw_program_fail(lowering->program, SW_REPLY_INVALID, &lowering->at.location,
                        "a predicate and a number are mixed");
    if (bits == 1)
        return operand->negated ? sw_compute(lowering->at, SW_FORM(NOT, {SW_TYPE_PRED}), 1, value, NULL, NULL) : value;
    value = sw_resize(lowering->at, value, bits, false);
    return operand->value ? sw_add(lowering->at, value, sw_constant(function, bits, (uint64_t)operand->value)) : value;
}

void lower_write(struct lowering *lowering, const struct sw_ptx_operand *operand, struct sw_value *value,
                 bool is_signed)
{
    if (operand->kind == SW_OPERAND_SINK) return;
    lower_set(lowering, lowering->body->first_register + operand->index,
              sw_resize(lowering->at, value, lower_operand_bits(lowering, operand), is_signed));
}

struct sw_value *lower_pack(struct lowering *lowering, struct sw_value *const *parts, uint32_t count)
{
    if (count == 1) return parts[0];
    struct sw_instruction *pack = sw_insert(lowering->at, SW_FORM(PACK), 1, count);
    for (uint32_t i = 0; i < count; i++) pack->arguments[i] = parts[i];
    pack->results->bits = (uint8_t)(count * parts[0]->bits);
    return pack->results;
}

struct sw_value *lower_unpack(struct lowering *lowering, struct sw_value *whole, uint32_t count)
{
    if (count == 1) return whole;
    struct sw_instruction *unpack = sw_insert(lowering->at, SW_FORM(UNPACK), count, 1);
    unpack->arguments[0] = whole;
    for (uint32_t i = 0; i < count; i++) unpack->results[i].bits = (uint8_t)(whole->bits / count);
    return unpack->results;
}
