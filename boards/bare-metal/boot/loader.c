#include "loader.h"

enum { CHUNK_SIZE = 4096 }; /* still in the first-level cache when it is hashed */
enum { INSTRUCTION_SIZE = 4 };

int boot_load(limb64_image_header *header, const boot_storage *storage,
              const limb64_image_policy *policy)
{
    unsigned char encoded[LIMB64_IMAGE_HEADER_SIZE];
    limb64_image_verify_context ctx;

    limb64_image_verify_init(&ctx);
    storage->read(encoded, 0, sizeof encoded);
    int error = limb64_image_header_read(header, encoded, sizeof encoded);
    if (!error)
        error = limb64_image_verify_starts(&ctx, header, policy);
    if (error)
        return error;
    if (header->length > storage->size - sizeof encoded)
        return LIMB64_ERR_IMAGE_LENGTH;
    if (header->load_address % INSTRUCTION_SIZE != 0 || header->length < INSTRUCTION_SIZE)
        return LIMB64_ERR_IMAGE_INVALID;

    /* Storage is read once, and what is hashed is the copy that runs. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address */
    unsigned char *ram = (unsigned char *)(uintptr_t)header->load_address;
    for (uint64_t done = 0; !error && done < header->length; done += CHUNK_SIZE) {
        const uint64_t left = header->length - done;
        const size_t len = left < CHUNK_SIZE ? left : CHUNK_SIZE;
        storage->read(ram + done, sizeof encoded + done, len);
        error = limb64_image_verify_update(&ctx, ram + done, len);
    }
    return limb64_image_verify_finish(&ctx); /* which remembers an error */
}
