/* Markup in which text stays text. */
#ifndef LIMB64_CLI_HTML_H
#define LIMB64_CLI_HTML_H

#include "tools/cli/io/text.h"

/* printf for markup. It knows %s, whose text it escapes, and %zu, %.0f, %.1f and %%. */
void html(FILE *out, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
