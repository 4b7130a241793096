// How the comb of a word strategy selects its entries. A finish has four products, and makes
// `select_quarter` 0 to 3 beside them. The next addition starts with `take_selected`, which leaves
// the entry in CHOSEN and the digit in comb_digit. All 16 entries of the row are read.
// In a build whose C uses no vector register, take_selected does all of that by itself.

#ifndef LIMB64_ASM_AARCH64_WORDS_SELECT_INC
#define LIMB64_ASM_AARCH64_WORDS_SELECT_INC

#include "asm/aarch64/common/vectors.inc"
#include "asm/aarch64/kummer/comb_walk.inc"

// The products leave the vector unit idle. An entry is read into v16 and up, and a mask keeps it in
// v0 and up.
#define ENTRY_VECTORS ((3 * WORDS + 1) / 2)
entry_numbers   .req v24                        // the bytes 0 to 15
entry_masks     .req v25                        // a byte of ones for the entry that is wanted
entry_mask      .req v26

// Once, before the first finish. Clobbers x9 and x10.
.macro  prepare_selection
#if C_USES_VECTORS
        mov     x9, #0x0100
        movk    x9, #0x0302, lsl #16
        movk    x9, #0x0504, lsl #32
        movk    x9, #0x0706, lsl #48
        orr     x10, x9, #0x0808080808080808
        fmov    d24, x9
        mov     entry_numbers.d[1], x10
#endif
.endm

// Reads the entry at comb_row into the vectors from `first` on, and moves past it.
.macro  read_entry_vectors first
        OP(ld1 {V(\first).2d-V(\first + 3).2d}, [comb_row], #64)
    .if WORDS == 4
        OP(ld1 {V(\first + 4).2d-V(\first + 5).2d}, [comb_row], #32)
    .else
        OP(ld1 {V(\first + 4).2d-V(\first + 6).2d}, [comb_row], #48)
        OP(ld1 {V(\first + 7).1d}, [comb_row], #8)
    .endif
.endm

.macro  keep_entry_if_wanted number
        read_entry_vectors 16
        OP(dup entry_mask.16b, entry_masks.b[N(\number)])
        for     m, 0, ENTRY_VECTORS, OP(bit V(m).16b, V(16 + m).16b, entry_mask.16b)
.endm

// Clobbers x26-x28.
.macro  select_quarter quarter
#if C_USES_VECTORS
    .if \quarter == 0
        walk_load_digit
        and     w28, comb_digit_w, #LIMB64_COMB_ENTRIES - 1
        dup     entry_masks.16b, w28
        cmeq    entry_masks.16b, entry_masks.16b, entry_numbers.16b
        read_entry_vectors 0
        for     i, 1, 4, keep_entry_if_wanted i
    .else
        ldr     comb_row, [sp, #NEXT_ROW]
        add     comb_row, comb_row, #4 * \quarter * 8 * 3 * WORDS
        for     i, 0, 4, keep_entry_if_wanted 4 * \quarter + i
    .endif
#endif
.endm

// From the vectors it goes by way of the 2 ENTRY_VECTORS words from an even `slot` on.
.macro  take_selected slot
        walk_load_digit
#if C_USES_VECTORS
        store_vector_range 0, ENTRY_VECTORS, sp, 8 * (\slot)
        load    CHOSEN, 3 * WORDS, sp, \slot
#else
        select_in_registers
#endif
.endm

#endif
