// The `neon` strategy for the Kummer lines: single products in the general registers, which run
// beside the pairs of products in the vectors. Every multiply is of 32 bits by 32. The digits and
// their bounds are those of neon_field.inc.
//
// An element lies on the stack as one half of a pair. A column is summed in two parts. The terms
// that wrap have FOLD on one factor, and their sum is lifted as it joins the others, so the column
// is the same number as in the vectors. A product clobbers x0-x28, and keeps the flags.

// sum += lhs[i] rhs[j], for two lists of registers. It starts the sum if TERMS is 0.
.macro  single_term sum, lhs, i, rhs, j
    .if TERMS == 0
        OP(smull  \sum, NTH(\lhs, \i), NTH(\rhs, \j))
    .else
        OP(smaddl \sum, NTH(\lhs, \i), NTH(\rhs, \j), \sum)
    .endif
        .set    TERMS, TERMS + 1
.endm

// digit += WRAP times the carry, where `carried` is the carry times 2^RADIX.
.macro  single_wrap_around digit, carried
        add     \digit, \digit, \carried, asr #RADIX - WRAP_BIT_1
        add     \digit, \digit, \carried, asr #RADIX - WRAP_BIT_2
    .if WRAP_BIT_3
        add     \digit, \digit, \carried, asr #RADIX - WRAP_BIT_3
    .endif
.endm

// ---- Squares -----------------------------------------------------------------------------------

        name_registers a, 0,        w0, w1, w2, w3, w4, w5, w6, w7, w8, w9
        name_registers folded_a, 5, w10, w11, w12, w13, w14
        name_registers twice_a, 0,  w15, w16, w17, w19, w20
        name_registers column, 0,   x21, x22, x23, x21, x22, x23, x21, x22, x23, x21
        name_registers wrapped, 0,  x24, x25, x24, x25, x24, x25, x24, x25, x24, x25
        name_registers lifted_a, 0, w27
finished        .req x26                        // a digit of the result
finished_w      .req w26
fold_w          .req w28

