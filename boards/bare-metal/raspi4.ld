/* The Raspberry Pi 4, with kernel_address=0x80000 in config.txt. Every model has at least 1 GiB, and
 * the GPU's share is at the top of that. Give the linker this file, then image.ld. */
ram_start = 0;
ram_end = 0x18000000;
slot_start = 0x10000000; /* from here to the end, the boot stage finds its signed image */
PROVIDE(load_address = 0x80000);
