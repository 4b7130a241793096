#include "tests/support/misuse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILL = 0xa5, SPARE = 16, SEED = 1 };

typedef struct {
    uint64_t state;
    size_t draws, failing; /* the draw that fails, from 1; or 0 */
} source;

/* One call. Each buffer is a heap block of its own, so a sanitizer sees any access past its end. */
typedef struct {
    const misuse_row *row;
    size_t count;
    misuse_value values[MISUSE_MAX_ARGUMENTS];
    unsigned char *blocks[MISUSE_MAX_ARGUMENTS], *buffers[MISUSE_MAX_ARGUMENTS];
    const void *contents[MISUSE_MAX_ARGUMENTS];
    size_t olens[MISUSE_MAX_ARGUMENTS];
    source random;
} trial;

static char fault[200];

/* Keeps the first fault only. */
static void report(const trial *t, const char *misuse, size_t i, const char *effect)
{
    if (!fault[0])
        snprintf(fault, sizeof fault, "%s, %s (argument %zu): %s", t->row->adapter->name, misuse, i,
                 effect);
}

/* A failing draw still fills the buffer, and later ones succeed, so ignoring it does not show by
 * itself. */
static int draw(void *p_rng, unsigned char *out, size_t len)
{
    source *s = p_rng;
    test_rng(&s->state, out, len);
    if (++s->draws != s->failing)
        return 0;
    return s->draws % 2 ? 1 : -1;
}

static bool is_rng(misuse_kind kind)
{
    return kind == MISUSE_RNG || kind == MISUSE_OPTIONAL_RNG;
}

static bool is_byte_input(misuse_kind kind)
{
    return kind == MISUSE_INPUT || kind == MISUSE_MESSAGE || kind == MISUSE_BARE_INPUT;
}

static bool is_byte_output(misuse_kind kind)
{
    return kind == MISUSE_OUTPUT || kind == MISUSE_BARE_OUTPUT;
}

static bool is_all(const unsigned char *buf, size_t size, unsigned char byte)
{
    for (size_t i = 0; i < size; i++)
        if (buf[i] != byte)
            return false;
    return true;
}

bool misuse_is_zero(const void *buf, size_t size)
{
    return is_all(buf, size, 0);
}

/* Puts argument i at `buffer`, with these contents if it has any. */
static void place(trial *t, size_t i, unsigned char *buffer, const void *contents)
{
    t->values[i].pointer = t->buffers[i] = buffer;
    t->contents[i] = contents;
    if (buffer && contents)
        memcpy(buffer, contents, t->row->arguments[i].size);
}

/* Gives argument i a new block, with room before and after it. */
static void allocate(trial *t, size_t i, size_t before, size_t after)
{
    size_t size = before + t->row->arguments[i].size + after;
    free(t->blocks[i]);
    t->blocks[i] = malloc(size ? size : 1);
    if (!t->blocks[i])
        abort();
    memset(t->blocks[i], FILL, size);
    place(t, i, t->blocks[i] + before, t->row->arguments[i].data);
}

/* Prepares the call that succeeds. */
static void begin(trial *t, const misuse_row *row)
{
    *t = (trial){.row = row, .random = {.state = SEED}};
    for (size_t i = 0; i < MISUSE_MAX_ARGUMENTS && row->arguments[i].kind != MISUSE_END; i++) {
        t->count++;
        t->olens[i] = SIZE_MAX;
        t->values[i] = (misuse_value){&t->random, row->arguments[i].size, &t->olens[i], draw};
        if (!is_rng(row->arguments[i].kind))
            allocate(t, i, 0, 0);
    }
}

static void end(trial *t)
{
    for (size_t i = 0; i < t->count; i++)
        free(t->blocks[i]);
}

static int call(trial *t)
{
    return t->row->adapter->call(t->values);
}

