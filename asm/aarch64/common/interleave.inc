// Interleaves two streams of instructions, each written on its own, so that a core which issues in
// order has other work while one of them waits:
//
//      begin_interleave
//          ...                         the first stream
//      interleave_with
//          ...                         the second stream
//      end_interleave
//
// Each stream keeps its order, and the two are spread evenly so that they end together. Neither may
// write a register, a flag or memory that the other uses. The result is then the same in any order,
// so a reader who checks the arithmetic can ignore these three lines. A stream may itself hold an
// interleaving.
//
// A stream is ordinary instructions, with no label or branch. While one is open, each mnemonic of
// `each_mnemonic` is a macro that records its line, and end_interleave assembles the lines. So a
// register's name or a symbol in an operand must still have the same value there.
//
// Pipelines and deferred instructions, below, are the same recording and replaying for streams that
// depend on each other.

#ifndef LIMB64_ASM_AARCH64_INTERLEAVE_INC
#define LIMB64_ASM_AARCH64_INTERLEAVE_INC

// Cortex-A53 erratum 835769 forbids a 64-bit multiply-add straight after a memory access.
        .set    PLAIN, 0
        .set    ACCESS, 1
        .set    MULTIPLY_ADD, 2

// Calls `action mnemonic, kind` for every mnemonic that a stream may hold.
.macro  each_mnemonic action
    .irp name, add, sub, subs, cmp, tst, csel, mov, and, bic, eor, bit, lsl, lsr, asr, ror, sbfx, \
               shl, ushr, sshr, srshr, usra, ssra, srsra, ext, rev64, uzp1, uzp2, zip1, trn1, \
               trn2, uxtl, uxtl2, sxtl2, saddw, mul, mla, sqdmulh, umull, umull2, umlal, umlal2, \
               smull, smull2, smlal, smlal2, smlsl, smlsl2, saddw2, addp, dup, movi, xtn, shrn, \
               bfi, ubfx, ubfiz, extr, mls, rshrn, cmeq, sri, sqrdmulh, zip2, orr, cneg, cinv, \
               rshrn2
        \action \name, PLAIN
    .endr
    .irp name, ldr, ldrsw, ldp, ldpsw, str, stp
        \action \name, ACCESS
    .endr
    .irp name, madd, umaddl, smaddl
        \action \name, MULTIPLY_ADD
    .endr
.endm

.macro  capture_mnemonic mnemonic, kind
    .macro \mnemonic operands:vararg
        record_line %(OPEN_STREAM), %(RECORDED), \kind, \mnemonic \operands
    .endm
.endm

.macro  release_mnemonic mnemonic, kind
        .purgem \mnemonic
.endm

// ---- Recording ---------------------------------------------------------------------------------

// The outermost interleaving has streams 2 and 3, one inside it 4 and 5, and so on.
        .set    OPEN_STREAM, 0
        .set    RECORDED, 0                     // lines in the open stream so far

// Keeps a line as the macro line_<stream>_<number>.
.macro  record_line which, number, kind, text:vararg
    .macro line_\which\()_\number
        \text
    .endm
        .set    .Lkind_\which\()_\number, \kind
        .set    RECORDED, RECORDED + 1
.endm

// An instruction that is given by its encoding, inside a stream or not. It must be PLAIN.
.macro  encoded_instruction encoding:vararg
    .if OPEN_STREAM
        record_line %(OPEN_STREAM), %(RECORDED), PLAIN, encoded_instruction \encoding
    .else
        .inst   \encoding
    .endif
.endm

// Leaves stream `from` for the empty stream `to`.
.macro  switch_stream from, to
        .set    .Llength_\from, RECORDED
        .set    .Lparent_\to, \from
        .set    OPEN_STREAM, \to
        .set    RECORDED, 0
.endm

.macro  begin_interleave
    .if OPEN_STREAM == 0
        each_mnemonic capture_mnemonic
9999:
    .endif
        switch_stream %(OPEN_STREAM), %(OPEN_STREAM / 2 * 2 + 2)
.endm

.macro  interleave_with
        switch_stream %(OPEN_STREAM), %(OPEN_STREAM + 1)
.endm

// ---- Merging -----------------------------------------------------------------------------------

// Assembles a line, or records it in the enclosing stream, and counts it in `counter`.
.macro  replay_line which, number, counter
    .if (.Lkind_\which\()_\number == MULTIPLY_ADD) && (LAST_KIND == ACCESS) && (OPEN_STREAM == 0)
        nop
    .endif
        line_\which\()_\number
        .purgem line_\which\()_\number
        .set    LAST_KIND, .Lkind_\which\()_\number
        .set    \counter, \number + 1
.endm

// Takes line i of the first stream or line j of the second, whichever stream is behind. Where the
// erratum would need a nop before line j, line i serves instead.
.macro  replay_next first, i, second, j
    .if \i == FIRST_LENGTH
        replay_line \second, \j, SECOND_DONE
    .elseif (2 * \j + 1) * FIRST_LENGTH > (2 * \i + 1) * SECOND_LENGTH
        replay_line \first, \i, FIRST_DONE
    .elseif (.Lkind_\second\()_\j == MULTIPLY_ADD) && (LAST_KIND == ACCESS)
        replay_line \first, \i, FIRST_DONE
    .else
        replay_line \second, \j, SECOND_DONE
    .endif
