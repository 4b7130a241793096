/* Profiles: the committed sample, what editors make of it, and damage. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <limb64/limb64.h>

#include "core/strategy/profile.h"
#include "tests/support/test.h"

#define A53 0x410fd034u
#define A72 0x410fd083u
#define A76 0x414fd0b1u

typedef struct {
    unsigned char bytes[4096];
    size_t len;
} text;

static text sample;

static const limb64_strategy_id on_a72[LIMB64_FIELD_COUNT] = {
    LIMB64_STRATEGY_OPERAND_SCANNING, LIMB64_STRATEGY_KARATSUBA_COMBA, LIMB64_STRATEGY_PORTABLE,
    LIMB64_STRATEGY_NEON};

static limb64_strategy_id choices[LIMB64_FIELD_COUNT];
static limb64_profile_error error;

static int read_sample(void **state)
{
    FILE *file = fopen("tests/samples/profile-v1.txt", "rb");
    (void)state;
    if (!file)
        return -1;
    sample.len = fread(sample.bytes, 1, sizeof sample.bytes, file);
    return fclose(file);
}

static void add(text *t, const void *bytes, size_t len)
{
    assert_true(t->len + len < sizeof t->bytes);
    memcpy(t->bytes + t->len, bytes, len);
    t->len += len;
}

/* The sample with every `old` replaced. */
static text replaced(const char *old, const char *with)
{
    const char *rest = (const char *)sample.bytes;
    text t = {0};

    assert_non_null(strstr(rest, old));
    for (const char *hit = strstr(rest, old); hit; hit = strstr(rest, old)) {
        add(&t, rest, (size_t)(hit - rest));
        add(&t, with, strlen(with));
        rest = hit + strlen(old);
    }
    add(&t, rest, strlen(rest));
    return t;
}

static text in_utf16(text ascii, bool big_endian)
{
    text t = {0};
    add(&t, big_endian ? "\xfe\xff" : "\xff\xfe", 2);
    for (size_t i = 0; i < ascii.len; i++) {
        unsigned char unit[2] = {0};
        unit[big_endian] = ascii.bytes[i];
        add(&t, unit, 2);
    }
    return t;
}

/* From a block of exactly that size, so that a sanitizer sees any read past it. */
static int parse(text t, uint32_t midr)
{
    unsigned char *exact = malloc(t.len ? t.len : 1);
    if (!exact)
        abort();
    memcpy(exact, t.bytes, t.len);
    memset(choices, 0xff, sizeof choices);
    int status = limb64_profile_parse(exact, t.len, midr, choices, &error);
    free(exact);
    return status;
}

static void assert_reads_as_sample(text t)
{
    assert_int_equal(parse(t, A72), 0);
    assert_memory_equal(choices, on_a72, sizeof choices);
}

static void the_sample_has_a_section_per_core(void **state)
{
    (void)state;
    assert_reads_as_sample(sample);
    assert_int_equal(parse(sample, A53 + 0x100001), 0); /* another variant and revision */
    assert_int_equal(choices[LIMB64_FIELD_P434], LIMB64_STRATEGY_KARATSUBA_COMBA);
    assert_int_equal(choices[LIMB64_FIELD_P751], 0);
    assert_int_equal(parse(sample, A76), LIMB64_ERR_PROFILE_OTHER_CORE);
    assert_string_equal(error.word, "0x41:0xd0b");
#ifdef __x86_64__
    assert_int_equal(parse(sample, 0), 0);
    assert_int_equal(choices[LIMB64_FIELD_P503], LIMB64_STRATEGY_MULX_ADX);
#else
    assert_int_equal(parse(sample, 0), LIMB64_ERR_PROFILE_OTHER_CORE);
    assert_string_equal(error.word, "0x00:0x000");
#endif
}

static void an_editors_changes_do_not_matter(void **state)
{
    static const char *const edits[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", "\r\r\n"},
        {"\n", " \t\n\n  "},
        {"\n", "# caf\xc3\xa9, caf\xe9 = [end]\n"},
        {" ", "\t"},
        {" = ", "="},
        {"[", "[ "},
        {"end\n", "end"},
        {"limb64-profile", "\xef\xbb\xbflimb64-profile"},
        {"limb64-profile", "\n# Mine.\nlimb64-profile"},
        {"fields p434 p503", "fields p503 p434"},
    };
    text t = sample;
    (void)state;

    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_reads_as_sample(replaced(edits[i][0], edits[i][1]));
    assert_reads_as_sample(in_utf16(replaced("\n", "\r\n"), false));
    assert_reads_as_sample(in_utf16(sample, true));

    for (size_t i = 0; i < t.len; i++)
        if (t.bytes[i] >= 'a' && t.bytes[i] <= 'z')
            t.bytes[i] ^= 'a' ^ 'A';
    assert_reads_as_sample(t);
    add(&t, "", 1);
    assert_reads_as_sample(t);
}

