/* The choice of a strategy per field.
 *
 * Each source of choices is one word, with a slot per field, that is only ever loaded or stored
 * whole. Nothing is read, modified and written, since exclusive accesses fail with the MMU off. No
 * word is derived from another source's, so a slow thread cannot bring back a stale choice. */
#include "core/choice.h"

#include <limb64/cpu.h>
#include <limb64/error.h>
#include <limb64/strategy.h>

#include "core/choice_table.h"
#include "core/text.h"

#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)
#define STORE(word, value) __atomic_store_n(&(word), value, __ATOMIC_RELEASE)

enum { SLOT_BITS = 3, TOP_BYTE = 56 };
_Static_assert(LIMB64_STRATEGY_END <= 1 << SLOT_BITS, "a strategy fits a slot");
_Static_assert(LIMB64_FIELD_COUNT <= TOP_BYTE / SLOT_BITS, "the slots fit below the top byte");

/* A set of strategies has a bit for each number. Bit 0, for none, is always clear. */
#define MEMBER(STRATEGY) (1u << LIMB64_STRATEGY_##STRATEGY)

typedef struct {
    uint64_t identity; /* features, then MIDR */
    uint64_t plan; /* the built-in choices under the set that can run; 0 until identity is set */
} core_record;

static core_record stated, detected;
static uint64_t forced; /* slots under the strategy's number */
static uint64_t profile;

static const struct {
    char label[17];
    uint32_t needs;
} strategies[LIMB64_STRATEGY_END] = {
    [LIMB64_STRATEGY_PORTABLE] = {"portable", 0},
    [LIMB64_STRATEGY_OPERAND_SCANNING] = {"operand-scanning", 0},
    [LIMB64_STRATEGY_KARATSUBA_COMBA] = {"karatsuba-comba", 0},
    [LIMB64_STRATEGY_NEON] = {"neon", LIMB64_CPU_NEON},
    [LIMB64_STRATEGY_MULX_ADX] = {"mulx-adx", LIMB64_CPU_BMI2 | LIMB64_CPU_ADX},
    [LIMB64_STRATEGY_AVX2] = {"avx2", LIMB64_CPU_AVX2},
};

#define BUILT_SET(NAME, name)                                                                      \
    (LIMB64_BUILDS(NAME, PORTABLE) ? MEMBER(PORTABLE) : 0) |                                       \
        (LIMB64_BUILDS(NAME, OPERAND_SCANNING) ? MEMBER(OPERAND_SCANNING) : 0) |                   \
        (LIMB64_BUILDS(NAME, KARATSUBA_COMBA) ? MEMBER(KARATSUBA_COMBA) : 0) |                     \
        (LIMB64_BUILDS(NAME, NEON) ? MEMBER(NEON) : 0) |                                           \
        (LIMB64_BUILDS(NAME, MULX_ADX) ? MEMBER(MULX_ADX) : 0) |                                   \
        (LIMB64_BUILDS(NAME, AVX2) ? MEMBER(AVX2) : 0),
#define FIXED_STRATEGY(NAME, name) LIMB64_FIELD_ON_##NAME *LIMB64_FIXED_STRATEGY_##NAME,
#define LABEL(NAME, name) #name,

static const uint8_t built[LIMB64_FIELD_COUNT] = {LIMB64_FIELDS(BUILT_SET)};
static const uint8_t fixed[LIMB64_FIELD_COUNT] = {LIMB64_FIELDS(FIXED_STRATEGY)};

static bool has(uint64_t set, limb64_strategy_id strategy)
{
    return set >> strategy & 1;
}

static limb64_strategy_id slot(uint64_t word, unsigned field)
{
    return word >> SLOT_BITS * field & ((1u << SLOT_BITS) - 1);
}

/* A slot only ever holds a strategy that its field has. */
static uint64_t to_slot(limb64_strategy_id strategy, unsigned field)
{
    if (strategy >= LIMB64_STRATEGY_END || !has(built[field], strategy))
        return 0;
    return (uint64_t)strategy << SLOT_BITS * field;
}

static limb64_strategy_id builtin_among(uint64_t runnable, unsigned field, uint32_t midr)
{
    const limb64_choice_row *row = limb64_choice_table;
    while ((midr & row->mask) != row->kind)
        row++;

    const uint8_t preferred[] = {row->best[field], row->scalar, LIMB64_STRATEGY_MULX_ADX,
                                 LIMB64_STRATEGY_AVX2, LIMB64_STRATEGY_PORTABLE};
    for (size_t i = 0; i < sizeof preferred; i++)
        if (has(runnable & built[field], preferred[i]))
            return preferred[i];
    return fixed[field];
}

