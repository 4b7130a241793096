/* A long hash that takes a spare place in the batches of limb64_keccak_permute_many, where a
 * permutation costs less than it does alone. */
#ifndef LIMB64_CORE_HASH_RIDER_H
#define LIMB64_CORE_HASH_RIDER_H

#include <stdbool.h>

#include "core/hash/shake.h"

/* The `len` bytes at `next` wait to be absorbed. The owner may add to them at any time. */
typedef struct {
    limb64_sponge sponge;
    const unsigned char *next;
    size_t len;
} limb64_rider;

/* Is there a rider, with enough bytes to end its block? */
static inline bool limb64_rider_waits(const limb64_rider *rider)
{
    return rider && rider->len >= rider->sponge.rate - rider->sponge.used;
}

/* Permutes the first `count` of `room` states, and a rider that waits if there is room for it. */
static inline void limb64_rider_permute(limb64_rider *rider, limb64_keccak_state *states,
                                        size_t count, size_t room)
{
    if (count == room || !limb64_rider_waits(rider)) {
        limb64_keccak_permute_many(states, count);
        return;
    }
    const size_t taken = limb64_sponge_end_block(&rider->sponge, rider->next);
    rider->next += taken;
    rider->len -= taken;
    states[count] = rider->sponge.state;
    limb64_keccak_permute_many(states, count + 1);
    rider->sponge.state = states[count];
}

/* Absorbs what still waits, and squeezes `len` bytes. */
static inline void limb64_rider_finish(limb64_rider *rider, unsigned char *out, size_t len)
{
    limb64_sponge_absorb(&rider->sponge, rider->next, rider->len);
    limb64_sponge_squeeze(&rider->sponge, out, len);
}

#endif
