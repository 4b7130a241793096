// The kernels of ecc/kernels.h, for one curve under one word strategy. The strategy's file includes
// this once for each curve, after words_points.inc and words_select.inc.

        .set    WORDS, PARAMETER(WORDS)
        .set    USED, PRODUCT + 2 * WORDS
        name_point_places

    .if PARAMETER(POINT_WORDS) < 4 * WORDS
        .error  "A point does not fit POINT_WORDS"
    .endif

// ---- The steps that the kernels call -----------------------------------------------------------

// Calls keep the kernels small, so that they stay in a core's cache of decoded instructions.
subroutine SYMBOL(integer_product)
        LIMB64_CAT(STRATEGY_LABEL, _ecc_product)
        ret
end_function SYMBOL(integer_product)

subroutine SYMBOL(integer_square)
        LIMB64_CAT(STRATEGY_LABEL, _ecc_square)
        ret
end_function SYMBOL(integer_square)

subroutine SYMBOL(reduce)
        of_prime reduce, SYMBOL(reduce)
        ret
end_function SYMBOL(reduce)

// LEFT = LEFT - RIGHT mod p.
subroutine SYMBOL(difference)
        sub_limbs LEFT, LEFT, RIGHT, WORDS
        undo_borrow LEFT
        ret
end_function SYMBOL(difference)

    .if WORDS == 6
subroutine SYMBOL(divide_by_r)
        p384_divide_by_r
        ret
end_function SYMBOL(divide_by_r)
    .endif

// ---- void double_point(uint64_t *point, size_t count) ------------------------------------------

kernel  SYMBOL(double_point), USED, LOCALS, WITH_LINK
        of_prime set_constants
1:      invariant SYMBOL(double_point), xy, xy, result, 0
        invariant SYMBOL(double_point), z, z, result, 8 * (P_Z - P_X)
        invariant SYMBOL(double_point), left, counter, general, 8 * 1
        gf_double_point
        subs    x1, x1, #1
        b.ne    1b
end_kernel SYMBOL(double_point)

// ---- void add_*(uint64_t *point, const uint64_t *addend, uint64_t negative) --------------------

// x2 is part of RIGHT, so the formulas use `negative` in their first line.
kernel  SYMBOL(add_point), USED, LOCALS, WITH_LINK
        of_prime set_constants
        gf_add_point x2
end_kernel SYMBOL(add_point)

kernel  SYMBOL(add_entry), USED, LOCALS, WITH_LINK
        of_prime set_constants
        gf_add_entry x2
end_kernel SYMBOL(add_entry)

// ---- void mul(uint64_t *r, const uint64_t *a, const uint64_t *b) -------------------------------

// Where elements are not in the working form, their product has a factor R too many.
kernel  SYMBOL(mul), USED, SPILL_WORDS, WITH_LINK
        gf_get  AT_X1
        mov     x1, x2
        of_prime set_constants
        gf_mul  HELD, HELD, AT_X1
        gf_from_element AT_X0, HELD
end_kernel SYMBOL(mul)

// ---- void sqr(uint64_t *r, const uint64_t *a, size_t count) ------------------------------------

kernel  SYMBOL(sqr), USED, SPILL_WORDS, WITH_LINK
        gf_get  AT_X1
        mov     x1, x2
        of_prime set_constants
        gf_from_element HELD, HELD
1:      invariant SYMBOL(sqr), power, power, general, 8 * LEFT
        invariant SYMBOL(sqr), left, counter, general, 8 * 1
        gf_sqr  HELD, HELD
        subs    x1, x1, #1
        b.ne    1b
        gf_to_element AT_X0, HELD
end_kernel SYMBOL(sqr)

// ---- void load(uint64_t *point, const uint64_t *xyz) -------------------------------------------

kernel  SYMBOL(load), USED, SPILL_WORDS, WITH_LINK
        of_prime set_constants
        gf_from_element P_X, Q_X
        gf_from_element P_Y, Q_Y
        gf_from_element P_Z, Q_Z
        gf_sqr  P_ZZ, HELD
end_kernel SYMBOL(load)

// ---- void store(uint64_t *xyz, const uint64_t *point) ------------------------------------------

kernel  SYMBOL(store), USED, 0, WITH_LINK
        gf_to_element P_X, Q_X
        gf_to_element P_Y, Q_Y
        gf_to_element P_Z, Q_Z
end_kernel SYMBOL(store)

// ---- void select_*(uint64_t *r, const uint64_t *table, size_t count, uint64_t index) -----------

        select_kernel SYMBOL(select_point), 4 * WORDS, PARAMETER(POINT_WORDS)
        select_kernel SYMBOL(select_entry), 2 * WORDS, 2 * WORDS
