#include "tests/support/fp_oracle.h"

#include <gmp.h>
#include <string.h>

#include "tests/support/test.h"

enum { GUARD_BYTE = 0xa5, DIGIT_BITS = 28, HALF_DIGIT = 1 << (DIGIT_BITS - 1) };

/* Larger than any value, so that a write past the end shows. */
typedef struct {
    _Alignas(16) uint64_t w[LIMB64_FP_WIDE_MAX_WORDS + 4];
} buffer;

typedef struct {
    const limb64_field *field;
    const limb64_fp_kernels *k;
    bool digits;
    bool reduced_sums; /* the prime has no room for weights */
    size_t words;      /* of an element */
    uint64_t seed;
    unsigned style; /* of the operands that are being drawn */
    mpz_t p, r_inverse, a[2], b[2], want[2], got;
} oracle;

static unsigned below(oracle *o, unsigned bound)
{
    return (unsigned)(test_random(&o->seed) % bound);
}

static buffer blank(void)
{
    buffer b;
    memset(&b, GUARD_BYTE, sizeof b);
    return b;
}

static bool blank_from(const buffer *b, size_t first)
{
    buffer untouched = blank();
    return memcmp(b->w + first, untouched.w, sizeof b->w - first * sizeof *b->w) == 0;
}

static void from_words(mpz_t x, const uint64_t *w, size_t n)
{
    mpz_import(x, n, -1, sizeof *w, 0, 0, w);
}

static void to_words(uint64_t *w, size_t n, const mpz_t x)
{
    memset(w, 0, n * sizeof *w);
    mpz_export(w, NULL, -1, sizeof *w, 0, 0, x);
}

static int32_t digit(const buffer *e, size_t i, size_t part)
{
    return (int32_t)(uint32_t)(e->w[i] >> 32 * part);
}

static void add_to_digit(buffer *e, size_t i, size_t part, int32_t term)
{
    uint32_t pair[2] = {(uint32_t)digit(e, i, 0), (uint32_t)digit(e, i, 1)};
    pair[part] += (uint32_t)term;
    e->w[i] = pair[0] | (uint64_t)pair[1] << 32;
}

static void shift_in(mpz_t x, int64_t next_digit)
{
    uint64_t magnitude = next_digit < 0 ? 0 - (uint64_t)next_digit : (uint64_t)next_digit;
    mpz_mul_2exp(x, x, DIGIT_BITS);
    (next_digit < 0 ? mpz_sub_ui : mpz_add_ui)(x, x, magnitude);
}

static void part_value(const oracle *o, mpz_t x, const buffer *e, size_t part)
{
    from_words(x, e->w + part * o->field->limbs, o->digits ? 0 : o->field->limbs);
    for (size_t i = o->words; o->digits && i-- > 0;)
        shift_in(x, digit(e, i, part));
}

/* Styles: uniform; extremes and uniform mixed; all highest; all lowest; the two in turn; sparse. */
enum { STYLES = 6 };

/* A number of `bits` bits for position i. */
static uint64_t draw_unit(oracle *o, size_t i, unsigned bits)
{
    const uint64_t all = UINT64_MAX >> (64 - bits);
    const uint64_t uniform = test_random(&o->seed) & all;
    const uint64_t mixed[] = {0, 1, all, all, all - 1, all / 2, all / 2 + 1, uniform};
    const uint64_t by_style[STYLES] = {
        uniform, mixed[below(o, COUNT_OF(mixed))], all, 0, i % 2 ? all : 0, below(o, 4) ? 0 : all,
    };
    return by_style[o->style];
}

/* Draws n words. The result is below `bound`, if there is one, and often just below. */
static void draw_words(oracle *o, uint64_t *w, size_t n, mpz_srcptr bound)
{
    o->style = below(o, STYLES);
    for (size_t i = 0; i < n; i++)
        w[i] = draw_unit(o, i, 64);
    if (!bound)
        return;
    assert_int_equal(mpz_size(bound), n);
    w[n - 1] %= mpz_limbs_read(bound)[n - 1];
    if (below(o, 4) == 0) {
        from_words(o->got, w, n);
        mpz_sub(o->got, bound, o->got);
        mpz_sub_ui(o->got, o->got, 1);
        to_words(w, n, o->got);
    }
}

/* Adds or subtracts a value of weight 1 in digits. */
static void draw_digits(oracle *o, buffer *e, size_t part, int32_t sign)
{
    size_t top = o->field->bits / DIGIT_BITS;
    mpz_fdiv_q_2exp(o->got, o->p, DIGIT_BITS * top);
    int64_t limit = mpz_get_si(o->got) * 56 / 100 - 1;
    for (size_t i = 0; i <= top; i++) {
        int64_t term = (int64_t)draw_unit(o, i, DIGIT_BITS) - HALF_DIGIT;
        add_to_digit(e, i, part, sign * (int32_t)(i < top ? term : term * limit / HALF_DIGIT));
    }
}

