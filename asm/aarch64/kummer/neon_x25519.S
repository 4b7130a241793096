// The `neon` strategy for X25519: the ladder and sqr_times of kummer/field/kernels.h. The rest are
// KL25519's. docs/kernels/ladders.md walks through the ladder. Read the parts in this order:
//
//      neon_pairs.inc              how a pair of elements lies in vectors
//      neon_x25519_field.inc       the digits, their bounds, and the products in vectors
//      neon_x25519_general.inc     the products in general registers
//      neon_ladder.inc             the frame, and the choice of the point to double
//
// Let DOUBLE = (A, B) and SUM = (C, D) be the two points, each as (x + z, x - z + 2p). Let (AA, BB)
// be the squares of the one that the step doubles. With a24 = 121665, a step of RFC 7748 is then
//
//      (S, T) = (DA + CB, DA - CB)^2           the new SUM is the point (S : u T)
//      E = AA - BB                             the new DOUBLE is (AA BB : E (AA + a24 E))
//
// Bounds. neon_x25519_field.inc shows that a product of *loose* elements is *reduced*, and that the
// sum and the difference of reduced elements are loose. Every factor above is such a sum or
// difference, or is reduced, except AA + a24 E. x25519_doubling_factors shows that it is loose too.

#include "asm/aarch64/common/asm.inc"
#include "kummer/field/kernels.h"

#if LIMB64_BUILDS(X25519, NEON)

#include "asm/aarch64/kummer/neon_x25519_field.inc"
#include "asm/aarch64/kummer/neon_x25519_general.inc"
#include "asm/aarch64/kummer/neon_conversion.inc"
#include "asm/aarch64/kummer/neon_ladder.inc"

// Vectors in the frame, each with an even and an odd digit of a constant pair.
        .set    SIGNS, CONSTANTS                // (1, -1)
        .set    FIRST_BIAS, SIGNS + 16          // (0, 2p), digits 0 and 1
        .set    BIAS, FIRST_BIAS + 16           // and any later two
        .set    A24, BIAS + 16                  // (0, a24)
        .set    SCALED_A24, A24 + 16            // (0, a24 * 2^31 / R)

// Between products they are loaded where a product keeps its columns.
first_bias      .req v25
bias            .req v26
signs           .req v27
a24             .req v25
scaled_a24      .req v28

// ---- One step ----------------------------------------------------------------------------------

