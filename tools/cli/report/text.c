/* A report's answer as text: the boards side by side by use, and then what to do on each. */
#include <stdlib.h>
#include <string.h>

#include "tools/cli/report/columns.h"
#include "tools/cli/report/merge.h"
#include "tools/cli/results/answer.h"
#include "tools/cli/results/overview.h"

/* A cell has a time, a mark, and the speed beside Mbed TLS. */
enum { TITLE_COLUMNS = 31, TIME_COLUMNS = 10, RATIO_COLUMNS = 5, CELL_COLUMNS = 16 };
enum { BOARDS_PER_TABLE = (TEXT_COLUMNS - TITLE_COLUMNS) / CELL_COLUMNS };

typedef struct {
    FILE *out;
    style look;
    const merged *m;
    const topic *topics;
    size_t topic_count;
    bool has_ratio, has_gain, has_unsure, has_cycles; /* what the key must explain */
} report;

/* ---- The tables ---- */

/* Each text over its own column, on as many lines as the longest needs. */
static void print_headings(const report *r, const char **texts, size_t count, const char *look)
{
    for (bool more = true; more;) {
        table_line line = {""};
        more = false;
        columns_add(&line, "", TITLE_COLUMNS, ALIGN_LEFT);
        for (size_t i = 0; i < count; i++) {
            text_append(line.text, sizeof line.text, "  ");
            texts[i] = columns_add(&line, texts[i], CELL_COLUMNS - 2, ALIGN_LEFT);
            more |= *texts[i] != '\0';
        }
        columns_print(r->out, &line, look, *look != '\0' ? r->look.plain : "");
    }
}

static void add_cell(report *r, table_line *line, const core_result *core, const topic *t)
{
    overview_line found;
    if (!overview_line_of(&found, core, t)) {
        text_append(line->text, sizeof line->text, "%*s%*s", TIME_COLUMNS, "-",
                    CELL_COLUMNS - TIME_COLUMNS, "");
        return;
    }
    const bool gains = !found.unsure && found.verdict.gain > 0;
    columns_add(line, overview_time(&found, !r->look.blocks).s, TIME_COLUMNS, ALIGN_RIGHT);
    text_append(line->text, sizeof line->text, "%c", found.unsure ? '?' : gains ? '+' : ' ');
    columns_add(line, overview_over_mbedtls(&found).s, RATIO_COLUMNS, ALIGN_LEFT);
    r->has_ratio |= found.over_mbedtls > 0;
    r->has_gain |= gains;
    r->has_unsure |= found.unsure;
    r->has_cycles |= found.nanoseconds == 0;
}

static void print_table(report *r, size_t first, size_t count)
{
    const core_result *cores = r->m->all->cores + first;
    const char *labels[BOARDS_PER_TABLE], *names[BOARDS_PER_TABLE];
    char kinds[BOARDS_PER_TABLE][2 * NAME_SIZE];
    for (size_t i = 0; i < count; i++) {
        text_format(kinds[i], sizeof kinds[i], "%s%s", cores[i].name,
                    merge_scale(&cores[i]) == SCALE_EMULATED ? ", emulated" : "");
        labels[i] = r->m->labels[first + i];
        names[i] = kinds[i];
    }
    print_headings(r, labels, count, r->look.bold);
    print_headings(r, names, count, "");

    for (const topic *t = r->topics; t < r->topics + r->topic_count; t++) {
        char title[3 * NAME_SIZE];
        table_line line = {"  "};
        if (t == r->topics || t->use != t[-1].use)
            fprintf(r->out, "%s%s%s%s\n", r->look.bold, use_title(t->use), r->look.plain,
                    t->use == USE_RESEARCH ? " (broken: these must protect nothing)" : "");
        text_format(title, sizeof title, "%s %s", t->name, t->does);
        for (const char *rest = title;; text_append(line.text, sizeof line.text, "  ")) {
            rest = columns_add(&line, rest, TITLE_COLUMNS - 2, ALIGN_LEFT);
            if (*rest == '\0')
                break;
            columns_print(r->out, &line, "", "");
        }
        for (size_t i = 0; i < count; i++)
            add_cell(r, &line, &cores[i], t);
        columns_print(r->out, &line, "", "");
    }
    fputc('\n', r->out);
}

static void print_tables(report *r)
{
    const size_t boards = r->m->all->count;
    for (size_t first = 0, count; first < boards; first += count) {
        const size_t tables = (boards - first + BOARDS_PER_TABLE - 1) / BOARDS_PER_TABLE;
        count = (boards - first + tables - 1) / tables;
        print_table(r, first, count);
    }
    paragraph(r->out, "", "Each time is for one operation, under the fastest strategy.%s%s%s%s",
              r->has_ratio ? " Beside it is how many times as fast as plain Mbed TLS that is." : "",
              r->has_gain ? " + means that it is not the built-in choice." : "",
              r->has_unsure ? " ? means that the run could not tell which is fastest." : "",
              r->has_cycles ? " cyc are cycles at an unknown clock." : "");
}

