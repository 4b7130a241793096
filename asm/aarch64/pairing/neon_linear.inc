// The `neon` strategy: sums and small multiples in a pairing's field. common/neon_digits.inc has
// the form of an element and the meaning of h.
//
// An element is short enough to lie whole in one of three register ranges. No value in them has a
// magnitude above 15, so its digits fit their lanes.

#define RANGE_VECTORS 7
#define A FIRST_VECTOR
#define B (A + RANGE_VECTORS)
#define C (B + RANGE_VECTORS)

// to = lhs + rhs or lhs - rhs, by the instruction `add` or `sub`.
.macro  on_elements insn, to, lhs, rhs
        for     i, 0, PAIRS, OP(\insn V(\to + i).4s, V(\lhs + i).4s, V(\rhs + i).4s)
.endm

// to = (-from1, -from0). The ranges differ.
.macro  negate_and_swap to, from
        for     i, 0, PAIRS, OP(neg   V(\to + i).4s, V(\from + i).4s)
        for     i, 0, PAIRS, OP(rev64 V(\to + i).4s, V(\to + i).4s)
.endm

// to = i from = (-from1, from0), and to = -i from = (from1, -from0).
.macro  times_i to, from
        negate_and_swap \to, \from
        on_elements trn1, \to, \to, \from
.endm

.macro  times_minus_i to, from
        negate_and_swap \to, \from
        on_elements trn2, \to, \from, \to
.endm

// ---- Reducing a small multiple -----------------------------------------------------------------
//
// r = X - q p, for X = f A or X = f A + B. Here f <= 12 and X has a magnitude of at most 12 * 15,
// so |X| < 180 * 0.76 p < 137 p. The quotient q is X / p, rounded, by the leading bits of both. If
// A has magnitude 1, f may be up to 54.
//
// Leading bits are a number's top digit, followed by LEADING_SHIFT bits of the next. Those of A or
// B are wrong by what they leave out, and the reciprocal of those of p is rounded down:
//
//      field       LEADING_SHIFT   bits of p   A or B is off by    reciprocal   X / p is off by
//      bls12_381        0          106513      < 7.6               20161        < 0.008
//      alt_bn128       12           12388      < 1.1               173347       < 0.003
//      fp254bnb        12            9507      < 1.1               225875       < 0.003
//
// The last column is 13 times the error of A over the bits of p, plus 137 over the reciprocal. With
// f = 54 it stays below 0.009. So |r| < 0.51 p, which is magnitude 1.
//
// The leading bits of X are below 137 * 106513 < 2^24, and a column of r is at most
// (180 + 137) h < 2^36, so nothing comes near to overflowing.

// Range C gives way to these. Two sets of columns take turns.
#define LOW_COLUMN(k) (C + 2 * ((k) % 2))
#define HIGH_COLUMN(k) (LOW_COLUMN(k) + 1)
#define MULTIPLE (C + 4)                        // -q
#define FACTOR (C + 5)                          // f
#define PRIME_VECTORS ((STEPS + 1 + 3) / 4)
#define PRIME (C + 6)                           // the digits of p, and then the reciprocal

// to = the leading bits of the register range `from`.
.macro  leading_bits to, from
        OP(dup V(\to).2d, V(\from + PAIRS - 1).d[1])
    .if LEADING_SHIFT
        OP(shl  V(\to).2s, V(\to).2s, #LEADING_SHIFT)
        OP(ssra V(\to).2s, V(\from + PAIRS - 1).2s, #DIGIT_BITS - LEADING_SHIFT)
    .endif
.endm

// Sets MULTIPLE. The table's reciprocal is negated. It has 31 fractional bits, which sqrdmulh
// rounds away.
.macro  nearest_multiple amount, with_b
        leading_bits MULTIPLE, A
    .if \amount != 1
        OP(mul V(MULTIPLE).4s, V(MULTIPLE).4s, V(FACTOR).4s)
    .endif
    .if \with_b
        leading_bits LOW_COLUMN(0), B
        OP(add V(MULTIPLE).4s, V(MULTIPLE).4s, V(LOW_COLUMN(0)).4s)
    .endif
        OP(sqrdmulh V(MULTIPLE).2s, V(MULTIPLE).2s, LANE(PRIME, STEPS))
.endm

// The steps of pair k, in their order. Its columns become -q p + f A + B,
.macro  multiple_of_p k
        OP(smull  V(LOW_COLUMN(\k)).2d,  V(MULTIPLE).2s, LANE(PRIME, 2 * \k))
        OP(smull  V(HIGH_COLUMN(\k)).2d, V(MULTIPLE).2s, LANE(PRIME, 2 * \k + 1))
.endm

.macro  multiple_plus_fa k, amount
    .if \amount == 1
        multiple_plus \k, A
    .else
        OP(smlal  V(LOW_COLUMN(\k)).2d,  V(A + \k).2s, V(FACTOR).2s)
        OP(smlal2 V(HIGH_COLUMN(\k)).2d, V(A + \k).4s, V(FACTOR).4s)
    .endif
.endm

.macro  multiple_plus k, range
        OP(saddw  V(LOW_COLUMN(\k)).2d,  V(LOW_COLUMN(\k)).2d,  V(\range + \k).2s)
        OP(saddw2 V(HIGH_COLUMN(\k)).2d, V(HIGH_COLUMN(\k)).2d, V(\range + \k).4s)
.endm

// then they are carried,
.macro  multiple_carry_in k
    .if \k > 0
        carry_signed LOW_COLUMN(\k), HIGH_COLUMN(\k - 1)
    .endif
.endm

.macro  multiple_carry_through k
        carry_signed HIGH_COLUMN(\k), LOW_COLUMN(\k)
.endm

// and their signed digits replace those of A.
.macro  multiple_pack k
        OP(uzp1 V(A + \k).4s, V(LOW_COLUMN(\k)).4s, V(HIGH_COLUMN(\k)).4s)
.endm

.macro  multiple_trim k
        OP(shl  V(A + \k).4s, V(A + \k).4s, #32 - DIGIT_BITS)
        OP(sshr V(A + \k).4s, V(A + \k).4s, #32 - DIGIT_BITS)
.endm

// The schedule: three pairs are under way at once.
.macro  multiple_round k, amount, with_b
        within  \k - 1, PAIRS, multiple_carry_in
        within  \k,     PAIRS, multiple_of_p
        within  \k - 1, PAIRS, multiple_carry_through
        begin_interleave
        within  \k - 2, PAIRS, multiple_trim
        interleave_with
        within  \k,     PAIRS, multiple_plus_fa, \amount
        within  \k - 1, PAIRS, multiple_pack
        end_interleave
    .if \with_b
        within  \k,     PAIRS, multiple_plus, B
    .endif
.endm

// *result = amount * A mod p, plus B if `with_b`, of magnitude 1. Clobbers `right`, A, and the
// vectors from C to the end of the table.
.macro  store_reduced_multiple field, amount, with_b=0
        load_constant_digits PRIME, PRIME_VECTORS, limb64_\field\()_digits
    .if \amount != 1
        OP(movi V(FACTOR).4s, #\amount)
    .endif
        nearest_multiple \amount, \with_b
        for     k, 0, PAIRS + 2, multiple_round k, \amount, \with_b
        store_vector_range A, PAIRS, result
.endm
