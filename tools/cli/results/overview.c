#include "tools/cli/results/overview.h"

#include <string.h>

#include "core/cpu/cpu.h"
#include "core/strategy/choice.h"

/* In percent. A smaller gain is not worth a file to keep. A tie with the built-in choice is
 * put down to noise if it could hide a gain as large as the second figure. */
#define WORTHWHILE_GAIN 3.0
#define HIDDEN_GAIN 10.0

static bool any_has(const core_result *cores, size_t count, const char *workload)
{
    for (size_t i = 0; i < count; i++)
        if (results_find_row(&cores[i], workload) != NULL)
            return true;
    return false;
}

static bool shows_field(const topic *topics, size_t count, const char *field)
{
    for (size_t i = 0; i < count; i++)
        if (text_starts_with(topics[i].workload, field) && topics[i].workload[strlen(field)] == '/')
            return true;
    return false;
}

/* The field's first whole operation; failing that its Fp2 product, or else its first workload. */
static topic stand_in(const core_result *core, const row *first)
{
    const main_operation *known = main_operation_in(first->field);
    const row *shown = first;
    for (const row *r = first; r < core->rows + core->row_count && !shown->whole; r++)
        if (strcmp(r->field, first->field) == 0 &&
            (r->whole || strcmp(results_operation(r), "fp2-mul") == 0))
            shown = r;
    const use_id unknown = results_is_broken(shown->workload) ? USE_RESEARCH : USE_OTHER;
    return (topic){.use = known != NULL ? known->use : unknown,
                   .workload = shown->workload,
                   .runs = 1,
                   .name = shown->field,
                   .does = results_operation(shown),
                   .about = known != NULL ? known->about : ""};
}

/* Puts it after the others of its use. */
static topic *insert(topic *topics, size_t *count, topic t)
{
    size_t place = *count;
    topics = grow(topics, (*count)++, sizeof *topics);
    for (; place > 0 && topics[place - 1].use > t.use; place--)
        topics[place] = topics[place - 1];
    topics[place] = t;
    return topics;
}

topic *overview_topics(size_t *count, const core_result *cores, size_t core_count)
{
    topic *topics = NULL;
    *count = 0;
    for (size_t i = 0; main_operation_get(i) != NULL; i++)
        if (any_has(cores, core_count, main_operation_get(i)->workload))
            topics = insert(topics, count, *main_operation_get(i));
    for (const core_result *core = cores; core < cores + core_count; core++)
        for (size_t i = 0; i < core->row_count; i++)
            if (results_starts_field(core, i) && !shows_field(topics, *count, core->rows[i].field))
                topics = insert(topics, count, stand_in(core, &core->rows[i]));
    return topics;
}

/* The results may be another machine's, so this goes by what they say, and not by this one. */
static bool is_held_back(const core_result *core, const row *r, const char *strategy)
{
    const bool leaks = results_has_warning(core, "held-back") ||
                       limb64_cpu_class(core->midr, 0) == LIMB64_CLASS_IN_ORDER;
    return leaks && !results_has_warning(core, "variable-time") &&
           strcmp(strategy, r->builtin) != 0 &&
           (LIMB64_WORD_STRATEGIES >> limb64_strategy_find(strategy) & 1) != 0;
}

/* The row with only the strategies that may be chosen, unless that leaves none. */
static row eligible(const core_result *core, const row *r)
{
    row kept = *r;
    kept.count = 0;
    for (size_t i = 0; i < r->count; i++)
        if (!is_held_back(core, r, r->entries[i].strategy))
            kept.entries[kept.count++] = r->entries[i];
    return kept.count > 0 ? kept : *r;
}

static bool is_unsure(const row *r, const verdict *v)
{
    const entry *builtin = results_find_entry(r, r->builtin);
    if (v->result == OUTCOME_UNDECIDED)
        return true;
    for (size_t i = 0; builtin != NULL && v->gain == 0 && i < r->count; i++)
        if (&r->entries[i] != builtin && v->leads[i] &&
            stats_saving(r->entries[i].cost.q1, builtin->cost.median) > HIDDEN_GAIN)
            return true;
    return false;
}

bool overview_line_of(overview_line *line, const core_result *core, const topic *t)
{
    const row *r = results_find_row(core, t->workload);
    if (r == NULL)
        return false;
    const row allowed = eligible(core, r);
    *line = (overview_line){.figures = r, .verdict = verdict_of(&allowed)};
    line->best = results_find_entry(r, allowed.entries[line->verdict.best].strategy);
    line->unsure = is_unsure(&allowed, &line->verdict);
    line->held_back = stats_faster(r->entries[verdict_of(r).best].cost, line->best->cost);
    line->cost = t->runs * line->best->cost.median;
    if (core->unit == UNIT_NANOSECONDS)
        line->nanoseconds = line->cost;
    else if (core->megahertz > 0)
        line->nanoseconds = 1000 * line->cost / core->megahertz;
    if (r->mbedtls.samples > 0)
        line->over_mbedtls = r->mbedtls.median / line->best->cost.median;
    return true;
}

