/* The command's statistics, verdicts and planning, on made-up figures. */
#include <string.h>

#include "tests/support/test.h"
#include "tools/cli/measure/plan.h"
#include "tools/cli/results/verdict.h"

#define assert_near(a, b) assert_true((a) - (b) < 1e-6 && (b) - (a) < 1e-6)

static summary tight(double median)
{
    return (summary){median, median - 0.1, median + 0.1, 9};
}

static row *add(core_result *core, const char *workload, double scanning, double karatsuba)
{
    row *r = results_add_row(core);
    *r = (row){
        .field = "p434",
        .builtin = "karatsuba-comba",
        .whole = results_is_broken(workload),
        .entries = {{"operand-scanning", tight(scanning)}, {"karatsuba-comba", tight(karatsuba)}},
        .count = 2};
    text_format(r->workload, sizeof r->workload, "p434/%s", workload);
    return r;
}

static void quartiles_ignore_outliers(void **state)
{
    (void)state;
    double odd[] = {5, 1000, 1, 3, 4}, even[] = {4, 1, 3, 2}, one[] = {7.006}, zero[] = {0};
    summary s = stats_summarize(odd, COUNT_OF(odd));
    assert_true(s.q1 == 3 && s.median == 4 && s.q3 == 5 && s.samples == 5);
    assert_near(stats_spread(s), 50);
    s = stats_summarize(even, COUNT_OF(even));
    assert_true(s.q1 == 1.75 && s.median == 2.5 && s.q3 == 3.25);
    s = stats_summarize(one, 1);
    assert_true(s.q1 == 7.01 && s.median == 7.01 && s.q3 == 7.01);
    assert_true(stats_summarize(zero, 1).median > 0);
}

static void a_lead_needs_size_confidence_and_samples(void **state)
{
    (void)state;
    assert_true(stats_faster(tight(98.9), tight(100)));
    assert_false(stats_faster(tight(99.1), tight(100)));
    assert_false(stats_faster(tight(100), tight(50)));
    /* Each notch is 1.58 * 10 / sqrt(samples): they meet with 9 samples, and not with 10. */
    assert_false(stats_faster((summary){90, 85, 95, 9}, (summary){100, 95, 105, 9}));
    assert_true(stats_faster((summary){90, 85, 95, 10}, (summary){100, 95, 105, 10}));
    assert_false(stats_faster((summary){1, 1, 1, 2}, tight(100)));
}

static void assert_verdict(const row *r, outcome result, size_t best, const char *words)
{
    char text[256];
    verdict_describe(text, sizeof text, r);
    assert_string_equal(text, words);
    assert_int_equal(verdict_of(r).result, result);
    assert_int_equal(verdict_of(r).best, best);
}

static void winners_ties_and_gains(void **state)
{
    (void)state;
    row r = {.builtin = "c",
             .entries = {{"a", tight(100)}, {"b", tight(80)}, {"c", tight(160)}},
             .count = 3};
    assert_verdict(&r, OUTCOME_WIN, 1, "b wins by 20.0%; gains 50.0% over the built-in choice");
    r.entries[0].cost = tight(80.4);
    assert_verdict(&r, OUTCOME_TIE, 1, "tie: a, b; gains 50.0% over the built-in choice");
    r.builtin[0] = 'a'; /* in a tie the built-in choice stays */
    assert_verdict(&r, OUTCOME_TIE, 0, "tie: a, b");
    assert_true(verdict_of(&r).has_gain && verdict_of(&r).gain == 0);
    r.builtin[0] = 'z';
    assert_false(verdict_of(&r).has_gain);
    r.entries[2].cost.samples = 2;
    assert_verdict(&r, OUTCOME_UNDECIDED, 1, "undecided: too few samples");
    r.count = 1;
    assert_verdict(&r, OUTCOME_UNCONTESTED, 0, "only a was measured");
}

static void assert_total(const core_result *core, const char *basis, double scanning, size_t best)
{
    row total;
    assert_true(verdict_field_total(&total, core, "p434"));
    assert_string_equal(total.workload, basis);
    assert_near(total.entries[0].cost.median, scanning);
    assert_int_equal(verdict_of(&total).best, best);
}

