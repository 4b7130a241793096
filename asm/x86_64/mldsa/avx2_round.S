// ML-DSA's responses and rounding for the strategy `avx2`, with their packing. avx2.inc has the
// shared registers.

#include "asm/x86_64/common/asm.inc"

#if LIMB64_BUILDS(MLDSA, AVX2)

#include "asm/x86_64/mldsa/avx2.inc"

        import  SYMBOL(limb64_mldsa_wide_unpacking)
        import  SYMBOL(limb64_mldsa_wide_packing)
        import  SYMBOL(limb64_mldsa_wide_rounding)

        .set    table, %r9              // the constants for a width
        .set    stop, %r10              // in place of loop_end

// Points `table` at the entry for `bits`, where the entries have `size` bytes and are for the
// widths from `first` on in steps of 2. Clobbers rax.
.macro  find_entry name, size, first, bits
        lea     \name(here), table
        lea     -\first(\bits), %rax
        imul    $\size / 2, %eax, %eax
        add     %rax, table
.endm

// ---- Responses ----

        .set    width, %rdx
        name_vector gamma1, 12

// Clobbers eax.
.macro  load_gamma1
        xor     %eax, %eax
        bts     width, %rax
        shr     %eax
        fill_from_eax gamma1
.endm

// An entry of the table for unpacking: each field's bytes, and its first bit in those.
.set FIELD_BYTES, 0
.set FIELD_SHIFTS, 32
.set UNPACKING_SIZE, 64

// void unpack(poly *r, const unsigned char *in, size_t bits)
// Eight fields have `bits` bytes. The high half is loaded to end where they do.
function limb64_mldsa_avx2_unpack
        find_entry SYMBOL(limb64_mldsa_wide_unpacking), UNPACKING_SIZE, 18, width
        load_gamma1
        lea     -1(%rax, %rax), %eax
        fill_from_eax v1
        lea     POLY_BYTES(r_ptr), stop
1:      vmovdqu (a_ptr), v0_low
        vinserti128 $1, -16(a_ptr, width), v0, v0
        vpshufb FIELD_BYTES(table), v0, v0
        vpsrlvd FIELD_SHIFTS(table), v0, v0
        vpand   v1, v0, v0
        vpsubd  v0, gamma1, v0
        vmovdqu v0, (r_ptr)
        add     width, a_ptr
        loop_until r_ptr, 32, stop
        leave_kernel
end_function limb64_mldsa_avx2_unpack

// An entry of the table for packing, which has the width 10 and then 18 and 20: the shift of the
// second field of a qword, that of the second qword of a half, and where their bytes go.
.set PAIR_SHIFTS, 0
.set QWORD_SHIFTS, 32
.set FIRST_QWORD, 64
.set SECOND_QWORD, 96
.set PACKING_SIZE, 128

// A store has more bytes than its fields, so they are gathered in the frame.
.set GATHERED, 32 * 20 + 16
        .set    gather_ptr, %r8
        .set    half_width, %r11

// Appends the eight fields in v0 to the frame. Clobbers v0 and v1.
.macro  gather_fields
        vpsrlq  $(32), v0, v1
        vpsllq  $(32), v0, v0
        vpsrlq  $(32), v0, v0
        vpsllvq PAIR_SHIFTS(table), v1, v1
        vpor    v1, v0, v0
        vpsllvq QWORD_SHIFTS(table), v0, v0
        vpshufb SECOND_QWORD(table), v0, v1
        vpshufb FIRST_QWORD(table), v0, v0
        vpor    v1, v0, v0
        vmovdqu v0_low, (gather_ptr)
        vextracti128 $(1), v0, (gather_ptr, half_width)
        lea     (gather_ptr, half_width, 2), gather_ptr
.endm

// Copies them all to r_ptr, and returns.
.macro  leave_with_fields
        mov     stack, a_ptr
1:      vmovdqu (a_ptr), v0
        vmovdqu v0, (r_ptr)
        add     $(32), r_ptr
        loop_until a_ptr, 32, gather_ptr
        close_frame GATHERED
        leave_kernel
.endm