static void bound_in_words(const oracle *o, mpz_t bound, unsigned weight)
{
    mpz_mul_ui(bound, o->p, o->reduced_sums ? 1 : 2UL * weight);
}

static buffer draw_element(oracle *o, mpz_t value[2], unsigned weight)
{
    buffer e = blank();
    memset(e.w, 0, o->words * sizeof *e.w);
    for (size_t part = 0; part < 2; part++) {
        if (o->digits) {
            int32_t sign = below(o, 4) ? 1 : -1;
            o->style = below(o, STYLES);
            for (unsigned i = 0; i < weight; i++)
                draw_digits(o, &e, part, i == 0 ? 1 : sign);
        } else {
            bound_in_words(o, value[part], weight);
            draw_words(o, e.w + part * o->field->limbs, o->field->limbs, value[part]);
        }
        part_value(o, value[part], &e, part);
    }
    return e;
}

/* Has one part of `e` at most this weight, and is it congruent to `want`? Overwrites `want`. */
static bool part_is(oracle *o, const buffer *e, size_t part, unsigned weight, mpz_t want)
{
    part_value(o, o->got, e, part);
    if (!mpz_congruent_p(o->got, want, o->p))
        return false;
    if (!o->digits) {
        bound_in_words(o, want, weight);
        return mpz_cmp(o->got, want) < 0;
    }
    for (size_t i = 0; i < o->words; i++)
        if (digit(e, i, part) < -(int)weight * HALF_DIGIT ||
            digit(e, i, part) >= (int)weight * HALF_DIGIT)
            return false;
    mpz_mul_ui(o->got, o->got, 100);
    mpz_mul_ui(want, o->p, 56UL * weight);
    return mpz_cmpabs(o->got, want) < 0;
}

static bool element_is_wanted(oracle *o, const buffer *e, unsigned weight)
{
    return part_is(o, e, 0, weight, o->want[0]) && part_is(o, e, 1, weight, o->want[1]) &&
           blank_from(e, o->words);
}

static void want_each(oracle *o, void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr))
{
    operation(o->want[0], o->a[0], o->b[0]);
    operation(o->want[1], o->a[1], o->b[1]);
}

static void divide_wanted_by_r(oracle *o)
{
    mpz_mul(o->want[0], o->want[0], o->r_inverse);
    mpz_mul(o->want[1], o->want[1], o->r_inverse);
}

/* Weights for the operands of a product. For a square both operands are the same. */
static void draw_factors(oracle *o, buffer *a, buffer *b, bool square)
{
    static const unsigned weights[][2] = {{1, 1}, {2, 2}, {3, 3}, {3, 3}, {4, 2}, {2, 4}};
    const unsigned *weight = weights[below(o, square ? 4 : COUNT_OF(weights))];
    *a = draw_element(o, o->a, weight[0]);
    *b = square ? *a : draw_element(o, o->b, weight[1]);
    part_value(o, o->b[0], b, 0);
    part_value(o, o->b[1], b, 1);
}

/* The result goes to a third buffer or over either operand. */
static bool check_fp2_product(oracle *o, bool square)
{
    buffer v[3] = {blank(), blank(), blank()};
    buffer *r = &v[below(o, 3)];
    bool same = square || below(o, 8) == 0;
    draw_factors(o, &v[0], &v[1], same);
    mpz_mul(o->want[0], o->a[0], o->b[0]);
    mpz_submul(o->want[0], o->a[1], o->b[1]);
    mpz_mul(o->want[1], o->a[0], o->b[1]);
    mpz_addmul(o->want[1], o->a[1], o->b[0]);
    divide_wanted_by_r(o);
    if (square)
        o->k->fp2_sqr(r->w, v[0].w);
    else
        o->k->fp2_mul(r->w, v[0].w, v[same ? 0 : 1].w);
    return element_is_wanted(o, r, 1);
}

