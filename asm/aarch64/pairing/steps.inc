// The steps of the kernels that multiply (products.inc and fr.inc), for either word strategy, and
// the Montgomery reduction that both share. Operands and products stay in registers between them.
//
// A strategy defines STRATEGY_LABEL, and these names for macros of its own:
//
//     integer_product   PRODUCT = LEFT * RIGHT, for any two ranges of LIMBS. Clobbers both.
//     integer_square    PRODUCT = LEFT^2, likewise
//     modular_product   out[] = in_a[] * in_b[] / R mod p. It alone may clobber a pointer, in_a.
//     lay_out           sets the following, once the field's sizes are known
//
//     LEFT, RIGHT, PRODUCT    ranges, of which PRODUCT may overlap the other two
//     RESULT                  the upper half of PRODUCT
//     WORK                    a range of LIMBS apart from LEFT and RIGHT
//     SPARE                   a range of LIMBS apart from PRODUCT
//     QUOTIENTS, INVERSE      two registers and one, apart from SPARE and PRODUCT
//     PRODUCT_REGISTERS       how many registers a product uses, and
//     ALL_REGISTERS           how many anything does
//     AT_LOCALS               the words from sp up that its macros use
//
// words.inc has the notation. A `field` is a field's label, such as bls12_381.

        .set    MODULUS, 3
        .set    MASK, 4
        .set    HALVES, 3                       // a row uses the same two

#include "asm/aarch64/common/rows.inc"
#include "asm/aarch64/pairing/words.inc"

// ---- Reduction ---------------------------------------------------------------------------------

