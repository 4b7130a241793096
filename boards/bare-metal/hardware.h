/* The ways out of the core that the boards share. */
#ifndef LIMB64_BOARDS_HARDWARE_H
#define LIMB64_BOARDS_HARDWARE_H

#include <stdint.h>

/* The 32-bit register of a device. */
static inline volatile uint32_t *device_register(uintptr_t address)
{
    return (volatile uint32_t *)address; /* NOLINT(performance-no-int-to-ptr): it is an address */
}

static inline unsigned exception_level(void)
{
    uint64_t level = 0;
    __asm__("mrs %0, CurrentEL" : "=r"(level));
    return level >> 2 & 3;
}

static inline _Noreturn void wait_for_ever(void)
{
    for (;;)
        __asm__ volatile("wfi");
}

enum { SEMIHOSTING_WRITE0 = 0x04, SEMIHOSTING_EXIT = 0x18 };

/* With no debugger to answer, this is an undefined instruction. */
static inline void semihosting_call(uint64_t operation, const void *argument)
{
    register uint64_t x0 __asm__("x0") = operation;
    register const void *x1 __asm__("x1") = argument;
    __asm__ volatile("hlt #0xf000" : "+r"(x0) : "r"(x1) : "memory");
}

#endif
