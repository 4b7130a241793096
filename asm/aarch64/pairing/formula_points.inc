// The formulas of core/field/fp_formulas.h for points, as macros. formula_steps.inc has their
// lines. They are those of Renes, Costello and Batina, and serve G1 with DEGREE 1 and G2 with
// DEGREE 2. They need R > 9.8p, and a twist with b' = (1 + i) b.
//
// The bounds are those of G2, which hold for G1 too. For a reduced value, one number bounds both
// parts, and neither is negative. A product of values of at most m and n has the bounds
// [-mn, mn] and [0, 2mn].

// A subroutine: the lower half of PRODUCT = 3b RESULT mod p, below p, from at most 4p.
.macro  part_times_3b
        load    SPARE, LIMBS, sp, AT_P
        small_multiple_of PRODUCT, RESULT, 3 * CURVE_B
.endm

// value = 3b value in G1 and 3b' value in G2, below p, from at most 1.41.
.macro  times_3b value
    .if DEGREE == 2
        times_one_plus_i \value, AT_2P
    .endif
        .set    PART, 0
    .rept DEGREE
        part_from \value
        run_subroutine part_times_3b
        store_place PRODUCT, LIMBS, \value + PART * LIMBS
        .set    PART, PART + 1
    .endr
.endm

// Stores the open product at `to`, partly reduced.
.macro  reduce_product_to to
    .rept DEGREE
        next_part
        reduce_partly_to \to
    .endr
.endm

// The same for the open product less two others.
.macro  reduce_difference_to to, first, second
    .rept DEGREE
        next_part
        wide_minus \first
        wide_minus \second
        reduce_partly_to \to
    .endr
.endm

// The result R = (X3 : Y3 : Z3), and the operands P = (X1 : Y1 : Z1) and Q = (X2 : Y2 : Z2).
.macro  name_coordinates
        name_three R_X, R_Y, R_Z, FIRST_ARGUMENT
        name_three P_X, P_Y, P_Z, SECOND_ARGUMENT
        name_three Q_X, Q_Y, Q_Z, THIRD_ARGUMENT
.endm

// ---- Doubling ----------------------------------------------------------------------------------

// With B = Y^2, E = 3b Z^2 and F = B - E,
//
//      X3 = (2XY)(F - 2E)      Y3 = (2B)^2 - 3F^2      Z3 = (2B)(4YZ)
//
// That is 3 products and 5 squares, with 7 reductions. With `tangent`, the third argument gets the
// terms 2YZ, X^2 and F of the tangent, and 2XY then comes from a square too.
.macro  doubling_formula name, degree, tangent=0
        name_coordinates
        name_three LINE_Y, LINE_X, LINE_C, THIRD_ARGUMENT
        .set    SIZE, \degree * LIMBS
        take_slots SIZE, E, F, TWO_B, XY, YZ
        take_slots 2 * SIZE, T, YY, ZZ
    .if \tangent
        .set    F, LINE_C
    .endif
        formula \name, \degree

        wide_square ZZ, P_Z
        keep_product
        reduce_product_to E
        wide_square YY, P_Y
        keep_product
        times_3b E                                              // 1
        take_product YY
    .rept DEGREE
        next_part
        reduce_partly                                           // B: 1.21
        add_limbs PRODUCT, RESULT, RESULT, LIMBS
        store_place PRODUCT, LIMBS, TWO_B + PART * LIMBS        // 2.41
        part_minus E
        normalise_once -1, 1 + \tangent, AT_P
        part_keep_at F                                          // 1.21
        part_plus_constant AT_2P
        part_minus E
        part_minus E
        part_keep_at E                                          // F - 2E + 2p: 3.21
    .endr
        raw_sum YZ, P_Y, P_Z
        wide_square T, YZ
    .rept DEGREE
        next_part
        wide_minus YY
        wide_minus ZZ
        reduce_partly
      .if \tangent
        normalise_once 0, 2, AT_P
        part_keep_at LINE_Y
      .endif
        part_doubled
        part_keep_at YZ                                         // 4YZ: 2.82
    .endr

    .if \tangent
        .set    XX, ZZ
        raw_sum XY, P_X, P_Y
        wide_square XX, P_X
        keep_product
      .rept DEGREE
        next_part
        reduce_fully_to LINE_X, -1, 1, 0, 2
      .endr
        wide_square T, XY
        reduce_difference_to XY, XX, YY
    .else
        raw_sum XY, P_X, P_X
        wide_product T, XY, P_Y
        reduce_product_to XY                                    // 2XY: 1.41
    .endif

        wide_product T, XY, E
    .rept DEGREE
        next_part
        reduce_fully_to R_X, -5, 5, 0, 9
    .endr
        wide_product T, TWO_B, YZ
    .rept DEGREE
        next_part
        reduce_fully_to R_Z, -7, 7, 0, 14
    .endr
        wide_square ZZ, F
        keep_product
        wide_square T, TWO_B
    .rept DEGREE
        next_part
        wide_minus ZZ
        wide_minus ZZ
        wide_minus ZZ
        run_subroutine signed_reduction
      .if DEGREE == 1
        normalise_result -4, 5, 1
      .elseif PART == 0
        normalise_result -10, 10, 1
      .else
        normalise_result -9, 12, 1
      .endif
        part_keep_at R_Y
    .endr
        end_kernel \name
.endm

// ---- Addition ----------------------------------------------------------------------------------

