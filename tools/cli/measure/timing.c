/* limb64 timing: does the time of an operation depend on its secrets, on this very core? */
#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/cli/io/text.h"
#include "tools/cli/machine/counter.h"
#include "tools/cli/measure/progress.h"
#include "tools/cli/measure/selection.h"
#include "tools/cli/measure/ttest.h"
#include "tools/cli/results/json_write.h"
#include "tools/cli/results/uses.h"

#define DEFAULT_BUDGET 120.0
#define SHORTEST_SAMPLE 5e-6 /* in seconds: many ticks of a slow clock */
enum { MOST_SAMPLES = 4000000, MOST_REPEATS = 4096, MOST_NAMED = 20 };
/* Half as many again as the two classes need, as the classes are drawn at random. */
enum { FEWEST_SAMPLES = 3 * TTEST_MIN_SAMPLES };

enum { WORKLOAD, FIELD, STRATEGY, CORE, TIME, CLOCK, DETAILS, JSON, LIST, QUIET };

static const option options[] = {
    [WORKLOAD] = {"workload", "LIST",
                  "These workloads, named as for 'limb64 compare'. The default leaves out the "
                  "long ones.",
                  OPTION_LIST},
    [FIELD] = {"field", "LIST", "Only these fields, with their long workloads too.", OPTION_LIST},
    [STRATEGY] = {"strategy", "LIST", "These strategies, not the one that each field uses.",
                  OPTION_LIST},
    [CORE] = {"core", "LIST", "Only these kinds of core: a name such as a53, or a CPU's number.",
              OPTION_LIST},
    [TIME] = {"time", "SECONDS", "The time budget for the whole run (default 120).", OPTION_ONCE},
    [CLOCK] = {"clock", NULL, "Use the clock even where cycles can be counted.", OPTION_ONCE},
    [DETAILS] = {"details", NULL, "Show a line for every test, as --workload does too.",
                 OPTION_ONCE},
    [JSON] = {"json", NULL, "Give the results as JSON.", OPTION_ONCE},
    [LIST] = {"list", NULL, "List the workloads that can be tested, and stop.", OPTION_ONCE},
    [QUIET] = {"quiet", NULL, "Show no progress.", OPTION_ONCE},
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
    size_t count, done;
    size_t with_verdict[COUNT_OF(verdicts)];
} survey;

typedef struct {
    counter *counter;
    double seconds, deadline; /* the time starts with the first sample */
    double latest;            /* until when it may run over, for the fewest samples that decide */
    unsigned repeats;         /* runs in a sample; 0 until that is known */
    size_t samples;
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
    watch->samples++;
    if (!ok)
        return -1;
    return (double)(watch->counter->has_cycles ? spent.cycles : spent.nanoseconds);
}

static bool has_time(void *context)
{
    const stopwatch *watch = context;
    const double now = wall_seconds();
    if (watch->samples < FEWEST_SAMPLES)
        return now < watch->latest;
    return now < watch->deadline;
}

