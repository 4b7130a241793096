/* Detection of the core: the library's only use of an operating system. To replace it, define
 * limb64_cpu_detect in an object that is linked before the library.
 *
 * The build can name a method, as it must for firmware made with a Linux compiler:
 *
 *   LIMB64_DETECT_NONE  Nothing is asked, which is safe at any exception level.
 *   LIMB64_DETECT_EL1   The ID registers are read. They trap at EL0.
 *
 * The few system functions are declared here, so that it compiles without a platform's headers. */
#include <stdbool.h>

#include <limb64/cpu.h>

#include "core/cpu/cpu_kinds.h"
#include "core/cpu/cpu_linux.h"
#include "core/strategy/build.h"

#if defined(LIMB64_DETECT_NONE)
#define BY_NOTHING
#elif defined(__x86_64__)
#define BY_CPUID
#elif defined(__aarch64__) && defined(LIMB64_DETECT_EL1)
#define BY_ID_REGISTERS
#elif defined(__aarch64__) && defined(__APPLE__)
#define BY_SYSCTL
#elif defined(__aarch64__) && defined(__linux__)
#define BY_LINUX
#else
#define BY_NOTHING
#endif

/* Volatile, so that the compiler cannot move it ahead of the test that makes it safe. */
#define READ_REGISTER(name, value) __asm__ volatile("mrs %0, " name : "=r"(value))

#ifdef BY_LINUX

unsigned long getauxval(unsigned long type);

enum { AUXV_HWCAP = 16, CALL_OPENAT = 56, CALL_CLOSE = 57, CALL_READ = 63 };
enum { CALL_SCHED_GETAFFINITY = 123, CALL_GETPID = 172 };
enum { FROM_CWD = -100, READ_ONLY_CLOSE_ON_EXEC = 0x80000, INTERRUPTED = -4 };

/* Unlike libc's wrappers, this leaves errno alone and is no point of thread cancellation. */
static long system_call(long number, long a, long b, long c)
{
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c;
    __asm__ volatile("svc #0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
    return x0;
}

static long open_file(const char *path)
{
    long file;
    do
        file = system_call(CALL_OPENAT, FROM_CWD, (long)path, READ_ONLY_CLOSE_ON_EXEC);
    while (file == INTERRUPTED);
    return file;
}

static long read_file(long file, unsigned char *buf, size_t size)
{
    long got;
    do
        got = system_call(CALL_READ, file, (long)buf, (long)size);
    while (got == INTERRUPTED);
    return got;
}

static void close_file(long file)
{
    system_call(CALL_CLOSE, file, 0, 0);
}

static const limb64_files files = {open_file, read_file, close_file};

static uint32_t own_midr(void)
{
    uint64_t midr = 0;
    if (getauxval(AUXV_HWCAP) & LIMB64_HWCAP_CPUID)
        READ_REGISTER("midr_el1", midr);
    return (uint32_t)midr;
}

/* The main thread's affinity stands for the process, so the answer is the same in every thread. If
 * the call fails the set stays empty, and every CPU counts. */
void limb64_cpu_detect(uint32_t *midr, uint32_t *features)
{
    limb64_affinity allowed = {{0}};

    system_call(CALL_SCHED_GETAFFINITY, system_call(CALL_GETPID, 0, 0, 0), sizeof allowed,
                (long)&allowed);
    *features = limb64_cpu_linux_features(getauxval(AUXV_HWCAP));
    *midr = limb64_cpu_linux_leader(&files, own_midr(), &allowed, features);
}

size_t limb64_cpu_each(limb64_cpu_visitor *visit, void *context)
{
    return limb64_cpu_linux_each(&files, own_midr(), visit, context);
}

#else

size_t limb64_cpu_each(limb64_cpu_visitor *visit, void *context)
{
    (void)visit;
    (void)context;
    return 0;
}

#endif

#ifdef BY_SYSCTL

int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size);

/* 0 if the system has no such entry. */
static uint32_t sysctl_word(const char *name)
{
    uint32_t value = 0;
    size_t size = sizeof value;
    return sysctlbyname(name, &value, &size, NULL, 0) == 0 ? value : 0;
}

/* macOS gives no MIDR. The M1 family gets that of its performance core, and the others part 0.
 * Every Apple core has NEON, PMULL and SHA-2. The older names serve macOS 11. */
