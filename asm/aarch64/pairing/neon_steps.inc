// The `neon` strategy: the sums between the products of a formula, each step in one kernel. A value
// is then loaded once, where separate sums would load it for each. core/field/fp_digit_kernels.h
// has the contracts, and neon_linear.inc the register ranges A, B and C.

// Three more registers, for one vector of each of three results.
#define T(n) (C + RANGE_VECTORS + (n))

.macro  load_three_elements first, second, third
        load_vector_range A, PAIRS, \first
        load_vector_range B, PAIRS, \second
        load_vector_range C, PAIRS, \third
.endm

.macro  on_vectors insn, to, lhs, rhs
        OP(\insn V(\to).4s, V(\lhs).4s, V(\rhs).4s)
.endm

// Loads or stores vector i of the elements at x0, x1 and x2, by `ldr` or `str`.
.macro  three_vectors insn, i
        for     j, 0, 3, OP(\insn Q(T(j)), AT(NTH(x, j), 16 * \i))
.endm

// ---- Karatsuba's three cross terms -------------------------------------------------------------

.macro  cross_sums_vector i
        on_vectors add, T(0), (B+\i), (C+\i)
        on_vectors add, T(1), (A+\i), (B+\i)
        on_vectors add, T(2), (A+\i), (C+\i)
        three_vectors str, \i
.endm

.macro  cross_terms_vector i
        three_vectors ldr, \i
        on_vectors sub, T(0), T(0), (B+\i)
        on_vectors sub, T(1), T(1), (A+\i)
        on_vectors sub, T(2), T(2), (A+\i)
        on_vectors sub, T(0), T(0), (C+\i)
        on_vectors sub, T(1), T(1), (B+\i)
        on_vectors sub, T(2), T(2), (C+\i)
        three_vectors str, \i
.endm

.macro  neon_cross_kernels field
// (x0, x1, x2) = (b + c, a + b, a + c), for a, b and c at x3, x4 and x5.
function KERNEL(cross_sums)
        load_three_elements x3, x4, x5
        for     i, 0, PAIRS, cross_sums_vector i
        ret
end_function KERNEL(cross_sums)

// The same three sums are subtracted from the elements at x0, x1 and x2.
function KERNEL(cross_terms)
        load_three_elements x3, x4, x5
        for     i, 0, PAIRS, cross_terms_vector i
        ret
end_function KERNEL(cross_terms)
.endm

// ---- A square in the cyclotomic subgroup -------------------------------------------------------
//
// As i (1 - XI i) = xi, two products give (a + b s)^2 = a^2 + xi b^2 + 2ab s:
//
//      t = a b,    e = (a + i b)(a + b - XI i b) = a^2 + xi b^2 + t - (XI - 1) i t.

.macro  neon_cyclotomic_kernels field
// x1 = a + i b and x0 = a + b - XI i b, for a at x2 and b at x3.
function KERNEL(fp4_factors)
        load_vector_range B, PAIRS, x3
        load_vector_range C, PAIRS, x2
        times_minus_i A, B
        on_elements add, B, B, C
        on_elements sub, C, C, A
        store_vector_range C, PAIRS, x1
        store_xi_multiple \field
        ret
end_function KERNEL(fp4_factors)

// result = 3 (e - t + (XI - 1) i t) - 2c, reduced, for e at `left`, t at `right` and c at x3.
function KERNEL(fp4_even)
    .if XI == 1
        load_three_elements left, right, x3
        on_elements sub, A, A, B
        triple_less_double A, C
        store_reduced_multiple \field, 1
    .else
        load_vector_range C, PAIRS, right
        load_vector_range B, PAIRS, left
        times_i A, C
        on_elements sub, B, B, C
        load_vector_range C, PAIRS, x3
        triple_less_double B, C
        store_reduced_multiple \field, %(3 * (XI - 1)), 1
    .endif
        ret
end_function KERNEL(fp4_even)

// result = 6t + 2d, reduced, for t at `left` and d at `right`.
function KERNEL(fp4_odd)
        load_vector_range B, PAIRS, right
        load_vector_range A, PAIRS, left
        on_elements add, B, B, B
        store_reduced_multiple \field, 6, 1
        ret
