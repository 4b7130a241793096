#include "tools/cli/key_files/pem.h"

#include <stdlib.h>
#include <string.h>

#include <mbedtls/base64.h>

#define DASHES "-----"
#define BEGIN DASHES "BEGIN "
#define END DASHES "END "

enum { BYTES_PER_LINE = 48 };

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\n';
}

/* What follows `start` on the first line that begins with it, blanks aside; or NULL. */
static const char *after_line_start(const char *text, const char *start)
{
    for (bool fresh = true; *text != '\0'; text++) {
        if (fresh && *text == '-' && strncmp(text, start, strlen(start)) == 0)
            return text + strlen(start);
        fresh = *text == '\n' || (fresh && is_blank(*text));
    }
    return NULL;
}

bool pem_is_in(const char *text)
{
    return after_line_start(text, BEGIN) != NULL;
}

bool pem_next(pem_block *block, const char **text, source_error *error)
{
    const char *name = after_line_start(*text, BEGIN);
    const size_t length = name != NULL ? strcspn(name, "-\n") : 0;
    char last_line[sizeof END + sizeof block->label + sizeof DASHES];

    if (length == 0 || length >= sizeof block->label || !text_starts_with(name + length, DASHES))
        return source_fail(error, 0, "the PEM block's first line is damaged");
    text_format(block->label, sizeof block->label, "%.*s", (int)length, name);
    text_format(last_line, sizeof last_line, END "%s" DASHES, block->label);

    block->body = name + length + strlen(DASHES);
    *text = after_line_start(block->body, last_line);
    if (*text == NULL)
        return source_fail(error, 0,
                           "the file ends before the END line of its PEM block; was it cut short, "
                           "or were its line breaks lost?");
    block->end = *text - strlen(last_line);
    block->is_encrypted = false;
    /* Of the headers' characters the colon is tested, since it is no digit. */
    for (const char *at = block->body; at < block->end; at++)
        if (*at == ':' && text_starts_with(at, ": 4,ENCRYPTED"))
            block->is_encrypted = true;
    return true;
}

bool pem_decode(blob *bytes, const pem_block *block, source_error *error)
{
    blob digits = {NULL, 0};
    size_t count = 0, len = 0;

    blob_make(&digits, (size_t)(block->end - block->body));
    for (const char *at = block->body; at < block->end; at++)
        if (!is_blank(*at))
            digits.data[count++] = (unsigned char)*at;
    /* Mbed TLS 2.28 would drop a last group that is not whole. */
    const bool ok = count % 4 == 0 && mbedtls_base64_decode(blob_make(bytes, count), count, &len,
                                                            digits.data, count) == 0;
    if (ok)
        bytes->len = len;
    blob_free(&digits);
    return ok || source_fail(error, 0, "the PEM block is damaged: it is not Base64");
}

void pem_print(FILE *out, const char *label, const blob *bytes)
{
    unsigned char line[BYTES_PER_LINE / 3 * 4 + 1];

    fprintf(out, BEGIN "%s" DASHES "\n", label);
    for (size_t i = 0, used = 0; i < bytes->len; i += BYTES_PER_LINE) {
        const size_t len = bytes->len - i < BYTES_PER_LINE ? bytes->len - i : BYTES_PER_LINE;
        if (mbedtls_base64_encode(line, sizeof line, &used, bytes->data + i, len) != 0)
            abort(); /* the line has room */
        line[used] = '\n';
        (void)fwrite(line, 1, used + 1, out); /* the stream remembers an error */
    }
    fprintf(out, END "%s" DASHES "\n", label);
    limb64_wipe(line, sizeof line);
}
