// Rounds of Keccak on two states, one in each half of the vector registers. Lane i is in v<i>, and
// a round clobbers v25-v31. It lacks iota, whose constant the caller has.

        .set    SAVED_VECTOR_BYTES, 64

// ---- Plain NEON --------------------------------------------------------------------------------
//
// A rotation is a shift left and then sri. Cortex-A cores shift in only one of their two pipes, so
// each row's rho alternates with chi on the row before.

// A column's parity, and what theta adds to a column. Ten values share seven registers.
        name_registers vparity, 0, v28, v25, v25, v26, v27
        name_registers vtheta, 0,  v29, v27, v30, v26, v31

// Between rho and chi, the lanes take the seven spare registers in turn.
#define ROTATED(number) V(25 + (number) % 7)

// theta[x] = parity[x - 1] ^ (parity[x + 1] rotated left by 1), for each column x. Column 2's
// parity has to wait for a register, and is made among the last steps. Lane 0 takes its theta, in
// ROTATED(0).
.macro  keccak_neon_theta
    .irp column, 1, 3, 0, 4
        OP(eor NTH(vparity, \column).16b, V(\column).16b, V(5 + \column).16b)
    .endr
    .irp first, 10, 15, 20
      .irp column, 1, 3, 0, 4
        OP(eor NTH(vparity, \column).16b, NTH(vparity, \column).16b, V(\first + \column).16b)
      .endr
    .endr
        add     vtheta2.2d, vparity3.2d, vparity3.2d
        add     vtheta4.2d, vparity0.2d, vparity0.2d
        add     vtheta0.2d, vparity1.2d, vparity1.2d
        sri     vtheta2.2d, vparity3.2d, #63
        sri     vtheta4.2d, vparity0.2d, #63
        sri     vtheta0.2d, vparity1.2d, #63
        eor     vtheta2.16b, vtheta2.16b, vparity1.16b
        eor     vtheta4.16b, vtheta4.16b, vparity3.16b

        begin_interleave
        eor     vparity2.16b, v2.16b, v7.16b
        eor     vparity2.16b, vparity2.16b, v12.16b
        eor     vparity2.16b, vparity2.16b, v17.16b
        eor     vparity2.16b, vparity2.16b, v22.16b
        interleave_with
        add     vtheta3.2d, vparity4.2d, vparity4.2d
        sri     vtheta3.2d, vparity4.2d, #63
        eor     vtheta0.16b, vtheta0.16b, vparity4.16b
        end_interleave

        add     vtheta1.2d, vparity2.2d, vparity2.2d
        eor     vtheta3.16b, vtheta3.16b, vparity2.16b
        sri     vtheta1.2d, vparity2.2d, #63
        OP(eor  ROTATED(0).16b, v0.16b, vtheta0.16b)
        eor     vtheta1.16b, vtheta1.16b, vparity0.16b
.endm

// Each other lane takes its theta as it moves to the place that pi gives it. The moves go backwards
// along pi's one cycle, so each frees the register that the next fills. The new lane 1 waits in v0.
.macro  keccak_neon_pi
        eor     v0.16b, v6.16b, vtheta1.16b
        eor     v6.16b, v9.16b, vtheta4.16b
        eor     v9.16b, v22.16b, vtheta2.16b
        eor     v22.16b, v14.16b, vtheta4.16b
        eor     v14.16b, v20.16b, vtheta0.16b
        eor     v20.16b, v2.16b, vtheta2.16b
        eor     v2.16b, v12.16b, vtheta2.16b
        eor     v12.16b, v13.16b, vtheta3.16b
        eor     v13.16b, v19.16b, vtheta4.16b
        eor     v19.16b, v23.16b, vtheta3.16b
        eor     v23.16b, v15.16b, vtheta0.16b
        eor     v15.16b, v4.16b, vtheta4.16b
        eor     v4.16b, v24.16b, vtheta4.16b
        eor     v24.16b, v21.16b, vtheta1.16b
        eor     v21.16b, v8.16b, vtheta3.16b
        eor     v8.16b, v16.16b, vtheta1.16b
        eor     v16.16b, v5.16b, vtheta0.16b
        eor     v5.16b, v3.16b, vtheta3.16b
        eor     v3.16b, v18.16b, vtheta3.16b
        eor     v18.16b, v17.16b, vtheta2.16b
        eor     v17.16b, v11.16b, vtheta1.16b
        eor     v11.16b, v7.16b, vtheta2.16b
        eor     v7.16b, v10.16b, vtheta0.16b
        eor     v10.16b, v1.16b, vtheta1.16b
.endm

