/* Writes indented JSON, also in a build without Jansson, whose names these must avoid. `key` is
 * NULL inside an array, and for the outermost value. */
#ifndef LIMB64_CLI_JSON_WRITE_H
#define LIMB64_CLI_JSON_WRITE_H

#include <stdbool.h>
#include <stdio.h>

#include "tools/cli/results/results.h"

typedef struct {
    FILE *out;
    int depth;
    int one_line_from; /* the depth from which no line is broken, or 0 */
    bool first;
} json_writer;

/* `bracket` is '{' or '[', and for json_close its partner. */
void json_open(json_writer *w, const char *key, char bracket);
void json_open_line(json_writer *w, const char *key, char bracket);
void json_close(json_writer *w, char bracket);

/* NULL and "" are written as null. */
void json_text(json_writer *w, const char *key, const char *value);
void json_bool(json_writer *w, const char *key, bool value);
void json_whole(json_writer *w, const char *key, long long value);
void json_decimal(json_writer *w, const char *key, double value);
void json_decimal_or_null(json_writer *w, const char *key, bool known, double value);
void json_midr(json_writer *w, uint32_t midr);

/* Opens the outermost object with the members that all of our documents start with. */
json_writer json_begin(FILE *out, const char *format, int version, const origin *from);

#endif
