#include "tools/cli/io/source.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/text_file.h"

bool source_fail(source_error *error, size_t line, const char *format, ...)
{
    char cause[sizeof error->cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error->line = line;
    text_clean(error->cause, sizeof error->cause, cause);
    return false;
}

int source_complain(int status, const char *name, const source_error *error)
{
    if (error->line == 0)
        return complain(status, "%s: %s", name, error->cause);
    return complain(status, "%s:%zu: %s", name, error->line, error->cause);
}

/* Appends the UTF-16 character that is next as UTF-8, and stops at its last unit. Half a surrogate
 * pair becomes U+FFFD. iconv cannot do this in a static program, which has no modules to load. */
static char *put_wide(char *out, limb64_text_file *in)
{
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    limb64_text_file ahead = *in;
    unsigned code = (unsigned)limb64_text_peek(in);
    const unsigned low = (unsigned)limb64_text_step(&ahead);

    if (code >> 10 == 0xD800 >> 10 && low >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        *in = ahead;
    } else if (code >> 11 == 0xD800 >> 11) {
        code = 0xFFFD;
    }
    unsigned extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(leads[extra] | code >> 6 * extra);
    while (extra-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * extra & 0x3F));
    return out;
}

/* Appends one line with an LF, if it has an end. Gives NULL at a NUL. */
static char *put_line(char *out, limb64_text_file *in)
{
    long c = limb64_text_peek(in);
    for (; c > 0 && c != '\r' && c != '\n'; c = limb64_text_step(in)) {
        if (in->utf16)
            out = put_wide(out, in);
        else
            *out++ = (char)c;
    }
    if (c == '\r' || c == '\n')
        *out++ = '\n';
    if (limb64_text_step(in) == '\n' && c == '\r')
        limb64_text_step(in);
    return c != 0 ? out : NULL;
}

char *source_decode(const unsigned char *bytes, size_t length, source_error *error)
{
    limb64_text_file in = {.next = bytes, .left = length};
    char *text = allocate(SOURCE_DECODED_SIZE(length), 1), *out = text;
    size_t line = 0;

    for (; in.left > 0 && out != NULL; line++) {
        limb64_text_take_mark(&in); /* on any line, as files may have been joined */
        out = put_line(out, &in);
    }
    if (out != NULL)
        return text;
    wipe_and_free(text, SOURCE_DECODED_SIZE(length));
    source_fail(error, line,
                "a NUL byte: this is not text, or is UTF-16 without a byte order mark; save it as "
                "UTF-8");
    return NULL;
}

bool source_check_utf8(const char *text, source_error *error)
{
    for (size_t line = 1, length; *text != '\0'; text += length) {
        length = text_character(text);
        if (length == 0)
            return source_fail(error, line,
                               "this is not UTF-8, but perhaps Latin-1 or Windows-1252; save it as "
                               "UTF-8, which a spreadsheet may call \"CSV UTF-8\"");
        line += *text == '\n';
    }
    return true;
}
