/* The AArch64 half of model.py. Inputs are prepared in a run of their own, outside armcost, where
 * that is many times faster; the program is static, so a state's pointers hold in the next run. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/armcost/armcost.h"
#include "tools/workloads/workloads.h"

enum { SEED = 1 };

static workload_state state;

static bool is_modelled(size_t i)
{
    return i < workload_count() || workload_get_with_extras(i)->modelled_without != 0;
}

static const workload *find(const char *name)
{
    for (size_t i = 0; workload_get_with_extras(i); i++)
        if (is_modelled(i) && strcmp(workload_get_with_extras(i)->name, name) == 0)
            return workload_get_with_extras(i);
    return NULL;
}

/* A line per workload: name, field, scheme or "-", length, built-in choice, and each strategy with
 * its operations per run. */
static int list(void)
{
    uint32_t midr, features;

    limb64_cpu_get(&midr, &features);
    printf("%s\n", limb64_version());
    for (size_t i = 0; workload_get_with_extras(i); i++) {
        const workload *w = workload_get_with_extras(i);

        if (!is_modelled(i))
            continue;
        printf("%s %s %s %s %s", w->name, limb64_field_label(w->field), w->scheme ? w->scheme : "-",
               w->quick ? "quick" : "long",
               limb64_strategy_label(limb64_choice_builtin(w->field, midr)));
        for (limb64_strategy_id s = 1; s < LIMB64_STRATEGY_END; s++)
            if (workload_available(w, s))
                printf(" %s=%u", limb64_strategy_label(s), workload_operations(w, s));
        printf("\n");
    }
    return 0;
}

static int fail(const workload *w, const char *why)
{
    fprintf(stderr, "%s: %s\n", w->name, why);
    return 1;
}

static int prepare(const workload *w, const char *strategy)
{
    int status = workload_prepare(w, &state, limb64_strategy_find(strategy), SEED);
    if (status != 0)
        return fail(w, limb64_strerror(status));
    return fwrite(&state, sizeof state, 1, stdout) == 1 ? 0 : fail(w, "cannot write the state");
}

/* armcost's line, then the canonical result. */
static int measure(const workload *w, int runs)
{
    int (*run)(workload_state *) = w->run;
    unsigned char result[WORKLOAD_MAX_RESULT];
    uint32_t midr, features;
    int status = 0;

    if (fread(&state, sizeof state, 1, stdin) != 1)
        return fail(w, "cannot read the state");
    if (w->modelled_without && limb64_cpu_get(&midr, &features) == 0)
        limb64_cpu_set(midr, features & ~w->modelled_without);
    (void)limb64_choice_current(w->field); /* keeps core detection out of the cost */
    ARMCOST(w->name, runs, status |= run(&state));
    if (status != 0)
        return fail(w, limb64_strerror(status));
    for (size_t i = 0, len = w->result(&state, result); i < len; i++)
        printf("%02x", result[i]);
    printf("\n");
    return 0;
}

int main(int argc, char **argv)
{
    const workload *w = argc == 4 ? find(argv[2]) : NULL;

    if (argc == 2 && strcmp(argv[1], "list") == 0)
        return list();
    if (w && strcmp(argv[1], "prepare") == 0)
        return prepare(w, argv[3]);
    if (w && strcmp(argv[1], "measure") == 0)
        return measure(w, (int)strtol(argv[3], NULL, 10));
    fputs("This program serves tools/perf/model/model.py. Its arguments are one of\n"
          "  list\n  prepare WORKLOAD STRATEGY >STATE\n  measure WORKLOAD RUNS <STATE\n",
          stderr);
    return 2;
}
