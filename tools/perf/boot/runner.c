/* The AArch64 half of cost.py: the boot stage's own objects, in a Linux program for armcost. The
 * image comes on standard input, and loads at the address where this program has an array. */
#include <stdio.h>

#include "boards/bare-metal/boot/loader.h"
#include "core/libc.h"
#include "tools/armcost/armcost.h"

enum { CAPACITY = 1 << 18 };

static _Alignas(64) unsigned char slot[CAPACITY];
static unsigned char ram[CAPACITY] __attribute__((section(".payload")));

static void read_slot(void *to, uint64_t offset, size_t len)
{
    limb64_memcpy(to, slot + offset, len);
}

int main(void)
{
    const boot_storage storage = {read_slot, fread(slot, 1, sizeof slot, stdin)};
    limb64_image_policy policy = boot_pinned;
    limb64_image_header header;
    int error = 0, refusal = 0;

    policy.region_start = (uintptr_t)ram;
    policy.region_size = sizeof ram;
    ARMCOST("load", 1, error = boot_load(&header, &storage, &policy));

    /* An image that is too old has its signatures checked, and no payload copied. */
    policy.min_version = UINT64_MAX;
    ARMCOST("header", 1, refusal = boot_load(&header, &storage, &policy));
    return error != 0 || refusal != LIMB64_ERR_IMAGE_TOO_OLD;
}
