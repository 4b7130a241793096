// What the `neon` ladders share: their frame, and how the scalar chooses the point to double.
//
// A ladder has two points, R0 and R1. The step for a bit b doubles Rb and replaces the other by
// R0 + R1. Addition is symmetric, so the points are never swapped. They stay where the last step
// left them, in DOUBLE and in SUM, and the next step doubles SUM exactly if its bit differs from
// the one before. Those differences are the bits of CHOICES = scalar ^ 2 scalar. The step for bit i
// tests bit i + 1 of CHOICES, and at the end bit 0 tells whether the result, R0, is in SUM.

// The frame. Each point is a pair.
        .set    SUM, 0
        .set    FACTOR, SUM + PAIR_BYTES        // u, and its multiple for the terms that wrap
        .set    DOUBLE, FACTOR + PAIR_BYTES
        .set    SQUARES, DOUBLE + PAIR_BYTES    // of the point being doubled, and two words more
        .set    ADDED, SQUARES + PAIR_BYTES + 16        // the sum, before its z takes u
        .set    STEPS_LEFT, ADDED + PAIR_BYTES
        .set    RESULT, STEPS_LEFT + 8          // the address xz
        .set    CONSTANTS, RESULT + 8           // each ladder's own, as far as CHOICES
        .set    LADDER_BYTES, 544
#define CHOICES (LADDER_BYTES - 8 * WORDS)

// Sets CHOICES from the scalar at x1. Clobbers x9-x11.
.macro  store_choices
        mov     x9, #0                          // the word below
        .set    i, 0
    .rept WORDS
        ldr     x10, [x1, #8 * i]
        extr    x11, x10, x9, #63
        eor     x11, x11, x10
        str     x11, [sp, #CHOICES + 8 * i]
        mov     x9, x10
        .set    i, i + 1
    .endr
.endm

// Sets the flags to "eq" for DOUBLE or "ne" for SUM, by bit `index` of CHOICES. The index is
// public.
.macro  test_choice index, scratch
        lsr     \scratch, \index, #6
        add     \scratch, sp, \scratch, lsl #3
        ldr     \scratch, [\scratch, #CHOICES]
        lsr     \scratch, \scratch, \index
        tst     \scratch, #1
.endm

        name_registers chosen, 0,   x0, x1, x2, x3, x4, x5, x6, x7, x8, x9
        name_registers of_sum, 0,   x10, x11, x12, x13, x14, x15, x16, x17, x19, x20

// Reads both points, and sets x<i> to digit i of both elements of the one that the flags choose.
.macro  load_chosen_point
        load_two_digits 0
    .irp m, 1, 2, 3, 4
        load_two_digits 2 * \m
        for     i, 2 * \m - 2, 2 * \m, choose_digit i
    .endr
        for     i, 8, DIGITS, choose_digit i
.endm

.macro  choose_digit i
        OP(csel NTH(chosen, \i), NTH(chosen, \i), NTH(of_sum, \i), eq)
.endm

.macro  load_two_digits i
        OP(ldp NTH(chosen, \i), NTH(chosen, \i + 1), AT(sp, DOUBLE + 8 * \i))
        OP(ldp NTH(of_sum, \i), NTH(of_sum, \i + 1), AT(sp, SUM + 8 * \i))
.endm

// Brings the digits of the chosen point's second element down to w0 and up.
.macro  choose_second_element
        for     i, 0, DIGITS, OP(lsr NTH(chosen, i), NTH(chosen, i), #32)
.endm
