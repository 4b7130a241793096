// The `neon` strategy for the pairings' primes: the kernels of core/field/fp_tower_kernels.h, which
// gives the magnitude of each result. common/neon_kernels.inc has those that every field needs.
//
// In digits a lazy product is reduced at once, so the lazy kernels are sums of elements. The sums
// of products and the steps of core/field/fp_digit_kernels.h save reductions and loads instead.

#include "asm/aarch64/common/asm.inc"

#if LIMB64_TARGET_NEON

#include "asm/aarch64/common/neon_kernels.inc"

#include "asm/aarch64/pairing/neon_dot.inc"
#include "asm/aarch64/pairing/neon_fold.inc"
#include "asm/aarch64/pairing/neon_fp.inc"
#include "asm/aarch64/pairing/neon_linear.inc"
#include "asm/aarch64/pairing/neon_steps.inc"

// ---- Products with factors in Fp ---------------------------------------------------------------

.macro  neon_fp_products field
// void fp2_mul_fp(fp2 *result, const fp2 *left, const fp *right), and fp_mul likewise
// result = left * right / R.
        begin_neon_product KERNEL(fp2_mul_fp)
        product_head load_two_operands, fp_scaling_factors
        fold_reduction \field, from_slots, output_element, product_tail
        end_neon_product KERNEL(fp2_mul_fp)
        function_alias KERNEL(fp_mul), KERNEL(fp2_mul_fp)

// void fp_sqr(fp *result, const fp *left)
// result = left^2 / R.
        begin_neon_product KERNEL(fp_sqr)
        square_head load_one_operand, doubled_factors
        fold_reduction \field, from_slots, output_element, square_tail
        end_neon_product KERNEL(fp_sqr)

// void fp_mul_pair(fp *result, const fp *left, const fp *right, fp *x3, const fp *x4, const fp *x5)
// result = left * right / R, and x3 = x4 * x5 / R.
        begin_neon_product KERNEL(fp_mul_pair)
        mov     result2, x3
        mov     left2, x4
        mov     right2, x5
        product_head load_four_fp_operands, fp_pair_factors
        fold_reduction \field, from_slots, output_lanes_apart, product_tail
        end_neon_product KERNEL(fp_mul_pair)

// void fp_sqr_pair(fp *result, const fp *left, fp *x2, const fp *x3)
// result = left^2 / R, and x2 = x3^2 / R.
        begin_neon_product KERNEL(fp_sqr_pair)
        mov     result2, x2
        mov     left2, x3
        square_head load_two_fp_operands, fp_pair_doubled_factors
        fold_reduction \field, from_slots, output_lanes_apart, square_tail
        end_neon_product KERNEL(fp_sqr_pair)

// void fp_dot(fp *result, const fp *left, const fp *right, const fp *x3, const fp *x4)
// result = (left * right + x3 * x4) / R.
        begin_neon_product KERNEL(fp_dot)
        mov     left2, x3
        mov     right2, x4
        product_head load_four_fp_operands, fp_pair_factors
        fold_reduction \field, from_slots, output_lanes_added, product_tail
        end_neon_product KERNEL(fp_dot)
.endm

// ---- Sums and small multiples ------------------------------------------------------------------
//
// These take (result, left), and then `right` and x3 if they have more operands.

// A whole kernel: result = 3 left + 2 right or 3 left - 2 right, reduced, by `add` or `sub`.
.macro  neon_triple_kernel name, field, insn
function \name
        load_vector_range A, PAIRS, left
        load_vector_range B, PAIRS, right
        on_elements \insn, B, A, B
        on_elements add, A, A, B
        on_elements add, A, A, B
        store_reduced_multiple \field, 1
        ret
end_function \name
.endm

// *result = XI A + B. With XI = 9 the digits would outgrow their lanes, so that is reduced.
.macro  store_xi_multiple field
    .if XI == 1
        on_elements add, A, A, B
        store_vector_range A, PAIRS, result
    .else
        store_reduced_multiple \field, %(XI), 1
    .endif
.endm

.macro  neon_linear_kernels field
// result = left, reduced.
function KERNEL(fp2_reduce)
        load_vector_range A, PAIRS, left
        store_reduced_multiple \field, 1
        ret
end_function KERNEL(fp2_reduce)
        function_alias KERNEL(lazy_reduce), KERNEL(fp2_reduce)

        neon_triple_kernel KERNEL(lazy_triple_add), \field, add
        neon_triple_kernel KERNEL(lazy_triple_sub), \field, sub

// result = 3b left, reduced.
function KERNEL(fp_mul_3b)
        load_vector_range A, PAIRS, left
        store_reduced_multiple \field, %(3 * CURVE_B)
        ret
