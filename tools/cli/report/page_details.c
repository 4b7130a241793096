/* A report as one page, with no script and nothing to fetch. */
#include <string.h>

#include <limb64/limb64.h>

#include "tools/cli/report/html.h"
#include "tools/cli/results/verdict.h"

#define TITLE "<title>limb64: multiplication strategies compared</title>"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n" TITLE "\n<style>\n"
    ":root { color-scheme: light dark; --ink: #1c2128; --soft: #59636e; --paper: #fff;\n"
    "  --rule: #d5dbe1; --alert: #9a4a00; --lead: #dff3e4 }\n"
    "@media (prefers-color-scheme: dark) { :root { --ink: #e4e9ee; --soft: #9aa5b1;\n"
    "  --paper: #14181d; --rule: #38414b; --alert: #f0b060; --lead: #1c3a26 } }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);\n"
    "  max-width: 78em; margin: 2em auto; padding: 0 1em }\n"
    "h2 { margin-top: 1.8em } p { max-width: 52em } nav a { margin-right: 1em; color: inherit }\n"
    ".wide { overflow-x: auto } table { border-collapse: collapse }\n"
    "th, td { padding: .25em .7em; text-align: left; vertical-align: top;\n"
    "  border-bottom: 1px solid var(--rule) }\n"
    ".n { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }\n"
    "td.lead { background: var(--lead) } .lead { font-weight: 700 }\n"
    "small, .axis { color: var(--soft) } .axis { margin: .6em 0 0; font-size: 13px }\n"
    ".warned { color: var(--alert) } td p { margin: 0 }\n"
    ".charts { display: grid; gap: 1em;\n"
    "  grid-template-columns: repeat(auto-fill, minmax(min(23em, 100%), 1fr)) }\n"
    "figure { margin: 0; padding: .7em .9em; border: 1px solid var(--rule); border-radius: 6px;\n"
    "  break-inside: avoid } figcaption { font-weight: 700 }\n"
    "svg { display: block; font-size: 12px; fill: currentColor } .board { font-weight: 600 }\n"
    "svg path { stroke: var(--ink); stroke-width: 1.2 } rect { fill: #b08d57 }\n"
    ".s1 { fill: #98a2ad } .s2 { fill: #3b8fd4 } .s3 { fill: #e69f00 } .s4 { fill: #12a57c }\n"
    ".s5 { fill: #cc79a7 }\n"
    "</style>\n</head>\n<body>\n<h1>limb64: multiplication strategies compared</h1>\n";

static void open_section(FILE *out, const char *id, const char *title, const char *text)
{
    html(out, "<h2 id=\"%s\">%s</h2>\n<p>%s</p>\n", id, title, text);
}

static void open_table(FILE *out, const char *const *titles, size_t count)
{
    html(out, "<div class=\"wide\"><table>\n<tr>");
    for (size_t i = 0; i < count; i++)
        html(out, "<th>%s</th>", titles[i]);
}

static void close_table(FILE *out)
{
    html(out, "</table></div>\n");
}

static void print_board_cell(FILE *out, const merged *m, size_t index)
{
    const core_result *core = &m->all->cores[index];
    bool warned = core->warning_count > 0;
    html(out, "<td class=\"%s\">%zu%s %s <small>%s</small></td>", warned ? "warned" : "sound",
         index + 1, warned ? "!" : ".", core->name, core->from.board);
}

static void print_boards(FILE *out, const merged *m)
{
    static const char *const titles[] = {"Core and board", "Unit", "Build and date", "Warnings"};
    open_section(out, "boards", "Boards", "Throughout, ! marks a board with warnings.");
    open_table(out, titles, COUNT_OF(titles));
    html(out, "</tr>\n");
    for (size_t c = 0; c < m->all->count; c++) {
        const core_result *core = &m->all->cores[c];
        html(out, "<tr>");
        print_board_cell(out, m, c);
        html(out, "<td>%s</td><td>limb64 %s, %s<br><small class=\"n\">%s</small></td><td>",
             results_unit(core->unit), core->from.version, core->from.compiler, core->from.date);
        for (size_t i = 0; i < core->warning_count; i++)
            html(out, "<p class=\"warned\">%s</p>", core->warnings[i].message);
        html(out, "%s</td></tr>\n", core->warning_count == 0 ? "none" : "");
    }
    close_table(out);
}

