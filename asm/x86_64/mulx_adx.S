// The mulx-adx strategy: the kernels of core/fp_kernels.h in words, for x86-64 with BMI2 and ADX.
//
// Products go row by row. A window of n limbs stays in registers, and each row adds to it on two
// carry chains: the low halves of its products on CF (adcx), the high halves on OF (adox). A row
// also moves the window down by one limb, at no cost, so every row uses the same registers.
//
// Twelve limbs leave no register for a pointer. So the two long routines of a field, `product` and
// `montgomery`, find their operands on top of the stack, where the Fp2 kernels have to put their
// sums anyway. The kernels share them, which keeps a field within the decoded-instruction cache.
//
// Below, n is the number of limbs, W = 2^64 and R = W^n. The low z limbs of p + 1 are zero.

#include "core/build.h"

#if LIMB64_TARGET_HAS_MULX_ADX

#include "asm/x86_64/asm.inc"

// The window t, least significant limb first. From t6 on they are callee-saved.
        .set    t0, %r8
        .set    t1, %r9
        .set    t2, %r10
        .set    t3, %r11
        .set    t4, %rsi
        .set    t5, %rdi
        .set    t6, %rbx
        .set    t7, %r12
        .set    t8, %r13
        .set    t9, %r14
        .set    t10, %r15
        .set    t11, %rbp

        .set    factor, %rdx            // the implicit operand of mulx
        .set    lo, %rax                // the low half of a product
        .set    lo32, %eax
        .set    out, %rcx               // the limb that a row moves out of the window
        .set    hi, %rcx                // or else the high half of a product
        .set    stack, %rsp
        .set    here, %rip              // the base of a constant

// The arguments, until the window overwrites them.
        .set    arg1, %rdi
        .set    arg2, %rsi
        .set    arg3, %rdx
        .set    arg4, %rcx

// ---- Building blocks ----------------------------------------------------------------------------
//
// .Ln and .Lz hold n and z of the field being assembled, and .Lsize the bytes in n limbs. A number
// in memory is passed as an offset and a base register.

// Expands `step j, j - 1, arguments` for from <= j < to.
.macro  for_limbs from, to, step, arguments:vararg
        .set    .Lj, \from
        .rept   (\to) - (\from)
        \step   %(.Lj), %(.Lj - 1), \arguments
        .set    .Lj, .Lj + 1
        .endr
.endm

// Applies `action` to `reg` if it is callee-saved register t[index] of a window of `width` limbs.
.macro  if_in_window action, width, index, reg
        .if     \width - \index >= 1
        \action \reg
        .endif
.endm

// Saves and restores the callee-saved registers among t[0 .. width - 1].
.macro  save_window width
        if_in_window save_register, \width, 6, rbx
        if_in_window save_register, \width, 7, r12
        if_in_window save_register, \width, 8, r13
        if_in_window save_register, \width, 9, r14
        if_in_window save_register, \width, 10, r15
        if_in_window save_register, \width, 11, rbp
.endm

.macro  restore_window width
        if_in_window restore_register, \width, 11, rbp
        if_in_window restore_register, \width, 10, r15
        if_in_window restore_register, \width, 9, r14
        if_in_window restore_register, \width, 8, r13
        if_in_window restore_register, \width, 7, r12
        if_in_window restore_register, \width, 6, rbx
.endm

// CF = OF = 0. The row that follows then need not wait for the carries of the one before.
.macro  clear_carries
        xor     lo32, lo32
.endm

// Steps for for_limbs, between the window and memory.
.macro  load_limb j, below, at, base
        mov     (\at + 8 * \j)(\base), t\j
.endm

.macro  store_limb j, below, at, base
        mov     t\j, (\at + 8 * \j)(\base)
.endm

// One limb of a sum or difference: `first` (add, sub) for limb 0, and `later` (adc, sbb) above it.
.macro  chain_limb j, below, first, later, at, base
        .if     \j == 0
        \first  (\at)(\base), t\j
        .else
        \later  (\at + 8 * \j)(\base), t\j
        .endif
.endm

// t = x, x = t, t += x and t -= x, for n limbs x in memory.
.macro  load_window at, base
        for_limbs 0, .Ln, load_limb, \at, \base
.endm

