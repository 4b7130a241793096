/* limb64 compare: its options, and where its results go. */
#include <stdlib.h>
#include <string.h>

#include "tools/cli/commands.h"
#include "tools/cli/measure/measure.h"
#include "tools/cli/measure/selection.h"
#include "tools/cli/measure/yardstick.h"
#include "tools/cli/results/answer.h"
#include "tools/cli/results/display.h"
#include "tools/cli/results/results_read.h"
#include "tools/cli/results/results_write.h"
#include "tools/cli/results/save.h"
#include "tools/cli/results/uses.h"

/* Leaves a margin below a minute. */
#define DEFAULT_BUDGET 45.0

enum {
    WORKLOAD,
    FIELD,
    STRATEGY,
    CORE,
    TIME,
    CLOCK,
    DETAILS,
    JSON,
    CSV,
    OUTPUT,
    SAVE,
    VARIABLE_TIME,
    FORCE,
    LABEL,
    LIST,
    QUIET
};

enum { RESULTS_FILE, CHOICES_FILE, OUTPUT_COUNT };

static const option options[] = {
    [WORKLOAD] = {"workload", "LIST",
                  "Only these workloads: names such as p434/fp2-mul, their ends such as fp2-mul or "
                  "keygen, or patterns with *.",
                  OPTION_LIST},
    [FIELD] = {"field", "LIST", "Only these fields, such as p434,p751.", OPTION_LIST},
    [STRATEGY] = {"strategy", "LIST", "Only these strategies; 'limb64 info' lists them.",
                  OPTION_LIST},
    [CORE] = {"core", "LIST", "Only these kinds of core: a name such as a72, or a CPU's number.",
              OPTION_LIST},
    [TIME] = {"time", "SECONDS", "The time budget for the whole run (default 45).", OPTION_ONCE},
    [CLOCK] = {"clock", NULL, "Use the clock even where cycles can be counted.", OPTION_ONCE},
    [DETAILS] = {"details", NULL, "Show a table for every workload, as --workload does too.",
                 OPTION_ONCE},
    [JSON] = {"json", NULL, "Give the results as JSON.", OPTION_ONCE},
    [CSV] = {"csv", NULL, "Give the results as CSV.", OPTION_ONCE},
    [OUTPUT] = {"output", "FILE",
                "Write the JSON to FILE (CSV if it ends in .csv), and show the answer as well.",
                OPTION_ONCE},
    [SAVE] = {"save", "FILE",
              "Save the fastest strategies as a profile, or as a header for a firmware build if "
              "FILE ends in .h.",
              OPTION_ONCE},
    [VARIABLE_TIME] =
        {"variable-time", NULL,
         "Let --save choose a strategy whose time depends on secrets, as some do on a "
         "Cortex-A53 or A55.",
         OPTION_ONCE},
    [FORCE] = {"force", NULL, "Replace a FILE even if it is not an earlier one of its kind.",
               OPTION_ONCE},
    [LABEL] = {"label", "TEXT", "The board's name in the results.", OPTION_ONCE},
    [LIST] = {"list", NULL, "List the workloads that would be measured, and stop.", OPTION_ONCE},
    [QUIET] = {"quiet", NULL, "Show no progress.", OPTION_ONCE},
};
_Static_assert(COUNT_OF(options) <= OPTIONS_MAX, "too many options");

static bool shows_details(const arguments *args)
{
    return args->values[DETAILS] != NULL || args->values[WORKLOAD] != NULL;
}

/* The answer alone has no use for a whole operation that neither decides a field nor is shown. */
static bool is_needed(const workload *w, const arguments *args)
{
    if (shows_details(args) || args->values[JSON] != NULL || args->values[CSV] != NULL ||
        args->values[OUTPUT] != NULL || args->values[LIST] != NULL)
        return true;
    const main_operation *first = main_operation_in(limb64_field_label(w->field));
    return !w->whole || main_operation_of(w->name) != NULL || first == NULL ||
           workload_find(first->workload) == NULL;
}

static int select_workloads(request *req, const arguments *args)
{
    if (workload_count() == 0)
        return complain(STATUS_FAILED, "this build has no scheme, so there is nothing to compare");
    const workload_filter filter = {workload_get, "compare", args->values[WORKLOAD],
                                    args->values[FIELD]};
    if (filter_check(&filter) != STATUS_OK ||
        select_strategies(req->strategies, args->values[STRATEGY]) != STATUS_OK)
        return STATUS_USAGE;
    for (size_t i = 0; i < workload_count(); i++) {
        const workload *w = workload_get(i);
        bool runnable = false;
        for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++)
            runnable |= req->strategies[id] && workload_available(w, id);
        if (runnable && filter_passes(&filter, w) && is_needed(w, args)) {
            req->workloads[req->workload_count++] = w;
            req->limit_research |= !use_is_research(limb64_field_label(w->field));
        }
    }
    req->limit_research &= filter.names == NULL && filter.fields == NULL;
    if (req->workload_count == 0)
        return complain(STATUS_USAGE, "no workload passes all the filters and can run here");
    return STATUS_OK;
}

