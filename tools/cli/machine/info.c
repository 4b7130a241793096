/* limb64 info: the core, its features, and the strategy of each field. */
#include <string.h>

#include "core/cpu/cpu.h"
#include "tools/cli/commands.h"
#include "tools/cli/machine/counter.h"
#include "tools/cli/machine/machine.h"
#include "tools/cli/measure/choices.h"
#include "tools/cli/results/json_write.h"
#include "tools/workloads/workloads.h"

enum { JSON, PROFILE, STRATEGY };

static const option options[] = {
    [JSON] = {"json", NULL, "Give the answer as JSON.", OPTION_ONCE},
    [PROFILE] = {"profile", "FILE", "Show the choices under this saved profile.", OPTION_ONCE},
    [STRATEGY] = {"strategy", "NAME", "Show the choices with this strategy forced.", OPTION_ONCE},
};

static const struct {
    uint32_t bit;
    const char *name;
} feature_names[] = {
    {LIMB64_CPU_NEON, "neon"},
    {LIMB64_CPU_PMULL, "pmull"},
    {LIMB64_CPU_SHA2, "sha2"},
    {LIMB64_CPU_SHA3, "sha3"},
    {LIMB64_CPU_SHA512, "sha512"},
    {LIMB64_CPU_DIT, "dit"},
    {LIMB64_CPU_BMI2, "bmi2"},
    {LIMB64_CPU_ADX, "adx"},
    {LIMB64_CPU_AVX2, "avx2"},
    {LIMB64_CPU_PCLMUL, "pclmul"},
    {LIMB64_CPU_VARIABLE_MULTIPLY, "variable-multiply"},
};

typedef struct {
    machine m;
    uint32_t midr, features;
    limb64_strategy_id profile[LIMB64_FIELD_COUNT];
    counter watch;
} facts;

typedef struct {
    const char *code, *words;
} reason;

static reason reason_for(const facts *f, limb64_field_id field)
{
    limb64_strategy_id current = limb64_choice_current(field);
    if (!limb64_choice_is_open(field) && !limb64_choice_available(field, current))
        return (reason){"fixed", "fixed at build time, and this CPU cannot run it"};
    if (!limb64_choice_is_open(field))
        return (reason){"fixed", "fixed at build time"};
    if (current == limb64_choice_forced())
        return (reason){"forced", "forced by --strategy"};
    if (current == f->profile[field])
        return (reason){"profile", "from the profile"};
    if (limb64_cpu_name(f->midr) == NULL)
        return (reason){"default", "the default for an unknown core"};
    return (reason){"builtin", "the built-in choice for this core"};
}

/* The class of an Arm core, or NULL. */
static const char *class_of(const facts *f, uint32_t midr)
{
    if (strcmp(f->m.from.architecture, "aarch64") != 0)
        return NULL;
    return limb64_cpu_class_name(limb64_cpu_class(midr, f->features));
}

static bool is_variable_time(const facts *f, limb64_strategy_id strategy)
{
    return choices_usable(strategy) && !limb64_choice_is_constant_time(strategy, f->midr);
}

static void write_fields(json_writer *w, const facts *f)
{
    json_open(w, "fields", '[');
    for (limb64_field_id field = 0; field < LIMB64_FIELD_COUNT; field++) {
        if (!limb64_field_is_built(field))
            continue;
        json_open_line(w, NULL, '{');
        json_text(w, "field", limb64_field_label(field));
        json_text(w, "strategy", limb64_strategy_label(limb64_choice_current(field)));
        json_text(w, "reason", reason_for(f, field).code);
        json_text(w, "builtin", limb64_strategy_label(limb64_choice_builtin(field, f->midr)));
        json_bool(w, "variable_time", is_variable_time(f, limb64_choice_current(field)));
        json_close(w, '}');
    }
    json_close(w, ']');
}

static void print_json(const facts *f)
{
    json_writer w = json_begin(stdout, "limb64-info", 1, &f->m.from);
    json_text(&w, "core", f->m.kinds[0].name);
    json_midr(&w, f->midr);
    json_text(&w, "class", class_of(f, f->midr));
    json_open(&w, "cores", '[');
    for (const core_kind *kind = f->m.kinds; kind < f->m.kinds + f->m.kind_count; kind++) {
        json_open_line(&w, NULL, '{');
        json_text(&w, "core", kind->name);
        json_midr(&w, kind->midr);
        json_text(&w, "class", class_of(f, kind->midr));
        json_text(&w, "cpus", kind->cpus);
        json_close(&w, '}');
    }
    json_close(&w, ']');
    json_open_line(&w, "features", '[');
    for (size_t i = 0; i < COUNT_OF(feature_names); i++)
        if (f->features & feature_names[i].bit)
            json_text(&w, NULL, feature_names[i].name);
    json_close(&w, ']');
    json_bool(&w, "dit", (f->features & LIMB64_CPU_DIT) != 0);
    json_text(&w, "unit", results_unit(f->watch.has_cycles ? UNIT_CYCLES : UNIT_NANOSECONDS));
    json_text(&w, "counter", f->watch.note);
    json_open_line(&w, "strategies", '[');
    for (size_t i = 0; limb64_strategy_name(i) != NULL; i++)
        json_text(&w, NULL, limb64_strategy_name(i));
    json_close(&w, ']');
    json_open_line(&w, "variable_time_strategies", '[');
    for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++)
        if (is_variable_time(f, id))
            json_text(&w, NULL, limb64_strategy_label(id));
    json_close(&w, ']');
    write_fields(&w, f);
    json_open_line(&w, "broken_schemes", '[');
    if (LIMB64_WITH_INSECURE_SIKE)
        json_text(&w, NULL, "insecure-sike");
    if (LIMB64_WITH_INSECURE_ETA)
        json_text(&w, NULL, "insecure-eta");
    json_close(&w, ']');
    json_close(&w, '}');
}

