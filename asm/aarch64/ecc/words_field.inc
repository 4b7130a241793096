// Arithmetic modulo the prime of P-256 or P-384, for both word strategies.
//
// Each prime has a working form, in which its reduction is cheapest. A value is in that form and
// below p, unless its macro says otherwise. Only an integer product, or a difference of two, is
// left unreduced, and that is below p R.
//
// The strategy's file defines FAST_MULTIPLIER, and two macros under its own prefix:
//
//      ecc_product                 PRODUCT = LEFT * RIGHT, as integers
//      ecc_square                  PRODUCT = LEFT^2
//
// words_p256.inc and words_p384.inc each define four under theirs. The last two work modulo R, and
// leave the carry or borrow in the flags.
//
//      set_constants               fills the registers that the others only read
//      reduce name                 LEFT = the working form of a product, from PRODUCT < p R;
//                                  it is the body of the subroutine `name`
//      add_masked_prime to, from   to = from + (p & mask); with `first` = adcs, plus the carry flag
//      subtract_prime range        RIGHT = range - p

#include "asm/aarch64/ecc/words_p256.inc"
#include "asm/aarch64/ecc/words_p384.inc"

// Assembles one of those for the prime whose kernels are being made.
.macro  of_prime name, arguments:vararg
    .if WORDS == 4
        p256_\name \arguments
    .else
        p384_\name \arguments
    .endif
.endm

// Calls a step that words_kernels.inc has made a subroutine of.
.macro  call_step name
    .if WORDS == 4
        bl      limb64_p256_\()STRATEGY_LABEL\()_\name
    .else
        bl      limb64_p384_\()STRATEGY_LABEL\()_\name
    .endif
.endm

// ---- Places ------------------------------------------------------------------------------------

// A place is where a value lies: one of these, plus a number of words. HELD is the range LEFT, and
// lasts until the next operation.
        .set    IN_FRAME, 0x000
        .set    AT_X0, 0x100
        .set    AT_X1, 0x200
        .set    HELD, 0x300

        .set    SPILL, IN_FRAME                 // for the strategy's product
        .set    SPILL_WORDS, 4

// Applies load or store to a range of WORDS and a place.
.macro  access_place action, range, place
    .if (\place) < AT_X0
        \action \range, WORDS, sp, \place
    .elseif (\place) < AT_X1
        \action \range, WORDS, x0, \place - AT_X0
    .elseif (\place) < HELD
        \action \range, WORDS, x1, \place - AT_X1
    .elseif (\range) != LEFT
        .error  "Only the first operand can be HELD"
    .endif
.endm

.macro  gf_get place
        access_place load, LEFT, \place
.endm

.macro  gf_get_both first, second
        access_place load, LEFT, \first
        access_place load, RIGHT, \second
.endm

.macro  gf_put place
        access_place store, LEFT, \place
.endm

// ---- Steps in registers ------------------------------------------------------------------------

// LEFT = range + R times the carry flag, less p if that is not below p. It must be below 2p.
.macro  normalise_sum range
        adc     mask, xzr, xzr
        of_prime subtract_prime, \range
        sbcs    xzr, mask, xzr
        select_limbs LEFT, RIGHT, \range, WORDS, cs
.endm

// range += p, if there was a borrow.
.macro  undo_borrow range
        csetm   mask, cc
        of_prime add_masked_prime, \range, \range
.endm

// ---- Operations on places ----------------------------------------------------------------------

// An operation reads its operands before it writes `to`, and leaves its result HELD as well.
.macro  gf_mul to, first, second
        gf_get_both \first, \second
        call_step integer_product
        call_step reduce
        gf_put  \to
.endm

.macro  gf_sqr to, from
        gf_get  \from
        call_step integer_square
        call_step reduce
        gf_put  \to
.endm

.macro  gf_add to, first, second
        gf_get_both \first, \second
        add_limbs LEFT, LEFT, RIGHT, WORDS
        normalise_sum LEFT
        gf_put  \to
.endm

.macro  gf_sub to, first, second
        gf_get_both \first, \second
        call_step difference
        gf_put  \to
.endm

// to = from + from / 2. The half of an odd number is (from + p) / 2, which is below p.
.macro  gf_three_halves to, from
        gf_get  \from
        sbfx    mask, left0, #0, #1
        of_prime add_masked_prime, PRODUCT, LEFT
        OP(adc X(PRODUCT + WORDS), xzr, xzr)
        for     i, 0, WORDS, OP(extr X(RIGHT + i), X(PRODUCT + i + 1), X(PRODUCT + i), #1)
        add_limbs LEFT, LEFT, RIGHT, WORDS
        normalise_sum LEFT
        gf_put  \to
.endm

// to = from if the register `negative` is 0, and p - from if it is 1. That may be p itself, so it
// is fit only to be a factor.
.macro  gf_negate_if to, from, negative
        neg     mask, \negative
        gf_get  \from
        for     i, 0, WORDS, OP(eor X(LEFT + i), X(LEFT + i), mask)
        cmp     mask, #1                        // -a = ~a + 1
        of_prime add_masked_prime, LEFT, LEFT, adcs
        gf_put  \to
.endm

// A difference of two products takes one reduction. The first two macros leave the subtrahend
// unreduced, in the 2 WORDS at the place `wide` of the frame.
.macro  gf_mul_wide wide, first, second
        gf_get_both \first, \second
        call_step integer_product
        store   PRODUCT, 2 * WORDS, sp, \wide
.endm

.macro  gf_sqr_wide wide, from
        gf_get  \from
        call_step integer_square
        store   PRODUCT, 2 * WORDS, sp, \wide
.endm

// to = first second - wide. The integer lies between -p R and p R, so p R is added if it is
// negative.
.macro  gf_mul_less_wide to, first, second, wide
        gf_get_both \first, \second
        call_step integer_product
        load    RIGHT, WORDS, sp, \wide
        load    LEFT, WORDS, sp, \wide + WORDS
        sub_limbs PRODUCT, PRODUCT, RIGHT, WORDS
        for     i, 0, WORDS, OP(sbcs X(PRODUCT + WORDS + i), X(PRODUCT + WORDS + i), X(LEFT + i))
        undo_borrow PRODUCT + WORDS
        call_step reduce
        gf_put  \to
.endm

// Between an element of ecc/kernels.h, x R mod p, and the working form of x. They differ only for
// P-384.
.macro  gf_from_element to, from
        gf_get  \from
    .if WORDS == 6
        call_step divide_by_r
    .endif
        gf_put  \to
.endm

.macro  gf_to_element to, from
        gf_get  \from
    .if WORDS == 6
        copy_limbs PRODUCT + WORDS, LEFT, WORDS
        for     i, 0, WORDS, OP(mov X(PRODUCT + i), #0)
        call_step reduce
    .endif
        gf_put  \to
.endm
