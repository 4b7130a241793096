// The integer product and square of up to 16 blocks: levels of subtractive Karatsuba in memory.
//
// A level splits its operands at X, after half of their blocks, rounded up: a = a0 + a1 X. Then
//
//      a b = L + (L + H - (a0 - a1)(b0 - b1)) X + H X^2,    where L = a0 b0 and H = a1 b1.
//
// The differences are taken as absolute values, whose product is D, and a mask says whether D is
// added or subtracted. Below the last level lies the product of two blocks, which has two more
// levels in registers, over Comba products of two words by two.

lower   .req    x5                              // the size of a0
upper   .req    x6                              // and of a1: the same, or a block less
target  .req    x7
left    .req    x8                              // bytes of a pass
mask    .req    x9
carry   .req    x10
carry2  .req    x11
        .set    VALUE, 12                       // a block of a pass
        .set    OPERAND, VALUE + BLOCK

// ---- Passes ------------------------------------------------------------------------------------

// A pass runs over `left` bytes of target[], and uses up its pointers and counts.

// OPERAND = the next block at `pointer`, or zero once that has no `bytes` more. Keeps the flags.
.macro  load_next_or_zero pointer, bytes
        cbz     \bytes, 7f
        load_next OPERAND, \pointer
        sub     \bytes, \bytes, #BLOCK_BYTES
        b       8f
7:      clear_block OPERAND
8:
.endm

// VALUE ^= mask
.macro  flip_block
        for     i, 0, BLOCK, OP(eor X(VALUE + i), X(VALUE + i), mask)
.endm

// target[] += addend[]. The carry is left in the flags.
.macro  add_in_place addend
        cmn     xzr, xzr                        // no carry
9:      load    VALUE, BLOCK, target, 0
        load_next OPERAND, \addend
        chain_block adcs, VALUE, OPERAND
        store_next VALUE, target
        repeat_blocks left, 9b
.endm

// target[] = from[] + carry, where `carry` is any word, and the sum is known to fit.
.macro  add_carry_word from
        cmn     xzr, xzr
9:      load_next VALUE, \from
        OP(adcs X(VALUE), X(VALUE), carry)
        for     i, 1, BLOCK, OP(adcs X(VALUE + i), X(VALUE + i), xzr)
        mov     carry, #0
        store_next VALUE, target
        repeat_blocks left, 9b
.endm

// VALUE += OPERAND, in a chain whose carry waits in a register, as zero or not.
.macro  resume_chain waiting
        cmp     \waiting, #1
        chain_block adcs, VALUE, OPERAND
        cset    \waiting, cs
.endm

// (carry : target[]) = target[] + in_a[] + in_b[], where in_b[] has `size` bytes. If `signed`,
// target[] counts as negative where the mask is set, as (target ^ mask) + 1 with a top word of -1.
.macro  add_two_in_place signed
    .if \signed
        mov     carry, mask
    .else
        mov     carry, #0
    .endif
        mov     carry2, #0
9:      load    VALUE, BLOCK, target, 0
        load_next OPERAND, in_a
    .if \signed
        flip_block
    .endif
        resume_chain carry
        load_next_or_zero in_b, size
        resume_chain carry2
        store_next VALUE, target
        repeat_blocks left, 9b
        add     carry, carry, carry2
    .if \signed
        add     carry, carry, mask
    .endif
.endm

// ---- The steps of a level ----------------------------------------------------------------------

// target[] = |a0 - a1| for a = in_a[], and mask = all ones if a0 < a1. `target` ends after it.
// Keeps out, in_b, scratch, lower, upper and the carries.
subroutine SYMBOL(difference)
        add     mask, in_a, lower               // a1, for the time being
        mov     size, upper
        mov     left, lower
        cmp     xzr, xzr                        // no borrow
1:      load_next VALUE, in_a
        load_next_or_zero mask, size
        chain_block sbcs, VALUE, OPERAND
        store_next VALUE, target
        repeat_blocks left, 1b
        csetm   mask, cc

        sub     target, target, lower           // -x = (x ^ mask) + 1
        mov     left, lower
        cmp     mask, #1
2:      load    VALUE, BLOCK, target, 0
        flip_block
        for     i, 0, BLOCK, OP(adcs X(VALUE + i), X(VALUE + i), xzr)
        store_next VALUE, target
        repeat_blocks left, 2b
        ret
end_function SYMBOL(difference)