.macro  store_window at, base
        for_limbs 0, .Ln, store_limb, \at, \base
.endm

.macro  add_to_window at, base
        for_limbs 0, .Ln, chain_limb, add, adc, \at, \base
.endm

.macro  subtract_from_window at, base
        for_limbs 0, .Ln, chain_limb, sub, sbb, \at, \base
.endm

// Copies n limbs. Clobbers t0. Wider moves would stall on limbs that were only just stored.
.macro  copy_limb j, below, to, to_base, from, from_base
        mov     (\from + 8 * \j)(\from_base), t0
        mov     t0, (\to + 8 * \j)(\to_base)
.endm

.macro  copy to, to_base, from, from_base
        for_limbs 0, .Ln, copy_limb, \to, \to_base, \from, \from_base
.endm

// ---- Rows ---------------------------------------------------------------------------------------
//
// Each clobbers lo and the flags. Limb j of x goes with t[j].

.macro  first_row_limb j, below, at, base
        mulx    (\at + 8 * \j)(\base), lo, t\j
        .if     \j == 1
        add     lo, t\below
        .else
        adc     lo, t\below
        .endif
.endm

// (t[top] .. t[0], out) = factor * x.
.macro  first_row top, at, base
        mulx    (\at)(\base), out, t0
        for_limbs 1, \top+1, first_row_limb, \at, \base
        adc     $0, t\top
.endm

// t[j - 1] takes over what t[j] held, which frees t[j] for the high half of its product.
.macro  row_limb j, below, at, base
        adox    t\j, t\below
        mulx    (\at + 8 * \j)(\base), lo, t\j
        adcx    lo, t\below
.endm

// (t[top] .. t[bottom], into) = (t[top] .. t[bottom]) + factor * x. The sum always fits.
.macro  row into, bottom, top, at, base
        clear_carries
        mov     t\bottom, \into
        mulx    (\at + 8 * \bottom)(\base), lo, t\bottom
        adcx    lo, \into
        for_limbs \bottom+1, \top+1, row_limb, \at, \base
        mov     $0, lo32
        adox    lo, t\top
        adcx    lo, t\top
.endm

.macro  reduction_limb j, below, p_plus_1
        mulx    (\p_plus_1 + 8 * \j)(here), lo, hi
        adcx    lo, t\below
        adox    hi, t\j
.endm

// t = ((t, out) + out * p) / W = t + out * (p + 1) / W, which must be below R. As p = -1 mod W,
// the limb `out` is its own Montgomery quotient. Clobbers factor and out.
.macro  reduction_row top, p_plus_1
        mov     out, factor
        clear_carries
        for_limbs .Lz, .Ln, reduction_limb, \p_plus_1
        adc     $0, t\top
.endm

// ---- The shared routines ------------------------------------------------------------------------
//
// The caller has n limbs x on top of its stack, and n limbs y above them. Both routines clobber
// the window, factor, lo, out and the flags, and the caller saves what needs it.

// (t, y) = x * y: the low half replaces y.
.macro  define_product name, top
local_function \name
        .set    .Li, 0
        .rept   .Ln
        mov     (8 + .Lsize + 8 * .Li)(stack), factor
        .if     .Li == 0
        first_row \top, 8, stack
        .else
        row     out, 0, \top, 8, stack
        .endif
        mov     out, (8 + .Lsize + 8 * .Li)(stack)
        .set    .Li, .Li + 1
        .endr
        ret
end_function \name
.endm

// t = (c + x * y + q * p) / R, for the q < R that makes it exact. Needs c < R and x + p < R / 2.
// The caller has done the first row, with or without a c: (t, out) = c + x * y[0].
.macro  define_montgomery name, top, p_plus_1
local_function \name
        reduction_row \top, \p_plus_1
        .set    .Li, 1
        .rept   .Ln - 1
        mov     (8 + .Lsize + 8 * .Li)(stack), factor
        row     out, 0, \top, 8, stack
        reduction_row \top, \p_plus_1
        .set    .Li, .Li + 1
        .endr
        ret
end_function \name
.endm

// ---- Fp -----------------------------------------------------------------------------------------

// void mul_wide(uint64_t r[2n], const uint64_t a[n], const uint64_t b[n])
.macro  define_mul_wide name, product
        .set    .Lr, 2 * .Lsize
