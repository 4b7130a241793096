/* The optimal ate pairing of one curve. Define FIELD and FIELD_LABEL as for core/field/fp_tower.h,
 * include the curve's ate_constants_<name>.h, then include this once. */
#include "core/call.h"
#include "core/executor.h"
#include "core/field/fp_formulas.h"
#include "core/modular/words.h"
#include "core/secret/guard.h"
#include "core/self_test.h"
#include "pairing/ate/ate.h"
#include "pairing/ate/ate_constants.h"
#include "pairing/ate/blinding.h"

#include "pairing/tower/fp12_impl.h"

#include "pairing/tower/cyclotomic_impl.h"

#include "pairing/ate/miller_impl.h"

_Static_assert(sizeof(stored_lines) == (size_t)LINES * 2 * FP2_PLAIN_WORDS * sizeof(uint64_t),
               "the public header disagrees with the loop");

/* Above what each kind of call uses. A product in Fp12, with all that it calls, takes MUL_STACK. */
#define MUL_STACK (14 * sizeof(fp2_lazy) + 12 * sizeof(fp2) + 1536)
#define POW_Z_STACK (MUL_STACK + (ATE_REGISTERS - 2) * sizeof(fp12))
#define PAIRING_STACK (POW_Z_STACK + (ATE_IS_BN ? 6 : 3) * sizeof(fp12) + 1024)
#define LOOPS_STACK (MUL_STACK + 6 * sizeof(fp12) + MAX_PAIRS * sizeof(pair))
#define STORED_MUL_STACK (MUL_STACK + 2 * sizeof(fp12))
#define TABLES_STACK (MUL_STACK + 11 * sizeof(fp12))
#define MASKED_POW_STACK (MUL_STACK + 13 * sizeof(fp12))

static LIMB64_NOINLINE uint64_t loop_of_two(fp_strategy k, fp12 *f, const stored_g1 *p0,
                                            const stored_g2 *q0, const stored_g1 *p1,
                                            const stored_g2 *q1)
{
    pair pairs[2] = {{.p = p0, .q = q0}, {.p = p1, .q = q1}};
    start_pairs(k, pairs, 2);
    run_loop(k, f, pairs, 2, NULL);
    return ran_in_g2_mask(k, &pairs[0]);
}

uint64_t ate_check_two(fp_strategy k, const stored_g1 *p0, const stored_g2 *q0, const stored_g1 *p1,
                       const stored_g2 *q1, uint64_t *q0_in_g2)
{
    fp12 f;
    *q0_in_g2 = loop_of_two(k, &f, p0, q0, p1, q1);
    final_exponentiation(k, &f);
    return fp12_one_mask(k, &f);
}

static LIMB64_NOINLINE void stored_loop(fp_strategy k, stored_fp12 *f, const stored_g1 *p,
                                        const stored_g2 *q, size_t count)
{
    pair pairs[MAX_PAIRS];
    fp12 value;

    for (size_t i = 0; i < count; i++)
        pairs[i] = (pair){.p = &p[i], .q = &q[i]};
    miller_loop(k, &value, pairs, count);
    fp12_export(k, f, &value);
}

static LIMB64_NOINLINE void stored_final(fp_strategy k, stored_fp12 *e, const stored_fp12 *f)
{
    fp12 value;
    fp12_import(k, &value, f);
    final_exponentiation(k, &value);
    fp12_export(k, e, &value);
}

void ate_miller_loop(fp_strategy k, stored_fp12 *f, const stored_g1 *p, const stored_g2 *q,
                     size_t count)
{
    LIMB64_GUARDED_CALL(LOOPS_STACK, stored_loop, k, f, p, q, count);
}

void ate_final_exponentiation(fp_strategy k, stored_fp12 *e, const stored_fp12 *f)
{
    LIMB64_GUARDED_CALL(PAIRING_STACK, stored_final, k, e, f);
}

static LIMB64_NOINLINE void loop_of_one(fp_strategy k, fp12 *f, const stored_g1 *p,
                                        const stored_g2 *q, const stored_lines *prepared)
{
    pair only = {.p = p, .q = q, .prepared = prepared};
    miller_loop(k, f, &only, 1);
}

