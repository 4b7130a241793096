#include "tools/cli/signing/signed_data.h"

#include <string.h>

#include <limb64/limb64.h>

/* The form for two keys: a statement that both sign, and then their signatures. Its numbers have 32
 * bits, and are little-endian. */
#define PAIR_MAGIC "LIMB64SF"
#define PAIR_TAG "LIMB64-SIGNED-PAIR-V1"
enum { PAIR_FORMAT = 1 };
enum { FORMAT_AT = 8, SCHEME_AT = 12, SECOND_SCHEME_AT = 16, DIGEST_AT = 20, SIGNATURES_AT = 84 };

#define IMAGE_MAGIC "LIMB64IM"
enum { MAGIC_SIZE = 8, IMAGE_SIGNED_PART_SIZE = 192 };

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

int signature_check(const signature *s, const key *k, const char *tag, const char *name)
{
    if (s->scheme != k->scheme)
        return complain(STATUS_REFUSED, "%s: bad signature: its scheme is %s, but the key's is %s",
                        name, s->scheme->name, k->scheme->name);
    if (k->scheme->family->verify(k->scheme, &k->public_key, tag, s->digest.data, &s->bytes) == 0)
        return STATUS_OK;
    return signers_refuse(k, name);
}

static int digest_all(unsigned char *digest, size_t size, const input *in)
{
    uint64_t length;
    return contents_digest(digest, size, &length, in, UINT64_MAX, NULL);
}

static int refuse_other_file(const input *in)
{
    return complain(STATUS_REFUSED, "%s: bad signature: this is not the file that was signed",
                    in->name);
}

static bool starts_with(const blob *b, const char *magic)
{
    return b->len >= MAGIC_SIZE && memcmp(b->data, magic, MAGIC_SIZE) == 0;
}

/* ---- qDSA or BLS ---- */

static int sign_as_text(const output *out, const key *k, const input *in)
{
    const key_family *family = k->scheme->family;
    signature s = {.scheme = k->scheme};
    int status = digest_all(blob_make(&s.digest, LIMB64_SHA256_SIZE), LIMB64_SHA256_SIZE, in);

    if (status == STATUS_OK) {
        int error = family->sign(k->scheme, &s.bytes, &k->secret, FILE_TAG, s.digest.data);
        if (!error) /* a faulty signature can reveal the key */
            error = family->verify(k->scheme, &k->public_key, FILE_TAG, s.digest.data, &s.bytes);
        if (error)
            status = complain(STATUS_FAILED, "cannot sign: %s", limb64_strerror(error));
        else
            signature_print(out->stream, &s);
    }
    signature_free(&s);
    return status;
}

static int verify_text(const key *k, const input *in, const blob *file, const char *name)
{
    unsigned char digest[LIMB64_SHA256_SIZE];
    signature s = {.scheme = NULL};
    record r;

    int status = record_begin(&r, file->data, file->len) && signature_parse(&s, &r)
                     ? signature_check(&s, k, FILE_TAG, name)
                     : source_complain(STATUS_REFUSED, name, &r.error);
    if (status == STATUS_OK)
        status = digest_all(digest, sizeof digest, in);
    if (status == STATUS_OK && blob_compare(&(blob){digest, sizeof digest}, &s.digest) != 0)
        status = refuse_other_file(in);
    record_free(&r);
    signature_free(&s);
    return status;
}

/* ---- One standard key ---- */

/* OpenSSL's form has no tag: the file itself is the message. So a file must not be one of our own
 * statements, or its signature would pass for an image's, or for one of two. */
static int map_plain(blob *bytes, const input *in, int status_if_refused)
{
    const int status = contents_map(bytes, in);
    if (status == STATUS_OK &&
        ((bytes->len == IMAGE_SIGNED_PART_SIZE && starts_with(bytes, IMAGE_MAGIC)) ||
         (bytes->len == SIGNATURES_AT && starts_with(bytes, PAIR_MAGIC))))
        return complain(status_if_refused,
                        "%s is not a plain file but the output of --to-be-signed, whose signature "
                        "would pass for that of an image or of two keys",
                        in->name);
    return status;
}

static int write_exported(const output *out, const key_scheme *scheme, const blob *raw)
{
    blob exported = {NULL, 0};
    const int error = scheme->family->export_signature(scheme, &exported, raw);
    const int status = error ? complain(STATUS_FAILED, "cannot sign: %s", limb64_strerror(error))
                             : contents_write(out, &exported);
    blob_free(&exported);
    return status;
}

static int sign_standard(const output *out, signers *s, const input *in, bool to_be_signed)
{
    statement what = {.tag = NULL};
    int status = map_plain(&what.bytes, in, STATUS_FAILED);

    if (status == STATUS_OK)
        status = to_be_signed ? contents_write(out, &what.bytes) : signers_sign(s, &what);
    if (status == STATUS_OK && !to_be_signed)
        status = write_exported(out, s->keys[0].scheme, &s->signatures[0]);
    contents_unmap(&what.bytes);
    return status;
}

