/* Arm's PL011 UART, for output only: 115200 baud, 8 bits, no parity. */
#ifndef LIMB64_BOARDS_PL011_H
#define LIMB64_BOARDS_PL011_H

#include "hardware.h"

enum {
    PL011_DATA = 0x00,
    PL011_FLAGS = 0x18,
    PL011_WHOLE_DIVISOR = 0x24,
    PL011_FRACTIONAL_DIVISOR = 0x28,
    PL011_LINE_CONTROL = 0x2c,
    PL011_CONTROL = 0x30,
};
enum { PL011_BUSY = 0x08, PL011_FIFO_FULL = 0x20 };                       /* flags */
enum { PL011_FIFO_ON = 0x10, PL011_EIGHT_BITS = 0x60 };                   /* line control */
enum { PL011_ON = 0x001, PL011_TRANSMIT = 0x100, PL011_RECEIVE = 0x200 }; /* control */
enum { PL011_BAUD = 115200 };

static inline void pl011_init(uintptr_t base, uint32_t clock_hz)
{
    /* clock / (16 * baud), rounded to six binary places. */
    const uint32_t divisor = (4 * clock_hz + PL011_BAUD / 2) / PL011_BAUD;

    *device_register(base + PL011_CONTROL) = 0;
    *device_register(base + PL011_WHOLE_DIVISOR) = divisor >> 6;
    *device_register(base + PL011_FRACTIONAL_DIVISOR) = divisor & 63;
    *device_register(base + PL011_LINE_CONTROL) = PL011_EIGHT_BITS | PL011_FIFO_ON;
    *device_register(base + PL011_CONTROL) = PL011_ON | PL011_TRANSMIT | PL011_RECEIVE;
}

static inline void pl011_put(uintptr_t base, char c)
{
    while (*device_register(base + PL011_FLAGS) & PL011_FIFO_FULL) {
    }
    *device_register(base + PL011_DATA) = (unsigned char)c;
}

/* Ends each line as a terminal needs, and returns when the last bit has left. */
static inline void pl011_write(uintptr_t base, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '\n')
            pl011_put(base, '\r');
        pl011_put(base, *text);
    }
    while (*device_register(base + PL011_FLAGS) & PL011_BUSY) {
    }
}

#endif