static bool starts_field(const merged *m, size_t i)
{
    return i == 0 || strcmp(m->workloads[i]->field, m->workloads[i - 1]->field) != 0;
}

static void print_choice(FILE *out, const merged *m, size_t index, const char *field)
{
    char words[512];
    row total;
    if (!verdict_field_total(&total, &m->all->cores[index], field))
        return;
    verdict_describe(words, sizeof words, &total);
    html(out, "<tr><td>%s</td>", field);
    print_board_cell(out, m, index);
    html(out, "<td>%s</td><td>%s</td><td>%s</td></tr>\n", words, total.builtin, total.workload);
}

static void print_fields(FILE *out, const merged *m)
{
    static const char *const titles[] = {"Field", "Core and board", "Verdict", "Built-in choice",
                                         "Judged by"};
    open_section(out, "fields", "The fastest strategy for each field",
                 "Shorter is faster. Bold marks the winner or a tie, and * the built-in choice. "
                 "The thin line spans the quartiles.");
    html(out, "<div class=\"charts\">\n");
    for (size_t i = 0; i < m->workload_count; i++) {
        if (!starts_field(m, i))
            continue;
        html(out, "<figure><figcaption>%s</figcaption>\n", m->workloads[i]->field);
        html_field_chart(out, m, m->workloads[i]->field);
        html(out, "</figure>\n");
    }
    html(out, "</div>\n<br>\n");
    open_table(out, titles, COUNT_OF(titles));
    html(out, "</tr>\n");
    for (size_t i = 0; i < m->workload_count; i++)
        for (size_t c = 0; c < m->all->count && starts_field(m, i); c++)
            print_choice(out, m, c, m->workloads[i]->field);
    close_table(out);
}

static void print_contest_lines(FILE *out, const merged *m, size_t index)
{
    const core_result *core = &m->all->cores[index];
    for (size_t i = 0; i < core->row_count; i++) {
        const char *field = core->rows[i].field;
        if (!results_starts_field(core, i) || !verdict_has_contest(core, field))
            continue;
        html(out, "<tr>");
        print_board_cell(out, m, index);
        html(out, "<td>%s</td>", field);
        for (contest_part part = 0; part < CONTEST_COUNT; part++)
            html(out, "<td>%s</td>", verdict_contest_cell(core, field, part).s);
        html(out, "</tr>\n");
    }
}

static void print_contest(FILE *out, const merged *m)
{
    static const char *const titles[] = {"Core and board", "Field", "Multiplication", "Reduction",
                                         "KEM"};
    open_section(out, "contest", "The published contest: operand-scanning against karatsuba-comba",
                 contest_paper_notice);
    open_table(out, titles, COUNT_OF(titles));
    html(out, "</tr>\n");
    for (size_t c = 0; c < m->all->count; c++)
        print_contest_lines(out, m, c);
    html(out, "<tr><th>The paper, on an M1</th><th>all</th>");
    for (contest_part part = 0; part < CONTEST_COUNT; part++)
        html(out, "<th>%s</th>", contest_paper_m1[part]);
    html(out, "</tr>\n");
    close_table(out);
}

static void print_workload_name(FILE *out, const char *workload)
{
    html(out, "%s", workload);
    if (results_is_broken(workload))
        html(out, " <small class=\"warned\">(broken scheme)</small>");
}

