// Montgomery reduction, column by column.
//
// As p = -1 mod 2^64, the quotient q that makes t + q p a multiple of R needs no multiplication:
// it is the low half of t + q (p + 1), and the high half is the result. The ZERO_LIMBS low limbs of
// p + 1 cost nothing, and put each limb of q that many columns ahead of its first use.
//
// Where the odd part of p + 1 is a limb shorter than its non-zero limbs, q is multiplied by that
// instead, and each finished column is shifted into place. This saves LIMBS terms.

// Names the sizes and registers of a reduction.
.macro  lay_out_reduction
        .set    SHIFT, 0
    .if ODD_LIMBS < LIMBS - ZERO_LIMBS
        .set    SHIFT, TWOS - 64 * ZERO_LIMBS
    .endif
        .set    MODULUS, 2                      // ODD_LIMBS limbs of p + 1, or of its odd part
        .set    INPUT, MODULUS + ODD_LIMBS      // a limb of each addend
        .set    OVERFLOW, INPUT + 2             // what a shifted column passes to the next
        .set    WINDOW, OVERFLOW + 1            // the limbs of q still in use, then three of sum
        .set    WINDOW_LIMBS, ODD_LIMBS + ZERO_LIMBS + 2
        open_queue WINDOW + WINDOW_LIMBS, 0
.endm

// Queues column `column` of q times the modulus, oldest limb of q first.
.macro  queue_quotient_column column
        .set    row, 0
    .rept LIMBS
      .if BOTH(row <= (\column), (\column) - row < ODD_LIMBS)
        queue_term SUM_LIMB(row), MODULUS + \column - row, ZERO_LIMBS + \column
      .endif
        .set    row, row + 1
    .endr
.endm

// Adds limb `k` of the input to column k, before its terms.
.macro  add_input k, addends
        .set    i, 0
    .rept \addends
      .if BOTH((\k) < written, (\k) + 1 < SUM_LIMBS)
        add_to_limb 0, \k, INPUT + i
        add_to_limb 1, \k + 1, ZERO
      .else
        add_to_limb 0, \k, INPUT + i
      .endif
        .set    i, i + 1
    .endr
.endm

// Shifts the finished column `k` into place and adds limb k of the input. OVERFLOW stays below
// 2^SHIFT + 3.
.macro  shift_and_add_input k, addends
        .set    finished, SUM_LIMB(\k)
        .set    spare, SUM_LIMB(\k + 3)         // the limb of q that has just had its last use
    .if (\k) == SUM_LIMBS
        paired  add, finished, OVERFLOW, INPUT
      .if \addends == 2
        paired  add, finished, finished, INPUT + 1
      .endif
    .else
        paired_with lsr, spare, finished, #(64 - SHIFT)
        paired_with lsl, finished, finished, #SHIFT
        .set    i, 0
      .rept \addends
        chained adds, finished, finished, INPUT + i
        chained adc, spare, spare, ZERO
        .set    i, i + 1
      .endr
        chained adds, finished, finished, OVERFLOW
        chained adc, OVERFLOW, spare, ZERO
    .endif
.endm

// out[0 .. LIMBS) = t / R mod p, in [0, 2p). t < p R is the wide value at in_a, or if `addends` is
// 2, its sum with the one that follows it. The body of a subroutine: it keeps both pointers and
// clobbers every other numbered register but LINK.
.macro  montgomery field, addends
        lay_out_reduction
        load    WINDOW, ZERO_LIMBS, in_a, 0
    .if SHIFT
        address_of x2, limb64_\field\()_odd
        load    MODULUS + 2, ODD_LIMBS - 2, x2, 2
        load    MODULUS, 2, x2, 0
    .else
        address_of x2, limb64_\field\()_p_plus_1
        load    MODULUS + 2, ODD_LIMBS - 2, x2, ZERO_LIMBS + 2
        load    MODULUS, 2, x2, ZERO_LIMBS
    .endif
        open_sum WINDOW, ZERO_LIMBS + LIMBS + ODD_LIMBS, ZERO_LIMBS, WINDOW_LIMBS

    .if \addends == 2
        load    WINDOW + ZERO_LIMBS, ZERO_LIMBS, in_a, 2 * LIMBS
        chain   add_limb, ZERO_LIMBS, WINDOW, WINDOW, WINDOW + ZERO_LIMBS
      .if SHIFT
        chained adc, OVERFLOW, ZERO, ZERO
      .else
        add_to_limb 1, ZERO_LIMBS, ZERO
      .endif
    .elseif SHIFT
        paired  orr, OVERFLOW, ZERO, ZERO
    .endif
        queue_quotient_column 0

        .set    position, ZERO_LIMBS
    .rept 2 * LIMBS - ZERO_LIMBS
        .set    column_terms, queued
        queue_quotient_column position - ZERO_LIMBS + 1
      .if SHIFT
        load_input position, \addends
        retire_to column_terms
        shift_and_add_input position, \addends
      .else
        .if position == ZERO_LIMBS
        load_input position, \addends
        .endif
        add_input position, \addends
        .if position + 1 < 2 * LIMBS
        load_input position + 1, \addends
        .endif
        retire_to column_terms
      .endif
      .if position >= LIMBS
        store   SUM_LIMB(position), 1, out, position - LIMBS
      .endif
        .set    position, position + 1
    .endr
.endm

.macro  load_input k, addends
        load    INPUT, 1, in_a, \k
    .if \addends == 2
        load    INPUT + 1, 1, in_a, 2 * LIMBS + \k
    .endif
.endm
