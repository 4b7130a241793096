#include "tools/cli/measure/measure.h"

#include <stdlib.h>
#include <string.h>

#include "tools/cli/machine/counter.h"
#include "tools/cli/machine/sensors.h"
#include "tools/cli/measure/agreement.h"
#include "tools/cli/measure/plan.h"
#include "tools/cli/measure/progress.h"
#include "tools/cli/measure/yardstick.h"
#include "tools/cli/results/uses.h"
#include "tools/cli/results/verdict.h"

/* A sample of a short workload is a batch of runs: long enough to hide the cost of reading the
 * counter, and short enough that most see no interrupt. */
#define LONGEST_BATCH 1e-3
#define SHORTEST_BATCH 5e-5
/* Busy time before measuring, in which the governor raises the clock. */
#define WARM_UP 0.3
/* The part of the time left that is planned; the rest allows for estimates that were too low. */
#define PLANNED_SHARE 0.9
#define POLL_INTERVAL 0.1

/* One workload under one strategy, or in Mbed TLS. */
typedef struct {
    workload_state state;
    limb64_strategy_id strategy;
    yardstick *mbedtls;
    double run_seconds; /* an estimate, on the first kind of core */
    size_t batch;
    double samples[2][PLAN_MAX_ROUNDS]; /* by cost_unit */
} contender;

typedef struct {
    const workload *w;
    plan_item *plan;
    contender contenders[LIMB64_STRATEGY_END]; /* Mbed TLS comes last, if at all */
    size_t count;
    bool agreed;
    unsigned rounds_done;
} job;

typedef struct {
    const machine *m;
    const request *req;
    job *jobs;
    plan_item *plans;
    size_t job_count, kinds_left;
    double deadline, batch_seconds, first_gauge;
    double research_left; /* the seconds that broken schemes may still take */
    reading counted;      /* in all of this kind of core's samples */
    int error;            /* of any timed run */
} session;

static void list_jobs(session *s)
{
    size_t contenders = 0;
    s->job_count = s->req->workload_count;
    s->jobs = allocate(s->job_count, sizeof *s->jobs);
    s->plans = allocate(s->job_count, sizeof *s->plans);
    for (size_t i = 0; i < s->job_count; i++) {
        job *j = &s->jobs[i];
        j->w = s->req->workloads[i];
        j->plan = &s->plans[i];
        j->plan->rank = main_operation_of(j->w->name) != NULL ? RANK_MAIN
                        : j->w->whole                         ? RANK_DETAIL
                                                              : RANK_ARITHMETIC;
        j->plan->research =
            s->req->limit_research && use_is_research(limb64_field_label(j->w->field));
        for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++)
            if (s->req->strategies[id] && workload_available(j->w, id))
                j->contenders[j->count++].strategy = id;
        contenders += j->count;
    }
    /* Batches take at most a quarter of the budget. */
    double fit = s->req->budget / (double)(4 * PLAN_MAX_ROUNDS * contenders * s->kinds_left);
    s->batch_seconds = fit > LONGEST_BATCH    ? LONGEST_BATCH
                       : fit < SHORTEST_BATCH ? SHORTEST_BATCH
                                              : fit;
}

/* Holds each contender to the reference, and leaves it prepared. Says why if it returns false. */
static bool check_job(job *j, uint64_t seed, char *why, size_t size)
{
    limb64_strategy_id reference = agreement_reference(j->w), culprit = reference;
    workload_state scratch;
    answer expected, got;
    int error = 0;
    if (j->contenders[0].strategy != reference)
        error = agreement_answer(&expected, j->w, &scratch, reference, seed);
    for (size_t i = 0; i < j->count && error == 0; i++) {
        contender *c = &j->contenders[i];
        culprit = c->strategy;
        error = agreement_answer(&got, j->w, &c->state, c->strategy, seed);
        if (error != 0)
            break;
        c->run_seconds = got.seconds;
        if (c->strategy == reference) {
            expected = got;
        } else if (!agreement_same(&expected, &got)) {
            text_format(why, size, "%s and %s disagree on %s", limb64_strategy_label(culprit),
                        limb64_strategy_label(reference), j->w->name);
            return false;
        }
    }
    if (error != 0)
        text_format(why, size, "%s failed on %s: %s", limb64_strategy_label(culprit), j->w->name,
                    limb64_strerror(error));
    return error == 0;
}

