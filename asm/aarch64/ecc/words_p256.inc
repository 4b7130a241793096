// What the word strategies know of P-256's prime. words_field.inc has the contracts.
//
//      p = 2^256 - 2^224 + 2^192 + 2^96 - 1 = p3 B^3 + 2^32 B - 1,    where p3 = B - 2^32 + 1.
//
// The working form of x is x R mod p, which is its element too.

#include "asm/aarch64/ecc/words_registers.inc"

// The limbs of p are B - 1, p1, 0 and p3. The two registers are not part of RIGHT here.
prime1  .req    right4
prime3  .req    right5

.macro  p256_set_constants
        mov     prime1, #0x00000000ffffffff
        mov     prime3, #0xffffffff00000001
.endm

.macro  p256_add_masked_prime to, from, first=adds
        OP(\first X(\to), X(\from), mask)
        and     spare, mask, prime1
        OP(adcs X(\to + 1), X(\from + 1), spare)
        OP(adcs X(\to + 2), X(\from + 2), xzr)
        and     spare, mask, prime3
        OP(adcs X(\to + 3), X(\from + 3), spare)
.endm

.macro  p256_subtract_prime range
        OP(adds right0, X(\range), #1)          // the same word and flag as subtracting B - 1
        OP(sbcs right1, X(\range + 1), prime1)
        OP(sbcs right2, X(\range + 2), xzr)
        OP(sbcs right3, X(\range + 3), prime3)
.endm

// (high : low) = word p3, so high <= B - 2^32. Clobbers the flags.
.macro  p256_times_p3 low, high, word
    .if FAST_MULTIPLIER
        mul     \low, \word, prime3
        umulh   \high, \word, prime3
    .else
        lsl     \low, \word, #32
        lsr     \high, \word, #32
        subs    \low, \word, \low
        sbc     \high, \word, \high
    .endif
.endm

        name_registers low, 0, right0, right1, right2, right3
        name_registers high, 0, left0, left1, left2, left3

// Montgomery's reduction: LEFT = (T + M p) / R, less p if that is not below p. T is the PRODUCT,
// and M is the number below R that makes the division exact. As T < p R, the quotient is below 2p.
//
// Since p = -1 mod B, limb i of M is the word in column i of the sum, and the term -M clears it.
// So M takes the place of t0 to t3. The other two terms, 2^32 M B and M p3 B^3, are added whole:
//
//      column      7       6       5       4       3       2       1
//      T           t7      t6      t5      t4      t3      t2      t1
//      2^32 M                      e4      e3      e2      e1      e0
//      M p3                        low2    low1    low0
//                  high3   low3
//                          high2   high1   high0
//
// Each chain but the last ends in a word that is at most B - 2^32 + 1, which absorbs its carry.
.macro  p256_reduce name
        p256_times_p3 low0, high0, t0
        lsl     spare, t0, #32
        adds    t1, t1, spare                   // + e0: limb 1 of M
        extr    spare, t1, t0, #32
        adcs    t2, t2, spare                   // + e1: limb 2
        extr    spare, t2, t1, #32
        adcs    t3, t3, spare                   // + e2
        adc     high0, high0, xzr

        p256_times_p3 low1, high1, t1
        p256_times_p3 low2, high2, t2
        adds    t3, t3, low0                    // limb 3
        adcs    high0, high0, low1
        adcs    high1, high1, low2
        adc     high2, high2, xzr

        p256_times_p3 low3, high3, t3
        extr    t2, t3, t2, #32                 // e3
        lsr     t3, t3, #32                     // e4
        adds    t4, t4, high0
        adcs    t5, t5, high1
        adcs    t6, t6, high2
        adc     t7, t7, xzr

        adds    t4, t4, t2
        adcs    t5, t5, t3
        adcs    t6, t6, low3
        adcs    t7, t7, high3
        normalise_sum PRODUCT + 4
.endm
