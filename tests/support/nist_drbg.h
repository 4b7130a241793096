/* The generator behind NIST's known answers: CTR_DRBG on AES-256, without derivation function. */
#ifndef LIMB64_TESTS_NIST_DRBG_H
#define LIMB64_TESTS_NIST_DRBG_H

#include <stddef.h>

#define NIST_DRBG_SEED_SIZE 48

typedef struct {
    unsigned char key_and_counter[NIST_DRBG_SEED_SIZE];
} nist_drbg;

void nist_drbg_start(nist_drbg *drbg, const unsigned char seed[NIST_DRBG_SEED_SIZE]);

/* A limb64_f_rng_t. */
int nist_drbg_draw(void *drbg, unsigned char *out, size_t len);

#endif