// SPARE = p, and INVERSE = N0 = -1 / p mod B.
.macro  load_p_and_inverse field
        address_of modulus, limb64_\field\()_p
        .set    piece, (N0) & 0xffff
        OP(movz X(INVERSE), #piece)
        load    SPARE, LIMBS, modulus, 0
    .irp position, 16, 32, 48
        .set    piece, (N0 >> \position) & 0xffff
        OP(movk X(INVERSE), #piece, lsl #\position)
    .endr
.endm

// The first chain of the row p * quotient * B^low, which clears WORD(low). Its lowest product is
// not needed: that sum carries unless the word was zero already.
.macro  add_clearing_halves p_range, quotient, low
        DEFER(cmp X(WORD(\low)), #1)
        for     column, 1, LIMBS, \
            add_half mul, \p_range + column, \quotient, \low + column, column
.endm

// Row `index` of a reduction adds p * q * B^index to the window, where the register `quotient` has
// q = WORD(index) * N0 mod B. Unless it is the last row, it leaves the next quotient in
// `following`. That waits for the lowest high half, which is therefore made first, in the same
// register. The row's top word is new, or else is in the register `top_word`.
.macro  reduction_row index, p_range, quotient, following, is_last, top_word=ZERO
        OP(umulh X(\following), X(\p_range), X(\quotient))
        catch_up
        add_clearing_halves \p_range, \quotient, \index
        DEFER(adc X(WORD(\index + LIMBS)), X(\top_word), xzr)
        DEFER(adds X(WORD(\index + 1)), X(WORD(\index + 1)), X(\following))
    .if (\is_last) == 0
        DEFER(mul X(\following), X(WORD(\index + 1)), X(INVERSE))
    .endif
        for     column, 1, LIMBS, \
            add_half umulh, \p_range + column, \quotient, \index + column + 1, column
.endm

// Such a row with p in SPARE. The quotients take turns in the two registers from `quotients` on.
.macro  row_of_p index, quotients
        .set    ODD, (\index) % 2
        .set    LAST, (\index) == LIMBS - 1
        reduction_row \index, SPARE, \quotients + ODD, \quotients + 1 - ODD, LAST
.endm

// RESULT = PRODUCT / R mod p, in [0, 2p), for a PRODUCT below p R. It follows load_p_and_inverse,
// and keeps SPARE and INVERSE. Clobbers QUOTIENTS.
//
// The rows work on the lower half alone, and leave at most p in its place, which is then added to
// the upper half.
.macro  reduction
        open_window PRODUCT, LIMBS
        OP(mul X(QUOTIENTS), X(PRODUCT), X(INVERSE))
        for     row, 0, LIMBS, row_of_p row, QUOTIENTS
        catch_up
        add_limbs RESULT, RESULT, PRODUCT, LIMBS
.endm

// out[] = the two wide parts at in_a, reduced and below p. Their rows take turns, so that neither
// waits for its next quotient. OTHER_QUOTIENTS names two more registers.
.macro  two_reductions field
        load    PRODUCT, LIMBS, in_a, 0
        load    RESULT, LIMBS, in_a, WIDE
        load_p_and_inverse \field
        OP(mul X(QUOTIENTS), X(PRODUCT), X(INVERSE))
        OP(mul X(OTHER_QUOTIENTS), X(RESULT), X(INVERSE))
        open_window PRODUCT, LIMBS
        .set    row, 0
    .rept LIMBS
        .set    WINDOW, PRODUCT
        row_of_p row, QUOTIENTS
        .set    WINDOW, RESULT
        row_of_p row, OTHER_QUOTIENTS
        .set    row, row + 1
    .endr
        catch_up
        address_of modulus, limb64_\field\()_p
        combine_mod add_limb, PRODUCT, LIMBS, in_a, LIMBS
        combine_mod add_limb, RESULT, LIMBS, in_a, WIDE + LIMBS
        store   PRODUCT, WIDE, out, 0
.endm

// ---- Steps -------------------------------------------------------------------------------------

// Runs the macro `step`: by a call of its subroutine if CALLS is 1, else in line.
.macro  perform field, step
    .if CALLS
        call_subroutine \field, \step
    .else
        \step
    .endif
.endm

.macro  call_subroutine field, step
        bl      limb64_\field\()_\()STRATEGY_LABEL\()_\step
.endm

.macro  call_kernel field, name
        call_function limb64_\field\()_\()STRATEGY_LABEL\()_\name
.endm

.macro  define_subroutine field, step
subroutine limb64_\field\()_\()STRATEGY_LABEL\()_\step
        \step
        ret
end_function limb64_\field\()_\()STRATEGY_LABEL\()_\step
.endm

// LEFT = left[left_word] and RIGHT = right[right_word]. The lowest limbs of both are loaded first.
.macro  load_factors left, left_word, right, right_word
        .set    i, 0
    .rept LIMBS / 2
        load    LEFT + i, 2, \left, \left_word + i
        load    RIGHT + i, 2, \right, \right_word + i
        .set    i, i + 2
    .endr
.endm

// PRODUCT = the product of those two.
.macro  product_of field, left, left_word, right, right_word
        load_factors \left, \left_word, \right, \right_word
        perform \field, integer_product
.endm

// out[word] = PRODUCT / R mod p, in [0, p), after load_p_and_inverse.
.macro  reduce_to_out field, word
        perform \field, reduction
        subtract_p_once RESULT, PRODUCT
        store   RESULT, LIMBS, out, \word
.endm

// out[] = in_a[]^2 / R mod p.
.macro  modular_square field
        load    LEFT, LIMBS, in_a, 0
        perform \field, integer_square
        load_p_and_inverse \field
        reduce_to_out \field, 0
.endm

// range = the sum of the two parts of the element at `base`. Clobbers WORK.
.macro  sum_of_parts range, base
        load    \range, LIMBS, \base, 0
        load    WORK, LIMBS, \base, LIMBS
        add_limbs \range, \range, WORK, LIMBS
.endm

// The wide out[sum_word] = out[word] + PRODUCT, which is kept. Clobbers SPARE.
.macro  store_plus_product word, sum_word
        load    SPARE, LIMBS, out, \word
        .set    i, 0
    .rept WIDE / 2
        .set    slot, SPARE + i % LIMBS
        add_limb i, slot, slot, PRODUCT + i
        add_limb i + 1, slot + 1, slot + 1, PRODUCT + i + 1
        store   slot, 2, out, \sum_word + i
      .if i < LIMBS
        load    slot, 2, out, \word + i + LIMBS
      .endif
        .set    i, i + 2
    .endr
.endm

// out[part] = t + 2u mod p. Here t < 2p is the reduction of the wide in_a[2 part], and with
// b = in_b[part], u is t + b or t + p - b as `step` says. So t + 2u < 8p.
.macro  triple_part field, step, part
        load    PRODUCT, WIDE, in_a, 2 * \part
        load_p_and_inverse \field
        perform \field, reduction                       // RESULT = t
        load    PRODUCT, LIMBS, in_b, \part
    .ifc \step, sub_limb
        sub_limbs PRODUCT, SPARE, PRODUCT, LIMBS
    .endif
        add_limbs PRODUCT, PRODUCT, RESULT, LIMBS       // u
        estimate_quotient RESULT + LIMBS - 1, PRODUCT + LIMBS - 1, 2
        add_limbs PRODUCT, PRODUCT, PRODUCT, LIMBS
        add_limbs PRODUCT, PRODUCT, RESULT, LIMBS       // t + 2u mod R
        normalise_by_estimate PRODUCT, RESULT
        store   PRODUCT, LIMBS, out, \part
.endm