/* An estimate for a core that takes `slowdown` times as long as the first. */
static double round_seconds(const session *s, const job *j, double slowdown)
{
    double total = 0;
    for (size_t i = 0; i < j->count; i++) {
        double run = j->contenders[i].run_seconds * slowdown;
        total += j->w->whole && run > s->batch_seconds ? run : s->batch_seconds;
    }
    return total;
}

/* Adds Mbed TLS to a job that has been checked, if it has that operation. */
static bool enter_mbedtls(job *j, char *why, size_t size)
{
    yardstick *y = yardstick_open(j->w, &j->contenders[0].state);
    if (y == NULL)
        return true;
    contender *c = &j->contenders[j->count++];
    const double start = wall_seconds();
    const bool agrees = yardstick_run(y);
    c->run_seconds = wall_seconds() - start;
    c->mbedtls = y;
    if (!agrees)
        text_format(why, size, "limb64 and Mbed TLS %s disagree on %s", yardstick_version(),
                    j->w->name);
    return agrees;
}

/* The checks go in passes: by rank, and within a rank by use, so that a short budget goes to the
 * answer's first lines. SIKE comes last of all, as it takes longer than the rest together. */
enum { SIKE_PASS = USE_COUNT, PASSES_PER_RANK, CHECK_PASSES = PASSES_PER_RANK * (RANK_DETAIL + 1) };

static size_t pass_of(const job *j)
{
    const main_operation *shown = main_operation_of(j->w->name);
    const size_t first = (size_t)PASSES_PER_RANK * j->plan->rank;
    if (results_is_broken(j->w->name))
        return first + (strstr(j->w->name, "sike") != NULL ? SIKE_PASS : (size_t)USE_RESEARCH);
    return first + (shown != NULL ? shown->use : USE_OTHER);
}

/* The seconds that the jobs checked so far will need, and the part of them that is research. A job
 * of that rank has to leave them free. */
static double reserved(const session *s, plan_rank rank, double *for_research)
{
    double total = 0;
    *for_research = 0;
    for (const job *j = s->jobs; j < s->jobs + s->job_count; j++) {
        const bool decides = j->plan->rank != RANK_DETAIL && !j->plan->research;
        const bool ample = decides && j->plan->rank == RANK_MAIN && rank == RANK_DETAIL;
        const size_t rounds = ample     ? PLAN_AMPLE_ROUNDS
                              : decides ? PLAN_SOUND_ROUNDS
                                        : STATS_MIN_SAMPLES;
        const double seconds = j->plan->cost * (double)(rounds * s->kinds_left) / PLANNED_SHARE;
        total += seconds;
        *for_research += j->plan->research ? seconds : 0;
    }
    return total;
}

/* A whole operation is checked only if there will be time to measure it too, guessing that it takes
 * twice as long as the longest so far in its pass. */
static bool has_room(const session *s, const job *j, double dearest)
{
    double for_research;
    const double needed = reserved(s, j->plan->rank, &for_research) + 2 * dearest;
    return j->plan->rank == RANK_ARITHMETIC ||
           (wall_seconds() + needed <= s->deadline &&
            (!j->plan->research || for_research + 2 * dearest <= s->research_left));
}

/* Returns the seconds that it took, and that its fewest rounds will. */
static double check_and_enter(session *s, job *j, char *why, size_t size)
{
    const double start = wall_seconds();
    j->agreed = true;
    for (uint64_t seed = 1; seed <= agreement_seeds(j->w) && j->agreed; seed++)
        j->agreed = check_job(j, seed, why, size);
    j->agreed = j->agreed && enter_mbedtls(j, why, size);
    j->plan->cost = round_seconds(s, j, 1);

    const double took = wall_seconds() - start;
    s->research_left -= j->plan->research ? took : 0;
    return took + j->plan->cost * (double)(STATS_MIN_SAMPLES * s->kinds_left) / PLANNED_SHARE;
}

static int check_all(session *s)
{
    size_t visited = 0;
    char why[256] = "";
    progress p;
    progress_begin(&p, s->req->quiet, "Checking that the strategies agree");
    for (size_t pass = 0; pass < CHECK_PASSES; pass++) {
        double dearest = 0;
        for (job *j = s->jobs; j < s->jobs + s->job_count && why[0] == '\0'; j++) {
            if (pass_of(j) != pass)
                continue;
            progress_update(&p, (double)visited++ / (double)s->job_count);
            const double cost =
                has_room(s, j, dearest) ? check_and_enter(s, j, why, sizeof why) : 0;
            dearest = cost > dearest ? cost : dearest;
        }
    }
    progress_end(&p);
    if (why[0] == '\0')
        return STATUS_OK;
    complain(STATUS_FAILED, "%s", why);
    paragraph(stderr, "",
              "Nothing was measured. Do not use this build here: the cause is a bug in limb64 or "
              "the compiler, or an unstable board.");
    return STATUS_FAILED;
}

