/* The strategy comparison on bare metal: it times every workload under every strategy by the cycle
 * counter, requires their results to agree, and prints the winners as LIMB64_STRATEGY_HEADER takes
 * them, with the answer by use in a comment after them. Nothing interrupts it, so a figure is
 * simply the least of a few samples. */
#include <string.h>

#include "boards/bare-metal/board.h"
#include "boards/bare-metal/hardware.h"
#include "core/cpu/cpu.h"
#include "core/libc.h"
#include "tools/cli/results/uses.h"
#include "tools/workloads/workloads.h"

#ifndef COMPARE_QUICK
#define COMPARE_QUICK 0
#endif

enum { SEED = 1, SAMPLES = COMPARE_QUICK ? 1 : 5, SHORT_RUNS = COMPARE_QUICK ? 2 : 100 };
enum { PMCR_ON = 0x01, PMCR_64_BITS = 0x40, FILTER_COUNT_AT_EL2 = 1 << 27 };

/* Cycles by strategy, and 0 for one that is not available. */
typedef uint64_t costs[LIMB64_STRATEGY_END];

/* A field is judged by its main operations; failing those by its whole operations, and then by all
 * of its workloads. */
static costs of_main[LIMB64_FIELD_COUNT], of_whole[LIMB64_FIELD_COUNT], of_all[LIMB64_FIELD_COUNT];

enum { MOST_MAIN_OPERATIONS = 70, WORTHWHILE_PERCENT = 3 };
static costs of_operation[MOST_MAIN_OPERATIONS];

static void start_counter(void)
{
    const uint64_t filter = exception_level() == 2 ? FILTER_COUNT_AT_EL2 : 0;
    __asm__ volatile("msr pmccfiltr_el0, %0\n\tmsr pmcntenset_el0, %1\n\tmsr pmcr_el0, %2\n\tisb"
                     :
                     : "r"(filter), "r"((uint64_t)1 << 31), "r"((uint64_t)PMCR_ON | PMCR_64_BITS));
}

static uint64_t read_counter(void)
{
    uint64_t cycles = 0;
    __asm__ volatile("isb\n\tmrs %0, pmccntr_el0" : "=r"(cycles) : : "memory");
    return cycles;
}

static _Noreturn void fail(const workload *w, limb64_strategy_id strategy, const char *why)
{
    board_write("\nFAILED: ");
    board_write(w->name);
    board_write(" under ");
    board_write(limb64_strategy_label(strategy));
    board_write(": ");
    board_write(why);
    board_write("\n");
    board_exit(1);
}

/* The cycles of one operation. It leaves the result in `state`. */
static uint64_t measure(const workload *w, workload_state *state, limb64_strategy_id strategy)
{
    const uint64_t runs = w->whole ? 1 : SHORT_RUNS;
    uint64_t least = UINT64_MAX;
    int error = workload_prepare(w, state, strategy, SEED);

    for (unsigned sample = 0; sample < SAMPLES && !error; sample++) {
        const uint64_t start = read_counter();
        for (uint64_t i = 0; i < runs && !error; i++)
            error = w->run(state);
        const uint64_t cycles = read_counter() - start;
        least = cycles < least ? cycles : least;
    }
    if (error)
        fail(w, strategy, limb64_strerror(error));
    if (least == 0)
        fail(w, strategy, "the cycle counter does not run");
    const uint64_t operations = runs * workload_operations(w, strategy);
    return (least + operations - 1) / operations;
}

static void compare(const workload *w)
{
    static workload_state state;
    unsigned char expected[WORKLOAD_MAX_RESULT], got[WORKLOAD_MAX_RESULT];
    size_t expected_len = 0;
    const main_operation *shown = main_operation_of(w->name);

    board_write(w->name);
    board_write(":");
    for (limb64_strategy_id s = 1; s < LIMB64_STRATEGY_END; s++) {
        if (!workload_available(w, s))
            continue;
        const uint64_t cycles = measure(w, &state, s);
        const size_t len = w->result(&state, got);
        if (expected_len == 0) {
            limb64_memcpy(expected, got, len);
            expected_len = len;
        }
        if (len == 0 || len != expected_len || limb64_memcmp(got, expected, len) != 0)
            fail(w, s, "the result differs from the first strategy's");
        of_all[w->field][s] += cycles;
        of_whole[w->field][s] += w->whole ? cycles : 0;
        if (shown != NULL) {
            of_main[w->field][s] += cycles;
            of_operation[shown - main_operation_get(0)][s] = shown->runs * cycles;
        }
        board_write(" ");
        board_write(limb64_strategy_label(s));
        board_write(" ");
        board_write_number(cycles);
    }
    board_write("\n");
}

static const uint64_t *deciding(limb64_field_id field, limb64_strategy_id builtin)
{
    if (of_main[field][builtin] != 0)
        return of_main[field];
    return of_whole[field][builtin] != 0 ? of_whole[field] : of_all[field];
}

/* The built-in choice stays unless another saves 1% of its time. */
static limb64_strategy_id winner(const costs cycles, limb64_strategy_id builtin, uint32_t midr,
                                 bool variable_time)
{
    limb64_strategy_id best = builtin;
    for (limb64_strategy_id s = 1; s < LIMB64_STRATEGY_END; s++)
        if (cycles[s] != 0 && cycles[s] < cycles[best] && 100 * cycles[s] < 99 * cycles[builtin] &&
            (variable_time || limb64_choice_is_constant_time(s, midr)))
            best = s;
    return best;
}

