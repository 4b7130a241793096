// The kernels of one pairing's field that multiply (core/field/fp_kernels.h and
// core/field/fp_tower_kernels.h), for either word strategy. steps.inc has their registers and
// steps.
//
// R = 2^(64 LIMBS). Values are below p, and wide ones below p R, unless a banner says otherwise.

        set_sizes FIELD_SIZES
        lay_out

// Four limbs are so few that each step is written out where it is used. With more, it is a
// subroutine.
.if LIMBS > 4
        .set    CALLS, 1
    .irp name, STRATEGY_STEPS, reduction
        define_subroutine FIELD_LABEL, \name
    .endr
.else
        .set    CALLS, 0
.endif

// Whether 8p < R, so that twice a product of raw sums is still below p R.
        .set    ROOMY, BITS + 3 <= 64 * LIMBS

// ---- Fp ----------------------------------------------------------------------------------------

// void mul_wide(uint64_t *r, const uint64_t *a, const uint64_t *b)
// The wide r = a b, for any LIMBS words.
kernel  SYMBOL(mul_wide), PRODUCT_REGISTERS, AT_LOCALS, CALLS
        product_of FIELD_LABEL, in_a, 0, in_b, 0
        store   PRODUCT, WIDE, out, 0
end_kernel SYMBOL(mul_wide)

// void sqr_wide(uint64_t *r, const uint64_t *a)
// The wide r = a^2, likewise.
kernel  SYMBOL(sqr_wide), PRODUCT_REGISTERS, AT_LOCALS, CALLS
        load    LEFT, LIMBS, in_a, 0
        perform FIELD_LABEL, integer_square
        store   PRODUCT, WIDE, out, 0
end_kernel SYMBOL(sqr_wide)

// void redc(uint64_t *r, const uint64_t *a)
// r = a / R mod p, for a wide a.
kernel  SYMBOL(redc), ALL_REGISTERS, 0, CALLS
        load    PRODUCT, WIDE, in_a, 0
        load_p_and_inverse FIELD_LABEL
        reduce_to_out FIELD_LABEL, 0
end_kernel SYMBOL(redc)

// void fp_mul(uint64_t *r, const uint64_t *a, const uint64_t *b)
// r = a b / R.
kernel  SYMBOL(fp_mul), ALL_REGISTERS, AT_LOCALS, CALLS
        modular_product FIELD_LABEL
end_kernel SYMBOL(fp_mul)

