/* Times a job on 1 to N threads, and says how many to use. */
#ifndef LIMB64_CLI_SCALE_MEASURE_H
#define LIMB64_CLI_SCALE_MEASURE_H

#include "tools/cli/machine/sensors.h"
#include "tools/cli/measure/progress.h"
#include "tools/cli/measure/scale_jobs.h"
#include "tools/cli/results/stats.h"

/* Wall time per job, in microseconds. */
typedef struct {
    summary split;        /* the threads share one job */
    summary side_by_side; /* each thread has jobs of its own */
    double best_split;    /* the least of the samples */
    double core_share;    /* of its time that the worst-off thread ran, side by side: the median */
} scale_point;

typedef struct {
    const scale_job *job;
    unsigned threads;
    scale_point points[LIMB64_MAX_SLICES]; /* for 1 thread, 2 threads, ... */
} scale_curve;

/* Fills in the points, in about `budget` seconds but no less than one round of all thread counts.
 * Returns an exit status, and prints the cause of a failure. */
int scale_measure(scale_curve *curve, double budget, sensors *watch, progress *shown);

/* One thread's latency over that of `threads`, and the same per thread. */
double scale_speed_up(const scale_curve *curve, unsigned threads);
double scale_efficiency(const scale_curve *curve, unsigned threads);

/* A thread count for each aim. */
typedef struct {
    unsigned latency;    /* the fewest that come within SCALE_TIE of the lowest latency */
    unsigned efficiency; /* the most, up to those, that work at SCALE_EFFICIENT or better */
    unsigned throughput; /* the fewest that come within SCALE_TIE of the most, side by side */
} scale_advice;

#define SCALE_TIE 0.03
#define SCALE_EFFICIENT 0.80

scale_advice scale_advise(const scale_curve *curve);

/* Why a curve cannot support advice. */
typedef enum { SCALE_SOUND, SCALE_FEW_SAMPLES, SCALE_BUSY, SCALE_NOISY } scale_doubt;

enum { SCALE_MIN_SAMPLES = 5 };
#define SCALE_OWN_CORE 0.90    /* the least core_share */
#define SCALE_MOST_SPREAD 20.0 /* in percent */

/* A median must also be known to within SCALE_TIE. Threads past the first `cores` get in each
 * other's way, so those points are not held to any of this. */
scale_doubt scale_doubt_of(const scale_curve *curve, unsigned cores);

#endif
