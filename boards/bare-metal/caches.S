// Turns the caches on and off. With its MMU off a core caches no data, and runs many times slower.
// The map is one table of eight 512 MiB blocks, each at its own address.

#include "boards/bare-metal/macros.inc"

#define BLOCK_SHIFT 29
#define BLOCKS 8
#define MAIR 0x00ff                     // attribute 0: write-back memory; 1: a device
#define TCR 0x80807520                  // 32-bit addresses, 64 KiB pages, cached walks, TTBR0 alone
#define RAM_BLOCK 0x701                 // accessed, inner shareable, attribute 0
#define DEVICE_ATTRIBUTE 0x004
#define NEVER_EXECUTE (1 << 54)
#define NEVER_EXECUTE_AT_EL1 (1 << 53)
#define RES1_ABOVE_EL1 0x040            // AP[1], which at EL1 would open the block to EL0
#define SCTLR_MMU_AND_CACHES 0x1005     // M, C and I

// Writes back and forgets the data cache's lines from `start` up to `end`, and touches no other
// memory. Clobbers start, x9 and x10.
.macro  flush_range start, end
        mrs     x9, ctr_el0
        ubfx    x9, x9, #16, #4         // log2 of the words in the shortest line
        mov     x10, #4
        lsl     x9, x10, x9
        sub     x10, x9, #1
        bic     \start, \start, x10
1:      dc      civac, \start
        add     \start, \start, x9
        cmp     \start, \end
        b.lo    1b
        dsb     sy
.endm

// The same for all of this program, stack included. Clobbers x9 to x12.
.macro  flush_program
        address_of x11, _start
        address_of x12, stack_top
        flush_range x11, x12
.endm

// Turns on the MMU and the caches of one level, and returns.
.macro  turn_on level, whole_tlb
.Lturn_on\level:
        mov     x0, #MAIR
        msr     mair_el\level, x0
        movz    x0, #(TCR & 0xffff)
        movk    x0, #(TCR >> 16), lsl #16
        msr     tcr_el\level, x0
        address_of x0, blocks
        msr     ttbr0_el\level, x0
        tlbi    \whole_tlb
        ic      iallu
        dsb     sy
        isb
        mrs     x0, sctlr_el\level
        mov     x1, #SCTLR_MMU_AND_CACHES
        orr     x0, x0, x1
        msr     sctlr_el\level, x0
        isb
        ret
.endm

// Turns them off again. Clobbers x0 and x1.
.macro  turn_off level
.Lturn_off\level:
        mrs     x0, sctlr_el\level
        mov     x1, #SCTLR_MMU_AND_CACHES
        bic     x0, x0, x1
        msr     sctlr_el\level, x0
        isb
        b       .Lhand_over
.endm

index           .req x1
entry           .req x2
ram_entry       .req x3
device_entry    .req x4
first_ram_block .req x5
last_ram_block  .req x6
table           .req x7

// void board_caches_on(void)
//
// A block that holds any RAM is cached, and the others are devices.
        .section .text.board_caches_on, "ax", @progbits
        .globl  board_caches_on
        .type   board_caches_on, @function
board_caches_on:
        mov     ram_entry, #RAM_BLOCK
        mov     device_entry, #(RAM_BLOCK | DEVICE_ATTRIBUTE)
        orr     device_entry, device_entry, #NEVER_EXECUTE
        mrs     x0, CurrentEL
        cmp     x0, #(1 << 2)
        b.ne    2f
        orr     device_entry, device_entry, #NEVER_EXECUTE_AT_EL1
        b       3f
2:      orr     ram_entry, ram_entry, #RES1_ABOVE_EL1
        orr     device_entry, device_entry, #RES1_ABOVE_EL1

3:      address_of first_ram_block, ram_start
        address_of last_ram_block, ram_end
        sub     last_ram_block, last_ram_block, #1
        lsr     first_ram_block, first_ram_block, #BLOCK_SHIFT
        lsr     last_ram_block, last_ram_block, #BLOCK_SHIFT
        address_of table, blocks
        mov     index, #0
4:      cmp     index, first_ram_block
        ccmp    last_ram_block, index, #0, hs
        csel    entry, ram_entry, device_entry, hs
        orr     entry, entry, index, lsl #BLOCK_SHIFT
        str     entry, [table, index, lsl #3]
        add     index, index, #1
        cmp     index, #BLOCKS
        b.lo    4b

        dsb     sy
        flush_program                   // an earlier stage's lines would hide what we have written
        branch_by_level .Lturn_on
        turn_on 1, vmalle1
        turn_on 2, alle2
        turn_on 3, alle3
        .size   board_caches_on, . - board_caches_on

program         .req x4
program_end     .req x5

// _Noreturn void board_start(uint64_t address, uint64_t length)
//
// Nothing may touch the stack once the caches are off, since its lines are not yet in memory.
        .section .text.board_start, "ax", @progbits
        .globl  board_start
        .type   board_start, @function
board_start:
        mov     program, x0
        add     program_end, x0, x1
        branch_by_level .Lturn_off
        turn_off 1
        turn_off 2
        turn_off 3
.Lhand_over:
        mov     x0, program
        flush_range x0, program_end
        flush_program
        ic      iallu
        dsb     sy
        isb
        address_of x0, board_device_tree
        ldr     x0, [x0]
        mov     x1, #0
        mov     x2, #0
        mov     x3, #0
        br      program
        .size   board_start, . - board_start

        .section .bss.blocks, "aw", @nobits
        .p2align 6
blocks: .zero   8 * BLOCKS

        .section .note.GNU-stack, "", @progbits