function \name
        save_window .Ln
        open_frame .Lr+8
        mov     arg1, .Lr(stack)
        copy    0, stack, 0, arg2
        copy    .Lsize, stack, 0, arg3
        call_function \product
        mov     .Lr(stack), lo
        store_window .Lsize, lo
        copy    0, lo, .Lsize, stack
        close_frame .Lr+8
        restore_window .Ln
        ret
end_function \name
.endm

// Row i of the triangle: adds a[i] * a[i + 1 ..], which completes limbs 2i + 1 and 2i + 2 of it.
.macro  triangle_row i, top, source
        mov     (8 * \i)(\source), factor
        .if     \i == 0
        first_row \top, 8, \source
        .else
        row     out, \i, \top, 8, \source
        .endif
        mov     out, (16 * \i + 8)(stack)
        mov     t\i, (16 * \i + 16)(stack)
.endm

// Limb k of the square: `half` of a diagonal product, plus the triangle once on each chain. The
// triangle has no first and no last limb, and t0 is zero.
.macro  square_limb k, half, result
        .if     \k == 2 * .Ln - 1
        adcx    t0, \half
        adox    t0, \half
        .elseif \k
        adcx    (8 * (\k))(stack), \half
        adox    (8 * (\k))(stack), \half
        .endif
        mov     \half, (8 * (\k))(\result)
.endm

.macro  diagonal_step j, below, result, source
        mov     (8 * \j)(\source), factor
        mulx    factor, lo, hi
        square_limb 2*\j, lo, \result
        square_limb 2*\j+1, hi, \result
.endm

// void sqr_wide(uint64_t r[2n], const uint64_t a[n])
//
// The triangle, the sum of a[i] * a[j] * W^(i + j) over i < j, goes to the stack. It needs a window
// of only n - 1 limbs, so t[n - 1] can point to a. Its missing limb 0 makes room for r.
.macro  define_sqr_wide name, top
function \name
        save_window .Ln
        open_frame 2*.Lsize
        mov     arg1, (stack)
        mov     arg2, t\top
        .set    .Li, 0
        .rept   .Ln - 1
        triangle_row %(.Li), %(.Ln - 2), t\top
        .set    .Li, .Li + 1
        .endr
        mov     (stack), t1
        xor     t0, t0
        for_limbs 0, .Ln, diagonal_step, t1, t\top
        close_frame 2*.Lsize
        restore_window .Ln
        ret
end_function \name
.endm

.macro  move_down j, below, unused
        mov     t\j, t\below
.endm

// t = (t + t[0] * p) / W. With no product row to move the window down, this row does it.
.macro  redc_row top, p_plus_1
        mov     t0, factor
        for_limbs 1, .Lz, move_down
        redc_upper_row %(.Lz - 1), %(.Lz), \top, \p_plus_1
.endm

.macro  redc_upper_row below, bottom, top, p_plus_1
        row     t\below, \bottom, \top, \p_plus_1, here
.endm

// void redc(uint64_t r[n], const uint64_t a[2n])
//
// The low half of a reduces to at most p, and the high half is below p.
.macro  define_redc name, top, p_plus_1
function \name
        save_window .Ln
        open_frame 8
        mov     arg1, (stack)
        mov     arg2, out               // no row here writes it
        load_window 0, out
        .rept   .Ln
        redc_row \top, \p_plus_1
        .endr
        add_to_window .Lsize, out
        mov     (stack), lo
        store_window 0, lo
        close_frame 8
        restore_window .Ln
        ret
end_function \name
.endm

// ---- Sums in Fp2 --------------------------------------------------------------------------------
//
// They go limb by limb, and read a limb of each operand before they write that of a result. No
// instruction subtracts on one flag alone, so a - b is a + ~b + 1.

.macro  add_limb j, below, part
        mov     (\part + 8 * \j)(arg2), t0
        .if     \j == 0
        add     (\part)(arg3), t0
        .else
        adc     (\part + 8 * \j)(arg3), t0
        .endif
        mov     t0, (\part + 8 * \j)(arg1)
.endm

// void fp2_add(uint64_t r[2n], const uint64_t a[2n], const uint64_t b[2n])
.macro  define_fp2_add name
function \name
        for_limbs 0, .Ln, add_limb, 0
        for_limbs 0, .Ln, add_limb, .Lsize
        ret