/* Makes the call, which argument `culprit` must make fail cleanly, and ends the trial. */
static void expect_error(trial *t, const char *misuse, size_t culprit, int error)
{
    int status = call(t);
    if (status != error) {
        char effect[64];
        snprintf(effect, sizeof effect, "returns %s%#x, not -%#x", status < 0 ? "-" : "",
                 (unsigned)abs(status), (unsigned)-error);
        report(t, misuse, culprit, effect);
    }
    for (size_t i = 0; i < t->count; i++) {
        const misuse_argument *a = &t->row->arguments[i];
        if (is_rng(a->kind) || a->spoiled)
            continue;
        if (t->contents[i] && memcmp(t->buffers[i], t->contents[i], a->size) != 0)
            report(t, misuse, culprit, "changes a context or an input");
        if (!t->contents[i] && !is_all(t->buffers[i], a->size, FILL) &&
            !is_all(t->buffers[i], a->size, 0))
            report(t, misuse, culprit, "leaves data in an output");
        if (a->kind == MISUSE_OUTPUT && t->values[i].olen && t->olens[i] != 0)
            report(t, misuse, culprit, "does not report a length of 0");
    }
    end(t);
}

/* Makes the call, which must do as `good` did but for overwriting argument `lost`, and ends. */
static void expect_same(trial *t, const trial *good, const char *misuse, size_t culprit,
                        size_t lost)
{
    if (call(t) != 0)
        report(t, misuse, culprit, "fails");
    for (size_t i = 0; i < t->count; i++) {
        const misuse_argument *a = &t->row->arguments[i];
        if (!is_rng(a->kind) && i != lost &&
            (memcmp(t->buffers[i], good->buffers[i], a->size) != 0 ||
             t->olens[i] != good->olens[i]))
            report(t, misuse, culprit, "gives another result");
    }
    end(t);
}

/* The call that the others are compared with. Its outputs have room to spare. */
static void try_proper_use(trial *good, const misuse_row *row)
{
    const char *use = "proper use";

    begin(good, row);
    for (size_t i = 0; i < good->count; i++) {
        if (is_byte_output(row->arguments[i].kind))
            allocate(good, i, 0, SPARE);
        if (row->arguments[i].kind == MISUSE_OUTPUT)
            good->values[i].len += SPARE;
    }
    if (call(good) != 0)
        report(good, use, 0, "fails");
    for (size_t i = 0; i < good->count; i++) {
        const misuse_argument *a = &row->arguments[i];
        if (a->kind == MISUSE_OUTPUT && good->olens[i] != a->size)
            report(good, use, i, "reports a wrong length");
        if (is_byte_output(a->kind) && !is_all(good->buffers[i] + a->size, SPARE, FILL))
            report(good, use, i, "writes past its output");
        if (a->kind == MISUSE_RNG && good->random.draws == 0)
            report(good, use, i, "draws nothing");
    }
}

static void try_odd_addresses(const trial *good)
{
    bool any = false;
    trial t;

    begin(&t, good->row);
    for (size_t i = 0; i < t.count; i++) {
        misuse_kind kind = t.row->arguments[i].kind;
        if (is_byte_input(kind) || is_byte_output(kind)) {
            allocate(&t, i, 2 * i + 1, 0);
            any = true;
        }
    }
    if (any)
        expect_same(&t, good, "odd addresses", 0, SIZE_MAX);
    else
        end(&t);
}

static void try_null(const misuse_row *row, size_t i)
{
    misuse_kind kind = row->arguments[i].kind;
    trial t;

    begin(&t, row);
    t.values[i].pointer = NULL;
    t.values[i].f_rng = NULL;
    if (kind == MISUSE_OPTIONAL_RNG) {
        if (call(&t) != 0)
            report(&t, "NULL", i, "fails");
        end(&t);
    } else {
        expect_error(&t, "NULL", i, LIMB64_ERR_BAD_INPUT_DATA);
    }
    if (kind == MISUSE_OUTPUT) {
        begin(&t, row);
        t.values[i].olen = NULL;
        expect_error(&t, "NULL for the length", i, LIMB64_ERR_BAD_INPUT_DATA);
    }
}

/* An empty message may be wrong, as it is for a signature, but NULL must not make it so. */
static void try_empty_message(const misuse_row *row, size_t i)
{
    trial with_pointer, t;

    begin(&with_pointer, row);
    begin(&t, row);
    with_pointer.values[i].len = t.values[i].len = 0;
    t.values[i].pointer = NULL;
    int status = call(&with_pointer);
    if (status == 0)
        expect_same(&t, &with_pointer, "NULL and empty", i, SIZE_MAX);
    else
        expect_error(&t, "NULL and empty", i, status);
    end(&with_pointer);
}

