// The `neon` strategy for the Kummer lines and X25519: fixed_base of kummer/field/kernels.h.
// neon_field.inc has the form of an element, and derives the bounds of the arithmetic.
//
// The point is (X : Y : Z) with T = XY / Z, and the formulas are those of Hisil, Wong, Carter and
// Dawson, "Twisted Edwards curves revisited". An addition and a doubling each make four values E,
// F, G and H, and share the finish of comb_walk.inc:
//
//      (Y, X) = (H G, E F)         (Z, T) = (G F, H E)
//
// Bounds. Each first half ends with the four values balanced. A finish takes those, and gives
// balanced Y, X and T, and exactly twice the digits of a balanced Z. It also leaves the next entry
// with digits within h. Both first halves start from that, and each step is straight-line code.

#include "asm/aarch64/common/asm.inc"
#include "kummer/field/kernels.h"

#if LIMB64_TARGET_NEON

#include "asm/aarch64/kummer/neon_field.inc"
#include "asm/aarch64/kummer/neon_general.inc"
#include "asm/aarch64/kummer/neon_conversion.inc"
#include "asm/aarch64/kummer/comb_walk.inc"

// The frame. All but WALK and RESULT are pairs.
        .set    G_F, 0
        .set    HELD, G_F + PAIR_BYTES
        .set    TWICE_Z_T, HELD + PAIR_BYTES    // (2Z, T)
        .set    WALK, TWICE_Z_T + PAIR_BYTES
        .set    ADDEND, WALK + WALK_BYTES       // (y + x, y - x) of the entry with the digit's sign
        .set    FACTOR, ADDEND + PAIR_BYTES     // its 2dxy, and that folded
        .set    RESULT, FACTOR + PAIR_BYTES
        .set    COMB_BYTES, RESULT + 16

signs           .req v30                        // (1, -1) twice
two_and_one     .req v31                        // (2, 1) twice

// ---- Sums of pairs -----------------------------------------------------------------------------

// out = (x + y, x - y) for src = (x, y), with no carry.
.macro  pair_butterfly out, src
        pair_exchange \out, \src
        EACH_VECTOR(mla V(\out + m).4s, V(\src + m).4s, signs.4s)
.endm

