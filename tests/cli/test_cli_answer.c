/* The answer of `limb64 compare` on made-up results, and its yardstick on real ones. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"
#include "tools/cli/measure/agreement.h"
#include "tools/cli/measure/yardstick.h"
#include "tools/cli/results/answer.h"
#include "tools/cli/results/overview.h"

enum { A53 = 0x410fd034, A72 = 0x410fd083 };

static summary tight(double median)
{
    return (summary){median, median * 0.999, median * 1.001, 41};
}

static core_result *make_core(results *all, uint32_t midr)
{
    core_result *core = results_add_core(all);
    *core = (core_result){.from = {.version = "0", .board = "Raspberry Pi 3 Model B Plus Rev 1.3"},
                          .name = "Cortex-A53",
                          .midr = midr,
                          .megahertz = 1000};
    return core;
}

/* The built-in choice is neon, at 100,000 cycles. */
static row *add(core_result *core, const char *name, double karatsuba)
{
    row *r = results_add_row(core);
    *r = (row){.builtin = "neon",
               .whole = main_operation_of(name) != NULL,
               .entries = {{"portable", tight(5e5)},
                           {"operand-scanning", tight(3e5)},
                           {"karatsuba-comba", tight(karatsuba)},
                           {"neon", tight(1e5)}},
               .count = 4};
    text_format(r->workload, sizeof r->workload, "%s", name);
    text_format(r->field, sizeof r->field, "%.*s", (int)strcspn(name, "/"), name);
    return r;
}

/* The text lasts until the next call. */
static const char *screen_of(const core_result *core, bool details)
{
    static char text[16384];
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_non_null(out);
    answer_print(out, core, &(answer_options){details, "THE COMMAND", true});
    assert_int_equal(fclose(out), 0);
    return text;
}

static void assert_shows(const core_result *core, const char *part)
{
    if (strstr(screen_of(core, false), part) == NULL)
        fail_msg("'%s' is not in:\n%s", part, screen_of(core, false));
}

static size_t lines_of(const char *text)
{
    size_t lines = 0;
    for (; *text != '\0'; text += strcspn(text, "\n") + 1, lines++)
        assert_true(strcspn(text, "\n") < 80);
    return lines;
}

static void every_field_has_a_main_operation(void **state)
{
    (void)state;
    for (size_t i = 0; i < workload_count(); i++)
        if (main_operation_in(limb64_field_label(workload_get(i)->field)) == NULL)
            fail_msg("the field of %s has no [main] section", workload_get(i)->name);
}

static void a_line_has_the_time_the_ratio_the_bar_and_the_gain(void **state)
{
    results all = {NULL, 0};
    core_result *core = make_core(&all, A72);
    (void)state;
    add(core, "x25519/dh-secret", 2e5);
    assert_shows(core, "Install libmbedtls-dev");
    core->rows[0].mbedtls = tight(21e5);
    add(core, "modular/mod-exp-1024", 5e4)->mbedtls = tight(2e5);
    strcpy(core->mbedtls, "2.28.3");
    assert_shows(
        core,
        "\n  X25519 key exchange            100 us   21x  neon             ##.k.o...p none\n");
    assert_shows(
        core,
        "\n  RSA-2048 sign a handshake      100 us  4.0x  karatsuba-comba  #n...o...p  50%\n");
    assert_shows(core, "4.0x to 21x as fast as plain Mbed TLS 2.28.3");
    assert_shows(core, "THE COMMAND");
    core->megahertz = 0;
    assert_shows(core, " 100k cyc ");
    add(core, "p434/fp2-mul", 2e5);
    add(core, "later/mul", 2e5);
    assert_shows(core, "in this release\n  later mul ");
    assert_shows(core, "protect nothing\n  p434 fp2-mul ");
    results_truncate(&all, 0);
}

static void assert_advice(const core_result *core, advice_kind kind, const char *part)
{
    const advice a = overview_advice(core);
    assert_int_equal(a.kind, kind);
    if (strstr(a.text, part) == NULL)
        fail_msg("'%s' is not in '%s'", part, a.text);
    assert_true((strstr(screen_of(core, false), "THE COMMAND") != NULL) == (kind == ADVICE_SAVE));
}