/* "karatsuba-comba" as KARATSUBA_COMBA. */
static void write_as_macro(const char *label)
{
    for (; *label != '\0'; label++) {
        char letter[2] = {*label, '\0'};
        if (*label == '-')
            letter[0] = '_';
        else if (*label >= 'a' && *label <= 'z')
            letter[0] = (char)(*label - 'a' + 'A');
        board_write(letter);
    }
}

/* A strategy whose time depends on secrets on this core is named only in a comment. */
static void write_choice(limb64_field_id field, uint32_t midr)
{
    const limb64_strategy_id builtin = limb64_choice_builtin(field, midr);
    const limb64_strategy_id fastest = winner(deciding(field, builtin), builtin, midr, true),
                             chosen = winner(deciding(field, builtin), builtin, midr, false);
    if (fastest != chosen) {
        board_write("/* Held back, as its time may leak secrets on this core: LIMB64_STRATEGY_");
        write_as_macro(limb64_strategy_label(fastest));
        board_write(" */\n");
    }
    board_write("#define LIMB64_FIXED_STRATEGY_");
    write_as_macro(limb64_field_label(field));
    board_write(" LIMB64_STRATEGY_");
    write_as_macro(limb64_strategy_label(chosen));
    board_write("\n");
}

/* What the winner saves of the built-in choice's cycles, in percent. */
static uint64_t gain(const uint64_t *cycles, limb64_strategy_id builtin, uint32_t midr)
{
    const uint64_t saved = cycles[builtin] - cycles[winner(cycles, builtin, midr, false)];
    return saved == 0 ? 0 : (100 * saved + cycles[builtin] / 2) / cycles[builtin];
}

static void pad(size_t used, size_t columns)
{
    for (; used < columns; used++)
        board_write(" ");
}

static void write_line(const main_operation *shown, const costs cycles, limb64_strategy_id builtin,
                       uint32_t midr)
{
    const limb64_strategy_id best = winner(cycles, builtin, midr, false);
    size_t digits = 1;
    for (uint64_t rest = cycles[best]; rest >= 10; rest /= 10)
        digits++;
    board_write(" *   ");
    board_write(shown->name);
    board_write(" ");
    board_write(shown->does);
    pad(strlen(shown->name) + strlen(shown->does) + digits, 40);
    board_write_number(cycles[best]);
    board_write("  ");
    board_write(limb64_strategy_label(best));
    if (best != builtin) {
        pad(strlen(limb64_strategy_label(best)), 18);
        board_write_number(gain(cycles, builtin, midr));
        board_write("%");
    }
    board_write("\n");
}

static void write_use(use_id use, uint32_t midr)
{
    bool titled = false;
    for (size_t i = 0; main_operation_get(i) != NULL; i++) {
        const main_operation *shown = main_operation_get(i);
        const workload *w = workload_find(shown->workload);
        const limb64_strategy_id builtin = w != NULL ? limb64_choice_builtin(w->field, midr) : 0;
        if (shown->use != use || of_operation[i][builtin] == 0)
            continue;
        if (!titled) {
            board_write(" * ");
            board_write(use_title(use));
            board_write(": ");
            board_write(use_purpose(use));
            board_write("\n");
        }
        titled = true;
        write_line(shown, of_operation[i], builtin, midr);
    }
}

/* It comes last, so that it is what stays on the console. */
static void write_answer(uint32_t midr)
{
    bool worthwhile = false;
    board_write("/*                                      cycles  fastest           gain\n");
    for (use_id use = 0; use < USE_COUNT; use++)
        write_use(use, midr);
    for (limb64_field_id field = 0; field < LIMB64_FIELD_COUNT; field++) {
        const limb64_strategy_id builtin = limb64_choice_builtin(field, midr);
        worthwhile |= !use_is_research(limb64_field_label(field)) &&
                      gain(deciding(field, builtin), builtin, midr) >= WORTHWHILE_PERCENT;
    }
    board_write(
        worthwhile
            ? " * What to do: the lines above beat the built-in choice. Save them in a file,\n"
              " * and build with -DLIMB64_STRATEGY_HEADER=FILE. */\n"
            : " * What to do: nothing, as the built-in choice is right. The lines above fix\n"
              " * it at build time, which makes the firmware smaller. */\n");
}

int main(void)
{
    uint32_t midr = 0, features = 0;
    const char *core = limb64_cpu_get(&midr, &features) == 0 ? limb64_cpu_name(midr) : NULL;

    if (main_operation_get(MOST_MAIN_OPERATIONS) != NULL)
        __builtin_trap();
    board_caches_on();
    start_counter();
    board_write("core: ");
    board_write(core ? core : "unknown");
    board_write("\nCycles per operation. Under an emulator they say nothing about a core.\n");
    for (size_t i = 0; i < workload_count(); i++)
        if (workload_get(i)->quick || !COMPARE_QUICK)
            compare(workload_get(i));

    board_write("All strategies agree. The fastest:\n");
    for (limb64_field_id field = 0; field < LIMB64_FIELD_COUNT; field++)
        if (of_all[field][limb64_choice_builtin(field, midr)] != 0)
            write_choice(field, midr);
    write_answer(midr);
    return 0;
}
