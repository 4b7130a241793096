// ML-DSA's masks and responses in NEON: their packing, their sums and their norms.
//
// neon.inc has the form of a polynomial, the shared registers and the way fields are packed.

#include "asm/aarch64/mldsa/neon.inc"

#if LIMB64_BUILDS(MLDSA, NEON)

result  .req x0
input   .req x1
width   .req x2                         // 18 or 20, which is also the bytes of a group

gamma1  .req v0
field   .req v1

// gamma1 = 2^(width - 1), and `field` = the low `width` bits, in every lane. Clobbers w10 and w11.
.macro  mldsa_start_width
        mov     w10, #1
        lsl     w10, w10, w2
        lsr     w11, w10, #1
        sub     w10, w10, #1
        dup     gamma1.4s, w11
        dup     field.4s, w10
.endm

// void limb64_mldsa_neon_unpack(poly *r, const unsigned char *in, size_t bits)
// r = gamma1 - the fields of `in`.
function limb64_mldsa_neon_unpack
        mldsa_start_width
        mldsa_choose_layout limb64_mldsa_split_z, SPLIT_BYTES, width
        mldsa_start_groups SPLIT_BYTES, width, 16
        mov     rounds, #16
1:      mldsa_split input, 2, 4s, 16b
        for     i, 0, 4, OP(and  VA(i).16b, VA(i).16b, field.16b)
        for     i, 0, 4, OP(sub  VA(i).4s, gamma1.4s, VA(i).4s)
        st1     {va0.4s, va1.4s, va2.4s, va3.4s}, [result], #64
        next_round
        ret
end_function limb64_mldsa_neon_unpack

// void limb64_mldsa_neon_pack(unsigned char *out, const poly *a, size_t bits)
// The fields of `out` = gamma1 - a.
function limb64_mldsa_neon_pack
        mldsa_start_width
        mldsa_choose_layout limb64_mldsa_join_z, JOIN_BYTES, width
        mldsa_start_groups JOIN_BYTES, width, 16
        mov     rounds, #16
1:      ld1     {va0.4s, va1.4s, va2.4s, va3.4s}, [input], #64
        for     i, 0, 4, OP(sub  VA(i).4s, gamma1.4s, VA(i).4s)
        mldsa_join result, va0, va1, 4s, 16b
        mldsa_join result, va2, va3, 4s, 16b
        next_round
        ret
end_function limb64_mldsa_neon_pack

// ---- Norms -------------------------------------------------------------------------------------

        .set    PAIR_SHIFT, 9                   // a pair is low + 2^9 high

// uint32_t name(poly *r, ...): the largest absolute value of r, once the macro `step` has had each
// sixteen values in va0-va3. That moves `result` past them.
.macro  mldsa_norm_kernel name, step
function \name
        for     i, 4, 8, OP(movi V(i).16b, #0)
        mov     rounds, #16
1:      \step
        for     i, 0, 4, OP(abs  VA(i).4s, VA(i).4s)
        for     i, 0, 4, OP(umax V(4 + i).4s, V(4 + i).4s, VA(i).4s)
        next_round
        umax    v4.4s, v4.4s, v5.4s
        umax    v6.4s, v6.4s, v7.4s
        umax    v4.4s, v4.4s, v6.4s
        umaxv   s4, v4.4s
        fmov    w0, s4
        ret
end_function \name
.endm

.macro  mldsa_only_load
        ld1     {va0.4s, va1.4s, va2.4s, va3.4s}, [result], #64
.endm

// r += the low parts of the pairs at `input`.
.macro  mldsa_add_low
        ld1     {vb0.4s, vb1.4s, vb2.4s, vb3.4s}, [input], #64
        ld1     {va0.4s, va1.4s, va2.4s, va3.4s}, [result]
        for     i, 0, 4, OP(shl  VB(i).4s, VB(i).4s, #32 - PAIR_SHIFT)
        for     i, 0, 4, OP(ssra VA(i).4s, VB(i).4s, #32 - PAIR_SHIFT)
        st1     {va0.4s, va1.4s, va2.4s, va3.4s}, [result], #64
.endm

// r -= their high parts.
.macro  mldsa_sub_high
        ld1     {vb0.4s, vb1.4s, vb2.4s, vb3.4s}, [input], #64
        ld1     {va0.4s, va1.4s, va2.4s, va3.4s}, [result]
        for     i, 0, 4, OP(srshr VB(i).4s, VB(i).4s, #PAIR_SHIFT)
        for     i, 0, 4, OP(sub  VA(i).4s, VA(i).4s, VB(i).4s)
        st1     {va0.4s, va1.4s, va2.4s, va3.4s}, [result], #64
.endm

        mldsa_norm_kernel limb64_mldsa_neon_norm, mldsa_only_load
        mldsa_norm_kernel limb64_mldsa_neon_add_low, mldsa_add_low
        mldsa_norm_kernel limb64_mldsa_neon_sub_high, mldsa_sub_high

#endif
