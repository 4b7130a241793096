/* limb64 sign: the signature of a file, or a signed image. */
#include <string.h>
#include <strings.h>

#include "tools/cli/commands.h"
#include "tools/cli/keys/operands.h"
#include "tools/cli/signing/signed_data.h"

enum { KEY, IMAGE, IMAGE_VERSION, LOAD_ADDRESS, OUTPUT, FORCE };

static const option options[] = {
    [KEY] = {"key", "FILE", "The secret key.", false},
    [IMAGE] = {"image", NULL, "Write a signed image, with the input as its payload.", false},
    [IMAGE_VERSION] = {"image-version", "N", "The image's version: a later one is larger.", false},
    [LOAD_ADDRESS] = {"load-address", "HEX", "Where the payload runs, such as 0x80000.", false},
    [OUTPUT] = OUTPUT_OPTION,
    [FORCE] = FORCE_OPTION,
};

typedef struct {
    bool is_image;
    uint64_t version, load_address;
} request;

static int read_request(request *r, const arguments *args)
{
    const char *version = args->values[IMAGE_VERSION], *address = args->values[LOAD_ADDRESS];
    *r = (request){.is_image = args->values[IMAGE] != NULL};
    if (args->values[KEY] == NULL)
        return complain(STATUS_USAGE, "sign needs --key FILE, as 'limb64 keygen' writes");
    if (!r->is_image && (version != NULL || address != NULL))
        return complain(STATUS_USAGE, "--image-version and --load-address need --image");
    if (!r->is_image)
        return STATUS_OK;
    if (version == NULL || address == NULL)
        return complain(STATUS_USAGE, "--image needs --image-version N and --load-address HEX");
    /* 80000 could be meant in either base. */
    if (strncasecmp(address, "0x", 2) != 0 && strcmp(address, "0") != 0)
        return complain(STATUS_USAGE, "--load-address takes hexadecimal after 0x, not '%s'",
                        address);
    if (operands_number(&r->version, options[IMAGE_VERSION].name, version) != STATUS_OK)
        return STATUS_USAGE;
    return operands_number(&r->load_address, options[LOAD_ADDRESS].name, address);
}

/* Signs s->digest. A faulty signature can reveal the key, so none goes out unchecked. */
static int sign_digest(signature *s, const key *k, const char *tag)
{
    const key_family *family = k->scheme->family;
    s->scheme = k->scheme;
    int error = family->sign(k->scheme, &s->bytes, &k->secret, tag, s->digest.data);
    if (!error)
        error = family->verify(k->scheme, &k->public_key, tag, s->digest.data, &s->bytes);
    return error ? complain(STATUS_FAILED, "cannot sign: %s", limb64_strerror(error)) : STATUS_OK;
}

static int sign_file(const output *out, signature *s, const key *k, const input *in)
{
    uint64_t length;
    int status = stream_digest(&s->digest, &length, in, UINT64_MAX, NULL);
    if (status == STATUS_OK)
        status = sign_digest(s, k, FILE_TAG);
    if (status == STATUS_OK)
        signature_print(out->stream, s);
    return status;
}

/* The input is read once, so the bytes that are signed are those that are written. */
static int sign_image(const output *out, signature *s, const key *k, const input *in,
                      const request *r)
{
#if LIMB64_WITH_IMAGE
    limb64_image_header header = {
        .scheme = k->scheme->id, .version = r->version, .load_address = r->load_address};
    image_reserve_header(out);
    int status = stream_digest(&s->digest, &header.length, in, UINT64_MAX, out);
    if (status != STATUS_OK)
        return status;
    memcpy(header.payload_digest, s->digest.data, s->digest.len);
    if (header.length == 0)
        return complain(STATUS_FAILED, "%s is empty, but an image needs a payload", in->name);
    if (limb64_image_header_digest(&header, s->digest.data) != 0)
        return complain(STATUS_USAGE, "at that load address, %s would pass the end of memory",
                        in->name);
    status = sign_digest(s, k, LIMB64_IMAGE_TAG);
    return status != STATUS_OK ? status : image_write_header(out, &header, s);
#else
    (void)out, (void)s, (void)k, (void)in, (void)r;
    return image_unavailable();
#endif
}

static int run(const arguments *args)
{
    const char *paths[] = {NULL, args->values[KEY]};
    request r;
    if (read_request(&r, args) != STATUS_OK || operands_one(args, &paths[0]) != STATUS_OK)
        return STATUS_USAGE;
    output out = {.path = output_or_standard(args->values[OUTPUT]),
                  .flags = r.is_image ? OUTPUT_BINARY | OUTPUT_SEEKABLE : 0};
    int status =
        outputs_open(&out, 1, args->values[FORCE] != NULL, (input_list){paths, COUNT_OF(paths)});
    if (status != STATUS_OK)
        return status;

    key k = {.scheme = NULL};
    signature s = {.scheme = NULL};
    input in = {.fd = -1};
    status = signing_key_read(&k, args->values[KEY], true);
    if (status == STATUS_OK && !input_open(&in, paths[0]))
        status = STATUS_FAILED;
    if (status == STATUS_OK)
        status = r.is_image ? sign_image(&out, &s, &k, &in, &r) : sign_file(&out, &s, &k, &in);
    input_close(&in);
    signature_free(&s);
    key_free(&k);
    return outputs_close(&out, 1, status);
}

const command sign_command = {
    .name = "sign",
    .summary = "Sign a file, or make a signed image of it.",
    .description = "Writes the signature of INPUT, or of standard input, which may have any size. "
                   "With --image it writes a signed header and then the input, for a boot stage.",
    .examples = "  limb64 sign --key release.key notes.txt --output notes.sig\n"
                "  limb64 sign --key release.key --image --image-version 7 \\\n"
                "      --load-address 0x200000 app.bin --output app.img\n",
    .operands = "[INPUT]",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
