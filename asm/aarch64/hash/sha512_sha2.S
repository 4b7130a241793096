// SHA-512's compression on the SHA-512 instructions, which are optional in Armv8.2. The caller has
// checked LIMB64_CPU_SHA512. core/hash/sha512.h has the contract.

#include "asm/aarch64/common/asm.inc"

#if LIMB64_TARGET_NEON

#include "asm/aarch64/common/vectors.inc"

state           .req x0
input           .req x1
blocks          .req x2
constants       .req x3
next_constants  .req x4
passes          .req x5

// Each vector has two words, the earlier one in its low half. These are the registers' numbers.
        .set    WORKING, 0              // v0-v3: (a, b), (c, d), (e, f), (g, h), changing roles
        .set    SUMS, 4                 // the standard's T1 of two rounds
        .set    DE, 5
        .set    FG, 6
        .set    MIDDLE, 7               // (W[t + 9], W[t + 10])
        .set    WORDS, 16               // v16-v23: the last 16 words of the message schedule
        .set    START, 24               // v24-v27: the state before this block

#define WORDS_AT(i) (WORDS + (i) % 8)

// The instructions by their encodings, which an assembler for Armv8.0 accepts.
        .set    SHA512H, 0xce608000
        .set    SHA512H2, 0xce608400
        .set    SHA512SU0, 0xcec08000
        .set    SHA512SU1, 0xce608800

.macro  sha512_instruction opcode, rd, rn, rm=0
        .inst   \opcode + (\rd) + 32 * (\rn) + 65536 * (\rm)
.endm

// Two rounds on pair `index` of the schedule. They leave the new (a, b) in gh, and the new (e, f)
// in cd.
.macro  sha512_two_rounds index, ab, cd, ef, gh
        OP(ld1 {V(SUMS).2d}, [next_constants], #16)
        OP(add V(SUMS).2d, V(SUMS).2d, V(WORDS_AT(\index)).2d)
        OP(ext V(SUMS).16b, V(SUMS).16b, V(SUMS).16b, #8)
        OP(ext V(FG).16b, V(\ef).16b, V(\gh).16b, #8)
        OP(ext V(DE).16b, V(\cd).16b, V(\ef).16b, #8)
        OP(add V(SUMS).2d, V(SUMS).2d, V(\gh).2d)
        sha512_instruction SHA512H, SUMS, FG, DE
        OP(mov V(\gh).16b, V(SUMS).16b)
        sha512_instruction SHA512H2, \gh, \cd, \ab
        OP(add V(\cd).2d, V(\cd).2d, V(SUMS).2d)
.endm

// Moves pair `index` of the schedule on by 16 words.
.macro  sha512_schedule index
        OP(ext V(MIDDLE).16b, V(WORDS_AT(\index + 4)).16b, V(WORDS_AT(\index + 5)).16b, #8)
        sha512_instruction SHA512SU0, %(WORDS_AT(\index)), %(WORDS_AT(\index + 1))
        sha512_instruction SHA512SU1, %(WORDS_AT(\index)), %(WORDS_AT(\index + 7)), MIDDLE
.endm

.macro  sha512_sixteen_rounds more_follow
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        sha512_two_rounds \i, %(WORKING + (8 - \i) % 4), %(WORKING + (9 - \i) % 4), \
            %(WORKING + (10 - \i) % 4), %(WORKING + (11 - \i) % 4)
      .if \more_follow
        sha512_schedule \i
      .endif
    .endr
.endm

function limb64_sha512_blocks_sha2
        ld1     {v0.2d, v1.2d, v2.2d, v3.2d}, [state]
1:      ld1     {v16.16b, v17.16b, v18.16b, v19.16b}, [input], #64
        ld1     {v20.16b, v21.16b, v22.16b, v23.16b}, [input], #64
        for     .Li, 0, 4, OP(mov V(START + .Li).16b, V(WORKING + .Li).16b)
        for     .Li, 0, 8, OP(rev64 V(WORDS + .Li).16b, V(WORDS + .Li).16b)
        mov     next_constants, constants
        mov     passes, #4
2:      sha512_sixteen_rounds 1
        subs    passes, passes, #1
        b.ne    2b
        sha512_sixteen_rounds 0
        for     .Li, 0, 4, OP(add V(WORKING + .Li).2d, V(WORKING + .Li).2d, V(START + .Li).2d)
        subs    blocks, blocks, #1
        b.ne    1b
        st1     {v0.2d, v1.2d, v2.2d, v3.2d}, [state]
        ret
end_function limb64_sha512_blocks_sha2

#endif
