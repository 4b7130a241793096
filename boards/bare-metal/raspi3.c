/* The Raspberry Pi 3. */
#define PERIPHERALS 0x3f000000U
#include "raspi_impl.h"
