/* Types, constants and small patterns that work on scalars and vectors alike. */
#include "codegen/emitter.h"

#include <assert.h>
#include <string.h>

enum { LONGEST_VECTOR = 8 * SW_WARP_SIZE };

bool is_vector(LLVMValueRef value) { return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind; }

LLVMTypeRef element_of(LLVMValueRef value)
{
    return is_vector(value) ? LLVMGetElementType(LLVMTypeOf(value)) : LLVMTypeOf(value);
}

LLVMTypeRef type_like(LLVMValueRef model, LLVMTypeRef element)
{
    return is_vector(model) ? LLVMVectorType(element, LLVMGetVectorSize(LLVMTypeOf(model))) : element;
}

LLVMTypeRef integer_type(const struct emitter *emitter, unsigned bits)
{
    return LLVMIntTypeInContext(emitter->context, bits);
}

LLVMTypeRef element_type(const struct emitter *emitter, enum sw_type type)
{
    if (type == SW_TYPE_F16) return LLVMHalfTypeInContext(emitter->context);
    if (type == SW_TYPE_F32) return LLVMFloatTypeInContext(emitter->context);
    if (type == SW_TYPE_F64) return LLVMDoubleTypeInContext(emitter->context);
    return integer_type(emitter, sw_type_bits(type));
}

unsigned bits_of(LLVMValueRef value)
{
    switch (LLVMGetTypeKind(element_of(value))) {
    case LLVMIntegerTypeKind: return LLVMGetIntTypeWidth(element_of(value));
    case LLVMHalfTypeKind: return 16;
    case LLVMFloatTypeKind: return 32;
    default: return 64;
    }
}

LLVMValueRef int32(const struct emitter *emitter, uint32_t value) { return LLVMConstInt(emitter->i32, value, false); }

static LLVMValueRef constant_like(LLVMValueRef model, LLVMValueRef scalar)
{
    if (!is_vector(model)) return scalar;
    LLVMValueRef elements[LONGEST_VECTOR];
    unsigned length = LLVMGetVectorSize(LLVMTypeOf(model));
    for (unsigned i = 0; i < length; i++) elements[i] = scalar;
    return LLVMConstVector(elements, length);
}

LLVMValueRef integer_like(LLVMValueRef model, uint64_t value)
{
    return constant_like(model, LLVMConstInt(element_of(model), value & sw_low_bits(bits_of(model)), false));
}

LLVMValueRef float_like(LLVMValueRef model, double value)
{
    return constant_like(model, LLVMConstReal(element_of(model), value));
}

LLVMValueRef lane_numbers(const struct emitter *emitter, int lane)
{
    if (lane != ALL_LANES) return int32(emitter, (uint32_t)lane);
    LLVMValueRef numbers[SW_WARP_SIZE];
    for (unsigned i = 0; i < SW_WARP_SIZE; i++) numbers[i] = int32(emitter, i);
    return LLVMConstVector(numbers, SW_WARP_SIZE);
}

LLVMValueRef splat(const struct emitter *emitter, LLVMValueRef scalar, unsigned length)
{
    LLVMValueRef empty = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), length));
    LLVMValueRef first = LLVMBuildInsertElement(emitter->builder, empty, scalar, int32(emitter, 0), "");
    return LLVMBuildShuffleVector(emitter->builder, first, empty, LLVMConstNull(LLVMVectorType(emitter->i32, length)),
                                  "");
}

LLVMValueRef spread(const struct operation *op, LLVMValueRef scalar)
{
    return op->lane == ALL_LANES ? splat(op->emitter, scalar, SW_WARP_SIZE) : scalar;
}

LLVMValueRef as_type(const struct emitter *emitter, LLVMValueRef value, enum sw_type type)
{
    return LLVMBuildBitCast(emitter->builder, value, type_like(value, element_type(emitter, type)), "");
}

LLVMValueRef as_integer(const struct emitter *emitter, LLVMValueRef value)
{
    LLVMTypeRef type = type_like(value, integer_type(emitter, bits_of(value)));
    if (LLVMGetTypeKind(element_of(value)) == LLVMPointerTypeKind)
        return LLVMBuildPtrToInt(emitter->builder, value, type, "");
    return LLVMBuildBitCast(emitter->builder, value, type, "");
}

LLVMValueRef resize(const struct emitter *emitter, LLVMValueRef value, unsigned bits, bool is_signed)
{
    return LLVMBuildIntCast2(emitter->builder, value, type_like(value, integer_type(emitter, bits)), is_signed, "");
}

LLVMValueRef shuffle(const struct emitter *emitter, LLVMValueRef first, LLVMValueRef second, const unsigned *picks,
                     unsigned count)
{
    LLVMValueRef indices[LONGEST_VECTOR];
    assert(count <= LONGEST_VECTOR);
    for (unsigned i = 0; i < count; i++) indices[i] = int32(emitter, picks[i]);
    return LLVMBuildShuffleVector(emitter->builder, first, second ? second : LLVMConstNull(LLVMTypeOf(first)),
                                  LLVMConstVector(indices, count), "");
}

