/* Misuses a public call in every way that its arguments allow. A row describes one call that
 * succeeds, and the harness derives the rest. docs/testing.md has an example. */
#ifndef LIMB64_TESTS_MISUSE_H
#define LIMB64_TESTS_MISUSE_H

#include <limb64/limb64.h>

#include "tests/support/test.h"

#define MISUSE_MAX_ARGUMENTS 8
#define MISUSE_MAX_WRONG 4

/* Each kind, what the adapter passes for it, and what the harness tries. NULL in any pointer must
 * give LIMB64_ERR_BAD_INPUT_DATA, and bytes must work at an odd address. */
typedef enum {
    MISUSE_END,
    MISUSE_OBJECT,       /* PTR  a context or value that is read, and perhaps changed */
    MISUSE_RESULT,       /* PTR  a value that is only written; it may be an OBJECT of its size */
    MISUSE_INPUT,        /* IN   bytes of one length; others give LIMB64_ERR_INVALID_LENGTH */
    MISUSE_MESSAGE,      /* IN   bytes of any length; NULL will do for none */
    MISUSE_OUTPUT,       /* OUT  bytes that may overlap any input; LIMB64_ERR_BUFFER_TOO_SMALL */
    MISUSE_BARE_INPUT,   /* PTR or IN  bytes whose length is not varied */
    MISUSE_BARE_OUTPUT,  /* PTR or IN  likewise, and all of them are written */
    MISUSE_RNG,          /* RNG  fails at each draw in turn: LIMB64_ERR_RANDOM_FAILED */
    MISUSE_OPTIONAL_RNG, /* RNG  likewise, but it may be NULL and need not be drawn from */
} misuse_kind;

typedef struct {
    misuse_kind kind;
    const void *data; /* of an object or an input; the harness works on copies */
    size_t size;

    /* Other contents of the same size, each with the error that it must give. */
    struct {
        const void *data;
        int error;
    } wrong[MISUSE_MAX_WRONG];

    bool apart;   /* the header forbids it to overlap another argument */
    bool spoiled; /* the header lets a failed call change it, as an accumulator that remembers */
} misuse_argument;

/* The start of an argument's initialiser: {OBJECT(&ctx), .wrong = {{&empty, error}}}. */
#define OBJECT(pointer) .kind = MISUSE_OBJECT, .data = (pointer), .size = sizeof *(pointer)
#define RESULT(type) .kind = MISUSE_RESULT, .size = sizeof(type)
#define INPUT(buf, len) .kind = MISUSE_INPUT, .data = (buf), .size = (len)
#define MESSAGE(buf, len) .kind = MISUSE_MESSAGE, .data = (buf), .size = (len)
#define OUTPUT(len) .kind = MISUSE_OUTPUT, .size = (len)
#define BARE_INPUT(buf, len) .kind = MISUSE_BARE_INPUT, .data = (buf), .size = (len)
#define BARE_OUTPUT(len) .kind = MISUSE_BARE_OUTPUT, .size = (len)
#define NEEDED_RNG .kind = MISUSE_RNG
#define OPTIONAL_RNG .kind = MISUSE_OPTIONAL_RNG

/* What the harness passes for one argument. */
typedef struct {
    void *pointer;
    size_t len, *olen;
    limb64_f_rng_t *f_rng;
} misuse_value;

#define PTR(i) values[i].pointer
#define IN(i) values[i].pointer, values[i].len
#define OUT(i) values[i].pointer, values[i].len, values[i].olen
#define RNG(i) values[i].f_rng, values[i].pointer

typedef struct {
    const char *name;
    int (*call)(const misuse_value *values);
} misuse_adapter;

/* Defines the misuse_adapter `adapter`, which calls `function` with the remaining arguments. */
#define MISUSE_ADAPTER(adapter, function, ...)                                                     \
    static int adapter##_call(const misuse_value *values)                                          \
    {                                                                                              \
        return function(__VA_ARGS__);                                                              \
    }                                                                                              \
    static const misuse_adapter adapter = {MISUSE_NAME(function), adapter##_call}
#define MISUSE_NAME(function) MISUSE_QUOTE(function)
#define MISUSE_QUOTE(text) #text

typedef struct {
    const misuse_adapter *adapter;
    misuse_argument arguments[MISUSE_MAX_ARGUMENTS];
} misuse_row;

/* Describes the first fault, or gives NULL. A failed call must report lengths of 0, and leave each
 * output as it was or zeroed and everything else as it was. */
const char *misuse_find_fault(const misuse_row *row);

/* Fails the test at the first fault, and records each call as covered. */
void misuse_check(const misuse_row *rows, size_t count);

/* Records a call that no row can describe, and that the calling test has misused by itself. */
#define MISUSE_COVERED(function) misuse_record(MISUSE_NAME(function))
void misuse_record(const char *name);

bool misuse_is_zero(const void *buf, size_t size);

/* Both calls ignore NULL, `release` wipes all of the context `used`, and `init` does the same. */
#define MISUSE_CHECK_INIT_AND_FREE(type, init, release, used)                                      \
    do {                                                                                           \
        type freed = *(used), fresh = *(used);                                                     \
        init(NULL);                                                                                \
        release(NULL);                                                                             \
        init(&fresh);                                                                              \
        release(&freed);                                                                           \
        assert_false(misuse_is_zero(used, sizeof freed));                                          \
        assert_true(misuse_is_zero(&fresh, sizeof fresh));                                         \
        assert_true(misuse_is_zero(&freed, sizeof freed));                                         \
        MISUSE_COVERED(init);                                                                      \
        MISUSE_COVERED(release);                                                                   \
    } while (0)

#endif