static int run_test(test *t, counter *c, double seconds, double latest)
{
    /* A counter that fails on the way leaves samples in two units, so the test starts again. */
    do {
        stopwatch watch = {.counter = c, .seconds = seconds, .latest = latest};
        const ttest_bench bench = {cost, has_time, &watch};
        double most = (double)FEWEST_SAMPLES + seconds / SHORTEST_SAMPLE;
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

static use_id use_of(const test *t)
{
    const main_operation *first = main_operation_in(limb64_field_label(t->w->field));
    return first != NULL ? first->use : USE_OTHER;
}

/* A short budget decides some tests, where an even split would decide none. So each may overrun its
 * share until it can be judged, and they go in the order of what matters most for the least time:
 * arithmetic, then the whole operations by use. */
enum { TURNS = 1 + USE_COUNT };

static unsigned turn_of(const test *t)
{
    return t->w->whole ? 1 + (unsigned)use_of(t) : 0;
}

/* Runs the tests of one kind of core. */
static int run_kind(survey *s, const core_kind *kind, counter *c, double end, progress *p)
{
    double weight_left = 0;
    for (const test *t = s->tests; t < s->tests + s->count; t++)
        weight_left += t->kind == kind ? weight_of(t) : 0;
    for (unsigned turn = 0; turn < TURNS; turn++) {
        for (test *t = s->tests; t < s->tests + s->count; t++) {
            if (t->kind != kind || turn_of(t) != turn)
                continue;
            const double share = (end - wall_seconds()) * weight_of(t) / weight_left;
            if (run_test(t, c, share, end) != STATUS_OK)
                return STATUS_FAILED;
            weight_left -= weight_of(t);
            s->with_verdict[t->found.verdict]++;
            progress_update(p, (double)++s->done / (double)s->count);
        }
    }
    return STATUS_OK;
}

static int run_tests(survey *s, const machine *m, double budget, const arguments *args)
{
    const char *refusal = args->values[CLOCK] != NULL ? "--clock" : machine_counter_refusal(m);
    const double start = wall_seconds();
    int status = STATUS_OK;
    progress p;

    progress_begin(&p, args->values[QUIET] != NULL, "Timing");
    for (size_t next = 0; next < s->count && status == STATUS_OK;) {
        const core_kind *kind = s->tests[next].kind;
        const bool pinned = kind->cpu >= 0 && machine_pin(kind->cpu) == NULL;
        counter c;
        while (next < s->count && s->tests[next].kind == kind)
            next++;
        if (!pinned && m->kind_count > 1) {
            status = complain(STATUS_FAILED, "cannot stay on a %s", kind->name);
            break;
        }
        counter_open(&c, m->root, pinned ? kind->cpu : -1, refusal);
        status = run_kind(s, kind, &c, start + budget * (double)next / (double)s->count, &p);
        counter_close(&c);
    }
    progress_end(&p);
    return status;
}

static bool is_inconclusive(const survey *s)
{
    return 2 * s->with_verdict[TTEST_UNDECIDED] > s->count;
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
    json_whole(&w, "undecided", (long long)s->with_verdict[TTEST_UNDECIDED]);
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

static void print_answer(const survey *s, const machine *m, style look)
{
    const size_t *n = s->with_verdict;
    fputs(look.bold, stdout);
    if (n[TTEST_LEAK] > 0)
        paragraph(stdout, "", "Time depends on the secrets in %zu of %zu tests.", n[TTEST_LEAK],
                  s->count);
    else if (is_inconclusive(s))
        paragraph(stdout, "", "No answer: %zu of %zu tests had too few samples to be judged.",
                  n[TTEST_UNDECIDED], s->count);
    else if (n[TTEST_SUSPECT] > 0)
        paragraph(stdout, "", "No leak is certain, but %zu of %zu tests came out as suspect.",
                  n[TTEST_SUSPECT], s->count);
    else
        paragraph(stdout, "", "No leak was found in %zu of %zu tests. Finding none is no proof.",
                  n[TTEST_NONE_FOUND], s->count);
    fputs(look.plain, stdout);
    if (m->from.emulator[0] != '\0')
        puts("That is under an emulator, so it says nothing about a real core.");
}

static void print_uses(const survey *s, const core_kind *kind)
{
    printf("  %-22s %6s %11s %10s %8s %6s\n", "use", "tests", "none found", "undecided", "suspect",
           "leak");
    for (use_id use = 0; use < USE_COUNT; use++) {
        size_t n[COUNT_OF(verdicts)] = {0}, all = 0;
        for (const test *t = s->tests; t < s->tests + s->count; t++) {
            if (t->kind == kind && use_of(t) == use) {
                n[t->found.verdict]++;
                all++;
            }
        }
        if (all > 0)
            printf("  %-22s %6zu %11zu %10zu %8zu %6zu\n", use_title(use), all, n[TTEST_NONE_FOUND],
                   n[TTEST_UNDECIDED], n[TTEST_SUSPECT], n[TTEST_LEAK]);
    }
}

static void print_test(const test *t, bool first, style look)
{
    char statistic[16] = "-";
    if (first)
        printf("\n%-35s %-16s %7s %6s  %s\n", "workload", "strategy", "samples", "t", "verdict");
    if (t->found.verdict != TTEST_UNDECIDED)
        text_format(statistic, sizeof statistic,
                    t->found.t > -999 && t->found.t < 999 ? "%.1f" : "%.0e", t->found.t);
    printf("%-35s %-16s %7zu %6s  %s%s%s\n", t->w->name, limb64_strategy_label(t->strategy),
           t->found.samples, statistic, t->found.verdict >= TTEST_SUSPECT ? look.alert : "",
           verdicts[t->found.verdict], look.plain);
}

/* Every test of one kind of core; or without `details`, its first leaks and then suspects. */
static void print_tests(const survey *s, const core_kind *kind, bool details, style look)
{
    static const ttest_verdict named[] = {TTEST_LEAK, TTEST_SUSPECT};
    size_t count = 0;
    for (size_t i = 0; i < (details ? 1 : COUNT_OF(named)); i++)
        for (const test *t = s->tests; t < s->tests + s->count; t++)
            if (t->kind == kind && (details || t->found.verdict == named[i]) &&
                (count++ < MOST_NAMED || details))
                print_test(t, count == 1, look);
    if (!details && count > MOST_NAMED)
        printf("There are %zu more, which --details shows.\n", count - MOST_NAMED);
}

static void print_advice(const survey *s)
{
    const size_t *n = s->with_verdict;
    char text[512] = "";
    if (n[TTEST_LEAK] > 0)
        text_append(text, sizeof text,
                    "Keep secrets from a strategy that leaks here, and test the others with "
                    "--strategy. If the built-in choice leaks on an idle machine, report it. ");
    if (n[TTEST_SUSPECT] > 0)
        text_append(text, sizeof text,
                    "Chance can make a suspect: name it with --workload to test it for longer. ");
    if (n[TTEST_UNDECIDED] > 0)
        text_append(text, sizeof text,
                    "For the undecided ones, raise --time or narrow the run with --field.");
    putchar('\n');
    paragraph(stdout, "What to do: ", "%s", text[0] != '\0' ? text : "Nothing.");
}

static void print_text(const survey *s, const machine *m, bool details)
{
    const style look = style_of(stdout);
    print_answer(s, m, look);
    for (const test *t = s->tests; t < s->tests + s->count; t++) {
        if (t != s->tests && t->kind == t[-1].kind)
            continue;
        printf("\nlimb64 %s on %s\n", m->from.version, t->kind->name);
        print_uses(s, t->kind);
        print_tests(s, t->kind, details, look);
    }
    if (m->from.emulator[0] == '\0' || s->with_verdict[TTEST_UNDECIDED] > 0)
        print_advice(s);
}

static int conclude(const survey *s, const machine *m, const arguments *args)
{
    if (args->values[JSON] != NULL)
        print_json(s, m);
    else
        print_text(s, m, args->values[DETAILS] != NULL || args->values[WORKLOAD] != NULL);
    if (s->with_verdict[TTEST_LEAK] > 0)
        return complain(STATUS_FAILED, "time depends on the secrets in %zu of the tests",
                        s->with_verdict[TTEST_LEAK]);
    if (is_inconclusive(s))
        return complain(STATUS_FAILED, "most of the tests are undecided; raise --time");
    return STATUS_OK;
}

static int run(const arguments *args)
{
    survey s = {NULL, 0, 0, {0}};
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
            status = conclude(&s, &m, args);
    }
    free(s.tests);
    return status;
}

const command timing_command = {
    .name = "timing",
    .summary = "Test whether time depends on secrets on this machine.",
    .description = "Times each operation on a fixed secret and on random ones, in random order, "
                   "and applies Welch's t-test. Only this can show an instruction whose time "
                   "depends on its operands. The exit status is 1 if a leak is found, or if most "
                   "tests are undecided. A LIST is separated by commas.",
    .examples = "  limb64 timing\n"
                "  limb64 timing --workload fp2-mul --strategy neon,karatsuba-comba\n"
                "  limb64 timing --field p434 --workload decaps --time 600 --json\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