end_function KERNEL(fp_mul_3b)

// result = left0 - left1 i.
function KERNEL(fp2_conj)
        load_vector_range A, PAIRS, left
        negate_and_swap B, A
        on_elements trn1, A, A, B
        store_vector_range A, PAIRS, result
        ret
end_function KERNEL(fp2_conj)

// result = left - right - x3.
function KERNEL(lazy_sub2)
        load_vector_range A, PAIRS, left
        load_vector_range B, PAIRS, right
        load_vector_range C, PAIRS, x3
        on_elements sub, A, A, B
        on_elements sub, A, A, C
        store_vector_range A, PAIRS, result
        ret
end_function KERNEL(lazy_sub2)

// result = xi left = XI left + i left.
function KERNEL(fp2_mul_xi)
        load_vector_range A, PAIRS, left
        times_i B, A
        store_xi_multiple \field
        ret
end_function KERNEL(fp2_mul_xi)

// The same, reduced.
function KERNEL(fp2_reduce_xi)
        load_vector_range A, PAIRS, left
        times_i B, A
        store_reduced_multiple \field, %(XI), 1
        ret
end_function KERNEL(fp2_reduce_xi)

// result = left + xi right.
function KERNEL(lazy_add_xi)
        load_vector_range A, PAIRS, right
        load_vector_range C, PAIRS, left
        times_i B, A
        on_elements add, B, B, C
        store_xi_multiple \field
        ret
end_function KERNEL(lazy_add_xi)

// result = 3b' left, reduced. With XI = 1, 3b' is 3b (1 + i) or 3b / (1 + i) = 3b (1 - i) / 2.
// Otherwise it has no short form, and takes a whole product.
function KERNEL(fp2_mul_3b)
    .if XI == 1
        load_vector_range A, PAIRS, left
        times_i B, A
      .if M_TWIST
        on_elements add, A, A, B
        store_reduced_multiple \field, %(3 * CURVE_B)
      .else
        on_elements sub, A, A, B
        store_reduced_multiple \field, %(3 * CURVE_B / 2)
      .endif
        ret
    .else
        address_of right, limb64_\field\()_twist_3b_digits
        tail_call KERNEL(fp2_mul)
    .endif
end_function KERNEL(fp2_mul_3b)
.endm

// ---- The fields --------------------------------------------------------------------------------

// All the kernels of one field. xi = XI + i, and b' = b xi if M_TWIST, else b / xi.
.macro  tower_neon_field field, m_twist, all_digits, shift, real_xi, curve_b
        .set    USED_DIGITS, \all_digits
        .set    PAIRS, \all_digits / 2
        .set    STEPS, \all_digits
        .set    LEADING_SHIFT, \shift
        .set    XI, \real_xi
        .set    CURVE_B, \curve_b
        .set    M_TWIST, \m_twist
        .set    REDUCTION_END, FOLD_END
    .if (PAIRS > RANGE_VECTORS) || (XI > 9) || (3 * CURVE_B > 12)
        .error  "neon_linear.inc takes up to 7 vectors, an XI up to 9, and a 3b up to 12"
    .endif

        neon_kernels \field, fold_reduction
        neon_dot_kernel KERNEL(fp2_mul), \field, 1
        neon_dot_kernel KERNEL(fp2_dot2), \field, 2
        neon_dot_kernel KERNEL(fp2_dot3), \field, 3
        function_alias KERNEL(fp2_mul_lazy), KERNEL(fp2_mul)
        function_alias KERNEL(fp2_sqr_lazy), KERNEL(fp2_sqr)
        function_alias KERNEL(fp_add), KERNEL(fp2_add)
        function_alias KERNEL(fp2_add_raw), KERNEL(fp2_add)
        function_alias KERNEL(lazy_add), KERNEL(fp2_add)
        function_alias KERNEL(fp_sub), KERNEL(fp2_sub)
        function_alias KERNEL(lazy_sub), KERNEL(fp2_sub)
        neon_fp_products \field
        neon_linear_kernels \field
        neon_cross_kernels \field
        neon_cyclotomic_kernels \field
        neon_point_kernels \field
.endm

#define EACH_FIELD_IF(F) LIMB64_BUILDS(F, NEON)
#define EACH_FIELD(F, f) \
    tower_neon_field f, LIMB64_##F##_M_TWIST, LIMB64_##F##_DIGITS, LIMB64_##F##_LEADING_SHIFT, \
    LIMB64_##F##_XI, LIMB64_##F##_B
#include "core/strategy/each/tower.inc"

#endif
