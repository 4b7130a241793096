/* The command's stored results, as JSON and CSV. Whatever is accepted can be merged and printed. */
#include <stdio.h>

#include "tests/fuzz/fuzz.h"
#include "tools/cli/report/merge.h"
#include "tools/cli/results/results_read.h"
#include "tools/cli/results/results_write.h"

void fuzz_one(unsigned choice, const unsigned char *data, size_t size)
{
    static merged table;
    results all = {0};
    source_error error;
    (void)choice;

    if (!results_read(&all, data, size, &error)) {
        FUZZ_REQUIRE(all.count == 0 && strlen(error.cause) > 0);
    } else if (!merge(&table, &all)) {
        FILE *sink = fopen("/dev/null", "w");
        FUZZ_REQUIRE(sink);
        merge_print_text(sink, &table);
        merge_print_details(sink, &table);
        merge_print_html(sink, &table);
        results_write_csv(sink, &all);
        FUZZ_REQUIRE(fclose(sink) == 0);
    }
    results_truncate(&all, 0);
}

void fuzz_seeds(void)
{
    fuzz_seed_file(0, "tests/samples/results-v1.json");
    fuzz_seed_file(0, "tests/samples/results-v1.csv");
    fuzz_seed_file(0, "tests/samples/results-v1-counted.csv");
}
