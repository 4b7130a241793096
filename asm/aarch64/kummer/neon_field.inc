// The `neon` strategy for the Kummer lines: arithmetic modulo p = 2^BITS - DELTA on pairs of
// elements. neon_pairs.inc says how a pair lies in vectors.
//
// Form. An element is DIGITS signed digits in radix 2^RADIX. Let h = 2^(RADIX - 1). An element is
// *balanced* if no digit exceeds 1.06 h in magnitude. Modulo p, 2^(DIGITS RADIX) is the small
// number WRAP, so column k of the product f g is
//
//      (sum of f[i] g[k - i] over i <= k) + WRAP (sum of f[i] g[k + DIGITS - i] over i > k).
//
// WRAP times a digit does not fit 32 bits. So WRAP is split as FOLD 2^LIFT: one factor is *folded*,
// by FOLD, and the other *lifted*, by 2^LIFT, or by twice that in a square.
//
// Bounds, for balanced factors. With b = 1.06 h:
//
//                                                      2^251 - 9    2^255 - 19   2^266 - 3
//      DIGITS, RADIX                                   9, 28        10, 26       10, 27
//      WRAP = FOLD 2^LIFT                              18 = 9 * 2   608 = 38*16  48 = 6 * 8
//      a factor     b max(FOLD, 2^(LIFT + 1))          2^30.3       2^30.4       2^30.1
//      a column     b^2 (1 + (DIGITS - 1) WRAP)        2^61.4       2^62.6       2^61.0
//      a carry      column / 2^RADIX                   2^33.4       2^36.6       2^34.0
//      last column  b^2 DIGITS + carry                 2^57.4       2^53.5       2^55.5
//      spill        last WRAP / 2^(2 RADIX) + 1        47           1709         136
//
// So a factor fits 32 signed bits, and a column with the carry into it fits 64. One chain of
// carries, rounded to nearest, leaves each digit within h. The last column has no term that wraps.
// Its carry, times WRAP, joins digit 0, which carries once more. That is the spill, and digit 1
// keeps it. It is far below 0.06 h, so a product is balanced. That last carry fits 32 signed bits,
// even if one factor is twice as large.

#include "asm/aarch64/kummer/neon_pairs.inc"

// The form of an element. The last three numbers are the places of the set bits of WRAP, or 0.
.macro  digit_form digit_count, lift_bits, low_place, middle_place, high_place
        .set    DIGITS, \digit_count
        .set    LIFT, \lift_bits
        .set    RADIX, (BITS + DIGITS - 1) / DIGITS
        .set    WRAP, DELTA << (DIGITS * RADIX - BITS)
        .set    FOLD, WRAP >> LIFT
        .set    WRAP_BIT_1, \low_place
        .set    WRAP_BIT_2, \middle_place
        .set    WRAP_BIT_3, \high_place
.endm

// `use_field FIELD_SIZES(F)` chooses the field for all the macros that follow.
#define FIELD_SIZES(F) LIMB64_##F##_BITS, LIMB64_##F##_DELTA, LIMB64_##F##_WORDS
.macro  use_field field_bits, field_delta, field_words
        .set    BITS, \field_bits
        .set    DELTA, \field_delta
        .set    WORDS, \field_words
    .if (BITS == 251) && (DELTA == 9)
        digit_form 9, 1, 1, 4, 0
    .elseif (BITS == 255) && (DELTA == 19)
        digit_form 10, 4, 5, 6, 9
    .elseif (BITS == 266) && (DELTA == 3)
        digit_form 10, 3, 4, 5, 0
    .else
        .error  "this field needs a digit_form, and a column in the table of bounds"
    .endif
.endm

// wraps = (FOLD, WRAP), which every product needs. Clobbers x9.
.macro  load_wraps
        mov     x9, #FOLD
        movk    x9, #WRAP, lsl #32
        dup     wraps.2d, x9
.endm

// ---- Columns -----------------------------------------------------------------------------------