// Adds the middle term to out[] = L + H X^2. D is scratch[], and the mask says to subtract it.
subroutine SYMBOL(join)
        mov     target, scratch                 // L + H -+ D = a0 b1 + a1 b0, below 2 X^2
        lsl     left, lower, #1
        mov     in_a, out
        add     in_b, out, left
        lsl     size, upper, #1
        add_two_in_place 1

        add     target, out, lower              // added at X
        lsl     left, lower, #1
        add_in_place scratch
        adc     carry, carry, xzr

        lsl     left, upper, #1                 // and carried through what lies above X^3
        subs    left, left, lower
        b.eq    1f
        mov     in_a, target
        add_carry_word in_a
1:      proof_hint SYMBOL(join), 10, is_zero    // `carry`, if nothing lies above
        ret
end_function SYMBOL(join)

// ---- The levels --------------------------------------------------------------------------------

// A level's frame. The return address is word 6.
        .set    AT_OUT, 0
        .set    AT_FREE, 1                      // `scratch`, where D goes
        .set    AT_OPERANDS, 2
        .set    AT_SIZES, 4
        .set    AT_MASK, 7

// Calls `below` with the scratch that lies after D.
.macro  call_level_below below
        ldr     scratch, [sp, #8 * AT_FREE]
        add     scratch, scratch, lower, lsl #1
        bl      \below
        ldp     lower, upper, [sp, #8 * AT_SIZES]
.endm

// The subroutine out[] = in_a[] in_b[], or in_a[]^2 if `symmetric`, for operands of `size`. They
// may have twice as many blocks as the subroutine `below` takes, and `base` takes one. out[]
// overlaps neither of them.
.macro  karatsuba_level name, below, base, symmetric
subroutine \name
        cmp     size, #BLOCK_BYTES
        b.ne    1f
        b       \base
1:      enter_frame 0, 6, WITH_LINK, 1
        lsr     upper, size, #1
        and     upper, upper, #-BLOCK_BYTES
        sub     lower, size, upper
        stp     out, scratch, [sp, #8 * AT_OUT]
        stp     in_a, in_b, [sp, #8 * AT_OPERANDS]
        stp     lower, upper, [sp, #8 * AT_SIZES]

        mov     target, out                     // the differences wait in out[]
        bl      SYMBOL(difference)
    .if \symmetric == 0
        mov     carry, mask
        mov     in_a, in_b
        bl      SYMBOL(difference)
        eon     mask, mask, carry
        str     mask, [sp, #8 * AT_MASK]
    .endif

        mov     in_a, out                       // D
        add     in_b, out, lower
        mov     out, scratch
        mov     size, lower
        call_level_below \below

        ldr     out, [sp, #8 * AT_OUT]          // L
        ldp     in_a, in_b, [sp, #8 * AT_OPERANDS]
        mov     size, lower
        call_level_below \below

        ldr     out, [sp, #8 * AT_OUT]          // H
        ldp     in_a, in_b, [sp, #8 * AT_OPERANDS]
        add     out, out, lower, lsl #1
        add     in_a, in_a, lower
        add     in_b, in_b, lower
        mov     size, upper
        call_level_below \below

        ldp     out, scratch, [sp, #8 * AT_OUT]
    .if \symmetric
        mov     mask, #-1
    .else
        ldr     mask, [sp, #8 * AT_MASK]
    .endif
        bl      SYMBOL(join)
        leave_frame
        ret
end_function \name
.endm

// product_<l> and square_<l> take up to 2^l blocks.
        .set    LIMBS, BLOCK

subroutine SYMBOL(product_0)
        two_level_product 0
        ret
end_function SYMBOL(product_0)

subroutine SYMBOL(square_0)
        two_level_product 1
        ret
end_function SYMBOL(square_0)

        karatsuba_level SYMBOL(product_1), SYMBOL(product_0), SYMBOL(product_0), 0
        karatsuba_level SYMBOL(product_2), SYMBOL(product_1), SYMBOL(product_0), 0
        karatsuba_level SYMBOL(product_3), SYMBOL(product_2), SYMBOL(product_0), 0
        karatsuba_level SYMBOL(product_4), SYMBOL(product_3), SYMBOL(product_0), 0

        karatsuba_level SYMBOL(square_1), SYMBOL(square_0), SYMBOL(square_0), 1
        karatsuba_level SYMBOL(square_2), SYMBOL(square_1), SYMBOL(square_0), 1
        karatsuba_level SYMBOL(square_3), SYMBOL(square_2), SYMBOL(square_0), 1
        karatsuba_level SYMBOL(square_4), SYMBOL(square_3), SYMBOL(square_0), 1
