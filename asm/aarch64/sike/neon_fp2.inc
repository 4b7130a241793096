// The `neon` strategy: a product in a SIKE field's Fp2, by common/neon_fp2_product.inc. The general
// registers can hold only one factor of the shared M, so the other passes through the frame.

#include "asm/aarch64/common/names.inc"

low     .req x6                         // columns k and k + PAIRS of the shared M
high    .req x7

// The general unit holds all digits of u_even - u_odd, and loads those of v_odd - v_even in turn.
        name_registers loaded, 0, w8, w9, w10
        name_registers held, 0, w11, w12, w13, w14, w15, w16, w17, w19, w20, w21, w22, w23, w24, w25

// Pair i of u and of v passes from the vector unit through the 16 bytes at sp + SHARED(i). The
// digit of v_odd - v_even then takes its place.
#define SHARED(i) (16 * (i))

// ---- The shared E and O ------------------------------------------------------------------------

// The low halves of vectors i of LHS and RHS = (u_even, u_odd) and (v_even, v_odd).
.macro  shared_factors i
        OP(xtn  V(SCRATCH).2s,  V(LHS + \i).2d)                         // a0
        OP(shrn V(LHS + \i).2s, V(LHS + \i).2d, #32)                    // a1
        OP(shrn V(RHS + \i).2s, V(RHS + \i).2d, #32)                    // b1
        OP(sub  V(LHS + \i).2s, V(SCRATCH).2s, V(LHS + \i).2s)
.endm

.macro  shared_halves_term i, j
        low_term SUM(\i + \j), \i, RHS, \j
.endm

.macro  store_shared_halves k
        OP(str Q(SUM(\k)), AT(sp, SLOT(\k)))
.endm

// ---- The shared M, in the general unit ---------------------------------------------------------

// Three steps make digit i of its factors.
.macro  send_shared_pair i
        OP(stp D(LHS + \i), D(RHS + \i), AT(sp, SHARED(\i)))
.endm

.macro  receive_shared_pair i
        OP(ldp NTH(held, \i), loaded0, AT(sp, SHARED(\i)))
        OP(ldp loaded1, loaded2, AT(sp, SHARED(\i) + 8))
.endm

.macro  shared_middle_factors i
        OP(sub NTH(held, \i), NTH(held, \i), loaded0)                   // u_even - u_odd
        sub     loaded1, loaded2, loaded1                               // v_odd - v_even
        OP(str loaded1, AT(sp, SHARED(\i)))
.endm

// Columns k and k + PAIRS have PAIRS terms between them: held digit i times digit (k - i) mod PAIRS
// of the other factor, for the low column if i <= k. That is term number t = k PAIRS + i.
#define TERM_K(t) ((t) / PAIRS)
#define TERM_I(t) ((t) % PAIRS)
#define TERM_FACTORS(t) NTH(held, TERM_I(t)), NTH(loaded, (t) % 3)

.macro  load_shared_digit t
        OP(ldr NTH(loaded, \t % 3), AT(sp, SHARED((TERM_K(\t) - TERM_I(\t) + PAIRS) % PAIRS)))
.endm

// A column is stored when the next one has begun.
.macro  shared_middle_term t
    .if TERM_I(\t) == 0
        OP(smull low, TERM_FACTORS(\t))
      .if TERM_K(\t) > 0
        OP(str high, M_OF(TERM_K(\t) - 1 + PAIRS))
      .endif
    .elseif TERM_I(\t) <= TERM_K(\t)
        OP(smaddl low, TERM_FACTORS(\t), low)
    .elseif TERM_I(\t) == TERM_K(\t) + 1
        OP(smull high, TERM_FACTORS(\t))
        OP(str low, M_OF(TERM_K(\t)))
    .else
        OP(smaddl high, TERM_FACTORS(\t), high)
    .endif
.endm

// ---- Schedule ----------------------------------------------------------------------------------

.macro  shared_chores k
        .set    SCRATCH, SUM(\k) + 1
        within  \k - 3, PAIRS,        shared_middle_factors
        within  \k + 1, PAIRS,        send_shared_pair
        within  \k - 1, HALF_COLUMNS, store_shared_halves
        within  \k + 4, PAIRS,        load_two_operands
        within  \k + 2, PAIRS,        shared_factors
        within  \k - 2, PAIRS,        receive_shared_pair
.endm

.macro  halves_round_chores k
        seeded_halves_chores \k, load_two_operands, fp2_product_factors
.endm

// The general unit loads three terms ahead.
.macro  shared_middle_round t
        within  \t,     PAIRS * PAIRS, shared_middle_term
        within  \t + 3, PAIRS * PAIRS, load_shared_digit
.endm

// Fills the slots for a b in Fp2. Clobbers x3-x10, PAIRS of the held registers, and the vectors
// below PRODUCT_END.
.macro  fp2_product_columns
        add     slots, sp, #SLOT(PAIRS)
        for     k, -4, HALF_COLUMNS + 1, product_round k, shared_halves_term, 3, shared_chores k

        // The general unit joins in once the vector unit has products to work on.
        for     k, -4, 1, \
                product_round k, seeded_halves_term, 2, halves_round_chores k
        begin_interleave
        for     k, 1, HALF_COLUMNS + 1, \
                product_round k, seeded_halves_term, 2, halves_round_chores k
        interleave_with
        for     term_number, -3, PAIRS * PAIRS, shared_middle_round term_number
        OP(str low, M_OF(PAIRS - 1))
        end_interleave

        seeded_middle_rounds -2, (HALF_COLUMNS+1)
.endm
