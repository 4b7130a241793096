// The mulx-adx strategy for X25519: the kernels of kummer/field/kernels.h. Beyond BMI2 and ADX it
// uses only SSE2, which every x86-64 CPU has.
// mulx_adx_field.inc has the form of a number, the bounds and the registers.

#include "asm/x86_64/common/asm.inc"
#include "kummer/field/kernels.h"

#if LIMB64_BUILDS(X25519, MULX_ADX)

#include "asm/x86_64/kummer/mulx_adx_field.inc"

// ---------------------------------------------------------------------------------------------
// void mul(uint64_t *r, const uint64_t *a, const uint64_t *b)
// r = a b, tight
// ---------------------------------------------------------------------------------------------
        function limb64_x25519_mulx_adx_mul
        enter_words 0
        mov     arg3, arg4
        multiply_numbers 0, 0, arg2, arg4
        store_number 0, arg1
        leave_words 0
        ret
        end_function limb64_x25519_mulx_adx_mul

// ---------------------------------------------------------------------------------------------
// void sqr(uint64_t *r, const uint64_t *a)
// r = a^2, tight
// ---------------------------------------------------------------------------------------------
        function limb64_x25519_mulx_adx_sqr
        enter_words 0
        square_number 0, arg2
        store_number 0, arg1
        leave_words 0
        ret
        end_function limb64_x25519_mulx_adx_sqr

#if LIMB64_WITH_EDDSA
// ---------------------------------------------------------------------------------------------
// void sqr_times(uint64_t *r, const uint64_t *a, size_t times)
// r = a^(2^times), tight
// ---------------------------------------------------------------------------------------------
        function limb64_x25519_mulx_adx_sqr_times
        enter_words 0
        mov     arg3, arg4
1:      square_number 0, arg2
        store_number 0, arg1
        mov     arg1, arg2
        dec     arg4
        jnz     1b
        leave_words 0
        ret
        end_function limb64_x25519_mulx_adx_sqr_times
#endif

// ---------------------------------------------------------------------------------------------
// void ladder(uint64_t *xz, const uint64_t *scalar, const uint64_t *u, const uint64_t *start)
// xz = (x : z) of [scalar](u : 1) and then of [scalar + 1](u : 1), from the two points in `start`.
//
// RFC 7748's step, with its names. The sum of the two points does not depend on their order, so
// nothing is exchanged: the step only chooses which point to double. Independent products are
// neighbours, so that one runs while the other's carries finish.
// ---------------------------------------------------------------------------------------------
#define X2 0
#define Z2 32
#define X3 64
#define Z3 96
#define A 128
#define B 160
#define C 192
#define D 224
#define AA 256
#define BB 288
#define E 320
#define U 352
#define RESULT 384
#define LADDER_FRAME 392

        .set    scalar_ptr, %rsi
        .set    position, %rcx
        .set    swapped, %rdi

// Takes the scalar's bit at `position`. The zero flag then tells if it equals the bit before.
.macro  compare_next_bit
        mov     position, %rax
        shr     $(6), %rax
        mov     (scalar_ptr, %rax, 8), %rax
        shr     %cl, %rax
        and     $(1), %eax
        xor     %rax, swapped
        mov     %rax, swapped
.endm

// Z2 = AA + a24 E, tight.
.macro  add_a24_times_e
        mov     $(LIMB64_X25519_A24), %edx
        first_word_row E
        with_words add, adc, AA
        adc     $(0), t4                // at most 121665, below 2^17
        fold_top_word
        store_number Z2
.endm

        function limb64_x25519_mulx_adx_ladder
        enter_words LADDER_FRAME
        mov     arg1, RESULT(stack)
        load_number 0, arg3
        store_number U
        .irp    at, 0, 32, 64, 96       // A, B, C and D
        load_number \at, arg4
        store_number (A+\at)
        .endr
        xor     swapped, swapped
        mov     $(LIMB64_X25519_BITS - 1), position
        jmp     2f

        .p2align 5
1:      load_number X2
        sum_and_difference A, B, Z2     // A, B = x2 + z2, x2 - z2
        load_number X3
        sum_and_difference C, D, Z3     // C, D = x3 + z3, x3 - z3

2:      compare_next_bit
        choose_number A, C              // the sum and the difference of the point to double
        store_number AA
        choose_number B, D
        store_number BB

        product_to Z3, C, B             // CB
        square_to BB, BB
        product_to X3, D, A             // DA
        square_to AA, AA
        load_number X3
        sum_and_difference X3, Z3, Z3   // DA + CB and DA - CB
        load_number AA
        subtract_number BB
        store_number E                  // E = AA - BB
        square_to Z3, Z3
        add_a24_times_e

        product_to X2, AA, BB           // x2 = AA BB
        product_to Z2, E, Z2            // z2 = E (AA + a24 E)
        square_to X3, X3                // x3 = (DA + CB)^2
        product_to Z3, U, Z3            // z3 = u (DA - CB)^2
        dec     position
        jns     1b

        mov     RESULT(stack), lo
        test    swapped, swapped
        choose_number X2, X3
        store_number 0, lo
        choose_number Z2, Z3
        store_number 32, lo
        choose_number X3, X2
        store_number 64, lo
        choose_number Z3, Z2
        store_number 96, lo
        leave_words LADDER_FRAME
        ret
        end_function limb64_x25519_mulx_adx_ladder

