#include "tools/cli/results/answer.h"

#include <stdlib.h>
#include <string.h>

#include "tools/cli/results/overview.h"

enum { BAR_CELLS = 10, LETTERS = 26 };

typedef struct {
    const core_result *core;
    const answer_options *options;
    style look;
    topic *topics;
    size_t count;
    const char *lettered[LETTERS];                /* the strategy that each letter stands for */
    double least_over_mbedtls, most_over_mbedtls; /* 0 if it was not timed */
    bool any_unsure, any_tls;
} screen;

/* The first letter of its name that no other strategy has taken. The p is portable's. */
static char letter_of(screen *s, const char *strategy)
{
    for (const char *c = strategy; *c != '\0'; c++) {
        if (*c < 'a' || *c > 'z' || (*c == 'p' && strcmp(strategy, "portable") != 0))
            continue;
        const char **owner = &s->lettered[*c - 'a'];
        *owner = *owner != NULL ? *owner : strategy;
        if (strcmp(*owner, strategy) == 0)
            return *c;
    }
    return '+';
}

static int slowest_first(const void *left, const void *right)
{
    const double a = (*(const entry *const *)left)->cost.median;
    const double b = (*(const entry *const *)right)->cost.median;
    return (a < b) - (a > b);
}

static int cells_for(const entry *e, const entry *slowest)
{
    return (int)(0.5 + (double)BAR_CELLS * e->cost.median / slowest->cost.median);
}

/* The best strategy's bar, and a letter where each other's would end. Letters that would share a
 * cell keep their order, and leave the first cell to the bar. */
static void print_bar(FILE *out, screen *s, const overview_line *line)
{
    const row *r = line->figures;
    const entry *order[ROW_MAX_STRATEGIES];
    char letters[BAR_CELLS] = {0};
    int right = BAR_CELLS, others = (int)r->count - 1;

    for (size_t i = 0; i < r->count; i++)
        order[i] = &r->entries[i];
    qsort(order, r->count, sizeof(const entry *), slowest_first);
    for (size_t i = 0; i < r->count && right > 0; i++) {
        if (order[i] == line->best)
            continue;
        int cell = cells_for(order[i], order[0]) - 1;
        cell = cell > others ? cell : others;
        right = cell < right ? cell : right - 1;
        letters[right] = letter_of(s, order[i]->strategy);
        others--;
    }
    for (int cell = 0; cell < BAR_CELLS; cell++) {
        if (letters[cell] != 0)
            fputc(letters[cell], out);
        else if (cell == 0 || cell < cells_for(line->best, order[0]))
            fprintf(out, "%s%s%s", s->look.good, s->look.blocks ? "\u25a0" : "#", s->look.plain);
        else
            fputs(s->look.blocks ? "\u00b7" : ".", out);
    }
}

static void print_line(FILE *out, screen *s, const topic *t)
{
    overview_line line;
    char title[2 * NAME_SIZE];
    if (!overview_line_of(&line, s->core, t))
        return;
    const int time_columns = (int)strlen(overview_time(&line, true).s);
    text_format(title, sizeof title, "%s %s", t->name, t->does);
    fprintf(out, "  %-29.29s %*s%s %5s  %-16s ", title, time_columns < 7 ? 7 - time_columns : 0, "",
            overview_time(&line, !s->look.blocks).s, overview_over_mbedtls(&line).s,
            line.best->strategy);
    print_bar(out, s, &line);
    fprintf(out, " %s%4s%s\n", line.verdict.gain > 0 ? s->look.bold : "", overview_gain(&line).s,
            line.verdict.gain > 0 ? s->look.plain : "");

    s->any_unsure |= line.unsure;
    s->any_tls |= t->use == USE_TLS && line.figures->whole;
    if (line.over_mbedtls > s->most_over_mbedtls)
        s->most_over_mbedtls = line.over_mbedtls;
    if (line.over_mbedtls > 0 &&
        (s->least_over_mbedtls == 0 || line.over_mbedtls < s->least_over_mbedtls))
        s->least_over_mbedtls = line.over_mbedtls;
}

