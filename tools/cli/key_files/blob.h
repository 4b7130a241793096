/* Bytes on the heap that may be secret, and their form in hexadecimal. */
#ifndef LIMB64_CLI_BLOB_H
#define LIMB64_CLI_BLOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "core/secret/secret.h"

/* All zeros is an empty one. */
typedef struct {
    unsigned char *data;
    size_t len;
} blob;

/* Bytes that belong to something else. */
typedef struct {
    const unsigned char *at;
    size_t len;
} span;

/* Initialises a span with a string literal's bytes, which may include zeros. */
#define SPAN_OF(literal)                                                                           \
    {                                                                                              \
        (const unsigned char *)(literal), sizeof(literal) - 1                                      \
    }

static inline span blob_span(const blob *b)
{
    return (span){b->data, b->len};
}

/* Not for secrets. */
bool span_equal(span a, span b);

/* Wipes the bytes, and leaves `b` empty. */
void blob_free(blob *b);

/* Replace the contents: with `len` zeros, which it returns; or with a copy. */
unsigned char *blob_make(blob *b, size_t len);
void blob_set(blob *b, const unsigned char *data, size_t len);

/* Orders by length and then as memcmp does. Not for secrets. */
int blob_compare(const blob *a, const blob *b);

/* No digit steers a branch or an address in these two. Reading takes either case, and leaves `b`
 * empty unless there are only pairs of digits. */
bool blob_read_hex(blob *b, const char *digits, size_t count);
void blob_print_hex(FILE *out, const blob *b);

#endif
