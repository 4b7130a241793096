/* limb64 timing: does the time of an operation depend on its secrets, on this very core? */
#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/cli/io/text.h"
#include "tools/cli/machine/counter.h"
#include "tools/cli/measure/progress.h"
#include "tools/cli/measure/selection.h"
#include "tools/cli/measure/ttest.h"
#include "tools/cli/results/json_write.h"

#define DEFAULT_BUDGET 120.0
#define SHORTEST_SAMPLE 5e-6 /* in seconds: many ticks of a slow clock */
enum { MOST_SAMPLES = 4000000, MOST_REPEATS = 4096 };

enum { WORKLOAD, FIELD, STRATEGY, CORE, TIME, CLOCK, JSON, LIST, QUIET };

static const option options[] = {
    [WORKLOAD] = {"workload", "LIST",
                  "These workloads, named as for 'limb64 compare'. The default leaves out the "
                  "long ones.",
                  true},
    [FIELD] = {"field", "LIST", "Only these fields, with their long workloads too.", true},
    [STRATEGY] = {"strategy", "LIST", "These strategies, not the one that each field uses.", true},
    [CORE] = {"core", "LIST", "Only these kinds of core: a name such as a53, or a CPU's number.",
              true},
    [TIME] = {"time", "SECONDS", "The time budget for the whole run (default 120).", false},
    [CLOCK] = {"clock", NULL, "Use the clock even where cycles can be counted.", false},
    [JSON] = {"json", NULL, "Give the results as JSON.", false},
    [LIST] = {"list", NULL, "List the workloads that can be tested, and stop.", false},
    [QUIET] = {"quiet", NULL, "Show no progress.", false},
};

static const char *const verdicts[] = {
    [TTEST_UNDECIDED] = "undecided",
    [TTEST_NONE_FOUND] = "none-found",
    [TTEST_SUSPECT] = "suspect",
    [TTEST_LEAK] = "leak",
};

typedef struct {
    const core_kind *kind;
    const workload *w;
    limb64_strategy_id strategy;
    bool in_cycles;
    ttest_result found;
} test;

typedef struct {
    test *tests;
    size_t count;
    size_t with_verdict[COUNT_OF(verdicts)];
} survey;

typedef struct {
    counter *counter;
    double seconds, deadline; /* the time starts with the first sample */
    unsigned repeats;         /* runs in a sample; 0 until that is known */
} stopwatch;

static bool run_repeatedly(const workload *w, workload_state *state, unsigned repeats)
{
    int status = 0;
    for (unsigned i = 0; i < repeats; i++)
        status |= w->run(state);
    return status == 0;
}

/* Warms the caches too. */
static unsigned repeats_for(const workload *w, workload_state *state)
{
    unsigned repeats = 1;
    for (run_repeatedly(w, state, 1); !w->whole && repeats < MOST_REPEATS; repeats *= 2) {
        double start = wall_seconds();
        run_repeatedly(w, state, repeats);
        if (wall_seconds() - start >= SHORTEST_SAMPLE)
            break;
    }
    return repeats;
}

static double cost(void *context, const workload *w, workload_state *state)
{
    stopwatch *watch = context;
    if (watch->repeats == 0) {
        watch->repeats = repeats_for(w, state);
        watch->deadline = wall_seconds() + watch->seconds;
    }
    reading start = counter_start(watch->counter);
    bool ok = run_repeatedly(w, state, watch->repeats);
    reading spent = counter_stop(watch->counter, start);
    if (!ok)
        return -1;
    return (double)(watch->counter->has_cycles ? spent.cycles : spent.nanoseconds);
}

static bool has_time(void *context)
{
    const stopwatch *watch = context;
    return watch->repeats == 0 ? watch->seconds > 0 : wall_seconds() < watch->deadline;
}

