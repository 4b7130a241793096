// The integer product and square: two levels of subtractive Karatsuba over Comba products.
//
// Both levels split their operands at a power of two B, as a = a0 + a1 B, and use
//
//     a b = (1 + B) U - (a0 - a1)(b0 - b1) B,    where U = a0 b0 + a1 b1 B.
//
// Multiplying U by 1 + B ("folding") takes fewer additions than forming the middle term. The
// differences are taken as absolute values, and a mask says whether their product is added or
// subtracted. A partial result may wrap around; the whole is exact because it fits.
//
//     limbs   outer level   inner level              terms in a product, in a square
//       7       4 + 3       2 + 2; 3 is not split          33   24
//       8       4 + 4       2 + 2                          36   27
//      10       5 + 5       3 + 2                          66   45
//      12       6 + 6       3 + 3                          81   54
//
// The inner level works in registers. The outer one works on the result in memory, and each of its
// carry chains comes after the first terms of the next half product have been queued.

// Names the sizes, registers and stack words of a product, or of a square if `symmetric`.
.macro  lay_out_product symmetric
        .set    HALF, (LIMBS + 1) / 2
        .set    QUARTER, (HALF + 1) / 2

        .set    A0, 3                           // low quarters, then the inner differences
        .set    A1, A0 + QUARTER + 3            // high quarters, and between their uses:
        .set    CROSS, A1                       //   the product of the inner differences
        .set    U, A1 + 2 * QUARTER             // 3 * QUARTER limbs
        .set    Z, U - QUARTER                  // a finished half product, over CROSS and U
        .set    STREAM, Z - 3                   // three limbs on their way from memory
        .set    SIGN, LINK                      // all ones to subtract, zero to add
        .set    B0, A0 + QUARTER * (1 - \symmetric)
        open_queue U + 3 * QUARTER, \symmetric

        .set    AT_SIGN, 1                      // word 0 is the return address
        .set    AT_A_DIFFERENCE, 2
        .set    AT_B_DIFFERENCE, AT_A_DIFFERENCE + HALF
        .set    AT_LOW_QUARTER, AT_B_DIFFERENCE + HALF
        .set    PRODUCT_FRAME, (AT_LOW_QUARTER + QUARTER + 1) / 2 * 16
.endm

// low = |low - high|, for runs of `limbs` and `high_limbs`. Operand 0 sets SIGN and operand 1
// completes it. A square needs no sign.
.macro  absolute_difference operand, low, limbs, high, high_limbs
        chain   sub_limb, \high_limbs, \low, \low, \high
    .if (\high_limbs) < (\limbs)
        chained sbcs, \low + \high_limbs, \low + \high_limbs, ZERO
    .endif
        paired_with cneg, \low, \low, cc
    .if \operand
        paired_with cinv, SIGN, SIGN, cc
    .elseif SQUARING == 0
        csetm   sign, cs
        pace    PAIRED
    .endif
        .set    i, 1
    .rept (\limbs) - 1
        paired_with cinv, \low + i, \low + i, cc
        .set    i, i + 1
    .endr
        paired_with ccmp, ZERO, \low, #0, cc    // the negation carries out of a zero limb
        .set    i, 1
    .rept (\limbs) - 1
        chained adcs, \low + i, \low + i, ZERO
        .set    i, i + 1
    .endr
.endm

// Step `index` of rd = rn + v or rn - v, as SIGN says, where v is the run `cross` of `limbs`.
// Clobbers v.
.macro  add_signed_limb index, rd, rn, cross, limbs
    .if BOTH(SQUARING, (\index) < (\limbs))
        sub_limb \index, \rd, \rn, \cross + \index
    .elseif SQUARING
        sub_limb \index, \rd, \rn, ZERO
    .elseif (\index) < (\limbs)
      .if (\index) == 0
        cmp     sign, #1
        pace    PAIRED
        paired  eor, \cross, \cross, SIGN
      .endif
      .if (\index) + 1 < (\limbs)
        paired  eor, \cross + \index + 1, \cross + \index + 1, SIGN
      .endif
        chained adcs, \rd, \rn, \cross + \index
    .else
        chained adcs, \rd, \rn, SIGN
    .endif