static void run_batch(session *s, const job *j, contender *c, size_t runs)
{
    int (*run)(workload_state *) = j->w->run;
    int error = 0;
    if (c->mbedtls != NULL)
        for (; runs > 0; runs--)
            error |= !yardstick_run(c->mbedtls);
    for (; runs > 0; runs--)
        error |= run(&c->state);
    s->error |= error;
}

/* Sizes the batch, and returns the seconds of one run. */
static double calibrate(session *s, const job *j, contender *c)
{
    double run = 0;
    /* The least time that is seen counts, so that one interruption does not shrink the batch. */
    for (c->batch = 1; c->batch <= 2 || run * (double)c->batch < s->batch_seconds; c->batch *= 2) {
        double start = wall_seconds();
        run_batch(s, j, c, c->batch);
        double each = (wall_seconds() - start) / (double)c->batch;
        if (each > 0 && (run == 0 || each < run))
            run = each;
    }
    c->batch = (size_t)(s->batch_seconds / run) + 1;
    return run;
}

/* How many times as long this kind of core takes as the first, judged by the first workload. */
static double gauge_slowdown(session *s, bool several_kinds)
{
    for (size_t i = 0; several_kinds && i < s->job_count; i++) {
        if (!s->jobs[i].agreed)
            continue;
        double gauge = calibrate(s, &s->jobs[i], &s->jobs[i].contenders[0]);
        if (s->first_gauge == 0)
            s->first_gauge = gauge;
        return gauge / s->first_gauge;
    }
    return 1;
}

/* Returns the moment by which this kind of core is to be done. */
static double plan_kind(session *s)
{
    const double now = wall_seconds(), left = (s->deadline - now) / (double)s->kinds_left;
    for (double warm = now + (left / 20 < WARM_UP ? left / 20 : WARM_UP); wall_seconds() < warm;)
        reference_seconds();
    double slowdown = gauge_slowdown(s, s->kinds_left > 1 || s->first_gauge > 0);
    for (job *j = s->jobs; j < s->jobs + s->job_count; j++) {
        const double start = wall_seconds();
        j->rounds_done = 0;
        j->plan->cost = j->agreed ? round_seconds(s, j, slowdown) : 0;
        for (size_t k = 0; j->agreed && k < j->count; k++) {
            contender *c = &j->contenders[k];
            c->batch = 1;
            if (!j->w->whole || c->run_seconds < s->batch_seconds) {
                double run = calibrate(s, j, c);
                j->plan->cost += run > s->batch_seconds ? run : 0;
            }
        }
        s->research_left -= j->plan->research ? wall_seconds() - start : 0;
    }
    plan_rounds(s->plans, s->job_count, PLANNED_SHARE * (now + left - wall_seconds()),
                PLANNED_SHARE * s->research_left / (double)s->kinds_left);
    return now + left;
}

/* One sample of each strategy. Each round starts with another, so none is always first. */
static void run_round(session *s, job *j, counter *watch)
{
    for (size_t turn = 0; turn < j->count; turn++) {
        contender *c = &j->contenders[(turn + j->rounds_done) % j->count];
        double operations = (double)c->batch;
        if (c->mbedtls == NULL)
            operations *= workload_operations(j->w, c->strategy);
        if (c->batch > 1)
            run_batch(s, j, c, 1); /* brings the code back into the cache */
        reading start = counter_start(watch);
        run_batch(s, j, c, c->batch);
        reading took = counter_stop(watch, start);
        c->samples[UNIT_CYCLES][j->rounds_done] = (double)took.cycles / operations;
        c->samples[UNIT_NANOSECONDS][j->rounds_done] = (double)took.nanoseconds / operations;
        s->counted.cycles += took.cycles;
        s->counted.nanoseconds += took.nanoseconds;
    }
    j->rounds_done++;
}

/* If the run falls behind, the rounds that a sound verdict needs go first: 0 for those that decide
 * a usable scheme's field, 1 for a broken scheme's, and 2 for a detail's. Further rounds are 3. */
static unsigned urgency_of(const job *j)
{
    if (j->rounds_done >= PLAN_SOUND_ROUNDS)
        return 3;
    return j->plan->rank == RANK_DETAIL ? 2 : j->plan->research && j->plan->rank == RANK_MAIN;
}

