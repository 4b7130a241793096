/* Every kernel of every strategy that this CPU can run, against GMP. */
#include "core/field/fp_tower_kernels.h"
#include "tests/support/fp_oracle.h"
#include "tests/support/test.h"

static void kernels_agree_with_gmp(void **state)
{
    unsigned checked = 0;
    (void)state;
    for (limb64_field_id id = 0; id < LIMB64_FIELD_COUNT; id++) {
        for (limb64_strategy_id strategy = 1; strategy < LIMB64_STRATEGY_END; strategy++) {
            if (!limb64_field_get(id) || !limb64_choice_available(id, strategy))
                continue;
            const limb64_field *field = limb64_field_get(id);
            const char *failed =
                fp_oracle_check(field, field->kernels[strategy], test_is_full() ? 3000 : 150);
            if (failed)
                fail_msg("%s %s %s", limb64_field_label(id), limb64_strategy_label(strategy),
                         failed);
            checked++;
        }
    }
    if (checked == 0)
        skip();
}

static const limb64_fp_kernels *sound;

/* Wrong only when a carry would run through a whole word: random operands never show it. */
static void mul_wide_that_loses_a_carry(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    sound->mul_wide(r, a, b);
    r[4] -= r[3] == 0;
}

static void fp2_add_that_writes_too_far(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    sound->fp2_add(r, a, b);
    r[LIMB64_FP2_MAX_WORDS] = 0;
}

static void fp2_sqr_that_cannot_work_in_place(uint64_t *r, const uint64_t *a)
{
    r[0] = 0;
    sound->fp2_sqr(r, a);
}

static void oracle_catches_planted_faults(void **state)
{
    const limb64_field *field = limb64_field_get(LIMB64_FIELD_P434);
    (void)state;
    sound = field ? field->kernels[LIMB64_STRATEGY_PORTABLE] : NULL;
    if (!sound) {
        skip();
        return;
    }
    limb64_fp_kernels faulty[] = {*sound, *sound, *sound};
    faulty[0].mul_wide = mul_wide_that_loses_a_carry;
    faulty[1].fp2_add = fp2_add_that_writes_too_far;
    faulty[2].fp2_sqr = fp2_sqr_that_cannot_work_in_place;
    const char *names[] = {"mul_wide", "fp2_add", "fp2_sqr"};
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        const char *failed = fp_oracle_check(field, &faulty[i], 200);
        assert_string_equal(failed ? failed : "nothing", names[i]);
    }
}

static void oracle_catches_a_planted_tower_fault(void **state)
{
    const limb64_field *field = limb64_field_get(LIMB64_FIELD_ALT_BN128);
    (void)state;
    if (!field || !field->kernels[LIMB64_STRATEGY_PORTABLE]) {
        skip();
        return;
    }
    limb64_tower_kernels faulty =
        *(const limb64_tower_kernels *)field->kernels[LIMB64_STRATEGY_PORTABLE];
    faulty.fp_add = faulty.fp2_add_raw; /* right modulo p, but not reduced */
    const char *failed = fp_oracle_check(field, &faulty.base, 200);
    assert_string_equal(failed ? failed : "nothing", "fp_add");
}

static void oracle_catches_a_planted_fault_in_digits(void **state)
{
    const limb64_field *field = limb64_field_get(LIMB64_FIELD_ALT_BN128);
    (void)state;
    if (!field || !limb64_choice_available(LIMB64_FIELD_ALT_BN128, LIMB64_STRATEGY_NEON)) {
        skip();
        return;
    }
    limb64_tower_kernels faulty =
        *(const limb64_tower_kernels *)field->kernels[LIMB64_STRATEGY_NEON];
    limb64_digit_kernels digits = *faulty.digits;
    digits.fp2_reduce_xi = faulty.fp2_reduce; /* within its bounds, but with no xi */
    faulty.digits = &digits;
    const char *failed = fp_oracle_check(field, &faulty.base, 200);
    assert_string_equal(failed ? failed : "nothing", "fp2_reduce_xi");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree_with_gmp),
        cmocka_unit_test(oracle_catches_planted_faults),
        cmocka_unit_test(oracle_catches_a_planted_tower_fault),
        cmocka_unit_test(oracle_catches_a_planted_fault_in_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
