/* The minimum version of a board with no fuses or counter, where BOOT_MIN_VERSION alone holds.
 * BOOT_MIN_VERSION_SOURCE names a file to take the place of this one. */
#include "boards/bare-metal/board.h"

bool board_min_version(board_version *oldest)
{
    (void)oldest;
    return true;
}
