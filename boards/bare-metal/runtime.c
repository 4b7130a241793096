/* Numbers on the console, and the end of a program, for every board. */
#include <stdbool.h>

#include "board.h"
#include "hardware.h"

enum { STOPPED_APPLICATION_EXIT = 0x20026, FAULT_STATUS = 70 };

static volatile bool exiting;

void board_write_number(uint64_t value)
{
    char digits[21], *first = &digits[sizeof digits - 1];
    *first = '\0';
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value != 0);
    board_write(first);
}

void board_write_hex(uint64_t value)
{
    board_write("0x");
    for (int shift = 60; shift >= 0; shift -= 4) {
        const char digit[2] = {"0123456789abcdef"[value >> shift & 15], '\0'};
        board_write(digit);
    }
}

/* Nothing tells whether a host is there but to call it. If none is, board_fault takes over. */
_Noreturn void board_exit(int status)
{
    const uint64_t reason_and_status[2] = {STOPPED_APPLICATION_EXIT, (uint64_t)status};
    exiting = true;
    semihosting_call(SEMIHOSTING_EXIT, reason_and_status);
    board_power_off();
}

_Noreturn void board_fault(uint64_t syndrome, uint64_t address)
{
    if (exiting)
        board_power_off();
    board_write("exception: syndrome ");
    board_write_hex(syndrome);
    board_write(" at ");
    board_write_hex(address);
    board_write("\n");
    board_exit(FAULT_STATUS);
}
