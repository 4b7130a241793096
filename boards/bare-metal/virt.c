/* QEMU's virt machine. */
#include "board.h"
#include "pl011.h"

enum { UART = 0x09000000, UART_CLOCK_HZ = 24000000 };
enum { SECURE_GPIO = 0x090b0000, GPIO_PIN_0 = 0x004, GPIO_DIRECTION = 0x400 };
#define PSCI_SYSTEM_OFF 0x84000008

void board_init(void)
{
    pl011_init(UART, UART_CLOCK_HZ);
}

void board_write(const char *text)
{
    pl011_write(UART, text);
}

/* QEMU answers PSCI from the level above ours. At EL3 there is none, and a pin cuts the power. */
_Noreturn void board_power_off(void)
{
    if (exception_level() == 1) {
        __asm__ volatile("mov x0, %0\n\thvc #0" : : "r"((uint64_t)PSCI_SYSTEM_OFF) : "x0");
    } else if (exception_level() == 2) {
        __asm__ volatile("mov x0, %0\n\tsmc #0" : : "r"((uint64_t)PSCI_SYSTEM_OFF) : "x0");
    } else {
        *device_register(SECURE_GPIO + GPIO_DIRECTION) = 1;
        *device_register(SECURE_GPIO + GPIO_PIN_0) = 1;
    }
    wait_for_ever();
}
