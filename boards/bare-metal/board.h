/* What a bare-metal program gets from this folder, and what a board must provide for it. */
#ifndef LIMB64_BOARDS_BOARD_H
#define LIMB64_BOARDS_BOARD_H

#include <stdint.h>

/* ---- From the board's own file: virt.c, raspi3.c or semihosting.c. ---- */

/* Makes the console ready. start.S calls it before main. */
void board_init(void);

/* Writes a string to the console, and waits until it has gone out. */
void board_write(const char *text);

/* Stops the machine. */
_Noreturn void board_power_off(void);

/* ---- From runtime.c. ---- */

/* Write a number in decimal, and as 0x and 16 digits. */
void board_write_number(uint64_t value);
void board_write_hex(uint64_t value);

/* Ends the program. A debugger or an emulator with semihosting gets the status; without one the
 * board powers off. start.S passes it what main returned. */
_Noreturn void board_exit(int status);

/* Ends the program after an exception, given ESR_ELx and ELR_ELx. */
_Noreturn void board_fault(uint64_t syndrome, uint64_t address);

#endif
