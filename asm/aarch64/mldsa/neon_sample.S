// ML-DSA's sampling in NEON: of the matrix, of the secret key and of the challenge.
//
// neon.inc has the form of a polynomial, and the shared registers.

#include "asm/aarch64/mldsa/neon.inc"

#if LIMB64_BUILDS(MLDSA, NEON)

result  .req x0

// ---- The matrix --------------------------------------------------------------------------------

        .set    UNIFORM_BYTES, 168

triples .req v1                         // the shuffle that gives three bytes to each lane
field   .req v2                         // 23 bits
largest .req v3
room    .req x1
block   .req x2
taken   .req x3                         // numbers so far
cursor  .req x4                         // in the block
bound   .req w5                         // q
step    .req x6

// size_t limb64_mldsa_neon_uniform_var(int32_t *out, size_t room, const unsigned char block[168])
// Writes the block's first 23-bit numbers that are below q, at most `room`, and returns their
// count. It reads four bytes past the block.
// One block in 19 has a number to reject. So the vector loop keeps every number, eight at a time.
// The general loop takes any that are left, or starts again if one should not have been kept.
function limb64_mldsa_neon_uniform_var
        mldsa_constant bound, MODULUS
        mov     cursor, block
        mov     rounds, #UNIFORM_BYTES / 3
        cmp     room, rounds
        csel    rounds, room, rounds, lo
        ands    taken, rounds, #-8
        b.eq    3f
        lsr     rounds, rounds, #3
        address_of x15, limb64_mldsa_triples
        ld1     {triples.16b}, [x15]
        movi    field.4s, #0x7f, msl #16
        movi    largest.16b, #0
        mov     step, #12
        mov     x10, result
1:      for     i, 0, 2, OP(ld1  {VA(i).16b}, [cursor], step)
        for     i, 0, 2, OP(tbl  VA(i).16b, {VA(i).16b}, triples.16b)
        for     i, 0, 2, OP(and  VA(i).16b, VA(i).16b, field.16b)
        umax    vb0.4s, va0.4s, va1.4s
        st1     {va0.4s, va1.4s}, [x10], #32
        umax    largest.4s, largest.4s, vb0.4s
        next_round
        umaxv   s4, largest.4s
        fmov    w10, s4
        cmp     w10, bound
        b.lo    3f
        mov     cursor, block
        mov     taken, #0
        b       3f

