/* Users' text in a terminal's columns. The text is clean (see text_clean). */
#ifndef LIMB64_CLI_COLUMNS_H
#define LIMB64_CLI_COLUMNS_H

#include "tools/cli/io/text.h"

/* One line of a table, which is printed without its trailing spaces. It starts zeroed. */
typedef struct {
    char text[8 * TEXT_COLUMNS];
} table_line;

typedef enum { ALIGN_LEFT, ALIGN_RIGHT } alignment;

/* Appends as much of `text` as fits `width` columns, in whole words where it can, and pads it to
 * that width, which is at least 2. Returns the rest. */
const char *columns_add(table_line *line, const char *text, int width, alignment side);

/* Prints the line between two escape sequences, and empties it. */
void columns_print(FILE *out, table_line *line, const char *before, const char *after);

#endif
