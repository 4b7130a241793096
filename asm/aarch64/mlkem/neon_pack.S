// ML-KEM's compression and encoding in NEON.
//
// One code serves every width d. Eight fields of d bits are d bytes. To join two fields, a shift
// moves one to the top of its lane and the other to the bottom of the next, so that they meet in
// the middle of a lane twice as wide. Shifts by a register take their count from the low byte of
// each lane, and go to the right if it is negative.
//
// neon.inc has the form of a polynomial, and the shared registers.

#include "asm/aarch64/mlkem/neon.inc"

#if LIMB64_BUILDS(MLKEM, NEON)

result  .req x0
input   .req x1
width   .req x2                         // d

shift16 .req v1                         // for lanes of 16, 32 and 64 bits
shift32 .req v2
shift64 .req v3
field   .req v4
shuffle .req v5

// Sets up what both directions need: w10 = 16 - d, w11 = 32 - 2d, w12 = 4d mod 8, `field` = the low
// d bits of each lane, and `shuffle` = 0, 1, 2 and so on. Clobbers x13 and w15.
.macro  mlkem_start_widths
        mlkem_broadcast modulus, MODULUS
        mov     w10, #16
        sub     w10, w10, w2
        lsl     w11, w10, #1
        ubfiz   w12, w2, #2, #1
        mov     w13, #0xffff
        lsr     w13, w13, w10
        dup     field.8h, w13
        address_of x13, limb64_mlkem_byte_numbers
        ld1     {shuffle.16b}, [x13]
.endm

// The lanes of `vector` take two values in turn. Clobbers vb0 and vb1.
.macro  mlkem_alternate vector, shape, even, odd
        dup     vb0.\shape, \even
        dup     vb1.\shape, \odd
        trn1    \vector\().\shape, vb0.\shape, vb1.\shape
.endm

scale   .req v6                         // 2^d / q, in 15 fractional bits
power   .req v7                         // d
half    .req v28                        // (q - 1) / 2, and its negative
minus_half .req v29

// void limb64_mlkem_neon_compress(unsigned char out[384], const poly *a, size_t d)
// out = ByteEncode_d(Compress_d(a)), for any values in a. It stores whole vectors, past byte 32d.
// The estimate t of 2^d a / q is within 1.1, so 2^d a - t q fits a lane and says which way to
// correct it. Adding q to a adds 2^d to the result, so a need not be reduced.
function limb64_mlkem_neon_compress
        mlkem_start_widths
        mlkem_broadcast half, (MODULUS / 2)
        neg     minus_half.8h, half.8h
        dup     power.8h, w2
        mov     w13, #MLKEM_Q_RECIPROCAL_26
        sub     w14, w2, #11
        dup     scale.8h, w13
        dup     vb0.8h, w14
        urshl   scale.8h, scale.8h, vb0.8h

        dup     shift16.4s, w10                 // and 0 in the odd lanes
        neg     w13, w10
        mlkem_alternate shift32, 4s, w10, w13
        neg     x13, x11                        // to bit 0, and in the upper half to bit 4d mod 8
        add     x14, x13, x12
        mlkem_alternate shift64, 2d, x13, x14
        lsr     w13, w2, #1                     // the upper half goes to byte floor(d / 2)
        dup     vb0.16b, w13
        movi    vb1.16b, #8
        sub     shuffle.16b, shuffle.16b, vb0.16b
        uqadd   shuffle.16b, shuffle.16b, vb1.16b

        mov     rounds, #8
1:      ld1     {va0.8h, va1.8h, va2.8h, va3.8h}, [input], #64
        for     i, 0, 4, OP(sqrdmulh VB(i).8h, VA(i).8h, scale.8h)              // t
        for     i, 0, 4, OP(ushl VA(i).8h, VA(i).8h, power.8h)
        for     i, 0, 4, OP(mls  VA(i).8h, VB(i).8h, modulus.8h)                // 2^d a - t q
        for     i, 0, 4, OP(cmgt VA(4 + i).8h, VA(i).8h, half.8h)               // -1 if t is low
        for     i, 0, 4, OP(cmgt VA(i).8h, minus_half.8h, VA(i).8h)             // -1 if t is high
        for     i, 0, 4, OP(sub  VB(i).8h, VB(i).8h, VA(4 + i).8h)
        for     i, 0, 4, OP(add  VA(i).8h, VA(i).8h, VB(i).8h)

        for     i, 0, 4, OP(and  VA(i).16b, VA(i).16b, field.16b)
        for     i, 0, 4, OP(ushl VA(i).8h, VA(i).8h, shift16.8h)
        for     i, 0, 4, OP(ushl VA(i).4s, VA(i).4s, shift32.4s)
        for     i, 0, 4, OP(ushl VA(i).2d, VA(i).2d, shift64.2d)
        .irp    i, 0, 1, 2, 3
        tbl     vb\i\().16b, {va\i\().16b}, shuffle.16b
        mov     va\i\().8b, va\i\().8b          // clears the upper half
        .endr
        for     i, 0, 4, OP(orr  VA(i).16b, VA(i).16b, VB(i).16b)
        for     i, 0, 4, OP(st1  {VA(i).16b}, [result], width)
        next_round
        ret
