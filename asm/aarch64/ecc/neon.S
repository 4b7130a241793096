// The `neon` strategy for P-256 and P-384. neon_points.inc has the formulas, ecc/kernels.h the
// contracts, and docs/kernels/ecc-neon.md a walk through a doubling. Every multiply is of 32 bits
// by 32.
//
// Form. An element x is x R mod p in n signed digits of radix B, where R = B^n. Either prime is -1
// and four terms, each a digit times a power of B:
//
//              n     B       R / p       p + 1
//      P-256   9     2^29    > 32        2^9 B^3 + 2^18 B^6 - 2^21 B^7 + 2^24 B^8
//      P-384   14    2^28    > 256       2^4 B   - 2^12 B^3 - 2^16 B^4 + 2^20 B^13
//
// Products. Column k of f g is the sum of the terms f[i] g[j] with i + j = k. Montgomery's
// reduction gives (f g + q p) / R. As p = -1 mod B, digit k of q is just column k modulo B. The
// carry out of that column drops it, which adds -q. That leaves q (p + 1): four terms to a digit.
// Columns n and above are then carried into the digits of the result.
//
// Digits. Let h = B / 2. An element has magnitude m if no digit exceeds m h in size. Magnitudes add
// in a sum or a difference, which is taken digit by digit with no carry. The vectors round their
// carries to nearest, so their products have magnitude 1. The general registers round down, which
// is an instruction shorter, so theirs have magnitude 2.
//
// A column of factors with magnitudes a and b is at most n a b h^2. The terms of q and the carry
// add less than h^2. So these are the limits, beside the most that neon_points.inc asks for:
//
//              a lane, 2^31    most used       a column, 2^63      most used
//      P-256   8 h             5 h             128 h^2              9 * 12 + 1 = 109
//      P-384   16 h            10 h            512 h^2             14 * 36 + 1 = 505
//
// Values. As 0 <= q < R, the product of factors below a p and b p in size lies between -e p and
// (1 + e) p, where e = a b p / R. A point has |X|, |Y| < 5 p, |Z| < 2 p and 0 <= ZZ < 1.2 p. That
// keeps e below 2 in every formula, so a product is below 3 p and its top digit far below h.
// ecc/contracts.ini states those limits, and scripts/prove shows that each kernel's result is again
// such a point.

#include "asm/aarch64/common/asm.inc"
#include "ecc/kernels.h"

#if LIMB64_TARGET_NEON

#include "asm/aarch64/ecc/neon_constants.h"
#include "asm/aarch64/ecc/neon_layout.inc"
#include "asm/aarch64/ecc/neon_pairs.inc"
#include "asm/aarch64/ecc/neon_general.inc"
#include "asm/aarch64/ecc/neon_points.inc"
#include "asm/aarch64/ecc/neon_conversion.inc"
#include "asm/aarch64/ecc/neon_select.inc"

.macro  ecc_neon_kernels prefix, field_words, form:vararg
        ecc_use_form \field_words, \form
        ecc_product_subroutine \prefix
        ecc_doubling_kernel \prefix
        ecc_addition_kernels \prefix
        ecc_conversion_kernels \prefix
        ecc_select_kernel \prefix\()_select_point, 2 * PAIR_BYTES
        ecc_select_kernel \prefix\()_select_entry, 16 * WORDS
.endm

#define EACH_FIELD_IF(F) LIMB64_BUILDS(F, NEON)
#define EACH_FIELD(F, f) \
    ecc_neon_kernels limb64_##f##_neon, LIMB64_##F##_WORDS, LIMB64_##F##_NEON_FORM
#include "core/strategy/each/ecc.inc"

#endif
