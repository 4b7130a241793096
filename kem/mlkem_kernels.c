/* The table of ML-KEM's kernels for each strategy that is built. */
#include "kem/mlkem_kernels.h"

#define DEFINE_KERNELS(strategy)                                                                   \
    static const limb64_mlkem_kernels strategy = {                                                 \
        LIMB64_MLKEM_KERNELS(LIMB64_MLKEM_INITIALIZER, limb64_mlkem_##strategy##_)}

#if LIMB64_BUILDS(MLKEM, PORTABLE)
DEFINE_KERNELS(portable);
#endif
#if LIMB64_BUILDS(MLKEM, NEON)
DEFINE_KERNELS(neon);
#endif
#if LIMB64_BUILDS(MLKEM, AVX2)
DEFINE_KERNELS(avx2);
#endif

const limb64_mlkem_kernels *const limb64_mlkem_strategies[LIMB64_STRATEGY_END] = {
    NULL,
#if LIMB64_BUILDS(MLKEM, PORTABLE)
    [LIMB64_STRATEGY_PORTABLE] = &portable,
#endif
#if LIMB64_BUILDS(MLKEM, NEON)
    [LIMB64_STRATEGY_NEON] = &neon,
#endif
#if LIMB64_BUILDS(MLKEM, AVX2)
    [LIMB64_STRATEGY_AVX2] = &avx2,
#endif
};
