#include "tools/cli/results/verdict.h"

#include <string.h>

#include "tools/cli/results/uses.h"

const char *const contest_titles[CONTEST_COUNT] = {"multiplication", "reduction", "KEM"};
const char *const contest_paper_m1[CONTEST_COUNT] = {"scanning by 10-43%", "scanning by 7-25%",
                                                     "scanning by 8-28%"};
const char contest_paper_notice[] =
    "The paper measured a Cortex-A53, A57 and A72 and an Apple M1, and found Karatsuba-Comba ahead "
    "on most Cortex-A cores. Here a lead is the share of the slower one's time that is saved, and "
    "the KEM is keygen + encaps + decaps.";

static bool has_enough_samples(const row *r)
{
    for (size_t i = 0; i < r->count; i++)
        if (r->entries[i].cost.samples < STATS_MIN_SAMPLES)
            return false;
    return true;
}

verdict verdict_of(const row *r)
{
    verdict v = {.result = OUTCOME_WIN, .margin = 100};
    size_t lowest = 0;
    for (size_t i = 1; i < r->count; i++)
        if (r->entries[i].cost.median < r->entries[lowest].cost.median)
            lowest = i;
    summary fastest = r->entries[lowest].cost;
    for (size_t i = 0; i < r->count; i++) {
        v.leads[i] = !stats_faster(fastest, r->entries[i].cost);
        double saving = stats_saving(fastest.median, r->entries[i].cost.median);
        if (i != lowest && v.leads[i])
            v.result = OUTCOME_TIE;
        if (i != lowest && saving < v.margin)
            v.margin = saving;
    }
    if (r->count == 1)
        v.result = OUTCOME_UNCONTESTED;
    else if (!has_enough_samples(r))
        v.result = OUTCOME_UNDECIDED;

    const entry *builtin = results_find_entry(r, r->builtin);
    v.best = lowest;
    if (builtin != NULL && v.leads[builtin - r->entries])
        v.best = (size_t)(builtin - r->entries);
    v.has_gain = builtin != NULL && v.result != OUTCOME_UNDECIDED;
    if (v.has_gain)
        v.gain = stats_saving(r->entries[v.best].cost.median, builtin->cost.median);
    return v;
}

const char *verdict_label(outcome result)
{
    static const char *const labels[] = {"win", "tie", "undecided", "uncontested"};
    return labels[result];
}

void verdict_describe(char *out, size_t size, const row *r)
{
    verdict v = verdict_of(r);
    char leaders[ROW_MAX_STRATEGIES * NAME_SIZE] = "";
    for (size_t i = 0; i < r->count; i++)
        if (v.leads[i])
            text_list(leaders, sizeof leaders, r->entries[i].strategy);
    if (v.result == OUTCOME_WIN)
        text_format(out, size, "%s wins by %.1f%%", leaders, v.margin);
    else if (v.result == OUTCOME_TIE)
        text_format(out, size, "tie: %s", leaders);
    else if (v.result == OUTCOME_UNDECIDED)
        text_format(out, size, "undecided: too few samples");
    else
        text_format(out, size, "only %s was measured", leaders);
    if (v.has_gain && v.gain > 0)
        text_append(out, size, "; gains %.1f%% over the built-in choice", v.gain);
}

/* Adds `r` to `total`, which starts zeroed. A strategy that either lacks drops out. */
static void accumulate(row *total, const row *r)
{
    if (total->workload[0] == '\0') {
        *total = *r;
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < total->count; i++) {
        entry sum = total->entries[i];
        const entry *other = results_find_entry(r, sum.strategy);
        if (other != NULL) {
            sum.cost = stats_add(sum.cost, other->cost);
            total->entries[kept++] = sum;
        }
    }
    total->count = kept;
}

typedef bool row_test(const row *r);

