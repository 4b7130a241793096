// The spies of spy.h. They pass on the six argument registers, and return rax and rdx.
#include "tests/assurance/spy.h"

.macro  spy name, kind
        .section .rodata
1:      .asciz  "\name"
        .data
2:      .quad   1b, __real_\name, \kind, 0, __wrap_\name
        .text
        .globl  __wrap_\name
__wrap_\name:
        lea     2b(%rip), %r11
        jmp     watch
.endm

#define STATE(offset) spy_state + offset(%rip)

// Stores and loads the kept registers at spy_state + `at`.
.macro  store_kept at
  .set place, \at
  .irp reg, rbx, rbp, r12, r13, r14, r15, rsp
        mov     %\reg, STATE(place)
    .set place, place + 8
  .endr
.endm

.macro  load_kept at
  .set place, \at
  .irp reg, rbx, rbp, r12, r13, r14, r15, rsp
        mov     STATE(place), %\reg
    .set place, place + 8
  .endr
.endm
#define AT_SP 48
#define AT_SPY 56

        .data
        .p2align 3
        .globl  spies
spies:
#include "spies.inc"
        .data
        .quad   0

// r11 is the spy.
        .text
watch:
        incq    STATE(STATE_CLOCK)
        mov     STATE(STATE_CLOCK), %r10
        mov     %r10, SPY_CALLED_AT(%r11)
        mov     STATE(STATE_STACK), %r10
        cmpq    $(SPY_ASSEMBLY), SPY_KIND(%r11)
        jne     1f
        test    %r10, %r10
        jnz     2f
1:      jmp     *SPY_FUNCTION(%r11)

2:      store_kept STATE_CALLER
        mov     %r11, STATE(STATE_CALLER + AT_SPY)
        movq    $0, STATE(STATE_STACK)          // a call within this one goes straight through
        mov     %r10, STATE(STATE_BEFORE + AT_SP)
        load_kept STATE_BEFORE
        call    *SPY_FUNCTION(%r11)

        store_kept STATE_AFTER
        load_kept STATE_CALLER
        mov     STATE(STATE_BEFORE + AT_SP), %r10
        mov     %r10, STATE(STATE_STACK)
        push    %rax
        push    %rdx
        push    %rdx                            // aligns the stack
        mov     STATE(STATE_CALLER + AT_SPY), %rdi
        call    spy_inspect
        pop     %rdx
        pop     %rdx
        pop     %rax
        ret

        .section .note.GNU-stack, "", @progbits
