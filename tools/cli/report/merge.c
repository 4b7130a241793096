#include "tools/cli/report/merge.h"

#include <string.h>

#include "core/strategy/choice.h"

scale merge_scale(const core_result *core)
{
    if (core->unit == UNIT_CYCLES)
        return SCALE_CYCLES;
    return core->from.emulator[0] != '\0' ? SCALE_EMULATED : SCALE_NANOSECONDS;
}

static void sort_cores(results *all)
{
    for (size_t i = 1; i < all->count; i++) {
        core_result moving = all->cores[i];
        size_t at = i;
        for (; at > 0 && merge_scale(&all->cores[at - 1]) > merge_scale(&moving); at--)
            all->cores[at] = all->cores[at - 1];
        all->cores[at] = moving;
    }
}

/* A new workload stays with its field: after `previous` if that is of the same, or else last. */
static bool add_workload(merged *m, const row *r, const row *previous)
{
    size_t at = m->workload_count;
    bool placed = false;
    for (size_t i = 0; i < m->workload_count; i++) {
        if (strcmp(m->workloads[i]->workload, r->workload) == 0)
            return true;
        if (!placed && strcmp(m->workloads[i]->field, r->field) == 0) {
            at = i + 1;
            placed = previous != NULL && strcmp(m->workloads[i]->workload, previous->workload) == 0;
        }
    }
    if (m->workload_count == MERGE_MAX_WORKLOADS)
        return false;
    for (size_t i = m->workload_count++; i > at; i--)
        m->workloads[i] = m->workloads[i - 1];
    m->workloads[at] = r;
    return true;
}

static limb64_strategy_id rank(const char *strategy)
{
    limb64_strategy_id id = limb64_strategy_find(strategy);
    return id != 0 ? id : LIMB64_STRATEGY_END;
}

static bool add_strategies(strategy_list *list, const row *r)
{
    for (const entry *e = r->entries; e < r->entries + r->count; e++) {
        size_t at = 0;
        while (at < list->count && strcmp(list->names[at], e->strategy) != 0)
            at++;
        if (at < list->count)
            continue;
        if (list->count == MERGE_MAX_STRATEGIES)
            return false;
        for (list->count++; at > 0 && rank(list->names[at - 1]) > rank(e->strategy); at--)
            list->names[at] = list->names[at - 1];
        list->names[at] = e->strategy;
    }
    return true;
}

static void add_label(merged *m, size_t index)
{
    const core_result *core = &m->all->cores[index];
    size_t run = 1;
    for (const core_result *other = m->all->cores; other < core; other++)
        if (strcmp(other->from.board, core->from.board) == 0 &&
            strcmp(other->name, core->name) == 0)
            run++;
    text_format(m->labels[index], sizeof m->labels[index], "%s",
                core->from.board[0] != '\0' ? core->from.board : "No label");
    if (run > 1)
        text_append(m->labels[index], sizeof m->labels[index], " (run %zu)", run);
}

const char *merge(merged *out, results *all)
{
    sort_cores(all);
    *out = (merged){.all = all};
    for (size_t c = 0; c < all->count; c++) {
        add_label(out, c);
        for (size_t i = 0; i < all->cores[c].row_count; i++) {
            const row *r = &all->cores[c].rows[i];
            if (!add_workload(out, r, i > 0 ? r - 1 : NULL))
                return "workloads";
            if (!add_strategies(&out->strategies, r))
                return "strategies";
        }
    }
    return NULL;
}

static merged_field field_at(const merged *m, size_t first)
{
    const char *name = m->workloads[first]->field;
    merged_field field = {name, main_operation_in(name), USE_OTHER, first, first, {.count = 0}};
    for (; field.end < m->workload_count && strcmp(m->workloads[field.end]->field, name) == 0;
         field.end++)
        if (results_is_broken(m->workloads[field.end]->workload))
            field.use = USE_RESEARCH;
    if (field.known != NULL)
        field.use = field.known->use;
    return field;
}

bool merge_next_field(merged_field *field, const merged *m)
{
    size_t at = field->end;
    for (use_id use = field->use; use < USE_COUNT; use++, at = 0) {
        for (; at < m->workload_count; at = field->end) {
            *field = field_at(m, at);
            if (field->use != use)
                continue;
            for (const core_result *c = m->all->cores; c < m->all->cores + m->all->count; c++)
                for (size_t i = 0; i < c->row_count; i++)
                    if (strcmp(c->rows[i].field, field->name) == 0)
                        add_strategies(&field->strategies, &c->rows[i]);
            return true;
        }
    }
    return false;
}
