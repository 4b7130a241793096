// The `neon` strategy: Montgomery reduction modulo a prime of no special form, with n = STEPS
// digits. common/neon_digits.inc has the form of an element and the meaning of h.
//
// Montgomery's quotient digit needs a multiplication of its own, and the next column waits for it.
// So only columns n - 2 and n - 1 take Montgomery's step. Those below are folded, which takes as
// many products and waits less. With F = 2^-56 mod p, a digit q in column i has the same value
// modulo p as q F in column i + 2:
//
//      for i < n - 2:      q[i] = the digit of column i
//                          add q[i] F from column i + 2 on, and carry the rest of column i
//      for the last two:   q[i] = -(column i) / p mod 2^28, signed
//                          add q[i] p from column i on, which clears its digit, and carry
//
// The digits of F and p are signed, and |F| < p / 2. The last pair of folded digits is signed too.
// Those before it count for too little to matter, and are unsigned, which is quicker.
//
// Karatsuba. The reduction continues the sums E, O and M of common/neon_product.inc. So a pair of
// digits of q times a pair of F or p takes three products, and no more additions. The lowest pairs
// of F and p are the exception. The next digits of q wait for their terms, so those are four plain
// products, added to whole columns. The factors of M are below 2h.
//
// Columns. T is a product or a sum of products. core/field/fp_tower_kernels.h lets the magnitudes
// m m' of those add up to 16. So a column of T is at most 32n h^2, as common/neon_product.inc
// shows. The reduction adds up to n products, each at most 2h * h, and a carry. The total is below
// 512 h^2 = 2^63:
//
//      field                   n       column, in h^2          p / R       |T| / R
//      bls12_381               14      448 + 28 + 1 = 477      2^-11.3     < 0.0074 p
//      alt_bn128, fp254bnb     10      320 + 20 + 1 = 341      < 2^-26     < 0.0001 p
//
// Value. An operand of magnitude m is below 0.76 m p, so |T| < 2 * 16 * (0.76 p)^2, which gives the
// last column of the table. Montgomery's last digit adds at most h p 2^(28(n-1)) / R = p / 2 to the
// result, and the last folded digit half of that. All the other digits add less than 0.001 p. So
// the result is below 0.759 p, and has magnitude 1. tools/derive/fields.py checks both bounds for
// every prime.

// Pair k has three sums, and a few sets of registers take turns. E[k] and M[k] end as the columns
// 2k and 2k + 1.
#define SUM_E(k) (PRODUCT_END + 3 + (k) % 3)
#define SUM_O(k) (PRODUCT_END + 6 + (k) % 4)
#define SUM_M(k) (PRODUCT_END + 10 + (k) % 4)
#define FOLD_END (PRODUCT_END + 14)

// The table has F_even and F_odd for each pair of F, and for all but the first F_odd - F_even too.
// After that comes a vector for each pair of p: p_even, p_odd, p_odd - p_even and 16 (-1 / p mod
// 2^28).
#define FOLDER_VECTORS ((STEPS + PAIRS - 1 + 3) / 4)
#define FOLDER FIRST_VECTOR
#define MODULUS(j) (FOLDER + FOLDER_VECTORS + (j) % 2)

// Pair i of q, and q_even - q_odd. When they have no terms left, they serve vector i of the result.
// They run downward, so that the first three lie above a product's registers.
#define QUOTIENT(i) (PRODUCT_END + 2 - 2 * (i))
#define DIFFERENCE(i) (QUOTIENT(i) - 1)

// The pair of columns that takes Montgomery's steps, and the one whose folded digits are signed.
#define MONTGOMERY_PAIR (PAIRS - 1)
#define SIGNED_PAIR (PAIRS - 2)

// ---- The two sources of E[k], O[k] and M[k] ----------------------------------------------------

.macro  sums_from_slots k
        OP(ldr Q(SUM_M(\k)), M_OF(\k))
        OP(ldp Q(SUM_E(\k)), Q(SUM_O(\k)), E_AND_O(\k))
.endm