/* The planned seconds of the rounds that must go before this job's next. */
static double owed_before(const session *s, const job *next)
{
    double owed = 0;
    for (const job *j = s->jobs; j < s->jobs + s->job_count; j++) {
        const unsigned sound =
            j->plan->rounds < PLAN_SOUND_ROUNDS ? j->plan->rounds : PLAN_SOUND_ROUNDS;
        if (urgency_of(j) < urgency_of(next))
            owed += (sound - j->rounds_done) * j->plan->cost;
    }
    return owed;
}

static void run_passes(session *s, counter *watch, sensors *watcher, progress *p)
{
    const double deadline = plan_kind(s), start = wall_seconds();
    const double research_floor = s->research_left * (1 - 1 / (double)s->kinds_left);
    const bool emulated = s->m->from.emulator[0] != '\0';
    double planned = 0, done = 0, next_poll = 0;
    for (size_t i = 0; i < s->job_count; i++)
        planned += s->plans[i].rounds * s->plans[i].cost;

    for (unsigned pass = 0; pass < PLAN_MAX_ROUNDS; pass++) {
        for (job *j = s->jobs; j < s->jobs + s->job_count; j++) {
            if (!plan_is_due(j->plan->rounds, pass))
                continue;
            /* Other programs can make everything take several times as long as was planned. */
            const double now = wall_seconds(), prior = planned / 20;
            const double pace = (now - start + prior) / (done + prior);
            const double needed = j->plan->cost + owed_before(s, j) / PLANNED_SHARE;
            if (now + needed * (pace > 1 ? pace : 1) > deadline ||
                (j->plan->research && urgency_of(j) > 0 && s->research_left < research_floor))
                continue;
            if (now >= next_poll) {
                sensors_poll(watcher, emulated ? 0 : reference_seconds());
                next_poll = now + POLL_INTERVAL;
            }
            run_round(s, j, watch);
            s->research_left -= j->plan->research ? wall_seconds() - now : 0;
            done += j->plan->cost;
            progress_update(p, done / planned);
        }
    }
    sensors_poll(watcher, 0);
}

static void record_job(core_result *core, job *j)
{
    row *r = results_add_row(core);
    limb64_strategy_id builtin = limb64_choice_builtin(j->w->field, core->midr);
    text_format(r->workload, sizeof r->workload, "%s", j->w->name);
    text_format(r->field, sizeof r->field, "%s", limb64_field_label(j->w->field));
    text_format(r->builtin, sizeof r->builtin, "%s", limb64_strategy_label(builtin));
    r->whole = j->w->whole;
    for (contender *c = j->contenders; c < j->contenders + j->count; c++) {
        const summary cost = stats_summarize(c->samples[core->unit], j->rounds_done);
        if (c->mbedtls != NULL) {
            r->mbedtls = cost;
            text_format(core->mbedtls, sizeof core->mbedtls, "%s", yardstick_version());
            continue;
        }
        entry *e = &r->entries[r->count++];
        text_format(e->strategy, sizeof e->strategy, "%s", limb64_strategy_label(c->strategy));
        e->cost = cost;
    }
}

static void warn_of_undecided(core_result *core, const session *s)
{
    bool wanted[LIMB64_FIELD_COUNT] = {false};
    char fields[256] = "";
    row total;
    for (const job *j = s->jobs; j < s->jobs + s->job_count; j++)
        wanted[j->w->field] |= !j->plan->research;
    for (limb64_field_id field = 0; field < LIMB64_FIELD_COUNT; field++)
        if (wanted[field] && !verdict_field_total(&total, core, limb64_field_label(field)))
            text_list(fields, sizeof fields, limb64_field_label(field));
    if (fields[0] != '\0')
        results_warn(core, "undecided", "There were too few samples to choose a strategy for %s.",
                     fields);
}

static void record_jobs(core_result *core, const session *s)
{
    size_t left_out = 0, thin = 0;
    const char *first_left_out = NULL;
    for (size_t i = 0; i < s->job_count; i++) {
        job *j = &s->jobs[i];
        if (j->rounds_done > 0) {
            record_job(core, j);
            thin += j->rounds_done < (j->plan->research ? STATS_MIN_SAMPLES : PLAN_SOUND_ROUNDS);
        } else if (left_out++ == 0) {
            first_left_out = j->w->name;
        }
    }
    warn_of_undecided(core, s);
    if (left_out > 0)
        results_warn(core, "incomplete",
                     "The budget of %g s left out %zu of %zu workloads, such as %s. Raise --time, "
                     "or narrow the run with --field or --workload.",
                     s->req->budget, left_out, s->job_count, first_left_out);
    if (thin > 0)
        results_warn(core, "few-samples",
                     "The budget of %g s gave %zu of %zu workloads fewer than %d samples, so their "
                     "verdicts are rough. Raise --time.",
                     s->req->budget, thin, s->job_count, PLAN_SOUND_ROUNDS);
}

