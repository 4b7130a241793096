// The `neon` strategy: the columns of a product in Fp2, from three products in Fp:
//
//      a0 b0 - a1 b1 = a0 (b0 - b1) + (a0 - a1) b1,
//      a0 b1 + a1 b0 = a1 (b0 + b1) + (a0 - a1) b1.
//
// The first product of each line is one lane of x y, for x = (a0, a1) and y = (b0 - b1, b0 + b1).
// The second, u v with u = a0 - a1 and v = b1, is shared: its columns seed the sums of both lanes.
//
// The shared product has its own E, O and M. Its E and O come first, side by side in the two lanes.
// Its M comes from the general unit's 32-bit multiplier, while the vector unit works on x y.
// sike/neon_fp2.inc and pairing/neon_dot.inc each make the shared product as suits their sizes.
//
// neon_product.inc has E, O and M, and the bounds. They cover u and y, of magnitude at most 8.

#include "asm/aarch64/common/neon_product.inc"

// ---- Registers and frame -----------------------------------------------------------------------

seed0   .req x4                         // shared columns on their way to both lanes
seed1   .req x5

// A slot keeps the shared E[k], O[k] and M[k] until they have seeded the sums that replace them.

// ---- x y, on top of the shared product ---------------------------------------------------------

// x = (a0, a1) and y = (b0 - b1, b0 + b1).
.macro  fp2_product_factors i
        OP(rev64 V(SCRATCH).4s,     V(RHS + \i).4s)                     // (b1, b0)
        OP(sub   V(SCRATCH + 1).4s, V(RHS + \i).4s, V(SCRATCH).4s)
        OP(add   V(SCRATCH).4s,     V(RHS + \i).4s, V(SCRATCH).4s)
        OP(trn1  V(RHS + \i).4s,    V(SCRATCH + 1).4s, V(SCRATCH).4s)
.endm

// A seed comes through a general register, since a vector load would hold up a Cortex-A53's vector
// pipe for twice as long.
.macro  load_halves_seeds k
    .if SLOT(PAIRS) - SLOT(0) <= 512                                    // the reach of this ldp
        OP(ldp seed0, seed1, E_AND_O(\k))
    .else
        OP(ldr seed0, AT(sp, SLOT(\k)))
        OP(ldr seed1, AT(sp, SLOT(\k) + 8))
    .endif
.endm

.macro  seed_halves k
        OP(dup V(SUM(\k)).2d, seed0)
        OP(dup V(SUM(\k) + 1).2d, seed1)
.endm

.macro  seeded_halves_term i, j
        OP(smlal  V(SUM(\i + \j)).2d,     V(LHS + \i).2s, V(RHS + \j).2s)
    .if (\i < ODD_DIGITS) && (\j < ODD_DIGITS)
        OP(smlal2 V(SUM(\i + \j) + 1).2d, V(LHS + \i).4s, V(RHS + \j).4s)
    .endif
.endm

.macro  load_middle_seed k
        OP(ldr seed0, M_OF(\k))
.endm

.macro  seed_middle k
        OP(dup V(MIDDLE_SUM(\k)).2d, seed0)
.endm

.macro  seeded_middle_term i, j
        OP(smlal V(MIDDLE_SUM(\i + \j)).2d, V(LHS + \i).2s, V(RHS + \j).2s)
.endm

// ---- Schedule ----------------------------------------------------------------------------------

// The chores of round k in the two passes over x y.
.macro  seeded_halves_chores k, loader, factors
        halves_chores \k, \loader, \factors
        within  \k + 1, HALF_COLUMNS, seed_halves
        within  \k + 2, HALF_COLUMNS, load_halves_seeds
.endm

.macro  seeded_middle_chores k
        within  \k - 1, HALF_COLUMNS, store_middle
        within  \k + 1, HALF_COLUMNS, seed_middle
        within  \k + 2, HALF_COLUMNS, load_middle_seed
.endm

.macro  seeded_middle_rounds from, below
        for     k, \from, \below, product_round k, seeded_middle_term, 3, seeded_middle_chores k
.endm
