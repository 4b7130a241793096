// ML-DSA's sampling for the strategy `avx2`. Secrets index tables only within registers, by
// vpshufb. avx2.inc has the shared registers.

#include "asm/x86_64/common/asm.inc"

#if LIMB64_BUILDS(MLDSA, AVX2)

#include "asm/x86_64/mldsa/avx2.inc"

        import  SYMBOL(limb64_mldsa_wide_selections)
        import  SYMBOL(limb64_mldsa_wide_counts)

.set REJECTED, -128

        read_only_data
        .p2align 5
.Lbyte_numbers:
        .byte   0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .byte   16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
// The first bit of each dword of a vector, and what lifts each bit of a byte to the top of a dword.
.Lfirst_bits:
        .long   0, 32, 64, 96, 128, 160, 192, 224
.Llift_bits:
        .long   31, 30, 29, 28, 27, 26, 25, 24
// Four fields of three bytes, a dword each.
.Lfields_of_24:
        .byte   0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11
// CoeffFromHalfByte for eta = 2, and for 4.
.Lsmall_values:
        .byte   2, 1, 0, -1, -2, 2, 1, 0, -1, -2, 2, 1, 0, -1, -2, REJECTED
        .byte   4, 3, 2, 1, 0, -1, -2, -3, -4
        .fill   7, 1, REJECTED

// ---- The matrix ----

.set BLOCK_BYTES, 168
.set LOW_23_BITS, 0x7fffff
        .set    room, %rsi
        .set    block, %rdx
        .set    block_end, %r8
        .set    accepted, %rax

// size_t uniform_var(int32_t *out, size_t room, const unsigned char *block)
// Takes eight numbers at a time while there is room and all are below q. The general registers do
// the rest, which is rare. The block is public.
function limb64_mldsa_avx2_uniform_var
        fill_dwords modulus, Q
        fill_dwords v2, LOW_23_BITS
        vbroadcasti128 .Lfields_of_24(here), v3
        lea     BLOCK_BYTES(block), block_end
        xor     accepted, accepted
1:      lea     8(accepted), %r9
        cmp     room, %r9
        ja      3f
        vmovdqu (block), v0_low
        vinserti128 $1, 12(block), v0, v0
        vpshufb v3, v0, v0
        vpand   v2, v0, v0
        vpcmpgtd v0, modulus, v1
        vmovmskps v1, %ecx
        cmp     $0xff, %ecx
        jne     3f
        vmovdqu v0, (r_ptr, accepted, 4)
        mov     %r9, accepted
        loop_until block, 24, block_end
2:      leave_kernel

3:      cmp     room, accepted
        je      2b
        mov     (block), %ecx
        and     $LOW_23_BITS, %ecx
        mov     %ecx, (r_ptr, accepted, 4)
        cmp     $Q, %ecx
        adc     $0, accepted
        add     $3, block
        cmp     block_end, block
        jne     3b
        jmp     2b
end_function limb64_mldsa_avx2_uniform_var

// ---- The secret vectors ----

.set SMALL_BYTES, 136
        .set    verdicts, %rsi
        .set    eta, %rcx

// void candidates(int8_t *values, unsigned char *accepted, const unsigned char *block, size_t eta)
// Sixteen half bytes at a time.
function limb64_mldsa_avx2_candidates
        lea     .Lsmall_values(here), %rax
        vmovdqu -16(%rax, eta, 8), v2_low
        fill_dwords v3, 0x0f0f0f0f
        fill_dwords v4, 0x80808080          // REJECTED in each byte
        lea     SMALL_BYTES(block), block_end
1:      vmovq   (block), v0_low
        vpsrlw  $4, v0_low, v1_low
        vpunpcklbw v1_low, v0_low, v0_low
        vpand   v3_low, v0_low, v0_low
        vpshufb v0_low, v2_low, v0_low
        vmovdqu v0_low, (r_ptr)
        vpcmpgtb v4_low, v0_low, v0_low
        vpmovmskb v0_low, %eax
        mov     %ax, (verdicts)
        add     $16, r_ptr
        add     $2, verdicts
        loop_until block, 8, block_end
        leave_kernel
end_function limb64_mldsa_avx2_candidates

        .set    marks, %rdx
        .set    selections, %r9
        .set    counts, %r10

