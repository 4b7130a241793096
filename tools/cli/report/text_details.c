/* A report as text. It fits 80 columns with up to five strategies. */
#include <string.h>

#include "tools/cli/report/merge.h"
#include "tools/cli/results/display.h"
#include "tools/cli/results/verdict.h"

enum { LABEL_COLUMNS = 23, CELL_COLUMNS = 10, CORE_COLUMNS = 11 };

static void print_board(FILE *out, const core_result *core, size_t number, style look)
{
    const origin *from = &core->from;
    char lead[32];
    text_format(lead, sizeof lead, "%3zu  ", number);
    paragraph(out, lead, "%s: %s, in %s", from->board, core->name, results_unit(core->unit));
    paragraph(out, "     ", "limb64 %s, %s, %s", from->version, from->compiler, from->date);
    for (size_t i = 0; i < core->warning_count; i++) {
        fputs(look.alert, out);
        paragraph(out, "     Warning: ", "%s", core->warnings[i].message);
        fputs(look.plain, out);
    }
}

/* A name that is too wide for its column is split at its first hyphen. */
static void print_heading(FILE *out, const merged *m, style look)
{
    int pending = LABEL_COLUMNS;
    fprintf(out, "\n%s", look.bold);
    for (size_t i = 0; i < m->strategy_count; i++) {
        const char *name = m->strategies[i];
        int head = strlen(name) < CELL_COLUMNS ? 0 : (int)strcspn(name, "-");
        pending += CELL_COLUMNS;
        if (head > 0) {
            fprintf(out, " %*.*s", pending - 1, head, name);
            pending = 0;
        }
    }
    fprintf(out, "\n%-*s", LABEL_COLUMNS, "");
    for (size_t i = 0; i < m->strategy_count; i++) {
        const char *name = m->strategies[i];
        fprintf(out, " %*s", CELL_COLUMNS - 1,
                name + (strlen(name) < CELL_COLUMNS ? 0 : strcspn(name, "-")));
    }
    fprintf(out, "  gain%s\n", look.plain);
}

static void print_line(FILE *out, const merged *m, size_t index, const row *r, style look)
{
    const core_result *core = &m->all->cores[index];
    verdict v = verdict_of(r);
    char name[CORE_COLUMNS + 1], gain[16] = "-";
    text_clean(name, sizeof name, core->name + (strncmp(core->name, "Cortex-", 7) == 0 ? 7 : 0));
    fprintf(out, "%3zu%c %-*s %-6s", index + 1, core->warning_count > 0 ? '!' : ' ', CORE_COLUMNS,
            name, results_unit(core->unit));
    for (size_t i = 0; i < m->strategy_count; i++) {
        const entry *e = results_find_entry(r, m->strategies[i]);
        bool leads = e != NULL && v.leads[e - r->entries];
        const char *mark = !leads                    ? " "
                           : v.result == OUTCOME_WIN ? "<"
                           : v.result == OUTCOME_TIE ? "="
                                                     : " ";
        char cell[48] = "-";
        if (e != NULL)
            text_format(cell, sizeof cell, "%s%s", strcmp(e->strategy, r->builtin) == 0 ? "*" : "",
                        brief_figure(e->cost.median).s);
        fprintf(out, "%s%*s%s%s", *mark != ' ' ? look.good : "", CELL_COLUMNS - 1, cell, mark,
                *mark != ' ' ? look.plain : "");
    }
    if (v.has_gain)
        text_format(gain, sizeof gain, v.gain > 0 ? "%.0f%%" : "none", v.gain);
    fprintf(out, "%6s\n", v.result == OUTCOME_UNDECIDED ? "?" : gain);
}

static void print_table(FILE *out, const merged *m, style look)
{
    fputc('\n', out);
    paragraph(out, "",
              "Medians for one operation. < marks the winner, = a tie, * the built-in choice, and "
              "! a board with warnings. The gain is the time saved over the built-in choice; ? "
              "means too few samples to tell. Do not compare cycles with ns.");
    for (size_t i = 0; i < m->workload_count; i++) {
        const row *first = m->workloads[i];
        if (i == 0 || strcmp(first->field, m->workloads[i - 1]->field) != 0)
            print_heading(out, m, look);
        fprintf(out, "%s%s\n", first->workload,
                results_is_broken(first->workload) ? " (broken scheme)" : "");
        for (size_t c = 0; c < m->all->count; c++) {
            const row *r = results_find_row(&m->all->cores[c], first->workload);
            if (r != NULL)
                print_line(out, m, c, r, look);
        }
    }
}

static void print_title(FILE *out, const core_result *core, size_t number)
{
    char lead[32];
    text_format(lead, sizeof lead, "%3zu%c ", number, core->warning_count > 0 ? '!' : ' ');
    fputc('\n', out);
    paragraph(out, lead, "%s: %s", core->from.board, core->name);
}

void merge_print_text(FILE *out, const void *data)
{
    const merged *m = data;
    const results *all = m->all;
    style look = style_of(out);
    fprintf(out, "%s== Boards%s\n\n", look.bold, look.plain);
    for (size_t c = 0; c < all->count; c++)
        print_board(out, &all->cores[c], c + 1, look);
    fprintf(out, "\n%s== Every workload%s\n", look.bold, look.plain);
    print_table(out, m, look);

    fprintf(out, "\n%s== The fastest strategy for each field%s\n", look.bold, look.plain);
    for (size_t c = 0; c < all->count; c++) {
        print_title(out, &all->cores[c], c + 1);
        display_choices(out, &all->cores[c]);
    }
    size_t contests = 0;
    for (size_t c = 0; c < all->count; c++) {
        if (!verdict_has_contest(&all->cores[c], NULL))
            continue;
        if (contests++ == 0)
            fprintf(out,
                    "\n%s== The published contest: operand-scanning against karatsuba-comba%s\n",
                    look.bold, look.plain);
        print_title(out, &all->cores[c], c + 1);
        display_contest(out, &all->cores[c]);
    }
    if (contests > 0) {
        fputc('\n', out);
        display_paper(out);
    }
    if (results_broken_notice(all)) {
        fputc('\n', out);
        paragraph(out, "", "%s", results_broken_notice(all));
    }
}
