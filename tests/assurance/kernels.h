/* Calling a kernel by its symbol, on buffers of exactly the size that its contract names. */
#ifndef LIMB64_TESTS_ASSURANCE_KERNELS_H
#define LIMB64_TESTS_ASSURANCE_KERNELS_H

#include <stdbool.h>
#include <stddef.h>

#include "tests/assurance/spy.h"

enum { KERNEL_MAX_OPERANDS = 7, KERNEL_MAX_BYTES = 65536 };

typedef struct {
    size_t size;     /* of the buffer, or 0 for an integer */
    uintptr_t value; /* of the integer; with a buffer, a mask that makes one of its byte */
    bool written, secret;
    unsigned modulus_of; /* the strategy that sets the buffer up as a limb64_modulus, or 0 */
} operand;

typedef struct {
    operand operands[KERNEL_MAX_OPERANDS];
    bool can_run; /* on this CPU */
} kernel;

/* Returns false if the table in kernels.c does not describe the function. */
bool kernel_describe(kernel *k, const char *name);

/* Integers are passed in place of their buffers. */
void kernel_call(const kernel *k, void (*function)(void),
                 unsigned char *const buffers[KERNEL_MAX_OPERANDS]);

#endif
