/* The forms of a key file: how --format chooses one, and how a file's form is recognised. */
#ifndef LIMB64_CLI_KEY_FORMATS_H
#define LIMB64_CLI_KEY_FORMATS_H

#include "tools/cli/key_files/key_file.h"

typedef enum { KEY_TEXT, KEY_PEM, KEY_DER, KEY_SEC1_PEM, KEY_SEC1_DER, KEY_HEADER } key_format;

/* Among the formats of a secret or of a public key: by the option's value, or if that is NULL by
 * the end of `path`. This and the next return an exit status, and have printed the cause unless
 * that is STATUS_OK. */
int key_format_choose(key_format *format, const char *name, const char *path, bool secret);
int key_format_check(key_format format, const key_scheme *scheme);

/* Not for KEY_HEADER. */
void key_print(FILE *out, const key *k, key_format format, bool secret);

/* Reads a key in any form but a header, or a certificate's key; or fills in `error`. */
bool key_decode(key *k, const unsigned char *bytes, size_t length, source_error *error);

/* The same from a file, or prints the cause and gives false. */
bool key_read(key *k, const char *path, bool needs_secret);

#endif
