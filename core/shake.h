/* SHAKE256 (FIPS 202): init, any number of absorbs, then any number of squeezes. The state is as
 * secret as what it has absorbed, and the caller wipes it. */
#ifndef LIMB64_CORE_SHAKE_H
#define LIMB64_CORE_SHAKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t lanes[25];
    unsigned used; /* bytes of the current block */
    bool squeezing;
} limb64_shake256;

void limb64_shake256_init(limb64_shake256 *state);
void limb64_shake256_absorb(limb64_shake256 *state, const unsigned char *in, size_t len);
void limb64_shake256_squeeze(limb64_shake256 *state, unsigned char *out, size_t len);

#endif