static LIMB64_NOINLINE void pairing(stored_fp12 *e, const stored_g1 *p, const stored_g2 *q,
                                    const stored_lines *prepared)
{
    fp_strategy k = fp_current();
    fp12 f;

    loop_of_one(k, &f, p, q, prepared);
    final_exponentiation(k, &f);
    fp12_export(k, e, &f);
}

static LIMB64_NOINLINE void loop_of_parts(fp_strategy k, fp12 *f, const stored_g1 *parts,
                                          const stored_lines *prepared)
{
    pair pairs[2] = {{.p = &parts[0], .prepared = prepared},
                     {.p = &parts[1], .prepared = prepared}};
    miller_loop(k, f, pairs, 2);
}

static LIMB64_NOINLINE void blinded_pairing(stored_fp12 *e, const blinded *b,
                                            const stored_lines *prepared)
{
    fp_strategy k = fp_current();
    fp12 f;

    if (prepared)
        loop_of_parts(k, &f, b->p, prepared);
    else
        loop_of_one(k, &f, b->p, &b->q, NULL);
    final_exponentiation(k, &f);
    fp12_export(k, e, &f);
}

/* Takes q or `prepared`, with the other NULL. */
static LIMB64_NOINLINE int blind_and_pair(stored_fp12 *e, const stored_g1 *p, const stored_g2 *q,
                                          const stored_lines *prepared, limb64_f_rng_t *f_rng,
                                          void *p_rng)
{
    blinded b;
    const int error = blind_pair(&b, p, q, f_rng, p_rng);
    if (!error)
        LIMB64_GUARDED_CALL(PAIRING_STACK, blinded_pairing, e, &b, prepared);
    limb64_wipe(&b, sizeof b);
    return error;
}

int FIELD_SYMBOL(pairing)(stored_fp12 *e, const stored_g1 *p, const stored_g2 *q,
                          limb64_f_rng_t *f_rng, void *p_rng)
{
    if (!e || !p || !q)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (f_rng)
        return blind_and_pair(e, p, q, NULL, f_rng, p_rng);
    LIMB64_GUARDED_CALL(PAIRING_STACK, pairing, e, p, q, NULL);
    return 0;
}

int FIELD_SYMBOL(g2_prepare)(stored_lines *prepared, const stored_g2 *q)
{
    if (!prepared || !q)
        return LIMB64_ERR_BAD_INPUT_DATA;
    LIMB64_GUARDED_CALL(TABLES_STACK, prepare_lines, fp_current(), prepared, q);
    return 0;
}

int FIELD_SYMBOL(pairing_prepared)(stored_fp12 *e, const stored_g1 *p, const stored_lines *q,
                                   limb64_f_rng_t *f_rng, void *p_rng)
{
    if (!e || !p || !q)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (f_rng)
        return blind_and_pair(e, p, NULL, q, f_rng, p_rng);
    LIMB64_GUARDED_CALL(PAIRING_STACK, pairing, e, p, NULL, q);
    return 0;
}

#include "pairing/tower/gt_impl.h"

#include "pairing/ate/product_impl.h"

#include "pairing/ate/product_slices_impl.h"
#if LIMB64_WITH_IPE && !ATE_IS_BN
#include "pairing/ate/miller_affine_impl.h"
#endif

/* e(G1, G2) starts as it should, and passes the subgroup check, which ties down the rest. */
int FIELD_SYMBOL(pairing_self_test)(void)
{
    LIMB64_SELF_TEST_NEEDS_ITS_KERNELS();
    static const uint64_t expected[] = {GENERATOR_STARTS_WITH};
    unsigned char bytes[GT_BYTES];
    uint64_t start[2];
    size_t len;
    stored_g1 p;
    stored_g2 q;
    stored_fp12 e, read;

    if (FIELD_SYMBOL(g1_generator)(&p) || FIELD_SYMBOL(g2_generator)(&q) ||
        FIELD_SYMBOL(pairing)(&e, &p, &q, NULL, NULL) ||
        FIELD_SYMBOL(gt_write)(&e, bytes, sizeof bytes, &len) ||
        FIELD_SYMBOL(gt_read)(&read, bytes, len) || FIELD_SYMBOL(gt_cmp)(&read, &e))
        return LIMB64_ERR_SELF_TEST_FAILED;
    limb64_words_read(start, 2, bytes, sizeof start);
    return start[1] == expected[0] && start[0] == expected[1] ? 0 : LIMB64_ERR_SELF_TEST_FAILED;
}
