// The `neon` strategy for Fp2: an element's digits, their bounds, and the steps that carry them.
// docs/kernels/neon.md walks through one kernel, and core/field/fp_kernels.h has the contracts.
//
// Form. An element a0 + a1 i has signed digits in radix 2^28. Each vector holds a pair of digits of
// both parts, in four lanes of 32 bits:
//
//      lane                0           1           2           3
//      vector k            a0[2k]      a1[2k]      a0[2k+1]    a1[2k+1]
//
// So smull multiplies the even digits of two vectors, and smull2 their odd digits. Either gives a
// column: two lanes of 64 bits, one for each part.
//
// Bounds. Let h = 2^27. An element of magnitude 1 has digits in [-h, h). One of magnitude m is a
// sum of m of those, each added or subtracted whole and with no carry. So
//
//      a digit is at most m h, and
//      two digits of one part differ by less than 2m h.
//
// A lane of 32 bits holds anything below 16 h, and a lane of 64 bits anything below 512 h^2.
//
// A magnitude also bounds the value of each part: by 0.56 m p for a SIKE prime, and by 0.76 m p for
// a pairing's. Every bound here and in the reductions is on an absolute value.
//
// Sizes. The file for a family of primes sets these for each field:
//
//      USED_DIGITS         the digits of an element that can be other than 0
//      PAIRS               its vectors: half of that, rounded up
//      STEPS               the digits of Montgomery's divisor, R = 2^(28 STEPS)

#include "asm/aarch64/common/interleave.inc"
#include "asm/aarch64/common/vectors.inc"

#define DIGIT_BITS 28

// Every kernel has these as its first arguments.
result  .req x0
left    .req x1
right   .req x2

// A column c splits into c = digit + 2^28 carry. Either the digit is signed, in [-h, h), and the
// carry is rounded to nearest; or the digit is unsigned, in [0, 2h), and the carry is rounded down.
// A carry is at most 2^35, which is nothing beside h^2 = 2^54.

// Column `to` += the carry of column `from`.
.macro  carry_signed to, from
        OP(srsra V(\to).2d, V(\from).2d, #DIGIT_BITS)
.endm

.macro  carry_unsigned to, from
        OP(ssra V(\to).2d, V(\from).2d, #DIGIT_BITS)
.endm

// pair = the digits of the columns `even` and `odd`.
.macro  signed_digits pair, even, odd
        OP(uzp1 V(\pair).4s, V(\even).4s, V(\odd).4s)
        OP(shl  V(\pair).4s, V(\pair).4s, #32 - DIGIT_BITS)
        OP(sshr V(\pair).4s, V(\pair).4s, #32 - DIGIT_BITS)
.endm

.macro  unsigned_digits pair, even, odd
        OP(uzp1 V(\pair).4s, V(\even).4s, V(\odd).4s)
        OP(bic  V(\pair).4s, #0xf0, lsl #24)
.endm

// A constant has one digit to a lane, and multiplies both parts alike. This loads `count` vectors
// of one to the register range `first`. Clobbers `right`.
.macro  load_constant_digits first, count, name
        address_of right, \name
        load_vector_range \first, \count, right
.endm

// Column `sum` += digit i of the register range `pairs`, times digit j of the range `constant`.
.macro  add_digit_times_constant sum, pairs, i, constant, j
    .if (\i) % 2 == 0
        OP(smlal  V(\sum).2d, V(\pairs + (\i) / 2).2s, LANE(\constant, \j))
    .else
        OP(smlal2 V(\sum).2d, V(\pairs + (\i) / 2).4s, LANE(\constant, \j))
    .endif
.endm