phrase overview_time(const overview_line *line, bool ascii)
{
    const char *const units[] = {"ns", ascii ? "us" : "\u00b5s", "ms", "s"};
    phrase result;
    double time = line->nanoseconds;
    size_t unit = 0;
    for (; time >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        time /= 1000;
    if (time > 0)
        text_format(result.s, sizeof result.s, "%s %s", brief_figure(time).s, units[unit]);
    else
        text_format(result.s, sizeof result.s, "%s cyc", brief_figure(line->cost).s);
    return result;
}

phrase overview_gain(const overview_line *line)
{
    phrase result = {"none"};
    if (line->unsure || !line->verdict.has_gain)
        text_format(result.s, sizeof result.s, "%s", line->unsure ? "?" : "-");
    else if (line->verdict.gain > 0)
        text_format(result.s, sizeof result.s, "%.0f%%", line->verdict.gain);
    return result;
}

phrase overview_over_mbedtls(const overview_line *line)
{
    phrase result = {""};
    if (line->over_mbedtls > 0)
        text_format(result.s, sizeof result.s, "%.*fx", line->over_mbedtls < 9.95,
                    line->over_mbedtls);
    return result;
}

/* Some of a core's fields, and the one of them that matters most. */
typedef struct {
    size_t count;
    const char *field;
    double gain;
} tally;

static void count_field(tally *t, const char *field, double gain)
{
    if (t->count++ == 0 || gain > t->gain) {
        t->field = field;
        t->gain = gain;
    }
}

typedef struct {
    tally contested, gaining, unsure;
} findings;

static findings find(const core_result *core, bool research)
{
    findings found = {{0}, {0}, {0}};
    for (size_t i = 0; i < core->row_count; i++) {
        const char *field = core->rows[i].field;
        row total;
        if (!results_starts_field(core, i) || use_is_research(field) != research)
            continue;
        if (!verdict_field_total(&total, core, field))
            total = core->rows[i];
        if (total.count == 1 || results_find_entry(&total, total.builtin) == NULL)
            continue;
        total = eligible(core, &total);
        const verdict v = verdict_of(&total);
        count_field(&found.contested, field, v.gain);
        if (v.gain >= WORTHWHILE_GAIN)
            count_field(&found.gaining, field, v.gain);
        else if (is_unsure(&total, &v))
            count_field(&found.unsure, field, 0);
    }
    return found;
}

/* "X25519", or "X25519 and 2 more". */
static void append_fields(advice *a, const tally *t)
{
    const main_operation *known = main_operation_in(t->field);
    text_append(a->text, sizeof a->text, "%s", known != NULL ? known->name : t->field);
    if (t->count > 1)
        text_append(a->text, sizeof a->text, " and %zu more", t->count - 1);
}

advice overview_advice(const core_result *core)
{
    const findings usable = find(core, false), research = find(core, true);
    const findings *found = usable.contested.count > 0 ? &usable : &research;
    advice a = {ADVICE_KEEP, "The built-in choice is right, so you need no profile."};

    if (core->from.emulator[0] != '\0') {
        a = (advice){ADVICE_EMULATED, "Run this on the board itself. An emulator's figures cannot "
                                      "tell which strategy to choose."};
    } else if (found->contested.count == 0) {
        a = (advice){
            ADVICE_NO_RIVAL,
            "There is nothing to choose, as the built-in choice was not measured against another."};
    } else if (found->gaining.count > 0) {
        a = (advice){ADVICE_SAVE, "Save a profile. It beats the built-in choice for "};
        append_fields(&a, &found->gaining);
        text_append(a.text, sizeof a.text, ", by %s%.0f%%.",
                    found->gaining.count > 1 ? "up to " : "", found->gaining.gain);
    } else if (found->unsure.count > 0 || results_has_warning(core, "undecided")) {
        a = (advice){ADVICE_REPEAT, "Measure again. No strategy beat the built-in choice, but the "
                                    "run was too noisy or too short to tell for "};
        if (found->unsure.count > 0)
            append_fields(&a, &found->unsure);
        text_append(a.text, sizeof a.text, "%s.", found->unsure.count > 0 ? "" : "every field");
    } else if (found->contested.gain > 0) {
        text_append(a.text, sizeof a.text, " One would gain less than %.0f%%.", WORTHWHILE_GAIN);
    } else if (research.gaining.count > 0) {
        text_append(a.text, sizeof a.text, " Only broken schemes would gain from one.");
    }
    return a;
}
