// The mulx-adx strategy for a pairing's field, of 4 or 6 limbs: the kernels of core/fp_kernels.h
// and core/fp_tower_kernels.h in words, with BMI2 and ADX. Define FIELD, FIELD_LABEL and
// FIELD_HAS_M_TWIST (1 if b' = b xi, 0 if b' = b / xi), then include it once.
//
// This file has what the kernels share, and rows.inc the notation. Arguments are as in the System V
// ABI. All the bounds rest on 5p < R.

#include "asm/x86_64/rows.inc"

#define KERNEL(name) LIMB64_CAT3(limb64_, FIELD_LABEL, _mulx_adx_##name)
#define CONSTANT(name) SYMBOL(LIMB64_CAT3(limb64_, FIELD_LABEL, _##name))
#define PARAMETER(name) LIMB64_CAT3(LIMB64_, FIELD, _##name)

        import  CONSTANT(p)
        import  CONSTANT(2p)
        import  CONSTANT(minus_p)
        import  CONSTANT(twist_3b_words)

        .set    .Ln, PARAMETER(LIMBS)
        .set    .Ltop, PARAMETER(LIMBS) - 1
        .set    .Lsize, 8 * .Ln         // of an Fp value: the offset of an imaginary or a high half
        .set    .Lwide, 16 * .Ln        // of a wide value: the offset of a product's imaginary part

// ---- Registers ----------------------------------------------------------------------------------

// A product reads x and y and writes r. The first two pointers stay where C passes them.
        .set    r_ptr, %rdi
        .set    x_ptr, %rsi
        .set    y_ptr, %r12
        .set    t4, %rbx
        .set    t5, %rbp

// Starts a kernel that uses the window, with a frame of `bytes`.
.macro  begin_kernel name, bytes=0
function \name
        .if     .Ln == 6
        save_register rbx
        save_register rbp
        .endif
        .if     \bytes
        open_frame \bytes
        .endif
.endm

.macro  end_kernel name, bytes=0
        .if     \bytes
        close_frame \bytes
        .endif
        .if     .Ln == 6
        restore_register rbp
        restore_register rbx
        .endif
        ret
end_function \name
.endm

// Likewise for a kernel that uses y_ptr too, which starts as `y_from`.
.macro  begin_product name, y_from, bytes=0
begin_kernel \name
        save_register r12
        .if     \bytes
        open_frame \bytes
        .endif
        mov     \y_from, y_ptr
.endm

.macro  end_product name, bytes=0
        .if     \bytes
        close_frame \bytes
        .endif
        restore_register r12
end_kernel \name
.endm

// ---- The window modulo p ------------------------------------------------------------------------

// t += x or t -= x, as `first` is add or sub; or with CF coming in, as it is adc or sbb.
.macro  chain first, later, at, base
        for_limbs 0, .Ln, chain_limb, \first, \later, \at, \base
.endm

.macro  double_limb j, below, unused
        .if     \j == 0
        add     t0, t0
        .else
        adc     t\j, t\j
        .endif
.endm

// t = 2t.
.macro  double_window
        for_limbs 0, .Ln, double_limb
.endm

.macro  add_p_limb j, below, unused
        cmovc   (CONSTANT(p) + 8 * \j)(here), lo
        adox    lo, t\j
.endm

// t += p if CF is set. The sum runs on OF, so CF stays to choose each limb, and without it lo stays
// zero. A cmov loads whether it moves or not. Clobbers lo, as do the macros that use it.
.macro  add_p_if_borrow
        sbb     lo32, lo32              // keeps CF and clears OF
        for_limbs 0, .Ln, add_p_limb
.endm

.macro  sign_to_carry top
        bt      $63, t\top
.endm

// t += p if t is negative in two's complement.
.macro  add_p_if_negative
        sign_to_carry %(.Ltop)
        add_p_if_borrow
.endm

// t = t mod p, for t < 2p.
.macro  reduce_once
        subtract_from_window CONSTANT(p), here
        add_p_if_borrow
.endm

// ---- Small multiples ----------------------------------------------------------------------------
//
// These take one more limb, `out`, above the window. They clobber factor.

.macro  scale_limb j, above, at, base
        .if     \above == .Ln
        mulx    (\at + 8 * \j)(\base), lo, out
        .else
        mulx    (\at + 8 * \j)(\base), lo, t\above
        .endif
        adc     lo, t\j
.endm

// (out, t) = multiplier * x + t[0].
.macro  scale_and_add multiplier, at, base
        mov     $(\multiplier), factor
        clear_carries
        .set    .Lj, 0
        .rept   .Ln
        scale_limb %(.Lj), %(.Lj + 1), \at, \base
        .set    .Lj, .Lj + 1
        .endr
        adc     $0, out
.endm

// (out, t) = multiplier * x.
.macro  scale multiplier, at, base
        xor     t0, t0
        scale_and_add \multiplier, \at, \base
.endm

// (out, t) += x, and (out, t) -= x.
.macro  add_long at, base
        add_to_window \at, \base
        adc     $0, out
.endm

.macro  subtract_long at, base
        subtract_from_window \at, \base
        sbb     $0, out
.endm

// factor = (out, t) / p, rounded down, or one more. With h = (out, t) * 2^16 / R, rounded down, it
// is (h + 1) * R_OVER_P / 2^32. Both factors are too large, which adds less than 2^-11.
.macro  estimate_quotient top
        mov     t\top, lo
        shr     $48, lo
        shl     $16, out
        lea     1(lo, out), factor
        imul    $PARAMETER(R_OVER_P), factor, factor
        shr     $32, factor
.endm

.macro  quotient_limb j, above
        mulx    (CONSTANT(minus_p) + 8 * \j)(here), lo, hi
        adcx    lo, t\j
        .if     \above != .Ln
        adox    hi, t\above
        .endif
.endm

// t = (out, t) mod p, for (out, t) < 32p. Less the estimated multiple of p it lies in [-p, p), so
// the window alone is enough to work that out.
.macro  reduce_long
        estimate_quotient %(.Ltop)
        clear_carries
        .set    .Lj, 0
        .rept   .Ln
        quotient_limb %(.Lj), %(.Lj + 1)
        .set    .Lj, .Lj + 1
        .endr
        add_p_if_negative
.endm

#include "asm/x86_64/tower_sums.inc"

#include "asm/x86_64/tower_products.inc"
