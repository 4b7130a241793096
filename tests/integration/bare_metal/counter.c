/* A board's counter, for the tests of the boot stage on `virt`: QEMU loads it into RAM. */
#include "boards/bare-metal/board.h"
#include "boards/bare-metal/hardware.h"

enum { IS_READABLE = 0x45000000, MAJOR = 0x45000004, MINOR = 0x45000008, PATCH = 0x4500000c };

bool board_min_version(board_version *oldest)
{
    oldest->major = *device_register(MAJOR);
    oldest->minor = *device_register(MINOR);
    oldest->patch = *device_register(PATCH);
    return *device_register(IS_READABLE) == 1;
}
