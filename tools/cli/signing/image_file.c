#include "tools/cli/signing/image_file.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/keys/operands.h"

/* Reads decimal digits up to `end`, and moves past that. */
static bool take_part(uint64_t *part, const char **text, char end, uint64_t most)
{
    const size_t count = strspn(*text, "0123456789");
    errno = 0;
    *part = strtoull(*text, NULL, 10);
    *text += count;
    return count != 0 && errno == 0 && *part <= most && *(*text)++ == end;
}

int image_version_parse(image_version *v, const char *option_name, const char *text)
{
    const char *rest = text;
    uint64_t minor = 0, patch = 0;

    *v = (image_version){.is_dotted = strchr(text, '.') != NULL};
    if (!v->is_dotted && isdigit((unsigned char)text[0]))
        return operands_number(&v->major, option_name, text);
    if (!take_part(&v->major, &rest, '.', UINT64_MAX) ||
        !take_part(&minor, &rest, '.', UINT32_MAX) || !take_part(&patch, &rest, '\0', UINT32_MAX))
        return complain(STATUS_USAGE,
                        "--%s takes a whole number, or three such as 1.2.3 with the last two "
                        "below 2^32, not '%s'",
                        option_name, text);
    v->minor = (uint32_t)minor;
    v->patch = (uint32_t)patch;
    return STATUS_OK;
}

#if LIMB64_WITH_IMAGE

int image_product_check(const char *product)
{
    size_t length = 0;
    while (product[length] >= ' ' && product[length] <= '~')
        length++;
    if (length == 0 || length > LIMB64_IMAGE_MAX_PRODUCT_LENGTH || product[length] != '\0')
        return complain(STATUS_USAGE,
                        "--product takes 1 to %d printable ASCII characters, not '%s'",
                        LIMB64_IMAGE_MAX_PRODUCT_LENGTH, product);
    return STATUS_OK;
}

const char *image_tag(const limb64_image_header *header)
{
    return header->format == 2 ? LIMB64_IMAGE_TAG_V2 : LIMB64_IMAGE_TAG;
}

const key_scheme *image_scheme(int id)
{
    size_t i = 0;
    while (key_scheme_get(i) != NULL && key_scheme_get(i)->id != id)
        i++;
    return key_scheme_get(i);
}

static int refuse(const input *in, int error)
{
    return complain(STATUS_REFUSED, "%s: %s", in->name, limb64_strerror(error));
}

/* Fills `encoded` from `from` on. */
static int read_part(const blob *encoded, size_t from, const input *in)
{
    size_t got = 0;
    if (!input_read(in, encoded->data + from, encoded->len - from, &got))
        return STATUS_FAILED;
    if (from + got < encoded->len)
        return complain(STATUS_REFUSED, "%s: %zu bytes are too few for a signed image", in->name,
                        from + got);
    return STATUS_OK;
}

int image_read_header(limb64_image_header *header, blob *encoded, const input *in)
{
    unsigned char start[LIMB64_IMAGE_HEADER_SIZE];
    size_t size = 0;

    int status = read_part(&(blob){start, sizeof start}, 0, in);
    if (status != STATUS_OK)
        return status;
    int error = limb64_image_header_size(start, sizeof start, &size);
    if (error)
        return refuse(in, error);
    memcpy(blob_make(encoded, size), start, sizeof start);
    status = read_part(encoded, sizeof start, in);
    if (status != STATUS_OK)
        return status;
    error = limb64_image_header_read(header, encoded->data, encoded->len);
    if (error)
        return refuse(in, error);
    if (image_scheme(header->scheme) == NULL ||
        (header->second_scheme != 0 && image_scheme(header->second_scheme) == NULL))
        return complain(STATUS_REFUSED, "%s: its scheme is left out of this build", in->name);
    return STATUS_OK;
}

/* Sets the header's digest and length. */
static int hash_payload(limb64_image_header *header, const input *in, uint64_t limit,
                        const output *copy)
{
    return header->uses_sha512 ? contents_digest(header->payload_sha512, LIMB64_SHA512_SIZE,
                                                 &header->length, in, limit, copy)
                               : contents_digest(header->payload_digest, LIMB64_SHA256_SIZE,
                                                 &header->length, in, limit, copy);
}

