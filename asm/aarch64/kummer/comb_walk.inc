// What the combs of all strategies share: their walk through the digits and the rows, and the
// selection of an entry in general registers.
//
// An addition and a doubling each make four values E, F, G and H, and *finish* alike, with
//
//      (X : Y : Z : T) = (EF : GH : FG : EH)
//
// A finish leaves some units of the core idle, so those select the entry for the next addition
// meanwhile. A comb therefore starts with a finish too, of (E, F, G, H) = (0, factor, 1, factor).

#ifndef LIMB64_ASM_AARCH64_COMB_WALK_INC
#define LIMB64_ASM_AARCH64_COMB_WALK_INC

#include "asm/aarch64/common/limbs.inc"

// The walk is six words of the frame, from sp + WALK on. They are all public.
#define NEXT_DIGIT (WALK + 0)                   /* an address */
#define NEXT_ROW (WALK + 8)
#define ROWS_LEFT (WALK + 16)                   /* in this pass */
#define PASSES_LEFT (WALK + 24)
#define FIRST_ROW (WALK + 32)
#define ROW_COUNT (WALK + 40)
        .set    WALK_BYTES, 48

// Starts the walk from the kernel's arguments x1 to x4.
.macro  walk_start
        stp     x1, x2, [sp, #NEXT_DIGIT]
        stp     x3, x4, [sp, #ROWS_LEFT]
        stp     x2, x3, [sp, #FIRST_ROW]
.endm

// Counts an addition. After the very last one it stays on that digit, so that the finish selects an
// entry that exists. Clobbers x0-x4 and the flags.
.macro  walk_advance
        ldp     x0, x1, [sp, #NEXT_DIGIT]
        ldp     x2, x3, [sp, #ROWS_LEFT]
        ldr     x4, [sp, #FIRST_ROW]
        add     x1, x1, #8 * 3 * WORDS * LIMB64_COMB_ENTRIES
        subs    x2, x2, #1
        csel    x1, x4, x1, eq
        cset    x4, eq
        subs    x3, x3, x4
        cinc    x0, x0, ne
        stp     x0, x1, [sp, #NEXT_DIGIT]
        stp     x2, x3, [sp, #ROWS_LEFT]
.endm

// After a finish: branches to the next addition or to the end, or else starts a pass and goes on to
// its doubling. Clobbers x0 and x1.
.macro  walk_branch to_addition, to_end
        ldp     x0, x1, [sp, #ROWS_LEFT]
        cbnz    x0, \to_addition
        cbz     x1, \to_end
        ldr     x0, [sp, #ROW_COUNT]
        str     x0, [sp, #ROWS_LEFT]
.endm

comb_row        .req x26
comb_digit      .req x27                        // secret
comb_digit_w    .req w27
entries_away    .req x28                        // from the entry being read to the one wanted

.macro  walk_load_digit
        ldp     comb_digit, comb_row, [sp, #NEXT_DIGIT]
        ldrb    comb_digit_w, [comb_digit]
.endm

// The register ranges of a selection.
        .set    CHOSEN, 0                       // y + x, y - x and 2dxy
        .set    PASSED, 15                      // up to eight words of the entry being read

// CHOSEN = the entry that the digit names, without its sign. It reads the whole row. Clobbers
// PASSED, comb_row, entries_away and the flags.
.macro  select_in_registers
        and     entries_away, comb_digit, #LIMB64_COMB_ENTRIES - 1
        load    CHOSEN, 3 * WORDS, comb_row, 0
        for     .Lentry, 1, LIMB64_COMB_ENTRIES, select_entry_if_wanted %(.Lentry % 4)
.endm

// The next entry, which is number `nth` of a group of four.
.macro  select_entry_if_wanted nth
    .if \nth == 0
        add     comb_row, comb_row, #4 * 8 * 3 * WORDS
    .endif
        load    PASSED, 8, comb_row, 3 * WORDS * \nth
        subs    entries_away, entries_away, #1
        select_limbs CHOSEN, PASSED, CHOSEN, 8, eq
        load    PASSED, 3 * WORDS - 8, comb_row, 3 * WORDS * \nth + 8
        select_limbs CHOSEN + 8, PASSED, CHOSEN + 8, 3 * WORDS - 8, eq
.endm

#endif