static void print_machine(const facts *f)
{
    char list[256] = "";
    paragraph(stdout, "Board:       ", "%s", f->m.from.board);
    for (const core_kind *kind = f->m.kinds; kind < f->m.kinds + f->m.kind_count; kind++) {
        text_format(list, sizeof list, "%s", kind->name);
        if (kind->midr != 0)
            text_append(list, sizeof list, ", MIDR 0x%08x", (unsigned)kind->midr);
        if (class_of(f, kind->midr) != NULL)
            text_append(list, sizeof list, ", class %s", class_of(f, kind->midr));
        if (kind->cpus[0] != '\0')
            text_append(list, sizeof list, ", CPU %s", kind->cpus);
        if (f->m.kind_count > 1 && LIMB64_CPU_KIND(kind->midr) == LIMB64_CPU_KIND(f->midr))
            text_append(list, sizeof list, " (the choices are for this one)");
        if (!kind->allowed)
            text_append(list, sizeof list, " (outside this process's affinity mask)");
        paragraph(stdout, "Core:        ", "%s", list);
    }
    list[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(feature_names); i++)
        if (f->features & feature_names[i].bit)
            text_list(list, sizeof list, feature_names[i].name);
    paragraph(stdout, "Features:    ", "%s", list[0] != '\0' ? list : "none");
    paragraph(stdout, "DIT:         ", "%s",
              f->features & LIMB64_CPU_DIT ? "yes, the core has data-independent timing"
                                           : "no, the core lacks Arm's data-independent timing");
    paragraph(stdout, "Cycles:      ", "%s: %s", f->watch.has_cycles ? "counted" : "not counted",
              f->watch.note);
    list[0] = '\0';
    for (size_t i = 0; limb64_strategy_name(i) != NULL; i++)
        text_list(list, sizeof list, limb64_strategy_name(i));
    paragraph(stdout, "Strategies:  ", "%s", list[0] != '\0' ? list : "none");
}

static void print_multiplier(const facts *f)
{
    char strategies[256] = "", fields[256] = "";
    for (limb64_strategy_id id = 1; id < LIMB64_STRATEGY_END; id++)
        if (is_variable_time(f, id))
            text_list(strategies, sizeof strategies, limb64_strategy_label(id));
    for (limb64_field_id field = 0; field < LIMB64_FIELD_COUNT; field++)
        if (limb64_field_is_built(field) && is_variable_time(f, limb64_choice_current(field)))
            text_list(fields, sizeof fields, limb64_field_label(field));
    if (strategies[0] == '\0')
        return;
    putchar('\n');
    paragraph(stdout, "Note: ",
              "On this machine the time of the 64-bit multiplier depends on its operands. These "
              "strategies use it, so the built-in choice avoids them: %s.",
              strategies);
    if (fields[0] == '\0')
        return;
    putchar('\n');
    paragraph(stdout, "Warning: ", "With the choices above, time may leak the secrets of %s.",
              fields);
}

static void print_notes(const facts *f)
{
    print_multiplier(f);
    if (f->m.from.emulator[0] != '\0') {
        putchar('\n');
        paragraph(stdout, "Note: ", "This runs under an emulator (%s).", f->m.from.emulator);
    }
    const char *notice = results_notice_of(LIMB64_WITH_INSECURE_SIKE, LIMB64_WITH_INSECURE_ETA);
    if (notice) {
        putchar('\n');
        paragraph(stdout, "Note: ", "%s", notice);
    }
}

static void print_text(const facts *f)
{
    static const char layout[] = "  %-9s %-17s %s\n";
    const origin *from = &f->m.from;
    printf("limb64 %s (%s, %s)\n\n", from->version, from->architecture, from->compiler);
    print_machine(f);
    putchar('\n');
    printf(layout, "field", "strategy", "why");
    for (limb64_field_id field = 0; field < LIMB64_FIELD_COUNT; field++)
        if (limb64_field_is_built(field))
            printf(layout, limb64_field_label(field),
                   limb64_strategy_label(limb64_choice_current(field)), reason_for(f, field).words);
    print_notes(f);
}

static int run(const arguments *args)
{
    facts f = {.midr = 0};
    limb64_strategy_id forced = 0;
    int status = STATUS_OK;
    if (args->values[STRATEGY] != NULL)
        status = choices_find(&forced, args->values[STRATEGY]);
    if (status == STATUS_OK && args->values[PROFILE] != NULL)
        status = choices_load_profile(f.profile, args->values[PROFILE]);
    if (status != STATUS_OK)
        return status;
    limb64_choice_force(forced);
    limb64_cpu_get(&f.midr, &f.features);
    machine_detect(&f.m);

    int cpu = machine_pin(f.m.kinds[0].cpu) == NULL ? f.m.kinds[0].cpu : -1;
    counter_open(&f.watch, f.m.root, cpu, machine_counter_refusal(&f.m));
    counter_close(&f.watch);
    if (args->values[JSON] != NULL)
        print_json(&f);
    else
        print_text(&f);
    fflush(stdout); /* checked on exit */
    return choices_check_fixed();
}

const command info_command = {
    .name = "info",
    .summary = "Show the core, and the strategy chosen for each field.",
    .description = "Shows the cores and features that limb64 found, and which strategy each field "
                   "uses and why.",
    .examples = "  limb64 info\n"
                "  limb64 info --profile pi4.profile\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