// void pack(unsigned char *out, const poly *a, size_t bits)
function limb64_mldsa_avx2_pack
        open_frame GATHERED
        find_entry SYMBOL(limb64_mldsa_wide_packing), PACKING_SIZE, 16, width
        load_gamma1
        mov     stack, gather_ptr
        mov     width, half_width
        shr     half_width
        lea     POLY_BYTES(a_ptr), stop
1:      vpsubd  (a_ptr), gamma1, v0
        gather_fields
        loop_until a_ptr, 32, stop
        leave_with_fields
end_function limb64_mldsa_avx2_pack

        name_vector largest, 13

// The steps of the three kernels that give a norm. Each leaves in v0 the vector `at` bytes on, and
// may clobber v1.
.set PAIR_SHIFT, 9

.macro  as_it_is at
        vmovdqu \at(r_ptr), v0
.endm

.macro  plus_low_part at
        vmovdqu \at(a_ptr), v0
        vpslld  $32 - PAIR_SHIFT, v0, v0
        vpsrad  $32 - PAIR_SHIFT, v0, v0
        vpaddd  \at(r_ptr), v0, v0
        vmovdqu v0, \at(r_ptr)
.endm

.macro  minus_high_part at
        vpaddd  \at(a_ptr), v2, v1
        vpsrad  $PAIR_SHIFT, v1, v1
        vmovdqu \at(r_ptr), v0
        vpsubd  v1, v0, v0
        vmovdqu v0, \at(r_ptr)
.endm

// uint32_t name(poly *r, const poly *pair): the largest size that `step` gives.
.macro  with_norm name, step
function \name
        fill_dwords v2, 256                 // rounds a pair to its high part
        clear_vector 13
        lea     POLY_BYTES(r_ptr), loop_end
1:
  .irp offset, 0, 32, 64, 96
        \step   \offset
        vpabsd  v0, v0
        vpmaxud v0, largest, largest
  .endr
        add     $128, a_ptr
        loop_until r_ptr, 128, loop_end
        vextracti128 $1, largest, v0_low
        vpmaxud v0_low, largest_low, largest_low
  .irp exchange, 0x4e, 0xb1
        vpshufd $\exchange, largest_low, v0_low
        vpmaxud v0_low, largest_low, largest_low
  .endr
        vmovd   largest_low, %eax
        leave_kernel
end_function \name
.endm

        with_norm limb64_mldsa_avx2_norm, as_it_is
        with_norm limb64_mldsa_avx2_add_low, plus_low_part
        with_norm limb64_mldsa_avx2_sub_high, minus_high_part

// ---- Rounding ----

        .set    t0_ptr, %rsi
        .set    t_ptr, %rdx
        .set    s2_ptr, %rcx

// void power2round(unsigned char *t1, int16_t *t0, const poly *a, const int8_t *s2)
function limb64_mldsa_avx2_power2round
        open_frame GATHERED
        lea     SYMBOL(limb64_mldsa_wide_packing)(here), table
        fill_dwords modulus, Q
        fill_dwords v3, 4095
        mov     stack, gather_ptr
        mov     $5, half_width
        lea     POLY_BYTES(t_ptr), stop
1:      vpmovsxbd (s2_ptr), v2
        vpaddd  (t_ptr), v2, v2
        normalise_dwords v2
        vpaddd  v3, v2, v0
        vpsrld  $DROPPED_BITS, v0, v0   // t1
        vpslld  $DROPPED_BITS, v0, v1
        vpsubd  v1, v2, v2              // t0
        vextracti128 $1, v2, v1_low
        vpackssdw v1_low, v2_low, v2_low
        vmovdqu v2_low, (t0_ptr)
        gather_fields
        add     $8, s2_ptr
        add     $16, t0_ptr
        loop_until t_ptr, 32, stop
        leave_with_fields
end_function limb64_mldsa_avx2_power2round

// An entry of the table for rounding, for a width of w1.
.set GAMMA2, 0
.set LAST_UNWRAPPED, 32                 // q - 1 - gamma2
.set RECIPROCAL, 64                     // 2^25 / (2 gamma2 / 2^9), rounded up
.set BYTE_WEIGHTS, 96                   // these two join four fields in a dword
.set WORD_WEIGHTS, 128
.set JOIN_DWORDS, 160                   // and these two all 32 at the start of a vector
.set JOIN_HALVES, 192
.set FIELD_MASKS, 224                   // of eight fields, in their first or their last dword
.set ROUNDING_SIZE, 256

        read_only_data
        .p2align 5
