// The operand-scanning products for a modulus that is data (core/modular/kernels.h):
//
//      t = a b, or a^2                 2 k blocks in the work space
//      r = (t + q m) / R               less m if that carries; words.inc has the form and the bound
//
// Both lines are sums of strips. A strip is one block, held in registers, times a number that
// streams past it a word at a time. Each of those words gives a row of rows.inc, which is added to
// a window of eight registers. The window then moves up a word, and the word that leaves it joins
// t. So a row of 16 multiplications has two loads and one store, and no carry flag outlives it: a
// core that runs out of order overlaps the chains of several rows.
//
//                      held block      streaming past it
//      a b             each of a       all of b
//      a^2             each of a       the words of a above it; then t is doubled
//      q m             each of q       all of m

#include "asm/aarch64/common/asm.inc"

#if LIMB64_BUILDS(MODULAR, OPERAND_SCANNING)

#include "asm/aarch64/common/rows.inc"
#include "asm/aarch64/modular/words.inc"

#define STRATEGY_LABEL operand_scanning

// ---- Registers and frame -----------------------------------------------------------------------

place   .req    x0                              // in t: that of the window's lowest word
stream  .req    x1
stream_end .req x2
        .set    HALVES, 3
        .set    FACTOR, 5                       // the row's word of the stream
        .set    LEAVING, 6                      // the word that leaves the window
from_t  .req    x7
        .set    HELD, 8
        open_window HELD + BLOCK, BLOCK         // a row's top word replaces its lowest
strip   .req    x25                             // in t: where the strip starts
source  .req    x26                             // of the held block
size    .req    x27                             // of a form
pending .req    x28                             // a carry

// The arguments of mul and sqr, in their frame.
        .set    AT_RESULT, 0
        .set    AT_SECOND, 1                    // b, or the count
        .set    AT_MODULUS, 2
        .set    AT_T, 3
        .set    ARGUMENTS, 4

// ---- A strip -----------------------------------------------------------------------------------

// Row k of a block: (window : place[k]) = window + HELD stream[k] + place[k]. That fits nine words,
// as it is at most (B^8 - 1) + (B^8 - 1)(B - 1) + (B - 1).
.macro  strip_row k
        OP(ldr X(FACTOR), AT(stream, 8 * \k))
        OP(ldr from_t, AT(place, 8 * \k))
        OP(mul X(LEAVING), X(HELD), X(FACTOR))
        catch_up
        DEFER(adds X(LEAVING), X(LEAVING), X(WORD(\k)))
        for     column, 1, BLOCK, add_half mul, HELD + column, FACTOR, \k + column, column
        DEFER(adc X(WORD(\k + BLOCK)), xzr, xzr)
        DEFER(adds X(LEAVING), X(LEAVING), from_t)
        DEFER(str X(LEAVING), AT(place, 8 * \k))
        add_high_halves HELD, BLOCK, FACTOR, \k, , 1
.endm

// (window : place[]) = window + HELD stream[] + place[], over the blocks before stream_end, if any.
// Both pointers end after them.
subroutine SYMBOL(strip_rows)
        cmp     stream, stream_end
        b.eq    2f
1:      for     row, 0, BLOCK, strip_row row
        catch_up
        add     place, place, #BLOCK_BYTES
        add     stream, stream, #BLOCK_BYTES
        cmp     stream, stream_end
        b.ne    1b
2:      ret
end_function SYMBOL(strip_rows)

// ---- The integer product and square ------------------------------------------------------------

// Zeroes the lower half of t, which is all that is read before a strip writes it. `strip` is t.
.macro  clear_lower_half
        add     place, strip, size
