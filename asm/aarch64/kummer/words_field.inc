// Arithmetic modulo p = 2^BITS - DELTA in 64-bit words, for both word strategies. A value is
//
//      tight       WORDS words, from 0 to below 2^(BITS + 1): fit to be multiplied
//      loose       five words, signed, below 2^290 in magnitude
//
// Bounds. The product of two tight values is reduced once, by 2^(64 WORDS) = WRAP or 2^BITS =
// DELTA:
//
//      p               low part    high part   times   reduced product
//      2^251 - 9       2^256       2^248       288     < 2^258
//      2^255 - 19      2^256       2^256       38      < 2^262
//      2^266 - 3       2^266       2^268       3       < 2^270
//
// A kernel scales such products by constants below 2^17, and adds or subtracts two or three of
// them. That stays loose. `tighten` then reduces again: the bits from BITS on are below 2^39, and
// DELTA times them is far below 2^BITS.
//
// A strategy supplies three macros, whose names start with its own:
//
//      four_by_four                    PRODUCT = four words of LEFT times four of RIGHT, both kept
//      word_square to, from            the two words at `to` = the square of a word
//      small_row to, from, by, top     five words = four words times `by` + top * 2^256, by < 2^32
//
// They may clobber HIGH and the flags, and four_by_four all of PRODUCT and ROW. In small_row, `to`
// may be `from`, and `top` its fifth word.

#include "asm/aarch64/common/kernel.inc"
#include "kummer/field/kernels.h"

#define BY_STRATEGY(name) LIMB64_CAT3(STRATEGY_LABEL, _, name)

        .set    LOOSE, 5                        // words

// The register ranges.
        .set    LEFT, 0
        .set    RIGHT, LEFT + LOOSE
        .set    PRODUCT, RIGHT + LOOSE          // nine words, and then the loose result
        .set    ROW, PRODUCT + 9
        .set    HIGH, ROW + LOOSE               // four words of scratch
        .set    FACTOR, RIGHT + 4               // a small constant, once RIGHT is spent

