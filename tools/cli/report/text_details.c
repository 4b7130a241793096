/* The tables behind a report's answer, as text of 80 columns. */
#include <string.h>

#include "tools/cli/report/columns.h"
#include "tools/cli/report/merge.h"
#include "tools/cli/results/display.h"
#include "tools/cli/results/verdict.h"

/* A line starts with the board's number, as much of its label as fits, and its unit. */
enum { LABEL_COLUMNS = 15, START_COLUMNS = 4 + LABEL_COLUMNS + 4, CELL_COLUMNS = 10 };
enum { GAIN_COLUMNS = 6, MAX_CELLS = (TEXT_COLUMNS - START_COLUMNS - GAIN_COLUMNS) / CELL_COLUMNS };

/* The strategies of one table. */
typedef struct {
    const char *const *names;
    size_t count;
} heading;

static void print_title(FILE *out, const merged *m, size_t index)
{
    char lead[32];
    text_format(lead, sizeof lead, "%3zu ", index + 1);
    fputc('\n', out);
    paragraph(out, lead, "%s: %s", m->labels[index], m->all->cores[index].name);
}

/* A name that is too wide for its column is split at its first hyphen. */
static void print_heading(FILE *out, heading h, style look)
{
    int pending = START_COLUMNS;
    fprintf(out, "\n%s", look.bold);
    for (size_t i = 0; i < h.count; i++) {
        const char *name = h.names[i];
        int head = strlen(name) < CELL_COLUMNS ? 0 : (int)strcspn(name, "-");
        pending += CELL_COLUMNS;
        if (head > 0) {
            fprintf(out, " %*.*s", pending - 1, head, name);
            pending = 0;
        }
    }
    fprintf(out, "\n%-*s", START_COLUMNS, "");
    for (size_t i = 0; i < h.count; i++) {
        const char *name = h.names[i];
        fprintf(out, " %*s", CELL_COLUMNS - 1,
                name + (strlen(name) < CELL_COLUMNS ? 0 : strcspn(name, "-")));
    }
    fprintf(out, "%*s%s\n", GAIN_COLUMNS, "gain", look.plain);
}

static void print_line(FILE *out, const merged *m, size_t index, const row *r, heading h,
                       style look)
{
    verdict v = verdict_of(r);
    char gain[16] = "-";
    table_line label = {""};
    columns_add(&label, m->labels[index], LABEL_COLUMNS, ALIGN_LEFT);
    fprintf(out, "%3zu %s %-3.3s", index + 1, label.text, results_unit(m->all->cores[index].unit));
    for (size_t i = 0; i < h.count; i++) {
        const entry *e = results_find_entry(r, h.names[i]);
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
    fprintf(out, "%*s\n", GAIN_COLUMNS, v.result == OUTCOME_UNDECIDED ? "?" : gain);
}

static bool has_any(const row *r, heading h)
{
    for (size_t i = 0; r != NULL && i < h.count; i++)
        if (results_find_entry(r, h.names[i]) != NULL)
            return true;
    return false;
}

static void print_table(FILE *out, const merged *m, const merged_field *field, heading h,
                        style look)
{
    print_heading(out, h, look);
    for (size_t i = field->first; i < field->end; i++) {
        const char *workload = m->workloads[i]->workload;
        fprintf(out, "%s%s\n", workload, results_is_broken(workload) ? " (broken scheme)" : "");
        for (size_t c = 0; c < m->all->count; c++) {
            const row *r = results_find_row(&m->all->cores[c], workload);
            if (has_any(r, h))
                print_line(out, m, c, r, h, look);
        }
    }
}

/* A field with more strategies than fit gets a further table. */
static void print_tables(FILE *out, const merged *m, style look)
{
    fputc('\n', out);
    paragraph(out, "",
              "Medians for one operation. < marks the winner, = a tie, and * the built-in choice. "
              "The gain is the time saved over the built-in choice; ? means too few samples to "
              "tell. Do not compare cycles (cyc) with ns.");
    for (merged_field field = {0}; merge_next_field(&field, m);) {
        for (size_t first = 0; first < field.strategies.count; first += MAX_CELLS) {
            const size_t left = field.strategies.count - first;
            const heading h = {field.strategies.names + first, left < MAX_CELLS ? left : MAX_CELLS};
            print_table(out, m, &field, h, look);
        }
    }
}

void merge_print_details(FILE *out, const void *data)
{
    const merged *m = data;
    const results *all = m->all;
    style look = style_of(out);
    fprintf(out, "%s== Boards%s\n", look.bold, look.plain);
    for (size_t c = 0; c < all->count; c++) {
        const origin *from = &all->cores[c].from;
        print_title(out, m, c);
        paragraph(out, "    ", "In %s, by limb64 %s, %s, %s", results_unit(all->cores[c].unit),
                  from->version, from->compiler, from->date);
    }
    fprintf(out, "\n%s== Every workload%s\n", look.bold, look.plain);
    print_tables(out, m, look);

    fprintf(out, "\n%s== The fastest strategy for each field%s\n", look.bold, look.plain);
    for (size_t c = 0; c < all->count; c++) {
        print_title(out, m, c);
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
        print_title(out, m, c);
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
    fprintf(out, "\n%s== The answer%s\n\n", look.bold, look.plain);
    merge_print_answer(out, m, true);
}
