/* Medians, spreads and ties. */
#ifndef LIMB64_CLI_STATS_H
#define LIMB64_CLI_STATS_H

#include <stdbool.h>
#include <stddef.h>

/* With fewer samples than this the spread is unknown, and nothing is called faster. */
enum { STATS_MIN_SAMPLES = 3 };

typedef struct {
    double median, q1, q3;
    unsigned samples;
} summary;

/* Sorts the samples, of which there is at least one. The figures are rounded to two decimals, as
 * results are stored, so that a verdict is the same after reading them back. */
summary stats_summarize(double *samples, size_t count);

/* The summary of doing one thing and then another. Its spread errs on the wide side. */
summary stats_add(summary a, summary b);

/* The distance between the quartiles, in percent of the median. */
double stats_spread(summary s);

/* Of the median, in its own unit. */
double stats_uncertainty(summary s);

/* Is `a` faster than `b` by at least 1%, and by more than the uncertainty of both medians? */
bool stats_faster(summary a, summary b);

/* The time that `cost` saves, in percent of `baseline`. Negative if it takes longer. */
double stats_saving(double cost, double baseline);

#endif
