/* The Kummer lines and Curve25519 in GMP, by the chord-and-tangent rule in affine coordinates. It
 * shares no formula with the library. */
#ifndef LIMB64_TESTS_KUMMER_ORACLE_H
#define LIMB64_TESTS_KUMMER_ORACLE_H

#include <gmp.h>

#include "kummer/lines/curve.h"

void oracle_from_words(mpz_t r, const uint64_t *a, size_t words);
void oracle_to_words(uint64_t *r, size_t words, const mpz_t a);

/* Is x then z, which must not both be 0 mod p, the point [scalar](u : 1)? */
bool oracle_is_multiple(limb64_field_id field, const uint64_t *xz, const uint64_t *scalar,
                        const uint64_t *u);

/* The base point's u. */
void oracle_base(limb64_field_id field, uint64_t *u);

/* Is Y then Z, and for X25519 then X, what the kernel fixed_base must give for these arguments? */
bool oracle_is_comb(limb64_field_id field, const uint64_t *yzx, const uint8_t *digits,
                    const uint64_t *table, size_t rows, size_t passes);

#endif