// The element at sp + `out` = a^2, for the balanced a in w0 and up. Keeps x0-x9. The result is
// open, with digits from 0 to 2h, and its overflow is in the 32 bits after its pair.
.macro  single_sqr out
        mov     fold_w, #FOLD
        for     j, 5, DIGITS,     OP(mul NTH(folded_a, j), NTH(a, j), fold_w)
        for     i, 0, DIGITS / 2, OP(add NTH(twice_a, i), NTH(a, i), NTH(a, i))
        begin_pipeline
        for     .Lk, 0, DIGITS, single_sqr_column %(.Lk), \out
        end_pipeline
        OP(asr finished, NTH(column, DIGITS - 1), #RADIX)
        str     finished_w, [sp, #\out + PAIR_BYTES]
.endm

// The terms with i < j and i + j = k, and the one with i = j; then the same for i + j = k + DIGITS.
.macro  single_sqr_column k, out
        .set    WRAPPED_K, \k + DIGITS
        .set    WRAPPED_SQUARE, (WRAPPED_K % 2 == 0) && (\k < DIGITS - 1)
    .if WRAPPED_SQUARE
        OP(lsl lifted_a0, NTH(a, WRAPPED_K / 2), #LIFT)
    .endif
        .set    TERMS, 0
        for     i, 0, %((\k + 1) / 2), single_term column\k, twice_a, i, a, \k - i
    .if \k % 2 == 0
        single_term column\k, a, \k / 2, a, \k / 2
    .endif
    .if WRAPPED_SQUARE
        single_term column\k, lifted_a, 0, folded_a, WRAPPED_K / 2
    .endif
        .set    TERMS, 0
        for     i, \k + 1, %((WRAPPED_K + 1) / 2), \
            single_term wrapped\k, a, i, folded_a, WRAPPED_K - i
        overlapped single_sqr_digit \k, \out
.endm

// Completes column k with the carry from below and its wrapped terms, and stores its digit.
.macro  single_sqr_digit k, out
    .if \k > 0
        OP(add column\k, column\k, NTH(column, \k - 1), asr #RADIX)
    .endif
    .if \k < DIGITS - 2
        add     column\k, column\k, wrapped\k, lsl #LIFT + 1
    .endif
        and     finished, column\k, #(1 << RADIX) - 1
        str     finished_w, [sp, #\out + 8 * \k]
.endm

// ---- Products by a fixed factor ----------------------------------------------------------------

        name_registers y, 0,          w0, w1, w2, w3, w4, w5, w6, w7, w8, w9
        name_registers u, 0,          w10, w11, w12, w13, w14, w15, w16, w17, w19, w20
        name_registers uy, 0,         x21, x22, x21, x22, x21, x22, x21, x22, x21, x22
        name_registers uy_wrapped, 0, x23, x24, x23, x24, x23, x24, x23, x24, x23, x24
plus_carried    .req x25                        // the carries of x + u y and x - u y, times 2^RADIX
minus_carried   .req x26
plus            .req x27                        // a digit of each
plus_w          .req w27
minus           .req x28
minus_w         .req w28

// The pair at sp + `out` = (x + u y, x - u y), balanced, for the pair (x, y) at `src`. The pair at
// `factor` is (u, u FOLD). u is balanced. x may be twice that, since it only joins a column. So
// may y, except in the field of 2^255 - 19, whose columns have no bit to spare.
// `out` is below 180, so that an stp reaches every digit.
//
// Register u<j> holds digit j folded while its terms wrap, and plain from column j on.
.macro  single_mul_sums out, src, factor
        for     j, 1, DIGITS, single_mul_load j, \src, \factor
        ldr     y0, [sp, #\src + SECOND]
        begin_pipeline
        for     .Lk, 0, DIGITS, single_mul_column %(.Lk), \out, \src, \factor
        ldpsw   x0, x1, [sp, #\out]             // digit 0 of both results
        ldpsw   x2, x3, [sp, #\out + 8]         // digit 1
        end_pipeline

        begin_interleave
        single_mul_spill x0, x2, x4, plus_carried
        interleave_with
        single_mul_spill x1, x3, x5, minus_carried
        end_interleave
        stp     w4, w5, [sp, #\out]
        stp     w2, w3, [sp, #\out + 8]
.endm

// Loads the factors of a term of column 0.
.macro  single_mul_load j, src, factor
        OP(ldr NTH(y, DIGITS - \j), AT(sp, \src + SECOND + 8 * (DIGITS - \j)))
        OP(ldr NTH(u, \j), AT(sp, \factor + SECOND + 8 * \j))
.endm

.macro  single_mul_column k, out, src, factor
        .set    TERMS, 0
        for     j, \k + 1, DIGITS, single_term uy_wrapped\k, y, \k + DIGITS - j, u, j
        ldr     u\k, [sp, #\factor + 8 * \k]
        .set    TERMS, 0
        for     j, 0, \k + 1,      single_term uy\k, y, \k - j, u, j
        overlapped single_mul_digits \k, \out, \src
.endm

// Stores digit k of both results, from column k of u y. Carries round to nearest.
.macro  single_mul_digits k, out, src
        ldrsw   plus, [sp, #\src + 8 * \k]
    .if \k < DIGITS - 1
        add     uy\k, uy\k, uy_wrapped\k, lsl #LIFT
    .endif
        add     uy_wrapped\k, plus, uy\k        // the column of x + u y
        sub     uy\k, plus, uy\k                // and of x - u y
    .if \k > 0
        add     uy_wrapped\k, uy_wrapped\k, plus_carried, asr #RADIX
        add     uy\k, uy\k, minus_carried, asr #RADIX
    .endif
        sbfx    plus, uy_wrapped\k, #0, #RADIX
        sbfx    minus, uy\k, #0, #RADIX
        sub     plus_carried, uy_wrapped\k, plus
        sub     minus_carried, uy\k, minus
        stp     plus_w, minus_w, [sp, #\out + 8 * \k]
.endm

// Ends one chain: the last carry wraps around to digit 0, which goes to `trimmed` and spills.
.macro  single_mul_spill digit0, digit1, trimmed, carried
        single_wrap_around \digit0, \carried
        sbfx    \trimmed, \digit0, #0, #RADIX
        sub     \digit0, \digit0, \trimmed
        add     \digit1, \digit1, \digit0, asr #RADIX
.endm