// to = a1 b2 + a2 b1 [1.41], from the wide a1 a2 and b1 b2.
.macro  cross_term to, a1, b1, a2, b2, a1_a2, b1_b2
        raw_sum P_SUM, \a1, \b1
        raw_sum Q_SUM, \a2, \b2
        wide_product T, P_SUM, Q_SUM
        reduce_difference_to \to, \a1_a2, \b1_b2
.endm

// to = a b + c d, below p, where the products of the factors' bounds add up to less than 9.
.macro  dot_to to, a, b, c, d
        wide_product WIDE_XX, \a, \b
        keep_product
        wide_product T, \c, \d
    .rept DEGREE
        next_part
        wide_plus WIDE_XX
        reduce_fully_to \to, -9, 9, 0, 18
    .endr
.endm

// With xx = X1 X2, xy = X1 Y2 + X2 Y1 and so on, s = yy + 3b zz and d = yy - 3b zz,
//
//      X3 = xy d - yz (3b xz)      Y3 = s d + (3 xx)(3b xz)      Z3 = yz s + (3 xx) xy
//
// That is 12 products, with 9 reductions.
.macro  addition_formula name, degree
        name_coordinates
        .set    SIZE, \degree * LIMBS
        take_slots SIZE, P_SUM, Q_SUM, XY, YZ, XZ
        take_slots 2 * SIZE, T, WIDE_XX, WIDE_YY, WIDE_ZZ
        formula \name, \degree

        wide_product WIDE_XX, P_X, Q_X
        keep_product
        wide_product WIDE_YY, P_Y, Q_Y
        keep_product
        wide_product WIDE_ZZ, P_Z, Q_Z
        keep_product
        cross_term XZ, P_X, P_Z, Q_X, Q_Z, WIDE_XX, WIDE_ZZ
        cross_term XY, P_X, P_Y, Q_X, Q_Y, WIDE_XX, WIDE_YY
        times_3b XZ                                             // 1
        cross_term YZ, P_Y, P_Z, Q_Y, Q_Z, WIDE_YY, WIDE_ZZ

        // The places of the sums and of the wide zz are free from here on.
        .set    ZZ, P_SUM
        .set    XX, Q_SUM
        .set    S, WIDE_ZZ
        .set    D, S + SIZE
        .set    MINUS_XZ, ZZ
        take_product WIDE_ZZ
        reduce_product_to ZZ
        take_product WIDE_XX
    .rept DEGREE
        next_part
        reduce_partly
        add_limbs PRODUCT, RESULT, RESULT, LIMBS
        add_limbs RESULT, RESULT, PRODUCT, LIMBS
        part_keep_at XX                                         // 3 xx: 3.62
    .endr
        times_3b ZZ                                             // 1
        take_product WIDE_YY
    .rept DEGREE
        next_part
        reduce_partly                                           // yy: 1.21
        load_place SPARE, LIMBS, ZZ + PART * LIMBS
        add_limbs PRODUCT, RESULT, SPARE, LIMBS
        sub_limbs RESULT, RESULT, SPARE, LIMBS
        store_place PRODUCT, LIMBS, S + PART * LIMBS            // 2.21
        part_plus_constant AT_P
        part_keep_at D                                          // 2.21
        load_place RESULT, LIMBS, AT_P
        part_minus XZ
        part_keep_at MINUS_XZ                                   // 1
    .endr

        dot_to  R_Y, S, D, XX, XZ                                // 4.89 + 3.62
        dot_to  R_Z, YZ, S, XX, XY                               // 3.12 + 5.11
        dot_to  R_X, XY, D, YZ, MINUS_XZ                         // 3.12 + 1.41
        end_kernel \name
.endm

// ---- A table's entry ---------------------------------------------------------------------------

// PRODUCT = the coordinate at word `word` of row number in_b, of the eight rows at in_a.
.macro  select_coordinate word
        load    PRODUCT, WIDE, in_a, \word
        .set    row, 1
    .rept 7
        OP(add modulus, in_a, #N(8 * (3 * WIDE * row + \word)))
        OP(cmp in_b, #N(row))
      .irp part, 0, LIMBS
        load    SPARE, LIMBS, modulus, \part
        select_limbs PRODUCT + \part, SPARE, PRODUCT + \part, LIMBS, eq
      .endr
        .set    row, row + 1
    .endr
.endm

// The point of G2 in a secret row of a table, negated if x3 is 1. It reads every row.
.macro  selection_formula name, p_symbol
        .set    NEGATES, PRODUCT + WIDE
        kernel  \name, NEGATES + 1
        OP(mov X(NEGATES), x3)
        select_coordinate WIDE
        address_of modulus, \p_symbol
    .irp part, 0, LIMBS
        for     i, 0, LIMBS, sub_limb i, SPARE + i, ZERO, PRODUCT + \part + i
        OP(cmp X(NEGATES), #1)
        select_limbs PRODUCT + \part, SPARE, PRODUCT + \part, LIMBS, eq
        load    SPARE, LIMBS, modulus, 0
        add_if_negative PRODUCT + \part
    .endr
        store   PRODUCT, WIDE, out, ELEMENT
        select_coordinate 0
        store   PRODUCT, WIDE, out, 0
        select_coordinate 2 * WIDE
        store   PRODUCT, WIDE, out, 2 * ELEMENT
        end_kernel \name
.endm
