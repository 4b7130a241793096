// What the files of ML-KEM's `avx2` kernels share. kem/mlkem/mlkem_kernels.h has the contracts. A
// vector holds 16 coefficients, and spectra are in the standard's order.

#include "asm/x86_64/common/lattice.inc"
#include "kem/mlkem/mlkem_constants.h"

.set Q, 3329
.set POLY_BYTES, 512

        name_vector one_over_q, 11

// Fills a register with a 16-bit constant. Clobbers eax.
.macro  fill register, value
        mov     $\value, %eax
        vmovd   %eax, \register\()_low
        vpbroadcastw \register\()_low, \register
.endm

.macro  load_modulus
        fill    modulus, Q
.endm

// result = source * z mod q, where `table` + `at` has a vector of z / q in 15 fractional bits and
// then one of z. It gives at most q / 2 + |source| * q / 2^16, which is at most q. Clobbers spare.
.macro  multiply_by_constant result, source, table, at
        vpmulhrsw \at(\table), \source, spare
        vpmullw \at + 32(\table), \source, \result
        vpmullw modulus, spare, spare
        vpsubw  spare, \result, \result
.endm

.set ONE_OVER_Q, (0x8000 + Q / 2) / Q

// Reduces any value to at most 2q / 3, once one_over_q is filled. Clobbers spare.
.macro  barrett_reduce value
        vpmulhrsw one_over_q, \value, spare
        vpmullw modulus, spare, spare
        vpsubw  spare, \value, \value
.endm
