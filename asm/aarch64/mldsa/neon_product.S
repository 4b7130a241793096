// ML-DSA's products in NEON: of spectra, and of a challenge with the public key.
//
// neon.inc has the form of a polynomial, and the shared registers.

#include "asm/aarch64/mldsa/neon.inc"

#if LIMB64_BUILDS(MLDSA, NEON)

result  .req x0
operand .req x1

// ---- Sums of products of spectra ---------------------------------------------------------------

inverse .req v1                         // 1 / q mod R
factors .req x2
count   .req x3
left    .req x10                        // of the current term
right   .req x11
terms   .req x12                        // that are still to come
stride  .req x13

// Vectors 2i and 2i + 1 of the range va = a * b, or with `op` smlal or smlsl, += or -= that. They
// have four sums of 64 bits.
.macro  mldsa_wide_product op, i, a, b
        OP(\op     VA(2 * \i).2d,     \a\().2s, \b\().2s)
        OP(\op\()2 VA(2 * \i + 1).2d, \a\().4s, \b\().4s)
.endm

// Starts or adds to sixteen sums with one term, and moves on to the next. Clobbers vb.
.macro  mldsa_term op
        ld1     {vb0.4s, vb1.4s, vb2.4s, vb3.4s}, [left], stride
        ld1     {vb4.4s, vb5.4s, vb6.4s, vb7.4s}, [right], stride
        mldsa_wide_product \op, 0, vb0, vb4
        mldsa_wide_product \op, 1, vb1, vb5
        mldsa_wide_product \op, 2, vb2, vb6
        mldsa_wide_product \op, 3, vb3, vb7
.endm

// v4-v7 = the sums in the range va, over R mod q. Each is at most |sum| / R + q / 2.
.macro  mldsa_montgomery_reduce
        for     n, 0, 4, OP(uzp1 V(4 + n).4s, VA(2 * n).4s, VA(2 * n + 1).4s)   // the low halves
        for     n, 0, 4, OP(mul  V(4 + n).4s, V(4 + n).4s, inverse.4s)
        mldsa_wide_product smlsl, 0, v4, modulus                                // clears them
        mldsa_wide_product smlsl, 1, v5, modulus
        mldsa_wide_product smlsl, 2, v6, modulus
        mldsa_wide_product smlsl, 3, v7, modulus
        for     n, 0, 4, OP(uzp2 V(4 + n).4s, VA(2 * n).4s, VA(2 * n + 1).4s)
.endm

// void limb64_mldsa_neon_dot(poly *r, const poly *a, const poly *b, size_t count)
// r = the sum of a[i] b[i] / R over `count` terms. r may be a[0].
// A sum is at most 81 q^2, which reduces to q / 6 + q / 2.
function limb64_mldsa_neon_dot
        mldsa_broadcast modulus, MODULUS
        mldsa_broadcast inverse, MLDSA_Q_INVERSE
        mov     stride, #POLY_BYTES
        mov     rounds, #16
1:      mov     left, operand
        mov     right, factors
        subs    terms, count, #1
        mldsa_term smull
        b.eq    3f
2:      mldsa_term smlal
        subs    terms, terms, #1
        b.ne    2b
3:      mldsa_montgomery_reduce
        add     operand, operand, #64
        add     factors, factors, #64
        st1     {v4.4s, v5.4s, v6.4s, v7.4s}, [result], #64
        next_round
        ret
end_function limb64_mldsa_neon_dot

        .unreq  inverse
        .unreq  terms

// ---- The sparse product ------------------------------------------------------------------------
//
// X^-e t1 is the 256 values from place e of the sequence t1, -t1, t1. The scratch holds that, in 16
// bits, and after it each term's address within it.

        .set    T1_BYTES, 512
        .set    ADDRESSES_AT, 3 * T1_BYTES

power    .req v1                        // 2^d
terms    .req x2
tau      .req x3
scratch  .req x4
cursor   .req x5
last     .req x6                        // the end of the addresses
distance .req x7                        // the bytes of each term that are done