end_function limb64_mlkem_neon_compress

// void limb64_mlkem_neon_decompress(poly *r, const unsigned char in[384], size_t d)
// r = Decompress_d(ByteDecode_d(in)). It loads whole vectors, past byte 32d.
// The same shifts backwards, which leave each field y as y / 2^d in 15 fractional bits.
function limb64_mlkem_neon_decompress
        mlkem_start_widths
        lsr     w13, w2, #1                     // the upper half comes from byte floor(d / 2)
        sub     w13, w13, #8
        dup     vb0.16b, w13
        movi    vb1.16b, #0
        zip1    vb0.2d, vb1.2d, vb0.2d
        add     shuffle.16b, shuffle.16b, vb0.16b
        sub     x13, x11, x12
        mlkem_alternate shift64, 2d, x11, x13
        neg     w13, w10
        mlkem_alternate shift32, 4s, w13, w10
        mov     w13, #-1
        sub     w14, w10, #1
        mlkem_alternate shift16, 8h, w13, w14
        dup     vb0.8h, w14
        ushl    field.8h, field.8h, vb0.8h

        mov     rounds, #8
1:      for     i, 0, 4, OP(ld1  {VA(i).16b}, [input], width)
        for     i, 0, 4, OP(tbl  VA(i).16b, {VA(i).16b}, shuffle.16b)
        for     i, 0, 4, OP(ushl VA(i).2d, VA(i).2d, shift64.2d)
        for     i, 0, 4, OP(ushl VA(i).4s, VA(i).4s, shift32.4s)
        for     i, 0, 4, OP(ushl VA(i).8h, VA(i).8h, shift16.8h)
        for     i, 0, 4, OP(and  VA(i).16b, VA(i).16b, field.16b)
        for     i, 0, 4, OP(sqrdmulh VA(i).8h, VA(i).8h, modulus.8h)            // q y / 2^d
        st1     {va0.8h, va1.8h, va2.8h, va3.8h}, [result], #64
        next_round
        ret
end_function limb64_mlkem_neon_decompress

ten     .req v1                         // 2^15 / q, rounded

// void limb64_mlkem_neon_encode(unsigned char out[384], const poly *a)
// out = ByteEncode_12 of the spectrum a, which may hold any values.
// A product by 1 leaves |a| < 0.66q. As unsigned numbers, the smaller of a and a + q is then below
// q.
function limb64_mlkem_neon_encode
        mlkem_broadcast modulus, MODULUS
        movi    ten.8h, #10
        mov     rounds, #8
1:      ld1     {va0.8h, va1.8h, va2.8h, va3.8h}, [input], #64
        for     i, 0, 4, OP(sqrdmulh VB(i).8h, VA(i).8h, ten.8h)
        for     i, 0, 4, OP(mls  VA(i).8h, VB(i).8h, modulus.8h)
        for     i, 0, 4, OP(add  VB(i).8h, VA(i).8h, modulus.8h)
        for     i, 0, 4, OP(umin VA(i).8h, VA(i).8h, VB(i).8h)
        uzp1    va4.16b, va1.16b, va3.16b       // the low and high bytes of the odd values
        uzp2    va5.16b, va1.16b, va3.16b
        uzp1    vb0.16b, va0.16b, va2.16b       // and of the even ones
        uzp2    vb1.16b, va0.16b, va2.16b
        ushr    vb2.16b, va4.16b, #4
        sli     vb1.16b, va4.16b, #4
        sli     vb2.16b, va5.16b, #4
        st3     {vb0.16b, vb1.16b, vb2.16b}, [result], #48
        next_round
        ret
end_function limb64_mlkem_neon_encode

#endif
