#include "core/cpu/cpu_linux.h"

#include <stdbool.h>

#include <limb64/cpu.h>

#include "core/libc.h"

#define SYSFS_CPUS "/sys/devices/system/cpu/"
#define SYSFS_MIDR "/regs/identification/midr_el1"

enum {
    MAX_CPUS = 4096,   /* the most that an arm64 kernel can be built for */
    GUESSED_CPUS = 64, /* tried if the kernel's own bound cannot be read */
    LINE_SIZE = 48     /* the lines that matter are shorter */
};

uint32_t limb64_cpu_linux_features(unsigned long hwcap)
{
    return (hwcap >> 1 & 1 ? LIMB64_CPU_NEON : 0) | (hwcap >> 4 & 1 ? LIMB64_CPU_PMULL : 0) |
           (hwcap >> 6 & 1 ? LIMB64_CPU_SHA2 : 0) | (hwcap >> 17 & 1 ? LIMB64_CPU_SHA3 : 0) |
           (hwcap >> 21 & 1 ? LIMB64_CPU_SHA512 : 0) | (hwcap >> 24 & 1 ? LIMB64_CPU_DIT : 0);
}

typedef struct {
    const limb64_files *files;
    long file;
    size_t next, end;
    unsigned char buffer[128];
    char line[LINE_SIZE];
} line_reader;

static bool open_lines(line_reader *in, const limb64_files *files, const char *path)
{
    limb64_memset(in, 0, sizeof *in);
    in->files = files;
    in->file = files->open(path);
    return in->file >= 0;
}

/* Reads the next whole line into in->line. One that is too long for it comes out empty. */
static bool next_line(line_reader *in)
{
    for (size_t len = 0;; len++) {
        if (in->next == in->end) {
            long got = in->files->read(in->file, in->buffer, sizeof in->buffer);
            if (got <= 0)
                return false;
            in->next = 0;
            in->end = (size_t)got;
        }
        unsigned char c = in->buffer[in->next++];
        if (c == '\n') {
            in->line[len < LINE_SIZE ? len : 0] = '\0';
            return true;
        }
        if (len < LINE_SIZE)
            in->line[len] = (char)c;
    }
}

static bool first_line(line_reader *in, const limb64_files *files, const char *path)
{
    if (!open_lines(in, files, path))
        return false;
    bool found = next_line(in);
    files->close(in->file);
    return found;
}

/* Is all of `text` a number up to `max`, in decimal or with 0x? */
static bool parse_number(const char *text, uint32_t max, uint32_t *number)
{
    unsigned base = 10;
    uint64_t value = 0;

    if (text[0] == '0' && text[1] == 'x') {
        base = 16;
        text += 2;
    }
    do {
        unsigned digit = base;
        if (*text >= '0' && *text <= '9')
            digit = (unsigned)(*text - '0');
        else if (*text >= 'a' && *text <= 'f')
            digit = (unsigned)(*text - 'a') + 10;
        value = value * base + digit;
        if (digit >= base || value > max)
            return false;
    } while (*++text);
    *number = (uint32_t)value;
    return true;
}

/* One more than the last number of a list such as "0-3,8-11". */
static unsigned cpu_bound(line_reader *in, const limb64_files *files)
{
    uint32_t last;

    if (!first_line(in, files, SYSFS_CPUS "possible"))
        return GUESSED_CPUS;
    const char *number = in->line;
    for (const char *c = in->line; *c; c++)
        if (*c == '-' || *c == ',')
            number = c + 1;
    return parse_number(number, MAX_CPUS - 1, &last) ? last + 1 : GUESSED_CPUS;
}

static size_t each_in_sysfs(const limb64_files *files, limb64_cpu_visitor *visit, void *context)
{
    line_reader in;
    char path[sizeof SYSFS_CPUS "cpu4095" SYSFS_MIDR] = SYSFS_CPUS "cpu";
    size_t count = 0;

    for (unsigned cpu = 0, bound = cpu_bound(&in, files); cpu < bound; cpu++) {
        char *end = path + sizeof SYSFS_CPUS "cpu" - 1;
        uint32_t midr;

        for (unsigned power = 1000; power > 0; power /= 10)
            if (cpu >= power || power == 1)
                *end++ = (char)('0' + cpu / power % 10);
        limb64_memcpy(end, SYSFS_MIDR, sizeof SYSFS_MIDR);

        /* An offline CPU has no such file. */
        if (first_line(&in, files, path) && parse_number(in.line, UINT32_MAX, &midr) && midr != 0) {
            visit(context, cpu, midr);
            count++;
        }
    }
    return count;
}