// Adds digit i of bank `lhs` times digit j of bank `rhs` to the vector `sum`, or starts the sum if
// TERMS is 0. The two digits lie in the same half of their vectors.
.macro  pair_multiply_add sum, lhs, i, rhs, j
    .if (TERMS == 0) && ((\i) % 2 == 0)
        OP(smull  V(\sum).2d, DIGIT(\lhs, \i).2s, DIGIT(\rhs, \j).2s)
    .elseif TERMS == 0
        OP(smull2 V(\sum).2d, DIGIT(\lhs, \i).4s, DIGIT(\rhs, \j).4s)
    .elseif (\i) % 2 == 0
        OP(smlal  V(\sum).2d, DIGIT(\lhs, \i).2s, DIGIT(\rhs, \j).2s)
    .else
        OP(smlal2 V(\sum).2d, DIGIT(\lhs, \i).4s, DIGIT(\rhs, \j).4s)
    .endif
.endm

// Column k += lhs[i] rhs[j]. If one digit is even and the other odd, CROSSED stands for `rhs`.
.macro  pair_term k, lhs, i, rhs, j
    .if (\i + \j) % 2
        pair_multiply_add COLUMN_NUMBER(\k), \lhs, \i, CROSSED, \j
    .else
        pair_multiply_add COLUMN_NUMBER(\k), \lhs, \i, \rhs, \j
    .endif
        .set    TERMS, TERMS + 1
.endm

// ---- Carries -----------------------------------------------------------------------------------

// Carries round to NEAREST, and leave digits within h. Or they round DOWN, which is cheaper, and
// leave digits from 0 to 2h.
        .set    DOWN, 0
        .set    NEAREST, 1

