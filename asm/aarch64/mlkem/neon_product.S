// ML-KEM's base multiplication and sums in NEON.
//
// For each eight pairs b0 + b1 X modulo X^2 - gamma, a factor has three vectors: R = 2^16 times
// b0, b1 and gamma * b1. A product then needs one Montgomery reduction for a whole sum.
//
// neon.inc has the form of a polynomial, and the shared registers.

#include "asm/aarch64/mlkem/neon.inc"

#if LIMB64_BUILDS(MLKEM, NEON)

result  .req x0
operand .req x1

// Step 0, 1 or 2 of the three vectors of a factor, in vectors i, j and k of the range va. The pairs
// are in `even` and `odd`. Clobbers the same vectors of vb.
.macro  mlkem_factor_step step, i, j, k, even, odd, gamma_quot, gamma
        barrett_step \step, va\i, \even, vb\i, radix.8h, radix_quot.8h
        barrett_step \step, va\j, \odd, vb\j, radix.8h, radix_quot.8h
        barrett_step \step, va\k, \odd, vb\k, \gamma\().8h, \gamma_quot\().8h
.endm

radix      .req v1
radix_quot .req v2
gammas     .req x2

// void limb64_mlkem_neon_prepare(factor *r, const poly *a)
// r = the spectrum a as a factor.
// For |a| <= 8q, each product is at most 0.91q.
function limb64_mlkem_neon_prepare
        mlkem_broadcast modulus, MODULUS
        mlkem_broadcast radix, MLKEM_R
        mlkem_broadcast radix_quot, MLKEM_R_QUOTIENT
        address_of gammas, limb64_mlkem_gamma_vectors
        mov     rounds, #8
1:      ld1     {va6.8h, va7.8h}, [operand], #32
        ld1     {vb6.8h, vb7.8h}, [operand], #32
        ld1     {v4.8h, v5.8h, v6.8h, v7.8h}, [gammas], #64
        .irp    step, 0, 1, 2
        mlkem_factor_step \step, 0, 1, 2, va6, va7, v4, v5
        mlkem_factor_step \step, 3, 4, 5, vb6, vb7, v6, v7
        .endr
        st1     {va0.8h, va1.8h, va2.8h}, [result], #48
        st1     {va3.8h, va4.8h, va5.8h}, [result], #48
        next_round
        ret
end_function limb64_mlkem_neon_prepare

        .unreq  radix
        .unreq  radix_quot
        .unreq  gammas

minus_inverse .req v1                   // -1 / q mod R
factors .req x2
count   .req x3
left    .req x10                        // of the current term
right   .req x11
terms   .req x12                        // that are still to come

// (low, high) = a * b, or with `op` smlal, += a * b: eight sums of 32 bits.
.macro  mlkem_wide_product op, low, high, a, b
        \op     \low\().4s, \a\().4h, \b\().4h
        \op\()2 \high\().4s, \a\().8h, \b\().8h
.endm

// Starts or adds to the sums of 16 pairs with one term: (a0 b0 + a1 gamma b1) + (a0 b1 + a1 b0) X.
// The range va has the even and the odd sums of the first eight, then those of the others.
// Clobbers v2-v7 and vb0-vb3, and moves on to the next term.
.macro  mlkem_term op
        ld2     {vb0.8h, vb1.8h}, [left], #32
        ld1     {v2.8h, v3.8h, v4.8h}, [right], #48
        ld2     {vb2.8h, vb3.8h}, [left]
        ld1     {v5.8h, v6.8h, v7.8h}, [right]
        mlkem_wide_product \op, va0, va1, vb0, v2
        add     left, left, #POLY_BYTES - 32
        mlkem_wide_product \op, va2, va3, vb0, v3
        add     right, right, #FACTOR_BYTES - 48
        mlkem_wide_product smlal, va0, va1, vb1, v4
        mlkem_wide_product smlal, va2, va3, vb1, v2
        mlkem_wide_product \op, va4, va5, vb2, v5
        mlkem_wide_product \op, va6, va7, vb2, v6
        mlkem_wide_product smlal, va4, va5, vb3, v7
        mlkem_wide_product smlal, va6, va7, vb3, v5
.endm

// Sums i of the range va += their multiple of q, whose factor is in vb<4 + i>.
.macro  mlkem_add_multiple i
        OP(smlal  VA(2 * \i).4s,     VB(4 + \i).4h, modulus.4h)
        OP(smlal2 VA(2 * \i + 1).4s, VB(4 + \i).8h, modulus.8h)
.endm

// vb4-vb7 = the sums in the range va, over R mod q. Each is at most |sum| / R + q / 2.
.macro  mlkem_montgomery_reduce
        for     n, 0, 4, OP(uzp1 VB(4 + n).8h, VA(2 * n).8h, VA(2 * n + 1).8h)  // the low halves
        for     n, 0, 4, OP(mul  VB(4 + n).8h, VB(4 + n).8h, minus_inverse.8h)
        for     n, 0, 4, mlkem_add_multiple n                                   // clears them
        for     n, 0, 4, OP(uzp2 VB(4 + n).8h, VA(2 * n).8h, VA(2 * n + 1).8h)
.endm

// void limb64_mlkem_neon_dot(poly *r, const poly *a, const factor *b, size_t count)
// r = the sum of a[i] b[i] over 2 to 4 terms, for values of a from 0 to 4095.
// A sum has at most 8 products of 2^12 * 0.91q, which is below 2^27 and reduces to 0.96q.
function limb64_mlkem_neon_dot
        mlkem_broadcast modulus, MODULUS
        mlkem_broadcast minus_inverse, (-MLKEM_Q_INVERSE)
        mov     rounds, #8
1:      mov     left, operand
        mov     right, factors
        mlkem_term smull
        sub     terms, count, #1
2:      mlkem_term smlal
        subs    terms, terms, #1
        b.ne    2b
        mlkem_montgomery_reduce
        add     operand, operand, #64
        add     factors, factors, #96
        st1     {vb4.8h, vb5.8h, vb6.8h, vb7.8h}, [result], #64
        next_round
        ret
end_function limb64_mlkem_neon_dot

// void name(poly *r, const poly *a): r = r op a.
.macro  mlkem_sum_kernel name, op
function \name
        mov     rounds, #8
1:      ld1     {va0.8h, va1.8h, va2.8h, va3.8h}, [result]
        ld1     {vb0.8h, vb1.8h, vb2.8h, vb3.8h}, [operand], #64
        for     i, 0, 4, OP(\op VA(i).8h, VA(i).8h, VB(i).8h)
        st1     {va0.8h, va1.8h, va2.8h, va3.8h}, [result], #64
        next_round
        ret
end_function \name
.endm

        mlkem_sum_kernel limb64_mlkem_neon_add, add
        mlkem_sum_kernel limb64_mlkem_neon_sub, sub

#endif
