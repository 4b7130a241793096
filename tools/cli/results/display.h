/* Results as text for a terminal of 80 columns. */
#ifndef LIMB64_CLI_DISPLAY_H
#define LIMB64_CLI_DISPLAY_H

#include "tools/cli/results/results.h"

/* One run: every workload with its bars, then each kind of core's choices and contest. */
void display_details(FILE *out, const results *all);

/* Its warnings alone. */
void display_warnings(FILE *out, const results *all);

/* The parts of it that a report shares. */
void display_choices(FILE *out, const core_result *core);
void display_contest(FILE *out, const core_result *core);
void display_paper(FILE *out);

#endif
