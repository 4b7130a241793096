/* Detection on the machine, or the emulated core, that runs the test. */
#include <errno.h>

#include <limb64/cpu.h>

#include "core/cpu/cpu.h"
#include "tests/support/test.h"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

static unsigned long hwcap;

/* Stands in for libc's, in this program alone. */
unsigned long getauxval(unsigned long type) /* NOLINT(readability-inconsistent-*) */
{
    return type == AT_HWCAP ? hwcap : 0;
}

static void lead(void *context, unsigned cpu, uint32_t midr)
{
    uint32_t *leader = context;
    (void)cpu;
    *leader = limb64_cpu_leader(*leader, midr);
}

/* Under an emulator no file has the MIDR, so a MIDR here would show that the register was read. */
static void detection_follows_the_system(void **state)
{
    static const struct {
        unsigned long hwcap;
        uint32_t features;
    } cases[] = {
        {0, 0},
        {HWCAP_FP | HWCAP_AES | HWCAP_SHA1, 0},
        {HWCAP_ASIMD, LIMB64_CPU_NEON},
        {HWCAP_PMULL, LIMB64_CPU_PMULL},
        {HWCAP_SHA2, LIMB64_CPU_SHA2},
        {HWCAP_SHA3, LIMB64_CPU_SHA3},
        {HWCAP_SHA512, LIMB64_CPU_SHA512},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint32_t midr, features, listed = 0;

        hwcap = cases[i].hwcap;
        limb64_cpu_each(lead, &listed);
        limb64_cpu_detect(&midr, &features);
        assert_int_equal(midr, listed);
        assert_int_equal(features, cases[i].features);
    }
}

#elif defined(__x86_64__)
#include <cpuid.h>

static void detection_follows_the_system(void **state)
{
    unsigned eax, ebx = 0, ecx, edx;
    uint32_t midr, features;
    (void)state;

    __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx);
    limb64_cpu_detect(&midr, &features);
    assert_int_equal(midr, 0);
    assert_int_equal(features, (__builtin_cpu_supports("bmi2") ? LIMB64_CPU_BMI2 : 0) |
                                   (__builtin_cpu_supports("avx2") ? LIMB64_CPU_AVX2 : 0) |
                                   (__builtin_cpu_supports("pclmul") ? LIMB64_CPU_PCLMUL : 0) |
                                   (ebx & bit_ADX ? LIMB64_CPU_ADX : 0));
}

#else

static void detection_follows_the_system(void **state)
{
    (void)state;
    skip();
}

#endif

static void detection_leaves_errno_alone(void **state)
{
    uint32_t midr, features;
    (void)state;

    errno = EDOM;
    limb64_cpu_detect(&midr, &features);
    assert_int_equal(errno, EDOM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detection_follows_the_system),
        cmocka_unit_test(detection_leaves_errno_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
