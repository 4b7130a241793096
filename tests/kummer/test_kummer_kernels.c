/* Every kernel of every available strategy for the Kummer lines and X25519, against GMP. */
#include <string.h>

#include "kummer/ed25519/ed25519.h"
#include "tests/support/kummer_oracle.h"
#include "tests/support/test.h"

enum { MAX = LIMB64_KUMMER_MAX_WORDS, EXTREMES = 24 };

typedef struct {
    limb64_field_id field;
    limb64_strategy_id strategy;
    const limb64_kummer_curve *curve;
    const limb64_kummer_kernels *k;
    uint64_t seed;
} subject;

#define EXPECT(s, condition, i)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("%s under %s, case %zu", limb64_field_label((s)->field),                      \
                     limb64_strategy_label((s)->strategy), (size_t)(i));                           \
    } while (0)

static void for_each_subject(void (*check)(subject *s))
{
    size_t checked = 0;
    for (limb64_field_id field = 0; field < LIMB64_FIELD_COUNT; field++) {
        const limb64_kummer_curve *curve = limb64_kummer_curve_get(field);
        for (limb64_strategy_id id = 1; curve && id < LIMB64_STRATEGY_END; id++) {
            if (limb64_choice_available(field, id)) {
                check(&(subject){field, id, curve, curve->kernels[id], 1});
                checked++;
            }
        }
    }
    if (checked == 0)
        skip();
}

/* Operand i, below 2^bits. The first EXTREMES lie around 0, p and 2^bits, or put the same extreme
 * in every digit of some radix. Then random ones alternate with long runs of equal bits. */
static void operand(subject *s, uint64_t *r, size_t i)
{
    static const unsigned radices[] = {25, 26, 27, 28, 29, 32, 51, 64};
    const unsigned bits = s->curve->bits;
    bool bit = false;

    memset(r, 0, MAX * sizeof *r);
    if (i >= 3 && i < 7)
        memcpy(r, s->curve->p, s->curve->words * sizeof *r);
    if (i < 7) {
        r[0] += i < 3 ? i : i - 5;
        return;
    }
    for (unsigned at = 0; at < bits; at++) {
        if (i == 7) {
            bit = true;
        } else if (i < EXTREMES) {
            unsigned radix = radices[(i - 8) / 2];
            bit = (at % radix == radix - 1) == (i % 2 == 0);
        } else {
            bit ^= test_random(&s->seed) % (i % 2 ? 2 : 40) == 0;
        }
        r[at / 64] |= (uint64_t)bit << at % 64;
    }
}

static bool is_product(const subject *s, const uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    mpz_t p, x, y;
    mpz_inits(p, x, y, NULL);
    oracle_from_words(p, s->curve->p, s->curve->words);
    oracle_from_words(x, a, s->curve->words);
    oracle_from_words(y, b, s->curve->words);
    mpz_mul(x, x, y);
    oracle_from_words(y, r, s->curve->words);
    bool right = mpz_congruent_p(x, y, p);
    mpz_clears(p, x, y, NULL);
    return right;
}

static void check_products(subject *s)
{
    const size_t pairs = (size_t)EXTREMES * EXTREMES;
    for (size_t i = 0; i < pairs + test_cases(500); i++) {
        uint64_t a[MAX], b[MAX], r[MAX];
        operand(s, a, i < pairs ? i / EXTREMES : i);
        operand(s, b, i < pairs ? i % EXTREMES : i / 2);
        s->k->mul(r, a, b);
        EXPECT(s, is_product(s, r, a, b), i);
        memcpy(r, a, sizeof r);
        s->k->mul(r, r, b);
        EXPECT(s, is_product(s, r, a, b), i);
        memcpy(r, b, sizeof r);
        s->k->mul(r, a, r);
        EXPECT(s, is_product(s, r, a, b), i);
        memcpy(r, a, sizeof r);
        s->k->sqr(r, r);
        EXPECT(s, is_product(s, r, a, a), i);
    }
}

