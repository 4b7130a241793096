// What all the `neon` kernels modulo 2^BITS - DELTA share: how elements lie in vectors.
//
// An element has nine or ten digits of 32 bits. A *pair* is two elements (x, y) whose digits
// alternate, so that one instruction works on both. In memory, digit i of x is at byte 8i and digit
// i of y at byte 8i + 4. In registers a pair fills a *bank*, which is a range of five vectors:
//
//      vector m of a bank     | x[2m]  |  y[2m]  | x[2m + 1] | y[2m + 1] |
//                             |    lower half    |      upper half       |
//
// With nine digits, the upper half of the last vector means nothing.
//
// A widening multiply, such as smlal or smlal2, takes the lower halves of two vectors or their
// upper halves, and adds one term to a 64-bit column of both products. For an even digit times an
// odd one it needs a *crossed* copy of one factor, in which each vector's halves are exchanged.

#include "asm/aarch64/common/interleave.inc"
#include "asm/aarch64/common/names.inc"
#include "asm/aarch64/common/vectors.inc"

        .set    BANK_VECTORS, 5
        .set    PAIR_BYTES, 80
        .set    SECOND, 4                       // the offset of y in a pair

// A kernel keeps its values in three banks, and may use v30 and v31.
        .set    BANK_F, 0
        .set    BANK_G, 5
        .set    BANK_R, 10

// The arithmetic clobbers two more banks, and four vectors that hold the columns in turn.
        .set    SCALED, 15                      // a factor times a power of two
        .set    CROSSED, 20
#define COLUMN_NUMBER(k) %(25 + (k) % 4)
#define COLUMN(k) V(25 + (k) % 4)

wraps   .req    v29                             // the constants for terms that wrap around

// The vector of a bank that holds digit i.
#define DIGIT(bank, i) V((bank) + (i) / 2)

// Assembles an instruction for each vector m of a bank.
#define EACH_VECTOR(...) for m, 0, BANK_VECTORS, OP(__VA_ARGS__)

// The same from vector 1 on, and then round to vector 0, which a chain of carries finishes last.
#define MIDDLE_FIRST(...) each_vector_middle_first OP(__VA_ARGS__)

.macro  each_vector_middle_first statement:vararg
    .irp nth, 1, 2, 3, 4, 0
        .set    m, \nth
        \statement
    .endr
.endm

// Move a bank from or to the pair at sp + `at`.
.macro  pair_load bank, at
        EACH_VECTOR(ldr Q(\bank + m), AT(sp, \at + 16 * m))
.endm

.macro  pair_store bank, at
        EACH_VECTOR(str Q(\bank + m), AT(sp, \at + 16 * m))
.endm

// out = (y, x), for src = (x, y).
.macro  pair_exchange out, src
        EACH_VECTOR(rev64 V(\out + m).4s, V(\src + m).4s)
.endm

// Vectors `from` up to but without `below` of CROSSED = those of src, crossed.
.macro  pair_cross src, from=0, below=BANK_VECTORS
        for     m, \from, \below, OP(ext V(CROSSED + m).16b, V(\src + m).16b, V(\src + m).16b, #8)
.endm

// Moves carries up by one digit: digit i of out = digit i - 1 of `carries`. Digit 0 comes from
// vector `wrapped`, from the half where digit `last` lies. That vector may be the first of `out`.
.macro  pair_move_up out, carries, wrapped, last=9
        for     m, 1, BANK_VECTORS, \
            OP(ext V(\out + m).16b, V(\carries + m - 1).16b, V(\carries + m).16b, #8)
    .if (\last) % 2
        OP(ext V(\out).16b, V(\wrapped).16b, V(\carries).16b, #8)
    .else
        OP(zip1 V(\out).2d, V(\wrapped).2d, V(\carries).2d)
    .endif
.endm

// Opens and closes a frame of `bytes`, with every callee-saved register above it.
.macro  open_pair_frame bytes
        open_frame 144
        callee_saved_vectors save_pair, 0
        callee_saved_general save_pair, 64
        open_frame \bytes
.endm

.macro  close_pair_frame bytes
        close_frame \bytes
        callee_saved_general restore_pair, 64
        callee_saved_vectors restore_pair, 0
        close_frame 144
.endm