// void fp_mul_pair(uint64_t *r, const uint64_t *a, const uint64_t *b,
//                  uint64_t *s, const uint64_t *c, const uint64_t *d)
// r = a b / R and s = c d / R. r is not s, c or d.
kernel  SYMBOL(fp_mul_pair), ALL_REGISTERS, AT_LOCALS + 3, CALLS
        stp     x3, x4, [sp, #8 * AT_LOCALS]
        str     x5, [sp, #8 * AT_LOCALS + 16]
        modular_product FIELD_LABEL
        ldp     out, in_a, [sp, #8 * AT_LOCALS]
        ldr     in_b, [sp, #8 * AT_LOCALS + 16]
        modular_product FIELD_LABEL
end_kernel SYMBOL(fp_mul_pair)

// void fp2_mul_fp(uint64_t *r, const uint64_t *a, const uint64_t *b)
// r = a b / R, where a and r have two parts.
function SYMBOL(fp2_mul_fp)
        add     x3, out, #8 * LIMBS
        add     x4, in_a, #8 * LIMBS
        mov     x5, in_b
        tail_call SYMBOL(fp_mul_pair)
end_function SYMBOL(fp2_mul_fp)

// void fp_sqr(uint64_t *r, const uint64_t *a)
// r = a^2 / R.
kernel  SYMBOL(fp_sqr), ALL_REGISTERS, AT_LOCALS, CALLS
        modular_square FIELD_LABEL
end_kernel SYMBOL(fp_sqr)

// void fp_sqr_pair(uint64_t *r, const uint64_t *a, uint64_t *s, const uint64_t *c)
// r = a^2 / R and s = c^2 / R. r is not s or c.
kernel  SYMBOL(fp_sqr_pair), ALL_REGISTERS, AT_LOCALS + 2, CALLS
        stp     x2, x3, [sp, #8 * AT_LOCALS]
        modular_square FIELD_LABEL
        ldp     out, in_a, [sp, #8 * AT_LOCALS]
        modular_square FIELD_LABEL
end_kernel SYMBOL(fp_sqr_pair)

// void fp_dot(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *c,
//             const uint64_t *d)
// r = (a b + c d) / R. One reduction serves both products, whose sum is below 2p^2.
        .set    AT_POINTERS, AT_LOCALS + WIDE
kernel  SYMBOL(fp_dot), ALL_REGISTERS, AT_POINTERS + 2, CALLS
        stp     x3, x4, [sp, #8 * AT_POINTERS]
        product_of FIELD_LABEL, in_a, 0, in_b, 0                // a b
        ldp     in_a, in_b, [sp, #8 * AT_POINTERS]
        store   PRODUCT, WIDE, sp, AT_LOCALS
        product_of FIELD_LABEL, in_a, 0, in_b, 0                // c d
        combine add_limb, PRODUCT, WIDE, sp, AT_LOCALS
        load_p_and_inverse FIELD_LABEL
        reduce_to_out FIELD_LABEL, 0
end_kernel SYMBOL(fp_dot)

// ---- Fp2, before reduction ---------------------------------------------------------------------

// void fp2_mul_lazy(uint64_t *r, const uint64_t *a, const uint64_t *b)
// The two wide parts of a b, for parts below 2p:
//
//     real part        a0 b0 - a1 b1, plus p R if that is negative
//     imaginary part   (a0 + a1)(b0 + b1) - (a0 b0 + a1 b1), which is below 8p^2 < 2p R
kernel  SYMBOL(fp2_mul_lazy), PRODUCT_REGISTERS, AT_LOCALS, CALLS
        product_of FIELD_LABEL, in_a, LIMBS, in_b, LIMBS        // a1 b1
        store   PRODUCT, WIDE, out, 0
        product_of FIELD_LABEL, in_a, 0, in_b, 0                // a0 b0
        address_of modulus, CONSTANT(p)
        store_plus_product 0, WIDE                              // a0 b0 + a1 b1
        combine_mod sub_limb, PRODUCT, WIDE, out, 0             // the real part
        store   PRODUCT, WIDE, out, 0

        sum_of_parts LEFT, in_a
        sum_of_parts RIGHT, in_b
        perform FIELD_LABEL, integer_product
    .if ROOMY
        combine sub_limb, PRODUCT, WIDE, out, WIDE
    .else
        address_of modulus, CONSTANT(p)
        combine sub_limb, PRODUCT, WIDE, out, WIDE, THEN_P
        subtract_p_once RESULT, SPARE
    .endif
        store   PRODUCT, WIDE, out, WIDE
end_kernel SYMBOL(fp2_mul_lazy)

// void fp2_sqr_lazy(uint64_t *r, const uint64_t *a)
// The two wide parts of a^2, for parts below 2p:
//
//     real part        (a0 + a1)(a0 - a1), with m added to a negative difference
//     imaginary part   (a0 + a0) a1
//
// With m = 2p, both are below 8p^2. If there is no room for that, a1 is normalised first and m = p:
// then they are below 4p^2. Meanwhile a1 waits in the place of the imaginary part.
kernel  SYMBOL(fp2_sqr_lazy), PRODUCT_REGISTERS, AT_LOCALS, CALLS
        .set    USUAL_SPARE, SPARE                              // which may overlap a factor
        .set    SPARE, WORK
        load    RIGHT, LIMBS, in_a, LIMBS
    .if ROOMY
        address_of modulus, CONSTANT(2p)
    .else
        address_of modulus, CONSTANT(p)
        load    SPARE, LIMBS, modulus, 0
        subtract_p_once RIGHT, SPARE
        store   RIGHT, LIMBS, out, WIDE
    .endif
        load    WORK, LIMBS, in_a, 0
        add_limbs LEFT, WORK, RIGHT, LIMBS                      // a0 + a1
        sub_limbs RIGHT, WORK, RIGHT, LIMBS                     // a0 - a1
        load    SPARE, LIMBS, modulus, 0
        add_if_negative RIGHT
        .set    SPARE, USUAL_SPARE
        perform FIELD_LABEL, integer_product
        store   PRODUCT, WIDE, out, 0

        load    LEFT, LIMBS, in_a, 0
    .if ROOMY
        load    RIGHT, LIMBS, in_a, LIMBS
    .else
        load    RIGHT, LIMBS, out, WIDE
    .endif
        add_limbs LEFT, LEFT, LEFT, LIMBS                       // a0 + a0
        perform FIELD_LABEL, integer_product
        store   PRODUCT, WIDE, out, WIDE
end_kernel SYMBOL(fp2_sqr_lazy)

// ---- Fp2, reduced ------------------------------------------------------------------------------

// void lazy_reduce(uint64_t *r, const uint64_t *a)
// r = a / R mod p, for both wide parts of a.
.if CALLS == 0
        .set    OTHER_QUOTIENTS, ALL_REGISTERS
kernel  SYMBOL(lazy_reduce), ALL_REGISTERS + 2
        two_reductions FIELD_LABEL
end_kernel SYMBOL(lazy_reduce)
.else
kernel  SYMBOL(lazy_reduce), ALL_REGISTERS, 0, CALLS
        load    PRODUCT, WIDE, in_a, 0
        load_p_and_inverse FIELD_LABEL
        reduce_to_out FIELD_LABEL, 0
        load    PRODUCT, WIDE, in_a, WIDE
        reduce_to_out FIELD_LABEL, LIMBS
end_kernel SYMBOL(lazy_reduce)
.endif

// void lazy_triple_add(uint64_t *r, const uint64_t *a, const uint64_t *b)
// r = 3 a / R + 2 b mod p, for both wide parts of a.
kernel  SYMBOL(lazy_triple_add), ALL_REGISTERS, 0, CALLS
        triple_part FIELD_LABEL, add_limb, 0
        triple_part FIELD_LABEL, add_limb, LIMBS
end_kernel SYMBOL(lazy_triple_add)

// void lazy_triple_sub(uint64_t *r, const uint64_t *a, const uint64_t *b)
// r = 3 a / R - 2 b mod p, likewise.
kernel  SYMBOL(lazy_triple_sub), ALL_REGISTERS, 0, CALLS
        triple_part FIELD_LABEL, sub_limb, 0
        triple_part FIELD_LABEL, sub_limb, LIMBS
end_kernel SYMBOL(lazy_triple_sub)

// void fp2_mul(uint64_t *r, const uint64_t *a, const uint64_t *b)
// r = a b / R, by way of two wide parts on the stack.
        .set    AT_OUT, 2 * WIDE
kernel  SYMBOL(fp2_mul), 0, AT_OUT + 1, WITH_LINK
        str     out, [sp, #8 * AT_OUT]
        mov     out, sp
        call_function SYMBOL(fp2_mul_lazy)
        ldr     out, [sp, #8 * AT_OUT]
        mov     in_a, sp
        call_function SYMBOL(lazy_reduce)
end_kernel SYMBOL(fp2_mul)

// void fp2_sqr(uint64_t *r, const uint64_t *a)
// r = a^2 / R, likewise.
kernel  SYMBOL(fp2_sqr), 0, AT_OUT + 1, WITH_LINK
        str     out, [sp, #8 * AT_OUT]
        mov     out, sp
        call_function SYMBOL(fp2_sqr_lazy)
        ldr     out, [sp, #8 * AT_OUT]
        mov     in_a, sp
        call_function SYMBOL(lazy_reduce)
end_kernel SYMBOL(fp2_sqr)

#if PARAMETER(XI) != 1
// void fp2_mul_3b(uint64_t *r, const uint64_t *a)
// r = 3b' a, for a twist whose b' is not small. The others are in sums_kernels.inc.
function SYMBOL(fp2_mul_3b)
        address_of in_b, CONSTANT(twist_3b_words)
        tail_call SYMBOL(fp2_mul)
end_function SYMBOL(fp2_mul_3b)
#endif