end_function KERNEL(fp4_odd)

// result = 6 xi t + 2d, likewise. That is 6 (t + i t) + 2d, or 6 XI t + 2 (3 i t + d).
function KERNEL(fp4_odd_xi)
        load_vector_range A, PAIRS, left
        load_vector_range C, PAIRS, right
        times_i B, A
    .if XI == 1
        on_elements add, A, A, B
        on_elements add, B, C, C
    .else
        on_elements add, C, C, B
        on_elements add, B, B, B
        on_elements add, B, B, C
        on_elements add, B, B, B
    .endif
        store_reduced_multiple \field, %(6 * XI), 1
        ret
end_function KERNEL(fp4_odd_xi)
.endm

// range = 3 range - 2 other. Clobbers `other`.
.macro  triple_less_double range, other
        on_elements sub, \other, \range, \other
        on_elements add, \range, \range, \other
        on_elements add, \range, \range, \other
.endm

// ---- The group law -----------------------------------------------------------------------------

// A = yy and B = e.
.macro  double_terms_vector i
        on_vectors sub, T(0), (A+\i), (B+\i)
        on_vectors add, T(1), (B+\i), (B+\i)                            // 2e
        on_vectors add, T(2), (A+\i), (B+\i)                            // yy + e
        on_vectors add, (A+\i), (A+\i), (A+\i)
        on_vectors sub, T(0), T(0), T(1)                                // yy - 3e
        on_vectors add, (A+\i), (A+\i), (A+\i)                          // 4 yy
        three_vectors str, \i
.endm

// A = xx, B = yy and C = zz.
.macro  add_terms_vector i
        on_vectors add, T(0), (A+\i), (A+\i)
        on_vectors add, T(1), (B+\i), (C+\i)
        on_vectors sub, T(2), (B+\i), (C+\i)
        on_vectors add, T(0), T(0), (A+\i)
        three_vectors str, \i
.endm

// A row of a table gathers in 3 PAIRS registers from A on. Its vector n passes through T(n % 2).
#define ROW_VECTORS (3 * PAIRS)
#define ROW_MASK T(2)

.macro  select_round n
    .if \n < ROW_VECTORS
        OP(ldr Q(T(\n % 2)), AT(left, 16 * \n))
    .endif
    .if \n > 0
        OP(bit V(A + \n - 1).16b, V(T((\n - 1) % 2)).16b, V(ROW_MASK).16b)
    .endif
.endm

.macro  neon_point_kernels field
// (x0, x1, x2, x3) = (yy - 3e, 2e, yy + e, 4 yy), for e at x2 and yy at x3.
function KERNEL(double_terms)
        load_vector_range A, PAIRS, x3
        load_vector_range B, PAIRS, x2
        for     i, 0, PAIRS, double_terms_vector i
        store_vector_range A, PAIRS, x3
        ret
end_function KERNEL(double_terms)

// (x0, x1, x2) = (3 xx, yy + zz, yy - zz), for xx at x0, yy at x3 and zz at x4.
function KERNEL(add_terms)
        load_three_elements x0, x3, x4
        for     i, 0, PAIRS, add_terms_vector i
        ret
end_function KERNEL(add_terms)

// result = row x3 of the x2 rows at `left`, or zeros. Its second element is negated if x4 is 1.
function KERNEL(select_row)
        for     n, 0, ROW_VECTORS, OP(movi V(A + n).2d, #0)
        mov     x5, #0
1:      cmp     x5, x3
        csetm   x6, eq
        OP(dup V(ROW_MASK).2d, x6)
        for     n, 0, ROW_VECTORS + 1, select_round n
        add     left, left, #16 * ROW_VECTORS
        add     x5, x5, #1
        cmp     x5, x2
        b.lo    1b

        neg     x4, x4
        OP(dup V(ROW_MASK).2d, x4)
        for     n, PAIRS, 2 * PAIRS, OP(eor V(A + n).16b, V(A + n).16b, V(ROW_MASK).16b)
        for     n, PAIRS, 2 * PAIRS, OP(sub V(A + n).4s, V(A + n).4s, V(ROW_MASK).4s)
        store_vector_range A, ROW_VECTORS, result
        ret
end_function KERNEL(select_row)
.endm
