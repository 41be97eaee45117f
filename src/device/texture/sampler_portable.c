/* The sampler, compiled for whatever vectors the compiler assumes. */
#include "device/texture/sampler.h"

texture_sampler *texture_best_sampler(void) { return sample; }
