/* Columns and lines may be in any order. Unknown columns are passed over, and so are empty lines,
 * lines above the header, and repeats of the header where files were joined.
 *
 * Each line has counts, which say how many lines belong with it. Those of limb64 0.1 have none, and
 * are held to what their other cells show of a cut. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "tools/cli/results/csv_parse.h"
#include "tools/cli/results/results_check.h"

/* Each median starts four figures, in the order that check_summary takes. Those after DATE may be
 * absent. */
enum {
    FORMAT_VERSION,
    BOARD,
    CORE,
    WORKLOAD,
    FIELD,
    STRATEGY,
    UNIT,
    MEDIAN,
    Q1,
    Q3,
    SAMPLES,
    BUILTIN,
    WHOLE,
    MIDR,
    CPUS,
    EMULATOR,
    WARNINGS,
    VERSION,
    COMPILER,
    ARCHITECTURE,
    DATE,
    VERDICT,
    MEGAHERTZ,
    MBEDTLS_VERSION,
    MBEDTLS_MEDIAN,
    MBEDTLS_Q1,
    MBEDTLS_Q3,
    MBEDTLS_SAMPLES,
    CORE_COUNT,
    CORE_LINES,
    CORE_NUMBER,
    COLUMN_COUNT
};

static const char *const column_names[COLUMN_COUNT] = {"format_version",
                                                       "board",
                                                       "core",
                                                       "workload",
                                                       "field",
                                                       "strategy",
                                                       "unit",
                                                       "median",
                                                       "q1",
                                                       "q3",
                                                       "samples",
                                                       "builtin",
                                                       "whole",
                                                       "midr",
                                                       "cpus",
                                                       "emulator",
                                                       "warnings",
                                                       "version",
                                                       "compiler",
                                                       "architecture",
                                                       "date",
                                                       "verdict",
                                                       "megahertz",
                                                       "mbedtls_version",
                                                       "mbedtls_median",
                                                       "mbedtls_q1",
                                                       "mbedtls_q3",
                                                       "mbedtls_samples",
                                                       "core_count",
                                                       "core_lines",
                                                       "core_number"};

enum { MAX_LINES_ABOVE_HEADER = 20, ABSENT = CSV_MAX_CELLS };

#define DATE_LENGTH (sizeof "2000-01-01T00:00:00Z" - 1)

/* A core's number in its file, the cores in that file, and the core's own lines. All are 0 for a
 * line without counts. */
typedef struct {
    size_t number, cores, lines;
} counts;

/* What the `verdict` cells of a workload's lines have said. */
typedef struct {
    bool won, lost, tied, tied_twice;
} tally;

typedef struct {
    results *all;
    size_t first_core; /* of this file */
    csv_reader reader;
    csv_record record;
    size_t columns[COLUMN_COUNT], width;
    source_error *error;

    counts stated[RESULTS_MAX_CORES];   /* by the core's index in `all` */
    tally (*tallies)[RESULTS_MAX_ROWS]; /* by that and the row's */
    size_t last_core, last_row, last_line;
} table;

static const char *cell(const table *t, size_t column)
{
    return t->columns[column] < t->record.count ? t->record.cells[t->columns[column]] : "";
}

static place here(const table *t)
{
    return (place){t->error, t->record.line};
}

/* How many of the record's cells name the column; `*index` is the last. */
static size_t find_column(const csv_record *record, size_t column, size_t *index)
{
    size_t found = 0;
    for (size_t i = 0; i < record->count; i++) {
        if (strcasecmp(record->cells[i], column_names[column]) == 0) {
            *index = i;
            found++;
        }
    }
    return found;
}

static bool is_header(const csv_record *record)
{
    size_t index;
    return find_column(record, WORKLOAD, &index) > 0 && find_column(record, STRATEGY, &index) > 0;
}

static bool is_counted(const table *t)
{
    return t->columns[CORE_LINES] != ABSENT;
}

