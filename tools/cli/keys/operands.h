/* What the commands for keys check of their command lines. Each call returns an exit status, and
 * has printed the cause unless that is STATUS_OK. */
#ifndef LIMB64_CLI_OPERANDS_H
#define LIMB64_CLI_OPERANDS_H

#include <stdint.h>

#include "tools/cli/io/options.h"
#include "tools/cli/io/output.h"

#define OUTPUT_OPTION                                                                              \
    {                                                                                              \
        "output", "FILE", "Write to FILE, and not to standard output.", OPTION_ONCE                \
    }
#define FORCE_OPTION                                                                               \
    {                                                                                              \
        "force", NULL, "Replace FILE if it exists.", OPTION_ONCE                                   \
    }

/* The one operand, which is "-" if there is none. */
int operands_one(const arguments *args, const char **path);

/* The value of an option: in decimal, or in hexadecimal after 0x. */
int operands_number(uint64_t *number, const char *option_name, const char *text);

#endif
