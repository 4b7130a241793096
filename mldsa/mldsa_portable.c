/* ML-DSA's kernels in plain C. They hold no comparison of a secret and no division. Sums that could
 * overflow for operands out of bounds are unsigned. */
#include "core/limbs.h"
#include "mldsa/mldsa_bits.h"
#include "mldsa/mldsa_constants.h"
#include "mldsa/mldsa_kernels.h"

#if LIMB64_BUILDS(MLDSA, PORTABLE)

typedef limb64_mldsa_poly poly;
enum { N = MLDSA_N, Q = MLDSA_Q };

/* The signed counterpart of half_product, and spelled out for the same reason. */
static inline int64_t product(int32_t a, int32_t b)
{
#if defined(__aarch64__)
    int64_t wide;
    __asm__("smull %0, %w1, %w2" : "=r"(wide) : "r"(a), "r"(b));
    return wide;
#else
    return (int64_t)a * b;
#endif
}

static inline int32_t add(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static inline int32_t sub(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

/* t / R mod q. Gives at most |t| / R + q / 2. */
static inline int32_t montgomery(uint64_t t)
{
    return (int32_t)((t - (uint64_t)product((int32_t)((uint32_t)t * MLDSA_Q_INVERSE), Q)) >> 32);
}

/* a * b / R mod q. For |b| <= q / 2 it gives at most 3q / 4. */
static inline int32_t mul(int32_t a, int32_t b)
{
    return montgomery((uint64_t)product(a, b));
}

/* All ones if a < 0, else zero. The barrier keeps a compiler from making a branch of its uses. */
static inline int32_t negative(int32_t a)
{
    int32_t mask = a >> 31;
    __asm__("" : "+r"(mask));
    return mask;
}

/* a mod q, for |a| < q. */
static inline int32_t normalise(int32_t a)
{
    return add(a, Q & negative(a));
}

static inline int32_t larger_size(int32_t most, int32_t a)
{
    const int32_t sign = negative(a), excess = sub(most, sub(a ^ sign, sign));
    return sub(most, excess & negative(excess));
}

size_t limb64_mldsa_portable_uniform_var(int32_t *out, size_t room,
                                         const unsigned char block[MLDSA_UNIFORM_BYTES])
{
    size_t count = 0;
    for (const unsigned char *in = block; in < block + MLDSA_UNIFORM_BYTES && count < room;
         in += 3) {
        const int32_t candidate = in[0] | in[1] << 8 | (in[2] & 0x7f) << 16;
        if (candidate < Q)
            out[count++] = candidate;
    }
    return count;
}

/* For a half byte b, b mod 5 is b - 5 floor(13 b / 64). With eta = 4 nothing is taken off. */
void limb64_mldsa_portable_candidates(int8_t values[MLDSA_SMALL_CANDIDATES],
                                      unsigned char accepted[MLDSA_SMALL_CANDIDATES / 8],
                                      const unsigned char block[MLDSA_SMALL_BYTES], size_t eta)
{
    const uint32_t limit = eta == 2 ? 15 : 9, reciprocal = eta == 2 ? 13 : 0;

    for (size_t i = 0; i < MLDSA_SMALL_CANDIDATES / 8; i++) {
        uint32_t bits = 0;
        LIMB64_UNROLL
        for (size_t j = 0; j < 8; j++) {
            const uint32_t b = block[4 * i + j / 2] >> 4 * (j % 2) & 15;
            values[8 * i + j] = (int8_t)((uint32_t)eta - b + 5 * (b * reciprocal >> 6));
            bits |= (b - limit) >> 31 << j;
        }
        accepted[i] = (unsigned char)bits;
    }
}

size_t limb64_mldsa_portable_select_var(int8_t out[MLDSA_SMALL_CANDIDATES],
                                        const int8_t values[MLDSA_SMALL_CANDIDATES],
                                        const unsigned char accepted[MLDSA_SMALL_CANDIDATES / 8])
{
    size_t count = 0;
    for (size_t i = 0; i < MLDSA_SMALL_CANDIDATES / 8; i++) {
        const size_t bits = accepted[i];
        LIMB64_UNROLL
        for (size_t j = 0; j < 8; j++) {
            out[count] = values[8 * i + j];
            count += bits >> j & 1;
        }
    }
    return count;
}

/* The polynomial is two sets of places, so that no place is an address. Every i is in the last word
 * of a set, and is empty until its turn. */
void limb64_mldsa_portable_challenge(poly *r, const unsigned char places[MLDSA_PLACES],
                                     uint64_t signs, size_t tau)
{
    enum { WORDS = N / 64 };
    uint64_t used[WORDS] = {0}, minus[WORDS] = {0};

    for (size_t n = 0; n < tau; n++) {
        const uint64_t i = (uint64_t)1 << (64 - tau + n), j = (uint64_t)1 << places[n] % 64;
        const uint64_t sign = limb64_mask(signs >> n & 1);
        uint64_t was_used = 0, was_minus = 0;
        LIMB64_UNROLL
        for (size_t w = 0; w < WORDS; w++) {
            const uint64_t bit = j & limb64_same_mask(places[n] / 64, w);
            was_used |= used[w] & bit;
            was_minus |= minus[w] & bit;
            used[w] |= bit;
            minus[w] ^= (minus[w] ^ sign) & bit;
        }
        used[WORDS - 1] |= i & limb64_nonzero_mask(was_used);
        minus[WORDS - 1] |= i & limb64_nonzero_mask(was_minus);
    }
    for (size_t w = 0; w < WORDS; w++)
        for (size_t i = 0; i < 64; i++)
            r->c[64 * w + i] =
                (int32_t)(used[w] >> i & 1) | (int32_t)limb64_mask(minus[w] >> i & 1);
}

static inline void forward(int32_t *a, int32_t *b, int32_t root)
{
    const int32_t turned = mul(*b, root);
    *b = sub(*a, turned);
    *a = add(*a, turned);
}

/* Two layers at a time. Each of the eight adds at most 3q / 4. */
void limb64_mldsa_portable_ntt(poly *r)
{
    size_t node = 1;
    for (size_t len = N / 4; len > 0; len /= 4, node *= 2)
        for (int32_t *a = r->c; a < r->c + N; a += 3 * len, node++) {
            const int32_t outer = limb64_mldsa_roots[node];
            const int32_t left = limb64_mldsa_roots[2 * node];
            const int32_t right = limb64_mldsa_roots[2 * node + 1];
            for (const int32_t *end = a + len; a < end; a++) {
                int32_t a0 = a[0], a1 = a[len], a2 = a[2 * len], a3 = a[3 * len];
                forward(&a0, &a2, outer);
                forward(&a1, &a3, outer);
                forward(&a0, &a1, left);
                forward(&a2, &a3, right);
                a[0] = a0, a[len] = a1, a[2 * len] = a2, a[3 * len] = a3;
            }
        }
}

/* A sum is at most 81 q^2, which reduces to q / 6 + q / 2. */
void limb64_mldsa_portable_dot(poly *r, const poly *a, const poly *b, size_t count)
{
    enum { RUN = 4 };
    for (size_t start = 0; start < N; start += RUN) {
        uint64_t sums[RUN] = {0};
        for (size_t j = 0; j < count; j++) {
            LIMB64_UNROLL
            for (size_t i = 0; i < RUN; i++)
                sums[i] += (uint64_t)product(a[j].c[start + i], b[j].c[start + i]);
        }
        LIMB64_UNROLL
        for (size_t i = 0; i < RUN; i++)
            r->c[start + i] = montgomery(sums[i]);
    }
}

/* The inverse of a root is minus its mirror image within the layer. */
static inline void backward(int32_t *a, int32_t *b, int32_t mirror)
{
    const int32_t difference = sub(*b, *a);
    *a = add(*a, *b);
    *b = mul(difference, mirror);
}

/* Each layer doubles the bound, and 256 * 3q / 4 still fits. */
void limb64_mldsa_portable_inverse_ntt(poly *r)
{
    size_t node = N / 2 - 1;
    for (size_t len = 1; len < N; len *= 4, node /= 2)
        for (int32_t *a = r->c; a < r->c + N; a += 3 * len, node--) {
            const int32_t outer = limb64_mldsa_roots[node];
            const int32_t left = limb64_mldsa_roots[2 * node + 1];
            const int32_t right = limb64_mldsa_roots[2 * node];
            for (const int32_t *end = a + len; a < end; a++) {
                int32_t a0 = a[0], a1 = a[len], a2 = a[2 * len], a3 = a[3 * len];
                backward(&a0, &a1, left);
                backward(&a2, &a3, right);
                backward(&a0, &a2, outer);
                backward(&a1, &a3, outer);
                a[0] = a0, a[len] = a1, a[2 * len] = a2, a[3 * len] = a3;
            }
        }
    for (size_t i = 0; i < N; i++)
        r->c[i] = mul(r->c[i], MLDSA_R_SQUARED_OVER_256);
}

/* Four sums by name, which stay in registers even in a build for size. */
typedef struct {
    int32_t a, b, c, d;
} four_sums;

typedef int16_t __attribute__((may_alias)) short_value;

static LIMB64_ALWAYS_INLINE four_sums plus_four(four_sums sums, const short_value *values)
{
    return (four_sums){sums.a + values[0], sums.b + values[1], sums.c + values[2],
                       sums.d + values[3]};
}

/* X^-e t1 is the 256 values from place e of the sequence t1, -t1, t1. A sum is below 2^16, so its
 * multiple of 2^13 fits. Taking off the nearest multiple of 2^23 - 2^13 + 1 leaves under 3q / 4. */
void limb64_mldsa_portable_sub_sparse_var(poly *r, const unsigned char t1[MLDSA_T1_BYTES],
                                          const uint16_t *terms, size_t tau, poly scratch[2])
{
    short_value *const sequence = (short_value *)scratch;
    bit_reader reader = reader_at(t1);

    for (size_t i = 0; i < N; i++) {
        sequence[i] = sequence[2 * N + i] = (int16_t)read_bits(&reader, 10);
        sequence[N + i] = (int16_t)-sequence[i];
    }
    for (size_t start = 0; start < N; start += 8) {
        four_sums low = {0}, high = {0};
        for (size_t j = 0; j < tau; j++) {
            const short_value *turned = sequence + start + (0u - terms[j]) % (2 * N);
            low = plus_four(low, turned);
            high = plus_four(high, turned + 4);
        }
        const int32_t sums[] = {low.a, low.b, low.c, low.d, high.a, high.b, high.c, high.d};
        for (size_t i = 0; i < 8; i++) {
            const int32_t wide = sub(r->c[start + i], sums[i] * (1 << MLDSA_D));
            r->c[start + i] = sub(wide, (add(wide, 1 << 22) >> 23) * Q);
        }
    }
}

void limb64_mldsa_portable_unpack(poly *r, const unsigned char *in, size_t bits)
{
    const uint32_t gamma1 = 1u << (bits - 1);
    for (size_t i = 0, at = 0; i < N; i++, at += bits) {
        const unsigned char *field = in + at / 8;
        const uint32_t bytes = field[0] | (uint32_t)field[1] << 8 | (uint32_t)field[2] << 16;
        r->c[i] = (int32_t)(gamma1 - (bytes >> at % 8 & (2 * gamma1 - 1)));
    }
}

void limb64_mldsa_portable_pack(unsigned char *out, const poly *a, size_t bits)
{
    bit_writer writer = writer_at(out);
    for (size_t i = 0; i < N; i++)
        write_bits(&writer, sub(1 << (bits - 1), a->c[i]), bits);
}

uint32_t limb64_mldsa_portable_norm(const poly *a)
{
    int32_t most = 0;
    for (size_t i = 0; i < N; i++)
        most = larger_size(most, a->c[i]);
    return (uint32_t)most;
}

static inline int32_t high_part(int32_t pair)
{
    return add(pair, 1 << (MLDSA_PAIR_SHIFT - 1)) >> MLDSA_PAIR_SHIFT;
}

uint32_t limb64_mldsa_portable_add_low(poly *restrict r, const poly *restrict pair)
{
    for (size_t i = 0; i < N; i++)
        r->c[i] = add(r->c[i], sub(pair->c[i], high_part(pair->c[i]) * (1 << MLDSA_PAIR_SHIFT)));
    return limb64_mldsa_portable_norm(r);
}

uint32_t limb64_mldsa_portable_sub_high(poly *restrict r, const poly *restrict pair)
{
    for (size_t i = 0; i < N; i++)
        r->c[i] = sub(r->c[i], high_part(pair->c[i]));
    return limb64_mldsa_portable_norm(r);
}

void limb64_mldsa_portable_power2round(unsigned char t1[MLDSA_T1_BYTES], int16_t t0[MLDSA_N],
                                       const poly *a, const int8_t s2[MLDSA_N])
{
    bit_writer writer = writer_at(t1);
    for (size_t i = 0; i < N; i++) {
        const int32_t t = normalise(add(a->c[i], s2[i]));
        const int32_t high = add(t, (1 << (MLDSA_D - 1)) - 1) >> MLDSA_D;
        t0[i] = (int16_t)sub(t, high * (1 << MLDSA_D));
        write_bits(&writer, high, 10);
    }
}

/* The quotient is exact: its dividend is below 2^24, and the reciprocal is too large by under
 * 2^-44, which adds less than 1 / 2 gamma2. The top interval wraps around to the high part 0. */
void limb64_mldsa_portable_decompose(unsigned char *w1, poly *r, size_t bits)
{
    const int32_t gamma2 = MLDSA_GAMMA2(bits);
    const uint32_t reciprocal = bits == 6 ? MLDSA_RECIPROCAL_6 : MLDSA_RECIPROCAL_4;
    bit_writer writer = writer_at(w1);

    for (size_t i = 0; i < N; i++) {
        const int32_t a = normalise(r->c[i]), wraps = negative(sub(Q - 1 - gamma2, a));
        const uint32_t high =
            (uint32_t)(half_product((uint32_t)add(a, gamma2 - 1), reciprocal) >> 44);
        r->c[i] = add(sub(a, (int32_t)(high * 2 * (uint32_t)gamma2)), wraps);
        write_bits(&writer, (int32_t)high & ~wraps, bits);
    }
}

void limb64_mldsa_portable_hints(unsigned char h[MLDSA_N / 8], const poly *low, const poly *shift,
                                 const unsigned char *w1, size_t bits)
{
    const int32_t gamma2 = MLDSA_GAMMA2(bits);
    bit_reader reader = reader_at(w1);
    bit_writer writer = writer_at(h);

    for (size_t i = 0; i < N; i++) {
        const int32_t v = add(low->c[i], shift->c[i]);
        const int32_t least = -gamma2 - negative(-read_bits(&reader, bits));
        write_bits(&writer, negative(sub(gamma2, v) | sub(v, least)) & 1, 1);
    }
}

#endif
