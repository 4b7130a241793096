/* One kind of core's answer, as one screen of text. */
#ifndef LIMB64_CLI_ANSWER_H
#define LIMB64_CLI_ANSWER_H

#include "tools/cli/results/results.h"

enum { ANSWER_LINES = 70 };

typedef struct {
    bool details;        /* give every warning in full, even if the screen then overflows */
    const char *to_save; /* the line that follows advice to save a profile */
    bool lacks_mbedtls;  /* the build has none to compare with */
} answer_options;

void answer_print(FILE *out, const core_result *core, const answer_options *options);

#endif