/* Takes only the one encoding that OpenSSL does. */
static bool import_strictly(blob *raw, const key_scheme *scheme, const blob *file)
{
    blob again = {NULL, 0};
    const bool ok = scheme->family->import_signature(scheme, raw, file) == 0 &&
                    scheme->family->export_signature(scheme, &again, raw) == 0 &&
                    blob_compare(&again, file) == 0;
    blob_free(&again);
    return ok;
}

static int verify_standard(signers *s, const input *in, const blob *file, const char *name)
{
    const key_scheme *scheme = s->keys[0].scheme;
    statement what = {.tag = NULL};

    if (!import_strictly(&s->signatures[0], scheme, file))
        return complain(STATUS_REFUSED,
                        "%s: bad signature: these %zu bytes are not a signature of %s in the "
                        "binary form that OpenSSL writes",
                        name, file->len, scheme->name);
    int status = map_plain(&what.bytes, in, STATUS_REFUSED);
    if (status == STATUS_OK && scheme->family->verify_message(scheme, &s->keys[0].public_key,
                                                              &what.bytes, &s->signatures[0]) != 0)
        status = complain(STATUS_REFUSED,
                          "%s: bad signature: it is altered, by another key, or not of %s", name,
                          in->name);
    contents_unmap(&what.bytes);
    return status;
}

/* ---- Two keys ---- */

static void store_number(unsigned char *out, int number)
{
    for (int i = 0; i < 4; i++)
        out[i] = (unsigned char)(number >> 8 * i);
}

/* All of the statement but the file's digest. Both schemes are in it, so neither signature is good
 * alone. */
static statement begin_pair(unsigned char bytes[SIGNATURES_AT], const signers *s)
{
    memcpy(bytes, PAIR_MAGIC, sizeof PAIR_MAGIC); /* the next line covers its NUL */
    store_number(bytes + FORMAT_AT, PAIR_FORMAT);
    store_number(bytes + SCHEME_AT, s->keys[0].scheme->id);
    store_number(bytes + SECOND_SCHEME_AT, s->keys[1].scheme->id);
    return (statement){{bytes, SIGNATURES_AT}, PAIR_TAG};
}

static int sign_pair(const output *out, signers *s, const input *in, bool to_be_signed)
{
    unsigned char bytes[SIGNATURES_AT];
    const statement what = begin_pair(bytes, s);

    int status = digest_all(bytes + DIGEST_AT, LIMB64_SHA512_SIZE, in);
    if (status == STATUS_OK && !to_be_signed)
        status = signers_sign(s, &what);
    if (status == STATUS_OK)
        status = contents_write(out, &what.bytes);
    for (size_t i = 0; i < s->count && status == STATUS_OK && !to_be_signed; i++)
        status = contents_write(out, &s->signatures[i]);
    return status;
}

static int verify_pair(signers *s, const input *in, const blob *file, const char *name)
{
    const size_t first = s->keys[0].scheme->signature_size;
    const size_t second = s->keys[1].scheme->signature_size;
    unsigned char bytes[SIGNATURES_AT];
    const statement what = begin_pair(bytes, s);

    if (file->len != SIGNATURES_AT + first + second || memcmp(file->data, bytes, DIGEST_AT) != 0)
        return complain(STATUS_REFUSED, "%s: bad signature: it is not one by both %s", name,
                        signers_name(s).s);
    memcpy(bytes, file->data, sizeof bytes);
    blob_set(&s->signatures[0], file->data + SIGNATURES_AT, first);
    blob_set(&s->signatures[1], file->data + SIGNATURES_AT + first, second);

    int status = signers_verify(s, &what, name);
    if (status == STATUS_OK)
        status = digest_all(bytes + DIGEST_AT, LIMB64_SHA512_SIZE, in);
    if (status == STATUS_OK && memcmp(file->data, bytes, sizeof bytes) != 0)
        status = refuse_other_file(in);
    return status;
}

int file_sign(const output *out, signers *s, const input *in, bool to_be_signed)
{
    if (s->count > 1)
        return sign_pair(out, s, in, to_be_signed);
    if (scheme_is_standard(s->keys[0].scheme))
        return sign_standard(out, s, in, to_be_signed);
    return sign_as_text(out, &s->keys[0], in);
}

int file_verify(signers *s, const input *in, const char *signature_path)
{
    const char *name = input_name(signature_path);
    blob file = {NULL, 0}; /* a secret key, if the user has mixed up two files */
    int status;

    file.data = input_read_all(signature_path, &file.len);
    if (file.data == NULL)
        return STATUS_FAILED;
    if (s->count > 1)
        status = verify_pair(s, in, &file, name);
    else if (starts_with(&file, PAIR_MAGIC))
        status = complain(STATUS_REFUSED,
                          "%s: bad signature: it is by two keys; give --key for each", name);
    else if (scheme_is_standard(s->keys[0].scheme))
        status = verify_standard(s, in, &file, name);
    else
        status = verify_text(&s->keys[0], in, &file, name);
    blob_free(&file);
    return status;
}