static void warn_of_machine(core_result *core, const session *s, const char *not_pinned)
{
    const machine *m = s->m;
    char missed[200] = "";
    if (m->from.emulator[0] != '\0')
        results_warn_of_emulator(core);
    else if (m->is_virtual)
        results_warn(core, "virtual-machine",
                     "This ran in a QEMU virtual machine. Unless that uses KVM, the core is "
                     "emulated and the figures say nothing about a real one.");
    if (not_pinned != NULL)
        results_warn(core, "not-pinned", "The run was not pinned to one core: %s.", not_pinned);
    for (size_t k = 0; k < m->kind_count; k++)
        if (s->req->kinds[k] && !m->kinds[k].allowed)
            text_list(missed, sizeof missed, m->kinds[k].name);
    if (missed[0] != '\0')
        results_warn(core, "cores-left-out",
                     "Not measured, as this process's affinity mask excludes them: %s.", missed);
}

static void measure_kind(core_result *core, session *s, const core_kind *kind)
{
    const char *not_pinned = machine_pin(kind->cpu);
    const char *refusal = s->req->clock_only ? "--clock was given" : machine_counter_refusal(s->m);
    core->from = s->m->from;
    core->midr = kind->midr;
    core->pinned_cpu = not_pinned == NULL ? kind->cpu : -1;
    memcpy(core->name, kind->name, sizeof core->name);
    memcpy(core->cpus, kind->cpus, sizeof core->cpus);

    char task[2 * NAME_SIZE];
    counter watch;
    sensors watcher;
    progress p;
    text_format(task, sizeof task, "Measuring on %s", kind->name);
    progress_begin(&p, s->req->quiet, task);
    counter_open(&watch, s->m->root, core->pinned_cpu, refusal);
    sensors_start(&watcher, s->m->root, core->pinned_cpu);
    double wall = wall_seconds(), own = thread_seconds();
    s->counted = (reading){0, 0, 0};
    run_passes(s, &watch, &watcher, &p);
    wall = wall_seconds() - wall;
    own = thread_seconds() - own;
    counter_close(&watch);
    progress_end(&p);

    core->unit = watch.has_cycles ? UNIT_CYCLES : UNIT_NANOSECONDS;
    if (watch.has_cycles && s->counted.nanoseconds > 0)
        core->megahertz = 1000 * (double)s->counted.cycles / (double)s->counted.nanoseconds;
    text_format(core->counter, sizeof core->counter, "%s", watch.note);
    warn_of_machine(core, s, not_pinned);
    sensors_warn(&watcher, core);
    if (own < 0.9 * wall)
        results_warn(core, "busy", "Other programs took %.0f%% of the core's time during the run.",
                     stats_saving(own, wall));
    record_jobs(core, s);
}

int measure(results *out, const machine *m, const request *req)
{
    session s = {.m = m, .req = req, .deadline = wall_seconds() + req->budget};
    const core_kind *kinds[MACHINE_MAX_KINDS];
    size_t count = 0;
    for (size_t k = 0; k < m->kind_count; k++)
        if (req->kinds[k] && m->kinds[k].allowed)
            kinds[count++] = &m->kinds[k];
    if (count == 0)
        return complain(STATUS_FAILED,
                        "this process's affinity mask excludes the cores to measure");
    s.kinds_left = count;
    s.research_left = PLAN_RESEARCH_SHARE * req->budget;
    list_jobs(&s);

    machine_pin(kinds[0]->cpu);
    int status = check_all(&s);
    for (size_t k = 0; k < count && status == STATUS_OK; k++, s.kinds_left--) {
        core_result *core = results_add_core(out);
        measure_kind(core, &s, kinds[k]);
        if (s.error != 0)
            status = complain(STATUS_FAILED, "a workload failed on %s after its check", core->name);
        else if (core->row_count == 0)
            status =
                complain(STATUS_FAILED, "%g s is too short to measure anything on %s; raise --time",
                         req->budget, core->name);
    }
    for (const job *j = s.jobs; j < s.jobs + s.job_count; j++)
        yardstick_close(j->contenders[j->count - 1].mbedtls);
    free(s.plans);
    free(s.jobs);
    return status;
}
