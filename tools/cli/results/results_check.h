/* The two readers behind results_read, and the rules that they share. Each call that returns false
 * or NULL has filled in `error`. */
#ifndef LIMB64_CLI_RESULTS_CHECK_H
#define LIMB64_CLI_RESULTS_CHECK_H

#include "tools/cli/results/results_read.h"

enum { RESULTS_MAX_CORES = 256, RESULTS_MAX_ROWS = 1024 };

/* Both may leave part of a file in `all`. */
bool results_read_json(results *all, const char *text, source_error *error);
bool results_read_csv(results *all, const char *text, source_error *error);

/* Where a value came from. The line is 0 in JSON. */
typedef struct {
    source_error *error;
    size_t line;
} place;

bool check_version(place at, double version);

/* A name of ours, such as a workload's. Copies it in lower case. */
bool check_name(place at, char out[NAME_SIZE], const char *what, const char *text);

bool check_unit(place at, cost_unit *unit, const char *text);
bool check_midr(place at, uint32_t *midr, const char *text);
bool check_megahertz(place at, double megahertz);

core_result *check_add_core(place at, results *all);
row *check_add_row(place at, core_result *core, const row *head);

/* The figures are the median, the two quartiles and the number of samples. */
bool check_summary(place at, summary *cost, const double figures[4]);
bool check_add_entry(place at, row *r, const char *strategy, const double figures[4]);

#endif
