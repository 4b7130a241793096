/* The statistics of `limb64 timing`, on made-up samples and a made-up clock. */
#include <string.h>

#include "kem/mlkem/mlkem.h"
#include "mldsa/mldsa.h"
#include "tests/support/test.h"
#include "tools/cli/measure/ttest.h"

enum { SAMPLES = 20000 };

static ttest_sample samples[SAMPLES];

/* About 1000, and once in 200 times an interrupt that costs a thousand times as much. */
static double noisy(uint64_t *seed)
{
    double cost = 950 + (double)(test_random(seed) % 101);
    return test_random(seed) % 200 == 0 ? cost * 1000 : cost;
}

static ttest_result judge_shifted(double shift, size_t count, uint64_t seed)
{
    for (size_t i = 0; i < count; i++) {
        samples[i].fixed = test_random(&seed) & 1;
        samples[i].cost = noisy(&seed) + (samples[i].fixed ? shift : 0);
    }
    return ttest_judge(samples, count);
}

static void noise_is_no_leak(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++)
        assert_int_equal(judge_shifted(0, SAMPLES, seed).verdict, TTEST_NONE_FOUND);
}

static void a_small_shift_shows_through_interrupts(void **state)
{
    (void)state;
    ttest_result slower = judge_shifted(10, SAMPLES, 1), faster = judge_shifted(-10, SAMPLES, 1);
    assert_int_equal(slower.verdict, TTEST_LEAK);
    assert_int_equal(faster.verdict, TTEST_LEAK);
    assert_true(slower.t > 0 && faster.t < 0);
    assert_true(slower.difference > 0.4 && slower.difference < 1.2);
    assert_int_equal(judge_shifted(3, SAMPLES, 1).verdict, TTEST_SUSPECT);
}

/* Classes of 100 that alternate between two costs each. */
static ttest_result judge_exact(double fixed, double random, double swing)
{
    for (size_t i = 0; i < 200; i++)
        samples[i] = (ttest_sample){(i < 100 ? fixed : random) + (i % 2 ? swing : 0), i < 100};
    return ttest_judge(samples, 200);
}

static void the_statistic_is_welchs(void **state)
{
    (void)state;
    /* Uncapped, t is 1 / sqrt(2 * 25 / 99), or 1.41. Capped at the median, 101, the fixed class is
     * constant and the other is 100 or 101, so t = 0.5 / sqrt(0.25 / 99) = sqrt(99). */
    assert_float_equal((float)judge_exact(101, 100, 10).t, 9.9499F, 0.001F);
}

static void degenerate_samples_get_sound_verdicts(void **state)
{
    (void)state;
    assert_int_equal(judge_exact(7, 7, 0).verdict, TTEST_NONE_FOUND);
    assert_int_equal(judge_exact(8, 7, 0).verdict, TTEST_LEAK);
    assert_int_equal(judge_exact(0, 0, 0).verdict, TTEST_UNDECIDED);
    assert_int_equal(judge_shifted(500, TTEST_MIN_SAMPLES, 1).verdict, TTEST_UNDECIDED);
    assert_int_equal(ttest_judge(samples, 0).verdict, TTEST_UNDECIDED);
}

/* A workload whose state is a public word and then a secret one. */
static int prepare(const workload *w, workload_state *state, limb64_strategy_id strategy,
                   uint64_t seed)
{
    (void)w, (void)strategy;
    state->field.a[0] = test_random(&seed);
    state->field.a[1] = test_random(&seed);
    return 0;
}

static size_t secrets(const workload_state *state, workload_span out[WORKLOAD_MAX_SECRETS])
{
    (void)state;
    out[0] = (workload_span){offsetof(workload_state, field.a) + 8, 8};
    return 1;
}

typedef struct {
    enum { PUBLIC_WEIGHT, SECRET_WEIGHT, EARLY_FINISH, FAILURE } depends_on;
    uint64_t seed;
    size_t left;
} fake_core;

static double cost(void *context, const workload *w, workload_state *state)
{
    fake_core *core = context;
    const uint64_t *words = state->field.a;
    (void)w;

    if (core->depends_on == FAILURE)
        return -1;
    if (core->depends_on == EARLY_FINISH)
        return noisy(&core->seed) - (words[1] >> 32 == 0 ? 10 : 0);
    return noisy(&core->seed) + 50 * __builtin_popcountll(words[core->depends_on == SECRET_WEIGHT]);
}

static bool go_on(void *context)
{
    return ((fake_core *)context)->left-- > 0;
}

static bool test_on(ttest_result *found, fake_core core, bool whole)
{
    const workload *real = workload_get(0);
    if (!real)
        skip();
    const workload w = {
        .field = real ? real->field : 0, .whole = whole, .prepare = prepare, .secrets = secrets};
    const ttest_bench bench = {cost, go_on, &core};
    return ttest_run(found, &w, limb64_choice_current(w.field), SAMPLES, &bench);
}

static void planted_leaks_are_found(void **state)
{
    ttest_result found;
    (void)state;

    assert_true(test_on(&found, (fake_core){EARLY_FINISH, 1, SIZE_MAX}, false));
    assert_int_equal(found.verdict, TTEST_LEAK);
    assert_int_equal(found.samples, SAMPLES);
    assert_true(test_on(&found, (fake_core){SECRET_WEIGHT, 1, SIZE_MAX}, true));
    assert_int_equal(found.verdict, TTEST_LEAK);
}

