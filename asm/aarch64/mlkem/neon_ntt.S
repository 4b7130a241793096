// ML-KEM's NTT and its inverse in NEON. Each makes two passes with eight vectors in registers: the
// outer one has the layers of length 128, 64 and 32, and the inner one the other four.
//
// neon.inc has the form of a polynomial, and the shared registers.

#include "asm/aarch64/mlkem/neon.inc"

#if LIMB64_BUILDS(MLKEM, NEON)

quots   .req v1                         // up to eight roots, for the layers that pair whole vectors
roots   .req v2
ten     .req v3                         // 2^15 / q, rounded

poly    .req x0
table   .req x1                         // walks through the roots in the order of their use

// Step 0 to 4 of (a, b) = (a + z b, a - z b). Clobbers t and u.
.macro  forward_step step, a, b, t, u, z, zq
        barrett_step \step, \t, \b, \u, \z, \zq
        .if \step == 3
        sub     \b\().8h, \a\().8h, \t\().8h
        .elseif \step == 4
        add     \a\().8h, \a\().8h, \t\().8h
        .endif
.endm

// Step 0 to 4 of (a, b) = (a + b, z (a - b)). Clobbers t and u.
.macro  inverse_step step, a, b, t, u, z, zq
        .if \step == 0
        sub     \t\().8h, \a\().8h, \b\().8h
        .elseif \step == 1
        add     \a\().8h, \a\().8h, \b\().8h
        .endif
        barrett_step (\step-2), \b, \t, \u, \z, \zq
.endm

// One step of the butterfly on vectors i and j of the range va, with the root in `lane`.
.macro  ntt_lane_step butterfly, step, i, j, lane
        \butterfly \step, va\i, va\j, vb\i, vb\j, roots.h[\lane], quots.h[\lane]
.endm

// A layer on the range va that pairs vectors `gap` apart, with roots from lane z0 on. Clobbers vb.
.macro  ntt_layer butterfly, gap, z0, z1, z2, z3
        .irp    step, 0, 1, 2, 3, 4
        .if \gap == 4
        ntt_lane_step \butterfly, \step, 0, 4, \z0
        ntt_lane_step \butterfly, \step, 1, 5, \z0
        ntt_lane_step \butterfly, \step, 2, 6, \z0
        ntt_lane_step \butterfly, \step, 3, 7, \z0
        .elseif \gap == 2
        ntt_lane_step \butterfly, \step, 0, 2, \z0
        ntt_lane_step \butterfly, \step, 1, 3, \z0
        ntt_lane_step \butterfly, \step, 4, 6, \z1
        ntt_lane_step \butterfly, \step, 5, 7, \z1
        .else
        ntt_lane_step \butterfly, \step, 0, 1, \z0
        ntt_lane_step \butterfly, \step, 2, 3, \z1
        ntt_lane_step \butterfly, \step, 4, 5, \z2
        ntt_lane_step \butterfly, \step, 6, 7, \z3
        .endif
        .endr
.endm

// A layer on neighbouring vectors of the range `data`, with a root for each lane from the table.
// Clobbers the range `spare` and v4-v7.
.macro  ntt_short_layer butterfly, data, spare
        ld1     {\spare\()4.8h, \spare\()5.8h, \spare\()6.8h, \spare\()7.8h}, [table], #64
        ld1     {v4.8h, v5.8h, v6.8h, v7.8h}, [table], #64
        .irp    step, 0, 1, 2, 3, 4
        \butterfly \step, \data\()0, \data\()1, \spare\()0, \spare\()4, v4.8h, \spare\()4.8h
        \butterfly \step, \data\()2, \data\()3, \spare\()1, \spare\()5, v5.8h, \spare\()5.8h
        \butterfly \step, \data\()4, \data\()5, \spare\()2, \spare\()6, v6.8h, \spare\()6.8h
        \butterfly \step, \data\()6, \data\()7, \spare\()3, \spare\()7, v7.8h, \spare\()7.8h
        .endr
.endm

// Vectors i and j of ntt_transpose.
.macro  ntt_transpose_pair to, from, i, j, shape
        trn1    \to\i\().\shape, \from\i\().\shape, \from\j\().\shape
        trn2    \to\j\().\shape, \from\i\().\shape, \from\j\().\shape
.endm

// Moves a range to the other, and exchanges the odd elements of each even vector with the even
// elements of the next. It undoes itself. With the shapes 2d, 4s and 8h in turn, it parts values
// whose indices differ by 4, 2 and 1.
.macro  ntt_transpose to, from, shape
        ntt_transpose_pair \to, \from, 0, 1, \shape
        ntt_transpose_pair \to, \from, 2, 3, \shape
        ntt_transpose_pair \to, \from, 4, 5, \shape
        ntt_transpose_pair \to, \from, 6, 7, \shape
