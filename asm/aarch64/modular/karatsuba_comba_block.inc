// Montgomery reduction of one block, by columns: reduce_0 of karatsuba_comba_digits.inc.
//
// Column k of t + q m has the terms q[i] m[j] with i + j = k. Up to column 7, q[k] is chosen last,
// to make the column's word zero. The terms with neither index 0 are taken in pairs, by Karatsuba's
// identity for any number of parts (Scott, "Missing a trick: Karatsuba variations"):
//
//      q[i] m[j] + q[j] m[i] = d[i] + d[j] - (q[i] - q[j])(m[i] - m[j]),    with d[i] = q[i] m[i].
//
// So a column is a term for each pair, plus the sum of d[i] over its indices, and that sum changes
// by one d[i] from each column to the next. There are 43 word products in place of 64. A column may
// be negative on the way, modulo B^3. Its whole sum is not, and is below 10 B^2.

// For each pair 1 <= i < j <= 7, two words follow the padded modulus: |m[i] - m[j]|, and a mask
// that is set unless m[i] < m[j].
#define AT_PAIR(i, j) (MODULUS_WORDS / 8 + ((j) - 1) * ((j) - 2) + 2 * ((i) - 1))

pairs   .req    x3                              // the modulus, plus the size of a form
minus_inverse .req x4
        .set    QUOTIENT, 5                     // a block
#define COLUMN(k) (QUOTIENT + BLOCK + (k) % 4)  /* column k sums in COLUMN(k) to COLUMN(k + 2) */
        .set    DIAGONALS, QUOTIENT + BLOCK + 4 // three words: the sum of the column's d[i]
        .set    TERMS, DIAGONALS + 3            // two sets of three words, which terms take in turn
#define TERM_LOW (TERMS + 3 * turn)
#define TERM_HIGH (TERM_LOW + 1)
#define TERM_SIGN (TERM_LOW + 2)
        .set    GAP, TERMS + 6                  // |q[i] - q[j]|
        .set    WORD_OF_T, GAP + 1

// ---- The table ---------------------------------------------------------------------------------

.macro  tabulate_pair i, j
        OP(subs x1, X(QUOTIENT + \i), X(QUOTIENT + \j))
        cneg    x1, x1, cc
        proof_hint SYMBOL(setup), 1, by_cases, %(\i), %(\j)
        csetm   x2, cs
        store   1, 2, pairs, AT_PAIR(\i, \j)
.endm

.macro  tabulate_pairs_below j
        for     first, 1, \j, tabulate_pair first, \j
.endm

// Fills the table of the modulus at x0, whose forms have x1 words.
.macro  tabulate_differences
        add     pairs, x0, x1, lsl #3
        load    QUOTIENT, BLOCK, x0, MODULUS_WORDS / 8
        for     second, 2, BLOCK, tabulate_pairs_below second
.endm

// ---- Terms -------------------------------------------------------------------------------------

// A term's additions are deferred (interleave.inc) until the next term has been multiplied.

// Ends a term: (r2 : r1 : r0) += its two words and `top`. The chain starts with `first`, which is
// adds, or adcs to take the carry flag.
.macro  accumulate_term first, r0, r1, r2, top
        DEFER(\first X(\r0), X(\r0), X(TERM_LOW))
        DEFER(adcs X(\r1), X(\r1), X(TERM_HIGH))
        DEFER(adc X(\r2), X(\r2), X(\top))
        .set    turn, 1 - turn
.endm

// Starts the term q[i] m[j].
.macro  multiply_term i, j
        load    TERM_HIGH, 1, in_b, MODULUS_WORDS / 8 + \j
        OP(mul X(TERM_LOW), X(QUOTIENT + \i), X(TERM_HIGH))
        OP(umulh X(TERM_HIGH), X(QUOTIENT + \i), X(TERM_HIGH))
        catch_up
.endm

