/* The comparison itself: check that the strategies agree, then time them on each kind of core. */
#ifndef LIMB64_CLI_MEASURE_H
#define LIMB64_CLI_MEASURE_H

#include "tools/cli/machine/machine.h"
#include "tools/workloads/workloads.h"

typedef struct {
    const workload **workloads; /* each has a wanted strategy that is available */
    size_t workload_count;
    bool strategies[LIMB64_STRATEGY_END];
    bool kinds[MACHINE_MAX_KINDS]; /* one that is not allowed gets a warning instead */
    double budget;                 /* in seconds, for everything */
    bool clock_only, quiet;
    bool limit_research; /* hold the fields of broken schemes to their share of the budget */
} request;

/* Adds a core to `out` for each wanted kind. Returns STATUS_OK, or STATUS_FAILED after a message.
 * It leaves the thread pinned. */
int measure(results *out, const machine *m, const request *req);

#endif