// Any three sums will do that give the columns. O is 0, except that it holds the last column.
.macro  sums_from_wide k
        OP(ldp Q(SUM_E(\k)), Q(SUM_M(\k)), AT(left, 32 * \k))
    .if \k < HALF_COLUMNS - 1
        OP(movi V(SUM_O(\k)).2d, #0)
    .else
        OP(ldr Q(SUM_O(\k)), AT(left, 32 * HALF_COLUMNS))
        OP(sub V(SUM_M(\k)).2d, V(SUM_M(\k)).2d, V(SUM_O(\k)).2d)
    .endif
        OP(sub V(SUM_M(\k)).2d, V(SUM_M(\k)).2d, V(SUM_E(\k)).2d)
.endm

// ---- Terms -------------------------------------------------------------------------------------

// One of the sums of pair k += pair i of q times the digit in lane j of the range `constant`.
.macro  term_of_e k, i, constant, j
        OP(smlal  V(SUM_E(\k)).2d, V(QUOTIENT(\i)).2s, LANE(\constant, \j))
.endm

.macro  term_of_o k, i, constant, j
        OP(smlal2 V(SUM_O(\k)).2d, V(QUOTIENT(\i)).4s, LANE(\constant, \j))
.endm

.macro  term_of_m k, i, constant, j
        OP(smlal  V(SUM_M(\k)).2d, V(DIFFERENCE(\i)).2s, LANE(\constant, \j))
.endm

// Folded pair i meets pair j = k - 1 - i of F, whose digit for this sum is in lane 3j - 1 + part.
.macro  folded_term term, k, i, part
    .if (\k - 1 - \i >= 1) && (\k - 1 - \i < PAIRS)
        \term   \k, \i, FOLDER, %(3 * (\k - 1 - \i) - 1 + \part)
    .endif
.endm

.macro  folded_terms term, k, part
        for     i, 0, MONTGOMERY_PAIR, folded_term \term, \k, i, \part
.endm

// Montgomery's pair meets pair k - MONTGOMERY_PAIR of p.
.macro  montgomery_terms k
        term_of_e \k, MONTGOMERY_PAIR, MODULUS(\k - MONTGOMERY_PAIR), 0
        term_of_m \k, MONTGOMERY_PAIR, MODULUS(\k - MONTGOMERY_PAIR), 2
        term_of_o \k, MONTGOMERY_PAIR, MODULUS(\k - MONTGOMERY_PAIR), 1
.endm

.macro  load_modulus_pair j
        OP(ldr Q(MODULUS(\j)), AT(right, 16 * (FOLDER_VECTORS + \j)))
.endm

// Two steps make the factor of M from folded pair i.
.macro  copy_odd_digit i
        OP(dup D(DIFFERENCE(\i)), V(QUOTIENT(\i)).d[1])
.endm

.macro  subtract_odd_digit i
        OP(sub V(DIFFERENCE(\i)).2s, V(QUOTIENT(\i)).2s, V(DIFFERENCE(\i)).2s)
.endm

// ---- Whole columns -----------------------------------------------------------------------------

// Column 2k + 1 = M[k] + E[k] + O[k], and column 2k = E[k] + O[k-1] + the carry from below.
.macro  fold_columns k
        OP(add V(SUM_M(\k)).2d, V(SUM_M(\k)).2d, V(SUM_E(\k)).2d)
    .if \k > 0
        OP(add V(SUM_E(\k)).2d, V(SUM_E(\k)).2d, V(SUM_O(\k - 1)).2d)
    .endif
        OP(add V(SUM_M(\k)).2d, V(SUM_M(\k)).2d, V(SUM_O(\k)).2d)
    .if \k > SIGNED_PAIR
        carry_signed SUM_E(\k), SUM_M(\k - 1)
    .elseif \k > 0
        carry_unsigned SUM_E(\k), SUM_M(\k - 1)
    .endif
.endm

// Adds folded pair k - 1 times the lowest pair of F. From here on, O[k] counts in column 2k + 2
// alone.
.macro  lowest_folded_terms k
        add_digit_times_constant SUM_M(\k), QUOTIENT(\k - 1), 0, FOLDER, 1
        add_digit_times_constant SUM_E(\k), QUOTIENT(\k - 1), 0, FOLDER, 0
        add_digit_times_constant SUM_M(\k), QUOTIENT(\k - 1), 1, FOLDER, 0
        add_digit_times_constant SUM_O(\k), QUOTIENT(\k - 1), 1, FOLDER, 1
.endm

// digit = -sum / p mod 2^28, signed. The table's factor of 16 brings it to the top of its lane.
// Then digit times the lowest pair of p is added to the columns `sum` and `next`.
.macro  montgomery_step digit, sum, next
        OP(xtn  V(\digit).2s, V(\sum).2d)
        OP(mul  V(\digit).2s, V(\digit).2s, LANE(MODULUS(0), 3))
        OP(sshr V(\digit).2s, V(\digit).2s, #32 - DIGIT_BITS)
        add_digit_times_constant \sum,  \digit, 0, MODULUS(0), 0
        add_digit_times_constant \next, \digit, 0, MODULUS(0), 1
.endm

// Clears the digits of the last two low columns. Both carries are then exact.
.macro  montgomery_pair k
        montgomery_step QUOTIENT(\k), SUM_E(\k), SUM_M(\k)
        carry_unsigned SUM_M(\k), SUM_E(\k)
        montgomery_step DIFFERENCE(\k), SUM_M(\k), SUM_O(\k)
        OP(zip1 V(QUOTIENT(\k)).2d, V(QUOTIENT(\k)).2d, V(DIFFERENCE(\k)).2d)
        subtract_odd_digit \k
.endm

// Vector i of the result starts as the low halves of its two columns. Those of the last are
// O[k-1] and carries alone. The carry out of it is 0, since the result is below p and so fits.
.macro  carry_result_pair k, i
    .if \k < HALF_COLUMNS
        carry_signed SUM_M(\k), SUM_E(\k)
        OP(uzp1 V(QUOTIENT(\i)).4s, V(SUM_E(\k)).4s, V(SUM_M(\k)).4s)
    .else
        carry_signed SUM_O(\k - 1), SUM_M(\k - 1)
        OP(srshr V(SUM_M(\k)).2d, V(SUM_O(\k - 1)).2d, #DIGIT_BITS)
        OP(uzp1 V(QUOTIENT(\i)).4s, V(SUM_O(\k - 1)).4s, V(SUM_M(\k)).4s)
    .endif
.endm

.macro  output_result_pair i, output
        OP(shl  V(QUOTIENT(\i)).4s, V(QUOTIENT(\i)).4s, #32 - DIGIT_BITS)
        OP(sshr V(QUOTIENT(\i)).4s, V(QUOTIENT(\i)).4s, #32 - DIGIT_BITS)
        \output QUOTIENT(\i), DIFFERENCE(\i), %(16 * \i)
.endm

// Pair k has all its terms of F. It gives a pair of digits of q, or of the result.
.macro  finish_pair k
    .if \k < SIGNED_PAIR
        carry_unsigned SUM_M(\k), SUM_E(\k)
        unsigned_digits QUOTIENT(\k), SUM_E(\k), SUM_M(\k)
    .elseif \k == SIGNED_PAIR
        carry_signed SUM_M(\k), SUM_E(\k)
        signed_digits QUOTIENT(\k), SUM_E(\k), SUM_M(\k)
    .elseif \k == MONTGOMERY_PAIR
        montgomery_pair \k
    .else
        carry_result_pair \k, %(\k - PAIRS)
    .endif
.endm

// ---- Schedule ----------------------------------------------------------------------------------
//
// In round k, pair k + 1 is loaded, pair k takes its terms, pair k - 1 is finished and pair k - 2
// is output. Pair PAIRS takes Montgomery's terms after its round, in which their digits are made.

.macro  fold_terms k
        within  \k - 2, MONTGOMERY_PAIR, copy_odd_digit
        folded_terms term_of_e, \k, 0
        within  \k - 2, MONTGOMERY_PAIR, subtract_odd_digit
        folded_terms term_of_o, \k, 1
        folded_terms term_of_m, \k, 2
    .if \k > PAIRS
        montgomery_terms \k
    .endif
.endm

.macro  fold_round k, source, output
    .if (\k > 1) && (\k <= PAIRS)
        lowest_folded_terms %(\k - 1)
    .endif
        begin_interleave
        within  \k,     HALF_COLUMNS, fold_terms
        within  \k + 1, HALF_COLUMNS, sums_\source
        interleave_with
        within  \k - 1, 2 * PAIRS, finish_pair
        within  \k - 2 - PAIRS, PAIRS, output_result_pair, \output
        end_interleave
    .if \k == PAIRS
        montgomery_terms \k
    .endif
        within  \k + 2 - PAIRS, PAIRS, load_modulus_pair
        within  \k, HALF_COLUMNS, fold_columns
.endm

// The first rounds have few terms and wait for their carries, so they overlap the product's tail.
// Clobbers `right`, and the vectors below FOLD_END.
.macro  fold_reduction field, source, output, tail
        address_of right, limb64_\field\()_fold_digits
        begin_interleave
        \tail
        interleave_with
        fold_round -1, \source, \output
        load_vector_range FOLDER, 2, right
        for     k, 0, 3, fold_round k, \source, \output
        end_interleave
        load_vector_range FOLDER + 2, FOLDER_VECTORS - 2, right, 32
        for     k, 3, 2 * PAIRS + 2, fold_round k, \source, \output
.endm
