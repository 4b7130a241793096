// The rounds of SHA-256 and SHA-512 in the general registers (FIPS 180-4, sections 6.2.2 and
// 6.4.2), and a whole kernel that needs no other register. The including file defines
//
//      WORD(n), WORD_BYTES         general register n at the width of the hash's words
//      ROUNDS                      64 or 80
//      SUM0_1 to SUM1_3            the rotations of the standard's capital sigmas, ascending
//      SIGMA0_1 to SIGMA1_SHIFT    the rotations and the shift of its small ones

#include "asm/aarch64/common/interleave.inc"
#include "asm/aarch64/common/kernel.inc"

state           .req x0
input           .req x1
blocks          .req x2
constants       .req x3
next_constants  .req x4
passes          .req x5

// The standard's a to h. They change roles in each round, and are back in place after eight.
        name_registers working, 0, WORD(6), WORD(7), WORD(8), WORD(9), WORD(10), WORD(11), \
            WORD(12), WORD(13)
        name_registers difference, 0, WORD(14), WORD(15)        // a ^ b, and b ^ c, in turn
        name_registers addend, 0, WORD(16), WORD(17)            // K[t] + W[t] for even and odd t
sum             .req WORD(19)
part            .req WORD(20)
rotated         .req WORD(21)

// ---- Rounds ------------------------------------------------------------------------------------

// The rest of a round, once h has taken K[t] + W[t]:
//
//      h += Sum1(e) + Ch(e, f, g)      d += h      h += Sum0(a) + Maj(a, b, c)
//
// It needs bc = b ^ c, and leaves ab = a ^ b, which is the next round's bc. No instruction depends
// on the one before it, so a Cortex-A53 takes them in pairs.
.macro  sha2_round a, b, c, d, e, f, g, h, ab, bc
        eor     sum, \e, \e, ror #SUM1_3 - SUM1_2
        eor     part, \f, \g
        ror     rotated, \e, #SUM1_1
        and     part, part, \e
        eor     \ab, \a, \b
        eor     part, part, \g                          // Ch
        eor     sum, rotated, sum, ror #SUM1_2          // Sum1
        add     \h, \h, part
        eor     part, \a, \a, ror #SUM0_3 - SUM0_2
        ror     rotated, \a, #SUM0_1
        and     \bc, \bc, \ab
        eor     part, rotated, part, ror #SUM0_2        // Sum0
        eor     \bc, \bc, \b                            // Maj
        add     \h, \h, sum
        add     part, part, \bc
        add     \d, \d, \h
        add     \h, \h, part
.endm

// Round `index`, with the macro `beside index` among its instructions. That may write both addends,
// and must have the next round's ready.
.macro  sha2_round_with beside, index, a, b, c, d, e, f, g, h
        OP(add working\h, working\h, NTH(addend, \index % 2))
        begin_interleave
        \beside \index
        interleave_with
    .if \index % 2
        sha2_round working\a, working\b, working\c, working\d, working\e, working\f, working\g, \
            working\h, difference1, difference0
    .else
        sha2_round working\a, working\b, working\c, working\d, working\e, working\f, working\g, \
            working\h, difference0, difference1
    .endif
        end_interleave
.endm

// Rounds first to first + 3, where first is a multiple of 4.
.macro  sha2_four_rounds first, beside
    .if (\first) % 8 == 0
        sha2_round_with \beside, %(\first + 0), 0, 1, 2, 3, 4, 5, 6, 7
        sha2_round_with \beside, %(\first + 1), 7, 0, 1, 2, 3, 4, 5, 6
        sha2_round_with \beside, %(\first + 2), 6, 7, 0, 1, 2, 3, 4, 5
        sha2_round_with \beside, %(\first + 3), 5, 6, 7, 0, 1, 2, 3, 4
    .else
        sha2_round_with \beside, %(\first + 0), 4, 5, 6, 7, 0, 1, 2, 3
        sha2_round_with \beside, %(\first + 1), 3, 4, 5, 6, 7, 0, 1, 2
        sha2_round_with \beside, %(\first + 2), 2, 3, 4, 5, 6, 7, 0, 1
        sha2_round_with \beside, %(\first + 3), 1, 2, 3, 4, 5, 6, 7, 0
    .endif
.endm

// `action`, ldp or stp, on the eight registers of a list and the words at base + offset.
.macro  sha2_eight_words action, list, base, offset=0
    .irp i, 0, 2, 4, 6
        OP(\action NTH(\list, \i), NTH(\list, \i + 1), AT(\base, \offset + WORD_BYTES * \i))
    .endr
.endm

