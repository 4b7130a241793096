/* A Raspberry Pi, with the console on pin 8 of its header (GPIO 14). The Pi 3 and the Pi 4 have
 * these devices at the same offsets from PERIPHERALS, which the board's file defines. */
#include "board.h"
#include "pl011.h"

/* The clock is the firmware's default, which init_uart_clock in config.txt would change. */
#define UART (PERIPHERALS + 0x201000)
enum { UART_CLOCK_HZ = 48000000 };

/* Three bits for each of GPIO 10 to 19. */
#define GPIO_FUNCTIONS (PERIPHERALS + 0x200004)
enum { FUNCTION_MASK = 7, FUNCTION_ALT0 = 4 };
enum { GPIO_14 = 12, GPIO_15 = 15 };

#define RESET_CONTROL (PERIPHERALS + 0x10001c)
#define RESET_STATUS (PERIPHERALS + 0x100020)
#define WATCHDOG (PERIPHERALS + 0x100024)
enum { PASSWORD = 0x5a000000, RESET_KIND_MASK = 0x30, FULL_RESET = 0x20, STAY_OFF = 0x555 };

static void change_bits(uintptr_t address, uint32_t clear, uint32_t set)
{
    *device_register(address) = (*device_register(address) & ~clear) | set;
}

/* The firmware leaves the PL011 to Bluetooth, so the header's pins are given to it here. */
void board_init(void)
{
    change_bits(GPIO_FUNCTIONS, FUNCTION_MASK << GPIO_14 | FUNCTION_MASK << GPIO_15,
                FUNCTION_ALT0 << GPIO_14 | FUNCTION_ALT0 << GPIO_15);
    pl011_init(UART, UART_CLOCK_HZ);
}

void board_write(const char *text)
{
    pl011_write(UART, text);
}

/* The Pi has no power switch: the watchdog resets it, with a mark that keeps it from booting. */
_Noreturn void board_power_off(void)
{
    change_bits(RESET_STATUS, 0, PASSWORD | STAY_OFF);
    *device_register(WATCHDOG) = PASSWORD | 10; /* ticks */
    change_bits(RESET_CONTROL, RESET_KIND_MASK, PASSWORD | FULL_RESET);
    wait_for_ever();
}
