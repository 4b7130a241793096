#include "tools/cli/signing/signed_data.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

void signature_free(signature *s)
{
    blob_free(&s->digest);
    blob_free(&s->bytes);
    s->scheme = NULL;
}

bool signature_parse(signature *s, record *r)
{
    s->scheme = r->scheme;
    if (strcmp(r->kind, SIGNATURE_KIND) != 0 || r->scheme->family->sign == NULL)
        return source_fail(&r->error, 0, "expected a signature, but this is a limb64-%s of %s",
                           r->kind, r->scheme->name);
    return record_take(r, "sha256", LIMB64_SHA256_SIZE, &s->digest) &&
           record_take(r, "signature", r->scheme->signature_size, &s->bytes) && record_end(r);
}

void signature_print(FILE *out, const signature *s)
{
    record_print_start(out, SIGNATURE_KIND, s->scheme);
    record_print(out, "sha256", &s->digest);
    record_print(out, "signature", &s->bytes);
}

int signing_key_read(key *k, const char *path, bool needs_secret)
{
    if (!key_read(k, path, needs_secret))
        return STATUS_FAILED;
    if (k->scheme->family->sign == NULL)
        return complain(STATUS_FAILED, "%s is a key of %s, which does not sign", input_name(path),
                        k->scheme->name);
    return STATUS_OK;
}

int signature_check(const signature *s, const key *k, const char *tag, const char *name)
{
    if (s->scheme != k->scheme)
        return complain(STATUS_REFUSED, "%s: bad signature: its scheme is %s, but the key's is %s",
                        name, s->scheme->name, k->scheme->name);
    if (k->scheme->family->verify(k->scheme, &k->public_key, tag, s->digest.data, &s->bytes) == 0)
        return STATUS_OK;
    if (k->member_count > 1)
        return complain(STATUS_REFUSED,
                        "%s: bad signature: it is altered, or not by exactly the key's %zu signers",
                        name, k->member_count);
    return complain(STATUS_REFUSED, "%s: bad signature: it is altered, or by another key", name);
}

int stream_digest(blob *digest, uint64_t *length, const input *in, uint64_t limit,
                  const output *copy)
{
    unsigned char chunk[INPUT_CHUNK_SIZE];
    limb64_sha256_context hash;
    limb64_sha256_init(&hash);
    int error = limb64_sha256_starts(&hash);

    *length = 0;
    for (size_t got = sizeof chunk; !error && got == sizeof chunk; *length += got) {
        const uint64_t left = limit - *length;
        if (!input_read(in, chunk, left < sizeof chunk ? (size_t)left : sizeof chunk, &got))
            return STATUS_FAILED;
        if (copy != NULL && fwrite(chunk, 1, got, copy->stream) != got && !output_check(copy))
            return STATUS_FAILED;
        error = limb64_sha256_update(&hash, chunk, got);
    }
    if (!error)
        error = limb64_sha256_finish(&hash, blob_make(digest, LIMB64_SHA256_SIZE));
    if (error)
        complain(STATUS_FAILED, "cannot hash %s: %s", in->name, limb64_strerror(error));
    return error ? STATUS_FAILED : STATUS_OK;
}

#if LIMB64_WITH_IMAGE

static const key_scheme *scheme_of(const limb64_image_header *header)
{
    size_t i = 0;
    while (key_scheme_get(i) != NULL && key_scheme_get(i)->id != header->scheme)
        i++;
    return key_scheme_get(i);
}

int image_read_header(limb64_image_header *header, signature *s, const input *in)
{
    unsigned char bytes[LIMB64_IMAGE_HEADER_SIZE];
    size_t length;
    if (!input_read(in, bytes, sizeof bytes, &length))
        return STATUS_FAILED;
    if (length < sizeof bytes)
        return complain(STATUS_REFUSED, "%s: %zu bytes are too few for a signed image", in->name,
                        length);
    int error = limb64_image_header_read(header, bytes, length);
    if (!error)
        error = limb64_image_header_digest(header, blob_make(&s->digest, LIMB64_SHA256_SIZE));
    if (error)
        return complain(STATUS_REFUSED, "%s: %s", in->name, limb64_strerror(error));
    blob_set(&s->bytes, header->signature, header->signature_len);
    s->scheme = scheme_of(header);
    if (s->scheme == NULL)
        return complain(STATUS_REFUSED, "%s: its scheme is left out of this build", in->name);
    return STATUS_OK;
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
    blob digest = {NULL, 0};
    uint64_t length;
    int status = stream_digest(&digest, &length, in, header->length, copy);
    if (status == STATUS_OK && length != header->length)
        status = complain(STATUS_REFUSED,
                          "%s: the image is truncated: %" PRIu64
                          " bytes were signed, but it has %" PRIu64,
                          in->name, header->length, length);
    else if (status == STATUS_OK && memcmp(digest.data, header->payload_digest, digest.len) != 0)
        status =
            complain(STATUS_REFUSED, "%s: %s", in->name, limb64_strerror(LIMB64_ERR_IMAGE_ALTERED));
    blob_free(&digest);
    return status != STATUS_OK ? status : check_end(in, length);
}

void image_reserve_header(const output *out)
{
    for (size_t i = 0; i < LIMB64_IMAGE_HEADER_SIZE; i++)
        fputc(0, out->stream);
}

int image_write_header(const output *out, const limb64_image_header *header, const signature *s)
{
    unsigned char bytes[LIMB64_IMAGE_HEADER_SIZE];
    limb64_image_header whole = *header;
    size_t length;
    memcpy(whole.signature, s->bytes.data, s->bytes.len);
    whole.signature_len = s->bytes.len;
    int error = limb64_image_header_write(&whole, bytes, sizeof bytes, &length);
    if (error)
        return complain(STATUS_FAILED, "cannot make the header: %s", limb64_strerror(error));
    if (fseek(out->stream, 0, SEEK_SET) == 0 && fwrite(bytes, 1, length, out->stream) == length)
        return STATUS_OK;
    if (output_check(out))
        complain(STATUS_FAILED, "cannot write the header: %s", strerror(errno));
    return STATUS_FAILED;
}

#else

int image_unavailable(void)
{
    return complain(STATUS_USAGE, "--image needs a build with LIMB64_WITH_IMAGE");
}

#endif
