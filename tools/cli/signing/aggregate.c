/* limb64 aggregate: one BLS key, signature or image from those of several parties. */
#include <stdlib.h>
#include <string.h>

#include "tools/cli/commands.h"
#include "tools/cli/keys/operands.h"
#include "tools/cli/signing/image_file.h"
#include "tools/cli/signing/signed_data.h"

enum { IMAGE, KEY, OUTPUT, FORCE };

static const option options[] = {
    [IMAGE] = {"image", NULL, "The parts are signed images.", false},
    [KEY] = {"key", "FILE", "Write nothing unless the signature is good under this key.", false},
    [OUTPUT] = OUTPUT_OPTION,
    [FORCE] = FORCE_OPTION,
};

/* What the parts so far add up to: keys or signatures. */
typedef struct {
    const char *first; /* the name of the first part */
    const key_scheme *scheme;
    key keys;
    signature signatures;
    blob *seen; /* each signature that has been added */
    size_t seen_count;
} total;

static void total_free(total *t)
{
    key_free(&t->keys);
    signature_free(&t->signatures);
    for (size_t i = 0; i < t->seen_count; i++)
        blob_free(&t->seen[i]);
    free(t->seen);
}

static int check_fit(total *t, const key_scheme *scheme, bool is_key, const char *name)
{
    if (scheme->family->add == NULL)
        return complain(STATUS_FAILED, "%s: %s cannot be aggregated; only BLS can", name,
                        scheme->name);
    if (t->scheme != NULL && scheme != t->scheme)
        return complain(STATUS_FAILED, "%s is of %s, but %s is of %s", name, scheme->name, t->first,
                        t->scheme->name);
    if (is_key ? t->seen_count > 0 : t->keys.member_count > 0)
        return complain(STATUS_FAILED, "of %s and %s, one is a key and one a signature", t->first,
                        name);
    t->scheme = scheme;
    return STATUS_OK;
}

static int add_key(total *t, const key *k, const char *name)
{
    if (k->secret.len != 0)
        return complain(STATUS_FAILED, "%s is a secret key; give what 'limb64 pubkey' makes of it",
                        name);
    int status = check_fit(t, k->scheme, true, name);
    const char *fault = status == STATUS_OK ? key_aggregate(&t->keys, k) : NULL;
    return fault != NULL ? complain(STATUS_FAILED, "with %s, %s", name, fault) : status;
}

static int add_signature(total *t, const signature *s, const char *name, const char *other_subject)
{
    signature *sum = &t->signatures;
    int status = check_fit(t, s->scheme, false, name);
    if (status != STATUS_OK)
        return status;
    if (t->seen_count > 0 && blob_compare(&s->digest, &sum->digest) != 0)
        return complain(STATUS_FAILED, "%s signs another %s than %s does", name, other_subject,
                        t->first);
    for (size_t i = 0; i < t->seen_count; i++)
        if (blob_compare(&t->seen[i], &s->bytes) == 0)
            return complain(STATUS_FAILED, "with %s, a signature is there twice", name);
    int error = s->scheme->family->add(&sum->bytes, &s->bytes);
    if (error)
        return complain(STATUS_REFUSED, "%s: bad signature: %s", name, limb64_strerror(error));

    sum->scheme = s->scheme;
    blob_set(&sum->digest, s->digest.data, s->digest.len);
    t->seen = grow(t->seen, t->seen_count, sizeof *t->seen);
    blob_set(&t->seen[t->seen_count++], s->bytes.data, s->bytes.len);
    return STATUS_OK;
}

static int add_record(total *t, record *r, const char *name)
{
    key k = {.scheme = NULL};
    signature s = {.scheme = NULL};
    int status;
    if (strcmp(r->kind, SIGNATURE_KIND) == 0) {
        status = signature_parse(&s, r) ? add_signature(t, &s, name, "file")
                                        : source_complain(STATUS_REFUSED, name, &r->error);
    } else {
        status = key_parse(&k, r);
        status =
            status == STATUS_OK ? add_key(t, &k, name) : source_complain(status, name, &r->error);
    }
    signature_free(&s);
    key_free(&k);
    return status;
}

static int add_text_file(total *t, const char *path)
{
    blob bytes = {NULL, 0};
    record r;
    bytes.data = input_read_all(path, &bytes.len);
    if (bytes.data == NULL)
        return STATUS_FAILED;
    int status = record_begin(&r, bytes.data, bytes.len)
                     ? add_record(t, &r, input_name(path))
                     : source_complain(STATUS_FAILED, input_name(path), &r.error);
    record_free(&r);
    blob_free(&bytes);
    return status;
}

