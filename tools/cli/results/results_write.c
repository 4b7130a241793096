#include "tools/cli/results/results_write.h"

#include <string.h>

#include "tools/cli/results/json_write.h"
#include "tools/cli/results/overview.h"

static void write_verdict(json_writer *w, const row *r)
{
    verdict v = verdict_of(r);
    bool decided = v.result != OUTCOME_UNDECIDED;
    json_text(w, "builtin", r->builtin);
    json_text(w, "verdict", verdict_label(v.result));
    json_open_line(w, "fastest", '[');
    for (size_t i = 0; decided && i < r->count; i++)
        if (v.leads[i])
            json_text(w, NULL, r->entries[i].strategy);
    json_close(w, ']');
    json_text(w, "best", decided ? r->entries[v.best].strategy : NULL);
    json_decimal_or_null(w, "gain_percent", v.has_gain, v.gain);
}

static void write_cost(json_writer *w, summary cost)
{
    json_decimal(w, "median", cost.median);
    json_decimal(w, "q1", cost.q1);
    json_decimal(w, "q3", cost.q3);
    json_whole(w, "samples", cost.samples);
}

static void write_mbedtls(json_writer *w, const core_result *core, const row *r)
{
    overview_line line;
    if (r->mbedtls.samples == 0 ||
        !overview_line_of(&line, core, &(topic){.workload = r->workload, .runs = 1})) {
        json_text(w, "mbedtls", NULL);
        return;
    }
    json_open_line(w, "mbedtls", '{');
    write_cost(w, r->mbedtls);
    json_decimal(w, "times_as_fast", line.over_mbedtls);
    json_close(w, '}');
}

static void write_row(json_writer *w, const core_result *core, const row *r)
{
    json_open(w, NULL, '{');
    json_text(w, "workload", r->workload);
    json_text(w, "field", r->field);
    json_bool(w, "whole", r->whole);
    json_bool(w, "insecure", results_is_broken(r->workload));
    write_verdict(w, r);
    write_mbedtls(w, core, r);
    json_open(w, "strategies", '[');
    for (const entry *e = r->entries; e < r->entries + r->count; e++) {
        json_open_line(w, NULL, '{');
        json_text(w, "strategy", e->strategy);
        write_cost(w, e->cost);
        json_close(w, '}');
    }
    json_close(w, ']');
    json_close(w, '}');
}

static void write_choices(json_writer *w, const core_result *core)
{
    json_open(w, "choices", '[');
    for (size_t i = 0; i < core->row_count; i++) {
        row total;
        const char *field = core->rows[i].field;
        if (!results_starts_field(core, i) || !verdict_field_total(&total, core, field))
            continue;
        json_open(w, NULL, '{');
        json_text(w, "field", field);
        json_text(w, "basis", total.workload);
        write_verdict(w, &total);
        json_close(w, '}');
    }
    json_close(w, ']');
}

static void write_contest(json_writer *w, const core_result *core)
{
    static const char *const parts[CONTEST_COUNT] = {"multiplication", "reduction", "kem"};
    json_open(w, "scanning_against_karatsuba", '[');
    for (size_t i = 0; i < core->row_count; i++) {
        for (contest_part part = 0; part < CONTEST_COUNT && results_starts_field(core, i); part++) {
            contest c;
            if (!verdict_contest(&c, core, core->rows[i].field, part))
                continue;
            json_open_line(w, NULL, '{');
            json_text(w, "field", core->rows[i].field);
            json_text(w, "part", parts[part]);
            json_text(w, "verdict", verdict_label(c.result));
            json_text(w, "winner", c.winner);
            json_decimal(w, "lead_percent", c.saving);
            json_close(w, '}');
        }
    }
    json_close(w, ']');
}

static void write_core(json_writer *w, const core_result *core)
{
    json_open(w, NULL, '{');
    json_text(w, "core", core->name);
    json_midr(w, core->midr);
    json_text(w, "cpus", core->cpus);
    if (core->pinned_cpu >= 0)
        json_whole(w, "pinned_cpu", core->pinned_cpu);
    else
        json_text(w, "pinned_cpu", NULL);
    json_text(w, "unit", results_unit(core->unit));
    json_text(w, "counter", core->counter);
    json_decimal_or_null(w, "megahertz", core->megahertz > 0, core->megahertz);
    json_text(w, "mbedtls_version", core->mbedtls);
    json_open(w, "warnings", '[');
    for (size_t i = 0; i < core->warning_count; i++) {
        json_open_line(w, NULL, '{');
        json_text(w, "code", core->warnings[i].code);
        json_text(w, "message", core->warnings[i].message);
        json_close(w, '}');
    }
    json_close(w, ']');
    write_choices(w, core);
    write_contest(w, core);
    json_open(w, "workloads", '[');
    for (size_t i = 0; i < core->row_count; i++)
        write_row(w, core, &core->rows[i]);
    json_close(w, ']');
    json_close(w, '}');
}

