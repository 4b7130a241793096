/* Text to parse, and what is wrong with it. */
#ifndef LIMB64_CLI_SOURCE_H
#define LIMB64_CLI_SOURCE_H

#include "tools/cli/io/text.h"

typedef struct {
    size_t line; /* from 1; or 0 if no one line is at fault */
    char cause[256];
} source_error;

/* Fills in `error`, with clean text, and returns false. Any file may be a secret that was named by
 * mistake, so a cause quotes a file only once that has shown itself to be of a public kind. */
bool source_fail(source_error *error, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);

/* Prints the error as one in the file `name`, and returns `status`. */
int source_complain(int status, const char *name, const source_error *error);

/* Turns the bytes of a file into text with LF line ends and no byte order mark. UTF-16 that has its
 * mark becomes UTF-8, and any other bytes stay as they are. Gives a string to be freed, or NULL. */
#define SOURCE_DECODED_SIZE(length) (2 * ((length) + 1)) /* of the memory that the string is in */
char *source_decode(const unsigned char *bytes, size_t length, source_error *error);

/* For a file whose words are kept. A key's file has only ASCII outside its comments. */
bool source_check_utf8(const char *text, source_error *error);

#endif
