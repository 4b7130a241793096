#include "tools/cli/results/json_write.h"

static void separate(const json_writer *w)
{
    if (w->one_line_from == 0)
        fprintf(w->out, "\n%*s", 2 * w->depth, "");
}

static void start_value(json_writer *w, const char *key)
{
    if (w->depth > 0) {
        if (!w->first)
            fputs(w->one_line_from == 0 ? "," : ", ", w->out);
        separate(w);
    }
    if (key != NULL)
        fprintf(w->out, "\"%s\": ", key);
    w->first = false;
}

void json_open(json_writer *w, const char *key, char bracket)
{
    start_value(w, key);
    fputc(bracket, w->out);
    w->depth++;
    w->first = true;
}

void json_open_line(json_writer *w, const char *key, char bracket)
{
    json_open(w, key, bracket);
    if (w->one_line_from == 0)
        w->one_line_from = w->depth;
}

void json_close(json_writer *w, char bracket)
{
    w->depth--;
    if (!w->first)
        separate(w);
    if (w->depth < w->one_line_from)
        w->one_line_from = 0;
    fputc(bracket, w->out);
    if (w->depth == 0)
        fputc('\n', w->out);
    w->first = false;
}

void json_text(json_writer *w, const char *key, const char *value)
{
    start_value(w, key);
    if (value == NULL || value[0] == '\0') {
        fputs("null", w->out);
        return;
    }
    fputc('"', w->out);
    while (*value != '\0') {
        size_t length = text_character(value);
        if (length == 0)
            fputs("\\ufffd", w->out);
        else if (*value == '"' || *value == '\\')
            fprintf(w->out, "\\%c", *value);
        else if ((unsigned char)*value < ' ')
            fprintf(w->out, "\\u%04x", (unsigned)*value);
        else
            fprintf(w->out, "%.*s", (int)length, value);
        value += length == 0 ? 1 : length;
    }
    fputc('"', w->out);
}

void json_bool(json_writer *w, const char *key, bool value)
{
    start_value(w, key);
    fputs(value ? "true" : "false", w->out);
}

void json_whole(json_writer *w, const char *key, long long value)
{
    start_value(w, key);
    fprintf(w->out, "%lld", value);
}

void json_decimal(json_writer *w, const char *key, double value)
{
    start_value(w, key);
    fprintf(w->out, "%.2f", value);
}

void json_decimal_or_null(json_writer *w, const char *key, bool known, double value)
{
    if (known)
        json_decimal(w, key, value);
    else
        json_text(w, key, NULL);
}

void json_midr(json_writer *w, uint32_t midr)
{
    start_value(w, "midr");
    fprintf(w->out, "\"0x%08x\"", (unsigned)midr);
}

json_writer json_begin(FILE *out, const char *format, int version, const origin *from)
{
    json_writer w = {.out = out};
    json_open(&w, NULL, '{');
    json_text(&w, "format", format);
    json_whole(&w, "format_version", version);
    json_text(&w, "version", from->version);
    json_text(&w, "compiler", from->compiler);
    json_text(&w, "architecture", from->architecture);
    json_text(&w, "board", from->board);
    json_text(&w, "date", from->date);
    json_text(&w, "emulator", from->emulator);
    return w;
}