void results_write_json(FILE *out, const void *data)
{
    const results *all = data;
    json_writer w = json_begin(out, RESULTS_FORMAT, RESULTS_VERSION, &all->cores[0].from);
    json_open(&w, "cores", '[');
    for (size_t i = 0; i < all->count; i++)
        write_core(&w, &all->cores[i]);
    json_close(&w, ']');
    json_close(&w, '}');
}

/* A space in front keeps a spreadsheet from running text as a formula. */
static void write_cell(FILE *out, const char *text)
{
    bool formula = text[0] != '\0' && strchr("=+-@", text[0]) != NULL;
    if (!formula && strpbrk(text, ",;\"") == NULL) {
        fprintf(out, "%s,", text);
        return;
    }
    fputs(formula ? "\" " : "\"", out);
    for (; *text != '\0'; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputs("\",", out);
}

/* Writes a line up to its counts. */
static void write_record(FILE *out, const core_result *core, const row *r, size_t index)
{
    const origin *from = &core->from;
    const entry *e = &r->entries[index];
    verdict v = verdict_of(r);
    char midr[16], warnings[CORE_MAX_WARNINGS * NAME_SIZE] = "";
    for (size_t i = 0; i < core->warning_count; i++)
        text_append(warnings, sizeof warnings, "%s%s", i > 0 ? " " : "", core->warnings[i].code);
    text_format(midr, sizeof midr, "0x%08x", (unsigned)core->midr);
    const char *const before[] = {from->board, core->name, r->workload, r->field, e->strategy};
    const char *const after[] = {r->builtin,    r->whole ? "yes" : "no", midr,
                                 core->cpus,    from->emulator,          warnings,
                                 from->version, from->compiler,          from->architecture};
    fprintf(out, "%d,", RESULTS_VERSION);
    for (size_t i = 0; i < COUNT_OF(before); i++)
        write_cell(out, before[i]);
    fprintf(out, "%s,%.2f,%.2f,%.2f,%u,%s,", results_unit(core->unit), e->cost.median, e->cost.q1,
            e->cost.q3, e->cost.samples,
            v.leads[index] || v.result == OUTCOME_UNDECIDED ? verdict_label(v.result) : "slower");
    for (size_t i = 0; i < COUNT_OF(after); i++)
        write_cell(out, after[i]);
    write_cell(out, from->date);
    if (core->megahertz > 0)
        fprintf(out, "%.2f", core->megahertz);
    fputc(',', out);
    write_cell(out, core->mbedtls);
    if (r->mbedtls.samples > 0)
        fprintf(out, "%.2f,%.2f,%.2f,%u,", r->mbedtls.median, r->mbedtls.q1, r->mbedtls.q3,
                r->mbedtls.samples);
    else
        fputs(",,,,", out);
}

/* The counts show any cut. The core's number comes last: cut to fewer digits, it leaves that core
 * short of a line, whereas a smaller count could fit the lines that are left. */
void results_write_csv(FILE *out, const void *data)
{
    const results *all = data;
    fputs("format_version,board,core,workload,field,strategy,unit,median,q1,q3,samples,verdict,"
          "builtin,whole,midr,cpus,emulator,warnings,version,compiler,architecture,date,"
          "megahertz,mbedtls_version,mbedtls_median,mbedtls_q1,mbedtls_q3,mbedtls_samples,"
          "core_count,core_lines,core_number\n",
          out);
    for (size_t c = 0; c < all->count; c++) {
        const core_result *core = &all->cores[c];
        const size_t lines = results_count_entries(core);
        for (size_t i = 0; i < core->row_count; i++) {
            for (size_t k = 0; k < core->rows[i].count; k++) {
                write_record(out, core, &core->rows[i], k);
                fprintf(out, "%zu,%zu,%zu\n", all->count, lines, c + 1);
            }
        }
    }
}