/* For --key, which may be absent. */
static int check_signature(const total *t, const char *key_path, const char *tag)
{
    if (key_path == NULL)
        return STATUS_OK;
    signers s = {.count = 0};
    int status = signers_read(&s, key_path, NULL);
    if (status == STATUS_OK)
        status = signature_check(&t->signatures, &s.keys[0], tag, "the aggregate");
    signers_free(&s);
    return status;
}

static int aggregate_text(const output *out, total *t, const arguments *args)
{
    int status = STATUS_OK;
    for (size_t i = 0; i < args->operand_count && status == STATUS_OK; i++)
        status = add_text_file(t, args->operands[i]);
    if (status != STATUS_OK)
        return status;

    if (t->seen_count > 0) {
        status = check_signature(t, args->values[KEY], FILE_TAG);
        if (status == STATUS_OK)
            signature_print(out->stream, &t->signatures);
        return status;
    }
    if (args->values[KEY] != NULL)
        return complain(STATUS_USAGE, "--key is for aggregating signatures, but these are keys");
    if (!key_is_valid(&t->keys))
        return complain(STATUS_FAILED, "these keys cancel out, so anyone could sign for their sum");
    key_print_public(out->stream, &t->keys);
    return STATUS_OK;
}

#if LIMB64_WITH_IMAGE
static int add_header(total *t, limb64_image_header *header, const input *in)
{
    signature s = {.scheme = NULL};
    blob encoded = {NULL, 0};
    int status = image_read_header(header, &encoded, in);
    if (status == STATUS_OK && header->second_scheme != 0)
        status =
            complain(STATUS_FAILED, "%s: an image with two keys cannot be aggregated", in->name);
    if (status == STATUS_OK &&
        limb64_image_header_digest(header, blob_make(&s.digest, LIMB64_SHA256_SIZE)) != 0)
        status = complain(STATUS_REFUSED, "%s: its header is damaged", in->name);
    if (status == STATUS_OK) {
        s.scheme = image_scheme(header->scheme);
        blob_set(&s.bytes, header->signature, header->signature_len);
        status = add_signature(t, &s, in->name,
                               header->format == 2 ? "payload, version, load address or product"
                                                   : "payload, version or load address");
    }
    signature_free(&s);
    blob_free(&encoded);
    return status;
}
#endif

/* The payload comes from the first image. Of the others only the header is read. */
static int aggregate_images(const output *out, total *t, const arguments *args)
{
#if LIMB64_WITH_IMAGE
    limb64_image_header header = {.format = 0};
    int status = STATUS_OK;
    for (size_t i = 0; i < args->operand_count && status == STATUS_OK; i++) {
        input in;
        status = input_open(&in, args->operands[i]) ? add_header(t, &header, &in) : STATUS_FAILED;
        if (status == STATUS_OK && i == 0) {
            image_reserve_header(out, &header);
            status = image_read_payload(&header, &in, out);
        }
        input_close(&in);
    }
    if (status == STATUS_OK)
        status = check_signature(t, args->values[KEY], image_tag(&header));
    if (status != STATUS_OK)
        return status;
    memcpy(header.signature, t->signatures.bytes.data, header.signature_len);
    return image_write_header(out, &header);
#else
    (void)out, (void)t, (void)args;
    return image_unavailable();
#endif
}

static int run(const arguments *args)
{
    const size_t count = args->operand_count;
    const bool is_image = args->values[IMAGE] != NULL;
    if (count == 0)
        return complain(STATUS_USAGE, "aggregate needs public keys, signatures or images");

    const char **paths = allocate(count + 1, sizeof *paths);
    memcpy(paths, args->operands, count * sizeof *paths);
    paths[count] = args->values[KEY];
    output out = {.path = output_or_standard(args->values[OUTPUT]),
                  .flags = is_image ? OUTPUT_BINARY | OUTPUT_SEEKABLE : 0};
    int status = outputs_open(&out, 1, args->values[FORCE] != NULL, (input_list){paths, count + 1});
    free(paths);
    if (status != STATUS_OK)
        return status;

    total t = {.first = input_name(args->operands[0])};
    status = is_image ? aggregate_images(&out, &t, args) : aggregate_text(&out, &t, args);
    total_free(&t);
    return outputs_close(&out, 1, status);
}

const command aggregate_command = {
    .name = "aggregate",
    .summary = "Join the BLS keys, signatures or images of several parties.",
    .description =
        "Joins BLS public keys into one aggregate key, after checking each one's proof of "
        "possession. Or joins their signatures of one file, or their images of one "
        "payload, into one that is good under that key. A part may itself be an aggregate.",
    .examples = "  limb64 aggregate build.pub test.pub --output both.pub\n"
                "  limb64 aggregate build.sig test.sig --key both.pub --output both.sig\n"
                "  limb64 aggregate --image build.img test.img --output app.img\n",
    .operands = "PART...",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
