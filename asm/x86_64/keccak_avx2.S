// Keccak-f[1600] for the strategy `avx2`. Every kernel is
//
//      void kernel(limb64_keccak_state *states)
//
// and permutes as many adjacent states as its name says.
//
// The lanes stay in memory, and a row of chi's results replaces the five lanes that it was made of.
// Each lane so keeps to its column, and is back in its place after four rounds.

#include "asm/x86_64/asm.inc"

#if LIMB64_BUILDS(KECCAK, AVX2)

#include "asm/keccak_lanes.inc"

        import  SYMBOL(limb64_keccak_round_constants)

#define lanes %rdi                      // points at lane 12, for short displacements
#define constant %rsi                   // points at the next round constant

// SLOT = the place of lane `number` after `done` rounds.
.macro  find_slot number, done
  .set SLOT, \number
  .rept \done
    .set SLOT, SLOT % 5 + (SLOT + SLOT / 5 * 2) % 5 * 5
  .endr
  .set SLOT, SLOT - 12
.endm

// All rounds, by the macro `round`. Clobbers rax.
.macro  all_rounds round
        lea     SYMBOL(limb64_keccak_round_constants)(%rip), constant
1:
  .irp done, 0, 1, 2, 3
        \round  \done
  .endr
        add     $4 * 8, constant
        lea     SYMBOL(limb64_keccak_round_constants) + 8 * ROUNDS(%rip), %rax
        cmp     %rax, constant
        jne     1b
.endm

// ---- One state, in the general registers ----
//
// This is faster than one state in vectors. AVX2 does not imply BMI, so there is no `andn`. Six
// lanes are kept complemented instead, which turns most of chi's terms into a plain `and` or `or`.

.set COMPLEMENTED, 0x121106             // lanes 1, 2, 8, 12, 17 and 20
#define IS_COMPLEMENTED(i) ((COMPLEMENTED >> (i)) % 2)
#define ODD_COLUMN(x) (((x) % 5 + 6) / 10 ^ 1) // all but column 4 hold an odd number of them
#define FLIPPED_BY_THETA(i) (IS_COMPLEMENTED(i) ^ ODD_COLUMN((i) + 4) ^ ODD_COLUMN((i) + 1))
#define FLIPPED_BEFORE_CHI(row, x) FLIPPED_BY_THETA(PI_SOURCE((row) + (x) % 5))

// r8-r12 hold the parities, and then a row. What theta adds to a column:
.macro  with_theta op, x, register
  .if \x == 0
        \op     %rbx, %r\register
  .elseif \x == 1
        \op     %rcx, %r\register
  .elseif \x == 2
        \op     %rdx, %r\register
  .elseif \x == 3
        \op     %rbp, %r\register
  .else
        \op     %r13, %r\register
  .endif
.endm

.macro  with_slot op, register
        \op     8 * SLOT(lanes), %r\register
.endm

.macro  word_theta result, before, after
        mov     %r\after, %\result
        rol     $1, %\result
        xor     %r\before, %\result
.endm

// Theta, rho and pi: fetches lane `source` into r<register>.
.macro  word_fetch register, source, done
        find_slot \source, \done
        with_slot mov, \register
        with_theta xor, %(\source % 5), \register
  .if RHO_\source
        rol     $RHO_\source, %r\register
  .endif
.endm

// rax = own ^ (~next & last). The flags tell which of `next` and `last` are complemented, and
// whether the term must be.
.macro  word_chi own, next, last, next_flag, last_flag, term_flag
  .if \next_flag - \last_flag
        mov     %r\next, %rax
    .if \next_flag
        and     %r\last, %rax
    .else
        or      %r\last, %rax
    .endif
    .if \last_flag - \term_flag
        not     %rax
    .endif
  .elseif \next_flag - \term_flag
        mov     %r\last, %rax
        not     %rax
    .if \term_flag
        or      %r\next, %rax
    .else
        and     %r\next, %rax
    .endif
  .else
        mov     %r\next, %rax
        not     %rax
    .if \term_flag
        or      %r\last, %rax
    .else
        and     %r\last, %rax
    .endif
  .endif
        xor     %r\own, %rax
