// A round of Keccak on one state in the general registers.
//
// A logical instruction can rotate its last operand, so a lane may owe its rotation until it is
// used. These are the lazy rotations of Becker and Kannwischer, "Hybrid scalar/vector
// implementations of Keccak and SPHINCS+ on AArch64". Each saves an instruction, but makes several
// others rotate. A kernel sets LAZY_LANES, the count of lazy lanes at the end of each row:
//
//      0       for the M1, which splits an instruction that rotates in two
//      2       for the Cortex-A72, which has one pipe for them. Chi's results then owe nothing
//      5       beside a vector round in NEON. Chi's results owe their rotations to the next theta
//
// The first row has at most two lazy lanes. So it owes nothing after chi, and nor do the parities,
// which start from it.

        name_registers lane, 0,  x0, x1, x2, x3, x4
        name_registers lane, 5,  x5, x6, x7, x8, x9
        name_registers lane, 10, x10, x11, x12, x13, x14
        name_registers lane, 15, x15, x16, x17, x19, x20
        name_registers lane, 20, x21, x22, x23, x24, x25

// Theta needs six registers and has four, so lanes 1 and 6 wait in the frame meanwhile. A column's
// parity, and then what theta adds to a column:
parity0         .req x26
parity1         .req x27
parity2         .req x28
parity3         .req x30
parity4         .req x6
theta0          .req x1
theta1          .req x26
theta2          .req x27
theta3          .req x28
theta4          .req x30
old_lane1       .req x28                // back from the frame, once columns 3 and 4 are done
old_lane6       .req x30
// After theta:
term0           .req x26
term1           .req x27
term2           .req x28
constant        .req x30                // iota's, until the round ends

// The frame.
        .set    SAVED_AT, 0                     // x19-x28
        .set    LINK_AT, 80                     // x30
        .set    STATE_AT, 88                    // the address of the state
        .set    WAITING_AT, 96                  // lanes 1 and 6
        .set    CONSTANTS_AT, 112               // the addresses of the next constant and of the end
        .set    GENERAL_FRAME, 128

// ---- Theta and pi ------------------------------------------------------------------------------

// OWED = the rotation to the left that a lane owes between rounds.
.macro  keccak_owed number
        .set    OWED, 0
    .if (LAZY_LANES == 5) && (\number >= 5)
        OP(.set OWED, NTH(RHO_, PI_SOURCE(\number)))
    .endif
.endm

