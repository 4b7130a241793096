// SHA-256's compression on the SHA-2 instructions, which are optional in Armv8.0. The caller has
// checked LIMB64_CPU_SHA2.

#include "asm/aarch64/common/asm.inc"

#if LIMB64_TARGET_NEON

        .arch   armv8-a+crypto

state           .req x0
input           .req x1
blocks          .req x2
constants       .req x3
next_constants  .req x4
passes          .req x5

// The SHA-2 instructions name some operands as q registers and others as v registers.
abcd            .req v0
abcd_q          .req q0
efgh            .req v1
efgh_q          .req q1
old_abcd        .req v2
old_abcd_q      .req q2
addends         .req v3
words0          .req v4                 // the last 16 words of the message schedule
words1          .req v5
words2          .req v6
words3          .req v7
start_abcd      .req v16
start_efgh      .req v17

// Four rounds on the schedule words in `now`. If the three registers that follow it are named,
// `now` moves on by 16 words. Clobbers addends and old_abcd, and advances next_constants.
.macro  four_rounds now, second, third, fourth
        ld1     {addends.4s}, [next_constants], #16
        add     addends.4s, addends.4s, \now\().4s
        mov     old_abcd.16b, abcd.16b
    .ifnb \second
        sha256su0 \now\().4s, \second\().4s
    .endif
        sha256h abcd_q, efgh_q, addends.4s
        sha256h2 efgh_q, old_abcd_q, addends.4s
    .ifnb \second
        sha256su1 \now\().4s, \third\().4s, \fourth\().4s
    .endif
.endm

// void limb64_sha256_blocks_sha2(uint32_t *state, const unsigned char *input, size_t blocks,
//                                const uint32_t *constants)
//
// Takes at least one block of 64 bytes, at any alignment, into the eight words of the state.
function limb64_sha256_blocks_sha2
        ld1     {abcd.4s, efgh.4s}, [state]
1:      ld1     {words0.16b, words1.16b, words2.16b, words3.16b}, [input], #64
        mov     next_constants, constants
        mov     start_abcd.16b, abcd.16b
        mov     start_efgh.16b, efgh.16b
        rev32   words0.16b, words0.16b
        rev32   words1.16b, words1.16b
        rev32   words2.16b, words2.16b
        rev32   words3.16b, words3.16b
        mov     passes, #3
2:      four_rounds words0, words1, words2, words3
        four_rounds words1, words2, words3, words0
        four_rounds words2, words3, words0, words1
        four_rounds words3, words0, words1, words2
        subs    passes, passes, #1
        b.ne    2b
        four_rounds words0
        four_rounds words1
        four_rounds words2
        four_rounds words3
        add     abcd.4s, abcd.4s, start_abcd.4s
        add     efgh.4s, efgh.4s, start_efgh.4s
        subs    blocks, blocks, #1
        b.ne    1b
        st1     {abcd.4s, efgh.4s}, [state]
        ret
end_function limb64_sha256_blocks_sha2

#endif
