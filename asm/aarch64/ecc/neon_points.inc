// The `neon` strategy for P-256 and P-384: doubling and addition in Jacobian coordinates. The
// vectors work out X and Y, two products at a time, while the general registers work out Z and ZZ.
//
// The last column of the comments has the magnitudes, which neon.S explains. X and Y have magnitude
// M, which is 1 for P-256 and 4 for P-384, and Z and ZZ have 2. At a product, the column has those
// of the factors.

// Stores the point whose (X, Y) is f, and whose (Z, ZZ) is at AT_Z.
.macro  ecc_store_point
        OP(ldr target, AT(sp, AT_RESULT))
        load_bank BANK_R, sp, AT_Z
        store_bank BANK_F, target
        store_bank BANK_R, target, PAIR_BYTES
.endm

// ---- Doubling ----------------------------------------------------------------------------------
//
//      A = 3 (X - ZZ) (X + ZZ)         X' = A^2 - 2 T
//      S = 2 Y^2                       Y' = A (T - X') - 2 S^2
//      T = 2 X S                       Z' = 2 Y Z

// (X, Y) is in f, and (Z, ZZ) at AT_Z, before and after. AT_SCALES holds (-3, 2).
.macro  ecc_doubling
        load_bank BANK_R, sp, AT_Z
        bankwise add, BANK_T, BANK_F, BANK_F
        store_bank BANK_T, sp, AT_FIRST                 // (2 X, 2 Y)                   2M

        begin_interleave
        for     m, 0, BANK_VECTORS, OP(ushr V(BANK_R + m).2d, V(BANK_R + m).2d, #32)    // (ZZ, 0)
        bankwise add, BANK_G, BANK_F, BANK_R            // g = (X + ZZ, Y)
        bankwise sub, BANK_F, BANK_F, BANK_R            // f = (X - ZZ, Y)
        ecc_pair_product                                // r = (A / 3, S / 2)           M + 2, M + 2

        OP(ldr Q(SPARE), AT(sp, AT_SCALES))
        load_bank BANK_G, sp, AT_FIRST
        bankwise_scaled mul, BANK_F, BANK_R             // f = (-A, S)
        bankwise trn1, BANK_G, BANK_F, BANK_G           // g = (-A, 2 X)
        ecc_pair_product                                // r = (A^2, T)                 3, 3; 2, 2M

        OP(ldr Q(SPARE), AT(sp, AT_SCALES))
        bankwise rev64, BANK_G, BANK_R
        store_bank BANK_R, sp, AT_SECOND
        bankwise_scaled mla, BANK_G, BANK_R, 0          // g = (., A^2 - 3 T)
        bankwise trn2, BANK_G, BANK_G, BANK_F           // g = (X' - T, S)
        ecc_pair_columns                                // r = (A (T - X'), S^2)        3, 4; 2, 2

        interleave_with
        ecc_single_load sp, AT_Z
        ecc_single_product AT_Z, AT_FIRST + SECOND      // Z'                           2, 2M
        ecc_single_square AT_Z + SECOND                 // ZZ'                          2, 2
        end_interleave

        load_bank BANK_G, sp, AT_SECOND
        OP(ldr Q(SPARE), AT(sp, AT_SCALES))
        bankwise trn1, BANK_F, BANK_G, BANK_R           // f = (A^2, A (T - X'))
        bankwise trn2, BANK_G, BANK_G, BANK_R           // g = (T, S^2)
        bankwise_scaled mls, BANK_F, BANK_G, 1          // f = (X', Y')                 3
        ecc_pair_carry                                  //                              M
.endm

// void double_point(uint64_t point[x0], size_t count)
.macro  ecc_doubling_kernel prefix
function \prefix\()_double_point
        ecc_begin_kernel
        load_bank BANK_R, x0, PAIR_BYTES
        load_bank BANK_F, x0
        ecc_two_lanes -3, 2
        OP(dup V(SPARE).2d, low)
        store_bank BANK_R, sp, AT_Z
        OP(str Q(SPARE), AT(sp, AT_SCALES))

1:      invariant \prefix\()_double_point, xy, xy, vectors, 16 * BANK_F
        invariant \prefix\()_double_point, z, z, frame, AT_Z
        invariant \prefix\()_double_point, left, counter, general, 8 * 1
        sub     x1, x1, #1
        OP(str x1, AT(sp, AT_COUNT))
        ecc_doubling
        OP(ldr x1, AT(sp, AT_COUNT))
        cbnz    x1, 1b

        ecc_store_point
        close_frame WORK_BYTES
        ecc_end_kernel \prefix\()_double_point
.endm

// ---- Addition ----------------------------------------------------------------------------------
//
// The two points are first brought to a common Z, as (U1 : S1 : Z) and (U2 : S2 : Z). Then
//
//      H = U2 - U1         J = H^3             X' = K^2 - J - 2 V
//      K = +-S2 - S1       V = U1 H^2          Y' = K (V - X') - S1 J
//                                              Z' = Z H

// The point at `target` = (U1 : S1 : Z) + (U2 : S2 : Z), or their difference if `source` is 1. It
// takes g = (U1, S1) of magnitude M, r = (U2, S2) of magnitude 1, and a = Z.
.macro  ecc_addition_subroutine name
subroutine \name
        sign_return_address
        open_frame WORK_BYTES
        OP(str x30, AT(sp, AT_COUNT))
        .cfi_rel_offset x30, AT_COUNT
        OP(str target, AT(sp, AT_RESULT))
        mov     low, #1
        sub     high, low, source, lsl #1
        orr     low, low, high, lsl #32
        OP(dup V(SPARE).2d, low)                        // (1, +-1)
        store_bank BANK_G, sp, AT_FIRST                 // (U1, S1)
        bankwise_scaled mul, BANK_R, BANK_R
    .if DIGITS % 2
        OP(str xzr, AT(sp, AT_Z + 8 * DIGITS))          // so that nothing stale enters the point
    .endif
        bankwise sub, BANK_F, BANK_R, BANK_G            // f = (H, K)                   M + 1
        store_bank BANK_F, sp, AT_SECOND

        begin_interleave
        ecc_pair_square                                 // r = (H^2, K^2)               M + 1, M + 1

        load_bank BANK_G, sp, AT_FIRST
        store_bank BANK_R, sp, AT_THIRD
        bankwise trn1, BANK_F, BANK_F, BANK_G           // f = (H, U1)
        bankwise trn1, BANK_G, BANK_R, BANK_R           // g = (H^2, H^2)
        ecc_pair_product                                // r = (J, V)                   M + 1, 1

        load_bank BANK_F, sp, AT_THIRD
        bankwise rev64, BANK_G, BANK_R                  // g = (V, J)
        bankwise sub, BANK_F, BANK_F, BANK_R
        bankwise sub, BANK_F, BANK_F, BANK_R
        bankwise sub, BANK_F, BANK_F, BANK_G            // f = (., X')                  4
        bankwise sub, BANK_R, BANK_R, BANK_F            // r = (., V - X')              5
        store_bank BANK_F, sp, AT_THIRD
        load_bank BANK_F, sp, AT_SECOND
        load_bank BANK_T, sp, AT_FIRST
        bankwise trn2, BANK_G, BANK_R, BANK_G           // g = (V - X', J)
        bankwise trn2, BANK_F, BANK_F, BANK_T           // f = (K, S1)
        ecc_pair_product                                // r = (K (V - X'), S1 J)       M + 1, 5

        interleave_with
        ecc_single_product AT_Z, AT_SECOND              // Z'                           2, M + 1
        ecc_single_square AT_Z + SECOND                 // ZZ'                          2, 2
        end_interleave

        load_bank BANK_F, sp, AT_THIRD
        bankwise rev64, BANK_G, BANK_R
        bankwise sub, BANK_G, BANK_G, BANK_R            // g = (., Y')                  2
        bankwise trn2, BANK_F, BANK_F, BANK_G           // f = (X', Y')                 4
        ecc_pair_carry                                  //                              M
        ecc_store_point

        OP(ldr x30, AT(sp, AT_COUNT))
        .cfi_restore x30
        close_frame WORK_BYTES
        authenticate_return_address
        ret
end_function \name
.endm

// Ends either kernel of addition, with g, r and a ready and the point's address in `target`.
.macro  ecc_end_addition name, prefix
        OP(ldr source, AT(sp, AT_NEGATIVE))
        close_frame WORK_BYTES
        bl      \prefix\()_add_alike
        ecc_end_kernel \name
.endm

.macro  ecc_addition_kernels prefix
        ecc_addition_subroutine \prefix\()_add_alike

// void add_point(uint64_t point[x0], const uint64_t addend[x1], uint64_t negative)
function \prefix\()_add_point
        ecc_begin_kernel
        OP(stp x1, x2, AT(sp, AT_ADDEND))
        load_bank BANK_R, x0, PAIR_BYTES                // (Z1, ZZ1)
        load_bank BANK_T, x1, PAIR_BYTES                // (Z2, ZZ2)
        bankwise trn1, BANK_G, BANK_R, BANK_T           // g = (Z1, Z2)
        bankwise trn2, BANK_F, BANK_R, BANK_T           // f = (ZZ1, ZZ2)
        store_bank BANK_G, sp, AT_Z

        begin_interleave
        ecc_pair_product                                // r = (Z1^3, Z2^3)             2, 2
        bankwise trn2, BANK_G, BANK_F, BANK_R           // g = (ZZ2, Z2^3)
        bankwise trn1, BANK_F, BANK_F, BANK_R
        store_bank BANK_F, sp, AT_SECOND                // (ZZ1, Z1^3)
        interleave_with
        ecc_single_load sp, AT_Z
        ecc_single_product AT_Z, AT_Z + SECOND          // a = Z1 Z2                    2, 2
        end_interleave

        OP(ldr target, AT(sp, AT_RESULT))
        OP(ldr source, AT(sp, AT_ADDEND))
        load_bank BANK_F, target
        bl      \prefix\()_product                      // r = (U1, S1)                 M, 2
        load_bank BANK_F, source
        load_bank BANK_G, sp, AT_SECOND
        store_bank BANK_R, sp, AT_FIRST
        bl      \prefix\()_product                      // r = (U2, S2)                 M, 2
        load_bank BANK_G, sp, AT_FIRST
        ecc_end_addition \prefix\()_add_point, \prefix

// void add_entry(uint64_t point[x0], const uint64_t entry[x1], uint64_t negative)
function \prefix\()_add_entry
        ecc_begin_kernel
        OP(str x2, AT(sp, AT_NEGATIVE))
        mov     target, x0
        mov     source, x1
        load_bank BANK_F, target, PAIR_BYTES            // f = (Z, ZZ)

        begin_interleave
        bankwise rev64, BANK_G, BANK_F
        ecc_pair_product                                // r = (Z^3, Z^3)               2, 2
        bankwise trn2, BANK_G, BANK_F, BANK_R           // g = (ZZ, Z^3)
        interleave_with
        ecc_unpack sp, AT_FIRST, 0, SPARE_BITS
        ecc_unpack sp, AT_FIRST + SECOND, WORDS, SPARE_BITS
        ecc_single_load target, PAIR_BYTES              // a = Z
        end_interleave

        load_bank BANK_F, sp, AT_FIRST                  // f = (x, y)
        bl      \prefix\()_product                      // r = (U2, S2)                 2, 2
        load_bank BANK_G, target                        // g = (U1, S1)
        ecc_end_addition \prefix\()_add_entry, \prefix
.endm