static int run_test(test *t, counter *c, double seconds)
{
    /* A counter that fails on the way leaves samples in two units, so the test starts again. */
    do {
        stopwatch watch = {c, seconds, 0, 0};
        const ttest_bench bench = {cost, has_time, &watch};
        double most = 1 + seconds / SHORTEST_SAMPLE;
        t->in_cycles = c->has_cycles;
        t->found = (ttest_result){TTEST_UNDECIDED, 0, 0, 0};
        if (seconds > 0 &&
            !ttest_run(&t->found, t->w, t->strategy,
                       most < (double)MOST_SAMPLES ? (size_t)most : MOST_SAMPLES, &bench))
            return complain(STATUS_FAILED, "%s fails under %s", t->w->name,
                            limb64_strategy_label(t->strategy));
    } while (t->in_cycles != c->has_cycles);
    return STATUS_OK;
}

/* A whole operation gives few samples in a second, so it gets more of the time. */
static double weight_of(const test *t)
{
    return t->w->whole ? 10 : 1;
}

static int run_tests(survey *s, const machine *m, double budget, const arguments *args)
{
    const char *refusal = args->values[CLOCK] != NULL ? "--clock" : machine_counter_refusal(m);
    double end = wall_seconds() + budget, weight_left = 0;
    int status = STATUS_OK;
    counter c = {.fd = -1};
    progress p;

    for (size_t i = 0; i < s->count; i++)
        weight_left += weight_of(&s->tests[i]);
    progress_begin(&p, args->values[QUIET] != NULL, "Timing");
    for (size_t i = 0; i < s->count && status == STATUS_OK; i++) {
        test *t = &s->tests[i];
        if (i == 0 || t->kind != t[-1].kind) {
            bool pinned = t->kind->cpu >= 0 && machine_pin(t->kind->cpu) == NULL;
            if (!pinned && m->kind_count > 1) {
                status = complain(STATUS_FAILED, "cannot stay on a %s", t->kind->name);
                break;
            }
            counter_close(&c);
            counter_open(&c, m->root, pinned ? t->kind->cpu : -1, refusal);
        }
        status = run_test(t, &c, (end - wall_seconds()) * weight_of(t) / weight_left);
        weight_left -= weight_of(t);
        s->with_verdict[t->found.verdict]++;
        progress_update(&p, (double)(i + 1) / (double)s->count);
    }
    counter_close(&c);
    progress_end(&p);
    return status;
}

static bool is_wanted(const workload *w, const workload_filter *filter, const arguments *args)
{
    bool long_too = filter->names != NULL || filter->fields != NULL || args->values[LIST] != NULL;
    bool has_secrets = w->secrets && (!w->whole || (w->calls != NULL && w->calls[0] != NULL));
    return has_secrets && (w->quick || long_too) && filter_passes(filter, w);
}

static int plan(survey *s, machine *m, const arguments *args)
{
    const workload_filter filter = {workload_get_with_extras, "timing", args->values[WORKLOAD],
                                    args->values[FIELD]};
    bool strategies[LIMB64_STRATEGY_END], kinds[MACHINE_MAX_KINDS];

    if (filter_check(&filter) != STATUS_OK ||
        select_strategies(strategies, args->values[STRATEGY]) != STATUS_OK ||
        select_cores(kinds, m, args->values[CORE]) != STATUS_OK)
        return STATUS_USAGE;
    for (size_t k = 0; k < m->kind_count; k++) {
        for (size_t i = 0; kinds[k] && m->kinds[k].allowed && filter.get(i) != NULL; i++) {
            const workload *w = filter.get(i);
            for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++) {
                bool chosen = args->values[STRATEGY] != NULL
                                  ? strategies[id]
                                  : id == limb64_choice_current(w->field);
                if (!chosen || !workload_available(w, id) || !is_wanted(w, &filter, args))
                    continue;
                s->tests = grow(s->tests, s->count, sizeof *s->tests);
                s->tests[s->count++] = (test){.kind = &m->kinds[k], .w = w, .strategy = id};
            }
        }
    }
    if (s->count == 0)
        return complain(STATUS_USAGE,
                        "no workload passes all the filters, takes a secret and can run here");
    return STATUS_OK;
}

static void print_list(const survey *s)
{
    for (size_t i = 0; i < s->count && s->tests[i].kind == s->tests[0].kind; i++)
        if (i == 0 || s->tests[i].w != s->tests[i - 1].w)
            puts(s->tests[i].w->name);
}

