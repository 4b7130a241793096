/* The parsers behind `limb64 report`. test_cli_report.py has the files that editors save. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"
#include "tools/cli/io/input.h"
#include "tools/cli/report/merge.h"
#include "tools/cli/results/csv_parse.h"
#include "tools/cli/results/results_read.h"
#include "tools/cli/results/results_write.h"

static const char *const samples[] = {
    "tests/samples/results-v1.json", "tests/samples/results-v1-counted.csv",
    "tests/samples/results-v1.csv", "tests/samples/results-v1-mbedtls.json",
    "tests/samples/results-v1-mbedtls.csv"};

#define BYTES(literal) (const unsigned char *)(literal), sizeof(literal) - 1

static void text_is_decoded_by_its_mark_alone(void **state)
{
    (void)state;
    static const struct {
        const unsigned char *bytes;
        size_t length;
        const char *text; /* NULL if it is refused */
    } cases[] = {
        {BYTES("\xEF\xBB\xBFx\r\n\xEF\xBB\xBFy\r\rz"), "x\ny\n\nz"},
        {BYTES("\xFF\xFE\xE9\0\x3D\xD8\0\xDE\0\xD8\r\0\n\0"),
         "\xC3\xA9\xF0\x9F\x98\x80\xEF\xBF\xBD\n"},
        {BYTES("\xFE\xFF\x20\xAC\0\n\xFF\xFEx\0y"), "\xE2\x82\xAC\nx"},
        {BYTES("Zo\xEB"), "Zo\xEB"},
        {BYTES("x\0y\0"), NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        source_error error;
        char *text = source_decode(cases[i].bytes, cases[i].length, &error);
        if (cases[i].text != NULL)
            assert_string_equal(text, cases[i].text);
        else
            assert_true(text == NULL && strstr(error.cause, "save it as UTF-8") != NULL);
        free(text);
    }
}