// One half of the rotation of a lane, `shl` or `sri`. Does nothing past the last lane.
.macro  keccak_neon_rho half, number
    .if \number < 25
        OP(.set ROTATION, NTH(RHO_, PI_SOURCE(\number)))
        .set    SOURCE, \number
      .if SOURCE == 1
        .set    SOURCE, 0
      .endif
      .ifc \half, shl
        OP(shl  ROTATED(\number).2d, V(SOURCE).2d, #N(ROTATION))
      .else
        OP(sri  ROTATED(\number).2d, V(SOURCE).2d, #N(64 - ROTATION))
      .endif
    .endif
.endm

// The two halves of chi on one lane of the row that starts at lane `first`.
.macro  keccak_neon_chi_term first, column
        OP(bic V(\first + \column).16b, ROTATED(\first + (\column + 2) % 5).16b, \
               ROTATED(\first + (\column + 1) % 5).16b)
.endm

.macro  keccak_neon_chi_sum first, column
        OP(eor V(\first + \column).16b, V(\first + \column).16b, ROTATED(\first + \column).16b)
.endm

// Chi on that row, and in its gaps rho on the next. Each sum frees the register of a later lane.
.macro  keccak_neon_row first
        keccak_neon_chi_term \first, 4
        keccak_neon_rho shl, \first + 5
        keccak_neon_chi_term \first, 0
        keccak_neon_rho shl, \first + 6
        keccak_neon_chi_term \first, 1
        keccak_neon_rho sri, \first + 5
        keccak_neon_chi_term \first, 2
        keccak_neon_rho sri, \first + 6
        keccak_neon_chi_term \first, 3
        keccak_neon_chi_sum \first, 0
        keccak_neon_rho shl, \first + 7
        keccak_neon_chi_sum \first, 1
        keccak_neon_rho shl, \first + 8
        keccak_neon_chi_sum \first, 2
        keccak_neon_rho shl, \first + 9
        keccak_neon_rho sri, \first + 7
        keccak_neon_chi_sum \first, 3
        keccak_neon_rho sri, \first + 8
        keccak_neon_chi_sum \first, 4
        keccak_neon_rho sri, \first + 9
.endm

.macro  keccak_neon_round
        keccak_neon_theta
        keccak_neon_pi
        for     column, 1, 5, keccak_neon_rho shl, column       // lane 0 does not rotate
        for     column, 1, 5, keccak_neon_rho sri, column
    .irp first, 0, 5, 10, 15, 20
        keccak_neon_row \first
    .endr
.endm

// ---- The SHA-3 instructions --------------------------------------------------------------------
//
// They are given by their encodings, since GNU as knows them only from version 2.30. So here a
// register is a number.

#define FIELDS(rd, rn, rm, extra) (rd) + (rn) * 0x20 + (extra) * 0x400 + (rm) * 0x10000

// rd = rn ^ rm ^ ra
.macro  sha3_eor3 rd, rn, rm, ra
        encoded_instruction 0xce000000 + FIELDS(\rd, \rn, \rm, \ra)
.endm

// rd = rn ^ (rm & ~ra)
.macro  sha3_bcax rd, rn, rm, ra
        encoded_instruction 0xce200000 + FIELDS(\rd, \rn, \rm, \ra)
.endm

// rd = rn ^ (rm rotated left by 1)
.macro  sha3_rax1 rd, rn, rm
        encoded_instruction 0xce608c00 + FIELDS(\rd, \rn, \rm, 0)
.endm

// rd = (rn ^ rm) rotated right by `bits`
.macro  sha3_xar rd, rn, rm, bits
        encoded_instruction 0xce800000 + FIELDS(\rd, \rn, \rm, \bits)
.endm

// Each theta but the first replaces a parity that is spent.
        .set    PARITY_0, 27
        .set    PARITY_1, 28
        .set    PARITY_2, 29
        .set    PARITY_3, 30
        .set    PARITY_4, 26
        .set    THETA_0, 31
        .set    THETA_1, PARITY_0
        .set    THETA_2, PARITY_1
        .set    THETA_3, PARITY_2
        .set    THETA_4, PARITY_3

.macro  sha3_theta
    .irp column, 1, 4, 3, 2, 0
        sha3_eor3 PARITY_\column, \column + 5, \column + 10, \column + 15
    .endr
    .irp column, 1, 4, 3, 2, 0
        sha3_eor3 PARITY_\column, PARITY_\column, \column + 20, \column
    .endr
        sha3_rax1 THETA_0, PARITY_4, PARITY_1
        sha3_rax1 THETA_2, PARITY_1, PARITY_3
        sha3_rax1 THETA_4, PARITY_3, PARITY_0
        sha3_rax1 THETA_1, PARITY_0, PARITY_2
        sha3_rax1 THETA_3, PARITY_2, PARITY_4
.endm

// One xar gives a lane its theta and its rotation, and moves it to the place that pi gives it. Chi
// cannot work in place, so the first two lanes of each row go five registers higher.
.macro  sha3_rho_pi
        sha3_xar 25, 2, THETA_2, 64 - RHO_2
        sha3_xar 2, 12, THETA_2, 64 - RHO_12
        sha3_xar 12, 13, THETA_3, 64 - RHO_13
        sha3_xar 13, 19, THETA_4, 64 - RHO_19
        sha3_xar 19, 23, THETA_3, 64 - RHO_23
        sha3_xar 23, 15, THETA_0, 64 - RHO_15
        sha3_xar 15, 1, THETA_1, 64 - RHO_1
        sha3_xar 6, 6, THETA_1, 64 - RHO_6
        sha3_xar 26, 8, THETA_3, 64 - RHO_8
        sha3_xar 8, 16, THETA_1, 64 - RHO_16
        sha3_xar 16, 7, THETA_2, 64 - RHO_7
        sha3_xar 7, 10, THETA_0, 64 - RHO_10
        sha3_xar 10, 3, THETA_3, 64 - RHO_3
        sha3_xar 3, 18, THETA_3, 64 - RHO_18
        sha3_xar 18, 17, THETA_2, 64 - RHO_17
        sha3_xar 17, 11, THETA_1, 64 - RHO_11
        sha3_xar 11, 9, THETA_4, 64 - RHO_9
        sha3_xar 9, 22, THETA_2, 64 - RHO_22
        sha3_xar 22, 14, THETA_4, 64 - RHO_14
        sha3_xar 14, 20, THETA_0, 64 - RHO_20
        sha3_xar 20, 4, THETA_4, 64 - RHO_4
        sha3_xar 4, 24, THETA_4, 64 - RHO_24
        sha3_xar 24, 21, THETA_1, 64 - RHO_21
        sha3_xar 21, 5, THETA_0, 64 - RHO_5
        sha3_xar 5, 0, THETA_0, 0
.endm

// Chi on one row, whose first two lanes come from the registers `in0` and `in1`.
.macro  sha3_chi n0, n1, n2, n3, n4, in0, in1
        sha3_bcax \n0, \in0, \n2, \in1
        sha3_bcax \n1, \in1, \n3, \n2
        sha3_bcax \n2, \n2, \n4, \n3
        sha3_bcax \n3, \n3, \in0, \n4
        sha3_bcax \n4, \n4, \in1, \in0
.endm

.macro  sha3_round
        sha3_theta
        sha3_rho_pi
        sha3_chi 0, 1, 2, 3, 4, 5, 6
        sha3_chi 5, 6, 7, 8, 9, 10, 11
        sha3_chi 10, 11, 12, 13, 14, 15, 16
        sha3_chi 15, 16, 17, 18, 19, 20, 21
        sha3_chi 20, 21, 22, 23, 24, 25, 26
.endm

// ---- Loads and stores --------------------------------------------------------------------------

// Load and store the two states at `first`. They clobber that, `second` and v26-v29.
.macro  keccak_load_two first, second
        add     \second, \first, #STATE_BYTES
    .irp number, 0, 4, 8, 12, 16, 20
        ld1     {v26.2d, v27.2d}, [\first], #32
        ld1     {v28.2d, v29.2d}, [\second], #32
        OP(trn1 V(\number).2d, v26.2d, v28.2d)
        OP(trn2 V(\number + 1).2d, v26.2d, v28.2d)
        OP(trn1 V(\number + 2).2d, v27.2d, v29.2d)
        OP(trn2 V(\number + 3).2d, v27.2d, v29.2d)
    .endr
        ldr     d24, [\first]
        ld1     {v24.d}[1], [\second]
.endm

.macro  keccak_store_two first, second
        add     \second, \first, #STATE_BYTES
    .irp number, 0, 4, 8, 12, 16, 20
        OP(trn1 v26.2d, V(\number).2d, V(\number + 1).2d)
        OP(trn2 v28.2d, V(\number).2d, V(\number + 1).2d)
        OP(trn1 v27.2d, V(\number + 2).2d, V(\number + 3).2d)
        OP(trn2 v29.2d, V(\number + 2).2d, V(\number + 3).2d)
        st1     {v26.2d, v27.2d}, [\first], #32
        st1     {v28.2d, v29.2d}, [\second], #32
    .endr
        str     d24, [\first]
        st1     {v24.d}[1], [\second]
.endm
