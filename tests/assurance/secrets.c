/* The two checks that no secret steers a branch or an address, Memcheck's and equal traces, and
 * the check that none reaches a 64-bit multiplication.
 *
 * The tools are slow, so another run of this program prepares the workloads and pipes their states
 * in. The program is static, and so a state's pointers hold in both runs. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

#include "core/secret/guard.h"
#include "tests/assurance/assure.h"
#include "tests/assurance/declassify.h"
#include "tests/assurance/kernels.h"
#include "tests/assurance/trace.h"

static struct {
    size_t index;
    limb64_strategy_id strategy;
    workload_state inputs, other_inputs;
} job;

static workload_state state;
static workload_span spans[WORKLOAD_MAX_SECRETS];
static size_t span_count;

static _Alignas(64) unsigned char memory[KERNEL_MAX_OPERANDS][KERNEL_MAX_BYTES];
static unsigned char *const buffers[] = {memory[0], memory[1], memory[2], memory[3],
                                         memory[4], memory[5], memory[6]};

/* Code may branch on what it has declassified. So the first traced run records those bytes, and
 * later runs are handed the same ones in place of their own. */
static struct {
    bool on;
    unsigned char replaying; /* a mask, so that recording leaves the same trace */
    size_t used;
    unsigned char bytes[1 << 17];
} tape;

static void give_up(const char *why)
{
    fprintf(stderr, "assure: %s\n", why);
    exit(2);
}

void assurance_declassify(const void *buf, size_t len)
{
    unsigned char *bytes = (unsigned char *)buf;

    (void)VALGRIND_MAKE_MEM_DEFINED(buf, len);
    if (!tape.on)
        return;
    if (len > sizeof tape.bytes - tape.used)
        give_up("one run declassifies too much");
    for (size_t i = 0; i < len; i++, tape.used++) {
        bytes[i] ^= (bytes[i] ^ tape.bytes[tape.used]) & tape.replaying;
        tape.bytes[tape.used] = bytes[i];
    }
}

static void send(const void *data, size_t size)
{
    if (fwrite(data, size, 1, stdout) != 1)
        give_up("cannot write the states");
}

static bool receive(void *data, size_t size)
{
    return fread(data, size, 1, stdin) == 1;
}

static void prepare_states(bool two)
{
    uint32_t core[2];
    limb64_cpu_get(&core[0], &core[1]);
    send(core, sizeof core);

    for (job.index = 0; any_workload(job.index); job.index++) {
        const workload *w = any_workload(job.index);
        for (job.strategy = 1; job.strategy < LIMB64_STRATEGY_END; job.strategy++) {
            if (!w->secrets || !workload_is_selected(w, job.strategy))
                continue;
            begin_case(w->name, limb64_strategy_label(job.strategy));
            if (workload_prepare(w, &job.inputs, job.strategy, 1) != 0 ||
                (two && workload_prepare(w, &job.other_inputs, job.strategy, 2) != 0))
                report("cannot be prepared", "");
            send(&job, sizeof job);
        }
    }
}

void prepare_one_state(void)
{
    prepare_states(false);
}

void prepare_two_states(void)
{
    prepare_states(true);
}

/* Valgrind hides features, such as ADX, that it can run. So the core is the one that prepared. */
static void walk(void (*check_kernel)(const spy *, const kernel *),
                 void (*check_workload)(const workload *))
{
    uint32_t core[2];
    kernel k;

    if (!receive(core, sizeof core))
        give_up("there are no states on standard input");
    limb64_cpu_set(core[0], core[1]);
    limb64_guard_leave(limb64_guard_enter()); /* a program's first guard does more than the rest */

    for (const spy *s = spies; s->name; s++) {
        if (check_kernel && s->kind != SPY_PUBLIC && kernel_is_selected(s->name) &&
            kernel_describe(&k, s->name) && k.can_run) {
            begin_case(s->name, NULL);
            check_kernel(s, &k);
        }
    }
    while (receive(&job, sizeof job)) {
        const workload *w = any_workload(job.index);
        span_count = w->secrets(&job.inputs, spans);
        if (span_count == 0 && !(w->calls && w->calls[0]))
            continue;
        begin_case(w->name, limb64_strategy_label(job.strategy));
        if (span_count == 0)
            report("names calls that take a secret, but no secret", "");
        check_workload(w);
    }
}

/* A static C library draws errors of its own, so only those within a case count. */
static unsigned start_counting_errors(void)
{
    VALGRIND_ENABLE_ERROR_REPORTING;
    return VALGRIND_COUNT_ERRORS;
}

static void report_errors_since(unsigned before)
{
    VALGRIND_DISABLE_ERROR_REPORTING;
    if (VALGRIND_COUNT_ERRORS != before)
        report("draws an error from Memcheck", "");
}

