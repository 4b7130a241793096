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
//      (X : Y : Z : T) = (EF : GH : FG : EH)
//
// Every slot holds a tight value, except the two that are marked.

        .set    DIGITS, LOCALS
        .set    NEXT_ROW, DIGITS + 1
        .set    TABLE, NEXT_ROW + 1
        .set    ROWS, TABLE + 1
        .set    ROWS_LEFT, ROWS + 1
        .set    PASSES_LEFT, ROWS_LEFT + 1
        .set    Y_PLUS_X, PASSES_LEFT + 1
        .set    Y_MINUS_X, Y_PLUS_X + WORDS
        .set    POINT_T, Y_MINUS_X + WORDS
        .set    ENTRY_PLUS, POINT_T + WORDS
        .set    ENTRY_MINUS, ENTRY_PLUS + WORDS
        .set    ENTRY_T, ENTRY_MINUS + WORDS
        .set    TWO_Z, ENTRY_T + WORDS          // loose
        .set    HELD, TWO_Z + LOOSE             // loose
        .set    PART_H, ENTRY_PLUS
        .set    PART_E, ENTRY_MINUS
        .set    PART_G, ENTRY_T
        .set    PART_F, POINT_T

tight_kernel SYMBOL(fixed_base), HELD + LOOSE
        stp     x1, x2, SLOT(DIGITS)
        stp     x2, x3, SLOT(TABLE)
        stp     x3, x4, SLOT(ROWS_LEFT)

        // The point starts as (0 : factor : factor).
        load    PRODUCT, WORDS, x5, 0
        for     i, 0, LOOSE, OP(mov X(ROW + i), #0)
        put_tight ROW, POINT_T
        put_tight PRODUCT, Y_PLUS_X
        put_tight PRODUCT, Y_MINUS_X
        loosen  PRODUCT
        loose_add PRODUCT, PRODUCT, PRODUCT
        put_loose PRODUCT, TWO_Z

        // Addition. Every entry of the row is read, and the digit's own stays in registers.
        .set    ENTRY, 0
        .set    OTHER, 3 * WORDS
1:      ldp     x25, x26, SLOT(DIGITS)
        ldrb    w27, [x25], #1
        add     x28, x26, #8 * 3 * WORDS * LIMB64_COMB_ENTRIES
        stp     x25, x28, SLOT(DIGITS)
        and     x28, x27, #LIMB64_COMB_ENTRIES - 1
        load    ENTRY, 3 * WORDS, x26, 0
    .rept LIMB64_COMB_ENTRIES - 1
        add     x26, x26, #8 * 3 * WORDS
        subs    x28, x28, #1
        load    OTHER, 8, x26, 0
        select_limbs ENTRY, OTHER, ENTRY, 8, eq
        load    OTHER, 3 * WORDS - 8, x26, 8
        select_limbs ENTRY + 8, OTHER, ENTRY + 8, 3 * WORDS - 8, eq
    .endr

        // Its negative has p - 2dxy, and the other two exchanged.
        .set    ENTRY_LAST, ENTRY + 2 * WORDS
        mov     x25, #-DELTA                    // the words of p
        mov     x26, #-1
        mov     x28, #TOP_MASK
        OP(subs X(OTHER), x25, X(ENTRY_LAST))
        for     i, 1, WORDS - 1, OP(sbcs X(OTHER + i), x26, X(ENTRY_LAST + i))
        OP(sbc X(OTHER + WORDS - 1), x28, X(ENTRY_LAST + WORDS - 1))
        tst     x27, #1 << LIMB64_COMB_SIGN_BIT
        select_limbs OTHER, OTHER, ENTRY_LAST, WORDS, ne
        put_tight OTHER, ENTRY_T
        select_limbs OTHER, ENTRY, ENTRY + WORDS, WORDS, ne
        put_tight OTHER, ENTRY_MINUS
        select_limbs LEFT, ENTRY + WORDS, ENTRY, WORDS, ne

        get_tight RIGHT, Y_PLUS_X
        bl      MULTIPLY
        put_loose PRODUCT, HELD
        get_factors ENTRY_MINUS, Y_MINUS_X
        bl      MULTIPLY
        put_butterfly HELD, PART_H, PART_E
        get_factors ENTRY_T, POINT_T
        bl      MULTIPLY
        put_butterfly TWO_Z, PART_G, PART_F

        // The end of both.
2:      get_factors PART_G, PART_H
        bl      MULTIPLY
        put_loose PRODUCT, HELD
        get_factors PART_E, PART_F
        bl      MULTIPLY
        put_butterfly HELD, Y_PLUS_X, Y_MINUS_X
        get_factors PART_F, PART_G
        bl      MULTIPLY
        loose_add PRODUCT, PRODUCT, PRODUCT
        put_loose PRODUCT, TWO_Z
        get_factors PART_E, PART_H
        bl      MULTIPLY
        put_product POINT_T

        ldp     x0, x1, SLOT(ROWS_LEFT)
        sub     x0, x0, #1
        str     x0, SLOT(ROWS_LEFT)
        cbnz    x0, 1b
        sub     x1, x1, #1
        cbz     x1, 3f

        // Doubling, which counts as one more row of the next pass.
        ldp     x2, x3, SLOT(TABLE)
        add     x3, x3, #1
        str     x2, SLOT(NEXT_ROW)
        stp     x3, x1, SLOT(ROWS_LEFT)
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
