/* Unknown keys are passed over, so that the format can grow. Verdicts are worked out afresh. */
#include <string.h>

#include <jansson.h>

#include "tools/cli/results/results_check.h"

/* Jansson takes some hundred bytes for a value, which a file can ask for with three. */
enum { MAX_VALUES = 1 << 20 };

/* Jansson keeps no line numbers, so an error gives the path to its object. */
typedef struct {
    place at;
    char path[96];
} reader;

/* Any string may be null, and a boolean is asked for as JSON_TRUE. */
static bool has_type(const json_t *value, json_type type)
{
    return json_typeof(value) == type || (type == JSON_TRUE && json_is_false(value)) ||
           (type == JSON_STRING && json_is_null(value));
}

/* The member `key` of `object`, or NULL after an error. */
static json_t *member(const reader *r, const json_t *object, const char *key, json_type type)
{
    static const char *const types[] = {
        [JSON_OBJECT] = "an object",    [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number",    [JSON_REAL] = "a number",  [JSON_TRUE] = "true or false",
        [JSON_FALSE] = "true or false", [JSON_NULL] = "null"};
    json_t *found = json_object_get(object, key);

    if (found == NULL)
        source_fail(r->at.error, 0, "expected an object with the key \"%s\"", key);
    else if (has_type(found, type))
        return found;
    else
        source_fail(r->at.error, 0, "\"%s\" must be %s, not %s", key, types[type],
                    types[json_typeof(found)]);
    return NULL;
}

/* For a key that earlier releases did not write. */
static bool is_given(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return value != NULL && !json_is_null(value);
}

static const char *string_of(const reader *r, const json_t *object, const char *key)
{
    const json_t *v = member(r, object, key, JSON_STRING);
    return json_is_null(v) ? "" : json_string_value(v);
}

static bool get_text(const reader *r, char *out, size_t size, const json_t *object, const char *key)
{
    const char *text = string_of(r, object, key);
    if (text != NULL)
        text_clean(out, size, text);
    return text != NULL;
}

static bool get_name(const reader *r, char out[NAME_SIZE], const json_t *object, const char *key)
{
    const char *text = string_of(r, object, key);
    return text != NULL && check_name(r->at, out, key, text);
}

static bool get_number(const reader *r, double *number, const json_t *object, const char *key)
{
    const json_t *v = member(r, object, key, JSON_REAL);
    *number = json_real_value(v);
    return v != NULL;
}

static bool get_figures(const reader *r, double figures[4], const json_t *object)
{
    return get_number(r, &figures[0], object, "median") &&
           get_number(r, &figures[1], object, "q1") && get_number(r, &figures[2], object, "q3") &&
           get_number(r, &figures[3], object, "samples");
}

typedef bool element_reader(reader *r, void *parent, const json_t *object);

/* Reads each element of the array `key`. After a failure, r->path leads to the element. */
static bool read_each(reader *r, void *parent, const json_t *object, const char *key,
                      element_reader *read_element)
{
    const json_t *array = member(r, object, key, JSON_ARRAY);
    const size_t depth = strlen(r->path);

    for (size_t i = 0; i < json_array_size(array); i++) {
        text_append(r->path, sizeof r->path, "%s%s[%zu]", depth > 0 ? "." : "", key, i);
        if (!read_element(r, parent, json_array_get(array, i)))
            return false;
        r->path[depth] = '\0';
    }
    return array != NULL;
}

static bool read_one_or_more(reader *r, void *parent, const json_t *object, const char *key,
                             element_reader *read_element)
{
    return read_each(r, parent, object, key, read_element) &&
           (json_array_size(json_object_get(object, key)) > 0 ||
            source_fail(r->at.error, 0, "\"%s\" is empty", key));
}

static bool read_entry(reader *r, void *workload, const json_t *object)
{
    char strategy[NAME_SIZE];
    double figures[4];
    return get_figures(r, figures, object) && get_name(r, strategy, object, "strategy") &&
           check_add_entry(r->at, workload, strategy, figures);
}

static bool read_row(reader *r, void *core, const json_t *object)
{
    row head = {.count = 0};
    double figures[4];
    if (!get_name(r, head.workload, object, "workload") ||
        !get_name(r, head.field, object, "field") || !get_name(r, head.builtin, object, "builtin"))
        return false;
    if (is_given(object, "mbedtls") &&
        (!get_figures(r, figures, json_object_get(object, "mbedtls")) ||
         !check_summary(r->at, &head.mbedtls, figures)))
        return false;
    const json_t *whole = member(r, object, "whole", JSON_TRUE);
    head.whole = json_is_true(whole);
    return whole != NULL && read_one_or_more(r, &head, object, "strategies", read_entry) &&
           check_add_row(r->at, core, &head) != NULL;
}

static bool read_warning(reader *r, void *parent, const json_t *object)
{
    core_result *core = parent;
    warning w;
    if (!get_name(r, w.code, object, "code") ||
        !get_text(r, w.message, sizeof w.message, object, "message"))
        return false;
    if (core->warning_count == CORE_MAX_WARNINGS)
        return source_fail(r->at.error, 0, "more than %d warnings", CORE_MAX_WARNINGS);
    core->warnings[core->warning_count++] = w;
    return true;
}

static bool read_core(reader *r, void *all, const json_t *object)
{
    core_result *core = check_add_core(r->at, all);
    if (core == NULL || !get_text(r, core->name, sizeof core->name, object, "core") ||
        !get_text(r, core->cpus, sizeof core->cpus, object, "cpus") ||
        !get_text(r, core->counter, sizeof core->counter, object, "counter"))
        return false;
    core->pinned_cpu = -1;
    const char *text = string_of(r, object, "midr");
    if (text == NULL || !check_midr(r->at, &core->midr, text))
        return false;
    text = string_of(r, object, "unit");
    if (text == NULL || !check_unit(r->at, &core->unit, text))
        return false;
    if (is_given(object, "megahertz") && (!get_number(r, &core->megahertz, object, "megahertz") ||
                                          !check_megahertz(r->at, core->megahertz)))
        return false;
    if (is_given(object, "mbedtls_version") &&
        !get_text(r, core->mbedtls, sizeof core->mbedtls, object, "mbedtls_version"))
        return false;
    return read_each(r, core, object, "warnings", read_warning) &&
           read_one_or_more(r, core, object, "workloads", read_row);
}

static bool read_head(const reader *r, origin *from, const json_t *top)
{
    char format[NAME_SIZE] = "";
    double version;
    if (!get_text(r, format, sizeof format, top, "format") || !text_starts_with(format, "limb64-"))
        return source_fail(r->at.error, 0, "this is not the JSON of 'limb64 compare'");
    if (strcmp(format, RESULTS_FORMAT) != 0)
        return source_fail(r->at.error, 0,
                           "the format is '%s'; results come from 'limb64 compare --json'", format);
    return get_number(r, &version, top, "format_version") && check_version(r->at, version) &&
           get_text(r, from->version, sizeof from->version, top, "version") &&
           get_text(r, from->compiler, sizeof from->compiler, top, "compiler") &&
           get_text(r, from->architecture, sizeof from->architecture, top, "architecture") &&
           get_text(r, from->board, sizeof from->board, top, "board") &&
           get_text(r, from->date, sizeof from->date, top, "date") &&
           get_text(r, from->emulator, sizeof from->emulator, top, "emulator");
}

static json_t *load(const char *text, source_error *error)
{
    json_error_t fault;
    size_t values = 0;

    for (const char *at = text; (at = strpbrk(at, ",[{")) != NULL; at++)
        if (++values > MAX_VALUES) {
            source_fail(error, 0, "more than %d values", MAX_VALUES);
            return NULL;
        }
    json_t *top = json_loads(text, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (top != NULL)
        return top;

    /* After "near", Jansson quotes the file, which may be a secret. */
    const char *near = strstr(fault.text, " near ");
    const size_t line = fault.line > 0 ? (size_t)fault.line : 0;
    if (json_error_code(&fault) == json_error_premature_end_of_input)
        source_fail(error, line, "the JSON ends early; is the file cut short?");
    else if (json_error_code(&fault) == json_error_null_character)
        source_fail(error, line, "a string has a NUL at column %d; remove it", fault.column);
    else
        source_fail(error, line, "the JSON is damaged at column %d: %.*s", fault.column,
                    (int)(near != NULL ? (size_t)(near - fault.text) : strlen(fault.text)),
                    fault.text);
    return NULL;
}

bool results_read_json(results *all, const char *text, source_error *error)
{
    const size_t first = all->count;
    reader r = {{error, 0}, ""};
    origin from;
    json_t *top = load(text, error);
    const bool ok = top != NULL && read_head(&r, &from, top) &&
                    read_one_or_more(&r, all, top, "cores", read_core);

    json_decref(top);
    for (size_t i = first; ok && i < all->count; i++)
        all->cores[i].from = from;
    if (!ok && r.path[0] != '\0')
        source_fail(error, 0, "%s: %s", r.path, error->cause);
    return ok;
}
