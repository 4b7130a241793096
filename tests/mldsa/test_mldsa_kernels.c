/* Every strategy's ML-DSA kernels against the standard's definitions in plain integers, on random
 * operands and on those at the bounds of mldsa/mldsa_kernels.h. */
#include <stdlib.h>
#include <string.h>

#include "mldsa/mldsa_kernels.h"
#include "tests/support/test.h"

typedef limb64_mldsa_poly poly;
enum { N = MLDSA_N, Q = MLDSA_Q, R_MOD_Q = (1LL << 32) % Q, UNTOUCHED = 0x5a };

static const limb64_mldsa_kernels *k;
static int64_t points[N]; /* where the NTT evaluates */
static uint64_t seed;

static int32_t mod_q(int64_t x)
{
    return (int32_t)((x % Q + Q) % Q);
}

/* The representative above -m / 2 and up to m / 2, for x >= 0. */
static int32_t centred(int32_t x, int32_t m)
{
    return x % m > m / 2 ? x % m - m : x % m;
}

static unsigned rounds(void)
{
    return test_is_full() ? 400 : 24;
}

static int32_t between(int32_t low, int32_t high)
{
    return low + (int32_t)(test_random(&seed) % (uint64_t)(high - low + 1));
}

static int32_t field_at(const unsigned char *bytes, size_t index, size_t width)
{
    int32_t value = 0;
    for (size_t i = 0, at = index * width; i < width; i++, at++)
        value |= (bytes[at / 8] >> at % 8 & 1) << i;
    return value;
}

/* Rounds 0 to 17 put every value at a bound, with a sign that follows one bit of its place. The
 * others alternate between random bounds and random values. */
static void fill(poly *r, int32_t low, int32_t high, unsigned round)
{
    for (size_t i = 0; i < N; i++)
        if (round < 18 || round % 2)
            r->c[i] = (round < 18 ? i >> round / 2 ^ round : test_random(&seed)) & 1 ? high : low;
        else
            r->c[i] = between(low, high);
}

/* Rounds 0 and 1 give all zeros and all ones. */
static void fill_bytes(unsigned char *bytes, size_t len, unsigned round)
{
    test_rng(&seed, bytes, len);
    if (round < 2)
        memset(bytes, round ? 0xff : 0, len);
}

static int32_t norm_of(const poly *a)
{
    int32_t most = 0;
    for (size_t i = 0; i < N; i++)
        most = abs(a->c[i]) > most ? abs(a->c[i]) : most;
    return most;
}

static void assert_is_spectrum_of(const poly *spectrum, int64_t factor, const poly *a)
{
    for (size_t i = 0; i < N; i++) {
        int64_t sum = 0;
        for (size_t j = N; j-- > 0;)
            sum = (sum * points[i] + a->c[j]) % Q;
        assert_int_equal(mod_q(spectrum->c[i] * factor), mod_q(sum));
    }
}

static void transforms(void)
{
    for (unsigned round = 0; round < rounds(); round++) {
        poly a, r;
        fill(&a, -MLDSA_NTT_IN, MLDSA_NTT_IN, round);
        r = a;
        k->ntt(&r);
        assert_true(norm_of(&r) <= MLDSA_NTT_OUT);
        assert_is_spectrum_of(&r, 1, &a);
        fill(&a, -MLDSA_DOT_OUT, MLDSA_DOT_OUT, round);
        r = a;
        k->inverse_ntt(&r);
        assert_true(norm_of(&r) <= MLDSA_INVERSE_OUT);
        assert_is_spectrum_of(&a, R_MOD_Q, &r);
    }
}

/* A constant spectrum takes every sum as far as it can go, and so the last reduction too. */
static void constant_spectra(void)
{
    for (unsigned round = 0; round < 20 * rounds(); round++) {
        const int32_t c = (round % 2 ? -1 : 1) * between(MLDSA_DOT_OUT - 9999, MLDSA_DOT_OUT);
        poly r;
        fill(&r, c, c, 0);
        k->inverse_ntt(&r);
        assert_true(norm_of(&r) <= MLDSA_INVERSE_OUT);
        assert_int_equal(mod_q(r.c[0]), mod_q((int64_t)c * R_MOD_Q));
        r.c[0] = 0;
        assert_int_equal(norm_of(&r), 0);
    }
}

