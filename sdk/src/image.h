/* What the three parts of signed images share: the header's form, the signatures and the verdict.
 */
#ifndef LIMB64_SDK_SRC_IMAGE_H
#define LIMB64_SDK_SRC_IMAGE_H

#include <stdbool.h>

#include <limb64/limb64.h>

#if LIMB64_WITH_IMAGE

/* Are the fields valid, and the signatures there with their right lengths? */
bool limb64_image_header_is_complete(const limb64_image_header *header);

/* Writes the signed part of a header with valid fields, and returns its length. */
size_t limb64_image_header_encode(unsigned char out[LIMB64_IMAGE_HEADER_SIZE],
                                  const limb64_image_header *header);

typedef union limb64_image_hash_state limb64_image_hash_state;

/* A hash of payloads. It is reached through a verifier, so that only the one in use is linked. */
typedef struct limb64_image_hash {
    size_t size;
    void (*begin)(limb64_image_hash_state *state);
    void (*add)(limb64_image_hash_state *state, const unsigned char *in, size_t len);
    void (*end)(limb64_image_hash_state *state, unsigned char *digest);
} limb64_image_hash;

extern const limb64_image_hash limb64_image_sha256, limb64_image_sha512;

/* The claim that one key of a policy has signed a header, whose signed part is `message`. */
typedef struct {
    const limb64_image_header *header;
    const unsigned char *message;
    size_t message_len;
    int scheme;
    const unsigned char *key;
    size_t key_len;
} limb64_image_claim;

struct limb64_image_verifier {
    /* Returns 0, LIMB64_ERR_VERIFY_FAILED, LIMB64_ERR_INVALID_KEY, or for a scheme that it does not
     * serve LIMB64_ERR_FEATURE_UNAVAILABLE. */
    int (*check)(const limb64_image_claim *claim);

    /* Of the payload, if this is the image's last signature. */
    const limb64_image_hash *hash;
};

/* Among all that are built. NULL if there is none. */
const limb64_image_verifier *limb64_image_verifier_of(int scheme);

/* A build without BLS has no names for its schemes, but still knows their headers. */
enum { IMAGE_MIN_PK_POP = 0x413, IMAGE_MIN_SIG_POP = 0x423 };

#endif
#endif