// ---------------------------------------------------------------------------------------------
// void fixed_base(uint64_t *yzx, const uint8_t *digits, const uint64_t *table, size_t rows,
//                 size_t passes, const uint64_t *factor)
// yzx = Y, Z and X of the comb's sum. The digits are secret; only the counts steer a branch.
//
// The formulas and their names are those of Hisil, Wong, Carter and Dawson, "Twisted Edwards
// curves revisited". An addition and a doubling both end in (X, Y, Z, T) = (EF, GH, FG, EH).
// ---------------------------------------------------------------------------------------------
#define SUM_X 0
#define SUM_Y 32
#define SUM_Z 64
#define SUM_T 96
#define TERM_E 128
#define TERM_F 160
#define TERM_G 192
#define TERM_H 224
#define ENTRY_PLUS 256                  // y + x, y - x and 2dxy
#define ENTRY_MINUS 288
#define ENTRY_T 320
#define YZX 352
#define TABLE 360
#define TABLE_END 368
#define PASSES 376
#define COMB_FRAME 392                  // leaves rsp 16-byte aligned
#define ENTRY_BYTES 96

        .set    next_digit, %rsi
        .set    table_row, %rdi
        .set    negative, %ecx

// Takes the next digit and reads all of the next row. Sets `negative`, and stores the entry.
// Clobbers eax and xmm0-xmm9.
.macro  select_entry_words
        movzbl  (next_digit), negative
        inc     next_digit
        mov     negative, %eax
        and     $(LIMB64_COMB_ENTRIES - 1), %eax
        shr     $(LIMB64_COMB_SIGN_BIT), negative
        movd    %eax, %xmm6
        pshufd  $(0), %xmm6, %xmm6      // counts down to 0 at the wanted entry
        pcmpeqd %xmm7, %xmm7
        .irp    part, 0, 1, 2, 3, 4, 5
        pxor    %xmm\part, %xmm\part
        .endr
        mov     $(LIMB64_COMB_ENTRIES), %eax
9:      pxor    %xmm8, %xmm8
        pcmpeqd %xmm6, %xmm8
        paddd   %xmm7, %xmm6
        .irp    part, 0, 1, 2, 3, 4, 5
        movdqa  (16 * \part)(table_row), %xmm9
        pand    %xmm8, %xmm9
        por     %xmm9, %xmm\part
        .endr
        add     $(ENTRY_BYTES), table_row
        dec     %eax
        jnz     9b
        .irp    part, 0, 1, 2, 3, 4, 5
        movdqa  %xmm\part, (ENTRY_PLUS + 16 * \part)(stack)
        .endr
.endm

// Exchanges two numbers if `negative` is not 0. Clobbers t0..t7.
.macro  exchange_if_negative one, another
        test    negative, negative
        choose_number \one, \another
        with_words mov, mov, \another, stack, t4, t5, t6, t7
        with_words cmovnz, cmovnz, \one, stack, t4, t5, t6, t7
        store_number \one
        store_number \another, stack, t4, t5, t6, t7
.endm

        function limb64_x25519_mulx_adx_fixed_base
        enter_words COMB_FRAME
        mov     arg1, YZX(stack)
        mov     arg3, TABLE(stack)
        imul    $(LIMB64_COMB_ENTRIES * ENTRY_BYTES), arg4, arg4
        add     arg3, arg4
        mov     arg4, TABLE_END(stack)
        mov     arg5, PASSES(stack)
        mov     arg3, table_row
        store_small SUM_X, 0
        store_small SUM_T, 0
        mov     arg6, arg4
        load_number 0, arg4
        store_number SUM_Y
        store_number SUM_Z

        // An addition of the entry, negated if its digit is.
1:      select_entry_words
        exchange_if_negative ENTRY_PLUS, ENTRY_MINUS
        load_number SUM_Y
        sum_and_difference SUM_Y, SUM_X, SUM_X
        product_to TERM_F, SUM_T, ENTRY_T               // C = T 2dxy
        product_to TERM_E, SUM_X, ENTRY_MINUS           // A = (Y - X)(y - x)
        multiply_numbers SUM_Y, ENTRY_PLUS              // B = (Y + X)(y + x)
        sum_and_difference TERM_H, TERM_E, TERM_E       // H, E = B + A, B - A
        load_number SUM_Z
        double_number
        sum_and_difference TERM_G, TERM_F, TERM_F       // G, F = 2Z + C, 2Z - C
        exchange_if_negative TERM_G, TERM_F

2:      product_to SUM_T, TERM_E, TERM_H
        product_to SUM_X, TERM_E, TERM_F
        product_to SUM_Y, TERM_G, TERM_H
        product_to SUM_Z, TERM_F, TERM_G
        cmp     TABLE_END(stack), table_row
        jne     1b
        decq    PASSES(stack)
        jz      3f

        // The next pass starts with a doubling.
        mov     TABLE(stack), table_row
        multiply_numbers SUM_X, SUM_Y
        double_number
        store_number TERM_E                             // E = 2XY
        square_to TERM_G, SUM_X
        square_number SUM_Y
        sum_and_difference TERM_H, TERM_G, TERM_G       // H, G = YY + XX, YY - XX
        load_number TERM_G
        xor     t4, t4
        fold_top_word                                   // G is made tight, to be subtracted
        store_number TERM_G
        square_number SUM_Z
        double_number
        subtract_number TERM_G
        store_number TERM_F                             // F = 2ZZ - G
        jmp     2b

3:      mov     YZX(stack), lo
        load_number SUM_Y
        store_number 0, lo
        load_number SUM_Z
        store_number 32, lo
        load_number SUM_X
        store_number 64, lo
        leave_words COMB_FRAME
        ret
        end_function limb64_x25519_mulx_adx_fixed_base

#endif