void limb64_cpu_detect(uint32_t *midr, uint32_t *features)
{
    bool m1 = sysctl_word("hw.cpufamily") == 0x1b588bb3;

    *midr = LIMB64_CPU_APPLE(m1 ? 0x023 : 0) | 0xf0000;
    *features = LIMB64_CPU_NEON | LIMB64_CPU_PMULL | LIMB64_CPU_SHA2;
    if (sysctl_word("hw.optional.arm.FEAT_SHA3") || sysctl_word("hw.optional.armv8_2_sha3"))
        *features |= LIMB64_CPU_SHA3;
    if (sysctl_word("hw.optional.arm.FEAT_SHA512") || sysctl_word("hw.optional.armv8_2_sha512"))
        *features |= LIMB64_CPU_SHA512;
    if (sysctl_word("hw.optional.arm.FEAT_DIT"))
        *features |= LIMB64_CPU_DIT;
}

#endif

#ifdef BY_ID_REGISTERS

/* It sees only the core that it runs on. Start-up code must have enabled the vector registers, as
 * for any code that is compiled to use them. */
void limb64_cpu_detect(uint32_t *midr, uint32_t *features)
{
    uint64_t id, pfr0, isar0;

    READ_REGISTER("midr_el1", id);
    READ_REGISTER("id_aa64pfr0_el1", pfr0);
    READ_REGISTER("id_aa64isar0_el1", isar0);
    *midr = (uint32_t)id;
    *features = ((pfr0 >> 20 & 0xf) != 0xf ? LIMB64_CPU_NEON : 0) |
                ((isar0 >> 4 & 0xf) >= 2 ? LIMB64_CPU_PMULL : 0) |
                (isar0 >> 12 & 0xf ? LIMB64_CPU_SHA2 : 0) |
                ((isar0 >> 12 & 0xf) >= 2 ? LIMB64_CPU_SHA512 : 0) |
                (isar0 >> 32 & 0xf ? LIMB64_CPU_SHA3 : 0) | (pfr0 >> 48 & 0xf ? LIMB64_CPU_DIT : 0);
}

#endif

#ifdef BY_CPUID

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf cpuid(uint32_t leaf)
{
    cpuid_leaf r;
    __asm__ volatile("cpuid"
                     : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx)
                     : "a"(leaf), "c"(0));
    return r;
}

/* Has the core AVX, and does the system save its registers? XGETBV traps without OSXSAVE. */
static bool avx_is_usable(uint32_t leaf1_ecx)
{
    const uint32_t osxsave_and_avx = 3u << 27, xmm_and_ymm = 3u << 1;
    uint32_t saved;

    if ((leaf1_ecx & osxsave_and_avx) != osxsave_and_avx)
        return false;
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    return (saved & xmm_and_ymm) == xmm_and_ymm;
}

void limb64_cpu_detect(uint32_t *midr, uint32_t *features)
{
    uint32_t basic = cpuid(1).ecx, extended = cpuid(0).eax >= 7 ? cpuid(7).ebx : 0;

    *midr = 0;
    *features = (basic >> 1 & basic >> 9 & 1 ? LIMB64_CPU_PCLMUL : 0) |
                (extended >> 8 & 1 ? LIMB64_CPU_BMI2 : 0) |
                (extended >> 19 & 1 ? LIMB64_CPU_ADX : 0) |
                (extended >> 5 & 1 && avx_is_usable(basic) ? LIMB64_CPU_AVX2 : 0);
}

#endif

#ifdef BY_NOTHING

/* An unknown core, with only the features that the build has vouched for by fixing a strategy. */
#define FIXED_BIT(NAME, name) | 1 << LIMB64_FIXED_STRATEGY_##NAME
enum { VOUCHED = 0 LIMB64_FIELDS(FIXED_BIT) };
#define OR_IF_VOUCHED(NAME, name, label, target, needs, ...)                                       \
    | LIMB64_IN(VOUCHED, LIMB64_STRATEGY_##NAME) * (needs)

void limb64_cpu_detect(uint32_t *midr, uint32_t *features)
{
    *midr = 0;
    *features = 0 LIMB64_STRATEGIES(OR_IF_VOUCHED, );
}

#endif
