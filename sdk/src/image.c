/* The verdict on a signed image: its header against a policy, and then its payload. */
#include "sdk/src/image.h"

#if LIMB64_WITH_IMAGE
#include "core/call.h"
#include "core/hash/sha256.h"
#include "core/hash/sha512.h"
#include "core/libc.h"

#define STATE LIMB64_PRIVATE(state)
#define HASH LIMB64_PRIVATE(hash)
#define EXPECTED LIMB64_PRIVATE(expected)
#define REMAINING LIMB64_PRIVATE(remaining)
#define STARTED LIMB64_PRIVATE(started)
#define ERROR LIMB64_PRIVATE(error)

/* Both schemes are among the signed bytes, so neither signature of two is good alone. */
static int check_signatures(const limb64_image_header *header, const limb64_image_policy *policy,
                            const limb64_image_verifier *first, const limb64_image_verifier *second)
{
    unsigned char message[LIMB64_IMAGE_HEADER_SIZE];
    const size_t len = limb64_image_header_encode(message, header);
    limb64_image_claim claim = {header, message, len, policy->scheme, policy->key, policy->key_len};

    if (header->scheme != policy->scheme || header->second_scheme != policy->second_scheme)
        return LIMB64_ERR_WRONG_SCHEME;
    if (!first || (policy->second_scheme != 0 && !second))
        return LIMB64_ERR_FEATURE_UNAVAILABLE;
    const int error = first->check(&claim);
    if (error || policy->second_scheme == 0)
        return error;
    claim.scheme = policy->second_scheme;
    claim.key = policy->second_key;
    claim.key_len = policy->second_key_len;
    return second->check(&claim);
}

static bool is_for_product(const limb64_image_header *header, const limb64_image_policy *policy)
{
    const char *ours = policy->product ? policy->product : "";
    size_t i = 0;

    while (ours[i] != '\0' && ours[i] == header->product[i])
        i++;
    return ours[i] == header->product[i];
}

static bool is_too_old(const limb64_image_header *header, const limb64_image_policy *policy)
{
    if (header->version != policy->min_version)
        return header->version < policy->min_version;
    if (header->minor != policy->min_minor)
        return header->minor < policy->min_minor;
    return header->patch < policy->min_patch;
}

/* It adds nothing, so nothing can wrap. */
static bool lies_in_region(const limb64_image_header *header, const limb64_image_policy *policy)
{
    if (header->length > policy->region_size)
        return false;
    return header->is_update ||
           (header->load_address >= policy->region_start &&
            header->load_address - policy->region_start <= policy->region_size - header->length);
}

static void expect_payload(limb64_image_verify_context *ctx, const limb64_image_header *header,
                           const limb64_image_hash *hash)
{
    ctx->HASH = hash;
    hash->begin(&ctx->STATE);
    if (hash->size == SHA512_BYTES)
        limb64_memcpy(ctx->EXPECTED, header->payload_sha512, SHA512_BYTES);
    else
        limb64_memcpy(ctx->EXPECTED, header->payload_digest, SHA256_BYTES);
    ctx->REMAINING = header->length;
    ctx->STARTED = 1;
}

void limb64_image_verify_init(limb64_image_verify_context *ctx)
{
    limb64_image_verify_free(ctx);
}

void limb64_image_verify_free(limb64_image_verify_context *ctx)
{
    limb64_wipe_context(ctx, sizeof *ctx);
}

int limb64_image_verify_starts_with(limb64_image_verify_context *ctx,
                                    const limb64_image_header *header,
                                    const limb64_image_policy *policy,
                                    const limb64_image_verifier *first,
                                    const limb64_image_verifier *second)
{
    limb64_image_verify_free(ctx);
    if (!ctx || !header || !policy || !policy->key)
        return LIMB64_ERR_BAD_INPUT_DATA;
    /* A second key without its scheme would go unchecked. */
    if ((policy->second_scheme != 0) != (policy->second_key != NULL))
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (!limb64_image_header_is_complete(header))
        return LIMB64_ERR_IMAGE_INVALID;
    const int error = check_signatures(header, policy, first, second);
    if (error)
        return error;
    if (!is_for_product(header, policy))
        return LIMB64_ERR_IMAGE_WRONG_PRODUCT;
    if (!header->is_update != !policy->is_update)
        return LIMB64_ERR_IMAGE_WRONG_KIND;
    if (is_too_old(header, policy))
        return LIMB64_ERR_IMAGE_TOO_OLD;
    if (!lies_in_region(header, policy))
        return LIMB64_ERR_IMAGE_OUTSIDE_REGION;
    expect_payload(ctx, header, (policy->second_scheme != 0 ? second : first)->hash);
    return 0;
}

#undef limb64_image_verify_starts
int limb64_image_verify_starts(limb64_image_verify_context *ctx, const limb64_image_header *header,
                               const limb64_image_policy *policy)
{
    return limb64_image_verify_starts_with(
        ctx, header, policy, limb64_image_verifier_of(policy ? policy->scheme : 0),
        limb64_image_verifier_of(policy ? policy->second_scheme : 0));
}

