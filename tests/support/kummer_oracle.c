#include "tests/support/kummer_oracle.h"

static const struct {
    long a2, b2, g;
} lines[LIMB64_FIELD_COUNT] = {
    [LIMB64_FIELD_KL2519] = {81, 20, 64},
    [LIMB64_FIELD_KL25519] = {82, 77, 31},
    [LIMB64_FIELD_KL2663] = {260, 139, 2},
};

/* B y^2 = x^3 + A x^2 + C x */
typedef struct {
    mpz_t p, a, b, c;
} cubic;

typedef struct {
    mpz_t x, y;
    bool infinite;
} point;

void oracle_from_words(mpz_t r, const uint64_t *a, size_t words)
{
    mpz_import(r, words, -1, sizeof *a, 0, 0, a);
}

void oracle_to_words(uint64_t *r, size_t words, const mpz_t a)
{
    for (size_t i = 0; i < words; i++)
        r[i] = mpz_getlimbn(a, (mp_size_t)i);
}

/* r = a / b. It changes b. */
static void divide(mpz_t r, const mpz_t a, mpz_t b, const mpz_t p)
{
    mpz_invert(b, b, p);
    mpz_mul(r, a, b);
    mpz_mod(r, r, p);
}

static void fraction(mpz_t r, long numerator, long denominator, const mpz_t p)
{
    mpz_set_si(r, denominator);
    mpz_invert(r, r, p);
    mpz_mul_si(r, r, numerator);
    mpz_mod(r, r, p);
}

/* r += q. They may be the same. */
static void add(const cubic *e, point *r, const point *q)
{
    mpz_t slope, t, x;

    if (q->infinite)
        return;
    if (r->infinite) {
        mpz_set(r->x, q->x);
        mpz_set(r->y, q->y);
        r->infinite = false;
        return;
    }
    mpz_inits(slope, t, x, NULL);
    if (mpz_cmp(r->x, q->x) != 0) {
        mpz_sub(slope, q->y, r->y);
        mpz_sub(t, q->x, r->x);
    } else { /* (3x^2 + 2Ax + C) / 2By, or a vertical line */
        mpz_mul_ui(slope, r->x, 3);
        mpz_addmul_ui(slope, e->a, 2);
        mpz_mul(slope, slope, r->x);
        mpz_add(slope, slope, e->c);
        mpz_add(t, r->y, q->y);
        mpz_mul(t, t, e->b);
    }
    r->infinite = mpz_divisible_p(t, e->p);
    if (!r->infinite) {
        divide(slope, slope, t, e->p);
        mpz_mul(x, slope, slope);
        mpz_mul(x, x, e->b);
        mpz_sub(x, x, e->a);
        mpz_sub(x, x, r->x);
        mpz_sub(x, x, q->x);
        mpz_mod(x, x, e->p);
        mpz_sub(t, r->x, x);
        mpz_mul(t, t, slope);
        mpz_sub(t, t, r->y);
        mpz_mod(r->y, t, e->p);
        mpz_set(r->x, x);
    }
    mpz_clears(slope, t, x, NULL);
}

/* Puts q, of which x is set, on the curve or its twist, by the choice of B. */
static void lift(cubic *e, point *q)
{
    mpz_add(e->b, q->x, e->a);
    mpz_mul(e->b, e->b, q->x);
    mpz_add(e->b, e->b, e->c);
    mpz_mul(e->b, e->b, q->x);
    mpz_mod(e->b, e->b, e->p);
    mpz_set_ui(q->y, mpz_sgn(e->b) != 0);
    if (mpz_sgn(e->b) == 0)
        mpz_set_ui(e->b, 1);
}

/* Is the pair of numbers at `got` a multiple of (x, z), and not (0, 0)? It changes x and z. */
static bool same_ratio(const limb64_kummer_curve *curve, const uint64_t *got, mpz_t x, mpz_t z,
                       const mpz_t p)
{
    mpz_t a, b;
    mpz_inits(a, b, NULL);
    oracle_from_words(a, got, curve->words);
    oracle_from_words(b, got + curve->words, curve->words);
    mpz_mul(x, x, b);
    mpz_mul(z, z, a);
    bool same = mpz_congruent_p(x, z, p) && !(mpz_divisible_p(a, p) && mpz_divisible_p(b, p));
    mpz_clears(a, b, NULL);
    return same;
}

