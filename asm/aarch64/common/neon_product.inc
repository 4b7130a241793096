// The `neon` strategy: the columns of a product x y, in both lanes at once. neon_digits.inc has the
// form of the factors, and the meaning of h.
//
// Column c is the sum of x[i] y[j] over i + j = c. One level of Karatsuba splits each factor into
// its even and its odd digits, and takes three products of half the length:
//
//      E = x_even y_even,      O = x_odd y_odd,      M = (x_even - x_odd) (y_odd - y_even).
//
// This file leaves their columns in the stack frame, and neon_columns.inc adds them up:
//
//      column 2k = E[k] + O[k-1],      column 2k + 1 = E[k] + O[k] + M[k].
//
// Bounds in 32 bits. An operand has a magnitude of at most 4. A factor is an operand, its double,
// or the sum or difference of its two parts, so its magnitude is at most 8. Its digits are then at
// most 8 h, and their differences in M are below 16 h. Both fit their lanes.
//
// Bounds in 64 bits. From there on, columns are only added and subtracted, modulo 2^64. So E, O and
// M may wrap, and only the whole column must fit. It has at most n = USED_DIGITS terms. For
// operands of magnitudes m and m' it is therefore at most
//
//      n m m' h^2      in a product lane by lane, and
//      2n m m' h^2     in Fp2, where it is a column of a0 b0 - a1 b1 or of a0 b1 + a1 b0.
//
// Each reduction adds its own terms to that, and shows that the total is below 512 h^2.
//
// The arithmetic comes first. The last section has the order in which it is done.

#include "asm/aarch64/common/neon_digits.inc"

// ---- Registers and frame -----------------------------------------------------------------------

// E, O and M each have this many columns.
#define HALF_COLUMNS (2 * PAIRS - 1)

// Column k of E is summed in SUM(k), that of O in the register after it, and that of M in
// MIDDLE_SUM(k). Two sets take turns.
#define SUM(k) (FIRST_VECTOR + 2 * ((k) & 1))
#define MIDDLE_SUM(k) (FIRST_VECTOR + 2 + ((k) & 1))

// The register ranges of x and y, and the first register that a product leaves alone.
#define LHS (FIRST_VECTOR + 4)
#define RHS (LHS + PAIRS)
#define PRODUCT_END (RHS + PAIRS)

// Slot k, at sp + SLOT(k), keeps E[k], O[k] and M[k]. The register `slots` points to the middle
// slot, from where ldp and stp reach them all.
slots   .req x3
#define SLOT(k) (SLOTS_AT + 48 * (k))
#define E_AND_O(k) AT(slots, SLOT(k) - SLOT(PAIRS))
#define M_OF(k) AT(sp, SLOT(k) + 32)

// ---- Factors -----------------------------------------------------------------------------------
//
// A kernel says what it multiplies by two macros. One loads vector i of its operands, a at `left`
// and b at `right`. The other turns that into vector i of x and y, and may use the register SCRATCH
// and the next.

// Vectors are loaded two at a time, so an odd i has nothing left to do.
.macro  load_operand range, base, i
    .if (\i % 2 == 0) && (\i + 1 < PAIRS)
        OP(ldp Q(\range + \i), Q(\range + \i + 1), AT(\base, 16 * \i))
    .elseif \i % 2 == 0
        OP(ldr Q(\range + \i), AT(\base, 16 * \i))
    .endif
.endm

.macro  load_one_operand i
        load_operand LHS, left, \i
.endm

.macro  load_two_operands i
        load_operand LHS, left, \i
        load_operand RHS, right, \i
.endm

// x = a and y = b.
.macro  plain_factors i
.endm

// x = a and y = 2a, as square_columns needs them.
.macro  doubled_factors i
        OP(add V(RHS + \i).4s, V(LHS + \i).4s, V(LHS + \i).4s)
.endm

