/* What a bare-metal program gets from this folder, and what a board must provide for it. */
#ifndef LIMB64_BOARDS_BOARD_H
#define LIMB64_BOARDS_BOARD_H

#include <stdbool.h>
#include <stdint.h>

/* ---- From the board's own file: virt.c, raspi3.c, raspi4.c or semihosting.c. ---- */

/* Makes the console ready. start.S calls it before main. */
void board_init(void);

/* Writes a string to the console, and waits until it has gone out. */
void board_write(const char *text);

/* Stops the machine. */
_Noreturn void board_power_off(void);

/* ---- For the boot stage alone: from boot/no_counter.c, or the file that replaces it. ---- */

/* A version such as 1.2.3. A whole number is `major`, with the others 0. */
typedef struct {
    uint64_t major;
    uint32_t minor, patch;
} board_version;

/* Reads the oldest version that may start, from fuses or a counter that only rises. `oldest` comes
 * as 0.0.0, and the caches are still off. If this gives false, the stage starts nothing. */
bool board_min_version(board_version *oldest);

/* ---- From start.S and caches.S. ---- */

/* What x0 held on entry: the address of a device tree, if the loader gives one. */
extern uint64_t board_device_tree;

/* Maps the first 4 GiB at their own addresses, and turns the caches on. Alignment is still checked.
 * It needs the board's linker script. A core that has SMPEN needs that set: start.S does so at EL3,
 * and below EL3 the earlier firmware has. */
void board_caches_on(void);

/* Runs the program that has been written at `address`, as this one was entered: at the same level,
 * with the MMU and the caches off, and with the device tree in x0. */
_Noreturn void board_start(uint64_t address, uint64_t length);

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