static void the_advice_follows_from_the_figures(void **state)
{
    results all = {NULL, 0};
    core_result *core = make_core(&all, A72);
    (void)state;
    add(core, "p434/insecure-sike-keygen", 5e4);
    assert_advice(core, ADVICE_SAVE, "SIKE p434, by 50%");
    add(core, "p256/dh-keygen", 5e4)->whole = true; /* no main operation, so it is outvoted */
    row *r = add(core, "p256/dh-secret", 2e5);
    summary *rival = &r->entries[2].cost;
    assert_advice(core, ADVICE_KEEP, "Only broken schemes");
    *rival = tight(98e3);
    assert_advice(core, ADVICE_KEEP, "less than 3%");
    *rival = (summary){95e3, 70e3, 150e3, 9};
    assert_advice(core, ADVICE_REPEAT, "P-256");
    assert_shows(core, "p    ?\n");
    *rival = tight(8e4);
    assert_advice(core, ADVICE_SAVE, "P-256, by 20%");

    /* A Cortex-A53 is not sent to a strategy that leaks there, unless that was asked for. */
    core->midr = A53;
    assert_advice(core, ADVICE_KEEP, "is right");
    results_warn(core, "variable-time", "Asked for.");
    assert_advice(core, ADVICE_SAVE, "by 20%");

    strcpy(core->from.emulator, "qemu");
    assert_advice(core, ADVICE_EMULATED, "on the board");
    results_truncate(&all, 0);
}

static void the_fullest_screen_fits(void **state)
{
    results all = {NULL, 0};
    core_result *core = make_core(&all, A72);
    char text[300];
    (void)state;
    for (size_t i = 0; main_operation_get(i) != NULL; i++)
        add(core, main_operation_get(i)->workload, 5e4)->mbedtls = tight(1e6 * (double)(i + 1));
    add(core, "p434/mul", 1e5);
    add(core, "p503/mul", 2e5);
    add(core, "p434/redc", 1e5);
    add(core, "p503/redc", 4e5);
    strcpy(core->mbedtls, "2.28.10");
    assert_shows(core, "multiplication  karatsuba by 33-67% ");
    assert_shows(core, "reduction       scanning by 25%, karatsuba by 67% ");
    for (size_t i = 0; main_operation_get(i) != NULL; i++) {
        text_format(text, sizeof text, "  %s %s ", main_operation_get(i)->name,
                    main_operation_get(i)->does);
        assert_shows(core, text);
    }
    for (int i = 0; i < CORE_MAX_WARNINGS; i++) {
        text_format(text, sizeof text, "warning-%d", i);
        results_warn(core, text, "This one, number %d, %s", i,
                     "is as long as a real one, which gives its cause and then its cure, and so "
                     "takes a second line.");
        assert_true(lines_of(screen_of(core, false)) < ANSWER_LINES);
        assert_shows(core, "number 0,");
    }
    assert_shows(core, "warning-11");
    assert_non_null(strstr(screen_of(core, true), "number 11,"));
    results_truncate(&all, 0);
}

/* Each line for TLS has its yardstick, which notices a wrong result or signature. */
static void mbedtls_gives_the_same_results(void **state)
{
    static workload_state ours;
    (void)state;
    if (yardstick_version()[0] == '\0')
        skip();
    for (size_t i = 0; main_operation_get(i) != NULL; i++) {
        const workload *w = workload_find(main_operation_get(i)->workload);
        answer got;
        if (w == NULL || main_operation_get(i)->use != USE_TLS)
            continue;
        assert_int_equal(agreement_answer(&got, w, &ours, agreement_reference(w), 1), 0);
        for (int planted = 0; planted < 2; planted++) {
            yardstick *y = yardstick_open(w, &ours);
            assert_non_null(y);
            assert_true(yardstick_run(y) == !planted);
            yardstick_close(y);
            if (w->field == LIMB64_FIELD_MODULAR)
                ours.mod.out[5] ^= 1;
            else if (strstr(w->name, "verify") != NULL)
                ours.key_pair.in[5] ^= 1;
            else
                ours.key_pair.out[ours.key_pair.out_len - 1] ^= 1;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_has_a_main_operation),
        cmocka_unit_test(a_line_has_the_time_the_ratio_the_bar_and_the_gain),
        cmocka_unit_test(the_advice_follows_from_the_figures),
        cmocka_unit_test(the_fullest_screen_fits),
        cmocka_unit_test(mbedtls_gives_the_same_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
