/* A console and an exit status through Arm semihosting. A board with no debugger needs its own. */
#include "board.h"

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, STOPPED_APPLICATION_EXIT = 0x20026 };
enum { FAULT_STATUS = 70 };

static void call_host(uint64_t operation, const void *argument)
{
    register uint64_t x0 __asm__("x0") = operation;
    register const void *x1 __asm__("x1") = argument;
    __asm__ volatile("hlt #0xf000" : "+r"(x0) : "r"(x1) : "memory");
}

static void write_hex(uint64_t value)
{
    for (int shift = 60; shift >= 0; shift -= 4) {
        const char digit[2] = {"0123456789abcdef"[value >> shift & 15], '\0'};
        board_write(digit);
    }
}

void board_write(const char *text)
{
    call_host(SYS_WRITE0, text);
}

_Noreturn void board_exit(int status)
{
    const uint64_t reason_and_status[2] = {STOPPED_APPLICATION_EXIT, (uint64_t)status};
    for (;;)
        call_host(SYS_EXIT, reason_and_status);
}

_Noreturn void board_fault(uint64_t syndrome, uint64_t address)
{
    board_write("exception: syndrome 0x");
    write_hex(syndrome);
    board_write(" at 0x");
    write_hex(address);
    board_write("\n");
    board_exit(FAULT_STATUS);
}
