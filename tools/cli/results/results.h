/* The results of a comparison, as they are measured, stored and merged. All text in them is clean
 * (see text_clean), and all figures are positive and finite. */
#ifndef LIMB64_CLI_RESULTS_H
#define LIMB64_CLI_RESULTS_H

#include <stdint.h>

#include "tools/cli/io/text.h"
#include "tools/cli/results/stats.h"

#define RESULTS_FORMAT "limb64-results"
enum { RESULTS_VERSION = 1 };

enum { NAME_SIZE = 64, ROW_MAX_STRATEGIES = 12, CORE_MAX_WARNINGS = 12 };

typedef enum { UNIT_CYCLES, UNIT_NANOSECONDS } cost_unit;

/* Where results come from. `emulator` is "" on hardware. */
typedef struct {
    char version[NAME_SIZE], compiler[NAME_SIZE], architecture[NAME_SIZE];
    char board[2 * NAME_SIZE], date[NAME_SIZE], emulator[NAME_SIZE];
} origin;

typedef struct {
    char strategy[NAME_SIZE];
    summary cost; /* of one operation */
} entry;

/* One workload on one kind of core. It has at least one entry. */
typedef struct {
    char workload[NAME_SIZE], field[NAME_SIZE];
    char builtin[NAME_SIZE]; /* the built-in choice, which need not be among the entries */
    bool whole;              /* a whole operation, not field arithmetic */
    entry entries[ROW_MAX_STRATEGIES];
    size_t count;
    summary mbedtls; /* of the same operation in plain Mbed TLS; no samples if it was not timed */
} row;

typedef struct {
    char code[NAME_SIZE], message[400];
} warning;

/* One kind of core, in one run. */
typedef struct {
    origin from;
    char name[NAME_SIZE], cpus[NAME_SIZE], counter[200];
    uint32_t midr;
    int pinned_cpu; /* negative if not pinned, or not known */
    cost_unit unit;
    double megahertz;        /* the cycles counted in a microsecond; 0 if that is not known */
    char mbedtls[NAME_SIZE]; /* the version that was timed, or "" */
    warning warnings[CORE_MAX_WARNINGS];
    size_t warning_count;
    row *rows;
    size_t row_count;
} core_result;

typedef struct {
    core_result *cores;
    size_t count;
} results;

/* Each gives a zeroed element, and may move the earlier ones. */
core_result *results_add_core(results *all);
row *results_add_row(core_result *core);

/* Frees all but the first `count` cores. */
void results_truncate(results *all, size_t count);

/* Does nothing if the core has a warning with that code, or no room for another. */
void results_warn(core_result *core, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);
void results_warn_of_emulator(core_result *core);
bool results_has_warning(const core_result *core, const char *code);

/* Each gives NULL if there is none. */
row *results_find_row(const core_result *core, const char *workload);
const entry *results_find_entry(const row *r, const char *strategy);

/* The entries of all the core's rows. */
size_t results_count_entries(const core_result *core);

/* Is this the core's first row of its field? */
bool results_starts_field(const core_result *core, size_t index);

/* The workload's name without its field. */
const char *results_operation(const row *r);

/* Does the workload belong to a broken scheme? */
bool results_is_broken(const char *workload);

/* The warning for those broken schemes, or for the ones among the results. NULL if there are none.
 */
const char *results_notice_of(bool sike, bool eta);
const char *results_broken_notice(const results *all);

/* "cycles" or "ns". */
const char *results_unit(cost_unit unit);

#endif
