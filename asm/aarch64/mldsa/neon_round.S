// ML-DSA's rounding in NEON: Power2Round, Decompose and the hints.
//
// neon.inc has the form of a polynomial, the shared registers and the way fields are packed.

#include "asm/aarch64/mldsa/neon.inc"

#if LIMB64_BUILDS(MLDSA, NEON)

#define GAMMA2_4 ((MODULUS - 1) / 32)   /* by the width of w1 */
#define GAMMA2_6 ((MODULUS - 1) / 88)

result  .req x0

// va0-va3 mod q, from values below q in size. As unsigned numbers, the smaller of a and a + q is
// the one below q. Clobbers va4-va7.
.macro  mldsa_normalise
        for     i, 0, 4, OP(add  VA(4 + i).4s, VA(i).4s, modulus.4s)
        for     i, 0, 4, OP(umin VA(i).4s, VA(i).4s, VA(4 + i).4s)
.endm

// Two vectors from `to` on = the low halves of the lanes of four from `from` on.
.macro  mldsa_narrow to, from
        for     n, 0, 2, OP(uzp1 V(\to + n).8h, V(\from + 2 * n).8h, V(\from + 2 * n + 1).8h)
.endm

        .set    VA_0, FIRST_VECTOR
        .set    VA_4, FIRST_VECTOR + 4
        .set    VB_0, FIRST_VECTOR + 8

// A register = the first constant if `width` is 4, and the second if it is 6. Clobbers w15.
.macro  mldsa_by_width register, width, for_4, for_6
        mldsa_constant \register, \for_4
        mldsa_constant w15, \for_6
        cmp     \width, #4
        csel    \register, \register, w15, eq
.endm

// ---- Power2Round -------------------------------------------------------------------------------

below_half .req v1                      // 2^(d - 1) - 1
lows       .req x1
input      .req x2
small      .req x3

// void limb64_mldsa_neon_power2round(unsigned char t1[320], int16_t t0[256], const poly *a,
//                                    const int8_t s2[256])
// With t = a + s2 mod q: t1 = (t + 2^(d - 1) - 1) / 2^d rounded down, and t0 = t - 2^d t1.
function limb64_mldsa_neon_power2round
        mldsa_broadcast modulus, MODULUS
        movi    below_half.4s, #0x0f, msl #8
        address_of x15, limb64_mldsa_join_t1
        mov     x10, #20
        mldsa_start_groups JOIN_BYTES, x10, 16
        mov     rounds, #16