// Balances a bank whose digits may reach 5h. All digits carry at once, each by at most 3, which
// leaves them within h + 3 WRAP.
.macro  pair_balance bank
        EACH_VECTOR(srshr V(CROSSED + m).4s, V(\bank + m).4s, #RADIX)
        EACH_VECTOR(shl V(SCALED + m).4s, V(\bank + m).4s, #32 - RADIX)
        OP(mul V(\bank).4s, V(CROSSED + 4).4s, wraps.s[1])
        pair_move_up \bank, CROSSED, \bank, DIGITS - 1
        pair_add_trimmed \bank, SCALED
.endm

// ---- Taking an entry ---------------------------------------------------------------------------

        .set    NUMBER_PLUS, PASSED             // y + x and y - x, once the sign has ordered them
        .set    NUMBER_MINUS, CHOSEN
        .set    CUT, 20                         // four registers: two for each number, used in turn
digit_first     .req w25
digit_second    .req w26
digits_at       .req x28

// CUT + 2 `which` + i % 2 = the bits of digit i of a number below 2^BITS, taken as signed. Then
// `digit` = that, plus 1 if the bits below were negative. It is within h, as from words_to_digits.
.macro  comb_cut_digit digit, which, number, i
        .set    LOWER, \number + RADIX * \i / 64
        .set    OFFSET, RADIX * \i % 64
        .set    THESE_BITS, CUT + 2 * \which + \i % 2
        .set    BITS_BELOW, CUT + 2 * \which + (\i + 1) % 2
    .if OFFSET + RADIX <= 64
        OP(sbfx X(THESE_BITS), X(LOWER), #N(OFFSET), #N(RADIX))
    .elseif LOWER + 1 == \number + WORDS
        OP(lsr X(THESE_BITS), X(LOWER), #N(OFFSET))
    .else
        OP(extr X(THESE_BITS), X(LOWER + 1), X(LOWER), #N(OFFSET))
        OP(sbfx X(THESE_BITS), X(THESE_BITS), #0, #N(RADIX))
    .endif
    .if \i == 0
        OP(mov \digit, W(THESE_BITS))
    .else
        OP(sub \digit, W(THESE_BITS), W(BITS_BELOW), asr #31)
    .endif
.endm

.macro  comb_addend_digit i
        comb_cut_digit digit_first, 0, NUMBER_PLUS, \i
        comb_cut_digit digit_second, 1, NUMBER_MINUS, \i
        OP(stp digit_first, digit_second, AT(digits_at, 8 * \i))
.endm

// w0 is the sign as 1 or -1, and w1 that times FOLD.
.macro  comb_factor_digit i
        comb_cut_digit digit_first, 0, CHOSEN + 2 * WORDS, \i
        mul     digit_second, digit_first, w1
        mul     digit_first, digit_first, w0
        OP(stp digit_first, digit_second, AT(digits_at, FACTOR - ADDEND + 8 * \i))
.endm

// Sets ADDEND and FACTOR from comb_digit and comb_row, in the general registers alone. The negative
// of an entry has -2dxy, and the other two exchanged. Clobbers x0-x28 and the flags.
.macro  comb_take_entry
        select_in_registers
        tst     comb_digit, #1 << LIMB64_COMB_SIGN_BIT
        select_limbs NUMBER_PLUS, CHOSEN + WORDS, CHOSEN, WORDS, ne
        select_limbs NUMBER_MINUS, CHOSEN, CHOSEN + WORDS, WORDS, ne
        add     digits_at, sp, #ADDEND
        for     i, 0, DIGITS, comb_addend_digit %(i)
        mov     w0, #1
        mov     w1, #-1
        csel    w0, w1, w0, ne
        mov     w1, #FOLD
        mul     w1, w1, w0
        for     i, 0, DIGITS, comb_factor_digit %(i)
.endm

// ---- The group law -----------------------------------------------------------------------------
//
// Each first half leaves (H, E) in BANK_F and (G, F) in BANK_G. trn1 makes a pair of the first
// elements of two pairs, and trn2 of their second elements. A finish leaves (Y, X) in BANK_R.

//      (B, A) = (Y + X, Y - X)(y + x, y - x)
//      (H, E) = (B + A, B - A)                 (G, F) = (2Z + 2dxy T, 2Z - 2dxy T)
//
// Y + X and Y - X reach 2.12 h. That doubles the lifted factor, to 2^30.1 at most, and the columns.
// Those of 2^255 - 19 would pass 2^63, so in that field the two are balanced first.
.macro  comb_begin_addition
        begin_interleave
        pair_butterfly BANK_F, BANK_R           // (Y + X, Y - X)
    .if BITS == 255
        pair_balance BANK_F
    .endif
        pair_load BANK_G, ADDEND
        pair_mul BANK_R, BANK_F, BANK_G         // (B, A)
        pair_butterfly BANK_F, BANK_R
        pair_balance BANK_F                     // (H, E)
        interleave_with
        single_mul_sums G_F, TWICE_Z_T, FACTOR
        end_interleave
        pair_load BANK_G, G_F
.endm

//      (H, G) = (Y^2 + X^2, Y^2 - X^2)         E = 2ZT         F = 2Z^2 - G
//
// Before they are balanced, the digits of F reach 4.24 h and the others 2.12 h.
.macro  comb_begin_doubling
        pair_sqr BANK_G, BANK_R, BANK_F
        pair_store BANK_G, HELD
        pair_load BANK_R, TWICE_Z_T
        EACH_VECTOR(trn1 V(BANK_F + m).4s, V(BANK_R + m).4s, V(BANK_R + m).4s)
        EACH_VECTOR(sshr V(BANK_F + m).4s, V(BANK_F + m).4s, #1)                // (Z, Z)
        pair_exchange BANK_G, BANK_R
        EACH_VECTOR(trn1 V(BANK_G + m).4s, V(BANK_G + m).4s, V(BANK_F + m).4s)  // (T, Z)
        pair_mul BANK_R, BANK_F, BANK_G
        EACH_VECTOR(add V(BANK_G + m).4s, V(BANK_R + m).4s, V(BANK_R + m).4s)   // (E, 2Z^2)
        pair_load BANK_F, HELD
        pair_butterfly BANK_R, BANK_F                                           // (H, G)
        EACH_VECTOR(trn1 V(BANK_F + m).4s, V(BANK_R + m).4s, V(BANK_G + m).4s)  // (H, E)
        EACH_VECTOR(trn2 V(BANK_G + m).4s, V(BANK_R + m).4s, V(BANK_G + m).4s)  // (G, 2Z^2)
        EACH_VECTOR(shl V(BANK_R + m).2d, V(BANK_G + m).2d, #32)                // (0, G)
        EACH_VECTOR(sub V(BANK_G + m).4s, V(BANK_G + m).4s, V(BANK_R + m).4s)   // (G, F)
        pair_balance BANK_F
        pair_balance BANK_G
.endm

// The second half of both, beside which the general registers take the next entry. T comes first,
// as their product with it is the longest step of an addition.
.macro  comb_finish_point
        walk_load_digit
        begin_interleave
        EACH_VECTOR(trn1 V(BANK_R + m).4s, V(BANK_G + m).4s, V(BANK_F + m).4s)  // (G, H)
        EACH_VECTOR(trn2 V(BANK_G + m).4s, V(BANK_G + m).4s, V(BANK_F + m).4s)  // (F, E)
        pair_mul BANK_F, BANK_R, BANK_G                                         // (Z, T)
        EACH_VECTOR(mul V(BANK_F + m).4s, V(BANK_F + m).4s, two_and_one.4s)
        pair_store BANK_F, TWICE_Z_T
        EACH_VECTOR(trn2 V(BANK_F + m).4s, V(BANK_R + m).4s, V(BANK_G + m).4s)  // (H, E)
        EACH_VECTOR(trn1 V(BANK_G + m).4s, V(BANK_R + m).4s, V(BANK_G + m).4s)  // (G, F)
        pair_mul BANK_R, BANK_F, BANK_G
        interleave_with
        comb_take_entry
        end_interleave
.endm

// void fixed_base(uint64_t yzx[x0], const uint8_t digits[x1], const uint64_t table[x2],
//                 size_t rows[x3], size_t passes[x4], const uint64_t factor[x5])
//
// yzx = Y, Z and X of the comb's sum. The digits are secret; only the counts steer a branch.
.macro  comb_kernel name, sizes:vararg
        use_field \sizes
function \name
        open_pair_frame COMB_BYTES
        str     x0, [sp, #RESULT]
        mov     x9, #RESULT
0:      sub     x9, x9, #16
        add     x10, sp, x9
        stp     xzr, xzr, [x10]
        cbnz    x9, 0b
        walk_start
        mov     x9, #0xffffffff00000001
        dup     signs.2d, x9
        mov     x9, #2
        movk    x9, #1, lsl #32
        dup     two_and_one.2d, x9
        load_wraps

        // (H, E) = (factor, 0) and (G, F) = (1, factor)
        words_to_digits HELD, x5
        pair_load BANK_F, HELD
        pair_exchange BANK_G, BANK_F
        OP(mov V(BANK_G).s[0], signs.s[0])
        b       2f

1:      comb_begin_addition
        walk_advance
2:      invariant \name, part_h, balanced, vectors, 16 * BANK_F
        invariant \name, part_e, balanced, vectors, 16 * BANK_F + SECOND
        invariant \name, part_g, balanced, vectors, 16 * BANK_G
        invariant \name, part_f, balanced, vectors, 16 * BANK_G + SECOND
        comb_finish_point
        walk_branch 1b, 4f
        comb_begin_doubling
        b       2b

        // 2Y, 2Z and 2X
4:      EACH_VECTOR(add V(BANK_R + m).4s, V(BANK_R + m).4s, V(BANK_R + m).4s)
        pair_store BANK_R, HELD
        ldr     x0, [sp, #RESULT]
        digits_to_words x0, HELD
        add     x0, x0, #8 * WORDS
        digits_to_words x0, TWICE_Z_T
    .if BITS == LIMB64_X25519_BITS
        add     x0, x0, #8 * WORDS
        digits_to_words x0, HELD + SECOND
    .endif
        close_pair_frame COMB_BYTES
        ret
end_function \name
.endm

#define EACH_FIELD_IF(F) LIMB64_BUILDS(F, NEON)
#define EACH_FIELD(F, f) comb_kernel limb64_##f##_neon_fixed_base, FIELD_SIZES(F)
#include "core/strategy/each/line.inc"

// X25519 has KL25519's field.
#if LIMB64_BUILDS(X25519, NEON) && LIMB64_BUILDS(KL25519, NEON)
        function_alias limb64_x25519_neon_fixed_base, limb64_kl25519_neon_fixed_base
#elif LIMB64_BUILDS(X25519, NEON)
        comb_kernel limb64_x25519_neon_fixed_base, FIELD_SIZES(X25519)
#endif

#endif
