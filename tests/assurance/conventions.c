/* Checks that every assembly function keeps the calling convention and stays inside its buffers and
 * its frame, and that each workload makes the calls that it names, under DIT. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "tests/assurance/assure.h"
#include "tests/assurance/kernels.h"

_Static_assert(offsetof(spy, function) == SPY_FUNCTION && offsetof(spy, kind) == SPY_KIND &&
                   offsetof(spy, called_at) == SPY_CALLED_AT &&
                   offsetof(spy_registers, stack) == STATE_STACK &&
                   offsetof(spy_registers, before) == STATE_BEFORE &&
                   offsetof(spy_registers, after) == STATE_AFTER &&
                   offsetof(spy_registers, caller) == STATE_CALLER,
               "the spies know the layout");

enum { ROUNDS = 8, MAX_CALLS = 128 };

spy_registers spy_state;

void spy_inspect(const spy *s)
{
#if defined(__aarch64__)
    static const char *const kept[] = {"x18", "x19", "x20", "x21", "x22", "x23", "x24",
                                       "x25", "x26", "x27", "x28", "x29", "v8",  "v9",
                                       "v10", "v11", "v12", "v13", "v14", "v15", "sp"};
#else
    static const char *const kept[] = {"rbx", "rbp", "r12", "r13", "r14", "r15", "sp"};
#endif
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        if (spy_state.before[i] != spy_state.after[i]) {
            begin_case(s->name, NULL);
            report("changes ", kept[i]);
            exit(1);
        }
    }
}

static void protect(void *start, size_t size, int access)
{
    if (mprotect(start, size, access) != 0) {
        perror("assure: mprotect");
        exit(2);
    }
}

/* KERNEL_MAX_BYTES of memory, between two areas that cannot be touched. */
static unsigned char *fenced_area(size_t size)
{
    unsigned char *area = mmap(NULL, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    protect(area + size, size, PROT_READ | PROT_WRITE);
    return area + size;
}

/* Buffers touch the lower fence in one round, and the upper one in the next. */
static void check_kernel(const spy *s)
{
    static unsigned char *areas[KERNEL_MAX_OPERANDS];
    unsigned char *buffers[KERNEL_MAX_OPERANDS];
    kernel k;

    begin_case(s->name, NULL);
    if (!kernel_describe(&k, s->name)) {
        if (s->kind == SPY_ASSEMBLY)
            report("is never exercised: ", "give its operands in tests/assurance/kernels.c");
        return;
    }
    if (!k.can_run) {
        report("is never exercised: ", "this CPU cannot run it");
        return;
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < KERNEL_MAX_OPERANDS; i++) {
            size_t size = k.operands[i].size;
            if (!areas[i])
                areas[i] = fenced_area(KERNEL_MAX_BYTES);
            buffers[i] = round % 2 ? areas[i] + KERNEL_MAX_BYTES - size : areas[i];
            protect(areas[i], KERNEL_MAX_BYTES, PROT_READ | PROT_WRITE);
            fill_randomly(buffers[i], size, i + 8 * (size_t)round);
            if (!k.operands[i].written)
                protect(areas[i], KERNEL_MAX_BYTES, PROT_READ);
        }
        fill_randomly((unsigned char *)spy_state.before, sizeof spy_state.before, ~round);
        kernel_call(&k, s->entry, buffers);
    }
}

/* The calls that the running workload names. */
static struct {
    spy *spy;
    bool set_dit;
} calls[MAX_CALLS];
static size_t call_count;
static int open_guards;

unsigned real_guard_enter(void) __asm__("__real_limb64_guard_enter");
unsigned watch_guard_enter(void) __asm__("__wrap_limb64_guard_enter");
void real_guard_leave(unsigned state) __asm__("__real_limb64_guard_leave");
void watch_guard_leave(unsigned state) __asm__("__wrap_limb64_guard_leave");

/* The guard is credited to the named call that began last. */
unsigned watch_guard_enter(void)
{
    size_t last = 0;
    for (size_t i = 1; i < call_count; i++)
        if (calls[i].spy->called_at > calls[last].spy->called_at)
            last = i;
    calls[last].set_dit |= call_count > 0 && calls[last].spy->called_at != 0;
    open_guards++;
    return real_guard_enter();
}

void watch_guard_leave(unsigned state)
{
    open_guards--;
    real_guard_leave(state);
}

static void expect_call(const char *name)
{
    spy *s = spies;
    while (s->name && (s->kind != SPY_PUBLIC || strcmp(s->name, name) != 0))
        s++;
    if (!s->name || call_count == MAX_CALLS) {
        report(s->name ? "names too many calls, from " : "names what is no public call: ", name);
        return;
    }
    s->called_at = 0;
    calls[call_count].spy = s;
    calls[call_count++].set_dit = false;
}

static void check_workload(const workload *w, limb64_strategy_id strategy)
{
    static workload_state state;

    begin_case(w->name, limb64_strategy_label(strategy));
    int status = workload_prepare(w, &state, strategy, 1);
    for (const char *const *name = w->calls; name && *name; name++)
        expect_call(*name);
    if (status != 0 || w->run(&state) != 0)
        report("fails", "");
    for (size_t i = 0; i < call_count; i++) {
        if (calls[i].spy->called_at == 0)
            report("never calls ", calls[i].spy->name);
        else if (!calls[i].set_dit)
            report("finds no DIT guard in ", calls[i].spy->name);
    }
    if (open_guards != 0)
        report("leaves a DIT guard open", "");
    call_count = 0;
    open_guards = 0;
}

void check_conventions(void)
{
#if defined(__aarch64__)
    extern char library_start[], library_end[];
    protect(library_start, (uintptr_t)library_end - (uintptr_t)library_start,
            PROT_READ | PROT_EXEC | PROT_BTI);
#endif
    /* The caller's frame would begin at the fence. Wiping after ML-DSA-87 goes deepest. */
    const size_t stack_bytes = (size_t)128 * 1024;
    spy_state.stack = fenced_area(stack_bytes) + stack_bytes;
    fill_randomly((unsigned char *)spy_state.before, sizeof spy_state.before, 0);

    for (const spy *s = spies; s->name; s++)
        if (s->kind != SPY_PUBLIC && kernel_is_selected(s->name))
            check_kernel(s);
    for (size_t i = 0; any_workload(i); i++)
        for (limb64_strategy_id strategy = 1; strategy < LIMB64_STRATEGY_END; strategy++)
            if (workload_is_selected(any_workload(i), strategy))
                check_workload(any_workload(i), strategy);
}
