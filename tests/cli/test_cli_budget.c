/* Where the budget of `limb64 compare` goes on a Raspberry Pi 3. The real measuring code runs on a
 * fake clock, which each workload moves on by its Cortex-A53 cycles in the model's record. This
 * file stands in for counter.c, workloads.c and yardstick.c, which the linker then leaves out. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"
#include "tools/cli/machine/counter.h"
#include "tools/cli/measure/measure.h"
#include "tools/cli/measure/plan.h"
#include "tools/cli/measure/yardstick.h"
#include "tools/cli/results/uses.h"
#include "tools/cli/results/verdict.h"

#define PI3_HERTZ 1.2e9
#define DEFAULT_BUDGET 45.0
enum { A53 = 0x410fd034, A72 = 0x410fd083, MOST_WORKLOADS = 1024 };

/* What the record lacks is guessed on the slow side, as a multiple of its dearest figure for that
 * workload: `portable`, the other strategies, and Mbed TLS. */
enum { PORTABLE_TIMES = 5, OTHER_TIMES = 2, MBEDTLS_TIMES = 30 };

typedef struct {
    workload w;
    char name[NAME_SIZE];
    double cycles[LIMB64_STRATEGY_END], dearest;
} recorded;

static recorded record[MOST_WORKLOADS];
static size_t record_count;
static bool field_has[LIMB64_FIELD_COUNT][LIMB64_STRATEGY_END];

static struct {
    double wall, own, research; /* in seconds */
    double hertz;
    double busy_from; /* after this moment, other programs take two thirds of the core */
} fake;

static void spend(double cycles, bool research)
{
    const double own = cycles / fake.hertz, wall = fake.wall > fake.busy_from ? 3 * own : own;
    fake.own += own;
    fake.wall += wall;
    fake.research += research ? wall : 0;
}

double wall_seconds(void)
{
    return fake.wall;
}

double thread_seconds(void)
{
    return fake.own;
}

double reference_seconds(void)
{
    spend(1.3e6, false);
    return 1e-4;
}

void counter_open(counter *c, const char *root, int cpu, const char *refusal)
{
    (void)root, (void)cpu, (void)refusal;
    *c = (counter){.has_cycles = true};
}

void counter_close(counter *c)
{
    (void)c;
}

reading counter_start(const counter *c)
{
    (void)c;
    return (reading){(uint64_t)(fake.own * 1e9), (uint64_t)(fake.own * fake.hertz), 0};
}

reading counter_stop(counter *c, reading start)
{
    const reading now = counter_start(c);
    return (reading){now.nanoseconds - start.nanoseconds, now.cycles - start.cycles, 0};
}

/* A state holds the cycles of a run, and whether they are research. */
static int run(workload_state *state)
{
    spend((double)state->field.a[0], state->field.a[1] != 0);
    return 0;
}

static size_t result(const workload_state *state, unsigned char out[WORKLOAD_MAX_RESULT])
{
    (void)state;
    out[0] = 1;
    return 1;
}

bool workload_available(const workload *w, limb64_strategy_id strategy)
{
    return strategy == LIMB64_STRATEGY_PORTABLE || field_has[w->field][strategy];
}

unsigned workload_operations(const workload *w, limb64_strategy_id strategy)
{
    (void)w, (void)strategy;
    return 1;
}

/* Preparing a whole operation costs two runs, unless it starts from nothing. */
int workload_prepare(const workload *w, workload_state *state, limb64_strategy_id strategy,
                     uint64_t seed)
{
    const recorded *r = (const recorded *)w;
    const double guess =
        r->dearest * (strategy == LIMB64_STRATEGY_PORTABLE ? PORTABLE_TIMES : OTHER_TIMES);
    (void)seed;
    state->field.a[0] = (uint64_t)(r->cycles[strategy] > 0 ? r->cycles[strategy] : guess);
    state->field.a[1] = use_is_research(limb64_field_label(w->field));
    for (int i = 0; i < 2 && w->whole && strstr(w->name, "keygen") == NULL; i++)
        run(state);
    return 0;
}

