/* Any board under a debugger, with the console through Arm semihosting. */
#include "board.h"
#include "hardware.h"

void board_init(void)
{
}

void board_write(const char *text)
{
    semihosting_call(SEMIHOSTING_WRITE0, text);
}

_Noreturn void board_power_off(void)
{
    wait_for_ever();
}
