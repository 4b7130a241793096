/* The header of a signed image, in both formats. docs/boot.md has their layouts. */
#include "sdk/src/image.h"

#if LIMB64_WITH_IMAGE
#include "core/call.h"
#include "core/hash/sha256.h"
#include "core/hash/sha512.h"
#include "core/libc.h"
#include "core/limbs.h"
#include "core/strategy/build.h"

/* Numbers are little-endian. The signatures cover all that is before them, and zeros follow them.
 * Where a name joins two fields, each has 32 bits. */
#define MAGIC "LIMB64IM"
enum { FORMAT_AND_SCHEME_AT = 8 };
enum {
    V1_VERSION_AT = 16,
    V1_LENGTH_AT = 24,
    V1_LOAD_ADDRESS_AT = 32,
    V1_DIGEST_AT = 40,
    V1_SIGNATURE_AT = 72,
};
enum {
    V2_SECOND_SCHEME_AND_FLAGS_AT = 16,
    V2_VERSION_AT = 24,
    V2_MINOR_AND_PATCH_AT = 32,
    V2_LENGTH_AT = 40,
    V2_LOAD_ADDRESS_AT = 48,
    V2_PAYLOAD_OFFSET_AT = 56,
    V2_PRODUCT_AT = 64,
    V2_DIGEST_AT = 128,
    V2_SIGNATURES_AT = LIMB64_IMAGE_HEADER_SIZE,
};
enum { FLAG_UPDATE = 1, FLAG_DOTTED = 2 };
enum { PAYLOAD_ALIGNMENT = 64 };

#if LIMB64_WITH_BLS
_Static_assert(IMAGE_MIN_PK_POP == LIMB64_BLS_MIN_PK_POP, "the identifier");
_Static_assert(IMAGE_MIN_SIG_POP == LIMB64_BLS_MIN_SIG_POP, "the identifier");
#endif

/* In order: those that format 1 has too, the other classical ones, and ML-DSA. */
typedef enum { OWN, STANDARD, MLDSA } scheme_kind;

typedef struct {
    uint16_t id, signature_size;
    uint8_t kind;
    bool uses_sha512; /* for the payload: as strong as the signature, or linked for it anyway */
} scheme_facts;

