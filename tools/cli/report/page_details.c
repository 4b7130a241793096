/* What a report's page folds away: the contest, the builds, and each field's charts and figures. */
#include <math.h>
#include <string.h>

#include "tools/cli/report/page.h"

static bool leads(const row *r, const entry *e)
{
    const verdict v = verdict_of(r);
    return v.leads[e - r->entries] && (v.result == OUTCOME_WIN || v.result == OUTCOME_TIE);
}

static const char *builtin_mark(const row *r, const entry *e)
{
    return strcmp(e->strategy, r->builtin) == 0 ? "*" : "";
}

static const char *broken_mark(const row *r)
{
    return results_is_broken(r->workload) ? " (broken scheme)" : "";
}

/* ---- Charts ---- */

static double longest_in(const row *r)
{
    double longest = 0;
    for (size_t i = 0; i < r->count; i++)
        longest = fmax(longest, r->entries[i].cost.median);
    return longest;
}

void page_bars(FILE *out, const row *r, double longest, double one)
{
    longest = fmax(longest, longest_in(r));
    html(out, "<div class=\"bars\">\n");
    for (const entry *e = r->entries; e < r->entries + r->count; e++) {
        const char *class = leads(r, e) ? "lead" : "rest";
        const double low = 100 * e->cost.q1 / longest, high = fmin(100 * e->cost.q3 / longest, 100);
        html(out, "<span class=\"%s\">%s%s</span>", class, e->strategy, builtin_mark(r, e));
        html(out, "<span class=\"bar %s\"><i style=\"width:%.1f%%\"></i>", class,
             100 * e->cost.median / longest);
        html(out, "<u style=\"left:%.1f%%;width:%.1f%%\"></u></span>", low, high - low);
        html(out, "<span class=\"n %s\">%s%s</span>\n", class,
             brief_figure(e->cost.median / (one > 0 ? one : 1)).s, one > 0 ? "\u00d7" : "");
    }
    html(out, "</div>\n");
}

static void draw(FILE *out, const merged *m, size_t index, const row *r, double longest, double one)
{
    html(out, "<div class=\"b%zu\"><p>", index % PAGE_COLOURS);
    page_board(out, m, index);
    html(out, "</p>");
    page_bars(out, r, longest, one);
    html(out, "</div>");
}

static void draw_choice(FILE *out, const merged *m, size_t index, const char *field)
{
    char words[512];
    row total;
    if (!verdict_field_total(&total, &m->all->cores[index], field))
        return;
    double lowest = INFINITY;
    for (size_t i = 0; i < total.count; i++)
        lowest = fmin(lowest, total.entries[i].cost.median);
    verdict_describe(words, sizeof words, &total);
    html(out, "<figure class=\"box\">");
    draw(out, m, index, &total, 0, lowest);
    html(out, "<p class=\"soft\">By its %s: %s.</p></figure>\n", total.workload, words);
}

static const row *row_on(const core_result *core, const char *workload, scale s)
{
    return merge_scale(core) == s ? results_find_row(core, workload) : NULL;
}

static void draw_workload(FILE *out, const merged *m, const row *first)
{
    static const char *const axes[SCALE_COUNT] = {"Cycles", "Nanoseconds",
                                                  "Nanoseconds of an emulator, not a core"};
    const row *r;
    html(out, "<figure class=\"box\"><figcaption>%s<small>%s</small></figcaption>\n",
         first->workload, broken_mark(first));
    for (scale s = 0; s < SCALE_COUNT; s++) {
        double longest = 0;
        for (size_t c = 0; c < m->all->count; c++)
            if ((r = row_on(&m->all->cores[c], first->workload, s)) != NULL)
                longest = fmax(longest, longest_in(r));
        if (longest == 0)
            continue;
        html(out, "<div role=\"group\" aria-label=\"%s: %s\"><p class=\"soft\">%s</p>\n",
             first->workload, axes[s], axes[s]);
        for (size_t c = 0; c < m->all->count; c++)
            if ((r = row_on(&m->all->cores[c], first->workload, s)) != NULL)
                draw(out, m, c, r, longest, 0);
        html(out, "</div>\n");
    }
    html(out, "</figure>\n");
}

/* ---- Tables, which scroll by themselves on a narrow screen ---- */

static void open_table(FILE *out, const char *const *titles, size_t count)
{
    html(out, "<div class=\"wide\"><table>\n<tr>");
    for (size_t i = 0; i < count; i++)
        html(out, "<th>%s</th>", titles[i]);
}

static void next_line(FILE *out, const merged *m, size_t index)
{
    html(out, "</tr>\n<tr><td>");
    page_board(out, m, index);
    html(out, "</td>");
}

static void close_table(FILE *out)
{
    html(out, "</tr>\n</table></div>\n");
}

static void print_figures(FILE *out, const strategy_list *strategies, const row *r)
{
    char words[512];
    for (size_t i = 0; i < strategies->count; i++) {
        const entry *e = results_find_entry(r, strategies->names[i]);
        if (e == NULL) {
            html(out, "<td class=\"n\"></td>");
            continue;
        }
        html(out, "<td class=\"n%s\">%s%s<br><small>", leads(r, e) ? " lead" : "",
             builtin_mark(r, e), figure(e->cost.median).s);
        if (e->cost.samples >= STATS_MIN_SAMPLES)
            html(out, "%.1f%%, ", stats_spread(e->cost));
        html(out, "n=%zu</small></td>", (size_t)e->cost.samples);
    }
    verdict_describe(words, sizeof words, r);
    html(out, "<td>%s</td>", words);
}

