// The karatsuba-comba products for a modulus that is data (core/modular/kernels.h). They spend
// additions to save 64x64 multiplications, in the reduction as well as in the product:
//
//      t = a b, or a^2                 2 k blocks, as t0 + t1 R
//      u = (t0 + q m) / R              for the q < R that makes this exact
//      r = t1 + u                      less m if that carries; words.inc has the form and the bound
//
//      karatsuba_comba_levels.inc      the first line: up to four levels over products of blocks
//      karatsuba_comba_digits.inc      the second, made of those products
//      karatsuba_comba_block.inc       the second for one block, by columns
//
// Each level is a subroutine of its own, which calls the level below. So nothing recurses, and a
// kernel takes at most 512 bytes of stack. The word products are:
//
//      words           8     16     32      64     128
//      a b            36    108    324     972    2916
//      a^2            27     81    243     729    2187
//      reduction      43    158    532    1712    5368

#include "asm/aarch64/common/asm.inc"

#if LIMB64_BUILDS(MODULAR, KARATSUBA_COMBA)

#include "asm/aarch64/common/karatsuba_comba_two_levels.inc"
#include "asm/aarch64/modular/words.inc"

#define STRATEGY_LABEL karatsuba_comba

// Every subroutine takes its arguments in out, in_a, in_b and these two, and may clobber any
// register. What must outlive a call is in the caller's frame.
size    .req    x3                              // of an operand
scratch .req    x4                              // the part of the work space that is free

#include "asm/aarch64/modular/karatsuba_comba_levels.inc"

#include "asm/aarch64/modular/karatsuba_comba_block.inc"

#include "asm/aarch64/modular/karatsuba_comba_digits.inc"

// ---- The kernels -------------------------------------------------------------------------------

// void setup(limb64_modulus *m, uint64_t *work)
kernel  SYMBOL(setup), CALLER_SAVED
        pad_modulus
        tabulate_differences
end_kernel SYMBOL(setup)

// The arguments of mul and sqr, in their frame. The work space holds t, then u, then the scratch,
// which takes at most 3 k blocks.
        .set    AT_RESULT, 0
        .set    AT_COUNT, 1
        .set    AT_MODULUS, 2
        .set    AT_T, 3
        .set    ARGUMENTS, 4

// Loads the addresses of t and of the modulus, and the size of a form.
.macro  recall_arguments t, modulus
        ldp     \modulus, \t, [sp, #8 * AT_MODULUS]
        ldr     size, [\modulus, #MODULUS_FORM_WORDS]
        lsl     size, size, #3
.endm

// result = in_a[] in_b[] / R mod m, or in_a[]^2 / R, by the subroutine `product`.
.macro  multiply_and_reduce product
        recall_arguments out, scratch
        add     scratch, out, size, lsl #1
        bl      \product                        // t

        recall_arguments out, in_b
        add     in_a, out, size, lsl #1
        add     scratch, in_a, size
        bl      SYMBOL(reduce_4)                // u

        recall_arguments out, in_b
        add     target, out, size
        add     in_a, target, size
        mov     left, size
        add_in_place in_a                       // t1 + u
        csetm   mask, cs

        add     in_a, out, size
        add     in_b, in_b, #MODULUS_WORDS
        ldr     out, [sp, #8 * AT_RESULT]
        subtract_masked out, in_a, in_b, mask, size, VALUE, OPERAND
.endm

// void mul(uint64_t *r, const uint64_t *a, const uint64_t *b, limb64_modulus *m, uint64_t *work)
kernel  SYMBOL(mul), REGISTERS, ARGUMENTS, WITH_LINK
        str     x0, [sp, #8 * AT_RESULT]
        stp     x3, x4, [sp, #8 * AT_MODULUS]
        multiply_and_reduce SYMBOL(product_4)
end_kernel SYMBOL(mul)

// void sqr(uint64_t *r, const uint64_t *a, size_t count, limb64_modulus *m, uint64_t *work)
kernel  SYMBOL(sqr), REGISTERS, ARGUMENTS, WITH_LINK
        stp     x0, x2, [sp, #8 * AT_RESULT]
        stp     x3, x4, [sp, #8 * AT_MODULUS]
1:      multiply_and_reduce SYMBOL(square_4)
        invariant SYMBOL(sqr), power, form, result, 0
        ldp     in_a, left, [sp, #8 * AT_RESULT]
        sub     left, left, #1
        str     left, [sp, #8 * AT_COUNT]
        cbnz    left, 1b
end_kernel SYMBOL(sqr)

#endif
