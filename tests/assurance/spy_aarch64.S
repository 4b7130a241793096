// The spies of spy.h. They pass on x0-x7, and return x0 and x1.
#include "tests/assurance/spy.h"

.macro  spy name, kind
        .section .rodata
1:      .asciz  "\name"
        .data
2:      .quad   1b, __real_\name, \kind, 0, __wrap_\name
        .text
        .globl  __wrap_\name
__wrap_\name:
        adrp    x16, 2b
        add     x16, x16, :lo12:2b
        b       watch
.endm

// Loads or stores the kept registers at x17 + `at`. Clobbers x9.
.macro  kept op, at
        add     x9, x17, #\at
        \op     x18, x19, [x9]
        \op     x20, x21, [x9, #16]
        \op     x22, x23, [x9, #32]
        \op     x24, x25, [x9, #48]
        \op     x26, x27, [x9, #64]
        \op     x28, x29, [x9, #80]
        \op     d8, d9, [x9, #96]
        \op     d10, d11, [x9, #112]
        \op     d12, d13, [x9, #128]
        \op     d14, d15, [x9, #144]
.endm
#define AT_SP 160
#define AT_RETURN 168
#define AT_SPY 176

.macro  address_state
        adrp    x17, spy_state
        add     x17, x17, :lo12:spy_state
.endm

        .data
        .p2align 3
        .globl  spies
spies:
#include "spies.inc"
        .data
        .quad   0

// x16 is the spy.
        .text
watch:
        address_state
        ldr     x9, [x17, #STATE_CLOCK]
        add     x9, x9, #1
        str     x9, [x17, #STATE_CLOCK]
        str     x9, [x16, #SPY_CALLED_AT]
        ldr     x9, [x16, #SPY_KIND]
        ldr     x10, [x17, #STATE_STACK]
        cmp     x9, #SPY_ASSEMBLY
        ccmp    x10, #0, #4, eq
        b.ne    1f
        ldr     x16, [x16, #SPY_FUNCTION]
        br      x16

1:      kept    stp, STATE_CALLER
        mov     x9, sp
        str     x9, [x17, #STATE_CALLER + AT_SP]
        str     x30, [x17, #STATE_CALLER + AT_RETURN]
        str     x16, [x17, #STATE_CALLER + AT_SPY]
        str     xzr, [x17, #STATE_STACK]        // a call within this one goes straight through
        str     x10, [x17, #STATE_BEFORE + AT_SP]
        kept    ldp, STATE_BEFORE
        mov     sp, x10
        ldr     x9, [x16, #SPY_FUNCTION]
        blr     x9

        address_state
        kept    stp, STATE_AFTER
        mov     x9, sp
        str     x9, [x17, #STATE_AFTER + AT_SP]
        kept    ldp, STATE_CALLER
        ldr     x9, [x17, #STATE_BEFORE + AT_SP]
        str     x9, [x17, #STATE_STACK]
        ldr     x9, [x17, #STATE_CALLER + AT_SP]
        ldr     x30, [x17, #STATE_CALLER + AT_RETURN]
        sub     sp, x9, #32
        stp     x0, x1, [sp]
        str     x30, [sp, #16]
        ldr     x0, [x17, #STATE_CALLER + AT_SPY]
        bl      spy_inspect
        ldr     x30, [sp, #16]
        ldp     x0, x1, [sp], #32
        ret

        .section .note.GNU-stack, "", @progbits