1:      ld1     {vb0.16b}, [small], #16
        ld1     {va0.4s, va1.4s, va2.4s, va3.4s}, [input], #64
        sxtl2   vb1.8h, vb0.16b
        sxtl    vb0.8h, vb0.8b
        for     i, 0, 2, OP(saddw  VA(2 * i).4s, VA(2 * i).4s, VB(i).4h)
        for     i, 0, 2, OP(saddw2 VA(2 * i + 1).4s, VA(2 * i + 1).4s, VB(i).8h)
        mldsa_normalise                                                         // t
        for     i, 0, 4, OP(add  VA(4 + i).4s, VA(i).4s, below_half.4s)
        for     i, 0, 2, OP(shrn  VB(2 + i).4h, VA(4 + 2 * i).4s, #DROPPED_BITS)
        for     i, 0, 2, OP(shrn2 VB(2 + i).8h, VA(5 + 2 * i).4s, #DROPPED_BITS)  // t1
        mldsa_narrow VB_0, VA_0
        for     i, 0, 2, OP(shl  VA(i).8h, VB(2 + i).8h, #DROPPED_BITS)
        for     i, 0, 2, OP(sub  VB(i).8h, VB(i).8h, VA(i).8h)                  // t0
        mldsa_join result, vb2, vb3, 8h, 16b
        st1     {vb0.8h, vb1.8h}, [lows], #32
        next_round
        ret
end_function limb64_mldsa_neon_power2round

// ---- Decompose ---------------------------------------------------------------------------------

reciprocal .req v1                      // 2^44 / 2 gamma2, rounded down
interval   .req vb4                     // 2 gamma2
top        .req vb5                     // (q - 1) / 2 gamma2
width      .req x2

// void limb64_mldsa_neon_decompose(unsigned char *w1, poly *r, size_t bits)
// With a = r mod q: the high part is a / 2 gamma2, rounded to nearest with a half going down, and r
// is the rest. The reciprocal is too small, which takes the halves down. It is so by under 2^-44,
// which takes less than 1 / 2 gamma2 off a quotient. The high part `top` wraps around to 0.
function limb64_mldsa_neon_decompose
        mldsa_broadcast modulus, MODULUS
        mldsa_by_width w10, width, (MLDSA_RECIPROCAL_4 - 1), (MLDSA_RECIPROCAL_6 - 1)
        mldsa_by_width w11, width, (2 * GAMMA2_4), (2 * GAMMA2_6)
        mldsa_by_width w12, width, 16, 44
        dup     reciprocal.4s, w10
        dup     interval.4s, w11
        dup     top.4s, w12
        mldsa_choose_layout limb64_mldsa_join_w1, JOIN_BYTES, width
        lsl     x10, width, #1
        mldsa_start_groups JOIN_BYTES, x10, 8
        mov     rounds, #16
1:      ld1     {va0.4s, va1.4s, va2.4s, va3.4s}, [lows]
        mldsa_normalise
        for     i, 0, 4, OP(sqdmulh VA(4 + i).4s, VA(i).4s, reciprocal.4s)
        for     i, 0, 4, OP(urshr VA(4 + i).4s, VA(4 + i).4s, #44 - 31)         // the high parts
        for     i, 0, 4, OP(mls  VA(i).4s, VA(4 + i).4s, interval.4s)           // the low parts
        for     i, 0, 4, OP(cmeq VB(i).4s, VA(4 + i).4s, top.4s)                // -1 if one wraps
        for     i, 0, 4, OP(bic  VA(4 + i).16b, VA(4 + i).16b, VB(i).16b)
        for     i, 0, 4, OP(add  VA(i).4s, VA(i).4s, VB(i).4s)
        mldsa_narrow VB_0, VA_4
        st1     {va0.4s, va1.4s, va2.4s, va3.4s}, [lows], #64
        mldsa_join result, vb0, vb1, 8h, 8b
        next_round
        ret
end_function limb64_mldsa_neon_decompose

        .unreq  width

// ---- Hints -------------------------------------------------------------------------------------

gamma2       .req v0
minus_gamma2 .req v1
field        .req v6
weights      .req v7
shifts       .req x2
highs        .req x3
width        .req x4

// void limb64_mldsa_neon_hints(unsigned char h[32], const poly *low, const poly *shift,
//                              const unsigned char *w1, size_t bits)
// With v = low + shift, a bit of h is set if |v| > gamma2, or if v = -gamma2 and w1 is not 0.
function limb64_mldsa_neon_hints
        mldsa_by_width w10, width, GAMMA2_4, GAMMA2_6
        dup     gamma2.4s, w10
        neg     minus_gamma2.4s, gamma2.4s
        mldsa_by_width w10, width, 0x0f, 0x3f
        dup     field.8h, w10
        mldsa_load_weights weights
        mldsa_choose_layout limb64_mldsa_split_w1, SPLIT_BYTES, width
        lsl     x10, width, #1
        mldsa_start_groups SPLIT_BYTES, x10, 8
        mov     rounds, #16
1:      ld1     {va4.4s, va5.4s, va6.4s, va7.4s}, [lows], #64
        ld1     {vb0.4s, vb1.4s, vb2.4s, vb3.4s}, [shifts], #64
        mldsa_split highs, 1, 8h, 8b
        for     i, 0, 4, OP(add  VA(4 + i).4s, VA(4 + i).4s, VB(i).4s)          // v
        for     i, 0, 4, OP(cmeq VB(i).4s, VA(4 + i).4s, minus_gamma2.4s)
        for     i, 0, 4, OP(abs  VA(4 + i).4s, VA(4 + i).4s)
        for     i, 0, 4, OP(cmgt VA(4 + i).4s, VA(4 + i).4s, gamma2.4s)
        for     i, 0, 2, OP(cmtst VA(i).8h, VA(i).8h, field.8h)                 // w1 is not 0
        mldsa_narrow VB_0, VB_0
        mldsa_narrow VA_4, VA_4
        for     i, 0, 2, OP(and  VA(i).16b, VA(i).16b, VB(i).16b)
        for     i, 0, 2, OP(orr  VA(i).16b, VA(i).16b, VA(4 + i).16b)
        uzp1    va0.16b, va0.16b, va1.16b
        mldsa_write_bits result, va0, weights
        next_round
        ret
end_function limb64_mldsa_neon_hints

#endif