LLVMValueRef concatenate(const struct emitter *emitter, LLVMValueRef *parts, unsigned count)
{
    if (count == 1) return parts[0];
    LLVMValueRef low = concatenate(emitter, parts, count / 2),
                 high = concatenate(emitter, parts + count / 2, count / 2);
    unsigned picks[LONGEST_VECTOR], length = 2 * LLVMGetVectorSize(LLVMTypeOf(low));
    for (unsigned i = 0; i < length; i++) picks[i] = i;
    return shuffle(emitter, low, high, picks, length);
}

/* The empty asm keeps a mask a plain integer. LLVM 19 can loop for ever moving logic between its two forms. */
static LLVMValueRef opaque_mask(const struct emitter *emitter, LLVMValueRef mask)
{
    if (LLVMIsAConstantInt(mask)) return mask;
    LLVMTypeRef type = LLVMFunctionType(LLVMTypeOf(mask), TYPES(LLVMTypeOf(mask)), false);
    LLVMValueRef opaque = LLVMBuildCall2(
        emitter->builder, type, LLVMGetInlineAsm(type, "", 0, "=r,0", 4, false, false, LLVMInlineAsmDialectATT, false),
        &mask, 1, "");
    static const char *const promises[] = {"memory", "nounwind", "willreturn"};
    for (size_t i = 0; i < SW_COUNT_OF(promises); i++)
        LLVMAddCallSiteAttribute(opaque, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                 attribute(emitter, promises[i], 0));
    return opaque;
}

LLVMValueRef mask_to_lanes(const struct emitter *emitter, LLVMValueRef mask)
{
    return LLVMBuildBitCast(emitter->builder, opaque_mask(emitter, mask), LLVMVectorType(emitter->i1, bits_of(mask)),
                            "");
}

LLVMValueRef lanes_to_mask(const struct emitter *emitter, LLVMValueRef lanes)
{
    return opaque_mask(emitter, LLVMBuildBitCast(emitter->builder, lanes, emitter->i32, ""));
}

LLVMValueRef compare(const struct emitter *emitter, LLVMIntPredicate predicate, LLVMValueRef value, uint64_t with)
{
    return LLVMBuildICmp(emitter->builder, predicate, value, integer_like(value, with), "");
}

LLVMValueRef lowest_set_bit(const struct emitter *emitter, LLVMValueRef mask)
{
    return intrinsic(emitter, "llvm.cttz", mask, LLVMConstInt(emitter->i1, 1, false), NULL);
}

LLVMValueRef call_intrinsic(const struct emitter *emitter, const char *name, LLVMTypeRef *overloads,
                            unsigned overload_count, LLVMValueRef *arguments, unsigned argument_count)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    if (!id) sw_program_fail(emitter->program, SW_REPLY_FAILED, NULL, "internal error: LLVM has no %s", name);
    LLVMValueRef function = LLVMGetIntrinsicDeclaration(emitter->module, id, overloads, overload_count);
    return LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(function), function, arguments, argument_count, "");
}

LLVMValueRef intrinsic(const struct emitter *emitter, const char *name, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c)
{
    return call_intrinsic(emitter, name, TYPES(LLVMTypeOf(a)), (LLVMValueRef[]){a, b, c}, c ? 3 : b ? 2 : 1);
}

LLVMAttributeRef attribute(const struct emitter *emitter, const char *name, uint64_t value)
{
    return LLVMCreateEnumAttribute(emitter->context, LLVMGetEnumAttributeKindForName(name, strlen(name)), value);
}

LLVMValueRef stack_slot(const struct emitter *emitter, LLVMTypeRef type)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(emitter->context);
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(emitter->code);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMValueRef slot = LLVMBuildAlloca(builder, type, "");
    LLVMSetAlignment(slot, 64);
    LLVMDisposeBuilder(builder);
    return slot;
}

LLVMValueRef offset_pointer(const struct emitter *emitter, LLVMValueRef pointer, uint64_t bytes)
{
    return LLVMBuildGEP2(emitter->builder, emitter->i8, pointer, VALUES(LLVMConstInt(emitter->i64, bytes, false)), "");
}

LLVMValueRef load_aligned(const struct emitter *emitter, LLVMTypeRef type, LLVMValueRef pointer, unsigned alignment)
{
    LLVMValueRef load = LLVMBuildLoad2(emitter->builder, type, pointer, "");
    LLVMSetAlignment(load, alignment);
    return load;
}

LLVMValueRef store_aligned(const struct emitter *emitter, LLVMValueRef value, LLVMValueRef pointer, unsigned alignment)
{
    LLVMValueRef store = LLVMBuildStore(emitter->builder, value, pointer);
    LLVMSetAlignment(store, alignment);
    return store;
}