/* ---- Each board ---- */

typedef struct {
    size_t count;
    char names[400];
} winnings;

/* Broken schemes count only if there are no others. */
static winnings won_by(const report *r, const core_result *core, const char *strategy)
{
    winnings won = {0, ""};
    const char *last = "";
    overview_line line;
    for (const topic *t = r->topics; t < r->topics + r->topic_count; t++) {
        if (t->use == USE_RESEARCH && r->topics->use != USE_RESEARCH)
            break;
        if (!overview_line_of(&line, core, t) || line.unsure ||
            strcmp(line.best->strategy, strategy) != 0)
            continue;
        won.count++;
        if (strcmp(t->name, last) != 0)
            text_list(won.names, sizeof won.names, t->name);
        last = t->name;
    }
    return won;
}

/* "neon, but scalar for SHA-3, Jubjub; karatsuba-comba for P-384" */
static void print_strategies(const report *r, const core_result *core)
{
    const strategy_list *all = &r->m->strategies;
    winnings won[MERGE_MAX_STRATEGIES];
    size_t most = 0;
    char others[1024] = "";
    for (size_t i = 0; i < all->count; i++) {
        won[i] = won_by(r, core, all->names[i]);
        if (won[i].count > won[most].count)
            most = i;
    }
    if (all->count == 0 || won[most].count == 0)
        return;
    for (size_t i = 0; i < all->count; i++)
        if (i != most && won[i].count > 0)
            text_append(others, sizeof others, "%s %s for %s", *others == '\0' ? ", but" : ";",
                        all->names[i], won[i].names);
    paragraph(r->out, "  Fastest: ", "%s%s.", all->names[most], others);
}

/* The largest part of it that was measured, on the first field that has that part. */
static void print_contest(const report *r, const core_result *core)
{
    static const contest_part parts[] = {CONTEST_KEM, CONTEST_KEYGEN, CONTEST_MULTIPLICATION,
                                         CONTEST_REDUCTION};
    contest c;
    for (const contest_part *part = parts; part < parts + COUNT_OF(parts); part++) {
        for (const row *w = core->rows; w < core->rows + core->row_count; w++) {
            if (!use_is_research(w->field) || !verdict_contest(&c, core, w->field, *part))
                continue;
            paragraph(r->out, "  Contest: ", "%s, in the %s of %s.",
                      verdict_contest_cell(core, w->field, *part).s,
                      *part < CONTEST_COUNT ? contest_titles[*part] : "key generation", w->field);
            return;
        }
    }
}

static void print_board(const report *r, size_t index)
{
    const core_result *core = &r->m->all->cores[index];
    const advice what = overview_advice(core);
    char title[4 * NAME_SIZE];
    text_format(title, sizeof title, "%s: %s", r->m->labels[index], core->name);
    fputc('\n', r->out);
    for (const char *rest = title; *rest != '\0';) {
        table_line line = {""};
        rest = columns_add(&line, rest, TEXT_COLUMNS, ALIGN_LEFT);
        columns_print(r->out, &line, r->look.bold, r->look.plain);
    }
    print_strategies(r, core);
    print_contest(r, core);
    for (size_t i = 0; i < core->warning_count; i++) {
        fputs(r->look.alert, r->out);
        paragraph(r->out, "  Warning: ", "%s", core->warnings[i].message);
        fputs(r->look.plain, r->out);
    }
    paragraph(r->out, "  To do:   ", "%s", what.text);
    if (what.kind == ADVICE_SAVE)
        paragraph(r->out, "           ", "On the board, run: %s", MERGE_SAVE_COMMAND);
}

static void print_side_by_side(FILE *out, const merged *m)
{
    report r = {.out = out, .look = style_of(out), .m = m};
    topic *topics = overview_topics(&r.topic_count, m->all->cores, m->all->count);
    bool has_contest = false;
    r.topics = topics;
    print_tables(&r);
    for (size_t c = 0; c < m->all->count; c++)
        has_contest |= verdict_has_contest(&m->all->cores[c], NULL);
    if (has_contest)
        paragraph(out, "",
                  "The contest is the paper's, of operand-scanning against karatsuba-comba. On "
                  "the paper's M1, the KEM went to %s.",
                  contest_paper_m1[CONTEST_KEM]);
    for (size_t c = 0; c < m->all->count; c++)
        print_board(&r, c);
    free(topics);
}

void merge_print_answer(FILE *out, const merged *m, bool details)
{
    const answer_options how = {.details = details,
                                .to_save = "On the board, run: " MERGE_SAVE_COMMAND};
    if (m->all->count == 1)
        answer_print(out, m->all->cores, &how);
    else
        print_side_by_side(out, m);
}

void merge_print_text(FILE *out, const void *data)
{
    merge_print_answer(out, data, false);
}