static int check_end(const input *in, uint64_t length)
{
    struct stat file;
    unsigned char next;
    size_t extra = 0;

    if (fstat(in->fd, &file) == 0 && (S_ISBLK(file.st_mode) || S_ISCHR(file.st_mode)))
        return STATUS_OK;
    if (!input_read(in, &next, 1, &extra))
        return STATUS_FAILED;
    if (extra == 0)
        return STATUS_OK;
    return complain(STATUS_REFUSED,
                    "%s: the image is too long: more follows the %" PRIu64
                    " bytes that were signed",
                    in->name, length);
}

int image_read_payload(const limb64_image_header *header, const input *in, const output *copy)
{
    limb64_image_header found = *header;

    const int status = hash_payload(&found, in, header->length, copy);
    if (status != STATUS_OK)
        return status;
    if (found.length != header->length)
        return complain(STATUS_REFUSED,
                        "%s: the image is truncated: %" PRIu64
                        " bytes were signed, but it has %" PRIu64,
                        in->name, header->length, found.length);
    if (memcmp(found.payload_digest, header->payload_digest, LIMB64_SHA256_SIZE) != 0 ||
        memcmp(found.payload_sha512, header->payload_sha512, LIMB64_SHA512_SIZE) != 0)
        return refuse(in, LIMB64_ERR_IMAGE_ALTERED);
    return check_end(in, found.length);
}

void image_reserve_header(const output *out, const limb64_image_header *header)
{
    for (size_t i = 0; i < header->payload_offset; i++)
        fputc(0, out->stream);
}

int image_write_header(const output *out, const limb64_image_header *header)
{
    unsigned char bytes[LIMB64_IMAGE_MAX_HEADER_SIZE];
    size_t length;

    const int error = limb64_image_header_write(header, bytes, sizeof bytes, &length);
    if (error)
        return complain(STATUS_FAILED, "cannot make the header: %s", limb64_strerror(error));
    if (fseek(out->stream, 0, SEEK_SET) == 0 && fwrite(bytes, 1, length, out->stream) == length)
        return STATUS_OK;
    if (output_check(out))
        complain(STATUS_FAILED, "cannot write the header: %s", strerror(errno));
    return STATUS_FAILED;
}

/* Takes format 1 wherever that can say it all, so that a stage which knows no other boots it. */
static int begin_header(limb64_image_header *header, const signers *s, const image_request *r)
{
    const key_scheme *scheme = s->keys[0].scheme;
    const int error = limb64_image_header_setup(header, scheme->id, signers_second_id(s));
    if (error)
        return complain(STATUS_FAILED, "cannot make the header: %s", limb64_strerror(error));

    header->version = r->version.major;
    header->minor = r->version.minor;
    header->patch = r->version.patch;
    header->is_dotted = r->version.is_dotted;
    header->is_update = r->is_update;
    header->load_address = r->load_address;
    if (r->product != NULL)
        text_format(header->product, sizeof header->product, "%s", r->product);
    if (s->count == 1 && !scheme_is_standard(scheme) && r->product == NULL && !r->is_update &&
        !r->version.is_dotted) {
        header->format = 1;
        header->payload_offset = LIMB64_IMAGE_HEADER_SIZE;
    }
    return STATUS_OK;
}

/* The input is read once, so the bytes that are signed are those that are written. */
int image_sign(const output *out, signers *s, const input *in, const image_request *r,
               bool to_be_signed)
{
    unsigned char part[LIMB64_IMAGE_HEADER_SIZE];
    limb64_image_header header;

    int status = begin_header(&header, s, r);
    if (status != STATUS_OK)
        return status;
    if (!to_be_signed)
        image_reserve_header(out, &header);
    status = hash_payload(&header, in, UINT64_MAX, to_be_signed ? NULL : out);
    if (status != STATUS_OK)
        return status;
    if (header.length == 0)
        return complain(STATUS_FAILED, "%s is empty, but an image needs a payload", in->name);

    statement what = {{part, 0}, image_tag(&header)};
    if (limb64_image_header_signed_part(&header, part, sizeof part, &what.bytes.len) != 0)
        return complain(STATUS_USAGE, "at that load address, %s would pass the end of memory",
                        in->name);
    if (to_be_signed)
        return contents_write(out, &what.bytes);
    status = signers_sign(s, &what);
    if (status != STATUS_OK)
        return status;
    memcpy(header.signature, s->signatures[0].data, header.signature_len);
    header.mldsa_signature = s->signatures[s->count - 1].data;
    return image_write_header(out, &header);
}

