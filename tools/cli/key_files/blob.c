#include "tools/cli/key_files/blob.h"

#include <stdlib.h>
#include <string.h>

#include "tools/cli/io/text.h"

void blob_free(blob *b)
{
    wipe_and_free(b->data, b->len);
    *b = (blob){NULL, 0};
}

unsigned char *blob_make(blob *b, size_t len)
{
    blob_free(b);
    *b = (blob){allocate(len, 1), len};
    return b->data;
}

void blob_set(blob *b, const unsigned char *data, size_t len)
{
    memcpy(blob_make(b, len), data, len);
}

int blob_compare(const blob *a, const blob *b)
{
    if (a->len != b->len)
        return a->len < b->len ? -1 : 1;
    return a->len == 0 ? 0 : memcmp(a->data, b->data, a->len);
}

bool span_equal(span a, span b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.at, b.at, a.len) == 0);
}

/* All ones if low <= x <= high, for small numbers, and with no branch. */
static uint64_t mask_between(uint64_t x, uint64_t low, uint64_t high)
{
    return ~limb64_mask(((x - low) | (high - x)) >> 63);
}

/* Clears `valid` for a character that is no digit. */
static uint64_t digit_value(char digit, uint64_t *valid)
{
    uint64_t code = (unsigned char)digit, lower = code | 0x20;
    uint64_t is_decimal = mask_between(code, '0', '9'), is_letter = mask_between(lower, 'a', 'f');
    *valid &= is_decimal | is_letter;
    return (is_decimal & (code - '0')) | (is_letter & (lower - 'a' + 10));
}

static unsigned char digit_of(uint64_t value)
{
    return (unsigned char)('0' + value + (mask_between(value, 10, 15) & ('a' - '0' - 10)));
}

bool blob_read_hex(blob *b, const char *digits, size_t count)
{
    uint64_t valid = count % 2 == 0;
    unsigned char *bytes = blob_make(b, count / 2);
    for (size_t i = 0; i < count / 2; i++) {
        uint64_t high = digit_value(digits[2 * i], &valid);
        bytes[i] = (unsigned char)(high << 4 | digit_value(digits[2 * i + 1], &valid));
    }
    if (valid == 0)
        blob_free(b);
    return valid != 0;
}

void blob_print_hex(FILE *out, const blob *b)
{
    blob text = {NULL, 0};
    unsigned char *digits = blob_make(&text, 2 * b->len);
    for (size_t i = 0; i < b->len; i++) {
        digits[2 * i] = digit_of(b->data[i] >> 4);
        digits[2 * i + 1] = digit_of(b->data[i] & 15);
    }
    (void)fwrite(digits, 1, text.len, out); /* the stream remembers an error */
    blob_free(&text);
}