2:      ldrb    w10, [cursor]
        ldrb    w11, [cursor, #1]
        ldrb    w12, [cursor, #2]
        add     cursor, cursor, #3
        orr     w10, w10, w11, lsl #8
        bfi     w10, w12, #16, #7
        str     w10, [result, taken, lsl #2]
        cmp     w10, bound
        cinc    taken, taken, lo
3:      sub     x10, cursor, block
        cmp     x10, #UNIFORM_BYTES
        ccmp    taken, room, #4, ne             // or "eq" at the block's end
        b.ne    2b
        mov     result, taken
        ret
end_function limb64_mldsa_neon_uniform_var

// ---- The secret key ----------------------------------------------------------------------------

        .set    SMALL_BYTES, 136

values   .req v0                        // of each half byte
limit    .req v1                        // the first half byte that is rejected
weights  .req v3
accepted .req x1
eta      .req x3

// void limb64_mldsa_neon_candidates(int8_t values[272], unsigned char accepted[34],
//                                   const unsigned char block[136], size_t eta)
// CoeffFromHalfByte of every half byte. Its table is a register, so no secret is an address.
function limb64_mldsa_neon_candidates
        mldsa_choose_layout limb64_mldsa_half_bytes, 32, eta
        ld1     {values.16b, limit.16b}, [x15]
        mldsa_load_weights weights
        movi    field.16b, #0x0f
        mov     rounds, #SMALL_BYTES / 8
1:      ld1     {va0.8b}, [block], #8
        ushr    va1.8b, va0.8b, #4
        and     va0.8b, va0.8b, field.8b
        zip1    va0.16b, va0.16b, va1.16b
        tbl     vb0.16b, {values.16b}, va0.16b
        cmhi    vb1.16b, limit.16b, va0.16b
        st1     {vb0.16b}, [result], #16
        mldsa_write_bits accepted, vb1, weights
        next_round
        ret
end_function limb64_mldsa_neon_candidates

        .unreq  accepted

input      .req x1
accepted   .req x2
selections .req x3
counts     .req x4
start      .req x5

// size_t limb64_mldsa_neon_select_var(int8_t out[272], const int8_t values[272],
//                                     const unsigned char accepted[34])
// Writes the accepted values, and returns their count. Each byte of `accepted` names the shuffle
// that brings its values together. All eight are stored, and `result` moves past those alone.
function limb64_mldsa_neon_select_var
        address_of selections, limb64_mldsa_byte_selections
        address_of counts, limb64_mldsa_byte_counts
        mov     start, result
        mov     rounds, #SMALL_BYTES / 8
1:      ldrb    w11, [accepted, #1]
        ldrb    w10, [accepted], #2
        ld1     {va0.8b, va1.8b}, [input], #16
        ldr     d4, [selections, x10, lsl #3]
        ldr     d5, [selections, x11, lsl #3]
        ldrb    w10, [counts, x10]
        ldrb    w11, [counts, x11]
        tbl     va0.8b, {va0.16b}, v4.8b
        tbl     va1.8b, {va1.16b}, v5.8b
        st1     {va0.8b}, [result], x10
        st1     {va1.8b}, [result], x11
        next_round
        sub     result, result, start
        ret
end_function limb64_mldsa_neon_select_var

// ---- The challenge -----------------------------------------------------------------------------
//
// The places and the signs are secret, so the shuffle moves no coefficient. It keeps a list of
// where the nonzero ones are, and compares every entry in each step.

places  .req x1
signs   .req x2
tau     .req x3

ones    .req v0
turn    .req v1                         // i, in every byte
place   .req v2                         // j
used0   .req v4                         // a set of places, a bit for each
used1   .req v5
minus0  .req v6                         // those of them that hold -1
minus1  .req v7

// va0-va3 = the list, with the last step's entry first. In a step, an entry that is at j moves to
// i, and j joins the list. The entries past tau mean nothing.
.macro  mldsa_list_places
        for     i, 0, 4, OP(movi VA(i).16b, #0)
        neg     x10, tau
        dup     turn.16b, w10                   // 256 - tau
        mov     rounds, tau
1:      ld1r    {place.16b}, [places], #1
        for     i, 0, 4, OP(cmeq VB(i).16b, VA(i).16b, place.16b)
        for     i, 0, 4, OP(bsl  VB(i).16b, turn.16b, VA(i).16b)
        add     turn.16b, turn.16b, ones.16b
        ext     va0.16b, place.16b, vb0.16b, #15
        for     i, 1, 4, OP(ext  VA(i).16b, VB(i - 1).16b, VB(i).16b, #15)
        next_round
.endm

// Makes the two sets from the list, which passes through the result's memory. Byte b of a set has
// the places from 8b on, and 1 shifted by j - 8b is 0 unless j is one of them.
.macro  mldsa_mark_places
        st1     {va0.16b, va1.16b, va2.16b, va3.16b}, [result]
        address_of x15, limb64_mldsa_first_places
        ld1     {vb0.16b, vb1.16b}, [x15]
        for     i, 4, 8, OP(movi V(i).16b, #0)
        mov     rounds, tau
        sub     x11, result, #1
1:      add     x10, x11, rounds
        ld1r    {place.16b}, [x10]
        sbfx    x12, signs, #0, #1
        lsr     signs, signs, #1
        dup     vb2.16b, w12
        for     i, 0, 2, OP(sub  VA(i).16b, place.16b, VB(i).16b)
        for     i, 0, 2, OP(ushl VA(i).16b, ones.16b, VA(i).16b)
        for     i, 0, 2, OP(orr  NTH(used, i).16b, NTH(used, i).16b, VA(i).16b)
        for     i, 0, 2, OP(bit  NTH(minus, i).16b, vb2.16b, VA(i).16b)
        next_round
.endm

// Writes the coefficients. vb0 picks two bytes of a set, each for eight lanes.
.macro  mldsa_write_challenge
        mldsa_load_weights weights
        movi    vb0.16b, #0
        zip1    vb0.2d, vb0.2d, ones.2d
        movi    vb1.16b, #2
        mov     rounds, #16
1:      tbl     va4.16b, {used0.16b, used1.16b}, vb0.16b
        tbl     va5.16b, {minus0.16b, minus1.16b}, vb0.16b
        add     vb0.16b, vb0.16b, vb1.16b
        cmtst   va4.16b, va4.16b, weights.16b
        cmtst   va5.16b, va5.16b, weights.16b
        and     va4.16b, va4.16b, ones.16b
        orr     va4.16b, va4.16b, va5.16b       // 0, 1 or -1
        sxtl    va6.8h, va4.8b
        sxtl2   va7.8h, va4.16b
        sxtl    va0.4s, va6.4h
        sxtl2   va1.4s, va6.8h
        sxtl    va2.4s, va7.4h
        sxtl2   va3.4s, va7.8h
        st1     {va0.4s, va1.4s, va2.4s, va3.4s}, [result], #64
        next_round
.endm

// void limb64_mldsa_neon_challenge(poly *r, const unsigned char places[64], uint64_t signs,
//                                  size_t tau)
// The shuffle of SampleInBall.
function limb64_mldsa_neon_challenge
        movi    ones.16b, #1
        mldsa_list_places
        mldsa_mark_places
        mldsa_write_challenge
        ret
end_function limb64_mldsa_neon_challenge

#endif