// Puts in order the dwords of four vectors that were narrowed to one.
.Lnarrowed_order:
        .long   0, 4, 1, 5, 2, 6, 3, 7

        name_vector below_gamma2, 10
        name_vector interval, 11
        name_vector order, 12

// `high` = the high parts of the vector `at` bytes on, which gets its low parts. The quotient is
// exact, as its dividend is below 2^15 and its divisor below 2^10. Clobbers v4 and spare.
.macro  split high, at
        vmovdqu \at(a_ptr), v4
        normalise_dwords v4
        vpaddd  below_gamma2, v4, \high
        vpsrld  $9, \high, \high
        vpmulld RECIPROCAL(table), \high, \high
        vpsrld  $25, \high, \high
        vpcmpgtd LAST_UNWRAPPED(table), v4, spare
        vpaddd  spare, v4, v4
        vpandn  \high, spare, spare
        vpmulld interval, \high, \high
        vpsubd  \high, v4, v4
        vmovdqu v4, \at(a_ptr)
        vmovdqa spare, \high
.endm

// void decompose(unsigned char *w1, poly *r, size_t bits)
// 32 coefficients at a time, whose high parts make 16 or 24 bytes.
function limb64_mldsa_avx2_decompose
        find_entry SYMBOL(limb64_mldsa_wide_rounding), ROUNDING_SIZE, 4, width
        fill_dwords modulus, Q
        vmovdqa .Lnarrowed_order(here), order
        vmovdqa GAMMA2(table), interval
        vpcmpeqd below_gamma2, below_gamma2, below_gamma2
        vpaddd  interval, below_gamma2, below_gamma2
        vpaddd  interval, interval, interval
        lea     POLY_BYTES(a_ptr), stop
1:      split   v0, 0
        split   v1, 32
        split   v2, 64
        split   v3, 96
        vpackusdw v1, v0, v0
        vpackusdw v3, v2, v2
        vpackuswb v2, v0, v0
        vpermd  v0, order, v0
        vpmaddubsw BYTE_WEIGHTS(table), v0, v0
        vpmaddwd WORD_WEIGHTS(table), v0, v0
        vpshufb JOIN_DWORDS(table), v0, v0
        vmovdqa JOIN_HALVES(table), v1
        vpermd  v0, v1, v0
        vmovdqu v0_low, (r_ptr)
        cmp     $4, width
        je      2f
        vextracti128 $1, v0, v0_low
        vmovq   v0_low, 16(r_ptr)
2:      lea     (r_ptr, width, 4), r_ptr
        loop_until a_ptr, 128, stop
        leave_kernel
end_function limb64_mldsa_avx2_decompose

        .set    shift_ptr, %rdx
        .set    w1_ptr, %rcx
        .set    w1_width, %r8
        name_vector zeros, 7

// void hints(unsigned char *h, const poly *low, const poly *shift, const unsigned char *w1,
//            size_t bits)
// v gets a hint if it is above gamma2, or below a least value: -gamma2 where w1 is 0, and else one
// more.
function limb64_mldsa_avx2_hints
        find_entry SYMBOL(limb64_mldsa_wide_rounding), ROUNDING_SIZE, 4, w1_width
        clear_vector 7
        fill_dwords v3, 1
        vpsubd  GAMMA2(table), v3, v3
        lea     POLY_BYTES(a_ptr), stop
1:      vpbroadcastd (w1_ptr), v1
        vpbroadcastd -4(w1_ptr, w1_width), v2
        vpblendd $0xf0, v2, v1, v1
        vpand   FIELD_MASKS(table), v1, v1
        vpcmpeqd zeros, v1, v1
        vpaddd  v3, v1, v1              // the least value
        vmovdqu (a_ptr), v0
        vpaddd  (shift_ptr), v0, v0
        vpcmpgtd v0, v1, v1
        vpcmpgtd GAMMA2(table), v0, v0
        vpor    v1, v0, v0
        vmovmskps v0, %eax
        mov     %al, (r_ptr)
        inc     r_ptr
        add     w1_width, w1_ptr
        add     $32, shift_ptr
        loop_until a_ptr, 32, stop
        leave_kernel
end_function limb64_mldsa_avx2_hints

#endif
