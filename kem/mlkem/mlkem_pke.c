#include "kem/mlkem/mlkem_pke.h"

#include "core/libc.h"
#include "core/limbs.h"
#include "kem/mlkem/mlkem_poly.h"

#if LIMB64_WITH_MLKEM

typedef limb64_mlkem_factor factor;
#define KERNEL(w, name) MLKEM_KERNEL((w)->kernels, name)

enum { BATCH = LIMB64_KECCAK_MAX_WIDTH, MAX_ETA = 3, BYTES_PER_ETA = 2 * MLKEM_N / 8 };

/* The matrix is never whole. Its entries are sampled up to four at a time into a ring of rows,
 * which takes the room that the k factors leave: 8, 6 or 4 polynomials. */
enum { ROOM = 12 };
_Static_assert(BATCH <= 4 && sizeof(factor) == 2 * sizeof(poly), "no batch overtakes a row");

typedef struct {
    _Alignas(32) union {
        factor factors[MLKEM_MAX_RANK];
        poly polys[ROOM];
    } room;
    poly r;
    const limb64_mlkem_kernels *kernels;
    size_t k;
    limb64_rider *rider;

    struct {
        const unsigned char *rho;
        bool transposed;
        size_t row, column, slot; /* of the next entry to sample */
        size_t ready, first;      /* the count of entries that wait, and the slot of the first */
    } matrix;

    /* The PRF's outputs for the nonces 0 to total - 1, of which the first `wide` have eta = 3. */
    struct {
        const unsigned char *seed;
        size_t wide, total;
        size_t next, start, end; /* the next nonce, and those in `bytes` */
        unsigned char bytes[BATCH][MAX_ETA * BYTES_PER_ETA];
    } noise;
} workspace;

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void permute(const workspace *w, limb64_keccak_state states[BATCH], size_t count)
{
    limb64_rider_permute(w->rider, states, count, BATCH);
}

/* SampleNTT from `count` streams that have their input. Nearly always each needs three blocks. */
static void sample_uniform_var(const workspace *w, poly *entries[BATCH],
                               limb64_keccak_state states[BATCH], size_t count)
{
    size_t filled[BATCH] = {0};

    while (count > 0) {
        permute(w, states, count);
        for (size_t i = count; i-- > 0;) {
            int16_t spare[MLKEM_UNIFORM_CANDIDATES], *end = entries[i]->c + filled[i];
            size_t missing = MLKEM_N - filled[i];
            int16_t *out = missing >= MLKEM_UNIFORM_CANDIDATES ? end : spare;
            size_t got = smaller(poly_uniform_var(w->kernels, out, states[i].bytes), missing);
            if (out == spare)
                limb64_memcpy(end, spare, got * sizeof *spare);
            filled[i] += got;
            if (got == missing && i != --count) { /* the last stream takes its place */
                entries[i] = entries[count];
                filled[i] = filled[count];
                states[i] = states[count];
            }
        }
    }
}

static size_t slot_after(const workspace *w, size_t slot, size_t step)
{
    return slot + step == ROOM ? 2 * w->k : slot + step;
}

static LIMB64_NOINLINE void sample_entries_var(workspace *w)
{
    limb64_keccak_state states[BATCH];
    poly *entries[BATCH];
    unsigned char input[MLKEM_SEED_BYTES + 2];
    size_t count = 0;
    size_t places = limb64_rider_waits(w->rider) && w->k < BATCH ? BATCH - 1 : BATCH;

    limb64_memcpy(input, w->matrix.rho, MLKEM_SEED_BYTES);
    for (; count < places && w->matrix.row < w->k; count++) {
        input[MLKEM_SEED_BYTES + w->matrix.transposed] = (unsigned char)w->matrix.column;
        input[MLKEM_SEED_BYTES + !w->matrix.transposed] = (unsigned char)w->matrix.row;
        limb64_sponge_start_block(&states[count], LIMB64_SHAKE128, input, sizeof input);
        entries[count] = &w->room.polys[w->matrix.slot];
        w->matrix.slot = slot_after(w, w->matrix.slot, 1);
        if (++w->matrix.column == w->k) {
            w->matrix.column = 0;
            w->matrix.row++;
        }
    }
    sample_uniform_var(w, entries, states, count);
    w->matrix.ready += count;
}

/* r = the matrix's next row times the factors. Returns that row, as room for two polynomials. */
static poly *multiply_next_row(workspace *w)
{
    poly *row = &w->room.polys[w->matrix.first];
    while (w->matrix.ready < w->k)
        sample_entries_var(w);
    w->matrix.ready -= w->k;
    w->matrix.first = slot_after(w, w->matrix.first, w->k);
    poly_dot(w->kernels, &w->r, row, w->room.factors, w->k);
    return row;
}