// Column i + j -= (q[i] - q[j])(m[i] - m[j]), where -x = (x ^ mask) + 1.
.macro  paired_terms i, j
        load    TERM_HIGH, 2, pairs, AT_PAIR(\i, \j)
        OP(subs X(GAP), X(QUOTIENT + \i), X(QUOTIENT + \j))
        OP(cneg X(GAP), X(GAP), cc)
        proof_hint SYMBOL(reduce_0), %(GAP), by_cases, %(\i), %(\j)
        OP(cinv X(TERM_SIGN), X(TERM_SIGN), cc)
        OP(mul X(TERM_LOW), X(GAP), X(TERM_HIGH))
        OP(umulh X(TERM_HIGH), X(GAP), X(TERM_HIGH))
        catch_up
        DEFER(eor X(TERM_LOW), X(TERM_LOW), X(TERM_SIGN))
        DEFER(eor X(TERM_HIGH), X(TERM_HIGH), X(TERM_SIGN))
        DEFER(cmp X(TERM_SIGN), #1)
        accumulate_term adcs, COLUMN(\i + \j), COLUMN(\i + \j + 1), COLUMN(\i + \j + 2), TERM_SIGN
.endm

// Column k += what q[k - 1] m[0] leaves: its high half, and a carry unless the word that its low
// half clears was zero.
.macro  clearing_term k
        load    TERM_HIGH, 1, in_b, MODULUS_WORDS / 8
        OP(umulh X(TERM_HIGH), X(QUOTIENT + \k - 1), X(TERM_HIGH))
        catch_up
        DEFER(cmp X(COLUMN(\k - 1)), #1)
        add_word_to_column \k, adcs, TERM_HIGH
        .set    turn, 1 - turn
.endm

// DIAGONALS += d[i], which also waits in the frame to be taken out again.
.macro  diagonal_enters i
        multiply_term \i, \i
        DEFER(stp X(TERM_LOW), X(TERM_HIGH), AT(sp, 16 * (\i - 1)))
        accumulate_term adds, DIAGONALS, DIAGONALS + 1, DIAGONALS + 2, ZERO
.endm

.macro  diagonal_leaves i
        load    TERM_LOW, 2, sp, 2 * (\i - 1)
        catch_up
        DEFER(subs X(DIAGONALS), X(DIAGONALS), X(TERM_LOW))
        DEFER(sbcs X(DIAGONALS + 1), X(DIAGONALS + 1), X(TERM_HIGH))
        DEFER(sbc X(DIAGONALS + 2), X(DIAGONALS + 2), xzr)
        .set    turn, 1 - turn
.endm

// ---- Columns -----------------------------------------------------------------------------------

.macro  add_word_to_column k, first, addend
        DEFER(\first X(COLUMN(\k)), X(COLUMN(\k)), X(\addend))
        DEFER(adcs X(COLUMN(\k + 1)), X(COLUMN(\k + 1)), xzr)
        DEFER(adc X(COLUMN(\k + 2)), X(COLUMN(\k + 2)), xzr)
.endm

// Sums column k, from 1 to 14. The terms that wait for q[k - 1] come last.
.macro  reduction_column k
        DEFER(mov X(COLUMN(\k + 2)), xzr)
    .if (\k) < BLOCK
        DEFER(ldr X(WORD_OF_T), AT(out, 8 * \k))
        add_word_to_column \k, adds, WORD_OF_T
        multiply_term 0, \k
        accumulate_term adds, COLUMN(\k), COLUMN(\k + 1), COLUMN(\k + 2), ZERO
    .endif
    .if (\k) <= BLOCK
        for     low_index, 2, (\k + 1) / 2, paired_terms low_index, \k - low_index
        clearing_term \k
      .if (\k) >= 2
        diagonal_enters \k - 1
      .endif
      .if (\k) >= 3
        paired_terms 1, \k - 1
      .endif
    .else
        for     low_index, \k - BLOCK + 1, (\k + 1) / 2, paired_terms low_index, \k - low_index
        diagonal_leaves \k - BLOCK
    .endif
    .if (\k) >= 2
        DEFER(adds X(COLUMN(\k)), X(COLUMN(\k)), X(DIAGONALS))
        DEFER(adcs X(COLUMN(\k + 1)), X(COLUMN(\k + 1)), X(DIAGONALS + 1))
        DEFER(adc X(COLUMN(\k + 2)), X(COLUMN(\k + 2)), X(DIAGONALS + 2))
    .endif
    .if (\k) < BLOCK
        DEFER(mul X(QUOTIENT + \k), X(COLUMN(\k)), minus_inverse)
    .else
        DEFER(str X(COLUMN(\k)), AT(in_a, 8 * (\k - BLOCK)))
    .endif
.endm

subroutine SYMBOL(reduce_0)
        enter_frame 0, 2 * (BLOCK - 1)
        ldp     minus_inverse, pairs, [in_b, #MODULUS_MINUS_INVERSE]    // and the words of a form
        load    COLUMN(0), 1, out, 0
        OP(mul X(QUOTIENT), X(COLUMN(0)), minus_inverse)
        add     pairs, in_b, pairs, lsl #3
        for     i, 1, 3, OP(mov X(COLUMN(i)), xzr)
        for     i, 0, 3, OP(mov X(DIAGONALS + i), xzr)
        .set    turn, 0
        for     column, 1, 2 * BLOCK - 1, reduction_column column
        store   QUOTIENT, BLOCK, out, 0
        catch_up
        store   COLUMN(2 * BLOCK - 1), 1, in_a, BLOCK - 1
        proof_hint SYMBOL(reduce_0), %(COLUMN(2 * BLOCK)), is_zero
        leave_frame
        ret
end_function SYMBOL(reduce_0)
