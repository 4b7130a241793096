/* limb64 compare: its options, and where its results go. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/choices.h"
#include "tools/cli/commands.h"
#include "tools/cli/display.h"
#include "tools/cli/measure.h"
#include "tools/cli/results_write.h"
#include "tools/cli/save.h"

/* Leaves a margin below a minute. */
#define DEFAULT_BUDGET 45.0
#define LONGEST_BUDGET 86400.0

enum { WORKLOAD, FIELD, STRATEGY, CORE, TIME, CLOCK, JSON, CSV, OUTPUT, SAVE, LABEL, LIST, QUIET };

static const option options[] = {
    [WORKLOAD] = {"workload", "LIST",
                  "Only these workloads: names such as p434/fp2-mul, their ends such as fp2-mul or "
                  "keygen, or patterns with *.",
                  true},
    [FIELD] = {"field", "LIST", "Only these fields, such as p434,p751.", true},
    [STRATEGY] = {"strategy", "LIST", "Only these strategies; 'limb64 info' lists them.", true},
    [CORE] = {"core", "LIST", "Only these kinds of core: a name such as a72, or a CPU's number.",
              true},
    [TIME] = {"time", "SECONDS", "The time budget for the whole run (default 45).", false},
    [CLOCK] = {"clock", NULL, "Use the clock even where cycles can be counted.", false},
    [JSON] = {"json", NULL, "Give the results as JSON.", false},
    [CSV] = {"csv", NULL, "Give the results as CSV.", false},
    [OUTPUT] = {"output", "FILE",
                "Write the JSON to FILE (CSV if it ends in .csv), and show the tables as well.",
                false},
    [SAVE] = {"save", "FILE",
              "Save the fastest strategies as a profile, or as a header for a firmware build if "
              "FILE ends in .h.",
              false},
    [LABEL] = {"label", "TEXT", "The board's name in the results.", false},
    [LIST] = {"list", NULL, "List the workloads that would be measured, and stop.", false},
    [QUIET] = {"quiet", NULL, "Show no progress.", false},
};
_Static_assert(COUNT_OF(options) <= OPTIONS_MAX, "too many options");

typedef bool workload_test(const workload *w, const char *word);

/* The word is a pattern for the whole name, its scheme, or either one's end after a / or a -. */
static bool has_name(const workload *w, const char *word)
{
    char tail[NAME_SIZE + 8];
    text_format(tail, sizeof tail, "*[/-]%s", word);
    /* A name of its own wins over the end of a longer one: "mul" is not "fp2-mul" too. */
    for (size_t i = 0; i < workload_count(); i++)
        if (strcmp(workload_get(i)->operation, word) == 0)
            return strcmp(w->operation, word) == 0;
    if (w->scheme != NULL && (strcmp(w->scheme, word) == 0 || fnmatch(tail, w->scheme, 0) == 0))
        return true;
    return fnmatch(word, w->name, 0) == 0 || fnmatch(tail, w->name, 0) == 0;
}

static bool has_field(const workload *w, const char *word)
{
    return strcmp(limb64_field_label(w->field), word) == 0;
}

static bool passes(const workload *w, const char *list, workload_test *test)
{
    char word[NAME_SIZE];
    bool any = list == NULL;
    while (!any && options_next_item(&list, word, sizeof word))
        any = test(w, word);
    return any;
}

/* Every word must match something, so that a slip does not quietly narrow the run. */
static int check_filter(const char *list, workload_test *test, const char *noun)
{
    char word[NAME_SIZE];
    while (options_next_item(&list, word, sizeof word)) {
        bool any = false;
        for (size_t i = 0; i < workload_count(); i++)
            any |= test(workload_get(i), word);
        if (!any)
            return complain(STATUS_USAGE, "unknown %s '%s'; see 'limb64 compare --list'", noun,
                            word);
    }
    return STATUS_OK;
}