/* Ed25519's own kernel, against single squares. Its counts go up to 125. */
static void check_repeated_squares(subject *s)
{
#if LIMB64_WITH_EDDSA
    for (size_t i = 0; s->field == LIMB64_FIELD_X25519 && i < 2 * EXTREMES + test_cases(80); i++) {
        const size_t times = i < EXTREMES ? 1 : i - EXTREMES + 2;
        uint64_t a[MAX], r[MAX];
        operand(s, a, i < (size_t)2 * EXTREMES ? i % EXTREMES : i);
        limb64_ed25519_kernels_of[s->strategy]->sqr_times(r, a, times);
        for (size_t done = 1; done < times; done++) {
            s->k->sqr(a, a);
            s->curve->reduce(a);
        }
        EXPECT(s, is_product(s, r, a, a), i);
    }
#else
    (void)s;
#endif
}

/* No mask, one of zeros, one of ones or a random one, as i has it. */
static const unsigned char *mask_of(subject *s, size_t i)
{
    static unsigned char mask[32];
    memset(mask, i % 5 == 1 ? 0 : 0xff, sizeof mask);
    if (i % 5 > 2)
        test_rng(&s->seed, mask, sizeof mask);
    return i % 5 ? mask : NULL;
}

static void ladder_of(subject *s, uint64_t *xz, const uint64_t *scalar, const uint64_t *u, size_t i)
{
    uint64_t start[4 * MAX];
    s->curve->ladder_start(s->k, start, u, mask_of(s, i));
    s->k->ladder(xz, scalar, u, start);
}

/* Operands 0 and 5 are 0 mod p, which no line takes, and for which X25519 gives z = 0. */
static void check_ladder(subject *s)
{
    for (size_t i = 0; i < EXTREMES + 8 + test_cases(8); i++) {
        uint64_t scalar[MAX], u[MAX], xz[4 * MAX];
        const uint64_t zero[MAX] = {0};
        operand(s, u, i);
        operand(s, scalar, i < EXTREMES ? EXTREMES + i : i - EXTREMES);
        if (i >= EXTREMES + 8)
            operand(s, scalar, i / 2 + EXTREMES);
        if (i == 0 || i == 5) {
            if (s->field == LIMB64_FIELD_X25519) {
                ladder_of(s, xz, scalar, u, i);
                EXPECT(s, is_product(s, xz + s->curve->words, zero, zero), i);
            }
            continue;
        }
        ladder_of(s, xz, scalar, u, i);
        EXPECT(s, oracle_is_multiple(s->field, xz, scalar, u), i);
        if (s->field == LIMB64_FIELD_X25519 && i % 3 == 0 && ++scalar[0] != 0)
            EXPECT(s, oracle_is_multiple(s->field, xz + (size_t)2 * s->curve->words, scalar, u), i);
    }
}

/* Shapes from one digit up to the whole table; every digit alone, then equal and random ones. */
static void check_fixed_base(subject *s)
{
    const limb64_kummer_curve *c = s->curve;
    const size_t values = (size_t)2 * LIMB64_COMB_ENTRIES;

    for (size_t i = 0; c->table && i < values + test_cases(10); i++) {
        uint8_t digits[LIMB64_COMB_MAX_COLUMNS];
        uint64_t yzx[3 * MAX], factor[MAX];
        size_t rows = i < values ? 1 : i % 3 ? c->rows : 1 + i % c->rows;
        size_t passes = i < values ? 1 : (size_t)c->rows * c->passes / rows;
        for (size_t j = 0; j < sizeof digits; j++) {
            uint64_t value = i < values + 2 ? i : test_random(&s->seed);
            digits[j] =
                (uint8_t)(value / 2 % LIMB64_COMB_ENTRIES | value % 2 << LIMB64_COMB_SIGN_BIT);
        }
        operand(s, factor, i == 0 || i == 5 ? 1 : i);
        s->k->fixed_base(yzx, digits, c->table, rows, passes, factor);
        EXPECT(s, oracle_is_comb(s->field, yzx, digits, c->table, rows, passes), i);
    }
}

