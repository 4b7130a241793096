/* The assertions of a build with LIMB64_CHECK_BOUNDS let the largest permitted operands pass, and
 * catch larger ones. The formulas of the tower have planted faults in test_bounds_tower.c. */
#include <string.h>

#include "core/bounds.h"
#include "core/field/fr.h"
#include "ecc/curve.h"
#include "kem/mlkem/mlkem_poly.h"
#include "kummer/lines/curve.h"
#include "tests/assurance/bounds/cases.h"

#if LIMB64_CHECK_BOUNDS && LIMB64_FIELD_ON_P434
#define FIELD P434
#define FIELD_LABEL p434
#include "core/field/fp2.h"

/* Sums of `count` small terms: only their magnitude is large. */
static fp2 sum_of(fp_strategy k, unsigned count)
{
    fp2 term, sum = {0};
    fp2_set(k, &term, 1);
    while (count-- > 0)
        fp2_add(k, &sum, &sum, &term);
    return sum;
}

static void sike_formulas(void **state)
{
    (void)state;
    FOR_EACH_STRATEGY(P434)
    {
        fp_strategy k = fp_current();
        fp2 m[6], r, s;
        for (unsigned i = 0; i < COUNT_OF(m); i++)
            m[i] = sum_of(k, i);

        LIMIT(fp2_sqr(k, &r, &m[3]), fp2_sqr(k, &r, &m[4]));
        LIMIT(fp2_mul(k, &r, &m[4], &m[2]), fp2_mul(k, &r, &m[4], &m[3]));
        LIMIT(fp2_mul(k, &r, &m[1], &m[4]), fp2_mul(k, &r, &m[1], &m[5]));
        LIMIT(fp2_sub(k, &r, &m[5], &m[1]), fp2_sub(k, &r, &m[1], &m[2]));
        LIMIT(fp2_addsub(k, &r, &s, &m[2], &m[1]), fp2_addsub(k, &r, &s, &m[1], &m[2]));
        LIMIT(fp2_inv(k, &r, &m[3]), fp2_inv(k, &r, &m[4]));

        /* A swap that does not happen counts too, as it could. */
        r = m[1], s = m[4];
        fp2_swap_if(&r, &s, 0);
        CAUGHT(fp2_sqr(k, &s, &r));

        /* A value outside the range of its magnitude, at either end. */
        r = m[1];
        r.w[fp_in_digits(k) ? FP2_WORDS - 1 : FP_LIMBS - 1] =
            fp_in_digits(k) ? 1 << 20 : UINT64_MAX;
        CAUGHT(fp2_sqr(k, &s, &r));
        r = m[1];
        r.w[0] = 1 << 28;
        if (fp_in_digits(k)) {
            CAUGHT(fp2_sqr(k, &s, &r));
            r.w[0] = 1 << 27, r.w[1] = (uint32_t) - (1 << 27); /* each could be, but not both */
            CAUGHT(fp2_sqr(k, &s, &r));
        }
    }
}
#else
#define sike_formulas not_built
#endif

#if LIMB64_CHECK_BOUNDS && LIMB64_FIELD_ON_JUBJUB
static void fr_operands(void **state)
{
    fr p, below_p, r;
    (void)state;
    memcpy(p.w, limb64_jubjub_p, sizeof p.w);
    below_p = p;
    below_p.w[0]--;
    LIMIT(fr_mul(fr_current(), &r, &below_p, &p), fr_mul(fr_current(), &r, &p, &below_p));
    LIMIT(fr_add(fr_current(), &r, &below_p, &below_p), fr_add(fr_current(), &r, &below_p, &p));
}
#else
#define fr_operands not_built
#endif

#if LIMB64_CHECK_BOUNDS && LIMB64_WITH_MLKEM
static poly *ending_in(poly *r, int last)
{
    *r = (poly){{0}};
    r->c[MLKEM_N - 1] = (int16_t)last;
    return r;
}