#define DEFINE_STARTS(name)                                                                        \
    int limb64_image_verify_starts_##name(limb64_image_verify_context *ctx,                        \
                                          const limb64_image_header *header,                       \
                                          const limb64_image_policy *policy)                       \
    {                                                                                              \
        return limb64_image_verify_starts_with(ctx, header, policy,                                \
                                               limb64_image_verifier_##name(), NULL);              \
    }
DEFINE_STARTS(kl2519)
DEFINE_STARTS(kl25519)
DEFINE_STARTS(kl2663)
DEFINE_STARTS(bls)

static int state_of(const limb64_image_verify_context *ctx)
{
    if (!ctx)
        return LIMB64_ERR_BAD_INPUT_DATA;
    return ctx->STARTED == 1 ? ctx->ERROR : LIMB64_ERR_NOT_SET_UP;
}

int limb64_image_verify_update(limb64_image_verify_context *ctx, const unsigned char *chunk,
                               size_t len)
{
    const int error = state_of(ctx);
    if (error)
        return error;
    if (!limb64_given(chunk, len)) {
        ctx->ERROR = LIMB64_ERR_BAD_INPUT_DATA;
    } else if (len > ctx->REMAINING) {
        ctx->ERROR = LIMB64_ERR_IMAGE_LENGTH;
    } else {
        ctx->HASH->add(&ctx->STATE, chunk, len);
        ctx->REMAINING -= len;
    }
    return ctx->ERROR;
}

int limb64_image_verify_finish(limb64_image_verify_context *ctx)
{
    unsigned char digest[sizeof ctx->EXPECTED];
    int error = state_of(ctx);

    if (!error && ctx->REMAINING != 0)
        error = LIMB64_ERR_IMAGE_LENGTH;
    if (!error) {
        ctx->HASH->end(&ctx->STATE, digest);
        if (limb64_memcmp(digest, ctx->EXPECTED, ctx->HASH->size) != 0)
            error = LIMB64_ERR_IMAGE_ALTERED;
    }
    limb64_image_verify_free(ctx);
    return error;
}

static int check_payload(const limb64_image_header *header, const unsigned char *payload)
{
    limb64_image_verify_context ctx;

    limb64_image_verify_init(&ctx);
    expect_payload(&ctx, header, header->uses_sha512 ? &limb64_image_sha512 : &limb64_image_sha256);
    const int error = limb64_image_verify_update(&ctx, payload, (size_t)header->length);
    return error ? error : limb64_image_verify_finish(&ctx);
}

/* `answer` is the header's digest, once it has the payload "abc". */
static bool passes(limb64_image_header *header, const char *answer)
{
    static const unsigned char payload[] = "abc";
    unsigned char encoded[LIMB64_IMAGE_HEADER_SIZE + 64], digest[SHA256_BYTES];
    size_t len = 0;

    header->length = sizeof payload - 1;
    header->signature_len = 64;
    limb64_sha256_digest(header->payload_digest, payload, sizeof payload - 1);
    limb64_sha512_digest(header->payload_sha512, SHA512_BYTES, payload, sizeof payload - 1);
    return limb64_image_header_write(header, encoded, sizeof encoded, &len) == 0 &&
           limb64_image_header_read(header, encoded, len) == 0 &&
           limb64_image_header_digest(header, digest) == 0 &&
           limb64_memcmp(digest, answer, sizeof digest) == 0 &&
           check_payload(header, payload) == 0 &&
           check_payload(header, payload + 1) == LIMB64_ERR_IMAGE_ALTERED;
}

int limb64_image_self_test(void)
{
    limb64_image_header v1 = {.scheme = LIMB64_QDSA_KL2519, .version = 2, .load_address = 0x80000};
    limb64_image_header v2 = {.format = 2,
                              .scheme = LIMB64_EDDSA_ED25519,
                              .product = "pump",
                              .is_update = 1,
                              .is_dotted = 1,
                              .version = 1,
                              .minor = 2,
                              .patch = 3};

    const bool passed =
        passes(&v1, "\xdf\xcd\x8a\x99\x23\x3b\xb5\x91\xc7\x43\x10\x5c\xda\x17\xb1\x98"
                    "\x63\x53\x7d\x9c\x27\xdb\x02\x2e\xf9\x62\x2f\xa2\x5e\x16\xa4\xfd") &&
        passes(&v2, "\x53\x12\x25\xec\x12\xb8\x19\x9d\xa8\x44\xaa\x42\x75\x89\xa5\x99"
                    "\x5c\xf7\x66\xe3\xf1\x5a\x90\x10\xfb\x7c\x4a\x8b\xda\xe8\xd7\x46");
    return passed ? 0 : LIMB64_ERR_SELF_TEST_FAILED;
}

#endif
