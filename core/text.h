/* Strings, without libc. */
#ifndef LIMB64_CORE_TEXT_H
#define LIMB64_CORE_TEXT_H

#include <stdbool.h>

/* The value of a macro, as a string. */
#define LIMB64_TEXT_OF(macro) LIMB64_QUOTE(macro)
#define LIMB64_QUOTE(text) #text

/* Not for secrets. */
static inline bool limb64_text_equal(const char *a, const char *b)
{
    for (; *a == *b; a++, b++)
        if (*a == '\0')
            return true;
    return false;
}

#endif
