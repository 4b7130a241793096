// The `neon` strategy: where a Montgomery reduction gets its columns, and how it ends.
//
// A reduction takes the columns of a product T, and adds a multiple of p that makes the low STEPS
// of them zero. The other columns are then T / R mod p, and a chain of carries makes digits of
// them. sike/neon.S and pairing/neon_fold.inc each find the multiple in their own way.
//
// Columns go in pairs, 2k and 2k + 1. A pair is gathered, takes its terms of the multiple, is
// carried, and gives its digits. Its source is `from_slots`, which a product has filled, or
// `from_wide`, a wide value at `left`. Each vector of the result goes to the macro `output`.

#include "asm/aarch64/common/neon_fp2_product.inc"

// Four sets of three registers take turns.
#define EVEN(k) (FIRST_VECTOR + 3 * ((k) % 4))          // column 2k
#define SPARE(k) (EVEN(k) + 1)                          // O[k], and later the pair's digits
#define ODD(k) (EVEN(k) + 2)                            // column 2k + 1
#define COLUMNS_END (FIRST_VECTOR + 12)

// ---- Gathering pair k --------------------------------------------------------------------------

.macro  load_slot k
    .if \k < HALF_COLUMNS
        OP(ldp Q(EVEN(\k)), Q(SPARE(\k)), E_AND_O(\k))
        OP(ldr Q(ODD(\k)), M_OF(\k))
    .else
        OP(movi V(ODD(\k)).2d, #0)
    .endif
.endm

// Column 2k = E[k] + O[k-1], and column 2k + 1 = M[k] + E[k] + O[k].
.macro  combine_slot k
    .if \k < HALF_COLUMNS
        OP(add V(ODD(\k)).2d,  V(ODD(\k)).2d,  V(EVEN(\k)).2d)
      .if \k > 0
        OP(add V(EVEN(\k)).2d, V(EVEN(\k)).2d, V(SPARE(\k - 1)).2d)
      .endif
        OP(add V(ODD(\k)).2d,  V(ODD(\k)).2d,  V(SPARE(\k)).2d)
    .elseif \k == HALF_COLUMNS
        OP(mov V(EVEN(\k)).16b, V(SPARE(\k - 1)).16b)
    .else
        OP(movi V(EVEN(\k)).2d, #0)
    .endif
.endm

// ---- Results -----------------------------------------------------------------------------------

// The usual `output`: register `pair` is the part of an element at result + offset. Others may
// clobber that and register `spare`.
.macro  output_element pair, spare, offset
        OP(str Q(\pair), AT(result, \offset))
.endm

.macro  store_column_pair k
        OP(stp Q(EVEN(\k)), Q(ODD(\k)), AT(result, 32 * \k))
.endm

// ---- Schedule ----------------------------------------------------------------------------------

.macro  store_wide_round k
        within  \k,     2 * PAIRS, load_slot
        within  \k - 1, 2 * PAIRS, store_column_pair
        within  \k,     2 * PAIRS, combine_slot
.endm

// Stores the columns of a product at `result`, neither reduced nor carried.
.macro  store_wide_columns
        for     k, 0, 2 * PAIRS + 1, store_wide_round k
.endm
