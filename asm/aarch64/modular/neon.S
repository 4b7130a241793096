// Montgomery's product in the strategy `neon`, for any odd modulus: r = (a b + q m) / R, where the
// quotient q makes the division exact. core/modular/kernels.h has the contracts, and
// core/modular/neon.h the digits, the records and the bounds.
//
// The sum is made by columns of blocks, as in Comba's method. For numbers of B blocks, column c is
//
//      the sum of a[i] b[c - i] + q[i] m[c - i], over the i for which both blocks exist.
//
// Each of the B low columns then gives the block q[c] that clears it. Each of the B high ones gives
// a block of r. A square takes each product of two different blocks once, with one of them doubled.
//
// neon_tiles.inc multiplies blocks, and neon_carries.inc finishes a column.

#include "asm/aarch64/common/asm.inc"
#include "core/modular/neon.h"

#if LIMB64_BUILDS(MODULAR, NEON)

#include "asm/aarch64/common/interleave.inc"
#include "asm/aarch64/common/kernel.inc"
#include "asm/aarch64/common/vectors.inc"

        .set    PAIRS, NEON_PAIRS
        .set    BLOCK_BYTES, 8 * PAIRS

#include "asm/aarch64/modular/neon_tiles.inc"
#include "asm/aarch64/modular/neon_carries.inc"

// ---- The columns -------------------------------------------------------------------------------

// The tiles and the quotient use every register, so the loops keep their state in the frame.
        .set    AT_FIRST, 0             // record 0
        .set    AT_TERMS, 8             // how many values i takes in this column
        .set    AT_SQUARING, 16         // 1 for a square, and else 0
        .set    AT_BLOCKS, 24
        .set    AT_RESULT, 32           // the next block of r
        .set    AT_LAST, 40             // record B - 1
        .set    STATE_WORDS, 6

// Parts of that state, where they are needed. They do not outlast a tile.
first   .req    x4
last    .req    x5
terms   .req    x6
squaring .req   x7
blocks  .req    x9