// Vector `to` += vector `from` / 2^RADIX.
.macro  pair_carry to, from, rounding
    .if \rounding == NEAREST
        OP(srsra V(\to).2d, V(\from).2d, #RADIX)
    .else
        OP(ssra V(\to).2d, V(\from).2d, #RADIX)
    .endif
.endm

// Drops from each 32 bits of a vector what was carried out of them.
.macro  pair_trim vector, rounding
    .if \rounding == NEAREST
        OP(shl  V(\vector).4s, V(\vector).4s, #32 - RADIX)
        OP(sshr V(\vector).4s, V(\vector).4s, #32 - RADIX)
    .else
        OP(bic  V(\vector).4s, #N(256 - (1 << (RADIX - 24))), lsl #24)
    .endif
.endm

// Columns k and k + 1 have carried, and become a vector of `out`. A ninth column fills both halves.
.macro  pair_pack k, out
    .if \k + 1 < DIGITS
        OP(uzp1 DIGIT(\out, \k).4s, COLUMN(\k).4s, COLUMN(\k + 1).4s)
    .else
        OP(uzp1 DIGIT(\out, \k).4s, COLUMN(\k).4s, COLUMN(\k).4s)
    .endif
.endm

// Column k takes the carry out of the column below. Digits 0 to 5 are packed as they finish, and
// trimmed one column later. The last column, and the other digits, are left to pair_overflow.
.macro  pair_carry_column k, out, rounding
    .if (\k == 2) || (\k == 4) || (\k == 6)
        pair_pack %(\k - 2), \out
    .elseif (\k == 3) || (\k == 5) || (\k == 7)
        pair_trim \out + (\k - 3) / 2, \rounding
    .endif
    .if (\k > 0) && (\k < DIGITS - 1)
        pair_carry COLUMN_NUMBER(\k), COLUMN_NUMBER(\k - 1), \rounding
    .endif
.endm

wide0           .req v15                        // digits 0 and 1 in 64 bits, in SCALED
wide1           .req v16
overflow        .req v27                        // the carry out of the last column, in 32 bits

// Takes the chain to the last column, which gives its carry to `overflow`.
.macro  pair_overflow out, rounding
        begin_interleave
        pair_carry COLUMN_NUMBER(DIGITS - 1), COLUMN_NUMBER(DIGITS - 2), \rounding
        interleave_with
        pair_pack 6, \out
        pair_trim \out + 3, \rounding
        end_interleave
        pair_pack 8, \out
    .if \rounding == NEAREST
        OP(rshrn overflow.2s, COLUMN(DIGITS - 1).2d, #RADIX)
    .else
        OP(shrn overflow.2s, COLUMN(DIGITS - 1).2d, #RADIX)
    .endif
        pair_trim \out + 4, \rounding
.endm

// Goes on from there. Digit 0 takes WRAP times the overflow, and digit 1 the spill.
.macro  pair_wrap_around out, rounding
        pair_overflow \out, \rounding
        smull   wide0.2d, overflow.2s, wraps.s[1]
        OP(sxtl2 wide1.2d, V(\out).4s)
        OP(saddw wide0.2d, wide0.2d, V(\out).2s)
        pair_carry SCALED + 1, SCALED, \rounding
        pair_trim SCALED, \rounding
        OP(uzp1 V(\out).4s, wide0.4s, wide1.4s)
.endm

// ---- Products ----------------------------------------------------------------------------------

// out = lhs rhs, for both elements of the pairs. The factors are balanced, and are kept. The result
// is balanced too, or with carries rounded DOWN has digits between -0.06 h and 2.06 h. With the
// ending pair_overflow it is *open*: its value is that of its digits plus WRAP times `overflow`.
//
// `out` is a third bank. It starts as `rhs` folded, whose low digits are spent by the time that
// those of the result replace them. CROSSED starts as its copy, and each vector turns into that of
// the plain `rhs` once its digits no longer wrap.
.macro  pair_mul out, lhs, rhs, rounding=NEAREST, ending=pair_wrap_around
        EACH_VECTOR(mul V(\out + m).4s, V(\rhs + m).4s, wraps.s[0])
        EACH_VECTOR(shl V(SCALED + m).4s, V(\lhs + m).4s, #LIFT)
        pair_cross \out
        begin_pipeline
        for     column, 0, DIGITS, pair_mul_column %(column), \out, \lhs, \rhs, \rounding
        end_pipeline
        \ending \out, \rounding
.endm

.macro  pair_mul_column k, out, lhs, rhs, rounding
    .if \k % 2
        pair_cross \rhs, \k / 2, \k / 2 + 1
    .endif
        .set    TERMS, 0
        for     j, \k + 1, DIGITS, pair_term \k, SCALED, \k + DIGITS - j, \out, j
        for     j, 0, \k + 1,      pair_term \k, \lhs, \k - j, \rhs, j
        overlapped pair_carry_column \k, \out, \rounding
.endm

// out = src^2, with the bounds of pair_mul. The three banks differ, and `spare` is clobbered.
//
// A term of two digits i < j is taken once, and doubled. If it wraps, j is a high digit; if not, i
// is a low one. So a bank can hold one multiple of the low digits and another of the high ones:
//
//      SCALED      src 2^(LIFT + 1), for the i of a term that wraps
//      out         src FOLD, from digit 4 on
//      spare       2 src up to digit 3, and then src 2^LIFT for the terms with i = j that wrap
//      CROSSED     2 src in its first LOW_VECTORS, and then src FOLD
.macro  pair_sqr out, src, spare, rounding=NEAREST, ending=pair_wrap_around
        .set    LOW_VECTORS, DIGITS / 2 - 2
        for     m, 2, BANK_VECTORS, OP(mul V(\out + m).4s, V(\src + m).4s, wraps.s[0])
        for     m, 0, LOW_VECTORS,  OP(add V(\spare + m).4s, V(\src + m).4s, V(\src + m).4s)
        for     m, 0, DIGITS / 2,   OP(shl V(SCALED + m).4s, V(\src + m).4s, #LIFT + 1)
        pair_cross \spare, 0, LOW_VECTORS
        pair_cross \out, LOW_VECTORS, BANK_VECTORS
        for     m, 2, BANK_VECTORS, OP(shl V(\spare + m).4s, V(\src + m).4s, #LIFT)
        begin_pipeline
        for     column, 0, DIGITS, pair_sqr_column %(column), \out, \src, \spare, \rounding
        end_pipeline
        \ending \out, \rounding
.endm

// The terms with i < j and i + j = k, and the one with i = j; then the same for i + j = k + DIGITS.
.macro  pair_sqr_column k, out, src, spare, rounding
        .set    TERMS, 0
        .set    WRAPPED_K, \k + DIGITS
        for     i, 0, %((\k + 1) / 2), pair_term \k, \src, \k - i, \spare, i
    .if \k % 2 == 0
        pair_term \k, \src, \k / 2, \src, \k / 2
    .endif
        for     i, \k + 1, %((WRAPPED_K + 1) / 2), pair_term \k, SCALED, i, \out, WRAPPED_K - i
    .if (WRAPPED_K % 2 == 0) && (\k < DIGITS - 1)
        pair_term \k, \spare, WRAPPED_K / 2, \out, WRAPPED_K / 2
    .endif
        overlapped pair_carry_column \k, \out, \rounding
.endm

// ---- Sums of small multiples -------------------------------------------------------------------

// A *mixer* is the vector (j, j, k, -k), scaled by 2^(32 - RADIX), for j + k <= 520. This sets
// vector number `to`. Clobbers x9 and x10.
.macro  set_mixer to, j, k
        mov     x9, #(\j) << (32 - RADIX)
        mov     x10, #(\k) << (32 - RADIX)
        add     x9, x9, x9, lsl #32
        sub     x10, x10, x10, lsl #32
        OP(fmov D(\to), x9)
        OP(mov V(\to).d[1], x10)
.endm

        .set    WRAPPED_MIXER, 28

// The sum of an even digit is in SCALED, and that of an odd one in CROSSED.
#define MIX_SUM(i) V(SCALED + (i) % 2 * (CROSSED - SCALED) + (i) / 2)

// out = (j x + k y, j x - k y), balanced, for the open src = (x, y) with digits from 0 to 2h.
// Clobbers `src`.
//
// The scaling of the constants puts a digit of the result at the top of the low 32 bits of its sum,
// and its carry above them. All digits carry at once, each by at most j + k + 1. Digit 0 takes the
// last carry times WRAP, and digit 1 a carry that includes the overflow's. Both are below 0.01 h.
.macro  pair_mix out, src, mixer
        OP(mul V(WRAPPED_MIXER).4s, V(\mixer).4s, wraps.s[1])
        for     i, 0, DIGITS, \
            OP(smull MIX_SUM(i).2d, V(\mixer).2s, DIGIT(\src, i).s[N(i % 2 * 2)])
        OP(smlal MIX_SUM(0).2d, V(WRAPPED_MIXER).2s, overflow.s[0])
        for     i, 1, DIGITS + 1, pair_mix_second_term %(DIGITS - i), \src, \mixer
        OP(smlal2 MIX_SUM(0).2d, V(WRAPPED_MIXER).4s, overflow.s[1])

        // out = the carries, each in the place of the digit above it; src = the digits.
        OP(rshrn V(\out).2s, MIX_SUM(DIGITS - 1).2d, #32)
        for     m, 1, BANK_VECTORS, OP(rshrn V(\out + 5 - m).2s, MIX_SUM(9 - 2 * m).2d, #32)
        OP(mul V(\out).2s, V(\out).2s, wraps.s[1])
        for     m, 0, BANK_VECTORS, pair_mix_digits m, \src
        for     m, 1, DIGITS / 2 + 1, \
            OP(rshrn2 V(\out + DIGITS / 2 - m).4s, MIX_SUM(2 * (DIGITS / 2 - m)).2d, #32)
        pair_add_trimmed \out, \src
.endm

.macro  pair_mix_second_term i, src, mixer
        OP(smlal2 MIX_SUM(\i).2d, V(\mixer).4s, DIGIT(\src, \i).s[N(\i % 2 * 2 + 1)])
.endm

// The low halves of the sums for vector m. A ninth digit fills both halves.
.macro  pair_mix_digits m, lows
    .if 2 * \m + 1 < DIGITS
        OP(uzp1 V(\lows + \m).4s, V(SCALED + \m).4s, V(CROSSED + \m).4s)
    .else
        OP(uzp1 V(\lows + \m).4s, V(SCALED + \m).4s, V(SCALED + \m).4s)
    .endif
.endm

// out += the signed digits that stand at the top of each 32 bits of `raised`.
.macro  pair_add_trimmed out, raised
    .irp nth, 4, 3, 2, 1, 0
        OP(ssra V(\out + \nth).4s, V(\raised + \nth).4s, #32 - RADIX)
    .endr
.endm