static bool read_header(table *t)
{
    size_t index;
    bool has_counts = false;
    for (size_t column = CORE_COUNT; column <= CORE_NUMBER; column++)
        has_counts |= find_column(&t->record, column, &index) > 0;
    t->width = t->record.count;
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        t->columns[column] = ABSENT;
        size_t found = find_column(&t->record, column, &t->columns[column]);
        bool needed = column <= DATE || (column >= CORE_COUNT && has_counts);
        if (found > 1 || (found == 0 && needed))
            return source_fail(t->error, t->record.line, "the column '%s' is %s",
                               column_names[column], found == 0 ? "missing" : "there twice");
    }
    return true;
}

/* The delimiter is the one that makes a header of an early line. */
static bool find_header(table *t, const char *text)
{
    for (size_t line = 1; line <= MAX_LINES_ABOVE_HEADER + 1 && *text != '\0'; line++) {
        for (const char *delimiter = ",;\t|"; *delimiter != '\0'; delimiter++) {
            t->reader = (csv_reader){text, line, *delimiter};
            if (csv_next(&t->reader, &t->record, t->error) && is_header(&t->record))
                return read_header(t);
        }
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return source_fail(t->error, 1, "this is neither the JSON nor the CSV of 'limb64 compare'");
}

static bool get_number(const table *t, size_t column, double *value)
{
    const char *fault = csv_number(value, cell(t, column));
    return fault == NULL || source_fail(t->error, t->record.line, "the %s '%.70s' %s",
                                        column_names[column], cell(t, column), fault);
}

static bool get_figures(const table *t, size_t median, double figures[4])
{
    for (size_t i = 0; i < 4; i++)
        if (!get_number(t, median + i, &figures[i]))
            return false;
    return true;
}

static bool get_count(const table *t, size_t column, size_t most, size_t *count)
{
    double value = 0;
    bool ok = csv_number(&value, cell(t, column)) == NULL && value >= 1 && value <= (double)most;
    *count = ok ? (size_t)value : 0;
    return (ok && (double)*count == value) ||
           source_fail(t->error, t->record.line, "the %s is not a whole number from 1 to %zu",
                       column_names[column], most);
}

static bool get_counts(const table *t, counts *c)
{
    *c = (counts){0, 0, 0};
    return !is_counted(t) ||
           (get_count(t, CORE_COUNT, RESULTS_MAX_CORES, &c->cores) &&
            get_count(t, CORE_NUMBER, c->cores, &c->number) &&
            get_count(t, CORE_LINES, (size_t)RESULTS_MAX_ROWS * ROW_MAX_STRATEGIES, &c->lines));
}

/* CSV keeps only the codes of warnings. */
static void add_warnings(core_result *core, const char *codes)
{
    static const char *const messages[][2] = {
        {"busy", "Other programs took some of the core's time during the run."},
        {"clock-moved", "The clock speed moved during the run."},
        {"cores-left-out", "Some kinds of core in the machine were not measured."},
        {"emulator", "This ran under an emulator. The figures say nothing about a real core."},
        {"few-samples", "Some workloads got few samples, so their verdicts are rough."},
        {"held-back", "A faster strategy was held back, as its time may depend on secrets."},
        {"incomplete", "The time budget left out some workloads."},
        {"not-pinned", "The run was not pinned to one core."},
        {"throttled", "The board throttled during the run."},
        {"variable-time", "A strategy was chosen whose time may depend on secrets."},
        {"virtual-machine", "This ran in a virtual machine, whose core may be emulated."},
    };
    for (; *codes != '\0'; codes += strspn(codes, " ")) {
        char code[NAME_SIZE];
        const char *message = code;
        text_format(code, sizeof code, "%.*s", (int)strcspn(codes, " "), codes);
        for (size_t i = 0; i < COUNT_OF(messages); i++)
            if (strcmp(code, messages[i][0]) == 0)
                message = messages[i][1];
        results_warn(core, code, "%s", message);
        codes += strcspn(codes, " ");
    }
}

static bool same_run(const core_result *a, const core_result *b)
{
    const origin *x = &a->from, *y = &b->from;
    return a->midr == b->midr && a->unit == b->unit && strcmp(a->name, b->name) == 0 &&
           strcmp(a->cpus, b->cpus) == 0 && strcmp(x->board, y->board) == 0 &&
           strcmp(x->date, y->date) == 0 && strcmp(x->version, y->version) == 0 &&
           strcmp(x->compiler, y->compiler) == 0 && strcmp(x->emulator, y->emulator) == 0;
}

static core_result *find_core(table *t)
{
    core_result head = {.pinned_cpu = -1};
    origin *from = &head.from;
    counts stated;
    if (!get_counts(t, &stated) || !check_midr(here(t), &head.midr, cell(t, MIDR)) ||
        !check_unit(here(t), &head.unit, cell(t, UNIT)))
        return NULL;
    if (cell(t, MEGAHERTZ)[0] != '\0' &&
        (!get_number(t, MEGAHERTZ, &head.megahertz) || !check_megahertz(here(t), head.megahertz)))
        return NULL;
    text_clean(head.mbedtls, sizeof head.mbedtls, cell(t, MBEDTLS_VERSION));
    text_clean(head.name, sizeof head.name, cell(t, CORE));
    text_clean(head.cpus, sizeof head.cpus, cell(t, CPUS));
    text_clean(from->version, sizeof from->version, cell(t, VERSION));
    text_clean(from->compiler, sizeof from->compiler, cell(t, COMPILER));
    text_clean(from->architecture, sizeof from->architecture, cell(t, ARCHITECTURE));
    text_clean(from->board, sizeof from->board, cell(t, BOARD));
    text_clean(from->date, sizeof from->date, cell(t, DATE));
    text_clean(from->emulator, sizeof from->emulator, cell(t, EMULATOR));
    for (size_t i = t->first_core; i < t->all->count; i++)
        if (memcmp(&t->stated[i], &stated, sizeof stated) == 0 &&
            same_run(&t->all->cores[i], &head))
            return &t->all->cores[i];
    core_result *core = check_add_core(here(t), t->all);
    if (core != NULL) {
        *core = head;
        t->stated[t->all->count - 1] = stated;
    }
    return core;
}

static row *find_row(const table *t, core_result *core)
{
    row head = {.count = 0};
    const char *whole = cell(t, WHOLE);
    if (!check_name(here(t), head.workload, "workload", cell(t, WORKLOAD)) ||
        !check_name(here(t), head.field, "field", cell(t, FIELD)) ||
        !check_name(here(t), head.builtin, "builtin", cell(t, BUILTIN)))
        return NULL;
    head.whole = strcasecmp(whole, "yes") == 0 || strcasecmp(whole, "true") == 0;
    if (!head.whole && strcasecmp(whole, "no") != 0 && strcasecmp(whole, "false") != 0) {
        source_fail(t->error, t->record.line, "whole is '%.70s', not yes or no", whole);
        return NULL;
    }
    double figures[4];
    if (cell(t, MBEDTLS_MEDIAN)[0] != '\0' && (!get_figures(t, MBEDTLS_MEDIAN, figures) ||
                                               !check_summary(here(t), &head.mbedtls, figures)))
        return NULL;
    row *r = results_find_row(core, head.workload);
    if (r == NULL)
        return check_add_row(here(t), core, &head);
    if (r->whole == head.whole && strcmp(r->field, head.field) == 0 &&
        strcmp(r->builtin, head.builtin) == 0)
        return r;
    source_fail(t->error, t->record.line,
                "field, builtin or whole differs from earlier lines of %s", head.workload);
    return NULL;
}

/* A cut inside the file's last cell leaves a line with all its cells. A figure or a name may then
 * still look right; a count does not, nor a date that differs from that of the lines before. */
static bool may_end_in_a_cut(const table *t, const core_result *core)
{
    if (*t->reader.at != '\0' || t->reader.at[-1] == '\n')
        return false;
    for (size_t column = WORKLOAD; column <= MBEDTLS_SAMPLES; column++)
        if ((column <= SAMPLES || column >= MEGAHERTZ) && t->columns[column] + 1 == t->width)
            return true;
    return !is_counted(t) && t->columns[DATE] + 1 == t->width && core->row_count == 0 &&
           strlen(core->from.date) < DATE_LENGTH;
}

static void note_verdict(table *t, const core_result *core, const row *r)
{
    t->last_core = (size_t)(core - t->all->cores);
    t->last_row = (size_t)(r - core->rows);
    t->last_line = t->record.line;
    tally *said = &t->tallies[t->last_core][t->last_row];
    const bool tie = strcasecmp(cell(t, VERDICT), "tie") == 0;
    said->won |= strcasecmp(cell(t, VERDICT), "win") == 0;
    said->lost |= strcasecmp(cell(t, VERDICT), "slower") == 0;
    said->tied_twice |= said->tied && tie;
    said->tied |= tie;
}

static bool read_record(table *t)
{
    double version, figures[4];
    if (t->record.count > t->width)
        return source_fail(t->error, t->record.line, "%zu cells, but the header has %zu",
                           t->record.count, t->width);
    /* It is written last and never empty, so it shows a line that was cut short. */
    const size_t last = is_counted(t) ? CORE_NUMBER : DATE;
    if (cell(t, last)[0] == '\0')
        return source_fail(t->error, t->record.line, "the line has no %s; is it cut short?",
                           column_names[last]);
    if (!get_number(t, FORMAT_VERSION, &version) || !check_version(here(t), version))
        return false;
    if (!get_figures(t, MEDIAN, figures))
        return false;
    core_result *core = find_core(t);
    if (core != NULL && may_end_in_a_cut(t, core))
        return source_fail(
            t->error, t->record.line,
            "the last line may be cut short; if it is whole, end it with a line break");
    row *r = core != NULL ? find_row(t, core) : NULL;
    if (r == NULL)
        return false;
    add_warnings(core, cell(t, WARNINGS));
    note_verdict(t, core, r);
    return check_add_entry(here(t), r, cell(t, STRATEGY), figures);
}

static bool has_core(const table *t, size_t number, size_t cores)
{
    for (size_t i = t->first_core; i < t->all->count; i++)
        if (t->stated[i].number == number && t->stated[i].cores == cores)
            return true;
    return false;
}

static bool check_counts(const table *t)
{
    for (size_t i = t->first_core; i < t->all->count; i++) {
        const counts *c = &t->stated[i];
        const size_t lines = results_count_entries(&t->all->cores[i]);
        if (c->lines != 0 && lines != c->lines)
            return source_fail(t->error, 0,
                               "core %zu has %zu lines, but its core_lines is %zu; is the file cut "
                               "short, or were lines removed or changed?",
                               c->number, lines, c->lines);
        for (size_t number = 1; number <= c->cores; number++)
            if (!has_core(t, number, c->cores))
                return source_fail(t->error, 0,
                                   "core %zu of %zu is missing; is the file cut short, or were "
                                   "lines removed?",
                                   number, c->cores);
    }
    return true;
}

/* Without counts: the workloads of a field have the same strategies, and a workload's verdicts add
 * up to one contest. */
static bool check_last_row(const table *t)
{
    const core_result *core = &t->all->cores[t->last_core];
    const row *r = &core->rows[t->last_row];
    const tally *said = &t->tallies[t->last_core][t->last_row];
    bool lacks_lines = said->won ? r->count == 1 : (said->tied || said->lost) && !said->tied_twice;

    for (const row *other = core->rows; other < r; other++)
        lacks_lines |= strcmp(other->field, r->field) == 0 && other->count > r->count;
    return t->stated[t->last_core].lines != 0 || !lacks_lines ||
           source_fail(t->error, t->last_line, "%s lacks some strategies; is the file cut short?",
                       r->workload);
}

bool results_read_csv(results *all, const char *text, source_error *error)
{
    table t = {.all = all, .first_core = all->count, .reader = {text, 1, ','}, .error = error};
    t.tallies = allocate(RESULTS_MAX_CORES, sizeof *t.tallies);
    bool ok = find_header(&t, text), header_is_last = true;
    while (ok && *t.reader.at != '\0') {
        ok = csv_next(&t.reader, &t.record, error);
        if (ok && t.record.count > 0) {
            header_is_last = is_header(&t.record);
            ok = header_is_last ? read_header(&t) : read_record(&t);
        }
    }
    if (ok && header_is_last)
        ok = source_fail(error, t.record.line, "there are no results below the header");
    ok = ok && check_counts(&t) && check_last_row(&t);
    free(t.tallies);
    return ok;
}
