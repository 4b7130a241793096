// What the `neon` kernels of ML-KEM and ML-DSA share: registers, loops and Barrett's product. The
// product, and the merging of an NTT's layers, come from Becker, Hwang, Kannwischer, Yang and Yang,
// "Neon NTT".
//
// A coefficient is a signed number of n bits modulo q, and each scheme first defines
//
//      SHAPED(vector)  the vector with its shape: 8h for n = 16, and 4s for n = 32
//      MODULUS_OPERAND q in the register `modulus`, as the last operand of a product

#include "asm/aarch64/common/asm.inc"
#include "asm/aarch64/common/names.inc"
#include "asm/aarch64/common/vectors.inc"

// Two register ranges of eight vectors, va0 to va7 and vb0 to vb7. Macros take them by that prefix.
        name_registers va, 0, v16, v17, v18, v19, v20, v21, v22, v23
        name_registers vb, 0, v24, v25, v26, v27, v28, v29, v30, v31
#define VA(i) NTH(va, i)
#define VB(i) NTH(vb, i)

modulus .req v0
rounds  .req x9                         // of the outer loop

// Ends a loop that starts at the label 1.
.macro  next_round
        subs    rounds, rounds, #1
        b.ne    1b
.endm

// Step 0, 1 or 2 of r = a * z mod q, where z is a constant and zq = round(2^(n - 1) * z / q). The
// estimate of the quotient is within 1/2 + |a| / 2^n, so that is |r| / q at most. r may be a.
// z and zq are whole operands: a vector or a lane.
.macro  barrett_step step, r, a, estimate, z, zq
        .if \step == 0
        sqrdmulh SHAPED(\estimate\()), SHAPED(\a\()), \zq
        .elseif \step == 1
        mul     SHAPED(\r\()), SHAPED(\a\()), \z
        .elseif \step == 2
        mls     SHAPED(\r\()), SHAPED(\estimate\()), MODULUS_OPERAND
        .endif
.endm