/* A batch has one eta. */
static LIMB64_NOINLINE void refill_noise(workspace *w)
{
    limb64_keccak_state states[BATCH];
    unsigned char input[MLKEM_SEED_BYTES + 1];
    bool wide = w->noise.next < w->noise.wide;
    size_t count = smaller(BATCH, (wide ? w->noise.wide : w->noise.total) - w->noise.next);

    limb64_memcpy(input, w->noise.seed, MLKEM_SEED_BYTES);
    for (size_t i = 0; i < count; i++) {
        input[MLKEM_SEED_BYTES] = (unsigned char)(w->noise.next + i);
        limb64_sponge_start_block(&states[i], LIMB64_SHAKE256, input, sizeof input);
    }
    permute(w, states, count);
    for (size_t i = 0; i < count; i++)
        limb64_memcpy(w->noise.bytes[i], states[i].bytes, LIMB64_SHAKE256_RATE);
    if (wide) {
        permute(w, states, count);
        for (size_t i = 0; i < count; i++)
            limb64_memcpy(w->noise.bytes[i] + LIMB64_SHAKE256_RATE, states[i].bytes,
                          sizeof w->noise.bytes[i] - LIMB64_SHAKE256_RATE);
    }
    w->noise.start = w->noise.next;
    w->noise.end = w->noise.next + count;
}

static void next_noise(workspace *w, poly *r)
{
    if (w->noise.next == w->noise.end)
        refill_noise(w);
    const unsigned char *bytes = w->noise.bytes[w->noise.next - w->noise.start];
    if (w->noise.next++ < w->noise.wide)
        poly_noise3(w->kernels, r, bytes);
    else
        poly_noise2(w->kernels, r, bytes);
}

static void start(workspace *w, const limb64_mlkem_set *set, limb64_rider *rider)
{
    w->rider = rider;
    w->kernels = mlkem_current();
    w->k = set->k;
}

static void start_matrix(workspace *w, const unsigned char *rho, bool transposed)
{
    w->matrix.rho = rho;
    w->matrix.transposed = transposed;
    w->matrix.row = w->matrix.column = w->matrix.ready = 0;
    w->matrix.slot = w->matrix.first = 2 * w->k;
}

static void start_noise(workspace *w, const unsigned char *seed, size_t wide, size_t total)
{
    w->noise.seed = seed;
    w->noise.wide = wide;
    w->noise.total = total;
    w->noise.next = w->noise.end = 0;
}

/* Takes r to its spectrum, and makes that factor i. */
static void make_factor(workspace *w, size_t i)
{
    poly_ntt(w->kernels, &w->r);
    poly_prepare(w->kernels, &w->room.factors[i], &w->r);
}

/* r = the polynomial whose spectrum is an encoded vector times the factors. Returns room for two
 * polynomials. No entry of the matrix may be waiting. */
static poly *multiply_encoded(workspace *w, const unsigned char *vector)
{
    poly *row = &w->room.polys[2 * w->k];
    for (size_t i = 0; i < w->k; i++)
        poly_decode(w->kernels, &row[i], vector + i * MLKEM_POLY_BYTES);
    poly_dot(w->kernels, &w->r, row, w->room.factors, w->k);
    poly_inverse_ntt(w->kernels, &w->r);
    return row;
}

/* The kernels of compression need more room than their bytes take, so they work on a copy. */
static void decompress(const workspace *w, poly *r, const unsigned char *in, size_t d, poly *spare)
{
    limb64_memcpy(spare, in, MLKEM_N / 8 * d);
    poly_decompress(w->kernels, r, (unsigned char *)spare, d);
}

static const unsigned char *compress(const workspace *w, const poly *a, size_t d, poly *spare)
{
    KERNEL(w, compress)((unsigned char *)spare, a, d);
    return (unsigned char *)spare;
}

