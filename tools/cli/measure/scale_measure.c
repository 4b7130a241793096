#include "tools/cli/measure/scale_measure.h"

#include <string.h>

#include <limb64/error.h>
#include <limb64/threads.h>

#include "tools/cli/io/text.h"
#include "tools/cli/machine/counter.h"

#define SHORTEST_SAMPLE 0.01 /* in seconds: long beside the waking of a thread */
enum { MOST_ROUNDS = 201, MOST_REPEATS = 1000 };

typedef struct {
    const scale_job *job;
    unsigned repeats;
    unsigned char expected[SCALE_RESULT_SIZE];
    bool wrong[LIMB64_MAX_SLICES];
    double start, shares[LIMB64_MAX_SLICES]; /* of the jobs side by side */
} trial;

static bool gives_expected(const trial *t, unsigned repeats, const limb64_executor *executor)
{
    unsigned char result[SCALE_RESULT_SIZE] = {0};
    for (unsigned i = 0; i < repeats; i++)
        if (t->job->run(result, executor) != 0 || memcmp(result, t->expected, sizeof result) != 0)
            return false;
    return true;
}

static void run_own_jobs(void *context, unsigned index)
{
    trial *t = context;
    const double own = thread_seconds();
    t->wrong[index] |= !gives_expected(t, t->repeats, NULL);
    t->shares[index] = (thread_seconds() - own) / (wall_seconds() - t->start);
}

static void do_nothing(void *context, unsigned index)
{
    (void)context, (void)index;
}

/* Takes one sample of each kind. The pool is new, so that no other count's threads are about. */
static int sample(trial *t, unsigned threads, double *split, double *side_by_side, double *percent)
{
    limb64_threads_context pool;

    limb64_threads_init(&pool);
    if (limb64_threads_setup(&pool, threads) != 0 ||
        limb64_threads_executor(&pool)->slices < threads) {
        limb64_threads_free(&pool);
        return complain(STATUS_FAILED, "cannot start %u threads; ask for fewer with --threads",
                        threads);
    }
    const limb64_executor *executor = limb64_threads_executor(&pool);
    executor->f_run(executor->p_run, do_nothing, NULL, threads);
    /* A new thread's first short jobs are slow, as its core's caches and predictors are cold. */
    bool wrong = !gives_expected(t, t->repeats / 3, executor);

    const double start = wall_seconds();
    wrong |= !gives_expected(t, t->repeats, executor);
    const double middle = t->start = wall_seconds();
    executor->f_run(executor->p_run, run_own_jobs, t, threads);
    *side_by_side = 1e6 * (wall_seconds() - middle) / t->repeats / threads;
    *split = 1e6 * (middle - start) / t->repeats;
    limb64_threads_free(&pool);

    *percent = 100;
    for (unsigned i = 0; i < threads; i++) {
        wrong |= t->wrong[i];
        *percent = 100 * t->shares[i] < *percent ? 100 * t->shares[i] : *percent;
    }
    return wrong ? complain(STATUS_FAILED, "%s gives another result on %u threads", t->job->name,
                            threads)
                 : STATUS_OK;
}

static int begin(trial *t)
{
    int error = t->job->prepare(t->job->id);
    const double start = wall_seconds();
    if (error == 0)
        error = t->job->run(t->expected, NULL);
    if (error != 0)
        return complain(STATUS_FAILED, "%s fails: %s", t->job->name, limb64_strerror(error));

    const double once = wall_seconds() - start;
    t->repeats = once * (double)MOST_REPEATS > SHORTEST_SAMPLE
                     ? 1 + (unsigned)(SHORTEST_SAMPLE / once)
                     : MOST_REPEATS;
    return STATUS_OK;
}

/* The thread counts take turns, so that a drift in the clock speed meets them all alike. */
int scale_measure(scale_curve *curve, double budget, sensors *watch, progress *shown)
{
    double split[LIMB64_MAX_SLICES][MOST_ROUNDS], side_by_side[LIMB64_MAX_SLICES][MOST_ROUNDS];
    double percent[LIMB64_MAX_SLICES][MOST_ROUNDS];
    trial t = {.job = curve->job};
    size_t rounds = 0;
    int status = begin(&t);
    const double start = wall_seconds();

    while (status == STATUS_OK) {
        for (unsigned i = 0; i < curve->threads && status == STATUS_OK; i++)
            status =
                sample(&t, i + 1, &split[i][rounds], &side_by_side[i][rounds], &percent[i][rounds]);
        sensors_poll(watch, 0);
        const double spent = wall_seconds() - start;
        if (++rounds == MOST_ROUNDS || spent + spent / (double)rounds > budget)
            break;
        progress_update(shown, spent / budget);
    }
    for (unsigned i = 0; i < curve->threads && status == STATUS_OK; i++) {
        curve->points[i].split = stats_summarize(split[i], rounds);
        curve->points[i].side_by_side = stats_summarize(side_by_side[i], rounds);
        curve->points[i].best_split = split[i][0];
        curve->points[i].core_share = stats_summarize(percent[i], rounds).median / 100;
    }
    return status;
}

double scale_speed_up(const scale_curve *curve, unsigned threads)
{
    return curve->points[0].split.median / curve->points[threads - 1].split.median;
}

double scale_efficiency(const scale_curve *curve, unsigned threads)
{
    return scale_speed_up(curve, threads) / threads;
}

static unsigned fewest_near_best(const scale_curve *curve, bool split)
{
    double times[LIMB64_MAX_SLICES] = {0};
    unsigned best = 0, fewest = 0;

    for (unsigned i = 0; i < curve->threads; i++) {
        times[i] = split ? curve->points[i].split.median : curve->points[i].side_by_side.median;
        if (times[i] < times[best])
            best = i;
    }
    while (fewest < best && times[fewest] > times[best] * (1 + SCALE_TIE))
        fewest++;
    return fewest + 1;
}

scale_advice scale_advise(const scale_curve *curve)
{
    scale_advice advice = {.latency = fewest_near_best(curve, true),
                           .throughput = fewest_near_best(curve, false)};

    advice.efficiency = advice.latency;
    while (advice.efficiency > 1 && scale_efficiency(curve, advice.efficiency) < SCALE_EFFICIENT)
        advice.efficiency--;
    return advice;
}

static bool is_steady(summary s)
{
    return stats_spread(s) <= SCALE_MOST_SPREAD && stats_uncertainty(s) <= SCALE_TIE * s.median;
}

scale_doubt scale_doubt_of(const scale_curve *curve, unsigned cores)
{
    scale_doubt doubt = SCALE_SOUND;
    if (curve->points[0].split.samples < SCALE_MIN_SAMPLES)
        return SCALE_FEW_SAMPLES;
    for (unsigned i = 0; i < curve->threads && i < cores; i++) {
        const scale_point *p = &curve->points[i];
        if (p->core_share < SCALE_OWN_CORE)
            return SCALE_BUSY;
        if (!is_steady(p->split) || !is_steady(p->side_by_side))
            doubt = SCALE_NOISY;
    }
    return doubt;
}
