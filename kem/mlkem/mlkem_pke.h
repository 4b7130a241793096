/* K-PKE, the encryption scheme inside ML-KEM (FIPS 203, section 5). One copy serves every set. */
#ifndef LIMB64_KEM_MLKEM_MLKEM_PKE_H
#define LIMB64_KEM_MLKEM_MLKEM_PKE_H

#include <stdbool.h>

#include "core/hash/rider.h"
#include "kem/mlkem/mlkem_kernels.h"

enum { MLKEM_SEED_BYTES = 32 };

/* In the standard's names. eta2 is 2 in every set. */
typedef struct {
    uint8_t k, eta1, du, dv;
    /* NULL in each of the library's sets. The timing test has copies that give every key this rho,
     * since the time to sample the matrix depends on that public value. */
    const unsigned char *shared_rho;
} limb64_mlkem_set;

/* An encoded vector is the secret key s. The public key ek is such a vector, then rho. */
static inline size_t mlkem_vector_bytes(const limb64_mlkem_set *set)
{
    return (size_t)set->k * MLKEM_POLY_BYTES;
}

static inline size_t mlkem_ek_bytes(const limb64_mlkem_set *set)
{
    return mlkem_vector_bytes(set) + MLKEM_SEED_BYTES;
}

static inline size_t mlkem_ct_bytes(const limb64_mlkem_set *set)
{
    return MLKEM_N / 8 * ((size_t)set->k * set->du + set->dv);
}

/* Makes both keys from rho || sigma, and declassifies ek. `rider` starts empty, at ek, and is given
 * all of it. */
void limb64_mlkem_pke_generate(const limb64_mlkem_set *set, unsigned char *ek, unsigned char *s,
                               const unsigned char seeds[2 * MLKEM_SEED_BYTES],
                               limb64_rider *rider);

/* Encrypts the 32 bytes of `m` with the 32 of `coins`, and writes the ciphertext to `ct`. If `ct`
 * is NULL, it compares the ciphertext with `expected` instead, and returns all ones if they are
 * equal and else zero. `rider` may be NULL. */
uint64_t limb64_mlkem_pke_encrypt(const limb64_mlkem_set *set, unsigned char *ct,
                                  const unsigned char *expected, const unsigned char *ek,
                                  const unsigned char *m, const unsigned char *coins,
                                  limb64_rider *rider);

void limb64_mlkem_pke_decrypt(const limb64_mlkem_set *set, unsigned char m[MLKEM_SEED_BYTES],
                              const unsigned char *s, const unsigned char *ct);

/* All ones if every number of an encoded vector is below q, else zero. */
uint64_t limb64_mlkem_pke_in_range(const limb64_mlkem_set *set, const unsigned char *vector);

#endif
