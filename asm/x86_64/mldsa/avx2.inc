// What the files of ML-DSA's `avx2` kernels share. mldsa/mldsa_kernels.h has the contracts, and
// tools/derive/mldsa_avx2.py makes the tables. A vector holds 8 coefficients.

#include "asm/x86_64/common/lattice.inc"
#include "mldsa/mldsa_constants.h"

.set Q, 8380417
.set DROPPED_BITS, 13
.set POLY_BYTES, 1024

// Fills a register with the dword in eax, or with a constant that it puts there.
.macro  fill_from_eax register
        vmovd   %eax, \register\()_low
        vpbroadcastd \register\()_low, \register
.endm

.macro  fill_dwords register, value
        mov     $\value, %eax
        fill_from_eax \register
.endm

// result = the high dwords of the qwords of `evens` and `odds`, in turn. Clobbers `evens`.
.macro  merge_high_dwords result, evens, odds
        vpshufd $0xf5, \evens, \evens
        vpblendd $0xaa, \odds, \evens, \result
.endm

// value = value mod q, for |value| < q. Clobbers spare.
.macro  normalise_dwords value
        vpsrad  $31, \value, spare
        vpand   modulus, spare, spare
        vpaddd  spare, \value, \value
.endm
