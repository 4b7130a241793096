/* Operands for the kernels, random and extreme, and the integers that they hold. */
#ifndef LIMB64_TESTS_FP_OPERANDS_H
#define LIMB64_TESTS_FP_OPERANDS_H

#include <gmp.h>

#include "core/field/fp.h"

/* Larger than any value, so that a write past the end shows. */
typedef struct {
    _Alignas(16) uint64_t w[LIMB64_FP_WIDE_MAX_WORDS + 4];
} buffer;

typedef struct {
    const limb64_field *field;
    const limb64_fp_kernels *k;
    bool digits;
    bool reduced_sums; /* the prime has no room for magnitudes */
    size_t words;      /* of an element */
    uint64_t seed;
    unsigned style; /* of the operands that are being drawn */
    bool all_large; /* every operand in words is just below its bound */
    mpz_t p, r_inverse, a[2], b[2], want[2], got;
} oracle;

void oracle_init(oracle *o, const limb64_field *field, const limb64_fp_kernels *k);
void oracle_free(oracle *o);

/* A random number below `bound`. */
unsigned below(oracle *o, unsigned bound);

/* A buffer of guard bytes. */
buffer blank(void);

/* Does `b` still have its guard bytes from word `first` on? */
bool blank_from(const buffer *b, size_t first);

void from_words(mpz_t x, const uint64_t *w, size_t n);

void to_words(uint64_t *w, size_t n, const mpz_t x);

/* x = x * 2^28 + next_digit */
void shift_in(mpz_t x, int64_t next_digit);

/* x = the integer that the real (0) or imaginary (1) part of an element holds. */
void part_value(const oracle *o, mpz_t x, const buffer *e, size_t part);

/* Draws n words. The result is below `bound`, if there is one, and often just below. */
void draw_words(oracle *o, uint64_t *w, size_t n, mpz_srcptr bound);

/* Draws an element of this magnitude, and gives the integers that it holds. */
buffer draw_element(oracle *o, mpz_t value[2], unsigned magnitude);

/* Has one part of `e` at most this magnitude, and is it congruent to `want`? Overwrites `want`. */
bool part_is(oracle *o, const buffer *e, size_t part, unsigned magnitude, mpz_t want);

/* Likewise for both parts and o->want, with nothing written past the element. */
bool element_is_wanted(oracle *o, const buffer *e, unsigned magnitude);

/* Checks the kernels of core/field/fp_tower_kernels.h once each. Returns NULL or the name of one.
 */
const char *check_tower_kernels(oracle *o);

/* Likewise for core/field/fp_digit_kernels.h, under a strategy in digits. */
const char *check_digit_kernels(oracle *o);

#endif