static void record_core(core_record *record, uint32_t midr, uint32_t features)
{
    uint64_t runnable = 0;
    for (limb64_strategy_id s = 1; s < LIMB64_STRATEGY_END; s++)
        if ((strategies[s].needs & ~features) == 0)
            runnable |= 1u << s;

    uint64_t plan = runnable << TOP_BYTE;
    for (unsigned field = 0; field < LIMB64_FIELD_COUNT; field++)
        plan |= to_slot(builtin_among(runnable, field, midr), field);
    STORE(record->identity, (uint64_t)features << 32 | midr);
    STORE(record->plan, plan);
}

/* Threads that meet here all find the same, so none needs to wait. */
static __attribute__((noinline, cold)) uint64_t detect(void)
{
    uint32_t midr, features;
    limb64_cpu_detect(&midr, &features);
    record_core(&detected, midr, features);
    return LOAD(detected.plan);
}

static inline uint64_t current_plan(void)
{
    uint64_t plan = LOAD(stated.plan);
    if (plan == 0)
        plan = LOAD(detected.plan);
    return plan != 0 ? plan : detect();
}

int limb64_cpu_set(uint32_t midr, uint32_t features)
{
    record_core(&stated, midr, features);
    return 0;
}

int limb64_cpu_get(uint32_t *midr, uint32_t *features)
{
    if (!midr || !features)
        return LIMB64_ERR_BAD_INPUT_DATA;
    current_plan();
    uint64_t identity = LOAD(stated.plan) != 0 ? LOAD(stated.identity) : LOAD(detected.identity);
    *midr = (uint32_t)identity;
    *features = (uint32_t)(identity >> 32);
    return 0;
}

const char *limb64_field_label(limb64_field_id field)
{
    static const char *const labels[LIMB64_FIELD_COUNT] = {LIMB64_FIELDS(LABEL)};
    return (unsigned)field < LIMB64_FIELD_COUNT ? labels[field] : NULL;
}

const char *limb64_strategy_label(limb64_strategy_id strategy)
{
    return strategy > 0 && strategy < LIMB64_STRATEGY_END ? strategies[strategy].label : NULL;
}

limb64_strategy_id limb64_strategy_find(const char *label)
{
    for (limb64_strategy_id s = 1; s < LIMB64_STRATEGY_END; s++)
        if (limb64_text_equal(label, strategies[s].label))
            return s;
    return 0;
}

bool limb64_field_is_built(limb64_field_id field)
{
    return built[field] != 0;
}

bool limb64_choice_is_open(limb64_field_id field)
{
    return built[field] != 0 && fixed[field] == 0;
}

bool limb64_choice_available(limb64_field_id field, limb64_strategy_id strategy)
{
    return (unsigned)field < LIMB64_FIELD_COUNT && to_slot(strategy, field) != 0 &&
           has(current_plan() >> TOP_BYTE, strategy);
}

limb64_strategy_id limb64_choice_builtin(limb64_field_id field, uint32_t midr)
{
    return builtin_among(current_plan() >> TOP_BYTE, field, midr);
}

/* limb64_cpu_set can take away a feature after a strategy was forced or adopted, so each is checked
 * against the set that can run. */
limb64_strategy_id limb64_choice_current(limb64_field_id field)
{
    uint64_t plan = current_plan();
    limb64_strategy_id strategy = slot(LOAD(forced), field);

    if (!has(plan >> TOP_BYTE, strategy))
        strategy = slot(LOAD(profile), field);
    return has(plan >> TOP_BYTE, strategy) ? strategy : slot(plan, field);
}

limb64_strategy_id limb64_choice_forced(void)
{
    return (limb64_strategy_id)(LOAD(forced) >> TOP_BYTE);
}

void limb64_choice_force(limb64_strategy_id strategy)
{
    uint64_t word = (uint64_t)strategy << TOP_BYTE;
    for (unsigned field = 0; field < LIMB64_FIELD_COUNT; field++)
        word |= to_slot(strategy, field);
    STORE(forced, word);
}

void limb64_choice_adopt(const limb64_strategy_id choices[LIMB64_FIELD_COUNT])
{
    uint64_t word = 0;
    for (unsigned field = 0; choices && field < LIMB64_FIELD_COUNT; field++)
        word |= to_slot(choices[field], field);
    STORE(profile, word);
}

static bool available_to_any_field(limb64_strategy_id strategy)
{
    for (unsigned field = 0; field < LIMB64_FIELD_COUNT; field++)
        if (limb64_choice_available((limb64_field_id)field, strategy))
            return true;
    return false;
}

const char *limb64_strategy_name(size_t i)
{
    for (limb64_strategy_id s = 1; s < LIMB64_STRATEGY_END; s++)
        if (available_to_any_field(s) && i-- == 0)
            return strategies[s].label;
    return NULL;
}

int limb64_strategy_force(const char *name)
{
    limb64_strategy_id strategy = 0;

    if (name) {
        strategy = limb64_strategy_find(name);
        if (strategy == 0)
            return LIMB64_ERR_UNKNOWN_STRATEGY;
        if (!available_to_any_field(strategy))
            return LIMB64_ERR_STRATEGY_UNAVAILABLE;
    }
    limb64_choice_force(strategy);
    return 0;
}