.endm

// ---- Inner level: a half product, in three parts so that it can overlap its neighbours ---------
//
// The operands are the `limbs` words at left[left_word] and right[right_word].

// Queues a0 b0. Touches only A0 and B0, so it may precede half_finish of the half before.
.macro  half_start left, left_word, right, right_word
        release_operands
        load    A0, QUARTER, \left, \left_word
    .if SQUARING == 0
        load    B0, QUARTER, \right, \right_word
    .endif
        queue_product A0, B0, QUARTER, 0
.endm

// Leaves the low quarter of the result at spill[spill_word], the rest of (1 + B) U in U, and the
// product of the differences queued. Three limbs gain nothing from a split: their other terms are
// queued, for Z.
.macro  half_continue limbs, left, left_word, right, right_word, spill, spill_word
        .set    UPPER, \limbs - QUARTER
        .set    B1, A1 + UPPER * (1 - SQUARING)
        .set    low_terms, queued
        load    A1, UPPER, \left, \left_word + QUARTER
    .if SQUARING == 0
        load    B1, UPPER, \right, \right_word + QUARTER
    .endif
    .if (\limbs) == 3
        open_sum Z, 6, 0
        queue_term A0, B1, 2
        queue_term A1, B0, 2
        queue_term A0 + 1, B1, 3
        queue_term A1, B0 + 1, 3
        queue_term A1, B1, 4
    .else
        queue_product A1, B1, UPPER, QUARTER
        .set    high_terms, queued
        open_sum U, 2 * QUARTER, 0
        retire_to low_terms
        .set    U_LIMBS, 2 * QUARTER + UPPER    // with a carry limb if the split is uneven
        open_sum U, U_LIMBS, 2 * QUARTER

        absolute_difference 0, A0, QUARTER, A1, UPPER
      .if SQUARING == 0
        retire_to low_terms + (high_terms - low_terms) / 2
        absolute_difference 1, B0, QUARTER, B1, UPPER
      .endif
        queue_product A0, B0, QUARTER, 0
        store   U, QUARTER, \spill, \spill_word
        retire_to high_terms

        .set    i, 0
      .rept 2 * (\limbs) - QUARTER
        .if i + QUARTER < U_LIMBS
        add_limb i, U + i, U + i, U + i + QUARTER
        .else
        add_limb i, U + i, U + i, ZERO
        .endif
        .set    i, i + 1
      .endr
        open_sum CROSS, 2 * QUARTER, 0
    .endif
        .set    half_terms, queued
.endm

// Leaves the half product in Z; without its low quarter, unless `whole` asks for that back from
// the stack.
.macro  half_finish limbs, whole
        retire_to half_terms
    .if (\limbs) > 3
        .set    i, 0
      .rept 2 * (\limbs) - QUARTER
        add_signed_limb i, U + i, U + i, CROSS, 2 * QUARTER
        .set    i, i + 1
        .if BOTH(\whole, i == 2 * QUARTER)
        load    Z, QUARTER, sp, AT_LOW_QUARTER
        .endif
      .endr
    .endif
.endm

// ---- Outer level -------------------------------------------------------------------------------

// Stores |low half - high half| of the operand at `base`, and the sign so far, on the stack.
.macro  outer_difference operand, base, word
        load    A1, LIMBS, \base, 0
    .if \operand
        load    SIGN, 1, sp, AT_SIGN
    .endif
        absolute_difference \operand, A1, HALF, A1 + HALF, LIMBS - HALF
        store   A1, HALF, sp, \word
    .if SQUARING == 0
        store   SIGN, 1, sp, AT_SIGN
    .endif
.endm

// A chain reads words of the result through three registers, each loaded three steps ahead.
#define STREAMED(k) (STREAM + MOD(k, 3))

