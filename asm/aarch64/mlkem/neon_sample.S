// ML-KEM's sampling in NEON, and the decoding of 12-bit numbers that it shares with the keys.
//
// neon.inc has the form of a polynomial, and the shared registers.

#include "asm/aarch64/mlkem/neon.inc"

#if LIMB64_BUILDS(MLKEM, NEON)

result  .req x0
input   .req x1

// (first, second) = the next sixteen 12-bit numbers of the input. Clobbers v4-v7.
.macro  mlkem_read_numbers first, second
        ld3     {v4.8b, v5.8b, v6.8b}, [input], #24
        zip1    v7.16b, v5.16b, v6.16b
        zip1    v4.16b, v4.16b, v5.16b
        ushr    v7.8h, v7.8h, #4                // those of odd index
        bic     v4.8h, #0xf0, lsl #8            // and of even index
        zip1    \first\().8h, v4.8h, v7.8h
        zip2    \second\().8h, v4.8h, v7.8h
.endm

// void limb64_mlkem_neon_decode(poly *r, const unsigned char in[384])
// r = the 12-bit numbers of `in`, not reduced.
function limb64_mlkem_neon_decode
        mov     rounds, #8
1:      mlkem_read_numbers va0, va1
        mlkem_read_numbers va2, va3
        st1     {va0.8h, va1.8h, va2.8h, va3.8h}, [result], #64
        next_round
        ret
end_function limb64_mlkem_neon_decode

lane_marks .req v1                      // 2^9 + 2^i in lane i
selections .req x2
start      .req x3

// verdicts = four 16-bit fields, one for each vector of the range va from `first` on. A field has a
// bit for each candidate that is below q, and in its upper byte the bytes that those take. Clobbers
// the same vectors of vb.
.macro  mlkem_judge verdicts, first
        for     i, \first, \first + 4, OP(cmhi VB(i).8h, modulus.8h, VA(i).8h)
        for     i, \first, \first + 4, OP(and  VB(i).16b, VB(i).16b, lane_marks.16b)
        OP(addp VB(\first).8h,     VB(\first).8h,     VB(\first + 1).8h)
        OP(addp VB(\first + 2).8h, VB(\first + 2).8h, VB(\first + 3).8h)
        OP(addp VB(\first).8h,     VB(\first).8h,     VB(\first + 2).8h)
        OP(addp VB(\first).8h,     VB(\first).8h,     VB(\first).8h)
        OP(umov \verdicts, VB(\first).d[0])
.endm

