/* The bytes of a text file. This is the one place that knows a byte order mark, for the library's
 * profiles and for every file that the command reads. Text without a mark is UTF-8. */
#ifndef LIMB64_CORE_TEXT_FILE_H
#define LIMB64_CORE_TEXT_FILE_H

#include <stdbool.h>
#include <stddef.h>

/* It starts with the last two members false. A copy goes on from the same place. */
typedef struct {
    const unsigned char *next;
    size_t left;
    bool utf16, big_endian;
} limb64_text_file;

enum { LIMB64_TEXT_END = -1, LIMB64_TEXT_HALF_A_UNIT = -2 };

/* If a mark is next, passes it, and reads on in its encoding. */
static inline void limb64_text_take_mark(limb64_text_file *text)
{
    const unsigned char *p = text->next;
    const size_t left = text->left;

    if (left >= 3 && p[0] == 0xef && p[1] == 0xbb && p[2] == 0xbf)
        *text = (limb64_text_file){p + 3, left - 3, false, false};
    else if (left >= 2 && ((p[0] == 0xfe && p[1] == 0xff) || (p[0] == 0xff && p[1] == 0xfe)))
        *text = (limb64_text_file){p + 2, left - 2, true, p[0] == 0xfe};
}

/* The next byte or UTF-16 unit, or one of the two values above. */
static inline long limb64_text_peek(const limb64_text_file *text)
{
    const unsigned char *p = text->next;

    if (text->left == 0)
        return LIMB64_TEXT_END;
    if (!text->utf16)
        return p[0];
    if (text->left == 1)
        return LIMB64_TEXT_HALF_A_UNIT;
    return text->big_endian ? p[0] << 8 | p[1] : p[1] << 8 | p[0];
}

/* Moves on by one, and returns what comes next. */
static inline long limb64_text_step(limb64_text_file *text)
{
    const size_t size = text->utf16 && text->left >= 2 ? 2 : text->left != 0;
    text->next += size;
    text->left -= size;
    return limb64_text_peek(text);
}

#endif
