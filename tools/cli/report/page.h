/* The parts of a report's page. */
#ifndef LIMB64_CLI_PAGE_H
#define LIMB64_CLI_PAGE_H

#include "tools/cli/report/html.h"
#include "tools/cli/report/merge.h"
#include "tools/cli/results/verdict.h"

/* A board's colour is the class "b" and its index modulo this. */
enum { PAGE_COLOURS = 6 };

/* The style sheet, for that many boards side by side. */
void page_style(FILE *out, size_t boards);

/* A board's label, and its core. */
void page_board(FILE *out, const merged *m, size_t index);

/* A bar for each strategy. `longest` fills the width, or with 0 the row's slowest. The figures are
 * multiples of `one`, unless that is 0. */
void page_bars(FILE *out, const row *r, double longest, double one);

/* Each is folded: the paper's contest, if it was measured, and all that is behind the answer. */
void page_contest(FILE *out, const merged *m);
void page_details(FILE *out, const merged *m);

#endif
