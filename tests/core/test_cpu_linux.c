/* What is made of Linux's description of the cores, on fake sysfs and /proc trees. */
#include <stdio.h>
#include <string.h>

#include <limb64/cpu.h>

#include "core/cpu/cpu_linux.h"
#include "tests/support/test.h"

#define A53 0x410fd034u
#define A55 0x412fd050u
#define A57 0x411fd073u
#define A72 0x410fd083u
#define A76 0x414fd0b1u
#define A78 0x411fd410u
#define A510 0x410fd461u
#define A715 0x411fd4d0u
#define X2 0x412fd480u
#define DENVER 0x4e0f0030u
#define M1_EFFICIENCY 0x611f0221u
#define M1_PERFORMANCE 0x611f0231u
#define UNKNOWN 0x000f0510u

enum { MAX_FILES = 16, MAX_LISTED = 16 };

static struct {
    struct {
        char path[80], text[4096];
        size_t offset;
    } file[MAX_FILES];
    size_t count, chunk;
    int open;
    bool reads_fail;
} tree;

static long fake_open(const char *path)
{
    for (size_t i = 0; i < tree.count; i++) {
        if (strcmp(tree.file[i].path, path) == 0) {
            tree.file[i].offset = 0;
            tree.open++;
            return (long)i;
        }
    }
    return -2;
}

static long fake_read(long file, unsigned char *buf, size_t size)
{
    const char *rest = tree.file[file].text + tree.file[file].offset;
    size_t len = 0;

    if (tree.reads_fail)
        return -5;
    for (; len < size && len < tree.chunk && rest[len]; len++)
        buf[len] = (unsigned char)rest[len];
    tree.file[file].offset += len;
    return (long)len;
}

static void fake_close(long file)
{
    (void)file;
    tree.open--;
}

static const limb64_files files = {fake_open, fake_read, fake_close};

static int clear_tree(void **state)
{
    (void)state;
    memset(&tree, 0, sizeof tree);
    tree.chunk = SIZE_MAX;
    return 0;
}

/* Creates the file if need be. */
static void append(const char *path, const char *text)
{
    size_t i = 0;
    while (i < tree.count && strcmp(tree.file[i].path, path) != 0)
        i++;
    assert_true(i < MAX_FILES);
    tree.count += i == tree.count;
    snprintf(tree.file[i].path, sizeof tree.file[i].path, "%s", path);

    size_t used = strlen(tree.file[i].text);
    assert_true(used + strlen(text) < sizeof tree.file[i].text);
    memcpy(tree.file[i].text + used, text, strlen(text) + 1);
}

static void add_sysfs_text(unsigned cpu, const char *text)
{
    char path[80];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%u/regs/identification/midr_el1", cpu);
    append(path, text);
}

static void add_sysfs(unsigned cpu, uint32_t midr)
{
    char text[32];
    snprintf(text, sizeof text, "0x%016x\n", (unsigned)midr);
    add_sysfs_text(cpu, text);
}

static void add_cpuinfo(unsigned cpu, uint32_t midr)
{
    char text[512];
    snprintf(text, sizeof text,
             "processor\t: %u\nBogoMIPS\t: 38.40\n"
             "Features\t: fp asimd evtstrm aes pmull sha1 sha2 crc32 atomics fphp asimdhp cpuid\n"
             "CPU implementer\t: 0x%02x\nCPU architecture: 8\nCPU variant\t: 0x%x\n"
             "CPU part\t: 0x%03x\nCPU revision\t: %u\n\n",
             cpu, midr >> 24, midr >> 20 & 0xf, midr >> 4 & 0xfff, midr & 0xf);
    append("/proc/cpuinfo", text);
}

typedef struct {
    size_t count;
    unsigned cpu[MAX_LISTED];
    uint32_t midr[MAX_LISTED];
} listing;

static void note(void *context, unsigned cpu, uint32_t midr)
{
    listing *l = context;
    assert_true(l->count < MAX_LISTED);
    l->cpu[l->count] = cpu;
    l->midr[l->count++] = midr;
}

