// ML-DSA's NTT and its inverse in NEON. Each makes two passes with eight vectors in registers. The
// outer pass takes a column, which is every eighth vector, through the layers of length 128, 64 and
// 32. The inner pass takes a row of adjacent vectors through the other five.
//
// A pass is a list of butterflies on whole vectors, four to a layer. Cortex-A cores multiply in one
// pipe alone, so each step of a butterfly goes between steps of its neighbours in the list, and
// that pipe never waits. No step overtakes one that it depends on: the result is that of doing the
// butterflies one after another.
//
// neon.inc has the form of a polynomial, and the shared registers.

#include "asm/aarch64/mldsa/neon.inc"

#if LIMB64_BUILDS(MLDSA, NEON)

poly    .req x0
table   .req x1                         // walks through the roots in the order of their use

// For the layers that pair whole vectors, v0 and v1 have q and then seven roots, and v2 and v3
// their quotients. A butterfly of the last two layers has a root for each lane, in v4 and v5 or v6
// and v7.
        .set    ROOTS, 0
        .set    QUOTIENTS, 2

// ---- The list of butterflies -------------------------------------------------------------------

// Butterfly k has two of the range vb to itself.
#define PRODUCT(k) VB((k) % 4)
#define ESTIMATE(k) VB(4 + (k) % 4)
#define LANE_ROOTS(k) (4 + (k) % 2 * 2)

// Sets LAYER, and the numbers LOW and HIGH in va of the vectors that butterfly k pairs. Layers 0, 1
// and 2 pair vectors that are 4, 2 and 1 apart. Layers 3 and 4 pair neighbours too, after a
// shuffle.
// The inverse runs through a pass's layers backwards.
//
// Within a layer, those butterflies come first whose results the next layer multiplies.
.macro  mldsa_butterfly k
    .if INVERSE
        .set    LAYER, LAYERS - 1 - \k / 4
    .else
        .set    LAYER, \k / 4
    .endif
    .if (LAYER == 0) && (INVERSE == 0)
        mldsa_pair \k, 4, 3, 2, 1, 0
    .elseif LAYER == 0
        mldsa_pair \k, 4, 0, 1, 2, 3
    .elseif (LAYER == 1) && (INVERSE == 0)
        mldsa_pair \k, 2, 1, 5, 0, 4
    .elseif LAYER == 1
        mldsa_pair \k, 2, 0, 1, 4, 5
    .else
        mldsa_pair \k, 1, 0, 2, 4, 6
    .endif
.endm

// The same, from the layer's gap and the low vector of each of its butterflies. ROOT is the number
// of the root among the seven.
.macro  mldsa_pair k, gap, lows:vararg
        .set    .Lplace, 0
    .irp listed, \lows
      .if .Lplace == \k % 4
        .set    LOW, \listed
      .endif
        .set    .Lplace, .Lplace + 1
    .endr
        .set    HIGH, LOW + \gap
        .set    ROOT, (8 + LOW) / (2 * \gap)
.endm