// size_t select_var(int8_t *out, const int8_t *values, const unsigned char *accepted)
// Eight values at a time. Their verdicts are public, and choose the shuffle.
function limb64_mldsa_avx2_select_var
        lea     SYMBOL(limb64_mldsa_wide_selections)(here), selections
        lea     SYMBOL(limb64_mldsa_wide_counts)(here), counts
        lea     2 * SMALL_BYTES(a_ptr), block_end
        xor     accepted, accepted
1:      movzbl  (marks), %ecx
        vmovq   (a_ptr), v0_low
        vmovq   (selections, %rcx, 8), v1_low
        vpshufb v1_low, v0_low, v0_low
        vmovq   v0_low, (r_ptr, accepted)
        movzbl  (counts, %rcx), %ecx
        add     %rcx, accepted
        inc     marks
        loop_until a_ptr, 8, block_end
        ret
end_function limb64_mldsa_avx2_select_var

// ---- The challenge ----
//
// No place is an address. The first loop keeps a list of where each term is, in two vectors of
// bytes: step n moves any earlier term from its place j to i. The second makes two sets of 256 bits
// from the list, of the places that are used and of those with -1. The third widens their bits.

.set FINAL_PLACES, 0
.set USED, 64
.set MINUS, 96
.set FRAME, 128
        .set    signs, %rdx
        .set    tau, %rcx
        .set    turn, %r8
        .set    set_bytes, %r9
        name_vector ages0, 2            // each term's number less n, so negative once it is placed
        name_vector ages1, 3
        name_vector to_place, 4
        name_vector from_place, 5
        name_vector all_ones, 6

// Clobbers spare.
.macro  move_terms list, ages
        vpcmpeqb from_place, \list, spare
        vpand   \ages, spare, spare
        vpblendvb spare, to_place, \list, \list
        vpaddb  all_ones, \ages, \ages
.endm

// `bits` = each bit of byte `turn` of a set, at the top of a dword.
.macro  lift_bits bits, which
        vpbroadcastb \which(stack, turn), \bits
        vpsllvd .Llift_bits(here), \bits, \bits
.endm

// void challenge(poly *r, const unsigned char *places, uint64_t signs, size_t tau)
function limb64_mldsa_avx2_challenge
        open_frame FRAME
        vmovdqu (a_ptr), v0
        vmovdqu 32(a_ptr), v1
        vmovdqa .Lbyte_numbers(here), ages0
        fill_dwords ages1, 0x20202020
        vpaddb  ages0, ages1, ages1
        vpcmpeqb all_ones, all_ones, all_ones
        mov     $256, %eax
        sub     tau, %rax
        vmovd   %eax, to_place_low
        vpbroadcastb to_place_low, to_place
        xor     turn, turn
1:      vpbroadcastb (a_ptr, turn), from_place
        move_terms v0, ages0
        move_terms v1, ages1
        vpsubb  all_ones, to_place, to_place
        loop_until turn, 1, tau
        vmovdqu v0, FINAL_PLACES(stack)
        vmovdqu v1, FINAL_PLACES + 32(stack)

        clear_vector 0
        clear_vector 1
        vpsrld  $31, all_ones, v7
        xor     turn, turn
1:      movzbl  FINAL_PLACES(stack, turn), %eax
        fill_from_eax v2
        vpsubd  .Lfirst_bits(here), v2, v2
        vpsllvd v2, v7, v2              // 0 in every dword but the one that has the place
        shr     signs
        sbb     %eax, %eax
        fill_from_eax v3
        vpand   v2, v3, v3
        vpor    v2, v0, v0
        vpor    v3, v1, v1
        loop_until turn, 1, tau
        vmovdqu v0, USED(stack)
        vmovdqu v1, MINUS(stack)

        xor     turn, turn
        mov     $32, set_bytes
1:      lift_bits v0, USED
        lift_bits v1, MINUS
        vpsrld  $31, v0, v0
        vpsrad  $31, v1, v1
        vpor    v1, v0, v0
        vmovdqu v0, (r_ptr)
        add     $32, r_ptr
        loop_until turn, 1, set_bytes
        close_frame FRAME
        leave_kernel
end_function limb64_mldsa_avx2_challenge

#endif
