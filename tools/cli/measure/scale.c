/* limb64 scale: how many cores should a pairing use, on this machine? */
#include <stdlib.h>
#include <string.h>

#include "tools/cli/commands.h"
#include "tools/cli/io/text.h"
#include "tools/cli/measure/choices.h"
#include "tools/cli/measure/scale_measure.h"
#include "tools/cli/measure/selection.h"
#include "tools/cli/results/json_write.h"

#define DEFAULT_BUDGET 15.0

enum { THREADS, FIELD, STRATEGY, TIME, JSON, QUIET };

static const option options[] = {
    [THREADS] = {"threads", "N", "Try 1 to N threads, at most 8 (default: one for each core).",
                 OPTION_ONCE},
    [FIELD] = {"field", "LIST", "Only the jobs of these fields: f2_1223, f3_509, bls12_381.",
               OPTION_LIST},
    [STRATEGY] = {"strategy", "NAME", "Use this strategy for each field that has it.", OPTION_ONCE},
    [TIME] = {"time", "SECONDS", "The time budget for the whole run (default 15).", OPTION_ONCE},
    [JSON] = {"json", NULL, "Give the results as JSON.", OPTION_ONCE},
    [QUIET] = {"quiet", NULL, "Show no progress.", OPTION_ONCE},
};

typedef struct {
    machine m;
    unsigned cores, threads;
    scale_curve curves[SCALE_MAX_JOBS];
    size_t count;
    core_result notes; /* only its origin and warnings */
} survey;

static int select_threads(survey *s, const char *text)
{
    for (size_t i = 0; i < s->m.cpu_count; i++)
        s->cores += s->m.cpus[i].allowed;
    s->cores += s->cores == 0;
    s->threads = s->cores < LIMB64_MAX_SLICES ? s->cores : LIMB64_MAX_SLICES;
    if (text == NULL)
        return STATUS_OK;

    char *end;
    const long count = strtol(text, &end, 10);
    if (*end != '\0' || count < 1 || count > LIMB64_MAX_SLICES)
        return complain(STATUS_USAGE, "--threads needs a number from 1 to %d, not '%s'",
                        LIMB64_MAX_SLICES, text);
    s->threads = (unsigned)count;
    return STATUS_OK;
}

static int select_jobs(survey *s, const char *list)
{
    bool wanted[SCALE_MAX_JOBS] = {false};
    char item[NAME_SIZE], offered[4 * NAME_SIZE] = "";
    size_t i;

    for (i = 0; scale_jobs[i].name != NULL; i++)
        text_list(offered, sizeof offered, limb64_field_label(scale_jobs[i].field));
    if (i == 0)
        return complain(STATUS_FAILED, "this build has no pairing to spread over threads");
    for (const char *rest = list; options_next_item(&rest, item, sizeof item);) {
        for (i = 0; scale_jobs[i].name != NULL; i++)
            if (strcmp(item, limb64_field_label(scale_jobs[i].field)) == 0)
                break;
        if (scale_jobs[i].name == NULL)
            return complain(STATUS_USAGE, "no job has the field '%s'; choose from %s", item,
                            offered);
        wanted[i] = true;
    }
    for (i = 0; scale_jobs[i].name != NULL; i++)
        if (list == NULL || wanted[i])
            s->curves[s->count++] = (scale_curve){.job = &scale_jobs[i], .threads = s->threads};
    return STATUS_OK;
}

static int select_strategy(const char *name)
{
    limb64_strategy_id strategy = 0;
    const int status = name != NULL ? choices_find(&strategy, name) : STATUS_OK;
    limb64_choice_force(strategy);
    return status;
}

static const struct {
    const char *code, *cause, *cure;
} doubts[] = {
    [SCALE_FEW_SAMPLES] = {"few-samples", "there were too few samples", "Raise --time."},
    [SCALE_BUSY] = {"busy", "other programs took time from the threads",
                    "Stop them, and run this again."},
    [SCALE_NOISY] = {"noisy", "the times varied too much",
                     "Run this on an idle machine, or raise --time."},
};