// x = (a0 + a1, 2 a1) and y = (a0 - a1, a0). Their product is a^2 in Fp2.
.macro  fp2_square_factors i
        OP(trn2 V(SCRATCH).4s,     V(LHS + \i).4s, V(LHS + \i).4s)      // (a1, a1)
        OP(ushr V(SCRATCH + 1).2d, V(LHS + \i).2d, #32)                 // (a1, 0)
        OP(trn1 V(RHS + \i).4s,    V(LHS + \i).4s, V(LHS + \i).4s)      // (a0, a0)
        OP(add  V(LHS + \i).4s,    V(LHS + \i).4s, V(SCRATCH).4s)
        OP(sub  V(RHS + \i).4s,    V(RHS + \i).4s, V(SCRATCH + 1).4s)
.endm

// Once E and O are done with vector i, its low half becomes a digit of the factors of M.
.macro  middle_factors i
        OP(dup D(SCRATCH),     V(LHS + \i).d[1])
        OP(dup D(SCRATCH + 1), V(RHS + \i).d[1])
        OP(sub V(LHS + \i).2s,    V(LHS + \i).2s,    V(SCRATCH).2s)     // x_even - x_odd
        OP(sub V(RHS + \i).2s,    V(SCRATCH + 1).2s, V(RHS + \i).2s)    // y_odd - y_even
.endm

// ---- Terms -------------------------------------------------------------------------------------
//
// A column takes its terms i, j by rising i, so its first has i = 0 or the last j.

// Column `sum` += the product of the low halves of vectors i of LHS and j of the range `factor`.
.macro  low_term sum, i, factor, j
    .if (\i == 0) || (\j == PAIRS - 1)
        OP(smull V(\sum).2d, V(LHS + \i).2s, V(\factor + \j).2s)
    .else
        OP(smlal V(\sum).2d, V(LHS + \i).2s, V(\factor + \j).2s)
    .endif
.endm

// The same for the high halves. If USED_DIGITS is odd, the last of those is 0 and has no terms.
#define ODD_DIGITS (USED_DIGITS / 2)
.macro  high_term sum, i, factor, j
    .if (\i < ODD_DIGITS) && (\j < ODD_DIGITS)
      .if (\i == 0) || (\j == ODD_DIGITS - 1)
        OP(smull2 V(\sum).2d, V(LHS + \i).4s, V(\factor + \j).4s)
      .else
        OP(smlal2 V(\sum).2d, V(LHS + \i).4s, V(\factor + \j).4s)
      .endif
    .endif
.endm

// Term i, j of E and O, and of M.
.macro  halves_term i, j
        low_term  SUM(\i + \j),     \i, RHS, \j
        high_term SUM(\i + \j) + 1, \i, RHS, \j
.endm

.macro  middle_term i, j
        low_term MIDDLE_SUM(\i + \j), \i, RHS, \j
.endm

// A square has y = 2x, so its term i < j stands for term j, i as well. Term i, i needs x alone.
.macro  square_halves_term i, j
    .if \i < \j
        halves_term \i, \j
    .elseif \i == \j
        low_term  SUM(\i + \j),     \i, LHS, \i
        high_term SUM(\i + \j) + 1, \i, LHS, \i
    .endif
.endm

// In M that term is -(x_even - x_odd)^2. The first and the last column have no other.
.macro  square_middle_term i, j
    .if \i < \j
        middle_term \i, \j
    .elseif \i == \j
      .if (\i == 0) || (\i == PAIRS - 1)
        OP(movi V(MIDDLE_SUM(\i + \j)).2d, #0)
      .endif
        OP(smlsl V(MIDDLE_SUM(\i + \j)).2d, V(LHS + \i).2s, V(LHS + \i).2s)
    .endif
.endm

// ---- Columns -----------------------------------------------------------------------------------

// O[k] = 0, if it has no terms.
.macro  clear_empty_column k
    .if \k > 2 * (ODD_DIGITS - 1)
        OP(movi V(SUM(\k) + 1).2d, #0)
    .endif
.endm

.macro  store_halves k
        OP(stp Q(SUM(\k)), Q(SUM(\k) + 1), E_AND_O(\k))
.endm

.macro  store_middle k
        OP(str Q(MIDDLE_SUM(\k)), M_OF(\k))
.endm

// ---- Schedule ----------------------------------------------------------------------------------
//
// There are two passes over the columns, for E and O and then for M. In round k a pass sums column
// k, and does its chores for other columns. Those wait for the first few terms, by which time the
// last product of column k - 1 is ready to be stored. Rounds before 0 and after the last column
// have chores alone.

// Round k: `term i, j` for each i + j = k, and `chores` after the first `lead` of them.
.macro  product_round k, term, lead, chores:vararg
    .if \k < PAIRS
        .set    .Lfrom, 0
        .set    .Lbelow, \k + 1
    .else
        .set    .Lfrom, \k + 1 - PAIRS
        .set    .Lbelow, PAIRS
    .endif
        .set    .Lsplit, .Lfrom + \lead
    .if .Lsplit > .Lbelow
        .set    .Lsplit, .Lbelow
    .endif
        for     index, .Lfrom, .Lsplit, \term %(index), %(\k - index)
        \chores
        for     index, .Lsplit, .Lbelow, \term %(index), %(\k - index)
.endm

// The registers of column k - 1 serve as scratch between its store and column k + 1.
.macro  halves_chores k, loader, factors
        .set    SCRATCH, SUM(\k - 1)
        within  \k - 1,     HALF_COLUMNS, store_halves
        within  \k + 4,     PAIRS,        \loader
        within  \k + 2,     PAIRS,        \factors
        within  \k - PAIRS, PAIRS,        middle_factors
.endm

.macro  unseeded_halves_chores k, loader, factors
        halves_chores \k, \loader, \factors
        within  \k + 1, HALF_COLUMNS, clear_empty_column
.endm

// The rounds of M from this one on are a product's tail, and all before is its head. A reduction
// may overlap the tail, which leaves alone slots 0 to 3, the first two vector registers, and those
// from PRODUCT_END on.
#define TAIL_FROM 5

.macro  middle_rounds term, from, below
        for     k, \from, \below, product_round k, \term, 3, within k - 1, HALF_COLUMNS, store_middle
.endm

.macro  product_passes loader, factors, halves, middle
        add     slots, sp, #SLOT(PAIRS)
        for     k, -4, HALF_COLUMNS + 1, \
                product_round k, \halves, 2, unseeded_halves_chores k, \loader, \factors
        middle_rounds \middle, 0, TAIL_FROM
.endm

// A head and then its tail fill the slots for x y, or for x^2. They clobber `slots` and the vectors
// below PRODUCT_END.
.macro  product_head loader, factors
        product_passes \loader, \factors, halves_term, middle_term
.endm

.macro  product_tail
        middle_rounds middle_term, TAIL_FROM, (HALF_COLUMNS+1)
.endm

.macro  square_head loader, factors
        product_passes \loader, \factors, square_halves_term, square_middle_term
.endm

.macro  square_tail
        middle_rounds square_middle_term, TAIL_FROM, (HALF_COLUMNS+1)
.endm
