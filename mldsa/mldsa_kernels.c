/* The table of ML-DSA's kernels for each strategy that is built. */
#include "mldsa/mldsa_kernels.h"

#define TABLE(strategy)                                                                            \
    (&(const limb64_mldsa_kernels){LIMB64_KERNELS_OF(LIMB64_MLDSA_KERNELS, mldsa, strategy)})

#define FIELD MLDSA
#define EACH_STRATEGY(NAME, name) [LIMB64_STRATEGY_##NAME] = TABLE(name),
const limb64_mldsa_kernels *const limb64_mldsa_strategies[LIMB64_STRATEGY_END] = {
    NULL,
#include "core/strategy/each/strategy.inc"
};