/* The first use's heading has no blank line above it. */
static void print_table(FILE *out, screen *s)
{
    const bool mbedtls = s->core->mbedtls[0] != '\0';
    fprintf(out, "%45s%34s\n%39s%6s  %-17s%-7s%s\n", mbedtls ? "vs" : "", "gain over", "time",
            mbedtls ? "Mbed" : "", "fastest", "others", "built-in");
    for (const topic *t = s->topics; t < s->topics + s->count; t++) {
        if (t == s->topics || t->use != t[-1].use)
            fprintf(out, "%s%s%s%s: %s\n", t == s->topics ? "" : "\n", s->look.bold,
                    use_title(t->use), s->look.plain, use_purpose(t->use));
        print_line(out, s, t);
    }

    char legend[512] = "";
    for (int i = 0; i < LETTERS; i++)
        if (s->lettered[i] != NULL)
            text_append(legend, sizeof legend, "%s%c=%s",
                        legend[0] != '\0' ? ", " : "Letters mark where the other bars would end: ",
                        'a' + i, s->lettered[i]);
    if (legend[0] != '\0')
        text_append(legend, sizeof legend, ". ");
    if (s->any_unsure)
        text_append(legend, sizeof legend, "A ? is too noisy to tell. ");
    fputc('\n', out);
    paragraph(out, "", "%s%s", legend,
              s->options->details ? "The strategies gave the same results."
                                  : "All gave the same results. See --details for more.");
}

/* The leads of one side of the contest, over the fields. */
typedef struct {
    unsigned wins;
    double least, most;
} leads;

static void append_leads(char *out, size_t size, const char *side, leads l)
{
    if (l.wins == 0)
        return;
    text_append(out, size, "%s%s by %.0f", out[0] != '\0' ? ", " : "", side, l.least);
    if ((int)(l.most + 0.5) != (int)(l.least + 0.5))
        text_append(out, size, "-%.0f", l.most);
    text_append(out, size, "%%");
}

/* Gives "" if no field has that part. */
static void describe_contest(char *out, size_t size, const core_result *core, contest_part part)
{
    leads sides[2] = {{0, 100, 0}, {0, 100, 0}};
    unsigned fields = 0, ties = 0;
    for (size_t i = 0; i < core->row_count; i++) {
        const char *field = core->rows[i].field;
        contest c;
        if (!results_starts_field(core, i) || !use_is_research(field) ||
            !verdict_contest(&c, core, field, part))
            continue;
        fields++;
        ties += c.result == OUTCOME_TIE;
        if (c.result != OUTCOME_WIN)
            continue;
        leads *side = &sides[c.saving < 0];
        const double lead = c.saving < 0 ? -c.saving : c.saving;
        side->wins++;
        side->least = lead < side->least ? lead : side->least;
        side->most = lead > side->most ? lead : side->most;
    }
    const unsigned wins = sides[0].wins + sides[1].wins;
    out[0] = '\0';
    append_leads(out, size, "scanning", sides[0]);
    append_leads(out, size, "karatsuba", sides[1]);
    if (wins == 0 && fields > 0)
        text_format(out, size, "%s", ties > 0 ? "tie" : "undecided");
    else if (wins < fields && (sides[0].wins == 0 || sides[1].wins == 0))
        text_append(out, size, " on %u of %u primes", wins, fields);
}

