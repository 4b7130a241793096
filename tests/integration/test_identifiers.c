/* No two identifiers have one value, and each module refuses those of the others. The identifiers
 * are read from the public headers, so a new one needs no line here. */
#define LIMB64_ALLOW_INSECURE
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <limb64/limb64.h>

#include "tests/support/test.h"

typedef struct {
    char name[64];
    int value;
} identifier;

static identifier ids[256];
static size_t id_count;

/* An identifier is a macro whose value is three hexadecimal digits. */
static void read_header(const char *path)
{
    FILE *file = fopen(path, "r");
    char line[256], digits[8];

    assert_non_null(file);
    while (fgets(line, sizeof line, file)) {
        identifier *id = &ids[id_count];
        if (sscanf(line, "#define LIMB64_%63s 0x%7[0-9A-Fa-f]", id->name, digits) != 2 ||
            strlen(digits) != 3)
            continue;
        id->value = (int)strtol(digits, NULL, 16);
        assert_in_range(++id_count, 1, COUNT_OF(ids) - 1);
    }
    assert_int_equal(fclose(file), 0);
}

static int read_headers(void **state)
{
    glob_t headers;
    (void)state;

    if (glob("sdk/include/limb64/*.h", 0, NULL, &headers) != 0)
        return -1;
    for (size_t i = 0; i < headers.gl_pathc; i++)
        read_header(headers.gl_pathv[i]);
    globfree(&headers);
    return 0;
}

static void no_two_have_one_value(void **state)
{
    (void)state;
    for (size_t i = 0; i < id_count; i++)
        for (size_t j = 0; j < i; j++)
            if (ids[i].value == ids[j].value)
                fail_msg("LIMB64_%s has the value of LIMB64_%s", ids[i].name, ids[j].name);
}

/* Defines a function that passes `id` to one call, with an `object` of zeros. */
#define DEFINE_TAKER(name, type, ...)                                                              \
    static int name(int id)                                                                        \
    {                                                                                              \
        static type object;                                                                        \
        return limb64_##name(&object, __VA_ARGS__);                                                \
    }

DEFINE_TAKER(kem_setup, limb64_kem_context, id)
DEFINE_TAKER(dh_setup, limb64_dh_context, id)
DEFINE_TAKER(qdsa_setup, limb64_qdsa_context, id)
DEFINE_TAKER(ecdsa_setup, limb64_ecdsa_context, id)
DEFINE_TAKER(eddsa_setup, limb64_eddsa_context, id)
DEFINE_TAKER(mldsa_setup, limb64_mldsa_context, id)
#if LIMB64_WITH_BLS
DEFINE_TAKER(bls_setup, limb64_bls_context, id)
DEFINE_TAKER(bls_aggregate_starts, limb64_bls_aggregate_context, id)
DEFINE_TAKER(bls_batch_verify_starts, limb64_bls_batch_verify_context, id, NULL, 0)
#endif
#if LIMB64_WITH_INSECURE_ETA
DEFINE_TAKER(insecure_eta_point_generator, limb64_insecure_eta_point, id)
#endif

static void each_call_knows_its_own_alone(void **state)
{
    static const struct {
        const char *prefix;
        int (*take)(int id);
    } calls[] = {
        {"KEM_", kem_setup},
        {"DH_", dh_setup},
        {"QDSA_", qdsa_setup},
        {"ECDSA_", ecdsa_setup},
        {"EDDSA_", eddsa_setup},
        {"MLDSA_", mldsa_setup},
#if LIMB64_WITH_BLS
        {"BLS_", bls_setup},
        {"BLS_", bls_aggregate_starts},
        {"BLS_", bls_batch_verify_starts},
#endif
#if LIMB64_WITH_INSECURE_ETA
        {"INSECURE_ETA_F", insecure_eta_point_generator},
#endif
    };
    (void)state;

    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        size_t own_count = 0;
        for (const identifier *id = ids; id < ids + id_count; id++) {
            const bool is_own = strncmp(id->name, calls[i].prefix, strlen(calls[i].prefix)) == 0;
            const int error = calls[i].take(id->value);
            if (is_own ? error != 0 && error != LIMB64_ERR_FEATURE_UNAVAILABLE
                       : error != LIMB64_ERR_BAD_INPUT_DATA)
                fail_msg("a call of %s gives %d for LIMB64_%s", calls[i].prefix, error, id->name);
            own_count += is_own;
        }
        assert_true(own_count >= 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_have_one_value),
        cmocka_unit_test(each_call_knows_its_own_alone),
    };
    return cmocka_run_group_tests(tests, read_headers, NULL);
}
