// The `neon` strategy for P-256 and P-384: between words and digits, and the kernels that take or
// give words.
//
// Words hold x W mod p, where W = 2^(64 WORDS), and digits hold x R. A shift by SPARE_BITS turns
// the first into the second, but leaves a value of up to R. That is small enough for a product by
// ZZ, or by R mod p, which changes nothing else. A product by W goes back.

// ---- From words to digits ----------------------------------------------------------------------

// Stores the digit that starts at bit `from` of the words in RANGE_A. The first may start below 0.
.macro  ecc_unpack_digit i, from, base, offset
        .set    .Ldigit, RANGE_A + WORDS + \i % 2
        .set    .Lword, RANGE_A + (\from) / 64
        .set    .Lbit, (\from) % 64
    .if (\from) < 0
        OP(ubfiz X(.Ldigit), X(RANGE_A), #N(-(\from)), #N(DIGIT_BITS + \from))
    .elseif \i == DIGITS - 1
        OP(lsr  X(.Ldigit), X(.Lword), #N(.Lbit))
    .elseif .Lbit + DIGIT_BITS <= 64
        OP(ubfx X(.Ldigit), X(.Lword), #N(.Lbit), #N(DIGIT_BITS))
    .else
        OP(extr X(.Ldigit), X(.Lword + 1), X(.Lword), #N(.Lbit))
        OP(and  X(.Ldigit), X(.Ldigit), #N((1 << DIGIT_BITS) - 1))
    .endif
        OP(str  W(.Ldigit), AT(\base, \offset + 8 * \i))
.endm

// The element at base + offset = 2^shift source[word], of magnitude 2. Clobbers a.
.macro  ecc_unpack base, offset, word, shift
        load    RANGE_A, WORDS, source, \word
        for     .Li, 0, DIGITS, ecc_unpack_digit %(.Li), .Li * DIGIT_BITS - \shift, \base, \offset
.endm

// ---- From digits to words ----------------------------------------------------------------------

.macro  ecc_carry_digit i
        OP(add X(RANGE_A + \i + 1), X(RANGE_A + \i + 1), X(RANGE_A + \i), asr #N(DIGIT_BITS))
        OP(and X(RANGE_A + \i), X(RANGE_A + \i), #N((1 << DIGIT_BITS) - 1))
.endm

// Appends digit i of a to the word in `low`, and stores a word that is full.
.macro  ecc_pack_digit i
        .set    .Lbit, \i * DIGIT_BITS % 64
        OP(orr low, low, X(RANGE_A + \i), lsl #N(.Lbit))
    .if .Lbit + DIGIT_BITS >= 64
        OP(str low, AT(target, \i * DIGIT_BITS / 64 * 8))
        OP(lsr low, X(RANGE_A + \i), #N(64 - .Lbit))
    .endif
.endm

// The words at `target` = the element at `source`, normalised, for a value between -p and 2p. It
// subtracts p, and then twice adds p if the value is negative. Clobbers a and `source`.
.macro  ecc_pack
        for     i, 0, DIGITS, OP(ldrsw X(RANGE_A + i), AT(source, 8 * i))
        mov     low, #-1                        // the multiple of p to add
        mov     source, #3
1:      OP(sub X(RANGE_A), X(RANGE_A), low)
    .irp t, 0, 1, 2, 3
        mov     high_w, #TERM\t
        OP(smaddl X(RANGE_A + PLACE\t), low_w, high_w, X(RANGE_A + PLACE\t))
    .endr
        for     .Li, 0, DIGITS - 1, ecc_carry_digit %(.Li)
        OP(lsr low, X(RANGE_A + DIGITS - 1), #63)
        sub     source, source, #1
        cbnz    source, 1b
        for     .Li, 0, DIGITS, ecc_pack_digit %(.Li)   // `low` starts as 0
.endm

// ---- Constant factors --------------------------------------------------------------------------

.macro  ecc_set_digit i, value
        ecc_two_lanes \value, \value
        OP(mov V(BANK_F + (\i) / 2).d[N((\i) % 2)], low)
.endm

// f = (W, W). W is the last term of p + 1.
.macro  ecc_set_w
        for     m, 0, BANK_VECTORS, OP(movi V(BANK_F + m).4s, #0)
        ecc_set_digit PLACE3, TERM3
.endm

// f = (1, 1), as R mod p = 2^SPARE_BITS (W - p).
.macro  ecc_set_one
        .set    SPARE_FACTOR, 1 << SPARE_BITS
        for     m, 0, BANK_VECTORS, OP(movi V(BANK_F + m).4s, #0)
        ecc_set_digit 0, SPARE_FACTOR
    .irp t, 0, 1, 2
        ecc_set_digit PLACE\t, -TERM\t * SPARE_FACTOR
    .endr
.endm

// ---- Kernels -----------------------------------------------------------------------------------

// No product here is in the general registers, so these two keep their values.
kept    .req    x19
rounds  .req    x20

// r = the elements kept[first] and kept[second], of magnitude 1. Needs ecc_set_one.
.macro  ecc_read_pair prefix, first, second
        OP(add source, kept, #N(8 * (\first)))
        OP(add target, sp, #N(AT_FIRST))
        bl      \prefix\()_unpack
        OP(add source, kept, #N(8 * (\second)))
        add     target, target, #SECOND
        bl      \prefix\()_unpack
        load_bank BANK_G, sp, AT_FIRST
        bl      \prefix\()_product
.endm

// Word `word` of the result, and those after it, = the element at AT_FIRST + `offset`.
.macro  ecc_write_element prefix, word, offset
        OP(ldr target, AT(sp, AT_RESULT))
        OP(add source, sp, #N(AT_FIRST + \offset))
    .if \word
        OP(add target, target, #N(8 * (\word)))
    .endif
        bl      \prefix\()_pack
.endm

// The pair at AT_FIRST = f g.
.macro  ecc_stored_product prefix
        bl      \prefix\()_product
        store_bank BANK_R, sp, AT_FIRST
.endm

.macro  ecc_copy_bank to, from
        for     m, 0, BANK_VECTORS, OP(mov V(\to + m).16b, V(\from + m).16b)
.endm

.macro  ecc_conversion_kernels prefix
subroutine \prefix\()_unpack
        ecc_unpack target, 0, 0, SPARE_BITS
        ret
end_function \prefix\()_unpack

subroutine \prefix\()_pack
        ecc_pack
        ret
end_function \prefix\()_pack

// void load(uint64_t point[x0], const uint64_t xyz[x1])
function \prefix\()_load
        ecc_begin_kernel
        mov     kept, x1
        ecc_set_one
        ecc_read_pair \prefix, 0, WORDS                 // r = (X, Y)
        OP(ldr target, AT(sp, AT_RESULT))
        store_bank BANK_R, target
        ecc_read_pair \prefix, 2 * WORDS, 2 * WORDS     // r = (Z, Z)
        ecc_copy_bank BANK_G, BANK_R
        bankwise trn1, BANK_F, BANK_F, BANK_R           // f = (1, Z)
        bl      \prefix\()_product                      // r = (Z, ZZ)
        OP(ldr target, AT(sp, AT_RESULT))
        store_bank BANK_R, target, PAIR_BYTES
        close_frame WORK_BYTES
        ecc_end_kernel \prefix\()_load

// void store(uint64_t xyz[x0], const uint64_t point[x1])
function \prefix\()_store
        ecc_begin_kernel
        mov     kept, x1
        ecc_set_w
        load_bank BANK_G, kept
        ecc_stored_product \prefix
        ecc_write_element \prefix, 0, 0                 // X
        ecc_write_element \prefix, WORDS, SECOND        // Y
        load_bank BANK_G, kept, PAIR_BYTES
        ecc_stored_product \prefix
        ecc_write_element \prefix, 2 * WORDS, 0         // Z
        close_frame WORK_BYTES
        ecc_end_kernel \prefix\()_store

// void mul(uint64_t r[x0], const uint64_t a[x1], const uint64_t b[x2])
//
// Only a is shifted, so the product of a R and b W is a b W already, and is below 2p.
function \prefix\()_mul
        ecc_begin_kernel
        mov     kept, x2
        mov     source, x1
        OP(add target, sp, #N(AT_FIRST))
        bl      \prefix\()_unpack
        mov     source, kept
        ecc_unpack target, SECOND, 0, 0
        load_bank BANK_F, target
        bankwise rev64, BANK_G, BANK_F
        ecc_stored_product \prefix
        ecc_write_element \prefix, 0, 0
        close_frame WORK_BYTES
        ecc_end_kernel \prefix\()_mul

// void sqr(uint64_t r[x0], const uint64_t a[x1], size_t count)
//
// A run of squares stays in digits. For a single one, mul is quicker.
function \prefix\()_sqr
        cmp     x2, #1
        b.ne    1f
        mov     x2, x1
        tail_call \prefix\()_mul
1:      ecc_begin_kernel
        mov     kept, x1
        mov     rounds, x2
        ecc_set_one
        ecc_read_pair \prefix, 0, 0
2:      invariant \prefix\()_sqr, power, power, vectors, 16 * BANK_R
        invariant \prefix\()_sqr, left, counter, general, 8 * 19     // rounds
        ecc_copy_bank BANK_F, BANK_R
        ecc_pair_square
        sub     rounds, rounds, #1
        cbnz    rounds, 2b
        ecc_copy_bank BANK_G, BANK_R
        ecc_set_w
        ecc_stored_product \prefix
        ecc_write_element \prefix, 0, 0
        close_frame WORK_BYTES
        ecc_end_kernel \prefix\()_sqr
.endm
