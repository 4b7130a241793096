#include "tools/cli/measure/plan.h"

#include "tools/cli/io/text.h"
#include "tools/cli/results/stats.h"

typedef struct {
    plan_item *items, *end;
    double budget, research_budget;
    double spent, research_spent;
} ledger;

static bool fits(const ledger *l, const plan_item *item, unsigned rounds)
{
    const double more = (rounds - item->rounds) * item->cost;
    return l->spent + more <= l->budget &&
           (!item->research || l->research_spent + more <= l->research_budget);
}

static void grant(ledger *l, plan_item *item, unsigned rounds)
{
    const double more = (rounds - item->rounds) * item->cost;
    l->spent += more;
    l->research_spent += item->research ? more : 0;
    item->rounds = rounds;
}

/* Raises as many of one group as fit to `rounds`, the cheapest first. */
static void raise_group(ledger *l, plan_rank rank, bool research, unsigned rounds)
{
    for (;;) {
        plan_item *next = NULL;
        for (plan_item *item = l->items; item < l->end; item++)
            if (item->rank == rank && item->research == research && item->cost > 0 &&
                item->rounds < rounds && (next == NULL || item->cost < next->cost))
                next = item;
        if (next == NULL || !fits(l, next, rounds))
            return;
        grant(l, next, rounds);
    }
}

static double time_had(const plan_item *item)
{
    return item->rounds * item->cost / (item->rank == RANK_MAIN && !item->research ? 4 : 1);
}

/* A fast core ends long before its budget does, so here research is held to its share of the time
 * that is really spent. */
static bool may_have_more(const ledger *l, const plan_item *item)
{
    return item->rounds > 0 && item->rounds < PLAN_MAX_ROUNDS && fits(l, item, item->rounds + 1) &&
           (!item->research ||
            l->research_spent + item->cost <= PLAN_RESEARCH_SHARE * (l->spent + item->cost));
}

static void share_out(ledger *l)
{
    for (;;) {
        plan_item *next = NULL;
        for (plan_item *item = l->items; item < l->end; item++)
            if (may_have_more(l, item) && (next == NULL || time_had(item) < time_had(next)))
                next = item;
        if (next == NULL)
            return;
        grant(l, next, next->rounds + 1);
    }
}

void plan_rounds(plan_item *items, size_t count, double budget, double research_budget)
{
    static const struct {
        plan_rank rank;
        bool research;
        unsigned rounds;
    } steps[] = {
        {RANK_ARITHMETIC, false, STATS_MIN_SAMPLES}, {RANK_ARITHMETIC, true, STATS_MIN_SAMPLES},
        {RANK_MAIN, false, STATS_MIN_SAMPLES},       {RANK_MAIN, false, PLAN_SOUND_ROUNDS},
        {RANK_ARITHMETIC, false, PLAN_SOUND_ROUNDS}, {RANK_ARITHMETIC, true, PLAN_SOUND_ROUNDS},
        {RANK_MAIN, true, STATS_MIN_SAMPLES},        {RANK_MAIN, false, PLAN_AMPLE_ROUNDS},
        {RANK_DETAIL, false, STATS_MIN_SAMPLES},     {RANK_DETAIL, true, STATS_MIN_SAMPLES},
        {RANK_MAIN, true, PLAN_SOUND_ROUNDS},        {RANK_DETAIL, false, PLAN_SOUND_ROUNDS},
        {RANK_DETAIL, true, PLAN_SOUND_ROUNDS}};
    ledger l = {items, items + count, budget, research_budget, 0, 0};

    for (size_t i = 0; i < count; i++)
        items[i].rounds = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        raise_group(&l, steps[i].rank, steps[i].research, steps[i].rounds);
    share_out(&l);
}

bool plan_is_due(unsigned rounds, unsigned pass)
{
    return pass * rounds % PLAN_MAX_ROUNDS < rounds;
}
