/* The digits of the signed comb (Hamburg, "Fast and compact elliptic-curve cryptography"). Part of
 * kummer/lines/curve_impl.h.
 *
 * An odd k below 2^n is the sum of +-2^i over all i < n, with a plus where bit i of
 * (k - 1) / 2 + 2^(n - 1) is set. Those n bits are TEETH rows of COMB_COLUMNS, and each column is a
 * digit. One of k and l - k is odd, and their multiples differ only in the sign of x. */

enum { TEETH = 5, COMB_PASSES = COMB_COLUMNS / COMB_ROWS };
_Static_assert(1 << (TEETH - 1) == LIMB64_COMB_ENTRIES, "the last tooth is the sign");

/* Writes the COMB_COLUMNS digits of that one, in the order that the kernel takes them. */
static void recode(uint8_t *digits, const uint64_t *scalar)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t odd[WORDS + 1] = {0};
    uint64_t teeth[TEETH];
    uint64_t columns[8]; /* byte j of word i is column 8j + i */

    scalar_with_parity(odd, scalar, 1);
    LIMB64_UNROLL_FULLY
    for (size_t t = 0; t < TEETH; t++) {
        size_t at = 1 + t * COMB_COLUMNS;
        teeth[t] = odd[at / 64] >> at % 64 | odd[at / 64 + 1] << 1 << (63 - at % 64);
    }
    uint64_t negative = ~(teeth[TEETH - 1] | UINT64_C(1) << (COMB_COLUMNS - 1));

    LIMB64_UNROLL_FULLY
    for (size_t i = 0; i < 8; i++) {
        columns[i] = (negative >> i & ones) << LIMB64_COMB_SIGN_BIT;
        LIMB64_UNROLL_FULLY
        for (size_t t = 0; t < TEETH - 1; t++)
            columns[i] |= ((teeth[t] ^ negative) >> i & ones) << t;
    }
    LIMB64_UNROLL_FULLY
    for (size_t pass = COMB_PASSES; pass-- > 0;) {
        LIMB64_UNROLL_FULLY
        for (size_t row = 0; row < COMB_ROWS; row++) {
            size_t column = row * COMB_PASSES + pass;
            *digits++ = (uint8_t)(columns[column % 8] >> column / 8 * 8);
        }
    }
}
