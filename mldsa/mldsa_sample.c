#include "core/limbs.h"
#include "mldsa/mldsa.h"

#if LIMB64_WITH_MLDSA

typedef limb64_mldsa_streams streams;
typedef limb64_mldsa_lane lane;

enum { BYTE_VALUES = 256 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void start(streams *s, limb64_sponge_kind kind, const unsigned char *seed, size_t seed_len,
                  void *ring, size_t stride, size_t count)
{
    s->running = s->started = s->nonce = 0;
    s->kind = kind;
    limb64_memcpy(s->input, seed, seed_len);
    s->seed_len = seed_len;
    s->columns = BYTE_VALUES;
    s->ring = s->next = ring;
    s->end = s->ring + stride * count;
    s->stride = stride;
    s->rider = NULL;
}

static void start_lane(streams *s)
{
    s->input[s->seed_len] = (unsigned char)s->nonce;
    s->input[s->seed_len + 1] = (unsigned char)(s->nonce >> 8);
    limb64_sponge_start_block(&s->states[s->running], s->kind, s->input, s->seed_len + 2);
    s->lanes[s->running++] = (lane){s->started++, 0, 0, s->next};

    if (++s->nonce % BYTE_VALUES == s->columns)
        s->nonce += BYTE_VALUES - s->columns;
    s->next = s->next + s->stride == s->end ? s->ring : s->next + s->stride;
}

static bool complete(const streams *s, size_t count)
{
    bool all = s->started >= count;
    for (size_t i = 0; i < s->running; i++)
        all &= s->lanes[i].number >= count;
    return all;
}

/* Completes the first `count` streams, and starts none beyond the first `limit`. */
static void run(streams *s, size_t count, size_t limit)
{
    while (!complete(s, count)) {
        const size_t places = MLDSA_LANES - (MLDSA_LANES > 1 && limb64_rider_waits(s->rider));
        while (s->running < places && s->started < limit)
            start_lane(s);
        if (MLDSA_LANES > 1)
            limb64_rider_permute(s->rider, s->states, s->running, MLDSA_LANES);
        else
            limb64_keccak_permute(s->states);
        for (size_t i = s->running; i-- > 0;) {
            if (!s->take(s, &s->lanes[i], s->states[i].bytes))
                continue;
            if (i != --s->running && MLDSA_LANES > 1) { /* the last takes its place */
                s->lanes[i] = s->lanes[s->running];
                s->states[i] = s->states[s->running];
            }
        }
    }
}

static bool take_uniform_var(const streams *s, lane *to, const unsigned char *block)
{
    poly *entry = to->out;
    to->filled +=
        MLDSA_KERNEL(s->kernels, uniform_var)(entry->c + to->filled, MLDSA_N - to->filled, block);
    return to->filled == MLDSA_N;
}

void limb64_mldsa_matrix_start(limb64_mldsa_matrix *matrix, mldsa_strategy kernels,
                               const unsigned char rho[MLDSA_SEED_BYTES], size_t k, size_t l,
                               poly *ring, size_t rows, limb64_rider *rider)
{
    streams *s = &matrix->streams;

    start(s, LIMB64_SHAKE128, rho, MLDSA_SEED_BYTES, ring, sizeof *ring, rows * l);
    s->columns = l;
    s->take = take_uniform_var;
    s->kernels = kernels;
    s->rider = rider;
    matrix->k = k;
    matrix->l = l;
    matrix->rows = rows;
    matrix->row = 0;
    matrix->next_row = ring;
}

poly *limb64_mldsa_matrix_row_var(limb64_mldsa_matrix *matrix)
{
    streams *s = &matrix->streams;
    poly *row = matrix->next_row, *after = row + matrix->l;

    run(s, (matrix->row + 1) * matrix->l,
        smaller(matrix->row + matrix->rows, matrix->k) * matrix->l);
    matrix->row++;
    matrix->next_row = (unsigned char *)after == s->end ? (poly *)s->ring : after;
    return row;
}

#if LIMB64_WITH_MLDSA_SIGN

/* A rejected half byte is independent of those that are kept. One block is enough for half of the
 * streams with eta = 2, but all take two, so that nearly every key takes the same time. */
static bool take_small(const streams *s, lane *to, const unsigned char *block)
{
    limb64_mldsa_small *small = to->out;
    int8_t values[MLDSA_SMALL_CANDIDATES];
    unsigned char accepted[MLDSA_SMALL_CANDIDATES / 8];

    MLDSA_KERNEL(s->kernels, candidates)(values, accepted, block, s->parameter);
    LIMB64_DECLASSIFY(accepted, sizeof accepted);
    to->filled += MLDSA_KERNEL(s->kernels, select_var)(small->c + to->filled, values, accepted);
    to->filled = smaller(to->filled, MLDSA_N);
    return ++to->blocks >= 2 && to->filled == MLDSA_N;
}

void limb64_mldsa_sample_small(mldsa_strategy kernels, limb64_mldsa_small *out, size_t count,
                               const unsigned char seed[MLDSA_HASH_BYTES], size_t eta)
{
    streams s;
    start(&s, LIMB64_SHAKE256, seed, MLDSA_HASH_BYTES, out, sizeof *out, count);
    s.take = take_small;
    s.parameter = eta;
    s.kernels = kernels;
    run(&s, count, count);
}

static bool take_bytes(const streams *s, lane *to, const unsigned char *block)
{
    const size_t count = smaller(LIMB64_SHAKE256_RATE, s->stride - to->filled);
    limb64_memcpy((unsigned char *)to->out + to->filled, block, count);
    to->filled += count;
    return to->filled == s->stride;
}

void limb64_mldsa_sample_mask(unsigned char *out, size_t count, size_t len,
                              const unsigned char seed[MLDSA_HASH_BYTES], size_t kappa)
{
    streams s;
    start(&s, LIMB64_SHAKE256, seed, MLDSA_HASH_BYTES, out, len, count);
    s.nonce = kappa;
    s.take = take_bytes;
    run(&s, count, count);
}

#endif

/* A byte that is kept is uniform from 0 to i, whatever was rejected before it. It looks at more
 * bytes than nearly any challenge needs, so that nearly all take the same time. */
uint64_t limb64_mldsa_sample_places(unsigned char places[MLDSA_PLACES], size_t tau,
                                    const unsigned char *commitment, size_t len)
{
    enum { SPARE_BYTES = 24 };
    limb64_keccak_state state;

    limb64_memset(places, 0, MLDSA_PLACES);
    limb64_sponge_start_block(&state, LIMB64_SHAKE256, commitment, len);
    limb64_keccak_permute(&state);
    const uint64_t signs = limb64_keccak_lane(state.lanes[0]);

    for (size_t n = 0, at = sizeof signs, seen = 0; seen < tau + SPARE_BYTES || n < tau;
         at++, seen++) {
        if (at == LIMB64_SHAKE256_RATE) {
            limb64_keccak_permute(&state);
            at = 0;
        }
        const uint64_t i = MLDSA_N - tau + n;
        places[n] = state.bytes[at];
        n += limb64_passed(((state.bytes[at] - i - 1) & (i - MLDSA_N)) >> 63);
    }
    return signs;
}

void limb64_mldsa_hash(unsigned char *out, size_t len, const unsigned char *head, size_t head_len,
                       const unsigned char *tail, size_t tail_len)
{
    limb64_sponge sponge;
    limb64_shake256_init(&sponge);
    limb64_sponge_absorb(&sponge, head, head_len);
    limb64_sponge_absorb(&sponge, tail, tail_len);
    limb64_sponge_squeeze(&sponge, out, len);
}

void limb64_mldsa_represent(unsigned char mu[MLDSA_HASH_BYTES],
                            const unsigned char tr[MLDSA_HASH_BYTES],
                            const limb64_mldsa_message *message)
{
    const unsigned char prefix[] = {0, (unsigned char)message->context_len};
    limb64_sponge sponge;

    limb64_shake256_init(&sponge);
    limb64_sponge_absorb(&sponge, tr, MLDSA_HASH_BYTES);
    limb64_sponge_absorb(&sponge, prefix, sizeof prefix);
    limb64_sponge_absorb(&sponge, message->context, message->context_len);
    limb64_sponge_absorb(&sponge, message->bytes, message->len);
    limb64_sponge_squeeze(&sponge, mu, MLDSA_HASH_BYTES);
}

#endif