static void products(void)
{
    static const size_t counts[] = {1, 4, 5, 7};
    for (unsigned round = 0; round < 4 * rounds(); round++) {
        const size_t count = counts[round % 4];
        const int32_t most = count == 1 ? MLDSA_NTT_OUT : Q - 1;
        poly a[MLDSA_MAX_L], b[MLDSA_MAX_L], r;
        for (size_t j = 0; j < count; j++) {
            fill(&a[j], -most, most, round / 4);
            fill(&b[j], -MLDSA_NTT_OUT, MLDSA_NTT_OUT, round / 4 & ~1u);
        }
        k->dot(&r, a, b, count);
        assert_true(norm_of(&r) <= MLDSA_DOT_OUT);
        for (size_t i = 0; i < N; i++) {
            int64_t sum = 0;
            for (size_t j = 0; j < count; j++)
                sum += (int64_t)a[j].c[i] * b[j].c[i];
            assert_int_equal(mod_q((int64_t)r.c[i] * R_MOD_Q), mod_q(sum));
        }
        k->dot(a, a, b, count);
        assert_memory_equal(a, &r, sizeof r);
    }
}

/* Rounds 1 and 3 have the largest sums of each sign. */
static void sparse_products(void)
{
    for (unsigned round = 0; round < 2 * rounds(); round++) {
        const size_t tau = round < 4 ? MLDSA_MAX_TAU : 33 + round % 28;
        unsigned char t1[MLDSA_T1_BYTES];
        uint16_t terms[MLDSA_MAX_TAU];
        poly a, r, scratch[2];
        fill_bytes(t1, sizeof t1, round == 3 ? 1 : round);
        for (size_t j = 0; j < tau; j++)
            terms[j] = (uint16_t)(round < 4 ? j + round / 2 * N : test_random(&seed) % (2 * N));
        fill(&a, 1 - Q, Q - 1, round);
        r = a;
        k->sub_sparse_var(&r, t1, terms, tau, scratch);
        assert_true(norm_of(&r) < Q);
        for (size_t i = 0; i < N; i++) {
            const int32_t value = field_at(t1, i, 10) << MLDSA_D;
            for (size_t j = 0; j < tau; j++)
                a.c[(i + terms[j]) % N] -= (i + terms[j]) / N % 2 ? -value : value;
        }
        for (size_t i = 0; i < N; i++)
            assert_int_equal(mod_q(r.c[i]), mod_q(a.c[i]));
    }
}

/* Rejections are rare, so some candidates are put on each side of q. */
static void uniform(void)
{
    for (unsigned round = 0; round < 40 * rounds(); round++) {
        const size_t room = round % 3 ? 1 + round / 3 % 64 : N;
        _Alignas(8) unsigned char block[MLDSA_UNIFORM_BYTES + 32];
        int32_t out[N + 2], expected[MLDSA_UNIFORM_BYTES / 3];
        size_t count = 0;
        fill_bytes(block, sizeof block, round);
        for (unsigned planted = round % 4 * (round % 7); planted > 0; planted--) {
            unsigned char *at = block + 3 * between(0, MLDSA_UNIFORM_BYTES / 3 - 1);
            const int32_t value = between(Q - 1, Q + 1) | between(0, 1) << 23;
            for (size_t i = 0; i < 3; i++)
                at[i] = (unsigned char)(value >> 8 * i);
        }
        for (size_t i = 0; i < COUNT_OF(expected) && count < room; i++) {
            expected[count] = field_at(block, i, 24) & 0x7fffff;
            count += expected[count] < Q;
        }
        out[0] = out[1 + room] = UNTOUCHED;
        assert_int_equal(k->uniform_var(out + 1, room, block), count);
        assert_memory_equal(out + 1, expected, count * sizeof *out);
        assert_true(out[0] == UNTOUCHED && out[1 + room] == UNTOUCHED);
    }
}

static void small(void)
{
    enum { COUNT = MLDSA_SMALL_CANDIDATES };
    for (unsigned round = 0; round < 2 * rounds(); round++) {
        const size_t eta = round % 2 ? 4 : 2;
        unsigned char block[MLDSA_SMALL_BYTES], accepted[COUNT / 8];
        int8_t values[COUNT], out[COUNT + 1], expected[COUNT];
        size_t count = 0;
        fill_bytes(block, sizeof block, round / 2);
        k->candidates(values, accepted, block, eta);
        for (size_t i = 0; i < COUNT; i++) {
            const int32_t b = field_at(block, i, 4);
            assert_int_equal(field_at(accepted, i, 1), b < (eta == 2 ? 15 : 9));
            expected[count] = (int8_t)(eta == 2 ? 2 - b % 5 : 4 - b);
            count += (size_t)field_at(accepted, i, 1);
        }
        out[COUNT] = UNTOUCHED;
        assert_int_equal(k->select_var(out, values, accepted), count);
        assert_memory_equal(out, expected, count);
        assert_int_equal(out[COUNT], UNTOUCHED);
    }
}

