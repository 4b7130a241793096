/* Test vectors in JSON. Whatever is missing or malformed fails the running test. */
#ifndef LIMB64_TESTS_VECTORS_H
#define LIMB64_TESTS_VECTORS_H

#include <stddef.h>

#include <cjson/cJSON.h>

/* Parses a file, for the caller to cJSON_Delete. A test runs in the root of the source tree. */
cJSON *vectors_load(const char *path);

/* Likewise for a file in the folder that LIMB64_VECTORS names, such as "bn254/eip196_add.json".
 * Without that variable it skips the running test. */
cJSON *vectors_load_public(const char *name);

/* A member of an object. */
const cJSON *vectors_get(const cJSON *object, const char *name);

/* Decodes hexadecimal, with or without 0x, into at most `size` bytes. Returns how many. */
size_t vectors_from_hex(unsigned char *out, size_t size, const char *hex);

/* A member that is a string; and its bytes, if it is hexadecimal. */
const char *vectors_string(const cJSON *object, const char *name);
size_t vectors_bytes(unsigned char *out, size_t size, const cJSON *object, const char *name);

#endif