static int check_header(const request *req, const machine *m, const char *save)
{
    size_t kinds = 0;
    for (size_t k = 0; k < m->kind_count; k++)
        kinds += req->kinds[k] && m->kinds[k].allowed;
    if (save != NULL && save_is_header(save) && kinds > 1)
        return complain(STATUS_USAGE,
                        "a header is for one kind of core, and there are %zu: add --core", kinds);
    return STATUS_OK;
}

static void plan_outputs(output outs[OUTPUT_COUNT], const saving *choices, const arguments *args)
{
    const char *file = args->values[OUTPUT], *save = args->values[SAVE];
    const bool json = args->values[JSON] != NULL, header = save != NULL && save_is_header(save);
    const bool csv =
        args->values[CSV] != NULL || (!json && file != NULL && text_ends_with(file, ".csv"));

    outs[RESULTS_FILE] = (output){.path = json || csv ? output_or_standard(file) : file,
                                  .is_earlier = results_recognise,
                                  .print = csv ? results_write_csv : results_write_json,
                                  .data = choices->all};
    outs[CHOICES_FILE] = (output){.path = save,
                                  .is_earlier = header ? save_wrote_header : save_wrote_profile,
                                  .print = header ? save_header : save_profile,
                                  .data = choices};
}

/* The library takes the section of a profile that is for the leading core. */
static void announce_save(const char *path, const request *req, const machine *m, bool quiet)
{
    const bool header = save_is_header(path);
    if (!quiet && strcmp(path, "-") != 0)
        announce("Saved the %s %s.", header ? "header" : "profile", path);
    if (!header && !req->kinds[0])
        paragraph(
            stderr, "Warning: ",
            "The profile leaves out the %s, so only a program that is kept off that core will "
            "accept it.",
            m->kinds[0].name);
}

static const char *how_to_save(const arguments *args, bool saved)
{
    if (saved && save_is_header(args->values[SAVE]))
        return "Done, as a header. Build with -DLIMB64_STRATEGY_HEADER=FILE.";
    if (saved)
        return "Done. Have your program give the file to limb64_profile_read.";
    if (args->values[WORKLOAD] != NULL || args->values[FIELD] != NULL ||
        args->values[STRATEGY] != NULL || args->values[CORE] != NULL ||
        args->values[VARIABLE_TIME] != NULL)
        return "Run the same command with --save limb64.profile";
    return "limb64 compare --save limb64.profile";
}

static void show(const results *all, const arguments *args, bool saved)
{
    const answer_options how = {.details = shows_details(args),
                                .to_save = how_to_save(args, saved),
                                .lacks_mbedtls = yardstick_version()[0] == '\0'};
    if (how.details)
        display_details(stdout, all);
    for (size_t i = 0; i < all->count; i++) {
        if (how.details || i > 0)
            putchar('\n');
        answer_print(stdout, &all->cores[i], &how);
    }
}

/* The answer is shown even if the files cannot be written, unless its place is taken. */
static int measure_and_deliver(const request *req, const machine *m, const arguments *args)
{
    const char *save = args->values[SAVE];
    results all = {NULL, 0};
    const saving choices = {&all, args->values[VARIABLE_TIME] != NULL};
    output outs[OUTPUT_COUNT];

    plan_outputs(outs, &choices, args);
    int status =
        outputs_open(outs, OUTPUT_COUNT, args->values[FORCE] != NULL, (input_list){NULL, 0});
    if (status != STATUS_OK)
        return status;
    status = measure(&all, m, req);
    const bool measured = status == STATUS_OK;
    save_warn(&choices);
    if (measured && save != NULL && !save_has_choices(&all))
        status = complain(STATUS_FAILED,
                          "too few samples to choose from, so no file is written; raise --time");
    status = outputs_close(outs, OUTPUT_COUNT, status);

    if (status == STATUS_OK && save != NULL)
        announce_save(save, req, m, args->values[QUIET] != NULL);
    if (measured && !outputs_take_standard(outs, OUTPUT_COUNT))
        show(&all, args, status == STATUS_OK && save != NULL);
    else if (measured)
        display_warnings(stderr, &all);
    results_truncate(&all, 0);
    return status;
}

static int compare(request *req, machine *m, const arguments *args)
{
    if (args->values[JSON] != NULL && args->values[CSV] != NULL)
        return complain(STATUS_USAGE, "give --json or --csv, not both");
    int status = select_budget(&req->budget, args->values[TIME], DEFAULT_BUDGET);
    if (status == STATUS_OK)
        status = select_workloads(req, args);
    if (status == STATUS_OK)
        status = select_cores(req->kinds, m, args->values[CORE]);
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
    status = check_header(req, m, args->values[SAVE]);
    return status != STATUS_OK ? status : measure_and_deliver(req, m, args);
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
    .description = "Checks that the strategies agree, then measures them and plain Mbed TLS on "
                   "each kind of core. The answer is one screen: each scheme's time, its fastest "
                   "strategy, and whether to save a profile. Progress goes to standard error. A "
                   "LIST is separated by commas.",
    .examples = "  limb64 compare\n"
                "  limb64 compare --field p434 --workload mul,redc --time 5\n"
                "  limb64 compare --output pi4.json --save pi4.profile\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