#define LINE_FACTS(NAME, name)                                                                     \
    {LIMB64_QDSA_##NAME, LIMB64_QDSA_##NAME##_SIGNATURE_SIZE, OWN, false},

/* NULL for a scheme that signs no images. */
static const scheme_facts *facts_of(int scheme)
{
    static const scheme_facts all[] = {
        {IMAGE_MIN_PK_POP, 96, OWN, false},
        {IMAGE_MIN_SIG_POP, 48, OWN, false},
        {LIMB64_ECDSA_P256, LIMB64_ECDSA_P256_SIGNATURE_SIZE, STANDARD, false},
        {LIMB64_ECDSA_P384, LIMB64_ECDSA_P384_SIGNATURE_SIZE, STANDARD, true},
        {LIMB64_EDDSA_ED25519, LIMB64_EDDSA_ED25519_SIGNATURE_SIZE, STANDARD, true},
        {LIMB64_MLDSA_44, LIMB64_MLDSA_44_SIGNATURE_SIZE, MLDSA, true},
        {LIMB64_MLDSA_65, LIMB64_MLDSA_65_SIGNATURE_SIZE, MLDSA, true},
        {LIMB64_MLDSA_87, LIMB64_MLDSA_87_SIGNATURE_SIZE, MLDSA, true},
        LIMB64_LINE_FIELDS(LINE_FACTS)};

    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        if (all[i].id == scheme)
            return &all[i];
    return NULL;
}

/* What follows from the format and the schemes. Signatures start at `signed_len`, and ML-DSA's is
 * the last. */
typedef struct {
    size_t signed_len, signature_len, mldsa_signature_len, size;
    bool uses_sha512;
} layout;

/* Gives false unless the three go together. */
static bool lay_out(layout *l, int format, int scheme, int second_scheme)
{
    const scheme_facts *first = facts_of(scheme);
    const scheme_facts *last = second_scheme != 0 ? facts_of(second_scheme) : first;

    if (!first || !last || (second_scheme != 0 && (first->kind == MLDSA || last->kind != MLDSA)))
        return false;
    l->signature_len = first->kind == MLDSA ? 0 : first->signature_size;
    l->mldsa_signature_len = last->kind == MLDSA ? last->signature_size : 0;
    l->uses_sha512 = last->uses_sha512;
    if (format != 2) {
        l->signed_len = V1_SIGNATURE_AT;
        l->size = LIMB64_IMAGE_HEADER_SIZE;
        return format == 1 && last->kind == OWN;
    }
    l->signed_len = V2_SIGNATURES_AT;
    l->size = l->signed_len + l->signature_len + l->mldsa_signature_len;
    l->size += -l->size % PAYLOAD_ALIGNMENT;
    return true;
}

static bool lay_out_header(layout *l, const limb64_image_header *header)
{
    return lay_out(l, header->format != 0 ? header->format : 1, header->scheme,
                   header->second_scheme);
}

/* More than the most that is allowed, if the name has no end or a character that is not printable.
 */
static size_t product_length(const limb64_image_header *header)
{
    size_t len = 0;
    while (len < sizeof header->product && header->product[len] >= ' ' &&
           header->product[len] <= '~')
        len++;
    return len < sizeof header->product && header->product[len] == '\0' ? len : SIZE_MAX;
}

static bool has_valid_fields(layout *l, const limb64_image_header *header)
{
    const bool needs_format_2 = header->is_update || header->is_dotted || header->product[0];

    return lay_out_header(l, header) && (header->format == 2 || !needs_format_2) &&
           header->length != 0 && header->length <= UINT64_MAX - header->load_address &&
           (!header->is_update || header->load_address == 0) &&
           (header->is_dotted || (header->minor | header->patch) == 0) &&
           product_length(header) <= LIMB64_IMAGE_MAX_PRODUCT_LENGTH;
}

bool limb64_image_header_is_complete(const limb64_image_header *header)
{
    layout l;
    return has_valid_fields(&l, header) && header->signature_len == l.signature_len &&
           header->mldsa_signature_len == l.mldsa_signature_len &&
           limb64_given(header->mldsa_signature, l.mldsa_signature_len);
}

static void store_halves(unsigned char *out, uint32_t low, uint32_t high)
{
    limbs_store(out, low | (uint64_t)high << 32);
}

static uint32_t load_low(const unsigned char *in)
{
    return (uint32_t)limbs_load(in);
}

static uint32_t load_high(const unsigned char *in)
{
    return (uint32_t)(limbs_load(in) >> 32);
}

size_t limb64_image_header_encode(unsigned char out[LIMB64_IMAGE_HEADER_SIZE],
                                  const limb64_image_header *header)
{
    const uint32_t flags =
        (header->is_update ? FLAG_UPDATE : 0) | (header->is_dotted ? FLAG_DOTTED : 0);
    layout l = {0};

    (void)lay_out_header(&l, header);
    limb64_memset(out, 0, LIMB64_IMAGE_HEADER_SIZE);
    limb64_memcpy(out, MAGIC, sizeof MAGIC - 1);
    store_halves(out + FORMAT_AND_SCHEME_AT, header->format == 2 ? 2 : 1, (uint32_t)header->scheme);
    if (header->format != 2) {
        limbs_store(out + V1_VERSION_AT, header->version);
        limbs_store(out + V1_LENGTH_AT, header->length);
        limbs_store(out + V1_LOAD_ADDRESS_AT, header->load_address);
        limb64_memcpy(out + V1_DIGEST_AT, header->payload_digest, SHA256_BYTES);
        return l.signed_len;
    }
    store_halves(out + V2_SECOND_SCHEME_AND_FLAGS_AT, (uint32_t)header->second_scheme, flags);
    limbs_store(out + V2_VERSION_AT, header->version);
    store_halves(out + V2_MINOR_AND_PATCH_AT, header->minor, header->patch);
    limbs_store(out + V2_LENGTH_AT, header->length);
    limbs_store(out + V2_LOAD_ADDRESS_AT, header->load_address);
    limbs_store(out + V2_PAYLOAD_OFFSET_AT, l.size);
    for (size_t i = 0; header->product[i] != '\0'; i++)
        out[V2_PRODUCT_AT + i] = (unsigned char)header->product[i];
    if (l.uses_sha512)
        limb64_memcpy(out + V2_DIGEST_AT, header->payload_sha512, SHA512_BYTES);
    else
        limb64_memcpy(out + V2_DIGEST_AT, header->payload_digest, SHA256_BYTES);
    return l.signed_len;
}

static int begin(limb64_image_header *header, int format, int scheme, int second_scheme)
{
    layout l;

    if (!lay_out(&l, format, scheme, second_scheme))
        return LIMB64_ERR_IMAGE_FORMAT;
    limb64_memset(header, 0, sizeof *header);
    header->format = format;
    header->scheme = scheme;
    header->second_scheme = second_scheme;
    header->signature_len = l.signature_len;
    header->mldsa_signature_len = l.mldsa_signature_len;
    header->payload_offset = l.size;
    header->uses_sha512 = l.uses_sha512;
    return 0;
}

int limb64_image_header_setup(limb64_image_header *header, int scheme, int second_scheme)
{
    return header ? begin(header, 2, scheme, second_scheme) : LIMB64_ERR_BAD_INPUT_DATA;
}

static void decode_v1(limb64_image_header *header, const unsigned char *in)
{
    header->version = limbs_load(in + V1_VERSION_AT);
    header->length = limbs_load(in + V1_LENGTH_AT);
    header->load_address = limbs_load(in + V1_LOAD_ADDRESS_AT);
    limb64_memcpy(header->payload_digest, in + V1_DIGEST_AT, SHA256_BYTES);
}

static void decode_v2(limb64_image_header *header, const unsigned char *in)
{
    const uint32_t flags = load_high(in + V2_SECOND_SCHEME_AND_FLAGS_AT);

    header->is_update = (flags & FLAG_UPDATE) != 0;
    header->is_dotted = (flags & FLAG_DOTTED) != 0;
    header->version = limbs_load(in + V2_VERSION_AT);
    header->minor = load_low(in + V2_MINOR_AND_PATCH_AT);
    header->patch = load_high(in + V2_MINOR_AND_PATCH_AT);
    header->length = limbs_load(in + V2_LENGTH_AT);
    header->load_address = limbs_load(in + V2_LOAD_ADDRESS_AT);
    limb64_memcpy(header->product, in + V2_PRODUCT_AT, sizeof header->product);
    if (header->uses_sha512)
        limb64_memcpy(header->payload_sha512, in + V2_DIGEST_AT, SHA512_BYTES);
    else
        limb64_memcpy(header->payload_digest, in + V2_DIGEST_AT, SHA256_BYTES);
}

/* Reads LIMB64_IMAGE_HEADER_SIZE bytes, once. They must encode again as they came, which leaves no
 * unknown flag, wrong offset or unused byte that is not 0. */
static int decode(limb64_image_header *header, const unsigned char *buf)
{
    unsigned char copy[LIMB64_IMAGE_HEADER_SIZE], again[LIMB64_IMAGE_HEADER_SIZE];
    layout l;

    limb64_read_once(copy, buf, sizeof copy);
    if (limb64_memcmp(copy, MAGIC, sizeof MAGIC - 1) != 0)
        return LIMB64_ERR_IMAGE_INVALID;
    const int format = (int)load_low(copy + FORMAT_AND_SCHEME_AT);
    const int error = begin(header, format, (int)load_high(copy + FORMAT_AND_SCHEME_AT),
                            format == 2 ? (int)load_low(copy + V2_SECOND_SCHEME_AND_FLAGS_AT) : 0);
    if (error)
        return error;
    (format == 2 ? decode_v2 : decode_v1)(header, copy);
    if (!has_valid_fields(&l, header))
        return LIMB64_ERR_IMAGE_INVALID;

    (void)limb64_image_header_encode(again, header);
    if (format == 1) {
        limb64_memcpy(header->signature, copy + V1_SIGNATURE_AT, l.signature_len);
        limb64_memcpy(again + V1_SIGNATURE_AT, header->signature, l.signature_len);
    }
    return limb64_memcmp(copy, again, sizeof copy) == 0 ? 0 : LIMB64_ERR_IMAGE_INVALID;
}

int limb64_image_header_size(const unsigned char *buf, size_t len, size_t *size)
{
    limb64_image_header found;

    limb64_clear_length(size);
    if (!buf || !size)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (len != LIMB64_IMAGE_HEADER_SIZE)
        return LIMB64_ERR_INVALID_LENGTH;
    const int error = decode(&found, buf);
    if (!error)
        *size = found.payload_offset;
    return error;
}

int limb64_image_header_read(limb64_image_header *header, const unsigned char *buf, size_t len)
{
    limb64_image_header found;

    if (!header || !buf)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (len < LIMB64_IMAGE_HEADER_SIZE)
        return LIMB64_ERR_INVALID_LENGTH;
    const int error = decode(&found, buf);
    if (error)
        return error;
    if (len != found.payload_offset)
        return LIMB64_ERR_INVALID_LENGTH;

    if (found.format == 2) {
        const size_t mldsa_at = V2_SIGNATURES_AT + found.signature_len;
        limb64_read_once(found.signature, buf + V2_SIGNATURES_AT, found.signature_len);
        found.mldsa_signature = found.mldsa_signature_len != 0 ? buf + mldsa_at : NULL;
        for (size_t i = mldsa_at + found.mldsa_signature_len; i < len; i++)
            if (buf[i] != 0)
                return LIMB64_ERR_IMAGE_INVALID;
    }
    limb64_memcpy(header, &found, sizeof found);
    return 0;
}

int limb64_image_header_signed_part(const limb64_image_header *header, unsigned char *buf,
                                    size_t size, size_t *olen)
{
    unsigned char encoded[LIMB64_IMAGE_HEADER_SIZE];
    layout l;

    limb64_clear_length(olen);
    if (!header || !buf || !olen)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (!has_valid_fields(&l, header))
        return LIMB64_ERR_IMAGE_INVALID;
    if (size < l.signed_len)
        return LIMB64_ERR_BUFFER_TOO_SMALL;
    limb64_memcpy(buf, encoded, limb64_image_header_encode(encoded, header));
    *olen = l.signed_len;
    return 0;
}

int limb64_image_header_digest(const limb64_image_header *header,
                               unsigned char out[LIMB64_SHA256_SIZE])
{
    unsigned char part[LIMB64_IMAGE_HEADER_SIZE];
    size_t len = 0;

    const int error = out ? limb64_image_header_signed_part(header, part, sizeof part, &len)
                          : LIMB64_ERR_BAD_INPUT_DATA;
    if (!error)
        limb64_sha256_digest(out, part, len);
    return error;
}

int limb64_image_header_write(const limb64_image_header *header, unsigned char *buf, size_t size,
                              size_t *olen)
{
    unsigned char start[V2_SIGNATURES_AT + LIMB64_IMAGE_MAX_SIGNATURE_SIZE];
    layout l;

    limb64_clear_length(olen);
    if (!header || !buf || !olen)
        return LIMB64_ERR_BAD_INPUT_DATA;
    if (!limb64_image_header_is_complete(header) || !lay_out_header(&l, header))
        return LIMB64_ERR_IMAGE_INVALID;
    if (size < l.size)
        return LIMB64_ERR_BUFFER_TOO_SMALL;

    /* In this order, `buf` may overlap the header or ML-DSA's signature. */
    const size_t mldsa_at = l.signed_len + l.signature_len, end = mldsa_at + l.mldsa_signature_len;
    (void)limb64_image_header_encode(start, header);
    limb64_memcpy(start + l.signed_len, header->signature, l.signature_len);
    if (l.mldsa_signature_len != 0)
        limb64_memmove(buf + mldsa_at, header->mldsa_signature, l.mldsa_signature_len);
    limb64_memcpy(buf, start, mldsa_at);
    limb64_memset(buf + end, 0, l.size - end);
    *olen = l.size;
    return 0;
}

#endif
