// The comb of a word strategy, as part of words_kernels.inc:
//
//      void fixed_base(uint64_t yzx[x0], const uint8_t digits[x1], const uint64_t table[x2],
//                      size_t rows[x3], size_t passes[x4], const uint64_t factor[x5])
//
// The point is in the extended coordinates of Hisil, Wong, Carter and Dawson, "Twisted Edwards
// curves revisited", and is kept as P = Y + X, M = Y - X, T and 2Z. An addition of the entry
// (y + x, y - x, 2dxy) and a doubling both arrive at x = E / G and y = H / F, and end alike:
//
//                  addition                            doubling
//      H, E        P (y + x) +- M (y - x)              P^2 +- M^2
//      G, F        2Z +- 2dxy T                        2PM, (2Z)^2 - G
//
// comb_walk.inc has that finish and the order of the steps, each of which is straight-line code.
//
// Bounds. A finish takes tight E, F, G and H. It gives tight P, M and T, and 2Z as twice a reduced
// product, which is loose and not negative. An addition takes those and an entry below p, whose
// negated 2dxy is at most p. It gives tight E, F, G and H, as a doubling does.

#include "asm/aarch64/kummer/words_select.inc"

        .set    WALK, 8 * LOCALS
        .set    ENTRY_PLUS, LOCALS + WALK_BYTES / 8
        .set    ENTRY_MINUS, ENTRY_PLUS + WORDS
        .set    ENTRY_T, ENTRY_MINUS + WORDS
        .set    HELD, ENTRY_T + WORDS           // loose
        .set    Y_PLUS_X, HELD + LOOSE
        .set    Y_MINUS_X, Y_PLUS_X + WORDS
        .set    POINT_T, Y_MINUS_X + WORDS
        .set    TWO_Z, POINT_T + WORDS          // loose
        .set    PART_H, ENTRY_PLUS
        .set    PART_E, ENTRY_MINUS
        .set    PART_G, ENTRY_T
        .set    PART_F, POINT_T

tight_kernel SYMBOL(fixed_base), TWO_Z + LOOSE
        walk_start
        load    PRODUCT, WORDS, x5, 0
        put_tight PRODUCT, PART_F
        put_tight PRODUCT, PART_H
        for     i, 0, WORDS, OP(mov X(ROW + i), #0)
        put_tight ROW, PART_E
        OP(mov X(ROW), #1)
        put_tight ROW, PART_G
        prepare_selection
        b       2f

        // Addition. The negative of an entry has p - 2dxy, and the other two exchanged.
        .set    CHOSEN_T, CHOSEN + 2 * WORDS
1:      take_selected ENTRY_PLUS
        mov     x25, #-DELTA                    // the words of p
        mov     x26, #-1
        mov     x28, #TOP_MASK
        OP(subs X(PASSED), x25, X(CHOSEN_T))
        for     i, 1, WORDS - 1, OP(sbcs X(PASSED + i), x26, X(CHOSEN_T + i))
        OP(sbc X(PASSED + WORDS - 1), x28, X(CHOSEN_T + WORDS - 1))
        tst     comb_digit, #1 << LIMB64_COMB_SIGN_BIT
        select_limbs PASSED, PASSED, CHOSEN_T, WORDS, ne
        put_tight PASSED, ENTRY_T
        select_limbs PASSED, CHOSEN, CHOSEN + WORDS, WORDS, ne
        put_tight PASSED, ENTRY_MINUS
        select_limbs LEFT, CHOSEN + WORDS, CHOSEN, WORDS, ne

        get_tight RIGHT, Y_PLUS_X
        bl      MULTIPLY
        put_loose PRODUCT, HELD
        get_factors ENTRY_MINUS, Y_MINUS_X
        bl      MULTIPLY
        put_butterfly HELD, PART_H, PART_E
        get_factors ENTRY_T, POINT_T
        bl      MULTIPLY
        put_butterfly TWO_Z, PART_G, PART_F
        walk_advance

        // The finish.
2:      invariant SYMBOL(fixed_base), part_e, tight, frame, 8 * PART_E
        invariant SYMBOL(fixed_base), part_f, tight, frame, 8 * PART_F
        invariant SYMBOL(fixed_base), part_g, tight, frame, 8 * PART_G
        invariant SYMBOL(fixed_base), part_h, tight, frame, 8 * PART_H
        get_factors PART_G, PART_H
        select_quarter 0
        bl      MULTIPLY
        put_loose PRODUCT, HELD
        get_factors PART_E, PART_F
        select_quarter 1
        bl      MULTIPLY
        put_butterfly HELD, Y_PLUS_X, Y_MINUS_X
        get_factors PART_F, PART_G
        select_quarter 2
        bl      MULTIPLY
        loose_add PRODUCT, PRODUCT, PRODUCT
        put_loose PRODUCT, TWO_Z
        get_factors PART_E, PART_H
        select_quarter 3
        bl      MULTIPLY
        put_product POINT_T
        walk_branch 1b, 3f

        // Doubling.
        get_tight LEFT, Y_PLUS_X
        bl      SQUARE
        put_loose PRODUCT, HELD
        get_tight LEFT, Y_MINUS_X
        bl      SQUARE
        put_butterfly HELD, PART_H, PART_E
        get_factors Y_PLUS_X, Y_MINUS_X
        bl      MULTIPLY
        loose_add PRODUCT, PRODUCT, PRODUCT
        put_loose PRODUCT, HELD
        put_product PART_G
        get_loose LEFT, TWO_Z
        tighten LEFT, LEFT
        bl      SQUARE
        get_loose ROW, HELD
        loose_sub PRODUCT, PRODUCT, ROW
        tighten PRODUCT, PRODUCT, SIGNED
        put_tight PRODUCT, PART_F
        b       2b

        // 2Y, 2X and 2Z
3:      get_tight ROW, Y_PLUS_X
        get_tight PRODUCT, Y_MINUS_X
        loosen  ROW
        loosen  PRODUCT
        tight_butterfly ROW, PRODUCT
        put_result RIGHT, 0
        put_result LEFT, 2
        get_loose LEFT, TWO_Z
        tighten LEFT, LEFT
        put_result LEFT, 1
end_tight_kernel SYMBOL(fixed_base)