// Adds the column's part of a b, given its number of terms in `tiles`. A square has half as many
// tiles, and if the number is odd, the square of the block at which those stop.
.macro  product_column
        ldr     squaring, [sp, #AT_SQUARING]
        lsr     tiles, tiles, squaring
        bl      modular_neon_tiles
        ldp     terms, squaring, [sp, #AT_TERMS]
        tst     terms, squaring
        b.eq    1f
        bl      modular_neon_square_tile
1:
.endm

// Assembles `finish` for wide and for narrow digits, and runs the one that suits `blocks`.
.macro  for_these_digits finish
        cmp     blocks, #NEON_WIDE_BLOCKS
        b.hi    1f
        .set    LOW, NEON_WIDE_LOW
        .set    HIGH, LOW - 1
        \finish
        b       2f
1:      .set    LOW, NEON_NARROW_LOW
        .set    HIGH, LOW - 1
        \finish
2:
.endm

// Writes the product of the factors in the records to `result`. It takes `first`, `last`,
// `squaring` and `blocks`, and clobbers all the general registers, v0-v6 and v16-v31.
subroutine modular_neon_columns
        enter_frame 0, STATE_WORDS, WITH_LINK
        mov     terms, #1
        stp     first, terms, [sp, #AT_FIRST]
        stp     squaring, blocks, [sp, #AT_SQUARING]
        stp     result, last, [sp, #AT_RESULT]
        mov     record, first
        mov     even, xzr
        for     .Lpair, 0, WINDOW, clear_window_pair .Lpair

        // Column c < B has i from 0 to c, and `record` is record c. q[c] is still to be found.
.Llow_column:
        ldp     up, tiles, [sp, #AT_FIRST]
        add     down, record, #RECORD_RIGHT
        product_column
        ldp     up, tiles, [sp, #AT_FIRST]
        add     down, record, #RECORD_MODULUS
        add     up, up, #RECORD_QUOTIENT
        sub     tiles, tiles, #1
        bl      modular_neon_tiles
        ldr     up, [sp, #AT_FIRST]
        ldr     blocks, [sp, #AT_BLOCKS]
        load_low_modulus up
        for_these_digits quotient_block
        ldr     terms, [sp, #AT_TERMS]
        ldr     blocks, [sp, #AT_BLOCKS]
        add     record, record, #RECORD_BYTES
        cmp     terms, blocks
        add     terms, terms, #1
        str     terms, [sp, #AT_TERMS]
        b.ne    .Llow_column

        // Column c >= B has i from c - B + 1 to B - 1, and `record` is the first of those.
        ldr     record, [sp, #AT_FIRST]
        mov     tiles, blocks
.Lhigh_column:
        ldr     down, [sp, #AT_LAST]
        add     record, record, #RECORD_BYTES
        subs    tiles, tiles, #1
        str     tiles, [sp, #AT_TERMS]
        b.eq    .Lsummed
        mov     up, record
        add     down, down, #RECORD_RIGHT
        product_column
        ldr     down, [sp, #AT_LAST]
        ldr     tiles, [sp, #AT_TERMS]
        add     up, record, #RECORD_QUOTIENT
        add     down, down, #RECORD_MODULUS
        bl      modular_neon_tiles
.Lsummed:
        ldp     blocks, result, [sp, #AT_BLOCKS]
        for_these_digits result_block
        ldr     tiles, [sp, #AT_TERMS]
        add     result, result, #BLOCK_BYTES
        str     result, [sp, #AT_RESULT]
        cbnz    tiles, .Lhigh_column
        proof_hint modular_neon_columns, 3, is_zero     // `even`, the carry out of the top digit
        leave_frame
        ret
end_function modular_neon_columns

// ---- The kernels -------------------------------------------------------------------------------

// A kernel first copies its operands to the records, so its result may be one of them.

modulus .req    x3
left_to_copy .req x10
        .set    FACTOR, 0               // a range of vectors that holds a neon_factor
        .set    FACTOR_VECTORS, 5

// Sets `first` and `blocks` from `modulus`.
.macro  find_records
        ldr     first, [modulus, #MODULUS_N]
        add     first, modulus, first, lsl #3
        ldr     blocks, [first, #MODULUS_WORDS + DERIVED_BLOCKS]
        add     first, first, #MODULUS_WORDS + DERIVED_RECORDS
.endm

// FACTOR = the next block of the form at `from`, with its sums.
.macro  next_factor from
        ld1     {v0.4s, v1.4s, v2.4s}, [\from], #BLOCK_BYTES
        addp    v3.4s, v0.4s, v1.4s
        addp    v4.4s, v2.4s, v2.4s
.endm

.macro  twice_factor
        for     .Lv, FACTOR, FACTOR + FACTOR_VECTORS, OP(add V(.Lv).4s, V(.Lv).4s, V(.Lv).4s)
.endm

// Fills each record's `left` from in_a, and its `right` with what `make_right` then leaves in
// FACTOR. Sets `last`.
.macro  copy_factors make_right:vararg
        sub     last, first, #RECORD_BYTES
        mov     left_to_copy, blocks
1:      next_factor in_a
        add     last, last, #RECORD_BYTES
        subs    left_to_copy, left_to_copy, #1
        store_vector_range FACTOR, FACTOR_VECTORS, last, RECORD_LEFT
        \make_right
        store_vector_range FACTOR, FACTOR_VECTORS, last, RECORD_RIGHT
        b.ne    1b
.endm

// void mul(uint64_t *r, const uint64_t *a, const uint64_t *b, limb64_modulus *m, uint64_t *work)
kernel  limb64_modular_neon_mul, REGISTERS, 0, WITH_LINK
        find_records
        copy_factors next_factor in_b
        mov     squaring, #0
        bl      modular_neon_columns
end_kernel limb64_modular_neon_mul

squares .req    x2
        .set    AT_SQUARE, 0            // r, and then `squares`
        .set    AT_RECORDS, 16          // `first`, and then `blocks`

// void sqr(uint64_t *r, const uint64_t *a, size_t count, limb64_modulus *m, uint64_t *work)
kernel  limb64_modular_neon_sqr, REGISTERS, 4, WITH_LINK
        find_records
        stp     first, blocks, [sp, #AT_RECORDS]
.Lsquare:
        stp     result, squares, [sp, #AT_SQUARE]
        copy_factors twice_factor
        mov     squaring, #1
        bl      modular_neon_columns
        invariant limb64_modular_neon_sqr, power, form, result, 0
        ldp     result, squares, [sp, #AT_SQUARE]
        ldp     first, blocks, [sp, #AT_RECORDS]
        mov     in_a, result
        subs    squares, squares, #1
        b.ne    .Lsquare
end_kernel limb64_modular_neon_sqr

#endif
