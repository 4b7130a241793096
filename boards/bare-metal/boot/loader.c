#include "loader.h"

enum { CHUNK_SIZE = 4096 }; /* still in the first-level cache when it is hashed */
enum { INSTRUCTION_SIZE = 4 };

/* The first bytes tell how many follow. */
static int read_header(limb64_image_header *header,
                       unsigned char encoded[LIMB64_IMAGE_MAX_HEADER_SIZE],
                       const boot_storage *storage)
{
    const size_t first = LIMB64_IMAGE_HEADER_SIZE;
    size_t size = 0;

    storage->read(encoded, 0, first);
    const int error = limb64_image_header_size(encoded, first, &size);
    if (error)
        return error;
    if (size > LIMB64_IMAGE_MAX_HEADER_SIZE)
        return LIMB64_ERR_WRONG_SCHEME;
    if (size > first)
        storage->read(encoded + first, first, size - first);
    return limb64_image_header_read(header, encoded, size);
}

int boot_load(limb64_image_header *header, const boot_storage *storage,
              const limb64_image_policy *policy)
{
    _Alignas(uint64_t) unsigned char encoded[LIMB64_IMAGE_MAX_HEADER_SIZE];
    limb64_image_verify_context ctx;

    limb64_image_verify_init(&ctx);
    int error = read_header(header, encoded, storage);
    if (!error)
        error = limb64_image_verify_starts(&ctx, header, policy);
    if (error)
        return error;
    if (header->is_update) /* it has no place in RAM, whatever the policy says */
        return LIMB64_ERR_IMAGE_WRONG_KIND;
    if (header->length > storage->size - header->payload_offset)
        return LIMB64_ERR_IMAGE_LENGTH;
    if (header->load_address % INSTRUCTION_SIZE != 0 || header->length < INSTRUCTION_SIZE)
        return LIMB64_ERR_IMAGE_INVALID;

    /* Storage is read once, and what is hashed is the copy that runs. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address */
    unsigned char *ram = (unsigned char *)(uintptr_t)header->load_address;
    for (uint64_t done = 0; !error && done < header->length; done += CHUNK_SIZE) {
        const uint64_t left = header->length - done;
        const size_t len = left < CHUNK_SIZE ? left : CHUNK_SIZE;
        storage->read(ram + done, header->payload_offset + done, len);
        error = limb64_image_verify_update(&ctx, ram + done, len);
    }
    return limb64_image_verify_finish(&ctx); /* which remembers an error */
}