static void print_charts(FILE *out, const merged *m)
{
    open_section(out, "charts", "Every workload",
                 "Medians for one operation. Cycles and nanoseconds have charts of their own.");
    for (size_t i = 0; i < m->workload_count; i++) {
        if (starts_field(m, i))
            html(out, "<h3>%s</h3>\n<div class=\"charts\">\n", m->workloads[i]->field);
        html(out, "<figure><figcaption>");
        print_workload_name(out, m->workloads[i]->workload);
        html(out, "</figcaption>\n");
        html_workload_charts(out, m, m->workloads[i]->workload);
        html(out, "</figure>\n");
        if (i + 1 == m->workload_count || starts_field(m, i + 1))
            html(out, "</div>\n");
    }
}

static void print_figures(FILE *out, const merged *m, const row *r)
{
    verdict v = verdict_of(r);
    bool decided = v.result == OUTCOME_WIN || v.result == OUTCOME_TIE;
    char words[512];
    for (size_t i = 0; i < m->strategy_count; i++) {
        const entry *e = results_find_entry(r, m->strategies[i]);
        if (e == NULL) {
            html(out, "<td></td>");
            continue;
        }
        html(out, "<td class=\"n%s\">%s%s<br><small>",
             decided && v.leads[e - r->entries] ? " lead" : "",
             strcmp(e->strategy, r->builtin) == 0 ? "* " : "", figure(e->cost.median).s);
        if (e->cost.samples >= STATS_MIN_SAMPLES)
            html(out, "%.1f%%, ", stats_spread(e->cost));
        html(out, "n=%zu</small></td>", (size_t)e->cost.samples);
    }
    verdict_describe(words, sizeof words, r);
    html(out, "<td>%s</td>", words);
}

static void print_table(FILE *out, const merged *m)
{
    static const char *const titles[] = {"Workload", "Core and board", "Unit"};
    open_section(out, "table", "All figures",
                 "The median for one operation. Below it are the spread between the quartiles, "
                 "and the number of samples.");
    open_table(out, titles, COUNT_OF(titles));
    for (size_t i = 0; i < m->strategy_count; i++)
        html(out, "<th class=\"n\">%s</th>", m->strategies[i]);
    html(out, "<th>Verdict</th></tr>\n");
    for (size_t i = 0; i < m->workload_count; i++) {
        for (size_t c = 0; c < m->all->count; c++) {
            const row *r = results_find_row(&m->all->cores[c], m->workloads[i]->workload);
            if (r == NULL)
                continue;
            html(out, "<tr><td>");
            print_workload_name(out, r->workload);
            html(out, "</td>");
            print_board_cell(out, m, c);
            html(out, "<td>%s</td>", results_unit(m->all->cores[c].unit));
            print_figures(out, m, r);
            html(out, "</tr>\n");
        }
    }
    close_table(out);
}

void merge_print_html(FILE *out, const void *data)
{
    const merged *m = data;
    bool has_contest = false;
    for (size_t c = 0; c < m->all->count; c++)
        has_contest |= verdict_has_contest(&m->all->cores[c], NULL);

    fputs(head, out);
    html(out, "<nav><a href=\"#boards\">Boards</a> <a href=\"#fields\">Fields</a> ");
    if (has_contest)
        html(out, "<a href=\"#contest\">The published contest</a> ");
    html(out, "<a href=\"#charts\">Every workload</a> <a href=\"#table\">All figures</a></nav>\n");
    if (results_broken_notice(m->all))
        html(out, "<p class=\"warned\">%s</p>\n", results_broken_notice(m->all));
    print_boards(out, m);
    print_fields(out, m);
    if (has_contest)
        print_contest(out, m);
    print_charts(out, m);
    print_table(out, m);
    html(out, "<p><small>Made by limb64 %s.</small></p>\n</body>\n</html>\n", limb64_version());
}

bool merge_is_page(const char *text)
{
    return text_starts_with(text, "<!DOCTYPE html>") && strstr(text, TITLE) != NULL &&
           text_ends_with(text, "</html>\n");
}
