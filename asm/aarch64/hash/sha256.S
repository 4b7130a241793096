// SHA-256's compression for a core without the SHA-2 instructions, as in a Raspberry Pi 3 or 4.
// core/hash/sha256.h has the contracts.

#include "asm/aarch64/common/asm.inc"

#if LIMB64_TARGET_AARCH64

#define WORD(n) w##n
        .set    WORD_BYTES, 4
        .set    ROUNDS, 64

        .set    SUM0_1, 2
        .set    SUM0_2, 13
        .set    SUM0_3, 22
        .set    SUM1_1, 6
        .set    SUM1_2, 11
        .set    SUM1_3, 25
        .set    SIGMA0_1, 7
        .set    SIGMA0_2, 18
        .set    SIGMA0_SHIFT, 3
        .set    SIGMA1_1, 17
        .set    SIGMA1_2, 19
        .set    SIGMA1_SHIFT, 10

#include "asm/aarch64/hash/sha2_rounds.inc"

        sha2_general_kernel limb64_sha256_blocks_general

#if LIMB64_TARGET_NEON

// ---- The same rounds, with the schedule in the vector unit -------------------------------------
//
// The schedule runs sixteen words ahead, and hands the rounds their addends through the frame. With
// X[j] for the words W[4j] to W[4j + 3], and Y[j] = sigma0(X[j]) + X[j + 2],
//
//      X[j + 4] = X[j] + (Y[j] and Y[j + 1], from the second word on) + sigma1(the words two back)
//
// The last term is added two words at a time, since the upper two depend on the lower two.

        name_registers words, 0, v0, v1, v2, v3                 // X[j], at j modulo 4
        name_registers mixed, 0, v4, v5                         // Y[j], at j modulo 2
        name_registers keys, 0, v16, v17, v18, v19              // sixteen constants K[t]
lower           .req v6                 // two new words, in the low half
upper           .req v7                 // the two after them, which are the newest
upper_d         .req d7
turned          .req v20
turned_more     .req v21
shifted         .req v22
doubled         .req v23
rest            .req v24
rest_d          .req d24
addends         .req v25
addends_q       .req q25
next_addends    .req x22

        .set    ADDEND_WORDS, 10        // sixteen addends, and a pair that is loaded but not used

// result = sigma0(source) + later, in four lanes.
.macro  sha256_mix result, source, later
        shl     turned.4s, \source\().4s, #32 - SIGMA0_1
        shl     turned_more.4s, \source\().4s, #32 - SIGMA0_2
        ushr    \result\().4s, \source\().4s, #SIGMA0_SHIFT
        usra    turned.4s, \source\().4s, #SIGMA0_1
        usra    turned_more.4s, \source\().4s, #SIGMA0_2
        eor     \result\().16b, \result\().16b, turned.16b
        eor     \result\().16b, \result\().16b, turned_more.16b
        add     \result\().4s, \result\().4s, \later\().4s
.endm

// result = partial + sigma1(source), in two lanes. A word beside itself is rotated by a shift.
.macro  sha256_finish_words result, partial, source
        zip1    doubled.4s, \source\().4s, \source\().4s
        ushr    shifted.2s, \source\().2s, #SIGMA1_SHIFT
        shrn    turned.2s, doubled.2d, #SIGMA1_1
        shrn    turned_more.2s, doubled.2d, #SIGMA1_2
        eor     shifted.8b, shifted.8b, turned.8b
        eor     shifted.8b, shifted.8b, turned_more.8b
        add     \result\().2s, \partial\().2s, shifted.2s
.endm

// Beside round `index`: fetches the next two addends.
.macro  sha256_fetch_addends index
    .if \index % 2
        OP(ldp addend0, addend1, AT(next_addends, 4 * ((\index + 1) % 16)))
    .endif
.endm

// Four rounds on X[j], which is in `now`. That moves on to X[j + 4].
.macro  sha256_rounds_and_schedule j, now, second, fourth, mixed_now, mixed_next
        begin_interleave
        sha2_four_rounds 4 * \j, sha256_fetch_addends
        interleave_with
        sha256_mix \mixed_next, \second, \fourth
        ext     rest.16b, \mixed_now\().16b, \mixed_next\().16b, #4
        add     \now\().4s, \now\().4s, rest.4s
        dup     rest_d, \now\().d[1]
        sha256_finish_words lower, \now, upper
        sha256_finish_words upper, rest, lower
        zip1    \now\().2d, lower.2d, upper.2d
        OP(add addends.4s, \now\().4s, NTH(keys, \j).4s)
        end_interleave
        str     addends_q, [sp, #16 * \j]
.endm

.macro  sha256_load_constants
        ld1     {keys0.4s, keys1.4s, keys2.4s, keys3.4s}, [next_constants], #64
.endm

// Starts the schedule on the next block. Its first sixteen addends replace their constants.
.macro  sha256_load_block
        ld1     {words0.16b, words1.16b, words2.16b, words3.16b}, [input], #64
        mov     next_constants, constants
        sha256_load_constants
        for     .Lj, 0, 4, OP(rev32 NTH(words, .Lj).16b, NTH(words, .Lj).16b)
        for     .Lj, 0, 4, OP(add NTH(keys, .Lj).4s, NTH(keys, .Lj).4s, NTH(words, .Lj).4s)
        sha256_mix mixed0, words0, words2
        dup     upper_d, words3.d[1]
.endm

.macro  sha256_store_addends
        st1     {keys0.4s, keys1.4s, keys2.4s, keys3.4s}, [sp]
.endm

kernel  limb64_sha256_blocks_neon, 22, ADDEND_WORDS
        sha256_load_block
        sha2_eight_words ldp, working, state
        sha256_store_addends
1:      mov     next_addends, sp
        ldp     addend0, addend1, [sp]
        eor     difference1, working1, working2
        mov     passes, #3
2:      sha256_load_constants
        sha256_rounds_and_schedule 0, words0, words1, words3, mixed0, mixed1
        sha256_rounds_and_schedule 1, words1, words2, words0, mixed1, mixed0
        sha256_rounds_and_schedule 2, words2, words3, words1, mixed0, mixed1
        sha256_rounds_and_schedule 3, words3, words0, words2, mixed1, mixed0
        subs    passes, passes, #1
        b.ne    2b

        // The last sixteen rounds have their addends, so the vector unit goes on to the next block.
        subs    blocks, blocks, #1
        b.eq    3f
        sha256_load_block
3:      mov     passes, #2
4:      sha2_four_rounds 0, sha256_fetch_addends
        sha2_four_rounds 4, sha256_fetch_addends
        add     next_addends, next_addends, #32
        subs    passes, passes, #1
        b.ne    4b

        sha256_store_addends
        sha2_add_state
        cbnz    blocks, 1b
end_kernel limb64_sha256_blocks_neon

#endif
#endif