static const char *check_sums(oracle *o)
{
    unsigned weight = 1 + below(o, 3);
    const buffer a = draw_element(o, o->a, weight);
    const buffer b = draw_element(o, o->b, 1);
    size_t first = below(o, 4);
    size_t second = (first + 1 + below(o, 3)) % 4;
    buffer v[3][4] = {{a, b, blank(), blank()}, {a, b, blank(), blank()}, {a, b, blank(), blank()}};

    o->k->fp2_add(v[0][first].w, v[0][0].w, v[0][1].w);
    o->k->fp2_sub(v[1][second].w, v[1][0].w, v[1][1].w);
    o->k->fp2_addsub(v[2][first].w, v[2][second].w, v[2][0].w, v[2][1].w);
    want_each(o, mpz_add);
    if (!element_is_wanted(o, &v[0][first], weight + 1))
        return "fp2_add";
    want_each(o, mpz_sub);
    if (!element_is_wanted(o, &v[1][second], weight + 1))
        return "fp2_sub";
    bool same = memcmp(&v[2][first], &v[0][first], sizeof a) == 0 &&
                memcmp(&v[2][second], &v[1][second], sizeof a) == 0;
    return same ? NULL : "fp2_addsub";
}

static const char *check_wide_words(oracle *o, bool square)
{
    size_t limbs = o->field->limbs;
    buffer a = blank();
    buffer b = blank();
    buffer wide = blank();
    buffer r = blank();

    draw_words(o, a.w, limbs, NULL);
    draw_words(o, b.w, limbs, NULL);
    from_words(o->a[0], a.w, limbs);
    from_words(o->b[0], square ? a.w : b.w, limbs);
    mpz_mul(o->want[0], o->a[0], o->b[0]);
    if (square)
        o->k->sqr_wide(wide.w, a.w);
    else
        o->k->mul_wide(wide.w, a.w, b.w);
    from_words(o->got, wide.w, 2 * limbs);
    if (mpz_cmp(o->got, o->want[0]) != 0 || !blank_from(&wide, 2 * limbs))
        return square ? "sqr_wide" : "mul_wide";

    mpz_mul_2exp(o->want[0], o->p, 64 * limbs);
    draw_words(o, wide.w, 2 * limbs, o->want[0]);
    from_words(o->want[0], wide.w, 2 * limbs);
    divide_wanted_by_r(o);
    b = wide;
    o->k->redc(r.w, wide.w);
    bool right = part_is(o, &r, 0, 1, o->want[0]) && blank_from(&r, limbs);
    return right && memcmp(&b, &wide, sizeof b) == 0 ? NULL : "redc";
}

static const char *check_wide_digits(oracle *o, bool square)
{
    buffer a;
    buffer b;
    buffer wide = blank();
    buffer r = blank();

    draw_factors(o, &a, &b, square);
    want_each(o, mpz_mul);
    if (square)
        o->k->sqr_wide(wide.w, a.w);
    else
        o->k->mul_wide(wide.w, a.w, b.w);
    for (size_t part = 0; part < 2; part++) {
        mpz_set_ui(o->got, 0);
        for (size_t i = 2 * o->words; i-- > 0;)
            shift_in(o->got, (int64_t)wide.w[2 * i + part]);
        if (mpz_cmp(o->got, o->want[part]) != 0 || !blank_from(&wide, 4 * o->words))
            return square ? "sqr_wide" : "mul_wide";
    }
    divide_wanted_by_r(o);
    o->k->redc(r.w, wide.w);
    return element_is_wanted(o, &r, 1) ? NULL : "redc";
}

static const char *check_round(oracle *o, bool square)
{
    const char *failed = o->digits ? check_wide_digits(o, square) : check_wide_words(o, square);
    if (!failed)
        failed = check_sums(o);
    if (!failed && !check_fp2_product(o, square))
        failed = square ? "fp2_sqr" : "fp2_mul";
    return failed;
}

const char *fp_oracle_check(const limb64_field *field, const limb64_fp_kernels *k, unsigned rounds)
{
    oracle o = {.field = field, .k = k, .digits = k->form == LIMB64_FORM_DIGITS, .seed = 1};
    const char *failed = NULL;

    o.reduced_sums = 64 * field->limbs - field->bits < 9;
    o.words = o.digits ? field->digits : 2 * field->limbs;
    mpz_inits(o.p, o.r_inverse, o.a[0], o.a[1], o.b[0], o.b[1], o.want[0], o.want[1], o.got, NULL);
    from_words(o.p, field->p, field->limbs);
    mpz_setbit(o.r_inverse, o.digits ? DIGIT_BITS * field->steps : 64 * field->limbs);
    mpz_invert(o.r_inverse, o.r_inverse, o.p);
    for (unsigned i = 0; i < 2 * rounds && !failed; i++)
        failed = check_round(&o, i % 2 == 1);
    mpz_clears(o.p, o.r_inverse, o.a[0], o.a[1], o.b[0], o.b[1], o.want[0], o.want[1], o.got, NULL);
    return failed;
}
