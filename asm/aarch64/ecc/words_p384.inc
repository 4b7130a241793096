// What the word strategies know of P-384's prime. words_field.inc has the contracts.
//
//      p = R - c,    where c = B^2 + 2^32 B - 2^32 + 1.
//
// The working form of x is x itself. Montgomery's quotient would have to be found a word at a time,
// each from the one before. But c is short, so Barrett's quotient is found all at once.

#include "asm/aarch64/ecc/words_registers.inc"

// No register is left for a constant.
.macro  p384_set_constants
.endm

.macro  p384_add_masked_prime to, from, first=adds
        and     spare, mask, #0x00000000ffffffff
        OP(\first X(\to), X(\from), spare)
        and     spare, mask, #0xffffffff00000000
        OP(adcs X(\to + 1), X(\from + 1), spare)
        and     spare, mask, #0xfffffffffffffffe
        OP(adcs X(\to + 2), X(\from + 2), spare)
        for     .Lk, 3, 6, OP(adcs X(\to + .Lk), X(\from + .Lk), mask)
.endm

// Adding c gives the same words and flag.
.macro  p384_subtract_prime range
        mov     right0, #0xffffffff00000001
        mov     right1, #0x00000000ffffffff
        mov     right2, #1
        add_limbs RIGHT, \range, RIGHT, 3
        for     .Lk, 3, 6, OP(adcs X(RIGHT + .Lk), X(\range + .Lk), xzr)
.endm

estimate .req   mask
        name_registers excess, 0, right0, right1, right2

// LEFT = T mod p, for any PRODUCT T = H R + L. Its words are t0 to t5 for L, and t6 to t11 for H.
//
// T / p = H + (H c + L) / p, and the second term is within 2^-31 of
//
//      (t11 B + t10 + 2^32 t11) + [(t10 - t11) / 2^32 + (t11 + t9 + t5) / B].
//
// `estimate` is the square bracket, in units of 2^-30. Its five terms are rounded down, and 8 units
// are added, so that the whole exceeds T / p by more than 3 units and less than 10. Let Q be the
// integer part of that whole, and f its fraction. Then
//
//      T - Q p = (f - error) p,    where 0 < error < 2^-26.
//
// That is the result, unless it is negative. If it is, then f < 2^-26, and modulo R its top bit is
// set. If it is not, then its top bit is set only if f > 1/2.
//
// The hints give the top word those terms of T - Q p = L + Q c - (Q - H) R that lie beyond it.
.macro  p384_reduce name
        lsr     estimate, t10, #2
        add     estimate, estimate, #8
        add     estimate, estimate, t5, lsr #34
        add     estimate, estimate, t9, lsr #34
        sub     estimate, estimate, t11, lsr #2
        add     estimate, estimate, t11, lsr #34

        // Q - H, which is not negative.
        lsl     excess0, t11, #32
        lsr     excess1, t11, #32
        asr     spare, estimate, #30
        adds    excess0, excess0, spare
        asr     spare, estimate, #63
        adc     excess1, excess1, spare
        adds    excess0, excess0, t10
        adcs    excess1, excess1, t11
        adc     excess2, xzr, xzr

        // From here on all is modulo R. Q takes the place of H, and RIGHT = 2^32 Q.
        .set    QUOTIENT, PRODUCT + 6
        add_limbs QUOTIENT, QUOTIENT, RIGHT, 3
        for     i, 3, 6, OP(adcs X(QUOTIENT + i), X(QUOTIENT + i), xzr)
        proof_hint \name, %(PRODUCT + 5), minus, %(RIGHT)
        proof_hint \name, %(PRODUCT + 5), minus, %(RIGHT + 1), 64
        proof_hint \name, %(PRODUCT + 5), minus, %(RIGHT + 2), 128
        proof_hint \name, %(PRODUCT + 5), plus, %(QUOTIENT + 4)
        proof_hint \name, %(PRODUCT + 5), plus, %(QUOTIENT + 5), 32
        proof_hint \name, %(PRODUCT + 5), plus, %(QUOTIENT + 5), 64
        lsl     right0, t6, #32
        for     i, 1, 6, OP(extr X(RIGHT + i), X(QUOTIENT + i), X(QUOTIENT + i - 1), #32)

        // T - Q p = L + Q c.
        add_limbs LEFT, PRODUCT, QUOTIENT, 6
        add_limbs LEFT + 2, LEFT + 2, QUOTIENT, 4
        add_limbs LEFT + 1, LEFT + 1, RIGHT, 5
        sub_limbs LEFT, LEFT, RIGHT, 6

        proof_hint \name, %(LEFT + 5), by_sign
        bic     mask, left5, estimate, lsl #34  // the top bit is set, and f < 1/2
        asr     mask, mask, #63
        p384_add_masked_prime LEFT, LEFT
.endm

// One round of Montgomery's reduction, on a number a < p in the words a0 to a5. It leaves
// (a + m p) / B < p in the words a1 to a5 and then a0.
//
// The quotient is m = (2^32 + 1) a0 mod B, and then a + m p = a + m R - m c. The lowest word of m c
// is a0. Those above it are m B + 2^32 m - g, where g = (m >> 32) + the carry out of forming m.
.macro  p384_divide_by_word a0, a1, a2, a3, a4, a5
        lsl     right0, \a0, #32
        adds    \a0, \a0, right0          // m
        lsr     right1, \a0, #32             // (right1 : right0) = 2^32 m
        adc     spare, right1, xzr              // g
        subs    right0, right0, spare
        sbc     right1, right1, xzr
        adds    right1, right1, \a0
        adc     right2, xzr, xzr

        subs    \a1, \a1, right0
        sbcs    \a2, \a2, right1
        sbcs    \a3, \a3, right2
        sbcs    \a4, \a4, xzr
        sbcs    \a5, \a5, xzr
        sbc     \a0, \a0, xzr
.endm

// LEFT = LEFT / R mod p.
.macro  p384_divide_by_r
        p384_divide_by_word left0, left1, left2, left3, left4, left5
        p384_divide_by_word left1, left2, left3, left4, left5, left0
        p384_divide_by_word left2, left3, left4, left5, left0, left1
        p384_divide_by_word left3, left4, left5, left0, left1, left2
        p384_divide_by_word left4, left5, left0, left1, left2, left3
        p384_divide_by_word left5, left0, left1, left2, left3, left4
.endm
