#include "tools/cli/report/html.h"

#include <stdarg.h>
#include <string.h>

static void escape(FILE *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (strchr("&<>\"'", *text) != NULL)
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

void html(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format != '\0'; format++) {
        if (*format != '%' || *++format == '%') {
            fputc(*format, out);
        } else if (*format == 's') {
            escape(out, va_arg(arguments, const char *));
        } else if (*format == 'z') {
            fprintf(out, "%zu", va_arg(arguments, size_t));
            format += 1;
        } else {
            fprintf(out, "%.*f", format[1] - '0', va_arg(arguments, double));
            format += 2;
        }
    }
    va_end(arguments);
}