.macro  x25519_load_signs
        ldr     q25, [sp, #FIRST_BIAS]
        ldr     q26, [sp, #BIAS]
        ldr     q27, [sp, #SIGNS]
.endm

// f += (x, 2p - y), for r = (x, y). Needs x25519_load_signs.
.macro  x25519_add_with_signs
        add     f0.4s, f0.4s, first_bias.4s
        for     m, 1, BANK_VECTORS, OP(add V(BANK_F + m).4s, V(BANK_F + m).4s, bias.4s)
        EACH_VECTOR(mla V(BANK_F + m).4s, V(BANK_R + m).4s, signs.4s)
.endm

// f = (x + y, x - y + 2p), loose, for the reduced r = (x, y).
.macro  x25519_pair_sums
        x25519_load_signs
        pair_exchange BANK_F, BANK_R
        x25519_add_with_signs
.endm

// f = (AA, E) and g = (BB, AA + a24 E), where E = AA - BB + 2p, for the reduced r = (AA, BB).
//
// Each digit of a24 E is split at R into a low part and a carry. sqdmulh by a24 2^31 / R gives the
// carry exactly, and it is below 3.01 a24 < 2^18.5. A digit of AA + a24 E is a reduced digit, a low
// part and at most 19 carries. That is below 2.2 R, and so loose.
.macro  x25519_doubling_factors
        x25519_load_signs
        EACH_VECTOR(shl V(BANK_F + m).2d, V(BANK_R + m).2d, #32)                // (0, AA)
        x25519_add_with_signs                                                   // (AA, E)
        ldr     q28, [sp, #SCALED_A24]
        ldr     q25, [sp, #A24]
        EACH_VECTOR(sqdmulh V(CROSSED + m).4s, V(BANK_F + m).4s, scaled_a24.4s) // the carries
        pair_exchange BANK_G, BANK_R                                            // (BB, AA)
        mul     r0.4s, crossed9.4s, wraps.s[0]                                  // the last wraps
        EACH_VECTOR(mul V(SCALED + m).4s, V(BANK_F + m).4s, a24.4s)
        pair_move_up BANK_R, CROSSED, BANK_R
        EACH_VECTOR(and V(SCALED + m).16b, V(SCALED + m).16b, masks.16b)        // the low parts
        EACH_VECTOR(add V(BANK_G + m).4s, V(BANK_G + m).4s, V(BANK_R + m).4s)
        EACH_VECTOR(add V(BANK_G + m).4s, V(BANK_G + m).4s, V(SCALED + m).4s)
.endm

// One step, which doubles the point that the flags choose. DOUBLE is also in f, before and after.
// The vectors take three pairs of products, and the general registers AA, BB and u T.
.macro  x25519_ladder_step
        begin_interleave
        pair_load BANK_R, SUM
        pair_exchange BANK_G, BANK_R            // g = (D, C)
        x25519_pair_mul                         // r = (DA, CB)
        x25519_pair_sums                        // f = (DA + CB, DA - CB)
        x25519_pair_sqr
        pair_store BANK_R, ADDED                // (S, T)
        interleave_with
        load_points
        choose_point
        x25519_single_sqr SQUARES               // AA
        choose_second_element
        x25519_single_sqr SQUARES + SECOND      // BB
        end_interleave

        begin_interleave
        pair_load BANK_R, SQUARES
        x25519_doubling_factors                 // f = (AA, E) and g = (BB, AA + a24 E)
        x25519_pair_mul                         // r = (x, z) of the double
        x25519_pair_sums
        pair_store BANK_F, DOUBLE
        interleave_with
        x25519_single_mul_sums SUM, ADDED, FACTOR
        end_interleave
.endm

// ---- The start and the end ---------------------------------------------------------------------

// The vector at sp + `at` = (first, even) for its even digit and (first, odd) for its odd one.
.macro  x25519_store_constant at, first, even, odd
        mov     w9, #\first
        mov     w10, #(\even) % 65536
        movk    w10, #(\even) / 65536, lsl #16
        mov     w11, #(\odd) % 65536
        movk    w11, #(\odd) / 65536, lsl #16
        orr     x10, x9, x10, lsl #32
        orr     x11, x9, x11, lsl #32
        str     x10, [sp, #\at]
        str     x11, [sp, #\at + 8]
.endm

// Stores digit i of the words in the element at sp + `at`, and leaves it in piece_w. It is below R.
.macro  x25519_take_digit i, at
        take_bits POSITION(\i)
        and     piece_w, piece_w, #(1 << WIDTH(\i)) - 1
        str     piece_w, [sp, #\at + 8 * \i]
.endm

// Digit i of FACTOR = (u, 19 u), from the words of u. w17 = 19.
.macro  x25519_factor_digit i
        x25519_take_digit \i, FACTOR
        mul     w15, piece_w, w17
        str     w15, [sp, #FACTOR + SECOND + 8 * \i]
.endm

// The element at sp + `at` = the next number at x3, which moves past it.
.macro  x25519_start_element at
        load_words x3
        add     x3, x3, #8 * WORDS
        for     i, 0, DIGITS, x25519_take_digit i, \at
.endm

// SQUARES = the reduced (x, z) of the point that the flags choose, for digit i. A step made it
// as (x + z, x - z + 2p) digit by digit, so the same can be undone.
.macro  x25519_result_digit i
        ldr     x9, [sp, #DOUBLE + 8 * \i]
        ldr     x10, [sp, #SUM + 8 * \i]
        mov     w16, #2 << WIDTH(\i)
    .if \i == 0
        sub     w16, w16, #38                   // the digit of 2p
    .else
        sub     w16, w16, #2
    .endif
        csel    x9, x9, x10, eq
        lsr     x10, x9, #32
        add     w10, w10, w9
        sub     w10, w10, w16
        lsr     w10, w10, #1                    // x
        sub     w9, w9, w10                     // z
        stp     w10, w9, [sp, #SQUARES + 8 * \i]
.endm

// Appends digit i of the element at x1 to the words, with the carry from below. The top digit keeps
// its own carry. It stays below 2^26, so the number fits 256 bits.
.macro  x25519_put_digit i
        ldr     piece_w, [x1, #8 * \i]
        add     piece_w, piece_w, carry_w
    .if \i < 9
        lsr     carry_w, piece_w, #WIDTH(\i)
        and     piece_w, piece_w, #(1 << WIDTH(\i)) - 1
    .endif
        put_bits POSITION(\i), WIDTH(\i)
.endm

// void ladder(uint64_t xz[x0], const uint64_t scalar[x1], const uint64_t u[x2],
//             const uint64_t start[x3])
//
// xz = (x : z) of [scalar](u : 1) and then of [scalar + 1](u : 1), from the two points in `start`.
function limb64_x25519_neon_ladder
        open_pair_frame LADDER_BYTES
        str     x0, [sp, #RESULT]
        store_choices
        load_words x2
        mov     w17, #19
        for     i, 0, DIGITS, x25519_factor_digit i
        x25519_start_element DOUBLE
        x25519_start_element DOUBLE + SECOND
        x25519_start_element SUM
        x25519_start_element SUM + SECOND
        x25519_store_constant SIGNS, 1, 0xffffffff, 0xffffffff
        x25519_store_constant FIRST_BIAS, 0, 0x7ffffda, 0x3fffffe
        x25519_store_constant BIAS, 0, 0x7fffffe, 0x3fffffe
        x25519_store_constant A24, 0, LIMB64_X25519_A24, LIMB64_X25519_A24
        x25519_store_constant SCALED_A24, 0, LIMB64_X25519_A24 * 32, LIMB64_X25519_A24 * 64
        x25519_load_constants
        pair_load BANK_F, DOUBLE
        mov     x0, #BITS
        test_choice x0, x1

1:      sub     x0, x0, #1
        str     x0, [sp, #STEPS_LEFT]
        x25519_ladder_step
        ldr     x0, [sp, #STEPS_LEFT]
        test_choice x0, x1
        cbnz    x0, 1b

        ldr     x0, [sp, #RESULT]
        mov     w3, #2                          // the chosen point, and then the other
3:      for     i, 0, DIGITS, x25519_result_digit i
        add     x1, sp, #SQUARES
        mov     w2, #2                          // x, and then z
2:      mov     carry_w, #0
        for     i, 0, DIGITS, x25519_put_digit i
        store_words x0
        add     x0, x0, #8 * WORDS
        add     x1, x1, #SECOND
        sub     w2, w2, #1
        cbnz    w2, 2b
        cset    w2, eq
        cmp     w2, #0                          // the opposite choice
        sub     w3, w3, #1
        cbnz    w3, 3b
        close_pair_frame LADDER_BYTES
        ret
end_function limb64_x25519_neon_ladder

// ---- Repeated squares --------------------------------------------------------------------------

#if LIMB64_WITH_EDDSA

// void sqr_times(uint64_t r[x0], const uint64_t a[x1], size_t times[x2])
//
// r = a^(2^times). One chain of squares cannot fill two lanes, so it runs in the general registers.
// The element at sp is reduced before each step and after it.
        .set    POWER_RESULT, PAIR_BYTES
        .set    SQUARES_LEFT, POWER_RESULT + 8
        .set    POWER_SAVED, SQUARES_LEFT + 8
function limb64_x25519_neon_sqr_times
        open_frame POWER_SAVED + 80
        callee_saved_general save_pair, POWER_SAVED
        str     x0, [sp, #POWER_RESULT]
        mov     x3, x1
        x25519_start_element 0
        mov     x10, x2

1:      str     x10, [sp, #SQUARES_LEFT]
        for     i, 0, DIGITS, OP(ldr NTH(a, i), AT(sp, 8 * i))
        x25519_single_sqr 0
        ldr     x10, [sp, #SQUARES_LEFT]
        sub     x10, x10, #1
        cbnz    x10, 1b

        ldr     x0, [sp, #POWER_RESULT]
        mov     x1, sp
        mov     carry_w, #0
        for     i, 0, DIGITS, x25519_put_digit i
        store_words x0
        callee_saved_general restore_pair, POWER_SAVED
        close_frame POWER_SAVED + 80
        ret
end_function limb64_x25519_neon_sqr_times

#endif

#endif