/* Some rounds crowd the places at either end, where they meet each other and i. */
static void challenges(void)
{
    static const size_t taus[] = {39, 49, 60};
    for (unsigned round = 0; round < 9 * rounds(); round++) {
        const size_t tau = taus[round % 3];
        const uint64_t signs = test_random(&seed);
        unsigned char places[MLDSA_PLACES];
        poly r, expected = {{0}};
        test_rng(&seed, places, sizeof places);
        for (size_t n = 0; n < tau; n++) {
            const int32_t i = (int32_t)(N - tau + n), crowd = (int32_t)round / 3 % 3;
            const int32_t j = between(crowd == 1 ? i - 3 : 0, crowd == 2 ? 3 : i);
            places[n] = (unsigned char)j;
            expected.c[i] = expected.c[j];
            expected.c[j] = signs >> n & 1 ? -1 : 1;
        }
        k->challenge(&r, places, signs, tau);
        assert_memory_equal(&r, &expected, sizeof r);
    }
}

static void packing(void)
{
    for (unsigned round = 0; round < 2 * rounds(); round++) {
        const size_t bits = round % 2 ? 20 : 18, len = N / 8 * bits;
        unsigned char in[N / 8 * 20], out[sizeof in + 1];
        poly r;
        fill_bytes(in, len, round / 2);
        k->unpack(&r, in, bits);
        for (size_t i = 0; i < N; i++)
            assert_int_equal(r.c[i], (1 << (bits - 1)) - field_at(in, i, bits));
        out[len] = UNTOUCHED;
        k->pack(out, &r, bits);
        assert_memory_equal(out, in, len);
        assert_int_equal(out[len], UNTOUCHED);
    }
}

/* The largest value is in each place in turn, with each sign. */
static void norms(void)
{
    for (unsigned round = 0; round < 2 * N; round++) {
        poly low, high, pair, sum, difference, r;
        fill(&low, -255, 255, round);
        fill(&high, -255, 255, round / 2);
        fill(&r, -(1 << 19), 1 << 19, round);
        r.c[round / 2] = round % 2 ? 1 << 20 : -(1 << 20);
        for (size_t i = 0; i < N; i++) {
            pair.c[i] = low.c[i] + high.c[i] * (1 << MLDSA_PAIR_SHIFT);
            low.c[i] = r.c[i] + low.c[i];
            high.c[i] = r.c[i] - high.c[i];
        }
        sum = difference = r;
        assert_int_equal(k->add_low(&sum, &pair), norm_of(&low));
        assert_memory_equal(&sum, &low, sizeof r);
        assert_int_equal(k->sub_high(&difference, &pair), norm_of(&high));
        assert_memory_equal(&difference, &high, sizeof r);
        r.c[round / 2] = round % 2 ? Q - 1 : 1 - Q;
        assert_int_equal(k->norm(&r), Q - 1);
    }
}

/* Values within `most` whose residues are next to the multiples of `step`, where rounding turns. */
static void fill_near_steps(poly *r, int32_t step, int32_t most)
{
    for (size_t i = 0; i < N; i++)
        do
            r->c[i] = between(0, Q / step) * step + between(-2, 2) - between(0, 1) * Q;
        while (abs(r->c[i]) > most);
}

static void power2round(void)
{
    for (unsigned round = 0; round < 4 * rounds(); round++) {
        unsigned char t1[MLDSA_T1_BYTES + 1] = {[MLDSA_T1_BYTES] = UNTOUCHED};
        int16_t t0[N];
        int8_t s2[N];
        poly a;
        fill(&a, -MLDSA_INVERSE_OUT, MLDSA_INVERSE_OUT, round / 2);
        if (round % 2)
            fill_near_steps(&a, round % 4 == 1 ? 1 << (MLDSA_D - 1) : Q, MLDSA_INVERSE_OUT);
        for (size_t i = 0; i < N; i++)
            s2[i] = (int8_t)between(-4, 4);
        k->power2round(t1, t0, &a, s2);
        for (size_t i = 0; i < N; i++) {
            const int32_t t = mod_q(a.c[i] + s2[i]);
            assert_int_equal(t0[i], centred(t, 1 << MLDSA_D));
            assert_int_equal(field_at(t1, i, 10), (t - t0[i]) >> MLDSA_D);
        }
        assert_int_equal(t1[MLDSA_T1_BYTES], UNTOUCHED);
    }
}