/* Why the curve gets no advice, or NULL if it does. */
static const char *doubt_of(const survey *s, const scale_curve *c)
{
    if (results_has_warning(&s->notes, "emulator"))
        return "this ran under an emulator";
    if (results_has_warning(&s->notes, "throttled"))
        return "the board was throttled";
    return doubts[scale_doubt_of(c, s->cores)].cause;
}

static void warn(survey *s, const sensors *watch)
{
    s->notes.from = s->m.from;
    if (s->m.from.emulator[0] != '\0')
        results_warn_of_emulator(&s->notes);
    sensors_warn(watch, &s->notes);
    if (s->threads > s->cores)
        results_warn(&s->notes, "more-threads-than-cores",
                     "Threads past the first %u have no core of their own.", s->cores);
    if (s->m.kind_count > 1)
        results_warn(
            &s->notes, "mixed-cores",
            "The cores differ, and the slowest sets the pace. Use taskset to keep to one kind.");
    for (size_t i = 0; i < s->count; i++) {
        const scale_doubt doubt = scale_doubt_of(&s->curves[i], s->cores);
        if (doubt != SCALE_SOUND)
            results_warn(&s->notes, doubts[doubt].code, "A job has no advice, as %s. %s",
                         doubts[doubt].cause, doubts[doubt].cure);
    }
}

static int measure(survey *s, double budget, bool quiet)
{
    int status = STATUS_OK;
    sensors watch;

    sensors_start(&watch, s->m.root, -1);
    for (size_t i = 0; i < s->count && status == STATUS_OK; i++) {
        progress shown;
        progress_begin(&shown, quiet, s->curves[i].job->name);
        status = scale_measure(&s->curves[i], budget / (double)s->count, &watch, &shown);
        progress_end(&shown);
    }
    warn(s, &watch);
    return status;
}

static const char *strategy_of(const scale_curve *c)
{
    return limb64_strategy_label(limb64_choice_current(c->job->field));
}

static void count_as_json(json_writer *w, const char *key, unsigned count, const char *doubt)
{
    if (doubt == NULL)
        json_whole(w, key, count);
    else
        json_text(w, key, NULL);
}

static void curve_as_json(json_writer *w, const scale_curve *c, const char *doubt)
{
    const scale_advice advice = scale_advise(c);

    json_open(w, NULL, '{');
    json_text(w, "job", c->job->name);
    json_text(w, "strategy", strategy_of(c));
    json_open(w, "points", '[');
    for (unsigned n = 1; n <= c->threads; n++) {
        const scale_point *p = &c->points[n - 1];
        json_open_line(w, NULL, '{');
        json_whole(w, "threads", n);
        json_whole(w, "samples", p->split.samples);
        json_decimal(w, "latency_us", p->split.median);
        json_decimal(w, "best_latency_us", p->best_split);
        json_decimal(w, "spread_percent", stats_spread(p->split));
        json_decimal(w, "speed_up", scale_speed_up(c, n));
        json_decimal(w, "efficiency_percent", 100 * scale_efficiency(c, n));
        json_decimal(w, "split_per_second", 1e6 / p->split.median);
        json_decimal(w, "side_by_side_per_second", 1e6 / p->side_by_side.median);
        json_close(w, '}');
    }
    json_close(w, ']');
    json_text(w, "no_advice", doubt);
    json_open_line(w, "recommended_threads", '{');
    count_as_json(w, "latency", advice.latency, doubt);
    count_as_json(w, "efficiency", advice.efficiency, doubt);
    count_as_json(w, "throughput", advice.throughput, doubt);
    json_close(w, '}');
    json_close(w, '}');
}

