/* The advice of `limb64 scale` on made-up timings, and its check of every result. */
#include "tests/support/test.h"
#include "tools/cli/io/text.h"
#include "tools/cli/measure/scale_measure.h"

static void each_aim_gets_its_count(void **state)
{
    static const struct {
        double split[4], side_by_side[4];
        scale_advice expected;
    } cases[] = {
        {{100, 50, 34, 26}, {100, 50, 34, 25}, {4, 4, 4}},      /* it scales */
        {{100, 58, 45, 40}, {100, 50, 34, 25}, {4, 2, 4}},      /* a serial part */
        {{100, 55, 54, 70}, {100, 50, 51, 49}, {2, 2, 2}},      /* two cores */
        {{100, 101, 99, 120}, {100, 100, 101, 102}, {1, 1, 1}}, /* one core */
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scale_curve curve = {.threads = 4};
        for (size_t n = 0; n < 4; n++) {
            curve.points[n].split.median = cases[i].split[n];
            curve.points[n].side_by_side.median = cases[i].side_by_side[n];
        }
        const scale_advice advice = scale_advise(&curve);
        assert_memory_equal(&advice, &cases[i].expected, sizeof advice);
    }
}

static void a_disturbed_run_is_doubted(void **state)
{
    static const struct {
        summary split;
        double core_share;
        scale_doubt expected;
    } cases[] = {
        {{50, 49, 51, 9}, 0.99, SCALE_SOUND},   {{50, 49, 51, 4}, 0.99, SCALE_FEW_SAMPLES},
        {{50, 49, 51, 9}, 0.5, SCALE_BUSY},     /* steady, but another program shares a core */
        {{50, 47, 53, 9}, 0.99, SCALE_NOISY},   /* the median is too uncertain */
        {{50, 47, 53, 201}, 0.99, SCALE_SOUND}, /* which more samples cure */
        {{50, 45, 56, 201}, 0.99, SCALE_NOISY}, /* but not at this spread */
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const summary steady = {100, 100, 100, cases[i].split.samples};
        const scale_curve curve = {.threads = 2,
                                   .points = {{steady, steady, 100, 1},
                                              {cases[i].split, steady, 45, cases[i].core_share}}};
        assert_int_equal(scale_doubt_of(&curve, 2), cases[i].expected);
        assert_true(scale_doubt_of(&curve, 1) <= SCALE_FEW_SAMPLES);
    }
}

static int prepare(int id)
{
    return id;
}

static int run_with_planted_fault(unsigned char result[SCALE_RESULT_SIZE],
                                  const limb64_executor *executor)
{
    result[SCALE_RESULT_SIZE - 1] = executor != NULL && executor->slices == 3;
    return 0;
}

static void a_result_that_depends_on_the_threads_is_caught(void **state)
{
    static const scale_job job = {"planted", LIMB64_FIELD_BLS12_381, 0, prepare,
                                  run_with_planted_fault};
    progress shown;
    sensors watch;
    (void)state;

    sensors_start(&watch, "/nonexistent", -1);
    progress_begin(&shown, true, "");
    assert_int_equal(scale_measure(&(scale_curve){.job = &job, .threads = 2}, 0, &watch, &shown),
                     STATUS_OK);
    assert_int_equal(scale_measure(&(scale_curve){.job = &job, .threads = 3}, 0, &watch, &shown),
                     STATUS_FAILED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_aim_gets_its_count),
        cmocka_unit_test(a_disturbed_run_is_doubted),
        cmocka_unit_test(a_result_that_depends_on_the_threads_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