static void check_decompose(const poly *a, size_t bits)
{
    const int32_t step = 2 * MLDSA_GAMMA2(bits);
    unsigned char w1[N / 8 * 6 + 1];
    poly r = *a;
    bool right = true;

    w1[N / 8 * bits] = UNTOUCHED;
    k->decompose(w1, &r, bits);
    for (size_t i = 0; i < N; i++) {
        const int32_t w = mod_q(a->c[i]), low = centred(w, step), wraps = w - low == Q - 1;
        right &= r.c[i] == low - wraps && field_at(w1, i, bits) == (wraps ? 0 : (w - low) / step);
    }
    assert_true(right && w1[N / 8 * bits] == UNTOUCHED);
}

/* A long run tries every residue. */
static void decompose(void)
{
    for (size_t bits = 4; bits <= 6; bits += 2) {
        poly a;
        for (unsigned round = 0; round < rounds(); round++) {
            fill(&a, 1 - Q, Q - 1, round);
            check_decompose(&a, bits);
            fill_near_steps(&a, MLDSA_GAMMA2(bits), Q - 1);
            check_decompose(&a, bits);
        }
        for (int32_t start = 0; test_is_full() && start < Q - N; start += N) {
            for (int32_t i = 0; i < N; i++)
                a.c[i] = start + i;
            check_decompose(&a, bits);
        }
    }
}

static void hints(void)
{
    for (unsigned round = 0; round < 4 * rounds(); round++) {
        const size_t bits = round % 2 ? 6 : 4;
        const int32_t gamma2 = MLDSA_GAMMA2(bits);
        unsigned char w1[N / 8 * 6], h[N / 8];
        poly low, shift;
        for (size_t i = 0; i < sizeof w1; i++)
            w1[i] = (unsigned char)(between(0, 1) ? 0 : 1 << between(0, 7));
        fill(&low, -(1 << 19), 1 << 19, round / 2);
        fill(&shift, -(1 << 20), 1 << 20, 20);
        for (size_t i = 0; round % 8 < 6 && i < N; i++)
            shift.c[i] = (between(0, 2) ? -gamma2 : gamma2) + between(-1, 1) - low.c[i];
        k->hints(h, &low, &shift, w1, bits);
        for (size_t i = 0; i < N; i++) {
            const int32_t v = low.c[i] + shift.c[i];
            assert_int_equal(field_at(h, i, 1),
                             abs(v) > gamma2 || (v == -gamma2 && field_at(w1, i, bits) != 0));
        }
    }
}

static void under_every_strategy(void (*check)(void))
{
    if (!LIMB64_WITH_MLDSA)
        skip();
    for (limb64_strategy_id strategy = 1; strategy < LIMB64_STRATEGY_END; strategy++) {
        if (!limb64_choice_available(LIMB64_FIELD_MLDSA, strategy))
            continue;
        print_message("%s\n", limb64_strategy_label(strategy));
        k = limb64_mldsa_strategies[strategy];
        seed = 1;
        check();
    }
}

/* clang-format off */
#define CHECKS(X) \
    X(transforms) X(constant_spectra) X(products) X(sparse_products) X(uniform) X(small) \
    X(challenges) X(packing) X(norms) X(power2round) X(decompose) X(hints)
/* clang-format on */
#define DEFINE(name) DEFINE_TEST(test_##name, under_every_strategy(name))
#define LIST(name) cmocka_unit_test(test_##name),
CHECKS(DEFINE)

int main(void)
{
    const struct CMUnitTest tests[] = {CHECKS(LIST)};

    /* 1753 to the odd powers, in bit-reversed order. */
    for (int64_t i = 0, power = 1753; i < N; i++, power = power * 1753 * 1753 % Q) {
        int64_t reversed = 0;
        for (int bit = 0; bit < 8; bit++)
            reversed |= (i >> bit & 1) << (7 - bit);
        points[reversed] = power;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