.endm

.macro  word_result row, x, done
  .set NEXT_FLAG, FLIPPED_BEFORE_CHI(\row, \x + 1)
  .set LAST_FLAG, FLIPPED_BEFORE_CHI(\row, \x + 2)
  .set TERM_FLAG, FLIPPED_BEFORE_CHI(\row, \x) ^ IS_COMPLEMENTED(\row + \x)
        word_chi %(8 + \x), %(8 + (\x + 1) % 5), %(8 + (\x + 2) % 5), NEXT_FLAG, LAST_FLAG, TERM_FLAG
  .if \row + \x == 0
        xor     8 * \done(constant), %rax
  .endif
        find_slot %(\row + \x), %(\done + 1)
        mov     %rax, 8 * SLOT(lanes)
.endm

.macro  word_round done
  .irp row, 0, 5, 10, 15, 20
    .irp column, 0, 1, 2, 3, 4
        find_slot %(\row + \column), \done
      .if \row
        with_slot xor, %(8 + \column)
      .else
        with_slot mov, %(8 + \column)
      .endif
    .endr
  .endr
        word_theta rbx, 12, 9
        word_theta rcx, 8, 10
        word_theta rdx, 9, 11
        word_theta rbp, 10, 12
        word_theta r13, 11, 8
  .irp row, 0, 5, 10, 15, 20
    .irp column, 0, 1, 2, 3, 4
        word_fetch %(8 + \column), %(PI_SOURCE(\row + \column)), \done
    .endr
    .irp column, 0, 1, 2, 3, 4
        word_result \row, \column, \done
    .endr
  .endr
.endm

.macro  complement_lanes
  .set LANE, 0
  .rept 25
    .if IS_COMPLEMENTED(LANE)
        notq    8 * (LANE - 12)(lanes)
    .endif
    .set LANE, LANE + 1
  .endr
.endm

function limb64_keccak_avx2_x1
  .irp register, rbx, rbp, r12, r13
        save_register \register
  .endr
        add     $8 * 12, lanes
        complement_lanes
        all_rounds word_round
        complement_lanes
  .irp register, r13, r12, rbp, rbx
        restore_register \register
  .endr
        ret
end_function limb64_keccak_avx2_x1

// ---- Four states, one in each quarter of the vector registers ----
//
// Registers are passed by number. Three groups of five have one for each column:

.set PARITY, 0                          // summed while the round before makes its results
.set THETA, 5
.set ROW, 10
#define spare %ymm15

        read_only_data
        .p2align 5
.Lrotate_8:
        .quad   0x0605040302010007, 0x0e0d0c0b0a09080f, 0x0605040302010007, 0x0e0d0c0b0a09080f
.Lrotate_56:
        .quad   0x0007060504030201, 0x080f0e0d0c0b0a09, 0x0007060504030201, 0x080f0e0d0c0b0a09

.macro  vector_theta result, before, after
        vpsrlq  $63, %ymm\after, spare
        vpaddq  %ymm\after, %ymm\after, %ymm\result
        vpor    spare, %ymm\result, %ymm\result
        vpxor   %ymm\before, %ymm\result, %ymm\result
.endm

// Theta, rho and pi: fetches lane `source`.
.macro  vector_fetch result, theta, source, done
        find_slot \source, \done
        vpxor   32 * SLOT(lanes), %ymm\theta, %ymm\result
  .if RHO_\source == 8
        vpshufb .Lrotate_8(%rip), %ymm\result, %ymm\result
  .elseif RHO_\source == 56
        vpshufb .Lrotate_56(%rip), %ymm\result, %ymm\result
  .elseif RHO_\source
        vpsrlq  $64 - RHO_\source, %ymm\result, spare
        vpsllq  $RHO_\source, %ymm\result, %ymm\result
        vpor    spare, %ymm\result, %ymm\result
  .endif
.endm

