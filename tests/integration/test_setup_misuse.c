/* The three ways to name a parameter set agree: by a constant, at run time, and by its own call. */
#include <string.h>

#include "core/dh_scheme.h"
#include "kem/scheme.h"
#include "mldsa/mldsa.h"
#include "tests/support/misuse.h"

/* The macro must evaluate each of its arguments once, and the function must have an address. */
#define CHECK(module, ID, name)                                                                    \
    {                                                                                              \
        static limb64_##module##_context ways[4];                                                  \
        int (*const setup)(limb64_##module##_context *, int) = limb64_##module##_setup;            \
        const int ids[] = {ID, 0}, *id = ids;                                                      \
        limb64_##module##_context *ctx = ways + 2;                                                 \
        const int error = setup(&ways[0], ID);                                                     \
        assert_true(error == 0 || error == LIMB64_ERR_FEATURE_UNAVAILABLE);                        \
        assert_int_equal(limb64_##module##_setup_##name(&ways[1]), error);                         \
        assert_int_equal(limb64_##module##_setup(ctx++, ID), error);                               \
        assert_int_equal(limb64_##module##_setup(ctx++, *id++), error);                            \
        assert_true(ctx == ways + 4 && id == ids + 1);                                             \
        assert_memory_equal(ways, ways + 1, 3 * sizeof *ways);                                     \
        assert_int_equal(limb64_##module##_setup_##name(NULL), LIMB64_ERR_BAD_INPUT_DATA);         \
        MISUSE_COVERED(limb64_##module##_setup_##name);                                            \
    }

#define CURVE(NAME, name) CHECK(dh, LIMB64_DH_##NAME, name)
#define SIGNING_CURVE(NAME, name) CHECK(ecdsa, LIMB64_ECDSA_##NAME, name)
#define LINE(NAME, name) CHECK(qdsa, LIMB64_QDSA_##NAME, name)
#define SET(NAME, name, built) CHECK(kem, LIMB64_KEM_##NAME, name)
#define LATTICE(name) CHECK(mldsa, LIMB64_MLDSA_##name, name)

/* NOLINTBEGIN(clang-analyzer-core.CallAndMessage): it misreads __builtin_constant_p(*id++) */
DEFINE_TEST(dh_curves, LIMB64_DH_FIELDS(CURVE))
DEFINE_TEST(ecdsa_curves, LIMB64_ECC_FIELDS(SIGNING_CURVE))
DEFINE_TEST(qdsa_lines, LIMB64_LINE_FIELDS(LINE))
DEFINE_TEST(kem_sets, LIMB64_KEM_SCHEMES(SET))
DEFINE_TEST(mldsa_sets, LIMB64_MLDSA_SETS(LATTICE))
/* NOLINTEND(clang-analyzer-core.CallAndMessage) */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dh_curves), cmocka_unit_test(ecdsa_curves), cmocka_unit_test(qdsa_lines),
        cmocka_unit_test(kem_sets),  cmocka_unit_test(mldsa_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
