/* limb64 verify: checks the signature of a file, or a signed image. */
#include <inttypes.h>
#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/cli/keys/operands.h"
#include "tools/cli/signing/signed_data.h"

enum { KEY, SIGNATURE, IMAGE, MIN_VERSION, QUIET };

static const option options[] = {
    [KEY] = {"key", "FILE", "The public key, or the aggregate key of all the signers.", false},
    [SIGNATURE] = {"signature", "FILE", "The signature of a plain file.", false},
    [IMAGE] = {"image", NULL, "The input is a signed image.", false},
    [MIN_VERSION] = {"min-version", "N", "Refuse an image that is older than this.", false},
    [QUIET] = {"quiet", NULL, "Print nothing if the signature is good.", false},
};

static int check_usage(const arguments *args, uint64_t *min_version)
{
    const char *minimum = args->values[MIN_VERSION];
    bool is_image = args->values[IMAGE] != NULL;
    *min_version = 0;
    if (args->values[KEY] == NULL)
        return complain(STATUS_USAGE, "verify needs --key FILE, as 'limb64 pubkey' writes");
    if (is_image == (args->values[SIGNATURE] != NULL))
        return complain(STATUS_USAGE, "verify needs either --signature FILE or --image");
    if (minimum != NULL && !is_image)
        return complain(STATUS_USAGE, "--min-version needs --image");
    return minimum != NULL ? operands_number(min_version, options[MIN_VERSION].name, minimum)
                           : STATUS_OK;
}

static int read_signature(signature *s, const char *path)
{
    blob bytes = {NULL, 0}; /* a secret key, if the user has mixed up two files */
    record r;
    bytes.data = input_read_all(path, &bytes.len);
    if (bytes.data == NULL)
        return STATUS_FAILED;
    int status = record_begin(&r, bytes.data, bytes.len) && signature_parse(s, &r)
                     ? STATUS_OK
                     : source_complain(STATUS_REFUSED, input_name(path), &r.error);
    record_free(&r);
    blob_free(&bytes);
    return status;
}

static int verify_file(signature *s, const key *k, const input *in, const char *signature_path)
{
    blob digest = {NULL, 0};
    uint64_t length;
    int status = read_signature(s, signature_path);
    if (status == STATUS_OK)
        status = signature_check(s, k, FILE_TAG, input_name(signature_path));
    if (status == STATUS_OK)
        status = stream_digest(&digest, &length, in, UINT64_MAX, NULL);
    if (status == STATUS_OK && blob_compare(&digest, &s->digest) != 0)
        status = complain(STATUS_REFUSED, "%s: bad signature: this is not the file that was signed",
                          in->name);
    blob_free(&digest);
    return status;
}

/* Describes a good image in `details`. */
static int verify_image(char *details, size_t size, signature *s, const key *k, const input *in,
                        uint64_t min_version)
{
#if LIMB64_WITH_IMAGE
    limb64_image_header header;
    int status = image_read_header(&header, s, in);
    if (status == STATUS_OK)
        status = signature_check(s, k, LIMB64_IMAGE_TAG, in->name);
    if (status != STATUS_OK)
        return status;
    if (header.version < min_version)
        return complain(STATUS_REFUSED,
                        "%s: the image is too old: its version is %" PRIu64
                        ", not at least %" PRIu64,
                        in->name, header.version, min_version);
    text_format(details, size, "version %" PRIu64 ", %" PRIu64 " bytes at 0x%" PRIx64 "\n",
                header.version, header.length, header.load_address);
    return image_read_payload(&header, in, NULL);
#else
    (void)s, (void)k, (void)in, (void)min_version;
    text_format(details, size, "%s", "");
    return image_unavailable();
#endif
}

static int run(const arguments *args)
{
    const char *paths[] = {NULL, args->values[KEY], args->values[SIGNATURE]};
    uint64_t min_version;
    if (check_usage(args, &min_version) != STATUS_OK ||
        operands_one(args, &paths[0]) != STATUS_OK ||
        inputs_check((input_list){paths, COUNT_OF(paths)}) != STATUS_OK)
        return STATUS_USAGE;

    key k = {.scheme = NULL};
    signature s = {.scheme = NULL};
    input in = {.fd = -1};
    char details[96] = "";
    int status = signing_key_read(&k, args->values[KEY], false);
    if (status == STATUS_OK && !input_open(&in, paths[0]))
        status = STATUS_FAILED;
    if (status == STATUS_OK && args->values[IMAGE] != NULL)
        status = verify_image(details, sizeof details, &s, &k, &in, min_version);
    else if (status == STATUS_OK)
        status = verify_file(&s, &k, &in, args->values[SIGNATURE]);

    if (status == STATUS_OK && args->values[QUIET] == NULL) {
        char name[PATH_MAX];
        text_clean(name, sizeof name, in.name);
        printf("%s: good %s signature", name, k.scheme->name);
        if (k.member_count > 1)
            printf(" by %zu signers", k.member_count);
        printf("\n%s", details);
    }
    input_close(&in);
    signature_free(&s);
    key_free(&k);
    return status;
}

const command verify_command = {
    .name = "verify",
    .summary = "Check the signature of a file, or a signed image.",
    .description =
        "Checks INPUT, or standard input. The exit status is 0 for a good signature and 3 "
        "for a bad one. It is 2 for a mistake on the command line, and 1 if a file cannot "
        "be read or the key cannot be used.",
    .examples = "  limb64 verify --key release.pub --signature notes.sig notes.txt\n"
                "  limb64 verify --key release.pub --image --min-version 7 app.img\n",
    .operands = "[INPUT]",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