/* t = A s + e [q + 8q] */
LIMB64_NOINLINE void limb64_mlkem_pke_generate(const limb64_mlkem_set *set, unsigned char *ek,
                                               unsigned char *s,
                                               const unsigned char seeds[2 * MLKEM_SEED_BYTES],
                                               limb64_rider *rider)
{
    unsigned char *rho = ek + mlkem_vector_bytes(set);
    workspace w;

    limb64_memcpy(rho, seeds, MLKEM_SEED_BYTES);
    LIMB64_DECLASSIFY(rho, MLKEM_SEED_BYTES);
    start(&w, set, rider);
    start_matrix(&w, rho, false);
    start_noise(&w, seeds + MLKEM_SEED_BYTES, set->eta1 == MAX_ETA ? 2 * w.k : 0, 2 * w.k);

    for (size_t i = 0; i < w.k; i++) {
        next_noise(&w, &w.r);
        make_factor(&w, i);
        KERNEL(&w, encode)(s + i * MLKEM_POLY_BYTES, &w.r);
    }
    for (size_t i = 0; i < w.k; i++) {
        poly *e = multiply_next_row(&w);
        next_noise(&w, e);
        poly_ntt(w.kernels, e);
        poly_add(w.kernels, &w.r, e);
        KERNEL(&w, encode)(ek + i * MLKEM_POLY_BYTES, &w.r);
        LIMB64_DECLASSIFY(ek + i * MLKEM_POLY_BYTES, MLKEM_POLY_BYTES);
        rider->len += MLKEM_POLY_BYTES;
    }
    rider->len += MLKEM_SEED_BYTES;
}

/* The bits in which two strings of whole words differ, folded into one word. */
static uint64_t difference(const unsigned char *a, const unsigned char *b, size_t len)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < len; i += 8) {
        bits |= limbs_load(a + i) ^ limbs_load(b + i);
        __asm__("" : "+r"(bits)); /* rules out an early exit */
    }
    return bits;
}

/* u = A^T y + e1 in k parts, then v = t y + e2 + m [8q + 2 + q] */
LIMB64_NOINLINE uint64_t limb64_mlkem_pke_encrypt(const limb64_mlkem_set *set, unsigned char *ct,
                                                  const unsigned char *expected,
                                                  const unsigned char *ek, const unsigned char *m,
                                                  const unsigned char *coins, limb64_rider *rider)
{
    uint64_t differences = 0;
    workspace w;

    start(&w, set, rider);
    start_matrix(&w, ek + mlkem_vector_bytes(set), true);
    start_noise(&w, coins, set->eta1 == MAX_ETA ? w.k : 0, 2 * w.k + 1);

    for (size_t i = 0; i < w.k; i++) {
        next_noise(&w, &w.r);
        make_factor(&w, i);
    }
    for (size_t i = 0, at = 0; i <= w.k; i++) {
        size_t d = i < w.k ? set->du : set->dv, len = MLKEM_N / 8 * d;
        poly *spare;
        if (i < w.k) {
            spare = multiply_next_row(&w);
            poly_inverse_ntt(w.kernels, &w.r);
        } else {
            spare = multiply_encoded(&w, ek);
            decompress(&w, spare, m, 1, spare + 1);
            poly_add(w.kernels, &w.r, spare);
        }
        next_noise(&w, spare);
        poly_add(w.kernels, &w.r, spare);

        const unsigned char *part = compress(&w, &w.r, d, spare);
        if (ct)
            limb64_memcpy(ct + at, part, len);
        else
            differences |= difference(part, expected + at, len);
        at += len;
    }
    return ~limb64_nonzero_mask(differences);
}

/* m = v - s u [q + 8q] */
LIMB64_NOINLINE void limb64_mlkem_pke_decrypt(const limb64_mlkem_set *set,
                                              unsigned char m[MLKEM_SEED_BYTES],
                                              const unsigned char *s, const unsigned char *ct)
{
    workspace w;

    start(&w, set, NULL);
    for (size_t i = 0; i < w.k; i++, ct += MLKEM_N / 8 * set->du) {
        decompress(&w, &w.r, ct, set->du, &w.room.polys[ROOM - 1]);
        make_factor(&w, i);
    }
    poly *v = multiply_encoded(&w, s);
    decompress(&w, v, ct, set->dv, v + 1);
    poly_sub(w.kernels, v, &w.r);
    limb64_memcpy(m, compress(&w, v, 1, v + 1), MLKEM_SEED_BYTES);
}

uint64_t limb64_mlkem_pke_in_range(const limb64_mlkem_set *set, const unsigned char *vector)
{
    const limb64_mlkem_kernels *kernels = mlkem_current();
    uint16_t signs = 0;
    poly numbers;

    for (size_t i = 0; i < set->k; i++) {
        poly_decode(kernels, &numbers, vector + i * MLKEM_POLY_BYTES);
        for (size_t j = 0; j < MLKEM_N; j++)
            signs |= (uint16_t)(MLKEM_Q - 1 - numbers.c[j]);
    }
    return ~limb64_mask(signs >> 15);
}

#endif
