/* The part of the boot stage that knows no board: it brings a signed image from storage into RAM.
 */
#ifndef LIMB64_BOARDS_BOOT_LOADER_H
#define LIMB64_BOARDS_BOOT_LOADER_H

#include <limb64/limb64.h>

/* Where the image is kept. Its contents are not trusted, and may change while it is read. */
typedef struct {
    void (*read)(void *to, uint64_t offset, size_t len);
    uint64_t size; /* at least LIMB64_IMAGE_MAX_HEADER_SIZE */
} boot_storage;

/* The stage's keys, product and lowest minimum version, with an empty region. */
extern const limb64_image_policy boot_pinned;

/* Returns 0 if the payload is at header->load_address and may run, or an error of limb64/image.h.
 * It writes only within the policy's region, and only after the header has proved authentic. */
int boot_load(limb64_image_header *header, const boot_storage *storage,
              const limb64_image_policy *policy);

#endif
