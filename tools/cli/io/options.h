/* Subcommands, their options and their help, all from one table each. */
#ifndef LIMB64_CLI_OPTIONS_H
#define LIMB64_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { OPTIONS_MAX = 16 };

/* How often an option may be given. A list's values are joined by commas. */
typedef enum { OPTION_ONCE, OPTION_LIST, OPTION_TWICE } option_repeats;

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;
    option_repeats repeats;
} option;

typedef struct {
    char *values[OPTIONS_MAX]; /* by index in the table; NULL if absent, "" for a switch */
    char *again[OPTIONS_MAX];  /* the later value of an option that was given twice, or NULL */
    char **operands;
    size_t operand_count;
    bool help;
} arguments;

typedef struct {
    const char *name, *summary, *description, *examples;
    const char *operands; /* what the help calls them; NULL if it takes none */
    const option *options;
    size_t option_count;
    int (*run)(const arguments *args); /* returns the exit status */
} command;

/* Reads the command's name and the words after it, once in a process. Returns STATUS_OK, or
 * STATUS_USAGE after a message. `args` needs options_free either way. */
int options_parse(arguments *args, const command *cmd, int count, char **words);
void options_free(arguments *args);

void options_help(FILE *out, const command *cmd);

/* Is `typed` likely a slip for `known`? */
bool options_resemble(const char *typed, const char *known);

/* Copies the next item of a list that is separated by commas, and moves `*list` past it.
 * Returns false when `*list` is NULL, as it is after the last item. */
bool options_next_item(const char **list, char *item, size_t size);

#endif