const char *yardstick_version(void)
{
    return "0";
}

yardstick *yardstick_open(const workload *w, const workload_state *state)
{
    const main_operation *shown = main_operation_of(w->name);
    (void)state;
    return shown != NULL && shown->use == USE_TLS
               ? (yardstick *)&record[(const recorded *)w - record]
               : NULL;
}

bool yardstick_run(yardstick *y)
{
    spend(((const recorded *)y)->dearest * (double)MBEDTLS_TIMES, false);
    return true;
}

void yardstick_close(yardstick *y)
{
    (void)y;
}

static recorded *find_or_add(const char *name)
{
    if (record_count > 0 && strcmp(record[record_count - 1].name, name) == 0)
        return &record[record_count - 1];
    assert_true(record_count < MOST_WORKLOADS);
    recorded *r = &record[record_count++];
    text_format(r->name, sizeof r->name, "%s", name);
    r->w = (workload){.name = r->name, .run = run, .result = result};
    while (strncmp(name, limb64_field_label(r->w.field), strcspn(name, "/")) != 0 ||
           limb64_field_label(r->w.field)[strcspn(name, "/")] != '\0')
        assert_true(++r->w.field < LIMB64_FIELD_COUNT);
    return r;
}

/* A Pi 3 lacks PMULL. The record does not say what is a whole operation, so its length tells. */
static int read_record(void **state)
{
    char line[256], name[NAME_SIZE], label[NAME_SIZE], a53[NAME_SIZE];
    FILE *in = fopen("tools/perf/model/recorded.csv", "r");
    (void)state;
    assert_non_null(in);
    while (fgets(line, sizeof line, in) != NULL) {
        const char *chosen_on =
            strchr(line, ',') != NULL ? strchr(strchr(line, ',') + 1, ',') : NULL;
        if (chosen_on == NULL || sscanf(line, "%63[^,],%63[^,]", name, label) != 2 ||
            sscanf(strchr(chosen_on + 1, ','), ",%*[0-9.],%63[0-9.]", a53) != 1)
            continue;
        const limb64_strategy_id strategy = limb64_strategy_find(label);
        const double cycles = strtod(a53, NULL);
        recorded *r = find_or_add(name);
        r->dearest = cycles > r->dearest ? cycles : r->dearest;
        r->cycles[strategy] = cycles;
        r->w.whole = r->dearest > 70000 || main_operation_of(name) != NULL;
        field_has[r->w.field][strategy] = strategy != LIMB64_STRATEGY_PMULL;
    }
    return fclose(in);
}

/* With `everything`, as for --details or --output. */
static results run_on(const uint32_t *midrs, size_t kinds, bool everything, double hertz,
                      double busy_from)
{
    static const workload *list[MOST_WORKLOADS];
    static machine m;
    request req = {list, .kinds = {true, true}, .budget = DEFAULT_BUDGET, .quiet = true,
                   .limit_research = true};
    results all = {NULL, 0};

    for (size_t i = 0; i < record_count; i++)
        if (!limb64_field_is_built(record[i].w.field))
            skip();
    for (size_t i = 0; i < record_count; i++)
        if (everything || !record[i].w.whole || main_operation_of(record[i].name) != NULL)
            list[req.workload_count++] = &record[i].w;
    memset(req.strategies, true, sizeof req.strategies);
    m = (machine){.root = "/nonexistent", .cpu_count = kinds};
    for (unsigned i = 0; i < kinds; i++)
        m.cpus[i] = (machine_cpu){i, midrs[i], true};
    machine_group(&m);
    memset(&fake, 0, sizeof fake);
    fake.hertz = hertz;
    fake.busy_from = busy_from;
    assert_int_equal(measure(&all, &m, &req), STATUS_OK);
    print_message("%.1f s, %.1f s of it research; %zu of %zu workloads\n", fake.wall, fake.research,
                  all.cores[0].row_count, req.workload_count);
    assert_true(fake.wall <= DEFAULT_BUDGET);
    assert_true(fake.research < DEFAULT_BUDGET / 4);
    return all;
}

