/* The Raspberry Pi 4. Its firmware puts the devices below 4 GiB, unless config.txt has
 * arm_peri_high=1. */
#define PERIPHERALS 0xfe000000U
#include "raspi_impl.h"
