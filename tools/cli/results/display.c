#include "tools/cli/results/display.h"

#include <string.h>

#include "tools/cli/results/verdict.h"

enum { BAR_COLUMNS = 34 };

static void print_bar(FILE *out, double share, bool blocks)
{
    static const char *const eighths[] = {"",       "\u258f", "\u258e", "\u258d",
                                          "\u258c", "\u258b", "\u258a", "\u2589"};
    unsigned length = (unsigned)(share * (BAR_COLUMNS * 8));
    length = length < 8 ? 8 : blocks ? length : length + 4;
    for (unsigned i = 0; i < length / 8; i++)
        fputs(blocks ? "\u2588" : "#", out);
    if (blocks)
        fputs(eighths[length % 8], out);
}

static void print_row(FILE *out, const row *r, cost_unit unit, style look)
{
    verdict v = verdict_of(r);
    char title[2 * NAME_SIZE], conclusion[512];
    double longest = 0;
    for (size_t i = 0; i < r->count; i++)
        if (r->entries[i].cost.median > longest)
            longest = r->entries[i].cost.median;

    text_format(title, sizeof title, "%s%s", r->workload,
                results_is_broken(r->workload) ? " (broken scheme)" : "");
    unsigned samples = r->entries[0].cost.samples;
    fprintf(out, "\n%s%s%s: %s, %u sample%s\n", look.bold, title, look.plain, results_unit(unit),
            samples, samples == 1 ? "" : "s");
    for (size_t i = 0; i < r->count; i++) {
        const entry *e = &r->entries[i];
        bool leads = v.leads[i] && (v.result == OUTCOME_WIN || v.result == OUTCOME_TIE);
        fprintf(out, "  %c %-16s %14s ", strcmp(e->strategy, r->builtin) == 0 ? '*' : ' ',
                e->strategy, figure(e->cost.median).s);
        if (samples >= STATS_MIN_SAMPLES)
            fprintf(out, "%6.1f%%  ", stats_spread(e->cost));
        else
            fprintf(out, "%7s  ", "?");
        fputs(leads ? look.good : "", out);
        print_bar(out, e->cost.median / longest, look.blocks);
        fprintf(out, "%s\n", leads ? look.plain : "");
    }
    if (r->mbedtls.samples > 0)
        fprintf(out, "    %-16s %14s\n", "(plain Mbed TLS)", figure(r->mbedtls.median).s);
    verdict_describe(conclusion, sizeof conclusion, r);
    paragraph(out, "    -> ", "%s", conclusion);
}

static void print_core(FILE *out, const core_result *core, style look)
{
    fprintf(out, "\n%s== %s%s", look.bold, core->name, look.plain);
    if (core->pinned_cpu >= 0)
        fprintf(out, ", pinned to CPU %d\n", core->pinned_cpu);
    else
        fputs(", not pinned\n", out);
    if (core->unit == UNIT_CYCLES)
        paragraph(out, "", "Counting cycles (%s).", core->counter);
    else
        paragraph(out, "", "Using the clock, in nanoseconds: %s.", core->counter);
    paragraph(out, "",
              "Each line has the median for one operation, the spread between the quartiles, and "
              "a bar: shorter is faster. * marks the built-in choice.");
    for (size_t i = 0; i < core->row_count; i++)
        print_row(out, &core->rows[i], core->unit, look);
}

void display_choices(FILE *out, const core_result *core)
{
    static const char layout[] = "  %-9s %-23s %-17s %7s  %s\n";
    fprintf(out, layout, "field", "fastest", "built-in choice", "gain", "judged by");
    for (size_t i = 0; i < core->row_count; i++) {
        const row *first = &core->rows[i];
        char fastest[2 * NAME_SIZE], gain[16] = "-";
        row total;
        if (!results_starts_field(core, i))
            continue;
        if (!verdict_field_total(&total, core, first->field)) {
            fprintf(out, layout, first->field, "undecided", first->builtin, gain,
                    "too few samples");
            continue;
        }
        verdict v = verdict_of(&total);
        text_format(fastest, sizeof fastest, "%s%s", total.entries[v.best].strategy,
                    v.result == OUTCOME_TIE           ? " (tie)"
                    : v.result == OUTCOME_UNCONTESTED ? " (only)"
                                                      : "");
        if (v.has_gain)
            text_format(gain, sizeof gain, v.gain > 0 ? "%.1f%%" : "none", v.gain);
        fprintf(out, layout, first->field, fastest, total.builtin, gain, total.workload);
    }
}

static void print_contest_line(FILE *out, const char *label, const char *const cells[CONTEST_COUNT])
{
    fprintf(out, "  %-13s %-20s %-20s %s\n", label, cells[0], cells[1], cells[2]);
}

void display_contest(FILE *out, const core_result *core)
{
    print_contest_line(out, "field", contest_titles);
    for (size_t i = 0; i < core->row_count; i++) {
        const char *field = core->rows[i].field, *texts[CONTEST_COUNT];
        phrase cells[CONTEST_COUNT];
        if (!results_starts_field(core, i) || !verdict_has_contest(core, field))
            continue;
        for (contest_part part = 0; part < CONTEST_COUNT; part++) {
            cells[part] = verdict_contest_cell(core, field, part);
            texts[part] = cells[part].s;
        }
        print_contest_line(out, field, texts);
    }
}

void display_paper(FILE *out)
{
    print_contest_line(out, "paper, on M1", contest_paper_m1);
    fputc('\n', out);
    paragraph(out, "  ", "%s", contest_paper_notice);
}

static void print_summary(FILE *out, const core_result *core, style look)
{
    fprintf(out, "\n%s== Summary for %s%s, in %s\n\n", look.bold, core->name, look.plain,
            core->unit == UNIT_CYCLES ? "cycles" : "time by the clock");
    display_choices(out, core);
    if (verdict_has_contest(core, NULL)) {
        fputs("\n  The published contest, operand-scanning against karatsuba-comba:\n\n", out);
        display_contest(out, core);
        display_paper(out);
    }
}

void display_details(FILE *out, const results *all)
{
    const origin *from = &all->cores[0].from;
    style look = style_of(out);
    paragraph(out, "", "limb64 %s (%s, %s) on %s", from->version, from->architecture,
              from->compiler, from->board);
    fputs("The strategies agree on every workload below.\n", out);
    for (size_t i = 0; i < all->count; i++)
        print_core(out, &all->cores[i], look);
    for (size_t i = 0; i < all->count; i++)
        print_summary(out, &all->cores[i], look);
    if (results_broken_notice(all)) {
        fputc('\n', out);
        paragraph(out, "", "%s", results_broken_notice(all));
    }
}

void display_warnings(FILE *out, const results *all)
{
    for (const core_result *core = all->cores; core < all->cores + all->count; core++)
        for (size_t i = 0; i < core->warning_count; i++)
            paragraph(out, "Warning: ", "%s: %s", core->name, core->warnings[i].message);
}