static void mlkem_operands(void **state)
{
    static limb64_mlkem_factor factors[2];
    poly a[2] = {{{0}}}, r;
    (void)state;

    FOR_EACH_STRATEGY(MLKEM)
    {
        mlkem_strategy k = mlkem_current();
        LIMIT(poly_ntt(k, ending_in(&r, -MLKEM_Q)), poly_ntt(k, ending_in(&r, -MLKEM_Q - 1)));
        LIMIT(poly_inverse_ntt(k, ending_in(&r, MLKEM_Q)),
              poly_inverse_ntt(k, ending_in(&r, MLKEM_Q + 1)));
        LIMIT(poly_prepare(k, factors, ending_in(&r, 8 * MLKEM_Q)),
              poly_prepare(k, factors, ending_in(&r, 8 * MLKEM_Q + 1)));
        LIMIT(poly_add(k, ending_in(&r, INT16_MAX - 1), ending_in(a, 1)),
              poly_add(k, ending_in(&r, INT16_MAX), ending_in(a, 1)));
        LIMIT(poly_dot(k, &r, ending_in(a, 4095), factors, 2),
              poly_dot(k, &r, ending_in(a, -1), factors, 2));
    }
}
#else
#define mlkem_operands not_built
#endif

#if LIMB64_CHECK_BOUNDS && LIMB64_FIELD_ON_KL2519
static void kummer_operands(void **state)
{
    const limb64_kummer_curve *curve = limb64_kummer_curve_get(LIMB64_FIELD_KL2519);
    const uint64_t largest[] = {1, 0, 0, (UINT64_C(1) << 59) - 1, 1, 0, 0, 0};
    const uint64_t too_large[] = {1, 0, 0, UINT64_C(1) << 59, 1, 0, 0, 0};
    unsigned char out[32];
    (void)state;

    FOR_EACH_STRATEGY(KL2519)
    {
        const limb64_kummer_kernels *k = curve->kernels[strategy];
        LIMIT(curve->encode(k, out, largest), curve->encode(k, out, too_large));
    }
}
#else
#define kummer_operands not_built
#endif

#if LIMB64_CHECK_BOUNDS && LIMB64_FIELD_ON_P256
static void ecc_operands(void **state)
{
    enum { WORDS = LIMB64_P256_WORDS, POINT_WORDS = LIMB64_P256_POINT_WORDS };
    const limb64_ecc_curve *curve = limb64_ecc_curve_get(LIMB64_FIELD_P256);
    static _Alignas(16) uint64_t table[16][POINT_WORDS];
    _Alignas(16) uint64_t largest[3 * WORDS], too_large[3 * WORDS], r[POINT_WORDS];
    (void)state;

    for (size_t i = 0; i < COUNT_OF(largest); i++) {
        largest[i] = curve->p[i % WORDS] - (i % WORDS == 0);
        too_large[i] = largest[i] + (i == WORDS);
    }
    FOR_EACH_STRATEGY(P256)
    {
        const limb64_ecc_kernels *k = curve->kernels[strategy];
        LIMIT(k->mul(r, largest, largest), k->mul(r, largest, curve->p));
        LIMIT(k->sqr(r, largest, 1), k->sqr(r, curve->p, 1));
        LIMIT(k->load(r, largest), k->load(table[0], too_large));
        LIMIT(k->add_entry(r, largest, 1), k->add_entry(r, too_large, 1));
        LIMIT(k->add_point(r, table[1], 1), k->add_point(r, table[1], 2));
        CAUGHT(k->add_entry(r, table[1], 0)); /* y = 0 */
        LIMIT(k->select_point(r, table[0], 16, 15), k->select_point(r, table[0], 16, 16));
    }
}
#else
#define ecc_operands not_built
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sike_formulas),  cmocka_unit_test(fr_operands),
        cmocka_unit_test(mlkem_operands), cmocka_unit_test(kummer_operands),
        cmocka_unit_test(ecc_operands),
    };
    return LIMB64_CHECK_BOUNDS ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
