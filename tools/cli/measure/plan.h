/* Sharing a time budget among workloads. A round is one sample of each strategy of a workload. */
#ifndef LIMB64_CLI_PLAN_H
#define LIMB64_CLI_PLAN_H

#include <stdbool.h>
#include <stddef.h>

/* Fewer rounds than the sound number earn a warning. A main operation gets the ample number before
 * a workload that decides nothing gets any. */
enum { PLAN_SOUND_ROUNDS = 5, PLAN_AMPLE_ROUNDS = 21, PLAN_MAX_ROUNDS = 41 };

/* The most of a run that goes to the fields of broken schemes, unless they were asked for. */
#define PLAN_RESEARCH_SHARE 0.2

/* Arithmetic costs next to nothing, and decides a field whose main operations do not fit. */
typedef enum { RANK_ARITHMETIC, RANK_MAIN, RANK_DETAIL } plan_rank;

typedef struct {
    plan_rank rank;
    bool research;   /* it counts against the share for broken schemes */
    double cost;     /* of one round; 0 to leave it out */
    unsigned rounds; /* 0, or from STATS_MIN_SAMPLES to PLAN_MAX_ROUNDS */
} plan_item;

/* Sets the rounds so that all fit `budget`, and those for research `research_budget`. What decides
 * a choice comes first, and within a rank the cheapest. Past the sound rounds, time is shared out
 * evenly, with four parts to a main operation. */
void plan_rounds(plan_item *items, size_t count, double budget, double research_budget);

/* The run is PLAN_MAX_ROUNDS passes over the list. Does a workload get a round in this one? Its
 * rounds are spread evenly from the first pass on, so that slow drift touches all alike. */
bool plan_is_due(unsigned rounds, unsigned pass);

#endif