static void try_length(const misuse_row *row, size_t i, size_t len, const char *misuse, int error)
{
    trial t;

    begin(&t, row);
    if (len > row->arguments[i].size)
        allocate(&t, i, 0, len - row->arguments[i].size);
    t.values[i].len = len;
    expect_error(&t, misuse, i, error);
}

static void try_wrong_contents(const misuse_row *row, size_t i)
{
    const misuse_argument *a = &row->arguments[i];
    trial t;

    for (size_t j = 0; j < MISUSE_MAX_WRONG && a->wrong[j].data; j++) {
        begin(&t, row);
        place(&t, i, t.buffers[i], a->wrong[j].data);
        expect_error(&t, "wrong contents", i, a->wrong[j].error);
    }
}

static void try_failing_draws(const trial *good, size_t i)
{
    trial t;

    for (size_t failing = 1; failing <= good->random.draws; failing++) {
        begin(&t, good->row);
        t.random.failing = failing;
        expect_error(&t, "a failing draw", i, LIMB64_ERR_RANDOM_FAILED);
    }
}

/* Output `out` starts `shift` bytes after input `in`. */
static void try_overlap(const trial *good, size_t out, size_t in, ptrdiff_t shift)
{
    size_t room = good->row->arguments[out].size;
    trial t;

    begin(&t, good->row);
    allocate(&t, in, shift < 0 ? (size_t)-shift : 0, room);
    place(&t, out, t.buffers[in] + shift, NULL);
    expect_same(&t, good, "overlap", out, in);
}

static void try_overlaps(const trial *good, size_t out)
{
    const misuse_argument *o = &good->row->arguments[out];

    for (size_t in = 0; in < good->count && !o->apart; in++) {
        const misuse_argument *a = &good->row->arguments[in];
        if (a->apart)
            continue;
        if (o->kind == MISUSE_RESULT && a->kind == MISUSE_OBJECT && a->size == o->size)
            try_overlap(good, out, in, 0);
        if (is_byte_output(o->kind) && is_byte_input(a->kind) && a->size > 0) {
            try_overlap(good, out, in, 0);
            try_overlap(good, out, in, -1);
            try_overlap(good, out, in, (ptrdiff_t)a->size - 1);
        }
    }
}

static void try_argument(const trial *good, size_t i)
{
    const misuse_row *row = good->row;
    misuse_kind kind = row->arguments[i].kind;
    size_t size = row->arguments[i].size;

    try_null(row, i);
    try_wrong_contents(row, i);
    try_overlaps(good, i);
    if (kind == MISUSE_INPUT) {
        try_length(row, i, 0, "no bytes", LIMB64_ERR_INVALID_LENGTH);
        try_length(row, i, size - 1, "a byte too few", LIMB64_ERR_INVALID_LENGTH);
        try_length(row, i, size + 1, "a byte too many", LIMB64_ERR_INVALID_LENGTH);
    } else if (kind == MISUSE_OUTPUT) {
        try_length(row, i, 0, "no room", LIMB64_ERR_BUFFER_TOO_SMALL);
        try_length(row, i, size - 1, "a byte short", LIMB64_ERR_BUFFER_TOO_SMALL);
    } else if (kind == MISUSE_MESSAGE) {
        try_empty_message(row, i);
    } else if (is_rng(kind)) {
        try_failing_draws(good, i);
    }
}

const char *misuse_find_fault(const misuse_row *row)
{
    trial good;

    fault[0] = '\0';
    try_proper_use(&good, row);
    try_odd_addresses(&good);
    for (size_t i = 0; i < good.count && !fault[0]; i++)
        try_argument(&good, i);
    end(&good);
    return fault[0] ? fault : NULL;
}

void misuse_check(const misuse_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (misuse_find_fault(&rows[i]))
            fail_msg("%s", fault);
        misuse_record(rows[i].adapter->name);
    }
}

void misuse_record(const char *name)
{
    if (getenv("LIMB64_LIST_MISUSED"))
        printf("misused %s\n", name);
}
