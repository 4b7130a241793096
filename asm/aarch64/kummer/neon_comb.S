// The `neon` strategy for the Kummer lines and X25519: fixed_base of kummer/field/kernels.h.
// neon_field.inc has the form of an element, and derives the bounds of the arithmetic.
//
// The point is (X : Y : Z) with T = XY / Z, and the formulas are those of Hisil, Wong, Carter and
// Dawson, "Twisted Edwards curves revisited". An addition and a doubling each make four values E,
// F, G and H, and share the end:
//
//      (Y, X) = (H G, E F)         (Z, T) = (G F, H E)
//
// The four values are balanced, and so the point is.

#include "asm/aarch64/common/asm.inc"
#include "kummer/field/kernels.h"

#if LIMB64_TARGET_NEON

#include "asm/aarch64/kummer/neon_field.inc"
#include "asm/aarch64/kummer/neon_general.inc"
#include "asm/aarch64/kummer/neon_conversion.inc"

// The frame. First come pairs.
        .set    G_F, 0
        .set    Y_X, G_F + PAIR_BYTES
        .set    Z_T, Y_X + PAIR_BYTES
        .set    TWICE_Z_T, Z_T + PAIR_BYTES     // (2Z, T)
        .set    ADDEND, TWICE_Z_T + PAIR_BYTES  // the entry's (y + x, y - x)
        .set    FACTOR, ADDEND + PAIR_BYTES     // its 2dxy with the digit's sign, and that folded
        .set    ENTRY, FACTOR + PAIR_BYTES      // the entry in words
        .set    NEXT_DIGIT, ENTRY + 128
        .set    NEXT_ROW, NEXT_DIGIT + 8
        .set    ROWS_LEFT, NEXT_ROW + 8
        .set    PASSES_LEFT, ROWS_LEFT + 8
        .set    FIRST_ROW, PASSES_LEFT + 8
        .set    ROW_COUNT, FIRST_ROW + 8
        .set    RESULT, ROW_COUNT + 8
        .set    COMB_BYTES, RESULT + 16

signs           .req v30                        // (1, -1) twice
negative        .req v31                        // all ones if the comb's digit has its sign bit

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

distance        .req v16                        // from the entry being read to the one wanted
ones            .req v17
wanted          .req v18                        // all ones at that entry

// ENTRY = the entry that the comb's digit in w2 names, in the row at x1, which moves to the next
// row. Every entry is read into v8 and up, and a mask keeps one in v0 and up. Clobbers w3, v0-v18.
.macro  comb_select_entry
        .set    ENTRY_VECTORS, (3 * WORDS + 1) / 2
        and     w3, w2, #LIMB64_COMB_ENTRIES - 1
        dup     distance.4s, w3
        movi    ones.4s, #1
        mov     w3, #LIMB64_COMB_ENTRIES / 4
3:
    .rept 4
        cmeq    wanted.4s, distance.4s, #0
        ld1     {v8.2d, v9.2d, v10.2d, v11.2d}, [x1], #64
      .if WORDS == 4
        ld1     {v12.2d, v13.2d}, [x1], #32
      .else
        ld1     {v12.2d, v13.2d, v14.2d}, [x1], #48
        ld1     {v15.1d}, [x1], #8
      .endif
        sub     distance.4s, distance.4s, ones.4s
        for     m, 0, ENTRY_VECTORS, OP(bit V(m).16b, V(8 + m).16b, wanted.16b)
    .endr
        sub     w3, w3, #1
        cbnz    w3, 3b
        for     m, 0, ENTRY_VECTORS, OP(str Q(m), AT(sp, ENTRY + 16 * m))
.endm