static void whole_operations_decide_a_field(void **state)
{
    (void)state;
    results all = {NULL, 0};
    core_result *core = results_add_core(&all);
    row total;
    add(core, "mul", 10, 20);
    assert_total(core, "field arithmetic", 10, 0);
    add(core, "fp2-mul", 50, 40);
    assert_total(core, "Fp2 products", 50, 1);
    add(core, "insecure-sike-keygen", 5000, 1000)->entries[0].cost.samples = 1;
    assert_total(core, "Fp2 products", 50, 1);
    add(core, "insecure-sike-encaps", 1000, 990);
    add(core, "insecure-sike-decaps", 2000, 2500);
    assert_total(core, "whole operations", 3000, 0);
    assert_false(verdict_field_total(&total, core, "p751"));
    results_truncate(&all, 0);
}

static void the_contest_is_in_the_papers_terms(void **state)
{
    (void)state;
    results all = {NULL, 0};
    core_result *core = results_add_core(&all);
    add(core, "fp2-mul", 1, 100);
    assert_false(verdict_has_contest(core, NULL));
    add(core, "mul", 57, 100);
    add(core, "redc", 100, 75);
    add(core, "insecure-sike-keygen", 100, 200);
    add(core, "insecure-sike-encaps", 300, 200);
    assert_true(verdict_has_contest(core, NULL));
    assert_string_equal(verdict_contest_cell(core, "p434", CONTEST_MULTIPLICATION).s,
                        "scanning by 43%");
    assert_string_equal(verdict_contest_cell(core, "p434", CONTEST_REDUCTION).s,
                        "karatsuba by 25%");
    assert_string_equal(verdict_contest_cell(core, "p434", CONTEST_KEM).s, "-");
    add(core, "insecure-sike-decaps", 300, 301);
    assert_string_equal(verdict_contest_cell(core, "p434", CONTEST_KEM).s, "tie");
    results_truncate(&all, 0);
}

static void plans_fit_and_serve_what_decides_first(void **state)
{
    (void)state;
    plan_item items[] = {{RANK_MAIN, false, 1, 0},
                         {RANK_ARITHMETIC, false, 0.001, 0},
                         {RANK_MAIN, false, 0, 0},
                         {RANK_DETAIL, false, 0.5, 0},
                         {RANK_MAIN, true, 2, 0}};
    static const struct {
        double budget, for_research;
        unsigned rounds[COUNT_OF(items)];
    } cases[] = {{1000, 200, {41, 41, 0, 41, 7}}, /* research stops at a fifth of the time spent */
                 {1000, 7, {41, 41, 0, 41, 3}},   {1000, 5, {41, 41, 0, 41, 0}},
                 {28.6, 7, {21, 41, 0, 3, 3}},    {11.1, 7, {5, 41, 0, 0, 3}},
                 {4.1, 7, {4, 41, 0, 0, 0}},      {1.6, 7, {0, 41, 0, 3, 0}},
                 {0.002, 7, {0, 0, 0, 0, 0}},     {-1, -1, {0, 0, 0, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        plan_rounds(items, COUNT_OF(items), cases[i].budget, cases[i].for_research);
        for (size_t k = 0; k < COUNT_OF(items); k++)
            assert_int_equal(items[k].rounds, cases[i].rounds[k]);
    }
}

static void rounds_are_spread_over_the_passes(void **state)
{
    (void)state;
    for (unsigned rounds = 0; rounds <= PLAN_MAX_ROUNDS; rounds++) {
        unsigned due = 0;
        for (unsigned pass = 0; pass < PLAN_MAX_ROUNDS; pass++) {
            due += plan_is_due(rounds, pass);
            assert_int_equal(due, rounds == 0 ? 0 : pass * rounds / PLAN_MAX_ROUNDS + 1);
        }
        assert_int_equal(due, rounds);
    }
}

static void figures_are_easy_to_read(void **state)
{
    (void)state;
    assert_string_equal(figure(57.26).s, "57.3");
    assert_string_equal(figure(999.96).s, "1,000");
    assert_string_equal(figure(123456789).s, "123,456,789");
    assert_string_equal(brief_figure(9.999).s, "10.0");
    assert_string_equal(brief_figure(999.6).s, "1.00k");
    assert_string_equal(brief_figure(45779593).s, "45.8M");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quartiles_ignore_outliers),
        cmocka_unit_test(a_lead_needs_size_confidence_and_samples),
        cmocka_unit_test(winners_ties_and_gains),
        cmocka_unit_test(whole_operations_decide_a_field),
        cmocka_unit_test(the_contest_is_in_the_papers_terms),
        cmocka_unit_test(plans_fit_and_serve_what_decides_first),
        cmocka_unit_test(rounds_are_spread_over_the_passes),
        cmocka_unit_test(figures_are_easy_to_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
