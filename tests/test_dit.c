/* The DIT guard sets the bit, nests, and puts it back. */
#define LIMB64_ALLOW_INSECURE
#include <string.h>

#include <limb64/limb64.h>

#include "core/dit.h"
#include "tests/support/test.h"

static bool has_dit(void)
{
    uint32_t midr, features;
    assert_int_equal(limb64_cpu_get(&midr, &features), 0);
    return features & LIMB64_CPU_DIT;
}

/* Only for a core that has the bit. */
static bool dit_is_set(void)
{
    uint64_t value = 0;
#if defined(__aarch64__)
    __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(value));
#endif
    return value != 0;
}

static void guards_nest(void **state)
{
    (void)state;
    if (!has_dit())
        skip();
    assert_false(dit_is_set());
    uint64_t outer = limb64_dit_enter();
    assert_true(dit_is_set());
    limb64_dit_leave(limb64_dit_enter());
    assert_true(dit_is_set());
    limb64_dit_leave(outer);
    assert_false(dit_is_set());
}

static int failing_rng(void *seen, unsigned char *out, size_t len)
{
    *(bool *)seen = dit_is_set();
    memset(out, 0, len);
    return -1;
}

static void a_failed_call_puts_the_bit_back(void **state)
{
    limb64_kem_context ctx;
    bool seen = false;
    (void)state;

    limb64_kem_init(&ctx);
    if (!has_dit() || limb64_kem_setup(&ctx, LIMB64_KEM_INSECURE_SIKE_P434) != 0)
        skip();
    assert_int_equal(limb64_kem_gen_key(&ctx, failing_rng, &seen), LIMB64_ERR_RANDOM_FAILED);
    assert_true(seen);
    assert_false(dit_is_set());
}

/* On a core without DIT, a touch of the register would end the program. */
static void without_the_feature_bit_nothing_happens(void **state)
{
    bool present = has_dit();
    (void)state;

    limb64_cpu_set(0, 0);
    uint64_t saved = limb64_dit_enter();
    assert_false(present && dit_is_set());
    limb64_dit_leave(saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guards_nest),
        cmocka_unit_test(a_failed_call_puts_the_bit_back),
        cmocka_unit_test(without_the_feature_bit_nothing_happens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