// Writes the sequence, from the packed t1 at `operand`.
.macro  mldsa_write_sequence
        address_of x15, limb64_mldsa_split_t1
        mov     x10, #20
        mldsa_start_groups SPLIT_BYTES, x10, 16
        mov     cursor, scratch
        mov     rounds, #8
1:      mldsa_split operand, 2, 8h, 16b
        for     i, 0, 4, OP(bic  VA(i).8h, #0xfc, lsl #8)
        for     i, 0, 4, OP(neg  VA(4 + i).8h, VA(i).8h)
        store_vector_range FIRST_VECTOR, 4, cursor
        add     x10, cursor, #2 * T1_BYTES
        store_vector_range FIRST_VECTOR, 4, x10
        store_vector_range FIRST_VECTOR + 4, 4, cursor, T1_BYTES
        add     cursor, cursor, #64
        next_round
.endm

// Writes the addresses, and sets `last`.
.macro  mldsa_write_addresses
        add     last, scratch, #ADDRESSES_AT
        mov     rounds, tau
1:      ldrh    w10, [terms], #2
        neg     w10, w10
        and     w10, w10, #511                  // X^512 = 1
        add     x10, scratch, x10, lsl #1
        str     x10, [last], #8
        next_round
.endm

// Sums 32 values of every term. Half of the terms go to va0-va3 and half to va4-va7, as 30 values
// of 10 bits fit a lane and 60 do not. Clobbers vb.
.macro  mldsa_sum_terms
        add     cursor, scratch, #ADDRESSES_AT
        for     i, 0, 8, OP(movi VA(i).16b, #0)
        tbz     tau, #0, 2f
        ldr     left, [cursor], #8
        add     left, left, distance
        ld1     {va0.8h, va1.8h, va2.8h, va3.8h}, [left]
2:      ldp     left, right, [cursor], #16
        cmp     cursor, last
        add     left, left, distance
        add     right, right, distance
        ld1     {vb0.8h, vb1.8h, vb2.8h, vb3.8h}, [left]
        ld1     {vb4.8h, vb5.8h, vb6.8h, vb7.8h}, [right]
        for     i, 0, 8, OP(add  VA(i).8h, VA(i).8h, VB(i).8h)
        b.ne    2b
.endm

// Two vectors of the range vb -= 2^d times vector i of va.
.macro  mldsa_subtract_sum i
        OP(smlsl  VB(2 * (\i % 4)).4s,     VA(\i).4h, power.4h)
        OP(smlsl2 VB(2 * (\i % 4) + 1).4s, VA(\i).8h, power.8h)
.endm

// void limb64_mldsa_neon_sub_sparse_var(poly *r, const unsigned char t1[320],
//                                       const uint16_t *terms, size_t tau, poly scratch[2])
// r -= 2^d c t1, where c is the sum of X^terms[i]. The terms are public, and steer addresses.
// The difference is below 2^29. Taking off the nearest multiple of 2^23 - 2^13 + 1 leaves under
// 0.57q.
function limb64_mldsa_neon_sub_sparse_var
        mldsa_write_sequence
        mldsa_write_addresses
        mldsa_broadcast modulus, MODULUS
        movi    power.8h, #1 << (DROPPED_BITS - 8), lsl #8
        mov     distance, #0
        mov     rounds, #8
1:      mldsa_sum_terms
        load_vector_range FIRST_VECTOR + 8, 8, result
        for     i, 0, 8, mldsa_subtract_sum i
        for     i, 0, 8, OP(srshr VA(i).4s, VB(i).4s, #23)
        for     i, 0, 8, OP(mls  VB(i).4s, VA(i).4s, modulus.4s)
        st1     {vb0.4s, vb1.4s, vb2.4s, vb3.4s}, [result], #64
        st1     {vb4.4s, vb5.4s, vb6.4s, vb7.4s}, [result], #64
        add     distance, distance, #64
        next_round
        ret
end_function limb64_mldsa_neon_sub_sparse_var

#endif