// A register = a constant below 2^32.
.macro  small_constant rd, value
        OP(mov X(\rd), #N((\value) % 65536))
    .if (\value) / 65536
        OP(movk X(\rd), #N((\value) / 65536), lsl #16)
    .endif
.endm

// The two words at `to` = the product of two words.
.macro  word_by_word to, rn, rm
        OP(mul X(\to), X(\rn), X(\rm))
        OP(umulh X(\to + 1), X(\rn), X(\rm))
.endm

// ---- Loose values ------------------------------------------------------------------------------

// to = rn + rm, and to = rn - rm.
.macro  loose_add to, rn, rm
        add_limbs \to, \rn, \rm, 4
        OP(adc X(\to + 4), X(\rn + 4), X(\rm + 4))
.endm

.macro  loose_sub to, rn, rm
        sub_limbs \to, \rn, \rm, 4
        OP(sbc X(\to + 4), X(\rn + 4), X(\rm + 4))
.endm

// PRODUCT *= a constant below 2^17. Clobbers FACTOR and HIGH.
.macro  loose_scale value
        small_constant FACTOR, \value
        OP(mul X(PRODUCT + 4), X(PRODUCT + 4), X(FACTOR))
        BY_STRATEGY(small_row) PRODUCT, PRODUCT, FACTOR, PRODUCT + 4
.endm

// Makes a tight value loose, in place.
.macro  loosen value
    .if WORDS == 4
        OP(mov X(\value + 4), #0)
    .endif
.endm

// Whether a loose value may be negative.
        .set    UNSIGNED, 0
        .set    SIGNED, 1

// to = from - q p, tight, where q is the bits of the loose `from` from BITS on. So `to` is the low
// BITS bits plus DELTA q. A negative value takes q - 1 instead, and gains 2^BITS. Clobbers HIGH.
.macro  tighten to, from, sign=UNSIGNED
        .set    QUOTIENT, HIGH
        .set    EXCESS, HIGH + 1                // DELTA q
        .set    EXCESS_ABOVE, ZERO              // its middle words
        .set    EXCESS_TOP, ZERO                // its last word, with the 2^BITS
    .if WORDS == 4
        OP(extr X(QUOTIENT), X(\from + 4), X(\from + 3), #TOP_BITS)
    .else
        OP(asr X(QUOTIENT), X(\from + 4), #TOP_BITS)
    .endif
    .if \sign == SIGNED
        .set    EXCESS_ABOVE, HIGH + 2
        .set    EXCESS_TOP, HIGH + 3
        OP(asr X(EXCESS_ABOVE), X(\from + 4), #63)
        OP(and X(EXCESS_TOP), X(EXCESS_ABOVE), #TOP_MASK)
        OP(add X(QUOTIENT), X(QUOTIENT), X(EXCESS_ABOVE))
    .endif
        OP(and X(\to + WORDS - 1), X(\from + WORDS - 1), #TOP_MASK)
    .if DELTA == 3
        OP(add X(EXCESS), X(QUOTIENT), X(QUOTIENT), lsl #1)
    .elseif DELTA == 9
        OP(add X(EXCESS), X(QUOTIENT), X(QUOTIENT), lsl #3)
    .else
        small_constant EXCESS, DELTA
        OP(mul X(EXCESS), X(EXCESS), X(QUOTIENT))
    .endif
        OP(adds X(\to), X(\from), X(EXCESS))
        for     i, 1, WORDS - 1, OP(adcs X(\to + i), X(\from + i), X(EXCESS_ABOVE))
        OP(adc X(\to + WORDS - 1), X(\to + WORDS - 1), X(EXCESS_TOP))
.endm

// RIGHT = rn + rm and LEFT = rn - rm, both tight, for loose values that are not negative.
.macro  tight_butterfly rn, rm
        loose_add RIGHT, \rn, \rm
        loose_sub LEFT, \rn, \rm
        tighten RIGHT, RIGHT
        tighten LEFT, LEFT, SIGNED
.endm

// ---- Products ----------------------------------------------------------------------------------

// Five words at `to` = its first four + four words times a small `by` + top * 2^256.
.macro  add_small_row to, from, by, top
        BY_STRATEGY(small_row) ROW, \from, \by, \top
        add_limbs \to, \to, ROW, 4
        OP(adc X(\to + 4), X(ROW + 4), xzr)
.endm

// PRODUCT = the square of four words of LEFT. A product's high word is at most 2^64 - 2, so it can
// end a carry chain.
.macro  square_four_words
        // The six products of two different words.
        word_by_word ROW, LEFT, LEFT + 2
        word_by_word HIGH, LEFT + 1, LEFT + 2
        word_by_word ROW + 2, LEFT + 1, LEFT + 3
        OP(adds X(ROW + 1), X(ROW + 1), X(HIGH))
        word_by_word PRODUCT + 1, LEFT, LEFT + 1
        OP(adcs X(ROW + 2), X(ROW + 2), X(HIGH + 1))
        OP(adc X(ROW + 3), X(ROW + 3), xzr)
        word_by_word PRODUCT + 3, LEFT, LEFT + 3
        word_by_word PRODUCT + 5, LEFT + 2, LEFT + 3
        add_limbs PRODUCT + 2, PRODUCT + 2, ROW, 4
        OP(adc X(PRODUCT + 6), X(PRODUCT + 6), xzr)

        // Twice those, and the words' own squares, which take the place of RIGHT and ROW.
        BY_STRATEGY(word_square) RIGHT, LEFT
        BY_STRATEGY(word_square) RIGHT + 2, LEFT + 1
        BY_STRATEGY(word_square) ROW, LEFT + 2
        BY_STRATEGY(word_square) ROW + 2, LEFT + 3
        add_limbs PRODUCT + 1, PRODUCT + 1, PRODUCT + 1, 6
        OP(adc X(PRODUCT + 7), X(ROW + 3), xzr)
        OP(mov X(PRODUCT), X(RIGHT))
        add_limbs PRODUCT + 1, PRODUCT + 1, RIGHT + 1, 3
        for     i, 0, 3, OP(adcs X(PRODUCT + 4 + i), X(PRODUCT + 4 + i), X(ROW + i))
        OP(adc X(PRODUCT + 7), X(PRODUCT + 7), xzr)
.endm

// Reduces the whole product in PRODUCT to a loose value that is not negative.
.macro  loose_reduce
    .if WORDS == 4
        small_constant FACTOR, WRAP
        add_small_row PRODUCT, PRODUCT + 4, FACTOR, ZERO
    .elseif DELTA == 3
        for     i, 0, 4, OP(extr X(ROW + i), X(PRODUCT + 5 + i), X(PRODUCT + 4 + i), #TOP_BITS)
        OP(lsr X(ROW + 4), X(PRODUCT + 8), #TOP_BITS)
        OP(and X(PRODUCT + 4), X(PRODUCT + 4), #TOP_MASK)
        loose_add PRODUCT, PRODUCT, ROW
        loose_add ROW, ROW, ROW
        loose_add PRODUCT, PRODUCT, ROW
    .else
        .error  "a field of five words must have DELTA = 3"
    .endif
.endm

// PRODUCT = LEFT * RIGHT, or LEFT^2: from tight to loose. A fifth word has only 11 bits, so its
// rows are small.
.macro  loose_product
        BY_STRATEGY(four_by_four)
    .if WORDS == 5
        OP(mul X(PRODUCT + 8), X(LEFT + 4), X(RIGHT + 4))
        add_small_row PRODUCT + 4, LEFT, RIGHT + 4, PRODUCT + 8
        add_small_row PRODUCT + 4, RIGHT, LEFT + 4, PRODUCT + 8
    .endif
        loose_reduce
.endm

.macro  loose_square
        square_four_words
    .if WORDS == 5
        OP(mul X(PRODUCT + 8), X(LEFT + 4), X(LEFT + 4))
        OP(add X(FACTOR), X(LEFT + 4), X(LEFT + 4))
        add_small_row PRODUCT + 4, LEFT, FACTOR, PRODUCT + 8
    .endif
        loose_reduce
.endm

// ---- Frames ------------------------------------------------------------------------------------

// A frame holds the saved registers and the address of the result, and from word LOCALS on what
// its kernel needs. A slot is the number of its first word.
#define SLOT(word) [sp, #8 * (word)]
        .set    RESULT, 11
        .set    LOCALS, 12

// Starts a kernel with a frame of `size` words, and returns from it.
.macro  tight_kernel name, size
function \name
        .set    FRAME, ((\size) + 1) / 2 * 16
        sign_return_address
        open_frame FRAME
        callee_saved_general save_pair, 0
        stp     x30, x0, [sp, #80]
        .cfi_rel_offset x30, 80
.endm

.macro  end_tight_kernel name
        callee_saved_general restore_pair, 0
        ldr     x30, [sp, #80]
        .cfi_restore x30
        close_frame FRAME
        authenticate_return_address
        ret
end_function \name
.endm

// Tight values, and then loose ones, from and to their slots.
.macro  get_tight to, slot
        load    \to, WORDS, sp, \slot
.endm

.macro  put_tight from, slot
        store   \from, WORDS, sp, \slot
.endm

.macro  get_loose to, slot
        load    \to, LOOSE, sp, \slot
.endm

.macro  put_loose from, slot
        store   \from, LOOSE, sp, \slot
.endm

// LEFT and RIGHT = the tight values in two slots.
.macro  get_factors left_slot, right_slot
        get_tight LEFT, \left_slot
        get_tight RIGHT, \right_slot
.endm

// Stores PRODUCT, which is not negative, as a tight value.
.macro  put_product slot
        tighten PRODUCT, PRODUCT
        put_tight PRODUCT, \slot
.endm

// Stores the sum and the difference of the loose value in a slot and PRODUCT, as tight values.
.macro  put_butterfly loose_slot, sum_slot, difference_slot
        get_loose ROW, \loose_slot
        tight_butterfly ROW, PRODUCT
        put_tight RIGHT, \sum_slot
        put_tight LEFT, \difference_slot
.endm

// Writes a tight value as part 0 or 1 of the kernel's result. Clobbers x28.
.macro  put_result from, part
        ldr     x28, SLOT(RESULT)
        store   \from, WORDS, x28, \part * WORDS
.endm

// LEFT = the tight value in the first slot if word `flag` of the frame is even, else in the second.
// Reads both. Clobbers RIGHT and x28.
.macro  get_either flag, zero_slot, other_slot
        ldr     x28, SLOT(\flag)
        get_factors \zero_slot, \other_slot
        tst     x28, #1
        select_limbs LEFT, LEFT, RIGHT, WORDS, eq
.endm

// Moves a ladder's STEP down by one. Bit 0 of LAST_BIT becomes that bit of the scalar, and bit 0 of
// BIT_CHANGED tells whether it differs from the one before.
// Clobbers `spare` to `spare` + 3.
.macro  take_scalar_bit spare
        load    \spare, 3, sp, SCALAR                           // and STEP and LAST_BIT
        OP(sub X(\spare + 1), X(\spare + 1), #1)
        OP(str X(\spare + 1), AT(sp, 8 * STEP))
        OP(lsr X(\spare + 3), X(\spare + 1), #6)
        OP(ldr X(\spare), [X(\spare), X(\spare + 3), lsl #3])
        OP(lsr X(\spare + 1), X(\spare), X(\spare + 1))
        OP(eor X(\spare + 2), X(\spare + 2), X(\spare + 1))
        store   \spare + 1, 2, sp, LAST_BIT                     // and BIT_CHANGED
.endm
