/* The processor's own estimates, which spare its slow divider. */
#include "codegen/floats.h"

enum { NATIVE_LANES = 16 };

static LLVMValueRef estimate_natively(const struct operation *op, LLVMValueRef lanes)
{
    LLVMValueRef all = LLVMConstAllOnes(integer_type(op->emitter, NATIVE_LANES));
    return call_intrinsic(op->emitter, "llvm.x86.avx512.rsqrt14.ps.512", NULL, 0, VALUES(lanes, lanes, all));
}

LLVMValueRef estimate_reciprocal_root(const struct operation *op, LLVMValueRef value)
{
    const struct emitter *emitter = op->emitter;
    if (!emitter->target.is_x86 || !emitter->target.has_mask_registers || bits_of(value) != 32) return NULL;
    if (!is_vector(value))
        return LLVMBuildExtractElement(op->builder, estimate_natively(op, splat(emitter, value, NATIVE_LANES)),
                                       int32(emitter, 0), "");
    LLVMValueRef parts[SW_WARP_SIZE / NATIVE_LANES];
    for (unsigned part = 0; part < SW_COUNT_OF(parts); part++) {
        unsigned picks[NATIVE_LANES];
        for (unsigned i = 0; i < NATIVE_LANES; i++) picks[i] = part * NATIVE_LANES + i;
        parts[part] = estimate_natively(op, shuffle(emitter, value, NULL, picks, NATIVE_LANES));
    }
    return concatenate(emitter, parts, SW_COUNT_OF(parts));
}