end_function \name
.endm

.macro  sub_limb j, below, part, two_p
        mov     (\part + 8 * \j)(arg3), t0
        not     t0
        adcx    (\part + 8 * \j)(arg2), t0
        adox    (\two_p + 8 * \j)(here), t0
        mov     t0, (\part + 8 * \j)(arg1)
.endm

.macro  sub_part part, two_p
        clear_carries
        stc
        for_limbs 0, .Ln, sub_limb, \part, \two_p
.endm

// void fp2_sub(uint64_t r[2n], const uint64_t a[2n], const uint64_t b[2n])
.macro  define_fp2_sub name, two_p
function \name
        sub_part 0, \two_p
        sub_part .Lsize, \two_p
        ret
end_function \name
.endm

.macro  addsub_limb j, below, part
        mov     (\part + 8 * \j)(arg3), t0
        mov     (\part + 8 * \j)(arg4), t1
        not     t1
        adcx    t0, t1
        adox    (\part + 8 * \j)(arg4), t0
        mov     t0, (\part + 8 * \j)(arg1)
        mov     t1, (\part + 8 * \j)(arg2)
.endm

.macro  add_two_p_limb j, below, part, two_p
        mov     (\part + 8 * \j)(arg2), t0
        adc     (\two_p + 8 * \j)(here), t0
        mov     t0, (\part + 8 * \j)(arg2)
.endm

// The sum and the difference take both chains, so 2p is added in a second pass.
.macro  addsub_part part, two_p
        clear_carries
        stc
        for_limbs 0, .Ln, addsub_limb, \part
        clear_carries
        for_limbs 0, .Ln, add_two_p_limb, \part, \two_p
.endm

// void fp2_addsub(uint64_t sum[2n], uint64_t difference[2n], const uint64_t a[2n],
//                 const uint64_t b[2n])
.macro  define_fp2_addsub name, two_p
function \name
        addsub_part 0, \two_p
        addsub_part .Lsize, \two_p
        ret
end_function \name
.endm

// ---- Products in Fp2 ----------------------------------------------------------------------------

// void fp2_mul(uint64_t r[2n], const uint64_t a[2n], const uint64_t b[2n])
//
// Three products and two reductions. With c = (a0 + a1) * b0,
//
//   r0 * R = c + a1 * (16p - b0 - b1)
//   r1 * R = c + a0 * (16p - b0 + b1)    (mod p)
//
// Unlike in Karatsuba's formula nothing is subtracted at double width, and no term is negative: the
// low half of c is just the first value of the window. The weights bound c by 72p^2 and the other
// term by 160p^2. Their sum is below pR, as R > 512p, so each part of r is below 2p.
.macro  define_fp2_mul name, top, product, montgomery, sixteen_p
        .set    .Lpair, 2 * .Lsize
function \name
        save_window .Ln
        open_frame .Lpair+24
        mov     arg1, .Lpair(stack)
        mov     arg2, (.Lpair + 8)(stack)
        mov     arg3, (.Lpair + 16)(stack)

        // The stack takes c: its high half, then its low half.
        mov     arg2, lo
        copy    .Lsize, stack, 0, arg3
        load_window 0, lo
        add_to_window .Lsize, lo
        store_window 0, stack
        call_function \product
        store_window 0, stack

        // Two pairs of operands go on top. After this, r may overwrite a and b.
        mov     (.Lpair + 8)(stack), lo
        mov     (.Lpair + 16)(stack), out
        open_frame 2*.Lpair
        copy    .Lsize, stack, .Lsize, lo
        copy    .Lpair+.Lsize, stack, 0, lo
        load_window \sixteen_p, here
        subtract_from_window 0, out
        store_window .Lpair, stack
        subtract_from_window .Lsize, out
        store_window 0, stack
        load_window .Lpair, stack
        add_to_window .Lsize, out
        store_window .Lpair, stack

        mul_part 0, 2*.Lpair, \top, \montgomery
        mul_part .Lsize, .Lpair, \top, \montgomery
        close_frame .Lpair+24
        restore_window .Ln
        ret
end_function \name
.endm