// Ends a block: adds the state to the working variables, which become the new state.
.macro  sha2_add_state
        ldp     addend0, addend1, [state]
        ldp     sum, part, [state, #2 * WORD_BYTES]
        ldp     difference0, difference1, [state, #4 * WORD_BYTES]
        add     working0, working0, addend0
        add     working1, working1, addend1
        ldp     addend0, addend1, [state, #6 * WORD_BYTES]
        add     working2, working2, sum
        add     working3, working3, part
        add     working4, working4, difference0
        add     working5, working5, difference1
        add     working6, working6, addend0
        add     working7, working7, addend1
        sha2_eight_words stp, working, state
.endm

// ---- The schedule in general registers ---------------------------------------------------------
//
// It runs eight words ahead of the rounds. Before round t, the registers `recent` hold W[t] to
// W[t + 7], and the frame the eight words before those, each at its index modulo 8. The arguments
// wait in the frame too, since the schedule needs their registers.

        name_registers recent, 0, WORD(22), WORD(23), WORD(24), WORD(25), WORD(26), WORD(27), \
            WORD(28), WORD(3)
        name_registers older, 0, WORD(0), WORD(1)               // the next two words of the frame
term            .req WORD(2)

#define RECENT(i) NTH(recent, (i) % 8)

        .set    AT_OLDER, 0
        .set    AT_STATE_AND_INPUT, 64
        .set    AT_BLOCKS_AND_CONSTANTS, 80
        .set    SHA2_LOCALS, 12

// W[t + 8] += a small sigma of `word`, in round t.
.macro  sha2_add_sigma index, word, first, second, shift
        ror     term, \word, #\first
        eor     term, term, \word, ror #\second
        eor     term, term, \word, lsr #\shift
        OP(add RECENT(\index), RECENT(\index), term)
.endm

// The two steps that make the addend of round `index`. Constants are loaded in pairs.
.macro  sha2_load_constants index
    .if (\index) % 2 == 0
        OP(ldp addend0, addend1, AT(next_constants, WORD_BYTES * (\index)))
    .endif
.endm

.macro  sha2_add_word index
        OP(add NTH(addend, (\index) % 2), NTH(addend, (\index) % 2), RECENT(\index))
.endm

// Beside round t: W[t + 8] = W[t - 8] + sigma0(W[t - 7]) + W[t + 1] + sigma1(W[t + 6]).
.macro  sha2_schedule index
        sha2_load_constants \index + 1
    .if \index % 2 == 0
        OP(stp RECENT(\index), RECENT(\index + 1), AT(sp, AT_OLDER + WORD_BYTES * \index))
        OP(add RECENT(\index), older0, RECENT(\index + 1))
    .else
        OP(add RECENT(\index), older1, RECENT(\index + 1))
        OP(ldp older0, older1, AT(sp, AT_OLDER + WORD_BYTES * ((\index + 1) % 8)))
    .endif
        OP(sha2_add_sigma \index, RECENT(\index + 6), SIGMA1_1, SIGMA1_2, SIGMA1_SHIFT)
        sha2_add_word \index + 1
        OP(sha2_add_sigma \index, NTH(older, (\index + 1) % 2), SIGMA0_1, SIGMA0_2, SIGMA0_SHIFT)
.endm

// Beside the first and the last eight rounds, which make no word.
.macro  sha2_no_schedule index
    .if \index < 7
        sha2_load_constants \index + 1
        sha2_add_word \index + 1
    .endif
.endm

// recent = the next eight words of the message, which are big-endian.
.macro  sha2_load_message
        sha2_eight_words ldp, recent, input
        add     input, input, #8 * WORD_BYTES
        sha2_load_constants 0
        for     .Li, 0, 8, OP(rev RECENT(.Li), RECENT(.Li))
.endm

// void name(word *state, const unsigned char *input, size_t blocks, const word *constants)
//
// Takes at least one block into the eight words of the state. It loads whole words of the input.
.macro  sha2_general_kernel name
kernel  \name, REGISTERS, SHA2_LOCALS
        sha2_eight_words ldp, working, state
1:      stp     blocks, constants, [sp, #AT_BLOCKS_AND_CONSTANTS]
        mov     next_constants, constants
        mov     passes, #ROUNDS / 8 - 2
        sha2_load_message
        sha2_eight_words stp, recent, sp, AT_OLDER
        eor     difference1, working1, working2
        sha2_add_word 0

        // The first eight rounds, and with no passes left the last eight.
2:      sha2_four_rounds 0, sha2_no_schedule
        sha2_four_rounds 4, sha2_no_schedule
        cbz     passes, 4f
        add     next_constants, next_constants, #8 * WORD_BYTES
        sha2_load_message
        stp     state, input, [sp, #AT_STATE_AND_INPUT]
        ldp     older0, older1, [sp, #AT_OLDER]
        sha2_add_word 0

3:      sha2_four_rounds 0, sha2_schedule
        sha2_four_rounds 4, sha2_schedule
        add     next_constants, next_constants, #8 * WORD_BYTES
        subs    passes, passes, #1
        b.ne    3b
        ldp     state, input, [sp, #AT_STATE_AND_INPUT]
        b       2b

4:      ldp     blocks, constants, [sp, #AT_BLOCKS_AND_CONSTANTS]
        sha2_add_state
        subs    blocks, blocks, #1
        b.ne    1b
end_kernel \name
.endm