static void print_json(const survey *s, const machine *m)
{
    json_writer w = json_begin(stdout, "limb64-timing", 1, &m->from);
    json_whole(&w, "leaks", (long long)s->with_verdict[TTEST_LEAK]);
    json_open(&w, "tests", '[');
    for (const test *t = s->tests; t < s->tests + s->count; t++) {
        const bool decided = t->found.verdict != TTEST_UNDECIDED;
        json_open_line(&w, NULL, '{');
        json_text(&w, "core", t->kind->name);
        json_text(&w, "workload", t->w->name);
        json_text(&w, "strategy", limb64_strategy_label(t->strategy));
        json_text(&w, "unit", results_unit(t->in_cycles ? UNIT_CYCLES : UNIT_NANOSECONDS));
        json_whole(&w, "samples", (long long)t->found.samples);
        json_text(&w, "verdict", verdicts[t->found.verdict]);
        json_decimal_or_null(&w, "t", decided, t->found.t);
        json_decimal_or_null(&w, "difference_percent", decided, t->found.difference);
        json_close(&w, '}');
    }
    json_close(&w, ']');
    json_close(&w, '}');
}

static void print_text(const survey *s, const machine *m)
{
    style look = style_of(stdout);
    for (const test *t = s->tests; t < s->tests + s->count; t++) {
        char statistic[16] = "-";
        if (t == s->tests || t->kind != t[-1].kind)
            printf("%slimb64 %s on %s\n\n%-35s %-16s %7s %6s  %s\n", t == s->tests ? "" : "\n",
                   m->from.version, t->kind->name, "workload", "strategy", "samples", "t",
                   "verdict");
        if (t->found.verdict != TTEST_UNDECIDED)
            text_format(statistic, sizeof statistic,
                        t->found.t > -999 && t->found.t < 999 ? "%.1f" : "%.0e", t->found.t);
        printf("%-35s %-16s %7zu %6s  %s%s%s\n", t->w->name, limb64_strategy_label(t->strategy),
               t->found.samples, statistic, t->found.verdict >= TTEST_SUSPECT ? look.alert : "",
               verdicts[t->found.verdict], look.plain);
    }
    puts("");
    paragraph(stdout, "",
              "Of %zu tests: %zu leak, %zu suspect, %zu undecided. Finding none is no proof.",
              s->count, s->with_verdict[TTEST_LEAK], s->with_verdict[TTEST_SUSPECT],
              s->with_verdict[TTEST_UNDECIDED]);
    if (s->with_verdict[TTEST_SUSPECT] + s->with_verdict[TTEST_UNDECIDED] > 0)
        paragraph(
            stdout, "",
            "To settle a suspect or undecided one, name it with --workload and raise --time.");
}

static int run(const arguments *args)
{
    survey s = {NULL, 0, {0}};
    double budget;
    machine m;

    machine_detect(&m);
    int status = select_budget(&budget, args->values[TIME], DEFAULT_BUDGET);
    if (status == STATUS_OK)
        status = plan(&s, &m, args);
    if (status == STATUS_OK && args->values[LIST] != NULL) {
        print_list(&s);
    } else if (status == STATUS_OK) {
        if (m.from.emulator[0] != '\0')
            paragraph(stderr,
                      "Warning: ", "this is %s, an emulator: its times say nothing about a core.",
                      m.from.emulator);
        status = run_tests(&s, &m, budget, args);
        if (status == STATUS_OK)
            (args->values[JSON] != NULL ? print_json : print_text)(&s, &m);
        if (status == STATUS_OK && s.with_verdict[TTEST_LEAK] > 0)
            status = complain(STATUS_FAILED, "time depends on the secrets in %zu of the tests",
                              s.with_verdict[TTEST_LEAK]);
    }
    free(s.tests);
    return status;
}

const command timing_command = {
    .name = "timing",
    .summary = "Test whether time depends on secrets on this machine.",
    .description = "Times each operation on a fixed secret and on random ones, in random order, "
                   "and applies Welch's t-test. Only this can show an instruction whose time "
                   "depends on its operands. The exit status is 1 if a leak is found. A LIST is "
                   "separated by commas.",
    .examples = "  limb64 timing\n"
                "  limb64 timing --workload fp2-mul --strategy neon,karatsuba-comba\n"
                "  limb64 timing --field p434 --workload decaps --time 600 --json\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