static listing list(uint32_t own)
{
    listing l = {0};
    size_t count = limb64_cpu_linux_each(&files, own, note, &l);
    assert_int_equal(count, l.count);
    assert_int_equal(tree.open, 0);
    return l;
}

static uint32_t leader_among(uint32_t own, uint64_t cpus, uint32_t *features)
{
    const limb64_affinity allowed = {{cpus}};
    uint32_t midr = limb64_cpu_linux_leader(&files, own, &allowed, features);
    assert_int_equal(tree.open, 0);
    return midr;
}

/* With an affinity that could not be read. */
static uint32_t leader(uint32_t own)
{
    uint32_t features = 0;
    return leader_among(own, 0, &features);
}

static const struct {
    uint32_t leader, cores[8];
} machines[] = {
    {A53, {A53, A53, A53, A53}},
    {A72, {A53, A53, A53, A53, A72, A72}},
    {A76, {A76, A76, A55, A55}},
    {DENVER, {A57, DENVER, DENVER, A57, A57, A57}},
    {M1_PERFORMANCE, {M1_EFFICIENCY, M1_EFFICIENCY, M1_PERFORMANCE, M1_PERFORMANCE}},
    {X2, {A510, A510, A715, X2}},
    {UNKNOWN, {A55, UNKNOWN}},
};

static void check_machines(void (*add)(unsigned, uint32_t), size_t chunk)
{
    for (size_t m = 0; m < COUNT_OF(machines); m++) {
        const uint32_t *cores = machines[m].cores;
        unsigned count = 0;

        clear_tree(NULL);
        tree.chunk = chunk;
        for (; cores[count]; count++)
            add(count, cores[count]);

        listing l = list(0);
        assert_int_equal(l.count, count);
        assert_int_equal(leader(0), machines[m].leader);
        for (unsigned cpu = 0; cpu < count; cpu++) {
            assert_int_equal(l.cpu[cpu], cpu);
            assert_int_equal(l.midr[cpu], cores[cpu]);
            assert_int_equal(leader(cores[cpu]), machines[m].leader);
        }
    }
}

static void the_leader_is_the_same_from_every_cpu(void **state)
{
    (void)state;
    check_machines(add_sysfs, SIZE_MAX);
    check_machines(add_cpuinfo, SIZE_MAX);
}

static void short_reads_change_nothing(void **state)
{
    (void)state;
    for (size_t chunk = 1; chunk < 20; chunk += 6) {
        check_machines(add_sysfs, chunk);
        check_machines(add_cpuinfo, chunk);
    }
}

static void the_order_of_cores_does_not_matter(void **state)
{
    static const uint32_t slow_to_fast[] = {0, A53, A55, A57, A72, A72 + 1, A76, A715, X2};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(slow_to_fast); i++)
        for (size_t j = 0; j < COUNT_OF(slow_to_fast); j++)
            assert_int_equal(limb64_cpu_leader(slow_to_fast[i], slow_to_fast[j]),
                             slow_to_fast[i > j ? i : j]);
}

static void offline_cpus_are_skipped(void **state)
{
    (void)state;
    append("/sys/devices/system/cpu/possible", "0-5\n");
    add_sysfs(3, A57);
    add_sysfs(5, A57);
    assert_int_equal(list(0).count, 2);
    assert_int_equal(list(0).cpu[0], 3);
    assert_int_equal(list(0).cpu[1], 5);
    assert_int_equal(leader(0), A57);
    add_sysfs(2, DENVER);
    assert_int_equal(leader(A57), DENVER);
}

/* A Jetson TX2 boots with isolcpus=1-2. */
static void isolated_cpus_do_not_lead(void **state)
{
    uint32_t features = LIMB64_CPU_NEON;
    (void)state;
    for (unsigned cpu = 0; cpu < 6; cpu++)
        add_sysfs(cpu, cpu == 1 || cpu == 2 ? DENVER : A57);
    assert_int_equal(leader_among(A57, 0x39, &features), A57);
    assert_int_equal(leader_among(A57, 0x3f, &features), DENVER);
    assert_int_equal(leader_among(DENVER, 0x02, &features), DENVER);
    assert_int_equal(features, LIMB64_CPU_NEON);
    assert_int_equal(list(A57).count, 6);
}