/* The recoding, the table, the kernel and the map to the line, together. */
static void check_base_multiples(subject *s)
{
    mpz_t order, k;
    mpz_inits(order, k, NULL);
    oracle_from_words(order, s->curve->order->r, s->curve->words);
    for (size_t i = 0; i < 6 + test_cases(4); i++) {
        uint64_t scalar[MAX], base[MAX], xz[4 * MAX];
        operand(s, scalar, EXTREMES + i);
        oracle_from_words(k, scalar, s->curve->words);
        if (i < 6)
            mpz_set_si(k, (long)i - 3);
        mpz_mod(k, k, order);
        oracle_to_words(scalar, s->curve->words, k);
        oracle_base(s->field, base);
        s->curve->multiply_base(s->k, xz, scalar, mask_of(s, i));
        EXPECT(s, oracle_is_multiple(s->field, xz, scalar, base), i);
    }
    mpz_clears(order, k, NULL);
}

static void check_scalars(subject *s)
{
    const limb64_kummer_curve *c = s->curve;
    mpz_t order, value[3], got;

    mpz_inits(order, value[0], value[1], value[2], got, NULL);
    oracle_from_words(order, c->order->r, c->words);
    for (size_t i = 0; i < test_cases(200); i++) {
        uint64_t words[3][MAX], r[MAX];
        for (size_t j = 0; j < 3; j++) {
            unsigned char hash[64] = {0};
            size_t kind = i < 125 ? i / (j == 0 ? 1 : j == 1 ? 5 : 25) % 5 : 5;
            if (kind < 3) { /* l - 1, l, l + 1 */
                mpz_add_ui(got, order, kind);
                mpz_sub_ui(got, got, 1);
                mpz_export(hash, NULL, -1, 1, 0, 0, got);
            } else if (kind < 5) {
                memset(hash, kind == 3 ? 0 : 0xff, sizeof hash);
            } else {
                test_rng(&s->seed, hash, sizeof hash);
            }
            mpz_import(value[j], sizeof hash, -1, 1, 0, 0, hash);
            mpz_mod(value[j], value[j], order);
            c->scalar_from_hash(words[j], hash);
            oracle_from_words(got, words[j], c->words);
            EXPECT(s, mpz_cmp(got, value[j]) == 0, i);
        }
        c->scalar_sub_product(r, words[0], words[1], words[2]);
        mpz_submul(value[0], value[1], value[2]);
        mpz_mod(value[0], value[0], order);
        oracle_from_words(got, r, c->words);
        EXPECT(s, mpz_cmp(got, value[0]) == 0, i);
    }
    mpz_clears(order, value[0], value[1], value[2], got, NULL);
}

/* The oracles must notice one wrong bit, and the pair (0, 0). */
static void check_oracles(subject *s)
{
    const uint8_t digit = 3;
    uint64_t scalar[MAX], u[MAX], r[4 * MAX] = {0};

    operand(s, scalar, EXTREMES + 1);
    operand(s, u, EXTREMES + 1);
    EXPECT(s, !oracle_is_multiple(s->field, r, scalar, u), 0);
    ladder_of(s, r, scalar, u, 0);
    r[1] ^= 1;
    EXPECT(s, !oracle_is_multiple(s->field, r, scalar, u), 1);
    s->k->mul(r, scalar, u);
    r[1] ^= 1;
    EXPECT(s, !is_product(s, r, scalar, u), 2);
    if (s->curve->table) {
        s->k->fixed_base(r, &digit, s->curve->table, 1, 1, u);
        r[1] ^= 1;
        EXPECT(s, !oracle_is_comb(s->field, r, &digit, s->curve->table, 1, 1), 3);
    }
}

DEFINE_TEST(products, for_each_subject(check_products))
DEFINE_TEST(repeated_squares, for_each_subject(check_repeated_squares))
DEFINE_TEST(ladder, for_each_subject(check_ladder))
DEFINE_TEST(fixed_base, for_each_subject(check_fixed_base))
DEFINE_TEST(base_multiples, for_each_subject(check_base_multiples))
DEFINE_TEST(scalars, for_each_subject(check_scalars))
DEFINE_TEST(oracles, for_each_subject(check_oracles))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products),   cmocka_unit_test(repeated_squares), cmocka_unit_test(ladder),
        cmocka_unit_test(fixed_base), cmocka_unit_test(base_multiples),   cmocka_unit_test(scalars),
        cmocka_unit_test(oracles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