// Chi and iota for lane `number`. The first row's results start the parities.
.macro  vector_result number, parity, own, next, last, done
        find_slot \number, %(\done + 1)
  .if \number < 5
        vpandn  %ymm\last, %ymm\next, %ymm\parity
        vpxor   %ymm\own, %ymm\parity, %ymm\parity
    .if \number == 0
        vpbroadcastq 8 * \done(constant), spare
        vpxor   spare, %ymm\parity, %ymm\parity
    .endif
        vmovdqa %ymm\parity, 32 * SLOT(lanes)
  .else
        vpandn  %ymm\last, %ymm\next, spare
        vpxor   %ymm\own, spare, spare
        vmovdqa spare, 32 * SLOT(lanes)
        vpxor   spare, %ymm\parity, %ymm\parity
  .endif
.endm

.macro  vector_round done
  .irp column, 0, 1, 2, 3, 4
        vector_theta %(THETA + \column), %(PARITY + (\column + 4) % 5), %(PARITY + (\column + 1) % 5)
  .endr
  .irp row, 0, 5, 10, 15, 20
    .irp column, 0, 1, 2, 3, 4
      .set LANE, PI_SOURCE(\row + \column)
        vector_fetch %(ROW + \column), %(THETA + LANE % 5), %(LANE), \done
    .endr
    .irp column, 0, 1, 2, 3, 4
        vector_result %(\row + \column), %(PARITY + \column), %(ROW + \column), %(ROW + (\column + 1) % 5), %(ROW + (\column + 2) % 5), \done
    .endr
  .endr
.endm

// The addresses of the states.
#define state0 %r8
#define state1 %r9
#define state2 %r10
#define state3 %r11

// Puts `spare` in the place of lane `number`, and adds it to its column's parity.
.macro  keep_lane number, parity
        vmovdqa spare, 32 * (\number - 12)(lanes)
  .if \number < 5
        vmovdqa spare, %ymm\parity
  .else
        vpxor   spare, %ymm\parity, %ymm\parity
  .endif
.endm

// Gathers the two lanes from `number` on of all states. With `both` at 0 it keeps only the second.
.macro  gather_lanes number, both
        vmovdqu 8 * \number(state0), %xmm10
        vmovdqu 8 * \number(state1), %xmm11
        vinserti128 $1, 8 * \number(state2), %ymm10, %ymm10
        vinserti128 $1, 8 * \number(state3), %ymm11, %ymm11
  .if \both
        vpunpcklqdq %ymm11, %ymm10, spare
        keep_lane \number, %(PARITY + \number % 5)
  .endif
        vpunpckhqdq %ymm11, %ymm10, spare
        keep_lane %(\number + 1), %(PARITY + (\number + 1) % 5)
.endm

.macro  scatter_lanes number
        vmovdqa 32 * (\number - 12)(lanes), spare
        vpunpcklqdq 32 * (\number - 11)(lanes), spare, %ymm10
        vpunpckhqdq 32 * (\number - 11)(lanes), spare, %ymm11
        vmovdqu %xmm10, 8 * \number(state0)
        vmovdqu %xmm11, 8 * \number(state1)
        vextracti128 $1, %ymm10, 8 * \number(state2)
        vextracti128 $1, %ymm11, 8 * \number(state3)
.endm

.set VECTOR_FRAME, 4 * STATE_BYTES + 24 // with room to align it

// Permutes the states at state0 to state3. One state may be named several times.
local_function limb64_keccak_avx2_any_four
        open_frame VECTOR_FRAME
        lea     32 * 12 + 24(%rsp), lanes
        and     $-32, lanes
  .irp number, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22
        gather_lanes \number, 1
  .endr
        gather_lanes 23, 0
        all_rounds vector_round
  .irp number, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 23
        scatter_lanes \number
  .endr
        vzeroupper
        close_frame VECTOR_FRAME
        ret
end_function limb64_keccak_avx2_any_four

.macro  several_states name, count
function \name
        mov     %rdi, state0
        lea     STATE_BYTES(%rdi), state1
        lea     STATE_BYTES * (2 % \count)(%rdi), state2
        lea     STATE_BYTES * (3 % \count)(%rdi), state3
        jmp     SYMBOL(limb64_keccak_avx2_any_four)
end_function \name
.endm

        several_states limb64_keccak_avx2_x2, 2
        several_states limb64_keccak_avx2_x3, 3
        several_states limb64_keccak_avx2_x4, 4

#endif