static void time_may_depend_on_public_inputs(void **state)
{
    ttest_result found;
    (void)state;

    for (int whole = 0; whole < 2; whole++) {
        assert_true(test_on(&found, (fake_core){PUBLIC_WEIGHT, 1, SIZE_MAX}, whole));
        assert_int_equal(found.verdict, TTEST_NONE_FOUND);
    }
}

/* A clock for ML-KEM that follows the key which a run leaves: its rho, or the rest of the key. */
static double cost_by_key(void *context, const workload *w, workload_state *state)
{
    const bool by_rho = *(const bool *)context;
    const size_t after_rho = strcmp(w->scheme, "xwing") == 0 ? 32 : 0;
    unsigned char key[LIMB64_KEM_MAX_PUBLIC_KEY_SIZE];
    size_t len = 0;

    assert_int_equal(w->run(state), 0);
    assert_int_equal(limb64_kem_write_public_key(&state->kem.context, key, sizeof key, &len), 0);
    const unsigned char *part = by_rho ? key + len - after_rho - MLKEM_SEED_BYTES : key;
    return 1 + part[0] + 256 * part[1];
}

static bool always(void *context)
{
    (void)context;
    return true;
}

static ttest_result judge_by_key(const workload *w, bool by_rho)
{
    ttest_result found;
    const ttest_bench bench = {cost_by_key, always, &by_rho};
    assert_true(ttest_run(&found, w, limb64_choice_current(w->field), 160, &bench));
    return found;
}

/* The matrix is public, but key generation derives it from the secret seed. The vector t = A s + e
 * stands for the secrets here: it must still differ between the classes. */
static void the_public_matrix_stays_out_of_the_verdict(void **state)
{
    (void)state;
    size_t tested = 0;
    for (size_t i = 0; workload_get_with_extras(i) != NULL; i++) {
        workload w = *workload_get_with_extras(i);
        if (w.field != LIMB64_FIELD_MLKEM || !w.whole ||
            (strstr(w.name, "keygen") == NULL && strstr(w.name, "import") == NULL) ||
            (!test_is_full() && strstr(w.name, "mlkem512") == NULL &&
             strcmp(w.operation, "xwing-keygen") != 0))
            continue;
        const ttest_result by_rho = judge_by_key(&w, true);
        assert_true(by_rho.verdict == TTEST_NONE_FOUND && by_rho.t == 0);
        assert_true(judge_by_key(&w, false).t != 0);
        w.share_public_values = NULL;
        assert_true(judge_by_key(&w, true).t != 0);
        tested++;
    }
    if (tested == 0)
        skip();
}

/* A time that goes with the public matrix and the candidates of one signature, and nothing else. */
static double cost_by_effort(void *context, const workload *w, workload_state *state)
{
    static const unsigned char purpose[] = {1}, text[] = {2};
    const limb64_mldsa_message message = {purpose, text, 1, 1};
    workload_mldsa_state *s = &state->mldsa;
    const limb64_mldsa_scheme *scheme = limb64_mldsa_scheme_of(&s->context);
    const limb64_mldsa_effort effort =
        scheme->sign(s->bytes, s->context.LIMB64_PRIVATE(key), &message, *s->random);

    (void)context, (void)w;
    return 10 * effort.candidates + effort.hinted;
}

/* Every key of the test takes as many candidates, once its secrets are put into the first state.
 * That holds only while they share a matrix. */
static void the_count_of_candidates_stays_out_of_the_verdict(void **state)
{
    const ttest_bench bench = {cost_by_effort, always, NULL};
    ttest_result found;
    size_t i = 0;
    (void)state;

    while (workload_get_with_extras(i) &&
           strcmp(workload_get_with_extras(i)->operation, "mldsa44-sign-hedged") != 0)
        i++;
    if (!workload_get_with_extras(i))
        skip();
    workload w = *workload_get_with_extras(i);
    assert_true(ttest_run(&found, &w, limb64_choice_current(w.field), 160, &bench));
    assert_true(found.verdict == TTEST_NONE_FOUND && found.t == 0);
    w.share_public_values = NULL;
    assert_true(ttest_run(&found, &w, limb64_choice_current(w.field), 160, &bench));
    assert_true(found.t != 0);
}

static void failure_and_lack_of_time_are_no_verdict(void **state)
{
    ttest_result found;
    (void)state;

    assert_false(test_on(&found, (fake_core){FAILURE, 1, SIZE_MAX}, false));
    assert_true(test_on(&found, (fake_core){EARLY_FINISH, 1, 30}, false));
    assert_int_equal(found.samples, 30);
    assert_int_equal(found.verdict, TTEST_UNDECIDED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_no_leak),
        cmocka_unit_test(a_small_shift_shows_through_interrupts),
        cmocka_unit_test(the_statistic_is_welchs),
        cmocka_unit_test(degenerate_samples_get_sound_verdicts),
        cmocka_unit_test(planted_leaks_are_found),
        cmocka_unit_test(time_may_depend_on_public_inputs),
        cmocka_unit_test(the_public_matrix_stays_out_of_the_verdict),
        cmocka_unit_test(the_count_of_candidates_stays_out_of_the_verdict),
        cmocka_unit_test(failure_and_lack_of_time_are_no_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