// sum = addend ^ a lane as the last round left it, in the register <prefix>lane<number>.
.macro  keccak_add_lane sum, addend, number, prefix
        keccak_owed \number
    .if OWED
        OP(eor \sum, \addend, \prefix\()lane\number, ror #N(64 - OWED))
    .else
        eor     \sum, \addend, \prefix\()lane\number
    .endif
.endm

// The parities of the listed columns, side by side.
.macro  keccak_parities columns:vararg
    .irp column, \columns
        keccak_add_lane parity\column, lane\column, %(5 + \column)
    .endr
    .irp row, 10, 15, 20
      .irp column, \columns
        keccak_add_lane parity\column, parity\column, %(\row + \column)
      .endr
    .endr
.endm

// Each lane takes its column's theta as it moves to the place that pi gives it. The moves go
// backwards along pi's one cycle, so each frees the register that the next fills. Leaves the two
// addresses of CONSTANTS_AT in term1 and term2.
.macro  keccak_theta_pi
        keccak_parities 1, 0
        stp     lane1, lane6, [sp, #WAITING_AT]
        keccak_parities 4, 3, 2
        eor     theta0, parity4, parity1, ror #63
        eor     theta2, parity1, parity3, ror #63
        eor     theta4, parity3, parity0, ror #63
        eor     theta1, parity0, parity2, ror #63
        eor     theta3, parity2, parity4, ror #63

        keccak_add_lane lane0, theta0, 0
        keccak_add_lane lane6, theta4, 9
        keccak_add_lane lane9, theta2, 22
        keccak_add_lane lane22, theta4, 14
        keccak_add_lane lane14, theta0, 20
        keccak_add_lane lane20, theta2, 2
        keccak_add_lane lane2, theta2, 12
        keccak_add_lane lane12, theta3, 13
        keccak_add_lane lane13, theta4, 19
        keccak_add_lane lane19, theta3, 23
        keccak_add_lane lane23, theta0, 15
        keccak_add_lane lane15, theta4, 4
        keccak_add_lane lane4, theta4, 24
        keccak_add_lane lane24, theta1, 21
        keccak_add_lane lane21, theta3, 8
        keccak_add_lane lane8, theta1, 16
        keccak_add_lane lane16, theta0, 5
        keccak_add_lane lane5, theta3, 3
        keccak_add_lane lane3, theta3, 18
        keccak_add_lane lane18, theta2, 17
        ldp     old_lane1, old_lane6, [sp, #WAITING_AT]
        keccak_add_lane lane17, theta1, 11
        keccak_add_lane lane11, theta2, 7
        keccak_add_lane lane7, theta0, 10
        keccak_add_lane lane10, theta1, 1, old_
        ldp     term1, term2, [sp, #CONSTANTS_AT]
        keccak_add_lane lane1, theta1, 6, old_
.endm

// ---- Rho and chi -------------------------------------------------------------------------------

// Rotates a lane that pi has moved, or if it is lazy notes the rotation in OWED_<number>. Does
// nothing past the last lane.
.macro  keccak_rho number
    .if \number < 25
        OP(.set ROTATION, NTH(RHO_, PI_SOURCE(\number)))
        .set    OWED_\number, 0
      .if (\number % 5 >= 5 - LAZY_LANES) && (\number > 2)
        .set    OWED_\number, ROTATION
      .elseif ROTATION
        OP(ror lane\number, lane\number, #N(64 - ROTATION))
      .endif
    .endif
.endm

// term = last & ~next. It owes the rotation that `last` does.
.macro  keccak_chi_term term, next, last
    .if OWED_\next == OWED_\last
        bic     \term, lane\last, lane\next
    .else
        OP(bic \term, lane\last, lane\next, ror #N((64 + OWED_\last - OWED_\next) % 64))
    .endif
.endm

// own ^= term, where `last` went into the term. If both owe a rotation, the sum owes that of `own`.
.macro  keccak_chi_sum own, term, last
    .if (OWED_\own) && (OWED_\last)
        OP(eor lane\own, lane\own, \term, ror #N((64 + OWED_\own - OWED_\last) % 64))
    .elseif OWED_\own
        OP(eor lane\own, \term, lane\own, ror #N(64 - OWED_\own))
    .elseif OWED_\last
        OP(eor lane\own, lane\own, \term, ror #N(64 - OWED_\last))
    .else
        eor     lane\own, lane\own, \term
    .endif
.endm

// Chi in place on the five lanes of a row, and in its gaps rho on the next row.
.macro  keccak_chi n0, n1, n2, n3, n4
        keccak_chi_term term2, \n3, \n4
        keccak_chi_term term1, \n2, \n3
        keccak_chi_term term0, \n1, \n2
        keccak_rho %(\n2 + 5)
        keccak_chi_sum \n2, term2, \n4
        keccak_chi_term term2, \n4, \n0
        keccak_rho %(\n3 + 5)
        keccak_rho %(\n1 + 5)
        keccak_chi_sum \n3, term2, \n0
        keccak_chi_term term2, \n0, \n1
        keccak_rho %(\n4 + 5)
        keccak_rho %(\n0 + 5)
        keccak_chi_sum \n0, term0, \n2
        keccak_chi_sum \n1, term1, \n3
        keccak_chi_sum \n4, term2, \n1
.endm

// One round. It leaves its constant in `constant`, and the flags at "ne" unless it was the last.
.macro  keccak_general_round
        keccak_theta_pi
    .irp number, 2, 3, 4, 1, 0
        keccak_rho \number
    .endr
        ldr     constant, [term1], #8
        cmp     term1, term2
        str     term1, [sp, #CONSTANTS_AT]
        keccak_chi 0, 1, 2, 3, 4
        keccak_chi 5, 6, 7, 8, 9
        eor     lane0, lane0, constant          // iota
        keccak_chi 10, 11, 12, 13, 14
        keccak_chi 15, 16, 17, 18, 19
        keccak_chi 20, 21, 22, 23, 24
.endm

// ---- The frame, loads and stores ---------------------------------------------------------------

// Opens a frame of `bytes`, at least GENERAL_FRAME, for the state at x0. Leaves that address in
// term0, and the first round constant's in term1.
.macro  keccak_general_open bytes
        sign_return_address
        open_frame \bytes
        callee_saved_general save_pair, SAVED_AT
        stp     x30, x0, [sp, #LINK_AT]
        .cfi_rel_offset x30, LINK_AT
        address_of term1, limb64_keccak_round_constants
        mov     term0, x0
        add     term2, term1, #8 * ROUNDS
        stp     term1, term2, [sp, #CONSTANTS_AT]
.endm

// Rotates a lane by `direction` times what it owes, to the right.
.macro  keccak_turn_lane number, direction
        keccak_owed \number
    .if OWED
        OP(ror NTH(lane, \number), NTH(lane, \number), #N((64 + (\direction) * OWED) % 64))
    .endif
.endm

// Loads the state at term0, as a round would have left it.
.macro  keccak_general_load
        for     i, 0, 12, OP(ldp NTH(lane, 2 * i), NTH(lane, 2 * i + 1), AT(term0, 16 * i))
        ldr     lane24, [term0, #8 * 24]
        for     i, 0, 25, keccak_turn_lane i, 1
.endm

// Stores the state, and leaves its address in term0.
.macro  keccak_general_store
        ldr     term0, [sp, #STATE_AT]
        for     i, 0, 25, keccak_turn_lane i, -1
        for     i, 0, 12, OP(stp NTH(lane, 2 * i), NTH(lane, 2 * i + 1), AT(term0, 16 * i))
        str     lane24, [term0, #8 * 24]
.endm

// Closes the frame, and returns.
.macro  keccak_general_return bytes
        ldr     x30, [sp, #LINK_AT]
        .cfi_restore x30
        callee_saved_general restore_pair, SAVED_AT
        close_frame \bytes
        authenticate_return_address
        ret
.endm