static int select_strategies(request *req, const char *list)
{
    char word[NAME_SIZE];
    for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++)
        req->strategies[id] = list == NULL;
    while (options_next_item(&list, word, sizeof word)) {
        limb64_strategy_id id;
        if (choices_find(&id, word) != STATUS_OK)
            return STATUS_USAGE;
        req->strategies[id] = true;
    }
    return STATUS_OK;
}

static int select_workloads(request *req, const arguments *args)
{
    if (workload_count() == 0)
        return complain(STATUS_FAILED, "this build has no scheme, so there is nothing to compare");
    if (check_filter(args->values[WORKLOAD], has_name, "workload") != STATUS_OK ||
        check_filter(args->values[FIELD], has_field, "field") != STATUS_OK ||
        select_strategies(req, args->values[STRATEGY]) != STATUS_OK)
        return STATUS_USAGE;
    for (size_t i = 0; i < workload_count(); i++) {
        const workload *w = workload_get(i);
        bool runnable = false;
        for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++)
            runnable |= req->strategies[id] && workload_available(w, id);
        if (runnable && passes(w, args->values[WORKLOAD], has_name) &&
            passes(w, args->values[FIELD], has_field))
            req->workloads[req->workload_count++] = w;
    }
    if (req->workload_count == 0)
        return complain(STATUS_USAGE, "no workload passes all the filters and can run here");
    return STATUS_OK;
}

static int unknown_core(const machine *m, const char *word)
{
    char kinds[512] = "";
    for (size_t k = 0; k < m->kind_count; k++) {
        text_list(kinds, sizeof kinds, m->kinds[k].name);
        if (m->kinds[k].cpus[0] != '\0')
            text_append(kinds, sizeof kinds, " (CPU %s)", m->kinds[k].cpus);
    }
    complain(STATUS_USAGE, "this machine has no core '%s'", word);
    paragraph(stderr, "Cores here: ", "%s", kinds);
    return STATUS_USAGE;
}

/* A word that is a CPU's number also asks for that very CPU. */
static int select_cpu(core_kind *kind, const machine *m, const char *word)
{
    for (size_t i = 0; i < m->cpu_count; i++) {
        char number[16];
        text_format(number, sizeof number, "%u", m->cpus[i].number);
        if (strcmp(number, word) != 0)
            continue;
        if (!m->cpus[i].allowed)
            return complain(STATUS_USAGE, "this process's affinity mask excludes CPU %s", word);
        kind->cpu = (int)m->cpus[i].number;
    }
    return STATUS_OK;
}

static int select_cores(request *req, machine *m, const char *list)
{
    char word[NAME_SIZE];
    for (size_t k = 0; k < m->kind_count; k++)
        req->kinds[k] = list == NULL;
    while (options_next_item(&list, word, sizeof word)) {
        bool any = false;
        for (size_t k = 0; k < m->kind_count; k++) {
            if (!machine_kind_matches(&m->kinds[k], word))
                continue;
            any = req->kinds[k] = true;
            if (select_cpu(&m->kinds[k], m, word) != STATUS_OK)
                return STATUS_USAGE;
        }
        if (!any)
            return unknown_core(m, word);
    }
    return STATUS_OK;
}

static int read_budget(request *req, const char *text)
{
    char *end = NULL;
    req->budget = text == NULL ? DEFAULT_BUDGET : strtod(text, &end);
    bool whole_word = end == NULL || *end == '\0' || strcmp(end, "s") == 0;
    if (whole_word && req->budget > 0 && req->budget <= LONGEST_BUDGET)
        return STATUS_OK;
    return complain(STATUS_USAGE,
                    "--time needs a number of seconds, above 0 and up to %.0f, not '%s'",
                    LONGEST_BUDGET, text);
}

