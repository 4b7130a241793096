// What ML-KEM's `neon` kernels share. kem/mlkem/mlkem_kernels.h has their contracts.
//
// In a spectrum, each 16 values are stored as the 8 of even index and then the 8 of odd index. That
// is how the last layer of the NTT leaves them, and how products and ByteEncode take them.
//
// No kernel uses the stack or v8-v15. Loads and stores that may be unaligned have elements of one
// or two bytes. Independent instructions come in fours, which hides a product's latency on an
// in-order core.
//
// A polynomial is 256 signed 16-bit numbers modulo q = 3329, eight to a vector.

#define SHAPED(vector) vector.8h
#define MODULUS_OPERAND modulus.8h      /* q is in every lane */

#include "asm/aarch64/common/lattice.inc"
#include "kem/mlkem/mlkem_constants.h"

#define MODULUS 3329
#define POLY_BYTES 512
#define FACTOR_BYTES 1024

// Sets every 16-bit lane of `vector`. Clobbers w15.
.macro  mlkem_broadcast vector, value
        mov     w15, #\value
        dup     \vector\().8h, w15
.endm
