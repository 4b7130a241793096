#include "tests/support/vectors.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"

cJSON *vectors_load(const char *path)
{
    static char text[1 << 22];
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s", path);
        return NULL;
    }
    size_t len = fread(text, 1, sizeof text, file);
    fclose(file);
    cJSON *root = len < sizeof text ? cJSON_ParseWithLength(text, len) : NULL;
    if (!root)
        fail_msg("%s is too long, or is not JSON", path);
    return root;
}

cJSON *vectors_load_public(const char *name)
{
    const char *folder = getenv("LIMB64_VECTORS");
    char path[4096];
    if (!folder || !*folder) {
        print_message("%s: skipped, as LIMB64_VECTORS is not set\n", name);
        skip();
        return NULL;
    }
    assert_in_range(snprintf(path, sizeof path, "%s/%s", folder, name), 1, sizeof path - 1);
    return vectors_load(path);
}

const cJSON *vectors_get(const cJSON *object, const char *name)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, name);
    if (!member)
        fail_msg("a vector has no \"%s\"", name);
    return member;
}

static unsigned nibble(char c)
{
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    const char *at = strchr(digits, c);
    assert_non_null(at);
    return (unsigned)(at - digits) % 16;
}

size_t vectors_from_hex(unsigned char *out, size_t size, const char *hex)
{
    if (strncmp(hex, "0x", 2) == 0)
        hex += 2;
    size_t len = strlen(hex) / 2;
    assert_int_equal(strlen(hex) % 2, 0);
    assert_true(len <= size);
    for (size_t i = 0; i < len; i++)
        out[i] = (unsigned char)(nibble(hex[2 * i]) << 4 | nibble(hex[2 * i + 1]));
    return len;
}

const char *vectors_string(const cJSON *object, const char *name)
{
    const char *text = cJSON_GetStringValue(vectors_get(object, name));
    if (!text)
        fail_msg("\"%s\" is not a string", name);
    return text ? text : "";
}

size_t vectors_bytes(unsigned char *out, size_t size, const cJSON *object, const char *name)
{
    return vectors_from_hex(out, size, vectors_string(object, name));
}
