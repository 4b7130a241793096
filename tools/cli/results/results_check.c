#include "tools/cli/results/results_check.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Wide enough for any measurement, and narrow enough that no sum or ratio overflows. */
#define LEAST_COST 0.01
#define MOST_COST 1e15
#define MOST_COUNT 1e6

static bool is_count(double value)
{
    return value >= 1 && value <= MOST_COUNT && value == (double)(unsigned)value;
}

bool check_version(place at, double version)
{
    if (!is_count(version))
        return source_fail(at.error, at.line, "format_version %g is not a version", version);
    if ((unsigned)version > RESULTS_VERSION)
        return source_fail(at.error, at.line,
                           "format_version %g needs a newer limb64; this one reads version %d",
                           version, RESULTS_VERSION);
    return true;
}

bool check_name(place at, char out[NAME_SIZE], const char *what, const char *text)
{
    size_t length = strlen(text);
    if (length == 0)
        return source_fail(at.error, at.line, "the %s is empty", what);
    for (size_t i = 0; i < length; i++) {
        int c = tolower((unsigned char)text[i]);
        if (length >= NAME_SIZE || c > 'z' || !(isalnum(c) || strchr("-_/.", c) != NULL))
            return source_fail(at.error, at.line, "'%.70s' is not a valid %s", text, what);
        out[i] = (char)c;
    }
    out[length] = '\0';
    return true;
}

bool check_unit(place at, cost_unit *unit, const char *text)
{
    *unit = strcasecmp(text, results_unit(UNIT_CYCLES)) == 0 ? UNIT_CYCLES : UNIT_NANOSECONDS;
    return strcasecmp(text, results_unit(*unit)) == 0 ||
           source_fail(at.error, at.line, "the unit is '%.70s', not 'cycles' or 'ns'", text);
}

bool check_midr(place at, uint32_t *midr, const char *text)
{
    if (strlen(text) != 10 || strncasecmp(text, "0x", 2) != 0 ||
        strspn(text + 2, "0123456789abcdefABCDEF") != 8)
        return source_fail(at.error, at.line, "the midr '%.70s' is not 0x and 8 hex digits", text);
    *midr = (uint32_t)strtoul(text, NULL, 16);
    return true;
}

bool check_megahertz(place at, double megahertz)
{
    return (megahertz >= LEAST_COST && megahertz <= MOST_COUNT) ||
           source_fail(at.error, at.line, "%g megahertz is not a core's clock", megahertz);
}

core_result *check_add_core(place at, results *all)
{
    if (all->count < RESULTS_MAX_CORES)
        return results_add_core(all);
    source_fail(at.error, at.line, "more than %d cores in all", RESULTS_MAX_CORES);
    return NULL;
}

row *check_add_row(place at, core_result *core, const row *head)
{
    if (results_find_row(core, head->workload) != NULL) {
        source_fail(at.error, at.line, "%s is listed twice for one core", head->workload);
        return NULL;
    }
    if (core->row_count == RESULTS_MAX_ROWS) {
        source_fail(at.error, at.line, "more than %d workloads", RESULTS_MAX_ROWS);
        return NULL;
    }
    row *r = results_add_row(core);
    *r = *head;
    return r;
}

bool check_summary(place at, summary *cost, const double figures[4])
{
    double median = figures[0], q1 = figures[1], q3 = figures[2], samples = figures[3];
    if (!(q1 >= LEAST_COST && q1 <= median && median <= q3 && q3 <= MOST_COST))
        return source_fail(at.error, at.line,
                           "q1 %g, median %g and q3 %g must be in that order, between %g and %g",
                           q1, median, q3, LEAST_COST, MOST_COST);
    if (!is_count(samples))
        return source_fail(at.error, at.line, "%g is not a number of samples", samples);
    *cost = (summary){median, q1, q3, (unsigned)samples};
    return true;
}

bool check_add_entry(place at, row *r, const char *strategy, const double figures[4])
{
    entry e;
    if (!check_name(at, e.strategy, "strategy", strategy))
        return false;
    if (results_find_entry(r, e.strategy) != NULL)
        return source_fail(at.error, at.line, "%s is listed twice for %s", e.strategy, r->workload);
    if (r->count == ROW_MAX_STRATEGIES)
        return source_fail(at.error, at.line, "more than %d strategies", ROW_MAX_STRATEGIES);
    if (!check_summary(at, &e.cost, figures))
        return false;
    r->entries[r->count++] = e;
    return true;
}