.endm

.macro  merge_streams first, second
        .set    FIRST_LENGTH, .Llength_\first
        .set    SECOND_LENGTH, RECORDED
        .set    FIRST_DONE, 0
        .set    SECOND_DONE, 0
        .set    LAST_KIND, ACCESS               // it may be, for all that is known here
        resume_stream %(.Lparent_\first)
    .rept FIRST_LENGTH + SECOND_LENGTH
        replay_next \first, %(FIRST_DONE), \second, %(SECOND_DONE)
    .endr
.endm

.macro  resume_stream which
        .set    OPEN_STREAM, \which
        .set    RECORDED, .Llength_\which
    .if OPEN_STREAM == 0
        .org    9999b                           // fails if each_mnemonic lacks one that was used
        each_mnemonic release_mnemonic
    .endif
.endm

.macro  end_interleave
        merge_streams %(OPEN_STREAM - 1), %(OPEN_STREAM)
.endm

// ---- Pipelines ---------------------------------------------------------------------------------

// A pipeline means what it says from top to bottom. But the instructions of an `overlapped`
// statement are interleaved with those below it, as far as the next such statement:
//
//      begin_pipeline
//      sum_column 0
//      overlapped carry_column 0       spread among the terms of column 1
//      sum_column 1
//      overlapped carry_column 1
//      end_pipeline
.macro  begin_pipeline
        begin_interleave
        interleave_with
.endm

.macro  overlapped statement:vararg
        end_interleave
        begin_interleave
        \statement
        interleave_with
.endm

.macro  end_pipeline
        end_interleave
.endm

// ---- Deferred instructions ---------------------------------------------------------------------

// Products and the sums that take them depend on each other, so they cannot be spread evenly.
// One of the two is written in DEFER(), and forms a stream that lags behind the rest:
//
//      DEFER(mul X(to), X(a), X(b))    as OP(), but the line waits in the stream
//      catch_up                        assembles the lines that wait, in their order
//
// Until then, no other instruction may touch what a waiting line writes, or write what it reads.
// None of this is for use inside begin_interleave.
#define DEFER(...) defer_text <__VA_ARGS__ >

        .set    DEFERRED_STREAM, 1
        .set    DEFERRED, 0                     // lines so far; a mark is a value of this count
        .set    CAUGHT_UP, 0                    // those of them that have been assembled
        .set    LAST_KIND, PLAIN

.macro  defer_text t0, n1, t1, n2, t2, n3, t3
        record_line %(DEFERRED_STREAM), %(DEFERRED), PLAIN, \t0\n1\t1\n2\t2\n3\t3
        .set    DEFERRED, DEFERRED + 1
.endm

// Assembles the waiting lines: all of them, or those before `mark`.
.macro  catch_up mark=DEFERRED
    .rept DEFERRED - CAUGHT_UP
      .if CAUGHT_UP < (\mark)
        replay_line %(DEFERRED_STREAM), %(CAUGHT_UP), CAUGHT_UP
      .endif
    .endr
.endm

// Between begin_pacing and end_pacing, deferred multiplications do not wait for catch_up. Whenever
// the multiplier of a Cortex-A53 would fall idle, the next one goes in, if allow_to has allowed it.
// It touches no flag, so it may land inside a carry chain.
//
// Calls `action mnemonic, slots, multiplies` for the mnemonics that count as time. There are two
// slots to a cycle. The figures affect only speed.
.macro  each_timing action
        \action mul, 6, 1
        \action umulh, 8, 1
    .irp name, adds, adcs, adc, subs, sbcs, sbc, ldp, stp
        \action \name, 2, 0
    .endr
    .irp name, add, mov, mvn, eor, lsl, lsr, extr, cmp, ccmp, cneg, cinv, csetm, ldr, str
        \action \name, 1, 0
    .endr
.endm

// Makes a mnemonic a macro that assembles the real instruction and then keeps time.
.macro  time_mnemonic mnemonic, slots, multiplies
    .macro \mnemonic operands:vararg
        .purgem \mnemonic
        \mnemonic \operands
        time_mnemonic \mnemonic, \slots, \multiplies
      .if \multiplies
        .set    BUSY_SLOTS, \slots
      .else
        pass_slots \slots
      .endif
    .endm
.endm

.macro  untime_mnemonic mnemonic, slots, multiplies
        .purgem \mnemonic
.endm

.macro  pass_slots slots
        .set    BUSY_SLOTS, BUSY_SLOTS - \slots
    .if (BUSY_SLOTS <= 0) && (CAUGHT_UP < DEFERRED) && (CAUGHT_UP < ALLOWED)
        replay_line %(DEFERRED_STREAM), %(CAUGHT_UP), CAUGHT_UP
    .endif
.endm

// Allows the lines before `mark`.
.macro  allow_to mark
        .set    ALLOWED, \mark
        pass_slots 0
.endm

// Starts with an idle multiplier, and the lines before `mark` allowed.
.macro  begin_pacing mark
        each_timing time_mnemonic
        .set    BUSY_SLOTS, 0
        .set    ALLOWED, \mark
.endm

.macro  end_pacing
        each_timing untime_mnemonic
.endm

#endif