static void an_in_order_core_is_noted_even_if_it_is_not_allowed(void **state)
{
    uint32_t features = LIMB64_CPU_NEON;
    add_sysfs(0, A55);
    add_sysfs(1, A78);
    assert_int_equal(leader_among(A78, 0x2, &features), A78);
    assert_int_equal(features, LIMB64_CPU_NEON | LIMB64_CPU_VARIABLE_MULTIPLY);

    clear_tree(state);
    features = LIMB64_CPU_NEON;
    add_sysfs(0, A510);
    add_sysfs(1, X2);
    assert_int_equal(leader_among(A510, 0x3, &features), X2);
    assert_int_equal(features, LIMB64_CPU_NEON);
}

static void high_cpu_numbers_are_reached(void **state)
{
    (void)state;
    append("/sys/devices/system/cpu/possible", "0-127,1000-4095\n");
    add_sysfs(10, A53);
    add_sysfs(100, A53);
    add_sysfs(4095, A76);
    assert_int_equal(list(0).count, 3);
    assert_int_equal(list(0).cpu[1], 100);
    assert_int_equal(leader(0), A76);
}

static void sysfs_comes_before_cpuinfo(void **state)
{
    (void)state;
    add_cpuinfo(0, A76);
    add_sysfs(0, A53);
    assert_int_equal(leader(0), A53);
    assert_int_equal(list(0).midr[0], A53);
}

static void bad_sysfs_falls_back_to_cpuinfo(void **state)
{
    static const char *const bad[] = {
        "", "\n", "0x\n", "0x410fd0", "0x410fd03g\n", "0x1410fd034\n", "0x0\n", "-1\n"};
    (void)state;
    append("/sys/devices/system/cpu/possible", "0-99999999999\n");
    for (unsigned cpu = 0; cpu < COUNT_OF(bad); cpu++)
        add_sysfs_text(cpu, bad[cpu]);
    add_cpuinfo(0, A72);
    assert_int_equal(leader(0), A72);
}

static void an_old_kernels_cpuinfo_is_read(void **state)
{
    (void)state;
    append("/proc/cpuinfo", "Processor\t: AArch64 Processor rev 4 (aarch64)\n"
                            "processor\t: 0\nprocessor\t: 1\nFeatures\t: fp asimd\n"
                            "CPU implementer\t: 0x41\nCPU architecture: AArch64\n"
                            "CPU variant\t: 0x0\nCPU part\t: 0xd03\nCPU revision\t: 4\n\n"
                            "Hardware\t: a board\n");
    assert_int_equal(leader(0), A53);
}

static void an_incomplete_block_borrows_nothing(void **state)
{
    (void)state;
    add_cpuinfo(0, A53);
    append("/proc/cpuinfo", "processor\t: 1\nCPU part\t: 0xd0b\nCPU revision\t: 1\n\n"
                            "processor\t: 2\nCPU implementer\t: 0x41\nCPU part\t: 0xd0");
    assert_int_equal(list(0).count, 1);
    assert_int_equal(leader(0), A53);
}

static void an_emulators_host_is_not_believed(void **state)
{
    append("/proc/cpuinfo", "processor\t: 0\nvendor_id\t: GenuineIntel\ncpu family\t: 6\n\n");
    assert_int_equal(list(A72).count, 0);
    assert_int_equal(leader(A72), A72);
    assert_int_equal(leader(0), 0);

    clear_tree(state);
    add_sysfs(0, A76);
    assert_int_equal(list(A53).count, 0);
    assert_int_equal(leader(A53), A53);
}

static void unreadable_files_leave_the_own_core(void **state)
{
    (void)state;
    assert_int_equal(leader(0), 0);
    add_sysfs(0, A53);
    add_sysfs(1, A72);
    add_cpuinfo(0, A53);
    tree.reads_fail = true;
    assert_int_equal(leader(A53), A53);
}