// The `part` of r = (c + x * y) / R, and pops x and y. c is at `c_at`, and the pointer r above it.
.macro  mul_part part, c_at, top, montgomery
        load_window \c_at+.Lsize, stack
        mov     .Lsize(stack), factor
        row     out, 0, \top, 0, stack
        call_function \montgomery
        add_to_window \c_at, stack
        mov     (\c_at + .Lpair)(stack), lo
        store_window \part, lo
        close_frame .Lpair
.endm

// The `part` of r = x * y / R, and pops x and y. The pointer r is at `r_at`.
.macro  sqr_part part, r_at, top, montgomery
        mov     .Lsize(stack), factor
        first_row \top, 0, stack
        call_function \montgomery
        mov     (\r_at)(stack), lo
        store_window \part, lo
        close_frame .Lpair
.endm

// void fp2_sqr(uint64_t r[2n], const uint64_t a[2n])
//
//   r0 * R = (a0 + a1) * (16p + a0 - a1)
//   r1 * R = 2a0 * a1                       (mod p)
//
// The weight of a is at most 3, so both products are below 264p^2, and so below pR.
.macro  define_fp2_sqr name, top, montgomery, sixteen_p
        .set    .Lpair, 2 * .Lsize
function \name
        save_window .Ln
        open_frame 2*.Lpair+8
        mov     arg1, (2 * .Lpair)(stack)
        mov     arg2, lo

        copy    .Lsize, stack, .Lsize, lo
        load_window 0, lo
        add_to_window 0, lo
        store_window 0, stack
        load_window 0, lo
        add_to_window .Lsize, lo
        store_window .Lpair, stack
        load_window \sixteen_p, here
        add_to_window 0, lo
        subtract_from_window .Lsize, lo
        store_window .Lpair+.Lsize, stack

        sqr_part .Lsize, 2*.Lpair, \top, \montgomery
        sqr_part 0, .Lpair, \top, \montgomery
        close_frame 8
        restore_window .Ln
        ret
end_function \name
.endm

// ---- The fields ---------------------------------------------------------------------------------

.macro  define_kernels prefix, top, p_plus_1, two_p, sixteen_p
        import  \p_plus_1
        import  \two_p
        import  \sixteen_p
        define_product \prefix\()_product, \top
        define_montgomery \prefix\()_montgomery, \top, \p_plus_1
        define_mul_wide \prefix\()_mul_wide, \prefix\()_product
        define_sqr_wide \prefix\()_sqr_wide, \top
        define_redc \prefix\()_redc, \top, \p_plus_1
        define_fp2_add \prefix\()_fp2_add
        define_fp2_sub \prefix\()_fp2_sub, \two_p
        define_fp2_addsub \prefix\()_fp2_addsub, \two_p
        define_fp2_mul \prefix\()_fp2_mul, \top, \prefix\()_product, \prefix\()_montgomery, \sixteen_p
        define_fp2_sqr \prefix\()_fp2_sqr, \top, \prefix\()_montgomery, \sixteen_p
.endm

.macro  define_field prefix, constants, limbs, zero_limbs
        .set    .Ln, \limbs
        .set    .Lz, \zero_limbs
        .set    .Lsize, 8 * \limbs
        define_kernels \prefix, %(\limbs - 1), \constants\()_p_plus_1, \constants\()_2p, \constants\()_16p
.endm

#if LIMB64_BUILDS(P434, MULX_ADX)
define_field limb64_p434_mulx_adx, SYMBOL(limb64_p434), LIMB64_P434_LIMBS, LIMB64_P434_ZERO_LIMBS
#endif
#if LIMB64_BUILDS(P503, MULX_ADX)
define_field limb64_p503_mulx_adx, SYMBOL(limb64_p503), LIMB64_P503_LIMBS, LIMB64_P503_ZERO_LIMBS
#endif
#if LIMB64_BUILDS(P610, MULX_ADX)
define_field limb64_p610_mulx_adx, SYMBOL(limb64_p610), LIMB64_P610_LIMBS, LIMB64_P610_ZERO_LIMBS
#endif
#if LIMB64_BUILDS(P751, MULX_ADX)
define_field limb64_p751_mulx_adx, SYMBOL(limb64_p751), LIMB64_P751_LIMBS, LIMB64_P751_ZERO_LIMBS
#endif

#endif
