/* Reading whole files, and replacing them atomically. Each call that fails prints the cause. */
#ifndef LIMB64_CLI_FILES_H
#define LIMB64_CLI_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* The contents, to be freed, or NULL. "-" is standard input. */
unsigned char *file_read(const char *path, size_t *length);

/* Could file_write replace `path`? Leaves nothing behind. */
bool file_check_writable(const char *path);

/* Replaces `path` with what `print` writes, or leaves it as it was. A link is followed, and a
 * device or a pipe is written directly. */
typedef void file_printer(FILE *out, const void *data);
bool file_write(const char *path, file_printer *print, const void *data);

/* Do both paths name one file, whether or not it exists yet? */
bool file_same(const char *a, const char *b);

#endif