/* Returns the number of rows in the sum. */
static size_t sum_rows(row *total, const core_result *core, const char *field, row_test *counts)
{
    size_t summed = 0;
    memset(total, 0, sizeof *total);
    for (size_t i = 0; i < core->row_count; i++) {
        if (strcmp(core->rows[i].field, field) == 0 && counts(&core->rows[i])) {
            accumulate(total, &core->rows[i]);
            summed++;
        }
    }
    return summed;
}

static bool is_operation(const row *r, const char *operation)
{
    return strcmp(results_operation(r), operation) == 0;
}

static bool is_decided_main(const row *r)
{
    return main_operation_of(r->workload) != NULL && has_enough_samples(r);
}

static bool is_decided_whole(const row *r)
{
    return r->whole && has_enough_samples(r);
}

static bool is_decided_fp2_product(const row *r)
{
    return (is_operation(r, "fp2-mul") || is_operation(r, "fp2-sqr")) && has_enough_samples(r);
}

bool verdict_field_total(row *total, const core_result *core, const char *field)
{
    static const struct {
        row_test *counts;
        const char *name;
    } bases[] = {{is_decided_main, "main operations"},
                 {is_decided_whole, "whole operations"},
                 {is_decided_fp2_product, "Fp2 products"},
                 {has_enough_samples, "field arithmetic"}};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        sum_rows(total, core, field, bases[i].counts);
        text_format(total->workload, sizeof total->workload, "%s", bases[i].name);
        if (total->count > 0)
            return true;
    }
    return false;
}

static bool is_multiplication(const row *r)
{
    return is_operation(r, "mul");
}

static bool is_reduction(const row *r)
{
    return is_operation(r, "redc");
}

static bool is_keygen(const row *r)
{
    return is_operation(r, "insecure-sike-keygen");
}

static bool is_kem(const row *r)
{
    return is_keygen(r) || is_operation(r, "insecure-sike-encaps") ||
           is_operation(r, "insecure-sike-decaps");
}

bool verdict_contest(contest *out, const core_result *core, const char *field, contest_part part)
{
    static const struct {
        row_test *counts;
        size_t rows;
    } parts[] = {{is_multiplication, 1}, {is_reduction, 1}, {is_kem, 3}, {is_keygen, 1}};
    static const char scanning[] = "operand-scanning", karatsuba[] = "karatsuba-comba";
    row total;
    if (sum_rows(&total, core, field, parts[part].counts) != parts[part].rows)
        return false;
    const entry *s = results_find_entry(&total, scanning);
    const entry *k = results_find_entry(&total, karatsuba);
    if (s == NULL || k == NULL)
        return false;
    out->winner = stats_faster(s->cost, k->cost)   ? scanning
                  : stats_faster(k->cost, s->cost) ? karatsuba
                                                   : NULL;
    out->result = out->winner != NULL          ? OUTCOME_WIN
                  : has_enough_samples(&total) ? OUTCOME_TIE
                                               : OUTCOME_UNDECIDED;
    out->saving = s->cost.median <= k->cost.median ? stats_saving(s->cost.median, k->cost.median)
                                                   : -stats_saving(k->cost.median, s->cost.median);
    return true;
}

bool verdict_has_contest(const core_result *core, const char *field)
{
    contest c;
    for (size_t i = 0; i < core->row_count; i++) {
        const char *own = core->rows[i].field;
        if ((field != NULL && strcmp(own, field) != 0) || !results_starts_field(core, i))
            continue;
        for (contest_part part = 0; part < CONTEST_COUNT; part++)
            if (verdict_contest(&c, core, own, part))
                return true;
    }
    return false;
}

phrase verdict_contest_cell(const core_result *core, const char *field, contest_part part)
{
    phrase cell = {"-"};
    contest c;
    if (!verdict_contest(&c, core, field, part))
        return cell;
    if (c.result != OUTCOME_WIN)
        text_format(cell.s, sizeof cell.s, "%s", verdict_label(c.result));
    else if (c.saving > 0)
        text_format(cell.s, sizeof cell.s, "scanning by %.0f%%", c.saving);
    else
        text_format(cell.s, sizeof cell.s, "karatsuba by %.0f%%", -c.saving);
    return cell;
}