9:      for     i, 1, BLOCK / 2, OP(stp xzr, xzr, AT(place, -16 * i))
        stp     xzr, xzr, [place, #-BLOCK_BYTES]!
        cmp     place, strip
        b.ne    9b
.endm

// t = source[] b, with `strip` at t.
.macro  product_by_strips
        clear_lower_half
        mov     pending, size                   // counts the strips
1:      load_next HELD, source
        clear_block WINDOW
        mov     place, strip
        ldr     stream, [sp, #8 * AT_SECOND]
        add     stream_end, stream, size
        bl      SYMBOL(strip_rows)
        store   WINDOW, BLOCK, place, 0
        add     strip, strip, #BLOCK_BYTES
        repeat_blocks pending, 1b
.endm

// Row j of the products of different words within HELD: word j times those above it, at weight
// B^(2 j + 1). Word j of the sum is final by then. After the row the sum is below B^(j + 9).
.macro  triangle_row j
        DEFER(str X(WORD(\j)), AT(strip, 8 * \j))
    .if (\j) < BLOCK - 1
        add_row HELD + \j + 1, BLOCK - 1 - \j, HELD + \j, 2 * \j + 1
    .else
        DEFER(mov X(WORD(\j + BLOCK)), xzr)
    .endif
.endm

// t = the sum of a[i] a[j] B^(i + j) over i < j, for a = source[], with `strip` at t. The strip of
// a block starts at twice its weight. `source` ends after a.
.macro  cross_products
        clear_lower_half
        add     stream_end, source, size
2:      load_next HELD, source
        load    WINDOW, BLOCK, strip, 0
        for     row, 0, BLOCK, triangle_row row
        catch_up
        add     place, strip, #BLOCK_BYTES
        mov     stream, source
        bl      SYMBOL(strip_rows)
        store   WINDOW, BLOCK, place, 0
        add     strip, strip, #2 * BLOCK_BYTES
        cmp     source, stream_end
        b.ne    2b
.endm

// Words 2 i and 2 i + 1 of HELD = those of twice the window, plus FACTOR squared, in one chain.
// `pending` is the word below the window.
.macro  double_and_add_square i
        OP(ldr X(FACTOR), AT(source, 8 * \i))
        load    WINDOW + 2 * \i, 2, place, 2 * \i
        OP(mul X(HALVES), X(FACTOR), X(FACTOR))
        OP(umulh X(HALVES + 1), X(FACTOR), X(FACTOR))
    .if \i
        OP(extr X(HELD + 2 * \i), X(WINDOW + 2 * \i), X(WINDOW + 2 * \i - 1), #63)
    .else
        OP(extr X(HELD), X(WINDOW), pending, #63)
    .endif
        OP(extr X(HELD + 2 * \i + 1), X(WINDOW + 2 * \i + 1), X(WINDOW + 2 * \i), #63)
        OP(adcs X(HELD + 2 * \i), X(HELD + 2 * \i), X(HALVES))
        OP(adcs X(HELD + 2 * \i + 1), X(HELD + 2 * \i + 1), X(HALVES + 1))
        store   HELD + 2 * \i, 2, place, 2 * \i
.endm

// t = 2 t + the sum of a[i]^2 B^(2 i), with `place` at t. That is a^2, so nothing carries out.
.macro  double_and_add_diagonal
        sub     source, source, size
        lsl     stream, size, #1                // counts the blocks of t
        adds    pending, xzr, xzr               // no carry
3:      for     word, 0, BLOCK / 2, double_and_add_square word
        OP(mov pending, X(WINDOW + BLOCK - 1))
        add     source, source, #BLOCK_BYTES / 2
        add     place, place, #BLOCK_BYTES
        repeat_blocks stream, 3b
.endm

// ---- Montgomery reduction ----------------------------------------------------------------------

// While a block of q is being found, HELD is the lowest block of m, and these have other roles.
#define QUOTIENT(k) (FACTOR + (k) % 2)
minus_inverse .req from_t
first_high .req stream

// window = (window + HELD q) / B, where the word q = QUOTIENT(k) makes that exact; strip[k] = q.
//
// The low half of m[0] q is not multiplied: it carries unless the window's lowest word is zero. The
// next q waits only for the window's second word, so the two halves that go there are made first.
.macro  quotient_row k
        OP(umulh first_high, X(HELD), X(QUOTIENT(\k)))
        OP(str X(QUOTIENT(\k)), AT(strip, 8 * \k))
        DEFER(cmp X(WORD(\k)), #1)
        for     column, 1, BLOCK, add_half mul, HELD + column, QUOTIENT(\k), \k + column, column
        DEFER(adc X(WORD(\k + BLOCK)), xzr, xzr)
        DEFER(adds X(WORD(\k + 1)), X(WORD(\k + 1)), first_high)
    .if (\k) < BLOCK - 1
        DEFER(mul X(QUOTIENT(\k + 1)), X(WORD(\k + 1)), minus_inverse)
    .endif
        add_high_halves HELD + 1, BLOCK - 1, QUOTIENT(\k), \k + 1, , 1
.endm

// Finds the block q that clears strip[0 .. 8) against the modulus at `source`. Leaves it in HELD,
// and (strip[0 .. 8) + q m[0 .. 8)) / B^8 in the window.
subroutine SYMBOL(quotient_rows)
        load    WINDOW, BLOCK, strip, 0
        ldr     minus_inverse, [source, #MODULUS_MINUS_INVERSE]
        load    HELD, BLOCK, source, MODULUS_WORDS / 8
        OP(mul X(QUOTIENT(0)), X(WORD(0)), minus_inverse)
        for     row, 0, BLOCK, quotient_row row
        catch_up
        load    HELD, BLOCK, strip, 0
        ret
end_function SYMBOL(quotient_rows)

// result = t / R mod m. Each strip clears a block of t. Its window ends on a block that holds words
// already, and the carry of that sum is pending until the next strip ends, one block higher.
.macro  reduce_by_strips
        ldp     source, strip, [sp, #8 * AT_MODULUS]
        mov     pending, #0
        add     stream_end, source, #MODULUS_WORDS
        add     stream_end, stream_end, size
4:      bl      SYMBOL(quotient_rows)
        add     place, strip, #BLOCK_BYTES
        add     stream, source, #MODULUS_WORDS + BLOCK_BYTES
        bl      SYMBOL(strip_rows)

        load    HELD, BLOCK, place, 0
        cmp     pending, #1
        chain_block adcs, WINDOW, HELD
        csetm   pending, cs
        store   WINDOW, BLOCK, place, 0
        add     strip, strip, #BLOCK_BYTES
        ldr     from_t, [sp, #8 * AT_T]
        sub     from_t, strip, from_t
        cmp     from_t, size
        b.ne    4b

        ldr     place, [sp, #8 * AT_RESULT]
        add     source, source, #MODULUS_WORDS
        subtract_masked place, strip, source, pending, from_t, WINDOW, HELD
.endm

// ---- The kernels -------------------------------------------------------------------------------

// void setup(limb64_modulus *m, uint64_t *work)
kernel  SYMBOL(setup), 3
        pad_modulus
end_kernel SYMBOL(setup)

// Keeps the arguments of mul or sqr, and sets `source` to a and `strip` to t.
.macro  keep_arguments
        stp     x0, x2, [sp, #8 * AT_RESULT]
        stp     x3, x4, [sp, #8 * AT_MODULUS]
        mov     source, x1
        mov     strip, x4
        ldr     size, [x3, #MODULUS_FORM_WORDS]
        lsl     size, size, #3
.endm

// void mul(uint64_t *r, const uint64_t *a, const uint64_t *b, limb64_modulus *m, uint64_t *work)
kernel  SYMBOL(mul), REGISTERS, ARGUMENTS, WITH_LINK
        keep_arguments
        product_by_strips
        reduce_by_strips
end_kernel SYMBOL(mul)

// void sqr(uint64_t *r, const uint64_t *a, size_t count, limb64_modulus *m, uint64_t *work)
kernel  SYMBOL(sqr), REGISTERS, ARGUMENTS, WITH_LINK
        keep_arguments
1:      cross_products
        ldr     place, [sp, #8 * AT_T]
        double_and_add_diagonal
        reduce_by_strips
        invariant SYMBOL(sqr), power, form, result, 0

        ldp     source, pending, [sp, #8 * AT_RESULT]
        ldr     strip, [sp, #8 * AT_T]
        sub     pending, pending, #1
        str     pending, [sp, #8 * AT_SECOND]
        cbnz    pending, 1b
end_kernel SYMBOL(sqr)

#endif