static void features_come_from_hwcap(void **state)
{
    (void)state;
    assert_int_equal(limb64_cpu_linux_features(0), 0);
    assert_int_equal(limb64_cpu_linux_features(0x887), LIMB64_CPU_NEON); /* no crypto extension */
    assert_int_equal(limb64_cpu_linux_features(0x8fb),
                     LIMB64_CPU_NEON | LIMB64_CPU_PMULL | LIMB64_CPU_SHA2);
    assert_int_equal(limb64_cpu_linux_features(0x1020000), LIMB64_CPU_SHA3 | LIMB64_CPU_DIT);
    assert_int_equal(limb64_cpu_linux_features(0x200000), LIMB64_CPU_SHA512);
    assert_int_equal(limb64_cpu_linux_features(~0x1220052UL), 0);
}

static void cores_have_names(void **state)
{
    (void)state;
    assert_string_equal(limb64_cpu_name(A72), "Cortex-A72");
    assert_string_equal(limb64_cpu_name(DENVER), "Denver 2");
    assert_string_equal(limb64_cpu_name(M1_PERFORMANCE), "Apple M1");
    assert_string_equal(limb64_cpu_name(0x611f0330), "Apple M2");
    assert_string_equal(limb64_cpu_name(0x410fd8e0), "Neoverse N3");
    assert_string_equal(limb64_cpu_name(0x410fd840), "Neoverse V3");
    assert_string_equal(limb64_cpu_name(0x410fd890), "Cortex-A720AE");
    assert_null(limb64_cpu_name(UNKNOWN));
}

static void cores_have_classes(void **state)
{
    static const uint32_t armv8_0 = LIMB64_CPU_NEON | LIMB64_CPU_PMULL | LIMB64_CPU_SHA2;
    (void)state;
    assert_int_equal(limb64_cpu_class(A53, UINT32_MAX), LIMB64_CLASS_IN_ORDER);
    assert_int_equal(limb64_cpu_class(A55, armv8_0), LIMB64_CLASS_IN_ORDER);
    assert_int_equal(limb64_cpu_class(A76, armv8_0), LIMB64_CLASS_SLOW);
    assert_int_equal(limb64_cpu_class(A78, armv8_0), LIMB64_CLASS_FAST);
    assert_int_equal(limb64_cpu_class(M1_EFFICIENCY, 0), LIMB64_CLASS_FAST);
    assert_int_equal(limb64_cpu_class(0, 0), LIMB64_CLASS_IN_ORDER);
    assert_int_equal(limb64_cpu_class(UNKNOWN, armv8_0), LIMB64_CLASS_IN_ORDER);
    assert_int_equal(limb64_cpu_class(UNKNOWN, armv8_0 | LIMB64_CPU_SHA3), LIMB64_CLASS_FAST);
    assert_int_equal(limb64_cpu_class(UNKNOWN, armv8_0 | LIMB64_CPU_DIT), LIMB64_CLASS_FAST);
}

#define TEST(name) cmocka_unit_test_setup(name, clear_tree)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_leader_is_the_same_from_every_cpu),
        TEST(short_reads_change_nothing),
        TEST(the_order_of_cores_does_not_matter),
        TEST(offline_cpus_are_skipped),
        TEST(isolated_cpus_do_not_lead),
        TEST(an_in_order_core_is_noted_even_if_it_is_not_allowed),
        TEST(high_cpu_numbers_are_reached),
        TEST(sysfs_comes_before_cpuinfo),
        TEST(bad_sysfs_falls_back_to_cpuinfo),
        TEST(an_old_kernels_cpuinfo_is_read),
        TEST(an_incomplete_block_borrows_nothing),
        TEST(an_emulators_host_is_not_believed),
        TEST(unreadable_files_leave_the_own_core),
        TEST(features_come_from_hwcap),
        TEST(cores_have_names),
        TEST(cores_have_classes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
