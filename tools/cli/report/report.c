/* limb64 report: the results of several boards side by side, as text and as one page. */
#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/cli/io/input.h"
#include "tools/cli/report/merge.h"
#include "tools/cli/results/results_read.h"
#include "tools/cli/results/results_write.h"

enum { DETAILS, HTML, CSV, FORCE };

static const option options[] = {
    [DETAILS] = {"details", NULL, "Also show every workload under every strategy.", OPTION_ONCE},
    [HTML] = {"html", "FILE", "Also write a self-contained page with charts to FILE.", OPTION_ONCE},
    [CSV] = {"csv", NULL, "Give every figure as CSV.", OPTION_ONCE},
    [FORCE] = {"force", NULL, "Replace FILE even if it is not an earlier page.", OPTION_ONCE},
};

static bool read_one(results *all, const char *path)
{
    size_t length;
    source_error error;
    unsigned char *bytes = input_read_all(path, &length);
    if (bytes == NULL)
        return false;
    bool ok = results_read(all, bytes, length, &error);
    wipe_and_free(bytes, length);
    if (!ok)
        source_complain(STATUS_FAILED, input_name(path), &error);
    return ok;
}

/* Would `report` be able to read this CSV again? */
static bool csv_fits(const results *all)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (out != NULL)
        results_write_csv(out, all);
    const bool fits = out != NULL && fclose(out) == 0 && length <= INPUT_MAX_SIZE;
    free(text);
    return fits;
}

static int gather(merged *table, results *all, const arguments *args)
{
    bool ok = true;
    for (size_t i = 0; i < args->operand_count; i++)
        ok &= read_one(all, args->operands[i]);
    if (!ok)
        return STATUS_FAILED;

    const char *excess = merge(table, all);
    if (excess != NULL)
        return complain(STATUS_FAILED, "these files have too many different %s for one table",
                        excess);
    if (args->values[CSV] != NULL && !csv_fits(all))
        return complain(STATUS_FAILED, "the CSV would be larger than %d MiB; merge fewer files",
                        INPUT_MAX_MIB);
    return STATUS_OK;
}

static int run(const arguments *args)
{
    const char *page = args->values[HTML];
    const input_list inputs = {(const char *const *)args->operands, args->operand_count};
    results all = {NULL, 0};
    merged table;
    output outs[] = {
        {.path = page, .is_earlier = merge_is_page, .print = merge_print_html, .data = &table},
        {.path = args->values[CSV] != NULL ? "-" : NULL, .print = results_write_csv, .data = &all},
    };

    if (args->operand_count == 0)
        return complain(STATUS_USAGE,
                        "report needs results, as 'limb64 compare --output FILE' writes");
    /* `limb64 report --force --html *.json` must not overwrite the first board's results. */
    if (page != NULL && (text_ends_with(page, ".json") || text_ends_with(page, ".csv")))
        return complain(STATUS_USAGE,
                        "--html takes the page to write, but %s is a name for results", page);
    int status = outputs_open(outs, COUNT_OF(outs), args->values[FORCE] != NULL, inputs);
    if (status == STATUS_OK)
        status = outputs_close(outs, COUNT_OF(outs), gather(&table, &all, args));

    if (status == STATUS_OK && !outputs_take_standard(outs, COUNT_OF(outs))) {
        if (args->values[DETAILS] != NULL)
            merge_print_details(stdout, &table);
        else
            merge_print_text(stdout, &table);
        if (page == NULL)
            announce("For a page with charts, add --html FILE.");
    }
    if (status == STATUS_OK && outs[0].place == OUTPUT_FILE)
        announce("Wrote %s.", page);
    results_truncate(&all, 0);
    return status;
}

const command report_command = {
    .name = "report",
    .summary = "Show the results of several boards side by side.",
    .description = "Shows files of results, JSON or CSV from 'limb64 compare', side by side by "
                   "use, and says what to do on each board. The name - stands for standard input.",
    .examples = "  limb64 report pi3.json pi4.json jetson.csv\n"
                "  limb64 report *.json --html boards.html\n",
    .operands = "RESULTS...",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