typedef struct {
    char s[sizeof "18446744073709551615.4294967295.4294967295"];
} version_text;

static version_text print_version(image_version v)
{
    version_text text;
    text_format(text.s, sizeof text.s, "%" PRIu64, v.major);
    if (v.is_dotted)
        text_append(text.s, sizeof text.s, ".%" PRIu32 ".%" PRIu32, v.minor, v.patch);
    return text;
}

static version_text version_of(const limb64_image_header *header)
{
    return print_version(
        (image_version){header->version, header->minor, header->patch, header->is_dotted != 0});
}

/* The verdict is the library's, as on a device. */
static int check_header(const limb64_image_header *header, const signers *s, const char *name,
                        const image_request *r)
{
    const limb64_image_policy policy = {
        .scheme = s->keys[0].scheme->id,
        .key = s->keys[0].public_key.data,
        .key_len = s->keys[0].public_key.len,
        .second_scheme = signers_second_id(s),
        .second_key = s->keys[1].public_key.data,
        .second_key_len = s->keys[1].public_key.len,
        .product = r->product != NULL ? r->product : header->product,
        .is_update = header->is_update,
        .min_version = r->version.major,
        .min_minor = r->version.minor,
        .min_patch = r->version.patch,
        .region_size = UINT64_MAX,
    };
    limb64_image_verify_context ctx;

    limb64_image_verify_init(&ctx);
    const int error = limb64_image_verify_starts(&ctx, header, &policy);
    limb64_image_verify_free(&ctx);
    switch (error) {
    case 0:
        return STATUS_OK;
    case LIMB64_ERR_WRONG_SCHEME:
        return complain(
            STATUS_REFUSED, "%s: bad signature: its scheme is %s, but the key's is %s%s", name,
            schemes_name(image_scheme(header->scheme), image_scheme(header->second_scheme)).s,
            signers_name(s).s,
            header->second_scheme != 0 && s->count == 1 ? "; give --key for each" : "");
    case LIMB64_ERR_VERIFY_FAILED:
        return signers_refuse(&s->keys[0], name);
    case LIMB64_ERR_IMAGE_WRONG_PRODUCT:
        if (header->product[0] == '\0')
            return complain(STATUS_REFUSED, "%s: the image names no product, but must name '%s'",
                            name, policy.product);
        return complain(STATUS_REFUSED, "%s: the image is for the product '%s', not '%s'", name,
                        header->product, policy.product);
    case LIMB64_ERR_IMAGE_TOO_OLD:
        return complain(STATUS_REFUSED,
                        "%s: the image is too old: its version is %s, not at least %s", name,
                        version_of(header).s, print_version(r->version).s);
    default:
        return complain(STATUS_REFUSED, "%s: %s", name, limb64_strerror(error));
    }
}

static void describe(char *out, size_t size, const limb64_image_header *header)
{
    text_format(out, size, "version %s, %" PRIu64 " bytes", version_of(header).s, header->length);
    if (header->is_update)
        text_append(out, size, ", an update with no load address\n");
    else
        text_append(out, size, " at 0x%" PRIx64 "\n", header->load_address);
    if (header->product[0] != '\0')
        text_append(out, size, "product %s\n", header->product);
}

int image_verify(char *details, size_t size, const signers *s, const input *in,
                 const image_request *r, const output *copy)
{
    limb64_image_header header = {.format = 0};
    blob encoded = {NULL, 0};

    int status = image_read_header(&header, &encoded, in);
    if (status == STATUS_OK)
        status = check_header(&header, s, in->name, r);
    if (status == STATUS_OK) {
        describe(details, size, &header);
        status = image_read_payload(&header, in, copy);
    }
    blob_free(&encoded);
    return status;
}

#else

int image_unavailable(void)
{
    return complain(STATUS_USAGE, "--image needs a build with LIMB64_WITH_IMAGE");
}

int image_product_check(const char *product)
{
    (void)product;
    return image_unavailable();
}

int image_sign(const output *out, signers *s, const input *in, const image_request *r,
               bool to_be_signed)
{
    (void)out, (void)s, (void)in, (void)r, (void)to_be_signed;
    return image_unavailable();
}

int image_verify(char *details, size_t size, const signers *s, const input *in,
                 const image_request *r, const output *copy)
{
    (void)s, (void)in, (void)r, (void)copy;
    text_format(details, size, "%s", "");
    return image_unavailable();
}

#endif