/* A line is y^2 = x (x - 1) (x - mu) up to sign, by x = a2 / (a2 - b2 u). */
bool oracle_is_multiple(limb64_field_id field, const uint64_t *xz, const uint64_t *scalar,
                        const uint64_t *u)
{
    const limb64_kummer_curve *curve = limb64_kummer_curve_get(field);
    const long a2 = lines[field].a2, b2 = lines[field].b2;
    cubic e;
    point q = {.infinite = false}, r = {.infinite = true};
    mpz_t x, z;

    mpz_inits(e.p, e.a, e.b, e.c, q.x, q.y, r.x, r.y, x, z, NULL);
    oracle_from_words(e.p, curve->p, curve->words);
    oracle_from_words(q.x, u, curve->words);
    mpz_mod(q.x, q.x, e.p);
    mpz_set_ui(e.a, 486662);
    mpz_set_ui(e.c, 1);
    if (a2) {
        fraction(e.c, a2 * a2, a2 * a2 - b2 * b2, e.p);
        mpz_com(e.a, e.c); /* -mu - 1 */
        mpz_set_si(x, a2);
        mpz_mul_si(z, q.x, -b2);
        mpz_add(z, z, x);
        q.infinite = mpz_divisible_p(z, e.p);
        divide(q.x, x, z, e.p);
    }
    lift(&e, &q);
    for (size_t i = curve->bits; i-- > 0;) {
        add(&e, &r, &r);
        if (scalar[i / 64] >> i % 64 & 1)
            add(&e, &r, &q);
    }

    mpz_set_si(x, a2 ? a2 : 1);
    mpz_set_si(z, b2);
    if (!r.infinite && a2) {
        mpz_sub_ui(x, r.x, 1);
        mpz_mul_si(x, x, a2);
        mpz_mul_si(z, r.x, b2);
    } else if (!r.infinite) {
        mpz_set(x, r.x);
        mpz_set_ui(z, 1);
    }
    bool same = same_ratio(curve, xz, x, z, e.p);
    mpz_clears(e.p, e.a, e.b, e.c, q.x, q.y, r.x, r.y, x, z, NULL);
    return same;
}

void oracle_base(limb64_field_id field, uint64_t *u)
{
    const limb64_kummer_curve *curve = limb64_kummer_curve_get(field);
    mpz_t p, value;

    mpz_inits(p, value, NULL);
    oracle_from_words(p, curve->p, curve->words);
    fraction(value, lines[field].g ? 1 : 9, lines[field].g ? lines[field].g : 1, p);
    oracle_to_words(u, curve->words, value);
    mpz_clears(p, value, NULL);
}

/* r += q on -x^2 + y^2 = 1 + d x^2 y^2. They may be the same. */
static void edwards_add(point *r, const point *q, const mpz_t d, const mpz_t p)
{
    mpz_t x, y, t, denominator;

    mpz_inits(x, y, t, denominator, NULL);
    mpz_mul(x, r->x, q->y);
    mpz_mul(y, r->y, q->x);
    mpz_mul(t, x, y);
    mpz_mul(t, t, d);
    mpz_add(x, x, y);
    mpz_mul(y, r->y, q->y);
    mpz_addmul(y, r->x, q->x);
    mpz_add_ui(denominator, t, 1);
    divide(r->x, x, denominator, p);
    mpz_ui_sub(denominator, 1, t);
    divide(r->y, y, denominator, p);
    mpz_clears(x, y, t, denominator, NULL);
}

bool oracle_is_comb(limb64_field_id field, const uint64_t *yzx, const uint8_t *digits,
                    const uint64_t *table, size_t rows, size_t passes)
{
    const limb64_kummer_curve *curve = limb64_kummer_curve_get(field);
    const long a2 = lines[field].a2, b2 = lines[field].b2;
    point r, q;
    mpz_t p, d, half, t;

    mpz_inits(r.x, r.y, q.x, q.y, p, d, half, t, NULL);
    oracle_from_words(p, curve->p, curve->words);
    fraction(d, a2 ? b2 * b2 : -121665, a2 ? a2 * a2 - b2 * b2 : 121666, p);
    fraction(half, 1, 2, p);
    mpz_set_ui(r.y, 1);
    for (size_t i = 0; i < rows * passes; i++) {
        size_t index = i % rows * LIMB64_COMB_ENTRIES + digits[i] % LIMB64_COMB_ENTRIES;
        const uint64_t *entry = table + 3 * index * curve->words;
        oracle_from_words(q.x, entry, curve->words);
        oracle_from_words(t, entry + curve->words, curve->words);
        mpz_add(q.y, q.x, t);
        mpz_mul(q.y, q.y, half);
        mpz_sub(q.x, q.x, q.y);
        if (digits[i] >> LIMB64_COMB_SIGN_BIT)
            mpz_neg(q.x, q.x);
        if (i % rows == 0)
            edwards_add(&r, &r, d, p);
        edwards_add(&r, &q, d, p);
    }
    mpz_set_ui(t, 1);
    bool same = same_ratio(curve, yzx, r.y, t, p);
    mpz_set_ui(t, 1);
    if (field == LIMB64_FIELD_X25519)
        same &= same_ratio(curve, yzx + curve->words, t, r.x, p);
    mpz_clears(r.x, r.y, q.x, q.y, p, d, half, t, NULL);
    return same;
}