static void print_json(const survey *s)
{
    json_writer w = json_begin(stdout, "limb64-scale", 1, &s->m.from);

    json_text(&w, "core", s->m.kinds[0].name);
    json_whole(&w, "cores", s->cores);
    json_open(&w, "warnings", '[');
    for (size_t i = 0; i < s->notes.warning_count; i++) {
        json_open_line(&w, NULL, '{');
        json_text(&w, "code", s->notes.warnings[i].code);
        json_text(&w, "message", s->notes.warnings[i].message);
        json_close(&w, '}');
    }
    json_close(&w, ']');
    json_open(&w, "jobs", '[');
    for (size_t i = 0; i < s->count; i++)
        curve_as_json(&w, &s->curves[i], doubt_of(s, &s->curves[i]));
    json_close(&w, ']');
    json_close(&w, '}');
}

static void curve_as_text(const scale_curve *c, const char *doubt, const style *look)
{
    const scale_advice advice = scale_advise(c);

    printf("\n%s%s%s, under %s\n", look->bold, c->job->name, look->plain, strategy_of(c));
    puts("  threads  latency, us  spread  speed-up  efficiency  split/s  side by side/s");
    for (unsigned n = 1; n <= c->threads; n++) {
        const scale_point *p = &c->points[n - 1];
        printf("  %7u  %11s  %5.0f%%  %8.2f  %9.0f%%  %7s  %14s\n", n, figure(p->split.median).s,
               stats_spread(p->split), scale_speed_up(c, n), 100 * scale_efficiency(c, n),
               figure(1e6 / p->split.median).s, figure(1e6 / p->side_by_side.median).s);
    }
    if (doubt != NULL) {
        printf("  No advice: %s.\n", doubt);
        return;
    }
    printf("  Threads to use: %u for the lowest latency, %u to stay %.0f%% efficient,\n"
           "  and %u, side by side, for the most throughput.\n",
           advice.latency, advice.efficiency, 100 * SCALE_EFFICIENT, advice.throughput);
}

static void print_text(const survey *s)
{
    const style look = style_of(stdout);
    bool broken = false;

    paragraph(stdout, "", "limb64 %s on %u x %s", s->m.from.version, s->cores, s->m.kinds[0].name);
    for (size_t i = 0; i < s->count; i++) {
        curve_as_text(&s->curves[i], doubt_of(s, &s->curves[i]), &look);
        broken |= results_is_broken(s->curves[i].job->name);
    }
    puts("");
    paragraph(stdout, "",
              "Split: the threads share each job. Side by side: each has jobs of its own.");
    if (broken)
        paragraph(stdout, "", "%s", results_notice_of(false, true));
    for (size_t i = 0; i < s->notes.warning_count; i++)
        paragraph(stdout, "Warning: ", "%s", s->notes.warnings[i].message);
}

static int run(const arguments *args)
{
    survey s = {.count = 0};
    double budget;

    machine_detect(&s.m);
    int status = select_budget(&budget, args->values[TIME], DEFAULT_BUDGET);
    if (status == STATUS_OK)
        status = select_threads(&s, args->values[THREADS]);
    if (status == STATUS_OK)
        status = select_jobs(&s, args->values[FIELD]);
    if (status == STATUS_OK)
        status = select_strategy(args->values[STRATEGY]);
    if (status == STATUS_OK)
        status = measure(&s, budget, args->values[QUIET] != NULL);
    if (status == STATUS_OK)
        (args->values[JSON] != NULL ? print_json : print_text)(&s);
    return status;
}

const command scale_command = {
    .name = "scale",
    .summary = "Find how many cores a pairing should use on this machine.",
    .description = "Times the two large eta_T pairings and a product of 64 pairings on 1 to N "
                   "threads, both split over the threads and side by side, and recommends a count "
                   "for latency, for efficiency and for throughput. Run it on an idle machine: a "
                   "noisy run gets no advice. A LIST is separated by commas.",
    .examples = "  limb64 scale\n"
                "  limb64 scale --field bls12_381 --threads 4 --json\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
