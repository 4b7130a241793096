/* The kernels of the field `keccak`. */
#ifndef LIMB64_CORE_HASH_KECCAK_KERNELS_H
#define LIMB64_CORE_HASH_KECCAK_KERNELS_H

#include "core/hash/keccak.h"
#include "core/strategy/choice.h"

/* Permutes as many adjacent states as its name says. */
typedef void limb64_keccak_kernel(limb64_keccak_state *states);

limb64_keccak_kernel limb64_keccak_portable_x1;
limb64_keccak_kernel limb64_keccak_scalar_x1;
limb64_keccak_kernel limb64_keccak_neon_x3, limb64_keccak_neon_x4;
limb64_keccak_kernel limb64_keccak_sha3_x1, limb64_keccak_sha3_x2, limb64_keccak_sha3_x3;
limb64_keccak_kernel limb64_keccak_avx2_x1, limb64_keccak_avx2_x2, limb64_keccak_avx2_x3;
limb64_keccak_kernel limb64_keccak_avx2_x4;

/* The most states that are worth gathering in this build. Without vectors that is one. */
#define LIMB64_KECCAK_BUILT_WIDTH                                                                  \
    (LIMB64_BUILT_SET(KECCAK) & ~(LIMB64_HAS(PORTABLE) | LIMB64_HAS(SCALAR))                       \
         ? LIMB64_KECCAK_MAX_WIDTH                                                                 \
         : 1)

/* limb64_keccak_permute_many under a given strategy, which must be available. */
void limb64_keccak_permute_with(limb64_strategy_id strategy, limb64_keccak_state *states,
                                size_t count);

#endif
