#include "tools/cli/report/columns.h"

#include <string.h>

/* By a byte of UTF-8. From U+3000 on, most characters that name a board take two columns. */
static int width_of(char byte)
{
    const unsigned char value = (unsigned char)byte;
    return value >= 0xe3 ? 2 : (value & 0xc0) != 0x80;
}

const char *columns_add(table_line *line, const char *text, int width, alignment side)
{
    int length = 0, used = 0, word_length = 0, word_used = 0;
    while (text[length] != '\0' && used + width_of(text[length]) <= width) {
        used += width_of(text[length++]);
        if (text[length] == ' ' || text[length] == '\0') {
            word_length = length;
            word_used = used;
        }
    }
    if (word_length > 0) {
        length = word_length;
        used = word_used;
    }
    const int before = side == ALIGN_RIGHT ? width - used : 0;
    text_append(line->text, sizeof line->text, "%*s%.*s%*s", before, "", length, text,
                width - used - before, "");
    return text + length + strspn(text + length, " ");
}

void columns_print(FILE *out, table_line *line, const char *before, const char *after)
{
    size_t length = strlen(line->text);
    while (length > 0 && line->text[length - 1] == ' ')
        length--;
    fprintf(out, "%s%.*s%s\n", before, (int)length, line->text, after);
    line->text[0] = '\0';
}
