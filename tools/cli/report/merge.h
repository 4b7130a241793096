/* The results of several boards, laid out side by side. A board here is one kind of core in one
 * run. */
#ifndef LIMB64_CLI_MERGE_H
#define LIMB64_CLI_MERGE_H

#include "tools/cli/io/output.h"
#include "tools/cli/results/results_check.h"
#include "tools/cli/results/uses.h"

enum { MERGE_MAX_WORKLOADS = 1024, MERGE_MAX_STRATEGIES = 32 };

/* What to run on a board that would gain from a profile. */
#define MERGE_SAVE_COMMAND "limb64 compare --save board.profile"

/* Figures of different scales are never set against each other. */
typedef enum { SCALE_CYCLES, SCALE_NANOSECONDS, SCALE_EMULATED, SCALE_COUNT } scale;

scale merge_scale(const core_result *core);

/* In the library's order, and then those of later versions. */
typedef struct {
    const char *names[MERGE_MAX_STRATEGIES];
    size_t count;
} strategy_list;

/* It points into the results. */
typedef struct {
    const results *all;
    /* Each board's own label, with "(run 2)" if an earlier one has the same, and the same core. */
    char labels[RESULTS_MAX_CORES][2 * NAME_SIZE + 16];
    const row *workloads[MERGE_MAX_WORKLOADS]; /* the first row of each, field by field */
    size_t workload_count;
    strategy_list strategies;
} merged;

/* Sorts the cores by scale, and otherwise keeps their order. Returns NULL, or what there is too
 * much of. */
const char *merge(merged *out, results *all);

typedef struct {
    const char *name;
    const main_operation *known; /* its first, or NULL */
    use_id use;
    size_t first, end; /* in the workloads */
    strategy_list strategies;
} merged_field;

/* Moves to the next field, in the order of their uses. `field` starts zeroed. */
bool merge_next_field(merged_field *field, const merged *m);

/* The answer as text. With `details` it gives every warning in full, however long that gets. */
void merge_print_answer(FILE *out, const merged *m, bool details);

/* Each takes a `merged`. They print the answer; the tables behind it and then the answer, which
 * so stays on the screen; and a page with both. */
output_printer merge_print_text, merge_print_details, merge_print_html;

/* Is this a page that merge_print_html wrote? */
output_recogniser merge_is_page;

#endif
