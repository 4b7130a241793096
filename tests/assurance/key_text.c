/* Under trace_plugin.c: no digit of a secret steers a branch or an address while the command writes
 * or reads it, in hexadecimal or in Base64. Memcheck cannot show this, since a reader must compare
 * each character with those that end a word or a line. So every digit is traced in every place. */
#define _GNU_SOURCE
#include <ctype.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/assurance/trace.h"
#include "tools/cli/key_files/pem.h"
#include "tools/cli/key_files/record.h"

enum { SECRET_BYTES = 50 }; /* two lines of Base64, with padding */

static unsigned char secret_bytes[SECRET_BYTES];
static const blob secret = {secret_bytes, SECRET_BYTES};
static char text[256];
static FILE *stream; /* writes to `text` */
static blob recovered;
static int hashes[2]; /* a pipe from the plugin */

static void require(bool condition, const char *otherwise)
{
    if (!condition)
        exit(complain(STATUS_USAGE, "%s", otherwise));
}

/* The build puts these in place of calloc and free, so that each run gets the same addresses. */
void *arena_calloc(size_t count, size_t size);
void arena_free(void *memory);
static unsigned char arena[4096];
static size_t arena_used;

void *arena_calloc(size_t count, size_t size)
{
    require(count * size <= sizeof arena - arena_used, "the arena is too small");
    arena_used += count * size;
    return memset(arena + arena_used - count * size, 0, count * size);
}

void arena_free(void *memory)
{
    (void)memory;
}

/* Stands in for the table of schemes, which would bring in most of the command. */
const key_scheme *key_scheme_find(const char *name)
{
    static const key_scheme any = {.name = "any"};
    (void)name;
    return &any;
}

static void write_record(void)
{
    record_print_start(stream, "secret-key", key_scheme_find("any"));
    record_print(stream, "secret", &secret);
}

static void write_in_capitals(void)
{
    write_record();
    for (char *c = text; *c != '\0'; c++)
        *c = (char)toupper((unsigned char)*c);
}

static void write_pem(void)
{
    pem_print(stream, "PRIVATE KEY", &secret);
}

static void write_with_a_branch(void)
{
    write_record();
    if (secret_bytes[0] == 0xa7)
        __asm__ volatile("nop");
}

/* The steps of key_decode, up to the bytes. */
static void read_text(void)
{
    const unsigned char *bytes = (const unsigned char *)text;
    const size_t length = strlen(text);
    pem_block block;
    record r = {.scheme = NULL};
    char *decoded = source_decode(bytes, length, &r.error);
    const char *rest = decoded;

    require(decoded != NULL &&
                (pem_is_in(decoded)
                     ? pem_next(&block, &rest, &r.error) && pem_decode(&recovered, &block, &r.error)
                     : record_begin(&r, bytes, length) &&
                           record_take(&r, "secret", SECRET_BYTES, &recovered)),
            r.error.cause);
    record_free(&r);
    free(decoded);
}

static void read_with_a_look_up(void)
{
    static volatile unsigned char table[256];
    read_text();
    table[0] = table[recovered.data[0]];
}

static __attribute__((noinline)) uint64_t trace(void (*step)(void))
{
    uint64_t hash = 0;

    syscall(TRACE_BEGIN);
    step();
    syscall(TRACE_END, hashes[1]);
    require(read(hashes[0], &hash, sizeof hash) == sizeof hash, "this needs the plugin");
    return hash;
}

typedef struct {
    const char *name;
    void (*write_secret)(void), (*read_secret)(void);
    bool only_read; /* the command never writes this form */
} form;

/* Prints the faults, and returns their count. */
static unsigned check(const form *f)
{
    uint64_t first_write = 0, first_read = 0;
    bool writing_leaks = false, reading_leaks = false;

    /* Run 0 only warms the C library up. In the others each byte takes every value. */
    for (size_t run = 0; run <= 256; run++) {
        for (size_t i = 0; i < SECRET_BYTES; i++)
            secret_bytes[i] = (unsigned char)(run + 37 * i);
        memset(text, 0, sizeof text);
        rewind(stream);
        arena_used = 0;
        const uint64_t of_write = trace(f->write_secret);
        const uint64_t of_read = trace(f->read_secret);
        require(blob_compare(&recovered, &secret) == 0, "the secret is not read back");
        blob_free(&recovered);
        if (run <= 1)
            first_write = of_write, first_read = of_read;
        writing_leaks |= of_write != first_write && !f->only_read;
        reading_leaks |= of_read != first_read;
    }
    if (writing_leaks)
        printf("FAULT: writing %s leaves a trace that depends on a secret\n", f->name);
    if (reading_leaks)
        printf("FAULT: reading %s leaves a trace that depends on a secret\n", f->name);
    return (unsigned)writing_leaks + reading_leaks;
}

/* With any argument it checks the planted faults instead. */
int main(int argc, char **argv)
{
    static const form planted = {"planted", write_with_a_branch, read_with_a_look_up, false};
    static const form forms[] = {
        {"hexadecimal", write_record, read_text, false},
        {"capitals", write_in_capitals, read_text, true},
        {"Base64", write_pem, read_text, false},
    };
    unsigned faults = 0;

    (void)argv;
    stream = fmemopen(text, sizeof text, "w");
    require(stream != NULL && setvbuf(stream, NULL, _IONBF, 0) == 0 &&
                pipe2(hashes, O_NONBLOCK) == 0,
            "cannot open a stream and a pipe");
    if (argc > 1)
        return check(&planted) != 0;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        faults += check(&forms[i]);
    return faults != 0;
}