.endm

// Loads or stores the range va, as every fourth vector from `poly` on.
.macro  ntt_access_column op
        \op     q16, [poly]
        \op     q20, [poly, #256]
        \op     q17, [poly, #64]
        \op     q21, [poly, #320]
        \op     q18, [poly, #128]
        \op     q22, [poly, #384]
        \op     q19, [poly, #192]
        \op     q23, [poly, #448]
.endm

// Loads a range from the eight vectors at `poly`; and stores one there, moving `poly` past them.
.macro  ntt_load_row range
        add     x10, poly, #64
        ld1     {\range\()0.8h, \range\()1.8h, \range\()2.8h, \range\()3.8h}, [poly]
        ld1     {\range\()4.8h, \range\()5.8h, \range\()6.8h, \range\()7.8h}, [x10]
.endm

.macro  ntt_store_row range
        st1     {\range\()0.8h, \range\()1.8h, \range\()2.8h, \range\()3.8h}, [poly], #64
        st1     {\range\()4.8h, \range\()5.8h, \range\()6.8h, \range\()7.8h}, [poly], #64
.endm

// void limb64_mlkem_neon_ntt(poly *r)
// r = NTT(r), from |r| <= q to |r| <= 8q.
// A product is below q, so seven layers take q to at most 8q with no reduction.
function limb64_mlkem_neon_ntt
        mlkem_broadcast modulus, MODULUS
        address_of table, limb64_mlkem_forward_vectors
        ld1     {quots.8h, roots.8h}, [table], #32
        mov     rounds, #4
1:      ntt_access_column ldr
        ntt_layer forward_step, 4, 1
        ntt_layer forward_step, 2, 2, 3
        ntt_layer forward_step, 1, 4, 5, 6, 7
        ntt_access_column str
        add     poly, poly, #16
        next_round

        sub     poly, poly, #64
        mov     rounds, #4
1:      ld1     {quots.8h, roots.8h}, [table], #32
        ntt_load_row va
        ntt_layer forward_step, 2, 4, 5
        ntt_layer forward_step, 1, 0, 1, 2, 3
        ntt_transpose vb, va, 2d
        ntt_short_layer forward_step, vb, va
        ntt_transpose va, vb, 4s
        ntt_short_layer forward_step, va, vb
        ntt_transpose vb, va, 8h
        ntt_store_row vb
        next_round
        ret
end_function limb64_mlkem_neon_ntt

// void limb64_mlkem_neon_inverse_ntt(poly *r)
// The inverse, with the same bounds.
// Bounds are in brackets, as multiples of q. The division by 128 is made where the sums must be
// reduced anyway: the differences of that layer get it with their roots.
function limb64_mlkem_neon_inverse_ntt
        mlkem_broadcast modulus, MODULUS
        movi    ten.8h, #10
        address_of table, limb64_mlkem_inverse_vectors
        mov     rounds, #4
1:      ntt_load_row vb
        ntt_transpose va, vb, 8h
        ntt_short_layer inverse_step, va, vb        // [2]
        ntt_transpose vb, va, 4s
        ntt_short_layer inverse_step, vb, va        // [4]
        ld1     {quots.8h, roots.8h}, [table], #32
        ntt_transpose va, vb, 2d
        ntt_layer inverse_step, 1, 0, 1, 2, 3       // [8] in the even vectors, [0.91] in the odd
        .irp    step, 0, 1, 2
        .irp    i, 0, 2, 4, 6
        barrett_step \step, va\i, va\i, vb\i, roots.h[6], quots.h[6]
        .endr
        .endr
        ntt_layer inverse_step, 2, 4, 5             // [1.82] in vectors 0, 1, 4 and 5, else [0.6]
        .irp    step, 0, 2                          // products by 1: [0.6]
        .irp    i, 0, 1, 4, 5
        barrett_step \step, va\i, va\i, vb\i, unused, ten.8h
        .endr
        .endr
        ntt_store_row va
        next_round

        sub     poly, poly, #POLY_BYTES
        ld1     {quots.8h, roots.8h}, [table]
        mov     rounds, #4
1:      ntt_access_column ldr
        ntt_layer inverse_step, 1, 4, 5, 6, 7
        ntt_layer inverse_step, 2, 2, 3
        ntt_layer inverse_step, 4, 1                // [4.8]
        ntt_access_column str
        add     poly, poly, #16
        next_round
        ret
end_function limb64_mlkem_neon_inverse_ntt

#endif
