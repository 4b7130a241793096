/* What the workloads take from a C library: memory.c has the first four, and string.c the rest. */
#ifndef LIMB64_BOARDS_STRING_H
#define LIMB64_BOARDS_STRING_H

#include <stddef.h>

void *memmove(void *to, const void *from, size_t len);
void *memcpy(void *to, const void *from, size_t len);
void *memset(void *to, int value, size_t len);
int memcmp(const void *left, const void *right, size_t len);

size_t strlen(const char *text);
int strncmp(const char *a, const char *b, size_t len);
int strcmp(const char *a, const char *b);
char *strstr(const char *text, const char *part);

#endif
