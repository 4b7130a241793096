#include "tools/cli/results/stats.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Interpolates between neighbours. Never 0, so that a figure is safe to divide by. */
static double quartile(const double *sorted, size_t count, size_t which)
{
    size_t position = (count - 1) * which, below = position / 4;
    double value = sorted[below];
    if (position % 4 != 0)
        value += (sorted[below + 1] - value) * (double)(position % 4) / 4;
    uint64_t hundredths = ((uint64_t)(value * 200) + 1) / 2;
    return (double)(hundredths == 0 ? 1 : hundredths) / 100;
}

summary stats_summarize(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, ascending);
    return (summary){quartile(samples, count, 2), quartile(samples, count, 1),
                     quartile(samples, count, 3), (unsigned)count};
}

summary stats_add(summary a, summary b)
{
    return (summary){a.median + b.median, a.q1 + b.q1, a.q3 + b.q3,
                     a.samples < b.samples ? a.samples : b.samples};
}

double stats_spread(summary s)
{
    return 100 * (s.q3 - s.q1) / s.median;
}

/* The notch of a box plot: two medians whose notches do not meet differ at about 95% confidence. */
double stats_uncertainty(summary s)
{
    return 1.58 * (s.q3 - s.q1) / sqrt(s.samples);
}

bool stats_faster(summary a, summary b)
{
    return a.samples >= STATS_MIN_SAMPLES && b.samples >= STATS_MIN_SAMPLES &&
           stats_saving(a.median, b.median) >= 1 &&
           b.median - a.median > stats_uncertainty(a) + stats_uncertainty(b);
}

double stats_saving(double cost, double baseline)
{
    return 100 * (baseline - cost) / baseline;
}
