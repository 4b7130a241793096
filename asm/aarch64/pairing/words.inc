// Sums modulo p in words, for every kernel of the pairings' fields.
//
// R = 2^(64 LIMBS), and 4p < R. A range of LIMBS holds a value modulo p, and a range of WIDE one
// modulo p R, so that only its upper half is ever corrected. A `step` is add_limb or sub_limb.
// Every macro may clobber the flags.
//
// The file that includes this one names two registers, MODULUS and MASK, and later SPARE: a range
// of LIMBS, through which operands and p pass.

#include "asm/aarch64/common/kernel.inc"

        OP(modulus .req X(MODULUS))             // points to p
        OP(mask .req X(MASK))
        OP(estimate .req W(MASK))               // of a quotient
        OP(top_bits .req W(MODULUS))

// Names the sizes of a field, which FIELD_SIZES takes from core/field/fp_constants.h.
.macro  set_sizes limbs, p_bits, p_n0, p_reciprocal=0
        .set    LIMBS, \limbs
        .set    WIDE, 2 * LIMBS
        .set    BITS, \p_bits
        .set    N0, \p_n0
        .set    RECIPROCAL, \p_reciprocal
        .set    DROPPED_BITS, BITS - 8 - 64 * (LIMBS - 1)       // of a top limb, in an estimate
.endm

#define FIELD_SIZES PARAMETER(LIMBS), PARAMETER(BITS), PARAMETER(N0), PARAMETER(RECIPROCAL)

// ---- Sums --------------------------------------------------------------------------------------

        .set    THEN_P, 1

// range += or -= the `words` at base[word], by `step`. They pass through SPARE, each pair loaded as
// soon as there is room. With THEN_P, p follows them there from `modulus`.
.macro  combine step, range, words, base, word, then_p=0
        load    SPARE, LIMBS, \base, \word
        .set    i, 0
    .rept (\words) / 2
        .set    slot, SPARE + i % LIMBS
        \step   i, \range + i, \range + i, slot
        \step   i + 1, \range + i + 1, \range + i + 1, slot + 1
      .if i + LIMBS < (\words)
        load    slot, 2, \base, \word + i + LIMBS
      .elseif \then_p
        load    slot, 2, modulus, slot - SPARE
      .endif
        .set    i, i + 2
    .endr
.endm

// range = -range, in two's complement over `words`.
.macro  negate range, words
        for     i, 0, \words, sub_limb i, \range + i, ZERO, \range + i
.endm

// Brings a range of LIMBS from [0, 2p) to [0, p), with p in SPARE. Clobbers `trial`, which may be
// SPARE.
.macro  subtract_p_once range, trial
        sub_limbs \trial, \range, SPARE, LIMBS
        select_limbs \range, \range, \trial, LIMBS, cc
.endm

// Adds SPARE to a range of LIMBS that is negative as a signed number, and clobbers SPARE. Taking
// the sign from the top bit leaves the ports that handle flags to the chains.
.macro  add_if_negative range
        OP(asr mask, X(\range + LIMBS - 1), #63)
        .set    i, 0
    .rept LIMBS
        OP(and X(SPARE + i), X(SPARE + i), mask)
        add_limb i, \range + i, \range + i, SPARE + i
        .set    i, i + 1
    .endr
.endm

// Brings a range of LIMBS back to [0, p) after a chain of `step`. SPARE holds p, and is clobbered.
.macro  normalise_after step, range
    .ifc \step, add_limb
        subtract_p_once \range, SPARE
    .else
        add_if_negative \range
    .endif
.endm

// range += or -= the `words` at base[word], modulo p or p R. `modulus` points to p.
.macro  combine_mod step, range, words, base, word
        combine \step, \range, \words, \base, \word, THEN_P
        normalise_after \step, \range + \words - LIMBS
.endm

// ---- Larger multiples --------------------------------------------------------------------------

// estimate = v / p to within 0.6, for a sum v = x + factor * y below 11p that need not fit LIMBS.
// It takes the top limbs of x, which is signed, and of y, in units of 2^(BITS - 8) < p / 128.
// `factor` is 2 or 9. With the reciprocal's error, that is off by less than 0.1 before rounding.
// Clobbers `modulus`.
.macro  estimate_quotient x_top, y_top, factor
        OP(asr X(MASK), X(\x_top), #DROPPED_BITS)       // estimate
        OP(lsr X(MODULUS), X(\y_top), #DROPPED_BITS)    // top_bits
        add     estimate, estimate, top_bits
    .if \factor == 9
        lsl     top_bits, top_bits, #3
    .endif
        add     estimate, estimate, top_bits
        round_estimate RECIPROCAL, asr
.endm

// estimate = estimate * factor / 2^16, rounded. With asr it may be negative. Clobbers `modulus`.
.macro  round_estimate factor, shift=lsr
        OP(mov top_bits, #N(\factor))
        mul     estimate, estimate, top_bits
        add     estimate, estimate, #0x8000
        \shift  estimate, estimate, #16
.endm

// range = v mod p, from v mod R and an estimate that is not negative and leaves v - estimate * p in
// [-p, p). SPARE holds p. Clobbers it and `scratch`, another range of LIMBS.
.macro  normalise_by_estimate range, scratch
        for     i, 0, LIMBS, OP(mul X(\scratch + i), X(SPARE + i), X(MASK))
        sub_limbs \range, \range, \scratch, LIMBS
        for     i, 0, LIMBS - 1, OP(umulh X(\scratch + i), X(SPARE + i), X(MASK))
        sub_limbs \range + 1, \range + 1, \scratch, LIMBS - 1
        add_if_negative \range
.endm

// range = factor * x mod p, where x is another range, and that multiple is below 50p. SPARE holds
// p. Clobbers it, x and `modulus`. The estimate is off by less than 0.3 before rounding.
.macro  small_multiple_of range, x, factor
        OP(lsr X(MASK), X(\x + LIMBS - 1), #DROPPED_BITS)
        round_estimate (\factor) * RECIPROCAL
        OP(mov modulus, #N(\factor))
        for     i, 0, LIMBS, OP(mul X(\range + i), X(\x + i), modulus)
        for     i, 0, LIMBS - 1, OP(umulh X(\x + i), X(\x + i), modulus)
        add_limbs \range + 1, \range + 1, \x, LIMBS - 1
        normalise_by_estimate \range, \x
.endm