static void bad_json_gets_a_line_and_a_cause(void **state)
{
    (void)state;
    static const struct {
        const unsigned char *bytes;
        size_t length, line;
        const char *cause;
    } cases[] = {
        {BYTES("[1,\n2"), 2, "cut short"},
        {BYTES("[1,]"), 1, "damaged at column 4"},
        {BYTES("{\"a\":1,\n\n}"), 3, "string or '}' expected"},
        {BYTES("{}\n{}"), 2, "end of file expected"},
        {BYTES("[\"\\u0000\"]"), 1, "has a NUL"},
        {BYTES("{\"d\" \"secret\"}"), 1, "':' expected"},
        {BYTES("[secret]"), 1, "invalid token"},
        {BYTES("[\n\"Zo\xEB\"]"), 2, "save it as UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        results all = {NULL, 0};
        source_error error;
        assert_false(results_read(&all, cases[i].bytes, cases[i].length, &error));
        assert_int_equal(error.line, cases[i].line);
        assert_non_null(strstr(error.cause, cases[i].cause));
        assert_null(strstr(error.cause, "secret"));
    }
}

static void csv_numbers_are_right_or_refused(void **state)
{
    (void)state;
    static const struct {
        const char *cell;
        double value;
    } good[] = {
        {"41", 41},          {"1234.5", 1234.5},     {"1234,50", 1234.5}, {"1,234.50", 1234.5},
        {"1.234,5", 1234.5}, {"1 234,5", 1234.5},    {"1'234", 1234},     {"1,234,567", 1234567},
        {"1.25E+03", 1250},  {"1,234E+06", 1234000}, {"0.125", 0.125},    {"1234.500", 1234.5}};
    static const char *const bad[] = {"",    "1,234", "1.234", "-1",      "nan",
                                      "inf", "0x10",  "12 ns", "1,23,45", "1,234,56"};
    double value;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_null(csv_number(&value, good[i].cell));
        assert_true(value == good[i].value);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_non_null(csv_number(&value, bad[i]));
}

static void csv_quotes_may_hold_anything(void **state)
{
    (void)state;
    static csv_record record;
    source_error error;
    csv_reader reader = {" a ;\"b;\"\"\nc\";;d;;\n\"open", 1, ';'};
    assert_true(csv_next(&reader, &record, &error));
    assert_int_equal(record.count, 4);
    assert_string_equal(record.cells[0], "a");
    assert_string_equal(record.cells[1], "b;\" c");
    assert_string_equal(record.cells[3], "d");
    assert_false(csv_next(&reader, &record, &error));
    assert_int_equal(error.line, 3);
}

static void outside_text_is_made_safe(void **state)
{
    (void)state;
    char out[8];
    text_clean(out, sizeof out, " a\033b\xC2\x9B\xFF\n");
    assert_string_equal(out, "a b ?");
    text_clean(out, sizeof out, "abcdef\xC3\xA9");
    assert_string_equal(out, "abcdef");
    text_clean(out, sizeof out, "\xC0\xBC\xED\xA0\x80"); /* overlong, and half a pair */
    assert_string_equal(out, "?????");
}

/* Reads an exact copy, so that a sanitizer sees any overrun, and prints what is accepted. */
static bool accepts(const unsigned char *bytes, size_t length)
{
    static merged table;
    results all = {NULL, 0};
    source_error error = {0, ""};
    unsigned char *copy = memcpy(allocate(length, 1), bytes, length);
    bool ok = results_read(&all, copy, length, &error);
    free(copy);
    assert_true(ok ? all.count > 0 : all.count == 0 && error.cause[0] != '\0');
    if (ok && merge(&table, &all) == NULL) {
        FILE *out = fopen("/dev/null", "w");
        assert_non_null(out);
        merge_print_text(out, &table);
        merge_print_details(out, &table);
        merge_print_html(out, &table);
        assert_int_equal(fclose(out), 0);
    }
    results_truncate(&all, 0);
    return ok;
}

static unsigned char *read_sample(size_t i, size_t *length)
{
    unsigned char *bytes = input_read_all(samples[i], length);
    assert_non_null(bytes);
    return bytes;
}

/* Only the last line break can go, since all the data is there without it. */
static void assert_no_cut_is_read(const unsigned char *bytes, size_t length)
{
    assert_true(accepts(bytes, length));
    for (size_t cut = 0; cut + 1 < length; cut++)
        assert_false(accepts(bytes, cut));
}

static void json_that_is_cut_short_is_refused(void **state)
{
    (void)state;
    size_t length;
    unsigned char *bytes = read_sample(0, &length);
    assert_no_cut_is_read(bytes, length);
    free(bytes);
}

/* With 12 cores, and 12 lines for the last, a cut can turn each of the counts into 1. */
static void csv_that_is_cut_short_is_refused(void **state)
{
    (void)state;
    results all = {NULL, 0};
    source_error error;
    size_t length;
    char *text = NULL;
    unsigned char *bytes = read_sample(0, &length);
    for (size_t i = 0; i < 12; i++) {
        assert_true(results_read(&all, bytes, length, &error));
        all.cores[i].row_count = i < 11 ? 1 : 3;
        all.cores[i].rows[0].count = i < 11 ? 1 : 4;
    }
    assert_int_equal(results_count_entries(&all.cores[11]), 12);

    FILE *out = open_memstream(&text, &length);
    assert_non_null(out);
    results_write_csv(out, &all);
    assert_int_equal(fclose(out), 0);
    assert_no_cut_is_read((unsigned char *)text, length);
    results_truncate(&all, 0);
    free(text);
    free(bytes);
}

/* What is left after a whole line can be just what a narrower run would have written: here, whole
 * workloads of four lines, or the first workload's strategies up to its winner and beyond. */
static void csv_without_counts_is_refused_where_a_cut_shows(void **state)
{
    (void)state;
    size_t length, lines = 0;
    unsigned char *bytes = read_sample(2, &length);
    for (size_t cut = 1; cut <= length; cut++) {
        lines += bytes[cut] == '\n';
        const bool at_end_of_line = bytes[cut] == '\n' || bytes[cut - 1] == '\n';
        const size_t records = lines > 0 ? lines - 1 : 0;
        const bool could_be_whole = records >= 2 && (records < 4 || records % 4 == 0);
        assert_int_equal(accepts(bytes, cut), at_end_of_line && could_be_whole);
    }
    free(bytes);
}

static void damaged_samples_are_read_or_refused(void **state)
{
    (void)state;
    static const unsigned char noise[] = "\"\\,:{}[]\n\r-e.09 \xFF\xC3";
    uint64_t seed = 1;
    for (size_t s = 0; s < COUNT_OF(samples); s++) {
        size_t length, accepted = 0, trials = test_is_full() ? 5000 : 150;
        unsigned char *bytes = read_sample(s, &length);
        for (size_t i = 0; i < trials; i++) {
            size_t at = test_random(&seed) % length;
            unsigned char old = bytes[at];
            bytes[at] = noise[test_random(&seed) % sizeof noise];
            accepted += accepts(bytes, length);
            bytes[at] = old;
        }
        assert_in_range(accepted, 1, trials - 1);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_decoded_by_its_mark_alone),
        cmocka_unit_test(bad_json_gets_a_line_and_a_cause),
        cmocka_unit_test(csv_numbers_are_right_or_refused),
        cmocka_unit_test(csv_quotes_may_hold_anything),
        cmocka_unit_test(outside_text_is_made_safe),
        cmocka_unit_test(json_that_is_cut_short_is_refused),
        cmocka_unit_test(csv_that_is_cut_short_is_refused),
        cmocka_unit_test(csv_without_counts_is_refused_where_a_cut_shows),
        cmocka_unit_test(damaged_samples_are_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
