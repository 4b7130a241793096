#include "tools/workloads/workloads.h"

#include <string.h>

#include "tools/workloads/families.h"

#define ADDRESS(name) &(name),
#define IS_BUILT(NAME, name) LIMB64_FIELD_ON_##NAME,

enum { MAX_WORKLOADS = 1024 };

/* The compared workloads, then the extra ones. Filled on first use, as callers ask in loops. */
static struct {
    const workload *members[MAX_WORKLOADS];
    size_t compared, all;
    bool filled;
} list;

static void append(const workload_family *const *families)
{
    static const bool built[LIMB64_FIELD_COUNT] = {LIMB64_FIELDS(IS_BUILT)};

    for (limb64_field_id field = 0; field < LIMB64_FIELD_COUNT; field++) {
        for (const workload_family *const *family = families; built[field] && *family; family++) {
            for (size_t j = 0; j < (*family)->count; j++) {
                if (list.all == MAX_WORKLOADS)
                    __builtin_trap();
                if ((*family)->members[j].field == field)
                    list.members[list.all++] = &(*family)->members[j];
            }
        }
    }
}

size_t workload_count(void)
{
    static const workload_family *const compared[] = {WORKLOAD_FAMILIES(ADDRESS) NULL};
    static const workload_family *const extras[] = {WORKLOAD_EXTRA_FAMILIES(ADDRESS) NULL};

    if (!list.filled) {
        append(compared);
        list.compared = list.all;
        append(extras);
        list.filled = true;
    }
    return list.compared;
}

const workload *workload_get(size_t i)
{
    return i < workload_count() ? list.members[i] : NULL;
}

const workload *workload_get_with_extras(size_t i)
{
    return i < workload_count() || i < list.all ? list.members[i] : NULL;
}

const workload *workload_find(const char *name)
{
    for (size_t i = 0; workload_get(i); i++)
        if (strcmp(workload_get(i)->name, name) == 0)
            return workload_get(i);
    return NULL;
}

bool workload_available(const workload *w, limb64_strategy_id strategy)
{
    return limb64_choice_available(w->field, strategy);
}

unsigned workload_operations(const workload *w, limb64_strategy_id strategy)
{
    if (!w->per_lane)
        return w->calls_in_a_run ? w->calls_in_a_run : 1;
    return limb64_field_get(w->field)->kernels[strategy]->form == LIMB64_FORM_DIGITS ? 2 : 1;
}

static int prepare(const workload *w, workload_state *state, limb64_strategy_id strategy,
                   uint64_t seed, bool alike)
{
    if (!workload_available(w, strategy))
        return LIMB64_ERR_STRATEGY_UNAVAILABLE;
    memset(state, 0, sizeof *state);
    if (alike && w->share_public_values)
        w->share_public_values(state);
    return w->prepare(w, state, strategy, seed);
}

int workload_prepare(const workload *w, workload_state *state, limb64_strategy_id strategy,
                     uint64_t seed)
{
    return prepare(w, state, strategy, seed, false);
}

int workload_prepare_alike(const workload *w, workload_state *state, limb64_strategy_id strategy,
                           uint64_t seed)
{
    return prepare(w, state, strategy, seed, true);
}

limb64_strategy_id workload_dissenter(const workload *w, uint64_t seed)
{
    unsigned char expected[WORKLOAD_MAX_RESULT], got[WORKLOAD_MAX_RESULT];
    size_t expected_len = 0;
    workload_state state;

    for (limb64_strategy_id strategy = 1; strategy < LIMB64_STRATEGY_END; strategy++) {
        if (!workload_available(w, strategy))
            continue;
        if (workload_prepare(w, &state, strategy, seed) != 0 || w->run(&state) != 0)
            return strategy;
        size_t len = w->result(&state, got);
        if (expected_len == 0) {
            memcpy(expected, got, len);
            expected_len = len;
        }
        if (len == 0 || len != expected_len || memcmp(got, expected, len) != 0)
            return strategy;
    }
    return 0;
}