static void print_table(FILE *out, const merged *m, const merged_field *field)
{
    static const char *const titles[] = {"Board", "Workload"};
    html(out, "<details><summary>All figures</summary>\n<p class=\"soft\">Below each median are "
              "the spread between its quartiles, and the number of samples.</p>\n");
    open_table(out, titles, COUNT_OF(titles));
    for (size_t i = 0; i < field->strategies.count; i++)
        html(out, "<th class=\"n\">%s</th>", field->strategies.names[i]);
    html(out, "<th>Verdict</th>");
    for (size_t i = field->first; i < field->end; i++) {
        for (size_t c = 0; c < m->all->count; c++) {
            const row *r = results_find_row(&m->all->cores[c], m->workloads[i]->workload);
            if (r == NULL)
                continue;
            next_line(out, m, c);
            html(out, "<td>%s<br><small>%s%s</small></td>", r->workload,
                 results_unit(m->all->cores[c].unit), broken_mark(r));
            print_figures(out, &field->strategies, r);
        }
    }
    close_table(out);
    html(out, "</details>\n");
}

/* ---- The folds ---- */

void page_contest(FILE *out, const merged *m)
{
    static const char *const titles[] = {"Field", "Multiplication", "Reduction", "KEM",
                                         "Keygen alone"};
    bool any = false;
    for (size_t c = 0; c < m->all->count; c++)
        any |= verdict_has_contest(&m->all->cores[c], NULL);
    if (!any)
        return;
    html(out,
         "<details class=\"fold box\"><summary><b>The paper's contest</b> <small>"
         "operand-scanning against karatsuba-comba</small></summary>\n<p>%s</p>\n",
         contest_paper_notice);
    open_table(out, titles, COUNT_OF(titles));
    for (size_t c = 0; c < m->all->count; c++) {
        const core_result *core = &m->all->cores[c];
        if (!verdict_has_contest(core, NULL))
            continue;
        html(out, "</tr>\n<tr><th colspan=\"%zu\">", COUNT_OF(titles));
        page_board(out, m, c);
        html(out, "</th>");
        for (size_t i = 0; i < core->row_count; i++) {
            const char *field = core->rows[i].field;
            if (!results_starts_field(core, i) || !verdict_has_contest(core, field))
                continue;
            html(out, "</tr>\n<tr><td>%s</td>", field);
            for (contest_part part = 0; part <= CONTEST_KEYGEN; part++)
                html(out, "<td>%s</td>", verdict_contest_cell(core, field, part).s);
        }
    }
    html(out, "</tr>\n<tr><th>The paper, on an M1</th>");
    for (contest_part part = 0; part < CONTEST_COUNT; part++)
        html(out, "<th>%s</th>", contest_paper_m1[part]);
    html(out, "<th>-</th>");
    close_table(out);
    html(out, "</details>\n");
}

static void print_builds(FILE *out, const merged *m)
{
    static const char *const titles[] = {"Board", "Measured in", "Build", "Date"};
    html(out, "<details class=\"fold box\"><summary><b>Builds and dates</b></summary>\n");
    open_table(out, titles, COUNT_OF(titles));
    for (size_t c = 0; c < m->all->count; c++) {
        const core_result *core = &m->all->cores[c];
        next_line(out, m, c);
        html(out, "<td>%s</td><td>limb64 %s, %s</td><td class=\"n\">%s</td>",
             results_unit(core->unit), core->from.version, core->from.compiler, core->from.date);
    }
    close_table(out);
    html(out, "</details>\n");
}

static void print_field(FILE *out, const merged *m, const merged_field *field)
{
    html(out,
         "<details class=\"fold box\"><summary><b>%s</b> <small>field %s%s</small></summary>\n",
         field->known != NULL ? field->known->name : field->name, field->name,
         field->use == USE_RESEARCH ? ", broken" : "");
    html(out, "<h3>The choice of strategy</h3>\n<div class=\"charts\">\n");
    for (size_t c = 0; c < m->all->count; c++)
        draw_choice(out, m, c, field->name);
    html(out, "</div>\n<h3>Every workload</h3>\n<div class=\"charts\">\n");
    for (size_t i = field->first; i < field->end; i++)
        draw_workload(out, m, m->workloads[i]);
    html(out, "</div>\n");
    print_table(out, m, field);
    html(out, "</details>\n");
}

void page_details(FILE *out, const merged *m)
{
    html(out, "<h2>Details</h2>\n<p class=\"soft\">Each field has its own choice of strategy. "
              "Bold marks the winner or a tie, and * the built-in choice. A bar is the median for "
              "one operation, and its thin line spans the quartiles.</p>\n");
    print_builds(out, m);
    for (merged_field field = {0}; merge_next_field(&field, m);)
        print_field(out, m, &field);
    if (results_broken_notice(m->all) != NULL)
        html(out, "<p class=\"warned\">%s</p>\n", results_broken_notice(m->all));
}