static int check_outputs(const request *req, const machine *m, const arguments *args)
{
    const char *output = args->values[OUTPUT], *save = args->values[SAVE];
    size_t kinds = 0;
    for (size_t k = 0; k < m->kind_count; k++)
        kinds += req->kinds[k] && m->kinds[k].allowed;
    if (save != NULL && save_is_header(save) && kinds > 1)
        return complain(STATUS_USAGE,
                        "a header is for one kind of core, and there are %zu: add --core", kinds);
    if (save != NULL && output != NULL && file_same(save, output))
        return complain(STATUS_USAGE, "--save and --output name the same file, %s", save);
    if ((save != NULL && !file_check_writable(save)) ||
        (output != NULL && !file_check_writable(output)))
        return STATUS_FAILED;
    return STATUS_OK;
}

static bool save_choices(const results *all, const char *path, bool quiet)
{
    if (!save_has_choices(all)) {
        complain(STATUS_FAILED,
                 "too few samples to choose from, so %s is not written; raise --time", path);
        return false;
    }
    if (!file_write(path, save_is_header(path) ? save_header : save_profile, all))
        return false;
    if (!quiet)
        fprintf(stderr, "Saved the %s %s.\n", save_is_header(path) ? "header" : "profile", path);
    return true;
}

/* A file that cannot be written does not keep the results from the other places. */
static int deliver(const results *all, const arguments *args)
{
    const char *output = args->values[OUTPUT], *save = args->values[SAVE];
    bool json = args->values[JSON] != NULL, csv = args->values[CSV] != NULL, ok = true;
    if (output != NULL && !json)
        csv |= text_ends_with(output, ".csv");
    file_printer *print = csv ? results_write_csv : results_write_json;
    if (output != NULL)
        ok = file_write(output, print, all);
    if (save != NULL)
        ok &= save_choices(all, save, args->values[QUIET] != NULL);

    if (output != NULL || !(json || csv)) {
        display_run(stdout, all);
        return ok ? STATUS_OK : STATUS_FAILED;
    }
    for (const core_result *core = all->cores; core < all->cores + all->count; core++)
        for (size_t i = 0; i < core->warning_count; i++)
            paragraph(stderr, "Warning: ", "%s: %s", core->name, core->warnings[i].message);
    print(stdout, all);
    return ok ? STATUS_OK : STATUS_FAILED;
}

static int compare(request *req, machine *m, const arguments *args)
{
    if (args->values[JSON] != NULL && args->values[CSV] != NULL)
        return complain(STATUS_USAGE, "give --json or --csv, not both");
    int status = read_budget(req, args->values[TIME]);
    if (status == STATUS_OK)
        status = select_workloads(req, args);
    if (status == STATUS_OK)
        status = select_cores(req, m, args->values[CORE]);
    if (status != STATUS_OK)
        return status;
    if (args->values[LIST] != NULL) {
        for (size_t i = 0; i < req->workload_count; i++)
            puts(req->workloads[i]->name);
        return STATUS_OK;
    }
    if (args->values[LABEL] != NULL)
        text_clean(m->from.board, sizeof m->from.board, args->values[LABEL]);
    if (m->from.board[0] == '\0')
        return complain(STATUS_USAGE, "--label needs a name that is not blank");

    results all = {NULL, 0};
    status = check_outputs(req, m, args);
    if (status == STATUS_OK)
        status = measure(&all, m, req);
    if (status == STATUS_OK)
        status = deliver(&all, args);
    results_truncate(&all, 0);
    return status;
}

static int run(const arguments *args)
{
    request req = {.workloads = allocate(workload_count(), sizeof(const workload *)),
                   .clock_only = args->values[CLOCK] != NULL,
                   .quiet = args->values[QUIET] != NULL};
    machine m;
    machine_detect(&m);
    int status = compare(&req, &m, args);
    free(req.workloads);
    return status;
}

const command compare_command = {
    .name = "compare",
    .summary = "Measure the strategies on each kind of core in this machine.",
    .description = "Checks that the strategies agree, then measures them, interleaved and pinned, "
                   "on each kind of core. Results go to standard output and progress to standard "
                   "error. A LIST is separated by commas.",
    .examples = "  limb64 compare\n"
                "  limb64 compare --field p434 --workload mul,redc --time 5\n"
                "  limb64 compare --output pi4.json --save pi4.profile\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
