// What ML-DSA's `neon` kernels share. mldsa/mldsa_kernels.h has their contracts.
//
// A polynomial is 256 signed 32-bit numbers modulo q, four to a vector, in the standard's order.
// Most loops take sixteen at a time, which hides a product's latency on an in-order core.
//
// No kernel uses the stack or v8-v15. A load or store that may be unaligned has elements of its
// array's type.

#define SHAPED(vector) vector.4s
#define MODULUS_OPERAND modulus.s[0]    /* the NTT keeps roots in the other lanes */

#include "asm/aarch64/common/lattice.inc"
#include "mldsa/mldsa_constants.h"

#define MODULUS 8380417
#define POLY_BYTES 1024
#define DROPPED_BITS 13                 /* d */

// A register = a constant from 0 to 2^32 - 1.
.macro  mldsa_constant register, value
        movz    \register, #(\value) % 65536
        movk    \register, #(\value) / 65536, lsl #16
.endm

// Sets every 32-bit lane of `vector`. Clobbers w15.
.macro  mldsa_broadcast vector, value
        mldsa_constant w15, \value
        dup     \vector\().4s, w15
.endm

// Writes one bit for each byte of `masks`, which is 0 or -1, and moves `out` past those two bytes.
// `weights` has limb64_mldsa_bit_weights. Clobbers `masks`.
.macro  mldsa_write_bits out, masks, weights
        and     \masks\().16b, \masks\().16b, \weights\().16b
    .rept 3
        addp    \masks\().16b, \masks\().16b, \masks\().16b
    .endr
        st1     {\masks\().b}[0], [\out], #1
        st1     {\masks\().b}[1], [\out], #1
.endm

.macro  mldsa_load_weights weights
        address_of x15, limb64_mldsa_bit_weights
        ld1     {\weights\().16b}, [x15]
.endm

// ---- Packed fields -----------------------------------------------------------------------------
//
// One code serves every width. A *group* is the fields that two vectors hold, one to a lane, and is
// a whole number of bytes. Two pieces cover it exactly: the first starts where the group does, and
// the second ends where it does. They overlap, and so no access passes the end of the bytes.
//
//      width       lanes       group           piece
//      4, 6        8h          8, 12 bytes     8b
//      10          8h          20 bytes        16b
//      18, 20      4s          18, 20 bytes    16b
//
// A *layout* is a table of shifts and shuffles for one width and one direction, from
// tools/derive/mldsa_neon.py. It stays in v2-v7.

        .set    JOIN_BYTES, 96
        .set    SPLIT_BYTES, 64

to_second .req x13                      // bytes from a group's first piece to its second
to_next   .req x14                      // and from there to the next group

// Loads the layout at x15, for groups of `group` bytes. A split leaves v6 and v7 alone.
.macro  mldsa_start_groups layout_bytes, group, piece_bytes
        ld1     {v2.16b, v3.16b, v4.16b, v5.16b}, [x15], #64
    .if \layout_bytes == JOIN_BYTES
        ld1     {v6.16b, v7.16b}, [x15]
    .endif
        mov     to_next, #\piece_bytes
        sub     to_second, \group, to_next
.endm

// x15 = one of a table's two layouts: the second if bit 1 of `width` is set, as in 6 and 18.
.macro  mldsa_choose_layout name, layout_bytes, width
        address_of x15, \name
        add     x14, x15, #\layout_bytes
        tst     \width, #2
        csel    x15, x14, x15, ne
.endm

// Writes the fields of `first` and `second` as a group, and moves `out` past it. Each field moves
// to its place within a byte. A byte then takes its bits from one field of even index at most, and
// one of odd index. Clobbers both vectors, vb6 and vb7.
.macro  mldsa_join out, first, second, lanes, piece
        uzp1    vb6.\lanes, \first\().\lanes, \second\().\lanes
        uzp2    vb7.\lanes, \first\().\lanes, \second\().\lanes
        ushl    vb6.\lanes, vb6.\lanes, v2.\lanes
        ushl    vb7.\lanes, vb7.\lanes, v3.\lanes
        tbl     \first\().\piece, {vb6.16b}, v4.\piece
        tbl     \second\().\piece, {vb6.16b}, v6.\piece
        tbl     vb6.\piece, {vb7.16b}, v5.\piece
        tbl     vb7.\piece, {vb7.16b}, v7.\piece
        orr     \first\().\piece, \first\().\piece, vb6.\piece
        orr     \second\().\piece, \second\().\piece, vb7.\piece
        st1     {\first\().\piece}, [\out], to_second
        st1     {\second\().\piece}, [\out], to_next
.endm

// Reads `count` groups into the range va, two vectors for each, and moves `in` past them. Each
// field is at the bottom of its lane, below bits of its neighbours.
.macro  mldsa_split in, count, lanes, piece
    .irp group, 0, 1
      .if \group < \count
        OP(ld1  {VA(2 * \group).\piece}, [\in], to_second)
        OP(ld1  {VA(2 * \group + 1).\piece}, [\in], to_next)
      .endif
    .endr
        for     i, 0, 2 * \count, OP(tbl  VA(i).16b, {VA(i).16b}, V(4 + i % 2).16b)
        for     i, 0, 2 * \count, OP(ushl VA(i).\lanes, VA(i).\lanes, V(2 + i % 2).\lanes)
.endm
