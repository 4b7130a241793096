/* limb64 selftest: known answers and agreement, under every strategy. */
#include "tools/cli/commands.h"
#include "tools/cli/machine/machine.h"
#include "tools/cli/measure/agreement.h"
#include "tools/cli/measure/choices.h"
#include "tools/cli/measure/progress.h"
#include "tools/cli/measure/selection.h"
#include "tools/cli/results/json_write.h"

enum { JSON, PROFILE, STRATEGY, QUIET };

static const option options[] = {
    [JSON] = {"json", NULL, "Give the results as JSON.", OPTION_ONCE},
    [PROFILE] = {"profile", "FILE", "Also test the choices of this saved profile.", OPTION_ONCE},
    [STRATEGY] = {"strategy", "LIST", "Test only these strategies, separated by commas.",
                  OPTION_LIST},
    [QUIET] = {"quiet", NULL, "Show no progress.", OPTION_ONCE},
};

/* Tests are by strategy, and the one for strategy 0 is of the profile's choices. */
typedef struct {
    bool wanted;
    char failure[2 * NAME_SIZE]; /* "" if it passed */
} test;

static bool agrees(const workload *w, limb64_strategy_id strategy)
{
    workload_state state;
    answer expected, got;
    for (uint64_t seed = 1; seed <= agreement_seeds(w); seed++)
        if (agreement_answer(&expected, w, &state, agreement_reference(w), seed) != 0 ||
            agreement_answer(&got, w, &state, strategy, seed) != 0 ||
            !agreement_same(&expected, &got))
            return false;
    return true;
}

static const char *name_of(limb64_strategy_id strategy)
{
    return strategy == 0 ? "profile" : limb64_strategy_label(strategy);
}

/* The known answers cover the whole operations; this adds the kernels that they do not use. */
static void run_test(test *t, limb64_strategy_id strategy, bool quiet)
{
    char task[NAME_SIZE];
    progress p;
    text_format(task, sizeof task, "Testing %s", name_of(strategy));
    progress_begin(&p, quiet, task);
    limb64_choice_force(strategy);
    if (limb64_self_test() != 0)
        text_format(t->failure, sizeof t->failure, "a known answer is wrong");
    for (size_t i = 0; i < workload_count() && t->failure[0] == '\0'; i++) {
        const workload *w = workload_get(i);
        limb64_strategy_id used = strategy != 0 ? strategy : limb64_choice_current(w->field);
        if (!w->whole && workload_available(w, used) && !agrees(w, used))
            text_format(t->failure, sizeof t->failure, "%s differs from %s", w->name,
                        limb64_strategy_label(agreement_reference(w)));
    }
    progress_end(&p);
}

static void print_json(const test *tests, const machine *m, bool passed)
{
    json_writer w = json_begin(stdout, "limb64-selftest", 1, &m->from);
    json_text(&w, "core", m->kinds[0].name);
    json_bool(&w, "passed", passed);
    json_open(&w, "tests", '[');
    for (limb64_strategy_id id = 0; id < LIMB64_STRATEGY_END; id++) {
        if (!tests[id].wanted)
            continue;
        json_open_line(&w, NULL, '{');
        json_text(&w, "strategy", name_of(id));
        json_bool(&w, "passed", tests[id].failure[0] == '\0');
        json_text(&w, "failure", tests[id].failure);
        json_close(&w, '}');
    }
    json_close(&w, ']');
    json_close(&w, '}');
}

static void print_text(const test *tests, const machine *m, bool passed)
{
    style look = style_of(stdout);
    printf("limb64 %s on %s\n\n", m->from.version, m->kinds[0].name);
    for (limb64_strategy_id id = 0; id < LIMB64_STRATEGY_END; id++) {
        bool ok = tests[id].failure[0] == '\0';
        if (tests[id].wanted)
            printf("  %-17s %s%s%s%s\n", name_of(id), ok ? look.good : look.alert,
                   ok ? "passed" : "FAILED: ", tests[id].failure, look.plain);
    }
    if (passed)
        puts("\nAll passed.");
}

static int select_tests(test *tests, const arguments *args)
{
    bool strategies[LIMB64_STRATEGY_END];
    limb64_strategy_id profile[LIMB64_FIELD_COUNT];
    if (select_strategies(strategies, args->values[STRATEGY]) != STATUS_OK)
        return STATUS_USAGE;
    for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++)
        tests[id].wanted = strategies[id] && choices_usable(id);
    if (limb64_strategy_name(0) == NULL)
        return complain(STATUS_FAILED, "this build has no strategy that can run here");
    tests[0].wanted = args->values[PROFILE] != NULL;
    return tests[0].wanted ? choices_load_profile(profile, args->values[PROFILE]) : STATUS_OK;
}

static int run(const arguments *args)
{
    test tests[LIMB64_STRATEGY_END] = {{false, ""}};
    int status = select_tests(tests, args);
    if (status != STATUS_OK)
        return status;
    bool passed = true;
    for (limb64_strategy_id id = 0; id < LIMB64_STRATEGY_END; id++) {
        if (tests[id].wanted)
            run_test(&tests[id], id, args->values[QUIET] != NULL);
        passed &= tests[id].failure[0] == '\0';
    }
    machine m;
    machine_detect(&m);
    if (args->values[JSON] != NULL)
        print_json(tests, &m, passed);
    else
        print_text(tests, &m, passed);
    return passed ? STATUS_OK
                  : complain(STATUS_FAILED, "the self-test failed: do not use this build here");
}

const command selftest_command = {
    .name = "selftest",
    .summary = "Check that every strategy gives the right answers on this machine.",
    .description = "Runs the library's known-answer tests under every strategy that this machine "
                   "can run, and holds each one's field arithmetic to that of the portable code.",
    .examples = "  limb64 selftest\n"
                "  limb64 selftest --strategy portable --json\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