/* Key generation stands for the KEM, whose other steps take four times as long to tell the same. */
static void print_contest(FILE *out, const screen *s)
{
    static const contest_part parts[] = {CONTEST_MULTIPLICATION, CONTEST_REDUCTION, CONTEST_KEYGEN};
    static const char *const titles[] = {"multiplication", "reduction", "KEM (keygen)"};
    bool titled = false;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char here[64];
        describe_contest(here, sizeof here, s->core, parts[i]);
        if (here[0] == '\0')
            continue;
        if (!titled)
            fprintf(out, "\n%sThe paper's contest%s: operand-scanning or karatsuba-comba?    %s\n",
                    s->look.bold, s->look.plain, "the paper's M1");
        titled = true;
        fprintf(out, "  %-15s %-42s %s\n", titles[i], here, contest_paper_m1[i]);
    }
}

static void print_findings(FILE *out, screen *s)
{
    const origin *from = &s->core->from;
    fprintf(out, "%s", s->look.bold);
    paragraph(out, "", "limb64 %s on %s: %s", from->version, from->board, s->core->name);
    fprintf(out, "%s", s->look.plain);
    print_table(out, s);
    print_contest(out, s);
}

static void print_conclusion(FILE *out, screen *s)
{
    const advice a = overview_advice(s->core);
    const phrase least =
        overview_over_mbedtls(&(overview_line){.over_mbedtls = s->least_over_mbedtls});
    const phrase most =
        overview_over_mbedtls(&(overview_line){.over_mbedtls = s->most_over_mbedtls});
    const bool range = strcmp(least.s, most.s) != 0;

    fprintf(out, "\n%s", s->look.bold);
    if (s->most_over_mbedtls > 0)
        paragraph(out, "", "For TLS, limb64 is %s%s%s as fast as plain Mbed TLS %s %s.", least.s,
                  range ? " to " : "", range ? most.s : "", s->core->mbedtls,
                  a.kind == ADVICE_EMULATED ? "when emulated" : "on this core");
    else if (s->any_tls && s->options->lacks_mbedtls)
        paragraph(out, "",
                  "Mbed TLS was not timed, as this build lacks it. Install libmbedtls-dev and "
                  "build again to see how much faster limb64 is.");
    paragraph(out, "What to do: ", "%s", a.text);
    fputs(s->look.plain, out);
    if (a.kind == ADVICE_SAVE)
        paragraph(out, "            ", "%s", s->options->to_save);
    else if (a.kind == ADVICE_REPEAT)
        paragraph(out, "            ", "Stop other programs, or raise --time.");
}

/* The first `in_full` are spelt out, and the others named. */
static void print_warnings(FILE *out, const screen *s, size_t in_full)
{
    char others[CORE_MAX_WARNINGS * NAME_SIZE] = "";
    if (s->core->warning_count == 0)
        return;
    fprintf(out, "\n%s", s->look.alert);
    for (size_t i = 0; i < s->core->warning_count; i++) {
        if (i < in_full)
            paragraph(out, "Warning: ", "%s", s->core->warnings[i].message);
        else
            text_list(others, sizeof others, s->core->warnings[i].code);
    }
    if (others[0] != '\0')
        paragraph(out, "Warning: ", "%s (see --details).", others);
    fputs(s->look.plain, out);
}

static void print_screen(FILE *out, screen *s, size_t in_full)
{
    print_findings(out, s);
    print_warnings(out, s, in_full);
    print_conclusion(out, s);
}

static bool overflows(screen *s, size_t in_full)
{
    char *text = NULL;
    size_t length = 0, lines = 0;
    FILE *trial = open_memstream(&text, &length);
    if (trial == NULL)
        return false;
    print_screen(trial, s, in_full);
    fclose(trial);
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    free(text);
    return lines >= ANSWER_LINES; /* one is for the gap before another kind of core */
}

void answer_print(FILE *out, const core_result *core, const answer_options *options)
{
    screen s = {.core = core, .options = options, .look = style_of(out)};
    size_t in_full = core->warning_count;
    s.topics = overview_topics(&s.count, core, 1);
    while (!options->details && in_full > 0 && overflows(&s, in_full))
        in_full--;
    print_screen(out, &s, in_full);
    free(s.topics);
}