// Loads the roots of butterfly k, if it has one for each lane.
.macro  mldsa_load_roots k
        mldsa_butterfly \k
    .if LAYER >= 3
        OP(ldp Q(LANE_ROOTS(\k)), Q(LANE_ROOTS(\k) + 1), [table], #32)
    .endif
.endm

// A step of Barrett's product of butterfly k: vector `to` = vector `from` times the root.
.macro  mldsa_root_step k, step, to, from
    .if LAYER >= 3
        OP(barrett_step \step, \to, \from, ESTIMATE(\k), V(LANE_ROOTS(\k)).4s, \
                        V(LANE_ROOTS(\k) + 1).4s)
    .else
        OP(barrett_step \step, \to, \from, ESTIMATE(\k), LANE(ROOTS, ROOT), LANE(QUOTIENTS, ROOT))
    .endif
.endm

// (first, second) = a shuffle of (a, b), which are two vectors of the same row. With their eight
// values numbered, the layers want
//
//      layer 2     0 1 2 3     4 5 6 7
//      layer 3     0 1 4 5     2 3 6 7         `trn` of 2d, from either side
//      layer 4     0 2 4 6     1 3 5 7         `trn` of 4s, from either side
//      memory      0 1 2 3     4 5 6 7         `zip` to it, and `uzp` from it
//
// This is the shuffle between LAYER and the line below it.
.macro  mldsa_shuffle first, second, a, b
    .if LAYER == 2
        trn1    \first\().2d, \a\().2d, \b\().2d
        trn2    \second\().2d, \a\().2d, \b\().2d
    .elseif LAYER == 3
        trn1    \first\().4s, \a\().4s, \b\().4s
        trn2    \second\().4s, \a\().4s, \b\().4s
    .elseif INVERSE
        uzp1    \first\().4s, \a\().4s, \b\().4s
        uzp2    \second\().4s, \a\().4s, \b\().4s
    .else
        zip1    \first\().4s, \a\().4s, \b\().4s
        zip2    \second\().4s, \a\().4s, \b\().4s
    .endif
.endm

#define SHUFFLES ((LAYERS == 5) && (LAYER >= 2))

// ---- Forward: (low, high) = (low + z high, low - z high) ---------------------------------------

.macro  mldsa_forward_product k, step
        mldsa_butterfly \k
        OP(mldsa_root_step \k, \step, PRODUCT(\k), VA(HIGH))
.endm

// Before a shuffle, the difference and the sum stay in the butterfly's own vectors.
.macro  mldsa_forward_difference k
        mldsa_butterfly \k
    .if SHUFFLES
        OP(sub  ESTIMATE(\k).4s, VA(LOW).4s, PRODUCT(\k).4s)
    .else
        OP(sub  VA(HIGH).4s, VA(LOW).4s, PRODUCT(\k).4s)
    .endif
.endm

.macro  mldsa_forward_sum k
        mldsa_butterfly \k
    .if SHUFFLES
        OP(add  PRODUCT(\k).4s, VA(LOW).4s, PRODUCT(\k).4s)
    .else
        OP(add  VA(LOW).4s, VA(LOW).4s, PRODUCT(\k).4s)
    .endif
.endm

.macro  mldsa_forward_shuffle k
        mldsa_butterfly \k
    .if SHUFFLES
        OP(mldsa_shuffle VA(LOW), VA(HIGH), PRODUCT(\k), ESTIMATE(\k))
    .endif
.endm

// The first `count` layers on the range va. Clobbers vb and v4-v7.
.macro  mldsa_forward_layers count
        .set    INVERSE, 0
        .set    LAYERS, \count
        .set    NEXT, 0
    .rept 4 * LAYERS + 3
        within  NEXT + 1, 4 * LAYERS, mldsa_load_roots
        within  NEXT,     4 * LAYERS, mldsa_forward_product, 0
        within  NEXT - 2, 4 * LAYERS, mldsa_forward_difference
        within  NEXT - 1, 4 * LAYERS, mldsa_forward_product, 2
        within  NEXT - 3, 4 * LAYERS, mldsa_forward_shuffle
        within  NEXT - 2, 4 * LAYERS, mldsa_forward_sum
        within  NEXT,     4 * LAYERS, mldsa_forward_product, 1
        .set    NEXT, NEXT + 1
    .endr
.endm

// ---- Inverse: (low, high) = (low + high, z (low - high)) ---------------------------------------

// A shuffle leaves the operands in the butterfly's own vectors.
.macro  mldsa_inverse_shuffle k
        mldsa_butterfly \k
    .if SHUFFLES
        OP(mldsa_shuffle PRODUCT(\k), ESTIMATE(\k), VA(LOW), VA(HIGH))
    .endif
.endm

.macro  mldsa_inverse_difference k
        mldsa_butterfly \k
    .if SHUFFLES
        OP(sub  VA(HIGH).4s, PRODUCT(\k).4s, ESTIMATE(\k).4s)
    .else
        OP(sub  PRODUCT(\k).4s, VA(LOW).4s, VA(HIGH).4s)
    .endif
.endm

.macro  mldsa_inverse_sum k
        mldsa_butterfly \k
    .if SHUFFLES
        OP(add  VA(LOW).4s, PRODUCT(\k).4s, ESTIMATE(\k).4s)
    .else
        OP(add  VA(LOW).4s, VA(LOW).4s, VA(HIGH).4s)
    .endif
.endm

.macro  mldsa_inverse_product k, step
        mldsa_butterfly \k
    .if SHUFFLES
        OP(mldsa_root_step \k, \step, VA(HIGH), VA(HIGH))
    .else
        OP(mldsa_root_step \k, \step, VA(HIGH), PRODUCT(\k))
    .endif
.endm

// Undoes the first `count` layers on the range va, but for a factor of 2 each. Clobbers vb, and
// with five layers v4-v7.
.macro  mldsa_inverse_layers count
        .set    INVERSE, 1
        .set    LAYERS, \count
        .set    NEXT, -2
    .rept 4 * LAYERS + 3
        within  NEXT + 1, 4 * LAYERS, mldsa_load_roots
        within  NEXT,     4 * LAYERS, mldsa_inverse_product, 0
        within  NEXT + 1, 4 * LAYERS, mldsa_inverse_difference
        within  NEXT - 1, 4 * LAYERS, mldsa_inverse_product, 2
        within  NEXT + 2, 4 * LAYERS, mldsa_inverse_shuffle
        within  NEXT + 1, 4 * LAYERS, mldsa_inverse_sum
        within  NEXT,     4 * LAYERS, mldsa_inverse_product, 1
        .set    NEXT, NEXT + 1
    .endr
.endm

// ---- The passes --------------------------------------------------------------------------------

// Loads or stores the listed vectors of the range va, which lie `stride` bytes apart from `poly`
// on.
.macro  mldsa_access op, stride, numbers:vararg
    .irp number, \numbers
        OP(\op  Q(FIRST_VECTOR + \number), AT(poly, \stride * \number))
    .endr
.endm

        .set    COLUMN, POLY_BYTES / 8
        .set    ROW, 16

// void limb64_mldsa_neon_ntt(poly *r)
// r = NTT(r). A product is below 0.51q, so eight layers add less than 5q, with no reduction.
function limb64_mldsa_neon_ntt
        address_of table, limb64_mldsa_forward_vectors
        ld1     {v0.4s, v1.4s, v2.4s, v3.4s}, [table], #64
        mov     rounds, #8
1:      mldsa_access ldr, COLUMN, 7, 6, 3, 5, 2, 4, 1, 0
        mldsa_forward_layers 3
        mldsa_access str, COLUMN, 0, 1, 2, 3, 4, 5, 6, 7
        add     poly, poly, #16
        next_round

        sub     poly, poly, #8 * 16
        mov     rounds, #8
1:      ld1     {v0.4s, v1.4s, v2.4s, v3.4s}, [table], #64
        mldsa_access ldr, ROW, 7, 6, 3, 5, 2, 4, 1, 0
        mldsa_forward_layers 5
        mldsa_access str, ROW, 0, 1, 2, 3, 4, 5, 6, 7
        add     poly, poly, #8 * 16
        next_round
        ret
end_function limb64_mldsa_neon_ntt

// void limb64_mldsa_neon_inverse_ntt(poly *r)
// r = R times the inverse NTT of r, from |r| <= 3q / 4 to |r| <= 7q / 8.
// The sums are not reduced: they reach 192q at most, which is below 3/4 of 2^31. The last layer's
// differences get the factor R / 256 with their root, and its sums by a product of their own.
function limb64_mldsa_neon_inverse_ntt
        address_of table, limb64_mldsa_inverse_vectors
        mov     rounds, #8
1:      mldsa_access ldr, ROW, 0, 1, 2, 3, 4, 5, 6, 7
        ld1     {v0.4s, v1.4s, v2.4s, v3.4s}, [table], #64
        mldsa_inverse_layers 5
        mldsa_access str, ROW, 0, 1, 2, 3, 4, 5, 6, 7
        add     poly, poly, #8 * 16
        next_round

        sub     poly, poly, #POLY_BYTES
        ld1     {v0.4s, v1.4s, v2.4s, v3.4s}, [table], #64
        ld1     {v4.4s, v5.4s}, [table]         // R / 256, and its quotient
        mov     rounds, #8
1:      mldsa_access ldr, COLUMN, 0, 1, 2, 3, 4, 5, 6, 7
        mldsa_inverse_layers 3
    .irp step, 0, 1, 2
        for     i, 0, 4, OP(barrett_step \step, VA(i), VA(i), VB(i), v4.4s, v5.4s)
    .endr
        mldsa_access str, COLUMN, 4, 5, 6, 7, 0, 1, 2, 3
        add     poly, poly, #16
        next_round
        ret
end_function limb64_mldsa_neon_inverse_ntt

#endif
