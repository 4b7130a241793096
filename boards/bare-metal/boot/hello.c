/* A payload to try the boot stage with. */
#include "boards/bare-metal/board.h"

int main(void)
{
    board_write("hello from the payload; device tree at ");
    board_write_hex(board_device_tree);
    board_write("\n");
    return 0;
}
