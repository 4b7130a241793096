// Keccak-f[1600] for the strategies `scalar`, `neon` and `sha3`. Every kernel is
//
//      void kernel(limb64_keccak_state *states)
//
// and permutes as many adjacent states as its name says. asm/keccak_lanes.inc has their layout.
//
// A round of FIPS 202, on the 64-bit lanes A[x, y] with x and y modulo 5, is
//
//      theta       A[x, y] ^= P[x - 1] ^ rotl(P[x + 1], 1), where P[x] is the parity of column x
//      rho, pi     B[y, 2x + 3y] = rotl(A[x, y], RHO[x, y])
//      chi         A[x, y] = B[x, y] ^ (B[x + 2, y] & ~B[x + 1, y])
//      iota        A[0, 0] ^= the round's constant

#include "asm/aarch64/common/asm.inc"

#if LIMB64_BUILDS(KECCAK, SCALAR) || LIMB64_BUILDS(KECCAK, NEON) || LIMB64_BUILDS(KECCAK, SHA3)

#include "asm/aarch64/common/interleave.inc"
#include "asm/aarch64/common/names.inc"
#include "asm/aarch64/common/vectors.inc"
#include "asm/keccak_lanes.inc"

#include "asm/aarch64/hash/keccak_general.inc"
#include "asm/aarch64/hash/keccak_vector.inc"

// Three states: the first in the general registers and two in the vector registers, with the
// instructions of their rounds interleaved.
.macro  keccak_three_states name, vector_round
function \name
        add     x1, x0, #STATE_BYTES
        keccak_general_open GENERAL_FRAME + SAVED_VECTOR_BYTES
        callee_saved_vectors save_pair, GENERAL_FRAME
        keccak_load_two x1, x2
        keccak_general_load
1:      begin_interleave
        \vector_round
        interleave_with
        keccak_general_round
        end_interleave
        dup     v31.2d, constant
        eor     v0.16b, v0.16b, v31.16b
        b.ne    1b
        keccak_general_store
        add     x1, term0, #STATE_BYTES
        keccak_store_two x1, x2
        callee_saved_vectors restore_pair, GENERAL_FRAME
        keccak_general_return GENERAL_FRAME + SAVED_VECTOR_BYTES
end_function \name
.endm

#if LIMB64_BUILDS(KECCAK, SCALAR) || LIMB64_BUILDS(KECCAK, NEON)

// One state, in the general registers. It serves `neon` too.
        .set    LAZY_LANES, 2                   // see keccak_general.inc
function limb64_keccak_scalar_x1
        keccak_general_open GENERAL_FRAME
        keccak_general_load
1:      keccak_general_round
        b.ne    1b
        keccak_general_store
        keccak_general_return GENERAL_FRAME
end_function limb64_keccak_scalar_x1

#endif

#if LIMB64_BUILDS(KECCAK, NEON)

        .set    LAZY_LANES, 5
        keccak_three_states limb64_keccak_neon_x3, keccak_neon_round

        .set    VECTOR_CONSTANT_AT, GENERAL_FRAME + SAVED_VECTOR_BYTES
        .set    FOUR_FRAME, VECTOR_CONSTANT_AT + 16

// Four states. The last two are in the vector registers. The general registers do two rounds for
// each of theirs, and so finish the first state and then the second.
function limb64_keccak_neon_x4
        add     x1, x0, #2 * STATE_BYTES
        keccak_general_open FOUR_FRAME
        callee_saved_vectors save_pair, GENERAL_FRAME
        str     term1, [sp, #VECTOR_CONSTANT_AT]
        keccak_load_two x1, x2
1:      keccak_general_load
2:      begin_interleave
        keccak_neon_round
        interleave_with
        keccak_general_round
        keccak_general_round
        end_interleave
        ldr     term1, [sp, #VECTOR_CONSTANT_AT]
        ld1r    {v31.2d}, [term1], #8
        str     term1, [sp, #VECTOR_CONSTANT_AT]
        eor     v0.16b, v0.16b, v31.16b
        b.ne    2b
        keccak_general_store
        ldr     term2, [sp, #CONSTANTS_AT + 8]
        add     term0, term0, #STATE_BYTES
        cmp     term1, term2
        sub     term1, term2, #8 * ROUNDS
        str     term0, [sp, #STATE_AT]
        str     term1, [sp, #CONSTANTS_AT]
        b.ne    1b
        keccak_store_two term0, x1
        callee_saved_vectors restore_pair, GENERAL_FRAME
        keccak_general_return FOUR_FRAME
end_function limb64_keccak_neon_x4

#endif

#if LIMB64_BUILDS(KECCAK, SHA3)

// All rounds on the states in the vector registers. Clobbers x1 and x2.
.macro  sha3_rounds
        address_of x1, limb64_keccak_round_constants
        mov     x2, #ROUNDS
1:      sha3_round
        ld1r    {v31.2d}, [x1], #8
        subs    x2, x2, #1
        eor     v0.16b, v0.16b, v31.16b
        b.ne    1b
.endm

// One state, with the high halves idle.
function limb64_keccak_sha3_x1
        open_frame SAVED_VECTOR_BYTES
        callee_saved_vectors save_pair, 0
        for     i, 0, 12, OP(ldp D(2 * i), D(2 * i + 1), AT(x0, 16 * i))
        ldr     d24, [x0, #8 * 24]
        sha3_rounds
        for     i, 0, 12, OP(stp D(2 * i), D(2 * i + 1), AT(x0, 16 * i))
        str     d24, [x0, #8 * 24]
        callee_saved_vectors restore_pair, 0
        close_frame SAVED_VECTOR_BYTES
        ret
end_function limb64_keccak_sha3_x1

// Two states, one in each half.
function limb64_keccak_sha3_x2
        open_frame SAVED_VECTOR_BYTES
        callee_saved_vectors save_pair, 0
        mov     x1, x0
        keccak_load_two x1, x2
        sha3_rounds
        keccak_store_two x0, x1
        callee_saved_vectors restore_pair, 0
        close_frame SAVED_VECTOR_BYTES
        ret
end_function limb64_keccak_sha3_x2

        .set    LAZY_LANES, 0
        keccak_three_states limb64_keccak_sha3_x3, sha3_round

#endif
#endif
