// Rows of products with BMI2 and ADX, for any number of limbs up to 12.
//
// A window of n limbs stays in registers, and each row adds to it on two carry chains: the low
// halves of its products on CF (adcx), the high halves on OF (adox). A row also moves the window
// down by one limb, at no cost, so every row uses the same registers.
//
// W = 2^64, R = W^n, and the low z limbs of p + 1 are zero. The file that includes this one sets
// .Ln to n and .Lz to z. A parameter `top` is the index of the window's highest limb, and a number
// in memory is passed as an offset and a base register.

// The window t, least significant limb first. From t6 on they are callee-saved.
        .set    t0, %r8
        .set    t1, %r9
        .set    t2, %r10
        .set    t3, %r11
        .set    t4, %rsi
        .set    t5, %rdi
        .set    t6, %rbx
        .set    t7, %r12
        .set    t8, %r13
        .set    t9, %r14
        .set    t10, %r15
        .set    t11, %rbp

        .set    factor, %rdx            // the implicit operand of mulx
        .set    lo, %rax                // the low half of a product
        .set    lo32, %eax
        .set    out, %rcx               // the limb that a row moves out of the window
        .set    hi, %rcx                // or else the high half of a product
        .set    stack, %rsp
        .set    here, %rip              // the base of a constant

// The arguments. The window overwrites the first two, and a row the other two.
        .set    arg1, %rdi
        .set    arg2, %rsi
        .set    arg3, %rdx
        .set    arg4, %rcx

// adox takes no immediate, and no register is free to hold a zero.
        read_only_data
        .p2align 3
zero_limb:
        .quad   0

// ---- The window ---------------------------------------------------------------------------------

// Expands `step j, j - 1, arguments` for from <= j < to.
.macro  for_limbs from, to, step, arguments:vararg
        .set    .Lj, \from
        .rept   (\to) - (\from)
        \step   %(.Lj), %(.Lj - 1), \arguments
        .set    .Lj, .Lj + 1
        .endr
.endm

// Applies `action` to `reg` if it is callee-saved register t[index] of a window of `width` limbs.
.macro  if_in_window action, width, index, reg
        .if     \width - \index >= 1
        \action \reg
        .endif
.endm

// Saves and restores the callee-saved registers among t[0 .. width - 1].
.macro  save_window width
        if_in_window save_register, \width, 6, rbx
        if_in_window save_register, \width, 7, r12
        if_in_window save_register, \width, 8, r13
        if_in_window save_register, \width, 9, r14
        if_in_window save_register, \width, 10, r15
        if_in_window save_register, \width, 11, rbp
.endm

.macro  restore_window width
        if_in_window restore_register, \width, 11, rbp
        if_in_window restore_register, \width, 10, r15
        if_in_window restore_register, \width, 9, r14
        if_in_window restore_register, \width, 8, r13
        if_in_window restore_register, \width, 7, r12
        if_in_window restore_register, \width, 6, rbx
.endm

// CF = OF = 0. The row that follows then need not wait for the carries of the one before.
.macro  clear_carries
        xor     lo32, lo32
.endm

// Steps for for_limbs, between the window and memory.
.macro  load_limb j, below, at, base
        mov     (\at + 8 * \j)(\base), t\j
.endm

.macro  store_limb j, below, at, base
        mov     t\j, (\at + 8 * \j)(\base)
.endm

// One limb of a sum or difference: `first` (add, sub) for limb 0, and `later` (adc, sbb) above it.
.macro  chain_limb j, below, first, later, at, base
        .if     \j == 0
        \first  (\at)(\base), t\j
        .else
        \later  (\at + 8 * \j)(\base), t\j
        .endif
.endm

// t = x, x = t, t += x and t -= x, for n limbs x in memory.
.macro  load_window at, base
        for_limbs 0, .Ln, load_limb, \at, \base
.endm

.macro  store_window at, base
        for_limbs 0, .Ln, store_limb, \at, \base
.endm

.macro  add_to_window at, base
        for_limbs 0, .Ln, chain_limb, add, adc, \at, \base
.endm

.macro  subtract_from_window at, base
        for_limbs 0, .Ln, chain_limb, sub, sbb, \at, \base
.endm

// ---- Rows ---------------------------------------------------------------------------------------
//
// Each clobbers lo and the flags. Limb j of x goes with t[j]. A list of limbs in parentheses is one
// number, most significant first.

.macro  first_row_limb j, below, at, base
        mulx    (\at + 8 * \j)(\base), lo, t\j
        .if     \j == 1
        add     lo, t\below
        .else
        adc     lo, t\below
        .endif
.endm

// (t[top] .. t[0], out) = factor * x, for top >= 1.
.macro  first_row top, at, base
        mulx    (\at)(\base), out, t0
        for_limbs 1, \top+1, first_row_limb, \at, \base
        adc     $0, t\top
.endm

// t[j - 1] takes over what t[j] held, which frees t[j] for the high half of its product.
.macro  row_limb j, below, at, base
        adox    t\j, t\below
        mulx    (\at + 8 * \j)(\base), lo, t\j
        adcx    lo, t\below
.endm

// (t[top] .. t[bottom], into) = (t[top] .. t[bottom]) + factor * x. The sum always fits.
.macro  row into, bottom, top, at, base
        clear_carries
        mov     t\bottom, \into
        mulx    (\at + 8 * \bottom)(\base), lo, t\bottom
        adcx    lo, \into
        for_limbs \bottom+1, \top+1, row_limb, \at, \base
        adcx    zero_limb(here), t\top
        adox    zero_limb(here), t\top
.endm

.macro  reduction_limb j, below, p_plus_1
        mulx    (\p_plus_1 + 8 * \j)(here), lo, hi
        adcx    lo, t\below
        adox    hi, t\j
.endm

// t = ((t, out) + out * p) / W = t + out * (p + 1) / W, which must be below R. As p = -1 mod W,
// the limb `out` is its own Montgomery quotient. Clobbers factor and out.
//
// This takes n - z products. The odd part of p + 1 can be a limb shorter, but using it takes one
// more row and a double shift in each, which is more instructions than it saves.
.macro  reduction_row top, p_plus_1
        mov     out, factor
        clear_carries
        for_limbs .Lz, .Ln, reduction_limb, \p_plus_1
        adc     $0, t\top
.endm

.macro  move_down j, below, unused
        mov     t\j, t\below
.endm

.macro  lone_reduction_products below, bottom, top, p_plus_1
        row     t\below, \bottom, \top, \p_plus_1, here
.endm

// t = (t + t[0] * p) / W: a reduction row that also moves the window down, for use where no product
// row does. Clobbers factor, but not out.
.macro  lone_reduction_row top, p_plus_1
        mov     t0, factor
        for_limbs 1, .Lz, move_down
        lone_reduction_products %(.Lz - 1), %(.Lz), \top, \p_plus_1
.endm