// Negates digit i of FACTOR if the flags say "ne", and puts it times FOLD, in w9, beside it.
.macro  comb_factor_digit i
        ldr     w10, [sp, #FACTOR + 8 * \i]
        cneg    w10, w10, ne
        mul     w11, w10, w9
        str     w10, [sp, #FACTOR + 8 * \i]
        str     w11, [sp, #FACTOR + SECOND + 8 * \i]
.endm

// Sets ADDEND, FACTOR and `negative` from the comb's next digit and the next row. Clobbers x0-x3,
// x9-x17, v0-v18 and the flags.
.macro  comb_take_entry
        ldr     x0, [sp, #NEXT_DIGIT]
        ldr     x1, [sp, #NEXT_ROW]
        ldrb    w2, [x0], #1
        comb_select_entry
        str     x0, [sp, #NEXT_DIGIT]
        str     x1, [sp, #NEXT_ROW]
        tst     w2, #1 << LIMB64_COMB_SIGN_BIT
        csetm   w2, ne
        dup     negative.4s, w2
        add     x0, sp, #ENTRY
        add     x1, sp, #ENTRY + 8 * WORDS
        add     x2, sp, #ENTRY + 16 * WORDS
        words_to_digits ADDEND, x0
        words_to_digits ADDEND + SECOND, x1
        words_to_digits FACTOR, x2
        mov     w9, #FOLD
        for     i, 0, DIGITS, comb_factor_digit i
.endm

// ---- The group law -----------------------------------------------------------------------------
//
// Each first half leaves (H, E) in BANK_F and (G, F) in BANK_G. trn1 makes a pair of the first
// elements of two pairs, and trn2 of their second elements.

//      (B, A) = (Y + X, Y - X)(y + x, y - x)
//      (H, E) = (B + A, B - A)                 (G, F) = (2Z + 2dxy T, 2Z - 2dxy T)
//
// Y + X and Y - X reach 2.12 h. That doubles the lifted factor, to 2^30.1 at most, and the columns.
// Those of 2^255 - 19 would pass 2^63, so in that field the two are balanced first.
.macro  comb_begin_addition
        pair_load BANK_F, Z_T
        EACH_VECTOR(add V(BANK_G + m).4s, V(BANK_F + m).4s, V(BANK_F + m).4s)
        pair_exchange BANK_R, BANK_F
        EACH_VECTOR(trn1 V(BANK_F + m).4s, V(BANK_G + m).4s, V(BANK_R + m).4s)
        pair_store BANK_F, TWICE_Z_T
        comb_take_entry

        pair_load BANK_R, Y_X
        begin_interleave
        pair_butterfly BANK_F, BANK_R           // (Y + X, Y - X)
    .if BITS == 255
        pair_balance BANK_F
    .endif
        pair_load BANK_G, ADDEND                // exchanged for a negative entry
        pair_exchange BANK_R, BANK_G
        EACH_VECTOR(bit V(BANK_G + m).16b, V(BANK_R + m).16b, negative.16b)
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
        pair_load BANK_R, Z_T
        EACH_VECTOR(trn1 V(BANK_F + m).4s, V(BANK_R + m).4s, V(BANK_R + m).4s)
        pair_exchange BANK_G, BANK_R
        pair_mul BANK_R, BANK_F, BANK_G         // (Z, Z)(T, Z)
        pair_store BANK_R, Z_T
        pair_load BANK_F, Y_X
        pair_sqr BANK_G, BANK_F, BANK_R
        pair_butterfly BANK_R, BANK_G           // (H, G)
        pair_load BANK_G, Z_T
        EACH_VECTOR(add V(BANK_G + m).4s, V(BANK_G + m).4s, V(BANK_G + m).4s)   // (E, 2Z^2)
        EACH_VECTOR(trn1 V(BANK_F + m).4s, V(BANK_R + m).4s, V(BANK_G + m).4s)  // (H, E)
        EACH_VECTOR(trn2 V(BANK_G + m).4s, V(BANK_R + m).4s, V(BANK_G + m).4s)  // (G, 2Z^2)
        EACH_VECTOR(shl V(BANK_R + m).2d, V(BANK_G + m).2d, #32)                // (0, G)
        EACH_VECTOR(sub V(BANK_G + m).4s, V(BANK_G + m).4s, V(BANK_R + m).4s)   // (G, F)
        pair_balance BANK_F
        pair_balance BANK_G
.endm

// The second half of both.
.macro  comb_finish_point
        pair_mul BANK_R, BANK_F, BANK_G
        pair_store BANK_R, Y_X
        EACH_VECTOR(trn1 V(BANK_R + m).4s, V(BANK_G + m).4s, V(BANK_F + m).4s)  // (G, H)
        EACH_VECTOR(trn2 V(BANK_G + m).4s, V(BANK_G + m).4s, V(BANK_F + m).4s)  // (F, E)
        pair_mul BANK_F, BANK_R, BANK_G
        pair_store BANK_F, Z_T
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
        str     x1, [sp, #NEXT_DIGIT]
        str     x2, [sp, #NEXT_ROW]
        str     x2, [sp, #FIRST_ROW]
        str     x3, [sp, #ROWS_LEFT]
        str     x3, [sp, #ROW_COUNT]
        str     x4, [sp, #PASSES_LEFT]

        // The point starts as (0 : factor : factor).
        mov     x9, #ENTRY
0:      sub     x9, x9, #8
        str     xzr, [sp, x9]
        cbnz    x9, 0b
        words_to_digits Y_X, x5
        pair_load BANK_F, Y_X
        pair_store BANK_F, Z_T
        mov     x9, #0xffffffff00000001
        dup     signs.2d, x9
        load_wraps

        // A pass adds one entry of each row.
1:      ldr     x0, [sp, #ROWS_LEFT]
        sub     x0, x0, #1
        str     x0, [sp, #ROWS_LEFT]
        comb_begin_addition
2:      comb_finish_point
        ldr     x0, [sp, #ROWS_LEFT]
        cbnz    x0, 1b

        // The next pass starts with a doubling.
        ldr     x0, [sp, #PASSES_LEFT]
        sub     x0, x0, #1
        cbz     x0, 4f
        str     x0, [sp, #PASSES_LEFT]
        ldr     x0, [sp, #FIRST_ROW]
        ldr     x1, [sp, #ROW_COUNT]
        str     x0, [sp, #NEXT_ROW]
        str     x1, [sp, #ROWS_LEFT]
        comb_begin_doubling
        b       2b

4:      ldr     x0, [sp, #RESULT]
        digits_to_words x0, Y_X
        add     x0, x0, #8 * WORDS
        digits_to_words x0, Z_T
    .if BITS == LIMB64_X25519_BITS
        add     x0, x0, #8 * WORDS
        digits_to_words x0, Y_X + SECOND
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
