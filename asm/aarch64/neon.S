// The `neon` strategy: the kernels of core/fp_kernels.h on signed digits of 28 bits, with the real
// and the imaginary part in two lanes. Every multiplication has 32-bit operands, so none takes a
// time that depends on them, even on a Cortex-A53. Sums carry nothing.

#include "asm/aarch64/asm.inc"

#if LIMB64_TARGET_HAS_NEON

#include "asm/aarch64/neon_product.inc"
#include "asm/aarch64/neon_reduce.inc"

// Applies `action` to the callee-saved pairs among the first `vectors` VECTOR() and `held` HELD().
.macro  each_saved action, vectors, held
  .if \vectors > 24
        \action d8, d9, %(SAVED_AT)
  .endif
  .if \vectors > 26
        \action d10, d11, %(SAVED_AT + 16)
  .endif
  .if \vectors > 28
        \action d12, d13, %(SAVED_AT + 32)
        \action d14, d15, %(SAVED_AT + 48)
  .endif
  .if \held > 7
        \action x19, x20, %(SAVED_AT + 64)
  .endif
  .if \held > 9
        \action x21, x22, %(SAVED_AT + 80)
  .endif
  .if \held > 11
        \action x23, x24, %(SAVED_AT + 96)
        \action x25, x26, %(SAVED_AT + 112)
  .endif
.endm

// A product kernel opens with `enter` and closes with `leave`. Its frame holds, from sp upward, the
// shared operands if `held` registers are asked for, the saved registers, and `columns` slots.
.macro  enter name, held, columns
  .set VECTORS, 4 + 2 * PAIRS
  .if VECTORS < 16 + STEPS / 2
    .set VECTORS, 16 + STEPS / 2
  .endif
  .set HELD_COUNT, \held
  .set SAVED_AT, SHARED(\held)
  .set SLOTS_AT, SAVED_AT + 128
  .set FRAME, SLOT(\columns)
function \name
        open_frame %(FRAME)
        each_saved save_pair, VECTORS, HELD_COUNT
.endm

.macro  leave name
        each_saved restore_pair, VECTORS, HELD_COUNT
        close_frame %(FRAME)
        ret
end_function \name
.endm

// `count` (1 or 2) vectors from offset `at` of the elements at x`lhs` and x`rhs`, in `set` 0 or 1.
// Stage 0 loads them; stage 1 stores their sum at x`plus` and their difference at x`minus`, if given.
.macro  sum_stage stage, count, at, lhs, rhs, plus, minus, a0, a1, b0, b1
  .if (\stage == 0) && (\count == 1)
        ldr     q\a0, [\lhs, #\at]
        ldr     q\b0, [\rhs, #\at]
  .elseif \stage == 0
        ldp     q\a0, q\a1, [\lhs, #\at]
        ldp     q\b0, q\b1, [\rhs, #\at]
  .else
    .ifnc \plus, none
        combine add, \count, v0, v1, v\a0, v\a1, v\b0, v\b1
    .endif
    .ifnc \minus, none
        combine sub, \count, v2, v3, v\a0, v\a1, v\b0, v\b1
    .endif
    .ifnc \plus, none
        put     \count, q0, q1, \plus, \at
    .endif
    .ifnc \minus, none
        put     \count, q2, q3, \minus, \at
    .endif
  .endif
.endm

.macro  combine op, count, r0, r1, a0, a1, b0, b1
        \op     \r0\().4s, \a0\().4s, \b0\().4s
  .if \count > 1
        \op     \r1\().4s, \a1\().4s, \b1\().4s
  .endif
.endm

.macro  put count, first, second, base, at
  .if \count > 1
        stp     \first, \second, [\base, #\at]
  .else
        str     \first, [\base, #\at]
  .endif
.endm

.macro  sum_block stage, i, lhs, rhs, plus, minus
  .if (\i >= 0) && (\i < PAIRS)
        sum_stage \stage, %(PAIRS - \i), %(16 * \i), \lhs, \rhs, \plus, \minus, VECTOR(2 * (\i % 4)), VECTOR(2 * (\i % 4) + 1), VECTOR(2 * (\i % 4) + 2), VECTOR(2 * (\i % 4) + 3)
  .endif
.endm

// A whole kernel: *plus = *lhs + *rhs and *minus = *lhs - *rhs, either of which may be `none`. Each
// block is loaded before the one below it is stored.
.macro  sums name, lhs, rhs, plus, minus
function \name
  .set index, 0
  .rept (PAIRS + 1) / 2 + 1
        sum_block 0, %(index), \lhs, \rhs, \plus, \minus
        sum_block 1, %(index - 2), \lhs, \rhs, \plus, \minus
    .set index, index + 2
  .endr
        ret
end_function \name
.endm

// All the kernels of one field. The sizes are those of core/fp_constants.h.
.macro  neon_kernels field, all_digits, in_use, zeros, removed
  .set PAIRS, \all_digits / 2
  .set ODD_DIGITS, \in_use / 2
  .set USED_DIGITS, \in_use
  .set ZERO_DIGITS, \zeros
  .set STEPS, \removed

// void mul_wide(wide *result, const fp2 *left, const fp2 *right)
        enter   limb64_\field\()_neon_mul_wide, 0, %(2 * PAIRS - 1)
        product lanes
        store_wide
        leave   limb64_\field\()_neon_mul_wide

// void sqr_wide(wide *result, const fp2 *left)
function limb64_\field\()_neon_sqr_wide
        mov     right, left
        b       limb64_\field\()_neon_mul_wide
end_function limb64_\field\()_neon_sqr_wide

// void redc(fp2 *result, const wide *left)
        enter   limb64_\field\()_neon_redc, 0, 0
        reduce  \field, wide
        leave   limb64_\field\()_neon_redc

// void fp2_mul(fp2 *result, const fp2 *left, const fp2 *right)
        enter   limb64_\field\()_neon_fp2_mul, %(PAIRS), %(2 * PAIRS - 1)
        product complex
        reduce  \field, slots
        leave   limb64_\field\()_neon_fp2_mul

// void fp2_sqr(fp2 *result, const fp2 *left)
        enter   limb64_\field\()_neon_fp2_sqr, 0, %(2 * PAIRS - 1)
        product square
        reduce  \field, slots
        leave   limb64_\field\()_neon_fp2_sqr

// void fp2_add(fp2 *x0, const fp2 *x1, const fp2 *x2), and fp2_sub likewise
        sums    limb64_\field\()_neon_fp2_add, x1, x2, x0, none
        sums    limb64_\field\()_neon_fp2_sub, x1, x2, none, x0

// void fp2_addsub(fp2 *x0, fp2 *x1, const fp2 *x2, const fp2 *x3)
        sums    limb64_\field\()_neon_fp2_addsub, x2, x3, x0, x1
.endm

#define SIZES(F) LIMB64_##F##_DIGITS, LIMB64_##F##_USED_DIGITS, LIMB64_##F##_ZERO_DIGITS, LIMB64_##F##_STEPS

#if LIMB64_BUILDS(P434, NEON)
        neon_kernels p434, SIZES(P434)
#endif
#if LIMB64_BUILDS(P503, NEON)
        neon_kernels p503, SIZES(P503)
#endif
#if LIMB64_BUILDS(P610, NEON)
        neon_kernels p610, SIZES(P610)
#endif
#if LIMB64_BUILDS(P751, NEON)
        neon_kernels p751, SIZES(P751)
#endif

#endif