static void memcheck_kernel(const spy *s, const kernel *k)
{
    for (size_t i = 0; i < KERNEL_MAX_OPERANDS; i++) {
        fill_randomly(buffers[i], k->operands[i].size, i);
        if (k->operands[i].secret)
            (void)VALGRIND_MAKE_MEM_UNDEFINED(buffers[i], k->operands[i].size);
    }
    unsigned before = start_counting_errors();
    kernel_call(k, s->function, buffers);
    report_errors_since(before);
}

static void memcheck_workload(const workload *w)
{
    state = job.inputs;
    for (size_t i = 0; i < span_count; i++)
        (void)VALGRIND_MAKE_MEM_UNDEFINED((char *)&state + spans[i].offset, spans[i].size);
    unsigned before = start_counting_errors();
    if (w->run(&state) != 0) /* a status that depends on a secret is an error too */
        report("fails", "");
    report_errors_since(before);
}

void check_with_memcheck(void)
{
    if (!RUNNING_ON_VALGRIND)
        give_up("this mode needs Memcheck");
    VALGRIND_DISABLE_ERROR_REPORTING;
    walk(memcheck_kernel, memcheck_workload);
}

static int hashes[2]; /* a pipe from the plugin */

/* Out of line, so that every trace starts and ends at the same place. */
static __attribute__((noinline)) uint64_t trace(const workload *w, const spy *s, const kernel *k)
{
    uint64_t hash;
    int status = 0;

    syscall(TRACE_BEGIN);
    if (w)
        status = w->run(&state);
    else if (s)
        kernel_call(k, s->function, buffers);
    syscall(TRACE_END, hashes[1]);
    if (read(hashes[0], &hash, sizeof hash) != sizeof hash)
        give_up("this mode needs the plugin");
    if (status != 0)
        report("fails", "");
    return hash;
}

typedef enum { FIRST_SECRET, OTHER_SECRET, ALL_ZEROS, ALL_ONES, VARIANTS } variant;

static void trace_kernel(const spy *s, const kernel *k)
{
    uint64_t hash[VARIANTS];

    for (variant v = FIRST_SECRET; v < VARIANTS; v++) {
        for (size_t i = 0; i < KERNEL_MAX_OPERANDS; i++) {
            const operand *op = &k->operands[i];
            fill_randomly(buffers[i], op->size, op->secret ? i + 8 * (size_t)v : i);
            if (op->secret && v >= ALL_ZEROS)
                memset(buffers[i], v == ALL_ZEROS ? 0 : 0xff, op->size);
        }
        hash[v] = trace(NULL, s, k);
        if (hash[v] != hash[FIRST_SECRET])
            report("leaves a trace that depends on a secret", "");
    }
}

/* Only the secrets change from run to run: the public inputs stay the first state's. */
static void compare_runs(const workload *w, uint64_t (*observe)(const workload *),
                         const char *fault)
{
    uint64_t hash[VARIANTS];

    for (variant v = FIRST_SECRET; v <= (w->whole ? OTHER_SECRET : ALL_ZEROS); v++) {
        state = job.inputs;
        for (const workload_span *span = spans; span < spans + span_count; span++) {
            if (v == OTHER_SECRET)
                memcpy((char *)&state + span->offset, (char *)&job.other_inputs + span->offset,
                       span->size);
            else if (v == ALL_ZEROS)
                memset((char *)&state + span->offset, 0, span->size);
        }
        if (v == OTHER_SECRET && memcmp((char *)&state, (char *)&job.inputs, sizeof state) == 0)
            report("has the same secrets for every seed", "");
        tape.used = 0;
        tape.replaying = v == FIRST_SECRET ? 0 : 0xff;
        hash[v] = observe(w);
        if (hash[v] != hash[FIRST_SECRET])
            report(fault, "");
    }
}

static uint64_t trace_of(const workload *w)
{
    return trace(w, NULL, NULL);
}

static void trace_workload(const workload *w)
{
    compare_runs(w, trace_of, "leaves a trace that depends on a secret");
}

void check_traces(void)
{
    if (pipe2(hashes, O_NONBLOCK) != 0)
        give_up("cannot open a pipe");
    tape.on = true;
    walk(trace_kernel, trace_workload);
}

static uint64_t factors_of(const workload *w)
{
    (void)take_hash_of_factors();
    if (w->run(&state) != 0)
        report("fails", "");
    return take_hash_of_factors();
}

static void watch_workload(const workload *w)
{
    compare_runs(w, factors_of, "gives a secret to a 64-bit multiplication");
}

void check_multiplies(void)
{
    if (!watch_multiplies())
        give_up("this mode needs AArch64, and code that it may write to");
    tape.on = true;
    walk(NULL, watch_workload);
}