// Loads out[word + index] for step `index`, if the chain has that many `steps`.
.macro  stream index, steps, word
    .if (\index) < (\steps)
        load    STREAMED(\index), 1, out, \word + \index
    .endif
.endm

// With a0 b0 in out[] and a1 b1 in Z: out[] = (1 + B) U.
.macro  outer_fold
        .set    Z_LIMBS, 2 * (LIMBS - HALF)
        load    STREAM, 3, out, HALF
        .set    i, 0
    .rept Z_LIMBS                               // Z = U / B
      .if i < HALF
        add_limb i, Z + i, Z + i, STREAMED(i)
        stream  i + 3, HALF, HALF
      .else
        add_limb i, Z + i, Z + i, ZERO
      .endif
        .set    i, i + 1
      .if i == HALF
        load    STREAM, 3, out, 0
      .endif
    .endr
    .if MOD(LIMBS, 2)
        chained adc, Z + Z_LIMBS, ZERO, ZERO
    .endif

        .set    i, 0
    .rept 2 * LIMBS - HALF                      // out[HALF + i] = U[i] + U[HALF + i]
      .if i < HALF
        add_limb i, STREAMED(i), STREAMED(i), Z + i
        store   STREAMED(i), 1, out, HALF + i
        stream  i + 3, HALF, 0
      .elseif i < Z_LIMBS + MOD(LIMBS, 2)
        add_limb i, Z + i - HALF, Z + i - HALF, Z + i
      .else
        add_limb i, Z + i - HALF, Z + i - HALF, ZERO
      .endif
        .set    i, i + 1
    .endr
        store   Z, Z_LIMBS, out, 2 * HALF
.endm

// With the product of the outer differences in Z: adds it to out[HALF...], or subtracts it.
.macro  outer_finish
    .if SQUARING == 0
        load    SIGN, 1, sp, AT_SIGN
    .endif
        .set    STEPS, 2 * LIMBS - HALF
        load    STREAM, 3, out, HALF
        .set    i, 0
    .rept STEPS
        .set    result, Z + MOD(i, 2 * HALF)
        add_signed_limb i, result, STREAMED(i), Z, 2 * HALF
        stream  i + 3, STEPS, HALF
      .if MOD(i, 2)
        store   result - 1, 2, out, HALF + i - 1
      .elseif i == STEPS - 1
        store   result, 1, out, HALF + i
      .endif
        .set    i, i + 1
    .endr
.endm

// out[0 .. 2 LIMBS) = in_a * in_b, or in_a^2 if `symmetric`. The body of a subroutine: it keeps the
// three pointers and clobbers every other numbered register.
.macro  karatsuba symmetric
        lay_out_product \symmetric
        half_start in_a, 0, in_b, 0
        sign_return_address
        open_frame PRODUCT_FRAME
        str     x30, [sp]
        .cfi_rel_offset x30, 0

        outer_difference 0, in_a, AT_A_DIFFERENCE
        half_continue HALF, in_a, 0, in_b, 0, out, 0

        half_start in_a, HALF, in_b, HALF
        half_finish HALF, 0
        store   U, 2 * HALF - QUARTER, out, QUARTER
    .if SQUARING == 0
        outer_difference 1, in_b, AT_B_DIFFERENCE
    .endif
        half_continue LIMBS - HALF, in_a, HALF, in_b, HALF, sp, AT_LOW_QUARTER

        half_start sp, AT_A_DIFFERENCE, sp, AT_B_DIFFERENCE
        half_finish LIMBS - HALF, 1
        outer_fold
        half_continue HALF, sp, AT_A_DIFFERENCE, sp, AT_B_DIFFERENCE, sp, AT_LOW_QUARTER
        half_finish HALF, 1
        outer_finish

        ldr     x30, [sp]
        .cfi_restore x30
        close_frame PRODUCT_FRAME
        authenticate_return_address
.endm
