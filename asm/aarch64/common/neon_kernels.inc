// The `neon` strategy: the kernels of core/field/fp_kernels.h, on signed digits of 28 bits with the
// real and the imaginary part in two lanes. Every multiplication has 32-bit operands, so none takes
// a time that depends on them, even on a Cortex-A53. Read the parts in this order:
//
//      neon_digits.inc         the form of an element, and its bounds
//      neon_product.inc        the columns of a product, lane by lane
//      neon_fp2_product.inc    those of a product in Fp2
//      neon_columns.inc        what the reductions share
//
// The file for a family of primes has the reduction and fp2_mul. It sets the sizes that
// neon_digits.inc lists, and REDUCTION_END, the first vector register that its reduction leaves
// alone. For the pairings' primes, the limits on magnitudes are those of
// core/field/fp_tower_kernels.h.

#include "asm/aarch64/common/neon_columns.inc"

// ---- The frame of a product --------------------------------------------------------------------

// Applies save_pair or restore_pair to the callee-saved registers that the kernel uses.
.macro  neon_callee_saved action
    .if VECTORS_END > SAVED_VECTORS_FROM
        \action d8, d9, %(SAVED_AT)
    .endif
    .if VECTORS_END > SAVED_VECTORS_FROM + 2
        \action d10, d11, %(SAVED_AT + 16)
    .endif
    .if VECTORS_END > SAVED_VECTORS_FROM + 4
        \action d12, d13, %(SAVED_AT + 32)
        \action d14, d15, %(SAVED_AT + 48)
    .endif
        for     i, 0, (GENERAL_SAVED + 1) / 2, \
                OP(\action NTH(x, 19 + 2 * i), NTH(x, 20 + 2 * i), N(SAVED_AT + 64 + 16 * i))
.endm

// For a kernel that uses `saved` general registers from x19 on, at most 10. From sp upward the
// frame has `locals` bytes, then the saved registers, and then the slots.
.macro  begin_neon_product name, saved=0, locals=0, slot_count=HALF_COLUMNS
        .set    VECTORS_END, PRODUCT_END
    .if VECTORS_END < REDUCTION_END
        .set    VECTORS_END, REDUCTION_END
    .endif
        .set    GENERAL_SAVED, \saved
        .set    SAVED_AT, \locals
        .set    SLOTS_AT, SAVED_AT + 128 + 16 * (GENERAL_SAVED / 9)
        .set    FRAME, SLOT(\slot_count)
function \name
        open_frame %(FRAME)
        neon_callee_saved save_pair
.endm

.macro  end_neon_product name
        neon_callee_saved restore_pair
        close_frame %(FRAME)
        ret
end_function \name
.endm

// ---- Sums --------------------------------------------------------------------------------------
//
// A sum is taken digit by digit and carries nothing, so magnitudes add. They stay below 16, which
// keeps a digit within its lane.

// Block n is vectors 2n and 2n + 1 of an element, or the last alone. Its operands are in the
// registers BLOCK(n) and BLOCK(n) + 2 on, its sum in v0 on, and its difference in v2 on.
#define BLOCKS ((PAIRS + 1) / 2)
#define BLOCK(n) (FIRST_VECTOR + 4 * ((n) % 2))

.macro  size_of_block n
        .set    IN_BLOCK, 2
    .if 2 * \n + 1 == PAIRS
        .set    IN_BLOCK, 1
    .endif
.endm

.macro  load_block n, lhs, rhs
        size_of_block \n
        load_vector_range BLOCK(\n),     IN_BLOCK, \lhs, 32 * \n
        load_vector_range BLOCK(\n) + 2, IN_BLOCK, \rhs, 32 * \n
.endm

.macro  sum_block n, plus, minus
        size_of_block \n
    .ifnc \plus, none
        for     i, 0, IN_BLOCK, OP(add V(i).4s, V(BLOCK(\n) + i).4s, V(BLOCK(\n) + 2 + i).4s)
    .endif
    .ifnc \minus, none
        for     i, 0, IN_BLOCK, OP(sub V(2 + i).4s, V(BLOCK(\n) + i).4s, V(BLOCK(\n) + 2 + i).4s)
    .endif
    .ifnc \plus, none
        store_vector_range 0, IN_BLOCK, \plus, 32 * \n
    .endif
    .ifnc \minus, none
        store_vector_range 2, IN_BLOCK, \minus, 32 * \n
    .endif
.endm

// A whole kernel: *plus = *lhs + *rhs and *minus = *lhs - *rhs, either of which may be `none`. Each
// block is loaded before the one below it is summed.
.macro  neon_sum_kernel name, plus, minus, lhs, rhs
function \name
        load_block 0, \lhs, \rhs
        .set    block, 1
    .rept BLOCKS - 1
        load_block block, \lhs, \rhs
        sum_block %(block - 1), \plus, \minus
        .set    block, block + 1
    .endr
        sum_block %(BLOCKS - 1), \plus, \minus
        ret
end_function \name
.endm

// ---- The kernels -------------------------------------------------------------------------------

#define KERNEL(name) limb64_\field\()_neon_##name

// All but fp2_mul. `reduction field, source, output, tail` divides columns by R modulo p, as
// neon_columns.inc describes. First it runs `tail`, the end of a product, if that is given.
.macro  neon_kernels field, reduction
// void mul_wide(wide *result, const fp2 *left, const fp2 *right)
// result = the columns of left * right, lane by lane.
        begin_neon_product KERNEL(mul_wide)
        product_head load_two_operands, plain_factors
        product_tail
        store_wide_columns
        end_neon_product KERNEL(mul_wide)

// void sqr_wide(wide *result, const fp2 *left)
// result = the columns of left^2, lane by lane.
        begin_neon_product KERNEL(sqr_wide)
        square_head load_one_operand, doubled_factors
        square_tail
        store_wide_columns
        end_neon_product KERNEL(sqr_wide)

// void redc(fp2 *result, const wide *left)
// result = left / R mod p, lane by lane, of magnitude 1.
        begin_neon_product KERNEL(redc), 0, 0, 0
        \reduction \field, from_wide, output_element
        end_neon_product KERNEL(redc)

// void fp2_sqr(fp2 *result, const fp2 *left)
// result = left^2 / R in Fp2, of magnitude 1.
        begin_neon_product KERNEL(fp2_sqr)
        product_head load_one_operand, fp2_square_factors
        \reduction \field, from_slots, output_element, product_tail
        end_neon_product KERNEL(fp2_sqr)

// void fp2_add(fp2 *x0, const fp2 *x1, const fp2 *x2), and fp2_sub likewise
// x0 = x1 + x2, and x0 = x1 - x2.
        neon_sum_kernel KERNEL(fp2_add), x0, none, x1, x2
        neon_sum_kernel KERNEL(fp2_sub), none, x0, x1, x2

// void fp2_addsub(fp2 *x0, fp2 *x1, const fp2 *x2, const fp2 *x3)
// x0 = x2 + x3 and x1 = x2 - x3.
        neon_sum_kernel KERNEL(fp2_addsub), x0, x1, x2, x3
.endm