/* Every field has a verdict, and every usable scheme's main operations have that many samples. */
static void assert_decided(results *all, unsigned samples, unsigned research_samples)
{
    for (const core_result *core = all->cores; core < all->cores + all->count; core++) {
        for (size_t i = 0; i < record_count; i++) {
            const main_operation *shown = main_operation_of(record[i].name);
            const row *r = results_find_row(core, record[i].name);
            row total;
            assert_true(verdict_field_total(&total, core, limb64_field_label(record[i].w.field)));
            if (shown == NULL)
                continue;
            if ((r != NULL ? r->entries[0].cost.samples : 0) <
                (shown->use == USE_RESEARCH ? research_samples : samples))
                fail_msg("%s has too few samples", shown->workload);
            assert_true(shown->use != USE_TLS || (r != NULL && r->mbedtls.samples >= samples));
        }
        assert_true(core->megahertz > 0.999e-6 * fake.hertz &&
                    core->megahertz < 1.001e-6 * fake.hertz);
    }
    results_truncate(all, 0);
}

static const uint32_t pi3[] = {A53};

static void a_pi_3_measures_every_main_operation(void **state)
{
    (void)state;
    for (int everything = 0; everything < 2; everything++) {
        results all = run_on(pi3, 1, everything, PI3_HERTZ, DEFAULT_BUDGET);
        assert_true(fake.research < fake.wall / 4);
        assert_true(everything || all.cores[0].warning_count == 0 ||
                    results_has_warning(&all.cores[0], "not-pinned"));
        assert_decided(&all, PLAN_AMPLE_ROUNDS, STATS_MIN_SAMPLES);
    }
}

static void so_does_one_at_half_speed_for_the_usable_schemes(void **state)
{
    (void)state;
    results all = run_on(pi3, 1, true, PI3_HERTZ / 2, DEFAULT_BUDGET);
    assert_decided(&all, PLAN_SOUND_ROUNDS, 0);
}

static void so_does_one_that_gets_busy_after_the_plan_is_made(void **state)
{
    (void)state;
    results all = run_on(pi3, 1, true, PI3_HERTZ, 16);
    assert_true(results_has_warning(&all.cores[0], "busy"));
    assert_decided(&all, PLAN_SOUND_ROUNDS, 0);
}

static void so_do_two_kinds_of_core_that_slow(void **state)
{
    static const uint32_t two[] = {A53, A72};
    (void)state;
    results all = run_on(two, 2, true, PI3_HERTZ, DEFAULT_BUDGET);
    assert_int_equal(all.count, 2);
    assert_decided(&all, PLAN_SOUND_ROUNDS, 0);
}

static void a_board_too_slow_for_everything_measures_tls_first(void **state)
{
    (void)state;
    results all = run_on(pi3, 1, false, PI3_HERTZ / 16, DEFAULT_BUDGET);
    assert_true(results_has_warning(&all.cores[0], "incomplete"));
    assert_non_null(results_find_row(&all.cores[0], "x25519/dh-secret"));
    assert_non_null(results_find_row(&all.cores[0], "p256/ecdsa-verify"));
    results_truncate(&all, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pi_3_measures_every_main_operation),
        cmocka_unit_test(so_does_one_at_half_speed_for_the_usable_schemes),
        cmocka_unit_test(so_does_one_that_gets_busy_after_the_plan_is_made),
        cmocka_unit_test(so_do_two_kinds_of_core_that_slow),
        cmocka_unit_test(a_board_too_slow_for_everything_measures_tls_first),
    };
    return cmocka_run_group_tests(tests, read_record, NULL);
}
