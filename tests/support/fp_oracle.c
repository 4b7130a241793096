#include "tests/support/fp_oracle.h"

#include <string.h>

#include "tests/support/fp_operands.h"
#include "tests/support/test.h"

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

/* Magnitudes for the operands of a product. For a square both operands are the same. */
static void draw_factors(oracle *o, buffer *a, buffer *b, bool square)
{
    static const unsigned magnitudes[][2] = {{1, 1}, {2, 2}, {3, 3}, {3, 3}, {4, 2}, {2, 4}};
    const unsigned *magnitude = magnitudes[below(o, square ? 4 : COUNT_OF(magnitudes))];
    unsigned extra = o->field->xi && magnitude[0] == 3; /* a pairing's field allows 4 by 4 */
    *a = draw_element(o, o->a, magnitude[0] + extra);
    *b = square ? *a : draw_element(o, o->b, magnitude[1] + extra);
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
    unsigned magnitude = 1 + below(o, 3);
    const buffer a = draw_element(o, o->a, magnitude);
    const buffer b = draw_element(o, o->b, 1);
    size_t first = below(o, 4);
    size_t second = (first + 1 + below(o, 3)) % 4;
    buffer v[3][4] = {{a, b, blank(), blank()}, {a, b, blank(), blank()}, {a, b, blank(), blank()}};

    o->k->fp2_add(v[0][first].w, v[0][0].w, v[0][1].w);
    o->k->fp2_sub(v[1][second].w, v[1][0].w, v[1][1].w);
    o->k->fp2_addsub(v[2][first].w, v[2][second].w, v[2][0].w, v[2][1].w);
    want_each(o, mpz_add);
    if (!element_is_wanted(o, &v[0][first], magnitude + 1))
        return "fp2_add";
    want_each(o, mpz_sub);
    if (!element_is_wanted(o, &v[1][second], magnitude + 1))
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
    oracle o;
    const char *failed = NULL;

    oracle_init(&o, field, k);
    for (unsigned i = 0; i < 2 * rounds && !failed; i++) {
        o.all_large = below(&o, 8) == 0;
        failed = check_round(&o, i % 2 == 1);
        if (!failed && field->xi && i % 2 == 1)
            failed = check_tower_kernels(&o);
        if (!failed && field->xi && i % 2 == 1 && o.digits)
            failed = check_digit_kernels(&o);
    }
    oracle_free(&o);
    return failed;
}
