// SHA-512's compression in the general registers. core/hash/sha512.h has the contract.

#include "asm/aarch64/common/asm.inc"

#if LIMB64_TARGET_AARCH64

#define WORD(n) x##n
        .set    WORD_BYTES, 8
        .set    ROUNDS, 80

        .set    SUM0_1, 28
        .set    SUM0_2, 34
        .set    SUM0_3, 39
        .set    SUM1_1, 14
        .set    SUM1_2, 18
        .set    SUM1_3, 41
        .set    SIGMA0_1, 1
        .set    SIGMA0_2, 8
        .set    SIGMA0_SHIFT, 7
        .set    SIGMA1_1, 19
        .set    SIGMA1_2, 61
        .set    SIGMA1_SHIFT, 6

#include "asm/aarch64/hash/sha2_rounds.inc"

        sha2_general_kernel limb64_sha512_blocks_general

#endif