/* Is `line` "<key> : <number up to max>"? */
static bool parse_entry(const char *line, const char *key, uint32_t max, uint32_t *number)
{
    while (*key)
        if (*line++ != *key++)
            return false;
    while (*line == ' ' || *line == '\t')
        line++;
    if (*line++ != ':')
        return false;
    while (*line == ' ')
        line++;
    return parse_number(line, max, number);
}

/* Each CPU has a block that starts with its number and ends with its revision. Before Linux 3.19
 * one block followed all the numbers, and only the last CPU is then listed. */
static size_t each_in_cpuinfo(const limb64_files *files, limb64_cpu_visitor *visit, void *context)
{
    enum { ABSENT = 0x10000 };
    line_reader in;
    uint32_t cpu = ABSENT, implementer = ABSENT, part = ABSENT, variant = 0, revision;
    size_t count = 0;

    if (!open_lines(&in, files, "/proc/cpuinfo"))
        return 0;
    while (next_line(&in)) {
        if (parse_entry(in.line, "processor", MAX_CPUS - 1, &cpu)) {
            implementer = part = ABSENT;
            variant = 0;
        }
        parse_entry(in.line, "CPU implementer", 0xff, &implementer);
        parse_entry(in.line, "CPU variant", 0xf, &variant);
        parse_entry(in.line, "CPU part", 0xfff, &part);
        if (parse_entry(in.line, "CPU revision", 0xf, &revision) && cpu != ABSENT &&
            implementer != ABSENT && part != ABSENT) {
            /* The architecture field is 0xf on every 64-bit core. */
            visit(context, cpu,
                  LIMB64_CPU_KIND_OF(implementer, part) | variant << 20 | 0xf0000 | revision);
            cpu = ABSENT;
            count++;
        }
    }
    files->close(in.file);
    return count;
}

typedef struct {
    const limb64_affinity *allowed; /* may be NULL */
    uint32_t own, features, leader, allowed_leader;
    bool has_own, from_sysfs;
} survey;

static bool is_allowed(const limb64_affinity *allowed, unsigned cpu)
{
    return allowed && cpu < 8 * sizeof allowed->bits && allowed->bits[cpu / 64] >> cpu % 64 & 1;
}

static void survey_cpu(void *context, unsigned cpu, uint32_t midr)
{
    survey *s = context;
    s->leader = limb64_cpu_leader(s->leader, midr);
    if (is_allowed(s->allowed, cpu))
        s->allowed_leader = limb64_cpu_leader(s->allowed_leader, midr);
    if (limb64_cpu_class(midr, s->features) == LIMB64_CLASS_IN_ORDER)
        s->features |= LIMB64_CPU_VARIABLE_MULTIPLY;
    s->has_own |= LIMB64_CPU_KIND(midr) == LIMB64_CPU_KIND(s->own);
}

/* Is there a list to be believed? */
static bool take_survey(survey *s, const limb64_files *files)
{
    s->has_own = s->own == 0;
    s->from_sysfs = each_in_sysfs(files, survey_cpu, s) > 0;
    return (s->from_sysfs || each_in_cpuinfo(files, survey_cpu, s) > 0) && s->has_own;
}

size_t limb64_cpu_linux_each(const limb64_files *files, uint32_t own, limb64_cpu_visitor *visit,
                             void *context)
{
    survey s = {.own = own};
    if (!take_survey(&s, files))
        return 0;
    return (s.from_sysfs ? each_in_sysfs : each_in_cpuinfo)(files, visit, context);
}

uint32_t limb64_cpu_linux_leader(const limb64_files *files, uint32_t own,
                                 const limb64_affinity *allowed, uint32_t *features)
{
    survey s = {.allowed = allowed, .own = own, .features = *features};
    if (!take_survey(&s, files))
        return own;
    *features = s.features;
    return s.allowed_leader ? s.allowed_leader : s.leader;
}