// v<4 + n> = the shuffle that brings together the candidates that field n accepts.
.macro  mlkem_load_selection verdicts, n
        ubfx    x14, \verdicts, #16 * \n, #8
        OP(ldr Q(4 + \n), [selections, x14, lsl #4])
.endm

// Stores the whole of v<4 + n>, and moves past the accepted candidates alone.
.macro  mlkem_store_accepted verdicts, n
        ubfx    x14, \verdicts, #16 * \n + 8, #8
        OP(st1 {V(4 + \n).8h}, [result], x14)
.endm

// Appends what `verdicts` accepts of `count` vectors of va from `first` on. Clobbers v4-v7 and x14.
.macro  mlkem_keep verdicts, first, count
        for     i, 0, \count, mlkem_load_selection \verdicts, i
        for     i, 0, \count, OP(tbl V(4 + i).16b, {VA(\first + i).16b}, V(4 + i).16b)
        for     i, 0, \count, mlkem_store_accepted \verdicts, i
.endm

// size_t limb64_mlkem_neon_uniform_var(int16_t out[112], const unsigned char block[168])
// Writes the block's 12-bit numbers that are below q to the start of `out`, and returns their
// count.
// The block is public, and steers addresses. Its 14 vectors of candidates go in groups of four,
// each judged while the one before is stored.
function limb64_mlkem_neon_uniform_var
        mlkem_broadcast modulus, MODULUS
        address_of x10, limb64_mlkem_lane_weights
        ld1     {lane_marks.8h}, [x10]
        address_of selections, limb64_mlkem_selections
        mov     start, result

        mlkem_read_numbers va0, va1
        mlkem_read_numbers va2, va3
        mlkem_judge x10, 0
        mlkem_read_numbers va4, va5
        mlkem_read_numbers va6, va7
        mlkem_judge x11, 4
        mlkem_keep x10, 0, 4
        mlkem_read_numbers va0, va1
        mlkem_read_numbers va2, va3
        mlkem_judge x10, 0
        mlkem_keep x11, 4, 4
        mlkem_read_numbers va4, va5
        mlkem_judge x11, 4                      // the last two fields go unused
        mlkem_keep x10, 0, 4
        mlkem_keep x11, 4, 2

        sub     result, result, start
        lsr     result, result, #1
        ret
end_function limb64_mlkem_neon_uniform_var

// A sample is the count of ones in eta bits less that in the next eta. With the second half
// inverted, it is the count in all of them less eta.
inverted .req v1
field    .req v2
eta      .req v3

// Appends the 32 samples whose counts are the bytes of `first` and `second`. Clobbers vb4-vb7.
.macro  mlkem_write_samples first, second
        usubl   vb4.8h, \first\().8b, eta.8b
        usubl2  vb5.8h, \first\().16b, eta.16b
        usubl   vb6.8h, \second\().8b, eta.8b
        usubl2  vb7.8h, \second\().16b, eta.16b
        st1     {vb4.8h, vb5.8h, vb6.8h, vb7.8h}, [result], #64
.endm

// void limb64_mlkem_neon_noise2(poly *r, const unsigned char in[128])
// r = SamplePolyCBD(in), for eta = 2.
function limb64_mlkem_neon_noise2
        movi    inverted.16b, #0xcc
        movi    field.16b, #0x0f
        movi    eta.16b, #2
        mov     rounds, #4
1:      ld1     {va0.16b, va1.16b}, [input], #32
        eor     va0.16b, va0.16b, inverted.16b
        eor     va1.16b, va1.16b, inverted.16b
        ushr    va2.16b, va0.16b, #4
        ushr    va3.16b, va1.16b, #4
        and     va0.16b, va0.16b, field.16b
        and     va1.16b, va1.16b, field.16b
        .irp    i, 2, 3, 0, 1
        cnt     va\i\().16b, va\i\().16b
        .endr
        zip1    vb0.16b, va0.16b, va2.16b
        zip2    vb1.16b, va0.16b, va2.16b
        zip1    vb2.16b, va1.16b, va3.16b
        zip2    vb3.16b, va1.16b, va3.16b
        mlkem_write_samples vb0, vb1
        mlkem_write_samples vb2, vb3
        next_round
        ret
end_function limb64_mlkem_neon_noise2

// void limb64_mlkem_neon_noise3(poly *r, const unsigned char in[192])
// r = SamplePolyCBD(in), for eta = 3.
// Three bytes hold four fields of six bits, which go to va0-va3.
function limb64_mlkem_neon_noise3
        movi    inverted.16b, #0x38
        movi    field.16b, #0x3f
        movi    eta.16b, #3
        mov     rounds, #4
1:      ld3     {v4.16b, v5.16b, v6.16b}, [input], #48
        ushr    va1.16b, v4.16b, #6
        ushr    va2.16b, v5.16b, #4
        ushr    va3.16b, v6.16b, #2
        sli     va1.16b, v5.16b, #2
        sli     va2.16b, v6.16b, #4
        and     va0.16b, v4.16b, field.16b
        and     va1.16b, va1.16b, field.16b
        and     va2.16b, va2.16b, field.16b
        .irp    i, 3, 0, 1, 2
        eor     va\i\().16b, va\i\().16b, inverted.16b
        .endr
        .irp    i, 3, 0, 1, 2
        cnt     va\i\().16b, va\i\().16b
        .endr
        zip1    va4.16b, va0.16b, va2.16b
        zip1    va5.16b, va1.16b, va3.16b
        zip2    va6.16b, va0.16b, va2.16b
        zip2    va7.16b, va1.16b, va3.16b
        zip1    vb0.16b, va4.16b, va5.16b
        zip2    vb1.16b, va4.16b, va5.16b
        zip1    vb2.16b, va6.16b, va7.16b
        zip2    vb3.16b, va6.16b, va7.16b
        mlkem_write_samples vb0, vb1
        mlkem_write_samples vb2, vb3
        next_round
        ret
end_function limb64_mlkem_neon_noise3

#endif
