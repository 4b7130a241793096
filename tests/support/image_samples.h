/* The stored images with their keys, and a verifier of whole images. For tests and the fuzzer. */
#ifndef LIMB64_TESTS_SUPPORT_IMAGE_SAMPLES_H
#define LIMB64_TESTS_SUPPORT_IMAGE_SAMPLES_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <limb64/limb64.h>

/* Those of format 2 have the version 6.2.3, and name the product. */
enum { SAMPLE_COUNT = 16, SAMPLE_VERSION = 6, SAMPLE_ADDRESS = 0x200000, SAMPLE_LENGTH = 132 };
#define SAMPLE_PRODUCT "pump"

typedef struct {
    unsigned char bytes[8192], key[2592], second_key[2592];
    size_t len;
    limb64_image_policy policy; /* the sample's keys, product and kind, and no limits */
    int format;
    bool is_built;
} image_sample;

typedef struct {
    const char *name;
    int scheme;
    bool is_built;
} image_sample_key;

static inline size_t read_sample(void *buf, size_t size, const char *folder, const char *name,
                                 const char *suffix)
{
    char path[128];
    snprintf(path, sizeof path, "tests/samples/%s/%s.%s", folder, name, suffix);
    FILE *file = fopen(path, "rb");
    const size_t len = file ? fread(buf, 1, size, file) : 0;
    return file && fclose(file) == 0 ? len : 0;
}

static inline size_t read_sample_key(unsigned char *out, const image_sample_key *key)
{
    char text[8192] = "";
    size_t len = 0;
    if (read_sample(text, sizeof text - 1, key->scheme < 0x600 ? "signing-v1" : "signing-v2/keys",
                    key->name, "pub") == 0)
        return 0;
    for (const char *at = strstr(text, "\npublic ") + 8; *at != '\n'; at += 2)
        out[len++] = (unsigned char)strtoul((char[]){at[0], at[1], 0}, NULL, 16);
    return len;
}

/* Gives false past the last. */
static inline bool image_sample_load(image_sample *s, size_t i)
{
    enum { NONE, KL2519, KL25519, KL2663, MIN_PK, MIN_SIG, P256, P384, ED25519, ML44, ML65, ML87 };
    static const image_sample_key keys[] = {
        [NONE] = {NULL, 0, true},
        [KL2519] = {"qdsa-kl2519", 0x301, LIMB64_WITH_QDSA && LIMB64_WITH_KUMMER_KL2519},
        [KL25519] = {"qdsa-kl25519", 0x302, LIMB64_WITH_QDSA && LIMB64_WITH_KUMMER_KL25519},
        [KL2663] = {"qdsa-kl2663", 0x303, LIMB64_WITH_QDSA && LIMB64_WITH_KUMMER_KL2663},
        [MIN_PK] = {"bls-min-pk-pop", 0x413, LIMB64_WITH_BLS_MIN_PK},
        [MIN_SIG] = {"bls-min-sig-pop", 0x423, LIMB64_WITH_BLS_MIN_SIG},
        [P256] = {"ecdsa-p256", 0x601, LIMB64_WITH_ECDSA && LIMB64_WITH_ECC_P256},
        [P384] = {"ecdsa-p384", 0x602, LIMB64_WITH_ECDSA && LIMB64_WITH_ECC_P384},
        [ED25519] = {"ed25519", 0x701, LIMB64_WITH_EDDSA},
        [ML44] = {"mldsa44", 0x801, LIMB64_WITH_MLDSA_44},
        [ML65] = {"mldsa65", 0x802, LIMB64_WITH_MLDSA_65},
        [ML87] = {"mldsa87", 0x803, LIMB64_WITH_MLDSA_87},
    };
    static const struct {
        int format, first, second;
        const char *name; /* if it is not the key's */
    } samples[SAMPLE_COUNT] = {
        {1, KL2519, NONE, NULL},
        {1, KL25519, NONE, NULL},
        {1, KL2663, NONE, NULL},
        {1, MIN_PK, NONE, NULL},
        {1, MIN_SIG, NONE, NULL},
        {2, KL2519, NONE, NULL},
        {2, ED25519, NONE, NULL},
        {2, P256, NONE, NULL},
        {2, P384, NONE, NULL},
        {2, ML44, NONE, NULL},
        {2, ML65, NONE, NULL},
        {2, ML87, NONE, NULL},
        {2, MIN_PK, NONE, NULL},
        {2, ED25519, ML44, "ed25519+mldsa44"},
        {2, P256, ML65, "ecdsa-p256+mldsa65"},
        {2, ED25519, NONE, "update"},
    };
    if (i >= SAMPLE_COUNT)
        return false;

    const image_sample_key *first = &keys[samples[i].first], *second = &keys[samples[i].second];
    const char *name = samples[i].name ? samples[i].name : first->name;
    *s = (image_sample){.format = samples[i].format,
                        .is_built = first->is_built && second->is_built};
    s->policy = (limb64_image_policy){
        .scheme = first->scheme,
        .key = s->key,
        .key_len = read_sample_key(s->key, first),
        .second_scheme = second->scheme,
        .second_key = second->name ? s->second_key : NULL,
        .second_key_len = second->name ? read_sample_key(s->second_key, second) : 0,
        .product = s->format == 2 ? SAMPLE_PRODUCT : NULL,
        .is_update = strcmp(name, "update") == 0,
        .region_size = UINT64_MAX,
    };
    s->len = read_sample(s->bytes, sizeof s->bytes, s->format == 2 ? "signing-v2" : "signing-v1",
                         name, "img");
    return s->len != 0;
}

/* Reads the header at the start of an image. */
static inline int image_header_of(limb64_image_header *header, const unsigned char *image,
                                  size_t len)
{
    size_t size = 0;
    *header = (limb64_image_header){.format = 0};
    const int error = limb64_image_header_size(
        image, len < LIMB64_IMAGE_HEADER_SIZE ? len : LIMB64_IMAGE_HEADER_SIZE, &size);
    return error ? error : limb64_image_header_read(header, image, len < size ? len : size);
}

/* It passes over errors of _update, which _finish must remember. */
static inline int image_verify(const unsigned char *image, size_t len,
                               const limb64_image_policy *policy, size_t chunk)
{
    limb64_image_verify_context ctx;
    limb64_image_header header;

    limb64_image_verify_init(&ctx);
    int error = image_header_of(&header, image, len);
    if (!error)
        error = limb64_image_verify_starts(&ctx, &header, policy);
    if (error)
        return error;
    for (size_t at = header.payload_offset; at < len;) {
        const size_t taken = len - at < chunk ? len - at : chunk;
        const int ignored = limb64_image_verify_update(&ctx, image + at, taken);
        (void)ignored;
        at += taken;
    }
    return limb64_image_verify_finish(&ctx);
}

#endif