static void a_later_releases_field_is_passed_over(void **state)
{
    static const char profile[] = "limb64-profile 1\nfields later p503\n"
                                  "[0x41:0xd08]\nlater = newer\np503 = neon\nend\n";
    const limb64_strategy_id expected[LIMB64_FIELD_COUNT] = {0, LIMB64_STRATEGY_NEON};
    text t = {0};
    (void)state;

    add(&t, profile, strlen(profile));
    assert_int_equal(parse(t, A72), 0);
    assert_memory_equal(choices, expected, sizeof choices);
}

static void an_error_has_a_cause_and_a_line(void **state)
{
    enum { INVALID = LIMB64_ERR_PROFILE_INVALID };
    static const struct {
        const char *old, *with;
        int status;
        limb64_profile_cause cause;
        size_t line;
        const char *word;
    } cases[] = {
        {"limb64-profile", "{", INVALID, LIMB64_PROFILE_NOT_A_PROFILE, 1, ""},
        {"profile 1", "profile 0", INVALID, LIMB64_PROFILE_NOT_A_PROFILE, 1, "0"},
        {"profile 1", "profile", INVALID, LIMB64_PROFILE_NOT_A_PROFILE, 1, ""},
        {"profile 1", "profile 12 x", LIMB64_ERR_PROFILE_VERSION, LIMB64_PROFILE_NEWER_VERSION, 1,
         "12"},
        {"fields", "field", INVALID, LIMB64_PROFILE_BAD_FIELD_LIST, 3, "field"},
        {"p503 p610", "p503 p503", INVALID, LIMB64_PROFILE_REPEATED_FIELD, 3, "p503"},
        {"[0x41:0xd03]", "", INVALID, LIMB64_PROFILE_BAD_CORE, 6, "p434"},
        {"0xd03", "0xd030", INVALID, LIMB64_PROFILE_BAD_CORE, 5, "0x41:0xd030"},
        {"0xd03", "0xd08", INVALID, LIMB64_PROFILE_REPEATED_CORE, 11, "0x41:0xd08"},
        {"p751 = neon", "p715 = neon", INVALID, LIMB64_PROFILE_UNLISTED_FIELD, 15, "p715"},
        {"p751 = neon", "p434 = neon", INVALID, LIMB64_PROFILE_REPEATED_FIELD, 15, "p434"},
        {"p751 = neon", "", INVALID, LIMB64_PROFILE_MISSING_FIELD, 11, "p751"},
        {"p751 = neon", "p751 neon", INVALID, LIMB64_PROFILE_BAD_LINE, 15, "neon"},
        {"p751 = neon", "p751 =", INVALID, LIMB64_PROFILE_BAD_LINE, 15, ""},
        {"p751 = neon", "p751 = neon portable", INVALID, LIMB64_PROFILE_BAD_LINE, 15, "portable"},
        {"mulx-adx", "mulx", LIMB64_ERR_UNKNOWN_STRATEGY, LIMB64_PROFILE_UNKNOWN_STRATEGY, 19,
         "mulx"},
        {"mulx-adx", "mulx\xe2\x80\x93", INVALID, LIMB64_PROFILE_BAD_CHARACTER, 19, "mulx"},
        {"mulx-adx", "mulx-adx\xc2\xa0", INVALID, LIMB64_PROFILE_BAD_CHARACTER, 19, "mulx-adx"},
        {"end\n", "end\n\x1a", INVALID, LIMB64_PROFILE_BAD_CHARACTER, 24, ""},
        {"mulx-adx", "0123456789012345678901234567890123", INVALID, LIMB64_PROFILE_BAD_CHARACTER,
         19, "0123456789012345678901234567890"},
        {"end\n", "", INVALID, LIMB64_PROFILE_TRUNCATED, 23, ""},
        {"end\n", "end\nlimb64-profile 1\n", INVALID, LIMB64_PROFILE_TEXT_AFTER_END, 24,
         "limb64-profile"},
    };
    (void)state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(parse(replaced(cases[i].old, cases[i].with), A72), cases[i].status);
        assert_string_equal(limb64_profile_explain(error.cause),
                            limb64_profile_explain(cases[i].cause));
        assert_int_equal(error.line, cases[i].line);
        assert_string_equal(error.word, cases[i].word);
    }

    text crlf = replaced("\n", "\r\n");
    crlf.len -= strlen("end\r\n");
    assert_int_equal(parse(crlf, A72), INVALID);
    assert_int_equal(error.line, 23);
}

