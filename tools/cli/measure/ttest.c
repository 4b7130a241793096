#include "tools/cli/measure/ttest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/io/text.h"
#include "tools/workloads/random.h"

/* Chance alone takes one t past 4.5 about once in 150,000 times, but a run looks at hundreds. */
#define SUSPECT_T 4.5
#define LEAK_T 10.0
#define LARGEST_T 1e6 /* stands for a difference with no noise at all */

/* The random secrets are prepared beforehand, and that is dear for a whole operation. */
enum { FIELD_SECRETS = 64, WHOLE_SECRETS = 8 };

typedef struct {
    double count, mean, squares;
} moments;

static void include(moments *m, double x)
{
    double step = x - m->mean;
    m->count++;
    m->mean += step / m->count;
    m->squares += step * (x - m->mean);
}

static double magnitude(double x)
{
    return x < 0 ? -x : x;
}

static double welch(const moments *a, const moments *b)
{
    double gap = a->mean - b->mean;
    double variance =
        a->squares / (a->count - 1) / a->count + b->squares / (b->count - 1) / b->count;
    if (gap == 0)
        return 0;
    if (gap * gap >= LARGEST_T * LARGEST_T * variance)
        return gap < 0 ? -LARGEST_T : LARGEST_T;
    return gap / sqrt(variance);
}

static int by_cost(const void *left, const void *right)
{
    const ttest_sample *a = left, *b = right;
    return (a->cost > b->cost) - (a->cost < b->cost);
}

/* Interrupts leave a long tail that would drown a small difference, so the test is repeated with
 * the costs capped at several percentiles. The cap is blind to the class. Capping, unlike dropping,
 * keeps the samples of a class that is slower throughout. */
ttest_result ttest_judge(ttest_sample *samples, size_t count)
{
    static const size_t percentiles[] = {100, 99, 90, 50};
    ttest_result result = {TTEST_UNDECIDED, count, 0, 0};

    if (count == 0)
        return result;
    qsort(samples, count, sizeof *samples, by_cost);
    for (size_t p = 0; p < COUNT_OF(percentiles); p++) {
        double cap = samples[(count - 1) * percentiles[p] / 100].cost;
        moments fixed = {0, 0, 0}, random = {0, 0, 0};
        for (size_t i = 0; i < count; i++)
            include(samples[i].fixed ? &fixed : &random,
                    samples[i].cost < cap ? samples[i].cost : cap);
        if (fixed.count < (double)TTEST_MIN_SAMPLES || random.count < (double)TTEST_MIN_SAMPLES)
            return result;
        double t = welch(&fixed, &random);
        if (magnitude(t) > magnitude(result.t)) {
            result.t = t;
            result.difference = random.mean > 0 ? 100 * (fixed.mean / random.mean - 1) : 0;
        }
    }
    /* A clock that never moved has shown nothing. */
    if (samples[count - 1].cost == 0)
        return result;
    result.verdict = TTEST_NONE_FOUND;
    if (magnitude(result.t) > SUSPECT_T)
        result.verdict = magnitude(result.t) > LEAK_T ? TTEST_LEAK : TTEST_SUSPECT;
    return result;
}

/* Even states have the fixed secret and odd ones a random secret, so that both classes take as much
 * of the cache. All have the same public values. For field arithmetic the fixed secret is zero,
 * which is where a multiplier finishes early; a whole operation may refuse that. */
static bool prepare(workload_state *states, size_t pairs, const workload *w,
                    limb64_strategy_id strategy)
{
    workload_span spans[WORKLOAD_MAX_SECRETS];
    workload_state other;

    if (workload_prepare_alike(w, &states[0], strategy, 0) != 0)
        return false;
    const workload_span *end = spans + w->secrets(&states[0], spans);
    for (const workload_span *span = spans; !w->whole && span < end; span++)
        memset((char *)&states[0] + span->offset, 0, span->size);
    for (size_t i = 1; i < 2 * pairs; i++) {
        states[i] = states[0];
        if (i % 2 == 0)
            continue;
        if (workload_prepare_alike(w, &other, strategy, i) != 0)
            return false;
        for (const workload_span *span = spans; span < end; span++)
            memcpy((char *)&states[i] + span->offset, (char *)&other + span->offset, span->size);
    }
    return true;
}

bool ttest_run(ttest_result *result, const workload *w, limb64_strategy_id strategy, size_t most,
               const ttest_bench *bench)
{
    size_t pairs = w->whole ? WHOLE_SECRETS : FIELD_SECRETS, count = 0;
    workload_state *states = allocate(2 * pairs, sizeof *states), state;
    ttest_sample *samples = allocate(most, sizeof *samples);
    uint64_t seed = 1;
    bool ok = prepare(states, pairs, w, strategy);

    /* Nothing here branches on the class, and every run is at the same address. */
    while (ok && count < most && bench->go_on(bench->context)) {
        size_t pick = workload_random(&seed) % (2 * pairs);
        state = states[pick];
        samples[count].cost = bench->cost(bench->context, w, &state);
        samples[count].fixed = pick % 2 == 0;
        ok = samples[count++].cost >= 0;
    }
    *result = ttest_judge(samples, count);
    free(samples);
    free(states);
    return ok;
}
