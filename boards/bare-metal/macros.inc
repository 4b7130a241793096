// What start.S and caches.S share.

// dst = the address of a symbol.
.macro  address_of dst, name
        adrp    \dst, \name
        add     \dst, \dst, :lo12:\name
.endm

// Branches to <prefix>1, <prefix>2 or <prefix>3 by the current exception level. Clobbers x0.
.macro  branch_by_level prefix
        mrs     x0, CurrentEL
        cmp     x0, #(2 << 2)
        b.lo    \prefix\()1
        b.eq    \prefix\()2
        b       \prefix\()3
.endm