static void every_truncation_is_refused(void **state)
{
    text wide = in_utf16(sample, false);
    (void)state;

    /* Only the last newline may go. */
    for (text t = sample; t.len-- > 0;)
        assert_int_equal(parse(t, A72), t.len == sample.len - 1 ? 0 : LIMB64_ERR_PROFILE_INVALID);
    for (text t = wide; t.len-- > 0;)
        assert_int_equal(parse(t, A72), t.len == wide.len - 2 ? 0 : LIMB64_ERR_PROFILE_INVALID);
}

static void assert_refused_or_harmless(text t)
{
    if (parse(t, A72) == 0)
        assert_memory_equal(choices, on_a72, sizeof choices);
}

static text without(size_t start, size_t len)
{
    text t = {0};
    add(&t, sample.bytes, start);
    add(&t, sample.bytes + start + len, sample.len - start - len);
    return t;
}

static void no_damaged_byte_or_lost_line_is_misread(void **state)
{
    const size_t stride = test_is_full() ? 1 : 7;
    (void)state;
    for (size_t i = 0; i < sample.len; i++) {
        text t = sample;
        for (size_t byte = i % stride; byte < 256; byte += stride) {
            t.bytes[i] = (unsigned char)byte;
            assert_refused_or_harmless(t);
        }
        assert_refused_or_harmless(without(i, 1));
        assert_refused_or_harmless(without(i, strcspn((const char *)sample.bytes + i, "\n") + 1));
    }
}

static int adopt(const char *p434, const char *others)
{
    char profile[256];
    int len = snprintf(profile, sizeof profile,
                       "limb64-profile 1\nfields p434 p503 p610 p751\n[0x41:0xd08]\n"
                       "p434 = %s\np503 = %s\np610 = %s\np751 = %s\nend\n",
                       p434, others, others, others);
    return limb64_profile_read((const unsigned char *)profile, (size_t)len);
}

static void a_profile_is_adopted_whole_or_not_at_all(void **state)
{
    const limb64_field_id first = LIMB64_FIELD_P434, last = LIMB64_FIELD_P751;
    (void)state;
    if (!limb64_choice_is_open(first) || !limb64_choice_is_open(last))
        skip();

    limb64_cpu_set(A72, LIMB64_CPU_BMI2 | LIMB64_CPU_ADX);
    assert_int_equal(adopt("portable", "auto"), 0);
    assert_int_equal(limb64_choice_current(first), LIMB64_STRATEGY_PORTABLE);
    assert_int_equal(limb64_choice_current(last), limb64_choice_builtin(last, A72));

    assert_int_equal(adopt("auto", "neon"), LIMB64_ERR_STRATEGY_UNAVAILABLE);
    assert_int_equal(adopt("auto", "fast"), LIMB64_ERR_UNKNOWN_STRATEGY);
    assert_int_equal(limb64_profile_read(NULL, 1), LIMB64_ERR_BAD_INPUT_DATA);
    assert_int_equal(limb64_profile_load(sample.bytes, sample.len, &error),
                     LIMB64_ERR_STRATEGY_UNAVAILABLE);
    assert_int_equal(error.line, LIMB64_TARGET_AARCH64 ? 15 : 12);
    assert_int_equal(limb64_choice_current(first), LIMB64_STRATEGY_PORTABLE);

    assert_int_equal(adopt("auto", "portable"), 0);
    assert_int_equal(limb64_choice_current(first), limb64_choice_builtin(first, A72));
    assert_int_equal(limb64_choice_current(last), LIMB64_STRATEGY_PORTABLE);

    limb64_cpu_set(A76, 0);
    assert_int_equal(adopt("auto", "auto"), LIMB64_ERR_PROFILE_OTHER_CORE);
}

static void a_field_that_is_absent_or_fixed_is_passed_over(void **state)
{
    (void)state;
    limb64_cpu_set(A72, 0);
    assert_int_equal(adopt("neon", "auto"), limb64_choice_is_open(LIMB64_FIELD_P434)
                                                ? LIMB64_ERR_STRATEGY_UNAVAILABLE
                                                : 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_has_a_section_per_core),
        cmocka_unit_test(an_editors_changes_do_not_matter),
        cmocka_unit_test(a_later_releases_field_is_passed_over),
        cmocka_unit_test(an_error_has_a_cause_and_a_line),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(no_damaged_byte_or_lost_line_is_misread),
        cmocka_unit_test(a_profile_is_adopted_whole_or_not_at_all),
        cmocka_unit_test(a_field_that_is_absent_or_fixed_is_passed_over),
    };
    return cmocka_run_group_tests(tests, read_sample, NULL);
}
