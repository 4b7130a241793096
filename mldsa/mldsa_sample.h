/* ML-DSA's sampling (FIPS 204, section 7.3). Most of the scheme's time is Keccak's, so the streams
 * of a vector or a matrix run side by side, and each that ends gives its place to the next at once.
 */
#ifndef LIMB64_MLDSA_MLDSA_SAMPLE_H
#define LIMB64_MLDSA_MLDSA_SAMPLE_H

#include "core/hash/keccak_kernels.h"
#include "core/hash/rider.h"
#include "mldsa/mldsa_poly.h"

enum {
    MLDSA_SEED_BYTES = 32,
    MLDSA_HASH_BYTES = 64,
    MLDSA_LANES = LIMB64_KECCAK_BUILT_WIDTH,
    /* The streams that start beside the last of a row need the next row's room. */
    MLDSA_ROWS_AT_ONCE = MLDSA_LANES > 1 ? 2 : 1,
};

typedef struct {
    size_t number, blocks, filled;
    void *out;
} limb64_mldsa_lane;

/* Numbered streams, whose input is a seed and then a nonce of two bytes. */
typedef struct limb64_mldsa_streams {
    limb64_keccak_state states[MLDSA_LANES];
    limb64_mldsa_lane lanes[MLDSA_LANES];
    size_t running, started;

    limb64_sponge_kind kind;
    _Alignas(8) unsigned char input[MLDSA_HASH_BYTES + 2];
    size_t seed_len, nonce;
    size_t columns; /* where the nonce's low byte starts again */

    /* The outputs are `stride` bytes apart in a ring. */
    unsigned char *ring, *next, *end;
    size_t stride;

    /* Takes a block into the lane's output. Is that complete? */
    bool (*take)(const struct limb64_mldsa_streams *streams, limb64_mldsa_lane *lane,
                 const unsigned char *block);
    size_t parameter; /* for `take` */
    mldsa_strategy kernels;
    limb64_rider *rider;
} limb64_mldsa_streams;

/* ExpandA, a row at a time, in a ring of `rows` rows. The rider may be NULL. */
typedef struct {
    limb64_mldsa_streams streams;
    size_t k, l, rows, row;
    poly *next_row;
} limb64_mldsa_matrix;

void limb64_mldsa_matrix_start(limb64_mldsa_matrix *matrix, mldsa_strategy kernels,
                               const unsigned char rho[MLDSA_SEED_BYTES], size_t k, size_t l,
                               poly *ring, size_t rows, limb64_rider *rider);

/* The row is the caller's, to change too, until the ring comes round to it. */
poly *limb64_mldsa_matrix_row_var(limb64_mldsa_matrix *matrix);

/* Room for a polynomial of ExpandS, and for what its last block has too many. */
typedef struct {
    int8_t c[MLDSA_N + MLDSA_SMALL_CANDIDATES];
} limb64_mldsa_small;

/* ExpandS. Only which half bytes were rejected steers it. */
void limb64_mldsa_sample_small(mldsa_strategy kernels, limb64_mldsa_small *out, size_t count,
                               const unsigned char seed[MLDSA_HASH_BYTES], size_t eta);

/* ExpandMask, as `count` strings of `len` bytes that are yet to be unpacked. */
void limb64_mldsa_sample_mask(unsigned char *out, size_t count, size_t len,
                              const unsigned char seed[MLDSA_HASH_BYTES], size_t kappa);

/* The draws of SampleInBall, as the kernel `challenge` takes them. It returns the signs. Only which
 * bytes were rejected steers it. */
uint64_t limb64_mldsa_sample_places(unsigned char places[MLDSA_PLACES], size_t tau,
                                    const unsigned char *commitment, size_t len);

/* out = H(head || tail), which is SHAKE256. */
void limb64_mldsa_hash(unsigned char *out, size_t len, const unsigned char *head, size_t head_len,
                       const unsigned char *tail, size_t tail_len);

#endif
