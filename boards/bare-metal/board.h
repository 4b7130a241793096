/* What start.S needs from a board. semihosting.c provides it under QEMU or a debugger. */
#ifndef LIMB64_BOARDS_BOARD_H
#define LIMB64_BOARDS_BOARD_H

#include <stdint.h>

/* Writes a string to the console. */
void board_write(const char *text);

/* Ends the program. start.S passes it what main returned. */
_Noreturn void board_exit(int status);

/* Ends the program after an exception, given ESR_ELx and ELR_ELx. */
_Noreturn void board_fault(uint64_t syndrome, uint64_t address);

#endif
